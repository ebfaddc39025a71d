//! Objects that C owns through an opaque pointer, such as shapes and event collectors.
//!
//! The pointers are tokens, so using or freeing one again after it was freed is an error like any other.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::token::{Table, TokenKind};
use crate::error::Result;

/// The table of every `T` that C holds as an `Opaque` pointer. Keep one in a `static` for each kind.
pub struct Owned<Opaque, T> {
    table: Table<OwnedSlot<T>>,
    opaque: PhantomData<fn() -> Opaque>,
}

struct OwnedSlot<T> {
    /// 0 while vacant.
    generation: AtomicU32,
    value: UnsafeCell<Option<T>>,
}

// SAFETY: a value is written only while its slot is vacant, and shared only while it is not.
unsafe impl<T: Send + Sync> Sync for OwnedSlot<T> {}

impl<T> Default for OwnedSlot<T> {
    fn default() -> Self {
        Self { generation: AtomicU32::new(0), value: UnsafeCell::new(None) }
    }
}

impl<Opaque, T> Owned<Opaque, T> {
    pub const fn new(kind: TokenKind) -> Self {
        Self { table: Table::new(kind), opaque: PhantomData }
    }

    /// Hands `value` over to C.
    pub fn create(&self, value: T) -> Result<*mut Opaque> {
        self.table.issue(|slot, generation| {
            // SAFETY: `issue` gives a vacant slot to this thread alone.
            unsafe { *slot.value.get() = Some(value) };
            slot.generation.store(generation, Release);
        })
    }

    /// # Safety
    /// The object is not freed while the reference is in use. C promises that of its other threads, but a callback
    /// could free it: clone the value before running one.
    #[inline]
    pub unsafe fn get(&self, argument: &'static str, pointer: *const Opaque) -> Result<&T> {
        let live = self.table.find(pointer).filter(|(slot, wanted)| slot.generation.load(Acquire) == *wanted);
        // SAFETY: the slot is occupied, and the caller promises that it stays so.
        live.and_then(|(slot, _)| unsafe { &*slot.value.get() }.as_ref())
            .ok_or_else(|| self.table.kind.unknown(argument, pointer))
    }

    /// Does nothing for NULL.
    pub fn free(&self, argument: &'static str, pointer: *mut Opaque) -> Result<()> {
        if pointer.is_null() {
            return Ok(());
        }
        let vacate = |(slot, wanted): &(&OwnedSlot<T>, u32)| {
            slot.generation.compare_exchange(*wanted, 0, Acquire, Relaxed).is_ok()
        };
        let vacated = self.table.find(pointer).filter(vacate);
        let (slot, _) = vacated.ok_or_else(|| self.table.kind.unknown(argument, pointer))?;
        // SAFETY: only one thread can have won the exchange, and callers of `get` have finished.
        unsafe { *slot.value.get() = None };
        self.table.recycle(pointer);
        Ok(())
    }
}
