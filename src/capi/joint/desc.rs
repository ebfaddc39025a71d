//! The description that both kinds of joint are made from, and its constructors.

use crate::capi::prelude::*;
use crate::capi::world::RxSpringCoefficients;
use crate::joint::{JointDesc, LINEAR_AXES, Limit, Motor, MotorModel};
use crate::math::Pose;

/// The number of axes that a joint has.
#[cfg(feature = "dim2")]
pub const RX_JOINT_DOF_COUNT: usize = 3;
/// The number of axes that a joint has.
#[cfg(feature = "dim3")]
pub const RX_JOINT_DOF_COUNT: usize = 6;

/// Joint axis: along X of frame 1. An axis is an index; its bit in a mask is 1 << axis.
pub const RX_AXIS_LIN_X: u32 = 0;
/// Joint axis: along Y of frame 1.
pub const RX_AXIS_LIN_Y: u32 = 1;
/// Joint axis: along Z of frame 1.
#[cfg(feature = "dim3")]
pub const RX_AXIS_LIN_Z: u32 = 2;
/// Joint axis: the one rotation of the plane.
#[cfg(feature = "dim2")]
pub const RX_AXIS_ANG_X: u32 = 2;
/// Joint axis: about X of frame 1.
#[cfg(feature = "dim3")]
pub const RX_AXIS_ANG_X: u32 = 3;
/// Joint axis: about Y of frame 1.
#[cfg(feature = "dim3")]
pub const RX_AXIS_ANG_Y: u32 = 4;
/// Joint axis: about Z of frame 1.
#[cfg(feature = "dim3")]
pub const RX_AXIS_ANG_Z: u32 = 5;

/// Locked axes: all.
#[cfg(feature = "dim2")]
pub const RX_JOINT_FIXED_AXES: u8 = 7;
/// Locked axes: all.
#[cfg(feature = "dim3")]
pub const RX_JOINT_FIXED_AXES: u8 = 63;
/// Locked axes: all but RX_AXIS_ANG_X.
#[cfg(feature = "dim2")]
pub const RX_JOINT_REVOLUTE_AXES: u8 = 3;
/// Locked axes: all but RX_AXIS_ANG_X.
#[cfg(feature = "dim3")]
pub const RX_JOINT_REVOLUTE_AXES: u8 = 55;
/// Locked axes: all but RX_AXIS_LIN_X.
#[cfg(feature = "dim2")]
pub const RX_JOINT_PRISMATIC_AXES: u8 = 6;
/// Locked axes: all but RX_AXIS_LIN_X.
#[cfg(feature = "dim3")]
pub const RX_JOINT_PRISMATIC_AXES: u8 = 62;
/// Locked axes: the linear ones.
#[cfg(feature = "dim3")]
pub const RX_JOINT_SPHERICAL_AXES: u8 = 7;

/// Motor model: stiffness and damping give an acceleration, so they act alike on every mass.
pub const RX_MOTOR_ACCELERATION_BASED: u32 = 0;
/// Motor model: stiffness and damping give a force or a torque.
pub const RX_MOTOR_FORCE_BASED: u32 = 1;

/// The range of one axis, as lengths or radians. Either end may be infinite. Angles are unwrapped, so a
/// range may span any number of turns.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxJointLimits {
    pub min: RxReal,
    pub max: RxReal,
}

impl From<RxJointLimits> for Limit {
    fn from(RxJointLimits { min, max }: RxJointLimits) -> Self {
        Self { min, max }
    }
}

impl From<Limit> for RxJointLimits {
    fn from(Limit { min, max }: Limit) -> Self {
        Self { min, max }
    }
}

/// Drives one axis by stiffness * (targetPos - position) + damping * (targetVel - velocity).
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxJointMotor {
    pub targetVel: RxReal,
    /// An angle here is unwrapped: the motor makes every turn on the way to it.
    pub targetPos: RxReal,
    pub stiffness: RxReal,
    pub damping: RxReal,
    /// The most force or torque that it gives, in either model. It may be infinite.
    pub maxForce: RxReal,
    /// One of RX_MOTOR_*.
    pub model: u32,
}

/// A joint, whose axes measure frame 2 in frame 1. Start from one of the constructors, such as
/// rxRevoluteJointDesc. It is checked on insertion.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxJointDesc {
    /// In the frame of body 1.
    pub localFrame1: RxPose,
    /// In the frame of body 2.
    pub localFrame2: RxPose,
    /// The axes that are held at zero. Each mask has the bit 1 << axis for an RX_AXIS_* index.
    pub lockedAxes: u8,
    /// The axes whose limits act.
    pub limitAxes: u8,
    /// The axes whose motors act.
    pub motorAxes: u8,
    /// The axes that act together, as one distance or one angle, with the settings of the first of them.
    /// Two angular axes share only the limit, and each keeps its own motor.
    pub coupledAxes: u8,
    pub limits: [RxJointLimits; RX_JOINT_DOF_COUNT],
    pub motors: [RxJointMotor; RX_JOINT_DOF_COUNT],
    /// How the locks and limits give way. They are rigid from 60 / pi Hz for each of numSolverIterations
    /// upwards, as by default. A multibody joint's locks are always rigid.
    pub softness: RxSpringCoefficients,
    /// Whether the two bodies collide with each other.
    pub contactsEnabled: RxBool,
    pub enabled: RxBool,
    pub userData: RxUserData,
}

impl From<Motor> for RxJointMotor {
    fn from(motor: Motor) -> Self {
        Self {
            targetVel: motor.target_velocity,
            targetPos: motor.target_position,
            stiffness: motor.stiffness,
            damping: motor.damping,
            maxForce: motor.max_force,
            model: motor.model as u32,
        }
    }
}

