//! The global allocator. A header before each block says where it came from and whom it is charged to, so the host may
//! change its allocator at any time, and any thread may free any block.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicPtr};

use crate::account::{Charge, permanently};

/// The sizes and alignments are in bytes.
#[derive(Clone, Copy)]
pub struct HostAllocator {
    pub user_data: *mut c_void,
    pub allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub deallocate: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
}

/// Blocks point to these, so they are never freed. The list keeps leak checkers from reporting them.
struct Installed {
    host: HostAllocator,
    _earlier: *mut Installed,
}

/// Null for the system's allocator.
static PRESENT: AtomicPtr<Installed> = AtomicPtr::new(ptr::null_mut());
static LATEST: AtomicPtr<Installed> = AtomicPtr::new(ptr::null_mut());

/// Held back from the system, to be given up when it refuses a request that may not fail.
static RESERVE: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());
const RESERVE_LAYOUT: Layout = Layout::new::<[u8; 4 << 20]>();
/// Whether the fallback has been used, or the reserve is yet to be taken.
static IS_SHORT: AtomicBool = AtomicBool::new(true);
/// A request under this many bytes is left to the fallback.
const SMALL: usize = 4096;

thread_local!(static IS_FALLIBLE: Cell<bool> = const { Cell::new(false) });

/// `None` stands for the system's.
///
/// # Safety
/// Its functions must act as an allocator, on any thread, until each of its blocks has been given back.
pub unsafe fn set_host_allocator(host: Option<HostAllocator>) {
    let installed = host.map_or(ptr::null_mut(), |host| {
        let record = permanently(|| Box::into_raw(Box::new(Installed { host, _earlier: ptr::null_mut() })));
        // SAFETY: nobody else reads it yet.
        unsafe { (*record)._earlier = LATEST.swap(record, AcqRel) };
        record
    });
    PRESENT.swap(installed, AcqRel);
}

/// Lets the requests in `work` fail. It must handle that, as `Vec::try_reserve` does.
#[inline]
pub fn fallibly<R>(work: impl FnOnce() -> R) -> R {
    let before = IS_FALLIBLE.replace(true);
    let result = work();
    IS_FALLIBLE.set(before);
    result
}

/// Whether so many more bytes fit the budget, and the allocator would give them now.
#[inline]
pub fn is_available(bytes: usize) -> bool {
    // SAFETY: the current charge is entered.
    unsafe {
        Charge::current().has_room_for(bytes)
            && (!IS_SHORT.load(Relaxed) || recover())
            && (bytes <= SMALL || probe(bytes))
    }
}

fn probe(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let is_given = fallibly(|| block.try_reserve_exact(bytes)).is_ok();
    // The compiler may otherwise take the request out, as if it had succeeded.
    std::hint::black_box(block.as_ptr());
    is_given
}

