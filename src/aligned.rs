//! A growing array for values that are aligned to cache lines.
//!
//! Rust's allocator grows such a `Vec` by copying it, which at a million colliders takes a sixth of a second
//! and twice the memory. For plain bytes it calls `realloc`, which can move a large block's pages instead.
//! So this array asks for bytes, and aligns the values itself.

use std::alloc::{self, Layout};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

use crate::error::Result;
use crate::memory::{self, Reserve};

pub struct AlignedVec<T> {
    /// The first `len` are initialised. Dangling while `capacity` is 0.
    values: NonNull<T>,
    len: usize,
    capacity: usize,
    /// Bytes of padding between the start of the allocation and `values`.
    padding: usize,
    owns: PhantomData<T>,
}

// SAFETY: the array owns its values and hands out references to them as a `Vec` does.
unsafe impl<T: Send> Send for AlignedVec<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for AlignedVec<T> {}

impl<T> Default for AlignedVec<T> {
    fn default() -> Self {
        Self { values: NonNull::dangling(), len: 0, capacity: 0, padding: 0, owns: PhantomData }
    }
}

impl<T> AlignedVec<T> {
    #[inline]
    pub fn push(&mut self, value: T) {
        if self.len == self.capacity {
            self.set_capacity((2 * self.capacity).max(2));
        }
        // SAFETY: index `len` is within the capacity, and holds no value.
        unsafe { self.values.add(self.len).write(value) };
        self.len += 1;
    }

    /// Only grows.
    pub fn resize(&mut self, len: usize, filler: T)
    where
        T: Clone,
    {
        if self.capacity < len {
            self.set_capacity(len.max(2 * self.capacity));
        }
        (self.len..len).for_each(|_| self.push(filler.clone()));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if let Some(rest) = self.get_mut(len..).map(ptr::from_mut) {
            self.len = len;
            // SAFETY: these values are initialised, and no longer part of the array.
            unsafe { rest.drop_in_place() };
        }
    }

    pub fn shrink_to_fit(&mut self) {
        if self.len > 0 {
            self.set_capacity(self.len);
        }
    }

    /// The allocation's layout, with room for the worst-case padding.
    fn block(capacity: usize) -> Layout {
        let bytes = capacity.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>());
        Layout::array::<u8>(bytes).expect("a size that memory can hold")
    }

    /// `capacity` is above 0, and at least the length.
    #[cold]
    fn set_capacity(&mut self, capacity: usize) {
        if !self.try_set_capacity(capacity) {
            alloc::handle_alloc_error(Self::block(capacity));
        }
    }

    fn try_set_capacity(&mut self, capacity: usize) -> bool {
        let block = Self::block(capacity);
        // SAFETY: no block's size is 0, and the old block was allocated at `start()` with that layout.
        let start = unsafe {
            match self.capacity {
                0 => alloc::alloc(block),
                old => alloc::realloc(self.start(), Self::block(old), block.size()),
            }
        };
        let Some(start) = NonNull::new(start) else { return false };
        let padding = start.addr().get().wrapping_neg() % align_of::<T>();
        // SAFETY: both paddings are below the alignment, so the values lie within the block with either one.
        unsafe {
            if padding != self.padding {
                start.add(self.padding).copy_to(start.add(padding), self.len * size_of::<T>());
            }
            self.values = start.add(padding).cast();
        }
        (self.capacity, self.padding) = (capacity, padding);
        true
    }

    fn start(&self) -> *mut u8 {
        self.values.as_ptr().cast::<u8>().wrapping_sub(self.padding)
    }
}

impl<T> Drop for AlignedVec<T> {
    fn drop(&mut self) {
        self.truncate(0);
        if self.capacity > 0 {
            // SAFETY: the block was allocated at `start()` with that layout.
            unsafe { alloc::dealloc(self.start(), Self::block(self.capacity)) };
        }
    }
}

impl<T> Deref for AlignedVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the pointer is aligned, and `len` values are initialised.
        unsafe { std::slice::from_raw_parts(self.values.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for AlignedVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the array is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.values.as_ptr(), self.len) }
    }
}

impl<T: Clone> Clone for AlignedVec<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses the array's allocation, and each value's own.
    fn clone_from(&mut self, source: &Self) {
        self.truncate(source.len);
        if self.capacity < source.len {
            self.set_capacity(source.len.max(2 * self.capacity));
        }
        let (common, rest) = source.split_at(self.len);
        self.clone_from_slice(common);
        rest.iter().for_each(|value| self.push(value.clone()));
    }
}

impl<T> FromIterator<T> for AlignedVec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut all = Self::default();
        values.into_iter().for_each(|value| all.push(value));
        all
    }
}

impl<T> Reserve for AlignedVec<T> {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        if len <= self.capacity {
            return Ok(());
        }
        memory::grow_table(self.capacity, len, size_of::<T>(), |capacity| self.try_set_capacity(capacity))
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[derive(Clone, Debug, PartialEq)]
    #[repr(align(64))]
    struct Line(usize, Rc<()>);

    #[test]
    fn it_acts_as_a_vec_does_and_drops_each_value_once() {
        let alive = Rc::new(());
        let (mut ours, mut copy, mut model) = (AlignedVec::default(), AlignedVec::default(), Vec::new());
        for round in 0..if cfg!(miri) { 60 } else { 3000 } {
            ours.push(Line(round, alive.clone()));
            model.push(Line(round, alive.clone()));
            if round % 500 == 1 {
                ours.truncate(round / 2);
                model.truncate(round / 2);
            }
            if round % 7 == 0 {
                ours.shrink_to_fit();
                copy.clone_from(&ours);
                assert_eq!(*copy, *model);
            }
            assert!(ours.as_ptr().is_aligned());
            assert_eq!(Rc::strong_count(&alive), 1 + 2 * model.len() + copy.len());
        }
        assert_eq!(*ours, *model);
        drop((ours, copy, model));
        assert_eq!(Rc::strong_count(&alive), 1);
    }
}
