//! Putting a robot's bodies, colliders and joints into a world, with its rules of contact.

use std::sync::Arc;

use glamx::DPose3;

use super::file::{self, JointKind, WORLD};
use super::{Format, InsertOptions, Instance, Link, Robot, limit, real, unit_pose};
use crate::articulation::{lift_pose, lower};
use crate::body::{BodyDesc, BodyHandle};
use crate::error::Result;
use crate::joint::{
    ALL_AXES, ANGULAR_AXES, AxisDynamics, DOF, DriveTraits, JointDesc, JointHandle, JointId, LINEAR_AXES,
    Limit, axes_of,
};
use crate::math::{DIM, Real};
use crate::memory::{self, EDIT_BYTES};
use crate::objects::Objects;
use crate::robotics::{Fluid, LinkTraits};
use crate::world::World;

#[derive(Clone, Copy)]
pub enum JointRef {
    /// By its child.
    Multibody(BodyHandle),
    Impulse(JointHandle),
}

impl JointRef {
    pub fn id(self, objects: &Objects) -> Result<JointId> {
        match self {
            Self::Multibody(child) => objects.link_id(child),
            Self::Impulse(handle) => objects.joint(handle).map(|_| JointId::impulse(handle.slot)),
        }
    }
}

/// The engine's free axes for a kind of joint. Their order is that of its velocities.
pub(super) fn free_axes(kind: JointKind) -> u8 {
    match kind {
        JointKind::Free => ALL_AXES,
        JointKind::Ball => ANGULAR_AXES,
        JointKind::Slide => 1,
        JointKind::Hinge => 1 << DIM,
        JointKind::Planar => 0b110 | 1 << DIM,
    }
}

pub(super) struct Insertion<'a> {
    pub world: &'a mut World,
    pub instance: Instance,
    pub options: InsertOptions,
    pub uses_multibodies: bool,
}

impl Robot {
    /// With `None` for the options, its joints are impulse joints. After a failure, the world has none of it.
    pub fn insert(self: &Arc<Self>, world: &mut World, multibody: Option<InsertOptions>) -> Result<Instance> {
        let model = &self.model;
        memory::admit_each(
            2 * self.links.len() + model.geoms.len() + model.tendons.len() + model.actuators.len(),
            EDIT_BYTES / 2,
        )?;
        let instance = Instance {
            robot: self.clone(),
            bodies: Vec::new(),
            joints: Vec::new(),
            colliders: vec![None; model.geoms.len()],
            tendons: Vec::new(),
            actuators: Vec::new(),
        };
        let mut insertion = Insertion {
            world,
            instance,
            options: multibody.unwrap_or_default(),
            uses_multibodies: multibody.is_some(),
        };
        let result = insertion
            .add_bodies()
            .and_then(|()| insertion.add_joints())
            .and_then(|()| insertion.add_devices());
        let Insertion { world, instance, .. } = insertion;
        if result.is_err() {
            instance.bodies.iter().flatten().rev().for_each(|&body| _ = world.remove_body(body, true));
        }
        result.map(|()| instance)
    }

    /// The two frames of the joint that holds a link, with the first in its parent link's frame.
    pub(super) fn frames_of(&self, link: &Link) -> [DPose3; 2] {
        let frame = link.joint.map_or(DPose3::IDENTITY, |joint| self.model.joints[joint].frame);
        let is_first = self.links[link.parent].body != link.body;
        [if is_first { self.model.bodies[link.body].pose * frame } else { frame }, frame]
    }
}

