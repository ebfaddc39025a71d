//! The life of a pair: whether two colliders make one, what it does, and what edits change about it.

use super::verdicts::FilterState;
use super::{Actions, Edit, Pair, Pairs, RecycleState, Refilter, State, Update};
use crate::broad_phase::{BroadPhase, Crowd, PairSearch, may_pair};
use crate::collider::{ActiveEvents, ActiveHooks, Collider};
use crate::contact::{AxisCache, OneWayState, Patches};
use crate::error::Result;
use crate::math::{Rotation, Vector};
use crate::memory::Reserve;
use crate::objects::Objects;

/// What the colliders' own settings ask for.
pub(super) fn requested_actions(a: &Collider, b: &Collider) -> Actions {
    let (hooks, events) = (a.active_hooks | b.active_hooks, a.active_events | b.active_events);
    let mut actions = Actions::CCD;
    actions.set(Actions::SOLVE, a.solver_groups.allow(b.solver_groups));
    actions.set(Actions::MODIFY_CONTACTS, hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS));
    actions.set(Actions::COLLISION_EVENTS, events.contains(ActiveEvents::COLLISIONS));
    actions.set(Actions::FORCE_EVENTS, events.contains(ActiveEvents::CONTACT_FORCES));
    actions
}

/// A fixed body outranks every group.
fn dominance(objects: &Objects, collider: &Collider) -> i16 {
    match objects.parent(collider) {
        Some(body) if !collider.body_type.is_fixed() => body.dominance_group.into(),
        _ => i16::from(i8::MAX) + 1,
    }
}

impl Pairs {
    /// After a failure the colliders must query the BVHs again. The pairs that were created by then stay.
    pub(super) fn create_new(&mut self, broad_phase: &mut BroadPhase, update: &Update) -> Result<Vec<Crowd>> {
        let crowded = broad_phase.search(&self.pair_search(update), update.tasks);
        self.create_found(broad_phase, update)?;
        if crowded.is_empty() {
            return Ok(Vec::new());
        }
        let crowds = broad_phase.search_crowds(&self.pair_search(update), &crowded);
        self.create_found(broad_phase, update).map(|()| crowds)
    }

    fn create_found(&mut self, broad_phase: &mut BroadPhase, update: &Update) -> Result<()> {
        let result = broad_phase.count().and_then(|count| self.reserve_pairs(count, update.objects));
        match result {
            Ok(()) => broad_phase.drain(|colliders| _ = self.create(update, colliders)),
            Err(_) => *broad_phase = BroadPhase::default(),
        }
        result
    }

    fn reserve_pairs(&mut self, more: usize, objects: &Objects) -> Result<()> {
        if more == 0 {
            return Ok(());
        }
        let slots = self.graph.reserve(more, objects.colliders.slot_count())?;
        self.pairs.reserve_for(slots)?;
        self.active.reserve_for(slots)?;
        self.outcomes.reserve_for(slots)?;
        self.edges.reserve_for(slots)?;
        // Any new pair may touch, and some of the old ones may begin to.
        self.patches.reserve(slots, more + self.patches.value_count() / 4)?;
        // The workers hold the new patches of one round, in vectors that grow by doubling.
        let round = more.min(super::measure::PAIRS_PER_SURGE_ROUND + slots / 4);
        self.admitted.cover(round.saturating_mul(3 * size_of::<Patches>()), || 0)
    }

    fn pair_search<'a>(&'a self, update: &'a Update) -> PairSearch<'a> {
        let (length_unit, has_filter) = (update.settings.length_unit, update.filter.is_some());
        PairSearch { objects: update.objects, graph: &self.graph, length_unit, has_filter }
    }

    pub(super) fn create(&mut self, update: &Update, colliders: [u32; 2]) -> u32 {
        let slot = self.add(update.objects, colliders);
        if update.filter.is_some() {
            self.request_refilter(slot, Refilter::New);
        }
        slot
    }

    /// Adds a pair that is yet to be measured, without queueing it for the filter.
    pub(super) fn add(&mut self, objects: &Objects, colliders: [u32; 2]) -> u32 {
        let slot = self.graph.insert(colliders);
        self.created += 1;
        let [a, b] = colliders.map(|collider| &objects.colliders[collider]);
        let pair = Pair {
            colliders,
            bodies: [a.parent, b.parent],
            body_types: [a.body_type, b.body_type],
            yields: [false; 2],
            state: State::empty(),
            actions: requested_actions(a, b),
            filter_state: FilterState::DEFAULT,
            plain_points: 0,
            recycle: RecycleState {
                rotations: [Rotation::IDENTITY; 2],
                offset: Vector::ZERO,
                arms: [0.0; 2],
                allowance: -1.0,
            },
            axis: AxisCache::default(),
        };
        *self.pairs.grown_to(slot, pair) = pair;
        self.adopt_rules(objects, slot);
        self.mark_stale(slot);
        slot
    }

