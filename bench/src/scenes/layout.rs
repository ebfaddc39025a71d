//! Counts, lattices and seeded randomness for placing things.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::scene::Dim;

/// `count` times `factor`, and at least one.
pub fn scaled(count: u32, factor: f32) -> u32 {
    ((count as f32 * factor).round() as u32).max(1)
}

/// The side of the least square or cube with `count` cells.
pub fn side_for(count: u32, dim: Dim) -> u32 {
    (1..).find(|side: &u32| side.pow(dim as u32) >= count).unwrap_or(count)
}

/// The cell of a lattice with `side` cells along x, then along y, that comes at `index`.
pub fn cell(index: u32, side: u32) -> Vec3 {
    Vec3::new((index % side) as f32, (index / side % side) as f32, (index / side / side) as f32)
}

/// The same for square layers that are stacked upwards, centred on the y axis.
pub fn layered_cell(index: u32, side: u32) -> Vec3 {
    let (cell, middle) = (cell(index, side), (side - 1) as f32 / 2.0);
    Vec3::new(cell.x - middle, cell.z, cell.y - middle)
}

pub struct Random {
    generator: fastrand::Rng,
    dim: Dim,
}

impl Random {
    pub fn new(dim: Dim) -> Self {
        Self { generator: fastrand::Rng::with_seed(1), dim }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.generator.f32()
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.generator.u32(..count)
    }

    pub fn pick(&mut self, items: &[u32]) -> u32 {
        items[self.below(items.len() as u32) as usize]
    }

    /// Each coordinate between the bounds, but z is 0 in 2D.
    pub fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        let (x, y) = (self.between(low, high), self.between(low, high));
        Vec3::new(x, y, if self.dim == Dim::Three { self.between(low, high) } else { 0.0 })
    }

    pub fn direction(&mut self) -> Vec3 {
        let (z, (sin, cos)) = (self.vector(-1.0, 1.0).z, self.between(0.0, TAU).sin_cos());
        let radius = (1.0 - z * z).sqrt();
        Vec3::new(radius * cos, radius * sin, z)
    }

    pub fn rotation(&mut self) -> Quat {
        let axis = if self.dim == Dim::Three { self.direction() } else { Vec3::Z };
        Quat::from_axis_angle(axis, self.between(0.0, TAU))
    }
}
