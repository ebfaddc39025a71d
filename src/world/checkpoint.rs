//! Checkpoints: a world's state copied aside and back, and a hash by which to compare two worlds.

use super::state::{StateHasher, Store};
use super::{State, World};
use crate::error::Result;
use crate::memory::HighWaterMark;

/// A copy of a world's state. It shares its shapes with that world.
#[derive(Default)]
pub struct Checkpoint {
    state: State,
    admitted: HighWaterMark,
    /// The most that it has held, in bytes.
    held: usize,
}

impl World {
    /// The observers must have settled.
    pub fn save(&self, checkpoint: &mut Checkpoint) -> Result<()> {
        checkpoint.admitted.cover(self.state_bytes(), || checkpoint.held)?;
        checkpoint.held = checkpoint.held.max(self.state_bytes());
        checkpoint.state.copy_from(&self.state);
        Ok(())
    }

    /// Observers keep the callbacks that they have now, and a restored one whose callbacks are gone is frozen.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.state.observers.remember_callbacks();
        self.state.copy_from(&checkpoint.state);
        self.state.observers.reinstall_callbacks(&self.state.objects);
    }

    /// A hash of every body's slot, pose, velocity and sleep state, of the joints' whole turns and dynamics, and of
    /// every particle's position and velocity.
    pub fn state_hash(&self) -> u64 {
        let mut hash = StateHasher(self.state.objects.bodies.len() as u64);
        self.state.hash(&self.state, &mut hash);
        hash.word(0);
        hash.0
    }
}
