//! A running job's stages over the mechanisms of its islands.

use super::RunningJob;
use crate::math::lanes::Lanes;
use crate::solver::mechanism::Mechanism;
use crate::solver::motion::StepOutput;
use crate::tasks::Participant;

impl<L: Lanes> RunningJob<'_, L> {
    /// A stage that gives each mechanism, with its index, to one worker.
    fn by_mechanism(&self, participant: &mut Participant, mut work: impl FnMut(usize, &mut Mechanism)) {
        if !self.mechanisms.is_empty() {
            participant.run_stage(0..self.mechanisms.len(), 1, |range| {
                // SAFETY: the stage's ranges do not overlap.
                range.for_each(|index| work(index, unsafe { self.mechanisms.get_mut(index) }))
            });
        }
    }

    pub(super) fn load_mechanisms(&self, participant: &mut Participant) {
        self.by_mechanism(participant, |index, mechanism| {
            let mut inputs = self.islands.iter().flat_map(|island| self.shared.mechanisms_in(island.island));
            let input = inputs.nth(index).expect("an input for each mechanism");
            // SAFETY: mechanisms share no dynamic body or constraint, and nothing has moved.
            unsafe {
                mechanism.load(self.shared, input, self.constants.rigid_frequency);
                mechanism.share_bodies(&self.layout.bodies, &self.tables);
            }
        });
    }

    pub(super) fn step_mechanisms(&self, participant: &mut Participant, is_last: bool) {
        // SAFETY: mechanisms share no dynamic body or constraint.
        self.by_mechanism(participant, |_, mechanism| unsafe {
            mechanism.take_impulses(&self.tables);
            mechanism.substep(self.shared, self.constants.substep, is_last);
            mechanism.give_velocities(&self.tables);
        });
    }

    pub(super) fn store_mechanisms(&self, participant: &mut Participant, output: &mut StepOutput) {
        // SAFETY: as above.
        self.by_mechanism(participant, |_, mechanism| unsafe {
            mechanism.take_impulses(&self.tables);
            mechanism.absorb_impulses();
            mechanism.store(self.shared, output);
        });
    }
}
