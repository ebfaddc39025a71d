//! A car's spinning wheel, with its brake and its tyre.
//!
//! The tyre slips at u = (v - ω r, sideways speed). Its slip is σ = |(u₁ / κ, u₂ / tan α)| / |v|, where κ and α are
//! the slip ratio and the slip angle of most grip. Under the load N its force is μ N f(σ), where f = σ (2 - σ) up to
//! σ = 1, and then falls smoothly to the sliding grip.
//!
//! The rising part is solved implicitly, as a row u = -c λ whose compliance c is in proportion to |v|. So it is stable
//! at any step, and at a standstill it is rigid static friction. The falling part bounds |λ|, by the last update's slip.

use super::car::CarDesc;
use super::traction::length;
use super::wheel::Wheel;
use crate::control::vehicle_state::WheelState;
use crate::math::{Extremes, Real, real};

/// Where a slip is compared with the speed, a lower speed counts as this many length units a second.
pub const MIN_SLIP_SPEED: Real = 1.0;
/// The slip from which a tyre has only its sliding grip.
const SLIDING_SLIP: Real = 4.0;
/// Anti-lock brakes let the wheel stop under this speed, in length units a second.
const MIN_ANTILOCK_SPEED: Real = 1.0;
const NEWTON_ITERATIONS: usize = 4;

/// One direction of a tyre's contact, as the chassis and the ground respond to it.
#[derive(Clone, Copy)]
pub(super) struct TyreAxis {
    /// The hub's speed over the ground without the tyre's impulse, and its change for a unit impulse.
    pub free_speed: Real,
    pub response: Real,
    pub impulse: Real,
}

/// A wheel's rotation during one update. Impulses are angular.
#[derive(Clone, Copy)]
pub(super) struct Hub {
    pub spin: Real,
    pub inertia: Real,
    pub radius: Real,
    /// Forwards, over the ground.
    pub speed: Real,
    pub traction_cut: Real,
    brake: Real,
    max_brake: Real,
    is_antilock: bool,
    /// κ and tan α.
    peak_slips: [Real; 2],
    /// The fraction of its most grip that the tyre has.
    grip: Real,
}

impl Hub {
    pub fn new(desc: &CarDesc, wheel: &Wheel, state: &WheelState, length_unit: Real, dt: Real) -> Self {
        let (controls, radius, [speed, side_speed]) = (state.controls, wheel.mount.radius, state.velocity);
        let peak_slips = [desc.peak_slip_ratio, real::tan(desc.peak_slip_angle)];
        let slip = length((speed - state.spin * radius) / peak_slips[0], side_speed / peak_slips[1])
            / speed.abs().greater(MIN_SLIP_SPEED * length_unit);
        let sliding = ((slip - 1.0) / (SLIDING_SLIP - 1.0)).greater(0.0).lesser(1.0);
        Self {
            spin: state.spin + controls.engine_force * radius * dt / desc.wheel_inertia,
            inertia: desc.wheel_inertia,
            radius,
            speed,
            traction_cut: 0.0,
            brake: 0.0,
            max_brake: (controls.brake_torque + controls.handbrake_torque) * dt + controls.brake * radius,
            is_antilock: desc.has_antilock_brakes
                && controls.handbrake_torque == 0.0
                && controls.brake == 0.0
                && speed.abs() > MIN_ANTILOCK_SPEED * length_unit,
            peak_slips,
            grip: 1.0 - (1.0 - desc.sliding_grip) * sliding * sliding * (3.0 - 2.0 * sliding),
        }
    }

    /// The spin that the brake aims at, and the range of its impulse.
    fn brake_row(&self, resistance: Real) -> (Real, [Real; 2]) {
        let most = self.max_brake + resistance;
        if !self.is_antilock {
            return (0.0, [-most, most]);
        }
        let range = if self.speed > 0.0 { [-most, 0.0] } else { [0.0, most] };
        (self.speed * (1.0 - self.peak_slips[0]) / self.radius, range)
    }

    /// `resistance` is the rolling resistance's impulse.
    pub fn solve_brake(&mut self, resistance: Real) {
        let (target, [low, high]) = self.brake_row(resistance);
        let brake = (self.brake + (target - self.spin) * self.inertia).greater(low).lesser(high);
        self.spin += (brake - std::mem::replace(&mut self.brake, brake)) / self.inertia;
    }

    /// Solves the tyre and the brake as one block, since the wheel between them is far lighter than the car.
    /// `friction` is the impulse μ N dt. Returns the tyre's impulses: forwards, then sideways.
    pub fn solve_tyre(&mut self, axes: [TyreAxis; 2], friction: Real, resistance: Real) -> [Real; 2] {
        let speeds = axes.map(|axis| axis.free_speed + axis.response * axis.impulse);
        self.speed = speeds[0];
        let slip_speed = length(
            (speeds[0] - self.spin * self.radius) / self.peak_slips[0],
            speeds[1] / self.peak_slips[1],
        );
        let slip = if slip_speed < self.speed.abs() { slip_speed / self.speed.abs() } else { 1.0 };
        self.spin += (self.radius * axes[0].impulse - std::mem::take(&mut self.brake)) / self.inertia;

        let compliances = self.peak_slips.map(|peak| peak * self.speed.abs() / (friction * (2.0 - slip)));
        let responses = [0, 1].map(|axis| axes[axis].response + compliances[axis]);
        let is_solvable = responses.iter().all(|response| response.is_finite() && *response > 0.0);
        let impulses = if is_solvable {
            self.bounded_impulses(
                axes.map(|axis| axis.free_speed),
                responses,
                friction * self.grip,
                resistance,
            )
        } else {
            [0.0; 2]
        };
        self.spin -= self.radius * impulses[0] / self.inertia;
        self.solve_brake(resistance);
        impulses
    }

    /// A sliding tyre gets the same further compliance on both axes, which turns its force against its slip. Newton's
    /// method finds it from 1 / |λ|, which is nearly linear in it.
    fn bounded_impulses(
        &self,
        free_speeds: [Real; 2],
        mut responses: [Real; 2],
        bound: Real,
        resistance: Real,
    ) -> [Real; 2] {
        let (target, [low, high]) = self.brake_row(resistance);
        let mut impulses = [0.0; 2];
        for _ in 0..NEWTON_ITERATIONS {
            // First suppose that the brake holds the wheel at its target.
            let mut slopes = responses;
            let mut forward = (target * self.radius - free_speeds[0]) / slopes[0];
            let needed = (target - self.spin) * self.inertia + self.radius * forward;
            if needed < low || needed > high {
                let spin = self.spin + needed.greater(low).lesser(high) / self.inertia;
                slopes[0] += self.radius * self.radius / self.inertia;
                forward = (spin * self.radius - free_speeds[0]) / slopes[0];
            }
            let side = -free_speeds[1] / slopes[1];
            let size = length(forward, side);
            if size <= bound {
                return [forward, side];
            }
            let unit = [forward / size, side / size];
            impulses = unit.map(|component| component * bound);
            let step = (size / bound - 1.0) / (unit[0] * unit[0] / slopes[0] + unit[1] * unit[1] / slopes[1]);
            if !step.is_finite() {
                break;
            }
            responses = responses.map(|response| response + step);
        }
        impulses
    }
}
