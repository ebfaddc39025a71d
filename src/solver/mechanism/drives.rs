//! The rows of a mechanism's rotation drives.

use super::rows::{System, UNBOUNDED};
use super::{Mechanism, NodeParts};
use crate::articulation::{lift_angular, lower_angular};
use crate::joint::JointId;
use crate::math::{self, ANG_ZERO, Extremes, Real};
use crate::robotics::{Measurer, Parts, Transmission};
use crate::solver::SharedWorld;
use glamx::DVec3;

/// A drive's rows, and their directions in the world's frame.
pub(super) struct DriveRows {
    joint: JointId,
    first: u32,
    directions: arrayvec::ArrayVec<DVec3, 3>,
}

impl DriveRows {
    /// Adds one row for each of the joint's `count` free angular axes.
    pub fn add(
        system: &mut System,
        (measurer, rates): (&Measurer<NodeParts>, &[f64]),
        (id, count): (JointId, usize),
        [time_left, substep]: [f64; 2],
    ) -> Self {
        let (joint, h) = (measurer.parts.joint(id), system.time);
        let (state, frames) = (&joint.drives().rotation, measurer.frames(joint).1);
        let (law, most) = (state.drive.law(h as Real), state.drive.max_torque as f64 * h);
        // It catches up no faster in a short part than in a whole substep.
        let max_error = law.max_error * (h / substep) as Real;
        let error = state.goal.error(&Measurer::<NodeParts>::turns(&frames), time_left as Real, max_error);
        let wanted = state.goal.velocity + error * law.rate;
        let mut rows = Self { joint: id, first: system.rows.len() as u32, directions: Default::default() };
        for (own, inertia) in state.goal.axes.into_iter().zip(state.inertias).take(count) {
            let (axis, inertia) = (math::ang_from_array(own.0), inertia as f64);
            measurer.transmission(
                &Transmission::Turn { joint: id, axis, is_in_parent: false },
                &mut system.gradient,
            );
            let jacobian = system.take_gradient(measurer.tree, rates);
            let direction = frames[1].rotation * lift_angular(axis);
            let last = lift_angular(state.torque).dot(direction);
            // A drive that is stiffer than a rigid row makes up the rest from its last impulse, as such a row does.
            let rigid = system.rigid_gain(jacobian.mass.greater(inertia), last);
            let asked = if law.gain.is_finite() { law.gain as f64 * inertia } else { f64::INFINITY };
            let (gain, kept) =
                if asked > rigid { (rigid, last * h * (1.0 - rigid / asked)) } else { (asked, 0.0) };
            let base = kept + gain * (wanted.dot(own) as f64 - jacobian.speed);
            system.add(jacobian, base, gain, [-most, most]);
            rows.directions.push(direction);
        }
        if count > 1 && most.is_finite() {
            if count == 2 {
                system.add(system.rows[rows.first as usize].jacobian, 0.0, 0.0, UNBOUNDED);
            }
            system.rows[rows.first as usize].block_len = 3;
        }
        rows
    }
}

impl Mechanism {
    /// Writes the drives' torques to their joints.
    ///
    /// # Safety
    /// The mechanism has its joints to itself.
    pub(super) unsafe fn read_drive_rows(&self, shared: &SharedWorld) {
        for rows in &self.drives {
            let parts =
                (rows.first..).zip(&rows.directions).map(|(row, &own)| own * self.system.force_of(row));
            let torque = lower_angular(parts.sum());
            // SAFETY: passed on to the caller.
            if let Some(drives) = unsafe { &mut *shared.joint(rows.joint) }.drives_mut() {
                drives.rotation.torque = if torque.is_finite() { torque + 0.0 } else { ANG_ZERO };
            }
        }
    }
}
