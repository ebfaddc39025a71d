//! Fluids and explosions.

use super::prelude::*;
use super::query::{QueryContext, RxQueryOptions, query_within};
use super::selector::RxPlane;
use crate::control::buoyancy::{Fluid, Immersion, solid_colliders};
use crate::control::explosion::Explosion;
use crate::math::{Real, Vector};
use crate::shape::hull::Plane;

/// A fluid below a plane. Start from rxDefaultFluid.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxFluid {
    /// In the world's frame, with its normal pointing out of the fluid.
    pub surface: RxPlane,
    pub density: RxReal,
    /// That of the current.
    pub velocity: RxVector,
    /// The drag on a submerged body is this, times the displaced mass, times the body's velocity through the fluid.
    pub linearDrag: RxReal,
    /// The drag coefficient: a further drag is this, times the frontal area, times density * speed * speed / 2.
    pub quadraticDrag: RxReal,
    /// The damping ratio of a floating body's bobbing, which also damps its rocking. It does not slow its travel.
    pub waveDamping: RxReal,
}

/// The part of a body or a collider that is below a surface.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSubmergedVolume {
    pub volume: RxReal,
    /// The centroid of that part, which is the centre of buoyancy. With no volume, it is the body's or collider's origin.
    pub center: RxVector,
}

/// An impulse that spreads from a point. Start from rxDefaultExplosion.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxExplosion {
    pub center: RxVector,
    /// It has its full strength within this distance.
    pub radius: RxReal,
    /// Over this further distance, its strength falls linearly to zero.
    pub falloffDistance: RxReal,
    /// The impulse on each unit of the area that a shape shows to the centre. A negative one pulls.
    pub impulsePerArea: RxReal,
}

fn surface_of(surface: RxPlane) -> Result<Plane> {
    let plane = surface.checked().map_err(|error| error.within("surface"))?;
    Ok(Plane { normal: plane.normal, offset: plane.offset })
}

impl RxFluid {
    fn checked(&self) -> Result<Fluid> {
        let fluid = Fluid {
            surface: surface_of(self.surface)?,
            density: self.density,
            velocity: self.velocity.into(),
            linear_drag: self.linearDrag,
            quadratic_drag: self.quadraticDrag,
            wave_damping: self.waveDamping,
        };
        fluid.check().map(|()| fluid)
    }
}

impl RxExplosion {
    fn checked(&self) -> Result<Explosion> {
        let explosion = Explosion {
            center: self.center.into(),
            radius: self.radius,
            falloff_distance: self.falloffDistance,
            impulse_per_area: self.impulsePerArea,
        };
        explosion.check().map(|()| explosion)
    }
}

impl From<(Real, Vector)> for RxSubmergedVolume {
    fn from((volume, center): (Real, Vector)) -> Self {
        Self { volume, center: center.into() }
    }
}

c_infallible!(
    /// Still water below y = 0, with a density of 1000, drags of 0.1 and 1, and a wave damping of 0.2. Colliders have
    /// a density of 1 unless you set another.
    fn DefaultFluid() -> RxFluid {
        RxFluid {
            surface: RxPlane { normal: Vector::Y.into(), offset: 0.0 },
            density: 1000.0,
            velocity: Vector::ZERO.into(),
            linearDrag: 0.1,
            quadraticDrag: 1.0,
            waveDamping: 0.2,
        }
    }

    /// An explosion at the origin with a radius of 1, a falloff distance of 4 and an impulse per area of 10.
    fn DefaultExplosion() -> RxExplosion {
        RxExplosion { center: Vector::ZERO.into(), radius: 1.0, falloffDistance: 4.0, impulsePerArea: 10.0 }
    }
);

c_object_getters!(
    /// What lies behind the plane `surface` of the body's enabled colliders, sensors left out.
    fn RigidBody_SubmergedVolume(
        scope: Scope,
        handle: RxRigidBodyHandle,
        surface: RxPlane,
    ) -> RxSubmergedVolume {
        let body = scope.body(handle)?;
        let colliders = solid_colliders(scope.objects, body);
        let immersion = Immersion::new(colliders, body.pose.translation, &surface_of(surface)?)?;
        Ok(immersion.volume_and_centroid().into())
    }

    /// What lies behind the plane `surface` of the collider's shape, its round border included.
    fn Collider_SubmergedVolume(
        scope: Scope,
        handle: RxColliderHandle,
        surface: RxPlane,
    ) -> RxSubmergedVolume {
        let collider = scope.collider(handle)?;
        let immersion =
            Immersion::new([collider].into_iter(), collider.pose.translation, &surface_of(surface)?)?;
        Ok(immersion.volume_and_centroid().into())
    }
);

c_functions!(
    /// Adds the fluid's lift and drag on a dynamic body, as forces for the next step only. Call it before every step,
    /// after setting the time step and the body's other forces, and also while the body sleeps. Pass 1 for `wake_up`
    /// only when the fluid has changed, since that keeps the body from sleeping.
    fn RigidBody_ApplyBuoyancy(
        handle: RxRigidBodyHandle,
        fluid: *const RxFluid,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            // SAFETY: the caller gives a readable value.
            let fluid =
                unsafe { required("fluid", fluid) }?.checked().map_err(|error| error.within("fluid"))?;
            world.apply_buoyancy(handle.local(), &fluid, wake_up.checked("wake_up")?)
        })
    }

    /// Strikes and wakes the dynamic bodies and soft bodies that have a solid collider in reach. Nothing shields a
    /// collider, but `options` can leave it out; NULL leaves out nothing. A predicate may use only rxRead* functions.
    fn ApplyExplosion(
        world: *mut RxWorld,
        options: *const RxQueryOptions,
        explosion: *const RxExplosion,
    ) -> RxStatus {
        write(world, |engine| {
            // SAFETY: the caller gives a readable value.
            let explosion = unsafe { required("explosion", explosion) }?;
            let explosion = explosion.checked().map_err(|error| error.within("explosion"))?;
            let scope = Scope { world, objects: engine.objects() };
            let find = |context: &QueryContext| explosion.blast(scope.objects, &context.filter);
            // SAFETY: C passes NULL or valid options.
            let blast = unsafe { query_within(scope, "options", options, find) }?;
            engine.apply_blast(&blast)
        })
    }
);
