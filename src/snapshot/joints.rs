//! The section of joints of both kinds, and their loads and exact angles in the caches.

use crate::arena::{Arena, NO_SLOT};
use crate::body::Body;
use crate::codec::{Codec, Reader, choice, ensure, record};
use crate::error::Result;
use crate::joint::{
    Attachment, DOF, Joint, JointDesc, JointId, Joints, Limit, Link, Load, Motor, MotorModel, Strength,
};
use crate::math::{ANG_DIM, Pose, Real};
use crate::objects::Objects;

record!(Limit { min, max });
choice!(MotorModel { 0 => AccelerationBased, 1 => ForceBased });
record!(Motor { target_velocity, target_position, stiffness, damping, max_force, model });
record! {JointDesc {
    frames, locked, limited, motorized, coupled, enabled, contacts_enabled, softness, limits, motors, user_data,
}}
record!(Load { force, torque, substep, mean_force, mean_torque });
record!(LoadRecord { limits, motors, frictions, solved_limits, load, angles });
record!(Strength { force, torque });

pub(super) struct LoadRecord {
    limits: [Real; DOF],
    motors: [Real; DOF],
    frictions: [Real; DOF],
    solved_limits: [Limit; DOF],
    load: Load,
    angles: [Real; ANG_DIM],
}

struct JointRecord {
    bodies: [u32; 2],
    desc: JointDesc,
}

struct LinkRecord {
    joint: JointRecord,
    offset: Pose,
    serial: u64,
}

#[derive(Default)]
pub(super) struct JointRecords {
    impulse: Arena<JointRecord>,
    links: Arena<LinkRecord>,
    links_made: u64,
    links_stepped: u64,
    /// Each body that has joints, with its joints in the order of their insertion.
    attachments: Vec<(u32, Vec<JointId>)>,
}

record!(JointRecord { bodies, desc });
record!(LinkRecord { joint, offset, serial });
record!(JointRecords { impulse, links, links_made, links_stepped, attachments });

impl Codec for JointId {
    fn put(&self, out: &mut Vec<u8>) {
        (self.is_link(), self.slot()).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let (is_link, slot) = input.take()?;
        let id = if is_link { Self::link(slot) } else { Self::impulse(slot) };
        ensure(id.slot() == slot, "a joint's slot", "is too large").map(|()| id)
    }
}

impl JointRecord {
    fn of(joint: &Joint) -> Self {
        Self { bodies: joint.bodies, desc: joint.full_desc() }
    }

    fn build(self, all: &Arena<Body>, may_anchor: bool) -> Result<Joint> {
        let Self { bodies, desc } = self;
        let is_live = |slot| all.at(slot).is_some();
        let are_two = bodies[0] != bodies[1]
            && (is_live(bodies[0]) || may_anchor && bodies[0] == NO_SLOT)
            && is_live(bodies[1]);
        ensure(are_two, "bodies", "must be two live bodies")?;
        desc.check().map(|()| Joint::new(bodies, desc))
    }
}

pub(super) fn records(objects: &Objects) -> JointRecords {
    let Joints { impulse, links, links_made, links_stepped, attachments, link_slots: _, contactless: _ } =
        &objects.joints;
    let lists = (0..).zip(attachments.iter()).filter(|(_, list)| !list.is_empty());
    JointRecords {
        impulse: impulse.map(JointRecord::of),
        links: links.map(|&Link { ref joint, offset, serial, .. }| LinkRecord {
            joint: JointRecord::of(joint),
            offset,
            serial,
        }),
        links_made: *links_made,
        links_stepped: *links_stepped,
        attachments: lists.map(|(body, list)| (body, list.iter().map(|end| end.id).collect())).collect(),
    }
}

pub(super) fn loads(joints: &Joints) -> Vec<LoadRecord> {
    let record = |joint: &Joint| LoadRecord {
        limits: joint.drives().limit_forces,
        motors: joint.drives().motor_forces,
        frictions: joint.drives().friction_forces,
        solved_limits: joint.drives().solved_limits,
        load: joint.load,
        angles: joint.angles,
    };
    joints.ids().map(|id| record(&joints[id])).collect()
}

