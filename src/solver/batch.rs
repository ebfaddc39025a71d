//! A batch: one contact in each lane, with everything that stays fixed over the step's substeps.
//!
//! An unused lane or point has no mass and no impulse, so it adds exact zeros. That is why the result does
//! not depend on which contacts share a batch.

use std::mem::MaybeUninit;

use super::record::{self, MAX_WIDTH, Twist};
use crate::contact::MAX_POINTS;
use crate::math::Real;
use crate::math::coords::{Angular, Coords, Linear, TANGENTS, TWISTS};
use crate::math::lanes::{Lanes, cold_path};

/// The angular half of a constraint row, for both bodies.
#[derive(Clone, Copy)]
pub(super) struct Levers<L> {
    /// How much each body's spin moves it along the row.
    pub arms: [Angular<L>; 2],
    /// How much a unit impulse changes each body's spin.
    pub spins: [Angular<L>; 2],
}

impl<L: Lanes> Levers<L> {
    /// Of body 2 against body 1.
    #[inline(always)]
    pub fn speed(&self, twists: &[Twist<L>; 2]) -> L {
        self.arms[1].dot(twists[1].angular) - self.arms[0].dot(twists[0].angular)
    }

    #[inline(always)]
    pub fn apply(&self, velocities: &mut [Twist<L>; 2], impulse: L) {
        velocities[0].angular -= self.spins[0] * impulse;
        velocities[1].angular += self.spins[1] * impulse;
    }

    /// The speed along `other` that a unit impulse along this row causes.
    #[inline(always)]
    pub fn coupling(&self, other: &Self) -> L {
        self.spins[0].dot(other.arms[0]) + self.spins[1].dot(other.arms[1])
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct NormalRow<L> {
    pub levers: Levers<L>,
    pub mass: L,
    /// Within the current substep.
    pub impulse: L,
    /// After the latest move.
    pub gap: L,
}

/// What only the passes after a move need of a point.
#[derive(Clone, Copy)]
pub(super) struct PointLedger<L> {
    /// Before any move.
    pub first_gap: L,
    /// Over the substeps so far.
    pub total_impulse: L,
    /// From the centre of friction.
    pub radius: [L; TWISTS],
}

#[derive(Clone, Copy)]
pub(super) struct FrictionRows<L> {
    pub coefficient: L,
    pub tangents: [Linear<L>; TANGENTS],
    pub levers: [Levers<L>; TANGENTS],
    pub mass: [Coords<L, TANGENTS>; TANGENTS],
    /// The same in every direction, for when it slides.
    pub sliding_mass: L,
    pub target: Coords<L, TANGENTS>,
    pub impulse: Coords<L, TANGENTS>,
    pub total_impulse: Coords<L, TANGENTS>,
    pub twists: [TwistRow<L>; TWISTS],
}

#[derive(Clone, Copy)]
pub(super) struct TwistRow<L> {
    pub spins: [Angular<L>; 2],
    pub mass: L,
    pub impulse: L,
}

/// Ordered so that the biased pass reads only the first half.
#[repr(C)]
pub(super) struct Batch<L> {
    pub ends: Ends,
    /// The most that any lane has.
    pub points: usize,
    /// A bit for each lane that bounces.
    pub bounces: u32,
    pub normal: Linear<L>,
    pub inverse_masses: [Linear<L>; 2],
    /// Both bodies' together, along the normal.
    pub normal_inverse_mass: L,
    /// The share of an overlap that is pushed out in a second.
    pub bias_rate: L,
    /// How much of a rigid impulse the spring gives.
    pub rigidity: L,
    pub rows: [NormalRow<L>; MAX_POINTS],
    pub ledgers: [PointLedger<L>; MAX_POINTS],
    pub friction: FrictionRows<L>,
    /// The speed at which each point should leave; 0 if it does not bounce.
    pub rebounds: [L; MAX_POINTS],
}

impl<L: Lanes> Batch<L> {
    #[inline(always)]
    pub fn push(&self, velocities: &mut [Twist<L>; 2], impulse: Linear<L>) {
        velocities[0].linear -= self.inverse_masses[0] * impulse;
        velocities[1].linear += self.inverse_masses[1] * impulse;
    }
}

/// The two bodies of each lane.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    /// In the group's numbering.
    pub bodies: [[u32; MAX_WIDTH]; 2],
    /// A bit for each lane whose body is dynamic. The others are shared, so they are never written.
    pub owned: [u8; 2],
}

impl Ends {
    /// `lane` gives each lane's bodies, and whether they are dynamic.
    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, lane: impl Fn(usize) -> ([u32; 2], [bool; 2])) {
        let mut owned = [0; 2];
        for index in 0..L::WIDTH {
            let (bodies, dynamic) = lane(index);
            for side in 0..2 {
                self.bodies[side][index] = bodies[side];
                owned[side] |= u8::from(dynamic[side]) << index;
            }
        }
        self.owned = owned;
    }

