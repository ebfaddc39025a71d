//! What turns in a car, as constraint rows on the engine's speed ωₑ and the wheels' spins ωᵢ.
//!
//! With the gear ratio G and the wheels' shares of the torque sᵢ, the clutch holds G Σ sᵢ ωᵢ = ωₑ. That row alone
//! is a set of open differentials. Limited slip adds rows ωᵢ = ωⱼ, whose impulses are bounded by the clutch's.

use super::car::{Car, WheelRole};
use super::engine::EngineDrive;
use super::tyre::{Hub, MIN_SLIP_SPEED};
use super::wheel::Wheel;
use crate::control::vehicle_state::WheelState;
use crate::math::{Extremes, Real, inverse_or_zero};

/// These rows see a light wheel, where a gripping tyre ties it to the whole car. Over-relaxing makes up for that.
const OVER_RELAXATION: Real = 1.6;

/// The friction in a limited-slip differential.
#[derive(Clone, Copy)]
struct Lock {
    /// Two wheels at one end, or `None` for the front against the rear.
    wheels: Option<[usize; 2]>,
    /// Its bound, for each unit of the impulse that goes to all wheels.
    gain: Real,
    impulse: Real,
}

#[derive(Default)]
pub(super) struct Driveline {
    /// One for each wheel, on the ground or not.
    pub hubs: Vec<Hub>,
    pub engine: EngineDrive,
    locks: Vec<Lock>,
    clutch_impulse: Real,
    limiter_impulse: Real,
    /// `MIN_SLIP_SPEED` in the world's units.
    min_slip_speed: Real,
    dt: Real,
}

/// Σ cᵢ ωᵢ, and its change for a unit impulse.
fn measure(hubs: &[Hub], coefficient: impl Fn(usize) -> Real) -> (Real, Real) {
    hubs.iter().enumerate().fold((0.0, 0.0), |(speed, response), (index, hub)| {
        let coefficient = coefficient(index);
        (speed + coefficient * hub.spin, response + coefficient * coefficient / hub.inertia)
    })
}

fn apply(hubs: &mut [Hub], coefficient: impl Fn(usize) -> Real, impulse: Real) {
    hubs.iter_mut()
        .enumerate()
        .for_each(|(index, hub)| hub.spin += coefficient(index) * impulse / hub.inertia);
}

/// Adds `step` to `impulse` within a range, and returns the change.
fn accumulate(impulse: &mut Real, step: Real, [low, high]: [Real; 2]) -> Real {
    let old = std::mem::replace(impulse, (*impulse + step).greater(low).lesser(high));
    *impulse - old
}

impl Driveline {
    pub fn prepare(
        &mut self,
        car: &Car,
        engine: EngineDrive,
        wheels: &[Wheel],
        states: &[WheelState],
        length_unit: Real,
        dt: Real,
    ) {
        (self.engine, self.min_slip_speed, self.dt) = (engine, MIN_SLIP_SPEED * length_unit, dt);
        (self.clutch_impulse, self.limiter_impulse) = (0.0, 0.0);
        self.hubs.clear();
        let hub = |(wheel, state)| Hub::new(&car.desc, wheel, state, length_unit, dt);
        self.hubs.extend(wheels.iter().zip(states).map(hub));

        self.locks.clear();
        let mut last_of_end = [None; 2];
        for (index, role) in car.roles.iter().enumerate().filter(|(_, role)| role.share > 0.0) {
            if let Some(last) = last_of_end[usize::from(role.is_front)].replace(index) {
                let gain = car.desc.axle_locking * role.share;
                self.locks.push(Lock { wheels: Some([last, index]), gain, impulse: 0.0 });
            }
        }
        if last_of_end.iter().all(Option::is_some) {
            let share = car.desc.front_torque_share;
            let gain = car.desc.center_locking * share.greater(1.0 - share);
            self.locks.push(Lock { wheels: None, gain, impulse: 0.0 });
        }
    }

    /// One pass over the rows.
    pub fn solve(&mut self, car: &Car) {
        let (desc, ratio) = (&car.desc, self.engine.ratio);
        let excess = (self.engine.speed - desc.max_speed) * desc.engine_inertia;
        let cut = accumulate(&mut self.limiter_impulse, excess, [0.0, self.engine.max_cut]);
        self.engine.speed -= cut / desc.engine_inertia;
        if ratio != 0.0 && !self.hubs.is_empty() {
            let coefficient = |index: usize| ratio * car.roles[index].share * car.roles[index].sense;
            let (speed, response) = measure(&self.hubs, coefficient);
            let step = OVER_RELAXATION * (self.engine.speed - speed) / (response + 1.0 / desc.engine_inertia);
            let change = accumulate(&mut self.clutch_impulse, step, self.engine.clutch_range);
            self.engine.speed -= change / desc.engine_inertia;
            apply(&mut self.hubs, coefficient, change);
        }
        self.solve_locks(car);
        if desc.has_traction_control {
            self.control_traction(car);
        }
    }

    fn solve_locks(&mut self, car: &Car) {
        let carried = (self.clutch_impulse * self.engine.ratio).abs();
        for Lock { wheels, gain, impulse } in &mut self.locks {
            let coefficient = |index: usize| {
                let WheelRole { is_front, sense, end_share, .. } = car.roles[index];
                sense
                    * match *wheels {
                        None if is_front => end_share,
                        None => -end_share,
                        Some([first, _]) if index == first => 1.0,
                        Some([_, second]) if index == second => -1.0,
                        Some(_) => 0.0,
                    }
            };
            let bound = *gain * carried + car.desc.differential_preload * self.dt;
            let (speed, response) = measure(&self.hubs, coefficient);
            let change =
                accumulate(impulse, -OVER_RELAXATION * speed * inverse_or_zero(response), [-bound, bound]);
            apply(&mut self.hubs, coefficient, change);
        }
    }

    /// Takes from each wheel as much of its drive as would spin it past the tyre's peak.
    fn control_traction(&mut self, car: &Car) {
        let drive = self.clutch_impulse.greater(0.0) * self.engine.ratio.abs();
        for (hub, role) in self.hubs.iter_mut().zip(&car.roles) {
            let way = if self.engine.ratio < 0.0 { -role.sense } else { role.sense };
            let allowed = car.desc.peak_slip_ratio * hub.speed.abs().greater(self.min_slip_speed);
            let excess = way * hub.spin - (way * hub.speed + allowed) / hub.radius;
            let change = accumulate(&mut hub.traction_cut, excess * hub.inertia, [0.0, drive * role.share]);
            hub.spin -= way * change / hub.inertia;
        }
    }
}
