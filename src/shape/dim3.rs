//! What is particular to shapes in space, where a surface is made of triangles.

use glamx::DMat3;

use super::build::{self, hull_shape};
pub use super::solid::mesh_mass;
use super::{Core, Hull, Shape, solid};
use crate::error::Result;
use crate::math::{AngVector, Extremes, MassProperties, Matrix, Real, Rotation, Vector};
use crate::math::{rounded, wide};

impl Shape {
    /// A convex polyhedron from its surface.
    pub fn convex_mesh(vertices: &[Vector], indices: &[[u32; 3]]) -> Result<Self> {
        build::indexed(vertices, indices)?;
        hull_shape(vertices, 0.0, |vertices| Hull::from_convex_mesh(vertices, indices))
    }
}

#[inline]
pub fn rotation_matrix(rotation: Rotation) -> Matrix {
    Matrix::from_quat(rotation)
}

/// The corners of a core that is a piece of surface.
#[inline]
pub fn facet(core: &Core) -> Option<[Vector; 3]> {
    if let Core::Triangle(corners) = core { Some(*corners) } else { None }
}

/// Not of unit length.
#[inline]
pub fn facet_normal([a, b, c]: [Vector; 3]) -> Vector {
    (b - a).cross(c - a)
}

#[inline]
pub fn doubled_area(corners: [Vector; 3]) -> Real {
    facet_normal(corners).length()
}

/// In space either winding is as good as the other.
pub fn is_clockwise(_: [Vector; 3]) -> bool {
    false
}

/// `covariance` is the mean outer product of the offsets from the centre.
pub fn mass_from_covariance(mass: Real, center: Vector, covariance: Matrix) -> MassProperties {
    solid::mass_from_covariance(mass, center, DMat3::from_cols_array(&covariance.to_cols_array().map(wide)))
}

pub fn capsule_mass(density: Real, [a, b]: [Vector; 2], radius: Real) -> MassProperties {
    MassProperties::from_capsule(density, a, b, radius)
}

pub fn triangle_mass(_density: Real, _: [Vector; 3]) -> MassProperties {
    MassProperties::default()
}

/// The time at which a line crosses a triangle. Each vertex is sheared on its own into the plane across the line,
/// so adjacent triangles agree about it (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
#[inline(always)]
pub fn line_meets_facet(origin: Vector, direction: Vector, corners: [Vector; 3]) -> Option<Real> {
    let z = direction.abs().max_position();
    let (x, y) = ((z + 1) % 3, (z + 2) % 3);
    let (origin, direction) = (origin.to_array().map(wide), direction.to_array().map(wide));
    let mut sheared = [[0.0; 3]; 3];
    for (sheared, corner) in sheared.iter_mut().zip(&corners) {
        let offset = |axis: usize| wide(corner.as_ref()[axis]) - origin[axis];
        let (px, py, pz) = (offset(x), offset(y), offset(z));
        *sheared = [px * direction[z] - pz * direction[x], py * direction[z] - pz * direction[y], pz];
    }
    let ([a, b, c], edge) = (sheared, |p: [f64; 3], q: [f64; 3]| p[0] * q[1] - p[1] * q[0]);
    let (u, v, w) = (edge(b, c), edge(c, a), edge(a, b));
    let total = u + v + w;
    let crosses = (u.lesser(v).lesser(w) >= 0.0 || u.greater(v).greater(w) <= 0.0) && total != 0.0;
    // Measured from one corner, so that a level triangle gives its own height exactly.
    crosses.then(|| rounded((a[2] + (v * (b[2] - a[2]) + w * (c[2] - a[2])) / total) / direction[z]))
}

pub fn rotated_angvel(rotation: Rotation, spin: AngVector) -> AngVector {
    rotation * spin
}

/// The axes that can separate a facet from an AABB, other than the coordinate axes.
pub(super) fn axes_against_boxes([a, b, c]: [Vector; 3]) -> impl Iterator<Item = Vector> {
    let across_sides =
        [b - a, c - b, a - c].into_iter().flat_map(|side| Vector::AXES.map(|axis| side.cross(axis)));
    std::iter::once((b - a).cross(c - a)).chain(across_sides)
}
