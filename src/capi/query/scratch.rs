//! Memory that a thread's queries reuse, such as the lists where results wait until it is known that they
//! fit the caller's buffer.

use std::cell::RefCell;
use std::thread::LocalKey;

/// One thread's idle values. A query takes one out while it runs, so a nested query gets another.
pub type Spares<T> = RefCell<Vec<T>>;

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

/// Lends `work` an empty value, which keeps its memory for the next call. A thread that is shutting down
/// may have lost its spares, and then allocates.
#[inline]
pub fn with_spare<T: Reusable, R>(spares: &'static LocalKey<Spares<T>>, work: impl FnOnce(&mut T) -> R) -> R {
    let mut spare = spares.try_with(|spares| spares.borrow_mut().pop()).ok().flatten().unwrap_or_default();
    let result = work(&mut spare);
    spare.empty();
    let _ = spares.try_with(|spares| spares.borrow_mut().push(spare));
    result
}
