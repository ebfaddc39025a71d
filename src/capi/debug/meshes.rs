//! Shapes cut into triangles and lines, which C owns and copies out.

use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::debug::{MAX_SUBDIVISIONS, MIN_SUBDIVISIONS, Subdivisions, Tessellation};

/// A shape as separate triangles and lines, in its own frame. Free it with rxFreeShapeMesh.
pub struct RxShapeMesh;

/// A shape as triangles that share their vertices, in its own frame. Free it with rxFreeTriMeshData.
#[cfg(feature = "dim3")]
pub struct RxTriMeshData;

static MESHES: Owned<RxShapeMesh, Tessellation> = Owned::new(TokenKind::ShapeMesh);
#[cfg(feature = "dim3")]
static INDEXED: Owned<RxTriMeshData, Tessellation> = Owned::new(TokenKind::TriMeshData);

fn check_pieces(argument: &'static str, pieces: u32, fewest: u32) -> Result<usize> {
    error::within_range(argument, pieces as usize, fewest as usize, MAX_SUBDIVISIONS as usize)
}

fn list_corners(mesh: &Tessellation, corners: &[u32], output: Output<RxVector>) -> Result<Listed> {
    Ok(output.fill_counted(corners.len(), corners.iter().map(|&at| mesh.vertices[at as usize].into())))
}

/// Checks the subdivision counts. A shape without curves accepts any.
#[cfg(feature = "dim3")]
fn fineness_for(shape: &crate::shape::Shape, ntheta: u32, nphi: u32) -> Result<Subdivisions> {
    use crate::shape::Core;
    let (mut turned, mut domed) = (false, false);
    shape.for_all_parts(|part| {
        turned |= matches!(part.convex.core, Core::Cylinder { .. } | Core::Cone { .. });
        domed |= matches!(part.convex.core, Core::Point | Core::Segment(_)) && part.convex.radius > 0.0;
    });
    if turned || domed {
        check_pieces("ntheta", ntheta, MIN_SUBDIVISIONS)?;
    }
    if domed {
        check_pieces("nphi", nphi, 2)?;
    }
    Ok(Subdivisions { around: ntheta, between_poles: nphi, border: 1, has_3d_border: false })
}

c_functions!(
    /// Cuts a shape into triangles, and into lines where it has no area. A circle gets `subdivisions`
    /// pieces, from 3 to 4096. A half-space becomes a patch, and a round 3D shape loses its border.
    fn SharedShape_Tessellate(shape: *const RxSharedShape, subdivisions: u32) -> *mut RxShapeMesh {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        check_pieces("subdivisions", subdivisions, MIN_SUBDIVISIONS)?;
        MESHES.create(Tessellation::of(shape, Subdivisions::even(subdivisions, subdivisions.div_ceil(4)))?)
    }

    /// As rxSharedShape_Tessellate, but a round 3D shape keeps its border too. That gets at most 64 pieces to a circle.
    fn SharedShape_TessellateWithBorder(shape: *const RxSharedShape, subdivisions: u32) -> *mut RxShapeMesh {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        check_pieces("subdivisions", subdivisions, MIN_SUBDIVISIONS)?;
        let fineness = Subdivisions::even(subdivisions, subdivisions.div_ceil(4));
        MESHES.create(Tessellation::of(shape, Subdivisions { has_3d_border: true, ..fineness })?)
    }

    /// Lists three vertices for each triangle, counter-clockwise from outside.
    fn ShapeMesh_Triangles(mesh: *const RxShapeMesh, buffer: *mut RxVector, capacity: usize) -> Count {
        // SAFETY: C does not free a mesh that is in use, and gives a buffer of this capacity.
        let (mesh, output) = unsafe { (MESHES.get("mesh", mesh)?, Output::new("buffer", buffer, capacity)?) };
        list_corners(mesh, mesh.triangles.as_flattened(), output)
    }

    /// Lists two vertices for each line.
    fn ShapeMesh_Lines(mesh: *const RxShapeMesh, buffer: *mut RxVector, capacity: usize) -> Count {
        // SAFETY: C does not free a mesh that is in use, and gives a buffer of this capacity.
        let (mesh, output) = unsafe { (MESHES.get("mesh", mesh)?, Output::new("buffer", buffer, capacity)?) };
        list_corners(mesh, mesh.lines.as_flattened(), output)
    }

    /// NULL is allowed.
    fn FreeShapeMesh(mesh: *mut RxShapeMesh) -> RxStatus {
        MESHES.free("mesh", mesh)
    }

    /// The triangles of rxSharedShape_Tessellate, indexed. Curved shapes get `ntheta` pieces around their
    /// axis (3 to 4096), and balls and capsules `nphi` from pole to pole (2 to 4096). A shape without area
    /// gives RX_UNSUPPORTED.
    #[cfg(feature = "dim3")]
    fn SharedShape_ToTrimesh(shape: *const RxSharedShape, ntheta: u32, nphi: u32) -> *mut RxTriMeshData {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        let mesh = Tessellation::of(shape, fineness_for(shape, ntheta, nphi)?)?;
        if mesh.triangles.is_empty() {
            return Err(Error::new(ErrorKind::Unsupported, "shape", "has no area to cut into triangles"));
        }
        INDEXED.create(mesh)
    }

    /// Lists the vertices.
    #[cfg(feature = "dim3")]
    fn TriMeshData_Vertices(mesh: *const RxTriMeshData, buffer: *mut RxVector, capacity: usize) -> Count {
        // SAFETY: C does not free a mesh that is in use, and gives a buffer of this capacity.
        let (mesh, output) =
            unsafe { (INDEXED.get("mesh", mesh)?, Output::new("buffer", buffer, capacity)?) };
        Ok(output.fill(mesh.vertices.iter().map(|&vertex| vertex.into())))
    }

    /// Lists three indices for each triangle.
    #[cfg(feature = "dim3")]
    fn TriMeshData_Indices(mesh: *const RxTriMeshData, buffer: *mut u32, capacity: usize) -> Count {
        // SAFETY: C does not free a mesh that is in use, and gives a buffer of this capacity.
        let (mesh, output) =
            unsafe { (INDEXED.get("mesh", mesh)?, Output::new("buffer", buffer, capacity)?) };
        Ok(output.fill(mesh.triangles.as_flattened().iter().copied()))
    }

    /// NULL is allowed.
    #[cfg(feature = "dim3")]
    fn FreeTriMeshData(mesh: *mut RxTriMeshData) -> RxStatus {
        INDEXED.free("mesh", mesh)
    }
);
