//! Sharing the entries of a set's slots among workers, a block of slots at a time.

use std::ops::Range;

use super::{Disjoint, PerWorker, Tasks};
use crate::arena::NO_SLOT;
use crate::journal::Journaled;
use crate::math::lanes::prefetch_record;
use crate::ordered_set::OrderedSet;
use crate::sparse::SparseTable;

/// A word has a bit for each.
pub const MAX_BLOCK_SLOTS: usize = u64::BITS as usize;

/// Some slots, with sole access to their entries in a dense table and a sparse one. Methods take a place in `slots`.
pub struct SlotBlock<'a, A, B> {
    slots: &'a [u32],
    /// `slots`, and those that follow.
    upcoming: &'a [u32],
    dense: &'a Disjoint<'a, A>,
    /// By slot: its index in `sparse`.
    indices: &'a [u32],
    sparse: &'a Disjoint<'a, B>,
}

impl<'a, A, B> SlotBlock<'a, A, B> {
    #[inline(always)]
    pub fn slots(&self) -> &'a [u32] {
        self.slots
    }

    #[inline(always)]
    pub fn dense(&self, place: usize) -> &A
    where
        A: Sync,
    {
        // SAFETY: the slot is this block's alone.
        unsafe { self.dense.get(self.slots[place] as usize) }
    }

    #[inline(always)]
    pub fn entries(&mut self, place: usize) -> (&mut A, Option<&mut B>) {
        let slot = self.slots[place] as usize;
        let index = self.indices.get(slot).filter(|&&index| index != NO_SLOT);
        // SAFETY: the slot is this block's alone, and no slots share an entry.
        unsafe { (self.dense.get_mut(slot), index.map(|&index| self.sparse.get_mut(index as usize))) }
    }

    /// `place` may lie past the block.
    #[inline(always)]
    pub fn prefetch_dense(&self, place: usize) {
        if let Some(&slot) = self.upcoming.get(place) {
            prefetch_record(self.dense.address(slot as usize));
        }
    }

    #[inline(always)]
    pub fn prefetch_sparse(&self, place: usize) {
        // A slot without an entry prefetches the first one, which saves a branch.
        let index = self.indices.get(self.slots[place] as usize).copied().unwrap_or(0);
        prefetch_record(
            self.sparse.address(std::hint::select_unpredictable(index == NO_SLOT, 0, index) as usize),
        );
    }
}

impl Tasks {
    /// Calls `work` for each block of a segment of `set`, with the block's range of the segment and of both `outputs`.
    /// A worker claims `grain` slots at a time.
    pub fn for_each_slot_block<S: Default + Send, A: Send + Sync, B: Send, Q: Send, R: Send>(
        &self,
        (set, segment): (&OrderedSet, Range<usize>),
        grain: usize,
        scratch: &mut PerWorker<S>,
        tables: (&mut Journaled<A>, &mut SparseTable<B>),
        outputs: (&mut [Q], &mut [R]),
        work: impl Fn(&mut S, Range<usize>, SlotBlock<A, B>, (&mut [Q], &mut [R])) + Sync,
    ) {
        let slots = &set.tail(segment.start)[..segment.len()];
        if tables.0.is_journaling() {
            slots.iter().for_each(|&slot| tables.0.preserve(slot as usize));
            tables.1.preserve(slots.iter().copied());
        }
        let (indices, values) = tables.1.parts_mut();
        let (dense, sparse) = (&Disjoint::new(tables.0.preserved_mut()), &Disjoint::new(values));
        let outputs = (Disjoint::new(outputs.0), Disjoint::new(outputs.1));
        self.for_each_block(slots.len(), grain, scratch, |scratch, range| {
            for start in range.clone().step_by(MAX_BLOCK_SLOTS) {
                let range = start..range.end.min(start + MAX_BLOCK_SLOTS);
                // A set holds no slot twice, so blocks whose ranges do not overlap share no entry.
                let block = SlotBlock {
                    slots: &slots[range.clone()],
                    upcoming: &slots[start..],
                    dense,
                    indices,
                    sparse,
                };
                // SAFETY: the ranges do not overlap.
                let outputs =
                    unsafe { (outputs.0.slice_mut(range.clone()), outputs.1.slice_mut(range.clone())) };
                work(scratch, range, block, outputs);
            }
        });
    }
}
