//! Reusable memory for tables whose type depends on the lanes in use.

use std::mem::MaybeUninit;

use crate::tasks::{Disjoint, PerWorker, Tasks};

const LINES_PER_BLOCK: usize = 256;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

#[derive(Default)]
pub(super) struct Storage(Vec<CacheLine>);

impl Storage {
    /// Aligned to cache lines. A table of the same type and length as the last keeps its contents.
    ///
    /// # Safety
    /// Any bits must be a valid `T`, as they are left over from earlier use.
    #[inline]
    pub unsafe fn table<T>(&mut self, len: usize) -> &mut [T] {
        // SAFETY: passed on to the caller.
        unsafe { self.large_table(len, Tasks::ALONE) }
    }

    /// As `table`. If it must grow, all workers share the first touch of the new pages.
    ///
    /// # Safety
    /// As for `table`.
    #[inline]
    pub unsafe fn large_table<T>(&mut self, len: usize, tasks: &Tasks) -> &mut [T] {
        const { assert!(align_of::<T>() <= align_of::<CacheLine>()) };
        let lines = (len * size_of::<T>()).div_ceil(size_of::<CacheLine>());
        if self.0.len() < lines {
            self.grow(lines, tasks);
        }
        // SAFETY: large enough and aligned, and the caller vouches for the contents.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), len) }
    }

    #[cold]
    fn grow(&mut self, lines: usize, tasks: &Tasks) {
        if self.0.capacity() < lines {
            // The old contents are not worth copying, and room that is never used costs no pages.
            self.0 = Vec::new();
            self.0 = Vec::with_capacity(lines + lines / 2);
        }
        let count = lines - self.0.len();
        let new = Disjoint::new(self.0.spare_capacity_mut());
        tasks.for_each_block(count, LINES_PER_BLOCK, &mut PerWorker::<()>::default(), |(), range| {
            // SAFETY: the ranges do not overlap.
            unsafe { new.slice_mut(range) }.fill(MaybeUninit::new(CacheLine([0; 64])));
        });
        // SAFETY: the new lines are within the capacity, and have been written.
        unsafe { self.0.set_len(lines) };
    }
}
