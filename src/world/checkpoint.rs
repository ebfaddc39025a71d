//! Checkpoints: a world's state copied aside and back, and a hash by which to compare two worlds.

use super::state::{Hash, Store};
use super::{State, World};
use crate::error::Result;
use crate::memory::HighWaterMark;

/// It shares the shapes of the world that filled it.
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

    /// Observers keep the callbacks that they have now, and those that have none to keep are frozen.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.state.observers.remember_callbacks();
        self.state.copy_from(&checkpoint.state);
        self.state.observers.reinstall_callbacks(&self.state.objects);
    }

    /// Of every body's slot, pose, velocity and sleep state, and of the joints' whole turns and dynamics.
    pub fn state_hash(&self) -> u64 {
        let mut hash = Hash(self.state.objects.bodies.len() as u64);
        self.state.hash(&self.state, &mut hash);
        hash.word(0);
        hash.0
    }
}
