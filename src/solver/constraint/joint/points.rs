//! Swept point constraints: joints of a net that only hold two points together. They carry no torque and have no
//! frames, which halves the memory and the arithmetic of a general batch.

use std::mem::MaybeUninit;

use super::Wrench;
use super::sweep::{entry, mass_of};
use super::transfer::{Anchors, store_loads};
use crate::joint::DOF;
use crate::math::coords::{self, Angular, Coords, Linear, ang_product, cross, spin_cross};
use crate::math::gather::{gather_numbers, scatter_numbers};
use crate::math::lanes::Lanes;
use crate::math::{ANG_DIM, ANG_MATRIX_LEN, DIM, Real};
use crate::solver::SharedWorld;
use crate::solver::bodies::{BodyPairs, BodyTables};
use crate::solver::constants::StepConstants;
use crate::solver::partition::JointLane;
use crate::solver::record::Twist;

/// The fields mean what those of a `JointBatch` do. They are ordered so that the biased pass reads only a prefix.
#[repr(C)]
pub(in crate::solver) struct PointBatch<L> {
    pairs: BodyPairs,
    arms: [Linear<L>; 2],
    inverse_masses: [Linear<L>; 2],
    inverse_inertias: [Coords<L, ANG_MATRIX_LEN>; 2],
    impulse: Linear<L>,
    error: Linear<L>,
    factors: Coords<L, { DIM * (DIM + 1) / 2 }>,
    total: Linear<L>,
    initial_arms: [Linear<L>; 2],
    initial_gap: Linear<L>,
}

/// Every `unsafe` method needs the tables to be those of the batch's running job, `lanes` to be its own, and no
/// batch of another colour to be running.
impl<L: Lanes> PointBatch<L> {
    pub const BIASED_BYTES: usize = std::mem::offset_of!(Self, total);

    /// Also adds to the first substep's warm start. No body may have begun to move.
    #[inline(always)]
    pub unsafe fn prepare(
        &mut self,
        shared: &SharedWorld,
        lanes: &[JointLane],
        tables: &BodyTables,
        constants: &StepConstants,
    ) {
        // SAFETY: passed on to the caller.
        let (Anchors { arms, gap, impulse, .. }, inertias, mut twists) = unsafe {
            (
                Anchors::gather(&mut self.pairs, shared, lanes, tables, constants),
                self.pairs.gather::<L, _>(tables.inertias),
                self.pairs.gather::<L, _>(tables.unconstrained),
            )
        };
        (self.impulse, self.total) = (impulse.linear, Coords::zero());
        (self.initial_arms, self.arms, self.initial_gap, self.error) = (arms, arms, gap, gap);
        self.inverse_masses = [inertias[0].inverse_mass, inertias[1].inverse_mass];
        self.inverse_inertias = [inertias[0].inverse_inertia, inertias[1].inverse_inertia];
        self.factor();
        self.apply(&mut twists, self.impulse * L::splat(-1.0));
        // SAFETY: as above.
        unsafe { self.pairs.scatter(&twists, tables.unconstrained) };
    }

