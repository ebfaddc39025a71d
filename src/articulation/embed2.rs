//! The plane as the XY plane of the spatial algebra, which therefore serves both dimensions.

use glamx::{DQuat, DVec3};

use crate::joint::DOF;
use crate::math::{AngVector, MassProperties, Real, Rotation, Vector};

/// The spatial axis of each of a joint's axes. The linear ones are 0 to 2.
pub const SPATIAL_AXES: [usize; DOF] = [0, 1, 5];

#[inline]
pub fn lift(vector: Vector) -> DVec3 {
    DVec3::new(vector.x as f64, vector.y as f64, 0.0)
}

#[inline]
pub fn lower(vector: DVec3) -> Vector {
    Vector::new(vector.x as Real, vector.y as Real)
}

#[inline]
pub fn lift_angular(value: AngVector) -> DVec3 {
    DVec3::Z * value as f64
}

#[inline]
pub fn lower_angular(value: DVec3) -> AngVector {
    value.z as Real
}

#[inline]
pub fn lift_rotation(rotation: Rotation) -> DQuat {
    let (cos, sin) = (rotation.re as f64, rotation.im as f64);
    // Either pair is a multiple of the half angle's sine and cosine. The longer is the better conditioned.
    let (z, w) = if cos >= 0.0 { (sin, 1.0 + cos) } else { (1.0 - cos, sin) };
    DQuat::from_xyzw(0.0, 0.0, z, w).normalize()
}

#[inline]
pub fn lower_rotation(rotation: DQuat) -> Rotation {
    let (z, w) = (rotation.z, rotation.w);
    Rotation::from_cos_sin_unchecked((w * w - z * z) as Real, (2.0 * z * w) as Real).normalize()
}

/// The principal axes in the body's frame, and the moments about them.
#[inline]
pub fn principal_inertia(mass: &MassProperties) -> (DQuat, DVec3) {
    (DQuat::IDENTITY, DVec3::splat(mass.principal_inertia() as f64))
}
