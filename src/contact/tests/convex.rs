use super::*;
use crate::math::DIM;

fn box_as_hull(half: Vector) -> Shape {
    let sign = |i: usize, bit: usize| if i >> bit & 1 == 0 { 1.0 } else { -1.0 };
    let corners: Vec<Vector> = (0..8).map(|i| xyz(sign(i, 0), sign(i, 1), sign(i, 2)) * half).collect();
    Shape::convex_hull(&corners).unwrap()
}

#[test]
fn aligned_boxes_keep_their_corners_and_ids_under_jitter() {
    let mut random = Random::new();
    for shape in [cube(0.5), box_as_hull(Vector::splat(0.5))] {
        let exact = only(&shape, &shape, at(0.0, 1.0, 0.0));
        assert_contact(&exact, Vector::Y, 0.0);
        assert_eq!(exact.points.len(), MAX_POINTS);
        assert!(exact.points.iter().all(|point| point.local_p1.abs() == Vector::splat(0.5)));
        for _ in 0..200 {
            let pose =
                Pose::from_parts(Vector::Y * 0.999 + random.vector(-5.0e-5, 5.0e-5), random.rotation(5.0e-5));
            assert_eq!(ids(&only(&shape, &shape, pose)), ids(&exact));
        }
    }
}

#[test]
fn a_capsule_lies_on_two_points() {
    let capsule = Shape::capsule(-Vector::X, Vector::X, 0.25).unwrap();
    let flat = xyz(2.0, 0.25, 2.0);
    for below in [capsule.clone(), Shape::cuboid(flat).unwrap(), box_as_hull(flat), cube(0.25)] {
        for tilt in [0.0, 1.0e-6, 1.0e-3] {
            let manifold = only(&below, &capsule, turned(at(0.3, 0.499, 0.0), tilt));
            assert_eq!(manifold.points.len(), 2, "{below:?}: {manifold:?}");
            assert!(manifold.points[0].local_p1.distance(manifold.points[1].local_p1) > 0.49);
            assert!(manifold.local_n1.y > 0.9999);
        }
    }
}

#[test]
fn coincident_cores_are_pushed_apart_sideways() {
    let ball = Shape::ball(0.5).unwrap();
    let capsule = Shape::capsule(-Vector::Y, Vector::Y, 0.5).unwrap();
    assert_contact(&only(&ball, &ball, Pose::IDENTITY), Vector::Y, -1.0);
    for other in [&ball, &capsule] {
        let manifold = only(&capsule, other, Pose::IDENTITY);
        assert_contact(&manifold, manifold.local_n1.with_y(0.0).normalize(), -1.0);
    }
    // Crossed axes separate along their common normal; in 2D one must slide off the other.
    let crossed = only(&capsule, &capsule, turned(Pose::IDENTITY, crate::math::real::PI / 2.0));
    assert!((crossed.distance() - if DIM == 3 { -1.0 } else { -2.0 }).abs() < 1.0e-4);
}

#[test]
fn round_shapes_see_a_corner_coming() {
    let diagonal = Vector::ONE.normalize();
    let round = Shape::round_cuboid(Vector::splat(0.5), 0.1).unwrap();
    let pose = Pose::from_translation(Vector::ONE + diagonal * 0.11);
    assert_contact(&only(&cube(0.5), &round, pose), diagonal, 0.01);
}

#[test]
fn a_huge_floor_is_as_exact_as_a_small_one() {
    let mut random = Random::new();
    let capsule = Shape::capsule(-Vector::X, Vector::X, 0.5).unwrap();
    for half_width in [5.0, 500.0, 5000.0] {
        let floor = Shape::cuboid(xyz(half_width, 1.0, half_width)).unwrap();
        for shape in [&cube(0.5), &box_as_hull(Vector::splat(0.5)), &capsule, &Shape::ball(0.5).unwrap()] {
            for _ in 0..50 {
                let pose = Pose::from_translation((random.vector(-0.7, 0.7) * half_width).with_y(1.498));
                assert_contact(&only(&floor, shape, pose), Vector::Y, -0.002);
                assert_contact(&only(shape, &floor, pose.inverse()), -Vector::Y, -0.002);
            }
        }
    }
}

#[test]
fn a_half_space_carries_a_box_on_its_corners_and_ignores_its_own_kind() {
    let ground = Shape::half_space(Vector::Y).unwrap();
    let manifold = only(&cube(0.5), &ground, at(7.0, -0.49, 3.0));
    assert_contact(&manifold, -Vector::Y, -0.01);
    assert_eq!(manifold.points.len(), MAX_POINTS);
    assert!(manifolds(&ground, &ground, Pose::IDENTITY).is_empty());
}
