//! Changing bodies.

use super::body_type;
use crate::body::LockedAxes;
use crate::capi::prelude::*;
use crate::math::Pose;
use crate::world::BodyEditor;

/// An edit that needs to know the pose it replaces.
#[inline]
fn place(handle: RxRigidBodyHandle, edit: impl FnOnce(&mut BodyEditor, Pose) -> Result<()>) -> Result<()> {
    write(handle, |world| {
        let present = world.objects().body(handle.local())?.pose;
        edit(&mut world.body_mut(handle.local())?, present)
    })
}

c_functions!(
    /// Teleports the body and its colliders, and cancels a kinematic target. Here and in the other setters,
    /// `wake_up` wakes the body if the call changes anything.
    fn RigidBody_SetPosition(handle: RxRigidBodyHandle, value: RxPose, wake_up: RxBool) -> RxStatus {
        place(handle, |body, present| {
            body.set_pose(value.replacing("value", present)?, wake_up.checked("wake_up")?)
        })
    }

    /// Teleports the body's origin to a point in the world.
    fn RigidBody_SetTranslation(handle: RxRigidBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_translation(value.into(), wake_up.checked("wake_up")?)
        })
    }

    /// Turns the body about its origin, at once, to an orientation in the world.
    fn RigidBody_SetRotation(handle: RxRigidBodyHandle, value: RxRotation, wake_up: RxBool) -> RxStatus {
        place(handle, |body, present| {
            body.set_rotation(value.replacing("value", present.rotation)?, wake_up.checked("wake_up")?)
        })
    }

    /// The pose in the world that a position-based kinematic body reaches in the next step.
    fn RigidBody_SetNextKinematicPosition(handle: RxRigidBodyHandle, value: RxPose) -> RxStatus {
        place(handle, |body, present| body.set_next_pose(value.replacing("value", present)?))
    }

    /// Sets only the translation of the next kinematic pose.
    fn RigidBody_SetNextKinematicTranslation(handle: RxRigidBodyHandle, value: RxVector) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local())?.set_next_translation(value.into()))
    }

    /// Sets only the rotation of the next kinematic pose.
    fn RigidBody_SetNextKinematicRotation(handle: RxRigidBodyHandle, value: RxRotation) -> RxStatus {
        place(handle, |body, present| body.set_next_rotation(value.replacing("value", present.rotation)?))
    }

    /// Sets the velocity, in the world's frame. Fixed and position-based bodies ignore it.
    fn RigidBody_SetLinvel(handle: RxRigidBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_linvel(value.into(), wake_up.checked("wake_up")?)
        })
    }

    /// Sets the spin in radians a second, in the world's frame. Fixed and position-based bodies ignore it.
    fn RigidBody_SetAngvel(handle: RxRigidBodyHandle, value: RxAngVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_angvel(angular_from_c(value), wake_up.checked("wake_up")?)
        })
    }

    /// Adds a world-frame force at the centre of mass, which acts in every step until
    /// rxRigidBody_ResetForces. Only dynamic bodies take forces and impulses.
    fn RigidBody_AddForce(handle: RxRigidBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.add_force(value.into(), wake_up.checked("wake_up")?)
        })
    }

    /// Adds a world-frame torque, which acts in every step until rxRigidBody_ResetTorques.
    fn RigidBody_AddTorque(handle: RxRigidBodyHandle, value: RxAngVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.add_torque(angular_from_c(value), wake_up.checked("wake_up")?)
        })
    }

    /// Adds a force, and the torque that it has now about the centre of mass. Both arguments are in the
    /// world's frame.
    fn RigidBody_AddForceAtPoint(
        handle: RxRigidBodyHandle,
        value: RxVector,
        point: RxVector,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.add_force_at_point(
                value.into(),
                point.into(),
                wake_up.checked("wake_up")?,
            )
        })
    }

    /// As rxRigidBody_AddForce, but the force acts only in the next step. If the body sleeps through that
    /// step, the force is lost.
    fn RigidBody_AddStepForce(handle: RxRigidBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.add_step_force(value.into(), wake_up.checked("wake_up")?)
        })
    }

    /// As rxRigidBody_AddTorque, but the torque acts only in the next step.
    fn RigidBody_AddStepTorque(handle: RxRigidBodyHandle, value: RxAngVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            let mut body = world.body_mut(handle.local())?;
            body.add_step_torque(angular_from_c(value), wake_up.checked("wake_up")?)
        })
    }

    /// As rxRigidBody_AddForceAtPoint, but the force and its torque act only in the next step.
    fn RigidBody_AddStepForceAtPoint(
        handle: RxRigidBodyHandle,
        value: RxVector,
        point: RxVector,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            let mut body = world.body_mut(handle.local())?;
            body.add_step_force_at_point(value.into(), point.into(), wake_up.checked("wake_up")?)
        })
    }

    /// Drops the added forces, those for one step included, but not the torques.
    fn RigidBody_ResetForces(handle: RxRigidBodyHandle, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.reset_forces(wake_up.checked("wake_up")?);
            Ok(())
        })
    }

    /// Drops the added torques, those for one step included.
    fn RigidBody_ResetTorques(handle: RxRigidBodyHandle, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.reset_torques(wake_up.checked("wake_up")?);
            Ok(())
        })
    }

    /// Changes the momentum at once, in the world's frame.
    fn RigidBody_ApplyImpulse(handle: RxRigidBodyHandle, value: RxVector, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.apply_impulse(value.into(), wake_up.checked("wake_up")?)
        })
    }

    /// Changes the angular momentum at once, in the world's frame.
    fn RigidBody_ApplyTorqueImpulse(
        handle: RxRigidBodyHandle,
        value: RxAngVector,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            world
                .body_mut(handle.local())?
                .apply_torque_impulse(angular_from_c(value), wake_up.checked("wake_up")?)
        })
    }

    /// Strikes the body at a point. Both arguments are in the world's frame.
    fn RigidBody_ApplyImpulseAtPoint(
        handle: RxRigidBodyHandle,
        value: RxVector,
        point: RxVector,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.apply_impulse_at_point(
                value.into(),
                point.into(),
                wake_up.checked("wake_up")?,
            )
        })
    }

    /// Sets the factor on the world's gravity, which may be negative.
    fn RigidBody_SetGravityScale(handle: RxRigidBodyHandle, value: RxReal, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_gravity_scale(value, wake_up.checked("wake_up")?)
        })
    }

    /// Each step divides the velocity by 1 + dt * value. Not negative.
    fn RigidBody_SetLinearDamping(handle: RxRigidBodyHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local())?.set_linear_damping(value))
    }

    /// Each step divides the spin by 1 + dt * value. Not negative.
    fn RigidBody_SetAngularDamping(handle: RxRigidBodyHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local())?.set_angular_damping(value))
    }

    /// Replaces the mass on top of the colliders'. It is spread as theirs is, so the inertia grows with it.
    fn RigidBody_SetAdditionalMass(handle: RxRigidBodyHandle, value: RxReal, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_additional_mass(value, wake_up.checked("wake_up")?)
        })
    }

    /// Replaces the mass on top of the colliders' with a part described in the body's frame.
    fn RigidBody_SetAdditionalMassProperties(
        handle: RxRigidBodyHandle,
        properties: RxMassProperties,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_additional_mass_properties(
                properties.checked("properties")?,
                wake_up.checked("wake_up")?,
            );
            Ok(())
        })
    }

    /// Sums the body's mass afresh. Never needed: every edit of mass takes effect at once.
    fn RigidBody_RecomputeMassPropertiesFromColliders(handle: RxRigidBodyHandle) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.recompute_mass();
            Ok(())
        })
    }

    /// Makes it RX_DYNAMIC, RX_FIXED (which stops it) or one of RX_KINEMATIC_*.
    fn RigidBody_SetBodyType(handle: RxRigidBodyHandle, value: u32, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world
                .body_mut(handle.local())?
                .set_body_type(body_type("value", value)?, wake_up.checked("wake_up")?);
            Ok(())
        })
    }

    /// A disabled body stays as it is, and its colliders meet nothing.
    fn RigidBody_SetEnabled(handle: RxRigidBodyHandle, value: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_enabled(value.checked("value")?);
            Ok(())
        })
    }

    /// Replaces its RX_LOCK_* bits. Velocity that it already has along those axes stays.
    fn RigidBody_SetLockedAxes(handle: RxRigidBodyHandle, axes: u8, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world
                .body_mut(handle.local())?
                .set_locked_axes(flags("axes", axes)?, wake_up.checked("wake_up")?);
            Ok(())
        })
    }

    /// Sets or clears all the RX_LOCK_TRANSLATION_* bits.
    fn RigidBody_SetTranslationsLocked(
        handle: RxRigidBodyHandle,
        value: RxBool,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.lock_axes(
                LockedAxes::TRANSLATIONS,
                value.checked("value")?,
                wake_up.checked("wake_up")?,
            );
            Ok(())
        })
    }

    /// Sets or clears all the RX_LOCK_ROTATION_* bits.
    fn RigidBody_SetRotationsLocked(handle: RxRigidBodyHandle, value: RxBool, wake_up: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.lock_axes(
                LockedAxes::ROTATIONS,
                value.checked("value")?,
                wake_up.checked("wake_up")?,
            );
            Ok(())
        })
    }

    /// In a contact, the body of the higher group does not give way. Fixed bodies outrank all.
    fn RigidBody_SetDominanceGroup(handle: RxRigidBodyHandle, value: i8) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_dominance_group(value);
            Ok(())
        })
    }

    /// Asks for extra substeps for this body and those connected to it.
    fn RigidBody_SetAdditionalSolverIterations(handle: RxRigidBodyHandle, value: usize) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local())?.set_additional_solver_iterations(value))
    }

    /// Asks for extra passes in each substep for this body and those connected to it.
    fn RigidBody_SetAdditionalPgsIterations(handle: RxRigidBodyHandle, value: usize) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local())?.set_additional_pgs_iterations(value))
    }

    /// Has it swept against kinematic and dynamic bodies too. Every fast dynamic body is swept against fixed
    /// colliders.
    fn RigidBody_SetCcdEnabled(handle: RxRigidBodyHandle, value: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_ccd_enabled(value.checked("value")?);
            Ok(())
        })
    }

    /// Has its contacts found as far ahead as it travels in a step, up to this distance. 0 turns that off.
    fn RigidBody_SetSoftCcdPrediction(handle: RxRigidBodyHandle, value: RxReal) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local())?.set_soft_ccd_prediction(value))
    }

    /// 1 lifts the cap on its spin. See RxRigidBodyDesc.allowFastRotation.
    fn RigidBody_SetAllowFastRotation(handle: RxRigidBodyHandle, value: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_allow_fast_rotation(value.checked("value")?);
            Ok(())
        })
    }

    /// With these off, a free body keeps its angular velocity rather than its angular momentum.
    #[cfg(feature = "dim3")]
    fn RigidBody_SetGyroscopicForcesEnabled(handle: RxRigidBodyHandle, enabled: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_gyroscopic_forces_enabled(enabled.checked("enabled")?);
            Ok(())
        })
    }

    /// Stores the caller's 128 bits.
    fn RigidBody_SetUserData(handle: RxRigidBodyHandle, value: RxUserData) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.set_user_data(value.into());
            Ok(())
        })
    }

    /// Wakes the body and its island. A strong wake also restarts its count towards sleep.
    fn RigidBody_WakeUp(handle: RxRigidBodyHandle, strong: RxBool) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.wake_up(strong.checked("strong")?);
            Ok(())
        })
    }

    /// Stops the body and puts it to sleep.
    fn RigidBody_Sleep(handle: RxRigidBodyHandle) -> RxStatus {
        write(handle, |world| {
            world.body_mut(handle.local())?.sleep();
            Ok(())
        })
    }
);
