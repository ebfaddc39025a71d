//! Joint descriptions: frames, locked axes, limits and motors.

use crate::body::UserData;
use crate::error::{self, Error, Result};
use crate::math::{ANG_DIM, DIM, Pose, Real};
use crate::settings::Spring;

/// A joint's axes: the linear ones, then the angular ones. In a mask, bit `i` stands for axis `i`.
pub const DOF: usize = DIM + ANG_DIM;
pub const ALL_AXES: u8 = (1 << DOF) - 1;
pub const LINEAR_AXES: u8 = (1 << DIM) - 1;
pub const ANGULAR_AXES: u8 = ALL_AXES & !LINEAR_AXES;

/// The axes of a mask, lowest first.
#[inline(always)]
pub fn axes_of(mask: u8) -> impl Iterator<Item = usize> + Clone {
    let mut left = mask & ALL_AXES;
    std::iter::from_fn(move || {
        let axis = (left != 0).then(|| left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        axis
    })
}

/// Either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub min: Real,
    pub max: Real,
}

impl Limit {
    pub const NONE: Self = Self { min: Real::MIN, max: Real::MAX };

    /// Errors name the field.
    pub fn check(&self) -> Result<()> {
        let Self { min, max } = *self;
        if min.is_nan() || min == Real::INFINITY {
            Err(Error::invalid("min", format_args!("must be a number or minus infinity, got {min}")))
        } else if max.is_nan() || max == Real::NEG_INFINITY {
            Err(Error::invalid("max", format_args!("must be a number or infinity, got {max}")))
        } else if min > max {
            Err(Error::invalid("min", format_args!("must not exceed max, got {min} and {max}")))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotorModel {
    /// The gains give an acceleration, whatever the masses.
    AccelerationBased,
    ForceBased,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    pub target_velocity: Real,
    pub target_position: Real,
    pub stiffness: Real,
    pub damping: Real,
    /// May be infinite.
    pub max_force: Real,
    pub model: MotorModel,
}

impl Motor {
    pub const IDLE: Self = Self {
        target_velocity: 0.0,
        target_position: 0.0,
        stiffness: 0.0,
        damping: 0.0,
        max_force: Real::MAX,
        model: MotorModel::AccelerationBased,
    };

    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::finite("targetVel", self.target_velocity)?;
        error::finite("targetPos", self.target_position)?;
        error::non_negative("stiffness", self.stiffness)?;
        error::non_negative("damping", self.damping)?;
        error::limit("maxForce", self.max_force)?;
        Ok(())
    }
}

/// A joint's coordinates measure frame 2 in frame 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDesc {
    pub locked: u8,
    pub limited: u8,
    pub motorized: u8,
    /// Coupled linear axes share one distance, and coupled angular axes one angle. Exactly two angular axes form a
    /// cone, and share the angle only for their limit.
    pub coupled: u8,
    pub enabled: bool,
    pub contacts_enabled: bool,
    pub softness: Spring,
    /// Each in its own body's frame.
    pub frames: [Pose; 2],
    pub limits: [Limit; DOF],
    pub motors: [Motor; DOF],
    pub user_data: UserData,
}

impl Default for JointDesc {
    fn default() -> Self {
        Self {
            locked: 0,
            limited: 0,
            motorized: 0,
            coupled: 0,
            enabled: true,
            contacts_enabled: true,
            softness: Spring { natural_frequency: 1e6, damping_ratio: 1.0 },
            frames: [Pose::IDENTITY; 2],
            limits: [Limit::NONE; DOF],
            motors: [Motor::IDLE; DOF],
            user_data: UserData::default(),
        }
    }
}

impl JointDesc {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::finite_pose("localFrame1", self.frames[0])?;
        error::finite_pose("localFrame2", self.frames[1])?;
        for (name, mask) in [
            ("lockedAxes", self.locked),
            ("limitAxes", self.limited),
            ("motorAxes", self.motorized),
            ("coupledAxes", self.coupled),
        ] {
            if mask & !ALL_AXES != 0 {
                return Err(Error::invalid(name, format_args!("has unknown bits {:#x}", mask & !ALL_AXES)));
            }
        }
        for axis in 0..DOF {
            self.limits[axis].check().map_err(|error| error.within(format_args!("limits[{axis}]")))?;
            self.motors[axis].check().map_err(|error| error.within(format_args!("motors[{axis}]")))?;
        }
        self.softness.check().map_err(|error| error.within("softness"))
    }