pub(super) fn motor_model(value: u32) -> Result<MotorModel> {
    choice("model", value, &[MotorModel::AccelerationBased, MotorModel::ForceBased])
}

impl RxJointMotor {
    fn converted(self) -> Result<Motor> {
        Ok(Motor {
            target_velocity: self.targetVel,
            target_position: self.targetPos,
            stiffness: self.stiffness,
            damping: self.damping,
            max_force: self.maxForce,
            model: motor_model(self.model)?,
        })
    }
}

impl From<&JointDesc> for RxJointDesc {
    fn from(desc: &JointDesc) -> Self {
        Self {
            localFrame1: desc.frames[0].into(),
            localFrame2: desc.frames[1].into(),
            lockedAxes: desc.locked,
            limitAxes: desc.limited,
            motorAxes: desc.motorized,
            coupledAxes: desc.coupled,
            limits: desc.limits.map(Into::into),
            motors: desc.motors.map(Into::into),
            softness: desc.softness.into(),
            contactsEnabled: desc.contacts_enabled.into(),
            enabled: desc.enabled.into(),
            userData: desc.user_data.into(),
        }
    }
}

impl RxJointDesc {
    /// Errors name the field alone.
    pub fn checked(&self) -> Result<JointDesc> {
        self.with_frames([self.localFrame1.checked("localFrame1")?, self.localFrame2.checked("localFrame2")?])
    }

    /// As `checked`, but a frame that was read from `present` comes back with the same bits.
    pub fn replacing(&self, present: &JointDesc) -> Result<JointDesc> {
        self.with_frames([
            self.localFrame1.replacing("localFrame1", present.frames[0])?,
            self.localFrame2.replacing("localFrame2", present.frames[1])?,
        ])
    }

    fn with_frames(&self, frames: [Pose; 2]) -> Result<JointDesc> {
        let mut desc = JointDesc {
            frames,
            locked: self.lockedAxes,
            limited: self.limitAxes,
            motorized: self.motorAxes,
            coupled: self.coupledAxes,
            limits: self.limits.map(Into::into),
            softness: self.softness.into(),
            contacts_enabled: self.contactsEnabled.checked("contactsEnabled")?,
            enabled: self.enabled.checked("enabled")?,
            user_data: self.userData.into(),
            ..JointDesc::default()
        };
        for (axis, motor) in self.motors.iter().enumerate() {
            desc.motors[axis] =
                motor.converted().map_err(|error| error.within(format_args!("motors[{axis}]")))?;
        }
        desc.check().map(|()| desc)
    }

    fn locking(axes: u8) -> Self {
        Self { lockedAxes: axes, ..(&JointDesc::default()).into() }
    }

    fn along(mut self, axis: RxVector) -> Self {
        self.localFrame1.rotation = RxRotation::from_x_to(axis);
        self.localFrame2.rotation = self.localFrame1.rotation;
        self
    }
}

c_infallible!(
    /// Describes a joint that holds nothing yet, with both frames at their bodies' origins.
    fn DefaultJointDesc() -> RxJointDesc {
        RxJointDesc::locking(0)
    }

    /// Describes a weld.
    fn FixedJointDesc() -> RxJointDesc {
        RxJointDesc::locking(RX_JOINT_FIXED_AXES)
    }

    /// Describes a hinge. Its free axis is RX_AXIS_ANG_X.
    #[cfg(feature = "dim2")]
    fn RevoluteJointDesc() -> RxJointDesc {
        RxJointDesc::locking(RX_JOINT_REVOLUTE_AXES)
    }

    /// Describes a hinge about a direction in each body's frame, which becomes RX_AXIS_ANG_X. A direction
    /// that is zero or not finite is refused on insertion.
    #[cfg(feature = "dim3")]
    fn RevoluteJointDesc(axis_vector: RxVector) -> RxJointDesc {
        RxJointDesc::locking(RX_JOINT_REVOLUTE_AXES).along(axis_vector)
    }

    /// Describes a slider along a direction in each body's frame, which becomes RX_AXIS_LIN_X. A direction
    /// that is zero or not finite is refused on insertion.
    fn PrismaticJointDesc(axis_vector: RxVector) -> RxJointDesc {
        RxJointDesc::locking(RX_JOINT_PRISMATIC_AXES).along(axis_vector)
    }

    /// Describes a ball and socket.
    #[cfg(feature = "dim3")]
    fn SphericalJointDesc() -> RxJointDesc {
        RxJointDesc::locking(RX_JOINT_SPHERICAL_AXES)
    }

    /// As rxPrismaticJointDesc, but free to turn as well.
    #[cfg(feature = "dim2")]
    fn PinSlotJointDesc(axis_vector: RxVector) -> RxJointDesc {
        RxJointDesc::locking(1 << RX_AXIS_LIN_Y).along(axis_vector)
    }

    /// Describes a joint that keeps its anchors at most `length` apart.
    fn RopeJointDesc(length: RxReal) -> RxJointDesc {
        let mut desc = RxJointDesc { coupledAxes: LINEAR_AXES, limitAxes: 1, ..RxJointDesc::locking(0) };
        desc.limits[0] = RxJointLimits { min: 0.0, max: length };
        desc
    }

    /// Describes a spring between its anchors, at rest when they are `length` apart. `stiffness` is a force
    /// per length, and `damping` a force per speed.
    fn SpringJointDesc(length: RxReal, stiffness: RxReal, damping: RxReal) -> RxJointDesc {
        let mut desc = RxJointDesc { coupledAxes: LINEAR_AXES, motorAxes: 1, ..RxJointDesc::locking(0) };
        desc.motors[0] = RxJointMotor {
            targetPos: length,
            stiffness,
            damping,
            model: RX_MOTOR_FORCE_BASED,
            ..desc.motors[0]
        };
        desc
    }
);
