//! The settings of a step, all together and one by one.

use super::soft_settings::RxSoftBodiesSettings;
use crate::capi::prelude::*;
use crate::settings::{FrictionModel, Settings, Spring};

/// Friction model: sliding and twisting are resisted once, at the centre of each manifold.
#[cfg(feature = "dim3")]
pub const RX_FRICTION_MODEL_SIMPLIFIED: u32 = 0;
/// Friction model: sliding is resisted at every contact point.
#[cfg(feature = "dim3")]
pub const RX_FRICTION_MODEL_COULOMB: u32 = 1;

/// A spring that acts alike on every mass. Neither number may be negative.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSpringCoefficients {
    /// In hertz.
    pub natural_frequency: RxReal,
    /// 1 is critical damping.
    pub damping_ratio: RxReal,
}

impl From<Spring> for RxSpringCoefficients {
    fn from(Spring { natural_frequency, damping_ratio }: Spring) -> Self {
        Self { natural_frequency, damping_ratio }
    }
}

impl From<RxSpringCoefficients> for Spring {
    fn from(RxSpringCoefficients { natural_frequency, damping_ratio }: RxSpringCoefficients) -> Self {
        Self { natural_frequency, damping_ratio }
    }
}

/// The numbers that tune a step. None may be negative.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxIntegrationParameters {
    /// The length of a step, in seconds. Positive.
    pub dt: RxReal,
    /// The shortest CCD substep, in seconds.
    pub minCcdDt: RxReal,
    /// The spring that pushes two moving bodies out of each other. It stiffens under load, and its frequency
    /// is capped at what the substeps can follow.
    pub contactSoftness: RxSpringCoefficients,
    /// The spring that pushes a body out of a fixed one.
    pub staticContactSoftness: RxSpringCoefficients,
    /// The share of the last step's contact and joint forces that the solver starts from, 0 to 1.
    pub warmstartCoefficient: RxReal,
    /// How many of the world's units make a metre, which scales every tolerance. Positive.
    pub lengthUnit: RxReal,
    /// Stored and returned, with no effect.
    pub softBodies: RxSoftBodiesSettings,
    /// The overlap within which a body is clear of a one-way collider, in length units. The solver ignores it.
    pub normalizedAllowedLinearError: RxReal,
    /// The top speed at which overlap is pushed out, in length units a second. It also bounds the speed that
    /// a joint gains in one step from a limit that is moved inwards.
    pub normalizedMaxCorrectiveVelocity: RxReal,
    /// The gap below which colliders are in contact, in length units.
    pub normalizedPredictionDistance: RxReal,
    /// The top speed of a dynamic body, in length units a second. It caps spin too: see
    /// RxRigidBodyDesc.allowFastRotation.
    pub normalizedMaxLinearVelocity: RxReal,
    /// The least number of substeps in a step. At least 1. A step longer than 1/54 s takes more in
    /// proportion, up to 4 times as many, and a heavily loaded island multiplies its own by up to 4.
    pub numSolverIterations: usize,
    /// The passes in each substep that push bodies apart. At least 1.
    pub numInternalPgsIterations: usize,
    /// The passes in each substep that take the speed of that push away again.
    pub numInternalStabilizationIterations: usize,
    /// The most CCD substeps in a step, 0 for no CCD.
    pub maxCcdSubsteps: usize,
    /// Whether a pair's manifolds that face the same way are merged.
    pub contactClustering: RxBool,
    /// Whether contacts are kept while their colliders barely move.
    pub contactRecycling: RxBool,
    /// How far colliders may move before kept contacts are found afresh, in length units.
    pub normalizedContactRecycleDistance: RxReal,
    /// Whether friction is also solved in the passes that push bodies apart. It always is if
    /// numInternalStabilizationIterations is 0.
    pub frictionInBiasPass: RxBool,
    /// Has no effect: warmstartCoefficient applies to joints too.
    pub warmstartJoints: RxBool,
    /// How friction is solved: one of RX_FRICTION_MODEL_*.
    #[cfg(feature = "dim3")]
    pub frictionModel: u32,
}

