//! A robot in a world, in C: its handles, its state in bulk, its sensors and its equations of motion.

use std::sync::Arc;

use super::{Inserted, fill, inserted, item};
use crate::articulation::{lift, lower_pose};
use crate::capi::handle::{RxActuatorHandle, RxImpulseJointHandle, RxMultibodyJointHandle, RxTendonHandle};
use crate::capi::prelude::*;
use crate::robot::{Instance, JointRef, check_list};
use crate::world::World;

/// An inserted robot of either format. It is borrowed, and dies with its handles. Indices are those of its model's
/// RX_ROBOT_* lists. A call that needs a body or a joint that was removed gives RX_INVALID_HANDLE.
pub struct RxRobot;

fn robot_of(robot: *const RxRobot) -> Result<Arc<Inserted>> {
    inserted("robot", robot, None)
}

fn joint_of(own: &Inserted, index: usize) -> Result<Option<JointRef>> {
    Ok(own.instance.joints[*item("index", &own.instance.robot.link_of_joint, index)?])
}

/// # Safety
/// `buffer` has this capacity.
unsafe fn list(
    robot: *const RxRobot,
    buffer: *mut RxReal,
    capacity: usize,
    numbers: impl FnOnce(&Instance, &World) -> Result<Vec<f64>>,
) -> Result<Listed> {
    let own = robot_of(robot)?;
    let numbers = read(own.entry("robot"), |world| numbers(&own.instance, world))?;
    // SAFETY: passed on to the caller.
    unsafe { fill(buffer, capacity, numbers.iter().map(|&number| number as RxReal)) }
}

/// # Safety
/// There are `count` values.
unsafe fn set(
    robot: *const RxRobot,
    values: *const RxReal,
    count: usize,
    change: fn(&Instance, &mut World, &[RxReal]) -> Result<()>,
) -> Result<()> {
    // SAFETY: passed on to the caller.
    let (own, values) = (robot_of(robot)?, unsafe { slice("values", values, count) }?);
    write(own.entry("robot"), |world| change(&own.instance, world, values))
}

fn not_found(argument: &'static str) -> Error {
    Error::new(ErrorKind::NotFound, argument, "is not one of the robot's")
}

