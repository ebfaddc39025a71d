//! A dynamic bounding-volume hierarchy with eight children in each node.
//!
//! One tree serves pair finding, queries and meshes. A node keeps its children's boxes axis by axis, so
//! a few vector instructions test all eight, and a search touches a third as many nodes as in a binary
//! tree. Each child also has a [`Summary`] of the items below it, by which a search can skip subtrees;
//! summaries lie apart from the nodes, so a search that ignores them never loads them.
//!
//! Edits keep the tree correct and shallow at once (`edit`). What they cost in quality is counted as wear,
//! and repaired by rebuilds (`upkeep`, `build`). Searches change nothing and allocate nothing (`search`).

mod build;
mod edit;
mod node;
mod probe;
mod search;
#[cfg(test)]
mod tests;
mod upkeep;

pub use node::Boxes;
pub use probe::{Ball, Everywhere, Probe, Region, StretchedPoint, Sweep};

use crate::aligned::AlignedVec;
use crate::error::Result;
use crate::math::lanes::Width;
use crate::math::{Aabb, Vector};
use crate::memory::Reserve;
use crate::reuse::reusing_clone;
use node::{ARITY, Child, ChildRef, Node, lanes_of};

/// No leaf has more nodes above it, which lets searches use fixed stacks.
const MAX_DEPTH: usize = 20;

/// What is known of a set of items without looking at each. The default describes the empty set.
pub trait Summary: Copy + Default + PartialEq {
    fn union(self, other: Self) -> Self;
}

impl Summary for () {
    fn union(self, _: Self) {}
}

/// Items are small numbers, such as slots: the tree keeps an array as long as the largest.
/// Boxes may be flat, huge or infinite, but not NaN.
#[derive(Default)]
pub struct Bvh<S: Summary = ()> {
    nodes: AlignedVec<Node>,
    /// Parallel to `nodes`.
    summaries: Vec<[S; ARITY]>,
    free_nodes: Vec<u32>,
    /// Meaningless while the tree is empty.
    root: u32,
    /// Where each item's leaf is.
    leaves: Vec<ChildRef>,
    len: usize,
    /// At least the number of nodes above the deepest leaf.
    depth: usize,
    len_when_built: usize,
    wear: usize,
    /// Of a trial search; 0 if not known.
    cost_when_built: usize,
    /// The node that took in the last leaf. It may be gone.
    last_host: u32,
    /// Empty between rebuilds.
    scratch: Vec<build::Entry<S>>,
    width: Width,
}

reusing_clone!(Bvh<S: Summary> {
    nodes, summaries, free_nodes, root, leaves, len, depth, len_when_built, wear, cost_when_built, last_host, width,
} scratch { scratch });

