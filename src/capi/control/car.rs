//! A car's drivetrain, brakes and tyres from C.

use super::vehicle::{RxDynamicRayCastVehicleController, RxWheelTuning, share};
use crate::capi::prelude::*;
use crate::control::vehicle::{CarDesc, DriverInput, MAX_LIST_LENGTH, RPM, fraction};
use crate::math::{Real, real};

/// What makes a car of a vehicle. No field may be negative.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RxCarDesc {
    /// The engine's torque at full throttle, where `torque_curve` is 1.
    pub max_torque: RxReal,
    /// From 1 to 256 factors on `max_torque`, evenly spaced from `idle_rpm` to `max_rpm` and joined by straight lines.
    pub torque_curve: RxRealView,
    /// The engine never runs slower.
    pub idle_rpm: RxReal,
    /// The rev limit, above `idle_rpm`.
    pub max_rpm: RxReal,
    /// Positive.
    pub engine_inertia: RxReal,
    /// With the throttle closed, at `max_rpm`. It falls to 0 at idle.
    pub engine_brake_torque: RxReal,
    /// From 1 to 256 forward gears. Each ratio is positive, and below the one before.
    pub gear_ratios: RxRealView,
    /// Positive.
    pub reverse_ratio: RxReal,
    /// A positive factor on every gear's ratio.
    pub final_drive_ratio: RxReal,
    /// Whether the gearbox chooses among the forward gears.
    pub automatic: RxBool,
    /// Where an automatic shifts up at full throttle, from 0 at idle to 1 at the rev limit.
    pub shift_point: RxReal,
    /// How long the clutch is open for a change of gear.
    pub shift_time: RxReal,
    /// 1 drives the front wheels, 0 the rear wheels, and anything between all of them.
    pub front_torque_share: RxReal,
    /// The share of its torque that a wheel can pass to a slower one at the same end: 0 is an open differential,
    /// and 1 is locked under power.
    pub axle_locking: RxReal,
    /// The same between the front and the rear.
    pub center_locking: RxReal,
    /// What each differential can pass besides, even with no power. A large value locks them.
    pub differential_preload: RxReal,
    /// On each front wheel.
    pub front_brake_torque: RxReal,
    /// On each rear wheel.
    pub rear_brake_torque: RxReal,
    /// On each rear wheel.
    pub handbrake_torque: RxReal,
    /// Whether the foot brake stops short of locking a wheel.
    pub antilock_brakes: RxBool,
    /// Whether the engine stops short of spinning a wheel.
    pub traction_control: RxBool,
    /// Of each wheel about its axle. Positive.
    pub wheel_inertia: RxReal,
    /// The slip ratio at which a tyre grips most: above 0, and at most 1.
    pub peak_slip_ratio: RxReal,
    /// The slip angle at which a tyre grips most: above 0, and below pi/2.
    pub peak_slip_angle: RxReal,
    /// The share of that grip that a sliding tyre keeps, from 0 to 1.
    pub sliding_grip: RxReal,
    /// The force that resists rolling, for each unit of load. The ground's rolling resistance counts if it is larger.
    pub rolling_coefficient: RxReal,
    /// The air's force over the squared speed: half its density, times the drag coefficient, times the frontal area.
    pub drag: RxReal,
    /// The share of their leverage about the centre of mass with which side forces roll the car, from 0 to 1.
    pub roll_influence: RxReal,
}

/// A car's engine and gearbox after the last update.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxDrivetrainState {
    pub engine_rpm: RxReal,
    /// The gear that is in, or on its way in. -1 is reverse, and 0 neutral.
    pub gear: i32,
    pub is_shifting: RxBool,
}

const DEFAULT_MASS: Real = 1400.0;
const DEFAULT_RADIUS: Real = 0.33;
static TORQUE_CURVE: [Real; 7] = [0.6, 0.8, 0.95, 1.0, 1.0, 0.92, 0.78];
static GEAR_RATIOS: [Real; 6] = [3.4, 2.1, 1.45, 1.1, 0.88, 0.72];

