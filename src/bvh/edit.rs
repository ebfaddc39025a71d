//! Inserting, moving and removing single items, each in logarithmic time.
//!
//! A full node splits and hands a new child to its parent, so the tree grows only at the root and no order
//! of insertion unbalances it (Guttman, "R-trees: a dynamic index structure for spatial searching", 1984).

use super::node::{
    ARITY, Child, ChildRef, NOTHING, Node, area, areas_with, contains, lanes_of, position_along, union,
};
use super::upkeep::{SMALL, WEAR_OF_INSERTION, WEAR_OF_MOVE, WEAR_OF_REMOVAL};
use super::{Bvh, MAX_DEPTH, Summary};
use crate::math::lanes::{Kernel, Lanes, dispatch};
use crate::math::{Aabb, DIM, Real};

/// A moving item leaves its node once that has grown to this many times its settled area.
const MAX_SWELLING: Real = 1.5;
/// A descent starts at no node with more than this many times the leaf's area: it may just hold something huge.
const MAX_SHORTCUT: Real = 64_u32.pow(DIM as u32 - 1) as Real;
/// The fewest children that either side of a split gets.
const MIN_SPLIT: usize = 3;

impl<S: Summary> Bvh<S> {
    /// Adds `item`, which must not be in the tree.
    pub fn insert(&mut self, item: u32, bounds: &Aabb, summary: S) {
        assert!(!self.contains(item), "item {item} is in the tree already");
        self.make_room_for(item);
        self.attach(&Child { bounds: *bounds, id: item, is_leaf: true, summary });
        self.wear += WEAR_OF_INSERTION;
        // For trees that nobody tidies, as long as the pause is short.
        if self.has_doubled() && self.len <= SMALL {
            self.rebuild();
        }
    }

    /// Takes out `item`, which must be in the tree.
    pub fn remove(&mut self, item: u32) {
        let link = std::mem::replace(&mut self.leaves[item as usize], ChildRef::NONE);
        self.wear += WEAR_OF_REMOVAL;
        let node = &mut self.nodes[link.node()];
        node.vacate(link.lane());
        self.len -= 1;
        let (parent, remaining) = (node.parent, node.occupied);
        if remaining.count_ones() > 1 {
            return self.refit(link.node());
        }
        if let Some(lane) = lanes_of(remaining.into()).next() {
            // The only child left takes the node's place.
            let heir = self.child(ChildRef::new(link.node(), lane));
            if parent != ChildRef::NONE {
                self.place(parent, &heir);
                self.refit(parent.node());
            } else if heir.is_leaf {
                return;
            } else {
                self.nodes[heir.id as usize].parent = ChildRef::NONE;
                self.root = heir.id;
                self.depth -= 1;
            }
        }
        self.nodes[link.node()] = Node::EMPTY;
        self.free_nodes.push(link.node() as u32);
    }

    /// Moves or resizes `item`, which must be in the tree.
    pub fn set_bounds(&mut self, item: u32, bounds: &Aabb) {
        let link = self.leaves[item as usize];
        let node = &mut self.nodes[link.node()];
        node.set_lane_bounds(link.lane(), bounds);
        let parent = node.parent;
        // Boxes shrink only when they have to be worked out anyway.
        if parent != ChildRef::NONE && contains(&self.nodes[parent.node()].lane_bounds(parent.lane()), bounds)
        {
            self.wear += WEAR_OF_MOVE;
            return;
        }
        let node = &self.nodes[link.node()];
        let node_bounds = node.bounds();
        if area(&node_bounds) <= MAX_SWELLING * node.settled_area {
            self.wear += WEAR_OF_MOVE;
            self.cover(parent, node_bounds);
        } else {
            let leaf = self.child(link);
            self.remove(item);
            self.attach(&leaf);
        }
    }

    /// Replaces the summary of `item`, which must be in the tree.
    pub fn set_summary(&mut self, item: u32, summary: S) {
        let link = self.leaves[item as usize];
        self.summaries[link.node()][link.lane()] = summary;
        self.refit_summaries(link.node());
    }

    fn attach(&mut self, leaf: &Child<S>) {
        if self.is_empty() {
            self.root = self.new_node() as u32;
            self.depth = 1;
        }
        self.len += 1;
        let from = self.shortcut(&leaf.bounds).unwrap_or(self.root);
        let node = dispatch(self.width, Descent { nodes: &self.nodes, from, leaf: &leaf.bounds });
        self.last_host = node as u32;
        self.widen_above(node, leaf);
        self.add_child(node, leaf);
        // Removals can thin out one side while the root keeps splitting.
        if self.depth > MAX_DEPTH {
            self.rebuild();
        }
    }

    /// Items tend to come beside the last one, so a descent can start at a low node that holds both.
    fn shortcut(&self, leaf: &Aabb) -> Option<u32> {
        let (mut node, leaf_area) = (self.last_host as usize, area(leaf));
        loop {
            // A freed node has no parent.
            let link = Some(self.nodes.get(node)?.parent).filter(|&link| link != ChildRef::NONE)?;
            let bounds = self.nodes[link.node()].lane_bounds(link.lane());
            if contains(&bounds, leaf) {
                return (area(&bounds) <= MAX_SHORTCUT * leaf_area).then_some(node as u32);
            }
            node = link.node();
        }
    }

