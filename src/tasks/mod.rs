//! Sharing a step's work among threads.
//!
//! Everything rests on one operation, [`Scheduler::run`]. Workers claim blocks from atomic counters, and the
//! calling thread can finish every job alone, so helpers that start late or never cannot stall a step.

mod barrier;
pub mod block_times;
mod disjoint;
mod float_mode;
mod hosted;
mod job_slot;
mod marks;
mod pool;
mod slot_blocks;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use barrier::{Participant, StagedBarrier};
pub use disjoint::Disjoint;
pub use float_mode::StandardFloatMode;
pub use hosted::HostWorkers;
pub use marks::Marks;
pub use slot_blocks::{MAX_BLOCK_SLOTS, SlotBlock};

use crate::error::{self, Result};
use crate::memory::Charge;
use block_times::Event;

pub const MAX_THREADS: usize = 256;
/// Rust's standard library for WebAssembly is built without shared memory.
pub const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));
const MAX_SEGMENTS: usize = 16;

pub trait Scheduler: Send + Sync {
    /// Calls `job(0)` on this thread and offers `job(1)` to `job(workers - 1)`, each at most once, to others.
    /// Returns when every call that began has ended.
    fn run(&self, workers: usize, job: &(dyn Fn(usize) + Sync));
}

/// Keeps each worker's scratch off its neighbours' cache lines.
#[derive(Clone, Default)]
#[repr(align(128))]
pub struct Padded<T>(pub T);

/// Scratch memory for each worker. It is no part of a world's state.
#[derive(Default)]
pub struct PerWorker<T>(Vec<Padded<T>>);

impl<T: Default> PerWorker<T> {
    /// The scratch of the first `workers` workers.
    pub fn first(&mut self, workers: usize) -> &mut [Padded<T>] {
        if self.0.len() < workers {
            self.0.resize_with(workers, Padded::default);
        }
        &mut self.0[..workers]
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|padded| &mut padded.0)
    }

    /// Moves one list of every worker into the first worker's, and sorts it.
    pub fn merged<I: Ord>(&mut self, list: impl Fn(&mut T) -> &mut Vec<I>) -> &mut Vec<I> {
        self.first(1);
        let (first, others) = self.0.split_first_mut().expect("there is a first worker");
        let all = list(&mut first.0);
        others.iter_mut().for_each(|other| all.append(list(&mut other.0)));
        all.sort_unstable();
        all
    }

    /// Visits what the workers left in one of their lists, in sorted order, and empties those lists.
    pub fn drain_sorted<I: Ord>(&mut self, list: impl Fn(&mut T) -> &mut Vec<I>, visit: impl FnMut(I)) {
        if !self.0.is_empty() {
            self.merged(list).drain(..).for_each(visit);
        }
    }
}

/// The threads of one world. There are none until the user asks for them.
#[derive(Default)]
pub struct Tasks {
    scheduler: Option<Box<dyn Scheduler>>,
    /// Counts the caller; 0 until set.
    threads: usize,
    /// The process that the scheduler's threads are in.
    process: u32,
}

impl Drop for Tasks {
    fn drop(&mut self) {
        // After a fork there is no thread to join, and one that is gone may hold the scheduler's lock.
        if self.scheduler.is_some() && self.is_forked() {
            std::mem::forget(self.scheduler.take());
        }
    }
}

impl Tasks {
    /// For work that is already on a worker.
    pub const ALONE: &Self = &Self { scheduler: None, threads: 1, process: 0 };

