//! URDF robots in C.

use std::ffi::c_char;
use std::path::Path;

use super::instance::RxRobot;
use super::model::RxRobotModel;
use super::source::{RxFileSource, common_options, on_disk, run, text};
use super::{edit, fill, free, insert, inserted, loaded, share};
use crate::capi::collider::RxColliderDesc;
use crate::capi::prelude::*;
use crate::capi::rigid_body::{RX_DYNAMIC, RxRigidBodyDesc};
use crate::robot::{Format, LoadOptions, Robot, file};

/// A loaded URDF file, which any number of worlds can take copies of.
pub struct RxUrdfRobot;

/// What one insertion of a URDF robot made.
pub struct RxUrdfRobotHandles;

/// How a URDF file becomes bodies and colliders.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxUrdfLoaderOptions {
    pub createCollidersFromCollisionShapes: RxBool,
    pub createCollidersFromVisualShapes: RxBool,
    /// Makes each link's mass its body's additional mass.
    pub applyImportedMassProps: RxBool,
    /// Whether jointed links collide.
    pub enableJointCollisions: RxBool,
    pub makeRootsFixed: RxBool,
    /// Leaves out the links that have no visual, collision or mass. They stay as sites.
    pub squeezeEmptyFixedLinks: RxBool,
    /// Moves the whole robot, after `scale`.
    pub shift: RxPose,
    /// Multiplies lengths. Masses and inertias stay.
    pub scale: RxReal,
    /// These supply all that the file does not. Their shapes, poses and body types count for nothing.
    pub colliderBlueprint: RxColliderDesc,
    pub rigidBodyBlueprint: RxRigidBodyDesc,
}

/// # Safety
/// `options` is NULL or can be read.
unsafe fn load(
    options: *const RxUrdfLoaderOptions,
    uses_hulls: bool,
    read: impl FnOnce(&file::UrdfOptions) -> Result<file::Model>,
) -> Result<*mut RxUrdfRobot> {
    // SAFETY: passed on to the caller.
    let own = unsafe { required("options", options) }?;
    let switches = [
        ("createCollidersFromCollisionShapes", own.createCollidersFromCollisionShapes),
        ("createCollidersFromVisualShapes", own.createCollidersFromVisualShapes),
        ("applyImportedMassProps", own.applyImportedMassProps),
        ("enableJointCollisions", own.enableJointCollisions),
        ("makeRootsFixed", own.makeRootsFixed),
    ];
    let options =
        common_options(switches, own.shift, own.scale, (&own.colliderBlueprint, &own.rigidBodyBlueprint))
            .map_err(|error| error.within("options"))?;
    let squeezes = own.squeezeEmptyFixedLinks.checked("options.squeezeEmptyFixedLinks")?;
    let model = read(&file::UrdfOptions {
        fixes_roots: options.fixes_roots,
        squeezes,
        needs_collisions: options.collides_collisions,
        needs_visuals: true,
    })?;
    share(Robot::new(model, Format::Urdf, LoadOptions { uses_hulls, ..options })?)
}

c_infallible!(
    /// Colliders from the collision shapes, the file's masses, and empty links squeezed away.
    fn DefaultUrdfLoaderOptions() -> RxUrdfLoaderOptions {
        RxUrdfLoaderOptions {
            createCollidersFromCollisionShapes: true.into(),
            createCollidersFromVisualShapes: false.into(),
            applyImportedMassProps: true.into(),
            enableJointCollisions: false.into(),
            makeRootsFixed: false.into(),
            squeezeEmptyFixedLinks: true.into(),
            shift: RxPose::default(),
            scale: 1.0,
            colliderBlueprint: RxColliderDesc { density: 0.0, ..RxColliderDesc::new(Default::default()) },
            rigidBodyBlueprint: RxRigidBodyDesc::new(RX_DYNAMIC),
        }
    }
);

