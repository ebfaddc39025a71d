//! A robot as plain data, with defaults applied and names resolved. Units are metres, kilograms, seconds and radians.
//!
//! Every `usize` is a valid index, every number is finite unless its field says otherwise, and every rotation has unit
//! length. Lists are in MuJoCo's order, and an object without a name has an empty one.

use std::sync::Arc;

use glamx::{DPose3, DQuat, DVec3};

/// The index of the world among the bodies.
pub const WORLD: usize = 0;

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub gravity: DVec3,
    pub timestep: f64,
    pub fluid: Fluid,
    /// The world, and then the others depth first.
    pub bodies: Vec<Body>,
    /// Body by body.
    pub joints: Vec<Joint>,
    pub geoms: Vec<Geom>,
    pub sites: Vec<Site>,
    pub tendons: Vec<Tendon>,
    pub equalities: Vec<Equality>,
    pub actuators: Vec<Actuator>,
    pub sensors: Vec<Sensor>,
    pub keyframes: Vec<Keyframe>,
    pub pairs: Vec<Pair>,
    /// Pairs of bodies that do not collide.
    pub exclusions: Vec<[usize; 2]>,
    /// Whether a body does not collide with its parent.
    pub filters_parents: bool,
    /// What the load left out, a line each, with the file and the line in it.
    pub ignored: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fluid {
    pub density: f64,
    pub viscosity: f64,
    pub wind: DVec3,
}

/// From `min` to `max`, which is no less. Either may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    pub const ALL: Self = Self { min: f64::NEG_INFINITY, max: f64::INFINITY };
}

/// A constraint with the error x has the acceleration `impedance (-stiffness x - damping x') + (1 - impedance) a`, where
/// a is what it would have if free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Softness {
    pub stiffness: f64,
    pub damping: f64,
    /// Between 0 and 1, and neither.
    pub impedance: f64,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub name: String,
    /// Comes earlier in the list. The world is its own.
    pub parent: usize,
    /// In the parent's frame, with the joints at their references.
    pub pose: DPose3,
    /// May be zero, and so may `inertia`.
    pub mass: f64,
    /// The centre of mass and the principal axes, in the body's frame.
    pub inertial_frame: DPose3,
    pub inertia: DVec3,
    pub gravity_scale: f64,
    pub is_mocap: bool,
    /// Rises with a URDF link's place in its file.
    pub file_order: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    /// Its body's only joint. Its coordinates are the body's pose in the parent's frame.
    Free,
    Ball,
    Slide,
    Hinge,
    /// Slides along Y and Z of its frame, and turns about X, in that order.
    Planar,
}

#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    pub kind: JointKind,
    pub body: usize,
    /// In the body's frame, with X along the axis. That of a ball joint is not turned, and a free joint's is the identity.
    pub frame: DPose3,
    /// The coordinate of a hinge or a slide in the file's pose. Ranges and rest positions count from the same zero.
    pub reference: f64,
    /// With the margin taken off. A ball joint's `max` bounds its whole angle.
    pub range: Range,
    pub limit_softness: Softness,
    pub armature: f64,
    pub damping: f64,
    pub stiffness: f64,
    pub rest_position: f64,
    /// A time constant and a damping ratio, from which the stiffness and the damping are to be derived instead.
    pub spring_damper: Option<[f64; 2]>,
    pub friction: f64,
    pub friction_softness: Softness,
    /// Bounds the sum of its actuators' forces. For URDF, plus and minus the effort.
    pub actuator_range: Range,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    /// Counter-clockwise from outside. Empty for a cloud of points.
    pub triangles: Vec<[u32; 3]>,
    /// One for each vertex, or none.
    pub uvs: Vec<[f32; 2]>,
}

#[derive(Clone, Debug)]
pub struct HeightField {
    /// At least 2 of each. Rows follow Y and columns X, from the negative end.
    pub rows: usize,
    pub columns: usize,
    /// In metres above the geom's origin, row by row.
    pub heights: Vec<f64>,
    pub half_extents: [f64; 2],
}

