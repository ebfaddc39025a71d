//! The C math types of space.

use super::{RxReal, RxTriangleView, RxVoxelCoord};
use crate::error::{self, Error, Result};
use crate::math::{AngVector, Extremes, IVector, MassProperties, Real, Rotation, Vector};

/// The number of coordinates in an RxVector.
pub const RX_DIMENSION: u32 = 3;

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxVector {
    pub x: RxReal,
    pub y: RxReal,
    pub z: RxReal,
}

/// An angular velocity or a torque, as its axis times its size; or three principal inertias.
pub type RxAngVector = RxVector;

/// An orientation, as a quaternion whose scalar part is `w`. The library scales it to unit length, and
/// refuses one that is nearly zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RxRotation {
    pub x: RxReal,
    pub y: RxReal,
    pub z: RxReal,
    pub w: RxReal,
}

/// How mass is spread. A mass or an inertia of 0 acts as an infinite one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxMassProperties {
    /// The centre of mass.
    pub local_com: RxVector,
    pub mass: RxReal,
    /// About the principal axes through the centre of mass.
    pub principal_inertia: RxAngVector,
    /// Turns X, Y and Z into the principal axes.
    pub principal_inertia_local_frame: RxRotation,
}

/// A cell of a voxel grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxVoxelKey {
    pub x: RxVoxelCoord,
    pub y: RxVoxelCoord,
    pub z: RxVoxelCoord,
}

/// The pieces of a boundary: triangles, in space.
pub type RxSurfaceElementView = RxTriangleView;

impl From<Vector> for RxVector {
    #[inline]
    fn from(vector: Vector) -> Self {
        Self { x: vector.x, y: vector.y, z: vector.z }
    }
}

impl From<RxVector> for Vector {
    #[inline]
    fn from(RxVector { x, y, z }: RxVector) -> Self {
        Self::new(x, y, z)
    }
}

impl From<IVector> for RxVoxelKey {
    fn from(IVector { x, y, z }: IVector) -> Self {
        Self { x, y, z }
    }
}

impl From<RxVoxelKey> for IVector {
    fn from(RxVoxelKey { x, y, z }: RxVoxelKey) -> Self {
        Self::new(x, y, z)
    }
}

#[inline]
pub fn angular_from_c(value: RxAngVector) -> AngVector {
    value.into()
}

#[inline]
pub fn angular_to_c(value: AngVector) -> RxAngVector {
    value.into()
}

impl RxRotation {
    /// The shortest turn from X to `direction`. It is NaN if that is zero or not finite.
    pub fn from_x_to(direction: RxVector) -> Self {
        let scaled = Vector::from(direction) / Vector::from(direction).abs().max_element();
        let [x, y, z] = (scaled / scaled.length()).to_array();
        let aside = y * y + z * z;
        if x < 0.0 && aside < Real::MIN_POSITIVE {
            return Self { x: 0.0, y: 1.0, z: 0.0, w: 0.0 };
        }
        // Both are 1 + x, and the first keeps its digits near a half turn.
        let w = if x < 0.0 { aside / (1.0 - x) } else { 1.0 + x };
        let turn = Rotation::from_xyzw(0.0, 0.0 - z, y, w);
        (turn / turn.length()).into()
    }

    /// A quaternion that is of unit length but for rounding keeps its bits.
    #[inline]
    pub fn checked(self, argument: &'static str) -> Result<Rotation> {
        let rotation = Rotation::from_xyzw(self.x, self.y, self.z, self.w);
        if (rotation.length_squared() - 1.0).abs() <= 8.0 * Real::EPSILON {
            Ok(rotation)
        } else {
            normalized(argument, rotation)
        }
    }

    /// As `checked`, but a rotation that was read from `present` comes back with the same bits.
    #[inline]
    pub fn replacing(self, argument: &'static str, present: Rotation) -> Result<Rotation> {
        if self == present.into() { Ok(present) } else { self.checked(argument) }
    }
}

fn normalized(argument: &'static str, rotation: Rotation) -> Result<Rotation> {
    if !rotation.is_finite() {
        return Err(Error::invalid(argument, format_args!("must be finite, got {rotation}")));
    }
    if rotation.length_squared() <= 1e-20 {
        return Err(Error::invalid(argument, format_args!("must not be a zero quaternion, got {rotation}")));
    }
    // Dividing first keeps the square of a huge quaternion finite.
    let scaled = rotation / rotation.xyz().abs().max_element().greater(rotation.w.abs());
    Ok(scaled / scaled.length())
}

impl Default for RxRotation {
    fn default() -> Self {
        Rotation::IDENTITY.into()
    }
}

impl From<Rotation> for RxRotation {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        Self { x: rotation.x, y: rotation.y, z: rotation.z, w: rotation.w }
    }
}

impl RxMassProperties {
    pub(super) fn with_inertia(self, center: Vector, mass: Real) -> Result<MassProperties> {
        let inertia = self.principal_inertia.checked("principal_inertia")?;
        error::non_negative("principal_inertia", inertia.min_element())?;
        let frame = self.principal_inertia_local_frame.checked("principal_inertia_local_frame")?;
        Ok(MassProperties::with_principal_inertia_frame(center, mass, inertia, frame))
    }
}

impl From<MassProperties> for RxMassProperties {
    fn from(properties: MassProperties) -> Self {
        Self {
            local_com: properties.local_com.into(),
            mass: properties.mass(),
            principal_inertia: properties.principal_inertia().into(),
            principal_inertia_local_frame: properties.principal_inertia_local_frame.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quaternion_of_any_size_is_normalised_once_and_then_keeps_its_bits() {
        for step in 0..2000 {
            let size = [1e-8, 1.0, 3.0, Real::MAX / 4.0][step % 4];
            let [x, y, z, w] =
                [1.0, 2.0, 3.0, 5.0].map(|rate| crate::math::real::cos(rate * step as Real) * size);
            let unit = RxRotation { x, y, z, w }.checked("rotation").unwrap();
            assert!((unit.length() - 1.0).abs() < 4.0 * Real::EPSILON);
            assert_eq!(RxRotation::from(unit).checked("rotation"), Ok(unit));
        }
    }
}
