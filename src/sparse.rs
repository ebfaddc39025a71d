//! A table by slot in which few slots have a value, and the others take four bytes.

use std::ops::{Index, IndexMut};

use crate::arena::{NO_SLOT, grown_to};
use crate::error::Result;
use crate::memory::Reserve;
use crate::reuse;

/// A slot without a value reads as the default, and gets one when it is written.
#[derive(Default)]
pub struct SparseTable<T> {
    /// By slot: where its value is, or `NO_SLOT`. No two slots have one place.
    places: Vec<u32>,
    /// Those that are not in use equal the default, but may have memory to reuse.
    values: Vec<T>,
    /// The places from here on are unused, and so are those in `free`.
    end: usize,
    free: Vec<u32>,
    blank: T,
}

impl<T> SparseTable<T> {
    #[inline]
    fn place(&self, slot: usize) -> u32 {
        self.places.get(slot).copied().unwrap_or(NO_SLOT)
    }

    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        let place = self.place(slot);
        self.values.get_mut(place as usize)
    }

    /// Takes away the slot's value, if it has one, which `reset` must leave equal to the default.
    #[inline]
    pub fn release(&mut self, slot: usize, reset: impl FnOnce(&mut T)) {
        if let Some(value) = self.get_mut(slot) {
            reset(value);
            self.free.push(std::mem::replace(&mut self.places[slot], NO_SLOT));
        }
    }

    /// Makes room for the slots below `slots`, and for so many more values.
    pub fn reserve(&mut self, slots: usize, more: usize) -> Result<()> {
        let len = (self.end - self.free.len() + more).min(slots);
        self.places.reserve_for(slots)?;
        self.values.reserve_for(len)?;
        self.free.reserve_for(self.values.capacity())
    }

    /// How many slots have a value.
    pub fn value_count(&self) -> usize {
        self.end - self.free.len()
    }

    /// By place.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Each slot's place, and the values. Slots beyond the first list have none.
    pub fn parts_mut(&mut self) -> (&[u32], &mut [T]) {
        (&self.places, &mut self.values)
    }
}

impl<T> Index<usize> for SparseTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: usize) -> &T {
        self.values.get(self.place(slot) as usize).unwrap_or(&self.blank)
    }
}

impl<T: Default> IndexMut<usize> for SparseTable<T> {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        let place = grown_to(&mut self.places, slot as u32, NO_SLOT);
        if *place == NO_SLOT {
            *place = self.free.pop().unwrap_or(self.end as u32);
            self.end = self.end.max(*place as usize + 1);
            if self.values.len() < self.end {
                self.values.push(T::default());
                self.free.reserve(self.values.capacity() - self.free.len());
            }
        }
        &mut self.values[*place as usize]
    }
}

impl<T: Clone + Default> Clone for SparseTable<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { places, values, end, free, blank: _ } = source;
        self.places.clone_from(places);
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
