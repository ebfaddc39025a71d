//! C's numbers, vectors and poses. `From` converts what needs no check; `checked` converts input, and
//! names the argument if it is refused.

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
mod functions;
mod plain;

pub use dim::*;
pub use plain::*;

use crate::error::{self, Error, Result};
use crate::math::{Aabb, MassProperties, Pose, Vector};

/// The library's floating-point type.
#[cfg(not(feature = "f64"))]
pub type RxReal = f32;
/// The library's floating-point type.
#[cfg(feature = "f64")]
pub type RxReal = f64;

/// One coordinate of a cell in a voxel grid.
#[cfg(not(feature = "f64"))]
pub type RxVoxelCoord = i32;
/// One coordinate of a cell in a voxel grid.
#[cfg(feature = "f64")]
pub type RxVoxelCoord = i64;

/// A rotation followed by a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxPose {
    pub translation: RxVector,
    pub rotation: RxRotation,
}

/// A box aligned with the axes, from its lowest corner to its highest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxAabb {
    pub mins: RxVector,
    pub maxs: RxVector,
}

impl RxVector {
    #[inline]
    pub fn checked(self, argument: &'static str) -> Result<Vector> {
        error::finite_vector(argument, self.into())
    }
}

impl RxPose {
    #[inline]
    pub fn checked(self, argument: &'static str) -> Result<Pose> {
        let parts = || Ok((self.translation.checked("translation")?, self.rotation.checked("rotation")?));
        let (translation, rotation) = parts().map_err(|error: Error| error.within(argument))?;
        Ok(Pose::from_parts(translation, rotation))
    }

    /// As `checked`, but a rotation that was read from `present` comes back with the same bits.
    #[inline]
    pub fn replacing(self, argument: &'static str, present: Pose) -> Result<Pose> {
        let translation = self.translation.checked("translation").map_err(|error| error.within(argument))?;
        let rotation = self.rotation.replacing("rotation", present.rotation);
        Ok(Pose::from_parts(translation, rotation.map_err(|error| error.within(argument))?))
    }
}

impl From<Pose> for RxPose {
    #[inline]
    fn from(pose: Pose) -> Self {
        Self { translation: pose.translation.into(), rotation: pose.rotation.into() }
    }
}

impl RxAabb {
    #[inline]
    pub fn checked(self, argument: &'static str) -> Result<Aabb> {
        let mins = self.mins.checked("mins").map_err(|error| error.within(argument))?;
        let maxs = self.maxs.checked("maxs").map_err(|error| error.within(argument))?;
        if mins.cmpgt(maxs).any() {
            return Err(Error::invalid(argument, format_args!("is reversed: mins {mins}, maxs {maxs}")));
        }
        Ok(Aabb::new(mins, maxs))
    }
}

impl From<Aabb> for RxAabb {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self { mins: aabb.mins.into(), maxs: aabb.maxs.into() }
    }
}

impl RxMassProperties {
    pub fn checked(self, argument: &'static str) -> Result<MassProperties> {
        let convert = || {
            let center = self.local_com.checked("local_com")?;
            let properties = self.with_inertia(center, error::non_negative("mass", self.mass)?)?;
            match (properties.inv_mass.is_finite(), properties.inv_principal_inertia.is_finite()) {
                (true, true) => Ok(properties),
                (false, _) => Err(Error::invalid("mass", "is too small to divide by")),
                (_, false) => Err(Error::invalid("principal_inertia", "is too small to divide by")),
            }
        };
        convert().map_err(|error| error.within(argument))
    }
}

/// An angular velocity, torque or the like from C, which has to be finite.
#[inline]
pub fn angular(argument: &'static str, value: RxAngVector) -> Result<crate::math::AngVector> {
    error::finite_angular(argument, angular_from_c(value))
}
