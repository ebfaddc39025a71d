//! Inserting, moving and removing single items, each in logarithmic time.
//!
//! A full node splits and hands a new child to its parent, so the BVH grows only at the root and no order
//! of insertion unbalances it (Guttman, "R-trees: a dynamic index structure for spatial searching", 1984).

use super::node::{
    ARITY, Child, ChildRef, EMPTY_AABB, Node, area, areas_with, contains, doubled_center_along, lanes_of,
    union,
};
use super::rebuild::{INSERTION_DEGRADATION, MAX_SMALL_LEN, MOVE_DEGRADATION, REMOVAL_DEGRADATION};
use super::{Bvh, MAX_DEPTH, Summary};
use crate::math::lanes::{Kernel, Lanes, dispatch};
use crate::math::{Aabb, DIM, Real};

/// A moving item is reinserted once its node has grown to this many times the node's `reference_area`.
const MAX_AREA_GROWTH: Real = 1.5;
/// An insertion hint is ignored if its node has over this many times the leaf's area: such a node may contain the
/// leaf only because it holds something huge.
const MAX_HINT_AREA_RATIO: Real = 64_u32.pow(DIM as u32 - 1) as Real;
/// The fewest children that either side of a split gets.
const MIN_SPLIT: usize = 3;

impl<S: Summary> Bvh<S> {
    /// Adds `item`, which must not be in the BVH.
    pub fn insert(&mut self, item: u32, bounds: &Aabb, summary: S) {
        assert!(!self.contains(item), "item {item} is in the tree already");
        self.make_room_for(item);
        self.attach(&Child { bounds: *bounds, id: item, is_leaf: true, summary });
        self.degradation += INSERTION_DEGRADATION;
        self.recent_edits.insertions += 1;
        // Serves owners that never ask for a rebuild, while the BVH is small enough for the pause to be short.
        if self.has_doubled() && self.len <= MAX_SMALL_LEN {
            self.rebuild();
        }
    }

    /// Takes out `item`, which must be in the BVH.
    pub fn remove(&mut self, item: u32) {
        let child_ref = std::mem::replace(&mut self.leaves[item as usize], ChildRef::NONE);
        self.degradation += REMOVAL_DEGRADATION;
        self.mark_edited(child_ref.node());
        let node = &mut self.nodes[child_ref.node()];
        node.vacate(child_ref.lane());
        self.len -= 1;
        let (parent, remaining) = (node.parent, node.occupied);
        if remaining.count_ones() > 1 {
            return self.refit(child_ref.node());
        }
        if let Some(lane) = lanes_of(remaining.into()).next() {
            // The only child left takes the node's place.
            let only_child = self.child(ChildRef::new(child_ref.node(), lane));
            if parent != ChildRef::NONE {
                self.place(parent, &only_child);
                self.refit(parent.node());
            } else if only_child.is_leaf {
                return;
            } else {
                self.nodes[only_child.id as usize].parent = ChildRef::NONE;
                self.root = only_child.id;
                self.depth -= 1;
            }
        }
        self.nodes[child_ref.node()] = Node::EMPTY;
        self.free_nodes.push(child_ref.node() as u32);
    }

    /// Starts to load what [`Self::set_bounds`] needs for `item`.
    #[inline]
    pub fn prefetch_leaf(&self, item: u32) {
        if let Some(leaf) = self.leaves.get(item as usize).filter(|&&leaf| leaf != ChildRef::NONE) {
            self.prefetch_node(leaf.node() as u32);
        }
    }

    /// Moves or resizes `item`, which must be in the BVH.
    pub fn set_bounds(&mut self, item: u32, bounds: &Aabb) {
        let child_ref = self.leaves[item as usize];
        self.recent_edits.moves += 1;
        self.mark_edited(child_ref.node());
        let node = &mut self.nodes[child_ref.node()];
        node.set_lane_bounds(child_ref.lane(), bounds);
        let parent = node.parent;
        // Ancestors' boxes shrink only when they have to be recomputed anyway.
        if parent != ChildRef::NONE && contains(&self.nodes[parent.node()].lane_bounds(parent.lane()), bounds)
        {
            self.degradation += MOVE_DEGRADATION;
            return;
        }
        let node = &self.nodes[child_ref.node()];
        let node_bounds = node.bounds();
        if area(&node_bounds) <= MAX_AREA_GROWTH * node.reference_area {
            self.degradation += MOVE_DEGRADATION;
            self.set_and_refit(parent, node_bounds);
        } else {
            let leaf = self.child(child_ref);
            self.remove(item);
            self.attach(&leaf);
        }
    }

