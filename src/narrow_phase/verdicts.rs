//! Pair filtering: asking the user once what becomes of a pair, and keeping the answer.
//!
//! Only new pairs and those put in doubt by an edit or a reset are asked about, so a world that has settled
//! makes no call. An answer that is the same as before leaves the pair's contacts and bodies untouched.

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
pub enum Standing {
    Kept,
    Suppressed,
    Killed,
}

/// Why a pair is to be asked about; a later reason includes the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refilter {
    None,
    InputsChanged,
    Reset,
    New,
}

/// The part of the filter's state that each pair holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruling {
    pub standing: Standing,
    pub doubt: Refilter,
    pub tracked: bool,
    /// Whether the answer differs from what the colliders' own settings asked for.
    pub overrides: bool,
}

impl Ruling {
    pub const DEFAULT: Self =
        Self { standing: Standing::Kept, doubt: Refilter::None, tracked: false, overrides: false };
}

impl Verdict {
    fn standing(self) -> Standing {
        if self.contains(Self::SUPPRESS) {
            Standing::Suppressed
        } else if self.contains(Self::KILL) {
            Standing::Killed
        } else {
            Standing::Kept
        }
    }
}

impl Pairs {
    /// Has the collider's pairs asked about in the next update.
    pub fn doubt_collider(&mut self, collider: u32, doubt: Refilter) {
        let mut next = self.graph.next_of(collider, None);
        while let Some(slot) = next {
            self.doubt(slot, doubt);
            next = self.graph.next_of(collider, next);
        }
    }

    /// Goes by collider, since a pair's slot depends on which unrelated pairs have ended.
    pub fn doubt_all(&mut self) {
        for collider in 0..self.graph.collider_slots() {
            self.doubt_collider(collider, Refilter::Reset);
        }
    }

    pub(super) fn doubt(&mut self, slot: u32, doubt: Refilter) {
        let ruling = &mut self.pairs[slot as usize].ruling;
        if ruling.standing != Standing::Killed || doubt >= Refilter::Reset {
            ruling.doubt = ruling.doubt.max(doubt);
            self.doubted.insert(slot);
        }
    }

    /// Loses the tracked pairs of a collider that outlives its body.
    pub fn orphan(&mut self, collider: u32) {
        let mut next = self.graph.next_of(collider, None);
        while let Some(slot) = next {
            self.untrack(slot, true);
            next = self.graph.next_of(collider, next);
        }
    }

    /// Replaces a tracked pair's answer from the next update on.
    pub fn restate(&mut self, id: u64, answer: Answer) -> Result<()> {
        let untracked = || Error::new(ErrorKind::NotFound, "pair", format_args!("({id}) is not tracked"));
        self.tracked.restate(id, answer).ok_or_else(untracked)
    }

    pub fn poll_status_changes(&mut self, filter: &mut dyn PairFilter) {
        while let Some((id, answer)) = filter.status_change() {
            // An answer for a pair that is not tracked is skipped.
            _ = self.restate(id, answer);
        }
    }

    #[inline]
    pub(super) fn untrack(&mut self, slot: u32, removed: bool) {
        if std::mem::take(&mut self.pairs[slot as usize].ruling.tracked) {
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

    pub(super) fn resolve_doubts(&mut self, update: &mut Update) {
        while let Some((slot, answer)) = self.tracked.take_restated() {
            self.adopt_answer(update.objects, slot, answer);
        }
        self.report_lost(update);
        self.doubted.compact();
        for place in 0..self.doubted.len() {
            let slot = self.doubted.as_slice()[place];
            let ruling = self.pairs[slot as usize].ruling;
            // A status may have killed it since.
            if ruling.standing != Standing::Killed || ruling.doubt >= Refilter::Reset {
                self.untrack(slot, false);
                self.report_lost(update);
                let answer = self.ask(update, slot);
                self.adopt_answer(update.objects, slot, answer);
                self.report_lost(update);
            }
            self.pairs[slot as usize].ruling.doubt = Refilter::None;
        }
        self.doubted.clear();
    }

    /// Starts tracking the pair if the answer says so.
    fn ask(&mut self, update: &mut Update, slot: u32) -> Answer {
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
            self.pairs[slot as usize].ruling.tracked = true;
            self.tracked.track(slot, id, pair);
        }
        found
    }

    fn adopt_answer(&mut self, objects: &Objects, slot: u32, answer: Answer) {
        let standing = answer.verdict.standing();
        if standing == Standing::Killed || !answer.verdict.contains(Verdict::NOTIFY) {
            self.untrack(slot, false);
        }
        let pair = &mut self.pairs[slot as usize];
        let counts = match standing {
            Standing::Kept if pair.state.contains(State::SENSOR) => Actions::COLLISION_EVENTS | Actions::CCD,
            Standing::Kept => Actions::all(),
            _ => Actions::empty(),
        };
        let differs_from = |other: Standing, actions: Actions| {
            standing != other || counts.intersects(actions ^ answer.actions)
        };
        let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
        let overrides = differs_from(Standing::Kept, rules::requested_actions(a, b));
        let changed = differs_from(pair.ruling.standing, pair.actions);
        // Where the filter has no say, a change of the colliders' settings acts as it would without one.
        let starts_over =
            changed && pair.ruling.doubt != Refilter::New && (overrides || pair.ruling.overrides);
        (pair.ruling.standing, pair.ruling.overrides, pair.actions) = (standing, overrides, answer.actions);
        if starts_over {
            self.signals.wake_both(objects, pair);
            self.part(objects, slot, false);
        }
        if changed {
            self.mark_stale(slot);
        }
    }
}
