//! One-way surfaces, belts, rolling resistance and the materials of parts in C.

use super::prelude::*;
use crate::capi::base::check::length;
use crate::collider::{OneWay, PartMaterial};

/// Makes a collider solid from one side only.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxOneWay {
    /// Points out of the solid side, in the collider's frame. Any length will do; zero turns the rule off.
    pub localNormal: RxVector,
    /// How far a contact's normal may be from it, in radians.
    pub angle: RxReal,
}

/// What one triangle, segment or child of a collider's shape is made of.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxPartMaterial {
    pub friction: RxReal,
    pub restitution: RxReal,
}

c_functions!(
    /// From now on a contact holds only if it begins within the angle of the normal. Whatever comes from
    /// elsewhere passes through without a push or an event, and is held once it is clear on the solid side.
    /// A new value judges the present contacts afresh, and wakes what rests on the collider.
    fn Collider_SetOneWay(handle: RxColliderHandle, value: RxOneWay) -> RxStatus {
        let value = OneWay { local_normal: value.localNormal.into(), angle: value.angle };
        write(handle, |world| world.collider_mut(handle.local())?.set_one_way(value))
    }

    /// As it was set; all zero at first.
    fn Collider_OneWay(handle: RxColliderHandle) -> RxOneWay {
        let value = look(handle, |scope| Ok(scope.collider(handle)?.surface_rules().one_way()))?;
        Ok(RxOneWay { localNormal: value.local_normal.into(), angle: value.angle })
    }

    /// Makes the collider a belt: to friction, its surface moves at this velocity, given in the collider's
    /// frame. The part along a contact's normal is left out. What it drags wakes, and stays awake.
    fn Collider_SetSurfaceVelocity(handle: RxColliderHandle, local_velocity: RxVector) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local())?.set_surface_velocity(local_velocity.into()))
    }

    /// In the collider's frame; zero at first.
    fn Collider_SurfaceVelocity(handle: RxColliderHandle) -> RxVector {
        look(handle, |scope| Ok(scope.collider(handle)?.surface_rules().velocity.into()))
    }

    /// Contacts resist rolling, and spinning on the spot, with a torque of up to `value` times their normal
    /// force. It is a length: the usual coefficient times the wheel's radius. A pair has the larger of its two.
    fn Collider_SetRollingResistance(handle: RxColliderHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local())?.set_rolling_resistance(value))
    }

    /// Zero at first.
    fn Collider_RollingResistance(handle: RxColliderHandle) -> RxReal {
        look(handle, |scope| Ok(scope.collider(handle)?.surface_rules().rolling_resistance))
    }

    /// Gives part `i` of the shape `materials[indices[i]]` in place of the collider's friction and
    /// restitution. There must be an index for each triangle, segment or child. The arrays are copied.
    /// Two counts of 0 take the materials away, and so does a new shape. Voxels give RX_UNSUPPORTED.
    fn Collider_SetPartMaterials(
        handle: RxColliderHandle,
        materials: *const RxPartMaterial,
        material_count: usize,
        indices: *const u16,
        index_count: usize,
    ) -> RxStatus {
        length("material_count", materials, material_count)?;
        length("index_count", indices, index_count)?;
        // SAFETY: C promises that the arrays are as long as it says.
        let (materials, indices) = unsafe {
            (slice("materials", materials, material_count)?, slice("indices", indices, index_count)?)
        };
        let convert = |&RxPartMaterial { friction, restitution }| PartMaterial { friction, restitution };
        let materials = materials.iter().map(convert).collect();
        write(handle, |world| {
            world.rigid_collider_mut(handle.local())?.set_part_materials(materials, indices.to_vec())
        })
    }

    /// The material of one part, which is the collider's own unless the parts were given theirs.
    fn Collider_PartMaterial(handle: RxColliderHandle, part: u32) -> RxPartMaterial {
        look(handle, |scope| {
            let collider = scope.collider(handle)?;
            let count = collider.shape.part_count();
            if part >= count {
                return Err(Error::invalid("part", format_args!("must be below {count}, got {part}")));
            }
            let material = collider.material_of(part);
            Ok(RxPartMaterial { friction: material.friction, restitution: material.restitution })
        })
    }
);
