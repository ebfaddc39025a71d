//! A world taken apart for a snapshot, and put together again.

use super::World;
use crate::arena::SlotSet;
use crate::body::BodyHandle;
use crate::island::Islands;
use crate::math::Vector;
use crate::math::lanes::Width;
use crate::narrow_phase::Pairs;
use crate::objects::Objects;
use crate::observer::Observers;
use crate::ordered_set::OrderedSet;
use crate::settings::Settings;

/// Parts that agree with each other.
pub(crate) struct Parts {
    pub objects: Objects,
    pub pairs: Pairs,
    pub islands: Islands,
    pub observers: Observers,
    pub settings: Settings,
    pub gravity: Vector,
    pub displaced_colliders: OrderedSet,
    pub quarantined: Vec<BodyHandle>,
    pub moved: Vec<BodyHandle>,
}

impl World {
    /// The parts that have no getter of their own: the pairs, the islands and the displaced_colliders.
    pub(crate) fn inner_parts(&self) -> (&Pairs, &Islands, &OrderedSet) {
        (&self.pairs, &self.islands, &self.displaced_colliders)
    }

    pub(crate) fn from_parts(parts: Parts) -> Self {
        let Parts {
            objects,
            pairs,
            mut islands,
            observers,
            settings,
            gravity,
            displaced_colliders,
            quarantined,
            moved,
        } = parts;
        islands.keep_journal(!observers.is_empty());
        // No `..`, so that a new field has to be thought about.
        let mut world = Self {
            objects,
            pairs,
            islands,
            observers,
            settings,
            gravity,
            displaced_colliders,
            quarantined,
            moved,
            extra_iterations: SlotSet::default(),
            pair_filter: None,
            joint_edges: Vec::new(),
            soft_ccd: SlotSet::default(),
            ccd: Default::default(),
            listed_bodies: 0,
            far_targets: Vec::new(),
            moving_links: Vec::new(),
            broad_phase: Default::default(),
            solver: Default::default(),
            tasks: Default::default(),
            lanes: Width::widest(),
            counters: Default::default(),
        };
        for slot in world.objects.bodies.live_slots() {
            world.note_iterations(slot);
            world.note_prediction(slot);
        }
        world
    }
}
