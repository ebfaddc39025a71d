//! When to rebuild. Each edit adds to a degradation count, and a small BVH is rebuilt once that passes a limit. For
//! a large BVH a rebuild is a long pause, and most edits leave it nearly as good as new. So it is rebuilt only if
//! it has doubled in size, or if sample queries show that it has become much worse.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::build::Entry;
use super::node::{ARITY, Boxes, ChildRef, doubled_center, lanes_of};
use super::{Bvh, Region, Summary};
use crate::math::Aabb;
use crate::math::lanes::Lanes;
use crate::memory::Reserve;

/// The limit is reached after a quarter of the items were inserted, half were removed or changed nodes, or each
/// moved sixteen times. That keeps rebuilds a small share of the work.
const MAX_DEGRADATION_PER_ITEM: usize = 16;
pub(super) const MOVE_DEGRADATION: usize = 1;
pub(super) const REMOVAL_DEGRADATION: usize = 32;
pub(super) const INSERTION_DEGRADATION: usize = 64;

/// The most items in a BVH that counts as small. Its rebuild takes a few milliseconds.
pub(super) const MAX_SMALL_LEN: usize = 1 << 14;
const SAMPLE_QUERIES: usize = 256;

/// Counts the boxes that a search tests.
pub(super) struct CountingRegion(pub Aabb, pub Cell<usize>);

impl Region for CountingRegion {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.1.set(self.1.get() + L::WIDTH);
        self.0.touches::<L>(boxes)
    }
}

impl<S: Summary> Bvh<S> {
    /// Rebuilds the BVH if edits have degraded it enough, and otherwise does nothing.
    pub fn rebuild_if_degraded(&mut self) {
        if self.degradation > MAX_DEGRADATION_PER_ITEM * self.len.max(ARITY) {
            self.degradation = 0;
            let gains = self.len <= MAX_SMALL_LEN
                || self.has_doubled()
                || 2 * self.sampled_query_cost() > 3 * self.cost_when_built;
            // A single node cannot be improved. A degraded BVH is only slower, so skip the rebuild if memory is short.
            if gains && self.depth > 1 && self.scratch.reserve_for(self.len).is_ok() {
                self.rebuild();
            }
        }
    }

    pub(super) fn has_doubled(&self) -> bool {
        self.len > 2 * self.len_when_built.max(ARITY)
    }

    /// The mean number of boxes tested in a search for the centre of an item.
    fn sampled_query_cost(&self) -> usize {
        let sampled = self.nodes.iter().step_by(self.nodes.len().div_ceil(SAMPLE_QUERIES));
        let (mut total, mut queries) = (0, 0);
        for bounds in sampled.filter_map(|node| Some(node.lane_bounds(lanes_of(node.leaves.into()).next()?)))
        {
            let centre = doubled_center(&bounds) * 0.5;
            let region = CountingRegion(Aabb::new(centre, centre), Cell::new(0));
            _ = self.within(&region, |_| true, |_| ControlFlow::<()>::Continue(()));
            (total, queries) = (total + region.1.get(), queries + 1);
        }
        total / queries.max(1)
    }

    pub(super) fn rebuild(&mut self) {
        let mut entries = std::mem::take(&mut self.scratch);
        entries.reserve(self.len);
        for (index, node) in self.nodes.iter().enumerate() {
            entries.extend(
                lanes_of(node.leaves.into()).map(|lane| Entry(self.child(ChildRef::new(index, lane)))),
            );
        }
        // A BVH that motion degrades will need the scratch memory again; one that was bulk loaded will not.
        let was_loaded = self.len > MAX_SMALL_LEN && self.has_doubled();
        self.replace_nodes(&mut entries);
        if !was_loaded {
            entries.clear();
            self.scratch = entries;
        }
        if self.len > MAX_SMALL_LEN {
            self.cost_when_built = self.sampled_query_cost();
        }
    }
}
