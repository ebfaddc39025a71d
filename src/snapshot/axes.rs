//! The sections of the joints' dynamics and whole turns.
//!
//! The first release had neither. It damped every free angular axis of a multibody joint, and wrapped angles.
//! A joint that these sections leave out is read as that release had it, so its snapshots need no marker.

use std::array;

use crate::codec::{ensure, record};
use crate::error::{self, Result};
use crate::joint::{ANGULAR_AXES, AxisDynamics, DOF, Joint, JointId, Joints, axes_of, unwrapped};
use crate::math::{ANG_DIM, DIM, Real};
use crate::objects::Objects;

const IMPLIED_DAMPING: Real = 0.1;

record!(AxisDynamics { armature, damping, stiffness, rest_position, friction, force });

type Dynamics = [AxisDynamics; DOF];
type Angles = [Real; ANG_DIM];

fn implied_dynamics(joint: &Joint) -> Dynamics {
    let mut dynamics = [AxisDynamics::NONE; DOF];
    axes_of(ANGULAR_AXES & !joint.desc.locked).for_each(|axis| dynamics[axis].damping = IMPLIED_DAMPING);
    dynamics
}

/// The dynamics of the multibody joints that differ from what is implied, by slot.
pub(super) fn dynamics(joints: &Joints) -> Vec<(u32, Dynamics)> {
    let all = joints.links.iter().map(|(handle, link)| (handle.slot, &link.joint));
    all.filter(|(_, joint)| joint.drives().dynamics != implied_dynamics(joint))
        .map(|(slot, joint)| (slot, joint.drives().dynamics))
        .collect()
}

pub(super) fn set_dynamics(joints: &mut Joints, records: Vec<(u32, Dynamics)>) -> Result<()> {
    for slot in joints.links.live_slots() {
        let joint = &mut joints.links[slot].joint;
        joint.set_dynamics(implied_dynamics(joint));
    }
    for (slot, dynamics) in records {
        ensure(joints.links.at(slot).is_some(), "the dynamics", "are of no multibody joint")?;
        let joint = &mut joints.links[slot].joint;
        dynamics.iter().try_for_each(AxisDynamics::check)?;
        let are_free = axes_of(joint.desc.locked).all(|axis| dynamics[axis] == AxisDynamics::NONE);
        ensure(are_free, "the dynamics", "are of a locked axis")?;
        joint.set_dynamics(dynamics);
    }
    Ok(())
}

/// The default unwrapping: each angle is put nearest to the middle of its limits if those span less than a turn,
/// and otherwise nearest to zero.
fn implied_angles(joint: &Joint, measured: Angles) -> Angles {
    array::from_fn(|i| {
        let is_limited = joint.limited_angles() >> (DIM + i) & 1 != 0;
        let middle = joint.drives().limits[DIM + i].narrow_middle().filter(|_| is_limited);
        unwrapped(measured[i], middle.unwrap_or(0.0))
    })
}

/// The unwrapped angles of the joints that are on another turn than is implied.
pub(super) fn turns(objects: &Objects) -> Vec<(JointId, Angles)> {
    let joints = &objects.joints;
    let record = |id| {
        let measured = joints.measured_angles(&objects.bodies, id);
        let angles: Angles = array::from_fn(|i| unwrapped(measured[i], joints[id].angles[i]));
        (angles != implied_angles(&joints[id], measured)).then_some((id, angles))
    };
    joints.ids().filter_map(record).collect()
}

pub(super) fn set_turns(objects: &mut Objects, records: Vec<(JointId, Angles)>) -> Result<()> {
    let (joints, bodies) = (&mut objects.joints, &objects.bodies);
    for id in Vec::from_iter(joints.ids()) {
        let implied = implied_angles(&joints[id], joints.measured_angles(bodies, id));
        let joint = &mut joints[id];
        axes_of(joint.counted_axes(id.is_link()))
            .for_each(|axis| joint.angles[axis - DIM] = implied[axis - DIM]);
    }
    for (id, angles) in records {
        ensure(joints.get(id).is_some(), "the angles", "are of no joint")?;
        angles.iter().try_for_each(|&angle| error::finite("an angle", angle).map(drop))?;
        let joint = &mut joints[id];
        axes_of(ANGULAR_AXES & !joint.desc.locked)
            .for_each(|axis| joint.angles[axis - DIM] = angles[axis - DIM]);
    }
    Ok(())
}
