//! What the solver is told of a step's awake soft bodies, and what it reports of their contacts.

use std::ops::Range;

use crate::collider::Collider;
use crate::math::{Pose, Real, Vector};

/// What two surfaces are like against each other.
#[derive(Clone, Copy, Default)]
pub struct SoftGrip {
    pub friction: Real,
    pub restitution: Real,
    /// Friction drives the soft side's velocity, relative to the other's, towards this.
    pub tangent_velocity: Vector,
}

/// What a pair's contacts did in a step. Vectors are as they act on its soft side.
#[derive(Clone, Copy, Default)]
pub struct SoftReport {
    pub normal_impulse: Vector,
    pub friction_impulse: Vector,
    /// The gap, the normal and the point of the contact that was nearest at the last detection, or that last pushed.
    pub nearest: Option<(Real, Vector, Vector)>,
}

impl SoftGrip {
    pub fn between(a: &Collider, b: &Collider) -> Self {
        Self {
            friction: a.material.friction_against(&b.material),
            restitution: a.material.restitution_against(&b.material),
            tangent_velocity: Vector::ZERO,
        }
    }
}

/// An awake soft body: the third kind of edge that jobs are made of.
#[derive(Clone)]
pub struct SoftEdge {
    pub slot: u32,
    /// The slot of its root proxy.
    pub root: u32,
    /// How many constraints its work is worth.
    pub weight: u32,
    /// Into the lists of `SoftInput`.
    pub pairs: Range<usize>,
    pub attachments: Range<usize>,
    pub joints: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct SoftPair {
    /// The slots of the pair, and of the soft body that has the first collider.
    pub pair: u32,
    pub soft_body: u32,
    pub colliders: [u32; 2],
    /// `None` if its contacts are only reported.
    pub grip: Option<SoftGrip>,
}

#[derive(Clone, Copy)]
pub struct SoftAttachment {
    pub particle: u32,
    /// A slot.
    pub body: u32,
    /// In the world's frame.
    pub anchor: Vector,
}

/// An impulse joint with a proxy at one end or both.
#[derive(Clone, Copy)]
pub struct SoftJoint {
    /// The slot of the first proxy's soft body.
    pub soft_body: u32,
    pub bodies: [u32; 2],
    /// In the world's frame.
    pub frames: [Pose; 2],
    pub locked: u8,
    /// That of its softness, in hertz.
    pub frequency: Real,
}

/// A soft body shares its island with every dynamic body that its pairs and attachments name.
#[derive(Default)]
pub struct SoftInput {
    pub edges: Vec<SoftEdge>,
    pub pairs: Vec<SoftPair>,
    pub attachments: Vec<SoftAttachment>,
    pub joints: Vec<SoftJoint>,
}

impl SoftInput {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.pairs.clear();
        self.joints.clear();
        self.attachments.clear();
    }
}
