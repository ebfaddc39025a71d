//! A table by slot in which few slots have a value, and the others take four bytes.

use std::ops::{Index, IndexMut};

use crate::arena::{NO_SLOT, grown_to};
use crate::error::Result;
use crate::memory::Reserve;
use crate::reuse;

/// A slot without a value reads as the default, and gets one when it is written.
#[derive(Default)]
pub struct SparseTable<T> {
    /// By slot: the index of its value, or `NO_SLOT`. No two slots share an index.
    value_indices: Vec<u32>,
    /// Unused values equal the default, but may have memory to reuse.
    values: Vec<T>,
    /// The values from this index on are unused, as are those listed in `free`.
    end: usize,
    free: Vec<u32>,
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
        let len = (self.end - self.free.len() + more).min(slots);
        self.value_indices.reserve_for(slots)?;
        self.values.reserve_for(len)?;
        self.free.reserve_for(self.values.capacity())
    }

    /// How many slots have a value.
    pub fn value_count(&self) -> usize {
        self.end - self.free.len()
    }

    /// Indexed by value index, not by slot.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Each slot's value index, and the values. Slots beyond the end of the first list have no value.
    pub fn parts_mut(&mut self) -> (&[u32], &mut [T]) {
        (&self.value_indices, &mut self.values)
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
        let value_index = grown_to(&mut self.value_indices, slot as u32, NO_SLOT);
        if *value_index == NO_SLOT {
            *value_index = self.free.pop().unwrap_or(self.end as u32);
            self.end = self.end.max(*value_index as usize + 1);
            if self.values.len() < self.end {
                self.values.push(T::default());
                self.free.reserve(self.values.capacity() - self.free.len());
            }
        }
        &mut self.values[*value_index as usize]
    }
}

impl<T: Clone + Default> Clone for SparseTable<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { value_indices, values, end, free, default_value: _ } = source;
        self.value_indices.clone_from(value_indices);
        reuse::copy_lists(&mut self.values, &values[..*end]);
        self.end = *end;
        self.free.clone_from(free);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_reads_as_a_dense_table_does(edits in prop::collection::vec((0..12_usize, 0..4_u8), 0..80)) {
            let (mut table, mut model) = (SparseTable::<Vec<u8>>::default(), vec![Vec::new(); 12]);
            let mut saved = (table.clone(), model.clone());
            for (slot, edit) in edits {
                match edit {
                    0 => {
                        table.release(slot, Vec::clear);
                        model[slot].clear();
                    }
                    1 if slot < 2 => saved = (table.clone(), model.clone()),
                    1 if slot < 4 => {
                        table.clone_from(&saved.0);
                        model.clone_from(&saved.1);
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
