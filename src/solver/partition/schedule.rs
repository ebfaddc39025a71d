//! The order in which a job's constraints of one kind run: colours, cut into batches and grouped into stages.

use std::ops::Range;

use super::Grain;

/// The last colour is the overflow, whose constraints may share bodies and run in order.
pub(super) const COLOURS: usize = 64;
pub(super) const OVERFLOW: u32 = COLOURS as u32 - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum StageKind {
    /// The batches share no body.
    Parallel,
    /// One worker must run the batches in order.
    Serial,
    /// As `Serial`, and the batches act on the copies of hubs.
    Split,
}

/// Batches that run between two barriers.
pub(in crate::solver) struct BatchStage {
    pub batches: Range<usize>,
    pub kind: StageKind,
}

#[derive(Default)]
pub(in crate::solver) struct Schedule {
    /// Each batch's range of the constraints.
    pub batches: Vec<Range<u32>>,
    pub stages: Vec<BatchStage>,
}

impl Schedule {
    pub(super) fn clear(&mut self) {
        self.batches.clear();
        self.stages.clear();
    }

    /// Cuts constraints that share no body into batches.
    pub(super) fn add_batches(&mut self, Range { start, end }: Range<u32>, width: usize) {
        self.batches.extend((start..end).step_by(width).map(|from| from..end.min(from + width as u32)));
    }

    /// Makes a stage of the batches from `first` on. A stage too small to share is serial, and adjacent serial stages
    /// are merged.
    pub(super) fn end_stage(&mut self, first: usize, kind: StageKind, grain: Grain) {
        let batches = first..self.batches.len();
        let is_small = kind == StageKind::Parallel && batches.len() < grain.min_shared;
        let kind = if is_small { StageKind::Serial } else { kind };
        match self.stages.last_mut() {
            _ if batches.is_empty() => {}
            Some(last) if last.kind == kind && kind == StageKind::Serial => last.batches.end = batches.end,
            _ => self.stages.push(BatchStage { batches, kind }),
        }
    }

    #[inline(always)]
    pub fn lanes(&self, batch: usize) -> Range<usize> {
        let range = &self.batches[batch];
        range.start as usize..range.end as usize
    }
}
