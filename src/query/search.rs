//! The searches behind every query: all matches in a region, all within a distance, and the closest.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::{Found, Matcher, Query};
use crate::bvh::{Boxes, Bvh, Probe, Region};
use crate::collider::{Collider, ColliderHandle, Layer, NodeMask};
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

impl<'a, M: Matcher> Query<'a, M> {
    #[inline]
    fn bvhs(&self) -> impl Iterator<Item = &'a Bvh<NodeMask>> {
        let index = &self.objects.index;
        index.trees().iter().chain(self.matcher.includes_disabled().then(|| index.tree(Layer::Disabled)))
    }

    /// Visits each match whose fat AABB touches `region`, without loading the collider unless the matcher does.
    #[inline]
    pub fn each_by_fat_aabb<B>(
        &self,
        region: &impl Region,
        mut visit: impl FnMut(ColliderHandle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Self { objects, matcher } = *self;
        self.bvhs().try_for_each(|bvh| {
            bvh.within(
                &MatcherCulled(region, matcher),
                |node_mask| matcher.may_match(node_mask),
                |slot| {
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
        for bvh in self.bvhs() {
            bvh.within(
                &MatcherCulled(region, matcher),
                |node_mask| matcher.may_match(node_mask),
                |slot| {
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
        for bvh in self.bvhs() {
            limit = bvh.near_to_far(
                &MatcherCulled(probe, matcher),
                limit,
                |node_mask| matcher.may_match(node_mask),
                |slot| objects.colliders.prefetch(slot),
                |slot, limit| {
                    if matcher.admits(objects, slot) {
                        visit(slot, &objects.colliders[slot], limit)
                    } else {
                        limit
                    }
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
