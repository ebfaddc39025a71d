//! Contacts, one manifold in each lane of a batch.
//!
//! Each point has a normal row, with the speed u = n·(v₂ - v₁) + (r₂×n)·ω₂ - (r₁×n)·ω₁. The Jacobians are frozen
//! for the step, and the gap x follows from the bodies' displacements. With the effective mass m, a sweep sets
//!
//! ```text
//! x > 0:            λ ← max(0, λ - m (u + x / h))
//! x ≤ 0, biased:    λ ← max(0, ρ (λ - m u) - m β x)
//! x ≤ 0, relaxing:  λ ← max(0, λ - m u)
//! ```
//!
//! where the rigidity ρ and the bias rate β are those of the spring in `constants`. The manifold has one sliding and
//! one twisting friction constraint, bounded by μ Σλ and by μ Σλr.
//!
//! An unused lane or point has no mass and no impulse, so it adds exact zeros. That is why the result does not
//! depend on which contacts share a batch.

pub(in crate::solver) mod arcs;
mod prepare;
mod restitution;
pub(in crate::solver) mod rolling;
mod store;
mod sweep;

use crate::contact::MAX_POINTS;
use crate::math::Real;
use crate::math::coords::{Angular, Coords, Linear, TANGENTS, TWISTS};
use crate::math::lanes::Lanes;
use crate::solver::bodies::BodyPairs;
use crate::solver::record::Twist;

/// The angular half of a row, for both bodies.
#[derive(Clone, Copy)]
pub(in crate::solver) struct AngularJacobian<L> {
    /// r × direction: how much each body's angular velocity moves it along the row.
    pub axes: [Angular<L>; 2],
    /// The same times the inverse inertia: how much a unit impulse changes that velocity.
    responses: [Angular<L>; 2],
}

impl<L: Lanes> AngularJacobian<L> {
    /// Of body 2 against body 1.
    #[inline(always)]
    fn speed(&self, twists: &[Twist<L>; 2]) -> L {
        self.axes[1].dot(twists[1].angular) - self.axes[0].dot(twists[0].angular)
    }

    #[inline(always)]
    fn apply(&self, velocities: &mut [Twist<L>; 2], impulse: L) {
        velocities[0].angular -= self.responses[0] * impulse;
        velocities[1].angular += self.responses[1] * impulse;
    }

