//! The host's job system in C.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::capi::base::context::as_callback;
use crate::capi::base::token::Table;
use crate::capi::prelude::*;
use crate::tasks::{HostWorkers, Scheduler, Tasks};

/// Helps with whatever work its world is sharing out, and returns at once if there is none. It may be called
/// on any thread at any time, even after the world is freed.
pub type RxJob = Option<unsafe extern "C" fn(job_data: *mut c_void)>;

/// Arranges for one call of `job(job_data)`, now or later, and returns 1; or declines and returns 0. It runs on
/// the thread that is using the world, and must not use that world itself.
pub type RxEnqueueJob =
    Option<unsafe extern "C" fn(user_data: *mut c_void, job: RxJob, job_data: *mut c_void) -> RxBool>;

/// Your own threads, for a world to use. The world never waits for a job that has not begun.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxJobSystem {
    pub userData: *mut c_void,
    pub enqueue: RxEnqueueJob,
    /// How many threads may work at once, the caller included: 1 to 256. Fewer jobs than this are ever
    /// waiting to begin.
    pub numThreads: usize,
}

/// The workers of one installed job system, with the generation of their token.
#[derive(Default)]
struct JobSystemSlot(Mutex<Option<(u32, Arc<HostWorkers>)>>);

impl JobSystemSlot {
    fn lock(&self) -> MutexGuard<'_, Option<(u32, Arc<HostWorkers>)>> {
        // The slot lasts as long as the process, and some systems allocate a mutex when it is first used.
        crate::memory::permanently(|| self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A job's data is a token of this table, so that a job may outlive its world or never run.
static JOB_SYSTEMS: Table<JobSystemSlot> = Table::new(TokenKind::JobSystem);

extern "C" fn help(token: *mut c_void) {
    let Some((slot, generation)) = JOB_SYSTEMS.find(token) else { return };
    let entry = slot.lock().clone();
    if let Some((_, host_workers)) = entry.filter(|entry| entry.0 == generation) {
        host_workers.arrive();
    }
}

struct CScheduler {
    system: RxJobSystem,
    host_workers: Arc<HostWorkers>,
    token: *mut c_void,
}

// SAFETY: one pointer is a token, and the user's is only handed back, on a thread that the user called us on.
unsafe impl Send for CScheduler {}
// SAFETY: as above.
unsafe impl Sync for CScheduler {}

impl CScheduler {
    /// # Safety
    /// `system.enqueue` can be called with its data for as long as the result lives.
    unsafe fn new(system: RxJobSystem) -> Result<Self> {
        let host_workers = Arc::<HostWorkers>::default();
        let token =
            JOB_SYSTEMS.issue(|slot, generation| *slot.lock() = Some((generation, host_workers.clone())))?;
        Ok(Self { system, host_workers, token })
    }
}

impl Scheduler for CScheduler {
    fn run(&self, workers: usize, job: &(dyn Fn(usize) + Sync)) {
        let RxJobSystem { userData: data, enqueue, .. } = self.system;
        // SAFETY: the promise made to `new`.
        let invite =
            || enqueue.is_some_and(|enqueue| unsafe { enqueue(data, Some(help), self.token) }.0 != 0);
        self.host_workers.run(workers, job, || as_callback(invite));
    }
}

impl Drop for CScheduler {
    fn drop(&mut self) {
        if let Some((slot, _)) = JOB_SYSTEMS.find(self.token) {
            *slot.lock() = None;
            JOB_SYSTEMS.recycle(self.token);
        }
    }
}

c_functions!(
    /// Shares this world's work through your job system, which is copied, in place of any threads that it had.
    /// NULL, rxSetNumThreads and rxClearThreadPool remove it. The results do not depend on when, where or
    /// whether the jobs run.
    fn SetJobSystem(world: *mut RxWorld, system: *const RxJobSystem) -> RxStatus {
        // SAFETY: the caller gives NULL or a job system.
        let system = unsafe { optional("system", system) }?.copied();
        write(world, |world| {
            world.set_tasks(match system {
                None => Tasks::default(),
                Some(RxJobSystem { enqueue: None, .. }) => {
                    return Err(Error::new(ErrorKind::NullPointer, "system.enqueue", "is null"));
                }
                Some(system) => {
                    // SAFETY: the caller keeps the callback usable for as long as it is installed.
                    let scheduler = Box::new(unsafe { CScheduler::new(system) }?);
                    Tasks::with_scheduler(scheduler, system.numThreads)
                        .map_err(|error| error.renamed("system.numThreads"))?
                }
            });
            Ok(())
        })
    }
);