    pub(super) fn short(&self) -> ShortDesc {
        let Self {
            locked,
            limited,
            motorized,
            coupled,
            enabled,
            contacts_enabled,
            softness,
            frames,
            user_data,
            limits: _,
            motors: _,
        } = *self;
        ShortDesc {
            locked,
            limited,
            motorized,
            coupled,
            enabled,
            contacts_enabled,
            softness,
            frames,
            user_data,
        }
    }
}

/// A [`JointDesc`] without its limits and motors, laid out with what every step reads first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct ShortDesc {
    pub locked: u8,
    pub limited: u8,
    pub motorized: u8,
    pub coupled: u8,
    pub enabled: bool,
    pub contacts_enabled: bool,
    pub softness: Spring,
    pub frames: [Pose; 2],
    pub user_data: UserData,
}

impl ShortDesc {
    pub(super) fn with(self, limits: [Limit; DOF], motors: [Motor; DOF]) -> JointDesc {
        let Self {
            locked,
            limited,
            motorized,
            coupled,
            enabled,
            contacts_enabled,
            softness,
            frames,
            user_data,
        } = self;
        JointDesc {
            locked,
            limited,
            motorized,
            coupled,
            enabled,
            contacts_enabled,
            softness,
            frames,
            limits,
            motors,
            user_data,
        }
    }

    /// Without the masks of the dynamics, which `Joint::axes` adds.
    #[inline]
    pub(super) fn axes(&self) -> Axes {
        if self.limited | self.motorized == 0 {
            return Axes { locked: self.locked, ..Axes::default() };
        }
        let mut coupled = self.coupled & !self.locked;
        if (coupled & ANGULAR_AXES).count_ones() < 2 {
            coupled &= LINEAR_AXES;
        }
        let without_lowest = |mask: u8| mask & mask.wrapping_sub(1);
        let ignored = |shared: u8| {
            self.locked | without_lowest(shared & LINEAR_AXES) | without_lowest(shared & ANGULAR_AXES)
        };
        let axes = Axes { locked: self.locked, coupled, ..Axes::default() };
        let (limited, motorized) =
            (self.limited & !ignored(coupled), self.motorized & !ignored(axes.motor_coupled()));
        Axes { limited, motorized, coupled: if limited | motorized == 0 { 0 } else { coupled }, ..axes }
    }
}

/// The masks that have an effect: a locked axis has no limit, motor or dynamics, and axes that share a limit or a
/// motor use only that of the first of them. Joints with equal `Axes` have the same equations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, align(4))]
pub struct Axes {
    pub locked: u8,
    pub limited: u8,
    pub motorized: u8,
    /// The axes that share a limit.
    pub coupled: u8,
    /// The axes with armature, damping or stiffness.
    pub passive: u8,
    /// The axes with friction or an applied force.
    pub loaded: u8,
    /// The free angular axes, if it has a rotation drive.
    pub driven: u8,
}

impl Axes {
    pub fn without_angular(self) -> Self {
        let Self { locked, limited, motorized, coupled, passive, loaded, driven: _ } = self;
        let [locked, limited, motorized, coupled, passive, loaded] =
            [locked, limited, motorized, coupled, passive, loaded].map(|axes| axes & LINEAR_AXES);
        Self { locked, limited, motorized, coupled, passive, loaded, driven: 0 }
    }

    /// The axes that share a motor. A cone's axes do not: each drives its own angle.
    #[inline(always)]
    pub fn motor_coupled(self) -> u8 {
        let is_cone = (self.coupled & ANGULAR_AXES).count_ones() == 2;
        if is_cone { self.coupled & LINEAR_AXES } else { self.coupled }
    }
}
