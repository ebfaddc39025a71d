//! Splitting needs_split islands into their connected pieces, by union-find over the step's touches and joint_edges.

use super::{Islands, SubstepLevel};
use crate::arena::{NO_SLOT, SlotSet, root_of};
use crate::contact::ContactEdge;
use crate::joint::JointEdge;

/// An island that cannot sleep yet is split this seldom: soon enough for a calm piece to get away from a
/// restless one, and seldom enough that a churning pile does not pay for it in every step.
const STEPS_BETWEEN_SPLITS: u32 = 16;

#[derive(Default)]
pub(super) struct Scratch {
    islands: SlotSet,
    /// Each with its island's substep level.
    bodies: Vec<(u32, SubstepLevel)>,
    /// By body slot: another body of its piece, or itself at the root.
    parents: Vec<u32>,
}

impl Islands {
    /// Splits the awake islands that are due, and those about to sleep if `restless_at` is current. Returns
    /// whether there were any.
    pub(super) fn split_requested(
        &mut self,
        touches: &[ContactEdge],
        joint_edges: &[JointEdge],
        restless_known: bool,
    ) -> bool {
        let mut scratch = std::mem::take(&mut self.scratch);
        for &slot in self.needs_split.iter() {
            let island = &self.islands[slot];
            let due = self.step.wrapping_sub(island.whole_at) >= STEPS_BETWEEN_SPLITS;
            if self.awake.contains(island.first) && (due || restless_known && island.restless_at != self.step)
            {
                scratch.islands.insert(slot);
            }
        }
        let any = !scratch.islands.is_empty();
        if any {
            self.find_pieces(&mut scratch, touches, joint_edges);
            self.regroup(&mut scratch);
        }
        self.scratch = scratch;
        any
    }

    fn find_pieces(&self, scratch: &mut Scratch, touches: &[ContactEdge], joint_edges: &[JointEdge]) {
        scratch.parents.resize(self.members.len(), NO_SLOT);
        for &island in scratch.islands.iter() {
            let mut member = self.islands[island].first;
            while member != NO_SLOT {
                scratch.bodies.push((member, self.substep_level(island)));
                scratch.parents[member as usize] = member;
                member = self.members[member as usize].next;
            }
        }
        let touching = touches.iter().filter(|touch| touch.joins_dynamic_bodies()).map(|touch| touch.bodies);
        let joined = joint_edges.iter().filter(|tie| tie.dynamic == [true; 2]).map(|tie| tie.bodies);
        for bodies in touching.chain(joined) {
            if scratch.islands.contains(self.island_of(bodies[0])) {
                let [a, b] = bodies.map(|body| root_of(&mut scratch.parents, body));
                scratch.parents[a.max(b) as usize] = a.min(b);
            }
        }
    }

    fn regroup(&mut self, scratch: &mut Scratch) {
        for &island in scratch.islands.iter() {
            self.free_island(island);
        }
        scratch.islands.clear();
        for &(body, substep_level) in &scratch.bodies {
            if scratch.parents[body as usize] == body {
                let island = self.new_island(substep_level);
                self.enter(body, island);
            }
        }
        for (body, _) in scratch.bodies.drain(..) {
            let root = root_of(&mut scratch.parents, body);
            if root != body {
                self.enter(body, self.island_of(root));
            }
        }
    }
}
