//! The geometry of a batch of joints: arms, row directions, position errors and drifts.

use super::{JointBatchView, JointRowRole, Wrench};
use crate::joint::{LINEAR_AXES, angles, axes_of, coordinate};
use crate::math::coords::{self, Angular, Coords, Linear, Turn, inverse_or_zero, spin_cross};
use crate::math::lanes::Lanes;
use crate::math::{ANG_DIM, DIM, Real};
use crate::solver::constants::StepConstants;
use crate::solver::record::{Frame, Twist};

/// The velocity of body 2 relative to body 1 at the ends of these arms.
#[inline(always)]
pub(super) fn relative_velocity<L: Lanes>(
    [first, second]: &[Twist<L>; 2],
    arms: &[Linear<L>; 2],
) -> Wrench<L> {
    let swing = spin_cross(second.angular, arms[1]) - spin_cross(first.angular, arms[0]);
    Wrench { linear: second.linear - first.linear + swing, angular: second.angular - first.angular }
}

/// The mean centripetal acceleration of a point at `arm` over a substep. It levels off once the substep's rotation is
/// of the order of radians, as the point's displacement does.
#[inline(always)]
fn centripetal<L: Lanes>(spin: Angular<L>, arm: Linear<L>, substep: Real) -> Linear<L> {
    let square = spin.dot(spin) * L::splat(substep * substep);
    let levelling = L::splat(1.0) + square * (L::splat(1.0 / 12.0) + square * L::splat(1.0 / 16.0));
    spin_cross(spin, spin_cross(spin, arm)) * (L::splat(1.0) / levelling)
}

impl<L: Lanes> JointBatchView<'_, L> {
    /// Updates the arms and the locked axes, given how far each body has moved in this step. Returns the vector
    /// between the anchors.
    #[inline(always)]
    pub(super) fn measure_locks(&mut self, delta_poses: &[Frame<L>; 2], frames: &[Turn<L>; 2]) -> Linear<L> {
        let (batch, locked) = (&mut *self.batch, self.kind.axes.locked);
        let (count, linear) = self.kind.locks();
        let [first, second] = batch.initial_arms;
        batch.arms =
            [coords::rotate(delta_poses[0].turn, first), coords::rotate(delta_poses[1].turn, second)];
        let swept = (batch.arms[1] - second) - (batch.arms[0] - first);
        let gap = batch.initial_gap + (delta_poses[1].origin - delta_poses[0].origin) + swept;
        if self.kind.is_pinned() {
            for axis in 0..DIM {
                (batch.locks[axis].direction, batch.locks[axis].error) = (Coords::unit(axis), gap.0[axis]);
            }
            if self.kind.is_direct {
                // With one point for both bodies, a rigid motion satisfies a loop exactly even if it is slightly open.
                batch.arms[0] += gap;
            }
        } else if self.kind.is_distance() {
            batch.length = gap.dot(gap).sqrt();
            batch.transverse = coords::tangents(gap * inverse_or_zero(batch.length));
        } else {
            // Frame 1's axes turn with body 1, which therefore feels the joint at anchor 2.
            batch.arms[0] += gap;
            for (lock, axis) in batch.locks.iter_mut().zip(axes_of(locked & LINEAR_AXES)) {
                (lock.direction, lock.error) = coordinate(frames, gap, axis, 0);
            }
        }
        if count > linear {
            let (mut directions, mut errors) = ([Coords::zero(); ANG_DIM], [L::splat(0.0); ANG_DIM]);
            angles::locks(frames, locked >> DIM, &mut directions, &mut errors);
            for (i, lock) in batch.locks[linear..count].iter_mut().enumerate() {
                (lock.direction, lock.error) = (directions[i], errors[i]);
            }
        }
        gap
    }

    /// The current rotations of the two joint frames. A joint that does not need them gets the initial ones.
    #[inline(always)]
    pub(super) fn frames(&self, delta_poses: &[Frame<L>; 2]) -> [Turn<L>; 2] {
        let [first, second] = self.batch.initial_frames;
        if self.kind.axes.locked == LINEAR_AXES && self.rows.is_empty() {
            return [first, second];
        }
        [coords::compose(delta_poses[0].turn, first), coords::compose(delta_poses[1].turn, second)]
    }

    /// Updates everything after `substeps` moves, the last of them at about these velocities.
    #[inline(always)]
    pub(super) fn measure(
        &mut self,
        delta_poses: &[Frame<L>; 2],
        velocities: &[Twist<L>; 2],
        substeps: usize,
        constants: &StepConstants,
    ) {
        let frames = self.frames(delta_poses);
        let gap = self.measure_locks(delta_poses, &frames);
        let moved = L::splat(if substeps == 0 { 0.0 } else { constants.substep });
        let turned = (velocities[1].angular - velocities[0].angular) * moved;
        if self.kind.axes.driven != 0 {
            self.measure_drive(&frames, substeps as Real * constants.substep, constants);
        }
        for (i, (row, kind)) in self.rows.iter_mut().zip(self.row_kinds).enumerate() {
            let (direction, position) = if kind.role == JointRowRole::SoftLock {
                (self.batch.locks[i].direction, self.batch.locks[i].error)
            } else if kind.role == JointRowRole::Drive {
                (row.direction, row.position)
            } else {
                coordinate(&frames, gap, kind.axis.into(), kind.coupled(self.kind))
            };
            row.direction = direction;
            if kind.is_periodic(self.kind) {
                row.unwrap_angle(position, turned.dot(direction.resized()));
            } else {
                row.position = position;
            }
            row.set_target_speeds((self.kind, *kind), substeps as Real * constants.substep, constants);
        }
        if self.kind.is_direct {
            self.predict_drift(velocities, constants.substep);
        }
    }

    #[inline(always)]
    fn predict_drift(&mut self, velocities: &[Twist<L>; 2], substep: Real) {
        let (batch, spin, half) = (&mut *self.batch, velocities[0].angular, L::splat(0.5 * substep));
        let relative = relative_velocity(velocities, &batch.arms);
        let mut linear = centripetal(velocities[1].angular, batch.arms[1], substep)
            - centripetal(spin, batch.arms[0], substep);
        let is_distance = self.kind.is_distance();
        if !self.kind.is_pinned() && !is_distance {
            // Coriolis's term, for directions that turn with body 1.
            linear -= spin_cross(spin, relative.linear) * L::splat(2.0);
        }
        let angular = coords::spin_commutator(relative.angular, spin);
        let drift = Wrench { linear: linear * -half, angular: angular * -half };
        let linear_locks = self.kind.locks().1;
        for (i, lock) in batch.locks[..self.kind.rigid_locks()].iter_mut().enumerate() {
            lock.drift = drift.part(lock.direction, i < linear_locks);
        }
        for (row, kind) in self.rows.iter_mut().zip(self.row_kinds) {
            row.drift = drift.part(row.direction, kind.is_linear());
            if kind.is_linear() && is_distance {
                // Moving across a distance lengthens it, by no more than that move.
                let along = relative.linear.dot(row.direction);
                let transverse = (relative.linear.dot(relative.linear) - along * along).max(L::splat(0.0));
                row.drift -= transverse * half * inverse_or_zero(batch.length + transverse.sqrt() * half);
            }
        }
    }
}
