//! Friction and restitution, and how two colliders' values become one.

use crate::error::{self, Error, ErrorKind, Result};
use crate::math::{Extremes, Real};
use crate::shape::Shape;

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
            Self::Min => a.lesser(b),
            Self::Multiply => a * b,
            Self::Max => a.greater(b),
            Self::ClampedSum => (a + b).lesser(1.0),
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartMaterial {
    pub friction: Real,
    pub restitution: Real,
}

/// A material for each part of one shape.
#[derive(Debug, PartialEq)]
pub struct PartMaterials {
    materials: Vec<PartMaterial>,
    /// By part id.
    indices: Vec<u16>,
}

impl PartMaterials {
    pub fn new(shape: &Shape, materials: Vec<PartMaterial>, indices: Vec<u16>) -> Result<Self> {
        if shape.as_voxels().is_some() {
            return Err(Error::new(ErrorKind::Unsupported, "handle", "has voxels, which share one material"));
        }
        let (parts, count) = (shape.part_count(), indices.len());
        if count != parts as usize {
            let problem = format_args!("must number {parts}, one for each part of the shape, got {count}");
            return Err(Error::invalid("indices", problem));
        }
        for (index, material) in materials.iter().enumerate() {
            error::non_negative("friction", material.friction)
                .and(error::non_negative("restitution", material.restitution))
                .map_err(|error| error.within(format_args!("materials[{index}]")))?;
        }
        if let Some(bad) = indices.iter().position(|&index| index as usize >= materials.len()) {
            let problem =
                format_args!("must be below {}, but number {bad} is {}", materials.len(), indices[bad]);
            return Err(Error::invalid("indices", problem));
        }
        Ok(Self { materials, indices })
    }

    pub fn materials(&self) -> &[PartMaterial] {
        &self.materials
    }

    pub fn indices(&self) -> &[u16] {
        &self.indices
    }

    pub fn get(&self, part: u32) -> Option<PartMaterial> {
        self.indices.get(part as usize).map(|&index| self.materials[index as usize])
    }
}
