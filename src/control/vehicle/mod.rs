//! A vehicle that is one body, borne by wheels that are rays.
//!
//! An update has three stages: [`Vehicle::find_ground`] casts the rays, [`Vehicle::advance`] works out the
//! impulses, and the world applies them.

mod traction;
mod wheel;

pub use traction::Party;
pub use wheel::{Controls, Mount, Stance, Tuning, Wheel};

use std::cell::RefCell;

use traction::{Outlook, Traction};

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
const WAKING_TRAVEL: Real = 1.0e-3;
/// A suspension that moves faster than this, in length units a second, keeps the vehicle awake.
const SETTLED_SPEED: Real = 0.01;
/// A dynamic body that carries a vehicle faster than this, in length units a second, keeps it awake.
const WAKING_SPEED: Real = 0.1;

pub struct Vehicle {
    chassis: BodyHandle,
    up_axis: usize,
    forward_axis: usize,
    wheels: Vec<Wheel>,
    speed: Real,
    /// Whether a wheel or a control has changed since the last update.
    is_edited: bool,
    /// Within an update: what the rays found, and what the predicate has said.
    stances: Vec<Stance>,
    verdicts: Vec<(ColliderHandle, bool)>,
    traction: Traction,
}

impl Vehicle {
    pub fn new(chassis: BodyHandle) -> Self {
        let (wheels, stances, verdicts, traction) = Default::default();
        Self {
            chassis,
            up_axis: 1,
            forward_axis: 0,
            wheels,
            speed: 0.0,
            is_edited: false,
            stances,
            verdicts,
            traction,
        }
    }

    pub fn chassis(&self) -> BodyHandle {
        self.chassis
    }

    pub fn wheels(&self) -> &[Wheel] {
        &self.wheels
    }

    /// Along the forward axis, as the last update found it.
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
        self.verdicts.clear();
        let verdicts = RefCell::new(&mut self.verdicts);
        let ask_once = |collider: ColliderHandle| {
            let Some(predicate) = filter.predicate else { return true };
            let mut verdicts = verdicts.borrow_mut();
            verdicts.iter().find(|known| known.0 == collider).map(|known| known.1).unwrap_or_else(|| {
                let verdict = predicate(collider);
                verdicts.push((collider, verdict));
                verdict
            })
        };
        let is_ground = |collider: ColliderHandle| {
            objects.colliders[collider.slot].parent != self.chassis.slot && ask_once(collider)
        };
        let filter = Filter { predicate: Some(&is_ground), ..*filter };
        self.stances.clear();
        for wheel in &self.wheels {
            self.stances.push(wheel.find_ground(chassis, &Query::new(objects, &filter))?);
        }
        Ok(())
    }

    /// Follows `find_ground`. Returns whether the chassis has to wake or stay awake.
    pub fn advance(
        &mut self,
        objects: &Objects,
        settings: &Settings,
        gravity: Vector,
        dt: Real,
    ) -> Result<bool> {
        let body = objects.body(self.chassis)?;
        let is_stirred = body.enabled && self.is_stirred(objects, body, settings.length_unit, dt);
        self.traction.clear();
        if body.enabled && (is_stirred || !body.sleeping) {
            let outlook = self.outlook(objects, settings, gravity, dt);
            self.traction.solve(objects, &outlook, &self.wheels, &self.stances);
            self.refuse_overflow(objects)?;
            self.traction.remember();
            self.move_wheels(dt);
        }
        self.speed = body.linvel.dot(body.pose.rotation * Vector::AXES[self.forward_axis]);
        Ok(is_stirred)
    }

    /// The changes of velocity that `advance` found.
    pub fn pushes(&self) -> &[Party] {
        &self.traction.parties
    }

    fn is_stirred(&self, objects: &Objects, chassis: &Body, length_unit: Real, dt: Real) -> bool {
        let is_carried = |stance: &Stance| {
            let moves = |ground: &Body| {
                let calm_speed = if ground.body_type.is_dynamic() { WAKING_SPEED * length_unit } else { 0.0 };
                ground.velocity_at_point(stance.point).length() > calm_speed
            };
            stance.ground_body(objects).is_some_and(moves) || stance.belt_velocity(objects) != Vector::ZERO
        };
        let calm_travel = length_unit * if chassis.sleeping { WAKING_TRAVEL } else { SETTLED_SPEED * dt };
        let has_shifted = |old: &Stance, new: &Stance| {
            old.ground != new.ground || (old.length - new.length).abs() > calm_travel
        };
        self.is_edited
            || self.wheels.iter().zip(&self.stances).any(|(wheel, stance)| {
                wheel.controls.engine_force != 0.0 || is_carried(stance) || has_shifted(&wheel.stance, stance)
            })
    }

    fn outlook<'a>(
        &self,
        objects: &'a Objects,
        settings: &Settings,
        gravity: Vector,
        dt: Real,
    ) -> Outlook<'a> {
        let body = &objects.bodies[self.chassis.slot];
        let (step_force, step_torque) = objects.step_loads.of(self.chassis.slot);
        // Each substep accelerates and then moves, so a force adds a little over half its gain to the mean.
        let substeps =
            (settings.num_solver_iterations + usize::from(body.additional_solver_iterations)) as Real;
        let time = if body.body_type.is_dynamic() { dt * (substeps + 1.0) / (2.0 * substeps) } else { 0.0 };
        let force = body.force + step_force + gravity * (body.gravity_scale * body.mass());
        Outlook {
            handle: self.chassis,
            body,
            up: body.pose.rotation * Vector::AXES[self.up_axis],
            linvel: body.linvel + body.inverse_mass() * force * time,
            angvel: body.angvel + body.inverse_inertia() * (body.torque + step_torque) * time,
            dt,
        }
    }

    fn refuse_overflow(&self, objects: &Objects) -> Result<()> {
        let is_finite = |party: &Party| {
            let body = &objects.bodies[party.body.slot];
            (body.linvel + party.linear).is_finite() && (body.angvel + party.angular).is_finite()
        };
        let overflow = || Error::invalid("controller", "has forces so large that a velocity overflows");
        self.pushes().iter().all(is_finite).then_some(()).ok_or_else(overflow)
    }

    fn move_wheels(&mut self, dt: Real) {
        let coasting = real::exp(-SPIN_DECAY * dt);
        for (wheel, &stance) in self.wheels.iter_mut().zip(&self.stances) {
            (wheel.stance, wheel.load) = (stance, 0.0);
            wheel.spin *= if wheel.controls.brake > 0.0 { 0.0 } else { coasting };
        }
        for footing in &self.traction.footings {
            let wheel = &mut self.wheels[footing.wheel];
            wheel.load = footing.support_impulse() / dt;
            wheel.spin = footing.rolling_speed(&self.traction.parties) / wheel.mount.radius;
        }
        self.wheels.iter_mut().for_each(|wheel| wheel.rotation += wheel.spin * dt);
        self.is_edited = false;
    }
}