    /// `removed` says that one of its colliders is leaving the simulation.
    pub(super) fn destroy(&mut self, objects: &Objects, slot: u32, removed: bool) {
        self.end_contact(objects, slot, removed);
        self.active.remove(slot);
        self.untrack(slot, removed);
        self.refilter_queue.remove(slot);
        self.hooked.remove(slot);
        self.graph.remove(slot);
    }

    /// Ends a pair's contact, if it has one, with its stop event. Its next measurement starts afresh.
    pub(super) fn end_contact(&mut self, objects: &Objects, slot: u32, removed: bool) {
        let pair = &mut self.pairs[slot as usize];
        if pair.state.contains(State::REPORTED) {
            self.pending_stops.push(pair.event(objects, false, removed));
        }
        if pair.state.contains(State::PUSHING) {
            self.signals.request_split(objects, pair);
        }
        pair.state &= State::SENSOR;
        self.patches.release(slot as usize, Patches::clear);
    }

    /// Ends a pair's contact because the rules changed, and wakes its bodies if it pushed.
    fn end_contact_and_wake(&mut self, objects: &Objects, slot: u32) {
        let pair = &self.pairs[slot as usize];
        if pair.state.contains(State::PUSHING) {
            self.signals.wake_both(objects, pair);
        }
        self.end_contact(objects, slot, false);
    }

    pub(super) fn apply_edits(&mut self, objects: &Objects) {
        self.edited.compact();
        for place in 0..self.edited.len() {
            let collider = self.edited.as_slice()[place];
            let mut next = self.graph.next_of(collider, None);
            while let Some(slot) = next {
                next = self.graph.next_of(collider, Some(slot));
                self.uncover_ghosts(objects, slot, collider);
                if self.edits[collider as usize].contains(Edit::RULES) {
                    let [a, b] = self.graph.colliders(slot).map(|collider| &objects.colliders[collider]);
                    if !may_pair(objects, a, b) {
                        self.end_contact_and_wake(objects, slot);
                        self.destroy(objects, slot, false);
                        continue;
                    }
                    self.adopt_rules(objects, slot);
                }
                if self.edits[collider as usize].contains(Edit::ONE_WAY) {
                    self.patches
                        .get_mut(slot as usize)
                        .into_iter()
                        .flatten()
                        .for_each(|patch| patch.one_way = OneWayState::Undecided);
                }
                self.mark_stale(slot);
            }
        }
    }

    /// Copies into a pair what it needs of its colliders' settings.
    fn adopt_rules(&mut self, objects: &Objects, slot: u32) {
        let [a, b] = self.graph.colliders(slot).map(|collider| &objects.colliders[collider]);
        let sensor = a.is_sensor || b.is_sensor;
        if sensor != self.pairs[slot as usize].state.contains(State::SENSOR) {
            self.end_contact_and_wake(objects, slot);
        }
        let hook =
            if sensor { ActiveHooks::FILTER_INTERSECTION_PAIR } else { ActiveHooks::FILTER_CONTACT_PAIRS };
        if (a.active_hooks | b.active_hooks).contains(hook) {
            self.hooked.insert(slot);
        } else {
            self.hooked.remove(slot);
        }

        let pair = &mut self.pairs[slot as usize];
        pair.state.set(State::SENSOR, sensor);
        pair.state.remove(State::HOOK_DROPS | State::HOOK_FORBIDS_FORCES);
        pair.bodies = [a.parent, b.parent];
        pair.body_types = [a.body_type, b.body_type];
        let ranks = [dominance(objects, a), dominance(objects, b)];
        pair.yields = [
            a.body_type.is_dynamic() && ranks[0] <= ranks[1],
            b.body_type.is_dynamic() && ranks[1] <= ranks[0],
        ];
    }

    pub(super) fn mark_stale(&mut self, slot: u32) {
        let pair = &mut self.pairs[slot as usize];
        let edit_of = |collider| {
            if self.edited.contains(collider) { self.edits[collider as usize] } else { Edit::empty() }
        };
        let [a, b] = pair.colliders.map(edit_of);
        let disturbs = |by: Edit, other: Edit| by.contains(Edit::DISTURBS) && !other.contains(Edit::INSERTED);
        if disturbs(a, b) || disturbs(b, a) {
            pair.state |= State::DISTURBED;
        }
        pair.state |= State::STALE;
        self.active.insert(slot);
    }
}

impl super::IslandSignals {
    /// Reads the parents from the colliders, since the pair's copy is stale until the next update.
    pub(super) fn wake_both(&mut self, objects: &Objects, pair: &Pair) {
        self.wake
            .extend(pair.colliders.iter().filter_map(|&collider| objects.colliders[collider].parent_slot()));
    }

    pub(super) fn request_split(&mut self, objects: &Objects, pair: &Pair) {
        let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
        if a.body_type.is_dynamic() && b.body_type.is_dynamic() {
            self.needs_split.push(a.parent);
        }
    }
}
