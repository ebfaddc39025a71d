//! The serial half of the narrow phase: hooks, events and the contact edges, in the active list's order.

use super::edges::PairOutcome;
use super::measure::PairStatus;
use super::{Actions, Pairs, State, Update};
use crate::contact::{self, Patch};
use crate::math::lanes::{prefetch_bytes, prefetch_record};

impl Pairs {
    pub(super) fn commit(&mut self, update: &mut Update) {
        let first = self.edges.len();
        let (mut index, mut draft) = (0, first);
        while let Some(&PairOutcome { place, steady_edges, status, overlaps, ends_block }) =
            self.outcomes.get(index)
        {
            let (place, drafts) = (place as usize, draft..draft + steady_edges as usize);
            (index, draft) = match ends_block {
                true => (place + 1, first + place + 1),
                false => (index + 1, drafts.end + usize::from(status == PairStatus::NeedsCommit)),
            };
            let slots = self.active.tail(self.refreshed);
            if let Some(next) = self.outcomes.get(index) {
                let slot = slots[next.place as usize] as usize;
                prefetch_record(&self.pairs[slot]);
                prefetch_bytes(&self.patches[slot], 1);
            }
            self.edges.keep(drafts);
            match status {
                PairStatus::NotPushing | PairStatus::Pushing => {}
                PairStatus::NeedsCommit => self.commit_pair(update, slots[place], overlaps),
                PairStatus::Idle | PairStatus::Disjoint => self.retired.push((slots[place], status)),
            }
        }
        while let Some((slot, status)) = self.retired.pop() {
            if status == PairStatus::Idle {
                self.active.remove(slot);
                continue;
            }
            let pair = &self.pairs[slot as usize];
            if pair.state.contains(State::DISTURBED | State::PUSHING) {
                self.signals.wake_both(update.objects, pair);
            }
            self.destroy(update.objects, slot, false);
        }
        self.report_pending_stops(update);
        self.report_lost(update);
    }

    fn commit_pair(&mut self, update: &mut Update, slot: u32, overlaps: bool) {
        let pair = &self.pairs[slot as usize];
        let is_soft = |&collider: &u32| update.objects.colliders[collider].is_soft_mesh;
        if !pair.state.contains(State::SENSOR) && pair.colliders.iter().any(is_soft) {
            return self.commit_soft_pair(update, slot);
        }
        if pair.is_modified(update.hooks.present())
            && !pair.state.contains(State::SENSOR)
            && !pair.is_ignored()
            && !self.measured_asleep.contains(slot)
        {
            pair.run_modify_hook(update, &mut self.patches[slot as usize]);
        }
        if self.patches[slot as usize].is_empty() {
            self.patches.release(slot as usize, |_| {});
        }
        let pair = &mut self.pairs[slot as usize];
        pair.plain_points = contact::plain_points(&self.patches[slot as usize]);
        let patches = self.patches.get_mut(slot as usize).map_or(&mut [][..], |patches| patches);
        let before = pair.state;
        let is_touching = if before.contains(State::SENSOR) {
            overlaps
        } else {
            patches.iter().any(|patch| patch.solver_count > 0)
        };
        let pushes = is_touching && pair.may_push();
        let pushed = before.contains(State::PUSHING);

        pair.state.remove(State::STALE | State::DISTURBED);
        pair.state.set(State::TOUCHING, is_touching);
        pair.state.set(State::PUSHING, pushes);
        pair.state.set(State::DRIVEN, pushes && patches.iter().any(Patch::is_driven));
        if pushed && !pushes {
            pair.state.remove(State::OVER_THRESHOLD);
            pair.recycle.allowance = -1.0;
            patches.iter_mut().for_each(|patch| patch.unload(0));
            self.signals.request_split(update.objects, pair);
        }
        let lies_on_belt = pair.state.contains(State::DRIVEN) && !pair.is_awake(update.awake);
        if lies_on_belt || before.contains(State::DISTURBED) && (pushed || pushes) {
            self.signals.wake_both(update.objects, pair);
        }

        if !pair.is_awake(update.awake) {
            self.retired.push((slot, PairStatus::Idle));
            self.measured_asleep.insert(slot);
        } else if pushes {
            self.edges.push(pair.contact_edge(slot));
            if pair.actions.contains(Actions::FORCE_EVENTS) {
                self.force_event_pairs.push(slot);
            }
        }

        let starts = is_touching
            && !before.contains(State::TOUCHING)
            && pair.actions.contains(Actions::COLLISION_EVENTS);
        if starts || !is_touching && before.contains(State::REPORTED) {
            pair.state.set(State::REPORTED, starts);
            self.report_collision(update, slot, starts);
        }
    }
}