    /// Updates the arms and errors after a move, and the inertias if any body `tumbles`. The warm start is the velocity
    /// less `unconstrained`, so correcting that table moves the warm start to the new arms.
    #[inline(always)]
    pub unsafe fn refresh(&mut self, tables: &BodyTables, tumbles: bool) {
        // SAFETY: passed on to the caller.
        let delta_poses = unsafe { self.pairs.gather::<L, _>(tables.delta_poses) };
        let [first, second] = self.initial_arms;
        let arms = [coords::rotate(delta_poses[0].turn, first), coords::rotate(delta_poses[1].turn, second)];
        self.error = self.initial_gap
            + (delta_poses[1].origin - delta_poses[0].origin)
            + ((arms[1] - second) - (arms[0] - first));
        let mut spins = [
            self.spin(0, arms[0] - self.arms[0], self.impulse),
            self.spin(1, self.arms[1] - arms[1], self.impulse),
        ];
        self.arms = arms;
        if tumbles {
            // SAFETY: as above.
            let inertias = unsafe { self.pairs.gather::<L, _>(tables.inertias) };
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let change = inertias[side].inverse_inertia - self.inverse_inertias[side];
                spins[side] += ang_product(&change, cross(arms[side], self.impulse)) * L::splat(sign);
                self.inverse_inertias[side] = inertias[side].inverse_inertia;
            }
        }
        // SAFETY: as above.
        unsafe {
            self.add_spin(0, tables.unconstrained, spins[0]);
            self.add_spin(1, tables.unconstrained, spins[1]);
        }
        self.factor();
    }

    #[inline(always)]
    pub unsafe fn solve<const BIASED: bool>(&mut self, tables: &BodyTables, constants: &StepConstants) {
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { self.pairs.gather::<L, _>(tables.velocities) };
        let [first, second] = &velocities;
        let swing = spin_cross(second.angular, self.arms[1]) - spin_cross(first.angular, self.arms[0]);
        let speed = first.linear - second.linear - swing;
        let change = if BIASED {
            let spring = constants.swept_joint;
            self.impulse_for((speed - self.error * L::splat(spring.rate)) * L::splat(spring.mass_scale))
                + self.impulse * L::splat(spring.mass_scale - 1.0)
        } else {
            self.impulse_for(speed)
        };
        self.impulse += change;
        self.apply(&mut velocities, change);
        // SAFETY: as above.
        unsafe { self.pairs.scatter(&velocities, tables.velocities) };
    }

    /// Ends a substep.
    #[inline(always)]
    pub fn accumulate_impulses(&mut self) {
        self.total += self.impulse;
    }

    /// The distance between each lane's anchors.
    #[inline(always)]
    pub fn error(&self) -> L {
        self.error.dot(self.error).sqrt()
    }

    #[inline(always)]
    pub unsafe fn store(
        &self,
        shared: &SharedWorld,
        lanes: &[JointLane],
        tables: &BodyTables,
        constants: &StepConstants,
    ) {
        let wrenches = [
            Wrench { linear: self.impulse, ..Wrench::zero() },
            Wrench { linear: self.total, ..Wrench::zero() },
        ];
        // SAFETY: passed on to the caller.
        unsafe { store_loads(shared, lanes, wrenches, (constants.swept_blend, constants)) };
        if ANG_DIM > 1 {
            return;
        }
        // In 2D a point constraint is a hinge, whose unwrapped angle is tracked.
        // SAFETY: as above.
        let [first, second] = unsafe { self.pairs.gather::<L, _>(tables.displacements) };
        let turned = (second.angular - first.angular).0[0];
        for (lane, &turned) in lanes.iter().zip(turned.as_slice()).filter(|(_, turned)| turned.is_finite()) {
            // SAFETY: the joint is this lane's own.
            unsafe { (*shared.joint(lane.id)).angles[0] += turned };
        }
    }

    #[inline(always)]
    fn spin(&self, side: usize, arm: Linear<L>, impulse: Linear<L>) -> Angular<L> {
        ang_product(&self.inverse_inertias[side], cross(arm, impulse))
    }

    #[inline(always)]
    fn apply(&self, twists: &mut [Twist<L>; 2], impulse: Linear<L>) {
        twists[0].linear -= self.inverse_masses[0] * impulse;
        twists[0].angular -= self.spin(0, self.arms[0], impulse);
        twists[1].linear += self.inverse_masses[1] * impulse;
        twists[1].angular += self.spin(1, self.arms[1], impulse);
    }

    /// Loads and stores only the four numbers of each twist that include its angular part.
    #[inline(always)]
    unsafe fn add_spin(&self, side: usize, table: *mut Twist<Real>, spin: Angular<L>) {
        const START: usize = DOF.saturating_sub(4);
        let (table, mut sink) = (table.wrapping_byte_add(START * size_of::<Real>()), MaybeUninit::uninit());
        // SAFETY: those numbers lie within each twist, and the rest is passed on to the caller.
        unsafe {
            let mut numbers =
                gather_numbers::<L, _, 4>(&self.pairs.sources::<L, _>(side, table.cast_const()));
            for axis in 0..ANG_DIM {
                numbers.0[DIM - START + axis] += spin.0[axis];
            }
            scatter_numbers(&numbers, &self.pairs.targets::<L, _>(side, table, sink.as_mut_ptr()));
        }
    }

    #[inline(always)]
    fn factor(&mut self) {
        let mut matrix = coords::point_inverse_mass(&self.inverse_inertias[0], self.arms[0])
            + coords::point_inverse_mass(&self.inverse_inertias[1], self.arms[1]);
        let inverse_mass = self.inverse_masses[0] + self.inverse_masses[1];
        for i in 0..DIM {
            let diagonal = matrix.0[entry(i, i)] + inverse_mass.0[i];
            let (mut couplings, mut pivot) = ([diagonal; DIM], diagonal);
            for j in 0..i {
                couplings[j] = matrix.0[entry(i, j)];
                for k in 0..j {
                    couplings[j] -= matrix.0[entry(j, k)] * couplings[k];
                }
                matrix.0[entry(i, j)] = couplings[j] * matrix.0[entry(j, j)];
                pivot -= matrix.0[entry(i, j)] * couplings[j];
            }
            matrix.0[entry(i, i)] = mass_of(pivot, diagonal);
        }
        self.factors = matrix;
    }

    /// The impulse that causes this change of speed.
    #[inline(always)]
    fn impulse_for(&self, Coords(mut amounts): Linear<L>) -> Linear<L> {
        for i in 0..DIM {
            for j in 0..i {
                amounts[i] -= self.factors.0[entry(i, j)] * amounts[j];
            }
        }
        for i in (0..DIM).rev() {
            amounts[i] = amounts[i] * self.factors.0[entry(i, i)];
            for j in i + 1..DIM {
                amounts[i] -= self.factors.0[entry(j, i)] * amounts[j];
            }
        }
        Coords(amounts)
    }
}
