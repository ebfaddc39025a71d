//! A world's own worker threads.
//!
//! A step hands out several jobs within a millisecond, so a worker spins for a moment after each before it
//! parks. Handing out a job allocates nothing and leaves the caller's share on the caller's thread, which is
//! why this is not a general-purpose pool.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Scheduler;
use super::job_slot::{JobSlot, Locked};
use crate::error::{Error, ErrorKind, Result};

const SPIN_TIME: Duration = Duration::from_micros(400);

#[derive(Default)]
struct WorkerStatus {
    parked: usize,
    closing: bool,
}

#[derive(Default)]
struct PoolState {
    slot: JobSlot<WorkerStatus>,
    changed: Condvar,
    /// Counts announcements. Written under the job slot's lock.
    revision: AtomicU64,
}

impl PoolState {
    fn announce(&self, state: Locked<WorkerStatus>) {
        self.revision.fetch_add(1, Ordering::Relaxed);
        let parked = state.scheduler_state.parked;
        drop(state);
        if parked > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits until the revision differs from `seen`, and returns the locked state of the job slot.
    fn next_state(&self, seen: u64) -> Locked<'_, WorkerStatus> {
        let unchanged = || self.revision.load(Ordering::Relaxed) == seen;
        let start = Instant::now();
        while unchanged() && start.elapsed() < SPIN_TIME {
            thread::yield_now();
        }
        let mut state = self.slot.lock();
        state.scheduler_state.parked += 1;
        state = self.changed.wait_while(state, |_| unchanged()).unwrap_or_else(PoisonError::into_inner);
        state.scheduler_state.parked -= 1;
        state
    }

    fn serve(&self, worker: usize) {
        let mut seen = 0;
        loop {
            let state = self.next_state(seen);
            seen = self.revision.load(Ordering::Relaxed);
            if state.scheduler_state.closing {
                return;
            }
            self.slot.join(state, worker);
        }
    }
}

pub struct Pool {
    shared: Arc<PoolState>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    pub fn new(helpers: usize) -> Result<Self> {
        let mut pool = Self { shared: Arc::default(), threads: Vec::with_capacity(helpers) };
        for worker in 1..=helpers {
            let shared = pool.shared.clone();
            let thread =
                thread::Builder::new().name(format!("riposte-{worker}")).spawn(move || shared.serve(worker));
            pool.threads.push(thread.map_err(|cause| {
                Error::new(
                    ErrorKind::Unsupported,
                    "num_threads",
                    format_args!("could not be started: {cause}"),
                )
            })?);
        }
        Ok(pool)
    }
}

impl Scheduler for Pool {
    fn run(&self, workers: usize, job: &(dyn Fn(usize) + Sync)) {
        self.shared.slot.run(workers, job, |state| self.shared.announce(state));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut state = self.shared.slot.lock();
        state.scheduler_state.closing = true;
        self.shared.announce(state);
        for thread in self.threads.drain(..) {
            // A worker catches its jobs' panics, so it has none of its own to report.
            _ = thread.join();
        }
    }
}
