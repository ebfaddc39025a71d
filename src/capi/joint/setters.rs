//! The setters that descriptions and impulse joints share.

use super::desc::{RX_JOINT_DOF_COUNT, RX_JOINT_FIXED_AXES, RxJointDesc, RxJointLimits, motor_model};
use crate::capi::base::check;
use crate::capi::handle::RxImpulseJointHandle;
use crate::capi::prelude::*;
use crate::capi::world::RxSpringCoefficients;
use crate::joint::angles::SWING_AXES;
use crate::joint::{ANGULAR_AXES, Limit};
use crate::math::Vector;
use crate::math::real::PI;
use crate::settings::Spring;

/// Turns each `fn Name(desc: &mut RxJointDesc, ..)` into `JointDesc_Name` and `ImpulseJoint_Name`. A body
/// works on a copy, so it may fail halfway. `xtask/src/specialise.rs` mirrors the two signatures.
macro_rules! c_joint_setters {
    ($(
        $(#[$meta:meta])*
        fn $name:ident($desc:ident: &mut RxJointDesc $(, $argument:ident: $type:ty)* $(,)?) $body:block
    )+) => {$(
        $(#[$meta])*
        const _: () = {
            fn set($desc: &mut RxJointDesc $(, $argument: $type)*) -> Result<()> {
                $body
                Ok(())
            }
            c_functions!(@export c_name!("JointDesc_", stringify!($name)),
                (desc: *mut RxJointDesc $(, $argument: $type)*) -> RxStatus {
                    // SAFETY: the caller gives a value that may be read and written.
                    unsafe { edit_desc(desc, &|desc| set(desc $(, $argument)*)) }
                });
            c_functions!(@export c_name!("ImpulseJoint_", stringify!($name)),
                (handle: RxImpulseJointHandle $(, $argument: $type)*, wake_up: RxBool) -> RxStatus {
                    edit_joint(handle, wake_up, &|desc| set(desc $(, $argument)*))
                });
        };
    )+};
}

type Edit<'a> = &'a dyn Fn(&mut RxJointDesc) -> Result<()>;

/// # Safety
/// If it is not NULL or misaligned, `desc` points to a value that may be read and written.
unsafe fn edit_desc(desc: *mut RxJointDesc, edit: Edit) -> Result<()> {
    check::array("desc", desc, 1)?;
    // SAFETY: what `array` cannot check, the caller promises.
    let desc = unsafe { &mut *desc };
    let mut edited = *desc;
    edit(&mut edited).map(|()| *desc = edited)
}

fn edit_joint(handle: RxImpulseJointHandle, wake_up: RxBool, edit: Edit) -> Result<()> {
    write(handle, |world| {
        world.edit_joint(handle.local(), wake_up.checked("wake_up")?, |desc| {
            let mut edited = RxJointDesc::from(&*desc);
            edit(&mut edited)?;
            *desc = edited.replacing(desc)?;
            Ok(())
        })
    })
}

fn axis(joint_axis: u32) -> Result<usize> {
    error::within_range("joint_axis", joint_axis as usize, 0, RX_JOINT_DOF_COUNT - 1)
}

fn mask(value: u8) -> Result<u8> {
    match value & !RX_JOINT_FIXED_AXES {
        0 => Ok(value),
        unknown => Err(Error::invalid("value", format_args!("has unknown bits {unknown:#x}"))),
    }
}

fn main_axis(value: RxVector) -> Result<RxRotation> {
    if value.checked("value")? == Vector::ZERO {
        return Err(Error::invalid("value", "must not be zero"));
    }
    Ok(RxRotation::from_x_to(value))
}

fn drive(
    desc: &mut RxJointDesc,
    joint_axis: u32,
    target_position: RxReal,
    target_velocity: RxReal,
    stiffness: RxReal,
    damping: RxReal,
) -> Result<()> {
    let motor = &mut desc.motors[axis(joint_axis)?];
    motor.targetPos = error::finite("target_position", target_position)?;
    motor.targetVel = error::finite("target_velocity", target_velocity)?;
    motor.stiffness = error::non_negative("stiffness", stiffness)?;
    motor.damping = error::non_negative("damping", damping)?;
    desc.motorAxes |= 1 << joint_axis;
    Ok(())
}

c_joint_setters!(
    /// Places the joint's frame on body 1, in that body's frame.
    fn SetLocalFrame1(desc: &mut RxJointDesc, value: RxPose) {
        desc.localFrame1 = value.checked("value")?.into();
    }

    /// Places the joint's frame on body 2, in that body's frame.
    fn SetLocalFrame2(desc: &mut RxJointDesc, value: RxPose) {
        desc.localFrame2 = value.checked("value")?.into();
    }

    /// Moves frame 1 to a point of body 1, and keeps its rotation.
    fn SetLocalAnchor1(desc: &mut RxJointDesc, value: RxVector) {
        desc.localFrame1.translation = value.checked("value")?.into();
    }

    /// Moves frame 2 to a point of body 2, and keeps its rotation.
    fn SetLocalAnchor2(desc: &mut RxJointDesc, value: RxVector) {
        desc.localFrame2.translation = value.checked("value")?.into();
    }

    /// Makes frame 1 the shortest turn from X to a direction in body 1, and keeps its anchor.
    fn SetLocalAxis1(desc: &mut RxJointDesc, value: RxVector) {
        desc.localFrame1.rotation = main_axis(value)?;
    }

    /// Makes frame 2 the shortest turn from X to a direction in body 2, and keeps its anchor.
    fn SetLocalAxis2(desc: &mut RxJointDesc, value: RxVector) {
        desc.localFrame2.rotation = main_axis(value)?;
    }

    /// Sets whether the two bodies collide with each other. Sensors overlap either way.
    fn SetContactsEnabled(desc: &mut RxJointDesc, value: RxBool) {
        desc.contactsEnabled = value.checked("value")?.into();
    }

    /// Switches the joint on or off.
    fn SetEnabled(desc: &mut RxJointDesc, value: RxBool) {
        desc.enabled = value.checked("value")?.into();
    }

    /// Sets how the locks and limits give way.
    fn SetSoftness(desc: &mut RxJointDesc, value: RxSpringCoefficients) {
        Spring::from(value).check().map_err(|error| error.within("value"))?;
        desc.softness = value;
    }

    /// Sets the mask of the axes that are held at zero.
    fn SetLockedAxes(desc: &mut RxJointDesc, value: u8) {
        desc.lockedAxes = mask(value)?;
    }

    /// Sets the mask of the axes whose limits act.
    fn SetLimitAxes(desc: &mut RxJointDesc, value: u8) {
        desc.limitAxes = mask(value)?;
    }

    /// Sets the mask of the axes whose motors act.
    fn SetMotorAxes(desc: &mut RxJointDesc, value: u8) {
        desc.motorAxes = mask(value)?;
    }

    /// Sets the mask of the axes that act together.
    fn SetCoupledAxes(desc: &mut RxJointDesc, value: u8) {
        desc.coupledAxes = mask(value)?;
    }

    /// Stores 128 bits of the caller's own.
    fn SetUserData(desc: &mut RxJointDesc, value: RxUserData) {
        desc.userData = value;
    }

    /// Limits an RX_AXIS_* axis, in lengths or radians, and sets its bit in limitAxes. Either end may be
    /// infinite. A new range of angles that is narrower than a turn shifts the joint's angle by the whole turns
    /// that bring it inside or nearest. An end that is moved inwards a little in each step drives the joint at
    /// that speed, as a winch does.
    fn SetLimits(desc: &mut RxJointDesc, joint_axis: u32, min: RxReal, max: RxReal) {
        Limit { min, max }.check()?;
        desc.limits[axis(joint_axis)?] = RxJointLimits { min, max };
        desc.limitAxes |= 1 << joint_axis;
    }

    /// Keeps the X axis of frame 2 within `half_angle` radians, at most pi, of frame 1's. In 3D this couples
    /// ANG_Y and ANG_Z and limits the former, and leaves the twist about X to ANG_X. In 2D it limits ANG_X.
    fn SetConeLimit(desc: &mut RxJointDesc, half_angle: RxReal) {
        if error::non_negative("half_angle", half_angle)? > PI {
            return Err(Error::invalid("half_angle", format_args!("must be at most pi, got {half_angle}")));
        }
        let first = SWING_AXES.trailing_zeros() as usize;
        desc.limits[first] = RxJointLimits { min: -half_angle, max: half_angle };
        desc.limitAxes |= 1 << first;
        if SWING_AXES.count_ones() > 1 {
            desc.coupledAxes = desc.coupledAxes & !ANGULAR_AXES | SWING_AXES;
        }
    }

    /// Sets the motor of an RX_AXIS_* axis, and its bit in motorAxes. Its model and its cap stay.
    fn SetMotor(
        desc: &mut RxJointDesc,
        joint_axis: u32,
        target_position: RxReal,
        target_velocity: RxReal,
        stiffness: RxReal,
        damping: RxReal,
    ) {
        drive(desc, joint_axis, target_position, target_velocity, stiffness, damping)?;
    }

    /// As rxJointDesc_SetMotor, with a target velocity of zero.
    fn SetMotorPosition(
        desc: &mut RxJointDesc,
        joint_axis: u32,
        target_position: RxReal,
        stiffness: RxReal,
        damping: RxReal,
    ) {
        drive(desc, joint_axis, target_position, 0.0, stiffness, damping)?;
    }

    /// As rxJointDesc_SetMotor, with no stiffness and `factor` as the damping.
    fn SetMotorVelocity(desc: &mut RxJointDesc, joint_axis: u32, target_velocity: RxReal, factor: RxReal) {
        let damping = error::non_negative("factor", factor)?;
        let target_position = desc.motors[axis(joint_axis)?].targetPos;
        drive(desc, joint_axis, target_position, target_velocity, 0.0, damping)?;
    }

    /// Caps the force or torque of an axis's motor. It does not switch the motor on.
    fn SetMotorMaxForce(desc: &mut RxJointDesc, joint_axis: u32, max_force: RxReal) {
        desc.motors[axis(joint_axis)?].maxForce = error::limit("max_force", max_force)?;
    }

    /// Gives an axis's motor one of RX_MOTOR_*. It does not switch the motor on.
    fn SetMotorModel(desc: &mut RxJointDesc, joint_axis: u32, model: u32) {
        desc.motors[axis(joint_axis)?].model = motor_model(model)? as u32;
    }
);
