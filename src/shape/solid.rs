//! The mass of the solid within a surface of triangles, as a signed sum of tetrahedra.

use glamx::{DMat3, DVec3};

use super::convex::aabb_around;
use super::mesh::Mesh;
use super::traversal::Composite;
use crate::math::inertia::{narrowed, outer_square, principal_axes, widened};
use crate::math::{BoundingVolume, MassProperties, Real, Vector};
use crate::math::{rounded, wide};

/// The volume integrals of 1, the offset from an apex and its outer square. Thin solids need double precision.
#[derive(Clone, Copy)]
pub struct Moments {
    volume: f64,
    first: DVec3,
    second: DMat3,
}

impl Moments {
    const ZERO: Self = Self { volume: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    pub fn of(apex: Vector, surface: impl Iterator<Item = [Vector; 3]>) -> Self {
        surface.fold(Self::ZERO, |sum, corners| {
            let [a, b, c] = corners.map(|corner| widened(corner) - widened(apex));
            let second = [a, b, c, a + b + c].map(outer_square).iter().sum::<DMat3>() / 20.0;
            sum.plus(
                Self { volume: 1.0, first: (a + b + c) / 4.0, second },
                a.dot((b - a).cross(c - a)) / 6.0,
            )
        })
    }

    fn plus(self, other: Self, factor: f64) -> Self {
        Self {
            volume: self.volume + other.volume * factor,
            first: self.first + other.first * factor,
            second: self.second + other.second * factor,
        }
    }

    pub fn mass_properties(self, apex: Vector, density: Real) -> MassProperties {
        if self.volume <= 0.0 {
            return MassProperties::default();
        }
        let center = self.first / self.volume;
        let covariance = self.second / self.volume - outer_square(center);
        mass_from_covariance(rounded(self.volume) * density, apex + narrowed(center), covariance)
    }
}

/// `covariance` is the mean outer product of the offsets from the centre.
pub fn mass_from_covariance(mass: Real, center: Vector, covariance: DMat3) -> MassProperties {
    let (DVec3 { x, y, z }, frame) = principal_axes(covariance);
    let inertia = narrowed(DVec3::new(y + z, z + x, x + y) * wide(mass));
    MassProperties::with_principal_inertia_frame(center, mass, inertia, frame)
}

/// A polyline has no mass.
pub fn mesh_mass<const N: usize>(mesh: &Mesh<N>) -> MassProperties {
    if N != 3 {
        return MassProperties::default();
    }
    let bounds = mesh.bounds();
    let (apex, scale) = (bounds.center(), wide(bounds.half_extents().max_element()));
    let measure = |shell: Vec<[Vector; 3]>| {
        (Moments::of(apex, shell.iter().copied()), aabb_around(shell.into_iter().flatten()))
    };
    let mut shells: Vec<_> = consistent_shells(mesh).into_iter().map(measure).collect();
    shells.sort_by(|a, b| f64::total_cmp(&b.0.volume.abs(), &a.0.volume.abs()));
    let (largest, outermost) = shells[0];
    let total = shells.iter().fold(Moments::ZERO, |sum, (shell, bounds)| {
        let is_cavity = shell.volume * largest.volume < 0.0 && outermost.contains(bounds);
        sum.plus(*shell, if is_cavity { largest.volume } else { shell.volume }.signum())
    });
    if total.volume <= 16.0 * wide(Real::EPSILON) * scale * scale * scale {
        return MassProperties::default();
    }
    total.mass_properties(apex, 1.0)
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