    /// The speed along `other` that a unit impulse along this row causes.
    #[inline(always)]
    fn coupling(&self, other: &Self) -> L {
        self.responses[0].dot(other.axes[0]) + self.responses[1].dot(other.axes[1])
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::solver) struct NormalRow<L> {
    pub angular: AngularJacobian<L>,
    pub mass: L,
    /// Within the current substep.
    pub impulse: L,
    /// After the latest move.
    pub gap: L,
}

/// What only the passes after a move need of a point.
#[derive(Clone, Copy)]
pub(in crate::solver) struct PointHistory<L> {
    /// Before any move.
    first_gap: L,
    /// Over the substeps so far.
    pub total_impulse: L,
    /// From the centre of friction.
    pub radius: [L; TWISTS],
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct FrictionRows<L> {
    pub coefficient: L,
    pub tangents: [Linear<L>; TANGENTS],
    pub angular: [AngularJacobian<L>; TANGENTS],
    mass: [Coords<L, TANGENTS>; TANGENTS],
    /// The same in every direction, for when it slides.
    sliding_mass: L,
    pub target: Coords<L, TANGENTS>,
    pub impulse: Coords<L, TANGENTS>,
    pub total_impulse: Coords<L, TANGENTS>,
    pub twists: [TwistRow<L>; TWISTS],
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct TwistRow<L> {
    responses: [Angular<L>; 2],
    mass: L,
    pub impulse: L,
}

/// How hard a contact works, in normal impulses for each substep.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Loading<L> {
    /// What its spring carries, at substep level 0, with no more than the tolerated overlap.
    pub capacity: L,
    /// What it may carry within a step, at the present level.
    peak: L,
    /// What it carried in the last substep.
    latest: L,
    /// The lesser of the last two substeps', which a single blow does not raise.
    pub sustained: L,
}

/// Ordered so that the biased pass reads only the first half, and only bouncing contacts the last fields.
#[repr(C)]
pub(in crate::solver) struct ContactBatch<L> {
    pub pairs: BodyPairs,
    /// The most that any lane has.
    points: usize,
    pub normal: Linear<L>,
    inverse_masses: [Linear<L>; 2],
    /// Both bodies' together, along the normal.
    normal_inverse_mass: L,
    /// The share of an overlap that is pushed out in a second.
    bias_rate: L,
    /// How much of a rigid impulse the spring gives.
    rigidity: L,
    pub rows: [NormalRow<L>; MAX_POINTS],
    pub history: [PointHistory<L>; MAX_POINTS],
    pub friction: FrictionRows<L>,
    pub loading: Loading<L>,
    /// How much deeper a direct solve may push it in one substep.
    pub tolerance: L,
    /// This and the rest mean nothing unless a lane bounces.
    pub restitution: L,
    /// The speed at which each point must leave in this substep; 0 for none.
    pub rebounds: [L; MAX_POINTS],
    /// The impulse of each point's impacts in this substep, which friction may use too.
    pub impacts: [L; MAX_POINTS],
}

/// What sets a batch's lanes apart, with a bit for each lane. It is kept beside the batches so that a search for
/// such lanes need not load them.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(in crate::solver) struct LaneSets {
    pub bouncing: u8,
    /// With a body that has a swing.
    pub slender: u8,
    /// With a side that does not yield.
    pub one_sided: u8,
    /// Promoted: the sweep leaves them to a direct solve.
    pub direct: u8,
    /// Not promoted, though they should be.
    pub overloaded: u8,
    /// The same if they lie under much heavier bodies. Otherwise it is a blow, and will pass.
    pub surging: u8,
    /// Overloaded with what a direct solve gave them in the last step.
    pub was_direct: u8,
    /// Their impulses are to be taken back from the bodies: they have just been promoted, or have lost their place.
    pub withdrawn: u8,
}

impl LaneSets {
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.bouncing | self.slender | self.direct == 0
    }
}

impl<L: Lanes> ContactBatch<L> {
    /// The bytes that the biased and the relaxing pass read.
    pub const BIASED_BYTES: usize = std::mem::offset_of!(Self, history);
    pub const RELAXING_BYTES: usize = std::mem::offset_of!(Self, restitution);

    /// Of a lane's two sides, along its normal; 0 for one that does not yield.
    pub fn inverse_masses_of(&self, lane: usize) -> [Real; 2] {
        let normal = self.normal.lane(lane);
        self.inverse_masses.each_ref().map(|inverse| (inverse.lane(lane) * normal).dot(normal))
    }

    /// The lanes in which both sides yield, and one is over `ratio` times as heavy as the other.
    #[inline(always)]
    fn is_uneven(&self, ratio: Real) -> L::Mask {
        let first = (self.inverse_masses[0] * self.normal).dot(self.normal);
        let second = (self.inverse_masses[1] * self.normal).dot(self.normal);
        let (least, most) = (first.min(second), first.max(second));
        L::splat(0.0).lt(least) & (least * L::splat(ratio)).lt(most)
    }

    /// Whether any of a lane's `points` has next to no gap.
    pub fn is_touching(&self, lane: usize, points: usize) -> bool {
        self.rows[..points].iter().any(|row| row.gap.as_slice()[lane] < self.tolerance.as_slice()[lane])
    }

    #[inline(always)]
    fn push(&self, velocities: &mut [Twist<L>; 2], impulse: Linear<L>) {
        velocities[0].linear -= self.inverse_masses[0] * impulse;
        velocities[1].linear += self.inverse_masses[1] * impulse;
    }

    #[inline(always)]
    fn normal_speed(&self, point: usize, twists: &[Twist<L>; 2]) -> L {
        (twists[1].linear - twists[0].linear).dot(self.normal) + self.rows[point].angular.speed(twists)
    }

    #[inline(always)]
    fn apply_normal(&self, point: usize, twists: &mut [Twist<L>; 2], impulse: L) {
        self.rows[point].angular.apply(twists, impulse);
        self.push(twists, self.normal * impulse);
    }
}
