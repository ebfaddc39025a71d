//! Moving every item at once, for a mesh that deforms.

use super::node::{ChildRef, lanes_of};
use super::{Bvh, Summary};
use crate::math::Aabb;

impl<S: Summary> Bvh<S> {
    /// Gives every item a new box, and keeps the hierarchy. The BVH must have had no edits since it was built, so that
    /// each node follows its parent.
    #[inline]
    pub fn refit_all(&mut self, mut bounds_of: impl FnMut(u32) -> Aabb) {
        for index in (0..self.nodes.len()).rev() {
            let node = &mut self.nodes[index];
            for lane in lanes_of(node.leaves.into()) {
                node.set_lane_bounds(lane, &bounds_of(node.children[lane]));
            }
            let (parent, bounds) = (node.parent, node.bounds());
            if parent != ChildRef::NONE {
                debug_assert!(parent.node() < index);
                self.nodes[parent.node()].set_lane_bounds(parent.lane(), &bounds);
            }
        }
    }
}
