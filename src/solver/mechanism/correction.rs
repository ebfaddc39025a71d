//! Correcting errors of position, with rates that move the bodies and are then forgotten.

use super::Mechanism;
use crate::math::Extremes;
use crate::solver::SharedWorld;

/// A correction of which less than this share can be used is solved again, up to a count.
const MIN_SHARE: f64 = 0.5;
const MAX_REPEATS: usize = 4;

impl Mechanism {
    /// Leaves the correction in the Newton solver's `change`.
    pub(super) fn correct(&mut self, shared: &SharedWorld) {
        if !self.system.needs_correction {
            return self.newton.change.fill(0.0);
        }
        self.newton.correct(&mut self.system);
        let mut share = self.usable_share(shared);
        // To first order, a taut chain is cheapest to shorten by flinging a light link aside, which the cap then stops.
        for _ in 0..MAX_REPEATS {
            if share >= MIN_SHARE || !self.stiffen_correction(shared) {
                break;
            }
            self.newton.repeat(&mut self.system);
            share = self.usable_share(shared);
        }
        for rate in &mut self.newton.change {
            *rate = if rate.is_finite() { *rate * share } else { 0.0 };
        }
    }

    /// The share of the correction that is within the speed cap.
    fn usable_share(&self, shared: &SharedWorld) -> f64 {
        let speed = shared.settings.normalized_max_corrective_velocity as f64;
        let limits = [speed * self.system.length_unit, 4.0 * speed];
        let rates = self.newton.change.iter().zip(&self.tree.dofs);
        rates.fold(1.0, |share: f64, (rate, dof)| {
            share.lesser(limits[usize::from(dof.axis >= 3)] / rate.abs())
        })
    }
}
