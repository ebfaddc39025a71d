//! The passes over a batch of joints.

use super::geometry::driven;
use super::{Drive, JointBatch, Locks, Screw};
use crate::joint::{Axes, DOF};
use crate::math::coords::{Angular, Coords, ang_product, cross, inverse_or_zero, spin_cross};
use crate::math::lanes::Lanes;
use crate::math::{DIM, Real};
use crate::solver::contacts::Tuning;
use crate::solver::record::{Frame, Twist};

/// An axis that keeps less than this of its freedom once the earlier ones hold is taken to have none.
const LEAST_FREEDOM: Real = 16.0 * Real::EPSILON;

/// Where row `i`, column `j` of a lower triangle is stored.
pub(super) const fn entry(i: usize, j: usize) -> usize {
    i * (i + 1) / 2 + j
}

#[inline(always)]
pub(super) fn mass_of<L: Lanes>(freedom: L, alone: L, least: L) -> L {
    L::select(
        (alone * L::splat(LEAST_FREEDOM)).max(least).lt(freedom),
        inverse_or_zero(freedom),
        L::splat(0.0),
    )
}

/// The two bodies of each lane, as their joint sees them.
pub(in crate::solver) trait Movers<L: Lanes> {
    fn speed(&self, joint: &JointBatch<L>) -> Screw<L>;

    /// The change of speed that an impulse causes.
    fn response(&self, joint: &JointBatch<L>, impulse: Screw<L>) -> Screw<L>;

    fn apply(&mut self, joint: &JointBatch<L>, impulse: Screw<L>);

    /// Along a row that answers a unit impulse with less speed than this, they count as held fast.
    #[inline(always)]
    fn least_response(&self, _is_linear: bool) -> L {
        L::splat(0.0)
    }
}

/// Bodies that move on their own.
impl<L: Lanes> Movers<L> for [Twist<L>; 2] {
    #[inline(always)]
    fn speed(&self, joint: &JointBatch<L>) -> Screw<L> {
        let [first, second] = self;
        let swing = spin_cross(second.angular, joint.arms[1]) - spin_cross(first.angular, joint.arms[0]);
        Screw { linear: second.linear - first.linear + swing, angular: second.angular - first.angular }
    }

    #[inline(always)]
    fn response(&self, joint: &JointBatch<L>, impulse: Screw<L>) -> Screw<L> {
        let spins = [joint.spin(0, impulse), joint.spin(1, impulse)];
        let swing = spin_cross(spins[0], joint.arms[0]) + spin_cross(spins[1], joint.arms[1]);
        Screw {
            linear: (joint.inverse_masses[0] + joint.inverse_masses[1]) * impulse.linear + swing,
            angular: spins[0] + spins[1],
        }
    }

    #[inline(always)]
    fn apply(&mut self, joint: &JointBatch<L>, impulse: Screw<L>) {
        self[0].linear -= joint.inverse_masses[0] * impulse.linear;
        self[0].angular -= joint.spin(0, impulse);
        self[1].linear += joint.inverse_masses[1] * impulse.linear;
        self[1].angular += joint.spin(1, impulse);
    }
}

