//! The two traversals: everything in a region, and from near to far.
//!
//! Both keep their stack in their own frame, so a visitor may start another search. In both, `keep` is called with
//! the summary of each subtree and leaf that passes the geometric test, and `false` skips that child. If `keep`
//! accepts a summary it must accept any union with it. So a `keep` that accepts the empty summary is not called
//! again, and no summary is loaded.

use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use super::node::{ARITY, Node, lanes_of};
use super::{Bvh, Everywhere, MAX_DEPTH, Probe, Region, Summary, Sweep};
use crate::math::lanes::{Kernel, Lanes, dispatch, prefetch};
use crate::math::{Aabb, Real, Vector};

/// Each level leaves at most all but one of its children waiting.
pub(super) const STACK_SIZE: usize = MAX_DEPTH * (ARITY - 1) + 1;
/// While fewer nodes than this are queued, a region is searched breadth first, which gives each prefetch time to
/// complete. Beyond that the search goes depth first, which bounds the queue.
const MAX_BREADTH: u8 = 32;
const _: () = assert!(MAX_BREADTH as usize + ARITY + STACK_SIZE <= u8::MAX as usize);
/// Marks a stack entry as an item rather than a node.
const LEAF_BIT: u32 = 1 << 31;

impl<S: Summary> Bvh<S> {
    /// Visits the items whose boxes touch `bounds`.
    #[inline]
    pub fn overlapping<B>(
        &self,
        bounds: &Aabb,
        keep: impl Fn(S) -> bool,
        visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.within(bounds, keep, visit)
    }

    /// Visits all items that `keep` lets through.
    pub fn for_each<B>(
        &self,
        keep: impl Fn(S) -> bool,
        visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.within(&Everywhere, keep, visit)
    }

    /// Visits the items whose boxes `region` says it touches.
    #[inline]
    pub fn within<B>(
        &self,
        region: &impl Region,
        keep: impl Fn(S) -> bool,
        visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.is_empty() {
            return ControlFlow::Continue(());
        }
        dispatch(self.width, RegionTraversal { bvh: self, region, keep, visit })
    }

    /// Visits the items whose boxes are met by a box that moves from `origin` for up to `max_t` times
    /// `direction`, as [`Bvh::near_to_far`] does. A ray has zero `half_extents`.
    #[inline]
    pub fn cast(
        &self,
        origin: Vector,
        direction: Vector,
        half_extents: Vector,
        max_t: Real,
        keep: impl Fn(S) -> bool,
        visit: impl FnMut(u32, Real) -> Real,
    ) {
        self.near_to_far(&Sweep::new(origin, direction, half_extents), max_t, keep, |_| {}, visit);
    }

    /// Visits the items whose boxes are within `max_distance` of `point`, as [`Bvh::near_to_far`] does.
    #[inline]
    pub fn nearest(
        &self,
        point: Vector,
        max_distance: Real,
        keep: impl Fn(S) -> bool,
        visit: impl FnMut(u32, Real) -> Real,
    ) {
        self.near_to_far(&point, max_distance, keep, |_| {}, visit);
    }

    /// Visits the items whose boxes are within `limit`, the nearer children of each node first. `visit`
    /// gets the limit and returns a new one, no larger; a negative one ends the search. `prefetch_item` is called
    /// for an item some time before its visit. Returns the last limit.
    #[inline]
    pub fn near_to_far(
        &self,
        probe: &impl Probe,
        limit: Real,
        keep: impl Fn(S) -> bool,
        prefetch_item: impl Fn(u32),
        visit: impl FnMut(u32, Real) -> Real,
    ) -> Real {
        if self.is_empty() {
            return limit;
        }
        dispatch(self.width, OrderedTraversal { bvh: self, probe, limit, keep, prefetch_item, visit })
    }

    /// Tests a node's boxes, and goes on down while just one is hit and it holds a node, which spares the stack. Returns
    /// the last node, with its boxes' distances and a bit for each hit.
    #[inline(always)]
    pub(super) fn descend<L: Lanes>(
        &self,
        mut index: u32,
        probe: &impl Probe,
        limit: Real,
        keep: Option<&impl Fn(S) -> bool>,
    ) -> (&Node, [Real; ARITY], u32) {
        loop {
            let node = &self.nodes[index as usize];
            let (mut distances, mut hits) = ([0.0; ARITY], 0);
            for part in 0..ARITY / L::WIDTH {
                let (distance, bits) = probe.distances::<L>(node.boxes(part * L::WIDTH), limit);
                distance.store(&mut distances[part * L::WIDTH..]);
                hits |= bits << (part * L::WIDTH);
            }
            let hits = self.kept(index as usize, hits & u32::from(node.occupied), keep);
            if !hits.is_power_of_two() || hits & u32::from(node.leaves) != 0 {
                return (node, distances, hits);
            }
            index = node.children[hits.trailing_zeros() as usize % ARITY];
        }
    }

