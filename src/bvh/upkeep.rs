//! When to rebuild. Edits are counted as wear, and a small tree is rebuilt once it is worn. For a large one
//! that is a long pause, and most edits leave it nearly as good as new. So it is rebuilt only if it has doubled
//! in size, or if trial searches show that it has become much worse.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::build::Entry;
use super::node::{ARITY, Boxes, ChildRef, lanes_of, position};
use super::{Bvh, Region, Summary};
use crate::math::Aabb;
use crate::math::lanes::Lanes;
use crate::memory::Reserve;

/// A tree is worn at this much wear for each item: after a quarter of the items were inserted, half were
/// removed or changed nodes, or each moved sixteen times. That keeps rebuilds a small share of the work.
const WEAR_LIMIT: usize = 16;
pub(super) const WEAR_OF_MOVE: usize = 1;
pub(super) const WEAR_OF_REMOVAL: usize = 32;
pub(super) const WEAR_OF_INSERTION: usize = 64;

/// The most items of a small tree, whose rebuild takes a few milliseconds.
pub(super) const SMALL: usize = 1 << 14;
const TRIALS: usize = 256;

/// Counts the boxes that a search tests.
pub(super) struct Counted(pub Aabb, pub Cell<usize>);

impl Region for Counted {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.1.set(self.1.get() + L::WIDTH);
        self.0.touches::<L>(boxes)
    }
}

impl<S: Summary> Bvh<S> {
    /// Rebuilds the tree if edits have worn it enough, and otherwise does nothing.
    pub fn rebuild_if_worn(&mut self) {
        if self.wear > WEAR_LIMIT * self.len.max(ARITY) {
            self.wear = 0;
            let gains =
                self.len <= SMALL || self.has_doubled() || 2 * self.trial_cost() > 3 * self.cost_when_built;
            // A single node cannot be bettered. A worn hierarchy is only slower, so it goes without if memory is short.
            if gains && self.depth > 1 && self.scratch.reserve_for(self.len).is_ok() {
                self.rebuild();
            }
        }
    }

    pub(super) fn has_doubled(&self) -> bool {
        self.len > 2 * self.len_when_built.max(ARITY)
    }

    /// The mean number of boxes tested in a search for the centre of an item.
    fn trial_cost(&self) -> usize {
        let hosts = self.nodes.iter().step_by(self.nodes.len().div_ceil(TRIALS));
        let (mut total, mut trials) = (0, 0);
        for bounds in hosts.filter_map(|node| Some(node.lane_bounds(lanes_of(node.leaves.into()).next()?))) {
            let centre = position(&bounds) * 0.5;
            let region = Counted(Aabb::new(centre, centre), Cell::new(0));
            _ = self.within(&region, |_| true, |_| ControlFlow::<()>::Continue(()));
            (total, trials) = (total + region.1.get(), trials + 1);
        }
        total / trials.max(1)
    }

    pub(super) fn rebuild(&mut self) {
        let mut entries = std::mem::take(&mut self.scratch);
        entries.reserve(self.len);
        for (index, node) in self.nodes.iter().enumerate() {
            entries.extend(
                lanes_of(node.leaves.into()).map(|lane| Entry(self.child(ChildRef::new(index, lane)))),
            );
        }
        // A tree that motion wears out will need the memory again; one that was loaded will not.
        let was_loaded = self.len > SMALL && self.has_doubled();
        self.replace_nodes(&mut entries);
        if !was_loaded {
            entries.clear();
            self.scratch = entries;
        }
        if self.len > SMALL {
            self.cost_when_built = self.trial_cost();
        }
    }
}
