//! The meshes that follow a soft body's particles, to be drawn or to collide.

use std::sync::{Arc, OnceLock};

use super::{CELL_LEN, MeshFeatures, Particle};
use crate::math::{Pose, Real, Vector};
use crate::reuse::reusing_clone;
use crate::shape::MAX_EXTENT;

/// A vertex as a weighted sum of particles. The weights add up to 1. A vertex that is one particle has it in every
/// place, with all the weight on the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    pub particles: [u32; CELL_LEN],
    pub weights: [Real; CELL_LEN],
}

impl Binding {
    pub fn direct(particle: u32) -> Self {
        Self {
            particles: [particle; CELL_LEN],
            weights: std::array::from_fn(|place| if place == 0 { 1.0 } else { 0.0 }),
        }
    }

    /// What the vertex has of a quantity that each particle has.
    #[inline]
    pub fn blend(&self, of: impl Fn(u32) -> Vector) -> Vector {
        let first = of(self.particles[0]);
        if self.weights[0] == 1.0 && self.particles[1] == self.particles[0] {
            return first;
        }
        (1..CELL_LEN)
            .fold(first, |sum, place| sum + (of(self.particles[place]) - first) * self.weights[place])
    }
}

#[derive(Debug, Default)]
pub struct SoftMesh {
    pub vertices: Vec<Binding>,
    /// `arity` vertices for each element.
    pub indices: Vec<u32>,
    /// 2 for segments, 3 for triangles.
    pub arity: usize,
    pub is_skinned: bool,
    /// The slot of its collider, or `NO_SLOT` if it is only drawn.
    pub collider: u32,
    pub has_self_contacts: bool,
    /// Whether the user let it be solid. It is so only while it is closed.
    pub is_oriented: bool,
    pub is_closed: bool,
    pub topology_version: u32,
    /// Made on first use. Whatever changes `vertices` or `indices` resets it.
    pub features: OnceLock<Arc<MeshFeatures>>,
}

reusing_clone! {SoftMesh {
    vertices, indices, arity, is_skinned, collider, has_self_contacts, is_oriented, is_closed, topology_version,
    features,
}}

impl SoftMesh {
    pub fn is_solid(&self) -> bool {
        self.is_oriented && self.is_closed
    }

    /// In the frame of `pose`, for a shape. A vertex that is out of any shape's range is put at the origin.
    pub fn local_positions<'a>(
        &'a self,
        particles: &'a [Particle],
        pose: &'a Pose,
    ) -> impl Iterator<Item = Vector> + 'a {
        let inverse = crate::shape::rotation_matrix(pose.rotation).transpose();
        self.positions(particles).map(move |position| {
            let local = inverse * (position - pose.translation);
            if local.abs().cmple(Vector::splat(MAX_EXTENT)).all() { local } else { Vector::ZERO }
        })
    }

    /// In the world's frame.
    pub fn positions<'a>(
        &'a self,
        particles: &'a [Particle],
    ) -> impl ExactSizeIterator<Item = Vector> + Clone + 'a {
        self.vertices.iter().map(|binding| binding.blend(|index| particles[index as usize].position))
    }
}
