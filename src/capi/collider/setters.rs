//! Changing colliders.

use super::{RxInteractionGroups, combine_rule};
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::math::Pose;
use crate::world::ColliderEditor;

struct Poses {
    world: Pose,
    local: Pose,
}

/// An edit that needs to know the pose it replaces.
#[inline]
fn place(
    handle: RxColliderHandle,
    edit: impl FnOnce(&mut ColliderEditor, Poses) -> Result<()>,
) -> Result<()> {
    write(handle, |world| {
        let collider = world.objects().collider(handle.local())?;
        let present = Poses { world: collider.pose, local: collider.local_pose };
        edit(&mut world.rigid_collider_mut(handle.local())?, present)
    })
}

c_functions!(
    /// Teleports the collider to a pose in the world. A parent takes it back: for an attached collider use
    /// rxCollider_SetPositionWrtParent.
    fn Collider_SetPosition(handle: RxColliderHandle, value: RxPose) -> RxStatus {
        place(handle, |collider, present| collider.set_pose(value.replacing("value", present.world)?))
    }

    /// As rxCollider_SetPosition, keeping the rotation.
    fn Collider_SetTranslation(handle: RxColliderHandle, value: RxVector) -> RxStatus {
        write(handle, |world| world.rigid_collider_mut(handle.local())?.set_translation(value.into()))
    }

    /// As rxCollider_SetPosition, keeping the translation.
    fn Collider_SetRotation(handle: RxColliderHandle, value: RxRotation) -> RxStatus {
        place(handle, |collider, present| {
            collider.set_rotation(value.replacing("value", present.world.rotation)?)
        })
    }

    /// Moves the collider, and its mass, to a pose in its parent's frame.
    fn Collider_SetPositionWrtParent(handle: RxColliderHandle, value: RxPose) -> RxStatus {
        place(handle, |collider, present| collider.set_local_pose(value.replacing("value", present.local)?))
    }

    /// Sets its coefficient of friction. Not negative.
    fn Collider_SetFriction(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local())?.set_friction(value))
    }

    /// Sets its bounciness: 0 for none, 1 to lose no speed. Not negative.
    fn Collider_SetRestitution(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local())?.set_restitution(value))
    }

    /// Sets its RX_COMBINE_* rule for friction.
    fn Collider_SetFrictionCombineRule(handle: RxColliderHandle, value: u32) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_friction_rule(combine_rule("value", value)?);
            Ok(())
        })
    }

    /// Sets its RX_COMBINE_* rule for restitution.
    fn Collider_SetRestitutionCombineRule(handle: RxColliderHandle, value: u32) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_restitution_rule(combine_rule("value", value)?);
            Ok(())
        })
    }

    /// Derives its mass from this density and its shape. Not negative.
    fn Collider_SetDensity(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.rigid_collider_mut(handle.local())?.set_density(value))
    }

    /// Spreads this mass evenly through its shape. Not negative.
    fn Collider_SetMass(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.rigid_collider_mut(handle.local())?.set_mass(value))
    }

    /// Gives it these mass properties, in its own frame, whatever its shape.
    fn Collider_SetMassProperties(handle: RxColliderHandle, properties: RxMassProperties) -> RxStatus {
        write(handle, |world| {
            world.rigid_collider_mut(handle.local())?.set_mass_properties(properties.checked("properties")?);
            Ok(())
        })
    }

    /// A sensor notices overlaps and pushes nothing. It still has mass.
    fn Collider_SetSensor(handle: RxColliderHandle, value: RxBool) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_sensor(value.checked("value")?);
            Ok(())
        })
    }

    /// A disabled collider meets nothing, weighs nothing and is hidden from queries.
    fn Collider_SetEnabled(handle: RxColliderHandle, value: RxBool) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_enabled(value.checked("value")?);
            Ok(())
        })
    }

    /// Sets the groups that decide what it can touch.
    fn Collider_SetCollisionGroups(handle: RxColliderHandle, value: RxInteractionGroups) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_collision_groups(value.checked("value")?);
            Ok(())
        })
    }

    /// Sets the groups that decide what it exchanges forces with. Other contacts still give events.
    fn Collider_SetSolverGroups(handle: RxColliderHandle, value: RxInteractionGroups) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_solver_groups(value.checked("value")?);
            Ok(())
        })
    }

    /// Sets its RX_COLLISION_TYPES_* masks. A pair collides if either collider allows it.
    fn Collider_SetActiveCollisionTypes(handle: RxColliderHandle, value: u16) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_collision_types(flags("value", value)?);
            Ok(())
        })
    }

    /// Sets its RX_FILTER_CONTACT_PAIRS, RX_FILTER_INTERSECTION_PAIR and RX_MODIFY_SOLVER_CONTACTS bits.
    fn Collider_SetActiveHooks(handle: RxColliderHandle, value: u32) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_active_hooks(flags("value", value)?);
            Ok(())
        })
    }

    /// Sets its RX_COLLISION_EVENTS and RX_CONTACT_FORCE_EVENTS bits.
    fn Collider_SetActiveEvents(handle: RxColliderHandle, value: u32) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_active_events(flags("value", value)?);
            Ok(())
        })
    }

    /// Sets the gap that contacts keep around its shape. Not negative.
    fn Collider_SetContactSkin(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local())?.set_contact_skin(value))
    }

    /// Sets the force above which it sends force events. Not negative.
    fn Collider_SetContactForceEventThreshold(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local())?.set_force_event_threshold(value))
    }

    /// Stores the caller's 128 bits.
    fn Collider_SetUserData(handle: RxColliderHandle, value: RxUserData) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_user_data(value.into());
            Ok(())
        })
    }

    /// Fills or empties one voxel, for this collider alone. The bodies there wake.
    /// RX_INVALID_ARGUMENT if the shape is not voxels.
    fn Collider_SetVoxel(handle: RxColliderHandle, key: RxVoxelKey, filled: RxBool) -> RxStatus {
        write(handle, |world| world.set_voxel(handle.local(), key.into(), filled.checked("filled")?))
    }

    /// Replaces its shape. The collider takes a reference of its own, so the caller still frees `shape`.
    fn Collider_SetShape(handle: RxColliderHandle, shape: *const RxSharedShape) -> RxStatus {
        write(handle, |world| {
            // SAFETY: no callback runs while it is borrowed.
            let shape = unsafe { RxSharedShape::get("shape", shape) }?.clone();
            world.rigid_collider_mut(handle.local())?.set_shape(shape);
            Ok(())
        })
    }
);