/// Capsules and cylinders lie along Z, which is also a plane's normal. Sizes are positive, but for a capsule's length.
#[derive(Clone, Debug)]
pub enum Shape {
    /// The half extents are only for drawing, and zero for an endless plane.
    Plane {
        half_extents: [f64; 2],
    },
    Sphere {
        radius: f64,
    },
    Capsule {
        radius: f64,
        half_length: f64,
    },
    Cylinder {
        radius: f64,
        half_length: f64,
    },
    Box {
        half_extents: DVec3,
    },
    Ellipsoid {
        radii: DVec3,
    },
    /// Already scaled. Geoms that use one asset share it.
    Mesh(Arc<Mesh>),
    HeightField(Arc<HeightField>),
}

#[derive(Clone, Debug, Default)]
pub struct Appearance {
    /// `None` unless the geom or its material gives one.
    pub color: Option<[f32; 4]>,
    pub material: Option<Material>,
}

#[derive(Clone, Debug, Default)]
pub struct Material {
    pub metallic: f32,
    pub roughness: f32,
    pub reflectance: f32,
    pub emissive: [f32; 3],
    /// A resolved path, or empty.
    pub texture: String,
}

#[derive(Clone, Debug)]
pub struct Geom {
    pub name: String,
    pub body: usize,
    /// In the body's frame.
    pub pose: DPose3,
    pub shape: Shape,
    /// A URDF `<visual>`, or an MJCF geom whose masks are both zero in the file.
    pub is_visual: bool,
    /// `contype` and `conaffinity`. All bits for a URDF `<collision>`.
    pub memberships: u32,
    pub filter: u32,
    pub friction: f64,
    /// `condim` is 1.
    pub is_frictionless: bool,
    pub priority: i32,
    pub group: i32,
    pub appearance: Appearance,
    /// The file and the line, for an error about it.
    pub origin: String,
}

/// A frame on a body. A URDF link that was squeezed away becomes one.
#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    pub body: usize,
    pub pose: DPose3,
    /// The zone of a touch sensor: a sphere, capsule, cylinder, box or ellipsoid.
    pub shape: Shape,
}

/// A sphere or a cylinder that a tendon goes round. Its geom may be one that was discarded.
#[derive(Clone, Debug)]
pub struct Wrap {
    pub body: usize,
    pub pose: DPose3,
    pub radius: f64,
    pub is_cylinder: bool,
    /// Outside the geom.
    pub side_site: Option<usize>,
}

/// A tendon's length is the sum of its terms.
#[derive(Clone, Debug)]
pub enum Term {
    /// Of a hinge or a slide.
    Joint { joint: usize, coefficient: f64 },
    /// The path between two sites. The coefficient is one over the pulley's divisor.
    Span { sites: [usize; 2], wrap: Option<Wrap>, coefficient: f64 },
}

#[derive(Clone, Debug)]
pub struct Tendon {
    pub name: String,
    /// Not empty.
    pub terms: Vec<Term>,
    /// With the margin taken off.
    pub range: Range,
    pub limit_softness: Softness,
    pub stiffness: f64,
    /// The lengths at which the spring is slack. `None` for the length with each joint at its rest position.
    pub rest_length: Option<Range>,
    pub damping: f64,
    pub armature: f64,
    pub friction: f64,
    pub friction_softness: Softness,
    pub actuator_range: Range,
}

/// A hinge's or a slide's coordinate, or a tendon's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinate {
    Joint(usize),
    Tendon(usize),
}

#[derive(Clone, Debug)]
pub enum EqualityKind {
    /// The origins of two frames meet, each in its own body's frame. The bodies differ.
    Connect { bodies: [usize; 2], frames: [DPose3; 2] },
    /// The frames meet altogether.
    Weld { bodies: [usize; 2], frames: [DPose3; 2] },
    /// `follower` is the polynomial of `leader`, lowest power first. Both count from their values in the file's pose.
    Coupling { follower: Coordinate, leader: Option<Coordinate>, polynomial: [f64; 5] },
}

