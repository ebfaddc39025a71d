//! Short ways to build and run scenes.

use std::sync::Arc;

pub use crate::engine::body::{AdditionalMass, Body, BodyDesc, BodyHandle, BodyType, LockedAxes};
pub use crate::engine::collider::{ColliderDesc, ColliderHandle, MassSource};
pub use crate::engine::math::{self, DIM, Pose, Real, Vector, about_z, real, xyz};
pub use crate::engine::settings::{FrictionModel, Settings};
pub use crate::engine::shape::Shape;
pub use crate::engine::world::World;

pub const G: Real = 9.81;
pub const DT: Real = 1.0 / 60.0;

#[track_caller]
pub fn assert_near(actual: Real, expected: Real, tolerance: Real) {
    assert!((actual - expected).abs() <= tolerance, "got {actual}, expected {expected} +- {tolerance}");
}

pub fn collider(shape: Shape) -> ColliderDesc {
    ColliderDesc::new(Arc::new(shape))
}

pub fn ball(radius: Real) -> ColliderDesc {
    collider(Shape::ball(radius).unwrap())
}

pub fn cuboid(x: Real, y: Real, z: Real) -> ColliderDesc {
    collider(Shape::cuboid(xyz(x, y, z)).unwrap())
}

pub fn unit_box() -> ColliderDesc {
    cuboid(0.5, 0.5, 0.5)
}

pub fn with_material(mut desc: ColliderDesc, friction: Real, restitution: Real) -> ColliderDesc {
    (desc.material.friction, desc.material.restitution) = (friction, restitution);
    desc
}

pub fn with_mass(desc: ColliderDesc, mass: Real) -> ColliderDesc {
    ColliderDesc { mass: MassSource::Mass(mass), ..desc }
}

pub fn body_at(body_type: BodyType, position: Vector) -> BodyDesc {
    BodyDesc { pose: Pose::from_translation(position), ..BodyDesc::new(body_type) }
}

pub fn dynamic_at(x: Real, y: Real) -> BodyDesc {
    body_at(BodyType::Dynamic, xyz(x, y, 0.0))
}

pub fn sleepless_at(x: Real, y: Real) -> BodyDesc {
    BodyDesc { can_sleep: false, ..dynamic_at(x, y) }
}

/// A wide slab whose top is at y = 0.
pub fn floor() -> ColliderDesc {
    ColliderDesc { pose: Pose::from_translation(xyz(0.0, -1.0, 0.0)), ..cuboid(100.0, 1.0, 100.0) }
}

pub fn world_with(fixed: &ColliderDesc) -> World {
    let mut world = World::default();
    world.insert_collider(fixed, None).unwrap();
    world
}

pub fn weightless_world() -> World {
    let mut world = World::default();
    world.set_gravity(Vector::ZERO).unwrap();
    world
}

pub trait Script {
    fn add(&mut self, body: &BodyDesc, collider: &ColliderDesc) -> BodyHandle;
    fn get(&self, body: BodyHandle) -> &Body;
    fn first_collider(&self, body: BodyHandle) -> ColliderHandle;
    fn tune(&mut self, change: impl FnOnce(&mut Settings));
    /// Validates the world after each step.
    fn run(&mut self, steps: usize);
}

impl Script for World {
    fn add(&mut self, body: &BodyDesc, collider: &ColliderDesc) -> BodyHandle {
        let handle = self.insert_body(body).unwrap();
        self.insert_collider(collider, Some(handle)).unwrap();
        handle
    }

    fn get(&self, body: BodyHandle) -> &Body {
        self.objects().body(body).unwrap()
    }

    fn first_collider(&self, body: BodyHandle) -> ColliderHandle {
        self.objects().colliders.handle(self.get(body).colliders[0])
    }

    fn tune(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = *self.settings();
        change(&mut settings);
        self.set_settings(settings).unwrap();
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step(&mut (), &mut ());
            self.validate();
        }
    }
}

/// SplitMix64 (Steele, Lea and Flood, 2014), so that scenes are the same on every platform.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) % bound as u64) as usize
    }

    pub fn between(&mut self, min: Real, max: Real) -> Real {
        min + (max - min) * self.below(1 << 20) as Real / (1 << 20) as Real
    }

    pub fn vector(&mut self, extent: Real) -> Vector {
        xyz(self.between(-extent, extent), self.between(-extent, extent), self.between(-extent, extent))
    }

    pub fn spin(&mut self, extent: Real) -> math::AngVector {
        math::ang_from_array(std::array::from_fn(|_| self.between(-extent, extent)))
    }

    /// A ball, box, capsule or hull, about one unit across.
    pub fn hot_shape(&mut self) -> ColliderDesc {
        let size = self.between(0.3, 0.5);
        match self.below(4) {
            0 => ball(size),
            1 => cuboid(size, 0.35, 0.3),
            2 => collider(Shape::capsule(xyz(0.0, -0.25, 0.0), xyz(0.0, 0.25, 0.0), size / 2.0).unwrap()),
            _ => {
                let points: Vec<_> = (0..10).map(|_| self.vector(1.0).normalize() * size).collect();
                collider(Shape::convex_hull(&points).unwrap())
            }
        }
    }
}

/// Mixed shapes above a walled floor, in `layers` layers of 36.
pub fn pile(layers: usize, can_sleep: bool) -> World {
    let mut world = world_with(&floor());
    let half_width = if DIM == 2 { 20.0 } else { 3.5 };
    for axis in [0, 2].into_iter().filter(|&axis| axis < DIM) {
        for side in [-1.0, 1.0] {
            let outward = Vector::AXES[axis] * side;
            let wall = collider(Shape::half_space(-outward).unwrap());
            let pose = Pose::from_translation(outward * half_width);
            world.insert_collider(&ColliderDesc { pose, ..wall }, None).unwrap();
        }
    }
    let mut random = Random(7);
    for index in 0..36 * layers {
        let (layer, cell) = ((index / 36) as Real, index % 36);
        let (column, row) = if DIM == 2 {
            (cell as Real - 17.5, 0.0)
        } else {
            ((cell % 6) as Real - 2.5, (cell / 6) as Real - 2.5)
        };
        let position = xyz(column, layer + 0.6, row) * 1.05 + random.vector(0.02);
        let body = BodyDesc { angvel: random.spin(8.0), can_sleep, ..body_at(BodyType::Dynamic, position) };
        let restitution = if random.below(5) == 0 { 0.6 } else { 0.0 };
        world.add(&body, &with_material(random.hot_shape(), 0.5, restitution));
    }
    world
}