    /// The lanes in `hits` whose summaries `keep` accepts.
    #[inline(always)]
    fn kept(&self, node: usize, hits: u32, keep: Option<&impl Fn(S) -> bool>) -> u32 {
        let Some(keep) = keep else { return hits };
        let mut kept = 0;
        for lane in lanes_of(hits) {
            kept |= u32::from(keep(self.summaries[node][lane])) << lane;
        }
        kept
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, node: u32) {
        if let Some(node) = self.nodes.get(node as usize) {
            prefetch(node);
        }
    }
}

struct RegionTraversal<'a, S: Summary, R, K, V> {
    bvh: &'a Bvh<S>,
    region: &'a R,
    keep: K,
    visit: V,
}

impl<S: Summary, R: Region, K: Fn(S) -> bool, V: FnMut(u32) -> ControlFlow<B>, B> Kernel
    for RegionTraversal<'_, S, R, K, V>
{
    type Output = ControlFlow<B>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> ControlFlow<B> {
        let Self { bvh, region, keep, mut visit } = self;
        let keep = (!keep(S::default())).then_some(&keep);
        // A ring buffer, whose `u8` indices wrap by themselves.
        let (mut waiting, mut front, mut back) = ([MaybeUninit::uninit(); 256], 0_u8, 1_u8);
        waiting[0].write(bvh.root);
        while front != back {
            let index = if back.wrapping_sub(front) < MAX_BREADTH {
                front = front.wrapping_add(1);
                waiting[usize::from(front.wrapping_sub(1))]
            } else {
                back = back.wrapping_sub(1);
                waiting[usize::from(back)]
            };
            // SAFETY: each position from `front` up to `back` was written as `back` passed it.
            let index = unsafe { index.assume_init() };
            let node = &bvh.nodes[index as usize];
            let mut hits = 0;
            for part in 0..ARITY / L::WIDTH {
                hits |= region.touches::<L>(node.boxes(part * L::WIDTH)) << (part * L::WIDTH);
            }
            let hits = bvh.kept(index as usize, hits & u32::from(node.occupied), keep);
            for lane in lanes_of(hits & !u32::from(node.leaves)) {
                bvh.prefetch_node(node.children[lane]);
                waiting[usize::from(back)].write(node.children[lane]);
                back = back.wrapping_add(1);
            }
            for lane in lanes_of(hits & u32::from(node.leaves)) {
                visit(node.children[lane])?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct OrderedTraversal<'a, S: Summary, P, K, E, V> {
    bvh: &'a Bvh<S>,
    probe: &'a P,
    limit: Real,
    keep: K,
    prefetch_item: E,
    visit: V,
}

impl<S: Summary, P: Probe, K: Fn(S) -> bool, E: Fn(u32), V: FnMut(u32, Real) -> Real> Kernel
    for OrderedTraversal<'_, S, P, K, E, V>
{
    type Output = Real;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Real {
        let Self { bvh, probe, mut limit, keep, prefetch_item, mut visit } = self;
        let keep = (!keep(S::default())).then_some(&keep);
        let mut stack = [(0.0, 0); STACK_SIZE];
        stack[0] = (0.0, bvh.root);
        let mut waiting = 1;
        while waiting > 0 {
            waiting -= 1;
            let (distance, id) = stack[waiting];
            if distance > limit {
                continue;
            }
            if id & LEAF_BIT != 0 {
                limit = visit(id & !LEAF_BIT, limit);
                continue;
            }
            let (node, distances, hits) = bvh.descend::<L>(id, probe, limit, keep);
            for lane in lanes_of(hits) {
                let (child, is_leaf) = (node.children[lane], node.leaves >> lane & 1 == 1);
                if is_leaf {
                    prefetch_item(child)
                } else {
                    bvh.prefetch_node(child)
                }
                let beneath = (later_lanes::<L>(&distances, lane) & hits).count_ones() as usize;
                stack[waiting + beneath] = (distances[lane], child | if is_leaf { LEAF_BIT } else { 0 });
            }
            waiting += hits.count_ones() as usize;
        }
        limit
    }
}

/// A bit for each lane that is farther than `lane`, or as far and higher. Counting them sorts the hits
/// without a branch.
#[inline(always)]
pub(super) fn later_lanes<L: Lanes>(distances: &[Real; ARITY], lane: usize) -> u32 {
    let own = L::splat(distances[lane]);
    let (mut farther, mut no_nearer) = (0, 0);
    for part in 0..ARITY / L::WIDTH {
        let others = L::load(&distances[part * L::WIDTH..]);
        farther |= L::bits(own.lt(others)) << (part * L::WIDTH);
        no_nearer |= L::bits(own.le(others)) << (part * L::WIDTH);
    }
    farther | no_nearer & !1 << lane
}