    /// Replaces the summary of `item`, which must be in the BVH.
    pub fn set_summary(&mut self, item: u32, summary: S) {
        let child_ref = self.leaves[item as usize];
        self.summaries[child_ref.node()][child_ref.lane()] = summary;
        self.refit_summaries(child_ref.node());
    }

    fn attach(&mut self, leaf: &Child<S>) {
        if self.is_empty() {
            self.root = self.new_node() as u32;
            self.depth = 1;
        }
        self.len += 1;
        let from = self.insertion_hint(&leaf.bounds).unwrap_or(self.root);
        let node = dispatch(self.width, InsertionDescent { nodes: &self.nodes, from, leaf: &leaf.bounds });
        self.last_insert_node = node as u32;
        self.enlarge_ancestors(node, leaf);
        self.mark_edited(node);
        self.add_child(node, leaf);
        // Removals can thin out one side while the root keeps splitting.
        if self.depth > MAX_DEPTH {
            self.rebuild();
        }
    }

    /// Items tend to be inserted near the previous one, so the descent can start at a low node that contains both.
    fn insertion_hint(&self, leaf: &Aabb) -> Option<u32> {
        let (mut node, leaf_area) = (self.last_insert_node as usize, area(leaf));
        loop {
            // A freed node has no parent.
            let child_ref =
                Some(self.nodes.get(node)?.parent).filter(|&child_ref| child_ref != ChildRef::NONE)?;
            let bounds = self.nodes[child_ref.node()].lane_bounds(child_ref.lane());
            if contains(&bounds, leaf) {
                return (area(&bounds) <= MAX_HINT_AREA_RATIO * leaf_area).then_some(node as u32);
            }
            node = child_ref.node();
        }
    }

    /// Grows the boxes and summaries of the ancestors of `node` to include a new leaf.
    fn enlarge_ancestors(&mut self, node: usize, leaf: &Child<S>) {
        let mut child_ref = self.nodes[node].parent;
        while child_ref != ChildRef::NONE {
            let (parent, summary) =
                (&mut self.nodes[child_ref.node()], &mut self.summaries[child_ref.node()][child_ref.lane()]);
            let (bounds, merged_summary) =
                (parent.lane_bounds(child_ref.lane()), summary.union(leaf.summary));
            if contains(&bounds, &leaf.bounds) && merged_summary == *summary {
                break;
            }
            parent.set_lane_bounds(child_ref.lane(), &union(&bounds, &leaf.bounds));
            (*summary, child_ref) = (merged_summary, parent.parent);
        }
    }

    /// The ancestors of `node` already cover `child`.
    fn add_child(&mut self, node: usize, child: &Child<S>) {
        let Node { occupied, parent, .. } = self.nodes[node];
        if let Some(lane) = lanes_of((!occupied).into()).next() {
            self.nodes[node].reference_area = area(&union(&self.nodes[node].bounds(), &child.bounds));
            return self.place(ChildRef::new(node, lane), child);
        }
        let mut children = [*child; ARITY + 1];
        for (lane, slot) in children[..ARITY].iter_mut().enumerate() {
            *slot = self.child(ChildRef::new(node, lane));
        }
        let split_index = split(&mut children);
        let sibling = self.new_node();
        let halves =
            [self.refill(node, &children[..split_index]), self.refill(sibling, &children[split_index..])];
        (self.nodes[node].is_edited, self.nodes[sibling].is_edited) = (true, true);
        if parent == ChildRef::NONE {
            self.root = self.new_node() as u32;
            self.depth += 1;
            self.refill(self.root as usize, &halves);
        } else {
            self.place(parent, &halves[0]);
            self.add_child(parent.node(), &halves[1]);
        }
    }

