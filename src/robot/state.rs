//! Reading and writing a robot's positions, velocities, forces and controls, in the order of its file.

use glamx::{DPose3, DQuat, DVec3};

use super::dynamics::Posed;
use super::file::{Activation, JointKind, Keyframe};
use super::insert::free_axes;
use super::{Instance, real, unit_pose};
use crate::articulation::{Node, lift_pose, lower, turn_by};
use crate::error::{self, Error, Result};
use crate::joint::{Drives, axes_of};
use crate::math::{DIM, Real};
use crate::objects::Objects;
use crate::shape::MAX_EXTENT;
use crate::world::World;

/// Checks that there are `len` numbers, none of which can overflow a pose.
pub fn check_list(argument: &'static str, values: &[Real], len: usize) -> Result<()> {
    if values.len() != len {
        return Err(Error::invalid("count", format_args!("must be {len}, got {}", values.len())));
    }
    match values.iter().position(|value| value.is_nan() || value.abs() > MAX_EXTENT) {
        Some(bad) => Err(Error::invalid(
            argument,
            format_args!("must be within {MAX_EXTENT:e} of zero, got {}", values[bad]),
        )
        .element(argument, bad)),
        None => Ok(()),
    }
}

/// From w, x, y and z of any length. Zeros are no turn.
fn rotation_of(numbers: &[f64]) -> DQuat {
    let rotation = DQuat::from_xyzw(numbers[1], numbers[2], numbers[3], numbers[0]);
    if rotation.length_squared() > 1e-30 { rotation.normalize() } else { DQuat::IDENTITY }
}

pub(super) fn numbers_of(rotation: DQuat) -> [f64; 4] {
    [rotation.w, rotation.x, rotation.y, rotation.z]
}

fn widened(values: &[Real]) -> Vec<f64> {
    values.iter().map(|&value| value as f64).collect()
}

impl Instance {
    pub fn positions(&self, objects: &Objects) -> Result<Vec<f64>> {
        Ok(self.positions_in(&self.posed(objects, true)?))
    }

    pub(super) fn positions_in(&self, posed: &Posed) -> Vec<f64> {
        let mut list = Vec::with_capacity(self.robot.lens()[0]);
        for (joint, &link) in self.robot.model.joints.iter().zip(&self.robot.link_of_joint) {
            let Node { offset, angle, .. } = &posed.tree.nodes[posed.nodes[link] as usize];
            match joint.kind {
                JointKind::Free => {
                    list.extend(offset.translation.to_array().into_iter().chain(numbers_of(offset.rotation)))
                }
                JointKind::Ball => list.extend(numbers_of(offset.rotation)),
                JointKind::Slide => list.push(offset.translation.x + joint.reference),
                JointKind::Hinge => list.push(angle + joint.reference),
                JointKind::Planar => list.extend([offset.translation.y, offset.translation.z, *angle]),
            }
        }
        list
    }

    pub fn velocities(&self, objects: &Objects) -> Result<Vec<f64>> {
        let mut rates = Vec::new();
        self.posed(objects, true)?.tree.measure_rates(&mut rates);
        Ok(rates)
    }

    pub fn set_positions(&self, world: &mut World, values: &[Real]) -> Result<()> {
        check_list("values", values, self.robot.lens()[0])?;
        self.set_state(world, &widened(values), &[])
    }

    pub fn set_velocities(&self, world: &mut World, values: &[Real]) -> Result<()> {
        check_list("values", values, self.robot.lens()[1])?;
        self.set_state(world, &[], &widened(values))
    }

