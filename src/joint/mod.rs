//! Joints, and which bodies they join. Fields are public to read; every change goes through the world.
//!
//! An impulse joint stands alone. A multibody joint is the one link from a body to its parent, and has
//! coordinates of its own. Islands and pairs treat the two kinds alike.

#[cfg_attr(feature = "dim2", path = "angles2.rs")]
#[cfg_attr(feature = "dim3", path = "angles3.rs")]
pub mod angles;
mod desc;
mod dynamics;
mod measure;
mod rotation_drive;
mod turns;

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

pub use desc::{
    ALL_AXES, ANGULAR_AXES, Axes, DOF, JointDesc, LINEAR_AXES, Limit, Motor, MotorModel, ShortDesc, axes_of,
};
pub use dynamics::{AxisDynamics, Compliance, DriveTraits};
pub use measure::{coordinate, wrapped};
pub use rotation_drive::{DriveGoal, DriveState, RotationDrive};
pub use turns::{unwrapped, unwrapped_finely, whole_turns};

use crate::arena::{Arena, Handle, NO_SLOT, SlotSet};
use crate::body::Body;
use crate::error::{self, Result};
use crate::journal::{Journaled, rewind};
use crate::math::coords::turn_of;
use crate::math::{self, ANG_DIM, ANG_ZERO, AngVector, DIM, Pose, Real, Vector};
use crate::reuse::reusing_clone;

pub type JointHandle = Handle<Joint>;

/// What a joint exerted on body 2 in its last substep. Forces, unlike impulses, stay right when the length of a
/// substep changes. The solver copies this struct as a flat array of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Load {
    /// The force of the locked axes, in the world's frame.
    pub force: Vector,
    /// The torque of the locked axes, about the anchor, in the world's frame.
    pub torque: AngVector,
    /// How long that substep was.
    pub substep: Real,
    /// The mean force and torque of all axes together, over the whole step.
    pub mean_force: Vector,
    pub mean_torque: AngVector,
}

impl Load {
    pub const NONE: Self = Self {
        force: Vector::ZERO,
        torque: ANG_ZERO,
        substep: 0.0,
        mean_force: Vector::ZERO,
        mean_torque: ANG_ZERO,
    };
}

/// A joint's limits, motors and dynamics, by axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drives {
    pub limits: [Limit; DOF],
    pub motors: [Motor; DOF],
    pub dynamics: [AxisDynamics; DOF],
    pub traits: DriveTraits,
    /// What the limits, motors and friction exerted on body 2 in the last substep.
    pub limit_forces: [Real; DOF],
    pub motor_forces: [Real; DOF],
    pub friction_forces: [Real; DOF],
    /// The limits as the last step had them, which tell how fast the user is moving them.
    pub solved_limits: [Limit; DOF],
    pub rotation: DriveState,
}

impl Drives {
    const NONE: Self = Self {
        limits: [Limit::NONE; DOF],
        motors: [Motor::IDLE; DOF],
        dynamics: [AxisDynamics::NONE; DOF],
        traits: DriveTraits::NONE,
        limit_forces: [0.0; DOF],
        motor_forces: [0.0; DOF],
        friction_forces: [0.0; DOF],
        solved_limits: [Limit::NONE; DOF],
        rotation: DriveState::OFF,
    };
}

/// The magnitudes of the mean force and torque above which a joint breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub force: Real,
    pub torque: Real,
}

impl Strength {
    pub const UNBREAKABLE: Self = Self { force: Real::INFINITY, torque: Real::INFINITY };

    /// Errors name the field.
    pub fn check(&self) -> Result<()> {
        error::limit("force", self.force).and(error::limit("torque", self.torque)).map(drop)
    }

    pub fn withstands(&self, load: &Load) -> bool {
        load.mean_force.length() <= self.force
            && math::ang_dot(load.mean_torque, load.mean_torque).sqrt() <= self.torque
    }
}

