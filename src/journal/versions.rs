//! What an arena's slots held at each of the last ticks.
//!
//! The first write to a slot after a tick keeps the old object, as a version that ends at that tick. A slot with no version
//! that ends at a tick or later still holds what it did then.

use std::collections::VecDeque;

use crate::error::Result;
use crate::memory::Reserve;

const SLOTS_PER_PAGE: usize = 32;

pub struct Version<T> {
    pub slot: u32,
    pub generation: u32,
    /// The first tick at which it held, or the oldest that was kept when it ended.
    pub since: u64,
    pub value: Option<T>,
}

/// A slot's versions, oldest first: the tick at which each ends, and its place in that tick's list.
type Track = VecDeque<(u64, u32)>;

pub struct Versions<T> {
    oldest: u64,
    /// By tick from `oldest`: the versions that end there. Writes add to the last list.
    lists: VecDeque<Vec<Version<T>>>,
    /// By slot, in pages that exist only around slots that have changed.
    tracks: Vec<Option<Box<[Track; SLOTS_PER_PAGE]>>>,
    /// So that an arena's writers need no bound on `T`.
    clone: fn(&Option<T>) -> Option<T>,
}

impl<T> Versions<T> {
    /// The present state is that of `tick`.
    pub fn starting_at(tick: u64) -> Self
    where
        T: Clone,
    {
        Self { oldest: tick, lists: VecDeque::from([Vec::new()]), tracks: Vec::new(), clone: Option::clone }
    }

    #[inline]
    fn newest(&self) -> u64 {
        self.oldest + self.lists.len() as u64 - 1
    }

    #[inline]
    pub fn ending_at(&self, tick: u64) -> &[Version<T>] {
        &self.lists[(tick - self.oldest) as usize]
    }

    /// The tick at which the slot's version of `tick` ends, and its place there. `None` if the slot has not changed since.
    #[inline]
    pub fn find(&self, slot: u32, tick: u64) -> Option<(u64, u32)> {
        let track =
            &self.tracks.get(slot as usize / SLOTS_PER_PAGE)?.as_ref()?[slot as usize % SLOTS_PER_PAGE];
        // What moves has a version at every tick, which can be found without a search.
        let guess = (track.len() as u64).wrapping_sub(1 + track.back()?.0.checked_sub(tick)?) as usize;
        let exact = track.get(guess).filter(|entry| entry.0 == tick);
        exact.or_else(|| track.get(track.partition_point(|entry| entry.0 < tick))).copied()
    }

    fn track_mut(&mut self, slot: u32) -> &mut Track {
        let page = slot as usize / SLOTS_PER_PAGE;
        if self.tracks.len() <= page {
            self.tracks.resize_with(page + 1, || None);
        }
        &mut self.tracks[page].get_or_insert_default()[slot as usize % SLOTS_PER_PAGE]
    }

    /// Call before a slot is written.
    #[inline(never)]
    pub fn preserve(&mut self, slot: u32, generation: u32, value: &Option<T>) {
        let (oldest, newest, last) = (self.oldest, self.newest(), self.lists.len() - 1);
        let place = self.lists[last].len() as u32;
        let track = self.track_mut(slot);
        let since = track.back().map_or(oldest, |entry| entry.0 + 1);
        if since <= newest {
            track.push_back((newest, place));
            self.lists[last].push(Version { slot, generation, since, value: (self.clone)(value) });
        }
    }

    /// Makes room for so many more versions in this tick.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.lists.back_mut().map_or(Ok(()), |list| list.reserve_for(list.len() + more))
    }

    /// Makes the present state a tick, and forgets those before `oldest`.
    pub fn add_tick(&mut self, oldest: u64) {
        self.lists.push_back(Vec::new());
        if let Some((spare, newest)) = self.forget_before(oldest).zip(self.lists.back_mut()) {
            *newest = spare;
        }
    }

    /// Returns an emptied list, unless that had become far too large.
    pub fn forget_before(&mut self, oldest: u64) -> Option<Vec<Version<T>>> {
        let mut spare = None;
        while self.oldest < oldest {
            let mut list = self.lists.pop_front()?;
            let is_worth_keeping =
                list.capacity() <= 4 * self.lists.iter().rev().nth(1).map_or(0, Vec::len).max(4);
            for version in list.drain(..) {
                let track = self.track_mut(version.slot);
                track.pop_front();
                if track.is_empty() {
                    *track = Track::new();
                }
            }
            (self.oldest, spare) = (self.oldest + 1, is_worth_keeping.then_some(list));
        }
        spare
    }

    /// Forgets the ticks after `tick`, as if all that has changed since had been edits.
    pub fn forget_after(&mut self, tick: u64) {
        let kept = (tick - self.oldest) as usize;
        let mut list = std::mem::take(&mut self.lists[kept]);
        for version in self.lists.split_off(kept + 1).into_iter().flatten() {
            let track = self.track_mut(version.slot);
            track.truncate(track.partition_point(|entry| entry.0 <= tick));
            if version.since <= tick {
                track.push_back((tick, list.len() as u32));
                list.push(version);
            }
        }
        self.lists[kept] = list;
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.lists.iter_mut().flatten().filter_map(|version| version.value.as_mut())
    }
}
