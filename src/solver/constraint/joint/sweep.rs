//! The passes of a sweep over a batch of joints.
//!
//! A joint's locked axes are solved together, as one spring. Each other row is solved with the reaction that it
//! causes in those axes, so a door's motor feels the door's inertia about its hinge.
//!
//! A sweep is unstable if it corrects too much of an error at once. So a spring that would correct faster than the
//! locked axes do gets added damping, which leaves its stiffness and its equilibrium as they are.

use super::geometry::relative_velocity;
use super::{JointBatch, JointBatchView, JointRowRole, Wrench};
use crate::joint::DOF;
use crate::math::Real;
use crate::math::coords::{Angular, Linear, ang_product, cross, inverse_or_zero, spin_cross};
use crate::math::lanes::Lanes;
use crate::solver::bodies::BodyTables;
use crate::solver::constants::StepConstants;
use crate::solver::record::Twist;

/// A pivot below this fraction of its diagonal entry marks a redundant axis, which gets no mass.
const MIN_PIVOT_RATIO: Real = 16.0 * Real::EPSILON;

/// Where row `i`, column `j` of a lower triangle is stored.
pub(super) const fn entry(i: usize, j: usize) -> usize {
    i * (i + 1) / 2 + j
}

#[inline(always)]
pub(super) fn mass_of<L: Lanes>(pivot: L, diagonal: L) -> L {
    L::select((diagonal * L::splat(MIN_PIVOT_RATIO)).lt(pivot), inverse_or_zero(pivot), L::splat(0.0))
}

impl<L: Lanes> JointBatch<L> {
    #[inline(always)]
    fn spin(&self, side: usize, impulse: Wrench<L>) -> Angular<L> {
        ang_product(&self.inverse_inertias[side], cross(self.arms[side], impulse.linear) + impulse.angular)
    }

    /// The change of relative velocity that a unit impulse along `direction` causes.
    #[inline(always)]
    pub(super) fn response(&self, direction: Linear<L>, is_linear: bool) -> Wrench<L> {
        let mut impulse = Wrench::zero();
        impulse.add_along(direction, is_linear, L::splat(1.0));
        let spins = [self.spin(0, impulse), self.spin(1, impulse)];
        let swing = spin_cross(spins[0], self.arms[0]) + spin_cross(spins[1], self.arms[1]);
        Wrench {
            linear: (self.inverse_masses[0] + self.inverse_masses[1]) * impulse.linear + swing,
            angular: spins[0] + spins[1],
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, twists: &mut [Twist<L>; 2], impulse: Wrench<L>, factor: Real) {
        let impulse =
            Wrench { linear: impulse.linear * L::splat(factor), angular: impulse.angular * L::splat(factor) };
        twists[0].linear -= self.inverse_masses[0] * impulse.linear;
        twists[0].angular -= self.spin(0, impulse);
        twists[1].linear += self.inverse_masses[1] * impulse.linear;
        twists[1].angular += self.spin(1, impulse);
    }
}

/// Every `unsafe` method needs the tables to be those of the batch's job, and no batch of another colour to be
/// running.
impl<L: Lanes> JointBatchView<'_, L> {
    /// Updates the batch after the bodies' latest move, which is number `substeps`.
    #[inline(always)]
    pub unsafe fn refresh(&mut self, tables: &BodyTables, substeps: usize, constants: &StepConstants) {
        let pairs = self.batch.pairs;
        // SAFETY: passed on to the caller.
        let (delta_poses, velocities) =
            unsafe { (pairs.gather::<L, _>(tables.delta_poses), pairs.gather::<L, _>(tables.velocities)) };
        if self.kind.is_direct {
            return self.measure(&delta_poses, &velocities, substeps, constants);
        }
        // The warm start is the velocity less `unconstrained`, so correcting that table moves it to the new directions.
        // SAFETY: as above.
        let (mut twists, inertias) =
            unsafe { (pairs.gather::<L, _>(tables.unconstrained), pairs.gather::<L, _>(tables.inertias)) };
        let lock_total = self.lock_impulse();
        if substeps > 0 {
            self.batch.apply(&mut twists, self.impulse(), 1.0);
        }
        self.measure(&delta_poses, &velocities, substeps, constants);
        self.set_lock_impulse(lock_total);
        self.batch.inverse_masses = [inertias[0].inverse_mass, inertias[1].inverse_mass];
        self.batch.inverse_inertias = [inertias[0].inverse_inertia, inertias[1].inverse_inertia];
        self.batch.apply(&mut twists, self.impulse(), -1.0);
        self.factor();
        // SAFETY: as above.
        unsafe { pairs.scatter(&twists, tables.unconstrained) };
    }

