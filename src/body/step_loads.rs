//! Forces, torques and added masses that last one step. They are kept apart from the bodies, since few have any.

use super::Body;
use crate::arena::{Arena, SlotSet};
use crate::journal::{Journaled, rewind};
use crate::math::{ANG_ZERO, AngVector, Real, Vector};

/// A force at the centre of mass and a torque, in the world's frame.
pub type Wrench = (Vector, AngVector);

/// What a body gets only if it has contacts or joints: weightless mass along each of the world's axes and inertia, as
/// multiples of its own, and a load that it would be too light for without them.
#[derive(Clone, Copy, PartialEq)]
pub struct AddedMass {
    pub linear: Vector,
    pub angular: Real,
    pub wrench: Wrench,
}

impl AddedMass {
    pub const NONE: Self = Self { linear: Vector::ZERO, angular: 0.0, wrench: (Vector::ZERO, ANG_ZERO) };

    pub fn plus(self, other: Self) -> Self {
        Self {
            linear: self.linear + other.linear,
            angular: self.angular + other.angular,
            wrench: (self.wrench.0 + other.wrench.0, self.wrench.1 + other.wrench.1),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct StepLoad {
    wrench: Wrench,
    added_mass: AddedMass,
}

const NONE: StepLoad = StepLoad { wrench: (Vector::ZERO, ANG_ZERO), added_mass: AddedMass::NONE };

#[derive(Default)]
pub struct StepLoads {
    loaded: SlotSet,
    /// By body slot. An entry is meaningless unless the body is in `loaded`.
    loads: Journaled<StepLoad>,
    /// The bodies' own persistent loads, saved between `add_to_bodies` and `restore_bodies`.
    persistent: Vec<Wrench>,
}

rewind!(StepLoads { loaded, loads } scratch { persistent });

impl StepLoads {
    #[inline]
    fn load_of(&self, body: u32) -> StepLoad {
        if self.loaded.contains(body) { self.loads[body as usize] } else { NONE }
    }

    pub fn of(&self, body: u32) -> Wrench {
        self.load_of(body).wrench
    }

    #[inline]
    pub fn added_mass_of(&self, body: u32) -> Option<&AddedMass> {
        let added = self.loaded.contains(body).then(|| &self.loads[body as usize].added_mass);
        added.filter(|&added| *added != AddedMass::NONE)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, Wrench)> {
        self.loaded.iter().map(|&body| (body, self.of(body)))
    }

    pub fn added_masses(&self) -> impl Iterator<Item = (u32, AddedMass)> {
        self.loaded.iter().filter_map(|&body| Some((body, *self.added_mass_of(body)?)))
    }

    pub(crate) fn set(&mut self, body: u32, wrench: Wrench) {
        self.store(body, StepLoad { wrench, ..self.load_of(body) });
    }

    pub(crate) fn set_added_mass(&mut self, body: u32, added_mass: AddedMass) {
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
            let (body, (force, torque)) = (&mut bodies[slot], self.loads[slot as usize].wrench);
            self.persistent.push((body.force, body.torque));
            (body.force, body.torque) = (body.force + force, body.torque + torque);
        }
    }

    pub(crate) fn restore_bodies(&mut self, bodies: &mut Arena<Body>) {
        for (&slot, persistent) in self.loaded.iter().zip(self.persistent.drain(..)) {
            let body = &mut bodies[slot];
            (body.force, body.torque) = persistent;
        }
    }
}
