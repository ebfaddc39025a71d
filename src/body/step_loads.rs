//! Forces and torques that last one step. They are kept apart from the bodies, since few have any.

use super::Body;
use crate::arena::{Arena, SlotSet, grown_to};
use crate::math::{ANG_ZERO, AngVector, Vector};
use crate::reuse::reusing_clone;

/// A force at the centre of mass and a torque, in the world's frame.
pub type Wrench = (Vector, AngVector);

const NONE: Wrench = (Vector::ZERO, ANG_ZERO);

#[derive(Default)]
pub struct StepLoads {
    loaded: SlotSet,
    /// By body slot; it means nothing for a body that is not `loaded`.
    loads: Vec<Wrench>,
    /// While the loads are lent: the lasting ones that the bodies had.
    lasting: Vec<Wrench>,
}

reusing_clone!(StepLoads { loaded, loads } scratch { lasting });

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
        *grown_to(&mut self.loads, body, NONE) = load;
    }

    pub(crate) fn remove(&mut self, body: u32) {
        self.loaded.remove(body);
    }

    pub(crate) fn clear(&mut self) {
        self.loaded.clear();
    }

    /// Adds them to the bodies' lasting loads, where the solver looks, until `take_back`.
    pub(crate) fn lend(&mut self, bodies: &mut Arena<Body>) {
        for &slot in self.loaded.iter() {
            let (body, (force, torque)) = (&mut bodies[slot], self.loads[slot as usize]);
            self.lasting.push((body.force, body.torque));
            (body.force, body.torque) = (body.force + force, body.torque + torque);
        }
    }

    pub(crate) fn take_back(&mut self, bodies: &mut Arena<Body>) {
        for (&slot, lasting) in self.loaded.iter().zip(self.lasting.drain(..)) {
            let body = &mut bodies[slot];
            (body.force, body.torque) = lasting;
        }
    }
}
