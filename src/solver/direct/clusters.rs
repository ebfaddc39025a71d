//! Finding the clusters, which are the connected sets of direct constraints, and packing clusters with the same graph
//! into groups.
//!
//! A cluster's numbering follows from the order of its own constraints, and lanes do not affect each other. So it
//! gives the same bits in any group.

use super::group::{BatchLane, Group, RowLayout};
use super::ordering::MinDegreeOrdering;
use crate::arena::{NO_SLOT, find_root};
use crate::math::arrays::Each;
use crate::math::lanes::MAX_DOUBLES;
use crate::solver::bodies::BodyFlags;

/// A constraint that is solved directly.
#[derive(Clone, Copy)]
pub(super) struct DirectConstraint {
    pub row_layout: RowLayout,
    pub source: BatchLane,
    /// Solver indices.
    pub bodies: [u32; 2],
    pub dynamic: [bool; 2],
    pub yields: [bool; 2],
}

impl DirectConstraint {
    fn dynamic_body(&self) -> u32 {
        self.bodies[usize::from(!self.dynamic[0])]
    }
}

/// What the clusters of a group have in common, for one constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ClusterEdge {
    row_layout: RowLayout,
    /// `NO_SLOT` for a side that is not dynamic. A dynamic body is a node even if this constraint cannot move it, so
    /// that no other cluster writes its velocity meanwhile.
    nodes: [u32; 2],
    yields: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cluster {
    /// A hash of the cluster's edges.
    hash: u64,
    meets_sweep: bool,
    /// Its range of `Clusters::order` and of `Clusters::edges`.
    start: u32,
    end: u32,
    nodes: u32,
}

#[derive(Default)]
pub(super) struct Clusters {
    constraints: Vec<DirectConstraint>,
    /// How many of `constraints` are in groups.
    grouped: usize,
    /// By body: a union-find forest, and at each root the group and the lane of its cluster, or `NO_SLOT`.
    parents: Vec<u32>,
    group_lanes: Vec<(u32, u8)>,
    /// The groups from `used` on are kept only for their memory.
    groups: Vec<Group>,
    used: usize,

    /// Each constraint's root body and its index in `constraints`.
    order: Vec<(u32, u32)>,
    edges: Vec<ClusterEdge>,
    found: Vec<Cluster>,
    /// By body: its node in its cluster, while that is being numbered.
    nodes: Vec<u32>,
    graph: Vec<[u32; 2]>,
    ordering: MinDegreeOrdering,
}

impl Clusters {
    pub fn clear(&mut self) {
        self.constraints.clear();
        (self.grouped, self.used) = (0, 0);
    }

    pub fn add(&mut self, constraint: DirectConstraint) {
        self.constraints.push(constraint);
    }

    pub fn groups(&mut self) -> &mut [Group] {
        &mut self.groups[..self.used]
    }

    /// Makes fresh groups of the clusters that have gained a constraint. `flags` are those of the job's bodies, and a
    /// group has `width` lanes.
    pub fn regroup(&mut self, flags: &[BodyFlags], width: usize) {
        if self.grouped == self.constraints.len() {
            return;
        }
        if self.grouped == 0 {
            self.parents.clear();
            self.parents.extend(0..flags.len() as u32);
            self.group_lanes.clear();
            self.group_lanes.resize(flags.len(), (NO_SLOT, 0));
            self.nodes.resize(self.nodes.len().max(flags.len()), NO_SLOT);
        }
        self.merge();
        self.number(flags);
        self.found.sort_unstable();
        let mut first = 0;
        while let Some(&model) = self.found.get(first) {
            let is_like = |other: &&Cluster| {
                other.meets_sweep == model.meets_sweep && self.edges_of(other) == self.edges_of(&model)
            };
            let end = first + 1 + self.found[first + 1..].iter().take_while(is_like).count();
            for start in (first..end).step_by(width) {
                self.make_group(start..end.min(start + width), start > first, flags);
            }
            first = end;
        }
    }

    /// Merges the clusters that the new constraints connect, and takes those clusters out of their groups.
    fn merge(&mut self) {
        for constraint in &self.constraints[self.grouped..] {
            let sides = [0, 1].each(|side| {
                if constraint.dynamic[side] { constraint.bodies[side] } else { constraint.dynamic_body() }
            });
            let [a, b] = sides.each(|body| find_root(&mut self.parents, body));
            for root in [a, b] {
                let (group, lane) = std::mem::replace(&mut self.group_lanes[root as usize], (NO_SLOT, 0));
                if group != NO_SLOT {
                    self.groups[group as usize].retire(lane.into());
                }
            }
            self.parents[a.max(b) as usize] = a.min(b);
        }
        self.grouped = self.constraints.len();
    }

