//! One-way surfaces and belts in C.

use super::prelude::*;
use crate::collider::OneWay;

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
);
