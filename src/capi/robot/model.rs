//! What a loaded robot's file says, in C: its names, its layout and its ranges.

use std::ffi::c_char;
use std::sync::Arc;

use super::source::text;
use super::{fill_text, item, robot_of};
use crate::capi::joint::RxJointLimits;
use crate::capi::prelude::*;
use crate::robot::{Robot, file};

/// A loaded robot of either format. It is borrowed, and dies with that robot. Its lists are in MuJoCo's order.
pub struct RxRobotModel;

/// The world, and then the file's bodies depth first. There are no spacers among them.
pub const RX_ROBOT_BODIES: u32 = 0;
/// The joints that move. A free root counts as one.
pub const RX_ROBOT_JOINTS: u32 = 1;
/// The shapes, whether they collide or not.
pub const RX_ROBOT_GEOMS: u32 = 2;
/// Frames on bodies, which include the URDF links that were squeezed away.
pub const RX_ROBOT_SITES: u32 = 3;
pub const RX_ROBOT_TENDONS: u32 = 4;
pub const RX_ROBOT_ACTUATORS: u32 = 5;
pub const RX_ROBOT_SENSORS: u32 = 6;
pub const RX_ROBOT_KEYFRAMES: u32 = 7;
/// What the load left out. Each one's name is a line of text with its file, its line and what it was.
pub const RX_ROBOT_IGNORED: u32 = 8;

/// Three positions, then a rotation as w, x, y and z. Its velocities are its origin's, then its spin in its body's frame.
pub const RX_ROBOT_JOINT_FREE: u32 = 0;
/// A rotation as w, x, y and z. Its velocities are the spin in its body's frame.
pub const RX_ROBOT_JOINT_BALL: u32 = 1;
pub const RX_ROBOT_JOINT_SLIDE: u32 = 2;
pub const RX_ROBOT_JOINT_HINGE: u32 = 3;
/// Two slides and a hinge.
pub const RX_ROBOT_JOINT_PLANAR: u32 = 4;

/// One of a robot's joints.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRobotJointInfo {
    /// An RX_ROBOT_JOINT_*.
    pub kind: u32,
    /// Among the RX_ROBOT_BODIES.
    pub body: usize,
    /// Where its numbers start among the robot's positions, and among its velocities.
    pub firstPosition: usize,
    pub firstVelocity: usize,
    /// These are infinite where the file gives none.
    pub range: RxJointLimits,
    pub effortRange: RxJointLimits,
}

/// One of a robot's actuators. A range is infinite where the file gives none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRobotActuatorInfo {
    pub controlRange: RxJointLimits,
    pub forceRange: RxJointLimits,
}

/// Where one sensor's numbers are among all of a robot's.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxRobotSensorInfo {
    pub first: usize,
    pub count: usize,
}

fn model_of(model: *const RxRobotModel) -> Result<Arc<Robot>> {
    robot_of("model", model, None)
}

fn names(model: &file::Model, list: u32) -> Result<Vec<&String>> {
    Ok(match error::within_range("list", list as usize, 0, RX_ROBOT_IGNORED as usize)? as u32 {
        RX_ROBOT_BODIES => model.bodies.iter().map(|own| &own.name).collect(),
        RX_ROBOT_JOINTS => model.joints.iter().map(|own| &own.name).collect(),
        RX_ROBOT_GEOMS => model.geoms.iter().map(|own| &own.name).collect(),
        RX_ROBOT_SITES => model.sites.iter().map(|own| &own.name).collect(),
        RX_ROBOT_TENDONS => model.tendons.iter().map(|own| &own.name).collect(),
        RX_ROBOT_ACTUATORS => model.actuators.iter().map(|own| &own.name).collect(),
        RX_ROBOT_SENSORS => model.sensors.iter().map(|own| &own.name).collect(),
        RX_ROBOT_KEYFRAMES => model.keyframes.iter().map(|own| &own.name).collect(),
        _ => model.ignored.iter().collect(),
    })
}

fn limits(range: file::Range) -> RxJointLimits {
    RxJointLimits { min: range.min as RxReal, max: range.max as RxReal }
}

c_functions!(
    /// How many entries an RX_ROBOT_* list has.
    fn RobotModel_Count(model: *const RxRobotModel, list: u32) -> usize {
        Ok(names(&model_of(model)?.model, list)?.len())
    }

    /// Copies the name of an entry of an RX_ROBOT_* list in UTF-8, and counts its terminator. It may be empty.
    fn RobotModel_Name(
        model: *const RxRobotModel,
        list: u32,
        index: usize,
        buffer: *mut c_char,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { fill_text(buffer, capacity, item("index", &names(&model_of(model)?.model, list)?, index)?) }
    }

    /// The index of the entry of an RX_ROBOT_* list that has this name. RX_NOT_FOUND if there is none.
    fn RobotModel_Find(model: *const RxRobotModel, list: u32, name: *const c_char) -> usize {
        // SAFETY: the caller gives a terminated name.
        let (robot, name) = (model_of(model)?, unsafe { text("name", name) }?);
        let index = names(&robot.model, list)?.iter().position(|own| *own == name && !name.is_empty());
        index.ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "name", format_args!("({name:?}) is not in the list"))
        })
    }

    /// The file's time step, or 0.002 s for URDF. Setting the world's is up to you.
    fn RobotModel_TimeStep(model: *const RxRobotModel) -> RxReal {
        Ok(model_of(model)?.model.timestep as RxReal)
    }

    /// One joint's kind, place and ranges.
    fn RobotModel_Joint(model: *const RxRobotModel, index: usize) -> RxRobotJointInfo {
        let robot = model_of(model)?;
        let (joint, [position, velocity]) =
            (item("index", &robot.model.joints, index)?, robot.addresses[index]);
        Ok(RxRobotJointInfo {
            kind: match joint.kind {
                file::JointKind::Free => RX_ROBOT_JOINT_FREE,
                file::JointKind::Ball => RX_ROBOT_JOINT_BALL,
                file::JointKind::Slide => RX_ROBOT_JOINT_SLIDE,
                file::JointKind::Hinge => RX_ROBOT_JOINT_HINGE,
                file::JointKind::Planar => RX_ROBOT_JOINT_PLANAR,
            },
            body: joint.body,
            firstPosition: position,
            firstVelocity: velocity,
            range: limits(joint.range),
            effortRange: limits(joint.actuator_range),
        })
    }

    /// One actuator's ranges.
    fn RobotModel_Actuator(model: *const RxRobotModel, index: usize) -> RxRobotActuatorInfo {
        let robot = model_of(model)?;
        let actuator = item("index", &robot.model.actuators, index)?;
        Ok(RxRobotActuatorInfo {
            controlRange: limits(actuator.control_range),
            forceRange: limits(actuator.force_range),
        })
    }

    /// Where one sensor's numbers are in what rxRobot_Sensors lists.
    fn RobotModel_Sensor(model: *const RxRobotModel, index: usize) -> RxRobotSensorInfo {
        let robot = model_of(model)?;
        let count = item("index", &robot.model.sensors, index)?.len;
        Ok(RxRobotSensorInfo {
            first: robot.model.sensors[..index].iter().map(|sensor| sensor.len).sum(),
            count,
        })
    }
);
