//! The records of `backend.h`, which documents them, for the harness and the Rapier back end.
//!
//! Editing this file rebuilds Rapier, so it holds nothing else.

// Each side writes some of the fields and reads the others.
#![allow(dead_code)]

pub const NO_BODY: u32 = u32::MAX;
pub const SWEPT_RADIUS: f32 = 0.5;

#[repr(C)]
pub struct Slice<T> {
    pub data: *const T,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum ShapeKind {
    Ball,
    Cuboid,
    Capsule,
    Hull,
    Mesh,
    Cylinder,
}

#[repr(C)]
pub struct Shape {
    pub kind: ShapeKind,
    pub radius: f32,
    pub half_extents: [f32; 3],
    pub points: Slice<[f32; 3]>,
    pub triangles: Slice<[u32; 3]>,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum BodyKind {
    Dynamic,
    Fixed,
    Kinematic,
}

#[repr(C)]
pub struct Body {
    pub kind: BodyKind,
    pub pose: Pose,
    pub linear_velocity: [f32; 3],
    pub angular_velocity: [f32; 3],
    pub is_bullet: bool,
}

#[repr(C)]
pub struct Collider {
    pub shape: u32,
    pub body: u32,
    pub pose: Pose,
    pub density: f32,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum JointKind {
    Point,
    Hinge,
    Cone,
}

#[repr(C)]
pub struct Joint {
    pub kind: JointKind,
    pub bodies: [u32; 2],
    pub frames: [Pose; 2],
    pub limits: [f32; 2],
    pub swing: f32,
    pub is_multibody: bool,
}

#[repr(C)]
pub struct Scene {
    pub shapes: Slice<Shape>,
    pub bodies: Slice<Body>,
    pub colliders: Slice<Collider>,
    pub joints: Slice<Joint>,
    pub gravity: [f32; 3],
    pub time_step: f32,
    pub friction: f32,
    pub restitution: f32,
    pub substeps: u32,
    pub threads: u32,
    pub sleeping: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BodyState {
    pub pose: Pose,
    pub awake: bool,
}

#[repr(C)]
pub struct Probe {
    pub origin: [f32; 3],
    pub direction: [f32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub hits: u64,
    pub distance: f64,
}

#[repr(C)]
pub struct Observer {
    pub anchor: u32,
    pub centre: [f32; 3],
    pub radius: f32,
    pub tags: u64,
}

#[repr(C)]
pub struct Observed {
    pub members: u64,
    pub starts: u64,
    pub stops: u64,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum SoftKind {
    Rope,
    Cloth,
    Block,
    Disk,
}

#[repr(C)]
pub struct SoftBody {
    pub kind: SoftKind,
    pub origin: [f32; 3],
    pub extent: [f32; 3],
    pub across: [f32; 3],
    pub counts: [u32; 3],
    pub pinned: u32,
    pub mass: f32,
    pub radius: f32,
    pub friction: f32,
    pub damping: f32,
    pub edge_frequency: f32,
    pub bend_frequency: f32,
    pub volume_frequency: f32,
    pub young_modulus: f32,
    pub poisson_ratio: f32,
    pub is_neo_hookean: bool,
    pub is_fem: bool,
    pub has_self_contacts: bool,
}
