//! The passes over a batch of joints.

use super::geometry::driven;
use super::{Drive, JointBatch, Locks, PIN, Screw};
use crate::joint::{Axes, DOF};
use crate::math::coords::{ang_product, cross, inverse_or_zero, spin_cross};
use crate::math::lanes::Lanes;
use crate::math::{DIM, Real};
use crate::solver::contacts::Tuning;
use crate::solver::record::{Frame, Twist};

/// An axis that keeps less than this of its freedom once the earlier ones hold is taken to have none.
const LEAST_FREEDOM: Real = 16.0 * Real::EPSILON;

/// Where row `i`, column `j` of a lower triangle is stored.
const fn entry(i: usize, j: usize) -> usize {
    i * (i + 1) / 2 + j
}

#[inline(always)]
fn mass_of<L: Lanes>(freedom: L, alone: L) -> L {
    L::select((alone * L::splat(LEAST_FREEDOM)).lt(freedom), inverse_or_zero(freedom), L::splat(0.0))
}

impl<L: Lanes> JointBatch<L> {
    /// Brings the batch up to date with the bodies' `moves`. The warm start follows the new directions.
    ///
    /// # Safety
    /// The tables have an entry for each of the group's bodies, and no batch of another colour is running.
    #[inline(never)]
    pub unsafe fn refresh(&mut self, drives: &mut [Drive<L>], moves: *const Frame<Real>, warmth: Warmth) {
        L::vectorize(
            #[inline(always)]
            // SAFETY: passed on to the caller.
            || unsafe {
                let (Warmth::Start(table) | Warmth::Baseline(table)) = warmth;
                let (moves, mut twists) =
                    (self.ends.gather::<L, _>(moves), self.ends.gather::<L, _>(table.cast_const()));
                let is_start = matches!(warmth, Warmth::Start(_));
                if self.axes == PIN {
                    self.refresh_as(PIN, drives, &moves, &mut twists, is_start);
                } else {
                    self.refresh_as(self.axes, drives, &moves, &mut twists, is_start);
                }
                self.ends.scatter(&twists, table);
            },
        );
    }

    /// # Safety
    /// As for `refresh`.
    #[inline(never)]
    pub unsafe fn solve(
        &mut self,
        drives: &mut [Drive<L>],
        table: *mut Twist<Real>,
        biased: bool,
        tuning: &Tuning,
    ) {
        L::vectorize(
            #[inline(always)]
            // SAFETY: passed on to the caller.
            || unsafe {
                let mut velocities = self.ends.gather::<L, _>(table.cast_const());
                if self.axes == PIN {
                    self.solve_as(PIN, drives, &mut velocities, biased, tuning);
                } else {
                    self.solve_as(self.axes, drives, &mut velocities, biased, tuning);
                }
                self.ends.scatter(&velocities, table);
            },
        );
    }

    #[inline(always)]
    fn refresh_as(
        &mut self,
        axes: Axes,
        drives: &mut [Drive<L>],
        moves: &[Frame<L>; 2],
        twists: &mut [Twist<L>; 2],
        is_start: bool,
    ) {
        if !is_start {
            self.apply(twists, self.impulse(axes, drives));
        }
        self.measure(axes, drives, moves);
        let mut impulse = Screw::zero();
        impulse.add(self.impulse(axes, drives), L::splat(if is_start { 1.0 } else { -1.0 }));
        self.apply(twists, impulse);
        self.factor(axes, drives);
    }

    #[inline(always)]
    fn apply(&self, velocities: &mut [Twist<L>; 2], impulse: Screw<L>) {
        velocities[0].linear -= self.inverse_masses[0] * impulse.linear;
        velocities[0].angular -=
            ang_product(&self.inverse_inertias[0], cross(self.arms[0], impulse.linear) + impulse.angular);
        velocities[1].linear += self.inverse_masses[1] * impulse.linear;
        velocities[1].angular +=
            ang_product(&self.inverse_inertias[1], cross(self.arms[1], impulse.linear) + impulse.angular);
    }

    #[inline(always)]
    fn speed(&self, [first, second]: &[Twist<L>; 2]) -> Screw<L> {
        let swing = spin_cross(second.angular, self.arms[1]) - spin_cross(first.angular, self.arms[0]);
        Screw { linear: second.linear - first.linear + swing, angular: second.angular - first.angular }
    }

