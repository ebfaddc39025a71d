//! Commands: C functions that write to a world, later or as one batch.

use crate::capi::base::host::Command;
use crate::capi::base::{access, context};
use crate::capi::prelude::*;

/// It may read and change the world, which no other thread can enter meanwhile. Stepping, detecting
/// collisions and freeing the world give RX_WORLD_BUSY.
pub type RxCommand = Option<unsafe extern "C" fn(user_data: *mut c_void, world: *mut RxWorld)>;

fn checked(command: RxCommand, data: *mut c_void) -> Result<Command> {
    let function = command.ok_or_else(|| Error::new(ErrorKind::NullPointer, "command", "is null"))?;
    Ok(Command { function, data })
}

c_functions!(
    /// Lets a hook or an event, pair or observer callback write: `command` runs once, just before the
    /// outermost call on the world returns, after those deferred earlier. What it does has no effect on that
    /// call's status.
    ///
    /// The context of a predicate or a visitor gives RX_UNSUPPORTED. A chain of commands that cause commands
    /// ends with RX_INVALID_ARGUMENT after 1,000,000 of those.
    fn Defer(context: *const RxReadContext, command: RxCommand, user_data: *mut c_void) -> RxStatus {
        access::defer(context::deferring_world(context)?, checked(command, user_data)?)
    }

    /// Runs `command` at once, and holds observers back until the outermost batch is over. They then report
    /// the net changes. Only the STOPs of a removal do not wait.
    fn Batch(world: *mut RxWorld, command: RxCommand, user_data: *mut c_void) -> RxStatus {
        access::batch(world, checked(command, user_data)?)
    }
);
