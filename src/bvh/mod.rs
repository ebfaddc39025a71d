//! A dynamic bounding-volume hierarchy with eight children in each node.
//!
//! One BVH type serves the broad phase, queries and meshes. A node stores its children's boxes axis by axis (SoA),
//! one child to a *lane*, so a few SIMD instructions test all eight, and a search touches a third as many nodes as
//! in a binary tree. Each child also has a [`Summary`] of the items below it, by which a search can skip subtrees.
//! Summaries are stored apart from the nodes, so a search that ignores them never loads them.
//!
//! Each edit leaves the BVH correct and shallow (`edit`). The quality that edits cost is counted as degradation,
//! and restored by rebuilds (`rebuild`, `build`). Searches change nothing and allocate nothing (`search`, `batches`).

mod batches;
mod build;
mod edit;
mod node;
mod probe;
mod rebuild;
mod refit;
mod saved;
mod search;
#[cfg(test)]
mod tests;

pub use batches::BatchVisitor;
pub use node::Boxes;
pub use probe::{Ball, Everywhere, Probe, Region, ScaledPoint, Sweep};

use crate::error::Result;
use crate::journal::{Journaled, rewind};
use crate::math::lanes::Width;
use crate::math::{Aabb, Vector};
use crate::memory::Reserve;
use crate::reuse::reusing_clone;
use node::{ARITY, Child, ChildRef, Node, lanes_of};

/// No leaf has more nodes above it, which lets searches use fixed stacks.
const MAX_DEPTH: usize = 20;

/// An aggregate over a set of items, such as the union of their filter bits. The default describes the empty set.
pub trait Summary: Copy + Default + PartialEq {
    fn union(self, other: Self) -> Self;
}

impl Summary for () {
    fn union(self, _: Self) {}
}

/// Items are small integers, such as slots: the BVH keeps an array as long as the largest.
/// Boxes may be flat, huge or infinite, but not NaN.
#[derive(Default)]
pub struct Bvh<S: Summary = ()> {
    nodes: Journaled<Node>,
    /// Parallel to `nodes`.
    summaries: Journaled<[S; ARITY]>,
    free_nodes: Journaled<u32>,
    /// Meaningless while the BVH is empty.
    root: u32,
    /// Where each item's leaf is.
    leaves: Journaled<ChildRef>,
    len: usize,
    /// At least the number of nodes above the deepest leaf.
    depth: usize,
    len_when_built: usize,
    /// A weighted count of the edits since the last rebuild, or the start of the last pass.
    degradation: usize,
    recent_edits: rebuild::RecentEdits,
    /// The tops of the treelets that the present pass has still to rebuild.
    pending: Journaled<u32>,
    /// The node that received the last inserted leaf. It may have been freed since.
    last_insert_node: u32,
    /// Empty between rebuilds.
    scratch: Vec<build::Entry<S>>,
    /// Likewise: the nodes at the edge of a treelet, each after its priority.
    unopened: Vec<(u32, u32)>,
    width: Width,
}

reusing_clone!(Bvh<S: Summary> {
    nodes, summaries, free_nodes, root, leaves, len, depth, len_when_built, degradation, recent_edits, pending,
    last_insert_node, width,
} scratch { scratch, unopened });
rewind!(Bvh<S: Summary> { nodes, summaries, free_nodes, leaves, pending } copied {
    root, len, depth, len_when_built, degradation, recent_edits, last_insert_node, width,
} scratch { scratch, unopened });

