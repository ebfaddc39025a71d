//! Robots from files: turning the loaders' model into bodies, colliders, joints and devices, and reading those back in the
//! model's terms.

mod devices;
mod dynamics;
mod insert;
mod meshes;
mod sensors;
mod shapes;
mod state;

use std::sync::Arc;

use bitflags::bitflags;
use glamx::{DPose3, DVec3};
pub use riposte_robots as file;
use riposte_robots::{JointKind, Model, Range, WORLD};

pub use insert::JointRef;
pub use meshes::{Converter, convert_mesh};
pub use shapes::{Visual, hull_of};
pub use state::check_list;

use crate::articulation::{lift_pose, lower, lower_pose, lower_rotation};
use crate::body::{AdditionalMass, BodyDesc, BodyHandle, BodyType};
use crate::collider::{ActiveHooks, ColliderDesc, ColliderHandle, CombineRule, GroupTest, Groups};
use crate::error::{Error, Result};
use crate::joint::Limit;
use crate::math::{Extremes, MassProperties, Pose, Real};
use crate::robotics::DeviceHandle;
use shapes::ShapeCache;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Urdf,
    Mjcf,
}

#[derive(Clone)]
pub struct LoadOptions {
    pub collides_collisions: bool,
    pub collides_visuals: bool,
    pub applies_masses: bool,
    pub joint_contacts: bool,
    pub fixes_roots: bool,
    pub skips_planes: bool,
    /// Whether impulse joints go without their springs, damping and friction.
    pub drops_impulse_dynamics: bool,
    pub uses_hulls: bool,
    pub shift: Pose,
    pub scale: Real,
    /// Their types, poses and shapes are overwritten.
    pub collider: ColliderDesc,
    pub body: BodyDesc,
}

bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct InsertOptions: u8 {
        const KINEMATIC_JOINTS = 1;
        const NO_SELF_CONTACTS = 2;
        const SKIP_LOOPS = 4;
        const SKIP_FRICTION = 8;
        const SKIP_LIMITS = 16;
        const SKIP_SPRINGS = 32;
    }
}

/// A body to be: one of the model's, or a massless spacer between two of a body's joints.
#[derive(Clone)]
pub struct Link {
    /// The model's body, or the one whose joints it spaces.
    pub body: usize,
    pub is_spacer: bool,
    pub parent: usize,
    pub joint: Option<usize>,
    /// Its pose is in the model's frame.
    desc: BodyDesc,
    /// Each with its geom.
    pub colliders: Vec<(usize, ColliderDesc)>,
    pub visuals: Vec<Arc<Visual>>,
}

/// A model that is ready for insertion.
#[derive(Clone)]
pub struct Robot {
    pub model: Model,
    pub format: Format,
    options: LoadOptions,
    /// The model's frame in the world.
    pub shift: DPose3,
    /// The world, and then each link after its parent.
    pub links: Vec<Link>,
    /// By the model's body, and by its joint.
    pub link_of_body: Vec<usize>,
    pub link_of_joint: Vec<usize>,
    /// By joint, and then the totals: where its numbers start among the positions and among the velocities.
    pub addresses: Vec<[usize; 2]>,
}

/// A robot in a world. Its lists are beside the robot's and the model's, with `None` for what was left out.
pub struct Instance {
    pub robot: Arc<Robot>,
    pub bodies: Vec<Option<BodyHandle>>,
    /// By link: the joint that holds it.
    pub joints: Vec<Option<JointRef>>,
    pub colliders: Vec<Option<ColliderHandle>>,
    pub tendons: Vec<Option<DeviceHandle>>,
    pub actuators: Vec<Option<DeviceHandle>>,
}

/// Keeps a file's number within what the engine's precision holds, with room for products.
fn real(value: f64) -> Real {
    value.greater(-1e18).lesser(1e18) as Real
}

/// A range whose zero is moved to `origin`.
fn limit(range: Range, origin: f64) -> Limit {
    let end = |end: f64, unbounded| if end.is_finite() { real(end - origin) } else { unbounded };
    Limit { min: end(range.min, Real::MIN), max: end(range.max, Real::MAX) }
}

