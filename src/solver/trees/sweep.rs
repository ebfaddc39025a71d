//! The sweeps over the trees, and the walk that lets single impulses act between two sweeps.
//!
//! An impulse is not spread over its tree at once. Each tree has a cursor, and the changes of velocity are
//! current only from there up to the root. Moving the cursor by one branch takes constant time, so a pass
//! over constraints in the tree's order stays linear.

use super::block::{Block, Column};
use super::node::Node;
use crate::arena::NO_SLOT;
use crate::joint::DOF;

/// Takes each node's `pliancy` as its own inertia.
pub(super) fn factor(nodes: &mut [Node], with_mobility: bool) {
    for index in (0..nodes.len()).rev() {
        let (ancestors, [node, ..]) = nodes.split_at_mut(index) else { return };
        node.pliancy = if node.is_dynamic { node.pliancy.inverse() } else { Block::default() };
        let Some(parent) = ancestors.get_mut(node.parent as usize) else { continue };
        node.gains = &node.own_rows * &node.pliancy;
        let mut response = &node.gains * &node.own_rows.transposed();
        for i in 0..DOF {
            response.0[i].0[i] += node.compliance.0[i];
        }
        node.row_masses = response.inverse();
        parent.pliancy = parent.pliancy + node.parent_rows.transposed().sandwich(&node.row_masses);
    }
    for index in (0..nodes.len()).filter(|_| with_mobility) {
        let node = &nodes[index];
        nodes[index].mobility = match nodes.get(node.parent as usize) {
            Some(parent) => node.held_pliancy() + node.transfer().sandwich(&parent.mobility),
            None => node.pliancy,
        };
    }
}

impl Node {
    /// How it moves for each unit impulse while its parent is held.
    pub fn held_pliancy(&self) -> Block {
        self.pliancy - self.gains.transposed().sandwich(&self.row_masses)
    }

    /// Its rows are the impulses that reach the parent for each unit impulse on it.
    pub fn transfer(&self) -> Block {
        Block::default() - &(&self.gains.transposed() * &self.row_masses) * &self.parent_rows
    }

    /// The impulses along the rows of its branch that cancel these speeds.
    #[inline]
    fn resist(&self, speeds: &Column) -> Column {
        -self.row_masses.combine(speeds)
    }

    /// Brings its change up to date with its parent's, and returns the impulses of its branch.
    #[inline]
    fn follow(&mut self, parent_change: &Column) -> Column {
        let impulses =
            self.resist(&(self.residual + &self.gains * &self.load + &self.parent_rows * parent_change));
        self.change = self.pliancy.combine(&self.load) + self.gains.combine(&impulses);
        impulses
    }

    /// For the node under the cursor.
    #[inline]
    pub fn receive(&mut self, impulse: &Column) {
        self.load += *impulse;
        self.pending += *impulse;
        self.change += self.mobility.combine(impulse);
    }
}

/// From the leaves to the roots, where it leaves the cursors.
pub(super) fn gather(nodes: &mut [Node]) {
    for index in (0..nodes.len()).rev() {
        let node = &mut nodes[index];
        if node.parent == NO_SLOT {
            (node.change, node.cursor) = (node.pliancy.combine(&node.load), index as u32);
        } else {
            let impulses = node.resist(&(node.residual + &node.gains * &node.load));
            let (parent, reaction) = (node.parent as usize, node.parent_rows.combine(&impulses));
            nodes[parent].load += reaction;
        }
    }
}

/// From the roots to the leaves. `report` gets each node but the roots, with the impulses of its branch.
pub(super) fn spread(nodes: &mut [Node], mut report: impl FnMut(&Node, &Column)) {
    for index in 0..nodes.len() {
        match nodes.get(nodes[index].parent as usize).map(|parent| parent.change) {
            None => _ = climb(nodes, index as u32),
            Some(parent_change) => {
                let node = &mut nodes[index];
                let impulses = node.follow(&parent_change);
                node.damped += impulses;
                report(node, &impulses);
            }
        }
    }
}

/// Moves the cursor up to the first node that has `target` among its descendants or is it.
fn climb(nodes: &mut [Node], target: u32) -> u32 {
    let root = nodes[target as usize].root as usize;
    let mut at = nodes[root].cursor;
    while !(at..nodes[at as usize].end).contains(&target) {
        let node = &mut nodes[at as usize];
        let pending = std::mem::take(&mut node.pending);
        let reaction = node.parent_rows.combine(&node.resist(&(&node.gains * &pending)));
        at = node.parent;
        nodes[at as usize].receive(&reaction);
    }
    nodes[root].cursor = at;
    at
}

/// Moves the cursor of its tree to `target`.
pub(super) fn seek<'a>(nodes: &'a mut [Node], path: &mut Vec<u32>, target: u32) -> &'a mut Node {
    let (top, mut at) = (climb(nodes, target), target);
    while at != top {
        path.push(at);
        at = nodes[at as usize].parent;
    }
    while let Some(below) = path.pop() {
        let parent_change = nodes[at as usize].change;
        nodes[below as usize].follow(&parent_change);
        at = below;
    }
    let root = nodes[target as usize].root;
    nodes[root as usize].cursor = target;
    &mut nodes[target as usize]
}
