//! A ray-cast vehicle: one chassis body, with a ray for each wheel.
//!
//! An update has three stages: [`Vehicle::find_ground`] casts the rays, [`Vehicle::advance`] works out the
//! impulses, and the world applies them.

mod traction;
mod wheel;

pub use traction::TractionBody;
pub use wheel::{Controls, Mount, Tuning, Wheel, WheelContact};

use std::cell::RefCell;

use traction::{PredictedChassis, Traction};

use crate::body::{Body, BodyHandle};
use crate::collider::ColliderHandle;
use crate::error::{self, Error, Result};
use crate::math::{DIM, Real, Vector, real};
use crate::objects::Objects;
use crate::query::{Filter, Query};
use crate::settings::Settings;

/// The rate at which a wheel in the air loses its spin, per second.
const SPIN_DECAY: Real = 0.6;
/// A sleeping vehicle wakes when the ground under a wheel has risen or sunk this far, in length units.
const MAX_SLEEP_TRAVEL: Real = 1.0e-3;
/// A suspension that moves faster than this, in length units a second, keeps the vehicle awake.
const MAX_SLEEP_SUSPENSION_SPEED: Real = 0.01;
/// A dynamic body that carries a vehicle faster than this, in length units a second, keeps the vehicle awake.
const MAX_SLEEP_GROUND_SPEED: Real = 0.1;

pub struct Vehicle {
    chassis: BodyHandle,
    up_axis: usize,
    forward_axis: usize,
    wheels: Vec<Wheel>,
    speed: Real,
    /// Whether a wheel or a control has changed since the last update.
    is_edited: bool,
    /// Scratch for one update: what the rays found, and the predicate's results.
    contacts: Vec<WheelContact>,
    predicate_cache: Vec<(ColliderHandle, bool)>,
    traction: Traction,
}

impl Vehicle {
    pub fn new(chassis: BodyHandle) -> Self {
        let (wheels, contacts, predicate_cache, traction) = Default::default();
        Self {
            chassis,
            up_axis: 1,
            forward_axis: 0,
            wheels,
            speed: 0.0,
            is_edited: false,
            contacts,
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

    /// The speed along the forward axis at the last update.
    pub fn speed(&self) -> Real {
        self.speed
    }

    pub fn add_wheel(&mut self, mount: Mount, tuning: Tuning) -> Result<usize> {
        self.wheels.push(Wheel::new(mount.checked()?, tuning));
        self.is_edited = true;
        Ok(self.wheels.len() - 1)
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
        let wheel = self.wheels.get_mut(index).ok_or_else(missing)?;
        self.is_edited |= std::mem::replace(&mut wheel.controls, controls) != controls;
        Ok(())
    }

    /// The rays skip the chassis, and the filter's predicate is asked once about each collider that they meet.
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
            objects.colliders[collider.slot].parent != self.chassis.slot && ask_once(collider)
        };
        let filter = Filter { predicate: Some(&is_ground), ..*filter };
        self.contacts.clear();
        for wheel in &self.wheels {
            self.contacts.push(wheel.find_ground(chassis, &Query::new(objects, &filter))?);
        }
        Ok(())
    }

    /// Call after `find_ground`. Returns whether the chassis has to wake or stay awake.
    pub fn advance(
        &mut self,
        objects: &Objects,
        settings: &Settings,
        gravity: Vector,
        dt: Real,
    ) -> Result<bool> {
        let body = objects.body(self.chassis)?;
        let needs_wake = body.enabled && self.needs_wake(objects, body, settings.length_unit, dt);
        self.traction.clear();
        if body.enabled && (needs_wake || !body.sleeping) {
            let chassis = self.predict_chassis(objects, settings, gravity, dt);
            self.traction.solve(objects, &chassis, &self.wheels, &self.contacts);
            self.check_overflow(objects)?;
            self.traction.save_previous();
            self.move_wheels(dt);
        }
        self.speed = body.linvel.dot(body.pose.rotation * Vector::AXES[self.forward_axis]);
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
            old.ground != new.ground || (old.length - new.length).abs() > max_travel
        };
        self.is_edited
            || self.wheels.iter().zip(&self.contacts).any(|(wheel, contact)| {
                wheel.controls.engine_force != 0.0
                    || is_carried(contact)
                    || has_shifted(&wheel.stance, contact)
            })
    }

    fn predict_chassis<'a>(
        &self,
        objects: &'a Objects,
        settings: &Settings,
        gravity: Vector,
        dt: Real,
    ) -> PredictedChassis<'a> {
        let body = &objects.bodies[self.chassis.slot];
        let (step_force, step_torque) = objects.step_loads.of(self.chassis.slot);
        // Each substep accelerates and then moves, so a force adds a little over half its velocity change to the
        // mean velocity.
        let substeps =
            (settings.num_solver_iterations + usize::from(body.additional_solver_iterations)) as Real;
        let time = if body.body_type.is_dynamic() { dt * (substeps + 1.0) / (2.0 * substeps) } else { 0.0 };
        let force = body.force + step_force + gravity * (body.gravity_scale * body.mass());
        PredictedChassis {
            handle: self.chassis,
            body,
            up: body.pose.rotation * Vector::AXES[self.up_axis],
            linvel: body.linvel + body.inverse_mass() * force * time,
            angvel: body.angvel + body.inverse_inertia() * (body.torque + step_torque) * time,
            dt,
        }
    }

    fn check_overflow(&self, objects: &Objects) -> Result<()> {
        let is_finite = |solver_body: &TractionBody| {
            let body = &objects.bodies[solver_body.body.slot];
            (body.linvel + solver_body.linear).is_finite() && (body.angvel + solver_body.angular).is_finite()
        };
        let overflow = || Error::invalid("controller", "has forces so large that a velocity overflows");
        self.pushes().iter().all(is_finite).then_some(()).ok_or_else(overflow)
    }

    fn move_wheels(&mut self, dt: Real) {
        let coasting = real::exp(-SPIN_DECAY * dt);
        for (wheel, &contact) in self.wheels.iter_mut().zip(&self.contacts) {
            (wheel.stance, wheel.load) = (contact, 0.0);
            wheel.spin *= if wheel.controls.brake > 0.0 { 0.0 } else { coasting };
        }
        for constraint in &self.traction.constraints {
            let wheel = &mut self.wheels[constraint.wheel];
            wheel.load = constraint.suspension_impulse() / dt;
            wheel.spin = constraint.rolling_speed(&self.traction.bodies) / wheel.mount.radius;
        }
        self.wheels.iter_mut().for_each(|wheel| wheel.rotation += wheel.spin * dt);
        self.is_edited = false;
    }
}