fn unit_pose(pose: DPose3) -> Pose {
    lower_pose(&DPose3::from_parts(pose.translation, pose.rotation.normalize()))
}

/// For an error of the engine's about something in the file.
fn in_file(place: &str, error: Error) -> Error {
    if error.kind() == crate::error::ErrorKind::OutOfMemory {
        error
    } else {
        Error::invalid("path", format_args!("leads to a fault at {place}: {error}"))
    }
}

impl Robot {
    pub fn new(mut model: Model, format: Format, options: LoadOptions) -> Result<Self> {
        model.scale(options.scale as f64);
        let shift = lift_pose(&options.shift);
        let mut robot = Self {
            model,
            format,
            options,
            shift,
            links: Vec::new(),
            link_of_body: Vec::new(),
            link_of_joint: Vec::new(),
            addresses: vec![[0; 2]],
        };
        for joint in &robot.model.joints {
            let [position, velocity] = robot.addresses[robot.addresses.len() - 1];
            robot
                .addresses
                .push([position + joint.kind.position_len(), velocity + joint.kind.velocity_len()]);
        }
        robot.add_links()?;
        robot.add_geoms()?;
        Ok(robot)
    }

    pub fn append_transform(&mut self, transform: Pose) -> Result<()> {
        let shift = lift_pose(&transform) * self.shift;
        if shift.translation.abs().max_element() > crate::shape::MAX_EXTENT as f64 {
            return Err(Error::invalid(
                "transform",
                format_args!("must leave the robot within {:e} of the origin", crate::shape::MAX_EXTENT),
            ));
        }
        self.shift = DPose3::from_parts(shift.translation, shift.rotation.normalize());
        Ok(())
    }

    /// How many positions and how many velocities it has.
    pub fn lens(&self) -> [usize; 2] {
        self.addresses[self.model.joints.len()]
    }

    /// Whether the link moves freely in the world, or would if it were not fixed.
    fn is_root(&self, link: &Link) -> bool {
        link.parent == WORLD
            && link.joint.is_some_and(|joint| self.model.joints[joint].kind == JointKind::Free)
    }

    /// Whether a joint holds it to its parent.
    fn is_jointed(&self, link: &Link) -> bool {
        link.parent != WORLD || link.joint.is_some() && !self.is_root(link)
    }

    fn add_links(&mut self) -> Result<()> {
        let (mut poses, mut next_joint) = (Vec::<DPose3>::new(), 0);
        for (index, body) in self.model.bodies.iter().enumerate() {
            poses.push(if index == WORLD { DPose3::IDENTITY } else { poses[body.parent] * body.pose });
            let first = next_joint;
            next_joint += self.model.joints[first..].iter().take_while(|joint| joint.body == index).count();
            let mut parent = self.link_of_body.get(body.parent).copied().unwrap_or(WORLD);
            for joint in first..next_joint.max(first + 1) {
                let (is_spacer, joint) = (joint + 1 < next_joint, (joint < next_joint).then_some(joint));
                let desc = BodyDesc { pose: unit_pose(poses[index]), ..self.options.body.clone() };
                let mut link = Link {
                    body: index,
                    is_spacer,
                    parent,
                    joint,
                    desc,
                    colliders: Vec::new(),
                    visuals: Vec::new(),
                };
                self.describe_body(&mut link);
                link.desc.check().map_err(|error| in_file(&format!("the body \"{}\"", body.name), error))?;
                parent = self.links.len();
                self.link_of_joint.extend(joint.map(|_| parent));
                self.links.push(link);
            }
            self.link_of_body.push(parent);
        }
        Ok(())
    }