/// # Safety
/// C promises that the view is of so many numbers.
unsafe fn list(
    argument: &'static str,
    view: RxRealView,
    check: impl Fn(&'static str, Real) -> Result<Real>,
) -> Result<Vec<Real>> {
    // SAFETY: the caller's promise.
    let values = unsafe { slice(argument, view.data, view.count) }?;
    if !(1..=MAX_LIST_LENGTH).contains(&values.len()) {
        let problem = format_args!("must have from 1 to {MAX_LIST_LENGTH} values, got {}", values.len());
        return Err(Error::invalid(argument, problem));
    }
    values.iter().map(|&value| check(argument, value)).collect()
}

impl RxCarDesc {
    /// # Safety
    /// As `list`, for both views.
    unsafe fn checked(&self) -> Result<CarDesc> {
        let max_torque = error::non_negative("max_torque", self.max_torque)?;
        let torque =
            |argument, factor| error::finite(argument, error::non_negative(argument, factor)? * max_torque);
        let desc = CarDesc {
            // SAFETY: the caller's promise.
            torque_curve: unsafe { list("torque_curve", self.torque_curve, torque) }?,
            idle_speed: error::non_negative("idle_rpm", self.idle_rpm)? * RPM,
            max_speed: error::positive("max_rpm", self.max_rpm)? * RPM,
            engine_inertia: error::positive("engine_inertia", self.engine_inertia)?,
            engine_brake_torque: error::non_negative("engine_brake_torque", self.engine_brake_torque)?,
            // SAFETY: the caller's promise.
            gear_ratios: unsafe { list("gear_ratios", self.gear_ratios, error::positive) }?,
            reverse_ratio: error::positive("reverse_ratio", self.reverse_ratio)?,
            final_drive_ratio: error::positive("final_drive_ratio", self.final_drive_ratio)?,
            is_automatic: self.automatic.checked("automatic")?,
            shift_point: fraction("shift_point", self.shift_point)?,
            shift_time: error::non_negative("shift_time", self.shift_time)?,
            front_torque_share: fraction("front_torque_share", self.front_torque_share)?,
            axle_locking: fraction("axle_locking", self.axle_locking)?,
            center_locking: fraction("center_locking", self.center_locking)?,
            differential_preload: error::non_negative("differential_preload", self.differential_preload)?,
            front_brake_torque: error::non_negative("front_brake_torque", self.front_brake_torque)?,
            rear_brake_torque: error::non_negative("rear_brake_torque", self.rear_brake_torque)?,
            handbrake_torque: error::non_negative("handbrake_torque", self.handbrake_torque)?,
            has_antilock_brakes: self.antilock_brakes.checked("antilock_brakes")?,
            has_traction_control: self.traction_control.checked("traction_control")?,
            wheel_inertia: error::positive("wheel_inertia", self.wheel_inertia)?,
            peak_slip_ratio: fraction(
                "peak_slip_ratio",
                error::positive("peak_slip_ratio", self.peak_slip_ratio)?,
            )?,
            peak_slip_angle: error::positive("peak_slip_angle", self.peak_slip_angle)?,
            sliding_grip: fraction("sliding_grip", self.sliding_grip)?,
            rolling_resistance: error::non_negative("rolling_coefficient", self.rolling_coefficient)?,
            drag: error::non_negative("drag", self.drag)?,
            roll_influence: fraction("roll_influence", self.roll_influence)?,
        };
        if desc.max_speed <= desc.idle_speed {
            let problem = format_args!("must be above idle_rpm, {}, got {}", self.idle_rpm, self.max_rpm);
            return Err(Error::invalid("max_rpm", problem));
        }
        if !desc.gear_ratios.is_sorted_by(|lower, higher| lower > higher) {
            return Err(Error::invalid("gear_ratios", "must fall from each gear to the next"));
        }
        if desc.peak_slip_angle >= real::PI / 2.0 {
            let problem = format_args!("must be below pi/2, got {}", desc.peak_slip_angle);
            return Err(Error::invalid("peak_slip_angle", problem));
        }
        Ok(desc)
    }
}

c_infallible!(
    /// A road car of 1,400 kg on wheels of radius 0.33 m: 300 newton metres, a six-speed automatic, all-wheel drive,
    /// anti-lock brakes and traction control. Its views are of constants in the library.
    fn DefaultCarDesc() -> RxCarDesc {
        ScaledCarDesc(DEFAULT_MASS, DEFAULT_RADIUS)
    }

    /// The default car for another mass and size of wheel, with the same acceleration, braking and top speed.
    fn ScaledCarDesc(mass: RxReal, wheel_radius: RxReal) -> RxCarDesc {
        let (weight, size) = (mass / DEFAULT_MASS, wheel_radius / DEFAULT_RADIUS);
        RxCarDesc {
            max_torque: 300.0 * weight,
            torque_curve: RxRealView { data: TORQUE_CURVE.as_ptr(), count: TORQUE_CURVE.len() },
            idle_rpm: 800.0,
            max_rpm: 6500.0,
            engine_inertia: 0.2 * weight,
            engine_brake_torque: 60.0 * weight,
            gear_ratios: RxRealView { data: GEAR_RATIOS.as_ptr(), count: GEAR_RATIOS.len() },
            reverse_ratio: 3.4,
            final_drive_ratio: 3.7 * size,
            automatic: true.into(),
            shift_point: 0.92,
            shift_time: 0.25,
            front_torque_share: 0.4,
            axle_locking: 0.25,
            center_locking: 0.25,
            differential_preload: 0.0,
            front_brake_torque: 2200.0 * weight * size,
            rear_brake_torque: 1000.0 * weight * size,
            handbrake_torque: 2500.0 * weight * size,
            antilock_brakes: true.into(),
            traction_control: true.into(),
            wheel_inertia: 1.2 * weight * size * size,
            peak_slip_ratio: 0.12,
            peak_slip_angle: 0.14,
            sliding_grip: 0.8,
            rolling_coefficient: 0.012,
            drag: 0.42 * weight,
            roll_influence: 0.5,
        }
    }

    /// A road car's suspension and tyres, for any mass. On four wheels it sags by 0.1 m.
    fn CarWheelTuning() -> RxWheelTuning {
        RxWheelTuning {
            suspension_stiffness: 25.0,
            suspension_compression: 2.0,
            suspension_damping: 2.5,
            max_suspension_travel: 5.0,
            friction_slip: 1.0,
            max_suspension_force: 1.0e12,
            side_friction_stiffness: 1.0,
        }
    }
);

c_functions!(
    /// Makes a car of the vehicle, or changes the car. It faces the way that its first wheel rolls. The wheels in
    /// its front half steer, and the others have the handbrake. They may be added before or after this call.
    fn DynamicRayCastVehicleController_SetCar(
        controller: *mut RxDynamicRayCastVehicleController,
        desc: *const RxCarDesc,
    ) -> RxStatus {
        // SAFETY: C promises that it points to a description, with good views.
        let desc = unsafe { required("desc", desc)?.checked() }.map_err(|error| error.within("desc"))?;
        share(controller)?.write()?.set_car(desc);
        Ok(())
    }

    /// These hold until they are set again. The pedals and the handbrake go from 0 to 1. `steering` is the angle of
    /// a front wheel on the centre line, up to pi/2 either way, and positive to the left. Without a car's
    /// description, it gives RX_UNSUPPORTED.
    fn DynamicRayCastVehicleController_SetDriverInput(
        controller: *mut RxDynamicRayCastVehicleController,
        throttle: RxReal,
        brake_pedal: RxReal,
        handbrake: RxReal,
        steering: RxReal,
    ) -> RxStatus {
        share(controller)?.write()?.set_driver_input(DriverInput {
            throttle,
            brake: brake_pedal,
            handbrake,
            steering,
        })
    }

    /// Moves the gear lever, which starts at 1: -1 is reverse, and 0 neutral. An automatic takes any forward gear
    /// to mean that it chooses. Without a car's description, it gives RX_UNSUPPORTED.
    fn DynamicRayCastVehicleController_SetGear(
        controller: *mut RxDynamicRayCastVehicleController,
        gear: i32,
    ) -> RxStatus {
        share(controller)?.write()?.set_gear(gear)
    }

    /// All zeros before the first update. Without a car's description, it gives RX_UNSUPPORTED.
    fn DynamicRayCastVehicleController_Drivetrain(
        controller: *const RxDynamicRayCastVehicleController,
    ) -> RxDrivetrainState {
        share(controller)?.report(|vehicle, state, _| {
            let drivetrain = state.drivetrain.unwrap_or_default();
            vehicle.check_is_car().map(|()| RxDrivetrainState {
                engine_rpm: drivetrain.engine_speed / RPM,
                gear: drivetrain.gear,
                is_shifting: (drivetrain.shift_left > 0.0).into(),
            })
        })?
    }
);