    /// Replaces the whole of `node`, including its parent reference. Returns the node's entry for its parent.
    pub(super) fn refill<'a>(
        &mut self,
        node: usize,
        children: impl IntoIterator<Item = &'a Child<S>>,
    ) -> Child<S>
    where
        S: 'a,
    {
        self.nodes[node] = Node::EMPTY;
        let mut whole = Child { bounds: EMPTY_AABB, id: node as u32, is_leaf: false, summary: S::default() };
        for (lane, child) in children.into_iter().enumerate() {
            self.place(ChildRef::new(node, lane), child);
            (whole.bounds, whole.summary) =
                (union(&whole.bounds, &child.bounds), whole.summary.union(child.summary));
        }
        self.nodes[node].reference_area = area(&whole.bounds);
        self.sum_up(node);
        whole
    }

    /// Brings the ancestors of `node` up to date.
    fn refit(&mut self, node: usize) {
        self.refit_bounds(node, self.nodes[node].bounds());
        self.refit_summaries(node);
    }

    /// Gives the lane at `child_ref` these bounds, and refits each ancestor that no longer contains its child.
    fn set_and_refit(&mut self, mut child_ref: ChildRef, mut bounds: Aabb) {
        while child_ref != ChildRef::NONE {
            let node = &mut self.nodes[child_ref.node()];
            node.set_lane_bounds(child_ref.lane(), &bounds);
            let above = node.parent;
            if above == ChildRef::NONE
                || contains(&self.nodes[above.node()].lane_bounds(above.lane()), &bounds)
            {
                break;
            }
            (child_ref, bounds) = (above, self.nodes[child_ref.node()].bounds());
        }
    }

    fn refit_bounds(&mut self, node: usize, mut bounds: Aabb) {
        let mut child_ref = self.nodes[node].parent;
        while child_ref != ChildRef::NONE {
            let parent = &mut self.nodes[child_ref.node()];
            if parent.lane_bounds(child_ref.lane()) == bounds {
                break;
            }
            parent.set_lane_bounds(child_ref.lane(), &bounds);
            (child_ref, bounds) = (parent.parent, parent.bounds());
        }
    }

    fn refit_summaries(&mut self, mut node: usize) {
        while self.nodes[node].parent != ChildRef::NONE {
            let (child_ref, summary) = (self.nodes[node].parent, self.node_summary(node));
            if std::mem::replace(&mut self.summaries[child_ref.node()][child_ref.lane()], summary) == summary
            {
                break;
            }
            node = child_ref.node();
        }
    }
}

/// Finds the node for a new leaf, by following the children whose area grows least.
struct InsertionDescent<'a> {
    nodes: &'a [Node],
    from: u32,
    leaf: &'a Aabb,
}

impl Kernel for InsertionDescent<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        let (mut index, leaf_area) = (self.from as usize, area(self.leaf));
        loop {
            let node = &self.nodes[index];
            let branches = node.occupied & !node.leaves;
            if branches == 0 {
                return index;
            }
            let (mut costs, mut areas) = ([0.0; ARITY], [0.0; ARITY]);
            for first in (0..ARITY / L::WIDTH).map(|part| part * L::WIDTH) {
                let [before, after] = areas_with::<L>(node.boxes(first), self.leaf);
                // Growth alone would send every leaf to a branch that holds something huge.
                (after - before * L::splat(1023.0 / 1024.0)).store(&mut costs[first..]);
                before.store(&mut areas[first..]);
            }
            // A cost's bits sort as the cost does. With the lane in the low bits, the minimum needs no branch.
            let mut min_key = u32::MAX;
            for (lane, &cost) in costs.iter().enumerate() {
                let key = (cost as f32).to_bits() & (u32::MAX >> 1) & !(ARITY as u32 - 1) | lane as u32;
                min_key = min_key.min(if branches >> lane & 1 == 1 { key } else { u32::MAX });
            }
            let best = min_key as usize % ARITY;
            if leaf_area > 2.0 * areas[best] {
                return index;
            }
            index = node.children[best] as usize;
        }
    }
}

/// Reorders the children of an overflowing node, and returns how many of them stay in it.
fn split<S: Copy>(children: &mut [Child<S>; ARITY + 1]) -> usize {
    let mut best = (Real::INFINITY, std::array::from_fn(|index| index), MIN_SPLIT);
    for axis in 0..DIM {
        // A rank sort, which has no branch to mispredict.
        let (keys, mut order) =
            (children.each_ref().map(|child| doubled_center_along(&child.bounds, axis)), [0; ARITY + 1]);
        for (index, &key) in keys.iter().enumerate() {
            let is_before = |other: usize| (keys[other] < key) | (keys[other] == key) & (other < index);
            order[(0..keys.len()).map(|other| usize::from(is_before(other))).sum::<usize>()] = index;
        }
        let (mut heads, mut tails) = ([EMPTY_AABB; ARITY + 1], [EMPTY_AABB; ARITY + 1]);
        for count in 0..order.len() - MIN_SPLIT {
            heads[count + 1] = union(&heads[count], &children[order[count]].bounds);
            tails[count + 1] = union(&tails[count], &children[order[ARITY - count]].bounds);
        }
        for split_index in MIN_SPLIT..=order.len() - MIN_SPLIT {
            let cost = area(&heads[split_index]) + area(&tails[order.len() - split_index]);
            if cost < best.0 {
                best = (cost, order, split_index);
            }
        }
    }
    let (_, order, split_index) = best;
    *children = order.map(|index| children[index]);
    split_index
}
