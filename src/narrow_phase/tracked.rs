//! The pairs that the pair filter tracks, by id and by slot. All is in flat arrays, which copy quickly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Answer, FilterObject, LostPair};
use crate::arena::{NO_SLOT, grown_to};
use crate::reuse::reusing_clone;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub id: u64,
    /// The pair's; `NO_SLOT` once it is lost.
    slot: u32,
    /// As `pair_found` saw them.
    pub objects: [FilterObject; 2],
    /// A new answer for the next update.
    pub restated: Option<Answer>,
}

#[derive(Default)]
pub(super) struct TrackedPairs {
    pub last_id: u64,
    /// Waiting to be reported.
    pub lost: Vec<LostPair>,
    /// By rising id. Lost ones stay until they are the majority.
    entries: Vec<Entry>,
    tracked_count: usize,
    /// By pair slot; meaningless unless that pair is tracked.
    ids: Vec<u64>,
    /// The ids of the entries that were restated. Some may be lost by now.
    restated: BinaryHeap<Reverse<u64>>,
}

reusing_clone!(TrackedPairs { last_id, lost, entries, tracked_count, ids, restated });

impl TrackedPairs {
    fn place_of(&self, id: u64) -> Option<usize> {
        let place = self.entries.binary_search_by_key(&id, |entry| entry.id).ok()?;
        (self.entries[place].slot != NO_SLOT).then_some(place)
    }

    /// Of a tracked pair.
    pub fn entry(&self, slot: u32) -> &Entry {
        &self.entries[self.place_of_pair(slot)]
    }

    fn place_of_pair(&self, slot: u32) -> usize {
        self.place_of(self.ids[slot as usize]).expect("a tracked pair has an entry")
    }

    /// The id must be above all earlier ones.
    pub fn track(&mut self, slot: u32, id: u64, objects: [FilterObject; 2]) {
        self.entries.push(Entry { id, slot, objects, restated: None });
        *grown_to(&mut self.ids, slot, 0) = id;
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
    pub fn restate(&mut self, id: u64, answer: Answer) -> Option<()> {
        let place = self.place_of(id)?;
        if self.entries[place].restated.replace(answer).is_none() {
            self.restated.push(Reverse(id));
        }
        Some(())
    }

    /// The slot and the new answer of the restated pair with the lowest id.
    pub fn take_restated(&mut self) -> Option<(u32, Answer)> {
        loop {
            let Reverse(id) = self.restated.pop()?;
            if let Some(place) = self.place_of(id) {
                let entry = &mut self.entries[place];
                return Some((entry.slot, entry.restated.take()?));
            }
        }
    }
}
