//! Inserting, moving and removing single items, each in logarithmic time.
//!
//! A full node splits and hands a new child to its parent, so the tree grows only at the root and no order
//! of insertion unbalances it (Guttman, "R-trees: a dynamic index structure for spatial searching", 1984).

use super::node::{ARITY, Child, Link, NOTHING, Node, area, lanes_of, position, union};
use super::{MAX_DEPTH, Summary, Tree};
use crate::math::{Aabb, DIM, Real};

/// A rebuild is due at this much wear for each item: after a quarter of the items were inserted, half were
/// removed or changed nodes, or each moved sixteen times. That keeps rebuilds a small share of the work.
const WEAR_LIMIT: usize = 16;
const WEAR_OF_MOVE: usize = 1;
const WEAR_OF_REMOVAL: usize = 32;
const WEAR_OF_INSERTION: usize = 64;

/// A moving item leaves its node once that has grown to this many times its settled area.
const MAX_SWELLING: Real = 1.5;
/// The fewest children that either side of a split gets.
const MIN_SPLIT: usize = 3;

impl<S: Summary> Tree<S> {
    /// Adds `item`, which must not be in the tree.
    pub fn insert(&mut self, item: u32, bounds: &Aabb, summary: S) {
        assert!(!self.contains(item), "item {item} is in the tree already");
        self.make_room_for(item);
        self.wear += WEAR_OF_INSERTION;
        self.attach(&Child { bounds: *bounds, id: item, is_leaf: true, summary });
        if self.len > 2 * self.len_when_built.max(ARITY) {
            self.rebuild();
        }
    }

    /// Takes out `item`, which must be in the tree.
    pub fn remove(&mut self, item: u32) {
        let link = std::mem::replace(&mut self.leaves[item as usize], Link::NONE);
        let node = &mut self.nodes[link.node()];
        node.vacate(link.lane());
        self.len -= 1;
        self.wear += WEAR_OF_REMOVAL;
        let (parent, remaining) = (node.parent, node.occupied);
        if remaining.count_ones() > 1 {
            return self.refit(link.node());
        }
        if let Some(lane) = lanes_of(remaining.into()).next() {
            // The only child left takes the node's place.
            let heir = self.child(Link::new(link.node(), lane));
            if parent != Link::NONE {
                self.place(parent, &heir);
                self.refit(parent.node());
            } else if heir.is_leaf {
                return;
            } else {
                self.nodes[heir.id as usize].parent = Link::NONE;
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
        let node_bounds = node.bounds();
        if area(&node_bounds) <= MAX_SWELLING * node.settled_area {
            self.wear += WEAR_OF_MOVE;
            self.refit_bounds(link.node(), node_bounds);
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

    /// Rebuilds the tree if edits have worn it enough, and otherwise does nothing.
    pub fn tidy(&mut self) {
        if self.wear > WEAR_LIMIT * self.len.max(ARITY) {
            self.rebuild();
        }
    }

    fn attach(&mut self, leaf: &Child<S>) {
        if self.is_empty() {
            self.root = self.new_node() as u32;
            self.depth = 1;
        }
        self.len += 1;
        let mut node = self.root as usize;
        while let Some(next) = best_branch(&self.nodes[node], &leaf.bounds) {
            node = next;
        }
        self.add_child(node, leaf);
        // Removals can thin out one side while the root keeps splitting.
        if self.depth > MAX_DEPTH {
            self.rebuild();
        }
    }

    fn add_child(&mut self, node: usize, child: &Child<S>) {
        let Node { occupied, parent, .. } = self.nodes[node];
        if let Some(lane) = lanes_of((!occupied).into()).next() {
            self.place(Link::new(node, lane), child);
            self.settle(node);
            return self.refit(node);
        }
        let mut children = [*child; ARITY + 1];
        for (lane, slot) in children[..ARITY].iter_mut().enumerate() {
            *slot = self.child(Link::new(node, lane));
        }
        let cut = split(&mut children);
        let sibling = self.new_node();
        self.refill(node, &children[..cut]);
        self.refill(sibling, &children[cut..]);
        let halves = [self.as_child(node), self.as_child(sibling)];
        if parent == Link::NONE {
            self.root = self.new_node() as u32;
            self.depth += 1;
            self.refill(self.root as usize, &halves);
        } else {
            self.place(parent, &halves[0]);
            self.add_child(parent.node(), &halves[1]);
        }
    }

    /// Replaces all that `node` holds, its link to its parent included.
    fn refill(&mut self, node: usize, children: &[Child<S>]) {
        self.nodes[node] = Node::EMPTY;
        for (lane, child) in children.iter().enumerate() {
            self.place(Link::new(node, lane), child);
        }
        self.settle(node);
    }

    fn settle(&mut self, node: usize) {
        let node = &mut self.nodes[node];
        node.settled_area = area(&node.bounds());
    }

    /// Brings the ancestors of `node` up to date.
    fn refit(&mut self, node: usize) {
        self.refit_bounds(node, self.nodes[node].bounds());
        self.refit_summaries(node);
    }

    fn refit_bounds(&mut self, node: usize, mut bounds: Aabb) {
        let mut link = self.nodes[node].parent;
        while link != Link::NONE {
            let parent = &mut self.nodes[link.node()];
            if parent.lane_bounds(link.lane()) == bounds {
                break;
            }
            parent.set_lane_bounds(link.lane(), &bounds);
            (link, bounds) = (parent.parent, parent.bounds());
        }
    }

    fn refit_summaries(&mut self, mut node: usize) {
        while self.nodes[node].parent != Link::NONE {
            let (link, summary) = (self.nodes[node].parent, self.node_summary(node));
            if std::mem::replace(&mut self.summaries[link.node()][link.lane()], summary) == summary {
                break;
            }
            node = link.node();
        }
    }
}

/// The child node that a new leaf harms least, or `None` if the leaf belongs in `node` itself.
fn best_branch(node: &Node, leaf: &Aabb) -> Option<usize> {
    let mut branches = lanes_of((node.occupied & !node.leaves).into());
    let first = branches.next()?;
    // Pricing every lane, branch or not, lets the compiler vectorise this.
    let mut costs = [0.0; ARITY];
    for (lane, cost) in costs.iter_mut().enumerate() {
        let bounds = node.lane_bounds(lane);
        // Growth alone would send every leaf to a branch that holds something huge.
        *cost = area(&union(&bounds, leaf)) - area(&bounds) * (1023.0 / 1024.0);
    }
    let best = branches.fold(first, |best, lane| if costs[lane] < costs[best] { lane } else { best });
    (area(leaf) <= 2.0 * area(&node.lane_bounds(best))).then_some(node.children[best] as usize)
}

/// Reorders the children of an overflowing node, and returns how many of them stay in it.
fn split<S: Copy>(children: &mut [Child<S>; ARITY + 1]) -> usize {
    let mut order: [usize; ARITY + 1] = std::array::from_fn(|index| index);
    let mut best = (Real::INFINITY, order, MIN_SPLIT);
    for axis in 0..DIM {
        let positions = children.each_ref().map(|child| position(&child.bounds, axis));
        order.sort_unstable_by(|&a, &b| positions[a].total_cmp(&positions[b]));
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