    /// Joints past the end of either list keep what they have.
    fn set_state(&self, world: &mut World, positions: &[f64], velocities: &[f64]) -> Result<()> {
        let (robot, mut rates) = (&*self.robot, Vec::new());
        let mut posed = self.posed(world.objects(), true)?;
        posed.tree.measure_rates(&mut rates);
        rates.iter_mut().zip(velocities).for_each(|(rate, &value)| *rate = value);
        for (index, joint) in robot.model.joints.iter().enumerate() {
            let node = &mut posed.tree.nodes[posed.nodes[robot.link_of_joint[index]] as usize];
            if !world.objects().bodies[node.body].body_type.is_dynamic() {
                rates[node.dofs()].fill(0.0);
            }
            let Some(own) = positions.get(robot.addresses[index][0]..robot.addresses[index + 1][0]) else {
                continue;
            };
            let (translation, angle) = match joint.kind {
                JointKind::Free => (DVec3::from_slice(own), 0.0),
                JointKind::Ball => (DVec3::ZERO, 0.0),
                JointKind::Slide => (DVec3::X * (own[0] - joint.reference), 0.0),
                JointKind::Hinge => (DVec3::ZERO, own[0] - joint.reference),
                JointKind::Planar => (DVec3::new(0.0, own[0], own[1]), own[2]),
            };
            let rotation =
                if own.len() >= 4 { rotation_of(&own[own.len() - 4..]) } else { turn_by(DVec3::X * angle) };
            (node.offset, node.angle) = (DPose3::from_parts(translation, rotation), angle);
        }
        posed.place();
        posed.tree.set_rates(&rates);
        let Posed { tree, nodes, .. } = posed;
        for (index, node) in nodes
            .iter()
            .map(|&node| &tree.nodes[node as usize])
            .enumerate()
            .filter(|(_, node)| !node.is_anchor)
        {
            if !positions.is_empty() {
                let pose = unit_pose(DPose3::from_translation(tree.origin()) * node.pose);
                let angle = node.is_hinged().then(|| real(node.angle));
                world.place_robot_link(
                    node.body,
                    pose,
                    node.joint.filter(|_| robot.is_jointed(&robot.links[index])),
                    angle,
                );
            }
            let body = world.objects().bodies.handle(node.body);
            if world.objects().bodies[node.body].body_type.is_dynamic() {
                let mut body = world.body_mut(body)?;
                body.set_linvel(lower(node.velocity.velocity_at(node.center)), true)?;
                body.set_angvel(lower(node.velocity.angular), true)?;
            }
        }
        Ok(())
    }

    pub fn apply_keyframe(&self, world: &mut World, key: &Keyframe) -> Result<()> {
        let robot = &*self.robot;
        // This also checks that every part is still there.
        self.posed(world.objects(), true)?;
        let mocaps = robot.model.bodies.iter().zip(&robot.link_of_body).filter(|(body, _)| body.is_mocap);
        for (index, body) in mocaps.filter_map(|(_, &link)| self.bodies[link]).enumerate() {
            let present = robot.shift.inverse() * lift_pose(&world.objects().bodies[body.slot].pose);
            let translation = key.mocap_positions.get(index).copied().unwrap_or(present.translation);
            let pose = DPose3::from_parts(
                translation,
                key.mocap_rotations.get(index).copied().unwrap_or(present.rotation),
            );
            world.body_mut(body)?.set_pose(unit_pose(robot.shift * pose), true)?;
        }
        let activated = robot
            .model
            .actuators
            .iter()
            .zip(&self.actuators)
            .filter(|(own, _)| own.activation != Activation::None);
        for ((_, handle), &value) in activated.zip(&key.activations) {
            if let Some(handle) = handle.filter(|&handle| world.objects().robotics.devices.contains(handle)) {
                world.edit_actuator(handle.slot, |actuator| actuator.activation = real(value));
            }
        }
        let positions =
            if key.positions.is_empty() { self.positions(world.objects())? } else { key.positions.clone() };
        self.set_state(world, &positions, &key.velocities)
    }

