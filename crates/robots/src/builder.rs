//! What both model readers start from.

use glamx::{DPose3, DVec3};

use crate::Result;
use crate::limits::{MAX_BODIES, MAX_DEGREES_OF_FREEDOM};
use crate::mass::MassProperties;
use crate::model::*;
use crate::softness::{DEFAULT_TIMESTEP, SolverParameters};
use crate::xml::Element;

/// The radius of a site that gives none.
pub const SITE_SIZE: f64 = 0.005;

/// A model that is being read, with the count that its limits need.
pub struct Builder {
    pub model: Model,
    pub degrees_of_freedom: usize,
}

impl Builder {
    /// The world alone, with MuJoCo's default options.
    pub fn new() -> Self {
        let model = Model {
            gravity: DVec3::new(0.0, 0.0, -9.81),
            timestep: DEFAULT_TIMESTEP,
            bodies: vec![massless_body("world".to_owned(), WORLD, DPose3::IDENTITY, 0)],
            filters_parents: true,
            ..Model::default()
        };
        Self { model, degrees_of_freedom: 0 }
    }

    pub fn add_body(&mut self, element: Element, body: Body) -> Result<usize> {
        element.check_room(self.model.bodies.len(), MAX_BODIES, "bodies")?;
        self.model.bodies.push(body);
        Ok(self.model.bodies.len() - 1)
    }

    pub fn add_joint(&mut self, element: Element, joint: Joint) -> Result<usize> {
        self.degrees_of_freedom += joint.kind.velocity_len();
        element.check_room(self.degrees_of_freedom - 1, MAX_DEGREES_OF_FREEDOM, "degrees of freedom")?;
        self.model.joints.push(joint);
        Ok(self.model.joints.len() - 1)
    }
}

pub fn massless_body(name: String, parent: usize, pose: DPose3, file_order: usize) -> Body {
    Body {
        name,
        parent,
        pose,
        mass: 0.0,
        inertial_frame: DPose3::IDENTITY,
        inertia: DVec3::ZERO,
        gravity_scale: 1.0,
        is_mocap: false,
        file_order,
    }
}

pub fn set_mass(body: &mut Body, properties: MassProperties) {
    (body.mass, body.inertial_frame, body.inertia) = (properties.mass, properties.frame, properties.inertia);
}

/// Without limits or forces.
pub fn plain_joint(name: String, kind: JointKind, body: usize) -> Joint {
    Joint {
        name,
        kind,
        body,
        frame: DPose3::IDENTITY,
        reference: 0.0,
        range: Range::ALL,
        limit_softness: SolverParameters::DEFAULT.constraint(0.0),
        armature: 0.0,
        damping: 0.0,
        stiffness: 0.0,
        rest_position: 0.0,
        spring_damper: None,
        friction: 0.0,
        friction_softness: SolverParameters::DEFAULT.friction(0.0),
        actuator_range: Range::ALL,
    }
}

pub fn has_one_axis(kind: JointKind) -> bool {
    matches!(kind, JointKind::Hinge | JointKind::Slide)
}

/// False for a primitive that lacks a positive size.
pub fn has_size(shape: &Shape) -> bool {
    match *shape {
        Shape::Sphere { radius } => radius > 0.0,
        Shape::Capsule { radius, half_length } => radius > 0.0 && half_length >= 0.0,
        Shape::Cylinder { radius, half_length } => radius > 0.0 && half_length > 0.0,
        Shape::Box { half_extents: size } | Shape::Ellipsoid { radii: size } => size.min_element() > 0.0,
        Shape::Plane { .. } | Shape::Mesh(_) | Shape::HeightField(_) => true,
    }
}
