//! What acts on a free axis beside its limit and its motor. With `q` the axis's coordinate, it adds the force
//!
//! ```text
//! force - armature q'' - damping q' - stiffness (q - rest_position) - f,    |f| <= friction
//! ```
//!
//! where the dry friction `f` opposes sliding, or else holds the axis still.

use super::{ALL_AXES, DOF, Drives, Joint, Limit, axes_of};
use crate::error::{self, Error, Result};
use crate::math::Real;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AxisDynamics {
    /// A mass or inertia that only this coordinate has, such as a geared rotor's.
    pub armature: Real,
    pub damping: Real,
    pub stiffness: Real,
    pub rest_position: Real,
    /// The largest force or torque of dry friction.
    pub friction: Real,
    /// The applied force or torque, which persists until it is set again.
    pub force: Real,
}

impl AxisDynamics {
    pub const NONE: Self =
        Self { armature: 0.0, damping: 0.0, stiffness: 0.0, rest_position: 0.0, friction: 0.0, force: 0.0 };

    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::non_negative("armature", self.armature)?;
        error::non_negative("damping", self.damping)?;
        error::non_negative("stiffness", self.stiffness)?;
        error::finite("restPosition", self.rest_position)?;
        error::non_negative("friction", self.friction)?;
        error::finite("force", self.force).map(drop)
    }

    fn is_passive(&self) -> bool {
        self.armature != 0.0 || self.damping != 0.0 || self.stiffness != 0.0
    }

    fn is_loaded(&self) -> bool {
        self.friction != 0.0 || self.force != 0.0
    }
}

/// A soft constraint with the error x exerts `-stiffness x - damping x' - inertia x''`. All zeros mean a rigid one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Compliance {
    pub stiffness: Real,
    pub damping: Real,
    pub inertia: Real,
}

impl Compliance {
    pub const RIGID: Self = Self { stiffness: 0.0, damping: 0.0, inertia: 0.0 };

    pub fn check(&self) -> Result<()> {
        [self.stiffness, self.damping, self.inertia]
            .into_iter()
            .try_for_each(|value| error::non_negative("a compliance", value).map(drop))
    }
}

/// What a robot's file says of a joint's free axes, or of a tendon, beside their ranges and their dynamics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriveTraits {
    pub limit: Compliance,
    pub friction: Compliance,
    /// Of an impulse joint's linear and angular locks.
    pub locks: [Compliance; 2],
    /// Bounds the sum of its actuators' forces.
    pub actuator_range: Limit,
    /// Whether no force changes its rate.
    pub is_kinematic: bool,
    /// Whether a ball joint's dynamics act on the parts of its whole turn along frame 1's axes, rather than on its twists.
    pub is_isotropic: bool,
}

impl DriveTraits {
    pub const NONE: Self = Self {
        limit: Compliance::RIGID,
        friction: Compliance::RIGID,
        locks: [Compliance::RIGID; 2],
        actuator_range: Limit::NONE,
        is_kinematic: false,
        is_isotropic: false,
    };

    pub fn check(&self) -> Result<()> {
        [self.limit, self.friction]
            .iter()
            .chain(&self.locks)
            .try_for_each(Compliance::check)
            .and(self.actuator_range.check())
    }
}

impl Joint {
    pub(crate) fn set_traits(&mut self, traits: DriveTraits) {
        if traits != self.drives().traits {
            self.drives.get_or_insert_with(|| Box::new(Drives::NONE)).traits = traits;
        }
    }

    /// Checks that `axis` is unlocked, and so can have dynamics. Errors name it as the C functions do.
    pub fn free_axis(&self, axis: usize) -> Result<usize> {
        if self.desc.locked >> error::within_range("joint_axis", axis, 0, DOF - 1)? & 1 != 0 {
            return Err(Error::invalid(
                "joint_axis",
                format_args!("must be a free axis, but {axis} is locked"),
            ));
        }
        Ok(axis)
    }

    /// The caller must have checked `dynamics`.
    pub(crate) fn set_dynamics(&mut self, dynamics: [AxisDynamics; DOF]) {
        if self.drives.is_none() && dynamics == [AxisDynamics::NONE; DOF] {
            return;
        }
        let mask = |test: fn(&AxisDynamics) -> bool| {
            axes_of(ALL_AXES).fold(0, |mask, axis| mask | u8::from(test(&dynamics[axis])) << axis)
        };
        (self.passive, self.loaded) = (mask(AxisDynamics::is_passive), mask(AxisDynamics::is_loaded));
        let drives = self.drives.get_or_insert_with(|| Box::new(Drives::NONE));
        drives.dynamics = dynamics;
        for (force, axis) in drives.friction_forces.iter_mut().zip(dynamics) {
            if axis.friction == 0.0 {
                *force = 0.0;
            }
        }
    }
}