    /// The change of speed that an impulse causes.
    #[inline(always)]
    fn response(&self, impulse: Screw<L>) -> Screw<L> {
        let spins = [
            ang_product(&self.inverse_inertias[0], cross(self.arms[0], impulse.linear) + impulse.angular),
            ang_product(&self.inverse_inertias[1], cross(self.arms[1], impulse.linear) + impulse.angular),
        ];
        let swing = spin_cross(spins[0], self.arms[0]) + spin_cross(spins[1], self.arms[1]);
        Screw {
            linear: (self.inverse_masses[0] + self.inverse_masses[1]) * impulse.linear + swing,
            angular: spins[0] + spins[1],
        }
    }

    #[inline(always)]
    fn factor(&mut self, axes: Axes, drives: &mut [Drive<L>]) {
        let locks = Locks::of(axes);
        for i in 0..locks.count {
            let response = self.response(self.lock(locks, i));
            let alone = self.along_lock(locks, i, &response);
            let (mut couplings, mut freedom) = ([alone; DOF], alone);
            for j in 0..i {
                couplings[j] = self.along_lock(locks, j, &response);
                for k in 0..j {
                    couplings[j] -= self.factors[entry(j, k)] * couplings[k];
                }
                self.factors[entry(i, j)] = couplings[j] * self.factors[entry(j, j)];
                freedom -= self.factors[entry(i, j)] * couplings[j];
            }
            self.factors[entry(i, i)] = mass_of(freedom, alone);
        }
        for (drive, axis) in drives.iter_mut().zip(driven(axes)) {
            let response = self.response(Screw::along(drive.direction, axis < DIM));
            let mut speeds = [L::splat(0.0); DOF];
            for i in 0..locks.count {
                speeds[i] = self.along_lock(locks, i, &response);
            }
            drive.reaction = self.impulse_against(locks, speeds);
            let alone = response.part(drive.direction, axis < DIM);
            let lost =
                response.linear.dot(drive.reaction.linear) + response.angular.dot(drive.reaction.angular);
            drive.mass = mass_of(alone + lost, alone);
        }
    }

    /// The impulse that cancels these speeds along the locked axes.
    #[inline(always)]
    fn impulse_against(&self, locks: Locks, mut speeds: [L; DOF]) -> Screw<L> {
        for i in 0..locks.count {
            for j in 0..i {
                speeds[i] -= self.factors[entry(i, j)] * speeds[j];
            }
        }
        let mut impulse = Screw::zero();
        for i in (0..locks.count).rev() {
            speeds[i] = speeds[i] * self.factors[entry(i, i)];
            for j in i + 1..locks.count {
                speeds[i] -= self.factors[entry(j, i)] * speeds[j];
            }
            if locks.pins() && i < DIM {
                impulse.linear.0[i] = -speeds[i];
            } else if i < locks.linear {
                impulse.linear -= self.directions[i] * speeds[i];
            } else {
                impulse.angular -= self.directions[i].resized() * speeds[i];
            }
        }
        impulse
    }

    #[inline(always)]
    fn solve_as(
        &mut self,
        axes: Axes,
        drives: &mut [Drive<L>],
        velocities: &mut [Twist<L>; 2],
        biased: bool,
        tuning: &Tuning,
    ) {
        let (locks, zero) = (Locks::of(axes), L::splat(0.0));
        if locks.count > 0 {
            let give = &self.give;
            let (weight, bias_rate, leak) = if biased {
                (give.rigidity, give.bias_rate, give.rigidity - L::splat(1.0))
            } else {
                (give.relaxes, zero, zero)
            };
            let (speed, mut speeds) = (self.speed(velocities), [zero; DOF]);
            for i in 0..locks.count {
                speeds[i] = self.along_lock(locks, i, &speed) * weight + self.errors[i] * bias_rate;
            }
            let mut change = self.impulse_against(locks, speeds);
            change.add(self.held, leak);
            self.held.add(change, L::splat(1.0));
            self.apply(velocities, change);
        }
        for (drive, axis) in drives.iter_mut().zip(driven(axes)) {
            let speed = self.speed(velocities).part(drive.direction, axis < DIM);
            let amount = drive.solve(axes, axis, speed, &self.give, biased, tuning);
            self.held.add(drive.reaction, amount);
            let mut change = Screw::along(drive.direction * amount, axis < DIM);
            change.add(drive.reaction, amount);
            self.apply(velocities, change);
        }
    }
}

/// The table through which the joints' impulses reach the next substep's warm start.
#[derive(Clone, Copy)]
pub(in crate::solver) enum Warmth {
    /// Before the first substep it is the warm start itself, to which they are added.
    Start(*mut Twist<Real>),
    /// Later, the warm start is the velocity less this table, which is corrected for the new directions.
    Baseline(*mut Twist<Real>),
}
