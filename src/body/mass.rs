//! Mass that a body has on top of its colliders'.

use crate::math::{MassProperties, Real, combined_mass};

/// The tag is a `u8` so that `Option<Body>` finds its niche elsewhere, in one of the flags that a step reads anyway.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum AdditionalMass {
    /// Spread as the colliders' mass is, or over their shapes if they have none.
    Mass(Real),
    /// One more part, in the body's frame.
    Properties(MassProperties),
}

impl AdditionalMass {
    /// The whole body's mass properties. `shapes` gives the colliders' at unit density.
    pub(crate) fn added_to(
        self,
        colliders: MassProperties,
        shapes: impl FnOnce() -> MassProperties,
    ) -> MassProperties {
        match self {
            Self::Properties(part) => combined_mass(colliders, part),
            Self::Mass(0.0) => colliders,
            Self::Mass(mass) if colliders.mass() > 0.0 => scaled_to_mass(colliders, colliders.mass() + mass),
            Self::Mass(mass) => scaled_to_mass(shapes(), mass),
        }
    }
}

/// The same distribution with another total mass. Massless `properties` get the mass and no inertia.
pub fn scaled_to_mass(mut properties: MassProperties, mass: Real) -> MassProperties {
    if mass == 0.0 {
        return MassProperties::default();
    }
    properties.set_mass(mass, true);
    properties
}
