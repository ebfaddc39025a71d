//! A soft body's material in C.

use crate::capi::prelude::*;
use crate::capi::world::RxSpringCoefficients;
use crate::soft::{PlasticFlow, SoftMaterial};

/// Plastic flow: edges keep both shortening and lengthening.
pub const RX_SOFT_EDGE_PLASTIC_FLOW_BOTH: u32 = 0;
/// Plastic flow: edges keep only shortening.
pub const RX_SOFT_EDGE_PLASTIC_FLOW_COMPRESSION: u32 = 1;
/// Plastic flow: edges keep only lengthening.
pub const RX_SOFT_EDGE_PLASTIC_FLOW_TENSION: u32 = 2;

/// What a soft body is made of. No number may be negative. A softness is a spring on the masses that it joins, so
/// it makes a finer mesh softer, which a modulus does not. A frequency of 0 turns its spring off.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSoftBodyMaterial {
    /// Holds the length of structural edges.
    pub edgeSoftness: RxSpringCoefficients,
    /// Holds the length of bend edges, and the angle of dihedrals.
    pub bendSoftness: RxSpringCoefficients,
    /// Holds the volume of RX_SOFT_CELL_VOLUME cells, and of a body that preserves its own.
    pub volumeSoftness: RxSpringCoefficients,
    /// Pulls particles to the rest shape, where shape matching is on.
    pub shapeMatchingSoftness: RxSpringCoefficients,
    /// The stiffness of elastic cells, in pascals, or in newtons per metre in 2D, which is plane strain.
    pub youngModulus: RxReal,
    /// How much an elastic cell narrows as it is stretched. Below 0.5, and counts as at most 0.499.
    pub poissonRatio: RxReal,
    /// Damps each elastic cell at its own frequency. 1 is critical damping.
    pub elasticDampingRatio: RxReal,
    /// The strain beyond which an elastic cell's rest shape flows. 0 for never.
    pub plasticYield: RxReal,
    /// The share of the excess strain that a cell absorbs in a second.
    pub plasticCreep: RxReal,
    /// The most strain that a cell absorbs in all.
    pub plasticMax: RxReal,
    /// The rate, per second, at which all motion but the rigid one decays.
    pub deformationDamping: RxReal,
    /// The strain of an edge, or the radians of a dihedral, beyond which it flows. 0 for never.
    pub edgePlasticYield: RxReal,
    /// The share of the excess that an edge or a dihedral absorbs in a second.
    pub edgePlasticCreep: RxReal,
    /// The most that one absorbs in all, as a share of its original length or in radians.
    pub edgePlasticMax: RxReal,
    /// One of RX_SOFT_EDGE_PLASTIC_FLOW_*.
    pub edgePlasticFlow: u32,
    /// The strain at which an edge or an elastic cell tears.
    pub tearStrain: RxOptionalReal,
    /// The tension at which an edge tears, in newtons.
    pub tearForce: RxOptionalReal,
    /// The time over which loads are smoothed before they count for tearing, in seconds.
    pub tearSmoothing: RxReal,
    /// If above 1, a factor on the strength of elements that touch neither the surface nor a crack.
    pub interiorStrength: RxReal,
    /// How many edges may tear in a step, beside those under twice the load that they can bear.
    pub maxTearsPerStep: u32,
    /// The fewest cells, else triangles, else edges that may tear off. At least 1. Unset, it is 3 edges, 10
    /// triangles, or 3 cells in 2D and 6 in 3D.
    pub minPiece: RxOptionalU32,
}

/// The value of an optional field, if it is set.
pub(super) fn if_enabled<T>(name: &'static str, enabled: RxBool, value: T) -> Result<Option<T>> {
    Ok(enabled.checked("enabled").map_err(|error| error.within(name))?.then_some(value))
}

impl RxSoftBodyMaterial {
    pub fn checked(self, argument: &'static str) -> Result<SoftMaterial> {
        self.converted().map_err(|error| error.within(argument))
    }

