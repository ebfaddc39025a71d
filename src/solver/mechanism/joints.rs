//! The rows of a mechanism's joints: their dynamics, motors and limits, and the locks of those that are not in its tree.

use glamx::DVec3;

use super::drives::DriveRows;
use super::rows::{Correction, Jacobian, System, UNBOUNDED};
use super::{Mechanism, NodeParts};
use crate::articulation::{SPATIAL_AXES, Spatial, Tree, lift, lift_angular, lower, lower_angular};
use crate::body::LockedAxes;
use crate::joint::{
    ANGULAR_AXES, Axes, Compliance, Joint, JointId, LINEAR_AXES, Limit, Load, MotorModel, angles, axes_of,
    coordinate, unwrapped,
};
use crate::math::coords::Coords;
use crate::math::{ANG_DIM, DIM, Extremes, Real};
use crate::robotics::{JointAxis, Measurer, Parts, Transmission};
use crate::solver::SharedWorld;

/// An armature that no force can accelerate, over the mechanism's mass.
const KINEMATIC_ARMATURE: f64 = 1e12;
/// A gain beyond this times a row's mass is as good as rigid, and would only cost digits.
const MAX_GAIN: f64 = 1e9;

pub(super) struct MechanismJoint {
    pub id: JointId,
    pub axes: Axes,
    /// The node that it carries, if it is part of the tree.
    pub child: Option<u32>,
    pub is_soft: bool,
    /// Its rows in the last substep.
    pub rows: [u32; 2],
    pub locks: u32,
}

#[derive(Clone, Copy)]
pub(super) enum JointForce {
    Limit,
    Motor,
    Friction,
}

/// A row whose force a joint keeps.
pub(super) struct JointReading {
    joint: JointId,
    axis: u8,
    force: JointForce,
    row: u32,
}

struct JointRows<'a> {
    measurer: Measurer<'a, NodeParts<'a>>,
    system: &'a mut System,
    readings: &'a mut Vec<JointReading>,
    rates: &'a [f64],
}