    #[inline(always)]
    pub fn sources<L: Lanes, R>(&self, side: usize, table: *const R) -> [*const R; MAX_WIDTH] {
        let mut records = [table; MAX_WIDTH];
        for lane in 0..L::WIDTH {
            records[lane] = table.wrapping_add(self.bodies[side][lane] as usize);
        }
        records
    }

    /// Where each lane is to be written: to `sink` if its body is not its own.
    #[inline(always)]
    pub fn targets<L: Lanes, R>(&self, side: usize, table: *mut R, sink: *mut R) -> [*mut R; MAX_WIDTH] {
        let mut records = [sink; MAX_WIDTH];
        for lane in 0..L::WIDTH {
            records[lane] = table.wrapping_add(self.bodies[side][lane] as usize);
        }
        if self.owned[side].count_ones() as usize != L::WIDTH {
            cold_path();
            for lane in 0..L::WIDTH {
                records[lane] =
                    std::hint::select_unpredictable(self.owned[side] >> lane & 1 != 0, records[lane], sink);
            }
        }
        records
    }

    /// # Safety
    /// `table` has an entry for each of the group's bodies, and no other batch of another colour is running.
    #[inline(always)]
    pub unsafe fn gather<L: Lanes, R: record::Record>(&self, table: *const R) -> [R::Wide<L>; 2] {
        // SAFETY: in bounds, and within a colour only this batch writes its dynamic bodies.
        unsafe {
            [
                record::gather::<L, R>(&self.sources::<L, R>(0, table)),
                record::gather::<L, R>(&self.sources::<L, R>(1, table)),
            ]
        }
    }

    /// # Safety
    /// As for `gather`.
    #[inline(always)]
    pub unsafe fn scatter<L: Lanes>(&self, twists: &[Twist<L>; 2], table: *mut Twist<Real>) {
        let mut sink = MaybeUninit::uninit();
        // SAFETY: in bounds, and within a colour only this batch uses its dynamic bodies.
        unsafe {
            record::scatter::<L, Twist<Real>>(&twists[0], &self.targets::<L, _>(0, table, sink.as_mut_ptr()));
            record::scatter::<L, Twist<Real>>(&twists[1], &self.targets::<L, _>(1, table, sink.as_mut_ptr()));
        }
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Memory for a table of plain numbers whose type depends on the lanes in use, aligned to cache lines.
#[derive(Default)]
pub(super) struct Storage(Vec<CacheLine>);

impl Storage {
    /// # Safety
    /// Any bits must be a valid `T`, as they are left over from earlier use.
    pub unsafe fn table<T>(&mut self, len: usize) -> &mut [T] {
        const { assert!(align_of::<T>() <= align_of::<CacheLine>()) };
        let lines = (len * size_of::<T>()).div_ceil(size_of::<CacheLine>());
        if self.0.capacity() < lines {
            // The old contents are not worth copying, and room that is never used costs no pages.
            self.0 = Vec::new();
            self.0 = Vec::with_capacity(lines + lines / 2);
        }
        if self.0.len() < lines {
            self.0.resize(lines, CacheLine([0; 64]));
        }
        // SAFETY: large enough and aligned, and the caller vouches for the contents.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), len) }
    }
}