/// The strengths of the impulse joints that can break, by slot.
pub(super) fn strengths(joints: &Joints) -> Vec<(u32, Strength)> {
    let all = joints.impulse.iter().map(|(handle, joint)| (handle.slot, joint.strength));
    all.filter(|&(_, strength)| strength != Strength::UNBREAKABLE).collect()
}

pub(super) fn set_strengths(joints: &mut Joints, strengths: Vec<(u32, Strength)>) -> Result<()> {
    for (slot, strength) in strengths {
        ensure(joints.impulse.at(slot).is_some(), "a strength", "is of no joint")?;
        strength.check()?;
        joints.impulse[slot].strength = strength;
    }
    Ok(())
}

pub(super) fn build(bodies: &Arena<Body>, records: JointRecords) -> Result<Joints> {
    let JointRecords { impulse, links, links_made, links_stepped, attachments } = records;
    ensure(links_stepped <= links_made && links_made < 1 << 63, "the counts of links", "are impossible")?;
    let link = |_, LinkRecord { joint, offset, serial }| {
        Ok(Link { joint: joint.build(bodies, false)?, offset, serial, placement: None })
    };
    let mut joints = Joints {
        impulse: impulse.try_map("joints", |_, record| record.build(bodies, true))?,
        links: links.try_map("links", link)?,
        links_made,
        links_stepped,
        ..Joints::default()
    };
    let ids: Vec<_> = joints.ids().collect();
    for &id in &ids {
        joints.attach(id);
        if id.is_link() {
            let child = joints[id].bodies[1];
            let earlier = std::mem::replace(joints.link_slots.grown_to(child, NO_SLOT), id.slot());
            ensure(earlier == NO_SLOT, "a link", "has two parents")?;
        }
    }
    check_trees(&joints)?;
    attachments.into_iter().try_for_each(|(body, order)| reorder(&mut joints, body, &order))?;
    Ok(joints)
}

/// Call after `set_dynamics` and `set_turns`.
pub(super) fn set_loads(joints: &mut Joints, loads: Vec<LoadRecord>) -> Result<()> {
    let ids: Vec<_> = joints.ids().collect();
    ensure(loads.len() == ids.len(), "the cached loads", "are not one for each joint")?;
    for (id, LoadRecord { limits, motors, frictions, solved_limits, load, angles }) in
        ids.into_iter().zip(loads)
    {
        let joint = &mut joints[id];
        joint.load = load;
        joint.set_drive_forces(limits, motors, frictions);
        joint.drives_mut().into_iter().for_each(|drives| drives.solved_limits = solved_limits);
        if angles.iter().all(|angle| angle.is_finite()) {
            joint.angles = angles;
        }
    }
    Ok(())
}

/// Checks that the links form no loop. Walks from each body towards its root until it meets a visited body, which
/// must have been visited by an earlier walk.
fn check_trees(joints: &Joints) -> Result<()> {
    let mut seen_from = vec![NO_SLOT; joints.link_slots.len()];
    for start in 0..seen_from.len() as u32 {
        let mut body = start;
        while let Some(link) = joints.link(body) {
            let seen = &mut seen_from[body as usize];
            ensure(*seen != start, "the links", "form a loop")?;
            if *seen != NO_SLOT {
                break;
            }
            (*seen, body) = (start, link.joint.bodies[0]);
        }
    }
    Ok(())
}

/// A body's list must still be as `attach` left it: sorted by kind and slot.
fn reorder(joints: &mut Joints, body: u32, order: &[JointId]) -> Result<()> {
    let mut sorted = order.to_vec();
    sorted.sort_unstable_by_key(|id| (id.is_link(), id.slot()));
    let is_complete = !order.is_empty() && joints.attached(body).iter().map(|end| end.id).eq(sorted);
    ensure(is_complete, "a body's list of joints", "disagrees with the joints")?;
    let end = |&id: &JointId| Attachment {
        id,
        other: joints[id].bodies[usize::from(joints[id].bodies[0] == body)],
        is_first: joints[id].bodies[0] == body,
    };
    joints.attachments[body as usize] = order.iter().map(end).collect();
    Ok(())
}
