//! A barrier for workers that go through a sequence of stages together.
//!
//! Every participant runs the same program. At each stage it claims blocks, starting with those it had in the stage
//! before so that their data is still in its cache, then waits until all blocks are done. It never waits for another
//! participant, only for a block that has been claimed, and a late participant catches up by finding nothing left. The
//! scheme follows the one Erin Catto describes for Box2D's solver.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::Padded;
use super::block_times::{self, Event};

const MAX_BLOCKS: usize = 64;
const BLOCKS_PER_PARTICIPANT: usize = 4;
/// After this many spins the participant being waited for has probably lost its core.
const SPINS_BEFORE_YIELDING: u32 = 2_000;

pub struct StagedBarrier {
    participants: usize,
    /// For each block: the last stage in which it was claimed.
    claims: [Padded<AtomicU64>; MAX_BLOCKS],
    /// Blocks completed, over all stages.
    done: Padded<AtomicU64>,
    /// A participant panicked, so the rest must stop working and waiting.
    abandoned: AtomicBool,
}

impl StagedBarrier {
    pub fn new(participants: usize) -> Self {
        Self {
            participants,
            claims: [const { Padded(AtomicU64::new(0)) }; MAX_BLOCKS],
            done: Padded::default(),
            abandoned: AtomicBool::new(false),
        }
    }

    pub fn participant(&self, number: usize) -> Participant<'_> {
        Participant { barrier: Some(self), number, stage: 0, total_blocks: 0 }
    }
}

/// One worker's progress through the stages.
pub struct Participant<'a> {
    barrier: Option<&'a StagedBarrier>,
    number: usize,
    stage: u64,
    /// Blocks in all stages so far.
    total_blocks: u64,
}

impl Participant<'_> {
    /// A participant without a barrier, which does every stage whole.
    pub fn alone() -> Self {
        Self { barrier: None, number: 0, stage: 0, total_blocks: 0 }
    }

    /// One stage: covers `range` with calls of `work`, split into blocks of at least `grain`, and returns when all
    /// blocks are done.
    pub fn run_stage(&mut self, range: Range<usize>, grain: usize, mut work: impl FnMut(Range<usize>)) {
        if range.is_empty() {
            return;
        }
        let Some(barrier) = self.barrier else { return work(range) };
        let blocks =
            (range.len() / grain).clamp(1, MAX_BLOCKS.min(barrier.participants * BLOCKS_PER_PARTICIPANT));
        self.stage += 1;
        self.total_blocks += blocks as u64;
        let is_over = || {
            barrier.done.0.load(Ordering::Acquire) >= self.total_blocks
                || barrier.abandoned.load(Ordering::Relaxed)
        };
        if is_over() {
            return;
        }

        let claim = |block: usize| {
            let last = &barrier.claims[block].0;
            last.load(Ordering::Relaxed) < self.stage
                && last.fetch_max(self.stage, Ordering::Relaxed) < self.stage
        };
        let boundary = |block: usize| range.start + range.len() * block / blocks;
        let home =
            blocks * self.number / barrier.participants..blocks * (self.number + 1) / barrier.participants;
        // Others' blocks are taken from the far end, which their owners reach last.
        let stolen = (0..home.start).rev().chain((home.end..blocks).rev());
        let mut completed = 0;
        block_times::record(Event::Stage(barrier.participants));
        for block in home.chain(stolen).filter(|&block| claim(block)) {
            work(boundary(block)..boundary(block + 1));
            block_times::record(Event::EndOfBlock);
            completed += 1;
        }
        if completed > 0 {
            barrier.done.0.fetch_add(completed, Ordering::Release);
        }

        let mut spins = 0;
        while !is_over() {
            if spins < SPINS_BEFORE_YIELDING {
                spins += 1;
                std::hint::spin_loop();
            } else {
                std::thread::yield_now();
            }
        }
    }
}

impl Drop for Participant<'_> {
    fn drop(&mut self) {
        if let Some(barrier) = self.barrier
            && std::thread::panicking()
        {
            barrier.abandoned.store(true, Ordering::Relaxed);
        }
    }
}
