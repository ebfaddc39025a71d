//! Rotational algebra in the plane, where an angular quantity is one number.

use super::{AngVector, MassProperties, Real, Rotation, Vector, real};

/// The number of rotational degrees of freedom.
pub const ANG_DIM: usize = 1;
pub const ANG_ZERO: AngVector = 0.0;

/// A vector from three coordinates, of which 2D ignores the last.
#[inline]
pub const fn xyz(x: Real, y: Real, _z: Real) -> Vector {
    Vector::new(x, y)
}

/// An angular quantity about the Z axis, which both dimensions have.
#[inline]
pub const fn about_z(value: Real) -> AngVector {
    value
}

/// The moment of `vector` applied at `arm`.
#[inline]
pub fn cross(arm: Vector, vector: Vector) -> AngVector {
    arm.perp_dot(vector)
}

/// The velocity that `spin` gives a point at `arm`.
#[inline]
pub fn spin_cross(spin: AngVector, arm: Vector) -> Vector {
    arm.perp() * spin
}

#[inline]
pub fn rotate_angular(_rotation: Rotation, value: AngVector) -> AngVector {
    value
}

#[inline]
pub fn ang_dot(a: AngVector, b: AngVector) -> Real {
    a * b
}

#[inline]
pub fn ang_to_array(value: AngVector) -> [Real; ANG_DIM] {
    [value]
}

#[inline]
pub fn ang_from_array(value: [Real; ANG_DIM]) -> AngVector {
    value[0]
}

/// The rotation by `angle` radians.
#[inline]
pub fn rotation_by(angle: AngVector) -> Rotation {
    let (sinc, cos) = real::sinc_cos(angle * angle);
    Rotation::from_cos_sin_unchecked(cos, sinc * angle)
}

/// The inverse of [`rotation_by`], the short way round.
#[inline]
pub fn rotation_angle(rotation: Rotation) -> AngVector {
    real::atan2(rotation.im, rotation.re)
}

/// The angle about the only axis.
#[inline]
pub fn angle_about(rotation: Rotation, _axis: usize) -> Real {
    rotation_angle(rotation)
}

/// An upper bound on the squared distance that a point at unit distance from the pivot moves between the two rotations.
#[inline]
pub fn rotation_chord_squared(a: Rotation, b: Rotation) -> Real {
    Vector::new(a.re - b.re, a.im - b.im).length_squared()
}

/// The directions along a surface with this unit normal.
#[inline]
pub fn tangents(normal: Vector) -> [Vector; 1] {
    [normal.perp()]
}

/// A symmetric map between angular quantities, such as an inverse inertia in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AngMatrix(pub [Real; ANG_MATRIX_LEN]);

pub const ANG_MATRIX_LEN: usize = 1;
/// Where each row and column of an [`AngMatrix`] is stored.
pub const ANG_MATRIX_ENTRY: [[usize; ANG_DIM]; ANG_DIM] = [[0]];

/// The inverse inertia of a body with this rotation, in the world's frame.
#[inline]
pub fn world_inverse_inertia(mass: &MassProperties, _rotation: Rotation) -> AngMatrix {
    AngMatrix([mass.inv_principal_inertia])
}

/// The sum of two mass properties that are given in the same frame.
pub fn combined_mass(a: MassProperties, b: MassProperties) -> MassProperties {
    a + b
}

/// The mass, its first moments, and its inertia about the origin.
pub const MOMENTS: usize = 4;

pub fn moments_of(part: &MassProperties) -> [f64; MOMENTS] {
    let (mass, [x, y]) = (part.mass() as f64, part.local_com.to_array().map(|part| part as f64));
    [mass, mass * x, mass * y, part.principal_inertia() as f64 + mass * (x * x + y * y)]
}

pub fn mass_from_moments([mass, x, y, inertia]: [f64; MOMENTS]) -> MassProperties {
    let [x, y] = if mass > 0.0 { [x / mass, y / mass] } else { [0.0; 2] };
    let inertia = (inertia - mass * (x * x + y * y)) as Real;
    MassProperties::new(
        Vector::new(x as Real, y as Real),
        mass as Real,
        if inertia > 0.0 { inertia } else { 0.0 },
    )
}

/// Twice the energy of `spin`.
pub fn doubled_spin_energy(mass: &MassProperties, _rotation: Rotation, spin: AngVector) -> Real {
    mass.principal_inertia() * spin * spin
}

/// The nearest unit rotation whose axis has no part along the axes in `mask`.
#[inline]
pub fn without_axes(rotation: Rotation, mask: u8) -> Rotation {
    if mask == 0 { rotation.normalize() } else { Rotation::IDENTITY }
}
