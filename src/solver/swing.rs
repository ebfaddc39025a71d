//! Exact gaps for the few contacts on fast-turning bodies.
//!
//! Batches measure gaps to first order in each body's turn, as if a corner left along its tangent. At
//! 20 rad/s that misplaces a unit cube's corner by 5 cm within a step. This adds what the arc changes, one
//! contact at a time, so the batches of everything else pay nothing for it.

use super::Shared;
use super::batch::Batch;
use super::colouring::Layout;
use crate::contact::MAX_POINTS;
use crate::math::lanes::Lanes;
use crate::math::{self, AngVector, Real, Vector};

/// The turn in one step, in radians, beyond which the first-order error passes 0.5% of the arm.
pub(super) const FAST_TURN: Real = 0.1;

pub(super) struct Swing {
    batch: usize,
    lane: usize,
    body: u32,
    /// The direction in which moving this body's points opens the gap.
    opening: Vector,
    /// From the centre of mass; zero for a point that the contact does not have.
    arms: [Vector; MAX_POINTS],
    /// What has been added to each gap so far.
    applied: [Real; MAX_POINTS],
}

/// # Safety
/// The layout is of a job that is about to run.
pub(super) unsafe fn find(shared: &Shared, layout: &Layout, swings: &mut Vec<Swing>) {
    let fast = &layout.survey.turns_fast;
    swings.clear();
    if !fast.contains(&true) {
        return;
    }
    for (batch, range) in layout.schedule.batches.iter().enumerate() {
        for (lane, contact) in layout.contacts[range.start as usize..range.end as usize].iter().enumerate() {
            for side in (0..2).filter(|&side| fast[contact.bodies[side] as usize]) {
                // SAFETY: as above, and nothing else is using the job's patches yet.
                let (patch, collider) =
                    unsafe { (&*contact.patch, shared.collider(contact.colliders[side])) };
                // SAFETY: as above.
                let origin =
                    collider.pose.translation - unsafe { shared.body(collider.parent) }.center_of_mass;
                let mut arms = [Vector::ZERO; MAX_POINTS];
                for i in 0..contact.points as usize {
                    let anchor = patch.points[contact.first_point as usize + i].anchors[side].vector();
                    arms[i] = origin + collider.pose.rotation * anchor;
                }
                // A rolling ball's anchor is its centre, which no turn moves.
                let swings_out = arms.iter().any(|arm| arm.length() > 1e-3 * collider.reach);
                if swings_out && !patch.slides[side] {
                    let opening = patch.normal() * [-1.0, 1.0][side];
                    swings.push(Swing {
                        batch,
                        lane,
                        body: contact.bodies[side],
                        opening,
                        arms,
                        applied: [0.0; _],
                    });
                }
            }
        }
    }
}

impl Swing {
    pub fn batch(&self) -> usize {
        self.batch
    }

    pub fn body(&self) -> u32 {
        self.body
    }

    /// `turn` is how far its body will have turned by the end of the coming substep. The batch's frozen
    /// lever then leads from the corrected gap to the true one at that moment.
    pub fn correct<L: Lanes>(&mut self, batch: &mut Batch<L>, turn: AngVector) {
        let rotation = math::rotation_by(turn);
        for i in (0..MAX_POINTS).filter(|&i| self.arms[i] != Vector::ZERO) {
            let arm = self.arms[i];
            let correction = self.opening.dot(rotation * arm - arm - math::spin_cross(turn, arm));
            batch.ledgers[i].first_gap.as_mut_slice()[self.lane] += correction - self.applied[i];
            batch.rows[i].gap.as_mut_slice()[self.lane] += correction - self.applied[i];
            self.applied[i] = correction;
        }
    }
}
