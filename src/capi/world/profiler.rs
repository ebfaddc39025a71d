//! The host's profiler in C.

use std::ffi::{CStr, c_char};

use crate::capi::base::context::as_callback;
use crate::capi::prelude::*;
use crate::world::Profiler;

/// A zone begins. Each name has one address for as long as the library is loaded. The result goes to the zone's end.
pub type RxBeginZone = Option<unsafe extern "C" fn(user_data: *mut c_void, name: *const c_char) -> u64>;

/// The zone that began last ends.
pub type RxEndZone = Option<unsafe extern "C" fn(user_data: *mut c_void, name: *const c_char, zone: u64)>;

/// Your own profiler. It hears of the zone "Step", and within that of one zone at a time for each RX_PHASE_* value.
/// Its functions run on the stepping thread, and must not use the world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxProfiler {
    pub userData: *mut c_void,
    pub beginZone: RxBeginZone,
    pub endZone: RxEndZone,
}

struct CProfiler(RxProfiler);

// SAFETY: the user's pointer is only handed back, on a thread that the user called us on.
unsafe impl Send for CProfiler {}
// SAFETY: as above.
unsafe impl Sync for CProfiler {}

impl Profiler for CProfiler {
    fn begin(&self, name: &'static CStr) -> u64 {
        // SAFETY: the caller keeps the callback usable for as long as it is installed.
        self.0.beginZone.map_or(0, |begin| as_callback(|| unsafe { begin(self.0.userData, name.as_ptr()) }))
    }

    fn end(&self, name: &'static CStr, zone: u64) {
        if let Some(end) = self.0.endZone {
            // SAFETY: as above.
            as_callback(|| unsafe { end(self.0.userData, name.as_ptr(), zone) });
        }
    }
}

c_functions!(
    /// Reports the zones of this world's steps to your profiler, which is copied. NULL removes it, and either of
    /// its functions may be NULL.
    fn SetProfiler(world: *mut RxWorld, profiler: *const RxProfiler) -> RxStatus {
        // SAFETY: the caller gives NULL or a profiler.
        let profiler = unsafe { optional("profiler", profiler) }?.copied();
        write(world, |world| {
            world.set_profiler(profiler.map(|profiler| Box::new(CProfiler(profiler)) as _));
            Ok(())
        })
    }
);
