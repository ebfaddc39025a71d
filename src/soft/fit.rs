//! The rigid motion that best fits a set of particles.

use std::array;

#[cfg(feature = "dim2")]
use glamx::{DMat2 as WideMatrix, DVec2 as WideVector};
#[cfg(feature = "dim3")]
use glamx::{DMat3 as WideMatrix, DVec3 as WideVector};

use super::Particle;
use crate::math::{
    self, AngVector, DIM, Extremes, MOMENTS, MassProperties, Matrix, Pose, Real, Rotation, Vector, rounded,
    wide,
};

/// A second moment below this share of the largest is only rounding error.
const NEGLIGIBLE: Real = 64.0 * Real::EPSILON;

/// The rotation that takes the rest shape nearest to the particles, for `covariance` = Σ m (x - c)(rest - c_rest)ᵀ.
/// Where several fit equally well, as for a straight line or one point, it is the one nearest to `guess`.
pub fn best_rotation(covariance: Matrix, guess: Rotation) -> Rotation {
    rotation_of(covariance.to_cols_array_2d().map(|column| column.map(wide)), guess)
}

/// By column, and then row.
type Square = [[f64; DIM]; DIM];

fn rotation_of(covariance: Square, guess: Rotation) -> Rotation {
    let size = covariance.as_flattened().iter().map(|entry| entry.abs()).sum::<f64>();
    if !size.is_normal() {
        return guess;
    }
    let best = maximise_trace(covariance.map(|column| column.map(|entry| entry / size)), guess);
    // A shape that has not turned keeps its rotation to the bit.
    let has_turned = math::rotation_chord_squared(best, guess) > 4.0 * Real::EPSILON * Real::EPSILON;
    if has_turned { best } else { guess }
}

#[cfg(feature = "dim2")]
fn maximise_trace([[xx, xy], [yx, yy]]: Square, guess: Rotation) -> Rotation {
    let (cos, sin) = (xx + yy, xy - yx);
    let length = (cos * cos + sin * sin).sqrt();
    if length <= wide(NEGLIGIBLE) {
        return guess;
    }
    Rotation::from_cos_sin_unchecked(rounded(cos / length), rounded(sin / length))
}

/// The best quaternions are the leading eigenvectors of a symmetric matrix (Horn, "Closed-form solution of absolute
/// orientation using unit quaternions", 1987). The guess is projected onto the space that they span.
#[cfg(feature = "dim3")]
fn maximise_trace([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: Square, guess: Rotation) -> Rotation {
    use nalgebra::{Matrix4, Vector4};
    const MAX_ITERATIONS: usize = 128;
    let matrix = Matrix4::from([
        [xx - yy - zz, xy + yx, zx + xz, yz - zy],
        [xy + yx, yy - xx - zz, yz + zy, zx - xz],
        [zx + xz, yz + zy, zz - xx - yy, xy - yx],
        [yz - zy, zx - xz, xy - yx, xx + yy + zz],
    ]);
    let Some(eigen) = matrix.try_symmetric_eigen(f64::EPSILON, MAX_ITERATIONS) else { return guess };
    let (leading, largest) = eigen.eigenvalues.argmax();
    let old = Vector4::from(guess.to_array().map(wide));
    let mut best = Vector4::zeros();
    for (vector, value) in eigen.eigenvectors.column_iter().zip(&eigen.eigenvalues) {
        if largest - value <= wide(NEGLIGIBLE) {
            best += vector * vector.dot(&old);
        }
    }
    let best = best.try_normalize(1.0e-6).unwrap_or_else(|| eigen.eigenvectors.column(leading).normalize());
    Rotation::from_array(<[f64; 4]>::from(best).map(rounded))
}

/// A set of particles seen as one rigid body, whose origin is their centre of mass.
#[derive(Clone, Copy, Debug)]
pub struct RigidFit {
    pub pose: Pose,
    /// In the frame of `pose`. A straight line has no inertia about itself.
    pub mass_properties: MassProperties,
    pub linvel: Vector,
    pub angvel: AngVector,
}

impl RigidFit {
    /// `None` if there are no particles. `guess` is as for [`best_rotation`].
    pub fn of<'a>(particles: impl Iterator<Item = &'a Particle>, guess: Rotation) -> Option<Self> {
        let mut particles = particles.peekable();
        let first = *particles.peek()?;
        // Offsets from one particle keep the sums small far from the origin.
        let (start, rest_start) = (widened(first.position), widened(first.rest));
        // The sums of m u and of m x uᵀ, where u is the position x, the rest position or the velocity.
        let (mut mass, mut sums, mut products) = (0.0, [WideVector::ZERO; 3], [WideMatrix::ZERO; 3]);
        for particle in particles {
            let (weight, place) = (wide(particle.mass), widened(particle.position) - start);
            let mut add = |u: usize, value: WideVector| {
                sums[u] += value * weight;
                products[u] += outer(place * weight, value);
            };
            add(0, place);
            add(1, widened(particle.rest) - rest_start);
            add(2, widened(particle.velocity));
            mass += weight;
        }
        let center = sums[0] / mass;
        let [spread, covariance, flow] =
            array::from_fn(|u| (products[u] - outer(center, sums[u])).to_cols_array_2d());
        let rotation = rotation_of(covariance, guess);
        let mass_properties = without_noise(math::mass_from_moments(moments(mass, spread)))
            .transform_by(&Pose::from_parts(Vector::ZERO, rotation.inverse()));
        Some(Self {
            pose: Pose::from_parts(narrowed(start + center), rotation),
            mass_properties,
            linvel: narrowed(sums[2] / mass),
            angvel: math::world_inverse_inertia(&mass_properties, rotation) * angular_momentum(flow),
        })
    }

    pub fn is_finite(&self) -> bool {
        self.pose.is_finite() && self.linvel.is_finite() && self.angvel.is_finite()
    }
}