/// A joint that broke, with the mean load that broke it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointBreak {
    pub joint: JointHandle,
    pub force: Vector,
    pub torque: AngVector,
}

/// The impulses that a joint applied to body 1 in its last substep, along the axes of frame 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impulses {
    pub linear: Vector,
    pub angular: AngVector,
    pub limits: [Real; DOF],
    pub motors: [Real; DOF],
}

#[derive(Debug)]
#[repr(C)]
pub struct Joint {
    /// Body slots. The first is `NO_SLOT` for an impulse joint to the world, whose frame 1 is then in world space.
    pub bodies: [u32; 2],
    pub strength: Strength,
    /// The masks of [`Axes`] that follow from the dynamics and the rotation drive, kept here so that `axes` need not load `drives`.
    passive: u8,
    loaded: u8,
    driven: u8,
    pub desc: ShortDesc,
    pub load: Load,
    /// Each angular axis's unwrapped angle as last known. The true angle is the measured one plus the whole turns
    /// that bring it nearest to this. Each step writes the angles of `counted_axes`.
    pub angles: [Real; ANG_DIM],
    /// Boxed because it is larger than all the rest. Present if an axis has a limit, a motor, dynamics or a drive.
    drives: Option<Box<Drives>>,
}

reusing_clone!(Joint { bodies, strength, passive, loaded, driven, desc, load, angles, drives });

impl Joint {
    pub fn new(bodies: [u32; 2], desc: JointDesc) -> Self {
        let mut joint = Self {
            bodies,
            strength: Strength::UNBREAKABLE,
            passive: 0,
            loaded: 0,
            driven: 0,
            desc: desc.short(),
            load: Load::NONE,
            angles: [0.0; ANG_DIM],
            drives: None,
        };
        joint.store_desc(&desc);
        joint
    }

    pub fn full_desc(&self) -> JointDesc {
        self.desc.with(self.drives().limits, self.drives().motors)
    }

    fn store_desc(&mut self, desc: &JointDesc) {
        self.desc = desc.short();
        if desc.limited | desc.motorized != 0 || self.full_desc() != *desc {
            let drives = self.drives.get_or_insert_with(|| Box::new(Drives::NONE));
            (drives.limits, drives.motors) = (desc.limits, desc.motors);
        }
    }

    #[inline]
    pub fn axes(&self) -> Axes {
        let free = !self.desc.locked;
        Axes {
            passive: self.passive & free,
            loaded: self.loaded & free,
            driven: self.driven & free,
            ..self.desc.axes()
        }
    }

    #[inline]
    pub fn drives(&self) -> &Drives {
        self.drives.as_deref().unwrap_or(&Drives::NONE)
    }

    #[inline]
    pub(crate) fn drives_mut(&mut self) -> Option<&mut Drives> {
        self.drives.as_deref_mut()
    }

    /// Stores each axis's limit, motor and friction forces. Does nothing for a joint without drives.
    #[inline]
    pub(crate) fn set_drive_forces(
        &mut self,
        limits: [Real; DOF],
        motors: [Real; DOF],
        frictions: [Real; DOF],
    ) {
        if let Some(drives) = &mut self.drives {
            (drives.limit_forces, drives.motor_forces, drives.friction_forces) = (limits, motors, frictions);
        }
    }

    /// The slots of its one or two bodies.
    #[inline]
    pub fn ends(&self) -> impl Iterator<Item = u32> + use<> {
        self.bodies.into_iter().filter(|&slot| slot != NO_SLOT)
    }

    /// The coordinate that a limit on `axis` would act on.
    pub fn position(&self, bodies: &Arena<Body>, axis: usize) -> Real {
        let frames = [0, 1].map(|side| self.frame(bodies, side));
        let axes = ShortDesc { motorized: ALL_AXES, ..self.desc }.axes();
        let gap = frames[1].translation - frames[0].translation;
        let (_, position) =
            coordinate::<Real>(&frames.map(|frame| turn_of(frame.rotation)), gap.into(), axis, axes.coupled);
        if axes.is_periodic(axis) { unwrapped(position, self.angles[axis - DIM]) } else { position }
    }

