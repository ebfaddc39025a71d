//! Where joints stand and what they carry, and joints that break.

use super::RX_JOINT_DOF_COUNT;
use crate::capi::handle::{RxImpulseJointHandle, RxMultibodyJointHandle};
use crate::capi::prelude::*;
use crate::joint::{Joint, JointBreak, Strength};
use crate::objects::Objects;

/// What a joint exerted on body 2, by its locks, limits and motors together, as a mean over the last step
/// that moved it. Body 1 felt the opposite.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxJointLoad {
    /// In the world's frame.
    pub force: RxVector,
    /// About anchor 2, in the world's frame.
    pub torque: RxAngVector,
}

/// The sizes of an RxJointLoad above which a joint breaks. Infinity, the default, never breaks.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxJointStrength {
    pub force: RxReal,
    pub torque: RxReal,
}

/// A joint has broken. It is now disabled, with its contacts on, and is yours to remove or to enable again.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxJointBreakEvent {
    pub joint: RxImpulseJointHandle,
    /// Invalid for a joint to the world.
    pub body1: RxRigidBodyHandle,
    pub body2: RxRigidBodyHandle,
    /// The load that broke it.
    pub load: RxJointLoad,
    /// The joint's.
    pub userData: RxUserData,
}

impl RxJointBreakEvent {
    pub fn new(world: *mut RxWorld, objects: &Objects, event: JointBreak) -> Self {
        let joint = &objects.joints.impulse[event.joint.slot];
        let bodies = Scope { world, objects }.joint_bodies(joint);
        Self {
            joint: RxImpulseJointHandle::new(world, event.joint),
            body1: bodies.body1,
            body2: bodies.body2,
            load: RxJointLoad { force: event.force.into(), torque: angular_to_c(event.torque) },
            userData: joint.desc.user_data.into(),
        }
    }
}

fn position(scope: Scope, joint: &Joint, joint_axis: u32) -> Result<RxReal> {
    let axis = error::within_range("joint_axis", joint_axis as usize, 0, RX_JOINT_DOF_COUNT - 1)?;
    Ok(joint.position(&scope.objects.bodies, axis))
}

fn load(joint: &Joint) -> RxJointLoad {
    RxJointLoad { force: joint.load.mean_force.into(), torque: angular_to_c(joint.load.mean_torque) }
}

c_functions!(
    /// The coordinate that a limit or a motor on this RX_AXIS_* acts on, as the bodies stand now: a length or
    /// radians. A coupled axis gives the distance or angle that its limit shares. Any other angle is unwrapped:
    /// it counts whole turns for a hinge, for a multibody joint's only free angular axis, and for an axis with a
    /// limit, a motor or dynamics. A teleport keeps the turn that is nearest to the angle after the last step.
    fn ImpulseJoint_Position(handle: RxImpulseJointHandle, joint_axis: u32) -> RxReal {
        look(handle, |scope| position(scope, scope.impulse_joint(handle)?, joint_axis))
    }

    /// As rxImpulseJoint_Position.
    fn MultibodyJoint_Position(handle: RxMultibodyJointHandle, joint_axis: u32) -> RxReal {
        look(handle, |scope| position(scope, scope.multibody_joint(handle)?, joint_axis))
    }

    /// Zero before its first step, and while it is disabled.
    fn ImpulseJoint_Load(handle: RxImpulseJointHandle) -> RxJointLoad {
        look(handle, |scope| Ok(load(scope.impulse_joint(handle)?)))
    }

    /// As rxImpulseJoint_Load. It includes its axes' armature, damping, springs, friction and applied forces.
    fn MultibodyJoint_Load(handle: RxMultibodyJointHandle) -> RxJointLoad {
        look(handle, |scope| Ok(load(scope.multibody_joint(handle)?)))
    }

    /// The load at which it breaks.
    fn ImpulseJoint_Strength(handle: RxImpulseJointHandle) -> RxJointStrength {
        let Strength { force, torque } = look(handle, |scope| Ok(scope.impulse_joint(handle)?.strength))?;
        Ok(RxJointStrength { force, torque })
    }

    /// Has it break at the end of any step in which its force or its torque exceeds these. `wake_up` wakes
    /// both of its bodies, without which a sleeping joint holds on.
    fn ImpulseJoint_SetStrength(
        handle: RxImpulseJointHandle,
        value: RxJointStrength,
        wake_up: RxBool,
    ) -> RxStatus {
        let strength = Strength { force: value.force, torque: value.torque };
        write(handle, |world| world.set_joint_strength(handle.local(), strength, wake_up.checked("wake_up")?))
    }
);
