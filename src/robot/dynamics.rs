//! A robot's tree at its present state, with the degrees of freedom that its file has.
//!
//! They differ from the solver's in two ways. A ball or a free joint turns about its child's axes, and a free joint's slide
//! is that of its body's origin.

use glamx::{DPose3, DVec3};

use super::file::JointKind;
use super::insert::free_axes;
use super::{Instance, JointRef};
use crate::articulation::{Mount, Pattern, Spatial, Tree, WORLD_NODE, lift, lift_pose};
use crate::body::BodyHandle;
use crate::error::{Error, Result};
use crate::joint::{ALL_AXES, AxisDynamics, Joint, axes_of};
use crate::math::{DIM, Real};
use crate::objects::Objects;
use crate::robotics::{Gradient, WorldParts};

pub(super) struct Posed<'a> {
    pub tree: Tree,
    pub parts: WorldParts<'a>,
    /// By link.
    pub nodes: Vec<u32>,
    /// By degree of freedom.
    pub dynamics: Vec<AxisDynamics>,
}

/// A mass matrix, with the armatures.
pub(super) struct MassMatrix {
    pub pattern: Pattern,
    pub entries: Vec<f64>,
}

pub(super) fn gone(error: Error) -> Error {
    error.renamed("a part of the robot")
}

impl Instance {
    pub(super) fn live_body(&self, objects: &Objects, link: usize) -> Result<Option<BodyHandle>> {
        self.bodies[link].map(|body| objects.body(body).map(|_| body).map_err(gone)).transpose()
    }

    pub(super) fn live_joint<'a>(&self, objects: &'a Objects, link: usize) -> Result<Option<&'a Joint>> {
        self.joints[link]
            .map(|joint| joint.id(objects).map(|id| &objects.joints[id]).map_err(gone))
            .transpose()
    }

    /// With `frees_roots`, a root that is not dynamic has its six degrees of freedom all the same.
    pub(super) fn posed<'a>(&self, objects: &'a Objects, frees_roots: bool) -> Result<Posed<'a>> {
        let robot = &*self.robot;
        let mut posed = Posed {
            tree: Tree::default(),
            parts: WorldParts { objects, nodes: Vec::new() },
            nodes: Vec::new(),
            dynamics: Vec::new(),
        };
        let near = self.bodies.last().copied().flatten().and_then(|body| objects.bodies.get(body));
        posed.tree.begin(near.map_or(DVec3::ZERO, |body| lift(body.pose.translation)));
        for (index, link) in robot.links.iter().enumerate() {
            let Some(handle) = self.live_body(objects, index)? else {
                posed.nodes.push(WORLD_NODE);
                continue;
            };
            let (body, joint) = (&objects.bodies[handle.slot], self.live_joint(objects, index)?);
            let is_root = robot.is_root(link) && (frees_roots || body.body_type.is_dynamic());
            let node = if is_root || robot.is_jointed(link) {
                let kind = link.joint.map(|joint| robot.model.joints[joint].kind);
                let (parent, frames) = match kind {
                    _ if is_root => (WORLD_NODE, [robot.shift, DPose3::IDENTITY]),
                    Some(JointKind::Free) => (posed.nodes[link.parent], [DPose3::IDENTITY; 2]),
                    _ => (posed.nodes[link.parent], robot.frames_of(link)),
                };
                let above = objects
                    .bodies
                    .at(posed.tree.nodes[parent as usize].body)
                    .map_or(DPose3::IDENTITY, |body| lift_pose(&body.pose));
                let offset = (above * frames[0]).inverse() * lift_pose(&body.pose) * frames[1];
                let free = kind.map_or(0, free_axes);
                let has_angle = matches!(kind, Some(JointKind::Hinge | JointKind::Planar));
                let angle = joint
                    .filter(|_| has_angle)
                    .map_or(0.0, |joint| joint.position(&objects.bodies, DIM) as f64);
                posed.dynamics.extend(
                    axes_of(free)
                        .map(|axis| joint.map_or(AxisDynamics::NONE, |joint| joint.drives().dynamics[axis])),
                );
                let id = self.joints[index].and_then(|joint: JointRef| joint.id(objects).ok());
                let offset = DPose3::from_parts(offset.translation, offset.rotation.normalize());
                posed.tree.add(
                    handle.slot,
                    body,
                    Mount { parent, joint: id, frames, offset, angle, locked: ALL_AXES & !free },
                )
            } else {
                posed.tree.add_anchor(handle.slot, body)
            };
            posed.nodes.push(node);
            posed.parts.nodes.push((handle.slot, node));
        }
        posed.parts.nodes.sort_unstable();
        posed.place();
        for index in 1..posed.tree.nodes.len() {
            let node = &posed.tree.nodes[index];
            posed.tree.nodes[index].velocity = posed.tree.twist_of(&objects.bodies[node.body], node.center);
        }
        Ok(posed)
    }

    /// Rows of the model's velocities: three for the velocity of a point of a link, and three for its spin.
    pub fn jacobian(&self, objects: &Objects, link: usize, local_point: DVec3) -> Result<Vec<f64>> {
        let Posed { tree, nodes, .. } = self.posed(objects, true)?;
        let (node, count) = (&tree.nodes[nodes[link] as usize], tree.dofs.len());
        let (point, mut rows, mut dof) =
            (node.pose * local_point, vec![0.0; 6 * count], node.last_dof as usize);
        while let Some(own) = tree.dofs.get(dof) {
            let column =
                own.twist.velocity_at(point).to_array().into_iter().chain(own.twist.angular.to_array());
            column.enumerate().for_each(|(row, value)| rows[row * count + dof] = value);
            dof = own.parent as usize;
        }
        Ok(rows)
    }

    /// In full, row by row.
    pub fn mass_matrix(&self, objects: &Objects) -> Result<Vec<f64>> {
        let mut posed = self.posed(objects, true)?;
        let (MassMatrix { pattern, entries }, count) = (posed.mass_matrix(), posed.tree.dofs.len());
        crate::memory::admit_each(count, count * size_of::<f64>())?;
        let mut dense = vec![0.0; count * count];
        for row in 0..count {
            for (&column, &entry) in pattern.path(row as u32).iter().zip(&entries[pattern.row(row as u32)]) {
                (dense[row * count + column as usize], dense[column as usize * count + row]) = (entry, entry);
            }
        }
        Ok(dense)
    }

    /// Without accelerations: the forces of gravity and of the velocities' products. With them: all the force that the
    /// joints need, given their armatures, springs and damping and the bodies' gravity scales.
    pub fn inverse_dynamics(
        &self,
        objects: &Objects,
        gravity: DVec3,
        accelerations: Option<&[Real]>,
    ) -> Result<Vec<f64>> {
        let Posed { mut tree, dynamics, .. } = self.posed(objects, true)?;
        let (mut rates, mut forces) = (Vec::new(), Vec::new());
        tree.measure_rates(&mut rates);
        tree.weigh();
        for node in &mut tree.nodes[1..] {
            let scale =
                if accelerations.is_some() { objects.bodies[node.body].gravity_scale as f64 } else { 1.0 };
            node.load = Spatial::force(gravity * (node.mass * scale), node.center);
        }
        let wanted = |dof: usize| accelerations.map_or(0.0, |all| all[dof] as f64);
        tree.bias(|dof| [rates[dof], wanted(dof)], &mut forces);
        for (index, (dof, own)) in
            tree.dofs.iter().zip(dynamics).enumerate().filter(|_| accelerations.is_some())
        {
            let node = &tree.nodes[dof.node as usize];
            let position = match dof.axis as usize {
                axis @ 0..3 => node.offset.translation[axis],
                _ if node.is_hinged() => node.angle,
                axis => crate::articulation::turn_angle(node.offset.rotation)[axis - 3],
            };
            forces[index] += own.armature as f64 * wanted(index)
                + own.damping as f64 * rates[index]
                + own.stiffness as f64 * (position - own.rest_position as f64);
        }
        Ok(forces)
    }
}

