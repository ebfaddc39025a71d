//! The pairs that the pair filter tracks, by id and by slot. All is in flat arrays, which copy quickly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Answer, FilterObject, LostPair};
use crate::arena::NO_SLOT;
use crate::journal::{Journaled, rewind};

#[derive(Clone, Copy)]
pub(super) struct TrackedPair {
    pub id: u64,
    /// The pair's slot, or `NO_SLOT` once the pair is lost.
    slot: u32,
    /// As `pair_found` saw them.
    pub objects: [FilterObject; 2],
    /// A new answer for the next update.
    pub new_answer: Option<Answer>,
}

#[derive(Default)]
pub(super) struct TrackedPairs {
    pub last_id: u64,
    /// Waiting to be reported.
    pub lost: Vec<LostPair>,
    /// In ascending id order. Lost entries stay until they are the majority.
    entries: Journaled<TrackedPair>,
    tracked_count: usize,
    /// By pair slot; meaningless unless that pair is tracked.
    ids: Journaled<u64>,
    /// The ids of the entries that have a new answer. Some may be lost by now.
    new_answer: BinaryHeap<Reverse<u64>>,
}

rewind!(TrackedPairs { entries, ids } copied { last_id, lost, tracked_count, new_answer });

impl TrackedPairs {
    fn place_of(&self, id: u64) -> Option<usize> {
        let place = self.entries.binary_search_by_key(&id, |entry| entry.id).ok()?;
        (self.entries[place].slot != NO_SLOT).then_some(place)
    }

    /// The entry of a pair, which must be tracked.
    pub fn entry(&self, slot: u32) -> &TrackedPair {
        &self.entries[self.place_of_pair(slot)]
    }

    fn place_of_pair(&self, slot: u32) -> usize {
        self.place_of(self.ids[slot as usize]).expect("a tracked pair has an entry")
    }

    /// The id must be above all earlier ones.
    pub fn track(&mut self, slot: u32, id: u64, objects: [FilterObject; 2]) {
        self.entries.push(TrackedPair { id, slot, objects, new_answer: None });
        *self.ids.grown_to(slot, 0) = id;
        self.tracked_count += 1;
    }

    pub fn lose(&mut self, slot: u32, removed: bool) {
        let place = self.place_of_pair(slot);
        let entry = &mut self.entries[place];
        entry.slot = NO_SLOT;
        self.lost.push(LostPair { id: entry.id, objects: entry.objects, removed });
        self.tracked_count -= 1;
        if self.entries.len() > 2 * self.tracked_count {
            self.entries.retain(|entry| entry.slot != NO_SLOT);
        }
    }

    /// `None` if the pair is not tracked.
    pub fn set_answer(&mut self, id: u64, answer: Answer) -> Option<()> {
        let place = self.place_of(id)?;
        if self.entries[place].new_answer.replace(answer).is_none() {
            self.new_answer.push(Reverse(id));
        }
        Some(())
    }

    /// Takes the pending new answer with the lowest id, and returns it with its pair's slot.
    pub fn take_new_answer(&mut self) -> Option<(u32, Answer)> {
        loop {
            let Reverse(id) = self.new_answer.pop()?;
            if let Some(place) = self.place_of(id) {
                let entry = &mut self.entries[place];
                return Some((entry.slot, entry.new_answer.take()?));
            }
        }
    }
}
