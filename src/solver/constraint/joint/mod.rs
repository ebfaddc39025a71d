//! Joints, one in each lane of a batch and all of one kind.
//!
//! A row has a direction d. A linear one has the speed u = d·(v₂ + ω₂×r₂ - v₁ - ω₁×r₁), and an angular one
//! u = d·(ω₂ - ω₁). Directions, arms and errors are measured afresh after each move.
//!
//! Moving straight on for a substep h would open a row by γh²/2, where γ is its velocity-product acceleration. A
//! direct solve aims at the speed -γh/2, the row's drift, before the move, and at no speed after it. That is the
//! RATTLE scheme, which keeps the energy and the angular momentum of a swinging assembly.

mod drive;
mod geometry;
mod points;
mod row;
mod sweep;
mod transfer;

pub(in crate::solver) use points::PointBatch;
pub(in crate::solver) use row::{JointRow, JointRowKind, JointRowRole};

use std::ops::Range;

use crate::joint::{Axes, DOF, LINEAR_AXES, axes_of};
use crate::math::coords::{Angular, Coords, Linear, TANGENTS, Turn};
use crate::math::lanes::Lanes;
use crate::math::{ANG_MATRIX_LEN, DIM, Real};
use crate::solver::bodies::BodyPairs;
use crate::solver::constants::StepConstants;

/// Joints of one kind have the same equations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) struct JointKind {
    pub axes: Axes,
    /// Whether its limits are springs of the user's choosing, and (next field) whether its locked axes are.
    pub is_soft: bool,
    pub has_soft_locks: bool,
    pub is_direct: bool,
}

impl JointKind {
    /// A number that differs between kinds, and is quicker to sort by.
    #[inline(always)]
    pub fn rank(self) -> u64 {
        let Axes { locked, limited, motorized, coupled, passive, loaded, driven } = self.axes;
        let flags =
            u8::from(self.is_soft) << 2 | u8::from(self.has_soft_locks) << 1 | u8::from(self.is_direct);
        u64::from_be_bytes([locked, limited, motorized, coupled, passive, loaded, driven, flags])
    }

    /// A ball joint, or a hinge in 2D, in a net. It is common enough to have a batch of its own.
    pub const SWEPT_POINT: Self = Self {
        axes: Axes {
            locked: LINEAR_AXES,
            limited: 0,
            motorized: 0,
            coupled: 0,
            passive: 0,
            loaded: 0,
            driven: 0,
        },
        is_soft: false,
        has_soft_locks: false,
        is_direct: false,
    };

    /// How many locked axes it has, and how many of those are linear, which come first.
    #[inline(always)]
    pub fn locks(self) -> (usize, usize) {
        (self.axes.locked.count_ones() as usize, (self.axes.locked & LINEAR_AXES).count_ones() as usize)
    }

    /// How many locked axes are rigid: all or none.
    #[inline(always)]
    pub fn rigid_locks(self) -> usize {
        if self.has_soft_locks { 0 } else { self.locks().0 }
    }

    /// Whether its anchors are held together, by rows along the world's axes.
    #[inline(always)]
    pub fn is_pinned(self) -> bool {
        self.axes.locked & LINEAR_AXES == LINEAR_AXES
    }

    /// Whether its linear rows act on the distance between its anchors, as a rope's or a spring's do.
    #[inline(always)]
    pub fn is_distance(self) -> bool {
        let Axes { coupled, passive, loaded, .. } = self.axes;
        coupled & !passive & !loaded & LINEAR_AXES == LINEAR_AXES
    }

    /// The fraction of an error that it removes in a second.
    #[inline(always)]
    fn correction_rate(self, constants: &StepConstants) -> Real {
        if self.is_direct { constants.joint_correction_rate } else { constants.swept_joint.rate }
    }

    /// The count of rows apart from the rigid locks.
    #[inline(always)]
    pub fn row_count(self) -> usize {
        let Axes { locked, limited, motorized, passive, loaded, driven, .. } = self.axes;
        let soft = if self.has_soft_locks { locked } else { 0 };
        u64::from_le_bytes([soft, passive, loaded, motorized, limited, driven, 0, 0]).count_ones() as usize
    }

    /// Which of those are a rotation drive's.
    #[inline(always)]
    pub fn drive_rows(self) -> Range<usize> {
        let end = self.row_count() - self.axes.limited.count_ones() as usize;
        end - self.axes.driven.count_ones() as usize..end
    }