    #[inline(always)]
    fn factor(&mut self) {
        let (count, linear) = (self.kind.rigid_locks(), self.kind.locks().1);
        let batch = &mut *self.batch;
        for i in 0..count {
            let response = batch.response(batch.locks[i].direction, i < linear);
            let diagonal = response.part(batch.locks[i].direction, i < linear);
            let (mut couplings, mut pivot) = ([diagonal; DOF], diagonal);
            for j in 0..i {
                couplings[j] = response.part(batch.locks[j].direction, j < linear);
                for k in 0..j {
                    couplings[j] -= batch.factors[entry(j, k)] * couplings[k];
                }
                batch.factors[entry(i, j)] = couplings[j] * batch.factors[entry(j, j)];
                pivot -= batch.factors[entry(i, j)] * couplings[j];
            }
            batch.factors[entry(i, i)] = mass_of(pivot, diagonal);
        }
        for (row, kind) in self.rows.iter_mut().zip(self.row_kinds) {
            let response = batch.response(row.direction, kind.is_linear());
            let mut speeds = [L::splat(0.0); DOF];
            for i in 0..count {
                speeds[i] = response.part(batch.locks[i].direction, i < linear);
            }
            row.reaction = batch.impulse_against((count, linear), speeds);
            let diagonal = response.part(row.direction, kind.is_linear());
            let lost = response.linear.dot(row.reaction.linear) + response.angular.dot(row.reaction.angular);
            row.mass = mass_of(diagonal + lost, diagonal);
        }
        if self.kind.axes.driven != 0 {
            self.factor_drive();
        }
    }

    #[inline(always)]
    pub unsafe fn solve(&mut self, tables: &BodyTables, is_biased: bool, constants: &StepConstants) {
        let (zero, one, spring) = (L::splat(0.0), L::splat(1.0), constants.swept_joint);
        let (count, linear) = (self.kind.rigid_locks(), self.kind.locks().1);
        let mut lock_total = self.lock_impulse();
        let batch = &mut *self.batch;
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { batch.pairs.gather::<L, _>(tables.velocities) };
        let (mass_scale, rate) =
            if is_biased { (L::splat(spring.mass_scale), L::splat(spring.rate)) } else { (one, zero) };
        if count > 0 {
            let (speed, mut speeds) = (relative_velocity(&velocities, &batch.arms), [zero; DOF]);
            for (i, lock) in batch.locks[..count].iter().enumerate() {
                speeds[i] = (speed.part(lock.direction, i < linear) + lock.error * rate) * mass_scale;
            }
            let mut change = batch.impulse_against((count, linear), speeds);
            change.add(lock_total, mass_scale - one);
            lock_total.add(change, one);
            batch.apply(&mut velocities, change, 1.0);
        }
        if self.kind.axes.driven != 0 {
            let rows = &mut self.rows[self.kind.drive_rows()];
            batch.solve_drive(rows, (&mut velocities, &mut lock_total), is_biased, constants);
        }
        for (row, kind) in self.rows.iter_mut().zip(self.row_kinds) {
            if kind.role == JointRowRole::Drive {
                continue;
            }
            let speed = relative_velocity(&velocities, &batch.arms).part(row.direction, kind.is_linear());
            let (gain, own_fraction) = row.swept_gain(constants);
            let (mut fraction, mut speeds) = (gain / (gain + row.mass), row.relaxed_speeds);
            if is_biased {
                fraction = L::select(zero.lt(row.correction.abs()), mass_scale, fraction);
                speeds = [row.speeds[0] + row.correction.max(zero), row.speeds[1] + row.correction.min(zero)];
            }
            if kind.role != JointRowRole::Limit {
                speeds = [speeds[0] * own_fraction; 2];
            }
            let wanted = (row.impulse + row.mass * (speeds[0] - speed)).max(zero)
                + (row.impulse + row.mass * (speeds[1] - speed)).min(zero);
            let impulse =
                L::select(zero.lt(row.mass), (fraction * wanted).min(row.bounds[1]).max(row.bounds[0]), zero);
            let amount = impulse - std::mem::replace(&mut row.impulse, impulse);
            let mut change = Wrench::zero();
            change.add(row.reaction, amount);
            lock_total.add(change, one);
            change.add_along(row.direction, kind.is_linear(), amount);
            batch.apply(&mut velocities, change, 1.0);
        }
        // SAFETY: as above.
        unsafe { batch.pairs.scatter(&velocities, tables.velocities) };
        self.set_lock_impulse(lock_total);
    }
}

impl<L: Lanes> JointBatch<L> {
    /// The impulse that cancels these speeds along the locked axes, of which there are `count`, `linear` of them
    /// linear.
    #[inline(always)]
    fn impulse_against(&self, (count, linear): (usize, usize), mut speeds: [L; DOF]) -> Wrench<L> {
        for i in 0..count {
            for j in 0..i {
                speeds[i] -= self.factors[entry(i, j)] * speeds[j];
            }
        }
        let mut impulse = Wrench::zero();
        for i in (0..count).rev() {
            speeds[i] = speeds[i] * self.factors[entry(i, i)];
            for j in i + 1..count {
                speeds[i] -= self.factors[entry(j, i)] * speeds[j];
            }
            impulse.add_along(self.locks[i].direction, i < linear, -speeds[i]);
        }
        impulse
    }
}
