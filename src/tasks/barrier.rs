//! Workers that go through a sequence of stages together.
//!
//! Every member runs the same program. At each stage it claims blocks, starting with those it had in the
//! stage before so that their data is still in its cache, then waits until all blocks are done. It never
//! waits for a member, only for a block that one has begun, and a late member catches up by finding
//! nothing left. The scheme follows the one Erin Catto describes for Box2D's solver.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::Padded;

const MAX_BLOCKS: usize = 64;
const BLOCKS_PER_MEMBER: usize = 4;
/// After this many spins the member being waited for has probably lost its core.
const SPINS_BEFORE_YIELDING: u32 = 2_000;

pub struct StagedBarrier {
    members: usize,
    /// For each block: the last stage in which it was claimed.
    claims: [Padded<AtomicU64>; MAX_BLOCKS],
    /// Blocks completed, over all stages.
    done: Padded<AtomicU64>,
    /// A member panicked, so the rest must stop working and waiting.
    abandoned: AtomicBool,
}

impl StagedBarrier {
    pub fn new(members: usize) -> Self {
        Self {
            members,
            claims: [const { Padded(AtomicU64::new(0)) }; MAX_BLOCKS],
            done: Padded::default(),
            abandoned: AtomicBool::new(false),
        }
    }

    pub fn member(&self, number: usize) -> Member<'_> {
        Member { team: Some(self), number, stage: 0, due: 0 }
    }
}

pub struct Member<'a> {
    team: Option<&'a StagedBarrier>,
    number: usize,
    stage: u64,
    /// Blocks in all stages so far.
    due: u64,
}

impl Member<'_> {
    /// A member of no team, which does every stage whole.
    pub fn alone() -> Self {
        Self { team: None, number: 0, stage: 0, due: 0 }
    }

    /// One stage: covers `range` with calls of `work`, split into blocks of at least `grain`, and returns
    /// when the whole team has finished them.
    pub fn share(&mut self, range: Range<usize>, grain: usize, mut work: impl FnMut(Range<usize>)) {
        if range.is_empty() {
            return;
        }
        let Some(team) = self.team else { return work(range) };
        let blocks = (range.len() / grain).clamp(1, MAX_BLOCKS.min(team.members * BLOCKS_PER_MEMBER));
        self.stage += 1;
        self.due += blocks as u64;
        let is_over =
            || team.done.0.load(Ordering::Acquire) >= self.due || team.abandoned.load(Ordering::Relaxed);
        if is_over() {
            return;
        }

        let claim = |block: usize| {
            let last = &team.claims[block].0;
            last.load(Ordering::Relaxed) < self.stage
                && last.fetch_max(self.stage, Ordering::Relaxed) < self.stage
        };
        let edge = |block: usize| range.start + range.len() * block / blocks;
        let home = blocks * self.number / team.members..blocks * (self.number + 1) / team.members;
        // Others' blocks are taken from the far end, which their owners reach last.
        let abroad = (0..home.start).rev().chain((home.end..blocks).rev());
        let mut completed = 0;
        for block in home.chain(abroad).filter(|&block| claim(block)) {
            work(edge(block)..edge(block + 1));
            completed += 1;
        }
        if completed > 0 {
            team.done.0.fetch_add(completed, Ordering::Release);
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

impl Drop for Member<'_> {
    fn drop(&mut self) {
        if let Some(team) = self.team
            && std::thread::panicking()
        {
            team.abandoned.store(true, Ordering::Relaxed);
        }
    }
}
