//! Forces and torques that last one step. They are kept apart from the bodies, since few have any.

use super::Body;
use crate::arena::{Arena, SlotSet};
use crate::journal::{Journaled, rewind};
use crate::math::{ANG_ZERO, AngVector, Vector};

/// A force at the centre of mass and a torque, in the world's frame.
pub type Wrench = (Vector, AngVector);

const NONE: Wrench = (Vector::ZERO, ANG_ZERO);

#[derive(Default)]
pub struct StepLoads {
    loaded: SlotSet,
    /// By body slot. An entry is meaningless unless the body is in `loaded`.
    loads: Journaled<Wrench>,
    /// The bodies' own persistent loads, saved between `add_to_bodies` and `restore_bodies`.
    persistent: Vec<Wrench>,
}

rewind!(StepLoads { loaded, loads } scratch { persistent });

impl StepLoads {
    pub fn of(&self, body: u32) -> Wrench {
        if self.loaded.contains(body) { self.loads[body as usize] } else { NONE }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, Wrench)> {
        self.loaded.iter().map(|&body| (body, self.loads[body as usize]))
    }

    pub(crate) fn set(&mut self, body: u32, load: Wrench) {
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
            let (body, (force, torque)) = (&mut bodies[slot], self.loads[slot as usize]);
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
