//! Accounts, and which one a thread is charging.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

/// In the order of the C constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bodies,
    Colliders,
    Shapes,
    Joints,
    Index,
    Contacts,
    Solver,
    Observers,
    SoftBodies,
    Other,
}

impl Kind {
    pub const ALL: [Self; 10] = [
        Self::Bodies,
        Self::Colliders,
        Self::Shapes,
        Self::Joints,
        Self::Index,
        Self::Contacts,
        Self::Solver,
        Self::Observers,
        Self::SoftBodies,
        Self::Other,
    ];
}

/// The low bits of a [`Charge`].
const KIND_BITS: usize = 15;

#[repr(align(16))]
struct Totals {
    /// All the bytes, plus one while the [`Account`] lives. Whoever takes it to zero frees the totals.
    all: AtomicUsize,
    by_kind: [AtomicUsize; Kind::ALL.len()],
    budget: AtomicUsize,
}

/// The memory of one world. Blocks may outlive it, as a shared shape does.
pub struct Account(NonNull<Totals>);

// SAFETY: the totals are atomic.
unsafe impl Send for Account {}
// SAFETY: as above.
unsafe impl Sync for Account {}

impl Default for Account {
    fn default() -> Self {
        let _uncharged = Charge::NONE.enter();
        let totals = Totals { all: 1.into(), by_kind: Default::default(), budget: usize::MAX.into() };
        Self(NonNull::from(Box::leak(Box::new(totals))))
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        // SAFETY: this is the account's own byte.
        unsafe { release(self.0.as_ptr(), 1) };
    }
}

/// # Safety
/// The caller holds this many of the total's bytes.
unsafe fn release(totals: *mut Totals, bytes: usize) {
    // SAFETY: the totals live while any byte is held, and came from a box.
    unsafe {
        if (*totals).all.fetch_sub(bytes, AcqRel) == bytes {
            drop(Box::from_raw(totals));
        }
    }
}

impl Account {
    fn totals(&self) -> &Totals {
        // SAFETY: the account holds one byte.
        unsafe { self.0.as_ref() }
    }

    pub fn total(&self) -> usize {
        self.totals().all.load(Relaxed) - 1
    }

    pub fn used(&self, kind: Kind) -> usize {
        self.totals().by_kind[kind as usize].load(Relaxed)
    }

    /// `usize::MAX` if there is none.
    pub fn budget(&self) -> usize {
        self.totals().budget.load(Relaxed)
    }

    pub fn set_budget(&self, bytes: usize) {
        self.totals().budget.store(bytes, Relaxed);
    }

    /// Has this thread charge its new blocks here.
    ///
    /// # Safety
    /// The result must be dropped before the account is.
    #[inline]
    pub unsafe fn enter(&self, kind: Kind) -> Entered {
        Charge(self.0.as_ptr()).with_kind(kind).enter()
    }
}

/// An account, or null, with a kind in its low bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Charge(*mut Totals);

// SAFETY: the totals are atomic.
unsafe impl Send for Charge {}
// SAFETY: as above.
unsafe impl Sync for Charge {}

thread_local!(static CURRENT: Cell<Charge> = const { Cell::new(Charge::NONE) });

impl Charge {
    const NONE: Self = Self(ptr::null_mut());
    /// No account, and never the host's allocator.
    pub(crate) const PERMANENT: Self = Self(ptr::without_provenance_mut(KIND_BITS));

    #[inline]
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Runs `work` under this charge.
    ///
    /// # Safety
    /// The thread that it came from must still have it entered.
    #[inline]
    pub unsafe fn run<R>(self, work: impl FnOnce() -> R) -> R {
        let _entered = self.enter();
        work()
    }

    #[inline]
    fn enter(self) -> Entered {
        Entered(CURRENT.replace(self), PhantomData)
    }

    #[inline]
    fn with_kind(self, kind: Kind) -> Self {
        Self(self.account().map_addr(|address| address | kind as usize))
    }

    #[inline]
    fn account(self) -> *mut Totals {
        self.0.map_addr(|address| address & !KIND_BITS)
    }

    /// # Safety
    /// This and the methods below need the account to be entered, or to hold a block.
    pub(crate) unsafe fn has_room_for(self, bytes: usize) -> bool {
        // SAFETY: passed on to the caller.
        unsafe { self.account().as_ref() }.is_none_or(|totals| {
            (totals.all.load(Relaxed) - 1).saturating_add(bytes) <= totals.budget.load(Relaxed)
        })
    }

    pub(crate) unsafe fn add(self, bytes: usize) {
        // SAFETY: passed on to the caller.
        if let Some(totals) = unsafe { self.account().as_ref() } {
            totals.all.fetch_add(bytes, Relaxed);
            totals.by_kind[self.0.addr() & KIND_BITS].fetch_add(bytes, Relaxed);
        }
    }

    pub(crate) unsafe fn subtract(self, bytes: usize) {
        let totals = self.account();
        if !totals.is_null() {
            // SAFETY: passed on to the caller.
            unsafe {
                (*totals).by_kind[self.0.addr() & KIND_BITS].fetch_sub(bytes, Relaxed);
                release(totals, bytes);
            }
        }
    }
}

/// Puts the earlier charge back when it is dropped.
#[must_use]
pub struct Entered(Charge, PhantomData<*const ()>);

impl Drop for Entered {
    #[inline]
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

/// Keeps the account and changes the kind. A block that grows keeps the kind that it began with.
#[inline]
pub fn charge_as(kind: Kind) -> Entered {
    Charge::current().with_kind(kind).enter()
}

/// For memory that belongs to no world, though a world's call allocates it.
#[inline]
pub fn uncharged<R>(work: impl FnOnce() -> R) -> R {
    let _entered = Charge::NONE.enter();
    work()
}

/// For tables that last as long as the process, and so may outlive the host's allocator.
pub fn permanently<R>(work: impl FnOnce() -> R) -> R {
    let _entered = Charge::PERMANENT.enter();
    work()
}
