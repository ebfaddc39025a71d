//! Rigid bodies. Fields are public to read; every change goes through the world's editors.

mod mass;
mod mass_sum;
mod step_loads;

use bitflags::bitflags;
use smallvec::SmallVec;

pub use mass::{AdditionalMass, scaled_to_mass};
pub(crate) use mass_sum::MassSum;
pub use step_loads::{AddedMass, StepLoads, Wrench};

use crate::arena::{Handle, NO_SLOT};
use crate::error::{self, Result};
use crate::math::{
    self, ANG_DIM, ANG_ZERO, AngMatrix, AngVector, Extremes, MassProperties, Pose, Real, Vector,
};
use crate::reuse::reusing_clone;
use crate::settings::MAX_ITERATIONS;

pub type BodyHandle = Handle<Body>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UserData {
    pub low: u64,
    pub high: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum BodyType {
    Dynamic,
    Fixed,
    KinematicPositionBased,
    KinematicVelocityBased,
}

impl BodyType {
    #[inline]
    pub fn is_dynamic(self) -> bool {
        self == Self::Dynamic
    }

    #[inline]
    pub fn is_fixed(self) -> bool {
        self == Self::Fixed
    }

    #[inline]
    pub fn is_kinematic(self) -> bool {
        matches!(self, Self::KinematicPositionBased | Self::KinematicVelocityBased)
    }
}

bitflags! {
    /// World axes along or about which forces and contacts cannot move a body.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct LockedAxes: u8 {
        const TRANSLATION_X = 1;
        const TRANSLATION_Y = 2;
        const TRANSLATION_Z = 4;
        const ROTATION_X = 8;
        const ROTATION_Y = 16;
        const ROTATION_Z = 32;
        const TRANSLATIONS = 7;
        const ROTATIONS = 56;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BodyDesc {
    pub pose: Pose,
    pub linvel: Vector,
    pub angvel: AngVector,
    pub body_type: BodyType,
    pub gravity_scale: Real,
    pub linear_damping: Real,
    pub angular_damping: Real,
    pub additional_mass: AdditionalMass,
    pub locked_axes: LockedAxes,
    pub can_sleep: bool,
    pub sleeping: bool,
    pub ccd_enabled: bool,
    pub soft_ccd_prediction: Real,
    pub allow_fast_rotation: bool,
    pub enabled: bool,
    pub dominance_group: i8,
    pub additional_solver_iterations: usize,
    pub additional_pgs_iterations: usize,
    pub gyroscopic_forces_enabled: bool,
    pub user_data: UserData,
}

impl BodyDesc {
    pub fn new(body_type: BodyType) -> Self {
        Self {
            pose: Pose::IDENTITY,
            linvel: Vector::ZERO,
            angvel: ANG_ZERO,
            body_type,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            additional_mass: AdditionalMass::Mass(0.0),
            locked_axes: LockedAxes::empty(),
            can_sleep: true,
            sleeping: false,
            ccd_enabled: false,
            soft_ccd_prediction: 0.0,
            allow_fast_rotation: false,
            enabled: true,
            dominance_group: 0,
            additional_solver_iterations: 0,
            additional_pgs_iterations: 0,
            gyroscopic_forces_enabled: true,
            user_data: UserData::default(),
        }
    }

    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::finite_pose("position", self.pose)?;
        error::finite_vector("linvel", self.linvel)?;
        error::finite_angular("angvel", self.angvel)?;
        error::finite("gravityScale", self.gravity_scale)?;
        error::non_negative("linearDamping", self.linear_damping)?;
        error::non_negative("angularDamping", self.angular_damping)?;
        error::non_negative("softCcdPrediction", self.soft_ccd_prediction)?;
        if let AdditionalMass::Mass(mass) = self.additional_mass {
            error::non_negative("additionalMass", mass)?;
        }
        error::within_range(
            "additionalSolverIterations",
            self.additional_solver_iterations,
            0,
            MAX_ITERATIONS,
        )?;
        error::within_range("additionalPgsIterations", self.additional_pgs_iterations, 0, MAX_ITERATIONS)?;
        Ok(())
    }
}

/// Laid out with what every step touches first, so that the rest stays out of the cache.
#[derive(Debug)]
#[repr(C)]
pub struct Body {
    pub pose: Pose,
    /// In the world's frame. The step moves this and derives `pose`, so rounding cannot make it drift.
    pub center_of_mass: Vector,
    pub linvel: Vector,
    pub angvel: AngVector,
    /// How far its colliders extend from the centre of mass; kept for dynamic bodies only.
    pub reach: Real,
    /// How far it may travel in a step with none of its colliders needing a speculative contact. It may be too low, and
    /// is kept along with `reach`.
    pub(crate) slow_travel: Real,
    pub additional_solver_iterations: u16,
    pub additional_pgs_iterations: u16,
    pub body_type: BodyType,
    pub locked_axes: LockedAxes,
    pub dominance_group: i8,
    pub enabled: bool,
    pub sleeping: bool,
    pub can_sleep: bool,
    pub ccd_enabled: bool,
    /// Whether one of its colliders was fast enough to be swept in the last step.
    pub(crate) ccd_active: bool,
    pub allow_fast_rotation: bool,
    pub gyroscopic_forces_enabled: bool,
    /// The total of its colliders' mass and its additional mass, in the body's frame.
    pub mass_properties: MassProperties,
    pub force: Vector,
    pub torque: AngVector,
    pub gravity_scale: Real,
    pub linear_damping: Real,
    pub angular_damping: Real,
    /// Collider slots, in the order of attachment.
    pub colliders: SmallVec<[u32; 4]>,

    /// Where a position-based kinematic body goes in the next step.
    pub(crate) target: Pose,
    /// The enabled colliders' share of `mass_properties`.
    pub(crate) collider_mass: MassProperties,
    pub additional_mass: AdditionalMass,
    pub soft_ccd_prediction: Real,
    pub tags: u64,
    pub user_data: UserData,
    /// The slot of the soft body whose proxy it is, or `NO_SLOT`.
    pub soft_body: u32,
}

reusing_clone!(Body {
    pose,
    center_of_mass,
    linvel,
    angvel,
    mass_properties,
    force,
    torque,
    gravity_scale,
    linear_damping,
    angular_damping,
    reach,
    slow_travel,
    additional_solver_iterations,
    additional_pgs_iterations,
    body_type,
    locked_axes,
    dominance_group,
    enabled,
    sleeping,
    can_sleep,
    ccd_enabled,
    ccd_active,
    allow_fast_rotation,
    gyroscopic_forces_enabled,
    colliders,
    target,
    collider_mass,
    additional_mass,
    soft_ccd_prediction,
    tags,
    user_data,
    soft_body,
});

impl Body {
    pub(crate) fn new(desc: &BodyDesc) -> Self {
        let sleeping = desc.sleeping && !desc.body_type.is_fixed();
        let moves = !desc.body_type.is_fixed() && !sleeping;
        Self {
            pose: desc.pose,
            center_of_mass: desc.pose.translation,
            linvel: if moves { desc.linvel } else { Vector::ZERO },
            angvel: if moves { desc.angvel } else { ANG_ZERO },
            mass_properties: MassProperties::default(),
            force: Vector::ZERO,
            torque: ANG_ZERO,
            gravity_scale: desc.gravity_scale,
            linear_damping: desc.linear_damping,
            angular_damping: desc.angular_damping,
            reach: 0.0,
            slow_travel: 0.0,
            additional_solver_iterations: desc.additional_solver_iterations as u16,
            additional_pgs_iterations: desc.additional_pgs_iterations as u16,
            body_type: desc.body_type,
            locked_axes: desc.locked_axes,
            dominance_group: desc.dominance_group,
            enabled: desc.enabled,
            sleeping,
            can_sleep: desc.can_sleep,
            ccd_enabled: desc.ccd_enabled,
            ccd_active: false,
            allow_fast_rotation: desc.allow_fast_rotation,
            gyroscopic_forces_enabled: desc.gyroscopic_forces_enabled,
            colliders: SmallVec::new(),
            target: desc.pose,
            collider_mass: MassProperties::default(),
            additional_mass: desc.additional_mass,
            soft_ccd_prediction: desc.soft_ccd_prediction,
            tags: 0,
            soft_body: NO_SLOT,
            user_data: desc.user_data,
        }
    }

    /// The pose a position-based kinematic body is heading for; any other body's present pose.
    pub fn next_pose(&self) -> Pose {
        if self.body_type == BodyType::KinematicPositionBased { self.target } else { self.pose }
    }

    /// Whether it follows a cluster of a soft body's particles.
    #[inline]
    pub fn is_proxy(&self) -> bool {
        self.soft_body != NO_SLOT
    }

    pub fn mass(&self) -> Real {
        self.mass_properties.mass()
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.linvel != Vector::ZERO || self.angvel != ANG_ZERO
    }

    /// Whether a step moves this body: it is enabled, not asleep and not fixed.
    #[inline]
    pub fn is_awake(&self) -> bool {
        self.enabled && !self.sleeping && !self.body_type.is_fixed()
    }

    pub fn is_ccd_active(&self) -> bool {
        self.ccd_active && self.body_type.is_dynamic() && self.is_awake()
    }

    /// The soft-CCD look-ahead: how far the body can travel in `dt`, capped at `soft_ccd_prediction`.
    pub(crate) fn soft_ccd_distance(&self, dt: Real) -> Real {
        let spin = math::ang_dot(self.angvel, self.angvel).sqrt();
        self.soft_ccd_prediction.lesser((self.linvel.length() + spin * self.reach) * dt)
    }

    pub fn velocity_at_point(&self, point: Vector) -> Vector {
        self.linvel + math::spin_cross(self.angvel, point - self.center_of_mass)
    }

    pub fn kinetic_energy(&self) -> Real {
        let spin = math::doubled_spin_energy(&self.mass_properties, self.pose.rotation, self.angvel);
        (self.mass() * self.linvel.length_squared() + spin) / 2.0
    }

    /// Along each world axis; zero where it is locked.
    #[inline]
    pub fn inverse_mass(&self) -> Vector {
        let mut inverse = Vector::splat(self.mass_properties.inv_mass);
        if self.locked_axes.intersects(LockedAxes::TRANSLATIONS) {
            for axis in (0..math::DIM).filter(|axis| self.locked_axes.bits() >> axis & 1 != 0) {
                inverse[axis] = 0.0;
            }
        }
        inverse
    }

    /// In the world's frame; zero about locked axes.
    #[inline(always)]
    pub fn inverse_inertia(&self) -> AngMatrix {
        let mut inverse = math::world_inverse_inertia(&self.mass_properties, self.pose.rotation);
        // The rotation bits end with Z, the only axis in 2D.
        let locks = self.locked_axes.bits() >> (6 - ANG_DIM);
        if locks != 0 {
            for axis in (0..ANG_DIM).filter(|axis| locks >> axis & 1 != 0) {
                for at in math::ANG_MATRIX_ENTRY[axis] {
                    inverse.0[at] = 0.0;
                }
            }
        }
        inverse
    }

    pub(crate) fn place(&mut self, pose: Pose) {
        self.pose = pose;
        self.target = pose;
        self.center_of_mass = pose * self.mass_properties.local_com;
    }

    pub(crate) fn stop(&mut self) {
        self.linvel = Vector::ZERO;
        self.angvel = ANG_ZERO;
        self.ccd_active = false;
    }
}
