//! Rays, points and bounds against every shape.

use super::*;

#[test]
fn rays_stop_where_a_swept_point_does() {
    let (point, mut random, mut hits) = (Shape::plain(Core::Point, 0.0), Random(4), 0);
    for (i, shape) in zoo().iter().enumerate() {
        for _ in 0..400 {
            let (pose, origin) = (random.pose(0.5), random.vector(3.0));
            let direction = (random.vector(1.0) - origin) * random.between(0.5, 30.0);
            let hit = shape.view().cast_ray(&pose, origin, direction, 2.0, true);
            assert_eq!(hit.map(|hit| hit.toi), shape.view().ray_toi(&pose, origin, direction, 2.0, true));
            let options = CastOptions { max_time_of_impact: 2.0, ..Default::default() };
            let swept =
                cast(shape.view(), &pose, point.view(), &Pose::from_translation(origin), direction, &options);
            assert_eq!(hit.is_some(), swept.is_some(), "shape {i}: {hit:?}, {swept:?}");
            let (Some(hit), Some(swept)) = (hit, swept) else { continue };
            assert!((hit.toi - swept.toi).abs() * direction.length() < 1e-3, "shape {i}: {hit:?}, {swept:?}");
            assert!(
                hit.toi == 0.0 || hit.normal.distance(swept.normal1) < 1e-2,
                "shape {i}: {hit:?}, {swept:?}"
            );
            hits += 1;
        }
    }
    assert!(hits > 2000);
}

#[test]
fn hollow_rays_leave_through_the_boundary_whatever_their_length() {
    let mut random = Random(5);
    for (i, shape) in
        zoo().iter().enumerate().filter(|(_, shape)| !shape.is_compound() && shape.volume() > 0.0)
    {
        let contains = |point| shape.view().contains_point(&Pose::IDENTITY, point);
        for _ in 0..600 {
            let (origin, unit, length) =
                (random.vector(1.0), random.vector(1.0).normalize(), random.between(0.01, 50.0));
            if contains(origin) {
                assert_eq!(ray(shape, origin, unit * length, true).unwrap().toi, 0.0, "shape {i}");
                let hit = ray(shape, origin, unit * length, false).unwrap();
                let exit = origin + unit * (length * hit.toi);
                assert!(contains(exit - unit * 2e-4) && !contains(exit + unit * 2e-4), "shape {i}: {hit:?}");
                assert!(hit.normal.dot(unit) < 0.0, "shape {i}: {hit:?}");
            }
        }
    }
}

#[test]
fn a_ray_of_no_length_hits_only_a_solid_it_starts_in() {
    let mut random = Random(6);
    for (i, shape) in zoo().iter().enumerate() {
        for origin in (0..100).map(|_| random.vector(1.2)) {
            let is_inside = shape.view().contains_point(&Pose::IDENTITY, origin);
            assert_eq!(
                ray(shape, origin, Vector::ZERO, true).map(|hit| hit.toi),
                is_inside.then_some(0.0),
                "shape {i}"
            );
            assert_eq!(ray(shape, origin, Vector::ZERO, false), None, "shape {i}");
        }
    }
}

#[test]
fn rays_along_a_capsule_and_a_box_face_hit() {
    let capsule = Shape::capsule(-Vector::Y, Vector::Y, 0.5).unwrap();
    assert_near(ray(&capsule, xyz(0.3, 5.0, 0.0), -Vector::Y, true).unwrap().toi, 3.6, 1e-5);
    assert_near(ray(&capsule, Vector::ZERO, Vector::Y * 2.0, false).unwrap().toi, 0.75, 1e-5);
    let hit = ray(&Shape::cuboid(Vector::ONE).unwrap(), xyz(1.0, -4.0, 0.0), Vector::Y, true).unwrap();
    assert_eq!((hit.toi, hit.normal, hit.feature), (3.0, -Vector::Y, Feature::Face(1 + DIM as u32)));
}

#[test]
fn rays_at_the_internal_edges_of_voxels_see_one_flat_face() {
    let (shape, mut random) = (Shape::voxels(Vector::splat(0.3), block(9)).unwrap(), Random(7));
    for target in block(8).map(|key| (voxels::key_to_vector(key + 1) * 0.3).with_y(2.7)) {
        for direction in [-Vector::Y, random.vector(1.0).with_y(-1.0)] {
            let hit = ray(&shape, target - direction * 5.0, direction, true).unwrap();
            assert_near(hit.toi, 5.0, 1e-5);
            assert_eq!(hit.normal, Vector::Y);
            assert_eq!(shape.as_voxels().unwrap().key_at_flat_id(hit.part).unwrap().y, 8);
        }
    }
}

#[test]
fn projections_agree_with_brute_force() {
    let mut random = Random(8);
    for (i, shape) in zoo().iter().enumerate() {
        for _ in 0..200 {
            let (pose, point) = (random.pose(0.5), random.vector(1.5));
            let distance = brute_point_distance(shape, &pose, point);
            let project = |solid, max_distance| shape.view().project_point(&pose, point, solid, max_distance);
            let (solid, hollow) =
                (project(true, Real::INFINITY).unwrap(), project(false, Real::INFINITY).unwrap());
            assert_eq!([solid.is_inside, hollow.is_inside], [distance <= 0.0; 2], "shape {i}");
            assert_near(solid.point.distance(point), distance.max(0.0), 1e-4);
            if distance > 1e-3 || shape.as_convex().is_some() {
                assert_near(hollow.point.distance(point), distance.abs(), 1e-4);
                assert_near(brute_point_distance(shape, &pose, hollow.point), 0.0, 1e-4);
                assert_eq!(project(false, distance.abs() * 0.9), None, "shape {i}");
            }
        }
    }
}

#[test]
fn a_point_deep_in_voxels_projects_onto_their_outside() {
    let shape = Shape::voxels(Vector::ONE, block(9)).unwrap();
    let found = shape.view().project_point(&Pose::IDENTITY, xyz(4.5, 6.25, 4.0), false, 10.0);
    assert_eq!(found, Some(Projection { point: xyz(4.5, 9.0, 4.0), is_inside: true }));
}

#[test]
fn bounds_and_reach_hold_the_whole_shape() {
    let mut random = Random(9);
    for shape in zoo().iter().filter(|shape| shape.reach() < HALF_SPACE_REACH) {
        for pose in (0..20).map(|_| random.pose(2.0)) {
            let bounds = shape.view().aabb(&pose);
            for (i, axis) in Vector::AXES.into_iter().enumerate() {
                for (direction, bound) in [(axis, bounds.maxs[i]), (-axis, -bounds.mins[i])] {
                    let extent = shape.view().support_extent(&pose, direction);
                    assert!(
                        extent < bound + 1e-5
                            && extent - pose.translation.dot(direction) < shape.reach() + 1e-5
                    );
                    assert!(shape.as_convex().is_none() || bound < extent + 1e-5);
                }
            }
        }
    }
}
