//! Actuators in C.

use super::{DeviceHandle, RxCoordinate, edit, insert, list, remove};
use crate::capi::handle::RxActuatorHandle;
use crate::capi::joint::RxJointLimits;
use crate::capi::prelude::*;
use crate::joint::Limit;
use crate::robotics::{Activation, Actuator, DeviceKind, Transmission};

/// The control is the actuator's input.
pub const RX_ACTIVATION_NONE: u32 = 0;
/// The input is the control's integral.
pub const RX_ACTIVATION_INTEGRATOR: u32 = 1;
/// The input follows the control with a lag.
pub const RX_ACTIVATION_FILTER: u32 = 2;

/// Turns a control into a force on a coordinate. With `length = gear * coordinate`, its force is
/// `(gain[0] + gain[1] * length + gain[2] * speed) * input + bias[0] + bias[1] * length + bias[2] * speed`, and the
/// coordinate gets `gear` times that.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxActuatorDesc {
    pub coordinate: RxCoordinate,
    pub gear: RxReal,
    pub gain: [RxReal; 3],
    pub bias: [RxReal; 3],
    /// An RX_ACTIVATION_*.
    pub activation: u32,
    /// The lag of RX_ACTIVATION_FILTER.
    pub timeConstant: RxReal,
    /// These clamp the control, the activation and the force.
    pub controlRange: RxJointLimits,
    pub activationRange: RxJointLimits,
    pub forceRange: RxJointLimits,
}

impl DeviceHandle for RxActuatorHandle {
    fn is_own(kind: &DeviceKind) -> bool {
        matches!(kind, DeviceKind::Actuator(_))
    }
}

impl RxActuatorDesc {
    fn checked(&self, scope: Scope) -> Result<DeviceKind> {
        let coordinate = self.coordinate.checked(scope).map_err(|error| error.within("coordinate"))?;
        let lag = error::non_negative("timeConstant", self.timeConstant)?;
        Ok(DeviceKind::Actuator(Actuator {
            transmission: Transmission::Coordinate { coordinate, gear: self.gear, offset: 0.0 },
            gain: self.gain,
            bias: self.bias,
            kind: match self.activation {
                RX_ACTIVATION_NONE => Activation::Direct,
                RX_ACTIVATION_INTEGRATOR => Activation::Integrator,
                RX_ACTIVATION_FILTER => Activation::Filter(lag),
                other => {
                    return Err(Error::invalid(
                        "activation",
                        format_args!("must be from 0 to 2, got {other}"),
                    ));
                }
            },
            control_range: self.controlRange.into(),
            activation_range: self.activationRange.into(),
            force_range: self.forceRange.into(),
            control: 0.0,
            activation: 0.0,
            scale: 1.0,
        }))
    }
}

fn get(handle: RxActuatorHandle, read: impl FnOnce(&Actuator) -> RxReal) -> Result<RxReal> {
    look(handle, |scope| Ok(scope.device("handle", handle)?.actuator().map_or(0.0, read)))
}

c_infallible!(
    /// Describes an actuator whose force is its control.
    fn MotorActuatorDesc(coordinate: RxCoordinate) -> RxActuatorDesc {
        RxActuatorDesc {
            coordinate,
            gear: 1.0,
            gain: [1.0, 0.0, 0.0],
            bias: [0.0; 3],
            activation: RX_ACTIVATION_NONE,
            timeConstant: 0.0,
            controlRange: Limit::NONE.into(),
            activationRange: Limit::NONE.into(),
            forceRange: Limit::NONE.into(),
        }
    }

    /// Describes a spring and damper whose rest position is its control.
    fn ServoActuatorDesc(coordinate: RxCoordinate, stiffness: RxReal, damping: RxReal) -> RxActuatorDesc {
        RxActuatorDesc {
            gain: [stiffness, 0.0, 0.0],
            bias: [0.0, -stiffness, -damping],
            ..MotorActuatorDesc(coordinate)
        }
    }
);

c_functions!(
    /// Adds an actuator with a control of 0, and wakes its bodies. It is removed with its joint or tendon.
    fn InsertActuator(world: *mut RxWorld, desc: *const RxActuatorDesc) -> RxActuatorHandle {
        // SAFETY: the caller gives a readable value.
        let desc = unsafe { required("desc", desc) }?;
        insert(world, |scope| desc.checked(scope))
    }

    /// Removes an actuator, and wakes its bodies.
    fn RemoveActuator(handle: RxActuatorHandle) -> RxStatus {
        remove(handle)
    }

    /// Lists every actuator, by index.
    fn ActuatorHandles(world: *const RxWorld, buffer: *mut RxActuatorHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(world, buffer, capacity) }
    }

    /// The control as it was last set.
    fn Actuator_Control(handle: RxActuatorHandle) -> RxReal {
        get(handle, |actuator| actuator.control)
    }

    /// Sets the control, which lasts until it is set again. A change wakes the bodies, and starts a robot's idle actuator.
    fn Actuator_SetControl(handle: RxActuatorHandle, value: RxReal) -> RxStatus {
        edit(handle, |world, slot| {
            let control = error::finite("value", value)?;
            world.edit_actuator(slot, |actuator| {
                actuator.control = control;
                actuator.scale = if actuator.scale > 0.0 { actuator.scale } else { 1.0 };
            });
            Ok(())
        })
    }

    /// Its input: the clamped control, or what the activation has made of it.
    fn Actuator_Input(handle: RxActuatorHandle) -> RxReal {
        get(handle, Actuator::input)
    }

    /// Its force at the end of the last step, before the gear.
    fn Actuator_Force(handle: RxActuatorHandle) -> RxReal {
        look(handle, |scope| Ok(scope.device("handle", handle)?.forces.total))
    }
);
