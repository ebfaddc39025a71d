//! The sections of gravity and settings.

use crate::codec::{Codec, Reader, choice, ensure, record};
use crate::error::Result;
use crate::settings::{DEFAULT_FEM, Environment, FrictionModel, Settings, SoftBodySettings, Spring};

record!(Spring { natural_frequency, damping_ratio });
choice!(FrictionModel { 0 => Simplified, 1 => Coulomb });
record! {Settings {
    dt, min_ccd_dt, contact_softness, static_contact_softness, warmstart_coefficient, length_unit,
    normalized_allowed_linear_error, normalized_max_corrective_velocity, normalized_prediction_distance,
    normalized_max_linear_velocity, normalized_contact_recycle_distance, num_solver_iterations,
    num_internal_pgs_iterations, num_internal_stabilization_iterations, max_ccd_substeps, contact_clustering,
    contact_recycling, friction_in_bias_pass, warmstart_joints, friction_model, soft_bodies,
}}

/// The finite-element parameters have a section of their own.
impl Codec for Environment {
    fn put(&self, out: &mut Vec<u8>) {
        self.gravity.put(out);
        self.settings.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok(Self { gravity: input.take()?, settings: input.take()?, fem: DEFAULT_FEM })
    }
}

impl Codec for SoftBodySettings {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        take_words(input).map(Self)
    }
}

pub(super) struct FemRecord(pub [f64; 3]);

impl Default for FemRecord {
    fn default() -> Self {
        Self(DEFAULT_FEM)
    }
}

impl Codec for FemRecord {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        take_words(input).map(Self)
    }
}

fn take_words<const N: usize>(input: &mut Reader) -> Result<[f64; N]> {
    let words: [f64; N] = input.take()?;
    let in_range = words.iter().all(|word| word.is_finite() && *word >= 0.0);
    ensure(in_range, "a soft-body setting", "must be finite and not negative").map(|()| words)
}

impl Environment {
    pub(super) fn checked(self, FemRecord(fem): FemRecord) -> Result<Self> {
        self.settings.check().map_err(|error| error.within("settings")).map(|()| Self { fem, ..self })
    }
}
