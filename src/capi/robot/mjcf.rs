//! MJCF robots in C.

use std::ffi::c_char;
use std::path::Path;
use std::sync::Arc;

use super::instance::RxRobot;
use super::model::RxRobotModel;
use super::source::{RxFileSource, common_options, on_disk, run, text};
use super::{
    Inserted, Object, create, edit, fill, fill_text, find, free, insert, inserted, item, loaded, robot_of,
    share,
};
use crate::articulation::lower;
use crate::capi::collider::{RxColliderDesc, RxInteractionGroups};
use crate::capi::hooks::{RxContactModification, RxPhysicsHooks};
use crate::capi::prelude::*;
use crate::capi::rigid_body::{RX_DYNAMIC, RxRigidBodyDesc};
use crate::robot::{Format, LoadOptions, Robot, file, hull_of};

/// A loaded MJCF file, which any number of worlds can take copies of. Its list of bodies starts with the world, and goes on
/// depth first. A body with several joints comes after one massless spacer for each but the last.
pub struct RxMjcfRobot;

/// What one insertion of an MJCF robot made.
pub struct RxMjcfRobotHandles;

/// Hooks for a robot's exclusions and pairs. Those hold without hooks too.
pub struct RxMjcfContactHooks;

/// How an MJCF file becomes bodies and colliders.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxMjcfLoaderOptions {
    pub createCollidersFromCollisionShapes: RxBool,
    pub createCollidersFromVisualShapes: RxBool,
    /// Makes each body's mass in the file its additional mass.
    pub applyImportedMassProps: RxBool,
    /// Whether a body collides with its parent.
    pub enableJointCollisions: RxBool,
    /// Fixes the bodies that have a free joint.
    pub makeRootsFixed: RxBool,
    pub skipPlaneGeoms: RxBool,
    /// Leaves impulse joints without their springs, damping and friction.
    pub disableJointMotors: RxBool,
    /// Moves the whole model, after `scale`.
    pub shift: RxPose,
    /// Multiplies lengths, and inertias twice. Masses stay.
    pub scale: RxReal,
    /// These supply all that the file does not. Their shapes, poses and body types count for nothing.
    pub colliderBlueprint: RxColliderDesc,
    pub rigidBodyBlueprint: RxRigidBodyDesc,
}

/// # Safety
/// `options` is NULL or can be read.
unsafe fn load(
    options: *const RxMjcfLoaderOptions,
    read: impl FnOnce() -> Result<file::Model>,
) -> Result<*mut RxMjcfRobot> {
    // SAFETY: passed on to the caller.
    let own = unsafe { required("options", options) }?;
    let switches = [
        ("createCollidersFromCollisionShapes", own.createCollidersFromCollisionShapes),
        ("createCollidersFromVisualShapes", own.createCollidersFromVisualShapes),
        ("applyImportedMassProps", own.applyImportedMassProps),
        ("enableJointCollisions", own.enableJointCollisions),
        ("makeRootsFixed", own.makeRootsFixed),
    ];
    let options = LoadOptions {
        skips_planes: own.skipPlaneGeoms.checked("options.skipPlaneGeoms")?,
        drops_impulse_dynamics: own.disableJointMotors.checked("options.disableJointMotors")?,
        ..common_options(switches, own.shift, own.scale, (&own.colliderBlueprint, &own.rigidBodyBlueprint))
            .map_err(|error| error.within("options"))?
    };
    share(Robot::new(read()?, Format::Mjcf, options)?)
}

fn mjcf(argument: &'static str, robot: *const RxMjcfRobot) -> Result<Arc<Robot>> {
    robot_of(argument, robot, Some(Format::Mjcf))
}

fn handles_of(handles: *const RxMjcfRobotHandles) -> Result<Arc<Inserted>> {
    inserted("handles", handles, Some(Format::Mjcf))
}

fn hooks_of(hooks: *const RxMjcfContactHooks) -> Result<()> {
    find("hooks", hooks, "contact hooks", |object| matches!(object, Object::Hooks).then_some(()))
}

unsafe extern "C" fn keep_pair(
    _: *mut c_void,
    _: *const RxReadContext,
    _: RxColliderHandle,
    _: RxColliderHandle,
    _: RxRigidBodyHandle,
    _: RxRigidBodyHandle,
) -> i32 {
    1
}

unsafe extern "C" fn keep_contacts(
    _: *mut c_void,
    _: *const RxReadContext,
    _: RxColliderHandle,
    _: RxColliderHandle,
    _: *mut RxContactModification,
) {
}

