//! Soft bodies as wholes: insertion, removal, and what they are made of.

use super::{RxSoftBodyDesc, RxSoftBodyMaterial};
use crate::capi::base::access;
use crate::capi::handle::RxSoftBodyHandle;
use crate::capi::prelude::*;
use crate::memory::{self, Kind};
use crate::soft::SoftBody;
use crate::world::SoftEditor;

/// Body type: the proxy of a soft body's cluster. It follows the particles, and otherwise counts as dynamic. No body
/// can be given this type.
pub const RX_SOFT_FRAME: u32 = 4;

pub(super) fn view<R>(
    handle: RxSoftBodyHandle,
    reader: impl FnOnce(Scope, &SoftBody) -> Result<R>,
) -> Result<R> {
    look(handle, |scope| reader(scope, scope.objects.soft_body(handle.local())?))
}

pub(super) fn edit<R>(
    handle: RxSoftBodyHandle,
    writer: impl FnOnce(&mut SoftEditor) -> Result<R>,
) -> Result<R> {
    write(handle, |world| writer(&mut world.soft_body_mut(handle.local())?))
}

/// `view`, for a reader that fills a buffer.
///
/// # Safety
/// As `Output::new`.
pub(super) unsafe fn list<T>(
    handle: RxSoftBodyHandle,
    buffer: *mut T,
    capacity: usize,
    fill: impl FnOnce(Scope, &SoftBody, Output<T>) -> Result<Listed>,
) -> Result<Listed> {
    // SAFETY: the caller's promise.
    view(handle, |scope, body| fill(scope, body, unsafe { Output::new("buffer", buffer, capacity) }?))
}

/// The invalid handle for `NO_SLOT`.
fn soft_handle(scope: Scope, slot: u32) -> RxSoftBodyHandle {
    let soft_bodies = &scope.objects.soft_bodies;
    soft_bodies
        .at(slot)
        .map(|_| RxSoftBodyHandle::new(scope.world, soft_bodies.handle(slot)))
        .unwrap_or_default()
}

