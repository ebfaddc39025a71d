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
//! where the mass scale ρ and the bias rate β are those of the spring in `constants`. The manifold has one sliding and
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
mod tuning;

pub(in crate::solver) use prepare::BEARING_GAP;
pub(in crate::solver) use restitution::{MIN_BOUNCE_SPEED, MIN_LOADED_BOUNCE_SPEED};

use crate::contact::MAX_POINTS;
use crate::math::Real;
use crate::math::coords::{Angular, Coords, Linear, TANGENTS, TWISTS};
use crate::math::lanes::Lanes;
use crate::solver::bodies::BodyPairs;
use crate::solver::record::Twist;

/// The angular half of a row, for both bodies.
#[derive(Clone, Copy)]
pub(in crate::solver) struct AngularJacobian<L> {
    /// r × direction: how much each body's angular velocity adds to the row's speed.
    pub axes: [Angular<L>; 2],
    /// `axes` times the inverse inertia: the change of angular velocity for a unit impulse.
    responses: [Angular<L>; 2],
}

impl<L: Lanes> AngularJacobian<L> {
    /// The angular part of the row's speed: body 2's relative to body 1's.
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

/// The data of a point that only the passes after a move need.
#[derive(Clone, Copy)]
pub(in crate::solver) struct PointHistory<L> {
    /// The gap at the start of the step.
    initial_gap: L,
    /// Summed over the substeps so far.
    pub total_impulse: L,
    /// The point's distance from the centre of friction.
    pub radius: [L; TWISTS],
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct FrictionRows<L> {
    pub coefficient: L,
    pub tangents: [Linear<L>; TANGENTS],
    pub angular: [AngularJacobian<L>; TANGENTS],
    mass: [Coords<L, TANGENTS>; TANGENTS],
    /// An isotropic effective mass, used while the contact slides.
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

/// A contact's load and load limits, as normal impulses in one substep.
#[derive(Clone, Copy)]
pub(in crate::solver) struct ContactLoad<L> {
    /// The most that the spring carries, at substep level 0, within the tolerated overlap.
    pub capacity: L,
    /// The transient load allowed within a step, at the present level.
    peak: L,
    /// The load in the last substep.
    latest: L,
    /// The lesser of the last two substeps' loads, which a single impact does not raise.
    pub sustained: L,
}

/// Ordered so that the biased pass reads only the first half, and only bouncing contacts the last fields.
#[repr(C)]
pub(in crate::solver) struct ContactBatch<L> {
    pub pairs: BodyPairs,
    /// The largest point count of any lane.
    points: usize,
    pub normal: Linear<L>,
    inverse_masses: [Linear<L>; 2],
    /// The sum of both bodies' inverse masses along the normal.
    normal_inverse_mass: L,
    /// The fraction of an overlap that is pushed out in a second.
    bias_rate: L,
    /// ρ: the fraction of a rigid impulse that the spring gives.
    mass_scale: L,
    pub rows: [NormalRow<L>; MAX_POINTS],
    pub history: [PointHistory<L>; MAX_POINTS],
    pub friction: FrictionRows<L>,
    pub loading: ContactLoad<L>,
    /// How much deeper a direct solve may push the contact in one substep.
    pub tolerance: L,
    /// This field and the following ones are valid only if a lane bounces.
    pub restitution: L,
    /// The speed at which each point must leave in this substep; 0 for none.
    pub rebounds: [L; MAX_POINTS],
    /// The impulse of each point's impacts in this substep, which friction may use too.
    pub impacts: [L; MAX_POINTS],
}

/// The lanes of a batch that need special handling, with a bit for each lane. The masks are kept beside the batches so
/// that a search for such lanes need not load the batches.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct LaneMasks {
    pub bouncing: u8,
    /// One of the bodies has a `Swing`.
    pub slender: u8,
    /// One side is immovable.
    pub one_sided: u8,
    /// The bodies slide or turn on each other.
    pub tumbling: u8,
    /// Both bodies are movable, and a jointed one lies deep in the other.
    pub wedged: u8,
    /// Wedged between movable bodies of a tangled island, so the overlap is held and hardly pushed out.
    pub tangled: u8,
    /// Promoted: the sweep leaves them to a direct solve.
    pub direct: u8,
    /// Not promoted, though they should be.
    pub overloaded: u8,
    /// Over the transient load limit. Promoted only if a body is jointed or is much lighter than its island's heaviest.
    /// Otherwise the load is an impact, and will pass.
    pub over_peak: u8,
    /// Overloaded, and warm-started with impulses from the last step's direct solve.
    pub was_direct: u8,
    /// The impulses must be taken back from the bodies: the lane has just been promoted, or has lost its promotion.
    pub withdrawn: u8,
}

impl LaneMasks {
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.bouncing | self.slender | self.direct == 0
    }
}

impl<L: Lanes> ContactBatch<L> {
    /// The bytes that the biased and the relaxing pass read.
    pub const BIASED_BYTES: usize = std::mem::offset_of!(Self, history);
    pub const RELAXING_BYTES: usize = std::mem::offset_of!(Self, restitution);

    /// The inverse masses of a lane's two bodies along its normal; 0 for an immovable one.
    pub fn inverse_masses_of(&self, lane: usize) -> [Real; 2] {
        let normal = self.normal.lane(lane);
        self.inverse_masses.each_ref().map(|inverse| (inverse.lane(lane) * normal).dot(normal))
    }

    /// The lanes in which both bodies are movable, and one is over `ratio` times as heavy as the other.
    #[inline(always)]
    fn has_mass_ratio(&self, ratio: Real) -> L::Mask {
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