c_infallible!(
    /// Colliders from the geoms that collide, but for planes, and the file's masses.
    fn DefaultMjcfLoaderOptions() -> RxMjcfLoaderOptions {
        RxMjcfLoaderOptions {
            createCollidersFromCollisionShapes: true.into(),
            createCollidersFromVisualShapes: false.into(),
            applyImportedMassProps: true.into(),
            enableJointCollisions: false.into(),
            makeRootsFixed: false.into(),
            skipPlaneGeoms: true.into(),
            disableJointMotors: false.into(),
            shift: RxPose::default(),
            scale: 1.0,
            colliderBlueprint: RxColliderDesc { density: 0.0, ..RxColliderDesc::new(Default::default()) },
            rigidBodyBlueprint: RxRigidBodyDesc::new(RX_DYNAMIC),
        }
    }
);

c_functions!(
    /// Loads the MJCF file at a UTF-8 path. An error names the file, the line and the cause.
    fn MjcfRobotFromFile(path: *const c_char, options: *const RxMjcfLoaderOptions) -> *mut RxMjcfRobot {
        // SAFETY: the caller gives a terminated path and readable options.
        unsafe {
            let path = Path::new(text("path", path)?);
            load(options, || run("path", || file::read_mjcf(on_disk(path), &hull_of)))
        }
    }

    /// Loads MJCF from memory, or through a resolver.
    fn MjcfRobotFromSource(
        source: *const RxFileSource,
        options: *const RxMjcfLoaderOptions,
    ) -> *mut RxMjcfRobot {
        // SAFETY: the caller gives a usable source and readable options.
        unsafe {
            let source = *required("source", source)?;
            source.useConvexHulls.checked("source.useConvexHulls")?;
            load(options, || source.read(|source| file::read_mjcf(source, &hull_of)))
        }
    }

    /// Frees a loaded robot and its visuals. Its copies in worlds stay. NULL is allowed.
    fn FreeMjcfRobot(object: *mut RxMjcfRobot) -> RxStatus {
        free("object", object, || loaded("object", object, Some(Format::Mjcf)))
    }

    /// Moves the model further, with its world's geoms and its keyframes, for the insertions that follow.
    fn MjcfRobot_AppendTransform(robot: *mut RxMjcfRobot, transform: RxPose) -> RxStatus {
        edit(robot, Format::Mjcf, |robot| robot.append_transform(transform.checked("transform")?))
    }

    /// The robot's names and ranges. The result is borrowed, and dies with `robot`.
    fn MjcfRobot_Model(robot: *const RxMjcfRobot) -> *const RxRobotModel {
        mjcf("robot", robot).map(|_| robot.cast())
    }

    /// The file's gravity, in its own axes. Setting the world's is up to you.
    fn MjcfRobot_Gravity(robot: *const RxMjcfRobot) -> RxVector {
        Ok(lower(mjcf("robot", robot)?.model.gravity).into())
    }

    /// How many bodies it has, with the world and the spacers.
    fn MjcfRobot_BodyCount(robot: *const RxMjcfRobot) -> usize {
        Ok(mjcf("robot", robot)?.links.len())
    }

    /// How many colliders one of its bodies has.
    fn MjcfRobot_BodyColliderCount(robot: *const RxMjcfRobot, body: usize) -> usize {
        Ok(item("body", &mjcf("robot", robot)?.links, body)?.colliders.len())
    }

    /// Sets the groups of one of a body's colliders, for the insertions that follow.
    fn MjcfRobot_SetBodyColliderCollisionGroups(
        robot: *mut RxMjcfRobot,
        body: usize,
        collider: usize,
        groups: RxInteractionGroups,
    ) -> RxStatus {
        edit(robot, Format::Mjcf, |robot| {
            item("collider", &item("body", &robot.links, body)?.colliders, collider)?;
            robot.links[body].colliders[collider].1.collision_groups = groups.checked("groups")?;
            Ok(())
        })
    }

    /// How many keyframes it has.
    fn MjcfRobot_KeyframeCount(robot: *const RxMjcfRobot) -> usize {
        Ok(mjcf("robot", robot)?.model.keyframes.len())
    }

    /// Copies a keyframe's name in UTF-8, and counts its terminator. It may be empty.
    fn MjcfRobot_KeyframeName(
        robot: *const RxMjcfRobot,
        key: usize,
        buffer: *mut c_char,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            fill_text(buffer, capacity, &item("key", &mjcf("robot", robot)?.model.keyframes, key)?.name)
        }
    }

    /// Copies a keyframe of `source` to the end of the robot's. Its numbers are taken in order, whatever joints they were for.
    fn MjcfRobot_AppendKeyframe(robot: *mut RxMjcfRobot, source: *const RxMjcfRobot, key: usize) -> RxStatus {
        mjcf("robot", robot)?;
        let keyframe = item("key", &mjcf("source", source)?.model.keyframes, key)?.clone();
        edit(robot, Format::Mjcf, |robot| {
            robot.model.keyframes.push(keyframe);
            Ok(())
        })
    }

    /// Lists a control for each actuator: the keyframe's, else the position of the joint that it drives, else 0.
    fn MjcfRobot_KeyframeControls(
        robot: *const RxMjcfRobot,
        key: usize,
        buffer: *mut RxReal,
        capacity: usize,
    ) -> Count {
        let robot = mjcf("robot", robot)?;
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            fill(
                buffer,
                capacity,
                robot.keyframe_controls(item("key", &robot.model.keyframes, key)?).into_iter(),
            )
        }
    }

    /// Adds a copy of the robot to a world, with impulse joints. Its joint and tendon equalities are left out.
    fn MjcfRobot_InsertUsingImpulseJoints(
        world: *mut RxWorld,
        robot: *const RxMjcfRobot,
    ) -> *mut RxMjcfRobotHandles {
        insert(world, robot, Format::Mjcf, None)
    }

    /// Adds a copy of the robot to a world, with multibody joints. `options` are RX_MULTIBODY_* bits.
    fn MjcfRobot_InsertUsingMultibodyJoints(
        world: *mut RxWorld,
        robot: *const RxMjcfRobot,
        options: u8,
    ) -> *mut RxMjcfRobotHandles {
        insert(world, robot, Format::Mjcf, Some(options))
    }

    /// Frees the handles, and removes nothing from the world. NULL is allowed.
    fn FreeMjcfRobotHandles(handles: *mut RxMjcfRobotHandles) -> RxStatus {
        free("handles", handles, || handles_of(handles))
    }

    /// Lists a handle for each of the robot's bodies. The world's is invalid unless it has colliders or joints.
    fn MjcfRobotHandles_Bodies(
        handles: *const RxMjcfRobotHandles,
        buffer: *mut RxRigidBodyHandle,
        capacity: usize,
    ) -> Count {
        let own = handles_of(handles)?;
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { fill(buffer, capacity, own.instance.bodies.iter().map(|&body| own.handle(body))) }
    }

    /// The inserted robot, for the rxRobot_* functions. The result is borrowed, and dies with `handles`.
    fn MjcfRobotHandles_Robot(handles: *const RxMjcfRobotHandles) -> *const RxRobot {
        handles_of(handles).map(|_| handles.cast())
    }

    /// How many controls the robot takes.
    fn MjcfRobotHandles_ActuatorCount(handles: *const RxMjcfRobotHandles) -> usize {
        Ok(handles_of(handles)?.instance.actuators.len())
    }

    /// Sets the positions, velocities, activations and mocap poses that a keyframe of `robot` gives, and no controls.
    fn MjcfRobotHandles_ApplyKeyframe(
        handles: *const RxMjcfRobotHandles,
        robot: *const RxMjcfRobot,
        key: usize,
    ) -> RxStatus {
        let (own, robot) = (handles_of(handles)?, mjcf("robot", robot)?);
        write(own.entry("handles"), |world| {
            own.instance.apply_keyframe(world, item("key", &robot.model.keyframes, key)?)
        })
    }

    /// Sets the actuators' controls, which last until they are set again. Missing ones are 0, and extra ones count for
    /// nothing. `gain` multiplies the forces and their bounds, so at 0 the robot is limp, as it is before the first call.
    fn MjcfRobotHandles_ApplyControlsScaled(
        handles: *const RxMjcfRobotHandles,
        controls: *const RxReal,
        count: usize,
        gain: RxReal,
    ) -> RxStatus {
        // SAFETY: the caller gives this many values.
        let (own, controls) = (handles_of(handles)?, unsafe { slice("controls", controls, count) }?);
        write(own.entry("handles"), |world| own.instance.set_controls(world, controls, gain))
    }

    /// Hooks for programs that pass a robot's to rxStep. Its exclusions and pairs hold without them.
    fn MjcfRobotHandles_ContactHooks(
        handles: *const RxMjcfRobotHandles,
        robot: *const RxMjcfRobot,
    ) -> *mut RxMjcfContactHooks {
        if handles_of(handles)?.instance.bodies.len() != mjcf("robot", robot)?.links.len() {
            return Err(Error::invalid("handles", "must come from this robot"));
        }
        create(Object::Hooks)
    }

    /// Frees the hooks. NULL is allowed.
    fn FreeMjcfContactHooks(hooks: *mut RxMjcfContactHooks) -> RxStatus {
        free("hooks", hooks, || hooks_of(hooks))
    }

    /// Callbacks for rxStep. They change nothing, since the world has applied the robot's rules before it asks them.
    fn MjcfContactHooks_PhysicsHooks(hooks: *const RxMjcfContactHooks) -> RxPhysicsHooks {
        hooks_of(hooks).map(|()| RxPhysicsHooks {
            user_data: hooks.cast_mut().cast(),
            filter_contact_pair: Some(keep_pair),
            modify_solver_contacts: Some(keep_contacts),
            ..RxPhysicsHooks::default()
        })
    }
);
