//! Reading bodies.

use crate::body::Body;
use crate::capi::base::check::length;
use crate::capi::prelude::*;
use crate::capi::soft::RX_SOFT_FRAME;

/// What a renderer or a network needs of a body, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRigidBodyState {
    pub position: RxPose,
    pub linvel: RxVector,
    pub angvel: RxAngVector,
    pub sleeping: RxBool,
    pub enabled: RxBool,
    pub userData: RxUserData,
}

impl From<&Body> for RxRigidBodyState {
    #[inline]
    fn from(body: &Body) -> Self {
        Self {
            position: body.pose.into(),
            linvel: body.linvel.into(),
            angvel: angular_to_c(body.angvel),
            sleeping: body.sleeping.into(),
            enabled: body.enabled.into(),
            userData: body.user_data.into(),
        }
    }
}

c_world_getters!(
    /// How many bodies there are, disabled ones included.
    fn RigidBodyCount(scope: Scope) -> usize {
        Ok(scope.objects.bodies.len())
    }

    /// Lists every body, by slot.
    fn RigidBodyHandles(scope: Scope, buffer: *mut RxRigidBodyHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let handles =
            scope.objects.bodies.iter().map(|(handle, _)| RxRigidBodyHandle::new(scope.world, handle));
        Ok(output.fill_counted(scope.objects.bodies.len(), handles))
    }

    /// Writes the state of `handles[i]` to `states[i]`, an output buffer. One bad handle fails the whole
    /// call.
    fn RigidBodyReadStates(
        scope: Scope,
        handles: *const RxRigidBodyHandle,
        handle_count: usize,
        states: *mut RxRigidBodyState,
        capacity: usize,
    ) -> Count {
        length("handle_count", handles, handle_count)?;
        // SAFETY: the caller gives arrays of these lengths.
        let (handles, output) =
            unsafe { (slice("handles", handles, handle_count)?, Output::new("states", states, capacity)?) };
        for (at, &handle) in handles.iter().enumerate() {
            scope.body(handle).map_err(|error| error.element("handles", at))?;
        }
        Ok(output.fill_counted(
            handle_count,
            handles.iter().map(|handle| (&scope.objects.bodies[handle.index]).into()),
        ))
    }
);

