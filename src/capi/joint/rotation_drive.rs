//! The drive that turns a joint to a target rotation.

use crate::capi::handle::{RxImpulseJointHandle, RxMultibodyJointHandle};
use crate::capi::prelude::*;
use crate::joint::{Joint, JointId, RotationDrive};
use crate::world::World;

/// Turns a joint about all its free angular axes at once, as a spring that suits the inertia of the limb that it moves.
/// It acts beside the joint's motors.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRotationDrive {
    /// If the joint's locks and limits do not allow it, the drive aims at a rotation nearby that they do.
    pub target: RxRotation,
    /// With 0 there is no target, and the drive is dry friction of `maxTorque` in every direction.
    pub frequency: RxReal,
    /// 1 is critical damping.
    pub dampingRatio: RxReal,
    /// Caps the torque's magnitude. It may be infinite, and 0 switches the drive off.
    pub maxTorque: RxReal,
}

impl From<RotationDrive> for RxRotationDrive {
    fn from(RotationDrive { target, frequency, damping_ratio, max_torque }: RotationDrive) -> Self {
        Self { target: target.into(), frequency, dampingRatio: damping_ratio, maxTorque: max_torque }
    }
}

fn drive_of(joint: &Joint) -> RotationDrive {
    joint.drives().rotation.drive
}

fn impulse_id(world: &World, handle: RxImpulseJointHandle) -> Result<JointId> {
    world.objects().joint(handle.local()).map(|_| JointId::impulse(handle.index))
}

fn set_drive(world: &mut World, id: JointId, value: RxRotationDrive, wake_up: RxBool) -> Result<()> {
    let present = drive_of(&world.objects().joints[id]).target;
    let drive = RotationDrive {
        target: value.target.replacing("target", present).map_err(|error| error.within("value"))?,
        frequency: value.frequency,
        damping_ratio: value.dampingRatio,
        max_torque: value.maxTorque,
    };
    world.set_rotation_drive(id, drive, wake_up.checked("wake_up")?)
}

fn set_next_target(world: &mut World, id: JointId, value: RxRotation) -> Result<()> {
    let target = value.replacing("value", drive_of(&world.objects().joints[id]).target)?;
    world.set_next_drive_target(id, target);
    Ok(())
}

c_infallible!(
    /// A critically damped drive to the identity rotation, at 10 Hz and with no cap.
    fn DefaultRotationDrive() -> RxRotationDrive {
        RotationDrive { frequency: 10.0, max_torque: RxReal::INFINITY, ..RotationDrive::OFF }.into()
    }
);

c_functions!(
    /// Its drive, with the target that was set last. A new joint's is off, with a `maxTorque` of 0.
    fn ImpulseJoint_RotationDrive(handle: RxImpulseJointHandle) -> RxRotationDrive {
        look(handle, |scope| Ok(drive_of(scope.impulse_joint(handle)?).into()))
    }

    /// As rxImpulseJoint_RotationDrive.
    fn MultibodyJoint_RotationDrive(handle: RxMultibodyJointHandle) -> RxRotationDrive {
        look(handle, |scope| Ok(drive_of(scope.multibody_joint(handle)?).into()))
    }

    /// Sets its drive. A new target is there at once, and stands still. rxImpulseJoint_SetDesc keeps the drive. `wake_up`
    /// wakes both bodies, if the call changes anything.
    fn ImpulseJoint_SetRotationDrive(
        handle: RxImpulseJointHandle,
        value: RxRotationDrive,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| set_drive(world, impulse_id(world, handle)?, value, wake_up))
    }

    /// As rxImpulseJoint_SetRotationDrive.
    fn MultibodyJoint_SetRotationDrive(
        handle: RxMultibodyJointHandle,
        value: RxRotationDrive,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| set_drive(world, world.objects().link_id(handle.local())?, value, wake_up))
    }

    /// Has its drive's target move steadily to `value` during the next step, the short way. The drive follows that speed
    /// too, so an animation that is played this way does not lag. A new target wakes both bodies, if the drive has a frequency.
    fn ImpulseJoint_SetNextDriveTarget(handle: RxImpulseJointHandle, value: RxRotation) -> RxStatus {
        write(handle, |world| set_next_target(world, impulse_id(world, handle)?, value))
    }

    /// As rxImpulseJoint_SetNextDriveTarget.
    fn MultibodyJoint_SetNextDriveTarget(handle: RxMultibodyJointHandle, value: RxRotation) -> RxStatus {
        write(handle, |world| set_next_target(world, world.objects().link_id(handle.local())?, value))
    }

    /// What its drive exerted on body 2 at the end of the last step that moved it.
    fn ImpulseJoint_DriveTorque(handle: RxImpulseJointHandle) -> RxAngVector {
        look(handle, |scope| Ok(angular_to_c(scope.impulse_joint(handle)?.drives().rotation.torque)))
    }

    /// As rxImpulseJoint_DriveTorque.
    fn MultibodyJoint_DriveTorque(handle: RxMultibodyJointHandle) -> RxAngVector {
        look(handle, |scope| Ok(angular_to_c(scope.multibody_joint(handle)?.drives().rotation.torque)))
    }
);
