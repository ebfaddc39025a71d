//! The checkpoints of one world that are still alive, in the order of their saving.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::log::Bits;

/// A checkpoint's number in its world's timeline, or 0. Dropping it gives up that moment, and needs no access to the world.
#[derive(Default)]
pub struct Mark(Arc<AtomicU64>);

impl Drop for Mark {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// What the tables need to know of one save, restore or pruning.
#[derive(Default)]
pub struct Pass {
    /// The number of the checkpoint concerned.
    pub(super) number: u64,
    /// The numbers of the live checkpoints, ascending.
    pub(super) live: Vec<u64>,
    /// All clear between uses.
    pub(super) seen: Bits,
}

#[derive(Default)]
pub struct Timeline {
    /// Beside `pass.live`. A checkpoint is gone once its mark has another number.
    marks: Vec<Arc<AtomicU64>>,
    pass: Pass,
}

impl Timeline {
    /// How many checkpoints were alive at the last pass.
    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Gives `mark` the present moment, in place of the one that it had in any timeline.
    pub fn begin_save(&mut self, mark: &Mark) -> &mut Pass {
        // Unique in the process, so that a checkpoint which another world fills is seen to have left this one.
        static NUMBERS: AtomicU64 = AtomicU64::new(1);
        self.pass.number = NUMBERS.fetch_add(1, Relaxed);
        mark.0.store(self.pass.number, Relaxed);
        self.begin_pruning();
        self.marks.push(mark.0.clone());
        self.pass.live.push(self.pass.number);
        &mut self.pass
    }

    /// `mark` must be of this timeline.
    pub fn begin_restore(&mut self, mark: &Mark) -> &mut Pass {
        self.pass.number = mark.0.load(Relaxed);
        &mut self.pass
    }

    /// `None` if no checkpoint has gone since the last save or pruning.
    #[inline]
    pub fn begin_pruning(&mut self) -> Option<&mut Pass> {
        let before = self.marks.len();
        for index in (0..before).rev() {
            if self.marks[index].load(Relaxed) != self.pass.live[index] {
                self.marks.remove(index);
                self.pass.live.remove(index);
            }
        }
        (self.marks.len() < before).then_some(&mut self.pass)
    }
}
