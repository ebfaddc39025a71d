//! The order in which a job's constraints of one kind run: colours, cut into batches and grouped into stages.

use std::ops::Range;

/// The last colour is the overflow, whose constraints may share bodies and are solved one at a time.
pub(super) const COLOURS: usize = 64;
pub(super) const OVERFLOW: u32 = COLOURS as u32 - 1;

/// Batches that run between two waits.
pub(super) struct Stage {
    pub batches: Range<usize>,
    /// They span colours, so one worker must take them in order.
    pub serial: bool,
}

#[derive(Default)]
pub(super) struct Schedule {
    /// Each batch's range of the constraints.
    pub batches: Vec<Range<u32>>,
    pub stages: Vec<Stage>,
}

impl Schedule {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.stages.clear();
    }

    /// No batch spans two of the `runs`. A colour of fewer than `least_shared` batches is not worth sharing,
    /// and runs on in one stage with its like.
    pub fn add_colour(
        &mut self,
        colour: u32,
        runs: impl Iterator<Item = Range<u32>>,
        width: usize,
        least_shared: usize,
    ) {
        let lanes = if colour == OVERFLOW { 1 } else { width };
        let first = self.batches.len();
        for Range { start, end } in runs {
            self.batches.extend((start..end).step_by(lanes).map(|from| from..end.min(from + lanes as u32)));
        }
        let batches = first..self.batches.len();
        let serial = colour == OVERFLOW || batches.len() < least_shared;
        match self.stages.last_mut() {
            _ if batches.is_empty() => {}
            Some(last) if last.serial && serial => last.batches.end = batches.end,
            _ => self.stages.push(Stage { batches, serial }),
        }
    }

    #[inline(always)]
    pub fn lanes(&self, batch: usize) -> Range<usize> {
        let range = &self.batches[batch];
        range.start as usize..range.end as usize
    }
}
