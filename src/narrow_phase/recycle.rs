//! Recycling: which pairs need no measuring.
//!
//! A pair that has moved less than its allowance since it was last measured keeps its patches. The allowance
//! is small enough that it can neither have begun nor ceased to touch, so recycling never delays an event.

use super::adjacent::ContactContext;
use super::{Actions, Pair, State};
use crate::collider::Collider;
use crate::contact::{Patch, Patches};
use crate::math::coords::{Coords, TURN_LEN};
use crate::math::gather::{MAX_WIDTH, gather_numbers};
use crate::math::lanes::{self, Kernel, Lanes, Width};
use crate::math::{Aabb, DIM, Extremes, Pose, Real, Rotation, Vector};
use crate::ordered_set::OrderedSet;
use crate::settings::Settings;
use crate::shape::Primitive;
use crate::tasks::{MAX_BLOCK_SLOTS, SlotBlock};

/// A recycled normal does not turn with its colliders. This bounds the lag, in radians.
const MAX_RECYCLED_TURN: Real = 0.03;
/// The bound for a body that can rock on one point, where a normal that lags would keep it rocking.
const MAX_ROCKING_TURN: Real = 0.003;
/// The bound for points that slide over a curved surface. A support that lags behind would roll the body on.
const MAX_SLIDING_TURN: Real = 5.0e-4;
/// The share of its gap by which an open patch may move, whatever those last two bounds say.
const OPEN_GAP_SHARE: Real = 0.25;

/// The poses at which a pair was last measured, and how far it may move before that must be done again. The survey
/// reads it as a flat array of numbers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct RecycleState {
    pub rotations: [Rotation; 2],
    /// From collider 1 to collider 2.
    pub offset: Vector,
    /// How far a turn of one radian can move each collider's anchors.
    pub arms: [Real; 2],
    /// Negative to force a measurement.
    pub allowance: Real,
}

const STATE_LEN: usize = 2 * TURN_LEN + DIM + 3;
const _: () = assert!(std::mem::offset_of!(RecycleState, allowance) == (STATE_LEN - 1) * size_of::<Real>());
const _: () = assert!(std::mem::offset_of!(Pose, translation) == TURN_LEN * size_of::<Real>());
const _: () = assert!(std::mem::offset_of!(Aabb, maxs) == DIM * size_of::<Real>());

impl RecycleState {
    #[inline]
    pub fn new(a: &Collider, b: &Collider, allowance: Real) -> Self {
        // A ball's anchor is its centre, so its turning changes nothing. A capsule's lie on its axis. Its roll
        // about that axis still counts, or a thin one could roll several radii past an edge.
        let arm = |collider: &Collider| match collider.primitive {
            Primitive::Ball(_) => 0.0,
            Primitive::Capsule { radius, .. } => collider.reach - radius,
            _ => collider.reach,
        };
        Self {
            rotations: [a.pose.rotation, b.pose.rotation],
            offset: b.pose.translation - a.pose.translation,
            arms: [arm(a), arm(b)],
            allowance,
        }
    }

    /// For a pair whose points leave out some corners, which sink unseen if a body tips. It may slide as far as before.
    pub fn limit_tipping(&mut self, reach: Real) {
        let factor = (self.allowance / (MAX_ROCKING_TURN * reach)).greater(1.0);
        self.arms = [self.arms[0] * factor, self.arms[1] * factor];
    }
}

/// The allowance of colliders that have no contact within the `searched` margin, and are at least `gap` apart.
#[inline]
pub(super) fn allowance_apart([a, b]: [&Collider; 2], gap: Real, searched: Real) -> Real {
    // Shapes within the margin have no points if their contact is a ghost, which a small move does not change.
    let skin = a.contact_skin + b.contact_skin;
    (gap - searched).greater((0.5 * (gap - skin)).lesser(MAX_ROCKING_TURN * a.reach.lesser(b.reach)))
}

impl Pair {
    /// `narrowed` is the margin that was searched, if it was less than the usual one.
    #[inline]
    pub(super) fn allowance_in_contact(
        &self,
        [a, b]: [&Collider; 2],
        patches: &[Patch],
        narrowed: Option<Real>,
        settings: &Settings,
    ) -> Real {
        let reach = a.reach.lesser(b.reach);
        let (mut travel, mut closest) = (MAX_RECYCLED_TURN * reach, Real::MAX);
        for patch in patches {
            let (mut gap, mut bearing_points) = (Real::MAX, 0);
            for (point, &own) in patch.gaps.iter().enumerate() {
                let own = if point < patch.count.into() { own } else { Real::MAX };
                gap = gap.lesser(own);
                bearing_points += u32::from(own < MAX_ROCKING_TURN * reach);
            }
            // The normal of a lone point turns with the bodies, unless it is that of flat ground.
            let is_flat_ground =
                |side: usize| !self.body_types[side].is_dynamic() && patch.surface.rounding[side] == 0.0;
            let turn = match bearing_points {
                _ if patch.slides != [false; 2] => MAX_SLIDING_TURN,
                1 if !(is_flat_ground(0) || is_flat_ground(1)) => MAX_ROCKING_TURN,
                _ => MAX_RECYCLED_TURN,
            };
            // A patch that is well open supports nothing, so its lag does no harm until it has come nearer.
            travel = travel.lesser((turn * reach).greater(OPEN_GAP_SHARE * gap));
            closest = closest.lesser(gap);
        }
        // Parts beyond a narrowed margin must not overtake the nearest.
        let skin = a.contact_skin + b.contact_skin;
        let unseen = narrowed.map_or(Real::MAX, |searched| 0.5 * (searched - skin - closest.greater(0.0)));
        (settings.normalized_contact_recycle_distance * settings.length_unit)
            .lesser(settings.prediction_distance() - closest.greater(0.0))
            .lesser(unseen)
            .lesser(travel)
    }
}

