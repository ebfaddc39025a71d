mod composites;
mod convex;
#[cfg(feature = "dim3")]
mod curved;
mod properties;
mod shortcuts;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::math::{Rotation, about_z, ang_from_array, rotation_by, xyz};
use crate::shape::Shape;

const MARGIN: Real = 0.02;

struct Random(TestRng);

impl Random {
    fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    fn between(&mut self, low: Real, high: Real) -> Real {
        low + (high - low) * (self.0.next_u32() >> 8) as Real / (1 << 24) as Real
    }

    fn vector(&mut self, low: Real, high: Real) -> Vector {
        Vector::from_array(std::array::from_fn(|_| self.between(low, high)))
    }

    fn rotation(&mut self, most: Real) -> Rotation {
        rotation_by(ang_from_array(std::array::from_fn(|_| self.between(-most, most))))
    }
}

fn at(x: Real, y: Real, z: Real) -> Pose {
    Pose::from_translation(xyz(x, y, z))
}

fn turned(pose: Pose, angle: Real) -> Pose {
    Pose::from_parts(pose.translation, rotation_by(about_z(angle)))
}

fn cube(half: Real) -> Shape {
    Shape::cuboid(Vector::splat(half)).unwrap()
}

fn request<'a>(first: &'a Shape, second: &'a Shape, pose12: Pose) -> Request<'a> {
    Request {
        shapes: [first.view(), second.view()],
        pose12,
        margin: MARGIN,
        length_unit: 1.0,
        cluster: true,
        materials: [&[]; 2],
        history: None,
    }
}

fn run(request: &Request) -> Vec<Manifold> {
    let mut out = Vec::new();
    collide(request, &mut AxisCache::default(), &mut Scratch::default(), &mut out);
    out
}

fn manifolds(first: &Shape, second: &Shape, pose12: Pose) -> Vec<Manifold> {
    run(&request(first, second, pose12))
}

#[track_caller]
fn only(first: &Shape, second: &Shape, pose12: Pose) -> Manifold {
    let mut found = manifolds(first, second, pose12);
    assert_eq!(found.len(), 1, "{second:?} at {pose12:?}: {found:?}");
    found.remove(0)
}

fn ids(manifold: &Manifold) -> Vec<u32> {
    let mut ids: Vec<u32> = manifold.points.iter().map(|point| point.id).collect();
    ids.sort_unstable();
    ids
}

#[track_caller]
fn assert_contact(manifold: &Manifold, normal: Vector, distance: Real) {
    assert!(manifold.local_n1.distance(normal) < 1.0e-4, "expected normal {normal}: {manifold:?}");
    assert!((manifold.distance() - distance).abs() < 1.0e-4, "expected distance {distance}: {manifold:?}");
}
