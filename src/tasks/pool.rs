//! A world's own worker threads.
//!
//! A step hands out several jobs within a millisecond, so a worker spins for a moment after each before it
//! parks. Handing out a job allocates nothing and leaves the caller's share on the caller's thread, which is
//! why this is not a general-purpose pool.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Scheduler;
use crate::error::{Error, ErrorKind, Result};

const SPIN_TIME: Duration = Duration::from_micros(400);

type Job = &'static (dyn Fn(usize) + Sync);

#[derive(Default)]
struct Board {
    /// The job on offer and the number of workers it wants.
    offer: Option<(Job, usize)>,
    parked: usize,
    closing: bool,
    panic: Option<Box<dyn Any + Send>>,
}

#[derive(Default)]
struct Shared {
    board: Mutex<Board>,
    changed: Condvar,
    /// Counts changes of the board. Written under its lock.
    revision: AtomicU64,
    /// Workers inside the job. Raised under the board's lock.
    busy: AtomicUsize,
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, change: impl FnOnce(&mut Board)) {
        let mut board = self.board();
        change(&mut board);
        self.revision.fetch_add(1, Ordering::Relaxed);
        let parked = board.parked;
        drop(board);
        if parked > 0 {
            self.changed.notify_all();
        }
    }

    /// The board, once it has moved on from revision `seen`.
    fn next_board(&self, seen: u64) -> MutexGuard<'_, Board> {
        let unchanged = || self.revision.load(Ordering::Relaxed) == seen;
        let start = Instant::now();
        while unchanged() && start.elapsed() < SPIN_TIME {
            thread::yield_now();
        }
        let mut board = self.board();
        board.parked += 1;
        board = self.changed.wait_while(board, |_| unchanged()).unwrap_or_else(PoisonError::into_inner);
        board.parked -= 1;
        board
    }

    fn serve(&self, worker: usize) {
        let mut seen = 0;
        loop {
            let board = self.next_board(seen);
            seen = self.revision.load(Ordering::Relaxed);
            if board.closing {
                return;
            }
            let Some((job, _)) = board.offer.filter(|&(_, workers)| worker < workers) else { continue };
            self.busy.fetch_add(1, Ordering::Relaxed);
            drop(board);
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| job(worker))) {
                self.board().panic = Some(panic);
            }
            self.busy.fetch_sub(1, Ordering::Release);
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
        // SAFETY: the offer is withdrawn, and every worker that took it has left, before this returns.
        let offered = unsafe { std::mem::transmute::<&(dyn Fn(usize) + Sync), Job>(job) };
        self.shared.post(|board| board.offer = Some((offered, workers)));
        let own = catch_unwind(AssertUnwindSafe(|| job(0)));
        self.shared.board().offer = None;
        while self.shared.busy.load(Ordering::Acquire) > 0 {
            thread::yield_now();
        }
        let theirs = self.shared.board().panic.take();
        if let Some(panic) = own.err().or(theirs) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.post(|board| board.closing = true);
        for thread in self.threads.drain(..) {
            // A worker catches its jobs' panics, so it has none of its own to report.
            _ = thread.join();
        }
    }
}
