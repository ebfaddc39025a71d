//! Tearing, cutting, plasticity and the removal of clusters.

use super::tear_event::{RxSoftBodyTearEvent, hand_over};
use crate::capi::base::access;
use crate::capi::handle::RxSoftBodyHandle;
use crate::capi::prelude::*;
use crate::math::DIM;

c_functions!(
    /// Tears these edges and cells now. Each splits one of its particles, unless that would split a pin or leave a
    /// piece under the material's minPiece. Parts that come off become new bodies. Returns an event, to be freed with
    /// rxFreeSoftBodyTearEvent, or NULL with RX_OK if nothing tore.
    fn SoftBody_Tear(
        handle: RxSoftBodyHandle,
        edges: *const u32,
        edge_count: usize,
        cells: *const u32,
        cell_count: usize,
    ) -> *mut RxSoftBodyTearEvent {
        crate::capi::base::check::length("edge_count", edges, edge_count)?;
        crate::capi::base::check::length("cell_count", cells, cell_count)?;
        // SAFETY: the caller gives arrays of these lengths.
        let (edges, cells) =
            unsafe { (slice("edges", edges, edge_count)?, slice("cells", cells, cell_count)?) };
        hand_over(handle.world, write(handle, |world| world.tear_soft_body(handle.local(), edges, cells))?)
    }

    /// Cuts the body as it now lies. `blade` points to the 2 ends of a segment in 2D, or the 3 corners of a triangle
    /// in 3D. Cells and triangles go whole to the side of their centroid, and segments are cut where they are crossed.
    /// Returns an event, to be freed with rxFreeSoftBodyTearEvent, or NULL with RX_OK if nothing was cut.
    fn CutSoftBody(handle: RxSoftBodyHandle, blade: *const RxVector) -> *mut RxSoftBodyTearEvent {
        // SAFETY: the caller gives this many points.
        let blade = unsafe { slice("blade", blade, DIM) }?;
        let blade = std::array::from_fn(|corner| blade[corner].into());
        hand_over(handle.world, write(handle, |world| world.cut_soft_body(handle.local(), blade))?)
    }

    /// Has an edge tear at the end of the next step, whose collector gets the event. Wakes the body.
    fn SoftBody_TearEdge(handle: RxSoftBodyHandle, index: usize) -> RxStatus {
        write(handle, |world| world.mark_soft_edge(handle.local(), index))
    }

    /// As rxSoftBody_TearEdge, for a cell. The cell stays, and one of its corners splits across its greatest stretch.
    fn SoftBody_TearCell(handle: RxSoftBodyHandle, index: usize) -> RxStatus {
        write(handle, |world| world.mark_soft_cell(handle.local(), index))
    }

    /// Sets the factor on the strain and the force at which an edge tears. It must not be negative. Wakes the body.
    fn SoftBody_SetEdgeTearResistance(
        handle: RxSoftBodyHandle,
        index: usize,
        resistance: RxReal,
    ) -> RxStatus {
        write(handle, |world| world.set_edge_tear_resistance(handle.local(), index, resistance))
    }

    /// Undoes all plastic flow of the rest shape. The particles stay where they are. Wakes the body.
    fn SoftBody_ResetPlasticity(handle: RxSoftBodyHandle) -> RxStatus {
        write(handle, |world| world.reset_plasticity(handle.local()))
    }

    /// Removes a cluster, its proxy with its joints and colliders, and the particles that no other cluster has. The
    /// other particles close up. The last cluster takes the body along.
    fn SoftBody_RemoveCluster(handle: RxSoftBodyHandle, cluster: u32) -> RxStatus {
        access::remove(
            handle,
            |world| world.announce_cluster_removal(handle.local(), cluster),
            |world, ()| world.remove_cluster(handle.local(), cluster),
        )
    }
);
