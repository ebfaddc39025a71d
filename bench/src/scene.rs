//! A world as plain data, the same for every engine.

use std::f32::consts::PI;
use std::ops::Mul;

use glam::{Quat, Vec3};

use crate::records::{self, Body, BodyKind, Collider, Joint, JointKind, NO_BODY, Pose, ShapeKind, Slice};

pub const TIME_STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dim {
    Two = 2,
    Three = 3,
}

pub enum Shape {
    Ball {
        radius: f32,
    },
    Cuboid {
        half_extents: Vec3,
    },
    /// Along y.
    Capsule {
        half_height: f32,
        radius: f32,
    },
    Hull {
        points: Vec<[f32; 3]>,
    },
    /// Along y, with a prism for an engine that has no cylinders.
    Cylinder {
        half_height: f32,
        radius: f32,
        prism: Vec<[f32; 3]>,
    },
    Mesh {
        points: Vec<[f32; 3]>,
        triangles: Vec<[u32; 3]>,
    },
}

pub struct Scene {
    pub gravity: Vec3,
    pub sleeping: bool,
    pub friction: f32,
    pub restitution: f32,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub shapes: Vec<Shape>,
    pub colliders: Vec<Collider>,
}

impl Scene {
    pub fn new() -> Self {
        Self {
            gravity: Vec3::Y * -10.0,
            sleeping: false,
            friction: 0.6,
            restitution: 0.0,
            bodies: Vec::new(),
            joints: Vec::new(),
            shapes: Vec::new(),
            colliders: Vec::new(),
        }
    }

    /// Returns an index that any number of colliders may share.
    pub fn shape(&mut self, shape: Shape) -> u32 {
        self.shapes.push(shape);
        self.shapes.len() as u32 - 1
    }

    pub fn cuboid(&mut self, half_extents: Vec3) -> u32 {
        self.shape(Shape::Cuboid { half_extents })
    }

    pub fn body(&mut self, kind: BodyKind, pose: Pose) -> u32 {
        self.bodies.push(Body {
            kind,
            pose,
            linear_velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
            is_bullet: false,
        });
        self.bodies.len() as u32 - 1
    }

    pub fn attach(&mut self, body: u32, shape: u32, pose: Pose) {
        self.colliders.push(Collider { shape, body, pose, density: 1.0 });
    }

    /// Adds a dynamic body with one collider, whose density gives it this mass.
    pub fn weighing(&mut self, shape: u32, pose: Pose, mass: f32, dim: Dim) -> u32 {
        let body = self.body(BodyKind::Dynamic, pose);
        let density = mass / self.shapes[shape as usize].volume(dim);
        self.colliders.push(Collider { shape, body, pose: Pose::at(Vec3::ZERO), density });
        body
    }

    /// Joins two bodies as they stand, at a frame of the world. The joint is a point until it is changed.
    pub fn join(&mut self, bodies: [u32; 2], frame: Pose) -> &mut Joint {
        let frames = bodies.map(|body| self.bodies[body as usize].pose.inverse() * frame);
        self.joints.push(Joint { frames, ..Joint::point(bodies, [Vec3::ZERO; 2]) });
        self.joints.last_mut().expect("just pushed")
    }

    pub fn collider_count(&self) -> usize {
        self.colliders.len()
    }

    /// Gives every `stride`th collider, none of which may have a body yet, a kinematic one at its pose.
    pub fn make_movable(&mut self, stride: usize) {
        for index in (0..self.colliders.len()).step_by(stride) {
            let Collider { shape, pose, density, .. } = self.colliders[index];
            let body = self.body(BodyKind::Kinematic, pose);
            self.colliders[index] = Collider { shape, body, pose: Pose::at(Vec3::ZERO), density };
        }
    }

    /// Deals `shapes` out in turn to the colliders of the dynamic bodies.
    pub fn reshape_dynamic(&mut self, shapes: &[u32]) {
        let is_dynamic =
            |body: u32| self.bodies.get(body as usize).is_some_and(|b| b.kind == BodyKind::Dynamic);
        let colliders = self.colliders.iter_mut().filter(|collider| is_dynamic(collider.body));
        colliders.zip(shapes.iter().cycle()).for_each(|(collider, &shape)| collider.shape = shape);
    }

