//! The 3D parts of contact generation: polygonal faces, crossing edges, cylinders and cones.

mod cores;
mod curved;
mod cylinders;
mod disc;
mod edges;
mod facet;
mod polygon;
mod support;

pub use cores::{Triangle, feature};
pub use curved::{Workspace, general_axis};
pub use disc::Disc;
pub use edges::{Edges, crossing_axis, cuboid_edges, edge_axis, segment_axis};
pub use facet::test_facet;
pub use polygon::{ClipVertex, clip_features};
pub use support::keep_loaded_points;

use super::internal_edges::NormalCheck;
use super::manifold::Manifold;
use super::pair::{Axis, ConvexPair};
use crate::math::{Real, Vector};
use crate::shape::{Convex, Core, Part};

/// See [`super::Manifold::rounding`]. `normal` gives the contact normal, out of the part and in its frame.
///
/// A cylinder's side touches as a ball on its axis would, which no spin about that axis moves.
#[inline]
pub fn rounding(part: &Convex, normal: impl Fn() -> Vector) -> Option<Real> {
    match part.core {
        Core::Cylinder { radius, .. } => {
            let along = normal().y;
            (!cores::faces_cap(along)).then(|| radius / (1.0 - along * along).sqrt() + part.radius)
        }
        Core::Cone { .. } => None,
        _ => Some(part.radius),
    }
}

/// Takes a point of a cylinder's side round to the line that faces the normal, so that its anchor is on the axis.
#[inline]
pub fn onto_side(part: &Convex, point: Vector, normal: impl Fn() -> Vector) -> Vector {
    let Core::Cylinder { radius, .. } = part.core else { return point };
    let normal = normal();
    if cores::faces_cap(normal.y) {
        point
    } else {
        (cores::radial(normal) * radius + normal * part.radius).with_y(point.y)
    }
}

/// The polygon shortcut is 2D only.
#[inline]
pub fn collide_polygons(_: &ConvexPair, _: &mut Vec<Manifold>) -> Option<Axis> {
    None
}

/// Triangles are solid only in 2D.
#[inline]
pub fn check_solid_triangle_normal(_: &ConvexPair, _: &Part, _: Vector) -> Option<NormalCheck> {
    None
}

/// Twice the area that two vectors span, seen along `normal`.
#[inline]
pub fn signed_area(normal: Vector, u: Vector, v: Vector) -> Real {
    normal.cross(u).dot(v)
}

/// The origin's foot on a triangle's plane, and its weights on the corners: all zero without area.
#[inline]
pub fn project_origin_on_plane([a, b, c]: [Vector; 3]) -> (Vector, [Real; 3]) {
    let normal = (b - a).cross(c - a);
    let area = normal.length_squared();
    if area <= 1.0e-12 * (b - a).length_squared() * (c - a).length_squared() + Real::MIN_POSITIVE {
        return (Vector::ZERO, [0.0; 3]);
    }
    let scaled = normal / area;
    (normal * scaled.dot(a), [b.cross(c - b), c.cross(a - c), a.cross(b - a)].map(|part| part.dot(scaled)))
}