impl From<&Settings> for RxIntegrationParameters {
    fn from(settings: &Settings) -> Self {
        Self {
            dt: settings.dt,
            minCcdDt: settings.min_ccd_dt,
            contactSoftness: settings.contact_softness.into(),
            staticContactSoftness: settings.static_contact_softness.into(),
            warmstartCoefficient: settings.warmstart_coefficient,
            lengthUnit: settings.length_unit,
            softBodies: settings.soft_bodies.into(),
            normalizedAllowedLinearError: settings.normalized_allowed_linear_error,
            normalizedMaxCorrectiveVelocity: settings.normalized_max_corrective_velocity,
            normalizedPredictionDistance: settings.normalized_prediction_distance,
            normalizedMaxLinearVelocity: settings.normalized_max_linear_velocity,
            numSolverIterations: settings.num_solver_iterations,
            numInternalPgsIterations: settings.num_internal_pgs_iterations,
            numInternalStabilizationIterations: settings.num_internal_stabilization_iterations,
            maxCcdSubsteps: settings.max_ccd_substeps,
            contactClustering: settings.contact_clustering.into(),
            contactRecycling: settings.contact_recycling.into(),
            normalizedContactRecycleDistance: settings.normalized_contact_recycle_distance,
            frictionInBiasPass: settings.friction_in_bias_pass.into(),
            warmstartJoints: settings.warmstart_joints.into(),
            #[cfg(feature = "dim3")]
            frictionModel: settings.friction_model as u32,
        }
    }
}

impl RxIntegrationParameters {
    fn checked(&self) -> Result<Settings> {
        let settings = Settings {
            dt: self.dt,
            min_ccd_dt: self.minCcdDt,
            contact_softness: self.contactSoftness.into(),
            static_contact_softness: self.staticContactSoftness.into(),
            warmstart_coefficient: self.warmstartCoefficient,
            length_unit: self.lengthUnit,
            soft_bodies: self.softBodies.checked("softBodies")?,
            normalized_allowed_linear_error: self.normalizedAllowedLinearError,
            normalized_max_corrective_velocity: self.normalizedMaxCorrectiveVelocity,
            normalized_prediction_distance: self.normalizedPredictionDistance,
            normalized_max_linear_velocity: self.normalizedMaxLinearVelocity,
            num_solver_iterations: self.numSolverIterations,
            num_internal_pgs_iterations: self.numInternalPgsIterations,
            num_internal_stabilization_iterations: self.numInternalStabilizationIterations,
            max_ccd_substeps: self.maxCcdSubsteps,
            contact_clustering: self.contactClustering.checked("contactClustering")?,
            contact_recycling: self.contactRecycling.checked("contactRecycling")?,
            normalized_contact_recycle_distance: self.normalizedContactRecycleDistance,
            friction_in_bias_pass: self.frictionInBiasPass.checked("frictionInBiasPass")?,
            warmstart_joints: self.warmstartJoints.checked("warmstartJoints")?,
            #[cfg(feature = "dim3")]
            friction_model: friction_model("frictionModel", self.frictionModel)?,
            #[cfg(feature = "dim2")]
            friction_model: FrictionModel::Simplified,
        };
        settings.check()?;
        Ok(settings)
    }
}

#[cfg(feature = "dim3")]
fn friction_model(argument: &'static str, value: u32) -> Result<FrictionModel> {
    choice(argument, value, &[FrictionModel::Simplified, FrictionModel::Coulomb])
}

/// Replaces one setting. An error names the argument and the setting that it stands for.
fn change(world: *mut RxWorld, changed: impl FnOnce(Settings) -> Result<Settings>) -> Result<()> {
    write(world, |world| {
        let settings = changed(*world.settings())?;
        settings.check().map_err(|error| Error::invalid("value", format_args!("for {error}")))?;
        world.set_settings(settings)
    })
}

c_infallible!(
    /// The settings of a new world.
    fn DefaultIntegrationParameters() -> RxIntegrationParameters {
        (&Settings::default()).into()
    }
);

