//! Installing a pair filter, and refiltering existing pairs.

use super::World;
use crate::body::BodyHandle;
use crate::collider::ColliderHandle;
use crate::error::Result;
use crate::narrow_phase::{Answer, PairFilter, Refilter};

impl World {
    /// Existing pairs keep the answers that the previous filter gave.
    pub fn set_pair_filter(&mut self, filter: Option<Box<dyn PairFilter>>) {
        self.runtime.pair_filter = filter;
    }

    pub fn reset_filtering(&mut self) {
        self.state.pairs.refilter_all();
    }

    pub fn reset_body_filtering(&mut self, handle: BodyHandle) -> Result<()> {
        for &collider in &self.state.objects.body(handle)?.colliders {
            self.state.pairs.refilter_collider(collider, Refilter::Reset);
        }
        Ok(())
    }

    pub fn reset_collider_filtering(&mut self, handle: ColliderHandle) -> Result<()> {
        self.state.objects.collider(handle)?;
        self.state.pairs.refilter_collider(handle.slot, Refilter::Reset);
        Ok(())
    }

    pub fn set_pair_status(&mut self, pair: u64, answer: Answer) -> Result<()> {
        self.state.pairs.set_answer(pair, answer)
    }
}
