//! Every shape against every shape.

use super::*;

impl crate::math::parry::shape::SupportMap for Core<'_> {
    fn local_support_point(&self, direction: Vector) -> Vector {
        self.support(direction)
    }
}

use crate::math::parry::query::details::distance_support_map_support_map;
use crate::math::{about_z, real};

/// Calls `check` with a description of the case, several times for each ordered pair.
fn for_all_pairs(rounds: usize, mut check: impl FnMut(&str, &Shape, &Shape, &mut Random)) {
    let (shapes, mut random) = (zoo(), Random(2));
    for (i, first) in shapes.iter().enumerate() {
        for (j, second) in shapes.iter().enumerate() {
            (0..rounds).for_each(|round| {
                check(&format!("shapes {i} and {j}, round {round}"), first, second, &mut random)
            });
        }
    }
}

#[test]
fn separations_agree_with_parry_and_with_the_supporting_planes() {
    for_all_pairs(60, |case, first, second, random| {
        let (Some(a), Some(b)) = (first.as_convex(), second.as_convex()) else { return };
        if first.reach().max(second.reach()) >= HALF_SPACE_REACH {
            return;
        }
        let pose = random.pose(1.6);
        let found = separation(&a, &b, &pose);
        let gap_along = |n: Vector| -second.view().support_extent(&pose, -n) - a.extent(n);
        assert!((gap_along(found.normal) - found.distance).abs() < 2e-3, "{case}: {found:?}");
        for direction in (0..20).map(|_| random.vector(1.0).normalize()) {
            assert!(gap_along(direction) < found.distance + 5e-3, "{case}: a better plane than {found:?}");
        }
        let cores = distance_support_map_support_map(&pose, &a.core, &b.core);
        if cores > 0.01 {
            // parry may stop early, so its figure bounds ours from above, as the plane does from below.
            assert!(found.distance < cores - a.radius - b.radius + 1e-4, "{case}: {cores}, {found:?}");
            assert_near(found.point1.distance(found.point2), found.distance.abs(), 1e-5);
            assert!(brute_point_distance(first, &Pose::IDENTITY, found.point1).abs() < 1e-4, "{case}");
            assert!(brute_point_distance(second, &pose, found.point2).abs() < 1e-4, "{case}");
        }
    });
}

#[test]
fn overlaps_agree_with_brute_force() {
    let mut counts = [0; 2];
    for_all_pairs(12, |case, first, second, random| {
        let (pose1, pose2) = (random.pose(1.2), random.pose(1.2));
        let distance = brute_distance(first, &pose1, second, &pose2);
        let found = overlaps(first.view(), &pose1, second.view(), &pose2);
        assert!(found == (distance <= 0.0) || distance.abs() < 1e-5, "{case}: {found} at {distance}");
        counts[usize::from(found)] += 1;
    });
    assert!(counts[0] > 500 && counts[1] > 500);
}

/// Holds a sweep that starts clear to the distances along its way. Returns whether it hit.
fn check_sweep(
    case: &str,
    shapes: [&Shape; 2],
    pose1: &Pose,
    motion: &Motion,
    hit: Option<CastHit>,
    gap: Real,
) -> bool {
    let distance = |time| brute_distance(shapes[0], pose1, shapes[1], &motion.pose_at(time)) - gap;
    if distance(0.0) < 1e-4 {
        assert!(distance(0.0) > -1e-4 || hit.unwrap().status == CastStatus::Penetrating, "{case}");
        return false;
    }
    let end = hit.map_or(1.0, |hit| hit.toi);
    (1..=12)
        .for_each(|i| assert!(distance(end * i as Real / 12.0) > -1e-4, "{case}: passed through, {hit:?}"));
    let Some(hit) = hit else { return false };
    let pose2 = motion.pose_at(hit.toi);
    assert!(hit.status == CastStatus::Converged && distance(hit.toi) < 2e-4, "{case}: short, {hit:?}");
    assert!(brute_point_distance(shapes[0], pose1, hit.witness1).abs() < 1e-3, "{case}: {hit:?}");
    assert!(brute_point_distance(shapes[1], &Pose::IDENTITY, hit.witness2).abs() < 1e-3, "{case}: {hit:?}");
    assert!((hit.witness1 + hit.normal1 * gap).distance(pose2 * hit.witness2) < 1e-3, "{case}: {hit:?}");
    assert!(hit.normal1.is_normalized() && (hit.normal1 + pose2.rotation * hit.normal2).length() < 1e-4);
    true
}

#[test]
fn sweeps_stop_at_the_first_touch() {
    let mut hits = 0;
    for_all_pairs(12, |case, first, second, random| {
        let (pose1, start) = (random.pose(0.5), random.pose(4.0));
        let linvel = random.vector(1.5) - start.translation * 1.5;
        let gap = random.between(-0.2, 0.1).max(0.0);
        let options = CastOptions { max_time_of_impact: 1.0, target_distance: gap, ..Default::default() };
        let hit = cast(first.view(), &pose1, second.view(), &start, linvel, &options);
        let motion = Motion { start, local_center: Vector::ZERO, linvel, angvel: about_z(0.0) };
        hits += usize::from(check_sweep(case, [first, second], &pose1, &motion, hit, gap));
    });
    assert!(hits > 1000);
}