/// What is known of a block's pairs without measuring them, with a bit for each. Bits past the block mean nothing,
/// and are clear in `pushing`.
#[derive(Default)]
pub(super) struct Survey {
    /// No point of one collider has moved farther than the allowance against the other.
    pub held: u64,
    /// A measurement would change nothing, and leave nothing to commit. It may be clear in doubt.
    pub steady: u64,
    /// It was a contact edge at its last update.
    pub pushing: u64,
}

pub(super) fn survey(
    block: &SlotBlock<Pair, Patches>,
    context: &ContactContext,
    awake: &OrderedSet,
) -> Survey {
    lanes::dispatch(Width::widest(), SurveyKernel { block, context, awake })
}

struct SurveyKernel<'a> {
    block: &'a SlotBlock<'a, Pair, Patches>,
    context: &'a ContactContext<'a>,
    awake: &'a OrderedSet,
}

impl Kernel for SurveyKernel<'_> {
    type Output = Survey;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Survey {
        let Self { block, context, awake } = self;
        let (colliders, len) = (&context.objects.colliders, block.slots().len());
        let present = colliders.present();
        let (mut plain, mut touching, mut survey) = (0, 0, Survey::default());
        for place in (0..len).rev() {
            block.prefetch_dense(place + MAX_BLOCK_SLOTS);
            let pair = block.dense(place);
            colliders.prefetch_start(pair.colliders[0], 128);
            colliders.prefetch_start(pair.colliders[1], 128);
            let is_awake = awake.contains(pair.bodies[0]) | awake.contains(pair.bodies[1]);
            plain = plain << 1 | u64::from(pair.is_plain() & is_awake);
            touching = touching << 1 | u64::from(pair.state.contains(State::TOUCHING));
            survey.pushing = survey.pushing << 1 | u64::from(pair.state.contains(State::PUSHING));
        }
        let mut near = 0;
        for first in (0..len).step_by(L::WIDTH) {
            let mut states = [std::ptr::null(); MAX_WIDTH];
            let (mut poses, mut bounds) =
                ([[std::ptr::null(); MAX_WIDTH]; 2], [[std::ptr::null(); MAX_WIDTH]; 2]);
            for lane in 0..L::WIDTH {
                let pair = block.dense((first + lane).min(len - 1));
                states[lane] = &raw const pair.recycle;
                for side in 0..2 {
                    let collider = present.at(pair.colliders[side]);
                    (poses[side][lane], bounds[side][lane]) =
                        (&raw const collider.pose, &raw const collider.fat_bounds);
                }
            }
            // SAFETY: the pointers were just made from references, to values that begin with so many numbers.
            unsafe {
                let poses = [gather_numbers(&poses[0]), gather_numbers(&poses[1])];
                survey.held |= u64::from(held_lanes::<L>(gather_numbers(&states), poses)) << first;
                let bounds = [gather_numbers(&bounds[0]), gather_numbers(&bounds[1])];
                near |= u64::from(overlapping_lanes::<L>(bounds)) << first;
            }
        }
        survey.steady = plain & survey.held & (touching | near);
        survey
    }
}

#[inline(always)]
fn held_lanes<L: Lanes>(state: Coords<L, STATE_LEN>, poses: [Coords<L, { TURN_LEN + DIM }>; 2]) -> u32 {
    // A unit quaternion moves by half the chord of its turn, and a unit complex number by all of it.
    let chord_scale = L::splat((DIM - 1) as Real);
    let offset = poses[1].part::<DIM>(TURN_LEN) - poses[0].part(TURN_LEN) - state.part(2 * TURN_LEN);
    let mut travel = offset.dot(offset).sqrt();
    for (side, pose) in poses.iter().enumerate() {
        let change = pose.part::<TURN_LEN>(0) - state.part(side * TURN_LEN);
        travel += change.dot(change).sqrt() * chord_scale * state.0[2 * TURN_LEN + DIM + side];
    }
    L::bits(travel.le(state.0[STATE_LEN - 1]))
}

#[inline(always)]
fn overlapping_lanes<L: Lanes>([first, second]: [Coords<L, { 2 * DIM }>; 2]) -> u32 {
    let mut overlaps = first.0[0].le(second.0[DIM]) & second.0[0].le(first.0[DIM]);
    for axis in 1..DIM {
        overlaps = overlaps & first.0[axis].le(second.0[DIM + axis]) & second.0[axis].le(first.0[DIM + axis]);
    }
    L::bits(overlaps)
}

impl Pair {
    /// Whether nothing but motion could call for a measurement or a commit.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        let (state, is_touching) = (self.state, self.state.contains(State::TOUCHING));
        let has_callbacks = self.actions.contains(Actions::MODIFY_CONTACTS)
            | is_touching & self.actions.contains(Actions::FORCE_EVENTS);
        let may_push = self.actions.contains(Actions::SOLVE)
            & !state.intersects(State::SENSOR | State::HOOK_FORBIDS_FORCES)
            & (self.yields[0] | self.yields[1]);
        !(has_callbacks | state.contains(State::STALE) | self.is_ignored())
            & ((is_touching & may_push) == state.contains(State::PUSHING))
    }
}
