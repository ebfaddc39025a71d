//! What robots' files give to draw, in C.

use std::collections::btree_map::Entry;
use std::ffi::c_char;
use std::sync::Arc;

use super::mjcf::RxMjcfRobot;
use super::model::RxRobotModel;
use super::{Object, create, fill, fill_text, find, item, loaded, lock, robot_of};
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::robot::{Format, Visual};

/// A shape to draw on one of a robot's bodies. It is borrowed, and dies with the loaded robot.
pub struct RxMjcfVisualMesh;

/// A surface for physically based rendering.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxRenderMaterial {
    pub metallic: f32,
    pub roughness: f32,
    pub reflectance: f32,
    /// Red, green and blue.
    pub emissive: [f32; 3],
}

/// How a visual looks, and where it is.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxMjcfVisualMeshInfo {
    pub local_pose: RxPose,
    /// A light grey, unless `has_color`.
    pub rgba: [f32; 4],
    /// Zeros, unless `has_material`.
    pub material: RxRenderMaterial,
    pub has_color: RxBool,
    pub has_material: RxBool,
    pub is_trimesh: RxBool,
}

fn visual_of(visual: *const RxMjcfVisualMesh) -> Result<Arc<Visual>> {
    find(
        "visual",
        visual,
        "visual",
        |object| if let Object::Visual(own) = object { Some(own.clone()) } else { None },
    )
}

fn lend<T>(
    argument: &'static str,
    token: *const T,
    format: Option<Format>,
    link: usize,
    visual: usize,
) -> Result<*const RxMjcfVisualMesh> {
    let own = loaded(argument, token, format)?;
    let own = &mut *lock(&own);
    let shared = item("visual", &item("body", &own.robot.links, link)?.visuals, visual)?;
    let token = match own.visuals.entry((link, visual)) {
        Entry::Occupied(entry) => *entry.get(),
        Entry::Vacant(entry) => *entry.insert(create::<c_void>(Object::Visual(shared.clone()))?.addr()),
    };
    Ok(std::ptr::without_provenance(token))
}

c_functions!(
    /// How many visuals one of the robot's bodies has.
    fn MjcfRobot_BodyVisualCount(robot: *const RxMjcfRobot, body: usize) -> usize {
        Ok(item("body", &robot_of("robot", robot, Some(Format::Mjcf))?.links, body)?.visuals.len())
    }

    /// One of a body's visuals: first its geoms that do not collide, and then its colliding meshes of groups 0 to 2.
    fn MjcfRobot_BodyVisual(
        robot: *const RxMjcfRobot,
        body: usize,
        visual: usize,
    ) -> *const RxMjcfVisualMesh {
        lend("robot", robot, Some(Format::Mjcf), body, visual)
    }

    /// How many visuals one of the model's RX_ROBOT_BODIES has.
    fn RobotModel_VisualCount(model: *const RxRobotModel, body: usize) -> usize {
        let robot = robot_of("model", model, None)?;
        Ok(robot.links[*item("body", &robot.link_of_body, body)?].visuals.len())
    }

    /// One of the visuals of one of the model's RX_ROBOT_BODIES, from a file of either format.
    fn RobotModel_Visual(model: *const RxRobotModel, body: usize, visual: usize) -> *const RxMjcfVisualMesh {
        lend(
            "model",
            model,
            None,
            *item("body", &robot_of("model", model, None)?.link_of_body, body)?,
            visual,
        )
    }

    /// Its pose, colour and material.
    fn MjcfVisualMesh_Info(visual: *const RxMjcfVisualMesh) -> RxMjcfVisualMeshInfo {
        let visual = visual_of(visual)?;
        let (color, material) = (visual.appearance.color, visual.appearance.material.as_ref());
        Ok(RxMjcfVisualMeshInfo {
            local_pose: visual.pose.into(),
            rgba: color.unwrap_or([0.7, 0.7, 0.75, 1.0]),
            material: material.map_or_else(RxRenderMaterial::default, |own| RxRenderMaterial {
                metallic: own.metallic,
                roughness: own.roughness,
                reflectance: own.reflectance,
                emissive: own.emissive,
            }),
            has_color: color.is_some().into(),
            has_material: material.is_some().into(),
            is_trimesh: visual.mesh().is_some().into(),
        })
    }

    /// A reference to its shape.
    fn MjcfVisualMesh_CloneShape(visual: *const RxMjcfVisualMesh) -> *mut RxSharedShape {
        RxSharedShape::create(visual_of(visual)?.shape()?)
    }

    /// Lists two texture coordinates for each vertex of a mesh, or none.
    fn MjcfVisualMesh_Uvs(visual: *const RxMjcfVisualMesh, buffer: *mut f32, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            fill(
                buffer,
                capacity,
                visual_of(visual)?.mesh().iter().flat_map(|mesh| mesh.uvs.as_flattened()).copied(),
            )
        }
    }

    /// Lists the three parts of a smooth normal for each vertex of a mesh.
    fn MjcfVisualMesh_Normals(visual: *const RxMjcfVisualMesh, buffer: *mut f32, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            fill(
                buffer,
                capacity,
                visual_of(visual)?
                    .normals()
                    .iter()
                    .flat_map(|normal| normal.to_array())
                    .map(|part| part as f32),
            )
        }
    }

    /// Copies the path of its texture in UTF-8, and counts its terminator. It is empty for none.
    fn MjcfVisualMesh_Texture(
        visual: *const RxMjcfVisualMesh,
        buffer: *mut c_char,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            fill_text(
                buffer,
                capacity,
                visual_of(visual)?.appearance.material.as_ref().map_or("", |own| &own.texture),
            )
        }
    }
);
