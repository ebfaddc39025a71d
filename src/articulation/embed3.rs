//! The engine's vectors and rotations as the double-precision ones of the spatial algebra, and back.

use glamx::{DQuat, DVec3};

use crate::joint::DOF;
use crate::math::{AngVector, MassProperties, Real, Rotation, Vector};

/// The spatial axis of each of a joint's axes. The linear ones are 0 to 2.
pub const SPATIAL_AXES: [usize; DOF] = [0, 1, 2, 3, 4, 5];

#[inline]
pub fn lift(vector: Vector) -> DVec3 {
    DVec3::new(vector.x as f64, vector.y as f64, vector.z as f64)
}

#[inline]
pub fn lower(vector: DVec3) -> Vector {
    Vector::new(vector.x as Real, vector.y as Real, vector.z as Real)
}

#[inline]
pub fn lift_angular(value: AngVector) -> DVec3 {
    lift(value)
}

#[inline]
pub fn lower_angular(value: DVec3) -> AngVector {
    lower(value)
}

#[inline]
pub fn lift_rotation(rotation: Rotation) -> DQuat {
    DQuat::from_array(rotation.to_array().map(|part| part as f64))
}

#[inline]
pub fn lower_rotation(rotation: DQuat) -> Rotation {
    Rotation::from_array(rotation.to_array().map(|part| part as Real))
}

/// The principal axes in the body's frame, and the moments about them.
#[inline]
pub fn principal_inertia(mass: &MassProperties) -> (DQuat, DVec3) {
    (lift_rotation(mass.principal_inertia_local_frame), lift(mass.principal_inertia()))
}