/// The mass-weighted mean of the rest positions. There must be a particle.
pub fn rest_center<'a>(particles: impl Iterator<Item = &'a Particle>) -> Vector {
    let (mut mass, mut sum) = (0.0, WideVector::ZERO);
    for particle in particles {
        mass += wide(particle.mass);
        sum += widened(particle.rest) * wide(particle.mass);
    }
    narrowed(sum / mass)
}

#[inline(always)]
fn widened(vector: Vector) -> WideVector {
    #[cfg(feature = "dim2")]
    return WideVector::new(wide(vector.x), wide(vector.y));
    #[cfg(feature = "dim3")]
    return WideVector::new(wide(vector.x), wide(vector.y), wide(vector.z));
}

fn narrowed(vector: WideVector) -> Vector {
    Vector::from_array(vector.to_array().map(rounded))
}

/// a bᵀ.
#[inline(always)]
fn outer(a: WideVector, b: WideVector) -> WideMatrix {
    #[cfg(feature = "dim2")]
    return WideMatrix::from_cols(a * b.x, a * b.y);
    #[cfg(feature = "dim3")]
    return WideMatrix::from_cols(a * b.x, a * b.y, a * b.z);
}

/// Drops the principal inertias that are only rounding error.
fn without_noise(mut properties: MassProperties) -> MassProperties {
    let inverses = math::ang_to_array(properties.inv_principal_inertia);
    let least = inverses.into_iter().filter(|&inverse| inverse > 0.0).fold(Real::MAX, Real::lesser);
    let kept = inverses.map(|inverse| if inverse * NEGLIGIBLE < least { inverse } else { 0.0 });
    properties.inv_principal_inertia = math::ang_from_array(kept);
    properties
}

#[cfg(feature = "dim2")]
fn moments(mass: f64, [[xx, _], [_, yy]]: Square) -> [f64; MOMENTS] {
    [mass, 0.0, 0.0, xx + yy]
}

#[cfg(feature = "dim3")]
fn moments(mass: f64, [[xx, xy, xz], [_, yy, yz], [_, _, zz]]: Square) -> [f64; MOMENTS] {
    [mass, 0.0, 0.0, 0.0, yy + zz, -xy, -xz, xx + zz, -yz, xx + yy]
}

/// From Σ m x vᵀ.
fn angular_momentum(flow: Square) -> AngVector {
    math::ang_from_array(array::from_fn(|axis| {
        let [a, b] = if DIM == 2 { [0, 1] } else { [(axis + 1) % DIM, (axis + 2) % DIM] };
        rounded(flow[b][a] - flow[a][b])
    }))
}
