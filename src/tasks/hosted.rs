//! Workers borrowed from the host's job system.
//!
//! What the host queues is only a request for a worker, tied to no job. Whenever the host runs it, that thread joins
//! the job that is then on offer, or returns at once. So nobody waits for the host's queue.

use super::job_slot::JobSlot;

#[derive(Default)]
struct RequestCounts {
    /// Requests that the host has queued and not yet run.
    requested: usize,
    /// Workers that have come since the last offer.
    arrived: usize,
}

#[derive(Default)]
pub struct HostWorkers(JobSlot<RequestCounts>);

impl HostWorkers {
    /// As `Scheduler::run`. `request` asks the host to queue one call of `arrive`, and tells whether it accepted.
    pub fn run(&self, workers: usize, job: &(dyn Fn(usize) + Sync), request: impl Fn() -> bool) {
        self.0.run(workers, job, |mut state| {
            let scheduler_state = &mut state.scheduler_state;
            // Earlier requests still count, which bounds the host's queue however late it runs.
            let lacking = (workers - 1).saturating_sub(scheduler_state.requested);
            *scheduler_state = RequestCounts { requested: scheduler_state.requested + lacking, arrived: 0 };
            drop(state);
            let accepted = (0..lacking).take_while(|_| request()).count();
            if accepted < lacking {
                let scheduler_state = &mut self.0.lock().scheduler_state;
                scheduler_state.requested = scheduler_state.requested.saturating_sub(lacking - accepted);
            }
        });
    }

    pub fn arrive(&self) {
        let mut state = self.0.lock();
        let scheduler_state = &mut state.scheduler_state;
        *scheduler_state = RequestCounts {
            requested: scheduler_state.requested.saturating_sub(1),
            arrived: scheduler_state.arrived + 1,
        };
        let worker = scheduler_state.arrived;
        self.0.join(state, worker);
    }
}