c_functions!(
    /// The handle of one of its RX_ROBOT_BODIES. The world's is invalid unless it has colliders or joints.
    fn Robot_Body(robot: *const RxRobot, index: usize) -> RxRigidBodyHandle {
        let own = robot_of(robot)?;
        Ok(own.handle(own.instance.bodies[*item("index", &own.instance.robot.link_of_body, index)?]))
    }

    /// A body's index among its RX_ROBOT_BODIES. A spacer has that of the body whose joints it spaces. RX_NOT_FOUND for any
    /// other body.
    fn Robot_BodyIndex(robot: *const RxRobot, body: RxRigidBodyHandle) -> usize {
        let own = robot_of(robot)?;
        let wanted = Some(body.within("body", own.world())?);
        let link = own
            .instance
            .bodies
            .iter()
            .position(|&handle| handle == wanted)
            .ok_or_else(|| not_found("body"))?;
        Ok(own.instance.robot.links[link].body)
    }

    /// The collider of one of its RX_ROBOT_GEOMS, or the invalid handle if that has none.
    fn Robot_Collider(robot: *const RxRobot, index: usize) -> RxColliderHandle {
        let own = robot_of(robot)?;
        Ok(own.handle(*item("index", &own.instance.colliders, index)?))
    }

    /// A collider's index among its RX_ROBOT_GEOMS. RX_NOT_FOUND for any other collider.
    fn Robot_ColliderIndex(robot: *const RxRobot, collider: RxColliderHandle) -> usize {
        let own = robot_of(robot)?;
        let wanted = Some(collider.within("collider", own.world())?);
        own.instance
            .colliders
            .iter()
            .position(|&handle| handle == wanted)
            .ok_or_else(|| not_found("collider"))
    }

    /// One of its RX_ROBOT_JOINTS, or the invalid handle if that is a free root or an impulse joint.
    fn Robot_MultibodyJoint(robot: *const RxRobot, index: usize) -> RxMultibodyJointHandle {
        let own = robot_of(robot)?;
        Ok(own.handle(if let Some(JointRef::Multibody(child)) = joint_of(&own, index)? {
            Some(child)
        } else {
            None
        }))
    }

    /// One of its RX_ROBOT_JOINTS, or the invalid handle unless that is an impulse joint.
    fn Robot_ImpulseJoint(robot: *const RxRobot, index: usize) -> RxImpulseJointHandle {
        let own = robot_of(robot)?;
        Ok(own.handle(if let Some(JointRef::Impulse(handle)) = joint_of(&own, index)? {
            Some(handle)
        } else {
            None
        }))
    }

    /// One of its RX_ROBOT_TENDONS, or the invalid handle if that touches no body.
    fn Robot_Tendon(robot: *const RxRobot, index: usize) -> RxTendonHandle {
        let own = robot_of(robot)?;
        Ok(own.handle(*item("index", &own.instance.tendons, index)?))
    }

    /// One of its RX_ROBOT_ACTUATORS, or the invalid handle if the load ignored that.
    fn Robot_Actuator(robot: *const RxRobot, index: usize) -> RxActuatorHandle {
        let own = robot_of(robot)?;
        Ok(own.handle(*item("index", &own.instance.actuators, index)?))
    }

    /// Where one of its RX_ROBOT_SITES is.
    fn Robot_SitePose(robot: *const RxRobot, index: usize) -> RxPose {
        let own = robot_of(robot)?;
        let site = item("index", &own.instance.robot.model.sites, index)?;
        look(own.entry("robot"), |scope| {
            Ok(lower_pose(&own.instance.pose_on(scope.objects, site.body, site.pose)?).into())
        })
    }

    /// Lists its joints' positions, as MuJoCo's qpos. A free root's are in the model's frame, which its shift has moved.
    fn Robot_Positions(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, |instance, world| instance.positions(world.objects())) }
    }

    /// Sets all its joints' positions. The bodies move and wake at once, and the velocities stay.
    fn Robot_SetPositions(robot: *const RxRobot, values: *const RxReal, count: usize) -> RxStatus {
        // SAFETY: the caller gives this many values.
        unsafe { set(robot, values, count, Instance::set_positions) }
    }

    /// Lists its joints' velocities, as MuJoCo's qvel.
    fn Robot_Velocities(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, |instance, world| instance.velocities(world.objects())) }
    }

    /// Sets all its joints' velocities. Those of a fixed root count for nothing.
    fn Robot_SetVelocities(robot: *const RxRobot, values: *const RxReal, count: usize) -> RxStatus {
        // SAFETY: the caller gives this many values.
        unsafe { set(robot, values, count, Instance::set_velocities) }
    }

    /// Applies a force or a torque for each of its velocities in every step, until they are set again. No effort range bounds
    /// them. A free root's replace its body's own force and torque.
    fn Robot_SetForces(robot: *const RxRobot, values: *const RxReal, count: usize) -> RxStatus {
        // SAFETY: the caller gives this many values.
        unsafe { set(robot, values, count, Instance::set_forces) }
    }

    /// Lists each actuator's force at the end of the last step, before its gear.
    fn Robot_ActuatorForces(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(robot, buffer, capacity, |instance, world| Ok(instance.actuator_forces(world.objects())))
        }
    }

    /// Lists what each joint's limit exerted at the end of the last step. That of a lower limit is positive.
    fn Robot_LimitForces(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, |instance, world| instance.limit_forces(world.objects())) }
    }

    /// Lists all its sensors' numbers, as MuJoCo's sensordata. Forces and accelerations are those of the last step.
    fn Robot_Sensors(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, Instance::sensors) }
    }

    /// Lists six rows, with a number for each of its velocities: three for the velocity of a point on one of its
    /// RX_ROBOT_BODIES, and three for that body's spin, in the world's axes.
    fn Robot_Jacobian(
        robot: *const RxRobot,
        body: usize,
        local_point: RxVector,
        buffer: *mut RxReal,
        capacity: usize,
    ) -> Count {
        let rows = |instance: &Instance, world: &World| {
            instance.jacobian(
                world.objects(),
                *item("body", &instance.robot.link_of_body, body)?,
                lift(local_point.checked("local_point")?),
            )
        };
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, rows) }
    }

    /// Lists its mass matrix, with the joints' armatures, row by row. It has a row and a column for each velocity.
    fn Robot_MassMatrix(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, |instance, world| instance.mass_matrix(world.objects())) }
    }

    /// Lists the force for each velocity that balances gravity and the Coriolis and centrifugal forces, as MuJoCo's qfrc_bias.
    fn Robot_BiasForces(robot: *const RxRobot, buffer: *mut RxReal, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(robot, buffer, capacity, |instance, world| {
                instance.inverse_dynamics(world.objects(), lift(world.gravity()), None)
            })
        }
    }

    /// Lists the forces that give its velocities these accelerations. It allows for the joints' armatures, springs and damping,
    /// and for gravity scales. Contacts, limits, friction, drag, tendons and loops are left out.
    fn Robot_InverseDynamics(
        robot: *const RxRobot,
        accelerations: *const RxReal,
        count: usize,
        buffer: *mut RxReal,
        capacity: usize,
    ) -> Count {
        let forces = |instance: &Instance, world: &World| {
            // SAFETY: the caller gives this many values.
            let accelerations = unsafe { slice("accelerations", accelerations, count) }?;
            check_list("accelerations", accelerations, instance.robot.lens()[1])?;
            instance.inverse_dynamics(world.objects(), lift(world.gravity()), Some(accelerations))
        };
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(robot, buffer, capacity, forces) }
    }
);
