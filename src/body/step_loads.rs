//! Forces, torques and added masses that last one step. They are kept apart from the bodies, since few have any.

use super::Body;
use crate::arena::{Arena, SlotSet};
use crate::journal::{Journaled, rewind};
use crate::math::{ANG_ZERO, AngVector, Real, Vector};

/// A force at the centre of mass and a torque, in the world's frame.
pub type Wrench = (Vector, AngVector);

#[derive(Clone, Copy, PartialEq)]
struct StepLoad {
    wrench: Wrench,
    /// As a multiple of the body's own mass and inertia. It has no weight.
    added_mass: Real,
}

const NONE: StepLoad = StepLoad { wrench: (Vector::ZERO, ANG_ZERO), added_mass: 0.0 };

/// What `add_to_bodies` changes in a body.
struct Persistent {
    wrench: Wrench,
    inverses: (Real, AngVector),
    gravity_scale: Real,
}

#[derive(Default)]
pub struct StepLoads {
    loaded: SlotSet,
    /// By body slot. An entry is meaningless unless the body is in `loaded`.
    loads: Journaled<StepLoad>,
    /// The bodies' own values, saved between `add_to_bodies` and `restore_bodies`.
    persistent: Vec<Persistent>,
}

rewind!(StepLoads { loaded, loads } scratch { persistent });

impl StepLoads {
    fn load_of(&self, body: u32) -> StepLoad {
        if self.loaded.contains(body) { self.loads[body as usize] } else { NONE }
    }

    pub fn of(&self, body: u32) -> Wrench {
        self.load_of(body).wrench
    }

    pub fn added_mass_of(&self, body: u32) -> Real {
        self.load_of(body).added_mass
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, Wrench)> {
        self.loaded.iter().map(|&body| (body, self.of(body)))
    }

    pub fn added_masses(&self) -> impl Iterator<Item = (u32, Real)> {
        self.loaded.iter().map(|&body| (body, self.added_mass_of(body))).filter(|&(_, added)| added > 0.0)
    }

    pub(crate) fn set(&mut self, body: u32, wrench: Wrench) {
        self.store(body, StepLoad { wrench, ..self.load_of(body) });
    }

    pub(crate) fn set_added_mass(&mut self, body: u32, added_mass: Real) {
        self.store(body, StepLoad { added_mass, ..self.load_of(body) });
    }

    fn store(&mut self, body: u32, load: StepLoad) {
        if load == NONE {
            return self.remove(body);
        }
        self.loaded.insert(body);
        *self.loads.grown_to(body, NONE) = load;
    }

    pub(crate) fn remove(&mut self, body: u32) {
        self.loaded.remove(body);
    }

    pub(crate) fn clear(&mut self) {
        self.loaded.clear();
    }

    /// Adds the one-step loads to the bodies' persistent ones, which the solver reads, until `restore_bodies`.
    pub(crate) fn add_to_bodies(&mut self, bodies: &mut Arena<Body>) {
        for &slot in self.loaded.iter() {
            let (body, StepLoad { wrench: (force, torque), added_mass }) =
                (&mut bodies[slot], self.loads[slot as usize]);
            let mass = &mut body.mass_properties;
            self.persistent.push(Persistent {
                wrench: (body.force, body.torque),
                inverses: (mass.inv_mass, mass.inv_principal_inertia),
                gravity_scale: body.gravity_scale,
            });
            (body.force, body.torque) = (body.force + force, body.torque + torque);
            let share = 1.0 / (1.0 + added_mass);
            mass.inv_mass *= share;
            mass.inv_principal_inertia *= share;
            body.gravity_scale *= share;
        }
    }

    pub(crate) fn restore_bodies(&mut self, bodies: &mut Arena<Body>) {
        for (&slot, persistent) in self.loaded.iter().zip(self.persistent.drain(..)) {
            let body = &mut bodies[slot];
            ((body.force, body.torque), body.gravity_scale) = (persistent.wrench, persistent.gravity_scale);
            (body.mass_properties.inv_mass, body.mass_properties.inv_principal_inertia) = persistent.inverses;
        }
    }
}
