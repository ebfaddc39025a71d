use super::*;
use crate::math::real::{self, PI};

fn floors() -> [Shape; 4] {
    let slab =
        |half_width| (at(0.0, -1.0, 0.0), Shape::cuboid(xyz(half_width, 1.0, half_width)).unwrap().into());
    let disc = (at(0.0, -1.0, 0.0), Shape::cylinder(1.0, 5.0).unwrap().into());
    let [small, huge, round] =
        [slab(5.0), slab(5000.0), disc].map(|child| Shape::compound(vec![child]).unwrap());
    [small, huge, round, Shape::half_space(Vector::Y).unwrap()]
}

#[test]
fn prisms_cylinders_and_cones_stand_on_the_whole_cap() {
    let corner = |i: i32| {
        let angle = (i / 2) as Real * PI / 16.0;
        xyz(0.5 * real::cos(angle), (i % 2) as Real - 0.5, 0.5 * real::sin(angle))
    };
    let prism = Shape::convex_hull(&(0..64).map(corner).collect::<Vec<_>>());
    let mut random = Random::new();
    for shape in [prism, Shape::cylinder(0.5, 0.5), Shape::cone(0.5, 0.5)].map(Result::unwrap) {
        for floor in floors() {
            let level = only(&floor, &shape, at(0.3, 0.498, 0.2));
            assert_contact(&level, Vector::Y, -0.002);
            let middle = level.points.iter().map(|point| point.local_p2).sum::<Vector>() / 4.0;
            assert!(middle.distance(xyz(0.0, -0.5, 0.0)) < 0.1, "{level:?}");
            for _ in 0..50 {
                let pose = Pose::from_parts(xyz(0.3, 0.498, 0.2), random.rotation(1.0e-4));
                assert_eq!(ids(&only(&floor, &shape, pose)), ids(&level));
            }
        }
    }
}

#[test]
fn a_small_body_has_its_whole_footing_anywhere_on_a_large_cap() {
    let table = Shape::cylinder(0.5, 8.0).unwrap();
    for body in [Shape::cylinder(0.05, 0.05), Shape::cuboid(Vector::splat(0.05))].map(Result::unwrap) {
        for step in 0..60 {
            let (angle, distance) = (0.1 * step as Real, [7.3, 7.6, 7.9][step % 3]);
            let pose = at(distance * angle.cos(), 0.549, distance * angle.sin());
            for manifold in [only(&table, &body, pose), only(&body, &table, pose.inverse())] {
                assert_eq!(manifold.points.len(), 4, "step {step}");
                assert!(manifold.points.iter().all(|point| (point.distance + 0.001).abs() < 1.0e-5));
            }
        }
    }
}

/// Both ends of the rod are far outside the cap, which it crosses along a short chord.
#[test]
fn a_rod_across_the_border_of_a_cap_is_held_at_both_ends_of_the_chord() {
    let table = Shape::cylinder(0.5, 1.0).unwrap();
    for step in 0..30 {
        let outwards = Vector::new((0.2 * step as Real).cos(), 0.0, (0.2 * step as Real).sin());
        let along = outwards.cross(Vector::Y) * 3.0;
        let rod = Shape::capsule(-along, along, 0.1).unwrap();
        let manifold = only(&table, &rod, Pose::from_translation((outwards * 0.96).with_y(0.599)));
        let [first, second] = manifold.points[..] else { panic!("step {step}: {manifold:?}") };
        // Half of the chord is the root of 1 - 0.96².
        assert!((first.local_p1.distance(second.local_p1) - 2.0 * 0.28).abs() < 1.0e-3);
    }
}

#[test]
fn a_cylinder_rolls_on_a_line_under_its_axis() {
    let cylinder = Shape::cylinder(1.0, 0.5).unwrap();
    for floor in floors() {
        for step in 0..100 {
            let rotation =
                rotation_by(Vector::X * (0.1 * step as Real)) * rotation_by(Vector::Z * (PI / 2.0));
            let depth = 0.0002 * step as Real;
            let manifold = only(&floor, &cylinder, Pose::from_parts(xyz(0.0, 0.5 - depth, 0.0), rotation));
            assert_contact(&manifold, Vector::Y, -depth);
            assert_eq!(manifold.points.len(), 2);
            assert!(manifold.points.iter().all(|point| point.local_p1.z.abs() < 1.0e-4));
        }
    }
}

#[test]
fn a_capsule_in_a_groove_has_two_points_on_each_side() {
    let capsule = Shape::capsule(-Vector::Z, Vector::Z, 0.5).unwrap();
    for side in [-1.0, 1.0] {
        let normal = xyz(0.6 * side, 0.8, 0.0);
        let manifold = only(&capsule, &capsule, Pose::from_translation(normal * 0.999 + Vector::Z * 0.2));
        assert_contact(&manifold, normal, -0.001);
        assert_eq!(manifold.points.len(), 2);
    }
}
