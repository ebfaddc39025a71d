//! What acts on a multibody joint's free axes beside their limits and motors.

use crate::capi::handle::RxMultibodyJointHandle;
use crate::capi::prelude::*;
use crate::joint::AxisDynamics;

/// The passive forces on one free axis of a multibody joint. They act beside its limit and its motor. All are
/// zero in a new joint, and only `restPosition` may be negative.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxJointDynamics {
    /// Inertia that this coordinate alone has, such as a rotor's times the square of its gear ratio.
    pub armature: RxReal,
    /// Gives -damping * velocity.
    pub damping: RxReal,
    /// Gives stiffness * (restPosition - position).
    pub stiffness: RxReal,
    /// An angle here is unwrapped.
    pub restPosition: RxReal,
    /// Dry friction: it holds the axis still against this much, and opposes sliding with as much.
    pub friction: RxReal,
}

fn dynamics(handle: RxMultibodyJointHandle, joint_axis: u32) -> Result<AxisDynamics> {
    look(handle, |scope| {
        let joint = scope.multibody_joint(handle)?;
        Ok(joint.drives().dynamics[joint.free_axis(joint_axis as usize)?])
    })
}

c_functions!(
    /// The armature, damping, spring and friction of a free RX_AXIS_* axis. A locked one is RX_INVALID_ARGUMENT.
    fn MultibodyJoint_Dynamics(handle: RxMultibodyJointHandle, joint_axis: u32) -> RxJointDynamics {
        let AxisDynamics { armature, damping, stiffness, rest_position, friction, force: _ } =
            dynamics(handle, joint_axis)?;
        Ok(RxJointDynamics { armature, damping, stiffness, restPosition: rest_position, friction })
    }

    /// Sets the armature, damping, spring and friction of a free RX_AXIS_* axis. A locked one is
    /// RX_INVALID_ARGUMENT. rxMultibodyJoint_SetDesc keeps them. `wake_up` wakes both bodies.
    fn MultibodyJoint_SetDynamics(
        handle: RxMultibodyJointHandle,
        joint_axis: u32,
        value: RxJointDynamics,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            let RxJointDynamics { armature, damping, stiffness, restPosition: rest_position, friction } =
                value;
            let new = AxisDynamics { armature, damping, stiffness, rest_position, friction, force: 0.0 };
            new.check().map_err(|error| error.within("value"))?;
            world.edit_link_dynamics(
                handle.local(),
                joint_axis as usize,
                wake_up.checked("wake_up")?,
                |old| AxisDynamics { force: old.force, ..new },
            )
        })
    }

    /// What rxMultibodyJoint_SetForce last gave a free RX_AXIS_* axis. A locked one is RX_INVALID_ARGUMENT.
    fn MultibodyJoint_Force(handle: RxMultibodyJointHandle, joint_axis: u32) -> RxReal {
        Ok(dynamics(handle, joint_axis)?.force)
    }

    /// Applies a force or a torque to a free RX_AXIS_* axis in every step, until it is set again. A positive one
    /// raises the coordinate, and the parent takes the reaction. A locked axis is RX_INVALID_ARGUMENT.
    /// rxMultibodyJoint_SetDesc keeps it. `wake_up` wakes both bodies.
    fn MultibodyJoint_SetForce(
        handle: RxMultibodyJointHandle,
        joint_axis: u32,
        value: RxReal,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            let force = error::finite("value", value)?;
            world.edit_link_dynamics(
                handle.local(),
                joint_axis as usize,
                wake_up.checked("wake_up")?,
                |old| AxisDynamics { force, ..old },
            )
        })
    }
);
