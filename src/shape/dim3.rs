//! What is particular to shapes in space, where a surface is made of triangles.

use super::build::{self, hull_shape};
use super::convex::aabb_around;
use super::gjk::{rounded, wide};
use super::mesh::Mesh;
use super::walk::Composite;
use super::{Core, Hull, Shape};
use crate::error::Result;
use crate::math::{AngVector, BoundingVolume, Extremes, MassProperties, Matrix, Real, Rotation, Vector};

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

#[inline]
pub fn facet_core(corners: [Vector; 3]) -> Core<'static> {
    Core::Triangle(corners)
}

/// Not of unit length.
#[inline]
pub fn facet_normal([a, b, c]: [Vector; 3]) -> Vector {
    (b - a).cross(c - a)
}

pub fn doubled_area(corners: [Vector; 3]) -> Real {
    facet_normal(corners).length()
}

/// In space either winding is as good as the other.
pub fn is_clockwise(_: [Vector; 3]) -> bool {
    false
}

/// From the mean of the squared offsets from the centre, as an outer product.
pub fn mass_from_spread(mass: Real, center: Vector, spread: Matrix) -> MassProperties {
    let trace = spread.x_axis.x + spread.y_axis.y + spread.z_axis.z;
    // The axes are found at unit scale, where no product overflows or vanishes.
    let unit = MassProperties::with_inertia_matrix(center, 1.0, Matrix::IDENTITY - spread * trace.recip());
    let inertia = unit.principal_inertia() * (mass * trace);
    MassProperties::with_principal_inertia_frame(center, mass, inertia, unit.principal_inertia_local_frame)
}

pub fn capsule_mass(density: Real, [a, b]: [Vector; 2], radius: Real) -> MassProperties {
    MassProperties::from_capsule(density, a, b, radius)
}

pub fn triangle_mass(_density: Real, _: [Vector; 3]) -> MassProperties {
    MassProperties::default()
}

/// The solid that the triangles enclose, as a signed sum of tetrahedra. A polyline weighs nothing.
pub fn mesh_mass<const N: usize>(mesh: &Mesh<N>) -> MassProperties {
    if N != 3 {
        return MassProperties::default();
    }
    let bounds = mesh.bounds();
    let (apex, scale) = (bounds.center(), bounds.half_extents().max_element());
    let outer = |v: Vector| Matrix::from_cols(v * v.x, v * v.y, v * v.z);
    let measure = |shell: Vec<[Vector; 3]>| {
        let (mut volume, mut first, mut second) = (0.0, Vector::ZERO, Matrix::ZERO);
        for corners in &shell {
            let [a, b, c] = corners.map(|corner| (corner - apex) / scale);
            let signed = a.dot(facet_normal([a, b, c])) / 6.0;
            volume += signed;
            first += (a + b + c) * (signed / 4.0);
            second += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (signed / 20.0);
        }
        (volume, first, second, aabb_around(shell.into_iter().flatten()))
    };
    let mut shells: Vec<_> = consistent_shells(mesh).into_iter().map(measure).collect();
    shells.sort_by(|a, b| Real::total_cmp(&b.0.abs(), &a.0.abs()));
    let (largest, .., outermost) = shells[0];
    let (mut volume, mut first, mut second) = (0.0, Vector::ZERO, Matrix::ZERO);
    for shell in shells {
        let is_cavity = shell.0 * largest < 0.0 && outermost.contains(&shell.3);
        let sign = if is_cavity { largest.signum() } else { shell.0.signum() };
        volume += shell.0 * sign;
        first += shell.1 * sign;
        second += shell.2 * sign;
    }
    if volume <= 16.0 * Real::EPSILON {
        return MassProperties::default();
    }
    let center = first / volume;
    let spread = (second * volume.recip() - outer(center)) * (scale * scale);
    mass_from_spread(volume * scale * scale * scale, apex + center * scale, spread)
}

/// The connected pieces of a mesh, each wound the way most of its triangles are.
fn consistent_shells<const N: usize>(mesh: &Mesh<N>) -> Vec<Vec<[Vector; 3]>> {
    let edge = |element: u32, side: usize| {
        let corners = mesh.corners(element);
        corners[(side + 1) % N] - corners[side]
    };
    let mut seen = vec![false; mesh.id_count() as usize];
    let mut shells = Vec::new();
    for seed in mesh.live() {
        if std::mem::replace(&mut seen[seed as usize], true) {
            continue;
        }
        let (mut members, mut next) = (vec![(seed, false)], 0);
        while let Some(&(element, flipped)) = members.get(next) {
            next += 1;
            for side in 0..N {
                if let Some((other, other_side)) = mesh.across(element, side)
                    && !std::mem::replace(&mut seen[other as usize], true)
                {
                    members
                        .push((other, flipped != (edge(element, side).dot(edge(other, other_side)) > 0.0)));
                }
            }
        }
        let most_flipped = 2 * members.iter().filter(|member| member.1).count() > members.len();
        let wind = |(element, flipped)| {
            let corners = mesh.corners(element);
            if flipped == most_flipped { [0, 1, 2] } else { [0, 2, 1] }.map(|i: usize| corners[i])
        };
        shells.push(members.into_iter().map(wind).collect());
    }
    shells
}

/// When a line crosses a triangle. Each vertex is sheared alone into the plane across the line, so
/// neighbours agree on it (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
#[inline]
pub fn line_meets_facet(origin: Vector, direction: Vector, corners: [Vector; 3]) -> Option<Real> {
    let z = direction.abs().max_position();
    let (x, y) = ((z + 1) % 3, (z + 2) % 3);
    let (origin, direction) = (origin.to_array().map(wide), direction.to_array().map(wide));
    let [a, b, c] = corners.map(|corner| {
        let corner = corner.to_array();
        let [px, py, pz] = [x, y, z].map(|axis| wide(corner[axis]) - origin[axis]);
        [px * direction[z] - pz * direction[x], py * direction[z] - pz * direction[y], pz]
    });
    let [u, v, w] = [(b, c), (c, a), (a, b)].map(|(p, q)| p[0] * q[1] - p[1] * q[0]);
    let total = u + v + w;
    let crosses = (u.lesser(v).lesser(w) >= 0.0 || u.greater(v).greater(w) <= 0.0) && total != 0.0;
    // Measured from one corner, so that a level triangle gives its own height exactly.
    crosses.then(|| rounded((a[2] + (v * (b[2] - a[2]) + w * (c[2] - a[2])) / total) / direction[z]))
}

pub fn turned_spin(rotation: Rotation, spin: AngVector) -> AngVector {
    rotation * spin
}
