//! Pair filtering: asking the user's filter once about each pair, and keeping the answer.
//!
//! The filter runs only on new pairs and on pairs that an edit or a reset has queued for refiltering, so a world that
//! has settled makes no call. An unchanged answer leaves the pair's contacts and bodies untouched.

use bitflags::bitflags;

use super::{Actions, Pairs, State, Update, rules};
use crate::body::BodyType;
use crate::collider::{ColliderHandle, FilterData};
use crate::error::{Error, ErrorKind, Result};
use crate::objects::Objects;

bitflags! {
    /// Empty means collide.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Verdict: u8 {
        const KILL = 1;
        const SUPPRESS = 2;
        const CALLBACK = 4;
        const NOTIFY = 8 | 4;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub verdict: Verdict,
    pub actions: Actions,
}

/// What the filter knows of a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FilterObject {
    pub collider: ColliderHandle,
    pub data: FilterData,
    pub body_type: BodyType,
    pub is_sensor: bool,
}

/// The user's side of pair filtering. It runs on the calling thread.
pub trait PairFilter: Send + Sync {
    fn shade(&mut self, pair: &[FilterObject; 2], actions: Actions) -> Answer;

    /// `None` if there is no such callback.
    fn pair_found(
        &mut self,
        objects: &Objects,
        id: u64,
        pair: &[FilterObject; 2],
        actions: Actions,
    ) -> Option<Answer>;

    fn pair_lost(&mut self, objects: &Objects, lost: &LostPair);

    /// A new answer for a tracked pair, until there are no more.
    fn status_change(&mut self) -> Option<(u64, Answer)>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LostPair {
    pub id: u64,
    /// As `pair_found` saw them.
    pub objects: [FilterObject; 2],
    pub removed: bool,
}

/// What a verdict means for the pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterStatus {
    Kept,
    Suppressed,
    Killed,
}

/// Why a pair must go through the filter. A later reason includes the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refilter {
    None,
    InputsChanged,
    Reset,
    New,
}

/// The part of the filter's state that each pair holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct FilterState {
    pub standing: FilterStatus,
    pub refilter: Refilter,
    pub tracked: bool,
    /// Whether the answer differs from what the colliders' own settings asked for.
    pub overrides: bool,
}

impl FilterState {
    pub const DEFAULT: Self =
        Self { standing: FilterStatus::Kept, refilter: Refilter::None, tracked: false, overrides: false };
}

impl Verdict {
    fn standing(self) -> FilterStatus {
        if self.contains(Self::SUPPRESS) {
            FilterStatus::Suppressed
        } else if self.contains(Self::KILL) {
            FilterStatus::Killed
        } else {
            FilterStatus::Kept
        }
    }
}

impl Pairs {
    /// Queues the collider's pairs for refiltering in the next update.
    pub fn refilter_collider(&mut self, collider: u32, refilter: Refilter) {
        let mut next = self.graph.next_of(collider, None);
        while let Some(slot) = next {
            self.request_refilter(slot, refilter);
            next = self.graph.next_of(collider, next);
        }
    }

    /// Queues every pair. Iterates by collider, since a pair's slot depends on which unrelated pairs have ended.
    pub fn refilter_all(&mut self) {
        for collider in 0..self.graph.collider_slots() {
            self.refilter_collider(collider, Refilter::Reset);
        }
    }

    pub(super) fn request_refilter(&mut self, slot: u32, refilter: Refilter) {
        let filter_state = &mut self.pairs[slot as usize].filter_state;
        if filter_state.standing != FilterStatus::Killed || refilter >= Refilter::Reset {
            filter_state.refilter = filter_state.refilter.max(refilter);
            self.refilter_queue.insert(slot);
        }
    }

    /// Reports as lost the tracked pairs of a collider that outlives its body.
    pub fn orphan(&mut self, collider: u32) {
        let mut next = self.graph.next_of(collider, None);
        while let Some(slot) = next {
            self.untrack(slot, true);
            next = self.graph.next_of(collider, next);
        }
    }

    /// Replaces a tracked pair's answer from the next update on.
    pub fn set_answer(&mut self, id: u64, answer: Answer) -> Result<()> {
        let untracked = || Error::new(ErrorKind::NotFound, "pair", format_args!("({id}) is not tracked"));
        self.tracked.set_answer(id, answer).ok_or_else(untracked)
    }