#[cold]
fn recover() -> bool {
    if RESERVE.load(Acquire).is_null() {
        // SAFETY: the size is not zero, and a block that is not kept is freed as it was allocated.
        unsafe {
            let block = System.alloc(RESERVE_LAYOUT);
            if block.is_null() {
                return false;
            } else if RESERVE.compare_exchange(ptr::null_mut(), block, AcqRel, Acquire).is_err() {
                System.dealloc(block, RESERVE_LAYOUT);
            }
        }
    }
    let has_recovered = PRESENT.load(Relaxed).is_null() || probe(1);
    IS_SHORT.store(!has_recovered, Relaxed);
    has_recovered
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Header {
    source: *mut Installed,
    charge: Charge,
}

/// The block that holds a header and then `size` bytes of this alignment. Its own alignment is where those begin.
fn outer(size: usize, alignment: usize) -> Option<Layout> {
    let padding = alignment.max(size_of::<Header>());
    Layout::from_size_align(size.checked_add(padding)?, padding).ok()
}

/// # Safety
/// `source` is null or was installed.
unsafe fn request(source: *mut Installed, layout: Layout, is_zeroed: bool) -> *mut u8 {
    // SAFETY: the size is not zero, and the host's allocator was vouched for.
    unsafe {
        match source.as_ref() {
            None if is_zeroed => System.alloc_zeroed(layout),
            None => System.alloc(layout),
            Some(Installed { host, .. }) => {
                let block = (host.allocate)(host.user_data, layout.size(), layout.align()).cast::<u8>();
                if is_zeroed && !block.is_null() {
                    block.write_bytes(0, layout.size());
                }
                block
            }
        }
    }
}

/// Asks the system, and then again without the reserve.
#[cold]
unsafe fn request_from_fallback(layout: Layout, is_zeroed: bool) -> *mut u8 {
    IS_SHORT.store(true, Relaxed);
    // SAFETY: the reserve was allocated with that layout, and one thread gets it.
    unsafe {
        let block = request(ptr::null_mut(), layout, is_zeroed);
        if !block.is_null() {
            return block;
        }
        let reserve = RESERVE.swap(ptr::null_mut(), AcqRel);
        if !reserve.is_null() {
            System.dealloc(reserve, RESERVE_LAYOUT);
        }
        request(ptr::null_mut(), layout, is_zeroed)
    }
}

/// # Safety
/// The charge is entered, or holds a block. The budget is for the caller to check.
unsafe fn allocate(outer: Layout, charge: Charge, is_zeroed: bool) -> *mut u8 {
    let mut source = if charge == Charge::PERMANENT { ptr::null_mut() } else { PRESENT.load(Acquire) };
    // SAFETY: the block has room for the header before the place that is returned.
    unsafe {
        let mut block = request(source, outer, is_zeroed);
        if block.is_null() && !IS_FALLIBLE.get() {
            (block, source) = (request_from_fallback(outer, is_zeroed), ptr::null_mut());
        }
        if block.is_null() {
            return block;
        }
        charge.add(outer.size());
        let start = block.add(outer.align());
        block.expose_provenance();
        start.cast::<Header>().sub(1).write(Header { source, charge });
        start
    }
}

unsafe fn allocate_new(layout: Layout, is_zeroed: bool) -> *mut u8 {
    let charge = Charge::current();
    // SAFETY: the current charge is entered.
    unsafe {
        match outer(layout.size(), layout.align()) {
            Some(outer) if !IS_FALLIBLE.get() || charge.has_room_for(outer.size()) => {
                allocate(outer, charge, is_zeroed)
            }
            _ => ptr::null_mut(),
        }
    }
}

/// A pointer that comes back may have lost the right to its header.
fn widened(start: *mut u8) -> *mut u8 {
    ptr::with_exposed_provenance_mut(start.addr())
}

struct Allocator;

// Miri tracks pointers better without it.
#[cfg_attr(not(miri), global_allocator)]
#[cfg_attr(miri, expect(dead_code))]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: each block lies within one of the system's or the host's, to which it goes back with the same layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: it has no further demands.
        unsafe { allocate_new(layout, false) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { allocate_new(layout, true) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: the block was allocated with this layout, so it has a header and a valid outer layout.
        unsafe {
            let start = widened(start);
            let Header { source, charge } = start.cast::<Header>().sub(1).read();
            let outer = outer(layout.size(), layout.align()).unwrap_unchecked();
            let block = start.sub(outer.align());
            match source.as_ref() {
                None => System.dealloc(block, outer),
                Some(Installed { host, .. }) => {
                    (host.deallocate)(host.user_data, block.cast(), outer.size(), outer.align())
                }
            }
            charge.subtract(outer.size());
        }
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let (Some(old), Some(new)) = (outer(layout.size(), layout.align()), outer(size, layout.align()))
        else {
            return ptr::null_mut();
        };
        // SAFETY: as for `dealloc`, and the block keeps its account alive.
        unsafe {
            let start = widened(start);
            let Header { source, charge } = start.cast::<Header>().sub(1).read();
            if IS_FALLIBLE.get() && !charge.has_room_for(new.size().saturating_sub(old.size())) {
                return ptr::null_mut();
            }
            // The system can move a large block's pages without copying them.
            if source.is_null() && PRESENT.load(Relaxed).is_null() {
                let block = System.realloc(start.sub(old.align()), old, new.size());
                if !block.is_null() {
                    charge.add(new.size());
                    charge.subtract(old.size());
                    block.expose_provenance();
                    return block.add(new.align());
                }
            }
            let moved = allocate(new, charge, false);
            if !moved.is_null() {
                start.copy_to_nonoverlapping(moved, layout.size().min(size));
                self.dealloc(start, layout);
            }
            moved
        }
    }
}
