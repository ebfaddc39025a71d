//! One shape of every kind, seeded random poses, and a brute-force model to hold the queries to.

mod construction;
#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
mod pairs;
mod probes;

use std::array;

use super::*;
use crate::math::{DIM, IVector, Int, ang_from_array, rotation_by, xyz};

/// SplitMix64.
struct Random(u64);

impl Random {
    fn between(&mut self, low: Real, high: Real) -> Real {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (mixed >> 40) as Real / (1 << 24) as Real
    }

    fn vector(&mut self, size: Real) -> Vector {
        Vector::from_array(array::from_fn(|_| self.between(-size, size)))
    }

    fn spin(&mut self, size: Real) -> crate::math::AngVector {
        ang_from_array(array::from_fn(|_| self.between(-size, size)))
    }

    fn pose(&mut self, size: Real) -> Pose {
        Pose::from_parts(self.vector(size), rotation_by(self.spin(3.0)))
    }
}

fn at(x: Real, y: Real, z: Real) -> Pose {
    Pose::from_translation(xyz(x, y, z))
}

/// The keys of a block with this many voxels along each side.
fn block(side: Int) -> impl Iterator<Item = IVector> {
    let key = move |i: Int| IVector::from_array(array::from_fn(|axis| i / side.pow(axis as u32) % side));
    (0..side.pow(DIM as u32)).map(key)
}

/// Each about 2 across.
fn zoo() -> Vec<Shape> {
    let mut random = Random(1);
    let points: Vec<_> = (0..12).map(|_| random.vector(1.0)).collect();
    let [a, b, c] = [xyz(-1.0, -0.5, 0.2), xyz(0.1, 0.9, -0.3), xyz(0.8, -0.4, 0.4)];
    let voxels = block(3).filter(|key| key.element_sum() % 4 != 1).map(|key| key - 1);
    let mut shapes = vec![
        Shape::ball(0.7),
        Shape::cuboid(xyz(0.9, 0.4, 0.6)),
        Shape::capsule(-b, b, 0.3),
        Shape::capsule(a, b, 0.4),
        Shape::round_cuboid(xyz(0.5, 0.4, 0.3), 0.2),
        Shape::segment(a, c),
        Shape::triangle(a, b, c),
        Shape::convex_hull(&points),
        Shape::round_convex_hull(&points[..6], 0.15),
        Shape::half_space(b),
        Shape::polyline(&points[..5], &[], PolylineFlags::empty()),
        Shape::trimesh(&[a, b, c, -a], &[[0, 1, 2], [1, 2, 3]], TriMeshFlags::empty()),
        Shape::voxels(xyz(0.5, 0.4, 0.6), voxels),
    ];
    shapes.extend(dim::own_shapes(&mut random));
    let mut shapes: Vec<_> = shapes.into_iter().map(Result::unwrap).collect();
    let mut child = |shape: &Shape| (random.pose(0.8), Arc::new(shape.clone()));
    let inner = Shape::compound(vec![child(&shapes[0]), child(&shapes[1])]).unwrap();
    let outer = Shape::compound(vec![child(&shapes[11]), child(&inner), child(&shapes[2])]).unwrap();
    shapes.extend([inner, outer]);
    shapes
}

fn parts(shape: &Shape) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    shape.for_all_parts(|part| parts.push(part));
    parts
}

/// The least signed distance over all pairs of parts.
fn brute_distance(first: &Shape, pose1: &Pose, second: &Shape, pose2: &Pose) -> Real {
    let mut least = Real::MAX;
    for a in parts(first) {
        for b in parts(second) {
            least = least
                .min(separation(&a.convex, &b.convex, &a.posed(pose1).inv_mul(&b.posed(pose2))).distance);
        }
    }
    least
}

fn brute_point_distance(shape: &Shape, pose: &Pose, point: Vector) -> Real {
    brute_distance(shape, pose, &Shape::plain(Core::Point, 0.0), &Pose::from_translation(point))
}

fn ray(shape: &Shape, origin: Vector, direction: Vector, solid: bool) -> Option<RayHit> {
    shape.view().cast_ray(&Pose::IDENTITY, origin, direction, Real::INFINITY, solid)
}

#[track_caller]
fn assert_near(got: Real, wanted: Real, tolerance: Real) {
    assert!((got - wanted).abs() <= tolerance, "got {got}, wanted {wanted} within {tolerance}");
}

#[track_caller]
fn assert_refused(shape: crate::error::Result<Shape>, words: &str) {
    let message = shape.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}
