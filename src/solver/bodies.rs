//! The solver bodies of a running job: arrays by solver index, and gathering them into SIMD lanes.

use std::mem::MaybeUninit;

use bitflags::bitflags;

use super::record::{self, Frame, Inertia, Record, SolverPose, Swing, Twist};
use crate::math::Real;
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{Lanes, cold_path};

/// The solver index of the dummy body that stands for all fixed bodies.
pub(super) const WORLD: u32 = 0;

bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct BodyFlags: u16 {
        const HAS_CONTACT = 1;
        const HAS_SWEPT_JOINT = 1 << 1;
        /// The body belongs to a cluster of the direct solve.
        const IS_DIRECT = 1 << 2;
        /// The body rotates so far in this step that its contacts need the arc correction.
        const TURNS_FAST = 1 << 3;
        /// The body's world-space inertia changes as it rotates.
        const TUMBLES = 1 << 4;
        /// The body has a [`Swing`].
        const IS_SLENDER = 1 << 5;
        /// A multibody link without mass, or (next flag) without inertia. It counts as very light, not as immovable.
        const MASSLESS_LINK = 1 << 6;
        const INERTIALESS_LINK = 1 << 7;
        const HAS_PROMOTED_CONTACT = 1 << 8;
        /// The body tumbles so fast that its gyroscopic term must allow for its joints' impulses.
        const IS_GYROSCOPE = 1 << 9;
        /// The body is a proxy, or may touch or be attached to a soft body.
        const FEELS_SOFT_BODY = 1 << 10;
        /// A mechanism applies the body's forces, and moves it.
        const IS_IN_MECHANISM = 1 << 11;
        const IS_JOINTED = Self::IS_DIRECT.bits() | Self::HAS_SWEPT_JOINT.bits();
    }
}

/// A stage over bodies gives each entry to one worker, and a stage over a colour gives each dynamic body to one
/// batch. That is what makes every access through these pointers sound.
#[derive(Clone, Copy)]
pub(super) struct BodyTables {
    pub velocities: *mut Twist<Real>,
    /// The velocities without this substep's constraint impulses. `velocities - unconstrained` is the next substep's
    /// warm start.
    pub unconstrained: *mut Twist<Real>,
    /// The part of `velocities - unconstrained` that direct solves added.
    pub direct_changes: *mut Twist<Real>,
    /// What gravity and forces add to the velocities in each substep.
    pub force_deltas: *mut Twist<Real>,
    /// Position corrections, which move the bodies in this substep and are then discarded.
    pub pseudo_velocities: *mut Twist<Real>,
    /// How far the bodies have moved in this step, to first order.
    pub displacements: *mut Twist<Real>,
    /// The same displacements, with exact rotations.
    pub delta_poses: *mut Frame<Real>,
    pub swings: *mut Swing<Real>,
    pub inertias: *mut Inertia<Real>,
    /// Only jointed bodies have an entry.
    pub poses: *mut SolverPose<Real>,
    pub flags: *mut BodyFlags,
    pub has_joints: bool,
}

// SAFETY: see the type's comment.
unsafe impl Sync for BodyTables {}

/// The two bodies of each lane of a batch.
#[derive(Clone, Copy)]
pub(super) struct BodyPairs {
    /// Solver indices.
    pub bodies: [[u32; MAX_WIDTH]; 2],
    /// A bit for each lane whose body is dynamic. Other bodies are shared between batches, so they are never written.
    pub owned: [u8; 2],
}

impl BodyPairs {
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

    /// A bit for each lane in which a body has one of these flags.
    ///
    /// # Safety
    /// The tables are those of the batch's job, and nothing is writing the flags.
    #[inline(always)]
    pub unsafe fn lanes_with<L: Lanes>(&self, tables: &BodyTables, wanted: BodyFlags) -> u8 {
        let mut lanes = 0;
        for lane in 0..L::WIDTH {
            // SAFETY: passed on to the caller.
            let flags = unsafe {
                *tables.flags.add(self.bodies[0][lane] as usize)
                    | *tables.flags.add(self.bodies[1][lane] as usize)
            };
            lanes |= u8::from(flags.intersects(wanted)) << lane;
        }
        lanes
    }

    #[inline(always)]
    pub fn sources<L: Lanes, R>(&self, side: usize, table: *const R) -> [*const R; MAX_WIDTH] {
        let mut records = [table; MAX_WIDTH];
        for lane in 0..L::WIDTH {
            records[lane] = table.wrapping_add(self.bodies[side][lane] as usize);
        }
        records
    }

    /// The address to write each lane to: `sink` if the lane's body is not dynamic.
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
    /// `table` has an entry for each of the batch's bodies, and no batch of another colour is running.
    #[inline(always)]
    pub unsafe fn gather<L: Lanes, R: Record>(&self, table: *mut R) -> [R::Wide<L>; 2] {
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

/// As many consecutive bodies as there are lanes. The tables are padded to whole chunks.
#[derive(Clone, Copy)]
pub(super) struct Chunk {
    pub first: usize,
}

impl Chunk {
    #[inline(always)]
    pub fn entries<L: Lanes, R>(self, table: *mut R) -> [*mut R; MAX_WIDTH] {
        let mut records = [table; MAX_WIDTH];
        for lane in 0..L::WIDTH {
            records[lane] = table.wrapping_add(self.first + lane);
        }
        records
    }

    /// # Safety
    /// The table is that of a running job, in a stage over bodies that gave the caller this chunk.
    #[inline(always)]
    pub unsafe fn load<L: Lanes, R: Record>(self, table: *mut R) -> R::Wide<L> {
        let mut records = [table.cast_const(); MAX_WIDTH];
        for lane in 0..L::WIDTH {
            records[lane] = table.wrapping_add(self.first + lane);
        }
        // SAFETY: passed on to the caller.
        unsafe { record::gather::<L, R>(&records) }
    }

    /// # Safety
    /// As for `load`.
    #[inline(always)]
    pub unsafe fn store<L: Lanes, R: Record>(self, wide: &R::Wide<L>, table: *mut R) {
        // SAFETY: passed on to the caller.
        unsafe { record::scatter::<L, R>(wide, &self.entries::<L, R>(table)) }
    }
}
