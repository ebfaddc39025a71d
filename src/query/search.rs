//! The searches behind every query: all matches in a region, all within a distance, and the closest.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::{Found, Matcher, Query};
use crate::bvh::{Boxes, Bvh, Probe, Region};
use crate::collider::{Collider, ColliderHandle, Layer, NodeMask};
use crate::history::{Moment, PastLeaves};
use crate::math::lanes::Lanes;
use crate::math::{Extremes, Real};

/// Candidates wait in batches of this size while their colliders are fetched from memory.
const BATCH_SIZE: usize = 32;

/// A closest-hit search goes on to this multiple of the best distance so far. The tests of a shape and of its AABB
/// round differently, which could otherwise hide a tie.
pub(super) const TIE_MARGIN: Real = 1.0 + 1.0 / 4096.0;

/// A query's region or probe, intersected with the volume where its matcher's colliders can be.
struct MatcherCulled<'a, T, M>(&'a T, &'a M);

impl<T: Region, M: Matcher> Region for MatcherCulled<'_, T, M> {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.0.touches::<L>(boxes) & self.1.may_lie_in::<L>(boxes)
    }
}

impl<T: Probe, M: Matcher> Probe for MatcherCulled<'_, T, M> {
    #[inline(always)]
    fn distances<L: Lanes>(&self, boxes: Boxes<'_>, limit: Real) -> (L, u32) {
        let (distances, near) = self.0.distances::<L>(boxes, limit);
        (distances, near & self.1.may_lie_in::<L>(boxes))
    }
}

/// What the leaves of one BVH stand for. In the present, they are the colliders' slots.
#[derive(Clone, Copy)]
struct Leaves<'a> {
    past: Option<&'a Moment>,
    kind: PastLeaves,
    includes_disabled: bool,
}

impl Leaves<'_> {
    #[inline(always)]
    fn slot(self, leaf: u32) -> Option<u32> {
        self.past.map_or(Some(leaf), |past| past.slot_of(self.kind, leaf, self.includes_disabled))
    }
}

impl<'a, M: Matcher> Query<'a, M> {
    /// In the past, what has changed comes first: its hits cut short the search among the colliders that are passed over.
    #[inline]
    fn bvhs(&self) -> impl Iterator<Item = (&'a Bvh<NodeMask>, Leaves<'a>)> {
        let (past, includes_disabled) = (self.objects.past.as_deref(), self.matcher.includes_disabled());
        let index = past.map_or(&self.objects.index, Moment::present_index);
        (if past.is_some() { 0 } else { 2 }..4 + usize::from(includes_disabled)).filter_map(move |place| {
            let (bvh, kind) = match place {
                0 => (past?.bvhs().0?, PastLeaves::OfTick),
                1 => (past?.bvhs().1, PastLeaves::Spans),
                _ => (
                    index.tree([Layer::Fixed, Layer::Moving, Layer::Disabled][place - 2]),
                    PastLeaves::Unchanged,
                ),
            };
            Some((bvh, Leaves { past, kind, includes_disabled }))
        })
    }

    /// Visits each match whose fat AABB touches `region`, without loading the collider unless the matcher does.
    #[inline]
    pub fn each_by_fat_aabb<B>(
        &self,
        region: &impl Region,
        mut visit: impl FnMut(ColliderHandle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Self { objects, matcher } = *self;
        self.bvhs().try_for_each(|(bvh, leaves)| {
            bvh.within(
                &MatcherCulled(region, matcher),
                |node_mask| matcher.may_match(node_mask),
                |leaf| {
                    let Some(slot) = leaves.slot(leaf) else { return ControlFlow::Continue(()) };
                    let matches = matcher.admits(objects, slot) && matcher.confirms(objects, slot);
                    if matches { visit(objects.colliders.handle(slot)) } else { ControlFlow::Continue(()) }
                },
            )
        })
    }

    /// Visits each match whose fat AABB touches `region` and for which `test` returns `Some`.
    #[inline]
    pub fn each<T, B>(
        &self,
        region: &impl Region,
        test: impl Fn(&Collider) -> Option<T>,
        mut visit: impl FnMut(Found<T>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Self { objects, matcher } = *self;
        let mut examine = |batch: &[u32]| {
            for &slot in batch {
                if matcher.admits(objects, slot)
                    && let Some(hit) = test(&objects.colliders[slot])
                    && matcher.confirms(objects, slot)
                {
                    visit(Found { collider: objects.colliders.handle(slot), hit })?;
                }
            }
            ControlFlow::Continue(())
        };
        let mut batch = ArrayVec::<u32, BATCH_SIZE>::new();
        for (bvh, leaves) in self.bvhs() {
            bvh.within(
                &MatcherCulled(region, matcher),
                |node_mask| matcher.may_match(node_mask),
                |leaf| {
                    let Some(slot) = leaves.slot(leaf) else { return ControlFlow::Continue(()) };
                    objects.colliders.prefetch(slot);
                    batch.push(slot);
                    if batch.is_full() {
                        examine(&batch)?;
                        batch.clear();
                    }
                    ControlFlow::Continue(())
                },
            )?;
        }
        examine(&batch)
    }

    /// Calls `visit` for each admitted collider whose fat AABB is within `limit`, roughly from near to far. `visit`
    /// gets the limit and returns the new one, and must call [`Matcher::confirms`] itself.
    #[inline]
    pub fn candidates(
        &self,
        probe: &impl Probe,
        mut limit: Real,
        mut visit: impl FnMut(u32, &'a Collider, Real) -> Real,
    ) {
        let Self { objects, matcher } = *self;
        for (bvh, leaves) in self.bvhs() {
            limit = bvh.near_to_far(
                &MatcherCulled(probe, matcher),
                limit,
                |node_mask| matcher.may_match(node_mask),
                |slot| objects.colliders.prefetch(slot),
                |leaf, limit| match leaves.slot(leaf) {
                    Some(slot) if matcher.admits(objects, slot) => {
                        visit(slot, &objects.colliders[slot], limit)
                    }
                    _ => limit,
                },
            );
        }
    }

    /// The match with the least distance. `measure` returns a collider's distance, in the units of `probe`, if that
    /// is within the given limit.
    #[inline]
    pub fn closest<T>(
        &self,
        probe: &impl Probe,
        limit: Real,
        measure: impl Fn(&Collider, Real) -> Option<(Real, T)>,
    ) -> Option<Found<T>> {
        let (mut best, mut best_rank) = (None, (Real::INFINITY, u32::MAX));
        self.candidates(probe, limit, |slot, collider, limit| match measure(collider, limit) {
            Some((distance, hit))
                if (distance, slot) < best_rank && self.matcher.confirms(self.objects, slot) =>
            {
                (best, best_rank) = (Some(hit), (distance, slot));
                limit.lesser(distance * TIE_MARGIN)
            }
            _ => limit,
        });
        best.map(|hit| Found { collider: self.objects.colliders.handle(best_rank.1), hit })
    }
}
