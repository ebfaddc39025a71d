//! The functions that make, edit and preview a soft body's description.

use super::desc::*;
use super::desc_build::View;
use crate::capi::collider::RxColliderDesc;
use crate::capi::prelude::*;
use crate::capi::shape::RxShapeDesc;
#[cfg(feature = "dim3")]
use crate::capi::world::RxSpringCoefficients;
use crate::math::Vector;
use crate::soft::SoftMaterial;
use crate::soft::build::Draft;

/// # Safety
/// If it is neither NULL nor misaligned, `desc` can be read and written.
unsafe fn edit(
    desc: *mut RxSoftBodyDesc,
    change: impl FnOnce(&mut RxSoftBodyDesc) -> Result<()>,
) -> Result<()> {
    // SAFETY: the caller's promise.
    let mut changed = *unsafe { required("desc", desc) }?;
    change(&mut changed)?;
    // SAFETY: likewise, and `required` has checked the pointer.
    unsafe { desc.write(changed) };
    Ok(())
}

/// # Safety
/// As `required`, and as `RxSoftBodyDesc::build`.
unsafe fn preview(desc: *const RxSoftBodyDesc) -> Result<Draft> {
    // SAFETY: the caller's promise.
    unsafe { required("desc", desc)?.preview() }.map_err(|error| error.within("desc"))
}