impl Insertion<'_> {
    fn add_bodies(&mut self) -> Result<()> {
        let robot = self.instance.robot.clone();
        let needs_world = !robot.links[WORLD].colliders.is_empty()
            || robot.links[1..].iter().any(|link| link.parent == WORLD && robot.is_jointed(link));
        for (index, link) in robot.links.iter().enumerate() {
            if index == WORLD && !needs_world {
                self.instance.bodies.push(None);
                continue;
            }
            let body = self.world.insert_body(&BodyDesc {
                pose: unit_pose(robot.shift * lift_pose(&link.desc.pose)),
                ..link.desc.clone()
            })?;
            self.instance.bodies.push(Some(body));
            for (geom, desc) in &link.colliders {
                let collider = self.world.insert_collider(desc, Some(body))?;
                self.instance.colliders[*geom] = Some(collider);
                let file::Geom { priority, is_frictionless, .. } = robot.model.geoms[*geom];
                self.world.collider_mut(collider)?.edit_contact_traits(|traits| {
                    (traits.priority, traits.is_frictionless) = (priority, is_frictionless)
                });
            }
        }
        for pair in &robot.model.pairs {
            if let [Some(first), Some(second)] = pair.geoms.map(|geom| self.instance.colliders[geom]) {
                let entry = (self.world.new_contact_group(), real(pair.friction).abs());
                for collider in [first, second] {
                    self.world.collider_mut(collider)?.edit_contact_traits(|traits| traits.pairs.push(entry));
                }
            }
        }
        self.add_link_traits(&robot);
        Ok(())
    }

    /// Bodies that are welded together count as one, which does not meet its parent unless that is the world.
    fn add_link_traits(&mut self, robot: &Robot) {
        let (model, options) = (&robot.model, &robot.options);
        let (mut groups, world_group) = (Vec::<[u32; 2]>::new(), self.world.new_contact_group());
        let is_one = self.options.contains(InsertOptions::NO_SELF_CONTACTS);
        for (index, body) in model.bodies.iter().enumerate() {
            let is_welded = robot.links[robot.link_of_body[index]].joint.is_none() && !body.is_mocap;
            let parent = groups.get(body.parent).copied().unwrap_or([world_group, 0]);
            let shuns_parent = model.filters_parents && !options.joint_contacts && parent[0] != world_group;
            groups.push(match () {
                // A whole tree is then one group. One that stands fixed on the world does not meet that either.
                _ if is_one && body.parent != WORLD => parent,
                _ if is_one && index != WORLD => {
                    [self.world.new_contact_group(), if is_welded { world_group } else { 0 }]
                }
                _ if is_welded && (robot.format == Format::Mjcf || !options.joint_contacts) => parent,
                _ => [self.world.new_contact_group(), if shuns_parent { parent[0] } else { 0 }],
            });
        }
        let bodies = &self.world.objects().bodies;
        let is_massless =
            |body: &BodyHandle| bodies[body.slot].body_type.is_dynamic() && bodies[body.slot].mass() == 0.0;
        let has_devices = !(model.tendons.is_empty()
            && model.actuators.is_empty()
            && model.equalities.is_empty()
            && model.sensors.is_empty());
        // Plain bodies on impulse joints need nothing that the sweep's direct solve lacks, and are cheaper there.
        let is_articulated = self.uses_multibodies
            || robot.format == Format::Mjcf
            || has_devices
            || self.instance.bodies.iter().flatten().any(is_massless);
        let file::Fluid { density, viscosity, wind } = model.fluid;
        let fluid = Fluid {
            density: real(density).abs(),
            viscosity: real(viscosity).abs(),
            wind: lower(robot.shift.rotation * wind),
        };
        let mut exclusions = vec![Vec::new(); model.bodies.len()];
        for &[first, second] in &model.exclusions {
            exclusions[first].extend(self.instance.bodies[robot.link_of_body[second]]);
        }
        for (link, body) in robot.links.iter().zip(&self.instance.bodies) {
            let Some(body) = body else { continue };
            let [group, parent_group] = groups[link.body];
            let exclusions =
                if link.is_spacer { Vec::new() } else { std::mem::take(&mut exclusions[link.body]) };
            let fluid = (fluid.density + fluid.viscosity > 0.0 && !link.is_spacer).then_some(fluid);
            self.world.set_link_traits(
                body.slot,
                LinkTraits { is_articulated, group, parent_group, exclusions, fluid },
            );
        }
    }

    fn add_joints(&mut self) -> Result<()> {
        let robot = self.instance.robot.clone();
        for (index, link) in robot.links.iter().enumerate() {
            let joint = link.joint.map(|joint| &robot.model.joints[joint]);
            let (dynamics, frames) = (joint.map(|joint| self.dynamics_of(joint)), robot.frames_of(link));
            let locked = ALL_AXES & !joint.map_or(0, |joint| free_axes(joint.kind));
            let contacts_enabled =
                robot.options.joint_contacts || !robot.model.filters_parents || link.parent == WORLD;
            let mut desc =
                JointDesc { locked, contacts_enabled, frames: frames.map(unit_pose), ..JointDesc::default() };
            if let Some(joint) = joint.filter(|_| !self.options.contains(InsertOptions::SKIP_LIMITS)) {
                set_limit(&mut desc, joint);
            }
            let made = match (self.instance.bodies[link.parent], self.instance.bodies[index]) {
                (Some(parent), Some(child)) if robot.is_jointed(link) && self.uses_multibodies => {
                    self.world.insert_link(parent, child, &desc).map(|()| JointRef::Multibody(child))
                }
                (Some(parent), Some(child)) if robot.is_jointed(link) => {
                    self.world.insert_joint(parent, child, &desc).map(JointRef::Impulse)
                }
                // A free joint is only a root, unless it has dynamics to carry.
                (_, Some(child))
                    if dynamics.is_some_and(|own| own != AxisDynamics::NONE)
                        && !robot.options.fixes_roots =>
                {
                    desc.frames[0] = unit_pose(robot.shift * frames[0]);
                    self.world.insert_joint_to_world(child, &desc).map(JointRef::Impulse)
                }
                _ => {
                    self.instance.joints.push(None);
                    continue;
                }
            }?;
            self.instance.joints.push(Some(made));
            let Some((joint, dynamics)) = joint.zip(dynamics) else { continue };
            let traits = DriveTraits {
                actuator_range: if robot.format == Format::Mjcf {
                    limit(joint.actuator_range, 0.0)
                } else {
                    Limit::NONE
                },
                is_kinematic: self.options.contains(InsertOptions::KINEMATIC_JOINTS)
                    && robot.is_jointed(link),
                is_isotropic: matches!(joint.kind, JointKind::Ball | JointKind::Free),
                ..DriveTraits::NONE
            };
            let own = self.world.robot_joint_mut(made.id(self.world.objects())?);
            let mut all = [AxisDynamics::NONE; DOF];
            axes_of(free_axes(joint.kind)).for_each(|axis| all[axis] = dynamics);
            own.set_dynamics(all);
            own.set_traits(traits);
            // The file's pose is the zero turn, even where the range leaves that out.
            own.angles = [0.0; _];
        }
        Ok(())
    }

    /// Those of each of its axes.
    fn dynamics_of(&self, joint: &file::Joint) -> AxisDynamics {
        let is_kept = self.uses_multibodies || !self.instance.robot.options.drops_impulse_dynamics;
        let unless = |flag: InsertOptions, value: f64| {
            if is_kept && !self.options.intersects(flag) { real(value).abs() } else { 0.0 }
        };
        let stiffness = unless(InsertOptions::SKIP_SPRINGS, joint.stiffness);
        let has_rest = matches!(joint.kind, JointKind::Hinge | JointKind::Slide)
            && (stiffness > 0.0 || joint.spring_damper.is_some());
        AxisDynamics {
            armature: real(joint.armature).abs(),
            damping: unless(InsertOptions::empty(), joint.damping),
            stiffness,
            rest_position: if has_rest { real(joint.rest_position - joint.reference) } else { 0.0 },
            friction: unless(InsertOptions::SKIP_FRICTION, joint.friction),
            force: 0.0,
        }
    }
}

fn set_limit(desc: &mut JointDesc, joint: &file::Joint) {
    if joint.range == file::Range::ALL {
        return;
    }
    let (axis, range) = match joint.kind {
        JointKind::Slide => (0, limit(joint.range, joint.reference)),
        JointKind::Hinge => (DIM, limit(joint.range, joint.reference)),
        JointKind::Ball => (DIM, Limit { min: 0.0, max: (joint.range.max as Real).abs() }),
        JointKind::Free | JointKind::Planar => return,
    };
    (desc.limited, desc.limits[axis]) = (1 << axis, range);
    desc.coupled = if joint.kind == JointKind::Ball { ALL_AXES & !LINEAR_AXES } else { 0 };
}
