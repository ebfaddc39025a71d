//! Snapshots in C.

use super::base::access;
use super::prelude::*;
use super::shape::RxSharedShape;
use crate::snapshot;

/// Bytes that the library has made, and that do not change.
pub struct RxBytes;

static BYTES: Owned<RxBytes, Vec<u8>> = Owned::new(TokenKind::Bytes);

c_functions!(
    /// A snapshot of the world: all but its callbacks, threads and counters. The same world gives the same
    /// bytes. RX_WORLD_BUSY inside a command or a callback that a change caused.
    fn SerializeWorld(world: *const RxWorld) -> *mut RxBytes {
        BYTES.create(access::read_outermost(world, snapshot::write)?)
    }

    /// A new world from a snapshot of this or any earlier release. Handles keep their indices and
    /// generations. Any bytes may be given: damaged, truncated or foreign ones give RX_INVALID_ARGUMENT.
    /// Observers that had a callback or a predicate are frozen until rxObserver_SetCallbacks.
    fn DeserializeWorld(data: *const u8, count: usize) -> *mut RxWorld {
        // SAFETY: the caller gives this many bytes.
        access::create(snapshot::read(unsafe { slice("data", data, count) }?)?)
    }

    /// A built shape of any kind as bytes, with its tree and edge data, for rxDeserializeSharedShape.
    fn SerializeSharedShape(shape: *const RxSharedShape) -> *mut RxBytes {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        BYTES.create(snapshot::write_shape(unsafe { RxSharedShape::get("shape", shape) }?)?)
    }

    /// The shape that this or any earlier release saved. It needs no world, so any thread may load shapes. Any
    /// bytes may be given: damaged, truncated or foreign ones give RX_INVALID_ARGUMENT.
    fn DeserializeSharedShape(data: *const u8, count: usize) -> *mut RxSharedShape {
        // SAFETY: the caller gives this many bytes.
        RxSharedShape::create(snapshot::read_shape(unsafe { slice("data", data, count) }?)?)
    }

    /// The view is good until the bytes are freed.
    fn Bytes_Data(bytes: *const RxBytes) -> RxByteView {
        // SAFETY: C does not free bytes that it is passing to a call.
        let bytes = unsafe { BYTES.get("bytes", bytes) }?;
        Ok(RxByteView { data: bytes.as_ptr(), count: bytes.len() })
    }

    /// NULL is allowed.
    fn FreeBytes(bytes: *mut RxBytes) -> RxStatus {
        BYTES.free("bytes", bytes)
    }
);