    /// Adds a dynamic body with one collider.
    pub fn dynamic(&mut self, shape: u32, pose: Pose) -> &mut Body {
        let body = self.body(BodyKind::Dynamic, pose);
        self.attach(body, shape, Pose::at(Vec3::ZERO));
        &mut self.bodies[body as usize]
    }

    /// Adds a collider that never moves.
    pub fn fixed(&mut self, shape: u32, pose: Pose) {
        self.attach(NO_BODY, shape, pose);
    }

    /// Adds a square slab, 2 m thick, with the centre of its upper face at `top`.
    pub fn ground(&mut self, top: Vec3, half_width: f32) {
        let slab = self.cuboid(Vec3::new(half_width, 1.0, half_width));
        self.fixed(slab, Pose::at(top - Vec3::Y));
    }

    /// Lends the scene in the form that back ends read.
    pub fn with_record<T>(&self, threads: u32, borrower: impl FnOnce(&records::Scene) -> T) -> T {
        let shapes: Vec<_> = self.shapes.iter().map(Shape::record).collect();
        borrower(&records::Scene {
            shapes: slice(&shapes),
            bodies: slice(&self.bodies),
            colliders: slice(&self.colliders),
            joints: slice(&self.joints),
            gravity: self.gravity.into(),
            time_step: TIME_STEP,
            friction: self.friction,
            restitution: self.restitution,
            substeps: 4,
            threads,
            sleeping: self.sleeping,
        })
    }
}

impl Shape {
    /// An area in 2D.
    fn volume(&self, dim: Dim) -> f32 {
        match (self, dim) {
            (&Self::Ball { radius }, _) => Self::Capsule { half_height: 0.0, radius }.volume(dim),
            (&Self::Cuboid { half_extents: half }, Dim::Two) => 4.0 * half.x * half.y,
            (&Self::Cuboid { half_extents: half }, Dim::Three) => 8.0 * half.element_product(),
            (&Self::Capsule { half_height, radius: r }, Dim::Two) => r * (4.0 * half_height + PI * r),
            (&Self::Capsule { half_height, radius: r }, Dim::Three) => {
                PI * r * r * (2.0 * half_height + 4.0 / 3.0 * r)
            }
            _ => panic!("only balls, boxes and capsules can be given a mass"),
        }
    }

    fn record(&self) -> records::Shape {
        let plain = |kind, radius, half_extents: Vec3| records::Shape {
            kind,
            radius,
            half_extents: half_extents.into(),
            points: slice(&[]),
            triangles: slice(&[]),
        };
        let of_points = |kind, points, triangles| records::Shape {
            points: slice(points),
            triangles: slice(triangles),
            ..plain(kind, 0.0, Vec3::ZERO)
        };
        match self {
            &Self::Ball { radius } => plain(ShapeKind::Ball, radius, Vec3::ZERO),
            &Self::Cuboid { half_extents } => plain(ShapeKind::Cuboid, 0.0, half_extents),
            &Self::Capsule { half_height, radius } => {
                plain(ShapeKind::Capsule, radius, Vec3::Y * half_height)
            }
            Self::Cylinder { half_height, radius, prism } => records::Shape {
                points: slice(prism),
                ..plain(ShapeKind::Cylinder, *radius, Vec3::Y * *half_height)
            },
            Self::Hull { points } => of_points(ShapeKind::Hull, points, &[]),
            Self::Mesh { points, triangles } => of_points(ShapeKind::Mesh, points, triangles),
        }
    }
}

fn slice<T>(items: &[T]) -> Slice<T> {
    Slice { data: items.as_ptr(), count: items.len() }
}

impl Joint {
    /// With each anchor in its body's frame.
    pub fn point(bodies: [u32; 2], anchors: [Vec3; 2]) -> Self {
        let frames = anchors.map(Pose::at);
        Self { kind: JointKind::Point, bodies, frames, limits: [0.0; 2], swing: 0.0, is_multibody: false }
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, local: Self) -> Self {
        Self::new(self.transform(local.position), self.orientation() * local.orientation())
    }
}

impl Pose {
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }

    pub fn at(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    pub fn origin(&self) -> Vec3 {
        self.position.into()
    }

    pub fn orientation(&self) -> Quat {
        Quat::from_array(self.rotation)
    }

    pub fn inverse(&self) -> Self {
        let back = self.orientation().conjugate();
        Self::new(back * -self.origin(), back)
    }

    pub fn transform(&self, point: [f32; 3]) -> Vec3 {
        self.origin() + self.orientation() * Vec3::from(point)
    }
}