    /// Makes the ancestors of `node` take in a new leaf.
    fn widen_above(&mut self, node: usize, leaf: &Child<S>) {
        let mut link = self.nodes[node].parent;
        while link != ChildRef::NONE {
            let (parent, summary) =
                (&mut self.nodes[link.node()], &mut self.summaries[link.node()][link.lane()]);
            let (bounds, joint_summary) = (parent.lane_bounds(link.lane()), summary.union(leaf.summary));
            if contains(&bounds, &leaf.bounds) && joint_summary == *summary {
                break;
            }
            parent.set_lane_bounds(link.lane(), &union(&bounds, &leaf.bounds));
            (*summary, link) = (joint_summary, parent.parent);
        }
    }

    /// The ancestors of `node` already cover `child`.
    fn add_child(&mut self, node: usize, child: &Child<S>) {
        let Node { occupied, parent, .. } = self.nodes[node];
        if let Some(lane) = lanes_of((!occupied).into()).next() {
            self.nodes[node].settled_area = area(&union(&self.nodes[node].bounds(), &child.bounds));
            return self.place(ChildRef::new(node, lane), child);
        }
        let mut children = [*child; ARITY + 1];
        for (lane, slot) in children[..ARITY].iter_mut().enumerate() {
            *slot = self.child(ChildRef::new(node, lane));
        }
        let cut = split(&mut children);
        let sibling = self.new_node();
        let halves = [self.refill(node, &children[..cut]), self.refill(sibling, &children[cut..])];
        if parent == ChildRef::NONE {
            self.root = self.new_node() as u32;
            self.depth += 1;
            self.refill(self.root as usize, &halves);
        } else {
            self.place(parent, &halves[0]);
            self.add_child(parent.node(), &halves[1]);
        }
    }

    /// Replaces all that `node` holds, its link to its parent included. Returns what its parent should hold.
    pub(super) fn refill<'a>(
        &mut self,
        node: usize,
        children: impl IntoIterator<Item = &'a Child<S>>,
    ) -> Child<S>
    where
        S: 'a,
    {
        self.nodes[node] = Node::EMPTY;
        let mut whole = Child { bounds: NOTHING, id: node as u32, is_leaf: false, summary: S::default() };
        for (lane, child) in children.into_iter().enumerate() {
            self.place(ChildRef::new(node, lane), child);
            (whole.bounds, whole.summary) =
                (union(&whole.bounds, &child.bounds), whole.summary.union(child.summary));
        }
        self.nodes[node].settled_area = area(&whole.bounds);
        whole
    }

    /// Brings the ancestors of `node` up to date.
    fn refit(&mut self, node: usize) {
        self.refit_bounds(node, self.nodes[node].bounds());
        self.refit_summaries(node);
    }

    /// Gives the lane at `link` these bounds, and refits those of its ancestors that they stick out of.
    fn cover(&mut self, mut link: ChildRef, mut bounds: Aabb) {
        while link != ChildRef::NONE {
            let node = &mut self.nodes[link.node()];
            node.set_lane_bounds(link.lane(), &bounds);
            let above = node.parent;
            if above == ChildRef::NONE
                || contains(&self.nodes[above.node()].lane_bounds(above.lane()), &bounds)
            {
                break;
            }
            (link, bounds) = (above, self.nodes[link.node()].bounds());
        }
    }

    fn refit_bounds(&mut self, node: usize, mut bounds: Aabb) {
        let mut link = self.nodes[node].parent;
        while link != ChildRef::NONE {
            let parent = &mut self.nodes[link.node()];
            if parent.lane_bounds(link.lane()) == bounds {
                break;
            }
            parent.set_lane_bounds(link.lane(), &bounds);
            (link, bounds) = (parent.parent, parent.bounds());
        }
    }

    fn refit_summaries(&mut self, mut node: usize) {
        while self.nodes[node].parent != ChildRef::NONE {
            let (link, summary) = (self.nodes[node].parent, self.node_summary(node));
            if std::mem::replace(&mut self.summaries[link.node()][link.lane()], summary) == summary {
                break;
            }
            node = link.node();
        }
    }
}

/// Finds the node that a new leaf belongs in, by following the branches that it harms least.
struct Descent<'a> {
    nodes: &'a [Node],
    from: u32,
    leaf: &'a Aabb,
}

impl Kernel for Descent<'_> {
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
            // The bits of a cost sort as it does. With the lane among them, the least is found without a branch.
            let mut least = u32::MAX;
            for (lane, &cost) in costs.iter().enumerate() {
                let key = (cost as f32).to_bits() & (u32::MAX >> 1) & !(ARITY as u32 - 1) | lane as u32;
                least = least.min(if branches >> lane & 1 == 1 { key } else { u32::MAX });
            }
            let best = least as usize % ARITY;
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
        // Sorted by counting those before each, which takes no branch to mispredict.
        let (keys, mut order) =
            (children.each_ref().map(|child| position_along(&child.bounds, axis)), [0; ARITY + 1]);
        for (index, &key) in keys.iter().enumerate() {
            let is_before = |other: usize| (keys[other] < key) | (keys[other] == key) & (other < index);
            order[(0..keys.len()).map(|other| usize::from(is_before(other))).sum::<usize>()] = index;
        }
        let (mut heads, mut tails) = ([NOTHING; ARITY + 1], [NOTHING; ARITY + 1]);
        for count in 0..order.len() - MIN_SPLIT {
            heads[count + 1] = union(&heads[count], &children[order[count]].bounds);
            tails[count + 1] = union(&tails[count], &children[order[ARITY - count]].bounds);
        }
        for cut in MIN_SPLIT..=order.len() - MIN_SPLIT {
            let cost = area(&heads[cut]) + area(&tails[order.len() - cut]);
            if cost < best.0 {
                best = (cost, order, cut);
            }
        }
    }
    let (_, order, cut) = best;
    *children = order.map(|index| children[index]);
    cut
}
