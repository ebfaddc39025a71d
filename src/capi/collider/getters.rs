//! Reading colliders.

use std::sync::Arc;

use super::RxInteractionGroups;
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;

/// One voxel of a collider.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxVoxelQuery {
    pub key: RxVoxelKey,
    /// In the collider's frame.
    pub center: RxVector,
    /// Along each axis.
    pub size: RxVector,
    /// If 0, the other fields mean nothing.
    pub found: RxBool,
}

c_world_getters!(
    /// How many colliders there are, disabled ones included.
    fn ColliderCount(scope: Scope) -> usize {
        Ok(scope.objects.colliders.len())
    }

    /// Lists every collider, by slot.
    fn ColliderHandles(scope: Scope, buffer: *mut RxColliderHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let handles =
            scope.objects.colliders.iter().map(|(handle, _)| RxColliderHandle::new(scope.world, handle));
        Ok(output.fill_counted(scope.objects.colliders.len(), handles))
    }
);

c_object_getters!(
    /// Whether the collider still exists. A stale handle is no error here, but a freed world is.
    fn Collider_Contains(scope: Scope, handle: RxColliderHandle) -> RxBool {
        Ok(handle
            .optional("handle", scope.world)?
            .is_some_and(|handle| scope.objects.colliders.contains(handle))
            .into())
    }

    /// Fails unless the collider exists.
    fn Collider_ValidateHandle(scope: Scope, handle: RxColliderHandle) -> RxStatus {
        scope.collider(handle).map(drop)
    }

    /// The collider's pose in the world.
    fn Collider_Position(scope: Scope, handle: RxColliderHandle) -> RxPose {
        Ok(scope.collider(handle)?.pose.into())
    }

    /// Where the collider's origin is in the world.
    fn Collider_Translation(scope: Scope, handle: RxColliderHandle) -> RxVector {
        Ok(scope.collider(handle)?.pose.translation.into())
    }

    /// The collider's orientation in the world.
    fn Collider_Rotation(scope: Scope, handle: RxColliderHandle) -> RxRotation {
        Ok(scope.collider(handle)?.pose.rotation.into())
    }

    /// Its pose in its parent's frame, or in the world's if it has no parent.
    fn Collider_PositionWrtParent(scope: Scope, handle: RxColliderHandle) -> RxPose {
        Ok(scope.collider(handle)?.local_pose.into())
    }

    /// Its body; the invalid handle, and no error, if it has none.
    fn Collider_Parent(scope: Scope, handle: RxColliderHandle) -> RxRigidBodyHandle {
        Ok(scope.body_handle(scope.collider(handle)?.parent_slot()))
    }

    /// The tight box around the shape as it lies in the world now.
    fn Collider_ComputeAabb(scope: Scope, handle: RxColliderHandle) -> RxAabb {
        Ok(scope.collider(handle)?.aabb().into())
    }

    /// Its coefficient of friction.
    fn Collider_Friction(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.material.friction)
    }

    /// Its coefficient of restitution.
    fn Collider_Restitution(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.material.restitution)
    }

    /// Its RX_COMBINE_* rule for friction.
    fn Collider_FrictionCombineRule(scope: Scope, handle: RxColliderHandle) -> u32 {
        Ok(scope.collider(handle)?.material.friction_rule as u32)
    }

    /// Its RX_COMBINE_* rule for restitution.
    fn Collider_RestitutionCombineRule(scope: Scope, handle: RxColliderHandle) -> u32 {
        Ok(scope.collider(handle)?.material.restitution_rule as u32)
    }

    /// Its mass, however that was given.
    fn Collider_Mass(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.mass())
    }

    /// Its mass for each unit of volume (of area, in 2D).
    fn Collider_Density(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.density())
    }

    /// The volume of its shape (the area, in 2D).
    fn Collider_Volume(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.shape.volume())
    }

    /// How its mass is spread, in its own frame.
    fn Collider_MassProperties(scope: Scope, handle: RxColliderHandle) -> RxMassProperties {
        Ok(scope.collider(handle)?.mass_properties().into())
    }

    /// Whether it only notices overlaps.
    fn Collider_IsSensor(scope: Scope, handle: RxColliderHandle) -> RxBool {
        Ok(scope.collider(handle)?.is_sensor.into())
    }

    /// Whether it takes part in the simulation, for which its parent has to be enabled too.
    fn Collider_IsEnabled(scope: Scope, handle: RxColliderHandle) -> RxBool {
        Ok(scope.collider(handle)?.active.into())
    }

    /// The groups that decide what it can touch.
    fn Collider_CollisionGroups(scope: Scope, handle: RxColliderHandle) -> RxInteractionGroups {
        Ok(scope.collider(handle)?.collision_groups.into())
    }

    /// The groups that decide what it exchanges forces with.
    fn Collider_SolverGroups(scope: Scope, handle: RxColliderHandle) -> RxInteractionGroups {
        Ok(scope.collider(handle)?.solver_groups.into())
    }

    /// Its RX_COLLISION_TYPES_* masks.
    fn Collider_ActiveCollisionTypes(scope: Scope, handle: RxColliderHandle) -> u16 {
        Ok(scope.collider(handle)?.collision_types.bits())
    }

    /// The bits of the hooks that it asks for.
    fn Collider_ActiveHooks(scope: Scope, handle: RxColliderHandle) -> u32 {
        Ok(scope.collider(handle)?.active_hooks.bits().into())
    }

    /// The bits of the events that it asks for.
    fn Collider_ActiveEvents(scope: Scope, handle: RxColliderHandle) -> u32 {
        Ok(scope.collider(handle)?.active_events.bits().into())
    }

    /// The gap that contacts keep around its shape.
    fn Collider_ContactSkin(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.contact_skin)
    }

    /// The force above which it sends force events.
    fn Collider_ContactForceEventThreshold(scope: Scope, handle: RxColliderHandle) -> RxReal {
        Ok(scope.collider(handle)?.force_event_threshold)
    }

    /// The caller's 128 bits.
    fn Collider_UserData(scope: Scope, handle: RxColliderHandle) -> RxUserData {
        Ok(scope.collider(handle)?.user_data.into())
    }

    /// A key for caching what is derived from the shape: equal for colliders that share one. It may be reused
    /// once nothing refers to that shape.
    fn Collider_ShapeIdentity(scope: Scope, handle: RxColliderHandle) -> usize {
        Ok(Arc::as_ptr(&scope.collider(handle)?.shape).addr())
    }

    /// Whether its shape is a grid of voxels.
    fn Collider_IsVoxels(scope: Scope, handle: RxColliderHandle) -> RxBool {
        Ok(scope.collider(handle)?.shape.as_voxels().is_some().into())
    }

    /// A new reference to its shape, to be released with rxFreeSharedShape. No geometry is copied.
    fn Collider_CloneShape(scope: Scope, handle: RxColliderHandle) -> *mut RxSharedShape {
        RxSharedShape::create(scope.collider(handle)?.shape.clone())
    }

    /// The filled voxel that a part's number names. In a compound, its key is in its own grid. RX_INVALID_ARGUMENT
    /// if the shape, or the compound's child that has this part, is not voxels.
    fn Collider_VoxelAtFlatId(scope: Scope, handle: RxColliderHandle, id: u32) -> RxVoxelQuery {
        let (leaf, pose, id) = scope.collider(handle)?.shape.leaf_of_part(id);
        let voxels = leaf.expect_voxels()?;
        let found = voxels.key_at_flat_id(id).map(|key| RxVoxelQuery {
            key: key.into(),
            center: pose.map_or(voxels.center(key), |pose| pose * voxels.center(key)).into(),
            size: voxels.voxel_size().into(),
            found: true.into(),
        });
        Ok(found.unwrap_or_default())
    }
);
