//! Exact gaps for the few contacts on fast-turning bodies.
//!
//! Batches measure gaps to first order in each body's turn θ, as if a point at r left along its tangent θ × r. At
//! 20 rad/s that misplaces a unit cube's corner by 5 cm within a step. This adds n·(R r - r - θ × r), one contact
//! at a time, so the batches of everything else pay nothing for it.

use super::ContactBatch;
use crate::contact::MAX_POINTS;
use crate::math::coords::{self, rotation_of};
use crate::math::lanes::Lanes;
use crate::math::{self, Extremes, Real, Vector};
use crate::solver::SharedWorld;
use crate::solver::bodies::{BodyFlags, BodyTables};
use crate::solver::partition::Layout;

/// The turn in one step, in radians, beyond which the first-order error passes 0.5% of the arm.
pub(in crate::solver) const FAST_TURN: Real = 0.1;
/// A substep's arc is sampled at least this often, in radians, up to a count.
const MAX_CHORD_TURN: Real = 0.3;
const MAX_CHORDS: Real = 16.0;

/// The points that one body has in one contact.
pub(in crate::solver) struct ContactArc {
    pub batch: usize,
    lane: usize,
    side: usize,
    /// `None` if its points do not follow the body's turn.
    body: Option<u32>,
    /// The direction in which moving this body's points opens the gap.
    opening: Vector,
    points: usize,
    /// From the centre of mass.
    arms: [Vector; MAX_POINTS],
    /// What has been added to each gap so far.
    applied: [Real; MAX_POINTS],
}

/// Lists the contacts' sides whose bodies turn fast. Each then needs [`ContactArc::load`].
///
/// # Safety
/// The layout and the tables are of a running job, and no other stage is running.
pub(in crate::solver) unsafe fn find(layout: &Layout, tables: &BodyTables, arcs: &mut Vec<ContactArc>) {
    for batch in 0..layout.contacts.schedule.batches.len() {
        let mut fast = 0_u32;
        for (lane, contact) in layout.contacts.lanes(batch).iter().enumerate() {
            for side in 0..2 {
                // SAFETY: passed on to the caller.
                let flags = unsafe { *tables.flags.add(contact.bodies[side] as usize) };
                fast |= u32::from(flags.contains(BodyFlags::TURNS_FAST)) << (2 * lane + side);
            }
        }
        while fast != 0 {
            let place = fast.trailing_zeros() as usize;
            arcs.push(ContactArc {
                batch,
                lane: place / 2,
                side: place % 2,
                body: None,
                opening: Vector::ZERO,
                points: 0,
                arms: [Vector::ZERO; _],
                applied: [0.0; _],
            });
            fast &= fast - 1;
        }
    }
}

impl ContactArc {
    /// # Safety
    /// The layout is that of its job, whose bodies have not moved.
    pub unsafe fn load(&mut self, shared: &SharedWorld, layout: &Layout) {
        let (contact, side) = (&layout.contacts.lanes(self.batch)[self.lane], self.side);
        // SAFETY: passed on to the caller.
        let (patch, collider) = unsafe { (&*contact.patch, shared.collider(contact.colliders[side])) };
        // SAFETY: as above.
        let origin = collider.pose.translation - unsafe { shared.body(collider.parent) }.center_of_mass;
        self.points = contact.points.into();
        for i in 0..self.points {
            let anchor = patch.points[contact.first_point as usize + i].anchors[side].vector();
            self.arms[i] = origin + collider.pose.rotation * anchor;
        }
        // A rolling ball's anchor is its centre, which no turn moves.
        let swings_out = self.arms[..self.points].iter().any(|arm| arm.length() > 1e-3 * collider.reach);
        self.body = (swings_out && !patch.slides[side]).then(|| layout.original(contact.bodies[side]));
        self.opening = patch.normal() * [-1.0, 1.0][side];
    }

    /// Corrects the gaps for the rotation at the end of the coming substep. The batch's frozen Jacobian then leads from
    /// the corrected gap to the true one at that moment.
    ///
    /// # Safety
    /// The tables are those of its job, and no other stage is running.
    pub unsafe fn correct<L: Lanes>(
        &mut self,
        batch: &mut ContactBatch<L>,
        tables: &BodyTables,
        substep: Real,
    ) {
        let Some(body) = self.body.map(|body| body as usize) else { return };
        // SAFETY: passed on to the caller.
        let (shift, velocity, moved, swing) = unsafe {
            (
                *tables.displacements.add(body),
                *tables.velocities.add(body),
                *tables.delta_poses.add(body),
                *tables.swings.add(body),
            )
        };
        let coming = velocity.angular * substep;
        let rotation = rotation_of(coords::compose(coords::turn_by(coming), moved.turn));
        let turn = math::ang_from_array(
            (shift.angular + coords::rotate_angular(coords::reversed(swing.turn), coming)).0,
        );
        let parts = match coming.dot(coming) {
            squared if squared <= MAX_CHORD_TURN * MAX_CHORD_TURN => 1,
            squared => (squared.sqrt() / MAX_CHORD_TURN).ceil().lesser(MAX_CHORDS) as usize,
        };
        // n·(R r - r - θ × r) = (Rᵀ n - n + θ × n)·r
        let gradient =
            rotation.inverse() * self.opening - self.opening + math::spin_cross(turn, self.opening);
        for (i, &arm) in self.arms[..self.points].iter().enumerate() {
            let mut correction = gradient.dot(arm);
            if parts > 1 {
                // The point may dip into the surface and out again, so the steepest chord to its arc counts.
                let now = rotation_of(moved.turn) * arm;
                let so_far = self
                    .opening
                    .dot(now - arm - math::spin_cross(math::ang_from_array(shift.angular.0), arm));
                let gap = (batch.rows[i].gap.as_slice()[self.lane] - self.applied[i] + so_far).greater(0.0);
                let rise =
                    self.opening.dot(math::spin_cross(turn - math::ang_from_array(shift.angular.0), arm));
                for part in 1..parts {
                    let share = part as Real / parts as Real;
                    let bend = self.opening.dot(rotation_of(coords::turn_by(coming * share)) * now - now)
                        - rise * share;
                    correction = correction.lesser(so_far + (gap + bend) / share - gap);
                }
            }
            batch.history[i].initial_gap.as_mut_slice()[self.lane] += correction - self.applied[i];
            batch.rows[i].gap.as_mut_slice()[self.lane] += correction - self.applied[i];
            self.applied[i] = correction;
        }
    }
}