c_functions!(
    /// Loads the URDF file at a UTF-8 path. An error names the file, the line and the cause.
    fn UrdfRobotFromFile(path: *const c_char, options: *const RxUrdfLoaderOptions) -> *mut RxUrdfRobot {
        // SAFETY: the caller gives a terminated path and readable options.
        unsafe {
            let path = Path::new(text("path", path)?);
            load(options, false, |options| run("path", || file::read_urdf(on_disk(path), options)))
        }
    }

    /// Loads URDF text. Meshes are found from `mesh_dir`, or from the working folder if that is NULL.
    fn UrdfRobotFromString(
        urdf: *const c_char,
        mesh_dir: *const c_char,
        options: *const RxUrdfLoaderOptions,
    ) -> *mut RxUrdfRobot {
        // SAFETY: the caller gives terminated text and readable options.
        unsafe {
            let (contents, folder) =
                (text("urdf", urdf)?, if mesh_dir.is_null() { "" } else { text("mesh_dir", mesh_dir)? });
            let path = Path::new(folder).join("(text)");
            let source = file::Source { text: Some(contents.as_bytes()), ..on_disk(&path) };
            load(options, false, |options| run("urdf", || file::read_urdf(source, options)))
        }
    }

    /// Loads URDF from memory, through a resolver, or with package folders or hulls.
    fn UrdfRobotFromSource(
        source: *const RxFileSource,
        options: *const RxUrdfLoaderOptions,
    ) -> *mut RxUrdfRobot {
        // SAFETY: the caller gives a usable source and readable options.
        unsafe {
            let source = *required("source", source)?;
            load(options, source.useConvexHulls.checked("source.useConvexHulls")?, |options| {
                source.read(|source| file::read_urdf(source, options))
            })
        }
    }

    /// Frees a loaded robot. Its copies in worlds stay. NULL is allowed.
    fn FreeUrdfRobot(object: *mut RxUrdfRobot) -> RxStatus {
        free("object", object, || loaded("object", object, Some(Format::Urdf)))
    }

    /// Moves the robot further, for the insertions that follow.
    fn UrdfRobot_AppendTransform(robot: *mut RxUrdfRobot, transform: RxPose) -> RxStatus {
        edit(robot, Format::Urdf, |robot| robot.append_transform(transform.checked("transform")?))
    }

    /// The robot's names and ranges. The result is borrowed, and dies with `robot`.
    fn UrdfRobot_Model(robot: *const RxUrdfRobot) -> *const RxRobotModel {
        loaded("robot", robot, Some(Format::Urdf)).map(|_| robot.cast())
    }

    /// Adds a copy of the robot to a world, with impulse joints.
    fn UrdfRobot_InsertUsingImpulseJoints(
        world: *mut RxWorld,
        robot: *const RxUrdfRobot,
    ) -> *mut RxUrdfRobotHandles {
        insert(world, robot, Format::Urdf, None)
    }

    /// Adds a copy of the robot to a world, with multibody joints. `options` are RX_MULTIBODY_* bits.
    fn UrdfRobot_InsertUsingMultibodyJoints(
        world: *mut RxWorld,
        robot: *const RxUrdfRobot,
        options: u8,
    ) -> *mut RxUrdfRobotHandles {
        insert(world, robot, Format::Urdf, Some(options))
    }

    /// Frees the handles, and removes nothing from the world. NULL is allowed.
    fn FreeUrdfRobotHandles(handles: *mut RxUrdfRobotHandles) -> RxStatus {
        free("handles", handles, || inserted("handles", handles, Some(Format::Urdf)))
    }

    /// Lists the links' bodies in the order of the file, without those that were squeezed away.
    fn UrdfRobotHandles_Bodies(
        handles: *const RxUrdfRobotHandles,
        buffer: *mut RxRigidBodyHandle,
        capacity: usize,
    ) -> Count {
        let own = inserted("handles", handles, Some(Format::Urdf))?;
        let robot = &own.instance.robot;
        let mut bodies = Vec::from_iter(1..robot.model.bodies.len());
        bodies.sort_by_key(|&body| robot.model.bodies[body].file_order);
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            fill(
                buffer,
                capacity,
                bodies.iter().map(|&body| own.handle(own.instance.bodies[robot.link_of_body[body]])),
            )
        }
    }

    /// The inserted robot, for the rxRobot_* functions. The result is borrowed, and dies with `handles`.
    fn UrdfRobotHandles_Robot(handles: *const RxUrdfRobotHandles) -> *const RxRobot {
        inserted("handles", handles, Some(Format::Urdf)).map(|_| handles.cast())
    }
);