impl<L: Lanes> JointBatch<L> {
    #[inline(always)]
    fn spin(&self, side: usize, impulse: Screw<L>) -> Angular<L> {
        ang_product(&self.inverse_inertias[side], cross(self.arms[side], impulse.linear) + impulse.angular)
    }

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
                self.refresh_as(self.axes, drives, &moves, &mut twists, is_start);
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
        pass: JointPass,
        tuning: &Tuning,
    ) {
        L::vectorize(
            #[inline(always)]
            // SAFETY: passed on to the caller.
            || unsafe {
                let mut velocities = self.ends.gather::<L, _>(table.cast_const());
                self.pass_as(self.axes, drives, &mut velocities, pass, tuning);
                self.ends.scatter(&velocities, table);
            },
        );
    }

    #[inline(always)]
    fn pass_as(
        &mut self,
        axes: Axes,
        drives: &mut [Drive<L>],
        velocities: &mut [Twist<L>; 2],
        pass: JointPass,
        tuning: &Tuning,
    ) {
        let biased = pass == JointPass::Biased;
        if biased || tuning.relaxing_passes > 0 {
            self.solve_with(axes, Locks::of(axes), drives, velocities, biased, tuning);
        }
        // A pin's arms are fixed. Those of a slider grow with its gap, and can overflow within one step.
        if !Locks::of(axes).pins() {
            self.tame(drives, velocities, tuning);
        }
        if pass == (JointPass::Relaxing { last: true }) {
            self.tally(axes, drives);
        }
    }

    /// Slows the bodies that are wild, and has their joints start cold.
    #[inline(always)]
    fn tame(&mut self, drives: &mut [Drive<L>], velocities: &mut [Twist<L>; 2], tuning: &Tuning) {
        let (zero, one) = (L::splat(0.0), L::splat(1.0));
        let wildness = [tuning.wildness(&velocities[0]), tuning.wildness(&velocities[1])];
        let is_wild = one.lt(wildness[0].max(wildness[1]));
        if L::bits(is_wild) == 0 {
            return;
        }
        for side in 0..2 {
            let (velocity, factor) = (&mut velocities[side], one / wildness[side].max(one));
            (velocity.linear, velocity.angular) = (velocity.linear * factor, velocity.angular * factor);
        }
        self.held.linear = Coords::select(is_wild, Coords::zero(), self.held.linear);
        self.held.angular = Coords::select(is_wild, Coords::zero(), self.held.angular);
        for drive in drives {
            drive.limit_impulse = L::select(is_wild, zero, drive.limit_impulse);
            drive.motor_impulse = L::select(is_wild, zero, drive.motor_impulse);
        }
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
            twists.apply(self, self.impulse(axes, drives));
        }
        self.measure(axes, drives, moves);
        let mut impulse = Screw::zero();
        impulse.add(self.impulse(axes, drives), L::splat(if is_start { 1.0 } else { -1.0 }));
        twists.apply(self, impulse);
        self.factor(axes, Locks::of(axes), drives, twists);
    }

    /// `locks` are all of the locked axes, or none if the movers hold them.
    #[inline(always)]
    pub fn factor(&mut self, axes: Axes, locks: Locks, drives: &mut [Drive<L>], movers: &impl Movers<L>) {
        for i in 0..locks.count {
            let response = movers.response(self, self.lock(locks, i));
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
            self.factors[entry(i, i)] = mass_of(freedom, alone, movers.least_response(i < locks.linear));
        }
        for (drive, axis) in drives.iter_mut().zip(driven(axes)) {
            let response = movers.response(self, Screw::along(drive.direction, axis < DIM));
            let mut speeds = [L::splat(0.0); DOF];
            for i in 0..locks.count {
                speeds[i] = self.along_lock(locks, i, &response);
            }
            drive.reaction = self.impulse_against(locks, speeds);
            let alone = response.part(drive.direction, axis < DIM);
            let lost =
                response.linear.dot(drive.reaction.linear) + response.angular.dot(drive.reaction.angular);
            drive.mass = mass_of(alone + lost, alone, movers.least_response(axis < DIM));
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
    pub fn solve_with(
        &mut self,
        axes: Axes,
        locks: Locks,
        drives: &mut [Drive<L>],
        movers: &mut impl Movers<L>,
        biased: bool,
        tuning: &Tuning,
    ) {
        let zero = L::splat(0.0);
        if locks.count > 0 {
            let give = &self.give;
            let (weight, bias_rate, leak) = if biased {
                (give.rigidity, give.bias_rate, give.rigidity - L::splat(1.0))
            } else {
                (give.relaxes, zero, zero)
            };
            let (speed, mut speeds) = (movers.speed(self), [zero; DOF]);
            for i in 0..locks.count {
                speeds[i] = self.along_lock(locks, i, &speed) * weight + self.errors[i] * bias_rate;
            }
            let mut change = self.impulse_against(locks, speeds);
            change.add(self.held, leak);
            self.held.add(change, L::splat(1.0));
            movers.apply(self, change);
        }
        for (drive, axis) in drives.iter_mut().zip(driven(axes)) {
            let speed = movers.speed(self).part(drive.direction, axis < DIM);
            let amount = drive.solve(axes, axis, speed, &self.give, biased, tuning);
            self.held.add(drive.reaction, amount);
            let mut change = Screw::along(drive.direction * amount, axis < DIM);
            change.add(drive.reaction, amount);
            movers.apply(self, change);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum JointPass {
    Biased,
    /// `last` in its substep.
    Relaxing {
        last: bool,
    },
}

/// The table through which the joints' impulses reach the next substep's warm start.
#[derive(Clone, Copy)]
pub(in crate::solver) enum Warmth {
    /// Before the first substep it is the warm start itself, to which they are added.
    Start(*mut Twist<Real>),
    /// Later, the warm start is the velocity less this table, which is corrected for the new directions.
    Baseline(*mut Twist<Real>),
}
