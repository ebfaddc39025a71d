//! Batches of pins: joints that only hold two points together. They carry no torque and have no frames, which
//! halves the memory and the arithmetic of a general batch.

use std::mem::MaybeUninit;

use super::passes::{entry, mass_of};
use super::transfer::{Outcome, Outset};
use super::{Give, Screw, Seat};
use crate::joint::DOF;
use crate::math::coords::{self, Angular, Coords, Linear, ang_product, cross, spin_cross};
use crate::math::lanes::Lanes;
use crate::math::{ANG_DIM, ANG_MATRIX_LEN, DIM, Real};
use crate::solver::Shared;
use crate::solver::batch::Ends;
use crate::solver::contacts::Tuning;
use crate::solver::prepare::Tables;
use crate::solver::record::{Frame, Twist, gather_numbers, scatter_numbers};

/// The fields mean what those of a `JointBatch` do. They are ordered so that the biased pass reads only the first.
#[repr(C)]
pub(in crate::solver) struct PinBatch<L> {
    ends: Ends,
    arms: [Linear<L>; 2],
    inverse_masses: [Linear<L>; 2],
    inverse_inertias: [Coords<L, ANG_MATRIX_LEN>; 2],
    held: Linear<L>,
    give: Give<L>,
    error: Linear<L>,
    factors: Coords<L, { DIM * (DIM + 1) / 2 }>,
    total: Linear<L>,
    mounts: [Linear<L>; 2],
    first_gap: Linear<L>,
}

/// Every `unsafe` method needs its tables to have an entry for each of the batch's bodies, and no batch of
/// another colour to be running.
impl<L: Lanes> PinBatch<L> {
    pub const BIASED_BYTES: usize = std::mem::offset_of!(Self, total);

    /// Adds its warm start to `warmth`. No body may have begun to move.
    #[inline(always)]
    pub unsafe fn prepare(
        &mut self,
        shared: &Shared,
        seats: &[Seat],
        tables: Tables,
        warmth: *mut Twist<Real>,
        tuning: &Tuning,
    ) {
        // SAFETY: passed on to the caller.
        let Outset { inertias, mounts, gap, held, give, .. } =
            unsafe { Outset::gather(&mut self.ends, shared, seats, tables, tuning) };
        (self.held, self.give, self.total) = (held.linear, give, Coords::zero());
        (self.mounts, self.arms, self.first_gap, self.error) = (mounts, mounts, gap, gap);
        self.inverse_masses = [inertias[0].inverse_mass, inertias[1].inverse_mass];
        self.inverse_inertias = [inertias[0].inverse_inertia, inertias[1].inverse_inertia];
        self.factor();
        // SAFETY: as above.
        unsafe {
            let mut twists = self.ends.gather::<L, _>(warmth.cast_const());
            self.apply(&mut twists, self.held);
            self.ends.scatter(&twists, warmth);
        }
    }

    /// Follows the bodies' `moves`. The next warm start is the velocity less `baseline`, which is corrected for
    /// the new arms.
    #[inline(always)]
    pub unsafe fn refresh(&mut self, moves: *const Frame<Real>, baseline: *mut Twist<Real>) {
        // SAFETY: passed on to the caller.
        let moves = unsafe { self.ends.gather::<L, _>(moves) };
        let arms =
            [coords::rotate(moves[0].turn, self.mounts[0]), coords::rotate(moves[1].turn, self.mounts[1])];
        let swept = (arms[1] - self.mounts[1]) - (arms[0] - self.mounts[0]);
        self.error = self.first_gap + (moves[1].origin - moves[0].origin) + swept;
        // SAFETY: as above.
        unsafe {
            self.add_spin(0, baseline, self.spin(0, arms[0] - self.arms[0], self.held));
            self.add_spin(1, baseline, self.spin(1, self.arms[1] - arms[1], self.held));
        }
        self.arms = arms;
        self.factor();
    }

    #[inline(always)]
    pub unsafe fn solve<const BIASED: bool>(&mut self, table: *mut Twist<Real>) {
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { self.ends.gather::<L, _>(table.cast_const()) };
        let [first, second] = &velocities;
        let swing = spin_cross(second.angular, self.arms[1]) - spin_cross(first.angular, self.arms[0]);
        let speed = first.linear - second.linear - swing;
        let give = &self.give;
        let change = if BIASED {
            self.impulse_for(speed * give.rigidity - self.error * give.bias_rate)
                + self.held * (give.rigidity - L::splat(1.0))
        } else {
            self.impulse_for(speed * give.relaxes)
        };
        self.held += change;
        self.apply(&mut velocities, change);
        // SAFETY: as above.
        unsafe { self.ends.scatter(&velocities, table) };
    }

    /// Ends a substep.
    #[inline(always)]
    pub fn tally(&mut self) {
        self.total += self.held;
    }

    /// `seats` must be those that it was prepared from.
    #[inline(always)]
    pub unsafe fn store(
        &self,
        shared: &Shared,
        seats: &[Seat],
        velocities: *const Twist<Real>,
        tuning: &Tuning,
    ) {
        let held = Screw { linear: self.held, angular: Coords::zero() };
        let outcome = Outcome {
            ends: &self.ends,
            held,
            driven: L::splat(0.0),
            total: Screw { linear: self.total, ..held },
        };
        // SAFETY: passed on to the caller.
        unsafe { outcome.store(shared, seats, velocities, tuning) };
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

    /// Moves only the four numbers of each twist that hold its spin.
    #[inline(always)]
    unsafe fn add_spin(&self, side: usize, table: *mut Twist<Real>, spin: Angular<L>) {
        const START: usize = DOF.saturating_sub(4);
        let (table, mut sink) = (table.wrapping_byte_add(START * size_of::<Real>()), MaybeUninit::uninit());
        // SAFETY: those numbers lie within each twist, and the rest is passed on to the caller.
        unsafe {
            let mut numbers = gather_numbers::<L, _, 4>(&self.ends.sources::<L, _>(side, table.cast_const()));
            for axis in 0..ANG_DIM {
                numbers.0[DIM - START + axis] += spin.0[axis];
            }
            scatter_numbers(&numbers, &self.ends.targets::<L, _>(side, table, sink.as_mut_ptr()));
        }
    }

    #[inline(always)]
    fn factor(&mut self) {
        let mut matrix = coords::swing_response(&self.inverse_inertias[0], self.arms[0])
            + coords::swing_response(&self.inverse_inertias[1], self.arms[1]);
        let inverse_mass = self.inverse_masses[0] + self.inverse_masses[1];
        for i in 0..DIM {
            let alone = matrix.0[entry(i, i)] + inverse_mass.0[i];
            let (mut couplings, mut freedom) = ([alone; DIM], alone);
            for j in 0..i {
                couplings[j] = matrix.0[entry(i, j)];
                for k in 0..j {
                    couplings[j] -= matrix.0[entry(j, k)] * couplings[k];
                }
                matrix.0[entry(i, j)] = couplings[j] * matrix.0[entry(j, j)];
                freedom -= matrix.0[entry(i, j)] * couplings[j];
            }
            matrix.0[entry(i, i)] = mass_of(freedom, alone, L::splat(0.0));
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