    /// The rows apart from the rigid locks, in the order in which a sweep solves them.
    pub fn rows(self) -> impl Iterator<Item = JointRowKind> {
        let Axes { locked, limited, motorized, passive, loaded, driven, .. } = self.axes;
        let masks = [
            (JointRowRole::SoftLock, if self.has_soft_locks { locked } else { 0 }),
            (JointRowRole::Passive, passive),
            (JointRowRole::Friction, loaded),
            (JointRowRole::Motor, motorized),
            // A drive's rows are numbered as the first angular axes, whichever are free.
            (JointRowRole::Drive, ((1 << driven.count_ones()) - 1) << DIM),
            (JointRowRole::Limit, limited),
        ];
        masks
            .into_iter()
            .flat_map(|(role, mask)| axes_of(mask).map(move |axis| JointRowKind { role, axis: axis as u8 }))
    }
}

/// An impulse at the anchor, or the velocity there of body 2 relative to body 1.
#[derive(Clone, Copy)]
struct Wrench<L> {
    linear: Linear<L>,
    angular: Angular<L>,
}

impl<L: Lanes> Wrench<L> {
    #[inline(always)]
    fn zero() -> Self {
        Self { linear: Coords::zero(), angular: Coords::zero() }
    }

    /// An angular direction is kept in the first coordinates of a linear one.
    #[inline(always)]
    fn add_along(&mut self, direction: Linear<L>, is_linear: bool, amount: L) {
        if is_linear {
            self.linear += direction * amount;
        } else {
            self.angular += direction.resized() * amount;
        }
    }

    #[inline(always)]
    fn part(&self, direction: Linear<L>, is_linear: bool) -> L {
        if is_linear { self.linear.dot(direction) } else { self.angular.dot(direction.resized()) }
    }

    #[inline(always)]
    fn add(&mut self, other: Self, factor: L) {
        self.linear += other.linear * factor;
        self.angular += other.angular * factor;
    }
}

/// A locked axis.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Lock<L> {
    /// Of unit length, and at right angles to the others of its kind.
    pub direction: Linear<L>,
    pub error: L,
    pub drift: L,
    /// On body 2, within the current substep.
    pub impulse: L,
}

#[repr(C)]
pub(in crate::solver) struct JointBatch<L> {
    pairs: BodyPairs,
    /// From each centre of mass to where the joint acts, now.
    pub arms: [Linear<L>; 2],
    /// The linear locks come first.
    pub locks: [Lock<L>; DOF],
    /// The impulse of all axes on body 2, summed over the substeps so far.
    total: Wrench<L>,
    /// From each centre of mass to its anchor, and from anchor 1 to anchor 2, before any move.
    initial_arms: [Linear<L>; 2],
    initial_gap: Linear<L>,
    /// The rotations of the two frames before any move.
    initial_frames: [Turn<L>; 2],
    /// For a distance joint: the distance, and the directions across it.
    pub length: L,
    pub transverse: [Linear<L>; TANGENTS],
    /// Only a sweep uses these.
    inverse_masses: [Linear<L>; 2],
    inverse_inertias: [Coords<L, ANG_MATRIX_LEN>; 2],
    /// The locked axes' inverse mass as L D Lᵀ: the lower triangle by rows, with the inverse of D on its diagonal.
    factors: [L; DOF * (DOF + 1) / 2],
    drive: drive::BatchDrive<L>,
}

/// A batch together with its kind and its rows.
pub(in crate::solver) struct JointBatchView<'a, L> {
    pub kind: JointKind,
    pub batch: &'a mut JointBatch<L>,
    pub row_kinds: &'a [JointRowKind],
    pub rows: &'a mut [JointRow<L>],
}

impl<L: Lanes> JointBatchView<'_, L> {
    /// The impulse of the rigid locks on body 2 in the current substep.
    #[inline(always)]
    fn lock_impulse(&self) -> Wrench<L> {
        let (mut sum, linear) = (Wrench::zero(), self.kind.locks().1);
        for (i, lock) in self.batch.locks[..self.kind.rigid_locks()].iter().enumerate() {
            sum.add_along(lock.direction, i < linear, lock.impulse);
        }
        sum
    }

    /// The impulse of all axes on body 2 in the current substep.
    #[inline(always)]
    fn impulse(&self) -> Wrench<L> {
        let mut sum = self.lock_impulse();
        for (row, kind) in self.rows.iter().zip(self.row_kinds) {
            sum.add_along(row.direction, kind.is_linear(), row.impulse);
        }
        sum
    }

    /// Projects an impulse onto the locked axes.
    #[inline(always)]
    fn set_lock_impulse(&mut self, impulse: Wrench<L>) {
        let (count, linear) = self.kind.locks();
        for (i, lock) in self.batch.locks[..count].iter_mut().enumerate() {
            lock.impulse = impulse.part(lock.direction, i < linear);
        }
    }

    /// Ends a substep.
    #[inline(always)]
    pub fn accumulate_impulses(&mut self) {
        let impulse = self.impulse();
        self.batch.total.add(impulse, L::splat(1.0));
    }
}
