//! Geometric stiffness, as added inertia.
//!
//! A force F at the arm r resists a body's turn with the stiffness F r, and a taut rope of length L resists its sideways
//! motion with F / L. A light body under a heavy load would oscillate faster than a substep h can follow. So the mass matrix
//! gives each body at least a share of h² times those stiffnesses.

use std::ops::Range;

use glamx::DVec3;

use super::rows::{Row, System};
use super::{Mechanism, NodeParts};
use crate::articulation::{Node, SpatialInertia, lift};
use crate::joint::LINEAR_AXES;
use crate::math::{DIM, Extremes, Real};
use crate::robotics::{Measurer, Parts, Term};
use crate::solver::SharedWorld;

/// Stability needs a quarter for one body, and a half for a zigzag of many. More would cost angular momentum.
const INERTIA_SHARE: f64 = 0.6;
/// A solve is repeated if h² times a body's stiffness is this many times the inertia that it had. From 4 on it is unstable.
const MAX_TENSION: f64 = 2.5;
/// A shorter rope counts as this long, in length units.
const MIN_LENGTH: f64 = 0.01;

#[derive(Default)]
pub(super) struct Scratch {
    /// By node: the stiffnesses that the last solve had.
    allowed: Vec<[f64; 2]>,
    matrix: Vec<f64>,
}

/// Which forces the stiffnesses come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Forces {
    /// Those that the joints and tendons have kept.
    Kept,
    /// Those of the rows that have just been solved.
    Solved,
}

/// The mass and the least moment of inertia.
fn least_inertias(node: &Node) -> [f64; 2] {
    [node.mass, node.moments.x.lesser(node.moments.y).lesser(node.moments.z)]
}

/// The inertia that a node lacks for its stiffnesses, if any.
#[inline]
fn lacking_inertia(node: &Node, stiffness: [f64; 2], time: f64) -> Option<SpatialInertia> {
    let ([mass, moment], own) =
        (stiffness.map(|own| INERTIA_SHARE * time * time * own), least_inertias(node));
    (!node.is_anchor && (mass > own[0] || moment > own[1])).then(|| {
        let (mass, moments) = ((mass - node.mass).greater(0.0), (moment - node.moments).max(DVec3::ZERO));
        SpatialInertia::new(mass, node.center, node.pose.rotation * node.principal_axes, moments)
    })
}

impl System {
    /// The rows that are left of those that were added at `ids`.
    fn rows_among(&self, ids: Range<u32>) -> &[Row] {
        let [start, end] = [ids.start, ids.end].map(|id| self.rows.partition_point(|row| row.id < id));
        &self.rows[start..end]
    }
}

impl Mechanism {
    pub(super) fn fill_mass_matrix(&mut self, time: f64) {
        self.is_stiffened = false;
        for (node, &stiffness) in self.tree.nodes.iter_mut().zip(&self.stiffnesses) {
            if let Some(inertia) = lacking_inertia(node, stiffness, time) {
                node.inertia.add(&inertia);
                self.is_stiffened = true;
            }
        }
        self.tree.mass_matrix(&self.system.pattern, &mut self.system.mass);
        if self.is_stiffened {
            self.tree.weigh();
        }
    }

    /// Raises the stiffnesses to those of the solve just made, with the tree's joints, if it found far more tension than
    /// it allowed for. Returns whether it did.
    pub(super) fn raise_tension(&mut self, shared: &SharedWorld) -> bool {
        let (time, count) = (self.system.time, self.tree.nodes.len());
        std::mem::swap(&mut self.stiffnesses, &mut self.tension.allowed);
        self.measure_tension(shared, Forces::Solved);
        self.stiffnesses.resize(count, [0.0; 2]);
        self.tension.allowed.resize(count, [0.0; 2]);
        self.add_tree_tension();
        let mut is_short = false;
        for ((node, found), allowed) in
            self.tree.nodes.iter().zip(&mut self.stiffnesses).zip(&self.tension.allowed)
        {
            for (kind, own) in least_inertias(node).into_iter().enumerate().filter(|_| !node.is_anchor) {
                let had = (own / (time * time)).greater(INERTIA_SHARE * allowed[kind]);
                is_short |= found[kind] > MAX_TENSION * had;
                found[kind] = found[kind].greater(allowed[kind]);
            }
        }
        if !is_short {
            std::mem::swap(&mut self.stiffnesses, &mut self.tension.allowed);
        }
        is_short
    }

