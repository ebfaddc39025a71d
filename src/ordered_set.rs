//! A set of slots in the order of insertion.
//!
//! A `SlotSet` fills a gap with its last slot, so one removal reorders unrelated slots. Lists whose order reaches
//! the solver use this set instead, which keeps an island's results independent of the rest of the world.

use std::ops::Range;

use crate::arena::{NO_SLOT, SlotSet, grown_to};
use crate::error::Result;
use crate::journal::{Pass, Rewind};
use crate::memory::Reserve;

/// Edits take amortised constant time: a removal leaves a gap, and gaps are closed many at a time.
#[derive(Default)]
pub struct OrderedSet {
    /// `NO_SLOT` marks a gap.
    entries: Vec<u32>,
    /// By slot: its index in `entries`, or `NO_SLOT`.
    indices: Vec<u32>,
    gap_count: usize,
    /// The range of `entries` from the first gap to the last.
    gaps: Range<usize>,
}

/// A checkpoint has no indices, since they follow from the entries.
impl Rewind for OrderedSet {
    fn save(&self, saved: &mut Self, _: &mut Pass) {
        saved.entries.clone_from(&self.entries);
        (saved.gap_count, saved.gaps) = (self.gap_count, self.gaps.clone());
    }

    fn restore(&mut self, saved: &Self, pass: &mut Pass) {
        self.clear();
        saved.save(self, pass);
        for (index, &slot) in (0..).zip(&self.entries).filter(|(_, slot)| **slot != NO_SLOT) {
            *grown_to(&mut self.indices, slot, NO_SLOT) = index;
        }
    }

    fn prune(&mut self, _: &mut Pass) {}
}

impl OrderedSet {
    /// Builds a set from an untrusted list. `allows` must reject slots that are out of range.
    pub fn checked(name: &'static str, slots: &[u32], allows: impl Fn(u32) -> bool) -> Result<Self> {
        SlotSet::checked(name, slots, allows).map(|set| set.iter().copied().collect())
    }

    /// Adopts the order of `slots`, which must hold exactly the set's slots.
    pub fn reorder(&mut self, name: &'static str, slots: &[u32]) -> Result<()> {
        let mut set = SlotSet::checked(name, &self.to_vec(), |_| true)?;
        set.reorder(name, slots)?;
        *self = set.iter().copied().collect();
        Ok(())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len() - self.gap_count
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.indices.get(slot as usize).is_some_and(|&index| index != NO_SLOT)
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &u32> + Clone {
        self.entries.iter().filter(|&&slot| slot != NO_SLOT)
    }

    pub fn to_vec(&self) -> Vec<u32> {
        self.iter().copied().collect()
    }

    /// The index that the next new slot gets. Indices are stable until a removal or `compact`.
    #[inline]
    pub fn end(&self) -> usize {
        self.entries.len()
    }

    /// The slots from index `start` on, where there must be no gap. No slot appears twice, which the parallel
    /// passes rely on.
    #[inline]
    pub fn tail(&self, start: usize) -> &[u32] {
        assert!(self.gaps.end <= start, "the set needs compacting");
        &self.entries[start..]
    }

    /// All slots. There must have been no removal since `compact`.
    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        self.tail(0)
    }

    /// Whether the slot was new to the set.
    #[inline]
    pub fn insert(&mut self, slot: u32) -> bool {
        let index = grown_to(&mut self.indices, slot, NO_SLOT);
        let new = *index == NO_SLOT;
        if new {
            *index = self.entries.len() as u32;
            self.entries.push(slot);
        }
        new
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) {
        if !self.contains(slot) {
            return;
        }
        let index = std::mem::replace(&mut self.indices[slot as usize], NO_SLOT) as usize;
        self.entries[index] = NO_SLOT;
        let first = if self.gap_count == 0 { index } else { self.gaps.start.min(index) };
        self.gaps = first..self.gaps.end.max(index + 1);
        self.gap_count += 1;
        if self.gap_count > self.len() {
            self.compact();
        }
    }

    /// Closes the gaps, in one pass from the first of them.
    pub fn compact(&mut self) {
        if self.gap_count > 0 {
            self.retain_from(self.gaps.start, |_| true);
        }
    }

    /// Also closes the gaps.
    pub fn retain(&mut self, keep: impl FnMut(u32) -> bool) {
        self.retain_from(0, keep);
    }

    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    /// No gap may lie before `start`.
    #[inline]
    fn retain_from(&mut self, start: usize, mut keep: impl FnMut(u32) -> bool) {
        let (entries, indices, mut end) = (&mut self.entries[..], &mut self.indices[..], start);
        for index in start..entries.len() {
            let slot = entries[index];
            if slot == NO_SLOT {
                continue;
            }
            if keep(slot) {
                (entries[end], indices[slot as usize]) = (slot, end as u32);
                end += 1;
            } else {
                indices[slot as usize] = NO_SLOT;
            }
        }
        self.entries.truncate(end);
        (self.gap_count, self.gaps) = (0, 0..0);
    }
}

impl FromIterator<u32> for OrderedSet {
    fn from_iter<I: IntoIterator<Item = u32>>(slots: I) -> Self {
        let mut set = Self::default();
        slots.into_iter().for_each(|slot| _ = set.insert(slot));
        set
    }
}

impl Reserve for OrderedSet {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        self.entries.reserve_for(len + self.gap_count)?;
        self.indices.reserve_for(len)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_keeps_the_order_of_insertion(edits in prop::collection::vec((0..12_u32, 0..10_u8), 0..120)) {
            let (mut set, mut model) = (OrderedSet::default(), Vec::new());
            for (slot, edit) in edits {
                match edit {
                    0 => {
                        set.compact();
                        prop_assert_eq!(set.as_slice(), &model[..]);
                    }
                    1 => {
                        set.retain(|other| other % 4 != slot);
                        model.retain(|other| other % 4 != slot);
                    }
                    2..6 => {
                        set.remove(slot);
                        model.retain(|&other| other != slot);
                    }
                    _ => model.extend(set.insert(slot).then_some(slot)),
                }
                prop_assert_eq!(&set.to_vec(), &model);
                prop_assert!(set.len() == model.len() && set.end() <= 2 * set.len());
                prop_assert!((0..12).all(|slot| set.contains(slot) == model.contains(&slot)));
            }
        }
    }
}
