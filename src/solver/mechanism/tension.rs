//! Geometric stiffness, as added inertia.
//!
//! A force F at the arm r resists a body's turn with the stiffness F r, and a taut rope of length L resists its sideways
//! motion with F / L. A light body under a heavy load would oscillate faster than a substep h can follow. So the mass matrix
//! gives each body at least a share of h² times those stiffnesses.

use glamx::DVec3;

use super::{Mechanism, NodeParts};
use crate::articulation::{SpatialInertia, lift};
use crate::joint::LINEAR_AXES;
use crate::math::{DIM, Extremes, Real};
use crate::robotics::{Measurer, Parts, Term};
use crate::solver::SharedWorld;

/// Stability needs a quarter for one body, and a half for a zigzag of many. More would cost angular momentum.
const INERTIA_SHARE: f64 = 0.6;
/// A shorter rope counts as this long, in length units.
const MIN_LENGTH: f64 = 0.01;

impl Mechanism {
    pub(super) fn fill_mass_matrix(&mut self, shared: &SharedWorld, time: f64) {
        self.measure_tension(shared);
        let (share, mut is_stiffened) = (INERTIA_SHARE * time * time, false);
        for (node, stiffness) in
            self.tree.nodes.iter_mut().zip(&self.stiffnesses).filter(|(node, _)| !node.is_anchor)
        {
            let mass = (share * stiffness[0] - node.mass).greater(0.0);
            let moments = (share * stiffness[1] - node.moments).max(DVec3::ZERO);
            if mass > 0.0 || moments != DVec3::ZERO {
                let axes = node.pose.rotation * node.principal_axes;
                node.inertia.add(&SpatialInertia::new(mass, node.center, axes, moments));
                is_stiffened = true;
            }
        }
        self.tree.mass_matrix(&self.system.pattern, &mut self.system.mass);
        if is_stiffened {
            self.tree.weigh();
        }
    }

    /// Sums the stiffnesses from the last forces of the tendons, and of the joints outside the tree.
    fn measure_tension(&mut self, shared: &SharedWorld) {
        let parts = NodeParts { shared, nodes: &self.node_of };
        let (measurer, sums) = (Measurer { tree: &self.tree, parts: &parts }, &mut self.stiffnesses);
        sums.clear();
        let mut pull = |ends: [(u32, DVec3); 2], force: f64, is_rope: bool| {
            sums.resize(self.tree.nodes.len(), [0.0; 2]);
            let length = ends[0].1.distance(ends[1].1).greater(MIN_LENGTH * self.system.length_unit);
            for (node, point) in ends {
                sums[node as usize][0] += if is_rope { force / length } else { 0.0 };
                sums[node as usize][1] += force * point.distance(self.tree.nodes[node as usize].center);
            }
        };
        for entry in self.joints.iter().filter(|entry| entry.child.is_none()) {
            let joint = parts.joint(entry.id);
            let (nodes, frames) = measurer.frames(joint);
            let is_rope = entry.axes.coupled & LINEAR_AXES != 0;
            let limited: Real = joint.drives().limit_forces[..DIM].iter().map(|force| force.abs()).sum();
            pull(
                [0, 1].map(|side| (nodes[side], frames[side].translation)),
                lift(joint.load.force).length() + limited as f64,
                is_rope,
            );
        }
        for device in
            self.devices.iter().map(|rows| parts.device(rows.slot)).filter(|own| own.forces.total != 0.0)
        {
            for term in device.tendon().iter().flat_map(|tendon| &tendon.terms) {
                if let Term::Span { ends, coefficient, .. } = term {
                    pull(
                        ends.map(|end| measurer.locate(end)),
                        (device.forces.total * coefficient).abs() as f64,
                        true,
                    );
                }
            }
        }
    }
}
