//! A car's description, its driver's input, and the part that each wheel plays.

use super::wheel::Wheel;
use crate::control::vehicle_state::Controls;
use crate::error::{self, Error, Result};
use crate::math::{Extremes, Real, Vector, inverse_or_zero, real};

/// Radians a second in one revolution a minute.
pub const RPM: Real = real::PI / 30.0;
pub const MAX_LIST_LENGTH: usize = 256;
/// A front wheel is at least this far from the rearmost to the foremost. So a central axle counts as a rear one.
const FRONT_FRACTION: Real = 0.55;

/// The fields are those of `RxCarDesc`, but engine speeds are in radians a second.
#[derive(Clone, Debug)]
pub struct CarDesc {
    pub torque_curve: Vec<Real>,
    pub idle_speed: Real,
    pub max_speed: Real,
    pub engine_inertia: Real,
    pub engine_brake_torque: Real,
    pub gear_ratios: Vec<Real>,
    pub reverse_ratio: Real,
    pub final_drive_ratio: Real,
    pub is_automatic: bool,
    pub shift_point: Real,
    pub shift_time: Real,
    pub front_torque_share: Real,
    pub axle_locking: Real,
    pub center_locking: Real,
    pub differential_preload: Real,
    pub front_brake_torque: Real,
    pub rear_brake_torque: Real,
    pub handbrake_torque: Real,
    pub has_antilock_brakes: bool,
    pub has_traction_control: bool,
    pub wheel_inertia: Real,
    pub peak_slip_ratio: Real,
    pub peak_slip_angle: Real,
    pub sliding_grip: Real,
    pub rolling_resistance: Real,
    pub drag: Real,
    pub roll_influence: Real,
}

impl CarDesc {
    /// The numbers that decide whether a car at rest stays so.
    pub(super) fn static_values(&self) -> [Real; 4] {
        [self.rolling_resistance, self.roll_influence, self.differential_preload, self.sliding_grip]
    }

    pub(super) fn top_gear(&self) -> i32 {
        self.gear_ratios.len() as i32
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DriverInput {
    pub throttle: Real,
    pub brake: Real,
    pub handbrake: Real,
    /// In radians: the angle of a front wheel on the centre line.
    pub steering: Real,
}

impl DriverInput {
    pub(super) fn checked(self) -> Result<Self> {
        fraction("throttle", self.throttle)?;
        fraction("brake_pedal", self.brake)?;
        fraction("handbrake", self.handbrake)?;
        if error::finite("steering", self.steering)?.abs() > real::PI / 2.0 {
            let problem = format_args!("must be from -pi/2 to pi/2, got {}", self.steering);
            return Err(Error::invalid("steering", problem));
        }
        Ok(self)
    }
}

pub fn fraction(argument: &'static str, value: Real) -> Result<Real> {
    let outside = || Error::invalid(argument, format_args!("must be from 0 to 1, got {value}"));
    (0.0..=1.0).contains(&value).then_some(value).ok_or_else(outside)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WheelRole {
    pub is_front: bool,
    /// 1, or -1 if its axle points the other way than the first wheel's.
    pub sense: Real,
    /// Its share of its end's torque, and of the whole car's.
    pub end_share: Real,
    pub share: Real,
    /// How far it is ahead of the rear wheels' middle, and to the left of it.
    ahead: Real,
    left: Real,
}

pub(super) struct Car {
    pub desc: CarDesc,
    pub input: DriverInput,
    /// The gear that the driver asks for.
    pub lever: i32,
    pub roles: Vec<WheelRole>,
    wheelbase: Real,
}

impl Car {
    pub fn new(desc: CarDesc) -> Self {
        Self { desc, input: DriverInput::default(), lever: 1, roles: Vec::new(), wheelbase: 0.0 }
    }

    /// The car faces the way that its first wheel rolls.
    pub fn assign_roles(&mut self, wheels: &[Wheel]) {
        self.roles.clear();
        let Some(first) = wheels.first() else { return };
        let forward = first.mount.rolling_direction();
        let left = forward.cross(first.mount.direction);
        let along = |wheel: &Wheel| wheel.mount.connection.dot(forward);
        let rearmost = wheels.iter().map(along).fold(along(first), Real::lesser);
        let foremost = wheels.iter().map(along).fold(along(first), Real::greater);
        let is_front = |wheel: &Wheel| along(wheel) - rearmost > FRONT_FRACTION * (foremost - rearmost);
        let end = |front: bool| wheels.iter().filter(move |wheel| is_front(wheel) == front);
        let end_shares = [false, true].map(|front| inverse_or_zero(end(front).count() as Real));
        let [rear, front] = [false, true].map(|front| {
            end(front).map(|wheel| wheel.mount.connection * end_shares[usize::from(front)]).sum::<Vector>()
        });
        let front_share = if end_shares[1] > 0.0 { self.desc.front_torque_share } else { 0.0 };
        self.wheelbase = (front - rear).dot(forward);
        self.roles.extend(wheels.iter().map(|wheel| {
            let (is_front, offset) = (is_front(wheel), wheel.mount.connection - rear);
            let end_share = end_shares[usize::from(is_front)];
            WheelRole {
                is_front,
                sense: if wheel.mount.rolling_direction().dot(forward) < 0.0 { -1.0 } else { 1.0 },
                end_share,
                share: end_share * if is_front { front_share } else { 1.0 - front_share },
                ahead: offset.dot(forward),
                left: offset.dot(left),
            }
        }));
    }

    /// Adds the driver's input to a wheel's own controls. With Ackermann steering, all axles point at one centre.
    pub fn controls(&self, index: usize, own: Controls) -> Controls {
        let (role, desc, input) = (&self.roles[index], &self.desc, &self.input);
        if !role.is_front {
            return Controls {
                brake_torque: input.brake * desc.rear_brake_torque,
                handbrake_torque: input.handbrake * desc.handbrake_torque,
                ..own
            };
        }
        let (sine, cosine) = (real::sin(input.steering), real::cos(input.steering));
        Controls {
            steering: own.steering
                + real::atan2(role.ahead * sine, self.wheelbase * cosine - role.left * sine),
            brake_torque: input.brake * desc.front_brake_torque,
            ..own
        }
    }
}
