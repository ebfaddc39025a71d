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
struct Roster {
    parked: usize,
    closing: bool,
}

#[derive(Default)]
struct Shared {
    board: JobSlot<Roster>,
    changed: Condvar,
    /// Counts announcements. Written under the board's lock.
    revision: AtomicU64,
}

impl Shared {
    fn announce(&self, notice: Locked<Roster>) {
        self.revision.fetch_add(1, Ordering::Relaxed);
        let parked = notice.roster.parked;
        drop(notice);
        if parked > 0 {
            self.changed.notify_all();
        }
    }

    /// The board's notice, once it has moved on from revision `seen`.
    fn next_notice(&self, seen: u64) -> Locked<'_, Roster> {
        let unchanged = || self.revision.load(Ordering::Relaxed) == seen;
        let start = Instant::now();
        while unchanged() && start.elapsed() < SPIN_TIME {
            thread::yield_now();
        }
        let mut notice = self.board.lock();
        notice.roster.parked += 1;
        notice = self.changed.wait_while(notice, |_| unchanged()).unwrap_or_else(PoisonError::into_inner);
        notice.roster.parked -= 1;
        notice
    }

    fn serve(&self, worker: usize) {
        let mut seen = 0;
        loop {
            let notice = self.next_notice(seen);
            seen = self.revision.load(Ordering::Relaxed);
            if notice.roster.closing {
                return;
            }
            self.board.join(notice, worker);
        }
    }
}

pub struct Pool {
    shared: Arc<Shared>,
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
        self.shared.board.run(workers, job, |notice| self.shared.announce(notice));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut notice = self.shared.board.lock();
        notice.roster.closing = true;
        self.shared.announce(notice);
        for thread in self.threads.drain(..) {
            // A worker catches its jobs' panics, so it has none of its own to report.
            _ = thread.join();
        }
    }
}
