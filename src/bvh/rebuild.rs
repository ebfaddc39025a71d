//! Restoring the quality that edits cost, without a pause.
//!
//! Each edit adds to a degradation count, and marks the nodes above it. Once the count passes a limit, a small BVH is
//! rebuilt whole. A large one starts a pass down its marked nodes, a few *treelets* in each call. A treelet is the top
//! of a subtree, opened at its largest boxes until it has a fixed number of children, and is rebuilt over those.

use std::collections::BinaryHeap;

use super::build::Entry;
use super::node::{ARITY, ChildRef, Node, area, lanes_of};
use super::{Bvh, MAX_DEPTH, Summary};
use crate::memory::Reserve;

/// The limit is reached after a quarter of the items were inserted, half were removed or changed nodes, or each
/// moved sixteen times. That keeps rebuilds a small share of the work. Only `MAX_SMALL_LEN` items count, so that the
/// edited part of a huge BVH does not wait for the rest.
const MAX_DEGRADATION_PER_ITEM: usize = 16;
pub(super) const MOVE_DEGRADATION: usize = 1;
pub(super) const REMOVAL_DEGRADATION: usize = 32;
pub(super) const INSERTION_DEGRADATION: usize = 64;

/// The most items in a BVH that an insertion may rebuild, which takes a few milliseconds.
pub(super) const MAX_SMALL_LEN: usize = 1 << 14;
/// The most children of a treelet, and the items that a call may always spend on treelets.
pub(super) const TREELET_LEN: usize = 1 << 10;
/// A call may spend one more for this many moves since the last, so that a pass keeps up with any motion.
const MOVES_PER_REBUILT_ITEM: usize = 4;

/// Counts of the edits since the last call of `rebuild_if_degraded`.
#[derive(Clone, Copy, Default)]
pub(super) struct RecentEdits {
    pub insertions: usize,
    pub moves: usize,
}

impl<S: Summary> Bvh<S> {
    /// Does a bounded amount of upkeep, or an amount in proportion to the edits since the last call.
    pub fn rebuild_if_degraded(&mut self) {
        let RecentEdits { insertions, moves } = std::mem::take(&mut self.recent_edits);
        let limit = MAX_DEGRADATION_PER_ITEM * self.len.clamp(ARITY, MAX_SMALL_LEN);
        let was_loaded = 2 * insertions > self.len;
        if self.degradation > limit && (self.pending.is_empty() || was_loaded) {
            self.degradation = 0;
            if self.len > 2 * TREELET_LEN && !was_loaded {
                self.pending.push(self.root);
            } else if self.depth > 1 && self.scratch.reserve_for(self.len).is_ok() {
                // A single node cannot be improved, and a degraded BVH is only slower if memory is short.
                self.rebuild();
            }
        }
        let mut spent = 0;
        while spent < TREELET_LEN + moves / MOVES_PER_REBUILT_ITEM
            && let Some(node) = self.pending.pop()
        {
            // An edit may have freed the node since, or reused it, which does no harm.
            if self.nodes[node as usize].is_edited && self.len > ARITY {
                spent += self.rebuild_treelet(node as usize);
            }
        }
    }

    pub(super) fn has_doubled(&self) -> bool {
        self.len > 2 * self.len_when_built.max(ARITY)
    }

    /// Marks `node` and its ancestors for the next pass.
    #[inline]
    pub(super) fn mark_edited(&mut self, mut node: usize) {
        while !self.nodes[node].is_edited {
            self.nodes[node].is_edited = true;
            if self.nodes[node].parent == ChildRef::NONE {
                break;
            }
            node = self.nodes[node].parent.node();
        }
    }

    fn branches(&self, node: usize) -> impl Iterator<Item = usize> + use<S> {
        let Node { occupied, leaves, children, .. } = self.nodes[node];
        lanes_of((occupied & !leaves).into()).map(move |lane| children[lane] as usize)
    }

    /// Derives a node's height and mark from its children's.
    pub(super) fn sum_up(&mut self, node: usize) {
        let (mut height, mut is_edited) = (0, false);
        for branch in self.branches(node) {
            (height, is_edited) =
                (height.max(self.nodes[branch].height), is_edited | self.nodes[branch].is_edited);
        }
        (self.nodes[node].height, self.nodes[node].is_edited) = (height + 1, is_edited);
    }

    /// Returns how many children the treelet had.
    fn rebuild_treelet(&mut self, top: usize) -> usize {
        let (parent, mut entries) = (self.nodes[top].parent, std::mem::take(&mut self.scratch));
        self.dissolve_treelet(top, &mut entries);
        let (rebuilt, count) = (self.build_over(&mut entries), entries.len());
        entries.clear();
        self.scratch = entries;
        if parent == ChildRef::NONE {
            self.root = rebuilt.id;
        } else {
            self.place(parent, &rebuilt);
        }
        let mut above = parent;
        while above != ChildRef::NONE {
            self.sum_up(above.node());
            above = self.nodes[above.node()].parent;
        }
        self.depth = self.nodes[self.root as usize].height.into();
        if self.depth > MAX_DEPTH {
            self.rebuild();
            return self.len;
        }
        // A treelet has over three levels, so the next ones overlap it, and mend what its children kept apart.
        for child in self.branches(rebuilt.id as usize) {
            let known = self.pending.len();
            for grandchild in self.branches(child) {
                if self.nodes[grandchild].is_edited {
                    self.pending.push(grandchild as u32);
                }
            }
            if self.pending.len() == known && self.nodes[child].is_edited {
                self.pending.push(child as u32);
            }
        }
        count
    }

    /// Frees the nodes of a treelet, and lists its children.
    fn dissolve_treelet(&mut self, top: usize, entries: &mut Vec<Entry<S>>) {
        // By the bits of each node's area, which sort as the area does.
        let mut unopened = BinaryHeap::from(std::mem::take(&mut self.unopened));
        unopened.push((0, top as u32));
        while entries.len() + unopened.len() + ARITY <= TREELET_LEN
            && let Some((_, node)) = unopened.pop()
        {
            for lane in lanes_of(self.nodes[node as usize].occupied.into()) {
                let child = self.child(ChildRef::new(node as usize, lane));
                if child.is_leaf {
                    entries.push(Entry(child));
                } else {
                    unopened.push(((area(&child.bounds) as f32).to_bits(), child.id));
                }
            }
            self.nodes[node as usize] = Node::EMPTY;
            self.free_nodes.push(node);
        }
        entries.extend(unopened.drain().map(|(_, node)| Entry(self.as_child(node as usize))));
        self.unopened = unopened.into_vec();
    }

    pub(super) fn rebuild(&mut self) {
        let mut entries = std::mem::take(&mut self.scratch);
        entries.reserve(self.len);
        for (index, node) in self.nodes.iter().enumerate() {
            entries.extend(
                lanes_of(node.leaves.into()).map(|lane| Entry(self.child(ChildRef::new(index, lane)))),
            );
        }
        self.replace_nodes(&mut entries);
        entries.clear();
        entries.shrink_to(2 * MAX_SMALL_LEN);
        self.scratch = entries;
    }
}
