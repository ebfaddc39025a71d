//! Inserting, changing and removing devices, and keeping their bodies in one island.

use super::{State, World};
use crate::error::Result;
use crate::joint::{Compliance, DOF, DriveTraits, Joint, JointId, Limit, axes_of};
use crate::math::{Pose, Real};
use crate::memory::{self, EDIT_BYTES, Kind, Reserve};
use crate::narrow_phase::Edit;
use crate::robotics::{
    Actuator, Coordinate, Coupling, Device, DeviceHandle, DeviceKind, JointAxis, LinkTraits, RobotLink,
    Support, Tendon, TendonLaw, Term,
};

impl World {
    /// Its supports must be alive, and its axes free. Wakes its bodies.
    pub fn insert_device(&mut self, kind: DeviceKind) -> Result<DeviceHandle> {
        let objects = &mut self.state.objects;
        let bodies = objects.robotics.bodies_for(&kind, &objects.bodies, &objects.joints)?;
        let (_kind, robotics) = (memory::charge_as(Kind::Joints), &mut objects.robotics);
        robotics.devices.check_room("tendons, couplings and actuators")?;
        robotics.devices.reserve_for(robotics.devices.slot_count_after(1))?;
        robotics.links.reserve_for(objects.bodies.slot_count())?;
        memory::admit(EDIT_BYTES + bodies.len() * 2 * size_of::<RobotLink>())?;
        let handle = robotics.devices.insert(Device { kind, forces: Default::default(), bodies });
        robotics.attach(handle.slot);
        self.wake_device(handle.slot);
        Ok(handle)
    }

    /// A coupling by which `follower` moves `ratio` times as far as `leader`, from where both are now.
    pub fn insert_gear(
        &mut self,
        leader: Coordinate,
        follower: Coordinate,
        ratio: Real,
    ) -> Result<DeviceHandle> {
        let mut coupling = Coupling {
            follower,
            leader: Some(leader),
            origins: [0.0; 2],
            polynomial: [0.0, ratio, 0.0, 0.0, 0.0],
            compliance: Compliance::RIGID,
        };
        let objects = &self.state.objects;
        let bodies =
            objects.robotics.bodies_for(&DeviceKind::Coupling(coupling), &objects.bodies, &objects.joints)?;
        objects.survey(&bodies, |measurer, gradient| {
            coupling.origins = [follower, leader].map(|own| measurer.coordinate(own, 1.0, gradient) as Real);
            // The constant makes up for the rounding of the origins.
            coupling.polynomial[0] = measurer.coupling(&coupling, &mut Default::default()) as Real;
        });
        self.insert_device(DeviceKind::Coupling(coupling))
    }

    /// A tendon that cannot grow longer than it is now.
    pub fn insert_taut_rope(&mut self, terms: Vec<Term>) -> Result<DeviceHandle> {
        let law = TendonLaw {
            limit: Limit::NONE,
            rest_length: Limit { min: 0.0, max: 0.0 },
            stiffness: 0.0,
            damping: 0.0,
            armature: 0.0,
            friction: 0.0,
        };
        let (mut rope, objects) = (Tendon { terms, law, traits: DriveTraits::NONE }, &self.state.objects);
        let bodies = objects.robotics.bodies_for(
            &DeviceKind::Tendon(rope.clone()),
            &objects.bodies,
            &objects.joints,
        )?;
        rope.law.limit.max =
            objects.survey(&bodies, |measurer, gradient| measurer.tendon(&rope, 1.0, gradient)) as Real;
        self.insert_device(DeviceKind::Tendon(rope))
    }

    /// Takes along the devices that act on it, and wakes its bodies.
    pub fn remove_device(&mut self, slot: u32) {
        let body = self.state.objects.robotics.devices[slot].bodies[0];
        self.remove_devices_of(body, |support| support == Support::Tendon(slot));
        self.wake_device(slot);
        for body in self.state.objects.robotics.remove(slot).bodies {
            self.state.islands.request_split(body);
        }
    }

    /// Removes those of a body's devices that have a support which `is_lost`.
    fn remove_devices_of(&mut self, body: u32, is_lost: impl Fn(Support) -> bool) {
        let mut doomed = Vec::new();
        let robotics = &self.state.objects.robotics;
        for &slot in robotics.devices_of(body) {
            robotics.devices[slot]
                .kind
                .for_each_support(|support| doomed.extend(is_lost(support).then_some(slot)));
        }
        for slot in doomed {
            if self.state.objects.robotics.devices.at(slot).is_some() {
                self.remove_device(slot);
            }
        }
    }

    /// Call before a joint is removed.
    pub(super) fn remove_devices_on(&mut self, id: JointId) {
        let names_it = |support| matches!(support, Support::Joint(joint) | Support::Axis(JointAxis { joint, .. }) if joint == id);
        self.remove_devices_of(self.state.objects.joints[id].bodies[1], names_it);
    }

    /// Call before a body is removed, and after its joints are.
    pub(super) fn forget_robot_link(&mut self, body: u32) {
        if self.state.objects.robotics.link(body).is_some() {
            self.remove_devices_of(body, |support| support == Support::Body(body));
            self.state.objects.robotics.links[body as usize] = None;
        }
    }

