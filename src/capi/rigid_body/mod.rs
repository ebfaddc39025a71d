//! Rigid bodies in C: their description, insertion and removal.

mod bulk;
mod getters;
mod setters;

pub use bulk::*;
pub use getters::RxRigidBodyState;

use super::base::access;
use super::prelude::*;
use crate::body::{AdditionalMass, BodyDesc, BodyType};

/// Body type: moved by forces and contacts.
pub const RX_DYNAMIC: u32 = 0;
/// Body type: never moves, unless it is teleported.
pub const RX_FIXED: u32 = 1;
/// Body type: goes to the next pose it is given, whatever is in the way.
pub const RX_KINEMATIC_POSITION_BASED: u32 = 2;
/// Body type: keeps the velocity it is given, whatever is in the way.
pub const RX_KINEMATIC_VELOCITY_BASED: u32 = 3;

/// Locked-axes bit: forces and contacts cannot move the body along the world's X axis.
pub const RX_LOCK_TRANSLATION_X: u32 = 1;
/// Locked-axes bit: forces and contacts cannot move the body along the world's Y axis.
pub const RX_LOCK_TRANSLATION_Y: u32 = 2;
/// Locked-axes bit: forces and contacts cannot move the body along the world's Z axis.
pub const RX_LOCK_TRANSLATION_Z: u32 = 4;
/// Locked-axes bit: forces and contacts cannot turn the body about the world's X axis.
pub const RX_LOCK_ROTATION_X: u32 = 8;
/// Locked-axes bit: forces and contacts cannot turn the body about the world's Y axis.
pub const RX_LOCK_ROTATION_Y: u32 = 16;
/// Locked-axes bit: forces and contacts cannot turn the body about the world's Z axis.
pub const RX_LOCK_ROTATION_Z: u32 = 32;

/// A body to insert. Start from one of the constructors, such as rxDynamicRigidBodyDesc. It is checked on
/// insertion.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRigidBodyDesc {
    /// In the world's frame, as are the velocities.
    pub position: RxPose,
    pub linvel: RxVector,
    /// In radians a second.
    pub angvel: RxAngVector,
    /// RX_DYNAMIC, RX_FIXED or one of RX_KINEMATIC_*.
    pub bodyType: u32,
    pub gravityScale: RxReal,
    /// Each step divides the velocity by 1 + dt * damping.
    pub linearDamping: RxReal,
    pub angularDamping: RxReal,
    /// On top of the colliders' mass, and spread as theirs is.
    pub additionalMass: RxReal,
    /// 1 uses additionalMassProperties in place of additionalMass.
    pub useAdditionalMassProperties: RxBool,
    /// In the body's frame.
    pub additionalMassProperties: RxMassProperties,
    /// RX_LOCK_* bits.
    pub lockedAxes: u8,
    pub canSleep: RxBool,
    pub sleeping: RxBool,
    pub ccdEnabled: RxBool,
    /// A distance.
    pub softCcdPrediction: RxReal,
    /// 1 lifts the cap on its spin. The cap is the spin that moves its farthest point at the world's maximum
    /// linear speed, or pi/4 in a step if that is more.
    pub allowFastRotation: RxBool,
    pub enabled: RxBool,
    /// In a contact, the body of the higher group does not give way.
    pub dominanceGroup: i8,
    /// Added to numSolverIterations, for it and the bodies it is connected to.
    pub additionalSolverIterations: usize,
    /// Extra passes in each substep, likewise.
    pub additionalPgsIterations: usize,
    /// Has no effect in 2D.
    pub gyroscopicForcesEnabled: RxBool,
    pub userData: RxUserData,
}

fn body_type(argument: &'static str, value: u32) -> Result<BodyType> {
    use BodyType::*;
    choice(argument, value, &[Dynamic, Fixed, KinematicPositionBased, KinematicVelocityBased])
}

impl RxRigidBodyDesc {
    pub fn new(body_type: u32) -> Self {
        let yes = true.into();
        Self {
            bodyType: body_type,
            gravityScale: 1.0,
            canSleep: yes,
            enabled: yes,
            gyroscopicForcesEnabled: yes,
            ..Self::default()
        }
    }