impl JointRows<'_> {
    #[inline]
    fn measure(&mut self, id: JointId, axis: usize, coupled: u8) -> (f64, Jacobian) {
        let value = self.measurer.axis(
            JointAxis { joint: id, axis: axis as u8 },
            coupled,
            1.0,
            &mut self.system.gradient,
        );
        (value, self.system.take_gradient(self.measurer.tree, self.rates))
    }

    fn measure_turn(&mut self, joint: JointId, axis: usize) -> (f64, Jacobian) {
        let turn = Transmission::Turn {
            joint,
            axis: lower_angular(DVec3::AXES[SPATIAL_AXES[axis] - 3]),
            is_in_parent: true,
        };
        let value = self.measurer.transmission(&turn, &mut self.system.gradient);
        (value, self.system.take_gradient(self.measurer.tree, self.rates))
    }

    fn add_drives(&mut self, &MechanismJoint { id, axes, .. }: &MechanismJoint, joint: &Joint) {
        let drives = joint.drives();
        if drives.traits.is_kinematic {
            for axis in axes_of(!axes.locked) {
                let jacobian = self.measure(id, axis, 0).1;
                self.system.add_passive(jacobian, 0.0, KINEMATIC_ARMATURE * self.system.total_mass);
            }
            return;
        }
        for axis in axes_of(axes.passive | axes.loaded | axes.motorized | axes.limited) {
            let has = |mask: u8| mask >> axis & 1 != 0;
            let is_turn = drives.traits.is_isotropic && axis >= DIM;
            let (value, mut jacobian) =
                if is_turn { self.measure_turn(id, axis) } else { self.measure(id, axis, 0) };
            let mut read =
                |force, row| self.readings.push(JointReading { joint: id, axis: axis as u8, force, row });
            let dynamics = &drives.dynamics[axis];
            if has(axes.passive | axes.loaded) {
                let [stiffness, damping] = [dynamics.stiffness as f64, dynamics.damping as f64];
                let force = dynamics.force as f64 + stiffness * (dynamics.rest_position as f64 - value)
                    - damping * jacobian.speed;
                jacobian.mass += dynamics.armature as f64;
                let (base, gain) = self.system.spring(&jacobian, force, stiffness, damping);
                self.system.add_passive(jacobian, base, gain + dynamics.armature as f64);
            }
            if dynamics.friction > 0.0 {
                let last = drives.friction_forces[axis];
                read(
                    JointForce::Friction,
                    self.system.add_dry_friction(jacobian, dynamics.friction, drives.traits.friction, last),
                );
            }
            let mut shared = |coupled: u8| {
                if has(coupled) || is_turn { self.measure(id, axis, coupled) } else { (value, jacobian) }
            };
            let (driven, limited) = (
                has(axes.motorized).then(|| shared(axes.motor_coupled())),
                has(axes.limited).then(|| shared(axes.coupled)),
            );
            let mut read =
                |force, row| self.readings.push(JointReading { joint: id, axis: axis as u8, force, row });
            if let Some((value, jacobian)) = driven {
                read(JointForce::Motor, add_motor(self.system, joint, axis, value, jacobian));
            }
            if let Some((value, jacobian)) = limited {
                // A shared coordinate is a magnitude, which needs no lower limit at zero.
                let Limit { min, max } = drives.limits[axis];
                let limit = Limit { min: if has(axes.coupled) && min <= 0.0 { Real::MIN } else { min }, max };
                let (law, unit) =
                    ((limit, drives.traits.limit), if axis < DIM { self.system.length_unit } else { 1.0 });
                let rows = self.system.add_limit(jacobian, value, law, unit, drives.limit_forces[axis]);
                rows.into_iter().flatten().for_each(|row| read(JointForce::Limit, row));
            }
        }
    }

    fn add_locks(&mut self, entry: &MechanismJoint, joint: &Joint, locked: u8) {
        let (nodes, frames) = self.measurer.frames(joint);
        let (turns, [first, point]) =
            (Measurer::<NodeParts>::turns(&frames), frames.map(|frame| frame.translation));
        let (mut directions, mut errors) = ([Coords::zero(); DIM + ANG_DIM], [0.0; DIM + ANG_DIM]);
        let linear = (locked & LINEAR_AXES).count_ones() as usize;
        for (index, axis) in axes_of(locked & LINEAR_AXES).enumerate() {
            (directions[index], errors[index]) =
                coordinate::<Real>(&turns, lower(point - first).into(), axis, 0);
        }
        if locked & ANGULAR_AXES != 0 {
            angles::locks::<Real>(&turns, locked >> DIM, &mut directions[linear..], &mut errors[linear..]);
        }
        let last =
            Spatial::force(lift(joint.load.force), point) + Spatial::torque(lift_angular(joint.load.torque));
        let drift = drift_at(self.measurer.tree, nodes, point) * (0.5 * self.system.time);
        for index in 0..locked.count_ones() as usize {
            let (is_linear, error) = (index < linear, errors[index] as f64);
            let wrench = Measurer::<NodeParts>::wrench_along(directions[index], is_linear, point);
            self.system.gradient.add_between(nodes, wrench);
            let jacobian = self.system.take_gradient(self.measurer.tree, self.rates);
            let compliance = joint.drives().traits.locks[usize::from(!is_linear)];
            if compliance != Compliance::RIGID {
                let (base, gain) = self.system.compliant(&jacobian, compliance, error);
                self.system.add(jacobian, base, gain, UNBOUNDED);
            } else if entry.is_soft {
                let frequency = std::f64::consts::TAU * joint.desc.softness.natural_frequency as f64;
                let stiffness = jacobian.mass * frequency * frequency;
                let damping = jacobian.mass * 2.0 * frequency * joint.desc.softness.damping_ratio as f64;
                let (base, gain) = self.system.spring(
                    &jacobian,
                    -stiffness * error - damping * jacobian.speed,
                    stiffness,
                    damping,
                );
                self.system.add(jacobian, base, gain, UNBOUNDED);
            } else if is_linear {
                let (drift, last) = (drift.dot(wrench.linear), last.linear.dot(wrench.linear));
                self.system.add_lock(jacobian, [error, drift], self.system.length_unit, last);
            } else {
                let last =
                    if entry.child.is_some() { 0.0 } else { last.torque_about(point).dot(wrench.angular) };
                self.system.add_lock(jacobian, [error, 0.0], 1.0, last);
            }
        }
    }
}

