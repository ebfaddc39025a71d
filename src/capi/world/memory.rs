//! The host's allocator, and a world's memory use and budget.

use crate::capi::prelude::*;
use crate::memory::{self, HostAllocator};

/// Rigid bodies, and their islands.
pub const RX_MEMORY_BODIES: u32 = 0;
/// Colliders, without their shapes.
pub const RX_MEMORY_COLLIDERS: u32 = 1;
/// The shapes that were built from descriptions or opened from a snapshot. Shared shapes belong to no world.
pub const RX_MEMORY_SHAPES: u32 = 2;
/// Impulse and multibody joints.
pub const RX_MEMORY_JOINTS: u32 = 3;
/// The spatial index.
pub const RX_MEMORY_INDEX: u32 = 4;
/// Pairs, their contacts, and the collision events that steps have put in collectors.
pub const RX_MEMORY_CONTACTS: u32 = 5;
/// The working memory of the solver and of CCD.
pub const RX_MEMORY_SOLVER: u32 = 6;
/// Observers, their members and their queued events.
pub const RX_MEMORY_OBSERVERS: u32 = 7;
/// Soft bodies and their meshes.
pub const RX_MEMORY_SOFT_BODIES: u32 = 8;
/// The rest.
pub const RX_MEMORY_OTHER: u32 = 9;

/// Returns a block of `size` bytes at a multiple of `alignment`, which is a power of two; or NULL to refuse.
pub type RxAllocate =
    Option<unsafe extern "C" fn(user_data: *mut c_void, size: usize, alignment: usize) -> *mut c_void>;

/// Takes a block back, with the size and alignment that it was asked for with.
pub type RxDeallocate =
    Option<unsafe extern "C" fn(user_data: *mut c_void, block: *mut c_void, size: usize, alignment: usize)>;

/// Your own allocator. Its functions run on any thread that works for the library, several at once, and must not
/// call the library.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxAllocator {
    pub userData: *mut c_void,
    pub allocate: RxAllocate,
    pub deallocate: RxDeallocate,
}

c_functions!(
    /// Has the whole library, in both dimensions, take its new blocks from this allocator, which is copied. NULL
    /// goes back to the system's. It may be called at any time: each block returns to where it came from.
    fn SetAllocator(allocator: *const RxAllocator) -> RxStatus {
        let missing = |name| Error::new(ErrorKind::NullPointer, name, "is null");
        // SAFETY: the caller gives NULL or an allocator.
        let host = match unsafe { optional("allocator", allocator) }? {
            None => None,
            Some(allocator) => Some(HostAllocator {
                user_data: allocator.userData,
                allocate: allocator.allocate.ok_or_else(|| missing("allocator.allocate"))?,
                deallocate: allocator.deallocate.ok_or_else(|| missing("allocator.deallocate"))?,
            }),
        };
        // SAFETY: the caller keeps it usable until its blocks are freed.
        unsafe { memory::set_host_allocator(host) };
        Ok(())
    }

    /// The bytes that the world holds for `kind`, an RX_MEMORY_* value, including room that it has yet to use.
    fn MemoryUsage(world: *const RxWorld, kind: u32) -> usize {
        read(world, |world| Ok(world.account().used(choice("kind", kind, &memory::Kind::ALL)?)))
    }

    /// The sum of rxMemoryUsage over all kinds, which the budget limits.
    fn TotalMemoryUsage(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.account().total()))
    }

    /// In bytes; SIZE_MAX, the default, for none.
    fn MemoryBudget(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.account().budget()))
    }

    /// An insertion or a step that would take the world past so many bytes then fails with RX_OUT_OF_MEMORY.
    /// Reading, removing, saving and freeing never fail for the budget. SIZE_MAX removes it.
    fn SetMemoryBudget(world: *mut RxWorld, bytes: usize) -> RxStatus {
        write(world, |world| {
            world.account().set_budget(bytes);
            Ok(())
        })
    }

    /// Frees the world's working memory. Later steps allocate what they need again, and give the same results.
    fn TrimMemory(world: *mut RxWorld) -> RxStatus {
        write(world, |world| {
            world.trim_memory();
            Ok(())
        })
    }
);