    /// `threads` counts the caller; 0 means one for each core. Without [`HAS_THREADS`] it is always 1.
    pub fn with_threads(threads: usize) -> Result<Self> {
        let threads = match error::within_range("num_threads", threads, 0, MAX_THREADS)? {
            _ if !HAS_THREADS => 1,
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)),
            threads => threads,
        };
        let scheduler: Option<Box<dyn Scheduler>> =
            if threads > 1 { Some(Box::new(pool::Pool::new(threads - 1)?)) } else { None };
        Ok(Self { scheduler, threads, process: std::process::id() })
    }

    /// Work goes to `scheduler`, for at most `threads` at once, the caller included.
    pub fn with_scheduler(scheduler: Box<dyn Scheduler>, threads: usize) -> Result<Self> {
        let threads = error::within_range("threads", threads, 1, MAX_THREADS)?;
        Ok(Self { scheduler: Some(scheduler), threads, process: std::process::id() })
    }

    fn is_forked(&self) -> bool {
        self.process != std::process::id()
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// How many workers `blocks` blocks of work can keep busy.
    pub fn workers_for(&self, blocks: usize) -> usize {
        self.threads.min(blocks).max(1)
    }

    /// Calls `job` on this thread and on up to `scratch.len() - 1` others, each with its number and scratch.
    pub fn run<S: Send>(&self, scratch: &mut [Padded<S>], job: impl Fn(usize, &mut S) + Sync) {
        match &self.scheduler {
            Some(scheduler) if scratch.len() > 1 && !block_times::IS_ENABLED && !self.is_forked() => {
                let workers = scratch.len();
                let (scratch, charge) = (Disjoint::new(scratch), Charge::current());
                scheduler.run(workers, &|worker| {
                    let _mode = StandardFloatMode::enter();
                    // SAFETY: a scheduler uses each worker's number at most once, and the caller waits for all of them.
                    unsafe { charge.run(|| job(worker, &mut scratch.get_mut(worker).0)) };
                });
            }
            _ => job(0, &mut scratch[0].0),
        }
    }

    /// Covers `0..count` with calls of `work` on ranges, of `grain` if it is shared. Which worker gets which
    /// range varies from run to run, so results left in the scratch need sorting.
    ///
    /// Each worker begins with a segment of its own, the same in every step, which its cache may still hold.
    pub fn for_each_block<S: Default + Send>(
        &self,
        count: usize,
        grain: usize,
        scratch: &mut PerWorker<S>,
        work: impl Fn(&mut S, Range<usize>) + Sync,
    ) {
        let workers = self.workers_for(count / grain);
        if count == 0 {
            return;
        } else if workers == 1 {
            return work(&mut scratch.first(1)[0].0, 0..count);
        }
        let segments = workers.min(MAX_SEGMENTS);
        let taken = [const { Padded(AtomicUsize::new(0)) }; MAX_SEGMENTS];
        block_times::record(Event::Stage(workers));
        self.run(scratch.first(workers), |worker, scratch| {
            for segment in (worker..worker + segments).map(|segment| segment % segments) {
                let (first, end) = (count * segment / segments, count * (segment + 1) / segments);
                loop {
                    let start = first + taken[segment].0.fetch_add(grain, Ordering::Relaxed);
                    if start >= end {
                        break;
                    }
                    work(scratch, start..end.min(start + grain));
                    block_times::record(Event::EndOfBlock);
                }
            }
        });
    }

    /// A parallel map: sets `outputs[i]` to `work(&inputs[i])`.
    pub fn map<Q: Sync, A: Send>(
        &self,
        inputs: &[Q],
        grain: usize,
        outputs: &mut [A],
        work: impl Fn(&Q) -> A + Sync,
    ) {
        let outputs = Disjoint::new(outputs);
        self.for_each_block(inputs.len(), grain, &mut PerWorker::<()>::default(), |(), range| {
            for index in range {
                // SAFETY: the ranges do not overlap.
                unsafe { *outputs.get_mut(index) = work(&inputs[index]) };
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_cover_every_index_once_on_any_thread_count() {
        for threads in [1, 2, 7] {
            let tasks = Tasks::with_threads(threads).unwrap();
            for count in [0, 1, 64, 1001] {
                let mut seen = PerWorker::<Vec<usize>>::default();
                tasks.for_each_block(count, 16, &mut seen, |seen, range| seen.extend(range));
                let mut all = Vec::new();
                seen.drain_sorted(|seen| seen, |index| all.push(index));
                assert_eq!(all, (0..count).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn a_stage_starts_only_when_the_one_before_is_complete() {
        const STAGES: usize = if cfg!(miri) { 5 } else { 200 };
        let tasks = Tasks::with_threads(4).unwrap();
        let done = AtomicUsize::new(0);
        let barrier = StagedBarrier::new(4);
        tasks.run(PerWorker::<()>::default().first(4), |worker, ()| {
            let mut participant = barrier.participant(worker);
            for stage in 0..STAGES {
                participant.run_stage(0..50, 3, |range| {
                    assert_eq!(done.fetch_add(range.len(), Ordering::Relaxed) / 50, stage);
                });
            }
        });
        assert_eq!(done.into_inner(), STAGES * 50);
    }

    #[test]
    fn a_panic_in_any_block_reaches_the_caller_and_spares_the_pool() {
        let tasks = Tasks::with_threads(3).unwrap();
        let staged = |fatal: usize| {
            let barrier = StagedBarrier::new(3);
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                tasks.run(PerWorker::<()>::default().first(3), |worker, ()| {
                    let mut participant = barrier.participant(worker);
                    for _ in 0..3 {
                        participant.run_stage(0..12, 1, |range| assert!(!range.contains(&fatal)));
                    }
                });
            }))
        };
        assert!((0..12).all(|fatal| staged(fatal).is_err()));
        assert!(staged(12).is_ok());
    }
}
