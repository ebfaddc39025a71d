//! A running job's stages over its soft bodies.

use std::sync::atomic::Ordering::Relaxed;

use super::RunningJob;
use crate::math::Real;
use crate::math::lanes::Lanes;
use crate::solver::soft::{RigidBodies, SoftIsland};
use crate::tasks::Participant;

const BATCHES_PER_BLOCK: usize = 64;

impl<L: Lanes> RunningJob<'_, L> {
    /// A serial stage over the islands that have soft bodies, if there are any.
    pub(super) fn soft_stage(
        &self,
        participant: &mut Participant,
        mut work: impl FnMut(&mut SoftIsland, RigidBodies),
    ) {
        if !self.soft_islands.is_empty() {
            participant.run_stage(0..1, 1, |_| {
                for index in 0..self.soft_islands.len() {
                    // SAFETY: one worker has this whole stage.
                    unsafe { work(self.soft_islands.get_mut(index), RigidBodies::new(&self.tables)) };
                }
            });
        }
    }

    pub(super) fn load_soft(&self, participant: &mut Participant) {
        let mut groups = self.layout.soft_edges.chunk_by(|a, b| a.0 == b.0);
        self.soft_stage(participant, |island, rigid| {
            let edges = groups.next().expect("a group for each island").iter().map(|entry| &entry.1);
            let timing = (&self.constants, self.participants > 1 && self.soft_islands.len() == 1);
            // SAFETY: the job has these bodies to itself, and has only loaded them.
            unsafe { island.load(self.shared, edges, (&self.layout.bodies, rigid), timing) };
            self.detected.inner_steps.store(island.inner_steps, Relaxed);
            self.detected.shared_batches.store(island.shared_batches, Relaxed);
        });
    }

    pub(super) fn lend_soft_loads(&self, participant: &mut Participant, sign: Real) {
        self.soft_stage(participant, |island, rigid| island.lend_loads(rigid, sign * self.constants.substep));
    }

    pub(super) fn soft_substep(&self, participant: &mut Participant, is_last: bool) {
        let (shared, batches) = (self.shared, self.detected.shared_batches.load(Relaxed));
        if batches == 0 {
            return self.soft_stage(participant, |island, rigid| {
                island.begin_substep(shared, rigid);
                (0..island.inner_steps).for_each(|step| island.inner_step(shared, step, is_last));
                island.end_substep(rigid);
            });
        }
        self.soft_stage(participant, |island, rigid| island.begin_substep(shared, rigid));
        for step in 0..self.detected.inner_steps.load(Relaxed) {
            // SAFETY: the stage gives each batch to one worker, and writes nothing else.
            participant.run_stage(0..batches, BATCHES_PER_BLOCK, |batches| unsafe {
                self.soft_islands.get(0).compute_forces(shared, batches)
            });
            self.soft_stage(participant, |island, _| island.inner_step(shared, step, is_last));
        }
        self.soft_stage(participant, |island, rigid| island.end_substep(rigid));
    }

    pub(super) fn store_soft(&self, participant: &mut Participant) {
        // SAFETY: the job has these bodies to itself.
        self.soft_stage(participant, |island, rigid| unsafe { island.store(self.shared, rigid) });
    }
}
