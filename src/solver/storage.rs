//! Reusable memory for tables whose type depends on the lanes in use.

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
        const { assert!(align_of::<T>() <= align_of::<CacheLine>()) };
        let lines = (len * size_of::<T>()).div_ceil(size_of::<CacheLine>());
        if self.0.len() < lines {
            self.grow(lines);
        }
        // SAFETY: large enough and aligned, and the caller vouches for the contents.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), len) }
    }

    #[cold]
    fn grow(&mut self, lines: usize) {
        if self.0.capacity() < lines {
            // The old contents are not worth copying, and room that is never used costs no pages.
            self.0 = Vec::new();
            self.0 = Vec::with_capacity(lines + lines / 2);
        }
        self.0.resize(lines, CacheLine([0; 64]));
    }
}
