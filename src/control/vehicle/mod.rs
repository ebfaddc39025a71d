//! A ray-cast vehicle: one chassis body, with a ray for each wheel. A car adds a drivetrain and tyres that slip.
//!
//! An update has three stages: [`Vehicle::find_ground`] casts the rays, [`Vehicle::advance`] works out the
//! impulses and the next state, and the world applies the one and keeps the other.

mod car;
mod driveline;
mod engine;
mod traction;
mod tyre;
mod wheel;

pub use car::{CarDesc, DriverInput, MAX_LIST_LENGTH, RPM, fraction};
pub use traction::TractionBody;
pub use tyre::MIN_SLIP_SPEED;
pub use wheel::{Mount, Tuning, Wheel};

use std::cell::RefCell;

use car::Car;
use traction::{PredictedChassis, Traction};

use super::vehicle_state::{Controls, VehicleState, VehicleStates, WheelContact, WheelState};
use crate::body::{Body, BodyHandle};
use crate::collider::ColliderHandle;
use crate::error::{self, Error, ErrorKind, Result};
use crate::math::{DIM, Real, Vector, real};
use crate::objects::Objects;
use crate::query::{Filter, Query};
use crate::settings::Environment;

/// The rate at which a wheel in the air loses its spin, per second.
const SPIN_DECAY: Real = 0.6;
/// A sleeping vehicle wakes when the ground under a wheel has risen or sunk this far, in length units.
const MAX_SLEEP_TRAVEL: Real = 1.0e-3;
/// A suspension that moves faster than this, in length units a second, keeps the vehicle awake.
const MAX_SLEEP_SUSPENSION_SPEED: Real = 0.01;
/// A dynamic body that carries a vehicle faster than this, in length units a second, keeps the vehicle awake. So does
/// a car's tyre that turns faster.
const MAX_SLEEP_GROUND_SPEED: Real = 0.1;

pub struct Vehicle {
    chassis: BodyHandle,
    up_axis: usize,
    forward_axis: usize,
    wheels: Vec<Wheel>,
    car: Option<Car>,
    /// A hash of the wheels' mounts and tunings.
    wheels_hash: u64,
    /// What the last update gave to the world. It is only reported, and only while the world cannot be read.
    last: VehicleState,
    last_length_unit: Real,
    /// Scratch for one update: the state in the making, each wheel's controls with what its ray found, and the
    /// predicate's results.
    next: VehicleState,
    found: Vec<(Controls, WheelContact)>,
    predicate_cache: Vec<(ColliderHandle, bool)>,
    traction: Traction,
}

/// FNV-1a, a number at a time. Snapshots hold its results, so it must not change.
fn hash(seed: u64, values: impl IntoIterator<Item = Real>) -> u64 {
    values
        .into_iter()
        .fold(seed, |hash, value| (hash ^ (value + 0.0).to_bits() as u64).wrapping_mul(0x100_0000_01b3))
}

impl Vehicle {
    pub fn new(chassis: BodyHandle) -> Self {
        let (wheels, last, next, found, predicate_cache, traction) = Default::default();
        Self {
            chassis,
            up_axis: 1,
            forward_axis: 0,
            wheels,
            car: None,
            wheels_hash: 1,
            last,
            last_length_unit: 1.0,
            next,
            found,
            predicate_cache,
            traction,
        }
    }

    pub fn chassis(&self) -> BodyHandle {
        self.chassis
    }

    pub fn wheels(&self) -> &[Wheel] {
        &self.wheels
    }

    fn key(&self) -> u64 {
        self.wheels.first().map_or(0, |wheel| hash(1, wheel.mount.connection.to_array()))
    }

