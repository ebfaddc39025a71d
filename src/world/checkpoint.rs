//! Checkpoints: moments that a world can go back to, and a hash by which to compare two worlds.

use std::sync::PoisonError;

use super::state::{StateHasher, Store};
use super::{State, World};
use crate::error::Result;
use crate::history::HistoryMark;
use crate::journal::{Mark, Rewind};
use crate::memory::{self, HighWaterMark};

/// Upper bounds on what a checkpoint copies for each awake body, and on what a step then keeps for it of each awake body
/// and each active pair, in bytes.
const LIST_BYTES: usize = 64;
const JOURNAL_BYTES: usize = 512 * size_of::<crate::math::Real>();

/// The lists of a world's state. The world itself keeps what its tables held, as they change.
#[derive(Default)]
pub struct Checkpoint {
    state: State,
    mark: Mark,
    history: HistoryMark,
    admitted: HighWaterMark,
}

impl World {
    /// The observers must have settled.
    pub fn save(&self, checkpoint: &mut Checkpoint) -> Result<()> {
        let lists = (self.state.islands.awake().len() + self.state.pairs.active_count()) * LIST_BYTES;
        // Each journaled table has a bit for every entry.
        checkpoint.admitted.cover(lists + self.state_bytes() / 128 + 4 * memory::EDIT_BYTES, || 0)?;
        let mut timeline = self.runtime.timeline.lock().unwrap_or_else(PoisonError::into_inner);
        memory::uncharged(|| {
            Rewind::save(&self.state, &mut checkpoint.state, timeline.begin_save(&checkpoint.mark))
        });
        checkpoint.history = self.state.objects.history.mark();
        Ok(())
    }

    /// This world must have been the last to fill the checkpoint. Observers keep the callbacks that they have now, and a
    /// restored one whose callbacks are gone is frozen.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let timeline = self.runtime.timeline.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.state.observers.remember_callbacks();
        let history_length = self.state.objects.rewind_history(checkpoint.history);
        self.state.restore(&checkpoint.state, timeline.begin_restore(&checkpoint.mark));
        self.state.objects.set_history_length(history_length);
        self.state.observers.reinstall_callbacks(&self.state.objects);
    }

    /// Frees what the tables have kept only for checkpoints that are gone.
    pub(super) fn prune_journals(&mut self) {
        let timeline = self.runtime.timeline.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(pass) = timeline.begin_pruning() {
            self.state.prune(pass);
        }
    }

    /// Checks that there is memory for what the checkpoints and the history will keep of this step.
    pub(super) fn admit_journals(&mut self) -> Result<()> {
        let State { objects, pairs, islands, .. } = &mut self.state;
        let checkpoints = self.runtime.timeline.get_mut().unwrap_or_else(PoisonError::into_inner).len();
        let each = (islands.awake().len() + pairs.active_count()) * JOURNAL_BYTES;
        let held = || checkpoints.saturating_sub(1) * each;
        memory::uncharged(|| self.scratch.admitted_journals.cover(checkpoints * each, held))?;
        if objects.history.length() > 0 { objects.reserve_tick(islands.awake().as_slice()) } else { Ok(()) }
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
