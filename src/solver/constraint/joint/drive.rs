//! The rows of a rotation drive, which turn with frame 2 and share one bound.

use super::geometry::relative_velocity;
use super::{JointBatch, JointBatchView, JointRow, Wrench};
use crate::joint::{DriveGoal, Joint};
use crate::math::coords::{self, Angular, Coords, Turn, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::math::{self, ANG_DIM, ANG_ZERO, Real};
use crate::solver::constants::{ForceBlend, StepConstants};
use crate::solver::record::Twist;

/// Newton's method for μ converges from below, and a rescaling makes up the rest.
const CAP_ITERATIONS: usize = 3;

pub(super) struct BatchDrive<L> {
    goal: DriveGoal<L>,
    max_error: L,
}

impl<L: Lanes> JointBatchView<'_, L> {
    /// Fills one lane, after its rows have their laws.
    pub(super) fn set_drive_lane(&mut self, lane: usize, joint: &Joint, constants: &StepConstants) {
        let (state, BatchDrive { goal, max_error }) = (&joint.drives().rotation, &mut self.batch.drive);
        goal.target.set_lane(lane, state.goal.target.0);
        goal.initial_error.set_lane(lane, state.goal.initial_error.0);
        goal.velocity.set_lane(lane, state.goal.velocity.0);
        max_error.as_mut_slice()[lane] = state.drive.law(constants.substep).max_error;
        let back = coords::reversed(self.batch.initial_frames[1].lane(lane));
        let torque = coords::rotate_angular(back, Coords(math::ang_to_array(state.torque)));
        for (i, row) in self.rows[self.kind.drive_rows()].iter_mut().enumerate() {
            goal.axes[i].set_lane(lane, state.goal.axes[i].0);
            row.impulse.as_mut_slice()[lane] = torque.dot(state.goal.axes[i]) * constants.warm_substep;
        }
    }

    /// Updates the rows' directions and errors, `elapsed` seconds into the step.
    #[inline(always)]
    pub(super) fn measure_drive(&mut self, frames: &[Turn<L>; 2], elapsed: Real, constants: &StepConstants) {
        let BatchDrive { goal, max_error } = &self.batch.drive;
        let error = goal.error(frames, constants.dt - elapsed, *max_error);
        for (row, &axis) in self.rows[self.kind.drive_rows()].iter_mut().zip(&goal.axes) {
            row.direction = Coords::zero();
            row.direction.0[..ANG_DIM].copy_from_slice(&coords::rotate_angular(frames[1], axis).0);
            row.position = -error.dot(axis);
        }
    }

    /// Writes one lane's torque to its joint.
    pub(super) fn store_drive(&self, lane: usize, joint: &mut Joint, blend: ForceBlend) {
        let mut impulse: Angular<Real> = Coords::zero();
        for row in &self.rows[self.kind.drive_rows()] {
            impulse += row.direction.lane(lane).resized() * row.impulse.as_slice()[lane];
        }
        let Some(drives) = joint.drives_mut() else { return };
        let torque = drives.rotation.torque * blend.kept + math::ang_from_array(impulse.0) * blend.rate;
        drives.rotation.torque = if torque.is_finite() { torque + 0.0 } else { ANG_ZERO };
    }

    /// A sweep moves the rows together. That is stable with masses that allow for their effect on each other.
    #[inline(always)]
    pub(super) fn factor_drive(&mut self) {
        let rows = &mut self.rows[self.kind.drive_rows()];
        for i in 0..rows.len() {
            let (response, mut sum) = (self.batch.response(rows[i].direction, false), L::splat(0.0));
            for other in rows.iter() {
                let lost =
                    response.linear.dot(other.reaction.linear) + response.angular.dot(other.reaction.angular);
                sum += (response.part(other.direction, false) + lost).abs();
            }
            rows[i].mass = rows[i].mass.min(inverse_or_zero(sum));
        }
    }
}

impl<L: Lanes> JointBatch<L> {
    /// Sweeps a drive's rows, and adds the locked axes' reaction to `lock_total`.
    #[inline(always)]
    pub(super) fn solve_drive(
        &self,
        rows: &mut [JointRow<L>],
        (velocities, lock_total): (&mut [Twist<L>; 2], &mut Wrench<L>),
        is_biased: bool,
        constants: &StepConstants,
    ) {
        let (zero, one, most) = (L::splat(0.0), L::splat(1.0), rows[0].bounds[1]);
        let speed = relative_velocity(velocities, &self.arms);
        let (mut wanted, mut masses) = (Coords([zero; ANG_DIM]), [zero; ANG_DIM]);
        for (i, row) in rows.iter().enumerate() {
            let (gain, own_fraction) = row.swept_gain(constants);
            let target = if is_biased { row.speeds[0] } else { row.relaxed_speeds[0] };
            let target = row.base_target_speed + (target - row.base_target_speed) * own_fraction;
            let fraction = L::select(zero.lt(row.mass), gain / (gain + row.mass), zero);
            wanted.0[i] = fraction * (row.impulse + row.mass * (target - speed.part(row.direction, false)));
            masses[i] = fraction * row.mass;
        }
        let (mut impulses, mut multiplier) = (wanted, zero);
        for _ in 0..CAP_ITERATIONS {
            let (size, mut slope) = (impulses.dot(impulses).sqrt(), zero);
            let direction = impulses * inverse_or_zero(size);
            for i in 0..rows.len() {
                slope += direction.0[i] * direction.0[i] * masses[i] / (one + multiplier * masses[i]);
            }
            multiplier += (size - most).max(zero) * inverse_or_zero(most * slope);
            for i in 0..rows.len() {
                impulses.0[i] = wanted.0[i] / (one + multiplier * masses[i]);
            }
        }
        let size = impulses.dot(impulses).sqrt();
        impulses = impulses * L::select(most.lt(size), most / size, one);
        let (mut reaction, mut own) = (Wrench::zero(), Wrench::zero());
        for (row, impulse) in rows.iter_mut().zip(impulses.0) {
            let amount = impulse - std::mem::replace(&mut row.impulse, impulse);
            reaction.add(row.reaction, amount);
            own.add_along(row.direction, false, amount);
        }
        lock_total.add(reaction, one);
        own.add(reaction, one);
        self.apply(velocities, own, 1.0);
    }
}
