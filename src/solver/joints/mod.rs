//! Joints in the solver: a batch holds one in each lane, all with the same `Axes`.
//!
//! A joint's locked axes are solved together, exactly. Each limit and motor is solved with the reaction that
//! it causes in those axes, so a door's motor feels the door's inertia about its hinge. Directions and masses
//! are worked out afresh after each move.

mod drive;
mod geometry;
mod layout;
mod passes;
mod pins;
mod transfer;

pub(super) use drive::Drive;
pub(super) use geometry::driven;
pub(super) use layout::{JointLayout, Place, Seat};
pub(super) use passes::{JointPass, Movers, Warmth};
pub(super) use pins::PinBatch;
pub(super) use transfer::{MOST_TURN, is_stiff};

use super::batch::Ends;
use crate::joint::{Axes, DOF, LINEAR_AXES};
use crate::math::coords::{Angular, Coords, Linear, Turn};
use crate::math::lanes::Lanes;
use crate::math::{ANG_MATRIX_LEN, DIM};

/// A ball joint, or a hinge in 2D. It is common enough to have a batch of its own.
const PIN: Axes = Axes { locked: LINEAR_AXES, limited: 0, motorized: 0, coupled: 0 };

/// An impulse at the anchor, or how fast body 2 moves there against body 1.
#[derive(Clone, Copy)]
pub(super) struct Screw<L> {
    pub linear: Linear<L>,
    pub angular: Angular<L>,
}

impl<L: Lanes> Screw<L> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { linear: Coords::zero(), angular: Coords::zero() }
    }

    /// An angular direction is kept in the first coordinates of a linear one.
    #[inline(always)]
    pub fn along(direction: Linear<L>, is_linear: bool) -> Self {
        if is_linear {
            Self { linear: direction, angular: Coords::zero() }
        } else {
            Self { linear: Coords::zero(), angular: direction.resized() }
        }
    }

    #[inline(always)]
    fn part(&self, direction: Linear<L>, is_linear: bool) -> L {
        if is_linear { self.linear.dot(direction) } else { self.angular.dot(direction.resized()) }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self, factor: L) {
        self.linear += other.linear * factor;
        self.angular += other.angular * factor;
    }
}

/// The spring of the locked axes and the limits.
#[derive(Clone, Copy)]
pub(super) struct Give<L> {
    /// How much of a rigid impulse it gives.
    pub rigidity: L,
    /// The share of an error that is corrected in a second.
    pub bias_rate: L,
    /// 0 for a joint so soft that the user means it to spring, and the relaxing pass must let it. Else 1.
    pub relaxes: L,
}

#[derive(Clone, Copy)]
pub(super) struct JointBatch<L> {
    pub ends: Ends,
    pub axes: Axes,
    /// From each centre of mass to where the joint acts, now.
    pub arms: [Linear<L>; 2],
    inverse_masses: [Linear<L>; 2],
    inverse_inertias: [Coords<L, ANG_MATRIX_LEN>; 2],
    /// What the locked axes give body 2 in the current substep.
    pub held: Screw<L>,
    /// What all its axes have given in the substeps so far.
    total: Screw<L>,
    pub give: Give<L>,
    /// From each centre of mass to its anchor, and from anchor 1 to anchor 2, before any move.
    pub mounts: [Linear<L>; 2],
    first_gap: Linear<L>,
    /// This and `directions` have an entry for each locked axis, the linear ones first.
    pub errors: [L; DOF],
    /// The locked axes' inverse mass as L D Lᵀ: the lower triangle by rows, with the inverse of D on its diagonal.
    factors: [L; DOF * (DOF + 1) / 2],
    /// Of unit length, and at right angles within each kind.
    pub directions: [Linear<L>; DOF],
    /// The rotations of the two frames before any move.
    first_frames: [Turn<L>; 2],
}

/// How a joint's locked axes are numbered.
#[derive(Clone, Copy)]
pub(super) struct Locks {
    pub linear: usize,
    pub count: usize,
}

impl Locks {
    #[inline(always)]
    pub fn of(axes: Axes) -> Self {
        Self {
            linear: (axes.locked & LINEAR_AXES).count_ones() as usize,
            count: axes.locked.count_ones() as usize,
        }
    }

    /// Whether the anchors are held together, by rows along the world's axes.
    #[inline(always)]
    fn pins(self) -> bool {
        self.linear == DIM
    }
}
