//! Asking for memory before anything changes, so that a refusal is an error and not the end of the process.
//!
//! The containers are the standard ones. The policy has three parts:
//!
//! - A table that grows with the world is given room with [`Reserve`] before the edit that needs it.
//! - Work that builds something new, or fills scratch memory, first calls [`admit`] with an upper bound.
//! - Whatever else is allocated must be small. The allocator serves such requests even when memory is short.

pub(crate) use riposte_memory::fallibly;
pub use riposte_memory::{
    Account, Charge, HostAllocator, Kind, charge_as, permanently, set_host_allocator, uncharged,
};

use crate::error::{Error, ErrorKind, Result};

/// What one edit may allocate beside the tables that it has reserved, in bytes.
pub const EDIT_BYTES: usize = 4096;

#[cold]
pub fn exhausted(bytes: usize) -> Error {
    let problem =
        format_args!("ran out: {bytes} bytes would pass the world's budget, or the allocator refused them");
    Error::new(ErrorKind::OutOfMemory, "memory", problem)
}

/// Fails unless `bytes` more can be allocated now.
#[inline]
pub fn admit(bytes: usize) -> Result<()> {
    if riposte_memory::is_available(bytes) { Ok(()) } else { Err(exhausted(bytes)) }
}

/// [`admit`] for `count` items of `bytes` each.
#[inline]
pub fn admit_each(count: usize, bytes: usize) -> Result<()> {
    admit(count.saturating_mul(bytes))
}

/// The total of several counts of items, each with its bytes. It saturates, since an estimate can pass 32 bits.
#[inline]
pub fn bytes_of(parts: impl IntoIterator<Item = (usize, usize)>) -> usize {
    parts.into_iter().fold(0, |sum, (count, bytes)| sum.saturating_add(count.saturating_mul(bytes)))
}

/// [`admit`] for [`bytes_of`] these parts.
#[inline]
pub fn admit_all(parts: impl IntoIterator<Item = (usize, usize)>) -> Result<()> {
    admit(bytes_of(parts))
}

pub trait Reserve {
    /// Makes room for `len` entries in all, or for the slots below `len`. The contents stay as they are.
    fn reserve_for(&mut self, len: usize) -> Result<()>;
}

/// Calls `grow` with double the capacity, and if that fails with a little over `len`.
#[cold]
pub(crate) fn grow_table(
    capacity: usize,
    len: usize,
    entry_bytes: usize,
    mut grow: impl FnMut(usize) -> bool,
) -> Result<()> {
    let choices = [len.max(capacity.saturating_mul(2)), len.saturating_add(len / 16)];
    match fallibly(|| choices.into_iter().any(&mut grow)) {
        true => Ok(()),
        false => Err(exhausted(len.saturating_mul(entry_bytes))),
    }
}

impl<T> Reserve for Vec<T> {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        if len <= self.capacity() {
            return Ok(());
        }
        grow_table(self.capacity(), len, size_of::<T>(), |capacity| {
            self.try_reserve_exact(capacity - self.len()).is_ok()
        })
    }
}

/// A fallible `push`, for a list whose length has no bound that is known in advance.
#[inline]
pub fn try_push<T>(list: &mut Vec<T>, value: T) -> Result<()> {
    list.reserve_for(list.len() + 1).map(|()| list.push(value))
}

/// The largest size for which a scratch buffer has passed [`admit`], so that steady work never asks the allocator.
#[derive(Default)]
pub struct HighWaterMark(usize);

impl HighWaterMark {
    /// If `needed` is a new maximum, calls [`admit`] for the bytes that it takes beyond the `held` ones.
    #[inline]
    pub fn cover(&mut self, needed: usize, held: impl FnOnce() -> usize) -> Result<()> {
        if needed > self.0 {
            let level = needed.saturating_add(needed / 8);
            admit(level.saturating_sub(held()))?;
            self.0 = level;
        }
        Ok(())
    }
}
