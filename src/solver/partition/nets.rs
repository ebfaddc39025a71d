//! Finding the joints that are too densely looped for a direct solve.
//!
//! A tree factorises without fill. Loops add some, and are solved directly while the work stays within a few times
//! a tree's. Past that, the impulse joints of the graph's 2-core are swept. The trees that hang from it, and all
//! multibody joints, stay direct.

use super::{JobIsland, JointLane};
use crate::arena::{NO_SLOT, find_root};
use crate::math::arrays::Each;
use crate::solver::direct::{MinDegreeOrdering, Pattern};

/// A factorisation's budget of block products: `WORK_PER_JOINT` for each joint (a tree needs 1), plus `FREE_WORK` for
/// the whole component.
const WORK_PER_JOINT: usize = 5;
const FREE_WORK: usize = 200;
/// Replaces `FREE_WORK` for a net that sweeps have failed on. It covers a square net of about 20 knots a side.
const STRAINED_WORK: usize = 20_000;

#[derive(Default)]
pub(super) struct NetFinder {
    /// By body: a union-find forest.
    parents: Vec<u32>,
    /// By body: how many joints it has left, and the XOR of their indices, which identifies the last one.
    remaining: Vec<(u32, u32)>,
    /// The joints of the 2-core, as their component's root and their index.
    core: Vec<(u32, u32)>,
    is_peeled: Vec<bool>,
    /// By body: its node in its component's graph.
    nodes: Vec<u32>,
    edges: Vec<[u32; 2]>,
    ordering: MinDegreeOrdering,
    pattern: Pattern,
}

impl NetFinder {
    /// Clears `is_direct` of the joints that are to be swept.
    pub fn mark(&mut self, joints: &mut [JointLane], bodies: usize, islands: &[JobIsland]) {
        if !self.has_loop(joints, bodies) {
            return;
        }
        self.find_core(joints, bodies);
        self.nodes.clear();
        self.nodes.resize(bodies, NO_SLOT);
        for component in self.core.chunk_by(|a, b| a.0 == b.0) {
            let mut count = 0;
            self.edges.clear();
            self.edges.extend(component.iter().map(|&(_, index)| {
                joints[index as usize].bodies.map(|body| {
                    let node = &mut self.nodes[body as usize];
                    if *node == NO_SLOT {
                        (*node, count) = (count, count + 1);
                    }
                    *node
                })
            }));
            let is_strained = islands[joints[component[0].1 as usize].island as usize].level.has_strained_net;
            let budget =
                WORK_PER_JOINT * component.len() + if is_strained { STRAINED_WORK } else { FREE_WORK };
            if !self.ordering.analyse(count as usize, &self.edges, budget, &mut self.pattern) {
                for &(_, index) in component {
                    let joint = &mut joints[index as usize];
                    joint.kind.is_direct = joint.id.is_link();
                }
            }
        }
    }

    /// A loop through a body that is not dynamic causes no fill, and does not count.
    fn has_loop(&mut self, joints: &[JointLane], bodies: usize) -> bool {
        self.parents.clear();
        self.parents.extend(0..bodies as u32);
        let mut has_loop = false;
        for joint in joints.iter().filter(|joint| joint.dynamic == [true; 2]) {
            let [a, b] = joint.bodies.each(|body| find_root(&mut self.parents, body));
            has_loop |= a == b;
            self.parents[a.max(b) as usize] = a.min(b);
        }
        has_loop
    }

    /// Peels off leaves until none is left.
    fn find_core(&mut self, joints: &[JointLane], bodies: usize) {
        self.remaining.clear();
        self.remaining.resize(bodies, (0, 0));
        self.is_peeled.clear();
        self.is_peeled.extend(joints.iter().map(|joint| joint.dynamic != [true; 2]));
        for (index, joint) in (0..).zip(joints).filter(|(_, joint)| joint.dynamic == [true; 2]) {
            for body in joint.bodies {
                let (count, index_xor) = &mut self.remaining[body as usize];
                (*count, *index_xor) = (*count + 1, *index_xor ^ index);
            }
        }
        for mut leaf in 0..bodies {
            while let (1, index) = self.remaining[leaf] {
                self.is_peeled[index as usize] = true;
                self.remaining[leaf] = (0, 0);
                let [a, b] = joints[index as usize].bodies;
                leaf ^= (a ^ b) as usize;
                let (count, index_xor) = &mut self.remaining[leaf];
                (*count, *index_xor) = (*count - 1, *index_xor ^ index);
            }
        }
        self.core.clear();
        for (index, joint) in (0..).zip(joints).filter(|&(index, _)| !self.is_peeled[index as usize]) {
            self.core.push((find_root(&mut self.parents, joint.bodies[0]), index));
        }
        self.core.sort_unstable();
    }
}