c_infallible!(
    /// Cells of this size: with corners of 30 degrees or more in 2D, and a plain cover in 3D. There is nothing to
    /// free.
    fn NewVolumeMeshParameters(cell_size: RxReal) -> RxVolumeMeshParameters {
        RxVolumeMeshParameters {
            cell_size,
            #[cfg(feature = "dim2")]
            min_angle: crate::math::real::PI / 6.0,
            #[cfg(feature = "dim3")]
            enclosure: 0,
            #[cfg(feature = "dim3")]
            cover_smoothing: 0,
            #[cfg(feature = "dim3")]
            cover_guard: 0.15,
            #[cfg(feature = "dim3")]
            cover_subdivisions: 0,
        }
    }

    /// A body of the default material with no particles yet, each of which would weigh 1 kg. The other constructors
    /// start from it; none checks its arguments, which insertion and the previews do.
    fn DefaultSoftBodyDesc() -> RxSoftBodyDesc {
        let material = SoftMaterial::default();
        let shape = RxShapeDesc { radius: 0.05, ..RxShapeDesc::default() };
        RxSoftBodyDesc {
            b: Vector::ONE.into(),
            du: Vector::X.into(),
            dv: Vector::Y.into(),
            #[cfg(feature = "dim3")]
            warpSoftness: material.edge_softness.into(),
            #[cfg(feature = "dim3")]
            weftSoftness: material.edge_softness.into(),
            #[cfg(feature = "dim3")]
            shearSoftness: material.edge_softness.into(),
            nx: 2,
            ny: 2,
            nz: 2,
            radius: 0.5,
            radiusEnd: 0.5,
            meshing: NewVolumeMeshParameters(0.1),
            material: material.into(),
            particleMass: 1.0,
            volumeFactor: 1.0,
            collisionEnabled: true.into(),
            collider: RxColliderDesc { density: 0.0, ..RxColliderDesc::new(shape) },
            gravityScale: 1.0,
            additionalPgsIterations: 3,
            canSleep: true.into(),
            ..RxSoftBodyDesc::default()
        }
    }

    /// Describes a rope of at least 2 particles, evenly spaced from `a` to `b`.
    fn RopeSoftBodyDesc(a: RxVector, b: RxVector, particles: usize) -> RxSoftBodyDesc {
        RxSoftBodyDesc { kind: RX_SOFT_DESC_ROPE, a, b, nx: particles, ..DefaultSoftBodyDesc() }
    }

    /// Describes a box of cells. Particle i * ny + j is the i-th along X and the j-th along Y.
    #[cfg(feature = "dim2")]
    fn GridSoftBodyDesc(center: RxVector, half_extents: RxVector, nx: usize, ny: usize) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_GRID,
            a: center,
            b: half_extents,
            nx,
            ny,
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes a box of cells. Particle (i * ny + j) * nz + k is the i-th along X, the j-th along Y and the k-th
    /// along Z.
    #[cfg(feature = "dim3")]
    fn CuboidSoftBodyDesc(
        center: RxVector,
        half_extents: RxVector,
        nx: usize,
        ny: usize,
        nz: usize,
    ) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_CUBOID,
            a: center,
            b: half_extents,
            nx,
            ny,
            nz,
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes a cloth of at least 2 by 2 particles. Particle i * nv + j is at origin + i * du + j * dv.
    #[cfg(feature = "dim3")]
    fn ClothSoftBodyDesc(
        origin: RxVector,
        du: RxVector,
        dv: RxVector,
        nu: usize,
        nv: usize,
    ) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_CLOTH,
            a: origin,
            du,
            dv,
            nx: nu,
            ny: nv,
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes a cloth with a softness for the edges along `du`, one for those along `dv`, and one for the
    /// diagonals.
    #[cfg(feature = "dim3")]
    fn ClothAnisotropicSoftBodyDesc(
        origin: RxVector,
        du: RxVector,
        dv: RxVector,
        nu: usize,
        nv: usize,
        warp: RxSpringCoefficients,
        weft: RxSpringCoefficients,
        shear: RxSpringCoefficients,
    ) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_CLOTH_ANISOTROPIC,
            warpSoftness: warp,
            weftSoftness: weft,
            shearSoftness: shear,
            ..ClothSoftBodyDesc(origin, du, dv, nu, nv)
        }
    }

    /// Describes a loop through at least 3 borrowed points, which keeps its area.
    #[cfg(feature = "dim2")]
    fn PolygonSoftBodyDesc(points: RxVectorView) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_POLYGON,
            positions: points,
            volumePreservation: true.into(),
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes a ring of 3 to 1,000,000 particles, counter-clockwise from +X, which keeps its area.
    #[cfg(feature = "dim2")]
    fn DiskSoftBodyDesc(center: RxVector, radius: RxReal, particles: usize) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_DISK,
            a: center,
            radius,
            nx: particles,
            volumePreservation: true.into(),
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes a hollow sphere that keeps its volume. It has 20 triangles, times 4 for each of at most 6
    /// subdivisions.
    #[cfg(feature = "dim3")]
    fn SphereSoftBodyDesc(center: RxVector, radius: RxReal, subdivisions: u32) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_SPHERE,
            a: center,
            radius,
            nx: subdivisions as usize,
            volumePreservation: true.into(),
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes an open tube from `origin` to `origin` + `axis`, of `num_along` rings with `num_around` particles
    /// each.
    #[cfg(feature = "dim3")]
    fn ClothTubeSoftBodyDesc(
        origin: RxVector,
        axis: RxVector,
        radius_start: RxReal,
        radius_end: RxReal,
        num_around: usize,
        num_along: usize,
    ) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_CLOTH_TUBE,
            a: origin,
            b: axis,
            radius: radius_start,
            radiusEnd: radius_end,
            nx: num_around,
            ny: num_along,
            ..DefaultSoftBodyDesc()
        }
    }

    /// Describes cells that fill a borrowed mesh. Each insertion and preview makes them anew.
    fn VolumetricSoftBodyDesc(
        vertices: RxVectorView,
        surface: RxSurfaceElementView,
        parameters: RxVolumeMeshParameters,
    ) -> RxSoftBodyDesc {
        RxSoftBodyDesc {
            kind: RX_SOFT_DESC_VOLUMETRIC,
            positions: vertices,
            surface,
            meshing: parameters,
            ..DefaultSoftBodyDesc()
        }
    }
);

