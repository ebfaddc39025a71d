//! What is particular to shapes in the plane, where a surface is made of segments.

use super::build::hull_shape;
use super::mesh::Mesh;
use super::{Core, Hull, Shape};
use crate::error::Result;
use crate::math::{AngVector, Extremes, MassProperties, Matrix, Real, Rotation, Vector, real};
use crate::math::{rounded, wide};

impl Shape {
    /// A convex polygon from its corners in perimeter order, either way round.
    pub fn convex_polyline(vertices: &[Vector]) -> Result<Self> {
        hull_shape(vertices, 0.0, Hull::from_convex_polyline)
    }
}

#[inline]
pub fn rotation_matrix(rotation: Rotation) -> Matrix {
    let x = Vector::new(rotation.re, rotation.im);
    Matrix::from_cols(x, x.perp())
}

/// The corners of a core that is a piece of surface.
#[inline]
pub fn facet(core: &Core) -> Option<[Vector; 2]> {
    if let Core::Segment(ends) = core { Some(*ends) } else { None }
}

/// Not of unit length.
#[inline]
pub fn facet_normal([a, b]: [Vector; 2]) -> Vector {
    (a - b).perp()
}

pub fn doubled_area([a, b, c]: [Vector; 3]) -> Real {
    (b - a).perp_dot(c - a).abs()
}

pub fn is_clockwise([a, b, c]: [Vector; 3]) -> bool {
    (b - a).perp_dot(c - a) < 0.0
}

/// `covariance` is the mean outer product of the offsets from the centre.
pub fn mass_from_covariance(mass: Real, center: Vector, covariance: Matrix) -> MassProperties {
    MassProperties::new(center, mass, mass * (covariance.x_axis.x + covariance.y_axis.y))
}

pub fn capsule_mass(density: Real, [a, b]: [Vector; 2], radius: Real) -> MassProperties {
    let (length, squared) = (a.distance(b), radius * radius);
    let (bar, caps) = (2.0 * radius * length * density, real::PI * squared * density);
    let cap_center = 4.0 * radius / (3.0 * real::PI);
    let inertia = bar * (length * length + 4.0 * squared) / 12.0
        + caps * (0.5 * squared + length * (0.25 * length + cap_center));
    MassProperties::new(a.midpoint(b), bar + caps, inertia)
}

pub fn triangle_mass(density: Real, [a, b, c]: [Vector; 3]) -> MassProperties {
    let mass = 0.5 * density * doubled_area([a, b, c]);
    let sides = a.distance_squared(b) + b.distance_squared(c) + c.distance_squared(a);
    MassProperties::new((a + b + c) / 3.0, mass, mass * sides / 36.0)
}

/// Triangles are solid in the plane, and a polyline weighs nothing.
pub fn mesh_mass<const N: usize>(mesh: &Mesh<N>) -> MassProperties {
    mesh.live().map(|element| mesh.part(element).convex.mass_properties(1.0)).sum()
}

/// The time at which a line crosses a segment. Each end is classified against the line on its own, so adjacent
/// segments agree about a shared end.
#[inline]
pub fn line_meets_facet(origin: Vector, direction: Vector, ends: [Vector; 2]) -> Option<Real> {
    let [dx, dy] = direction.to_array().map(wide);
    let [(side_a, along_a), (side_b, along_b)] = ends.map(|end| {
        let (x, y) = (wide(end.x) - wide(origin.x), wide(end.y) - wide(origin.y));
        (dx * y - dy * x, dx * x + dy * y)
    });
    let crosses = side_a.lesser(side_b) <= 0.0 && side_a.greater(side_b) >= 0.0 && side_a != side_b;
    // Measured from one end, so that a segment perpendicular to the line gives its own distance exactly.
    crosses
        .then(|| rounded((along_a + side_a * (along_b - along_a) / (side_a - side_b)) / (dx * dx + dy * dy)))
}

pub fn rotated_angvel(_: Rotation, spin: AngVector) -> AngVector {
    spin
}

/// The axes that can separate a facet from an AABB, other than the coordinate axes.
pub(super) fn axes_against_boxes([a, b]: [Vector; 2]) -> impl Iterator<Item = Vector> {
    std::iter::once((b - a).perp())
}
