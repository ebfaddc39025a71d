//! The narrow phase's interface to CCD: filtering and events for two colliders that meet within a step, and may not be
//! a pair yet.

use super::{Actions, CollisionEvent, Pair, Pairs, State, Update, rules};
use crate::broad_phase;
use crate::collider::{ActiveHooks, Collider};
use crate::contact::{OneWayState, Patch};
use crate::math::Vector;
use crate::objects::Objects;

/// The actions that a pair must have for a sweep to be of use.
fn needed_actions(a: &Collider, b: &Collider) -> Actions {
    Actions::CCD | if a.is_sensor || b.is_sensor { Actions::COLLISION_EVENTS } else { Actions::SOLVE }
}

impl Pair {
    fn permits_sweep(&self, needed: Actions) -> bool {
        !self.is_ignored()
            && self.actions.contains(needed)
            && (self.state.contains(State::SENSOR) || self.may_push())
    }
}

impl Pairs {
    fn slot_of(&self, [a, b]: [u32; 2]) -> Option<u32> {
        self.graph.find(a, b)
    }

    /// False if the two colliders are known to pass through each other, or are a sensor pair that already overlaps.
    pub fn may_sweep(&self, objects: &Objects, colliders: [u32; 2], has_filter: bool) -> bool {
        let [a, b] = colliders.map(|collider| &objects.colliders[collider]);
        let needed = needed_actions(a, b);
        let Some(slot) = self.slot_of(colliders) else {
            return broad_phase::may_pair(objects, a, b)
                && (has_filter || rules::requested_actions(a, b).contains(needed));
        };
        let pair = &self.pairs[slot as usize];
        // The sweep judges one-way surfaces itself, part by part.
        let emptied_by_hook = |patch: &Patch| {
            patch.count > 0 && patch.solver_count == 0 && patch.one_way != OneWayState::Passing
        };
        pair.permits_sweep(needed)
            && !pair.state.contains(State::SENSOR | State::TOUCHING)
            && (pair.state.contains(State::PUSHING)
                || !self.patches[slot as usize].iter().any(emptied_by_hook))
    }

    pub fn pushes(&self, colliders: [u32; 2]) -> bool {
        self.slot_of(colliders).is_some_and(|slot| self.pairs[slot as usize].state.contains(State::PUSHING))
    }

    /// Whether a contact with the second collider pushes the first nearly along a unit direction.
    pub fn pushes_along(&self, colliders: [u32; 2], direction: Vector) -> bool {
        // Normals lead from the lower slot to the higher.
        let direction = if colliders[0] < colliders[1] { -direction } else { direction };
        let patches = self.slot_of(colliders).map_or(&[][..], |slot| &self.patches[slot as usize]);
        patches.iter().any(|patch| patch.solver_count > 0 && patch.normal().dot(direction) > 0.9)
    }

    /// Whether a callback may yet overrule `may_sweep` for two solid colliders.
    pub fn needs_callbacks(&self, objects: &Objects, colliders: [u32; 2], has_filter: bool) -> bool {
        let [a, b] = colliders.map(|collider| objects.colliders[collider].active_hooks);
        let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        (has_filter || hooks.intersects(a | b)) && !self.pushes(colliders)
    }

    /// The pair of two colliders that are placed at their time of impact, unless a filter lets them pass. The pair is
    /// created if need be, and the next update keeps it, with the filter's verdict, if they are still near.
    pub(super) fn permitted_pair(&mut self, update: &mut Update, colliders: [u32; 2]) -> Option<u32> {
        let [a, b] = colliders;
        let slot = self.slot_of(colliders).unwrap_or_else(|| {
            let slot = self.create(update, [a.min(b), a.max(b)]);
            self.refilter_pairs(update);
            if self.hooked.contains(slot) {
                self.pairs[slot as usize].ask_filter_hook(update);
            }
            slot
        });
        let needed = needed_actions(&update.objects.colliders[a], &update.objects.colliders[b]);
        self.pairs[slot as usize].permits_sweep(needed).then_some(slot)
    }

    /// Whether the callbacks let two colliders collide, which are placed at their time of impact. Runs any callback
    /// that this step has not run yet. The modification hook is shown trial contacts, which are then discarded.
    pub fn admit_sweep(&mut self, update: &mut Update, colliders: [u32; 2]) -> bool {
        let Some(slot) = self.permitted_pair(update, colliders) else { return false };
        let pair = self.pairs[slot as usize];
        if pair.state.contains(State::SENSOR) || !pair.actions.contains(Actions::MODIFY_CONTACTS) {
            return true;
        }
        self.measure_trial(update, slot, 0.0);
        pair.run_modify_hook(update, &mut self.trial);
        self.trial.iter().any(|patch| patch.solver_count > 0)
    }

    /// Reports the start and the stop of a sensor pair that overlapped only within the step.
    pub fn report_crossing(&mut self, update: &mut Update, [a, b]: [u32; 2]) {
        if self.admit_sweep(update, [a, b]) {
            let slots = [a.min(b), a.max(b)];
            let colliders = slots.map(|collider| update.objects.colliders.handle(collider));
            let user_data = slots.map(|collider| update.objects.colliders[collider].user_data);
            for started in [true, false] {
                let event = CollisionEvent { colliders, started, sensor: true, removed: false, user_data };
                update.events.collision(update.objects, event, &[]);
            }
        }
    }

    /// Makes the coming update find the collider's contacts as far ahead as its body's soft CCD prediction.
    pub fn request_soft_ccd(&mut self, collider: u32) {
        self.soft_ccd.push(collider);
    }

    pub(super) fn mark_soft_ccd(&mut self) {
        for collider in self.soft_ccd.drain(..) {
            for slot in self.graph.pairs_of(collider) {
                let pair = &mut self.pairs[slot as usize];
                pair.state |= State::SOFT_CCD;
                pair.recycle.allowance = -1.0;
            }
        }
    }
}