    /// Its state among a world's, which has none before the first update.
    pub fn state_in<'a>(&self, states: &'a VehicleStates) -> Option<&'a VehicleState> {
        states.get(self.chassis.slot, self.key())
    }

    pub fn last_state(&self) -> &VehicleState {
        &self.last
    }

    pub fn last_length_unit(&self) -> Real {
        self.last_length_unit
    }

    pub fn add_wheel(&mut self, mount: Mount, tuning: Tuning) -> Result<usize> {
        let wheel = Wheel { mount: mount.checked()?, tuning, controls: Controls::default() };
        self.wheels_hash = hash(self.wheels_hash, wheel.values());
        self.wheels.push(wheel);
        self.car.iter_mut().for_each(|car| car.assign_roles(&self.wheels));
        Ok(self.wheels.len() - 1)
    }

    /// A car keeps its driver's input and its gear.
    pub fn set_car(&mut self, desc: CarDesc) {
        let mut car = Car::new(desc);
        if let Some(old) = &self.car {
            (car.input, car.lever) = (old.input, old.lever);
        }
        car.assign_roles(&self.wheels);
        self.car = Some(car);
    }

    pub fn check_is_car(&self) -> Result<()> {
        self.car.as_ref().map(drop).ok_or_else(no_car)
    }

    pub fn set_driver_input(&mut self, input: DriverInput) -> Result<()> {
        self.car.as_mut().ok_or_else(no_car)?.input = input.checked()?;
        Ok(())
    }

    pub fn set_gear(&mut self, gear: i32) -> Result<()> {
        let car = self.car.as_mut().ok_or_else(no_car)?;
        let top = car.desc.top_gear();
        if !(-1..=top).contains(&gear) {
            return Err(Error::invalid("gear", format_args!("must be from -1 to {top}, got {gear}")));
        }
        car.lever = gear;
        Ok(())
    }

    pub fn set_axes(&mut self, up: usize, forward: usize) -> Result<()> {
        if error::within_range("up", up, 0, DIM - 1)? == error::within_range("forward", forward, 0, DIM - 1)?
        {
            return Err(Error::invalid("forward", "must differ from up"));
        }
        (self.up_axis, self.forward_axis) = (up, forward);
        Ok(())
    }

    pub fn set_controls(&mut self, index: usize, controls: Controls) -> Result<()> {
        error::finite("steering", controls.steering)?;
        error::finite("engine_force", controls.engine_force)?;
        error::non_negative("brake", controls.brake)?;
        let count = self.wheels.len();
        let missing = || Error::invalid("index", format_args!("must be below {count}, got {index}"));
        self.wheels.get_mut(index).ok_or_else(missing)?.controls = controls;
        Ok(())
    }

    /// The rays skip the chassis, and a car's skip sensors. The filter's predicate is asked once about each other
    /// collider that they meet.
    pub fn find_ground(&mut self, objects: &Objects, filter: &Filter) -> Result<()> {
        let chassis = objects.body(self.chassis)?;
        self.predicate_cache.clear();
        let predicate_cache = RefCell::new(&mut self.predicate_cache);
        let ask_once = |collider: ColliderHandle| {
            let Some(predicate) = filter.predicate else { return true };
            let mut predicate_cache = predicate_cache.borrow_mut();
            predicate_cache.iter().find(|known| known.0 == collider).map(|known| known.1).unwrap_or_else(
                || {
                    let is_accepted = predicate(collider);
                    predicate_cache.push((collider, is_accepted));
                    is_accepted
                },
            )
        };
        let is_ground = |collider: ColliderHandle| {
            let found = &objects.colliders[collider.slot];
            found.parent != self.chassis.slot
                && !(found.is_sensor && self.car.is_some())
                && ask_once(collider)
        };
        let filter = Filter { predicate: Some(&is_ground), ..*filter };
        self.found.clear();
        for (index, wheel) in self.wheels.iter().enumerate() {
            let controls =
                self.car.as_ref().map_or(wheel.controls, |car| car.controls(index, wheel.controls));
            let contact = wheel.find_ground(chassis, controls.steering, &Query::new(objects, &filter))?;
            self.found.push((controls, contact));
        }
        Ok(())
    }

    /// Call after `find_ground`. The step will have so many `substeps`. Returns whether the chassis has to wake or
    /// stay awake.
    pub fn advance(
        &mut self,
        objects: &Objects,
        states: &VehicleStates,
        environment: &Environment,
        substeps: usize,
        dt: Real,
    ) -> Result<bool> {
        let body = objects.body(self.chassis)?;
        let length_unit = environment.settings.length_unit;
        let build = self
            .car
            .as_ref()
            .map_or(self.wheels_hash, |car| hash(self.wheels_hash, car.desc.static_values()));
        self.next.clone_from(self.state_in(states).unwrap_or(&VehicleState::default()));
        let needs_wake =
            body.enabled && (self.next.build != build || self.needs_wake(objects, body, length_unit, dt));
        (self.next.chassis, self.next.key) = (self.chassis.slot, self.key());
        self.next.speed = body.linvel.dot(body.pose.rotation * Vector::AXES[self.forward_axis]);
        self.traction.clear();
        if body.enabled && (needs_wake || !body.sleeping) {
            self.next.build = build;
            self.place_wheels(objects, body, length_unit, dt);
            self.run_engine(length_unit, dt);
            let chassis = self.predict_chassis(objects, environment, substeps, dt);
            self.traction.solve(objects, &chassis, &self.wheels, self.car.as_ref(), &self.next);
            self.move_wheels(body, dt);
        } else if body.enabled {
            self.rest(dt);
        }
        self.check_overflow(objects)?;
        std::mem::swap(&mut self.last, &mut self.next);
        self.last_length_unit = length_unit;
        Ok(needs_wake)
    }

    /// The changes of velocity that `advance` found.
    pub fn pushes(&self) -> &[TractionBody] {
        &self.traction.bodies
    }

    fn needs_wake(&self, objects: &Objects, chassis: &Body, length_unit: Real, dt: Real) -> bool {
        let is_carried = |contact: &WheelContact| {
            let moves = |ground: &Body| {
                let max_speed =
                    if ground.body_type.is_dynamic() { MAX_SLEEP_GROUND_SPEED * length_unit } else { 0.0 };
                ground.velocity_at_point(contact.point).length() > max_speed
            };
            contact.ground_body(objects).is_some_and(moves) || contact.belt_velocity(objects) != Vector::ZERO
        };
        let max_travel =
            length_unit * if chassis.sleeping { MAX_SLEEP_TRAVEL } else { MAX_SLEEP_SUSPENSION_SPEED * dt };
        let has_shifted = |old: &WheelContact, new: &WheelContact| {
            old.ground != new.ground || (old.clearance - new.clearance).abs() > max_travel
        };
        let is_spinning = |(wheel, state): (&Wheel, &WheelState)| {
            state.spin.abs() * wheel.mount.radius > MAX_SLEEP_GROUND_SPEED * length_unit
        };
        let is_running = |car: &Car| {
            car.input.throttle > 0.0 || self.wheels.iter().zip(&self.next.wheels).any(is_spinning)
        };
        self.car.as_ref().is_some_and(is_running)
            || self.next.wheels.iter().zip(&self.found).any(|(old, (controls, contact))| {
                controls.engine_force != 0.0
                    || *controls != old.controls
                    || is_carried(contact)
                    || has_shifted(&old.stance, contact)
            })
    }

    /// A car's new wheel starts out rolling, so a car that is made in motion does not skid.
    fn place_wheels(&mut self, objects: &Objects, chassis: &Body, length_unit: Real, dt: Real) {
        let known = self.next.wheels.len();
        self.next.wheels.resize(self.wheels.len(), WheelState::default());
        for (index, (state, &(controls, contact))) in self.next.wheels.iter_mut().zip(&self.found).enumerate()
        {
            if self.car.is_some() {
                state.creep = self.wheels[index].creep(objects, state, &contact, length_unit, dt);
            }
            (state.controls, state.stance) = (controls, contact);
            if index >= known && self.car.is_some() {
                let ground = contact
                    .ground_body(objects)
                    .map_or(Vector::ZERO, |it| it.velocity_at_point(contact.point));
                state.velocity = contact.along_tyre(chassis.velocity_at_point(contact.point) - ground);
                state.spin = state.velocity[0] / self.wheels[index].mount.radius;
            }
        }
    }

    fn run_engine(&mut self, length_unit: Real, dt: Real) {
        let Some(car) = &self.car else {
            self.next.drivetrain = None;
            self.next.wheels.iter_mut().for_each(|wheel| wheel.creep = Vector::ZERO);
            return;
        };
        let driven = self.wheels.iter().zip(&self.next.wheels).zip(&car.roles);
        let rolling_spin = driven
            .map(|((wheel, state), role)| role.share * role.sense * state.velocity[0] / wheel.mount.radius)
            .sum();
        let drivetrain = self.next.drivetrain.get_or_insert_with(|| car.start_engine(rolling_spin));
        let engine = car.run_engine(drivetrain, rolling_spin, dt);
        self.traction.driveline.prepare(car, engine, &self.wheels, &self.next.wheels, length_unit, dt);
    }

    /// While the chassis sleeps, a car's engine still runs down and its gears still change.
    fn rest(&mut self, dt: Real) {
        self.next.wheels.iter_mut().for_each(|wheel| (wheel.spin, wheel.velocity) = (0.0, [0.0; 2]));
        if let (Some(car), Some(drivetrain)) = (&self.car, &mut self.next.drivetrain) {
            drivetrain.engine_speed = car.run_engine(drivetrain, 0.0, dt).speed;
        }
    }

    fn predict_chassis<'a>(
        &self,
        objects: &'a Objects,
        environment: &Environment,
        substeps: usize,
        dt: Real,
    ) -> PredictedChassis<'a> {
        let body = &objects.bodies[self.chassis.slot];
        let (step_force, step_torque) = objects.step_loads.of(self.chassis.slot);
        // Each substep accelerates and then moves, so a force adds a little over half its velocity change to the
        // mean velocity.
        let substeps = substeps as Real;
        let time = if body.body_type.is_dynamic() { dt * (substeps + 1.0) / (2.0 * substeps) } else { 0.0 };
        let force = body.force + step_force + environment.gravity * (body.gravity_scale * body.mass());
        let up = match (&self.car, self.wheels.first()) {
            (Some(_), Some(wheel)) => -wheel.mount.direction,
            _ => Vector::AXES[self.up_axis],
        };
        // Drag is implicit, so it never reverses the motion.
        let drag = self.car.as_ref().filter(|_| time > 0.0).map_or(Vector::ZERO, |car| {
            let rate = body.inverse_mass() * (car.desc.drag * body.linvel.length() * dt);
            -body.linvel * rate / (Vector::ONE + rate)
        });
        PredictedChassis {
            handle: self.chassis,
            body,
            up: body.pose.rotation * up,
            linvel: body.linvel + body.inverse_mass() * force * time,
            angvel: body.angvel + body.inverse_inertia() * (body.torque + step_torque) * time,
            drag,
            length_unit: environment.settings.length_unit,
            dt,
        }
    }

    fn check_overflow(&self, objects: &Objects) -> Result<()> {
        let is_finite = |solver_body: &TractionBody| {
            let body = &objects.bodies[solver_body.body.slot];
            (body.linvel + solver_body.linear).is_finite() && (body.angvel + solver_body.angular).is_finite()
        };
        let overflow = || Error::invalid("controller", "has forces so large that a velocity overflows");
        (self.pushes().iter().all(is_finite) && self.next.is_finite()).then_some(()).ok_or_else(overflow)
    }

    fn move_wheels(&mut self, chassis: &Body, dt: Real) {
        let (Traction { bodies, constraints, driveline }, next) = (&self.traction, &mut self.next);
        let coasting = real::exp(-SPIN_DECAY * dt);
        for state in &mut next.wheels {
            (state.load, state.force) = (0.0, [0.0; 2]);
            state.velocity = state.stance.along_tyre(chassis.velocity_at_point(state.stance.point));
            state.spin *= if state.controls.brake > 0.0 { 0.0 } else { coasting };
        }
        for constraint in constraints {
            let index = constraint.wheel;
            constraint.report(bodies, self.wheels[index].mount.radius, dt, &mut next.wheels[index]);
        }
        if let Some(drivetrain) = &mut next.drivetrain {
            drivetrain.engine_speed = driveline.engine.speed;
            for (state, hub) in next.wheels.iter_mut().zip(&driveline.hubs) {
                state.spin = hub.spin * if state.stance.ground.is_some() { 1.0 } else { coasting };
            }
        }
        next.wheels.iter_mut().for_each(|state| state.rotation += state.spin * dt);
        next.pushes.clear();
        next.pushes.extend(self.traction.ground_pushes());
    }
}

fn no_car() -> Error {
    Error::new(ErrorKind::Unsupported, "controller", "has no drivetrain: call SetCar first")
}
