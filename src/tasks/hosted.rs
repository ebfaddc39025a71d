//! Workers borrowed from the host's job system.
//!
//! What the host queues is only an invitation, listed_bodies to no job. Whenever it is taken up, the thread joins the
//! job that is then on offer, or leaves at once. So nobody waits for the host's queue.

use super::job_slot::JobSlot;

#[derive(Default)]
struct Roster {
    /// Invitations that the host has accepted and not yet taken up.
    invited: usize,
    /// Workers that have come since the last offer.
    arrived: usize,
}

#[derive(Default)]
pub struct HostWorkers(JobSlot<Roster>);

impl HostWorkers {
    /// As `Scheduler::run`. `invite` asks the host for one call of `arrive`, and tells whether it accepted.
    pub fn run(&self, workers: usize, job: &(dyn Fn(usize) + Sync), invite: impl Fn() -> bool) {
        self.0.run(workers, job, |mut notice| {
            let roster = &mut notice.roster;
            // Earlier invitations still hold, which bounds the host's queue however late it runs.
            let lacking = (workers - 1).saturating_sub(roster.invited);
            *roster = Roster { invited: roster.invited + lacking, arrived: 0 };
            drop(notice);
            let accepted = (0..lacking).take_while(|_| invite()).count();
            if accepted < lacking {
                let roster = &mut self.0.lock().roster;
                roster.invited = roster.invited.saturating_sub(lacking - accepted);
            }
        });
    }

    pub fn arrive(&self) {
        let mut notice = self.0.lock();
        let roster = &mut notice.roster;
        *roster = Roster { invited: roster.invited.saturating_sub(1), arrived: roster.arrived + 1 };
        let worker = roster.arrived;
        self.0.join(notice, worker);
    }
}
