//! Stepping scenes with other shapes, which show whether a speed holds only for the usual ones.

use glam::Vec3;

use super::{heaps, joints, sparse, stacks};
use crate::measure::Workload;
use crate::scene::{Dim, Shape};

/// Deals `shapes` out in turn to the colliders of the dynamic bodies.
fn with_shapes(mut workload: Workload, shapes: impl IntoIterator<Item = Shape>) -> Workload {
    let shapes: Vec<_> = shapes.into_iter().map(|shape| workload.scene.shape(shape)).collect();
    workload.scene.reshape_dynamic(&shapes);
    workload
}

/// A unit box whose four edges along z are cut off: an octagon, or a prism on one.
fn bevelled_box(dim: Dim) -> Shape {
    let depths: &[f32] = if dim == Dim::Two { &[0.0] } else { &[-0.5, 0.5] };
    let quarters = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
    let outline = quarters.into_iter().flat_map(|[x, y]| [[0.5 * x, 0.45 * y], [0.45 * x, 0.5 * y]]);
    Shape::Hull { points: outline.flat_map(|[x, y]| depths.iter().map(move |&z| [x, y, z])).collect() }
}

pub fn hull_pyramids(dim: Dim, size: f32) -> Workload {
    with_shapes(stacks::many_pyramids::<100>(dim, size), [bevelled_box(dim)])
}

pub fn round_tumbler(dim: Dim, size: f32) -> Workload {
    let shapes = [Shape::Ball { radius: 0.14 }, Shape::Capsule { half_height: 0.08, radius: 0.1 }];
    with_shapes(heaps::tumbler(dim, size), shapes)
}

pub fn box_grid(dim: Dim, size: f32) -> Workload {
    with_shapes(joints::grid(dim, size), [Shape::Cuboid { half_extents: Vec3::splat(0.3) }])
}

pub fn box_pile(dim: Dim, size: f32) -> Workload {
    with_shapes(heaps::pile(dim, size), [Shape::Cuboid { half_extents: Vec3::new(0.5, 0.3, 0.4) }])
}

pub fn capsule_movers(dim: Dim, size: f32) -> Workload {
    let shapes = [Shape::Capsule { half_height: 0.25, radius: 0.25 }, bevelled_box(dim)];
    with_shapes(sparse::movers(dim, size), shapes)
}
