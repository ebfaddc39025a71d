//! Splitting islands into their connected components, by union-find over the step's contact and joint edges.

use super::{Islands, SubstepLevel};
use crate::arena::{NO_SLOT, SlotSet, find_root};
use crate::contact::ContactEdge;
use crate::joint::JointEdge;

/// An island that cannot sleep yet is split at this interval: often enough for a resting component to get away from a
/// moving one, and seldom enough that a churning pile does not pay for a split in every step.
const STEPS_BETWEEN_SPLITS: u32 = 16;

#[derive(Default)]
pub(super) struct SplitScratch {
    islands: SlotSet,
    /// The bodies of the islands being split, each with its island's substep level.
    bodies: Vec<(u32, SubstepLevel)>,
    /// The union-find parent of each body slot. A root is its own parent.
    parents: Vec<u32>,
}

impl Islands {
    /// Splits the awake islands that are due. With `activity_known`, which says that `last_active_step` is current,
    /// also splits the islands that are about to sleep. Returns whether there were any.
    pub(super) fn split_requested(
        &mut self,
        contact_edges: &[ContactEdge],
        (joint_edges, soft_links): (&[JointEdge], &[[u32; 2]]),
        activity_known: bool,
    ) -> bool {
        let mut scratch = std::mem::take(&mut self.scratch);
        for &slot in self.needs_split.iter() {
            let island = &self.islands[slot];
            let due = self.step.wrapping_sub(island.last_connected_step) >= STEPS_BETWEEN_SPLITS;
            if self.awake.contains(island.first)
                && (due || activity_known && island.last_active_step != self.step)
            {
                scratch.islands.insert(slot);
            }
        }
        let any = !scratch.islands.is_empty();
        if any {
            self.find_components(&mut scratch, contact_edges, (joint_edges, soft_links));
            self.regroup(&mut scratch);
        }
        self.scratch = scratch;
        any
    }

    fn find_components(
        &self,
        scratch: &mut SplitScratch,
        contact_edges: &[ContactEdge],
        (joint_edges, soft_links): (&[JointEdge], &[[u32; 2]]),
    ) {
        scratch.parents.resize(self.nodes.len(), NO_SLOT);
        for &island in scratch.islands.iter() {
            let mut member = self.islands[island].first;
            while member != NO_SLOT {
                scratch.bodies.push((member, self.substep_level(island)));
                scratch.parents[member as usize] = member;
                member = self.nodes[member as usize].next;
            }
        }
        let touching =
            contact_edges.iter().filter(|edge| edge.joins_dynamic_bodies()).map(|edge| edge.bodies);
        let joined = joint_edges.iter().filter(|edge| edge.dynamic == [true; 2]).map(|edge| edge.bodies);
        for bodies in touching.chain(joined).chain(soft_links.iter().copied()) {
            if scratch.islands.contains(self.island_of(bodies[0])) {
                let [a, b] = bodies.map(|body| find_root(&mut scratch.parents, body));
                scratch.parents[a.max(b) as usize] = a.min(b);
            }
        }
    }

    fn regroup(&mut self, scratch: &mut SplitScratch) {
        for &island in scratch.islands.iter() {
            self.free_island(island);
        }
        scratch.islands.clear();
        for &(body, substep_level) in &scratch.bodies {
            if scratch.parents[body as usize] == body {
                let island = self.new_island(substep_level);
                self.link_body(body, island);
            }
        }
        for (body, _) in scratch.bodies.drain(..) {
            let root = find_root(&mut scratch.parents, body);
            if root != body {
                self.link_body(body, self.island_of(root));
            }
        }
    }
}
