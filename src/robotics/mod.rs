//! What robots add to bodies and joints: tendons, couplings and actuators, fluid drag, and rules of contact.
//!
//! A body that has a device or drag, or that a loader has marked, is *articulated*. The solver moves it in joint
//! coordinates, together with what it is jointed to or touches.

mod device;
mod measure;
mod survey;
mod wrap;

use glamx::{DQuat, DVec3};
use smallvec::SmallVec;

pub use device::*;
pub use measure::{Gradient, Measurer, Parts};
pub use survey::WorldParts;

use crate::arena::{Arena, NO_SLOT};
use crate::articulation::{Node, Spatial, lift};
use crate::body::{Body, BodyHandle};
use crate::codec::ensure;
use crate::error::{self, Error, Result};
use crate::joint::{JointId, Joints};
use crate::journal::{Journaled, rewind};
use crate::math::{ANG_ZERO, AngVector, Extremes, Real, Vector};
use crate::reuse::reusing_clone;

/// The fluid around a body, which it meets as the box that has its inertia would.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fluid {
    pub density: Real,
    pub viscosity: Real,
    pub wind: Vector,
}

impl Fluid {
    pub fn check(&self) -> Result<()> {
        error::non_negative("a fluid's density", self.density)?;
        error::non_negative("a fluid's viscosity", self.viscosity)?;
        error::finite_vector("a wind", self.wind).map(drop)
    }

    /// The mean drag over `time`, which is too weak to reverse the body's own motion.
    pub fn drag(&self, node: &Node, time: f64) -> Spatial {
        if node.mass <= 0.0 {
            return Spatial::ZERO;
        }
        let (density, viscosity) = (self.density as f64, self.viscosity as f64 * std::f64::consts::PI);
        let squares = (DVec3::splat(node.moments.element_sum()) - 2.0 * node.moments) * (1.5 / node.mass);
        let r = squares.map(|square| square.greater(0.0).sqrt());
        let (mean, [j, k]) = (r.element_sum() / 3.0, [DVec3::new(r.y, r.z, r.x), DVec3::new(r.z, r.x, r.y)]);
        let axes: DQuat = node.pose.rotation * node.principal_axes;
        let velocity = axes.inverse() * (node.velocity.velocity_at(node.center) - lift(self.wind));
        let spin = axes.inverse() * node.velocity.angular;
        let linear = 2.0 * density * j * k * velocity.abs() + 6.0 * viscosity * mean;
        let angular = 0.5 * density * r * (j * j * j * j + k * k * k * k) * spin.abs()
            + 8.0 * viscosity * mean * mean * mean;
        let force = linear.min(DVec3::splat(node.mass / time)) * -velocity;
        Spatial::force(axes * force, node.center)
            + Spatial::torque(axes * (angular.min(node.moments / time) * -spin))
    }
}

/// What a robot's file says of one of its bodies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkTraits {
    /// Whether it is articulated even without devices.
    pub is_articulated: bool,
    /// It meets no body of its own group or of its parent's. 0 is no group.
    pub group: u32,
    pub parent_group: u32,
    /// Nor does it meet these. They may be gone.
    pub exclusions: Vec<BodyHandle>,
    pub fluid: Option<Fluid>,
}

#[derive(Debug)]
pub struct RobotLink {
    pub traits: LinkTraits,
    /// The slots of the devices that need it, in the order of their insertion.
    pub devices: SmallVec<[u32; 4]>,
    /// Of its centre of mass and of its spin, over the last step.
    pub acceleration: (Vector, AngVector),
}

reusing_clone!(RobotLink { traits: copy_traits, devices, acceleration });

fn copy_traits(to: &mut LinkTraits, from: &LinkTraits) {
    if to != from {
        to.clone_from(from);
    }
}

impl Default for RobotLink {
    fn default() -> Self {
        Self {
            traits: LinkTraits::default(),
            devices: SmallVec::new(),
            acceleration: (Vector::ZERO, ANG_ZERO),
        }
    }
}

impl RobotLink {
    #[inline]
    pub fn is_articulated(&self) -> bool {
        self.traits.is_articulated || self.traits.fluid.is_some() || !self.devices.is_empty()
    }
}

#[derive(Default)]
pub struct Robotics {
    pub devices: Arena<Device>,
    /// By body slot. It is empty in a world that never had a robot or a device.
    pub(crate) links: Journaled<Option<Box<RobotLink>>>,
    /// How many contact groups have been given out.
    pub(crate) groups_made: u32,
}

rewind!(Robotics { devices, links } copied { groups_made });