    pub(super) fn checked(&self) -> Result<BodyDesc> {
        let additional_mass = if self.useAdditionalMassProperties.checked("useAdditionalMassProperties")? {
            AdditionalMass::Properties(self.additionalMassProperties.checked("additionalMassProperties")?)
        } else {
            AdditionalMass::Mass(self.additionalMass)
        };
        Ok(BodyDesc {
            pose: self.position.checked("position")?,
            linvel: self.linvel.into(),
            angvel: angular_from_c(self.angvel),
            body_type: body_type("bodyType", self.bodyType)?,
            gravity_scale: self.gravityScale,
            linear_damping: self.linearDamping,
            angular_damping: self.angularDamping,
            additional_mass,
            locked_axes: flags("lockedAxes", self.lockedAxes)?,
            can_sleep: self.canSleep.checked("canSleep")?,
            sleeping: self.sleeping.checked("sleeping")?,
            ccd_enabled: self.ccdEnabled.checked("ccdEnabled")?,
            soft_ccd_prediction: self.softCcdPrediction,
            allow_fast_rotation: self.allowFastRotation.checked("allowFastRotation")?,
            enabled: self.enabled.checked("enabled")?,
            dominance_group: self.dominanceGroup,
            additional_solver_iterations: self.additionalSolverIterations,
            additional_pgs_iterations: self.additionalPgsIterations,
            gyroscopic_forces_enabled: self.gyroscopicForcesEnabled.checked("gyroscopicForcesEnabled")?,
            user_data: self.userData.into(),
        })
    }
}

c_infallible!(
    /// Describes a body of type RX_DYNAMIC, at rest at the origin.
    fn DynamicRigidBodyDesc() -> RxRigidBodyDesc {
        RxRigidBodyDesc::new(RX_DYNAMIC)
    }

    /// Describes a body of type RX_FIXED, at rest at the origin.
    fn FixedRigidBodyDesc() -> RxRigidBodyDesc {
        RxRigidBodyDesc::new(RX_FIXED)
    }

    /// Describes a body of type RX_KINEMATIC_POSITION_BASED, at rest at the origin.
    fn KinematicPositionBasedRigidBodyDesc() -> RxRigidBodyDesc {
        RxRigidBodyDesc::new(RX_KINEMATIC_POSITION_BASED)
    }

    /// Describes a body of type RX_KINEMATIC_VELOCITY_BASED, at rest at the origin.
    fn KinematicVelocityBasedRigidBodyDesc() -> RxRigidBodyDesc {
        RxRigidBodyDesc::new(RX_KINEMATIC_VELOCITY_BASED)
    }
);

c_functions!(
    /// Adds a body with no colliders. `desc` is not kept.
    fn InsertRigidBody(world: *mut RxWorld, desc: *const RxRigidBodyDesc) -> RxRigidBodyHandle {
        write(world, |engine| {
            // SAFETY: the caller gives a readable value.
            let desc = unsafe { required("desc", desc) }?;
            let desc = desc.checked().map_err(|error| error.within("desc"))?;
            Ok(RxRigidBodyHandle::new(world, engine.insert_body(&desc)?))
        })
    }

    /// Removes a body. Its colliders go with it, or else stay where they are without a parent. For a soft body's
    /// proxy it does what rxSoftBody_RemoveCluster does.
    fn RemoveRigidBody(handle: RxRigidBodyHandle, remove_attached_colliders: RxBool) -> RxStatus {
        access::remove(
            handle,
            |world| {
                let with_colliders = remove_attached_colliders.checked("remove_attached_colliders")?;
                world.announce_body_removal(handle.local(), with_colliders).map(|()| with_colliders)
            },
            |world, with_colliders| world.remove_body(handle.local(), with_colliders),
        )
    }

    /// Never needed: colliders follow their bodies at once. It only checks that the world can be changed.
    fn RigidBodyPropagateModifiedBodyPositionsToColliders(world: *mut RxWorld) -> RxStatus {
        write(world, |_| Ok(()))
    }
);
