//! Checkpoints and the state hash in C.

use std::sync::{PoisonError, RwLock};

use super::base::access::{read_outermost, write_outermost};
use super::prelude::*;
use crate::world::Checkpoint;

/// A moment that a world can go back to, without its callbacks and threads. It costs memory for what has changed since.
pub struct RxCheckpoint;

#[derive(Default)]
struct Saved {
    /// The token of the world that filled it; `None` while it is empty or only partly filled.
    owner: Option<usize>,
    state: Checkpoint,
}

/// No callback runs while a lock is held.
static CHECKPOINTS: Owned<RxCheckpoint, Box<RwLock<Saved>>> = Owned::new(TokenKind::Checkpoint);

c_functions!(
    /// An empty checkpoint. Free it with rxFreeCheckpoint.
    fn NewCheckpoint() -> *mut RxCheckpoint {
        CHECKPOINTS.create(Box::default())
    }

    /// NULL is allowed. It may outlive its world.
    fn FreeCheckpoint(checkpoint: *mut RxCheckpoint) -> RxStatus {
        CHECKPOINTS.free("checkpoint", checkpoint)
    }

    /// Replaces what the checkpoint holds with the world's state, in the memory that it already has. From
    /// then on it belongs to this world. RX_WORLD_BUSY inside a command or a callback that a change caused.
    fn SaveCheckpoint(world: *const RxWorld, checkpoint: *mut RxCheckpoint) -> RxStatus {
        read_outermost(world, |engine| {
            // SAFETY: C does not free a checkpoint that it is passing to a call.
            let lock = unsafe { CHECKPOINTS.get("checkpoint", checkpoint) }?;
            let mut saved = lock.write().unwrap_or_else(PoisonError::into_inner);
            let owner = saved.owner.take();
            engine.save(&mut saved.state).inspect_err(|_| saved.owner = owner)?;
            saved.owner = Some(world.addr());
            Ok(())
        })
    }

    /// Takes the world back, or forward, to the saved moment, without events. That moment's handles are
    /// valid again, and callbacks and threads stay as they are now. An observer that comes back after its
    /// removal is frozen until rxObserver_SetCallbacks, if it had a callback or a predicate.
    /// RX_INVALID_ARGUMENT unless this world filled the checkpoint.
    fn RestoreCheckpoint(world: *mut RxWorld, checkpoint: *const RxCheckpoint) -> RxStatus {
        write_outermost(world, |engine| {
            // SAFETY: C does not free a checkpoint that it is passing to a call.
            let lock = unsafe { CHECKPOINTS.get("checkpoint", checkpoint) }?;
            let saved = lock.read().unwrap_or_else(PoisonError::into_inner);
            let owner = saved.owner.ok_or_else(|| Error::invalid("checkpoint", "is empty"))?;
            if owner != world.addr() {
                return Err(Error::invalid("checkpoint", "was filled by another world"));
            }
            engine.restore(&saved.state);
            Ok(())
        })
    }

    /// A hash of each body's slot, pose, velocities and sleep state, and of the joints' whole turns, dynamics and
    /// applied forces. Peers compare it to find the first step at which their worlds differ.
    fn StateHash(world: *const RxWorld) -> u64 {
        read(world, |world| Ok(world.state_hash()))
    }
);