impl Posed<'_> {
    pub fn place(&mut self) {
        self.tree.place();
        for index in 0..self.tree.dofs.len() {
            let (dof, tree) = (self.tree.dofs[index], &self.tree);
            let node = &tree.nodes[dof.node as usize];
            if dof.axis >= 3 && !node.is_hinged() {
                self.tree.dofs[index].twist = Spatial::twist(
                    node.pose.rotation * DVec3::AXES[dof.axis as usize - 3],
                    DVec3::ZERO,
                    node.anchor,
                );
            }
        }
    }

    pub fn mass_matrix(&mut self) -> MassMatrix {
        let (mut pattern, mut entries) = (Pattern::default(), Vec::new());
        pattern.begin(self.tree.dofs.iter().map(|dof| dof.parent));
        pattern.finish();
        self.tree.weigh();
        self.tree.mass_matrix(&pattern, &mut entries);
        (0..)
            .zip(&self.dynamics)
            .for_each(|(dof, own)| entries[pattern.diagonal(dof)] += own.armature as f64);
        MassMatrix { pattern, entries }
    }

    /// A gradient as one number for each degree of freedom.
    pub fn spread(&mut self, gradient: &Gradient) -> Vec<f64> {
        let (mut wrenches, mut row) = (vec![Spatial::ZERO; self.tree.nodes.len()], Vec::new());
        gradient.wrenches.iter().for_each(|&(node, wrench)| wrenches[node as usize] += wrench);
        self.tree.project(|node| wrenches[node], &mut row);
        gradient.dofs.iter().for_each(|&(dof, factor)| row[dof as usize] += factor);
        row
    }
}