c_functions!(
    /// Sets the kind to RX_SOFT_DESC_PARTICLES, with these positions. Like the other setters, it borrows the array
    /// without reading it, and changes nothing if the view is malformed.
    fn SoftBodyDesc_SetParticles(desc: *mut RxSoftBodyDesc, positions: RxVectorView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe {
            edit(desc, |desc| {
                desc.kind = RX_SOFT_DESC_PARTICLES;
                desc.positions = positions.checked("positions")?;
                Ok(())
            })
        }
    }

    /// Sets the kind to RX_SOFT_DESC_SURFACE, with this borrowed mesh.
    fn SoftBodyDesc_SetSurfaceMesh(
        desc: *mut RxSoftBodyDesc,
        vertices: RxVectorView,
        elements: RxSurfaceElementView,
    ) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe {
            edit(desc, |desc| {
                desc.kind = RX_SOFT_DESC_SURFACE;
                desc.positions = vertices.checked("vertices")?;
                desc.surface = elements.checked("elements")?;
                Ok(())
            })
        }
    }

    /// Sets the kind to RX_SOFT_DESC_TRIMESH, with this borrowed mesh.
    #[cfg(feature = "dim2")]
    fn SoftBodyDesc_SetTrimesh(
        desc: *mut RxSoftBodyDesc,
        vertices: RxVectorView,
        triangles: RxTriangleView,
    ) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe {
            edit(desc, |desc| {
                desc.kind = RX_SOFT_DESC_TRIMESH;
                desc.positions = vertices.checked("vertices")?;
                desc.cells = triangles.checked("triangles")?;
                Ok(())
            })
        }
    }

    /// Sets `skinVertices` and `skinIndices` to this borrowed mesh.
    fn SoftBodyDesc_SetSkin(
        desc: *mut RxSoftBodyDesc,
        vertices: RxVectorView,
        elements: RxSurfaceElementView,
    ) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe {
            edit(desc, |desc| {
                desc.skinVertices = vertices.checked("vertices")?;
                desc.skinIndices = elements.checked("elements")?;
                Ok(())
            })
        }
    }

    /// Sets `appended` to this borrowed view.
    fn SoftBodyDesc_SetAppended(desc: *mut RxSoftBodyDesc, view: RxSoftBodyDescView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.appended = view)) }
    }

    /// Sets `addedEdges` to this borrowed view.
    fn SoftBodyDesc_SetAddedEdges(desc: *mut RxSoftBodyDesc, view: RxEdgeView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.addedEdges = view)) }
    }

    /// Sets `masses` to this borrowed view.
    fn SoftBodyDesc_SetMasses(desc: *mut RxSoftBodyDesc, view: RxRealView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.masses = view)) }
    }

    /// Sets `pinned` to this borrowed view.
    fn SoftBodyDesc_SetPinnedParticles(desc: *mut RxSoftBodyDesc, view: RxIndexView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.pinned = view)) }
    }

    /// Sets `edges` to this borrowed view.
    fn SoftBodyDesc_SetEdges(desc: *mut RxSoftBodyDesc, view: RxEdgeView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.edges = view)) }
    }

    /// Sets `bendEdges` to this borrowed view.
    fn SoftBodyDesc_SetBendEdges(desc: *mut RxSoftBodyDesc, view: RxEdgeView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.bendEdges = view)) }
    }

    /// Sets `cells` to this borrowed view.
    fn SoftBodyDesc_SetCells(desc: *mut RxSoftBodyDesc, view: RxCellView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.cells = view)) }
    }

    /// Sets `surface` to this borrowed view.
    fn SoftBodyDesc_SetSurface(desc: *mut RxSoftBodyDesc, view: RxSurfaceElementView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.surface = view)) }
    }

    /// Sets `tensionOnlyEdges` to this borrowed view.
    fn SoftBodyDesc_SetTensionOnlyEdges(desc: *mut RxSoftBodyDesc, view: RxIndexView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.tensionOnlyEdges = view)) }
    }

    /// Sets `dihedrals` to this borrowed view.
    #[cfg(feature = "dim3")]
    fn SoftBodyDesc_SetDihedrals(desc: *mut RxSoftBodyDesc, view: RxDihedralView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.dihedrals = view)) }
    }

    /// Sets `wire` to this borrowed view.
    #[cfg(feature = "dim3")]
    fn SoftBodyDesc_SetWire(desc: *mut RxSoftBodyDesc, view: RxEdgeView) -> RxStatus {
        // SAFETY: the caller gives a description that can be written.
        unsafe { edit(desc, |desc| view.checked("view").map(|view| desc.wire = view)) }
    }

    /// Lists the particles that insertion would make.
    fn SoftBodyDesc_ParticlePositions(
        desc: *const RxSoftBodyDesc,
        buffer: *mut RxVector,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a usable description, and a buffer of this capacity.
        let (output, draft) = unsafe { (Output::new("buffer", buffer, capacity)?, preview(desc)?) };
        Ok(output.fill(draft.positions.iter().map(|&position| position.into())))
    }

    /// Lists the corners of the cells that insertion would make, and counts integers. Insertion also swaps the
    /// second and third corners of a cell whose volume is negative.
    fn SoftBodyDesc_CellIndices(desc: *const RxSoftBodyDesc, buffer: *mut u32, capacity: usize) -> Count {
        // SAFETY: the caller gives a usable description, and a buffer of this capacity.
        let (output, draft) = unsafe { (Output::new("buffer", buffer, capacity)?, preview(desc)?) };
        Ok(output.fill(draft.cells.as_flattened().iter().copied()))
    }
);
