//! What a soft body is made of.

use crate::error::{self, Error, Result};
use crate::math::Real;
use crate::settings::Spring;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellModel {
    /// A spring on the volume alone.
    #[default]
    Volume,
    Corotational,
    NeoHookean,
}

/// The directions in which an edge's rest length may flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlasticFlow {
    #[default]
    Both,
    Compression,
    Tension,
}

/// The fields of `RxSoftBodyMaterial`, which documents them.
#[derive(Clone, Copy, Debug)]
pub struct SoftMaterial {
    pub edge_softness: Spring,
    pub bend_softness: Spring,
    pub volume_softness: Spring,
    pub shape_matching_softness: Spring,
    pub young_modulus: Real,
    pub poisson_ratio: Real,
    pub elastic_damping_ratio: Real,
    pub plastic_yield: Real,
    pub plastic_creep: Real,
    pub plastic_max: Real,
    pub deformation_damping: Real,
    pub edge_plastic_yield: Real,
    pub edge_plastic_creep: Real,
    pub edge_plastic_max: Real,
    pub edge_plastic_flow: PlasticFlow,
    pub tear_strain: Option<Real>,
    pub tear_force: Option<Real>,
    pub tear_smoothing: Real,
    pub interior_strength: Real,
    pub max_tears_per_step: u32,
    pub min_piece: Option<u32>,
}

impl Default for SoftMaterial {
    fn default() -> Self {
        let spring = |natural_frequency| Spring { natural_frequency, damping_ratio: 1.0 };
        Self {
            edge_softness: spring(30.0),
            bend_softness: spring(10.0),
            volume_softness: spring(30.0),
            shape_matching_softness: spring(10.0),
            young_modulus: 1e4,
            poisson_ratio: 0.3,
            elastic_damping_ratio: 1.0,
            plastic_yield: 0.0,
            plastic_creep: 1.0,
            plastic_max: 1.0,
            deformation_damping: 0.0,
            edge_plastic_yield: 0.0,
            edge_plastic_creep: 1.0,
            edge_plastic_max: 0.5,
            edge_plastic_flow: PlasticFlow::Both,
            tear_strain: None,
            tear_force: None,
            tear_smoothing: 0.0,
            interior_strength: 1.0,
            max_tears_per_step: u32::MAX,
            min_piece: None,
        }
    }
}

impl SoftMaterial {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        for (name, spring) in [
            ("edgeSoftness", self.edge_softness),
            ("bendSoftness", self.bend_softness),
            ("volumeSoftness", self.volume_softness),
            ("shapeMatchingSoftness", self.shape_matching_softness),
        ] {
            spring.check().map_err(|error| error.within(name))?;
        }
        for (name, value) in [
            ("youngModulus", self.young_modulus),
            ("elasticDampingRatio", self.elastic_damping_ratio),
            ("plasticYield", self.plastic_yield),
            ("plasticCreep", self.plastic_creep),
            ("plasticMax", self.plastic_max),
            ("deformationDamping", self.deformation_damping),
            ("edgePlasticYield", self.edge_plastic_yield),
            ("edgePlasticCreep", self.edge_plastic_creep),
            ("edgePlasticMax", self.edge_plastic_max),
            ("tearStrain.value", self.tear_strain.unwrap_or(0.0)),
            ("tearForce.value", self.tear_force.unwrap_or(0.0)),
            ("tearSmoothing", self.tear_smoothing),
            ("interiorStrength", self.interior_strength),
        ] {
            error::non_negative(name, value)?;
        }
        if !(0.0..0.5).contains(&self.poisson_ratio) {
            let problem = format_args!("must be at least 0 and below 0.5, got {}", self.poisson_ratio);
            return Err(Error::invalid("poissonRatio", problem));
        }
        if self.min_piece == Some(0) {
            return Err(Error::invalid("minPiece.value", "must be at least 1, got 0"));
        }
        Ok(())
    }
}
