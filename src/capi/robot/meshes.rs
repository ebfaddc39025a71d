//! Shapes from mesh files, in C.

use std::ffi::c_char;
use std::path::Path;

use super::source::{RxFileSource, on_disk, run, text};
use super::{Object, create, find, free, item};
use crate::articulation::lift;
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::math::Pose;
use crate::robot::{Converter, convert_mesh, file};
use crate::shape::SharedShape;

/// Keeps the triangles, with the RX_TRIMESH_* flags.
pub const RX_MESH_CONVERTER_TRIMESH: u32 = 0;
/// A box along the vertices' principal axes.
pub const RX_MESH_CONVERTER_OBB: u32 = 1;
/// A box along the file's axes.
pub const RX_MESH_CONVERTER_AABB: u32 = 2;
pub const RX_MESH_CONVERTER_CONVEX_HULL: u32 = 3;
pub const RX_MESH_CONVERTER_CONVEX_DECOMPOSITION: u32 = 4;

/// A shape for each mesh of an STL, OBJ or DAE file.
pub struct RxLoadedMeshes;

fn load(
    converter: u32,
    trimesh_flags: u32,
    scale: RxVector,
    read: impl FnOnce() -> Result<Vec<file::Mesh>>,
) -> Result<*mut RxLoadedMeshes> {
    let chosen = match converter {
        RX_MESH_CONVERTER_TRIMESH => Converter::Triangles(flags("trimesh_flags", trimesh_flags)?),
        RX_MESH_CONVERTER_OBB => Converter::OrientedBox,
        RX_MESH_CONVERTER_AABB => Converter::AlignedBox,
        RX_MESH_CONVERTER_CONVEX_HULL => Converter::Hull,
        RX_MESH_CONVERTER_CONVEX_DECOMPOSITION => Converter::Decomposition,
        _ => return Err(Error::invalid("converter", format_args!("must be from 0 to 4, got {converter}"))),
    };
    if converter != RX_MESH_CONVERTER_TRIMESH && trimesh_flags != 0 {
        return Err(Error::invalid("trimesh_flags", "must be 0 for this converter"));
    }
    let scale = lift(scale.checked("scale")?);
    if scale.abs().min_element() == 0.0 {
        return Err(Error::invalid("scale", "must not be zero along any axis"));
    }
    create(Object::Meshes(read()?.into_iter().map(|mesh| convert_mesh(mesh, scale, chosen)).collect()))
}

fn meshes_of(meshes: *const RxLoadedMeshes) -> Result<super::Meshes> {
    find("meshes", meshes, "loaded meshes", |object| {
        if let Object::Meshes(own) = object { Some(own.clone()) } else { None }
    })
}

fn mesh(meshes: *const RxLoadedMeshes, index: usize) -> Result<(SharedShape, Pose)> {
    item("index", &meshes_of(meshes)?, index)?
        .clone()
        .map_err(|error| Error::invalid("index", format_args!("names a mesh that gave no shape: {error}")))
}

c_functions!(
    /// Loads the meshes at a UTF-8 path, scales them, and turns each into a shape by an RX_MESH_CONVERTER_*. A mesh that gives
    /// no shape fails only when it is asked for.
    fn LoadedMeshesFromFile(
        path: *const c_char,
        converter: u32,
        trimesh_flags: u32,
        scale: RxVector,
    ) -> *mut RxLoadedMeshes {
        // SAFETY: the caller gives a terminated path.
        let path = Path::new(unsafe { text("path", path) }?);
        load(converter, trimesh_flags, scale, || run("path", || file::read_meshes(on_disk(path))))
    }

    /// As rxLoadedMeshesFromFile, from memory or through a resolver.
    fn LoadedMeshesFromSource(
        source: *const RxFileSource,
        converter: u32,
        trimesh_flags: u32,
        scale: RxVector,
    ) -> *mut RxLoadedMeshes {
        // SAFETY: the caller gives a usable source.
        unsafe {
            let source = *required("source", source)?;
            source.useConvexHulls.checked("source.useConvexHulls")?;
            load(converter, trimesh_flags, scale, || source.read(file::read_meshes))
        }
    }

    /// Frees the list. Shapes that were cloned from it stay. NULL is allowed.
    fn FreeLoadedMeshes(meshes: *mut RxLoadedMeshes) -> RxStatus {
        free("meshes", meshes, || meshes_of(meshes))
    }

    /// How many meshes the file has, with those that gave no shape.
    fn LoadedMeshes_Count(meshes: *const RxLoadedMeshes) -> usize {
        Ok(meshes_of(meshes)?.len())
    }

    /// A reference to one mesh's shape.
    fn LoadedMeshes_CloneShape(meshes: *const RxLoadedMeshes, index: usize) -> *mut RxSharedShape {
        RxSharedShape::create(mesh(meshes, index)?.0)
    }

    /// Where one mesh's shape goes. Only a box's is not the identity.
    fn LoadedMeshes_Pose(meshes: *const RxLoadedMeshes, index: usize) -> RxPose {
        Ok(mesh(meshes, index)?.1.into())
    }
);