    fn describe_body(&self, link: &mut Link) {
        let (body, options) = (&self.model.bodies[link.body], &self.options);
        link.desc.body_type = match () {
            _ if body.is_mocap => BodyType::KinematicPositionBased,
            _ if self.is_jointed(link) || self.is_root(link) && !options.fixes_roots => BodyType::Dynamic,
            _ => BodyType::Fixed,
        };
        if self.format == Format::Mjcf {
            link.desc.can_sleep = false;
            link.desc.gravity_scale *= real(body.gravity_scale);
        }
        if link.is_spacer || link.body == WORLD {
            link.desc.additional_mass = AdditionalMass::Mass(0.0);
        } else if options.applies_masses && (body.mass > 0.0 || body.inertia != DVec3::ZERO) {
            let scale = if self.format == Format::Mjcf { options.scale as f64 } else { 1.0 };
            let (frame, inertia) =
                (body.inertial_frame, (body.inertia * (scale * scale)).min(DVec3::splat(1e18)));
            let (center, axes) = (lower(frame.translation), lower_rotation(frame.rotation));
            link.desc.additional_mass = AdditionalMass::Properties(
                MassProperties::with_principal_inertia_frame(center, real(body.mass), lower(inertia), axes),
            );
        }
    }

    fn add_geoms(&mut self) -> Result<()> {
        let (options, is_mjcf) = (&self.options, self.format == Format::Mjcf);
        let mut cache = ShapeCache::default();
        let mut is_paired = vec![false; self.model.geoms.len()];
        self.model.pairs.iter().flat_map(|pair| pair.geoms).for_each(|geom| is_paired[geom] = true);
        let mut drawn_colliders = Vec::new();
        for (index, geom) in self.model.geoms.iter().enumerate() {
            if options.skips_planes && matches!(geom.shape, file::Shape::Plane { .. }) {
                continue;
            }
            let link = self.link_of_body[geom.body];
            let collides = !geom.is_visual || is_paired[index];
            if collides && options.collides_collisions || geom.is_visual && options.collides_visuals {
                let (shape, turn) = cache
                    .solid(&geom.shape, is_mjcf || options.uses_hulls)
                    .map_err(|error| in_file(&geom.origin, error))?;
                let mut desc =
                    ColliderDesc { shape, pose: unit_pose(geom.pose * turn), ..options.collider.clone() };
                if is_mjcf {
                    desc.collision_groups =
                        Groups { memberships: geom.memberships, filter: geom.filter, test: GroupTest::Or };
                    (desc.material.friction, desc.material.friction_rule) =
                        (real(geom.friction.greater(0.0)), CombineRule::Max);
                    desc.active_hooks |=
                        ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
                }
                self.links[link].colliders.push((index, desc));
            }
            if geom.is_visual && !(is_mjcf && options.collides_visuals) {
                match Visual::of(geom, &mut cache) {
                    Ok(visual) => self.links[link].visuals.push(Arc::new(visual)),
                    Err(error) => self
                        .model
                        .ignored
                        .push(format!("{}: a visual without a usable shape: {error}", geom.origin)),
                }
            } else if is_mjcf
                && !geom.is_visual
                && geom.group <= 2
                && matches!(geom.shape, file::Shape::Mesh(_))
            {
                drawn_colliders.extend(Visual::of(geom, &mut cache).map(|visual| (link, visual)));
            }
        }
        drawn_colliders
            .into_iter()
            .for_each(|(link, visual)| self.links[link].visuals.push(Arc::new(visual)));
        Ok(())
    }

    /// A keyframe's control for each actuator: its own, else the position of the joint that the actuator drives, else 0.
    pub fn keyframe_controls(&self, key: &file::Keyframe) -> Vec<Real> {
        let position = |actuator: &file::Actuator| match actuator.transmission {
            file::Transmission::Coordinate { coordinate: file::Coordinate::Joint(joint), .. } => {
                key.positions.get(self.addresses[joint][0])
            }
            _ => None,
        };
        let control = |(index, actuator)| {
            key.controls.get(index).or_else(|| position(actuator)).map_or(0.0, |&value| real(value))
        };
        self.model.actuators.iter().enumerate().map(control).collect()
    }

    /// What a coordinate of the model reads where the engine's reads zero.
    fn offset_of(&self, coordinate: file::Coordinate) -> f64 {
        let of_term = |term: &file::Term| match *term {
            file::Term::Joint { joint, coefficient } => coefficient * self.model.joints[joint].reference,
            file::Term::Span { .. } => 0.0,
        };
        match coordinate {
            file::Coordinate::Joint(joint) => self.model.joints[joint].reference,
            file::Coordinate::Tendon(tendon) => self.model.tendons[tendon].terms.iter().map(of_term).sum(),
        }
    }
}
