//! Where a job is offered to other threads, ours or the host's.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Job = &'static (dyn Fn(usize) + Sync);

#[derive(Default)]
pub struct SlotState<T> {
    /// The job on offer and the number of workers it wants.
    offer: Option<(Job, usize)>,
    /// From an offer until its last worker has left.
    in_use: bool,
    panic: Option<Box<dyn Any + Send>>,
    /// What the scheduler keeps under the same lock.
    pub scheduler_state: T,
}

#[derive(Default)]
pub struct JobSlot<T> {
    state: Mutex<SlotState<T>>,
    /// The count of workers inside the job. Incremented under the lock.
    busy: AtomicUsize,
}

pub type Locked<'a, T> = MutexGuard<'a, SlotState<T>>;

impl<T> JobSlot<T> {
    pub fn lock(&self) -> Locked<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Offers `job` while this thread does `job(0)`, then waits for the workers that joined. `announce` tells the
    /// workers, and gets the lock under which the offer was made. While one caller has the slot, others work alone.
    pub fn run(&self, workers: usize, job: &(dyn Fn(usize) + Sync), announce: impl FnOnce(Locked<T>)) {
        let mut state = self.lock();
        if std::mem::replace(&mut state.in_use, true) {
            drop(state);
            return job(0);
        }
        // SAFETY: the offer is withdrawn, and every worker that took it has left, before this returns.
        let offered = unsafe { std::mem::transmute::<&(dyn Fn(usize) + Sync), Job>(job) };
        state.offer = Some((offered, workers));
        let own = catch_unwind(AssertUnwindSafe(|| {
            announce(state);
            job(0);
        }));
        self.lock().offer = None;
        while self.busy.load(Ordering::Acquire) > 0 {
            std::thread::yield_now();
        }
        let mut state = self.lock();
        let theirs = state.panic.take();
        state.in_use = false;
        drop(state);
        if let Some(panic) = own.err().or(theirs) {
            resume_unwind(panic);
        }
    }

    /// Runs the job on offer as `worker`, if there is a job and `worker` is below its count of workers.
    pub fn join(&self, state: Locked<T>, worker: usize) {
        let Some((job, _)) = state.offer.filter(|&(_, workers)| worker < workers) else { return };
        self.busy.fetch_add(1, Ordering::Relaxed);
        drop(state);
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| job(worker))) {
            self.lock().panic = Some(panic);
        }
        self.busy.fetch_sub(1, Ordering::Release);
    }
}
