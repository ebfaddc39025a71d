//! Reading, moving, pushing and attaching particles.

use super::body::{edit, list, view};
use crate::capi::handle::RxSoftBodyHandle;
use crate::capi::prelude::*;

c_functions!(
    /// How many particles it has. Tears add some, and move some to other bodies.
    fn SoftBody_NumParticles(handle: RxSoftBodyHandle) -> usize {
        view(handle, |_, body| Ok(body.particles.len()))
    }

    /// Where one particle is.
    fn SoftBody_ParticlePosition(handle: RxSoftBodyHandle, index: usize) -> RxVector {
        view(handle, |_, body| Ok(body.particle(index)?.position.into()))
    }

    /// How one particle moves.
    fn SoftBody_ParticleVelocity(handle: RxSoftBodyHandle, index: usize) -> RxVector {
        view(handle, |_, body| Ok(body.particle(index)?.velocity.into()))
    }

    /// Lists where each particle is.
    fn SoftBody_ParticlePositions(handle: RxSoftBodyHandle, buffer: *mut RxVector, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.particles.iter().map(|particle| particle.position.into())))
            })
        }
    }

    /// Lists how each particle moves.
    fn SoftBody_ParticleVelocities(
        handle: RxSoftBodyHandle,
        buffer: *mut RxVector,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.particles.iter().map(|particle| particle.velocity.into())))
            })
        }
    }

    /// Teleports a particle, and cancels its target. Its velocity and the rest shape stay. Like the other setters of
    /// particles it wakes the body, and reaches proxies and queries with the next step or rxDetectCollisions.
    fn SoftBody_SetParticlePosition(handle: RxSoftBodyHandle, index: usize, value: RxVector) -> RxStatus {
        edit(handle, |body| body.set_particle_position(index, value.into()))
    }

    /// Sets a particle's velocity, and cancels its target. A pin keeps that velocity.
    fn SoftBody_SetParticleVelocity(handle: RxSoftBodyHandle, index: usize, value: RxVector) -> RxStatus {
        edit(handle, |body| body.set_particle_velocity(index, value.into()))
    }

    /// The position that a pin reaches in the next step, and then holds. A free particle ignores it.
    fn SoftBody_SetParticleKinematicTarget(
        handle: RxSoftBodyHandle,
        index: usize,
        value: RxVector,
    ) -> RxStatus {
        edit(handle, |body| body.set_particle_target(index, value.into()))
    }

    /// A pin is kinematic: it ignores forces, impulses and contacts. Pinning stops a particle, and releasing it keeps
    /// its velocity.
    fn SoftBody_SetParticlePinned(handle: RxSoftBodyHandle, index: usize, value: RxBool) -> RxStatus {
        edit(handle, |body| body.set_particle_pinned(index, value.checked("value")?))
    }

    /// Adds a force to one particle, which acts in every step until rxSoftBody_ResetForces.
    fn SoftBody_AddParticleForce(
        handle: RxSoftBodyHandle,
        index: usize,
        value: RxVector,
        wake_up: RxBool,
    ) -> RxStatus {
        edit(handle, |body| body.add_force(Some(index), value.into(), wake_up.checked("wake_up")?))
    }

    /// Adds the whole of this force to every particle, until rxSoftBody_ResetForces.
    fn SoftBody_AddForce(handle: RxSoftBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        edit(handle, |body| body.add_force(None, value.into(), wake_up.checked("wake_up")?))
    }

    /// Takes the added forces off every particle.
    fn SoftBody_ResetForces(handle: RxSoftBodyHandle, wake_up: RxBool) -> RxStatus {
        edit(handle, |body| wake_up.checked("wake_up").map(|wake| body.reset_forces(wake)))
    }

    /// Changes a free particle's velocity by this impulse over its mass.
    fn SoftBody_ApplyParticleImpulse(
        handle: RxSoftBodyHandle,
        index: usize,
        value: RxVector,
        wake_up: RxBool,
    ) -> RxStatus {
        edit(handle, |body| body.apply_particle_impulse(index, value.into(), wake_up.checked("wake_up")?))
    }

    /// Adds `value` to the velocity of every free particle. Despite the name, mass plays no part.
    fn SoftBody_ApplyImpulse(handle: RxSoftBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        edit(handle, |body| body.add_velocity(value.into(), wake_up.checked("wake_up")?))
    }

    /// Gives each free particle this impulse, fading linearly from all of it at `point` to none at `falloff_radius`
    /// from there. With a radius of 0 or less, each gets all of it.
    fn SoftBody_ApplyImpulseAtPoint(
        handle: RxSoftBodyHandle,
        impulse: RxVector,
        point: RxVector,
        falloff_radius: RxReal,
        wake_up: RxBool,
    ) -> RxStatus {
        edit(handle, |body| {
            body.apply_impulse_at_point(
                impulse.into(),
                point.into(),
                falloff_radius,
                wake_up.checked("wake_up")?,
            )
        })
    }

    /// As rxSoftBody_ApplyImpulseAtPoint, away from `center`, or towards it for a negative `magnitude`. A particle at
    /// the centre gets none.
    fn SoftBody_ApplyRadialImpulse(
        handle: RxSoftBodyHandle,
        center: RxVector,
        magnitude: RxReal,
        falloff_radius: RxReal,
        wake_up: RxBool,
    ) -> RxStatus {
        edit(handle, |body| {
            body.apply_radial_impulse(center.into(), magnitude, falloff_radius, wake_up.checked("wake_up")?)
        })
    }

    /// Joins a particle to the point of a rigid body where it now is, as a ball joint would, until that body is
    /// removed. A particle may have several attachments. The body must not be a proxy.
    fn SoftBody_AttachParticle(
        handle: RxSoftBodyHandle,
        index: usize,
        rigid_body: RxRigidBodyHandle,
    ) -> RxStatus {
        edit(handle, |body| body.attach_particle(index, rigid_body.within("rigid_body", handle.world)?))
    }

    /// Removes all of a particle's attachments, and tells whether it had any.
    fn SoftBody_DetachParticle(handle: RxSoftBodyHandle, index: usize) -> RxBool {
        edit(handle, |body| body.detach_particle(index).map(RxBool::from))
    }
);
