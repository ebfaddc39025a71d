//! Mesh files, and what both model formats do with their meshes.

mod dae;
mod msh;
mod obj;
mod stl;

use std::fmt::Display;

use glamx::DVec3;

use crate::files::{Cause, File, Files, decode, extension_of};
use crate::limits::{MAX_LENGTH, MAX_MESH_SIZE};
use crate::{Error, Mesh, Result, Source};

#[derive(Clone, Copy)]
enum Format {
    Stl,
    Obj,
    Dae,
    Msh,
}

/// Goes by the extension in any letter case, and then by the content. An STL is one mesh; OBJ and DAE may hold several.
pub fn read_meshes(source: Source) -> Result<Vec<Mesh>> {
    let (mut files, file) = Files::open(source)?;
    parse(&file, &mut files)
}

/// At least one mesh, each with vertices.
pub fn parse(file: &File, files: &mut Files) -> Result<Vec<Mesh>> {
    let format = match extension_of(&file.path).as_str() {
        "stl" => Format::Stl,
        "obj" => Format::Obj,
        "dae" => Format::Dae,
        "msh" => Format::Msh,
        _ => format_by_content(file)?,
    };
    let mut meshes = match format {
        Format::Stl => stl::parse(file)?,
        Format::Obj => obj::parse(file)?,
        Format::Dae => dae::parse(file, files)?,
        Format::Msh => msh::parse(file)?,
    };
    meshes.retain(|mesh| !mesh.vertices.is_empty());
    if meshes.is_empty() {
        return Err(error(file, "the file has no triangles"));
    }
    let check =
        || check_size(meshes.iter().map(size).sum()).and_then(|()| meshes.iter().try_for_each(validate));
    check().map_err(|cause| error(file, cause))?;
    Ok(meshes)
}

fn format_by_content(file: &File) -> Result<Format> {
    if stl::binary_len(&file.bytes) == Some(file.bytes.len() as u64) {
        return Ok(Format::Stl);
    }
    let text = decode(&file.bytes);
    if stl::is_ascii(&text) {
        Ok(Format::Stl)
    } else if text.contains("<COLLADA") {
        Ok(Format::Dae)
    } else if text.lines().any(|line| line.split_whitespace().next() == Some("v")) {
        Ok(Format::Obj)
    } else {
        Err(error(file, "this is not an STL, OBJ or DAE file"))
    }
}

fn error(file: &File, cause: impl Display) -> Error {
    Error(format!("{}: {cause}", file.path.display()))
}

/// As the limits count it.
pub fn size(mesh: &Mesh) -> usize {
    mesh.vertices.len() + mesh.triangles.len()
}

fn check_size(size: usize) -> Cause<()> {
    if size > MAX_MESH_SIZE {
        return Err(format!("there are more than {MAX_MESH_SIZE} vertices and triangles"));
    }
    Ok(())
}

pub fn validate(mesh: &Mesh) -> Cause<()> {
    let is_usable = |vertex: &&DVec3| vertex.abs().cmple(DVec3::splat(MAX_LENGTH)).all();
    if let Some(DVec3 { x, y, z }) = mesh.vertices.iter().find(|vertex| !is_usable(vertex)) {
        return Err(format!("the vertex ({x:e}, {y:e}, {z:e}) is not finite or exceeds {MAX_LENGTH:e}"));
    }
    if let Some(index) = mesh.triangles.iter().flatten().find(|&&index| index as usize >= mesh.vertices.len())
    {
        return Err(format!("a face has the index {index}, but there are {} vertices", mesh.vertices.len()));
    }
    if !mesh.uvs.iter().flatten().all(|coordinate| coordinate.is_finite()) {
        return Err("a texture coordinate is not finite".to_owned());
    }
    Ok(())
}

/// Applies an affine map. One that mirrors would turn the mesh inside out, so the winding is then reversed.
pub fn transform(mesh: &mut Mesh, is_mirrored: bool, map: impl Fn(DVec3) -> DVec3) {
    mesh.vertices.iter_mut().for_each(|vertex| *vertex = map(*vertex));
    if is_mirrored {
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
}

pub fn merge(parts: Vec<Mesh>) -> Mesh {
    let has_uvs = parts.iter().all(|part| !part.uvs.is_empty());
    let mut whole = Mesh::default();
    for part in parts {
        let first = whole.vertices.len() as u32;
        whole.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        whole.vertices.extend(part.vertices);
        if has_uvs {
            whole.uvs.extend(part.uvs);
        }
    }
    whole
}