c_object_getters!(
    /// Whether the body still exists. A stale handle is no error here, but a freed world is.
    fn RigidBody_Contains(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(handle
            .optional("handle", scope.world)?
            .is_some_and(|handle| scope.objects.bodies.contains(handle))
            .into())
    }

    /// Fails unless the body exists.
    fn RigidBody_ValidateHandle(scope: Scope, handle: RxRigidBodyHandle) -> RxStatus {
        scope.body(handle).map(drop)
    }

    /// The body's pose in the world.
    fn RigidBody_Position(scope: Scope, handle: RxRigidBodyHandle) -> RxPose {
        Ok(scope.body(handle)?.pose.into())
    }

    /// Where the body's origin is in the world.
    fn RigidBody_Translation(scope: Scope, handle: RxRigidBodyHandle) -> RxVector {
        Ok(scope.body(handle)?.pose.translation.into())
    }

    /// The body's orientation in the world.
    fn RigidBody_Rotation(scope: Scope, handle: RxRigidBodyHandle) -> RxRotation {
        Ok(scope.body(handle)?.pose.rotation.into())
    }

    /// The pose that a position-based kinematic body is heading for; any other body's present pose.
    fn RigidBody_NextPosition(scope: Scope, handle: RxRigidBodyHandle) -> RxPose {
        Ok(scope.body(handle)?.next_pose().into())
    }

    /// The centre of mass, in the world's frame.
    fn RigidBody_CenterOfMass(scope: Scope, handle: RxRigidBodyHandle) -> RxVector {
        Ok(scope.objects.center_of_mass(scope.live_body(handle)?)?.into())
    }

    /// The centre of mass, in the body's frame.
    fn RigidBody_LocalCenterOfMass(scope: Scope, handle: RxRigidBodyHandle) -> RxVector {
        Ok(scope.objects.mass_properties(scope.live_body(handle)?)?.local_com.into())
    }

    /// The velocity of the centre of mass, in the world's frame.
    fn RigidBody_Linvel(scope: Scope, handle: RxRigidBodyHandle) -> RxVector {
        Ok(scope.body(handle)?.linvel.into())
    }

    /// The angular velocity in radians a second, in the world's frame.
    fn RigidBody_Angvel(scope: Scope, handle: RxRigidBodyHandle) -> RxAngVector {
        Ok(angular_to_c(scope.body(handle)?.angvel))
    }

    /// The sum of the forces added since the last reset, in the world's frame.
    fn RigidBody_UserForce(scope: Scope, handle: RxRigidBodyHandle) -> RxVector {
        Ok(scope.body(handle)?.force.into())
    }

    /// The sum of the torques added since the last reset, in the world's frame.
    fn RigidBody_UserTorque(scope: Scope, handle: RxRigidBodyHandle) -> RxAngVector {
        Ok(angular_to_c(scope.body(handle)?.torque))
    }

    /// The mass of the enabled colliders plus the additional mass. A fixed body with over 64 colliders is
    /// weighed anew by each call of this, or of a getter of its centre of mass.
    fn RigidBody_Mass(scope: Scope, handle: RxRigidBodyHandle) -> RxReal {
        Ok(scope.objects.mass_properties(scope.live_body(handle)?)?.mass())
    }

    /// Its centre of mass, mass and principal inertia, in the body's frame, additional mass included. Locked axes and
    /// the body's type do not change them.
    fn RigidBody_MassProperties(scope: Scope, handle: RxRigidBodyHandle) -> RxMassProperties {
        Ok(scope.objects.mass_properties(scope.live_body(handle)?)?.into())
    }

    /// The energy of its translation and rotation together.
    fn RigidBody_KineticEnergy(scope: Scope, handle: RxRigidBodyHandle) -> RxReal {
        Ok(scope.body(handle)?.kinetic_energy())
    }

    /// The factor on the world's gravity.
    fn RigidBody_GravityScale(scope: Scope, handle: RxRigidBodyHandle) -> RxReal {
        Ok(scope.body(handle)?.gravity_scale)
    }

    /// The rate at which it loses speed, per second.
    fn RigidBody_LinearDamping(scope: Scope, handle: RxRigidBodyHandle) -> RxReal {
        Ok(scope.body(handle)?.linear_damping)
    }

    /// The rate at which it loses spin, per second.
    fn RigidBody_AngularDamping(scope: Scope, handle: RxRigidBodyHandle) -> RxReal {
        Ok(scope.body(handle)?.angular_damping)
    }

    /// RX_DYNAMIC, RX_FIXED, one of RX_KINEMATIC_*, or RX_SOFT_FRAME.
    fn RigidBody_BodyType(scope: Scope, handle: RxRigidBodyHandle) -> u32 {
        let body = scope.body(handle)?;
        Ok(if body.is_proxy() { RX_SOFT_FRAME } else { body.body_type as u32 })
    }

    /// Whether its type is RX_DYNAMIC or RX_SOFT_FRAME.
    fn RigidBody_IsDynamic(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.body_type.is_dynamic().into())
    }

    /// Whether its type is RX_FIXED.
    fn RigidBody_IsFixed(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.body_type.is_fixed().into())
    }

    /// Whether it is of either kinematic type.
    fn RigidBody_IsKinematic(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.body_type.is_kinematic().into())
    }

    /// Whether it has any velocity or spin at all.
    fn RigidBody_IsMoving(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.is_moving().into())
    }

    /// Whether it is asleep.
    fn RigidBody_IsSleeping(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.sleeping.into())
    }

    /// Whether it takes part in the simulation.
    fn RigidBody_IsEnabled(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.enabled.into())
    }

    /// Its RX_LOCK_* bits.
    fn RigidBody_LockedAxes(scope: Scope, handle: RxRigidBodyHandle) -> u8 {
        Ok(scope.body(handle)?.locked_axes.bits())
    }

    /// Its rank in contacts, where the higher does not give way.
    fn RigidBody_DominanceGroup(scope: Scope, handle: RxRigidBodyHandle) -> i8 {
        Ok(scope.body(handle)?.dominance_group)
    }

    /// The extra substeps that it asks for.
    fn RigidBody_AdditionalSolverIterations(scope: Scope, handle: RxRigidBodyHandle) -> usize {
        Ok(scope.body(handle)?.additional_solver_iterations.into())
    }

    /// The extra passes in each substep that it asks for.
    fn RigidBody_AdditionalPgsIterations(scope: Scope, handle: RxRigidBodyHandle) -> usize {
        Ok(scope.body(handle)?.additional_pgs_iterations.into())
    }

    /// Whether its spin is uncapped. See RxRigidBodyDesc.allowFastRotation.
    fn RigidBody_IsFastRotationAllowed(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.allow_fast_rotation.into())
    }

    /// Whether it precesses and tumbles as its inertia dictates.
    #[cfg(feature = "dim3")]
    fn RigidBody_GyroscopicForcesEnabled(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.gyroscopic_forces_enabled.into())
    }

    /// Its ccdEnabled setting.
    fn RigidBody_IsCcdEnabled(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.ccd_enabled.into())
    }

    /// Whether it is dynamic and was fast enough to be swept in the last step, whatever its ccdEnabled.
    fn RigidBody_IsCcdActive(scope: Scope, handle: RxRigidBodyHandle) -> RxBool {
        Ok(scope.body(handle)?.is_ccd_active().into())
    }

    /// Its softCcdPrediction setting, a distance.
    fn RigidBody_SoftCcdPrediction(scope: Scope, handle: RxRigidBodyHandle) -> RxReal {
        Ok(scope.body(handle)?.soft_ccd_prediction)
    }

    /// The caller's 128 bits.
    fn RigidBody_UserData(scope: Scope, handle: RxRigidBodyHandle) -> RxUserData {
        Ok(scope.body(handle)?.user_data.into())
    }

    /// The velocity of the body's material at `point`. Both are in the world's frame.
    fn RigidBody_VelocityAtPoint(scope: Scope, handle: RxRigidBodyHandle, point: RxVector) -> RxVector {
        Ok(scope.body(handle)?.velocity_at_point(point.checked("point")?).into())
    }

    /// Lists the body's colliders, in the order they were attached.
    fn RigidBody_Colliders(
        scope: Scope,
        handle: RxRigidBodyHandle,
        buffer: *mut RxColliderHandle,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(scope.body(handle)?.colliders.iter().map(|&slot| scope.collider_handle(slot))))
    }
);