#[derive(Clone, Debug)]
pub struct Equality {
    pub name: String,
    pub kind: EqualityKind,
    pub is_active: bool,
    pub softness: Softness,
}

#[derive(Clone, Copy, Debug)]
pub enum Transmission {
    Coordinate {
        coordinate: Coordinate,
        gear: f64,
    },
    /// A torque about `axis` on a ball joint, in the child's frame or else the parent's.
    Ball {
        joint: usize,
        axis: DVec3,
        is_in_parent: bool,
    },
    /// A force and a torque at `point` of a body, for a site or a free joint. Each is in the body's frame, or else the
    /// world's. Its length is zero.
    Thrust {
        body: usize,
        point: DVec3,
        force: DVec3,
        torque: DVec3,
        is_in_world: [bool; 2],
    },
    /// One that is not supported, and listed as ignored. The actuator keeps its place among the controls.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    None,
    Integrator,
    /// With its time constant.
    Filter(f64),
}

/// Its force is `gain · (1, length, speed) × input + bias · (1, length, speed)`.
#[derive(Clone, Debug)]
pub struct Actuator {
    pub name: String,
    pub transmission: Transmission,
    pub gain: [f64; 3],
    pub bias: [f64; 3],
    /// If given, `bias[2]` is to be derived from it and from the mass that the actuator moves.
    pub damping_ratio: Option<f64>,
    pub activation: Activation,
    pub control_range: Range,
    pub activation_range: Range,
    pub force_range: Range,
}

/// A frame on a body: a site's, a geom's, a body's own or its inertial one.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub body: usize,
    pub pose: DPose3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameQuantity {
    Position,
    Rotation,
    /// X, Y or Z.
    Axis(usize),
    LinearVelocity,
    AngularVelocity,
    LinearAcceleration,
    AngularAcceleration,
}

#[derive(Clone, Copy, Debug)]
pub enum SensorKind {
    /// These have a site.
    Touch(usize),
    Accelerometer(usize),
    Velocimeter(usize),
    Gyro(usize),
    Force(usize),
    Torque(usize),
    Rangefinder(usize),
    /// With the magnetic field in the world's frame.
    Magnetometer(usize, DVec3),
    Position(Coordinate),
    Velocity(Coordinate),
    LimitForce(Coordinate),
    /// The sum of the actuators' forces on it.
    ActuatorForceOn(Coordinate),
    /// These have a ball joint.
    BallRotation(usize),
    BallVelocity(usize),
    /// These have an actuator.
    ActuatorPosition(usize),
    ActuatorVelocity(usize),
    ActuatorForce(usize),
    Frame {
        quantity: FrameQuantity,
        frame: Frame,
        reference: Option<Frame>,
    },
    /// These have a body.
    SubtreeCenter(usize),
    SubtreeVelocity(usize),
    SubtreeAngularMomentum(usize),
    /// One that is not supported, and listed as ignored. It reads zeros.
    None,
}

#[derive(Clone, Debug)]
pub struct Sensor {
    pub name: String,
    pub kind: SensorKind,
    /// How many numbers it gives.
    pub len: usize,
    /// Bounds their size. Infinite for none.
    pub cutoff: f64,
}

/// Each list has what the file gives, which may be nothing, and is no longer than the model's.
#[derive(Clone, Debug, Default)]
pub struct Keyframe {
    pub name: String,
    pub positions: Vec<f64>,
    pub velocities: Vec<f64>,
    /// One for each actuator that has an activation.
    pub activations: Vec<f64>,
    pub controls: Vec<f64>,
    pub mocap_positions: Vec<DVec3>,
    pub mocap_rotations: Vec<DQuat>,
}

/// Two geoms on different bodies, which collide whatever their masks.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub geoms: [usize; 2],
    /// Zero if `condim` is 1.
    pub friction: f64,
}
