//! Where results wait until it is known that they fit the caller's buffer.

use std::cell::RefCell;
use std::thread::LocalKey;

/// One thread's idle lists. A query takes one out while it runs, so a nested query gets another.
pub type Spares<T> = RefCell<Vec<Vec<T>>>;

/// Lends `work` an empty list, which keeps its memory for the next call. A thread that is shutting down
/// may have lost its spares, and then allocates.
#[inline]
pub fn with_list<T, R>(spares: &'static LocalKey<Spares<T>>, work: impl FnOnce(&mut Vec<T>) -> R) -> R {
    let mut list = spares.try_with(|spares| spares.borrow_mut().pop()).ok().flatten().unwrap_or_default();
    let result = work(&mut list);
    list.clear();
    let _ = spares.try_with(|spares| spares.borrow_mut().push(list));
    result
}
