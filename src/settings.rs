//! The numbers that tune a step. Lengths and speeds called normalized are in length units.

use crate::error::{self, Error, Result};
use crate::math::{DIM, Real, Vector, xyz};

/// The most substeps, or passes within one, that a world or a body may ask for.
pub const MAX_ITERATIONS: usize = 10_000;

/// A spring given by frequency and damping ratio, so that its response does not depend on mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// In hertz.
    pub natural_frequency: Real,
    /// 1 is critical damping.
    pub damping_ratio: Real,
}

impl Spring {
    pub fn check(&self) -> Result<()> {
        error::non_negative("natural_frequency", self.natural_frequency)?;
        error::non_negative("damping_ratio", self.damping_ratio)?;
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrictionModel {
    /// One sliding and one twisting constraint for each manifold.
    Simplified,
    /// A sliding constraint at every point.
    Coulomb,
}

/// The soft-body settings. All but the recovery pace are only kept for the caller. Each field has a word of its own,
/// in the order of the C struct.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftBodySettings(pub [f64; 30]);

impl Default for SoftBodySettings {
    fn default() -> Self {
        Self([
            1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 2.0,
            0.0, 0.0, 0.0, 1.0, 0.0, 3.0, 240.0, 0.02, 0.75, 4.0, 4.0,
        ])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub dt: Real,
    pub min_ccd_dt: Real,
    pub contact_softness: Spring,
    pub static_contact_softness: Spring,
    pub warmstart_coefficient: Real,
    pub length_unit: Real,
    pub normalized_allowed_linear_error: Real,
    pub normalized_max_corrective_velocity: Real,
    pub normalized_prediction_distance: Real,
    pub normalized_max_linear_velocity: Real,
    pub normalized_contact_recycle_distance: Real,
    /// Substeps.
    pub num_solver_iterations: usize,
    /// Biased passes in each substep, which push overlapping bodies apart.
    pub num_internal_pgs_iterations: usize,
    /// Relaxing passes in each substep, which remove the velocity that the bias added.
    pub num_internal_stabilization_iterations: usize,
    pub max_ccd_substeps: usize,
    pub contact_clustering: bool,
    pub contact_recycling: bool,
    pub friction_in_bias_pass: bool,
    pub warmstart_joints: bool,
    pub friction_model: FrictionModel,
    pub soft_bodies: SoftBodySettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dt: 1.0 / 60.0,
            min_ccd_dt: 1.0 / 60.0 / 100.0,
            contact_softness: Spring { natural_frequency: 30.0, damping_ratio: 10.0 },
            static_contact_softness: Spring { natural_frequency: 60.0, damping_ratio: 10.0 },
            warmstart_coefficient: 1.0,
            length_unit: 1.0,
            normalized_allowed_linear_error: 0.005,
            normalized_max_corrective_velocity: 3.0,
            normalized_prediction_distance: 0.02,
            normalized_max_linear_velocity: 400.0,
            normalized_contact_recycle_distance: 0.05,
            num_solver_iterations: 4,
            num_internal_pgs_iterations: 1,
            num_internal_stabilization_iterations: 1,
            max_ccd_substeps: 1,
            contact_clustering: true,
            contact_recycling: true,
            friction_in_bias_pass: false,
            warmstart_joints: false,
            friction_model: FrictionModel::Simplified,
            soft_bodies: SoftBodySettings::default(),
        }
    }
}

impl Settings {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::positive("dt", self.dt)?;
        error::positive("lengthUnit", self.length_unit)?;
        self.contact_softness.check().map_err(|error| error.within("contactSoftness"))?;
        self.static_contact_softness.check().map_err(|error| error.within("staticContactSoftness"))?;
        for (name, value) in [
            ("minCcdDt", self.min_ccd_dt),
            ("normalizedAllowedLinearError", self.normalized_allowed_linear_error),
            ("normalizedMaxCorrectiveVelocity", self.normalized_max_corrective_velocity),
            ("normalizedPredictionDistance", self.normalized_prediction_distance),
            ("normalizedMaxLinearVelocity", self.normalized_max_linear_velocity),
            ("normalizedContactRecycleDistance", self.normalized_contact_recycle_distance),
        ] {
            error::non_negative(name, value)?;
        }
        for (name, value, min) in [
            ("numSolverIterations", self.num_solver_iterations, 1),
            ("numInternalPgsIterations", self.num_internal_pgs_iterations, 1),
            ("numInternalStabilizationIterations", self.num_internal_stabilization_iterations, 0),
            ("maxCcdSubsteps", self.max_ccd_substeps, 0),
        ] {
            error::within_range(name, value, min, MAX_ITERATIONS)?;
        }
        if !(0.0..=1.0).contains(&self.warmstart_coefficient) {
            let problem = format_args!("must be from 0 to 1, got {}", self.warmstart_coefficient);
            return Err(Error::invalid("warmstartCoefficient", problem));
        }
        Ok(())
    }

    /// In 2D a manifold's points lie on one tangent, so one constraint already is Coulomb's law.
    pub fn friction_at_each_point(&self) -> bool {
        DIM > 2 && self.friction_model == FrictionModel::Coulomb
    }

    /// The speed at which soft overlaps part, in length units a second.
    pub fn soft_recovery_pace(&self) -> Real {
        crate::math::rounded(self.soft_bodies.0[12])
    }

    /// The gap below which two colliders are in contact, not counting their contact skins.
    pub fn prediction_distance(&self) -> Real {
        self.normalized_prediction_distance * self.length_unit
    }
}

/// Gravity and the settings, which apply to the whole world.
#[derive(Clone, Copy)]
pub struct Environment {
    pub gravity: Vector,
    pub settings: Settings,
    /// The fields of `RxSoftFemParameters`, which the world only keeps for its caller.
    pub fem: [f64; 3],
}

pub const DEFAULT_FEM: [f64; 3] = [1e-5, 20.0, 600.0];

impl Default for Environment {
    fn default() -> Self {
        Self { gravity: xyz(0.0, -9.81, 0.0), settings: Settings::default(), fem: DEFAULT_FEM }
    }
}