c_functions!(
    /// A copy of the world's settings.
    fn IntegrationParameters(world: *const RxWorld) -> RxIntegrationParameters {
        read(world, |world| Ok(world.settings().into()))
    }

    /// Replaces all the settings, or none if one is refused.
    fn SetIntegrationParameters(world: *mut RxWorld, data: *const RxIntegrationParameters) -> RxStatus {
        write(world, |world| {
            // SAFETY: the caller gives a readable value.
            let data = unsafe { required("data", data) }?;
            world.set_settings(data.checked().map_err(|error| error.within("data"))?)
        })
    }

    /// The length of a step, in seconds. Positive.
    fn TimeStep(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().dt))
    }

    /// Sets RxIntegrationParameters.dt alone.
    fn SetTimeStep(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { dt: value, ..present }))
    }

    /// The shortest CCD substep, in seconds.
    fn MinCcdDt(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().min_ccd_dt))
    }

    /// Sets RxIntegrationParameters.minCcdDt alone.
    fn SetMinCcdDt(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { min_ccd_dt: value, ..present }))
    }

    /// The spring that pushes two moving bodies out of each other.
    fn ContactSoftness(world: *const RxWorld) -> RxSpringCoefficients {
        read(world, |world| Ok(world.settings().contact_softness.into()))
    }

    /// Sets RxIntegrationParameters.contactSoftness alone.
    fn SetContactSoftness(world: *mut RxWorld, value: RxSpringCoefficients) -> RxStatus {
        change(world, |present| Ok(Settings { contact_softness: value.into(), ..present }))
    }

    /// The spring that pushes a body out of a fixed one.
    fn StaticContactSoftness(world: *const RxWorld) -> RxSpringCoefficients {
        read(world, |world| Ok(world.settings().static_contact_softness.into()))
    }

    /// Sets RxIntegrationParameters.staticContactSoftness alone.
    fn SetStaticContactSoftness(world: *mut RxWorld, value: RxSpringCoefficients) -> RxStatus {
        change(world, |present| Ok(Settings { static_contact_softness: value.into(), ..present }))
    }

    /// The share of the last step's contact and joint forces that the solver starts from, 0 to 1.
    fn WarmstartCoefficient(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().warmstart_coefficient))
    }

    /// Sets RxIntegrationParameters.warmstartCoefficient alone.
    fn SetWarmstartCoefficient(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { warmstart_coefficient: value, ..present }))
    }

    /// How many of the world's units make a metre, which scales every tolerance. Positive.
    fn LengthUnit(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().length_unit))
    }

    /// Sets RxIntegrationParameters.lengthUnit alone.
    fn SetLengthUnit(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { length_unit: value, ..present }))
    }

    /// The overlap within which a body is clear of a one-way collider, in length units. The solver ignores it.
    fn NormalizedAllowedLinearError(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().normalized_allowed_linear_error))
    }

    /// Sets RxIntegrationParameters.normalizedAllowedLinearError alone.
    fn SetNormalizedAllowedLinearError(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { normalized_allowed_linear_error: value, ..present }))
    }

    /// The top speed at which overlap is pushed out, in length units a second.
    fn NormalizedMaxCorrectiveVelocity(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().normalized_max_corrective_velocity))
    }

    /// Sets RxIntegrationParameters.normalizedMaxCorrectiveVelocity alone.
    fn SetNormalizedMaxCorrectiveVelocity(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { normalized_max_corrective_velocity: value, ..present }))
    }

    /// The gap below which colliders are in contact, in length units.
    fn NormalizedPredictionDistance(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().normalized_prediction_distance))
    }

    /// Sets RxIntegrationParameters.normalizedPredictionDistance alone.
    fn SetNormalizedPredictionDistance(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { normalized_prediction_distance: value, ..present }))
    }

    /// The top speed of a body, in length units a second.
    fn NormalizedMaxLinearVelocity(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().normalized_max_linear_velocity))
    }

    /// Sets RxIntegrationParameters.normalizedMaxLinearVelocity alone.
    fn SetNormalizedMaxLinearVelocity(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { normalized_max_linear_velocity: value, ..present }))
    }

    /// The least number of substeps in a step. See RxIntegrationParameters.numSolverIterations.
    fn NumSolverIterations(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.settings().num_solver_iterations))
    }

    /// Sets RxIntegrationParameters.numSolverIterations alone.
    fn SetNumSolverIterations(world: *mut RxWorld, value: usize) -> RxStatus {
        change(world, |present| Ok(Settings { num_solver_iterations: value, ..present }))
    }

    /// The passes in each substep that push bodies apart. At least 1.
    fn NumInternalPgsIterations(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.settings().num_internal_pgs_iterations))
    }

    /// Sets RxIntegrationParameters.numInternalPgsIterations alone.
    fn SetNumInternalPgsIterations(world: *mut RxWorld, value: usize) -> RxStatus {
        change(world, |present| Ok(Settings { num_internal_pgs_iterations: value, ..present }))
    }

    /// The passes in each substep that take the speed of that push away again.
    fn NumInternalStabilizationIterations(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.settings().num_internal_stabilization_iterations))
    }

    /// Sets RxIntegrationParameters.numInternalStabilizationIterations alone.
    fn SetNumInternalStabilizationIterations(world: *mut RxWorld, value: usize) -> RxStatus {
        change(world, |present| Ok(Settings { num_internal_stabilization_iterations: value, ..present }))
    }

    /// The most CCD substeps in a step; 0 for no CCD.
    fn MaxCcdSubsteps(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.settings().max_ccd_substeps))
    }

    /// Sets RxIntegrationParameters.maxCcdSubsteps alone.
    fn SetMaxCcdSubsteps(world: *mut RxWorld, value: usize) -> RxStatus {
        change(world, |present| Ok(Settings { max_ccd_substeps: value, ..present }))
    }

    /// Whether a pair's manifolds that face the same way are merged.
    fn ContactClustering(world: *const RxWorld) -> RxBool {
        read(world, |world| Ok(world.settings().contact_clustering.into()))
    }

    /// Sets RxIntegrationParameters.contactClustering alone.
    fn SetContactClustering(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |present| Ok(Settings { contact_clustering: value.checked("value")?, ..present }))
    }

    /// Whether contacts are kept while their colliders barely move.
    fn ContactRecycling(world: *const RxWorld) -> RxBool {
        read(world, |world| Ok(world.settings().contact_recycling.into()))
    }

    /// Sets RxIntegrationParameters.contactRecycling alone.
    fn SetContactRecycling(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |present| Ok(Settings { contact_recycling: value.checked("value")?, ..present }))
    }

    /// How far colliders may move before kept contacts are found afresh, in length units.
    fn NormalizedContactRecycleDistance(world: *const RxWorld) -> RxReal {
        read(world, |world| Ok(world.settings().normalized_contact_recycle_distance))
    }

    /// Sets RxIntegrationParameters.normalizedContactRecycleDistance alone.
    fn SetNormalizedContactRecycleDistance(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |present| Ok(Settings { normalized_contact_recycle_distance: value, ..present }))
    }

    /// Whether friction is also solved in the passes that push bodies apart.
    fn FrictionInBiasPass(world: *const RxWorld) -> RxBool {
        read(world, |world| Ok(world.settings().friction_in_bias_pass.into()))
    }

    /// Sets RxIntegrationParameters.frictionInBiasPass alone.
    fn SetFrictionInBiasPass(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |present| Ok(Settings { friction_in_bias_pass: value.checked("value")?, ..present }))
    }

    /// RxIntegrationParameters.warmstartJoints, which has no effect.
    fn WarmstartJoints(world: *const RxWorld) -> RxBool {
        read(world, |world| Ok(world.settings().warmstart_joints.into()))
    }

    /// Sets RxIntegrationParameters.warmstartJoints alone.
    fn SetWarmstartJoints(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |present| Ok(Settings { warmstart_joints: value.checked("value")?, ..present }))
    }

    /// How friction is solved: one of RX_FRICTION_MODEL_*.
    #[cfg(feature = "dim3")]
    fn FrictionModel(world: *const RxWorld) -> u32 {
        read(world, |world| Ok(world.settings().friction_model as u32))
    }

    /// Sets RxIntegrationParameters.frictionModel alone.
    #[cfg(feature = "dim3")]
    fn SetFrictionModel(world: *mut RxWorld, value: u32) -> RxStatus {
        change(world, |present| Ok(Settings { friction_model: friction_model("value", value)?, ..present }))
    }
);
