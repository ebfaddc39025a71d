use super::*;
use crate::math::{DIM, IVector, Int};

const SAMPLES: usize = 17;

/// Sixteen units wide, in cells of one.
fn terrain(height: impl Fn(Real) -> Real) -> Shape {
    let rows = if DIM == 3 { SAMPLES } else { 1 };
    let heights: Vec<Real> = (0..rows * SAMPLES).map(|i| height((i / rows) as Real - 8.0)).collect();
    Shape::height_field(&heights, rows, SAMPLES, xyz(16.0, 1.0, 16.0)).unwrap()
}

/// Unit voxels from `-half` to `half` on each axis, but ending at `top` on Y.
fn block(half: Int, top: Int) -> Shape {
    let key = |i: Int| {
        IVector::from_array(std::array::from_fn(|k| i / (2 * half).pow(k as u32) % (2 * half) - half))
    };
    Shape::voxels(Vector::ONE, (0..(2 * half).pow(DIM as u32)).map(key).filter(|key| key.y < top)).unwrap()
}

/// Each reaches 0.25 below its origin.
fn sliders() -> Vec<Shape> {
    let wedge = [(0.4, -0.25, 0.4), (0.4, -0.25, -0.4), (-0.4, -0.25, 0.0), (0.0, 0.3, 0.0)];
    let shapes = [
        Shape::ball(0.25),
        Shape::cuboid(Vector::splat(0.25)),
        Shape::cuboid(xyz(1.5, 0.25, 1.5)),
        Shape::capsule(-Vector::X, Vector::X, 0.25),
        Shape::capsule(Vector::ZERO, Vector::Y * 3.0, 0.25),
        Shape::convex_hull(&wedge.map(|(x, y, z)| xyz(x, y, z))),
        Shape::round_cuboid(Vector::splat(0.2), 0.05),
        Shape::compound(vec![
            (at(0.5, 0.0, 0.0), cube(0.25).into()),
            (at(-0.5, 0.0, 0.0), cube(0.25).into()),
        ]),
        #[cfg(feature = "dim3")]
        Shape::cylinder(0.25, 0.4),
    ];
    shapes.map(Result::unwrap).into()
}

#[test]
fn shapes_sliding_over_internal_edges_see_only_the_face_normal() {
    let mut random = Random::new();
    for floor in [terrain(|_| 0.0), block(5, 0)] {
        for slider in sliders() {
            for round in 0..300 {
                // Most places put a side or the centre on an internal edge, or just short of one.
                let place = (random.vector(-10.0, 10.0).round() * 0.25).with_y(0.25);
                let offset = random.vector(-1.0, 1.0) * [0.0, 0.001, 0.02, 0.2][round % 4];
                let distance = [0.0, -0.001, -0.02, 0.01, -0.1][round % 5];
                let pose = Pose::from_translation(place + offset.with_y(distance));
                assert_contact(&only(&floor, &slider, pose), Vector::Y, distance);
                assert_contact(&only(&slider, &floor, pose.inverse()), -Vector::Y, distance);
            }
        }
    }
}

#[test]
fn a_box_on_many_parts_is_held_at_its_corners() {
    let plate = Shape::cuboid(xyz(1.5, 0.25, 1.5)).unwrap();
    for floor in [terrain(|_| 0.0), block(5, 0)] {
        let request = request(&floor, &plate, at(0.2, 0.249, 0.3));
        assert!(run(&Request { cluster: false, ..request }).len() > 3);
        let merged = run(&request).remove(0);
        assert_eq!(merged.points.len(), MAX_POINTS);
        assert!(
            merged.points.iter().all(|point| point.local_p2.abs().distance(xyz(1.5, 0.25, 1.5)) < 1.0e-3)
        );
        assert_eq!(ids(&only(&floor, &plate, at(0.21, 0.249, 0.31))), ids(&merged));
    }
}

#[test]
fn tumbling_shapes_never_slip_between_parts() {
    let mut random = Random::new();
    for floor in [terrain(|_| 0.0), block(7, 0)] {
        for slider in sliders() {
            for _ in 0..200 {
                let mut pose = Pose::from_parts(random.vector(-3.0, 3.0), random.rotation(3.0));
                let distance = random.between(-0.05, 0.015);
                pose.translation.y += distance + slider.view().support_extent(&pose, -Vector::Y);
                let manifold = only(&floor, &slider, pose);
                assert!(manifold.local_n1.y > 0.99999, "{slider:?} at {pose:?}: {manifold:?}");
                assert!(
                    (manifold.distance() - distance).abs() < 0.003,
                    "{distance}: {slider:?} {manifold:?}"
                );
            }
        }
    }
}

