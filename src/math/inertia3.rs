//! Principal axes of inertia, and the sum of masses in space.
//!
//! parry's own sums find their axes with the system's `acos` and `cos`, whose last bits differ by platform.

use glamx::{DMat3, DQuat, DVec3};
use nalgebra::Matrix3;

use super::{Extremes, MassProperties, Real, Rotation, Vector};

pub fn widened(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array().map(|part| part as f64))
}

pub fn narrowed(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array().map(|part| part as Real))
}

pub fn outer_square(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

/// The eigenvalues of a symmetric matrix, none negative, and the rotation of their axes. Of the possible orders and
/// signs of the axes, it picks the one nearest to the coordinate axes.
pub fn principal_axes(matrix: DMat3) -> (DVec3, Rotation) {
    const MAX_ITERATIONS: usize = 64;
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let entries = matrix.to_cols_array_2d();
    let (mut values, mut axes) = ([0, 1, 2].map(|axis| entries[axis][axis]), DVec3::AXES);
    // Below this, an off-diagonal entry is only rounding error from summing the parts.
    let is_sheared = |p: usize, q: usize| {
        entries[p][q].abs() > 0.01 * Real::EPSILON as f64 * (values[p] + values[q]).abs()
    };
    if matrix.is_finite()
        && (is_sheared(0, 1) || is_sheared(1, 2) || is_sheared(2, 0))
        && let Some(eigen) = Matrix3::from(entries).try_symmetric_eigen(f64::EPSILON, MAX_ITERATIONS)
    {
        let vectors: [[f64; 3]; 3] = eigen.eigenvectors.into();
        let misfit = |order: &[usize; 3]| -(0..3).map(|axis| vectors[order[axis]][axis].abs()).sum::<f64>();
        let order = ORDERS.into_iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(ORDERS[0]);
        let [x, y] =
            [0, 1].map(|axis| DVec3::from(vectors[order[axis]]) * vectors[order[axis]][axis].signum());
        (values, axes) = (order.map(|index| eigen.eigenvalues[index]), [x, y, x.cross(y)]);
    }
    let frame = DQuat::from_rotation_axes(axes[0], axes[1], axes[2]).normalize();
    let frame = if frame.is_finite() { frame } else { DQuat::IDENTITY };
    let values = DVec3::from(values.map(|value| value.greater(0.0)));
    (values, Rotation::from_array(frame.to_array().map(|part| part as Real)))
}

/// The sum of two mass properties that are given in the same frame. Use this rather than `+`.
pub fn combined_mass(a: MassProperties, b: MassProperties) -> MassProperties {
    if a == MassProperties::default() || b == MassProperties::default() {
        return if a == MassProperties::default() { b } else { a };
    }
    let (mass_a, mass_b) = (a.mass() as f64, b.mass() as f64);
    let share = if mass_b > 0.0 { mass_b / (mass_a + mass_b) } else { 0.0 };
    let gap = widened(b.local_com) - widened(a.local_com);
    // The parallel axis theorem, with the reduced mass.
    let orbit = orbital_inertia(mass_a * share, gap);
    let (inertia, frame) = principal_axes(central_inertia(&a) + central_inertia(&b) + orbit);
    let center = narrowed(widened(a.local_com) * (1.0 - share) + widened(b.local_com) * share);
    MassProperties::with_principal_inertia_frame(center, (mass_a + mass_b) as Real, narrowed(inertia), frame)
}

/// The mass, its first moments, and the lower triangle of its inertia about the origin.
pub const MOMENTS: usize = 10;

fn orbital_inertia(mass: f64, center: DVec3) -> DMat3 {
    (DMat3::IDENTITY * center.length_squared() - outer_square(center)) * mass
}

fn central_inertia(part: &MassProperties) -> DMat3 {
    let frame = DQuat::from_array(part.principal_inertia_local_frame.to_array().map(|part| part as f64));
    let axes = DMat3::from_quat(frame.normalize());
    axes * DMat3::from_diagonal(widened(part.principal_inertia())) * axes.transpose()
}

pub fn moments_of(part: &MassProperties) -> [f64; MOMENTS] {
    let (mass, center) = (part.mass() as f64, widened(part.local_com));
    let [x, y, z] = (center * mass).to_array();
    let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] =
        (central_inertia(part) + orbital_inertia(mass, center)).to_cols_array_2d();
    [mass, x, y, z, xx, xy, xz, yy, yz, zz]
}

pub fn mass_from_moments([mass, x, y, z, xx, xy, xz, yy, yz, zz]: [f64; MOMENTS]) -> MassProperties {
    let center = if mass > 0.0 { DVec3::new(x, y, z) / mass } else { DVec3::ZERO };
    let about_origin = DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]);
    let (inertia, frame) = principal_axes(about_origin - orbital_inertia(mass, center));
    MassProperties::with_principal_inertia_frame(narrowed(center), mass as Real, narrowed(inertia), frame)
}