impl<S: Summary> Bvh<S> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn contains(&self, item: u32) -> bool {
        self.leaves.get(item as usize).is_some_and(|&child_ref| child_ref != ChildRef::NONE)
    }

    /// The box last given for `item`, which must be in the BVH.
    #[inline]
    pub fn bounds(&self, item: u32) -> Aabb {
        let child_ref = self.leaves[item as usize];
        self.nodes[child_ref.node()].lane_bounds(child_ref.lane())
    }

    /// The summary last given for `item`, which must be in the BVH.
    pub fn summary(&self, item: u32) -> S {
        let child_ref = self.leaves[item as usize];
        self.summaries[child_ref.node()][child_ref.lane()]
    }

    /// A box around all items, if there are any. It is tight unless items have moved.
    pub fn total_bounds(&self) -> Option<Aabb> {
        (!self.is_empty()).then(|| self.nodes[self.root as usize].bounds())
    }

    /// Subtracts `origin` from every box. Rounding is monotonic, so each node still contains its children.
    pub fn shift_origin(&mut self, origin: Vector) {
        self.nodes.all_mut().iter_mut().for_each(|node| node.shift_origin(origin));
    }

    /// Chooses the SIMD width of searches. Their results and order are the same for any width.
    pub fn set_width(&mut self, width: Width) {
        self.width = width;
    }

    #[inline(always)]
    fn child(&self, child_ref: ChildRef) -> Child<S> {
        let (node, lane) = (&self.nodes[child_ref.node()], child_ref.lane());
        Child {
            bounds: node.lane_bounds(lane),
            id: node.children[lane],
            is_leaf: node.leaves >> lane & 1 == 1,
            summary: self.summaries[child_ref.node()][lane],
        }
    }

    /// The entry that the parent of `node` should hold for it.
    fn as_child(&self, node: usize) -> Child<S> {
        let summary = self.node_summary(node);
        Child { bounds: self.nodes[node].bounds(), id: node as u32, is_leaf: false, summary }
    }

    fn node_summary(&self, node: usize) -> S {
        let summaries = lanes_of(self.nodes[node].occupied.into()).map(|lane| self.summaries[node][lane]);
        summaries.reduce(S::union).unwrap_or_default()
    }

    /// Writes `child` at `child_ref`, and updates the child's back reference.
    #[inline(always)]
    fn place(&mut self, child_ref: ChildRef, child: &Child<S>) {
        self.nodes[child_ref.node()].fill(child_ref.lane(), child);
        self.summaries[child_ref.node()][child_ref.lane()] = child.summary;
        if child.is_leaf {
            self.leaves[child.id as usize] = child_ref;
        } else {
            self.nodes[child.id as usize].parent = child_ref;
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

    /// Reserves room for item ids below `items`, and for `more` insertions.
    pub fn reserve(&mut self, items: usize, more: usize) -> Result<()> {
        // An insertion adds at most one node. A rebuild needs about one for every four items.
        let (len, nodes) = (self.len + more, (self.nodes.len() + more).max((self.len + more) / 3));
        self.leaves.reserve_for(items)?;
        self.nodes.reserve_for(nodes)?;
        self.summaries.reserve_for(nodes)?;
        self.free_nodes.reserve_for(nodes)?;
        if len > rebuild::TREELET_LEN {
            self.unopened.reserve_for(rebuild::TREELET_LEN)?;
            self.pending.reserve_for(ARITY * ARITY * MAX_DEPTH / 2)?;
        }
        self.scratch.reserve_for(len.min(rebuild::MAX_SMALL_LEN))
    }

    fn make_room_for(&mut self, item: u32) {
        if self.leaves.len() <= item as usize {
            self.leaves.grown_to(item, ChildRef::NONE);
        }
    }

    /// Panics unless every link, box, summary and count is right.
    pub fn validate(&self) {
        assert_eq!(self.leaves.iter().filter(|&&child_ref| child_ref != ChildRef::NONE).count(), self.len);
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
                let child_ref = ChildRef::new(index, lane);
                let child = self.child(child_ref);
                if child.is_leaf {
                    leaves += 1;
                    assert_eq!(self.leaves[child.id as usize], child_ref);
                } else {
                    let held = self.as_child(child.id as usize);
                    let below = &self.nodes[child.id as usize];
                    assert!(below.height < node.height && (node.is_edited || !below.is_edited));
                    assert!(child.summary == held.summary, "a stale summary");
                    assert!(node::contains(&child.bounds, &held.bounds), "a stale box");
                    pending.push((child.id as usize, child_ref, depth + 1));
                }
            }
        }
        assert_eq!((leaves, nodes + self.free_nodes.len()), (self.len, self.nodes.len()));
    }
}