/// How fast the second node's `point` would accelerate away from the first's, as the first sees it, if both kept their
/// velocities.
fn drift_at(tree: &Tree, nodes: [u32; 2], point: DVec3) -> DVec3 {
    let [first, second] = nodes.map(|node| &tree.nodes[node as usize]);
    let [own, other] = [first, second]
        .map(|node| node.velocity.angular.cross(node.velocity.angular.cross(point - node.center)));
    other - own - 2.0 * first.velocity.angular.cross((second.velocity - first.velocity).velocity_at(point))
}

/// Implicit, as any other joint's motor is.
fn add_motor(system: &mut System, joint: &Joint, axis: usize, value: f64, jacobian: Jacobian) -> u32 {
    let (motor, h) = (&joint.drives().motors[axis], system.time);
    let scale = if motor.model == MotorModel::ForceBased { 1.0 } else { jacobian.mass };
    let (stiffness, damping) = (motor.stiffness as f64 * scale, motor.damping as f64 * scale);
    let resistance = damping + h * stiffness;
    let pull = damping * motor.target_velocity as f64 + stiffness * (motor.target_position as f64 - value);
    let target = if resistance > 0.0 { pull / resistance } else { 0.0 };
    let (gain, most) = ((h * resistance).lesser(MAX_GAIN * jacobian.mass), motor.max_force as f64 * h);
    system.add(jacobian, gain * (target - jacobian.speed), gain, [-most, most])
}

impl Mechanism {
    pub(super) fn add_joint_rows(&mut self, shared: &SharedWorld) {
        self.joint_readings.clear();
        self.drives.clear();
        let parts = NodeParts { shared, nodes: &self.node_of };
        let measurer = Measurer { tree: &self.tree, parts: &parts };
        let mut rows = JointRows {
            measurer,
            system: &mut self.system,
            readings: &mut self.joint_readings,
            rates: &self.rates,
        };
        for entry in &mut self.joints {
            let (joint, first) = (parts.joint(entry.id), rows.system.rows.len() as u32);
            let is_swing = (entry.axes.locked & ANGULAR_AXES).count_ones() == 1 && ANG_DIM > 1;
            let locked = match entry.child {
                None => entry.axes.locked,
                Some(_) => entry.axes.locked & if is_swing { ANGULAR_AXES } else { 0 },
            };
            if locked != 0 {
                rows.add_locks(entry, joint, locked);
            }
            rows.add_drives(entry, joint);
            if entry.axes.driven != 0 {
                let own = (entry.id, entry.axes.driven.count_ones() as usize);
                self.drives.push(DriveRows::add(
                    rows.system,
                    (&rows.measurer, rows.rates),
                    own,
                    [self.time_left, self.substep_time],
                ));
            }
            (entry.rows, entry.locks) = ([first, rows.system.rows.len() as u32], locked.count_ones());
        }
        for &(node, locks) in &self.locked_bodies {
            let center = self.tree.nodes[node as usize].center;
            let is_there = |axis: &usize| DIM == 3 || matches!(axis, 0 | 1 | 5);
            for axis in
                (0..6).filter(is_there).filter(|axis| locks.contains(LockedAxes::from_bits_retain(1 << axis)))
            {
                let direction = DVec3::AXES[axis % 3];
                let wrench =
                    if axis < 3 { Spatial::force(direction, center) } else { Spatial::torque(direction) };
                self.system.gradient.wrenches.push((node, wrench));
                let jacobian = self.system.take_gradient(&self.tree, &self.rates);
                let gain = MAX_GAIN * self.system.total_mass;
                let row = self.system.add(jacobian, 0.0, gain, UNBOUNDED);
                self.system.rows[row as usize].correction = Correction::Lock(0.0);
            }
        }
    }

