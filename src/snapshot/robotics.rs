//! The section of devices, and of what robots' files say of bodies, joints and colliders.

use crate::arena::Arena;
use crate::codec::{choice, ensure, record};
use crate::collider::ContactTraits;
use crate::error::{self, Result};
use crate::joint::{AxisDynamics, Compliance, DOF, DriveTraits, JointId};
use crate::math::{AngVector, Vector};
use crate::objects::Objects;
use crate::robotics::*;

record!(Compliance { stiffness, damping, inertia });
record!(DriveTraits { limit, friction, locks, actuator_range, is_kinematic, is_isotropic });
record!(ContactTraits { priority, is_frictionless, pairs });
record!(Fluid { density, viscosity, wind });
record!(LinkTraits { is_articulated, group, parent_group, exclusions, fluid });
record!(JointAxis { joint, axis });
record!(BodyPoint { body, point });
record!(Wrap { body, pose, radius, is_cylinder, side });
record!(TendonLaw { limit, rest_length, stiffness, damping, armature, friction });
record!(Tendon { terms, law, traits });
record!(Coupling { follower, leader, origins, polynomial, compliance });
record!(Actuator {
    transmission,
    gain,
    bias,
    kind,
    control_range,
    activation_range,
    force_range,
    control,
    activation,
    scale
});
record!(DeviceForces { total, limit, friction });
choice!(Coordinate { 0 => Axis(axis), 1 => Tendon(slot) });
choice!(Term { 0 => Axis { axis, coefficient }, 1 => Span { ends, wrap, coefficient } });
choice!(Transmission {
    0 => Coordinate { coordinate, gear, offset },
    1 => Turn { joint, axis, is_in_parent },
    2 => Thrust { at, force, torque, is_in_world },
});
choice!(Activation { 0 => Direct, 1 => Integrator, 2 => Filter(lag) });
choice!(DeviceKind { 0 => Tendon(tendon), 1 => Coupling(coupling), 2 => Actuator(actuator) });
record!(LinkRecord { body, traits, devices, acceleration });
record!(RoboticsRecord { devices, links, groups_made, joint_traits, impulse_dynamics, contact_traits });

struct LinkRecord {
    body: u32,
    traits: LinkTraits,
    devices: Vec<u32>,
    acceleration: (Vector, AngVector),
}

#[derive(Default)]
pub(super) struct RoboticsRecord {
    devices: Arena<(DeviceKind, DeviceForces)>,
    links: Vec<LinkRecord>,
    groups_made: u32,
    joint_traits: Vec<(JointId, DriveTraits)>,
    impulse_dynamics: Vec<(u32, [AxisDynamics; DOF])>,
    contact_traits: Vec<(u32, ContactTraits)>,
}

pub(super) fn record(objects: &Objects) -> RoboticsRecord {
    let Objects { robotics, joints, colliders, .. } = objects;
    if robotics.is_unused() {
        return RoboticsRecord::default();
    }
    let link = |(body, link): (u32, &RobotLink)| LinkRecord {
        body,
        traits: link.traits.clone(),
        devices: link.devices.to_vec(),
        acceleration: link.acceleration,
    };
    let dynamics = joints.impulse.iter().map(|(handle, joint)| (handle.slot, joint.drives().dynamics));
    let contacts = colliders.iter().map(|(handle, collider)| (handle.slot, &collider.surface_rules().traits));
    RoboticsRecord {
        devices: robotics.devices.map(|device| (device.kind.clone(), device.forces)),
        links: robotics.all_links().map(link).collect(),
        groups_made: robotics.groups_made,
        joint_traits: joints
            .ids()
            .map(|id| (id, joints[id].drives().traits))
            .filter(|entry| entry.1 != DriveTraits::NONE)
            .collect(),
        impulse_dynamics: dynamics.filter(|entry| entry.1 != [AxisDynamics::NONE; DOF]).collect(),
        contact_traits: contacts
            .filter(|entry| *entry.1 != ContactTraits::default())
            .map(|(slot, traits)| (slot, traits.clone()))
            .collect(),
    }
}

/// The joints must be built, and their angles not yet.
pub(super) fn apply(objects: &mut Objects, record: RoboticsRecord) -> Result<()> {
    let Objects { robotics, joints, colliders, bodies, .. } = objects;
    for (id, traits) in record.joint_traits {
        ensure(joints.get(id).is_some(), "the traits", "are of no joint")?;
        traits.check().map(|()| joints[id].set_traits(traits))?;
    }
    for (slot, dynamics) in record.impulse_dynamics {
        ensure(joints.impulse.at(slot).is_some(), "the dynamics", "are of no impulse joint")?;
        dynamics.iter().try_for_each(AxisDynamics::check)?;
        joints.impulse[slot].set_dynamics(dynamics);
    }
    for (slot, traits) in record.contact_traits {
        ensure(colliders.at(slot).is_some(), "the traits", "are of no collider")?;
        traits
            .pairs
            .iter()
            .try_for_each(|pair| error::non_negative("a pair's friction", pair.1).map(drop))?;
        colliders[slot].surface.get_or_insert_default().traits = traits;
    }
    robotics.groups_made = record.groups_made;
    robotics.devices = record.devices.map(|(kind, forces)| Device {
        kind: kind.clone(),
        forces: *forces,
        bodies: Vec::new(),
    });
    // Other devices take their bodies from their tendons.
    let mut slots = robotics.devices.live_slots();
    slots.sort_by_key(|&slot| robotics.devices[slot].tendon().is_none());
    for slot in slots {
        let DeviceForces { total, limit, friction } = robotics.devices[slot].forces;
        [total, limit, friction]
            .into_iter()
            .try_for_each(|force| error::finite("a device's force", force).map(drop))?;
        robotics.devices[slot].bodies = robotics.bodies_for(&robotics.devices[slot].kind, bodies, joints)?;
        robotics.attach(slot);
    }
    for LinkRecord { body, traits, devices, acceleration } in record.links {
        ensure(bodies.at(body).is_some_and(|body| !body.is_proxy()), "a robot's link", "is no rigid body")?;
        traits.fluid.iter().try_for_each(Fluid::check)?;
        let link = robotics.link_mut(body);
        let [mut listed, mut needed] = [devices.clone(), link.devices.to_vec()];
        listed.sort_unstable();
        needed.sort_unstable();
        ensure(listed == needed, "a robot's link", "lists other devices than need it")?;
        *link = RobotLink { traits, devices: devices.into(), acceleration };
    }
    Ok(())
}
