//! The C math types of the plane.

use super::{RxEdgeView, RxReal, RxVoxelCoord};
use crate::error::{self, Result};
use crate::math::{AngVector, IVector, MassProperties, Real, Rotation, Vector, real};

/// The number of coordinates in an RxVector.
pub const RX_DIMENSION: u32 = 2;

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxVector {
    pub x: RxReal,
    pub y: RxReal,
}

/// An angular velocity, a torque or an inertia. Positive is counter-clockwise.
pub type RxAngVector = RxReal;

/// An orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxRotation {
    /// In radians, counter-clockwise. The library returns it between -pi and pi.
    pub angle: RxReal,
}

/// How mass is spread. A mass or an inertia of 0 acts as an infinite one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxMassProperties {
    /// The centre of mass.
    pub local_com: RxVector,
    pub mass: RxReal,
    /// About the centre of mass.
    pub principal_inertia: RxAngVector,
}

/// A cell of a voxel grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RxVoxelKey {
    pub x: RxVoxelCoord,
    pub y: RxVoxelCoord,
}

/// The pieces of a boundary: edges, in the plane.
pub type RxSurfaceElementView = RxEdgeView;

impl From<Vector> for RxVector {
    #[inline]
    fn from(Vector { x, y }: Vector) -> Self {
        Self { x, y }
    }
}

impl From<RxVector> for Vector {
    #[inline]
    fn from(RxVector { x, y }: RxVector) -> Self {
        Self::new(x, y)
    }
}

impl From<IVector> for RxVoxelKey {
    fn from(IVector { x, y }: IVector) -> Self {
        Self { x, y }
    }
}

impl From<RxVoxelKey> for IVector {
    fn from(RxVoxelKey { x, y }: RxVoxelKey) -> Self {
        Self::new(x, y)
    }
}

#[inline]
pub fn angular_from_c(value: RxAngVector) -> AngVector {
    value
}

#[inline]
pub fn angular_to_c(value: AngVector) -> RxAngVector {
    value
}

/// Worked out in double precision, so that in single precision it is as good as correctly rounded.
#[inline]
#[allow(clippy::unnecessary_cast)]
fn angle_of(cos: Real, sin: Real) -> Real {
    let (cos, sin) = (cos as f64, sin as f64);
    if size_of::<Real>() == 4 {
        return libm::atan2(sin, cos) as Real;
    }
    // atan2 rounds the quotient first, and so never gives some doubles. The small turn from a coarse angle
    // has no such gaps.
    let coarse = f64::from(libm::atan2f(sin as f32, cos as f32));
    let (coarse_sin, coarse_cos) = libm::sincos(coarse);
    (coarse + ((sin - coarse_sin) * coarse_cos - (cos - coarse_cos) * coarse_sin)).copysign(sin) as Real
}

impl RxRotation {
    /// The turn from X to `direction`. It is NaN if that is zero or not finite.
    pub fn from_x_to(direction: RxVector) -> Self {
        let scaled = Vector::from(direction) / Vector::from(direction).abs().max_element();
        Self { angle: angle_of(scaled.x, scaled.y) }
    }

    /// The engine keeps a cosine and a sine. Rounding them can move the angle by its last bit, so this
    /// picks, among their nearest neighbours, a pair from which the angle reads back exactly.
    #[inline]
    #[allow(clippy::unnecessary_cast)]
    pub fn checked(self, argument: &'static str) -> Result<Rotation> {
        use std::f64::consts::PI;

        let angle = error::finite("angle", self.angle).map_err(|error| error.within(argument))?;
        if angle == 0.0 {
            return Ok(Rotation::from_cos_sin_unchecked(1.0, angle));
        }
        let principal = angle.abs() <= real::PI;
        // In single precision pi rounds up, to an angle that would come back negative.
        let (sin, cos) = libm::sincos(if principal { (angle as f64).clamp(-PI, PI) } else { angle as f64 });
        let mut chosen = (cos as Real, sin as Real);
        if principal {
            let near = |x: Real| [x, x.next_up(), x.next_down()];
            let mut pairs = near(chosen.0).into_iter().flat_map(|cos| near(chosen.1).map(|sin| (cos, sin)));
            chosen = pairs.find(|&(cos, sin)| angle_of(cos, sin) == angle).unwrap_or(chosen);
        }
        Ok(Rotation::from_cos_sin_unchecked(chosen.0, chosen.1))
    }

    /// As `checked`, but a rotation that was read from `present` comes back with the same bits.
    #[inline]
    pub fn replacing(self, argument: &'static str, present: Rotation) -> Result<Rotation> {
        if self == present.into() { Ok(present) } else { self.checked(argument) }
    }
}

impl From<Rotation> for RxRotation {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        Self { angle: angle_of(rotation.re, rotation.im) }
    }
}

impl RxMassProperties {
    pub(super) fn with_inertia(self, center: Vector, mass: Real) -> Result<MassProperties> {
        Ok(MassProperties::new(
            center,
            mass,
            error::non_negative("principal_inertia", self.principal_inertia)?,
        ))
    }
}

impl From<MassProperties> for RxMassProperties {
    fn from(properties: MassProperties) -> Self {
        Self {
            local_com: properties.local_com.into(),
            mass: properties.mass(),
            principal_inertia: properties.principal_inertia(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_angle_reads_back_as_it_was_set() {
        let even = (-50_000..=50_000).map(|step| step as Real / 50_000.0 * real::PI);
        let tiny = (1..2000).map(|step| real::exp(step as Real / -50.0));
        for angle in even.chain(tiny) {
            let rotation = RxRotation { angle }.checked("rotation").unwrap();
            assert_eq!(RxRotation::from(rotation).angle, angle);
            assert!(
                (rotation.re * rotation.re + rotation.im * rotation.im - 1.0).abs() < 4.0 * Real::EPSILON
            );
        }
    }
}