    /// The kinetic energy of the added inertia.
    pub(super) fn added_energy(&self) -> f64 {
        let energy = |(node, &stiffness): (&Node, _)| {
            let inertia = lacking_inertia(node, stiffness, self.system.time)?;
            Some(0.5 * inertia.times(&node.velocity).dot(&node.velocity))
        };
        self.tree.nodes.iter().zip(&self.stiffnesses).filter_map(energy).sum()
    }

    /// The tree's joints have no rows, so their forces take a pass of inverse dynamics.
    fn add_tree_tension(&mut self) {
        self.find_tree_wrenches();
        self.apply_loads(self.system.time);
        for (index, node) in self.tree.nodes.iter().enumerate().filter(|(_, node)| node.joint.is_some()) {
            let (force, point) = (self.tree.joint_wrench(index).linear.length(), node.anchor);
            for end in [index, node.parent as usize] {
                self.stiffnesses[end][1] += force * point.distance(self.tree.nodes[end].center);
            }
        }
    }

    /// Adds to the mass matrix the inertia that the correction's own forces call for. Returns whether there was any.
    pub(super) fn stiffen_correction(&mut self, shared: &SharedWorld) -> bool {
        self.measure_tension(shared, Forces::Solved);
        self.stiffnesses.resize(self.tree.nodes.len(), [0.0; 2]);
        let mut is_short = false;
        for (node, &stiffness) in self.tree.nodes.iter_mut().zip(&self.stiffnesses) {
            let inertia = lacking_inertia(node, stiffness, self.system.time);
            is_short |= inertia.is_some();
            node.inertia = inertia.unwrap_or(SpatialInertia::ZERO);
        }
        if is_short {
            self.tree.mass_matrix(&self.system.pattern, &mut self.tension.matrix);
            self.system.mass.iter_mut().zip(&self.tension.matrix).for_each(|(entry, added)| *entry += added);
        }
        self.tree.weigh();
        is_short
    }

    /// Sums the stiffnesses from the forces of the tendons, and of the joints outside the tree.
    pub(super) fn measure_tension(&mut self, shared: &SharedWorld, forces: Forces) {
        let (parts, system) = (NodeParts { shared, nodes: &self.node_of }, &self.system);
        let (measurer, sums) = (Measurer { tree: &self.tree, parts: &parts }, &mut self.stiffnesses);
        sums.clear();
        let mut pull = |ends: [(u32, DVec3); 2], force: f64, is_rope: bool| {
            sums.resize(self.tree.nodes.len(), [0.0; 2]);
            let length = ends[0].1.distance(ends[1].1).greater(MIN_LENGTH * system.length_unit);
            for (node, point) in ends {
                sums[node as usize][0] += if is_rope { force / length } else { 0.0 };
                sums[node as usize][1] += force * point.distance(self.tree.nodes[node as usize].center);
            }
        };
        for entry in self.joints.iter().filter(|entry| entry.child.is_none()) {
            let joint = parts.joint(entry.id);
            let (nodes, frames) = measurer.frames(joint);
            let is_rope = entry.axes.coupled & LINEAR_AXES != 0;
            let force = if forces == Forces::Kept {
                let drives = joint.drives();
                let driven = drives.limit_forces[..DIM].iter().chain(&drives.motor_forces[..DIM]);
                lift(joint.load.force).length() + driven.map(|force| force.abs()).sum::<Real>() as f64
            } else {
                let rows = system.rows_among(entry.rows[0]..entry.rows[1]).iter();
                let wrenches = rows.filter_map(|row| system.wrenches_of(row).next());
                wrenches.map(|term| term.1.linear).sum::<DVec3>().length()
            };
            pull([0, 1].map(|side| (nodes[side], frames[side].translation)), force, is_rope);
        }
        for rows in &self.devices {
            let device = parts.device(rows.slot);
            let force = if forces == Forces::Kept {
                device.forces.total as f64
            } else {
                system.rows_among(rows.all.clone()).iter().map(|row| row.impulse).sum::<f64>() / system.time
            };
            for term in device.tendon().filter(|_| force != 0.0).iter().flat_map(|tendon| &tendon.terms) {
                if let Term::Span { ends, coefficient, .. } = term {
                    pull(ends.map(|end| measurer.locate(end)), (force * *coefficient as f64).abs(), true);
                }
            }
        }
    }
}