    fn wake_device(&mut self, slot: u32) {
        let State { objects, islands, .. } = &mut self.state;
        for &body in &objects.robotics.devices[slot].bodies {
            if islands.has_island(body) {
                islands.wake(&mut objects.bodies, body, true);
            }
        }
    }

    /// Wakes the bodies that share a device with this one.
    pub(super) fn wake_device_partners(&mut self, body: u32) {
        for index in 0..self.state.objects.robotics.devices_of(body).len() {
            self.wake_device(self.state.objects.robotics.devices_of(body)[index]);
        }
    }

    /// `slot` must be a tendon's. A change wakes its bodies.
    pub fn set_tendon_law(&mut self, slot: u32, law: TendonLaw) -> Result<()> {
        law.check()?;
        if let DeviceKind::Tendon(tendon) = &mut self.state.objects.robotics.devices[slot].kind
            && std::mem::replace(&mut tendon.law, law) != law
        {
            self.wake_device(slot);
        }
        Ok(())
    }

    /// `slot` must be an actuator's, and `edit` must leave it valid. A change wakes its bodies.
    pub fn edit_actuator(&mut self, slot: u32, edit: impl FnOnce(&mut Actuator)) {
        if let DeviceKind::Actuator(actuator) = &mut self.state.objects.robotics.devices[slot].kind {
            let inputs = |actuator: &Actuator| -> [Real; 3] {
                [actuator.control, actuator.activation, actuator.scale]
            };
            let before = inputs(actuator);
            edit(actuator);
            if inputs(actuator) != before {
                self.wake_device(slot);
            }
        }
    }

    /// A number for `LinkTraits::group` that no body has.
    pub fn new_contact_group(&mut self) -> u32 {
        let made = &mut self.state.objects.robotics.groups_made;
        *made = made.checked_add(1).unwrap_or(1);
        *made
    }

    pub fn set_link_traits(&mut self, body: u32, traits: LinkTraits) {
        let _kind = memory::charge_as(Kind::Joints);
        self.state.objects.robotics.link_mut(body).traits = traits;
        self.for_each_collider(body, |world, collider| world.on_filter_changed(collider, Edit::empty()));
    }

    /// For a loader to finish a joint that it has just inserted.
    pub fn robot_joint_mut(&mut self, id: JointId) -> &mut Joint {
        &mut self.state.objects.joints[id]
    }

    /// Sets the applied force of each free axis, which must be finite. A change wakes the bodies.
    pub fn set_joint_forces(&mut self, id: JointId, forces: [Real; DOF]) {
        let joint = &mut self.state.objects.joints[id];
        let (mut dynamics, bodies) = (joint.drives().dynamics, joint.bodies);
        axes_of(!joint.desc.locked).for_each(|axis| dynamics[axis].force = forces[axis]);
        if dynamics != joint.drives().dynamics {
            joint.set_dynamics(dynamics);
            self.on_joint_changed(bodies, false, true);
        }
    }

    /// Teleports one body of a robot, whose parent is in place, and has its joint agree. `angle` is a hinge's about X.
    pub fn place_robot_link(&mut self, slot: u32, pose: Pose, joint: Option<JointId>, angle: Option<Real>) {
        let objects = &mut self.state.objects;
        let mut pose = pose;
        if let Some(link) = joint.filter(|id| id.is_link()).map(|id| &mut objects.joints.links[id.slot()]) {
            objects.bodies[slot].pose = pose;
            link.measure(&objects.bodies);
            pose = link.child_pose(&objects.bodies);
        }
        if let Some((id, angle)) = joint.zip(angle) {
            objects.joints[id].angles[0] = angle;
        }
        self.teleport(slot, pose, Edit::DISTURBS);
        self.wake_joint_partners(slot);
        if self.state.islands.has_island(slot) {
            self.wake(slot);
        }
    }

    /// Wakes and merges the islands that the awake bodies' devices connect, and lists the pairs that no joint holds
    /// together already. Call after `connect_soft_bodies`, whose list this adds to.
    pub(super) fn connect_devices(&mut self) {
        let State { objects, islands, .. } = &mut self.state;
        let mut next = if objects.robotics.devices.is_empty() { usize::MAX } else { 0 };
        while let Some(&slot) = islands.awake().as_slice().get(next) {
            next += 1;
            for &device in objects.robotics.devices_of(slot) {
                let device = &objects.robotics.devices[device];
                if device.is_on_one_joint() {
                    continue;
                }
                let Some(&first) = device.bodies.iter().find(|&&body| islands.has_island(body)) else {
                    continue;
                };
                // The first dynamic body connects all the others, which need only wake it.
                let is_dynamic = islands.has_island(slot);
                let has_work = match is_dynamic {
                    true => first == slot || islands.island_of(first) != islands.island_of(slot),
                    false => objects.bodies[slot].is_moving(),
                };
                if !has_work || !objects.robotics.is_active(device, &objects.bodies, &objects.joints) {
                    continue;
                }
                for &other in device.bodies.iter().filter(|&&other| other != slot) {
                    if !islands.has_island(other) {
                        continue;
                    }
                    if !is_dynamic {
                        islands.wake(&mut objects.bodies, other, true);
                    } else if first == slot || other == first {
                        islands.join(&mut objects.bodies, slot, other);
                        self.scratch.soft.links.extend((first == slot).then_some([slot, other]));
                    }
                }
            }
        }
    }
}