    fn converted(self) -> Result<SoftMaterial> {
        let flows = [PlasticFlow::Both, PlasticFlow::Compression, PlasticFlow::Tension];
        let material = SoftMaterial {
            edge_softness: self.edgeSoftness.into(),
            bend_softness: self.bendSoftness.into(),
            volume_softness: self.volumeSoftness.into(),
            shape_matching_softness: self.shapeMatchingSoftness.into(),
            young_modulus: self.youngModulus,
            poisson_ratio: self.poissonRatio,
            elastic_damping_ratio: self.elasticDampingRatio,
            plastic_yield: self.plasticYield,
            plastic_creep: self.plasticCreep,
            plastic_max: self.plasticMax,
            deformation_damping: self.deformationDamping,
            edge_plastic_yield: self.edgePlasticYield,
            edge_plastic_creep: self.edgePlasticCreep,
            edge_plastic_max: self.edgePlasticMax,
            edge_plastic_flow: choice("edgePlasticFlow", self.edgePlasticFlow, &flows)?,
            tear_strain: if_enabled("tearStrain", self.tearStrain.enabled, self.tearStrain.value)?,
            tear_force: if_enabled("tearForce", self.tearForce.enabled, self.tearForce.value)?,
            tear_smoothing: self.tearSmoothing,
            interior_strength: self.interiorStrength,
            max_tears_per_step: self.maxTearsPerStep,
            min_piece: if_enabled("minPiece", self.minPiece.enabled, self.minPiece.value)?,
        };
        material.check().map(|()| material)
    }
}

impl From<SoftMaterial> for RxSoftBodyMaterial {
    fn from(material: SoftMaterial) -> Self {
        let optional = |value: Option<RxReal>| RxOptionalReal {
            enabled: value.is_some().into(),
            value: value.unwrap_or(0.0),
        };
        Self {
            edgeSoftness: material.edge_softness.into(),
            bendSoftness: material.bend_softness.into(),
            volumeSoftness: material.volume_softness.into(),
            shapeMatchingSoftness: material.shape_matching_softness.into(),
            youngModulus: material.young_modulus,
            poissonRatio: material.poisson_ratio,
            elasticDampingRatio: material.elastic_damping_ratio,
            plasticYield: material.plastic_yield,
            plasticCreep: material.plastic_creep,
            plasticMax: material.plastic_max,
            deformationDamping: material.deformation_damping,
            edgePlasticYield: material.edge_plastic_yield,
            edgePlasticCreep: material.edge_plastic_creep,
            edgePlasticMax: material.edge_plastic_max,
            edgePlasticFlow: match material.edge_plastic_flow {
                PlasticFlow::Both => RX_SOFT_EDGE_PLASTIC_FLOW_BOTH,
                PlasticFlow::Compression => RX_SOFT_EDGE_PLASTIC_FLOW_COMPRESSION,
                PlasticFlow::Tension => RX_SOFT_EDGE_PLASTIC_FLOW_TENSION,
            },
            tearStrain: optional(material.tear_strain),
            tearForce: optional(material.tear_force),
            tearSmoothing: material.tear_smoothing,
            interiorStrength: material.interior_strength,
            maxTearsPerStep: material.max_tears_per_step,
            minPiece: RxOptionalU32 {
                enabled: material.min_piece.is_some().into(),
                value: material.min_piece.unwrap_or(0),
            },
        }
    }
}

c_infallible!(
    /// Edges and volumes of 30 Hz, bends and shape matching of 10 Hz, and a modulus of 10,000, all critically
    /// damped. It neither flows nor tears.
    fn DefaultSoftBodyMaterial() -> RxSoftBodyMaterial {
        SoftMaterial::default().into()
    }

    /// The default material, with `value` as all four softnesses.
    fn UniformSoftBodyMaterial(value: RxSpringCoefficients) -> RxSoftBodyMaterial {
        RxSoftBodyMaterial {
            edgeSoftness: value,
            bendSoftness: value,
            volumeSoftness: value,
            shapeMatchingSoftness: value,
            ..DefaultSoftBodyMaterial()
        }
    }
);