    /// Lists the clusters that have no group, with their edges.
    fn number(&mut self, flags: &[BodyFlags]) {
        self.order.clear();
        for (index, constraint) in (0..).zip(&self.constraints) {
            let root = find_root(&mut self.parents, constraint.dynamic_body());
            if self.group_lanes[root as usize].0 == NO_SLOT {
                self.order.push((root, index));
            }
        }
        self.order.sort_unstable();
        self.edges.clear();
        self.found.clear();
        for cluster in self.order.chunk_by(|a, b| a.0 == b.0) {
            let constraints = || cluster.iter().map(|&(_, index)| &self.constraints[index as usize]);
            let (start, mut count, mut hash, mut all) =
                (self.edges.len() as u32, 0, 0_u64, BodyFlags::empty());
            for &DirectConstraint { row_layout, bodies, dynamic, yields, .. } in constraints() {
                let mut nodes = [NO_SLOT; 2];
                for side in (0..2).filter(|&side| dynamic[side]) {
                    let node = &mut self.nodes[bodies[side] as usize];
                    if *node == NO_SLOT {
                        (*node, count) = (count, count + 1);
                    }
                    nodes[side] = *node;
                    all |= flags[bodies[side] as usize];
                }
                for word in [nodes[0], nodes[1], row_layout.digest()] {
                    hash = (hash.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                }
                self.edges.push(ClusterEdge { row_layout, nodes, yields });
            }
            constraints()
                .flat_map(|constraint| constraint.bodies)
                .for_each(|body| self.nodes[body as usize] = NO_SLOT);
            let meets_sweep = all.intersects(
                BodyFlags::HAS_CONTACT
                    | BodyFlags::HAS_SWEPT_JOINT
                    | BodyFlags::IS_GYROSCOPE
                    | BodyFlags::FEELS_SOFT_BODY,
            );
            self.found.push(Cluster { hash, meets_sweep, start, end: self.edges.len() as u32, nodes: count });
        }
    }

    fn edges_of(&self, cluster: &Cluster) -> &[ClusterEdge] {
        &self.edges[cluster.start as usize..cluster.end as usize]
    }

    /// `clusters` are indices into `found`. With `repeats`, the previous group has the same graph.
    fn make_group(&mut self, clusters: std::ops::Range<usize>, repeats: bool, flags: &[BodyFlags]) {
        if self.used == self.groups.len() {
            self.groups.push(Group::default());
        }
        let (clusters, (earlier, later)) = (&self.found[clusters], self.groups.split_at_mut(self.used));
        let (group, model) = (&mut later[0], clusters[0]);
        let edges = &self.edges[model.start as usize..model.end as usize];
        match earlier.last().filter(|_| repeats) {
            Some(last) => group.pattern.clone_from(&last.pattern),
            None => {
                self.graph.clear();
                self.graph
                    .extend(edges.iter().filter(|edge| edge.yields == [true; 2]).map(|edge| edge.nodes));
                self.ordering.analyse(model.nodes as usize, &self.graph, usize::MAX, &mut group.pattern);
            }
        }
        (group.live, group.nodes) = ((1 << clusters.len()) - 1, model.nodes as usize);
        group.width = clusters.len();
        (group.is_fresh, group.is_factored, group.meets_sweep) = (true, false, model.meets_sweep);
        group.spare_blocks = group.pattern.longest_column();
        group.bodies.clear();
        group.bodies.resize(group.nodes, [0; MAX_DOUBLES]);
        group.is_assembled.clear();
        group.is_assembled.resize(group.pattern.rows.len(), false);
        group.terms.clear();
        group.row_kinds.clear();
        for (index, edge) in edges.iter().enumerate() {
            let of =
                |cluster: &Cluster| &self.constraints[self.order[cluster.start as usize + index].1 as usize];
            let (&DirectConstraint { bodies: [first, second], source, .. }, others) =
                (of(&model), &clusters[1..]);
            let (mut bodies, mut sources) =
                ([[first; MAX_DOUBLES], [second; MAX_DOUBLES]], [source; MAX_DOUBLES]);
            for (lane, constraint) in (1..).zip(others.iter().map(of)) {
                ([bodies[0][lane], bodies[1][lane]], sources[lane]) = (constraint.bodies, constraint.source);
            }
            for side in (0..2).filter(|&side| edge.nodes[side] != NO_SLOT) {
                group.bodies[group.pattern.positions[edge.nodes[side] as usize] as usize] = bodies[side];
            }
            let nodes = [edge.yields[0].then_some(edge.nodes[0]), edge.yields[1].then_some(edge.nodes[1])];
            group.add_term(edge.row_layout, nodes, bodies, sources);
        }
        let tumbles = |&body: &u32| flags[body as usize].contains(BodyFlags::TUMBLES);
        group.depends_on_poses = edges.iter().any(|edge| matches!(edge.row_layout, RowLayout::Joint(_)))
            || group.bodies.as_flattened().iter().any(tumbles);
        for (lane, cluster) in (0..).zip(clusters) {
            self.group_lanes[self.order[cluster.start as usize].0 as usize] = (self.used as u32, lane);
        }
        self.used += 1;
    }
}