    /// One of its two frames, in the world.
    pub fn frame(&self, bodies: &Arena<Body>, side: usize) -> Pose {
        bodies.at(self.bodies[side]).map_or(self.desc.frames[side], |body| body.pose * self.desc.frames[side])
    }

    pub fn impulses(&self, bodies: &Arena<Body>) -> Impulses {
        let (Load { force, torque, substep, .. }, back) =
            (self.load, self.frame(bodies, 0).rotation.inverse());
        let Drives { limit_forces: limits, motor_forces: motors, .. } = self.drives();
        // Subtracting from zero gives no negative zero.
        Impulses {
            linear: Vector::ZERO - back * force * substep,
            angular: ANG_ZERO - math::rotate_angular(back, torque) * substep,
            limits: limits.map(|force| 0.0 - force * substep),
            motors: motors.map(|force| 0.0 - force * substep),
        }
    }
}

/// A multibody joint. Body 1 is the parent.
#[derive(Debug)]
pub struct Link {
    pub joint: Joint,
    /// Its coordinates: frame 2 in frame 1, with nothing along the locked axes.
    pub offset: Pose,
    /// How many links the world had made before it, which orders the degrees of freedom.
    pub serial: u64,
    /// A parent's pose, and the child's that the present offset and frames give for it. Only a cache.
    pub(crate) placement: Option<[Pose; 2]>,
}

reusing_clone!(Link { joint, offset, serial, placement });

/// A joint of either kind, by its slot in that kind's arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointId(u32);

impl JointId {
    const LINK: u32 = 1 << 31;

    pub fn impulse(slot: u32) -> Self {
        Self(slot)
    }

    pub fn link(slot: u32) -> Self {
        Self(slot | Self::LINK)
    }

    #[inline]
    pub fn is_link(self) -> bool {
        self.0 & Self::LINK != 0
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.0 & !Self::LINK
    }
}

/// An entry in a body's list of joints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attachment {
    pub id: JointId,
    /// The slot of the body at its other end, or `NO_SLOT` for the world.
    pub other: u32,
    /// Whether the list's body is the joint's first.
    pub is_first: bool,
}

/// An edge of the constraint graph, for a joint that is active in this step. It holds all that the islands and the
/// solver's plan know of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointEdge {
    pub id: JointId,
    pub bodies: [u32; 2],
    pub dynamic: [bool; 2],
    pub axes: Axes,
    /// The natural frequency of the joint's softness, in hertz.
    pub frequency: Real,
    pub is_breakable: bool,
}

impl JointEdge {
    /// One of its dynamic bodies; it has at least one.
    #[inline]
    pub fn dynamic_body(&self) -> u32 {
        self.bodies[usize::from(!self.dynamic[0])]
    }
}

#[derive(Default)]
pub struct Joints {
    pub impulse: Arena<Joint>,
    pub(crate) links: Arena<Link>,
    /// By body slot: the slot of the link to its parent, or `NO_SLOT`.
    pub(crate) link_slots: Journaled<u32>,
    /// By body slot, in the order of insertion.
    pub(crate) attachments: Journaled<SmallVec<[Attachment; 4]>>,
    /// How many joints have their contacts off.
    pub(crate) contactless: usize,
    /// How many links have ever been created: up to now, and up to the start of the last step.
    pub(crate) links_made: u64,
    pub(crate) links_stepped: u64,
}

rewind!(Joints { impulse, links, link_slots, attachments } copied { contactless, links_made, links_stepped });