impl<S: Summary> Bvh<S> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn contains(&self, item: u32) -> bool {
        self.leaves.get(item as usize).is_some_and(|&link| link != ChildRef::NONE)
    }

    /// The box last given for `item`, which must be in the tree.
    #[inline]
    pub fn bounds(&self, item: u32) -> Aabb {
        let link = self.leaves[item as usize];
        self.nodes[link.node()].lane_bounds(link.lane())
    }

    /// The summary last given for `item`, which must be in the tree.
    pub fn summary(&self, item: u32) -> S {
        let link = self.leaves[item as usize];
        self.summaries[link.node()][link.lane()]
    }

    /// A box around all items, if there are any. It is the least one unless items have moved.
    pub fn total_bounds(&self) -> Option<Aabb> {
        (!self.is_empty()).then(|| self.nodes[self.root as usize].bounds())
    }

    /// Subtracts `origin` from every box. Rounding keeps numbers in order, so each node still fits its children.
    pub fn shift_origin(&mut self, origin: Vector) {
        self.nodes.iter_mut().for_each(|node| node.shift_origin(origin));
    }

    /// Chooses the lanes that searches use. Their results and order are the same for any.
    pub fn set_width(&mut self, width: Width) {
        self.width = width;
    }

    #[inline(always)]
    fn child(&self, link: ChildRef) -> Child<S> {
        let (node, lane) = (&self.nodes[link.node()], link.lane());
        Child {
            bounds: node.lane_bounds(lane),
            id: node.children[lane],
            is_leaf: node.leaves >> lane & 1 == 1,
            summary: self.summaries[link.node()][lane],
        }
    }

    /// What the parent of `node` should hold for it.
    fn as_child(&self, node: usize) -> Child<S> {
        let summary = self.node_summary(node);
        Child { bounds: self.nodes[node].bounds(), id: node as u32, is_leaf: false, summary }
    }

    fn node_summary(&self, node: usize) -> S {
        let summaries = lanes_of(self.nodes[node].occupied.into()).map(|lane| self.summaries[node][lane]);
        summaries.reduce(S::union).unwrap_or_default()
    }

    /// Writes `child` at `link`, and points it back there.
    #[inline(always)]
    fn place(&mut self, link: ChildRef, child: &Child<S>) {
        self.nodes[link.node()].fill(link.lane(), child);
        self.summaries[link.node()][link.lane()] = child.summary;
        if child.is_leaf {
            self.leaves[child.id as usize] = link;
        } else {
            self.nodes[child.id as usize].parent = link;
        }
    }

    fn new_node(&mut self) -> usize {
        if let Some(node) = self.free_nodes.pop() {
            self.nodes[node as usize] = Node::EMPTY;
            return node as usize;
        }
        self.nodes.push(Node::EMPTY);
        self.summaries.push([S::default(); ARITY]);
        self.nodes.len() - 1
    }

    /// Makes room for the items below `items`, and for so many more of them.
    pub fn reserve(&mut self, items: usize, more: usize) -> Result<()> {
        // An insertion adds at most one node. A rebuild needs about one for every four items.
        let (len, nodes) = (self.len + more, (self.nodes.len() + more).max((self.len + more) / 3));
        self.leaves.reserve_for(items)?;
        self.nodes.reserve_for(nodes)?;
        self.summaries.reserve_for(nodes)?;
        self.free_nodes.reserve_for(nodes)?;
        self.scratch.reserve_for(len.min(upkeep::SMALL))
    }

    fn make_room_for(&mut self, item: u32) {
        if self.leaves.len() <= item as usize {
            self.leaves.resize(item as usize + 1, ChildRef::NONE);
        }
    }

    /// Panics unless every link, box, summary and count is right.
    pub fn validate(&self) {
        assert_eq!(self.leaves.iter().filter(|&&link| link != ChildRef::NONE).count(), self.len);
        assert!(self.depth <= MAX_DEPTH);
        let (mut nodes, mut leaves) = (0, 0);
        let mut pending =
            Vec::from_iter((!self.is_empty()).then_some((self.root as usize, ChildRef::NONE, 1)));
        while let Some((index, parent, depth)) = pending.pop() {
            let node = &self.nodes[index];
            nodes += 1;
            assert_eq!(node.parent, parent);
            assert!(depth <= self.depth);
            assert_eq!(node.leaves & !node.occupied, 0);
            assert!(node.occupied.count_ones() >= 2 || self.len == 1, "a node with one child");
            for lane in lanes_of(node.occupied.into()) {
                let link = ChildRef::new(index, lane);
                let child = self.child(link);
                if child.is_leaf {
                    leaves += 1;
                    assert_eq!(self.leaves[child.id as usize], link);
                } else {
                    let held = self.as_child(child.id as usize);
                    assert!(child.summary == held.summary, "a stale summary");
                    assert!(node::contains(&child.bounds, &held.bounds), "a stale box");
                    pending.push((child.id as usize, link, depth + 1));
                }
            }
        }
        assert_eq!((leaves, nodes + self.free_nodes.len()), (self.len, self.nodes.len()));
    }
}
