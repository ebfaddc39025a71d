//! Rotational algebra in space, where an angular quantity is an axis scaled by its size.

pub use super::inertia::{MOMENTS, combined_mass, mass_from_moments, moments_of};
use super::{AngVector, MassProperties, Matrix, Real, Rotation, Vector, real};

/// The number of rotational degrees of freedom.
pub const ANG_DIM: usize = 3;
pub const ANG_ZERO: AngVector = AngVector::ZERO;

/// A vector from three coordinates, of which 2D ignores the last.
#[inline]
pub const fn xyz(x: Real, y: Real, z: Real) -> Vector {
    Vector::new(x, y, z)
}

/// An angular quantity about the Z axis, which both dimensions have.
#[inline]
pub const fn about_z(value: Real) -> AngVector {
    AngVector::new(0.0, 0.0, value)
}

/// The moment of `vector` applied at `arm`.
#[inline]
pub fn cross(arm: Vector, vector: Vector) -> AngVector {
    arm.cross(vector)
}

/// The velocity that `spin` gives a point at `arm`.
#[inline]
pub fn spin_cross(spin: AngVector, arm: Vector) -> Vector {
    spin.cross(arm)
}

#[inline]
pub fn rotate_angular(rotation: Rotation, value: AngVector) -> AngVector {
    rotation * value
}

#[inline]
pub fn ang_dot(a: AngVector, b: AngVector) -> Real {
    a.dot(b)
}

#[inline]
pub fn ang_to_array(value: AngVector) -> [Real; ANG_DIM] {
    value.to_array()
}

#[inline]
pub fn ang_from_array(value: [Real; ANG_DIM]) -> AngVector {
    AngVector::from_array(value)
}

/// The rotation about `angle` by its length in radians.
#[inline]
pub fn rotation_by(angle: AngVector) -> Rotation {
    let half = angle * 0.5;
    let (sinc, cos) = real::sinc_cos(half.length_squared());
    Rotation::from_xyzw(half.x * sinc, half.y * sinc, half.z * sinc, cos)
}

/// The inverse of [`rotation_by`], the short way round.
#[inline]
pub fn rotation_angle(rotation: Rotation) -> AngVector {
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    let sine = rotation.xyz().length();
    if sine > 0.0 { rotation.xyz() * (2.0 * real::atan2(sine, rotation.w) / sine) } else { ANG_ZERO }
}

/// The angle of a rotation that is about one coordinate axis, the short way round.
#[inline]
pub fn angle_about(rotation: Rotation, axis: usize) -> Real {
    let sine = [rotation.x, rotation.y, rotation.z][axis];
    2.0 * real::atan(sine / rotation.w)
}

/// An upper bound on the squared distance that a point at unit distance from the pivot moves between the two rotations.
#[inline]
pub fn rotation_chord_squared(a: Rotation, b: Rotation) -> Real {
    4.0 * (a - b).length_squared()
}

/// The directions along a surface with this unit normal (Duff et al., "Building an Orthonormal Basis,
/// Revisited", 2017).
#[inline]
pub fn tangents(normal: Vector) -> [Vector; 2] {
    let (first, second) = normal.any_orthonormal_pair();
    [first, second]
}

/// A symmetric map between angular quantities, such as an inverse inertia in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AngMatrix(pub [Real; ANG_MATRIX_LEN]);

pub const ANG_MATRIX_LEN: usize = 6;
/// Where each row and column of an [`AngMatrix`] is stored.
pub const ANG_MATRIX_ENTRY: [[usize; ANG_DIM]; ANG_DIM] = [[0, 1, 2], [1, 3, 4], [2, 4, 5]];

/// The inverse inertia of a body with this rotation, in the world's frame.
#[inline(always)]
pub fn world_inverse_inertia(mass: &MassProperties, rotation: Rotation) -> AngMatrix {
    let d = mass.inv_principal_inertia;
    if d.x == d.y && d.y == d.z {
        return AngMatrix([d.x, 0.0, 0.0, d.x, 0.0, d.x]);
    }
    let rows = Matrix::from_quat(rotation * mass.principal_inertia_local_frame).transpose();
    let (x, y, z) = (rows.x_axis, rows.y_axis, rows.z_axis);
    AngMatrix([
        (x * d).dot(x),
        (x * d).dot(y),
        (x * d).dot(z),
        (y * d).dot(y),
        (y * d).dot(z),
        (z * d).dot(z),
    ])
}

/// Twice the energy of `spin`.
pub fn doubled_spin_energy(mass: &MassProperties, rotation: Rotation, spin: AngVector) -> Real {
    let local = (rotation * mass.principal_inertia_local_frame).inverse() * spin;
    (local * local).dot(mass.principal_inertia())
}

/// The nearest unit rotation whose axis has no part along the axes in `mask`.
#[inline]
pub fn without_axes(rotation: Rotation, mask: u8) -> Rotation {
    let parts = rotation.to_array();
    let kept =
        Rotation::from_array(std::array::from_fn(|at| if mask >> at & 1 != 0 { 0.0 } else { parts[at] }));
    if kept.length_squared() > Real::EPSILON { kept.normalize() } else { Rotation::IDENTITY }
}
