//! Memory that a thread's queries reuse, such as the lists where results wait until it is known that they
//! fit the caller's buffer.

use std::cell::RefCell;
use std::thread::LocalKey;

/// One thread's pool of scratch values. A query takes one out while it runs, so a nested query gets another.
pub type ScratchPool<T> = RefCell<Vec<T>>;

pub trait Reusable: Default {
    /// Makes it equal to the default, but keeps its memory.
    fn empty(&mut self);
}

impl<T> Reusable for Vec<T> {
    #[inline]
    fn empty(&mut self) {
        self.clear();
    }
}

/// Gives `work` an empty value, which keeps its memory for the next call. A thread that is shutting down may have
/// lost its pool, and then allocates.
#[inline]
pub fn with_scratch<T: Reusable, R>(
    pool: &'static LocalKey<ScratchPool<T>>,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut scratch = pool.try_with(|pool| pool.borrow_mut().pop()).ok().flatten().unwrap_or_default();
    let result = work(&mut scratch);
    scratch.empty();
    let _ = pool.try_with(|pool| pool.borrow_mut().push(scratch));
    result
}
