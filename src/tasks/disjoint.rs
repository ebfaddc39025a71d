//! A slice whose elements several threads may write, each its own.

use std::marker::PhantomData;
use std::ops::Range;

/// Indices are bounds-checked; that no two threads use one element at once is the caller's promise.
pub struct Disjoint<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: sharing it hands out `&mut T` across threads, as sending a `&mut [T]` in pieces would.
unsafe impl<T: Send> Sync for Disjoint<'_, T> {}

impl<'a, T> Disjoint<'a, T> {
    pub fn new(slice: &'a mut [T]) -> Self {
        Self { start: slice.as_mut_ptr(), len: slice.len(), borrow: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn pointer(&self, index: usize) -> *mut T {
        assert!(index < self.len);
        self.start.wrapping_add(index)
    }

    /// For prefetching: `index` may be out of bounds.
    #[inline(always)]
    pub fn address(&self, index: usize) -> *const T {
        self.start.wrapping_add(index)
    }

    /// # Safety
    /// Nothing may write the element while the reference lives.
    #[inline(always)]
    pub unsafe fn get(&self, index: usize) -> &T
    where
        T: Sync,
    {
        // SAFETY: in bounds, and the caller rules out writers.
        unsafe { &*self.pointer(index) }
    }

    /// # Safety
    /// Nothing else may use the element while the reference lives.
    #[inline(always)]
    #[expect(clippy::mut_from_ref)]
    pub unsafe fn get_mut(&self, index: usize) -> &mut T {
        // SAFETY: in bounds, and the caller rules out other users.
        unsafe { &mut *self.pointer(index) }
    }

    /// # Safety
    /// Nothing else may use these elements while the slice lives.
    #[inline(always)]
    pub unsafe fn slice_mut(&self, range: Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: in bounds, and the caller rules out other users.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }
}
