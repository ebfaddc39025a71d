//! A table by slot in which few slots have a value, and the others take four bytes.

use std::ops::{Index, IndexMut};

use crate::arena::NO_SLOT;
use crate::error::Result;
use crate::journal::{Journaled, Pass, Rewind};
use crate::memory::{self, Reserve};

/// A slot without a value reads as the default, and gets one when it is written.
#[derive(Default)]
pub struct SparseTable<T> {
    /// By slot: the index of its value, or `NO_SLOT`. No two slots share an index.
    value_indices: Journaled<u32>,
    /// Unused values equal the default, but may have memory to reuse.
    values: Journaled<T>,
    /// The unused values.
    free: Journaled<u32>,
    /// Values that a restore cut off the end, emptied and kept for their memory until the table grows back. Each has
    /// the index that it had, and the lowest is last.
    spare: Vec<(usize, T)>,
    /// In a checkpoint's instance: how many values the table had.
    saved_len: usize,
    default_value: T,
}

impl<T> SparseTable<T> {
    #[inline]
    fn value_index(&self, slot: usize) -> u32 {
        self.value_indices.get(slot).copied().unwrap_or(NO_SLOT)
    }

    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        let value_index = self.value_index(slot);
        self.values.get_mut(value_index as usize)
    }

    /// Frees the slot's value, if it has one. `reset` must leave the value equal to the default.
    #[inline]
    pub fn release(&mut self, slot: usize, reset: impl FnOnce(&mut T)) {
        if let Some(value) = self.get_mut(slot) {
            reset(value);
            self.free.push(std::mem::replace(&mut self.value_indices[slot], NO_SLOT));
        }
    }

    /// Makes room for the slots below `slots`, and for `more` new values.
    pub fn reserve(&mut self, slots: usize, more: usize) -> Result<()> {
        let len = (self.values.len() - self.free.len() + more).min(slots);
        self.value_indices.reserve_for(slots)?;
        self.values.reserve_for(len)?;
        self.free.reserve_for(len)
    }

    /// How many slots have a value.
    pub fn value_count(&self) -> usize {
        self.values.len() - self.free.len()
    }

    /// Keeps these slots' values for the checkpoints that need them.
    #[inline]
    pub fn preserve(&mut self, slots: impl Iterator<Item = u32>) {
        if self.values.is_journaling() {
            slots.for_each(|slot| self.values.preserve(self.value_index(slot as usize) as usize));
        }
    }

    /// Each slot's value index, and the values. Slots beyond the end of the first list have no value. Only
    /// preserved values may be written.
    pub fn parts_mut(&mut self) -> (&[u32], &mut [T]) {
        (&self.value_indices, self.values.preserved_mut())
    }
}

impl<T> Index<usize> for SparseTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: usize) -> &T {
        self.values.get(self.value_index(slot) as usize).unwrap_or(&self.default_value)
    }
}

impl<T: Default> IndexMut<usize> for SparseTable<T> {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        let mut value_index = self.value_index(slot);
        if value_index == NO_SLOT {
            value_index = self.free.pop().unwrap_or_else(|| {
                let spare = self.spare.pop_if(|(index, _)| *index == self.values.len());
                self.values.push(spare.map_or_else(T::default, |(_, value)| value));
                self.values.len() as u32 - 1
            });
            *self.value_indices.grown_to(slot as u32, NO_SLOT) = value_index;
        }
        &mut self.values[value_index as usize]
    }
}

pub trait SparseValue: Clone + Default {
    /// Whether it owns memory that is worth keeping.
    fn has_memory(&self) -> bool {
        false
    }

    /// How a restore overwrites a value.
    fn copy_from(&mut self, source: &Self) {
        self.clone_from(source);
    }
}

impl<T: SparseValue> Rewind for SparseTable<T> {
    fn save(&self, saved: &mut Self, pass: &mut Pass) {
        self.value_indices.save(&mut saved.value_indices, pass);
        self.values.save(&mut saved.values, pass);
        self.free.save(&mut saved.free, pass);
        saved.saved_len = self.values.len();
    }

    fn restore(&mut self, saved: &Self, pass: &mut Pass) {
        let Self { value_indices, values, free, spare, saved_len: _, default_value } = self;
        for index in (saved.saved_len..values.len()).rev() {
            if values[index].has_memory() {
                let mut value = std::mem::take(&mut values[index]);
                value.copy_from(default_value);
                memory::uncharged(|| spare.push((index, value)));
            }
        }
        // Restoring a later checkpoint lengthens the table.
        spare.truncate(spare.partition_point(|&(index, _)| index >= saved.saved_len));
        value_indices.restore(&saved.value_indices, pass);
        values.restore_with(pass, |_, _| {}, T::copy_from);
        free.restore(&saved.free, pass);
    }

    fn prune(&mut self, pass: &mut Pass) {
        self.value_indices.prune(pass);
        self.values.prune(pass);
        self.free.prune(pass);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::journal::{Mark, Timeline};

    impl SparseValue for Vec<u8> {
        fn has_memory(&self) -> bool {
            self.capacity() > 0
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_reads_as_a_dense_table_does(edits in prop::collection::vec((0..12_usize, 0..4_u8), 0..80)) {
            let (mut table, mut model) = (SparseTable::<Vec<u8>>::default(), vec![Vec::new(); 12]);
            let (mut timeline, mark, mut saved) = (Timeline::default(), Mark::default(), model.clone());
            let mut checkpoint = SparseTable::default();
            table.save(&mut checkpoint, timeline.begin_save(&mark));
            for (slot, edit) in edits {
                match edit {
                    0 => {
                        table.release(slot, Vec::clear);
                        model[slot].clear();
                    }
                    1 if slot < 2 => {
                        table.save(&mut checkpoint, timeline.begin_save(&mark));
                        saved.clone_from(&model);
                    }
                    1 if slot < 4 => {
                        table.restore(&checkpoint, timeline.begin_restore(&mark));
                        model.clone_from(&saved);
                    }
                    _ => {
                        table[slot].push(edit);
                        model[slot].push(edit);
                    }
                }
                prop_assert!((0..12).all(|slot| table[slot] == model[slot]));
            }
        }
    }
}