    pub fn poll_status_changes(&mut self, filter: &mut dyn PairFilter) {
        while let Some((id, answer)) = filter.status_change() {
            // An answer for a pair that is not tracked is skipped.
            _ = self.set_answer(id, answer);
        }
    }

    #[inline]
    pub(super) fn untrack(&mut self, slot: u32, removed: bool) {
        if std::mem::take(&mut self.pairs[slot as usize].filter_state.tracked) {
            self.tracked.lose(slot, removed);
        }
    }

    pub(super) fn report_lost(&mut self, update: &mut Update) {
        for lost in self.tracked.lost.drain(..) {
            if let Some(filter) = &mut update.filter {
                filter.pair_lost(update.objects, &lost);
            }
        }
    }

    pub(super) fn refilter_pairs(&mut self, update: &mut Update) {
        while let Some((slot, answer)) = self.tracked.take_new_answer() {
            self.apply_answer(update.objects, slot, answer);
        }
        self.report_lost(update);
        self.refilter_queue.compact();
        for place in 0..self.refilter_queue.len() {
            let slot = self.refilter_queue.as_slice()[place];
            let filter_state = self.pairs[slot as usize].filter_state;
            // A status change may have killed the pair since it was queued.
            if filter_state.standing != FilterStatus::Killed || filter_state.refilter >= Refilter::Reset {
                self.untrack(slot, false);
                self.report_lost(update);
                let answer = self.run_filter(update, slot);
                self.apply_answer(update.objects, slot, answer);
                self.report_lost(update);
            }
            self.pairs[slot as usize].filter_state.refilter = Refilter::None;
        }
        self.refilter_queue.clear();
    }

    /// Runs the filter on a pair, and starts tracking the pair if the answer says so.
    fn run_filter(&mut self, update: &mut Update, slot: u32) -> Answer {
        let (objects, slots) = (update.objects, self.graph.colliders(slot));
        let actions = rules::requested_actions(&objects.colliders[slots[0]], &objects.colliders[slots[1]]);
        let Some(filter) = &mut update.filter else { return Answer { verdict: Verdict::empty(), actions } };
        let pair = slots.map(|slot| {
            let collider = &objects.colliders[slot];
            FilterObject {
                collider: objects.colliders.handle(slot),
                data: collider.filter_data,
                body_type: collider.body_type,
                is_sensor: collider.is_sensor,
            }
        });
        let shaded = filter.shade(&pair, actions);
        let id = self.tracked.last_id + 1;
        let calls_back = shaded.verdict.contains(Verdict::CALLBACK);
        let Some(found) = calls_back.then(|| filter.pair_found(objects, id, &pair, shaded.actions)).flatten()
        else {
            return shaded;
        };
        self.tracked.last_id = id;
        if found.verdict.contains(Verdict::NOTIFY) {
            self.pairs[slot as usize].filter_state.tracked = true;
            self.tracked.track(slot, id, pair);
        }
        found
    }

    fn apply_answer(&mut self, objects: &Objects, slot: u32, answer: Answer) {
        let standing = answer.verdict.standing();
        if standing == FilterStatus::Killed || !answer.verdict.contains(Verdict::NOTIFY) {
            self.untrack(slot, false);
        }
        let pair = &mut self.pairs[slot as usize];
        let counts = match standing {
            FilterStatus::Kept if pair.state.contains(State::SENSOR) => {
                Actions::COLLISION_EVENTS | Actions::CCD
            }
            FilterStatus::Kept => Actions::all(),
            _ => Actions::empty(),
        };
        let differs_from = |other: FilterStatus, actions: Actions| {
            standing != other || counts.intersects(actions ^ answer.actions)
        };
        let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
        let overrides = differs_from(FilterStatus::Kept, rules::requested_actions(a, b));
        let changed = differs_from(pair.filter_state.standing, pair.actions);
        // If the filter overrides nothing, a change of the colliders' settings acts as it would without a filter.
        let starts_over = changed
            && pair.filter_state.refilter != Refilter::New
            && (overrides || pair.filter_state.overrides);
        (pair.filter_state.standing, pair.filter_state.overrides, pair.actions) =
            (standing, overrides, answer.actions);
        if starts_over {
            self.signals.wake_both(objects, pair);
            self.end_contact(objects, slot, false);
        }
        if changed {
            self.mark_stale(slot);
        }
    }
}
