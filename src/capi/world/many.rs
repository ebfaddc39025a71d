//! Stepping many worlds in one call.

use crate::capi::base::access::write_many;
use crate::capi::prelude::*;
use crate::world::World;

/// One of the worlds that rxStepWorlds steps.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxWorldEntry {
    pub world: *mut RxWorld,
}

c_functions!(
    /// Steps each world `steps` times, without hooks or events. The first world's threads or job system share the worlds out,
    /// and each gives the bits that rxStep would. If a world is busy or is listed twice, none is stepped. After
    /// RX_OUT_OF_MEMORY, only the worlds that ran out have taken fewer steps. RX_WORLD_BUSY and RX_INVALID_HANDLE are as for rxStep.
    fn StepWorlds(worlds: *const RxWorldEntry, count: usize, steps: usize) -> RxStatus {
        // SAFETY: the caller gives this many entries.
        let tokens =
            Vec::from_iter(unsafe { slice("worlds", worlds, count) }?.iter().map(|entry| entry.world));
        error::within_range("steps", steps, 0, crate::settings::MAX_ITERATIONS)?;
        write_many(&tokens, |worlds| World::step_all(worlds, steps))
    }
);