impl Joints {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.impulse.is_empty() && self.links.is_empty()
    }

    pub fn get(&self, id: JointId) -> Option<&Joint> {
        if id.is_link() {
            self.links.at(id.slot()).map(|link| &link.joint)
        } else {
            self.impulse.at(id.slot())
        }
    }

    #[inline]
    pub fn attached(&self, body: u32) -> &[Attachment] {
        self.attachments.get(body as usize).map_or(&[], |list| list)
    }

    /// The id of the multibody joint that joins `child` to its parent.
    #[inline]
    pub fn link_id(&self, child: u32) -> Option<JointId> {
        self.link_slots.get(child as usize).filter(|&&slot| slot != NO_SLOT).map(|&slot| JointId::link(slot))
    }

    #[inline]
    pub fn link(&self, child: u32) -> Option<&Link> {
        self.link_id(child).map(|id| &self.links[id.slot()])
    }

    pub(crate) fn link_mut(&mut self, child: u32) -> Option<&mut Link> {
        self.link_id(child).map(|id| &mut self.links[id.slot()])
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> + Clone {
        self.links.iter().map(|(_, link)| link)
    }

    /// The impulse joints and then the links, each by slot.
    pub fn ids(&self) -> impl Iterator<Item = JointId> + Clone {
        let impulse = self.impulse.iter().map(|(handle, _)| JointId::impulse(handle.slot));
        impulse.chain(self.links.iter().map(|(handle, _)| JointId::link(handle.slot)))
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    /// Fills `assembly` with `body` and every dynamic body that enabled joints connect it to. Returns whether any
    /// of them is jointed to something that is not dynamic.
    pub fn list_assembly(&self, bodies: &Arena<Body>, body: u32, assembly: &mut SlotSet) -> bool {
        assembly.clear();
        assembly.insert(body);
        let (mut next, mut is_anchored) = (0, false);
        while let Some(&member) = assembly.get(next) {
            next += 1;
            for end in self.attached(member).iter().filter(|end| self[end.id].desc.enabled) {
                match bodies.at(end.other) {
                    Some(other) if !other.enabled => {}
                    Some(other) if other.body_type.is_dynamic() => _ = assembly.insert(end.other),
                    _ => is_anchored = true,
                }
            }
        }
        is_anchored
    }

    /// Whether a joint with its contacts off joins these two bodies. Either may be `NO_SLOT`.
    #[inline]
    pub fn forbids_contact(&self, a: u32, b: u32) -> bool {
        self.contactless > 0 && a != NO_SLOT && b != NO_SLOT && {
            let (near, far) = if self.attached(a).len() <= self.attached(b).len() { (a, b) } else { (b, a) };
            self.attached(near).iter().any(|end| end.other == far && !self[end.id].desc.contacts_enabled)
        }
    }

    pub(crate) fn insert(&mut self, bodies: [u32; 2], desc: JointDesc) -> JointHandle {
        let handle = self.impulse.insert(Joint::new(bodies, desc));
        self.attach(JointId::impulse(handle.slot));
        handle
    }

    /// The child must have no parent.
    pub(crate) fn insert_link(&mut self, parent: u32, child: u32, desc: JointDesc) -> JointId {
        let joint = Joint::new([parent, child], desc);
        let slot = self
            .links
            .insert(Link { joint, offset: Pose::IDENTITY, serial: self.links_made, placement: None })
            .slot;
        self.links_made += 1;
        *self.link_slots.grown_to(child, NO_SLOT) = slot;
        self.attach(JointId::link(slot));
        JointId::link(slot)
    }

    pub(crate) fn attach(&mut self, id: JointId) {
        let [a, b] = self[id].bodies;
        self.contactless += usize::from(!self[id].desc.contacts_enabled);
        for (body, other, is_first) in
            [(a, b, true), (b, a, false)].into_iter().filter(|end| end.0 != NO_SLOT)
        {
            self.attachments.grown_to(body, SmallVec::new()).push(Attachment { id, other, is_first });
        }
    }

    /// Moves one end of an impulse joint to another body. The frames are the caller's to change.
    pub(crate) fn move_end(&mut self, id: JointId, side: usize, body: u32) {
        for end in self[id].ends() {
            self.attachments[end as usize].retain(|attachment| attachment.id != id);
        }
        self.contactless -= usize::from(!self[id].desc.contacts_enabled);
        self[id].bodies[side] = body;
        self.attach(id);
    }

    pub(crate) fn remove(&mut self, id: JointId) -> Joint {
        let joint =
            if id.is_link() { self.links.remove(id.slot()).joint } else { self.impulse.remove(id.slot()) };
        if id.is_link() {
            self.link_slots[joint.bodies[1] as usize] = NO_SLOT;
        }
        self.contactless -= usize::from(!joint.desc.contacts_enabled);
        for body in joint.ends() {
            let list = &mut self.attachments[body as usize];
            // Search from the back: removing a body detaches its joints last first.
            list.remove(list.iter().rposition(|end| end.id == id).expect("an attached joint"));
        }
        joint
    }

    /// Replaces the joint's description. Keeps only the cached forces that are still meaningful, and fits the
    /// unwrapped angles to any new limits.
    pub(crate) fn redefine(&mut self, bodies: &Arena<Body>, id: JointId, desc: JointDesc) {
        if id.is_link() {
            self.links[id.slot()].placement = None;
        }
        let joint = &mut self[id];
        let (old, before, old_limits) = (joint.desc, joint.axes(), joint.drives().limits);
        let mut kept_limits = if desc.enabled && !old.enabled { 0 } else { joint.limited_angles() };
        joint.store_desc(&desc);
        let mut after = joint.axes();
        if before.locked != after.locked || before.coupled != after.coupled || !desc.enabled {
            (joint.load, after) = (Load::NONE, Axes::default());
        }
        if let Some(drives) = &mut joint.drives {
            for axis in axes_of(!after.limited) {
                (drives.limit_forces[axis], drives.solved_limits[axis]) = (0.0, Limit::NONE);
            }
            axes_of(!after.motorized).for_each(|axis| drives.motor_forces[axis] = 0.0);
            axes_of(!after.loaded).for_each(|axis| drives.friction_forces[axis] = 0.0);
            if after.driven == 0 {
                drives.rotation.torque = ANG_ZERO;
            }
        }
        axes_of(desc.locked & ANGULAR_AXES).for_each(|axis| joint.angles[axis - DIM] = 0.0);
        for axis in (DIM..DOF).filter(|&axis| desc.limits[axis] != old_limits[axis]) {
            kept_limits &= !(1 << axis);
        }
        let new_limits = joint.limited_angles() & !kept_limits;
        self.fit_angles_to_limits(bodies, id, new_limits);
        self.contactless =
            self.contactless + usize::from(old.contacts_enabled) - usize::from(desc.contacts_enabled);
    }

    /// Panics unless the joints and their bodies' lists agree.
    pub(crate) fn validate(&self, bodies: &Arena<Body>) {
        let ids = self.ids();
        for id in ids.clone() {
            let [a, b] = self[id].bodies;
            assert!(a != b && self[id].ends().all(|slot| bodies.at(slot).is_some()));
            assert!(a == NO_SLOT || self.attached(a).contains(&Attachment { id, other: b, is_first: true }));
            assert!(self.attached(b).contains(&Attachment { id, other: a, is_first: false }));
            assert!(!id.is_link() || self.link_id(b) == Some(id));
        }
        assert_eq!(
            self.attachments.iter().map(SmallVec::len).sum::<usize>(),
            ids.clone().flat_map(|id| self[id].ends()).count()
        );
        assert_eq!(self.contactless, ids.filter(|&id| !self[id].desc.contacts_enabled).count());
    }
}

impl Index<JointId> for Joints {
    type Output = Joint;

    #[inline]
    fn index(&self, id: JointId) -> &Joint {
        if id.is_link() { &self.links[id.slot()].joint } else { &self.impulse[id.slot()] }
    }
}

impl IndexMut<JointId> for Joints {
    #[inline]
    fn index_mut(&mut self, id: JointId) -> &mut Joint {
        if id.is_link() { &mut self.links[id.slot()].joint } else { &mut self.impulse[id.slot()] }
    }
}
