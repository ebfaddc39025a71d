//! Optional surface behaviour: one-way collision, conveyor-belt velocity, rolling resistance and per-part materials.

use std::sync::Arc;

use super::PartMaterials;
use crate::error::{self, Result};
use crate::math::{Extremes, Real, Vector, real};

/// Lets an angle of zero accept the normal itself, despite rounding.
const COSINE_TOLERANCE: Real = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OneWay {
    /// In the collider's frame, of any length. Zero turns it off.
    pub local_normal: Vector,
    /// In radians.
    pub angle: Real,
}

/// What a robot's file says of a collider's contacts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContactTraits {
    /// Where two differ, the higher decides the friction alone.
    pub priority: i32,
    /// It has friction only against a collider that has, unless it has priority.
    pub is_frictionless: bool,
    /// Pairs that collide whatever their groups: a number that both colliders have, and the pair's friction.
    pub pairs: Vec<(u32, Real)>,
}

impl ContactTraits {
    /// The friction between two colliders with these traits and coefficients, if it is not the combined one.
    pub fn friction_between([a, b]: [(&Self, Real); 2]) -> Option<Real> {
        if a.0.priority == b.0.priority {
            return (a.0.is_frictionless && b.0.is_frictionless).then_some(0.0);
        }
        let (traits, friction) = if a.0.priority > b.0.priority { a } else { b };
        Some(if traits.is_frictionless { 0.0 } else { friction })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SurfaceRules {
    one_way: OneWay,
    /// The unit normal of `one_way` and the cosine of its angle, or `None` while it is off.
    cone: Option<(Vector, Real)>,
    /// In the collider's frame.
    pub velocity: Vector,
    /// A length: the maximum torque per unit of normal force.
    pub rolling_resistance: Real,
    pub part_materials: Option<Arc<PartMaterials>>,
    pub traits: ContactTraits,
}

pub(super) static PLAIN: SurfaceRules = SurfaceRules {
    one_way: OneWay { local_normal: Vector::ZERO, angle: 0.0 },
    cone: None,
    velocity: Vector::ZERO,
    rolling_resistance: 0.0,
    part_materials: None,
    traits: ContactTraits { priority: 0, is_frictionless: false, pairs: Vec::new() },
};

impl SurfaceRules {
    pub fn one_way(&self) -> OneWay {
        self.one_way
    }

    /// Errors name the field as the C struct does.
    pub fn with_one_way(&self, one_way: OneWay) -> Result<Self> {
        let normal = error::finite_vector("localNormal", one_way.local_normal)?;
        let cosine =
            real::cos(error::non_negative("angle", one_way.angle)?.lesser(real::PI)) - COSINE_TOLERANCE;
        // Scaled first, so that no length overflows or vanishes.
        let cone =
            (normal != Vector::ZERO).then(|| ((normal / normal.abs().max_element()).normalize(), cosine));
        Ok(Self { one_way, cone, ..self.clone() })
    }

    pub fn with_velocity(&self, velocity: Vector) -> Self {
        Self { velocity, ..self.clone() }
    }

    pub fn is_one_way(&self) -> bool {
        self.cone.is_some()
    }

    /// Whether a contact with this outward unit normal, in the collider's frame, is on the solid side.
    pub fn is_solid_towards(&self, local_normal: Vector) -> bool {
        self.cone.is_none_or(|(axis, cosine)| local_normal.dot(axis) >= cosine)
    }
}
