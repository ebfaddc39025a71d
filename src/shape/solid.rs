//! The mass of the solid within a surface of triangles, as a signed sum of tetrahedra.

use glamx::{DMat3, DVec3};

use super::mesh::Mesh;
use super::shells::shells;
use super::traversal::Composite;
use crate::math::inertia::{narrowed, outer_square, principal_axes, widened};
use crate::math::{MassProperties, Real, Vector};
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
    let measure = |facets: &[[Vector; N]]| {
        Moments::of(apex, facets.iter().map(|facet| [0, 1, 2].map(|i: usize| facet[i])))
    };
    let shells = shells(mesh, |facets| measure(facets).volume);
    let total = shells.iter().fold(Moments::ZERO, |sum, shell| sum.plus(measure(&shell.facets), shell.sign));
    if total.volume <= 16.0 * wide(Real::EPSILON) * scale * scale * scale {
        return MassProperties::default();
    }
    total.mass_properties(apex, 1.0)
}