c_functions!(
    /// Adds a soft body, with its root proxy and the collider of its mesh. Its present shape becomes its rest shape.
    /// Neither `desc` nor its arrays are kept.
    fn InsertSoftBody(world: *mut RxWorld, desc: *const RxSoftBodyDesc) -> RxSoftBodyHandle {
        write(world, |engine| {
            let _kind = memory::charge_as(Kind::SoftBodies);
            // SAFETY: the caller gives a readable description.
            let built = unsafe { required("desc", desc)?.build() }.map_err(|error| error.within("desc"))?;
            Ok(RxSoftBodyHandle::new(world, engine.insert_soft_body(built)?))
        })
    }

    /// Removes a soft body and its proxies, with their colliders and joints. Pieces that tore off it stay.
    fn RemoveSoftBody(handle: RxSoftBodyHandle) -> RxStatus {
        access::remove(
            handle,
            |world| world.announce_soft_body_removal(handle.local()),
            |world, ()| world.remove_soft_body(handle.local()),
        )
    }

    /// How many soft bodies there are, disabled ones included.
    fn SoftBodyCount(world: *const RxWorld) -> usize {
        look(world, |scope| Ok(scope.objects.soft_bodies.len()))
    }

    /// Lists every soft body, by slot.
    fn SoftBodyHandles(world: *const RxWorld, buffer: *mut RxSoftBodyHandle, capacity: usize) -> Count {
        look(world, |scope| {
            // SAFETY: the caller gives a buffer of this capacity.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            Ok(output.fill(
                scope
                    .objects
                    .soft_bodies
                    .iter()
                    .map(|(handle, _)| RxSoftBodyHandle::new(scope.world, handle)),
            ))
        })
    }

    /// Lists the soft bodies that the last step disabled and stopped because a particle was no longer finite. Their
    /// positions are not repaired. Some may be gone by now.
    fn QuarantinedSoftBodies(world: *const RxWorld, buffer: *mut RxSoftBodyHandle, capacity: usize) -> Count {
        read(world, |engine| {
            // SAFETY: the caller gives a buffer of this capacity.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            let handles = engine.quarantined_soft_bodies().iter();
            Ok(output.fill(handles.map(|&handle| RxSoftBodyHandle::new(world.cast_mut(), handle))))
        })
    }

    /// Whether the soft body is still in its world.
    fn SoftBody_Contains(handle: RxSoftBodyHandle) -> RxBool {
        look(handle, |scope| Ok(scope.objects.soft_bodies.contains(handle.local()).into()))
    }

    /// RX_INVALID_HANDLE unless the soft body is still in its world.
    fn SoftBody_ValidateHandle(handle: RxSoftBodyHandle) -> RxStatus {
        view(handle, |_, _| Ok(()))
    }

    /// Wakes the soft body, its proxies and their islands.
    fn SoftBody_WakeUp(handle: RxSoftBodyHandle) -> RxStatus {
        edit(handle, |body| {
            body.wake_up();
            Ok(())
        })
    }

    /// Whether it is asleep. It sleeps as a unit, with its proxies.
    fn SoftBody_IsSleeping(handle: RxSoftBodyHandle) -> RxBool {
        view(handle, |scope, body| Ok(scope.objects.bodies[body.root()].sleeping.into()))
    }

    /// Whether it takes part in the simulation.
    fn SoftBody_IsEnabled(handle: RxSoftBodyHandle) -> RxBool {
        view(handle, |_, body| Ok(body.enabled.into()))
    }

    /// A disabled soft body neither moves nor collides, and is hidden from queries. Enabling it wakes it.
    fn SoftBody_SetEnabled(handle: RxSoftBodyHandle, value: RxBool) -> RxStatus {
        edit(handle, |body| value.checked("value").map(|value| body.set_enabled(value)))
    }

    /// Its material, exactly as it was given.
    fn SoftBody_Material(handle: RxSoftBodyHandle) -> RxSoftBodyMaterial {
        view(handle, |_, body| Ok(body.settings.material.into()))
    }

    /// Replaces its material with a copy of `data`, and wakes it. Edges with a softness of their own keep that.
    fn SoftBody_SetMaterial(handle: RxSoftBodyHandle, data: *const RxSoftBodyMaterial) -> RxStatus {
        edit(handle, |body| {
            // SAFETY: the caller gives a readable value.
            body.set_material(unsafe { required("data", data) }?.checked("data")?);
            Ok(())
        })
    }

    /// The RX_SOFT_SOLVER_* value that it was given.
    fn SoftBody_Solver(handle: RxSoftBodyHandle) -> u32 {
        view(handle, |_, body| Ok(body.settings.is_fem.into()))
    }

    /// Stores an RX_SOFT_SOLVER_* value. One solver serves both, so the motion does not change.
    fn SoftBody_SetSolver(handle: RxSoftBodyHandle, solver: u32) -> RxStatus {
        edit(handle, |body| choice("solver", solver, &[false, true]).map(|is_fem| body.set_fem(is_fem)))
    }

    /// The sum of its particles' masses, pins included.
    fn SoftBody_Mass(handle: RxSoftBodyHandle) -> RxReal {
        view(handle, |_, body| Ok(body.mass()))
    }

    /// The centre of its particles' masses, pins included.
    fn SoftBody_CenterOfMass(handle: RxSoftBodyHandle) -> RxVector {
        view(handle, |_, body| Ok(body.center_of_mass().into()))
    }

    /// What the closed pieces of its boundary now enclose. 0 for a cloth or a rope.
    fn SoftBody_Volume(handle: RxSoftBodyHandle) -> RxReal {
        view(handle, |_, body| Ok(body.volume()))
    }

    /// As rxSoftBody_Volume, in the rest shape.
    fn SoftBody_RestVolume(handle: RxSoftBodyHandle) -> RxReal {
        view(handle, |_, body| Ok(body.rest_volume()))
    }

    /// The multiple of its rest volume that volume preservation aims at.
    fn SoftBody_VolumeFactor(handle: RxSoftBodyHandle) -> RxReal {
        view(handle, |_, body| Ok(body.settings.volume_factor))
    }

    /// Inflates or deflates a body that preserves its volume, and wakes it. Positive.
    fn SoftBody_SetVolumeFactor(handle: RxSoftBodyHandle, value: RxReal) -> RxStatus {
        edit(handle, |body| body.set_volume_factor(value))
    }

    /// Starts at 0, and changes when a tear, a cut or a removal changes its particles or elements.
    fn SoftBody_TopologyVersion(handle: RxSoftBodyHandle) -> u32 {
        view(handle, |_, body| Ok(body.topology_version))
    }

    /// Lists two particles for each edge: the structural edges, and then the bend edges. It counts integers.
    fn SoftBody_Edges(handle: RxSoftBodyHandle, buffer: *mut u32, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.edges.iter().flat_map(|edge| edge.particles)))
            })
        }
    }

    /// Lists the particles of each cell: three in 2D, four in 3D. It counts integers.
    fn SoftBody_Cells(handle: RxSoftBodyHandle, buffer: *mut u32, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.cells.iter().flat_map(|cell| cell.particles)))
            })
        }
    }

    /// Lists the particles of each element of its boundary: two in 2D, three in 3D. It counts integers.
    fn SoftBody_Boundary(handle: RxSoftBodyHandle, buffer: *mut u32, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.boundary.as_flattened().iter().copied()))
            })
        }
    }

    /// Lists the bodies that tore directly off this one, oldest first. Some may be gone by now.
    fn SoftBody_Pieces(handle: RxSoftBodyHandle, buffer: *mut RxSoftBodyHandle, capacity: usize) -> Count {
        let convert = |piece| RxSoftBodyHandle::new(handle.world, piece);
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.pieces.iter().copied().map(convert)))
            })
        }
    }
);

c_object_getters!(
    /// The soft body whose mesh this is. The invalid handle for any other collider, even one on a proxy.
    fn Collider_SoftBody(scope: Scope, handle: RxColliderHandle) -> RxSoftBodyHandle {
        let collider = scope.collider(handle)?;
        let proxy = scope.objects.parent(collider).filter(|_| collider.is_soft_mesh);
        Ok(proxy.map(|proxy| soft_handle(scope, proxy.soft_body)).unwrap_or_default())
    }

    /// The soft body whose proxy this is. The invalid handle for an ordinary body.
    fn RigidBody_SoftBody(scope: Scope, handle: RxRigidBodyHandle) -> RxSoftBodyHandle {
        Ok(soft_handle(scope, scope.body(handle)?.soft_body))
    }

    /// Whether it is the proxy of a soft body's cluster, which the rxRigidBody_* setters refuse.
    fn RigidBody_IsSoftFrame(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.is_proxy().into())
    }
);