    /// Writes the rows' forces to the joints. Those that are not in the tree add `share` of theirs to the step's mean.
    ///
    /// # Safety
    /// The mechanism has its joints to itself.
    pub(super) unsafe fn read_joint_rows(&mut self, shared: &SharedWorld, share: Real) {
        for entry in &self.joints {
            // SAFETY: passed on to the caller.
            let joint = unsafe { &mut *shared.joint(entry.id) };
            if let Some(drives) = joint.drives_mut().filter(|_| entry.axes.limited != 0) {
                drives.limit_forces = [0.0; _];
            }
            if entry.child.is_some() {
                continue;
            }
            let (node, anchor) = (self.node(joint.bodies[1]), lift(joint.desc.frames[1].translation));
            let point = self.tree.nodes[node as usize].pose * anchor;
            // Where body 2 is an anchor, the rows have only the reaction on body 1.
            let is_anchor = self.tree.nodes[node as usize].is_anchor;
            let sum = |rows: std::ops::Range<u32>| {
                let wrenches = rows.flat_map(|row| self.system.wrenches_of(&self.system.rows[row as usize]));
                let own = wrenches
                    .filter(|term| is_anchor || term.0 == node)
                    .fold(Spatial::ZERO, |sum, term| sum + term.1);
                let own = if is_anchor { -own } else { own };
                (lower(own.linear), lower_angular(own.torque_about(point)))
            };
            let (locks, all) =
                (sum(entry.rows[0]..entry.rows[0] + entry.locks), sum(entry.rows[0]..entry.rows[1]));
            (joint.load.force, joint.load.torque) = locks;
            joint.load.mean_force += all.0 * share;
            joint.load.mean_torque += all.1 * share;
        }
        for &JointReading { joint, axis, force, row } in &self.joint_readings {
            // SAFETY: as above.
            let Some(drives) = unsafe { &mut *shared.joint(joint) }.drives_mut() else { continue };
            let (axis, value) = (axis as usize, super::finite(self.system.force_of(row)));
            match force {
                JointForce::Limit => drives.limit_forces[axis] += value,
                JointForce::Motor => drives.motor_forces[axis] = value,
                JointForce::Friction => drives.friction_forces[axis] = value,
            }
        }
    }

    /// Keeps the whole turns of the joints whose angles are not coordinates of the tree. Call after each move.
    ///
    /// # Safety
    /// As for `read_joint_rows`.
    pub(super) unsafe fn count_turns(&self, shared: &SharedWorld) {
        let is_hinge = |entry: &MechanismJoint| {
            entry.child.is_some_and(|node| self.tree.nodes[node as usize].is_hinged())
        };
        let own = self
            .joints
            .iter()
            .filter(|entry| entry.axes.locked & ANGULAR_AXES != ANGULAR_AXES && !is_hinge(entry));
        let of_devices = self.uncounted.iter().map(|own| (own.joint, 1 << own.axis));
        for (id, extra) in own.map(|entry| (entry.id, 0)).chain(of_devices) {
            let parts = NodeParts { shared, nodes: &self.node_of };
            let counted = parts.joint(id).counted_axes(id.is_link()) | extra;
            if counted == 0 {
                continue;
            }
            let turns = Measurer::<NodeParts>::turns(
                &Measurer { tree: &self.tree, parts: &parts }.frames(parts.joint(id)).1,
            );
            // SAFETY: passed on to the caller.
            let known = unsafe { &mut (*shared.joint(id)).angles };
            for axis in axes_of(counted).map(|axis| axis - DIM) {
                let angle = unwrapped(angles::coordinate::<Real>(&turns, axis, 0).1, known[axis]);
                known[axis] = if angle.is_finite() { angle } else { known[axis] };
            }
        }
    }

    /// Has `Tree::joint_wrench` give what the joints carry in the last solve. The nodes' loads become those of the rows.
    pub(super) fn find_tree_wrenches(&mut self) {
        self.tree.nodes.iter_mut().for_each(|node| node.load = Spatial::ZERO);
        for row in self.system.rows.iter().filter(|row| row.impulse != 0.0) {
            self.system
                .wrenches_of(row)
                .for_each(|(node, wrench)| self.tree.nodes[node as usize].load += wrench);
        }
        let (change, rate) = (&self.newton.change, 1.0 / self.system.time);
        self.tree.add_accelerations(|dof| change[dof] * rate);
    }

    /// Gives each joint of the tree the load that it carried in the substep that has just been solved.
    ///
    /// # Safety
    /// As for `read_joint_rows`.
    pub(super) unsafe fn weigh_joints(&mut self, shared: &SharedWorld, substep: Real) {
        self.find_tree_wrenches();
        for entry in &self.joints {
            // SAFETY: passed on to the caller.
            let joint = unsafe { &mut *shared.joint(entry.id) };
            joint.load.substep = substep;
            if let Some(node) = entry.child {
                let (wrench, point) =
                    (self.tree.joint_wrench(node as usize), self.tree.nodes[node as usize].anchor);
                let (force, torque) = (lower(wrench.linear), lower_angular(wrench.torque_about(point)));
                joint.load = Load { force, torque, substep, mean_force: force, mean_torque: torque };
            }
        }
    }
}
