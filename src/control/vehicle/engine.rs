//! A car's engine, clutch and gearbox: the gear, and the impulses that they can give in one update.
//!
//! The clutch works by itself. It passes on only what leaves the engine at its biting speed, so the engine never
//! stalls, and the car does not creep at idle.

use super::car::{Car, CarDesc};
use crate::control::vehicle_state::Drivetrain;
use crate::math::{Extremes, Real};

/// At full throttle the clutch bites this far from idle to the rev limit.
const BITING_POINT: Real = 0.25;
/// The most torque that the clutch passes at full throttle, as a multiple of the engine's peak.
const DRIVE_CAPACITY: Real = 1.5;
/// The same for speeding the engine up, beyond its own braking. More would lock the wheels at a downshift.
const OVERRUN_CAPACITY: Real = 0.25;
/// With the throttle closed, an automatic shifts up at this fraction of its shift point.
const COASTING_SHIFT: Real = 0.45;
/// It shifts down if the engine would then turn at under this fraction of the speed for shifting up.
const DOWNSHIFT_MARGIN: Real = 0.75;

/// The engine's side of the driveline in one update. Impulses are angular, at the crankshaft.
#[derive(Clone, Copy, Default)]
pub(super) struct EngineDrive {
    /// The engine's speed at the end of the update, if nothing loads it.
    pub speed: Real,
    /// The most that the rev limiter can take away.
    pub max_cut: Real,
    pub clutch_range: [Real; 2],
    /// The engine's turns for one of the wheels. It is negative in reverse, and 0 with no gear in.
    pub ratio: Real,
}

impl CarDesc {
    fn ratio(&self, gear: i32) -> Real {
        self.final_drive_ratio
            * match gear {
                ..0 => -self.reverse_ratio,
                0 => 0.0,
                _ => self.gear_ratios[gear as usize - 1],
            }
    }

    fn engine_speed_at(&self, fraction: Real) -> Real {
        self.idle_speed + (self.max_speed - self.idle_speed) * fraction
    }

    /// The torque at full throttle, `fraction` of the way from idle to the rev limit.
    fn torque_at(&self, fraction: Real) -> Real {
        let last = self.torque_curve.len() - 1;
        let place = fraction * last as Real;
        let index = (place as usize).min(last);
        let (low, high) = (self.torque_curve[index], self.torque_curve[(index + 1).min(last)]);
        low + (high - low) * (place - index as Real)
    }
}

impl Car {
    /// `rolling_spin` is what the driven wheels' spin would be without slip, so wheelspin causes no shift.
    fn wanted_gear(&self, present: i32, rolling_spin: Real) -> i32 {
        let desc = &self.desc;
        if !desc.is_automatic || self.lever <= 0 {
            return self.lever.min(desc.top_gear());
        }
        let eagerness = COASTING_SHIFT + (1.0 - COASTING_SHIFT) * self.input.throttle;
        let upshift_speed = desc.engine_speed_at(desc.shift_point * eagerness);
        let mut gear = present.max(1);
        while gear < desc.top_gear() && rolling_spin * desc.ratio(gear) > upshift_speed {
            gear += 1;
        }
        while gear > 1 && rolling_spin * desc.ratio(gear - 1) < DOWNSHIFT_MARGIN * upshift_speed {
            gear -= 1;
        }
        gear
    }

    /// A new car idles, with its gear in.
    pub fn start_engine(&self, rolling_spin: Real) -> Drivetrain {
        let (desc, gear) = (&self.desc, self.wanted_gear(0, rolling_spin));
        let engine_speed = (rolling_spin * desc.ratio(gear)).greater(desc.idle_speed).lesser(desc.max_speed);
        Drivetrain { engine_speed, gear, shift_left: 0.0 }
    }

    /// Returns the fraction of the update for which the gear is in, so a shift takes as long at any step rate.
    fn shift(&self, drivetrain: &mut Drivetrain, rolling_spin: Real, dt: Real) -> Real {
        // The description may have changed since the last update.
        drivetrain.gear = drivetrain.gear.clamp(-1, self.desc.top_gear());
        drivetrain.shift_left = drivetrain.shift_left.clamp(0.0, self.desc.shift_time);
        let gear = self.wanted_gear(drivetrain.gear, rolling_spin);
        if gear != drivetrain.gear {
            drivetrain.gear = gear;
            // Changing one's mind in mid-shift does not start the shift again.
            if drivetrain.shift_left == 0.0 && gear != 0 {
                drivetrain.shift_left = self.desc.shift_time;
            }
        }
        let open_time = drivetrain.shift_left.lesser(dt);
        drivetrain.shift_left -= open_time;
        1.0 - open_time / dt
    }

    pub fn run_engine(&self, drivetrain: &mut Drivetrain, rolling_spin: Real, dt: Real) -> EngineDrive {
        let desc = &self.desc;
        let engaged = self.shift(drivetrain, rolling_spin, dt);
        let throttle = self.input.throttle * engaged;
        let start = drivetrain.engine_speed.greater(desc.idle_speed);
        let revs = ((start - desc.idle_speed) / (desc.max_speed - desc.idle_speed)).lesser(1.0);
        let (full, braking) = (desc.torque_at(revs), desc.engine_brake_torque * revs);
        let impulse = (throttle * full - (1.0 - throttle) * braking) * dt;
        let speed = (start + impulse / desc.engine_inertia).greater(desc.idle_speed);

        let peak = desc.torque_curve.iter().copied().fold(0.0, Real::greater);
        let spare = (speed - desc.engine_speed_at(BITING_POINT * throttle)) * desc.engine_inertia;
        EngineDrive {
            speed,
            max_cut: throttle * (full + braking) * dt,
            clutch_range: [
                -(desc.engine_brake_torque + OVERRUN_CAPACITY * peak) * engaged * dt,
                spare.greater(0.0).lesser(DRIVE_CAPACITY * peak * throttle * dt),
            ],
            ratio: if engaged > 0.0 { desc.ratio(drivetrain.gear) } else { 0.0 },
        }
    }
}