impl Robotics {
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.links.is_empty()
    }

    #[inline]
    pub fn link(&self, body: u32) -> Option<&RobotLink> {
        self.links.get(body as usize)?.as_deref()
    }

    pub(crate) fn link_mut(&mut self, body: u32) -> &mut RobotLink {
        self.links.grown_to(body, None).get_or_insert_default()
    }

    /// Keeps a body's link and devices for the checkpoints that need them.
    pub(crate) fn preserve(&mut self, body: u32) {
        self.links.preserve(body as usize);
        let link = self.links.get(body as usize).and_then(Option::as_deref);
        link.iter().flat_map(|link| &link.devices).for_each(|&device| self.devices.preserve(device));
    }

    pub fn all_links(&self) -> impl Iterator<Item = (u32, &RobotLink)> {
        (0..).zip(self.links.iter()).filter_map(|(slot, link)| Some((slot, link.as_deref()?)))
    }

    #[inline]
    pub fn is_articulated(&self, body: u32) -> bool {
        self.link(body).is_some_and(RobotLink::is_articulated)
    }

    #[inline]
    pub fn devices_of(&self, body: u32) -> &[u32] {
        self.link(body).map_or(&[], |link| &link.devices)
    }

    /// Whether the bodies in these slots are kept from colliding. Either may be `NO_SLOT`.
    #[inline]
    pub fn forbids_contact(&self, bodies: &Arena<Body>, a: u32, b: u32) -> bool {
        let Some((first, second)) = self.link(a).zip(self.link(b)) else { return false };
        let shuns = |own: &LinkTraits, other: &LinkTraits, slot: u32| {
            other.group != 0 && (own.group == other.group || own.parent_group == other.group)
                || own.exclusions.contains(&bodies.handle(slot))
        };
        shuns(&first.traits, &second.traits, b) || shuns(&second.traits, &first.traits, a)
    }

    /// Whether all that a device needs is enabled.
    pub fn is_active(&self, device: &Device, bodies: &Arena<Body>, joints: &Joints) -> bool {
        let mut is_active = device.bodies.iter().all(|&slot| bodies[slot].enabled);
        device.kind.for_each_support(|support| {
            is_active &= match support {
                Support::Body(_) => true,
                Support::Joint(joint) | Support::Axis(JointAxis { joint, .. }) => joints[joint].desc.enabled,
                Support::Tendon(slot) => self.is_active(&self.devices[slot], bodies, joints),
            }
        });
        is_active
    }

    /// Checks a device's numbers and supports, and lists the bodies that it needs.
    pub fn bodies_for(&self, kind: &DeviceKind, bodies: &Arena<Body>, joints: &Joints) -> Result<Vec<u32>> {
        kind.check()?;
        let (mut list, mut result) = (Vec::new(), Ok(()));
        let of_joint = |id: JointId| joints.get(id).ok_or_else(|| Error::invalid("a joint", "is not there"));
        let mut add = |support| {
            match support {
                Support::Body(slot) => list.push(slot),
                Support::Joint(id) => list.extend(of_joint(id)?.bodies),
                Support::Axis(JointAxis { joint, axis }) => {
                    error::within_range("axis", axis.into(), 0, crate::joint::DOF - 1)?;
                    list.extend(of_joint(joint)?.bodies);
                }
                Support::Tendon(slot) => {
                    let tendon = self.devices.at(slot).filter(|device| device.tendon().is_some());
                    list.extend(&tendon.ok_or_else(|| Error::invalid("a tendon", "is not there"))?.bodies);
                }
            }
            Ok(())
        };
        kind.for_each_support(|support| {
            result = std::mem::replace(&mut result, Ok(())).and_then(|()| add(support))
        });
        result?;
        list.sort_unstable();
        list.dedup();
        list.retain(|&slot| slot != NO_SLOT);
        let is_rigid = |&slot: &u32| bodies.at(slot).is_some_and(|body| !body.is_proxy());
        ensure(list.iter().all(is_rigid), "body", "must be a rigid body, and not a soft body's proxy")?;
        ensure(!list.is_empty(), "body", "must be given for at least one point")?;
        Ok(list)
    }

    /// Adds a device that is in the arena to its bodies' lists.
    pub(crate) fn attach(&mut self, slot: u32) {
        for index in 0..self.devices[slot].bodies.len() {
            self.link_mut(self.devices[slot].bodies[index]).devices.push(slot);
        }
    }

    pub(crate) fn remove(&mut self, slot: u32) -> Device {
        let device = self.devices.remove(slot);
        for &body in &device.bodies {
            let link = self.link_mut(body);
            link.devices.retain(|&mut other| other != slot);
            if link.devices.is_empty() && link.traits == LinkTraits::default() {
                self.links[body as usize] = None;
            }
        }
        device
    }

    /// Panics unless the devices and their bodies' lists agree.
    pub(crate) fn validate(&self, bodies: &Arena<Body>, joints: &Joints) {
        for (handle, device) in self.devices.iter() {
            assert_eq!(self.bodies_for(&device.kind, bodies, joints).as_ref(), Ok(&device.bodies));
            assert!(device.bodies.iter().all(|&body| self.devices_of(body).contains(&handle.slot)));
        }
        assert!(self.all_links().all(|(slot, _)| bodies.at(slot).is_some()));
        let listed: usize = self.all_links().map(|(_, link)| link.devices.len()).sum();
        assert_eq!(listed, self.devices.iter().map(|(_, device)| device.bodies.len()).sum::<usize>());
    }
}