#[test]
fn a_real_ridge_and_a_real_step_still_collide() {
    let ridge = terrain(|x| -0.5 * x.abs());
    for shape in [Shape::ball(0.25).unwrap(), cube(0.25)] {
        for z in [0.0, 0.3] {
            assert_contact(&only(&ridge, &shape, at(0.0, 0.249, z)), Vector::Y, -0.001);
        }
    }
    let mut stepped = block(5, 0);
    stepped.as_voxels_mut().unwrap().set(IVector::X, true).unwrap();
    let found = manifolds(&stepped, &cube(0.25), at(0.751, 0.249, 0.5));
    assert_eq!(found.len(), 2);
    for normal in [Vector::Y, -Vector::X] {
        assert_contact(found.iter().find(|m| m.local_n1.dot(normal) > 0.9).unwrap(), normal, -0.001);
    }
}

#[test]
fn a_box_overhanging_a_cliff_is_not_pushed_off() {
    let mut random = Random::new();
    for cliff in [terrain(|x| if x > 0.0 { -50.0 * x } else { 0.0 }), block(5, 0)] {
        let rim = if cliff.as_voxels().is_some() { 5.0 } else { 0.0 };
        for _ in 0..300 {
            let pose = at(rim + random.between(-0.4, 0.4), 0.498, random.between(-2.0, 2.0));
            assert_contact(&only(&cliff, &cube(0.5), pose), Vector::Y, -0.002);
        }
    }
}

#[test]
fn a_ball_inside_voxels_is_pushed_out_the_short_way() {
    let (solid, ball) = (block(5, 0), Shape::ball(0.25).unwrap());
    for depth in [0.1, 0.7, 1.0, 1.1, 1.6] {
        for x in [0.0, 0.1, 0.5] {
            assert_contact(&only(&solid, &ball, at(x, -depth, 0.3)), Vector::Y, -depth - 0.25);
        }
    }
}

#[test]
fn a_ball_rests_on_either_side_of_a_surface() {
    let ball = Shape::ball(0.25).unwrap();
    assert_contact(&only(&terrain(|_| 0.0), &ball, at(1.0, -0.24, 0.5)), -Vector::Y, -0.01);
}

#[test]
fn composites_meet_half_spaces_and_each_other() {
    let ground = Shape::half_space(Vector::Y).unwrap();
    for floor in [ground, terrain(|_| 0.0), block(5, 0)] {
        let manifold = only(&floor, &block(1, 1), at(0.3, 0.99, 0.2));
        assert_contact(&manifold, Vector::Y, -0.01);
        assert_eq!(manifold.points.len(), MAX_POINTS);
    }
}

#[test]
fn parts_that_lie_inside_each_other_make_contacts_in_proportion_to_their_number() {
    const PARTS: usize = 300;
    let mut random = Random::new();
    let child = |_| (Pose::from_parts(random.vector(-0.05, 0.05), random.rotation(3.0)), cube(0.5).into());
    let crowd = Shape::compound((0..PARTS).map(child).collect()).unwrap();
    let found = run(&Request { cluster: false, ..request(&crowd, &crowd, at(0.1, 0.0, 0.0)) });
    assert!((PARTS..20 * PARTS).contains(&found.len()), "{} manifolds", found.len());
}

/// Their middles are far nearer to each other than they are long, but none is inside another.
#[test]
fn a_plate_on_the_edges_of_many_thin_plates_touches_each() {
    let plate = |half| Shape::cuboid(half).unwrap().into();
    let upright = |i| (at(0.03 * (i - 20) as Real, 0.0, 0.0), plate(xyz(0.01, 0.05, 3.0)));
    let rack = Shape::compound((0..41).map(upright).collect()).unwrap();
    let lid = Shape::compound(vec![(Pose::IDENTITY, plate(xyz(3.0, 0.05, 3.0)))]).unwrap();
    let found = run(&Request { cluster: false, ..request(&lid, &rack, at(0.0, -0.099, 0.0)) });
    assert_eq!(found.len(), 41);
}