#[test]
fn turning_sweeps_stop_at_the_first_touch() {
    let mut hits = 0;
    for_all_pairs(6, |case, first, second, random| {
        let (pose1, start) = (random.pose(0.5), random.pose(4.0));
        let linvel = random.vector(1.5) - start.translation * 1.5;
        let motion = Motion { start, local_center: random.vector(0.5), linvel, angvel: random.spin(3.0) };
        let hit = cast_nonlinear(first.view(), &pose1, second.view(), &motion, [0.0, 1.0, 1.0], true);
        hits += usize::from(check_sweep(case, [first, second], &pose1, &motion, hit, 0.0));
    });
    assert!(hits > 500);
}

#[test]
fn sweeps_are_exact_on_floors_of_any_size() {
    let mut movers = vec![
        Shape::ball(0.5).unwrap(),
        Shape::capsule(Vector::Y * -0.2, Vector::Y * 0.2, 0.3).unwrap(),
        Shape::cuboid(Vector::splat(0.5)).unwrap(),
    ];
    movers.extend(dim::unit_cylinder());
    let mut random = Random(3);
    for half_width in [5.0, 50.0, 500.0, 5000.0] {
        let floor = Shape::cuboid(Vector::splat(half_width).with_y(1.0)).unwrap();
        for mover in movers.iter().cycle().take(4000) {
            let start = Pose::from_translation(random.vector(half_width - 1.0).with_y(2.0));
            let hit = cast(
                floor.view(),
                &at(0.0, -1.0, 0.0),
                mover.view(),
                &start,
                -Vector::Y,
                &Default::default(),
            );
            assert_near(hit.unwrap().toi, 1.5, 1e-3);
            assert!(hit.unwrap().normal1.distance(Vector::Y) < 1e-3, "{hit:?}");
        }
    }
}

#[test]
fn a_sweep_that_starts_in_contact_hits_only_if_it_goes_deeper() {
    let floor = Shape::cuboid(Vector::splat(5.0)).unwrap();
    let options = CastOptions { stop_at_penetration: false, ..Default::default() };
    for mover in [Shape::ball(0.5).unwrap(), Shape::cuboid(Vector::splat(0.5)).unwrap()] {
        for start in [at(1.0, 5.4, 2.0), at(1.0, 5.5, 2.0)] {
            let sweep =
                |velocity| cast(floor.view(), &Pose::IDENTITY, mover.view(), &start, velocity, &options);
            assert_eq!((sweep(Vector::Y), sweep(Vector::X), sweep(Vector::ZERO)), (None, None, None));
            let hit = sweep(xyz(1.0, -1.0, 0.0)).unwrap();
            assert!(hit.toi == 0.0 && hit.normal1.distance(Vector::Y) < 1e-5, "{hit:?}");
            assert_near(hit.witness1.y, 5.0, 1e-4);

            let leaving =
                Motion { start, local_center: Vector::ZERO, linvel: Vector::Y * 3.0, angvel: about_z(1.0) };
            assert_eq!(
                cast_nonlinear(floor.view(), &Pose::IDENTITY, mover.view(), &leaving, [0.0, 2.0, 2.0], false),
                None
            );
        }
    }
}

#[test]
fn a_sweep_that_starts_within_its_target_distance_reports_the_nearest_parts() {
    for_all_pairs(3, |case, first, second, random| {
        let pose = Pose::from_translation(random.vector(4.0));
        let nearest = brute_distance(first, &Pose::IDENTITY, second, &pose);
        if nearest > 0.01 {
            let options = CastOptions { target_distance: 50.0, ..Default::default() };
            let hit =
                cast(first.view(), &Pose::IDENTITY, second.view(), &pose, Vector::X, &options).expect(case);
            assert_eq!(hit.toi, 0.0, "{case}");
            assert!((hit.witness1.distance(pose * hit.witness2) - nearest).abs() < 2e-3, "{case}");
        }
    });
}

#[test]
fn a_swinging_rod_meets_the_floor_at_the_angle_geometry_gives() {
    let floor = Shape::half_space(Vector::Y).unwrap();
    let rod = Shape::capsule(Vector::ZERO, Vector::X * 2.0, 0.1).unwrap();
    let motion = Motion {
        start: at(0.0, 1.1, 0.0),
        local_center: Vector::ZERO,
        linvel: Vector::ZERO,
        angvel: about_z(-1.0),
    };
    let hit =
        cast_nonlinear(floor.view(), &Pose::IDENTITY, rod.view(), &motion, [0.1, 3.0, 3.0], true).unwrap();
    assert_near(hit.toi, real::PI / 6.0, 1e-4);
}
