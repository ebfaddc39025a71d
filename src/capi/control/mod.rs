//! Controllers from C.

#[cfg(feature = "dim3")]
pub mod car;
pub mod character;
pub mod character_state;
pub mod pid;
#[cfg(feature = "dim3")]
pub mod vehicle;

use std::sync::{TryLockError, TryLockResult};

use super::prelude::*;

/// Fails instead of waiting, which would deadlock a predicate that calls its own controller.
fn unless_busy<Guard>(attempt: TryLockResult<Guard>) -> Result<Guard> {
    attempt.or_else(|refusal| match refusal {
        TryLockError::Poisoned(poisoned) => Ok(poisoned.into_inner()),
        TryLockError::WouldBlock => {
            Err(Error::new(ErrorKind::WorldBusy, "controller", "is busy: another call is using it"))
        }
    })
}
