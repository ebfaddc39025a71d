//! A growing array that can go back to any live checkpoint.

use std::ops::{Deref, Index, IndexMut};
use std::sync::{Mutex, PoisonError};

use super::log::Log;
use super::{Pass, Rewind};
use crate::aligned::AlignedVec;
use crate::error::Result;
use crate::memory::Reserve;

/// It reads as a slice. While no checkpoint is alive, a write costs one more branch than a `Vec`'s.
pub struct Journaled<T> {
    values: AlignedVec<T>,
    /// Only a save locks it.
    log: Mutex<Option<Box<Log<T>>>>,
}

impl<T> Default for Journaled<T> {
    fn default() -> Self {
        Self { values: AlignedVec::default(), log: Mutex::new(None) }
    }
}

impl<T> Journaled<T> {
    /// Whether a checkpoint may need its old values.
    #[inline]
    pub fn is_journaling(&mut self) -> bool {
        self.log.get_mut().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    /// Keeps an entry's present value for the checkpoints that need it. There need be no such entry.
    #[inline(always)]
    pub fn preserve(&mut self, index: usize) {
        if let Some(log) = self.log.get_mut().unwrap_or_else(PoisonError::into_inner) {
            log.preserve(&self.values, index);
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.preserve(index);
        self.values.get_mut(index)
    }

    /// Counts as a write to every entry.
    pub fn all_mut(&mut self) -> &mut [T] {
        self.preserve_from(0);
        &mut self.values
    }

    /// For a phase that shares the entries out among threads. It may write only those that it has preserved since the last
    /// save.
    #[inline]
    pub fn preserved_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    #[inline]
    fn preserve_from(&mut self, start: usize) {
        if self.is_journaling() {
            (start..self.values.len()).for_each(|index| self.preserve(index));
        }
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        self.values.push(value);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T>
    where
        T: Copy,
    {
        let last = *self.values.last()?;
        self.truncate(self.values.len() - 1);
        Some(last)
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.preserve_from(len);
        self.values.truncate(len);
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let (values, mut len) = (self.all_mut(), 0);
        for index in 0..values.len() {
            if keep(&values[index]) {
                values.swap(len, index);
                len += 1;
            }
        }
        self.values.truncate(len);
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// The entry for `slot`, after growing with copies of `filler` to hold it.
    #[inline]
    pub fn grown_to(&mut self, slot: u32, filler: T) -> &mut T
    where
        T: Clone,
    {
        if self.values.len() <= slot as usize {
            self.values.resize(slot as usize + 1, filler);
        }
        &mut self[slot as usize]
    }

    pub fn shrink_to_fit(&mut self) {
        self.values.shrink_to_fit();
    }
}

impl<T: Clone> Journaled<T> {
    /// As [`Rewind::restore`]. `before_write` sees each entry that is about to change or go, and `copy` overwrites one.
    pub fn restore_with(
        &mut self,
        pass: &mut Pass,
        before_write: impl FnMut(usize, &T),
        copy: impl Fn(&mut T, &T),
    ) {
        let log = self.log.get_mut().unwrap_or_else(PoisonError::into_inner);
        log.as_mut().expect("a saved table").restore(&mut self.values, pass, before_write, copy);
    }
}

impl<T: Clone> Rewind for Journaled<T> {
    fn save(&self, _: &mut Self, pass: &mut Pass) {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        log.get_or_insert_with(|| Box::new(Log::new())).save(self.values.len(), pass);
    }

    fn restore(&mut self, _: &Self, pass: &mut Pass) {
        self.restore_with(pass, |_, _| {}, T::clone_from);
    }

    fn prune(&mut self, pass: &mut Pass) {
        self.log.get_mut().unwrap_or_else(PoisonError::into_inner).take_if(|log| !log.prune(pass));
    }
}

/// The copy has no checkpoints.
impl<T: Clone> Clone for Journaled<T> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.preserve_from(0);
        self.values.clone_from(&source.values);
    }
}

impl<T> FromIterator<T> for Journaled<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self { values: values.into_iter().collect(), ..Self::default() }
    }
}

impl<T> Deref for Journaled<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T> Index<usize> for Journaled<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> IndexMut<usize> for Journaled<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.preserve(index);
        &mut self.values[index]
    }
}

impl<T> Reserve for Journaled<T> {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        self.values.reserve_for(len)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::journal::{Mark, Timeline};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_goes_back_and_forth_as_whole_copies_do(edits in prop::collection::vec((0..9_u8, 0..150_usize), 0..200)) {
            let (mut table, mut model, mut timeline) = (Journaled::default(), Vec::new(), Timeline::default());
            let mut checkpoints: [Option<(Mark, Vec<usize>)>; 4] = Default::default();
            for (serial, (edit, at)) in edits.into_iter().enumerate() {
                let checkpoint = &mut checkpoints[at % 4];
                match edit {
                    0 | 1 => {
                        let (mark, copy) = checkpoint.get_or_insert_default();
                        table.save(&mut Journaled::default(), timeline.begin_save(mark));
                        copy.clone_from(&model);
                    }
                    2 | 3 => if let Some((mark, copy)) = checkpoint {
                        table.restore(&Journaled::default(), timeline.begin_restore(mark));
                        model.clone_from(copy);
                    },
                    4 => {
                        *checkpoint = None;
                        timeline.begin_pruning().into_iter().for_each(|pass| table.prune(pass));
                    }
                    5 => {
                        table.truncate(at);
                        model.truncate(at);
                    }
                    _ => {
                        *table.grown_to(at as u32, serial) = serial;
                        *crate::arena::grown_to(&mut model, at as u32, serial) = serial;
                    }
                }
                prop_assert_eq!(&*table, &*model);
            }
        }
    }
}
