//! Friction and restitution, and how two colliders' values become one.

use crate::math::Real;

/// When two colliders disagree, the later rule in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum CombineRule {
    Average,
    Min,
    Multiply,
    Max,
    ClampedSum,
    GeometricMean,
}

impl CombineRule {
    #[inline]
    fn apply(self, a: Real, b: Real) -> Real {
        match self {
            Self::Average => a / 2.0 + b / 2.0,
            Self::Min => a.min(b),
            Self::Multiply => a * b,
            Self::Max => a.max(b),
            Self::ClampedSum => (a + b).min(1.0),
            Self::GeometricMean => (a * b).sqrt(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub friction: Real,
    pub restitution: Real,
    pub friction_rule: CombineRule,
    pub restitution_rule: CombineRule,
}

impl Material {
    #[inline]
    pub fn friction_against(&self, other: &Self) -> Real {
        self.friction_rule.max(other.friction_rule).apply(self.friction, other.friction)
    }

    #[inline]
    pub fn restitution_against(&self, other: &Self) -> Real {
        self.restitution_rule.max(other.restitution_rule).apply(self.restitution, other.restitution)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            friction: 0.5,
            restitution: 0.0,
            friction_rule: CombineRule::Average,
            restitution_rule: CombineRule::Average,
        }
    }
}
