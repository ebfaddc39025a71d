//! The one list of a world's state.
//!
//! The hash, the origin shift, snapshots, debug lines and `validate` go through [`Store`], and checkpoints through
//! `Rewind`. A field of [`State`] or of [`Objects`] that is missing from the lists below does not compile.

use crate::arena::SlotSet;
use crate::body::BodyHandle;
use crate::collider::Margins;
use crate::control::vehicle_state::VehicleStates;
use crate::debug::DebugDraw;
use crate::island::Islands;
use crate::journal::rewind;
use crate::math::{Real, Vector};
use crate::narrow_phase::Pairs;
use crate::objects::Objects;
use crate::observer::Observers;
use crate::ordered_set::OrderedSet;
use crate::settings::Environment;
use crate::snapshot::Writer;
use crate::soft::SoftHandle;

/// All that decides what the world does next.
pub(crate) struct State {
    pub environment: Environment,
    pub objects: Objects,
    pub pairs: Pairs,
    pub islands: Islands,
    pub observers: Observers,
    pub lists: StepLists,
    pub vehicles: VehicleStates,
}

impl Default for State {
    fn default() -> Self {
        let environment = Environment::default();
        Self {
            objects: Objects::new(Margins::new(&environment.settings)),
            environment,
            pairs: Pairs::default(),
            islands: Islands::default(),
            observers: Observers::default(),
            lists: StepLists::default(),
            vehicles: VehicleStates::default(),
        }
    }
}

/// The objects that a step must visit apart from the rest, and those that it reports.
#[derive(Default)]
pub(crate) struct StepLists {
    /// Bodies that ask for additional iterations.
    pub extra_iterations: SlotSet,
    /// Bodies that have a soft CCD prediction. No result depends on their order.
    pub soft_ccd: SlotSet,
    /// Colliders placed away from their parents, until the next step returns them to their local poses.
    pub displaced_colliders: OrderedSet,
    pub quarantined: Vec<BodyHandle>,
    pub quarantined_soft_bodies: Vec<SoftHandle>,
    /// The bodies that the last step moved. Some may be gone by now.
    pub moved: Vec<BodyHandle>,
}

rewind!(StepLists { extra_iterations, soft_ccd, displaced_colliders } copied { quarantined, quarantined_soft_bodies, moved });
rewind!(State { objects, pairs, islands, observers, lists } copied { environment, vehicles });
rewind!(Objects { colliders, bodies, joints, robotics, soft_bodies, index, step_loads } copied { mass_sums } scratch { history, past });

/// One part of the state. No method has a default, so that leaving one empty is a decision.
pub(super) trait Store {
    fn hash(&self, state: &State, hash: &mut StateHasher);
    /// Subtracts `origin` from every position in the world's frame.
    fn shift(&mut self, origin: Vector);
    /// Panics unless its cross-links hold. They must hold after any edit.
    fn validate(&self, state: &State);
    fn save(&self, state: &State, writer: &mut Writer);
    fn draw(&self, state: &State, debug_draw: &mut DebugDraw);
}

/// Implements [`Store`] for a struct of stores, in the order given.
macro_rules! stores {
    ($name:ident { $($field:ident),+ } $($other:ident)*) => {
        impl Store for $name {
            fn hash(&self, state: &State, hash: &mut StateHasher) {
                let Self { $($field,)+ $($other: _,)* } = self;
                $(Store::hash($field, state, hash);)+
            }

            fn shift(&mut self, origin: Vector) {
                $(Store::shift(&mut self.$field, origin);)+
            }

            fn validate(&self, state: &State) {
                $(Store::validate(&self.$field, state);)+
            }

            fn save(&self, state: &State, writer: &mut Writer) {
                $(Store::save(&self.$field, state, writer);)+
            }

            fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
                $(Store::draw(&self.$field, state, debug_draw);)+
            }
        }
    };
}

stores!(State { environment, objects, pairs, islands, observers, lists, vehicles });
stores!(Objects { colliders, bodies, joints, robotics, soft_bodies, index, step_loads, mass_sums, history } past);

pub(super) struct StateHasher(pub u64);

impl StateHasher {
    /// Mixes in a word. This is a bijection in the state and in the word, so that a single changed word always
    /// changes the result.
    pub fn word(&mut self, word: u64) {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (self.0.wrapping_add(GOLDEN) ^ word).wrapping_mul(GOLDEN);
        self.0 = mixed ^ mixed >> 29;
    }

    pub fn reals(&mut self, values: &[Real]) {
        values.iter().for_each(|value| self.word(value.to_bits() as u64));
    }
}
