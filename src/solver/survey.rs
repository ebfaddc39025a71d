//! One look at each body of a job, for the rare ones whose contacts need more than the batches give.

use super::Shared;
use super::swing::FAST_TURN;
use crate::body::Body;
use crate::math::lanes::prefetch_bytes;
use crate::math::{self, Real};

const LEAD: usize = 12;

/// The tables are by body number.
#[derive(Default)]
pub(super) struct Survey {
    /// Zero for what nothing moves.
    pub inverse_masses: Vec<Real>,
    /// The heaviest body's mass over the lightest one's.
    pub mass_ratio: Real,
    pub turns_fast: Vec<bool>,
}

impl Survey {
    /// `slots` are the group's bodies, the world first.
    ///
    /// # Safety
    /// They are of a job that is about to run.
    pub unsafe fn make(&mut self, shared: &Shared, slots: &[u32]) {
        let fast = FAST_TURN / shared.settings.dt;
        let (mut least, mut most) = (Real::INFINITY, 0.0);
        self.inverse_masses.resize(slots.len(), 0.0);
        self.turns_fast.resize(slots.len(), false);
        for number in 1..slots.len() {
            if let Some(&soon) = slots.get(number + LEAD) {
                prefetch_bytes(
                    shared.bodies.address(soon as usize),
                    std::mem::offset_of!(Body, colliders) + 56,
                );
            }
            // SAFETY: no body of this job has begun to move.
            let body = unsafe { shared.body(slots[number]) };
            let inverse = if body.body_type.is_dynamic() { body.mass_properties.inv_mass } else { 0.0 };
            least = if 0.0 < inverse && inverse < least { inverse } else { least };
            most = if inverse > most { inverse } else { most };
            self.inverse_masses[number] = inverse;
            self.turns_fast[number] = math::ang_dot(body.angvel, body.angvel) > fast * fast;
        }
        self.mass_ratio = most / least;
    }
}