    /// Missing controls are 0, and extra ones count for nothing.
    pub fn set_controls(&self, world: &mut World, controls: &[Real], scale: Real) -> Result<()> {
        error::non_negative("gain", scale)?;
        for (index, &control) in controls.iter().enumerate() {
            error::finite("controls", control).map_err(|error| error.element("controls", index))?;
        }
        for (index, handle) in self.actuators.iter().enumerate() {
            if let Some(handle) = handle.filter(|&handle| world.objects().robotics.devices.contains(handle)) {
                world.edit_actuator(handle.slot, |actuator| {
                    (actuator.control, actuator.scale) = (controls.get(index).copied().unwrap_or(0.0), scale)
                });
            }
        }
        Ok(())
    }

    /// One for each velocity. Those of ball and free joints keep the directions that they have now.
    pub fn set_forces(&self, world: &mut World, values: &[Real]) -> Result<()> {
        let robot = &*self.robot;
        check_list("values", values, robot.lens()[1])?;
        let Posed { tree, nodes, .. } = self.posed(world.objects(), true)?;
        for (joint, &link) in robot.model.joints.iter().zip(&robot.link_of_joint) {
            let node = &tree.nodes[nodes[link] as usize];
            let (own, body) = (&values[node.dofs()], world.objects().bodies.handle(node.body));
            let along = |dofs: std::ops::Range<usize>, is_linear: bool| -> DVec3 {
                let direction = |dof: usize| {
                    if is_linear { tree.dofs[dof].twist.linear } else { tree.dofs[dof].twist.angular }
                };
                dofs.map(|dof| direction(dof) * values[dof] as f64).sum()
            };
            let (first, end) = (node.dofs().start, node.dofs().end);
            let Some(id) = node.joint.filter(|_| robot.is_jointed(&robot.links[link])) else {
                let (force, torque) = (along(first..first + 3, true), along(first + 3..end, false));
                let mut body = world.body_mut(body)?;
                body.reset_forces(false);
                body.reset_torques(false);
                body.add_force(lower(force), force != DVec3::ZERO)?;
                body.add_torque(
                    lower(torque + (node.pose.translation - node.center).cross(force)),
                    torque != DVec3::ZERO,
                )?;
                continue;
            };
            let mut forces = [0.0; 6];
            axes_of(free_axes(joint.kind)).zip(own).for_each(|(axis, &force)| forces[axis] = force);
            if own.len() >= 3 && !node.is_hinged() {
                let back = lift_pose(&world.objects().joints[id].frame(&world.objects().bodies, 0))
                    .rotation
                    .inverse();
                let (force, torque) = (along(first..end - 3, true), along(end - 3..end, false));
                forces[..DIM].copy_from_slice(&lower(back * force).to_array());
                forces[DIM..].copy_from_slice(&lower(back * torque).to_array());
            }
            world.set_joint_forces(id, forces);
        }
        Ok(())
    }

    /// By joint: what its limit exerted in the last step. A positive force raises its coordinate.
    pub fn limit_forces(&self, objects: &Objects) -> Result<Vec<f64>> {
        let total = |drives: &Drives| drives.limit_forces.iter().sum::<Real>() as f64;
        self.robot
            .link_of_joint
            .iter()
            .map(|&link| Ok(self.live_joint(objects, link)?.map_or(0.0, |joint| total(joint.drives()))))
            .collect()
    }

    pub fn actuator_forces(&self, objects: &Objects) -> Vec<f64> {
        let force = |handle: &Option<_>| {
            handle
                .and_then(|handle| objects.robotics.devices.get(handle))
                .map_or(0.0, |device| device.forces.total as f64)
        };
        self.actuators.iter().map(force).collect()
    }

    /// A frame of one of the model's bodies, in the world.
    pub fn pose_on(&self, objects: &Objects, body: usize, local: DPose3) -> Result<DPose3> {
        let body = self.live_body(objects, self.robot.link_of_body[body])?;
        Ok(body.map_or(self.robot.shift, |body| lift_pose(&objects.bodies[body.slot].pose)) * local)
    }
}
