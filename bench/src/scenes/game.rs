//! Scenes like a game's: jointed figures, loaded chains, compound bodies, curved shapes, mixed masses and bullets.

use std::cell::Cell;
use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};

use super::heaps::{add_bin, add_debris, add_hills, judge_heap};
use super::joints::widest_gap;
use super::layout::{Random, cell, layered_cell, scaled, side_for};
use super::ragdoll::add_ragdolls;
use super::{overlap, stacks};
use crate::backend::World;
use crate::measure::{Figure, Workload, time_steps};
use crate::records::{BodyKind, Pose};
use crate::scene::{Dim, Scene, Shape};

/// How the texts of two quality figures begin. Their values are in metres.
pub const JOINT_GAP: &str = "widest joint";
pub const OVERLAP: &str = "overlap";

/// Heaps of 25, each above a hollow in the ground.
pub fn ragdolls(dim: Dim, size: f32) -> Workload {
    const PITCH: f32 = 12.0;
    let count = scaled(200, size);
    let heaps = count.div_ceil(25);
    let side = if dim == Dim::Two { heaps } else { side_for(heaps, Dim::Two) };
    let corner = layered_cell(0, side) * PITCH;
    let ridge = move |x: f32| 1.0 - (TAU * (x - corner.x) / PITCH).cos();
    let height =
        move |at: Vec3| if dim == Dim::Two { ridge(at.x) } else { 0.25 * (ridge(at.x) + ridge(at.z)) };
    let cells = (side + 2) * PITCH as u32;
    let mut scene = Scene::new();
    match dim {
        Dim::Two => add_slices(&mut scene, cells, height),
        Dim::Three => add_hills(&mut scene, cells, height),
    }
    let mut random = Random::new(dim);
    let poses = (0..count).map(|index| {
        let (hollow, place) = (layered_cell(index / 25, side) * PITCH, index % 25);
        if dim == Dim::Two {
            let offset = (cell(place, 5) - Vec3::X * 2.0) * 2.1 + Vec3::Y * 3.5;
            Pose::new(Vec3::X * hollow.x + offset, random.rotation())
        } else {
            let lying = Quat::from_rotation_y(random.between(0.0, TAU)) * Quat::from_rotation_x(FRAC_PI_2);
            Pose::new(hollow + random.vector(-0.5, 0.5).with_y(0.6 + 0.35 * place as f32), lying)
        }
    });
    add_ragdolls(&mut scene, dim, poses);
    // How far a heap slumps is a matter of chance.
    Play { height_slack: 0.2, ..Play::new(move |at| Some(at.y - height(at))) }.on(scene)
}

/// Hills in 2D, of convex pieces 1 m wide.
fn add_slices(scene: &mut Scene, cells: u32, height: impl Fn(Vec3) -> f32) {
    for index in 0..cells {
        let edges = [0.0, 1.0].map(|edge| Vec3::X * (index as f32 + edge - cells as f32 / 2.0));
        let corners = edges.iter().flat_map(|&edge| [edge.with_y(-2.0), edge.with_y(height(edge))]);
        let slice = scene.shape(Shape::Hull { points: corners.map(Into::into).collect() });
        scene.fixed(slice, Pose::at(Vec3::ZERO));
    }
}

/// Each starts straight, between level and 45 degrees down, and cannot reach another.
pub fn chains(dim: Dim, size: f32) -> Workload {
    const LINKS: u32 = 20;
    const LENGTH: f32 = 0.25;
    const TOP: f32 = 8.0;
    let count = scaled(100, size);
    let mut scene = Scene::new();
    let link = scene.shape(Shape::Capsule { half_height: 0.075, radius: 0.05 });
    let load = scene.shape(Shape::Ball { radius: LENGTH / 2.0 });
    let mut random = Random::new(dim);
    for index in 0..count {
        let (place, heading) = match dim {
            Dim::Two => (Vec3::X * (index as f32 - count as f32 / 2.0), 0.0),
            Dim::Three => (layered_cell(index, side_for(count, Dim::Two)), random.between(0.0, TAU)),
        };
        let slant = Quat::from_rotation_z(FRAC_PI_2 * random.between(1.0, 1.5));
        let top = Pose::new(place * 12.0 + Vec3::Y * TOP, Quat::from_rotation_y(heading) * slant);
        let along = |links: f32| top * Pose::at(Vec3::Y * LENGTH * links);
        scene.body(BodyKind::Fixed, top);
        for number in 0..=LINKS {
            let (shape, mass) = if number < LINKS { (link, 1.0) } else { (load, LINKS as f32) };
            let body = scene.weighing(shape, along(number as f32 + 0.5), mass, dim);
            scene.join([body - 1, body], along(number as f32));
        }
    }
    Play::new(|at| Some(at.y)).on(scene)
}

/// A top on four legs, with up to 15 slats that stand along three of its edges.
pub fn furniture(dim: Dim, size: f32) -> Workload {
    const PITCH: f32 = 1.7;
    let side = scaled(6, size.sqrt()).max(2);
    let mut scene = Scene::new();
    let height = in_bin(&mut scene, PITCH * side as f32 / 2.0);
    let [top, leg, slat] =
        [[0.45, 0.04, 0.45], [0.05, 0.22, 0.05], [0.04, 0.22, 0.04]].map(|half| scene.cuboid(half.into()));
    let around = |quarter: u32, at: Vec3| Pose::at(Quat::from_rotation_y(FRAC_PI_2 * quarter as f32) * at);
    let mut random = Random::new(dim);
    for index in 0..scaled(300, size) {
        let pose = Pose::new(layered_cell(index, side) * PITCH + Vec3::Y, random.rotation());
        let body = scene.body(BodyKind::Dynamic, pose);
        scene.attach(body, top, Pose::at(Vec3::ZERO));
        for quarter in 0..4 {
            scene.attach(body, leg, around(quarter, Vec3::new(0.4, -0.26, 0.4)));
        }
        for number in 0..random.below(16) {
            scene.attach(
                body,
                slat,
                around(number / 5, Vec3::new(0.4 - 0.16 * (number % 5) as f32, 0.26, 0.4)),
            );
        }
    }
    Play::new(height).on(scene)
}

pub fn barrels(dim: Dim, size: f32) -> Workload {
    let (half_height, radius) = (0.45, 0.3);
    let corner = |index: u32| {
        let around = Quat::from_rotation_y(TAU * (index / 2) as f32 / 16.0) * Vec3::X * radius;
        around.with_y(if index.is_multiple_of(2) { half_height } else { -half_height }).into()
    };
    let mut scene = Scene::new();
    let barrel = scene.shape(Shape::Cylinder { half_height, radius, prism: (0..32).map(corner).collect() });
    tipped_into_bin(scene, dim, size, |_, _| barrel)
}

/// Each is a different hull of 32 points, which lie near an ellipsoid.
pub fn rocks(dim: Dim, size: f32) -> Workload {
    tipped_into_bin(Scene::new(), dim, size, |scene, random| {
        let radii = random.vector(0.3, 0.55);
        let points =
            (0..32).map(|_| (random.direction() * radii * random.between(0.9, 1.0)).into()).collect();
        scene.shape(Shape::Hull { points })
    })
}

/// A thousand bodies, each under 1.2 m across and turned at random.
fn tipped_into_bin(
    mut scene: Scene,
    dim: Dim,
    size: f32,
    shape: impl Fn(&mut Scene, &mut Random) -> u32,
) -> Workload {
    const PITCH: f32 = 1.2;
    let (side, mut random) = (scaled(10, size.sqrt()).max(2), Random::new(dim));
    let height = in_bin(&mut scene, PITCH * side as f32 / 2.0);
    for index in 0..scaled(1000, size) {
        let shape = shape(&mut scene, &mut random);
        scene.dynamic(shape, Pose::new(layered_cell(index, side) * PITCH + Vec3::Y, random.rotation()));
    }
    Play::new(height).on(scene)
}

/// Balls at 100 m/s in a closed mesh hall, with crates on its floor. Everything bounces.
pub fn projectiles(dim: Dim, size: f32) -> Workload {
    let half = Vec3::new(20.0 * size.sqrt(), 6.0, 20.0 * size.sqrt());
    let (mut scene, mut random) = (Scene { restitution: 0.9, ..Scene::new() }, Random::new(dim));
    add_hall(&mut scene, half);
    let (crates, box_shape) = (scaled(200, size), scene.cuboid(Vec3::splat(0.5)));
    for index in 0..crates {
        let place = layered_cell(index, side_for(crates, Dim::Two)) * 2.5 + Vec3::Y * 0.5;
        scene.weighing(box_shape, Pose::at(place), 30.0, dim);
    }
    let ball = scene.shape(Shape::Ball { radius: 0.05 });
    for _ in 0..scaled(1000, size) {
        let place = (random.vector(-0.9, 0.9) * half).with_y(random.between(2.0, 11.0));
        let body = scene.weighing(ball, Pose::at(place), 0.05, dim) as usize;
        (scene.bodies[body].linear_velocity, scene.bodies[body].is_bullet) =
            ((random.direction() * 100.0).into(), true);
    }
    let height = move |at: Vec3| (at - Vec3::Y * half.y).abs().cmplt(half).all().then_some(at.y);
    Play { steps: 120, height_slack: 0.3, ..Play::new(height) }.on(scene)
}

/// Its floor is at y = 0. Each side has 16 by 16 cells, which face inwards.
fn add_hall(scene: &mut Scene, half: Vec3) {
    const CELLS: u32 = 16;
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [outwards, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        let (first, side) = (points.len() as u32, CELLS + 1);
        let place = |node: u32| 2.0 * node as f32 / CELLS as f32 - 1.0;
        let corners = (0..side * side).map(|index| [index % side, index / side].map(place));
        points.extend(
            corners.map(|[a, b]| <[f32; 3]>::from((outwards * sign + u * a * sign + v * b + Vec3::Y) * half)),
        );
        let cells = (0..CELLS * CELLS).map(|index| first + index / CELLS * side + index % CELLS);
        triangles.extend(cells.flat_map(|a| [[a, a + side, a + 1], [a + 1, a + side, a + side + 1]]));
    }
    let hall = scene.shape(Shape::Mesh { points, triangles });
    scene.fixed(hall, Pose::at(Vec3::ZERO));
}

/// The masses are spread evenly over four orders. Heavier boxes are both larger and denser.
pub fn debris(dim: Dim, size: f32) -> Workload {
    let side = scaled(10, size.sqrt()).max(2);
    let mut scene = Scene::new();
    let height = in_bin(&mut scene, side as f32 / 2.0);
    let mut random = Random::new(dim);
    for index in 0..scaled(1500, size) {
        let rank = random.between(0.0, 1.0);
        let shape = scene.cuboid(random.vector(0.7, 1.0) * 0.1 * 4f32.powf(rank));
        let place = layered_cell(index, side) + Vec3::Y * 0.6 + random.vector(-0.04, 0.04);
        let pose = Pose::new(place, Quat::from_axis_angle(random.direction(), 0.1));
        scene.weighing(shape, pose, 0.1 * 1e4f32.powf(rank), dim);
    }
    Play::new(height).on(scene)
}

/// So little work that the fixed costs of a step show.
pub fn small_world(dim: Dim, _: f32) -> Workload {
    let mut scene = Scene::new();
    let height = in_bin(&mut scene, 5.0);
    let unit_box = scene.cuboid(Vec3::splat(0.5));
    stacks::add_pyramid(&mut scene, unit_box, Vec3::Z * -3.0, 4);
    add_debris(&mut scene, dim, (0..9).map(|index| layered_cell(index, 3) * 1.5 + Vec3::new(0.0, 1.0, 2.5)));
    // Some tens of kilograms each, like the ragdoll.
    scene.colliders.iter_mut().for_each(|collider| collider.density = 50.0);
    add_ragdolls(&mut scene, dim, [Pose::at(Vec3::new(0.0, 1.2, -1.0))]);
    let mut random = Random::new(dim);
    let kick = |_| (random.below(scene.bodies.len() as u32), random.vector(-3.0, 3.0).with_y(4.0));
    let kicks = (0..1200 / KICK_INTERVAL).map(kick).collect();
    Play { steps: 1200, kicks, height_slack: 0.5, ..Play::new(height) }.on(scene)
}

/// Adds a bin, and returns the height of a point that is within it.
fn in_bin(scene: &mut Scene, half_width: f32) -> impl Fn(Vec3) -> Option<f32> + use<> {
    add_bin(scene, half_width);
    move |at| (at.x.abs().max(at.z.abs()) < half_width).then_some(at.y)
}

/// In steps.
const KICK_INTERVAL: u32 = 30;

/// How a scene is run and judged.
struct Play {
    steps: u32,
    /// A body and its new velocity, for each interval in turn.
    kicks: Vec<(u32, Vec3)>,
    /// Above the ground, unless the point is out of bounds.
    height: Box<dyn Fn(Vec3) -> Option<f32>>,
    /// The share by which the mean height may differ from the peers'.
    height_slack: f64,
}

impl Play {
    fn new(height: impl Fn(Vec3) -> Option<f32> + 'static) -> Self {
        Self { steps: 300, kicks: Vec::new(), height: Box::new(height), height_slack: 0.1 }
    }

    fn on(self, scene: Scene) -> Workload {
        // These are extremes of chaotic motion, so they get a wide slack.
        let defect = |name: &str, metres: f64| {
            Figure::defect(format!("{name} {:.1} mm", metres * 1e3), metres, 0.005 + 0.2 * metres)
        };
        Workload::scripted(scene, move |scene, world, _| {
            let (has_joints, gap) = (!scene.joints.is_empty(), Cell::new(0.0));
            let after = |world: &mut World, step: u32| {
                if has_joints {
                    gap.set(std::cmp::max_by(gap.get(), widest_gap(scene, &world.bodies()), f64::total_cmp));
                }
                let kick = self.kicks.get((step / KICK_INTERVAL) as usize);
                if let Some(&(body, velocity)) = kick.filter(|_| step.is_multiple_of(KICK_INTERVAL)) {
                    world.kick(body, velocity.into());
                }
            };
            world.step();
            time_steps(world, self.steps, after, |states| {
                let mut figures =
                    judge_heap(scene, states, self.height_slack, |state| (self.height)(state.pose.origin()));
                figures.extend(has_joints.then(|| defect(JOINT_GAP, gap.get())));
                figures.push(defect(OVERLAP, overlap::deepest(scene, states)));
                figures
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{overlap, widest_gap};
    use crate::records::BodyState;
    use crate::scenes::{self, Group};

    #[test]
    fn every_scene_starts_with_its_joints_shut_and_without_overlap() {
        for row in scenes::all().iter().filter(|row| row.group == Group::Game) {
            let scene = (row.entries().next().unwrap().build)(row.dim, 1.0).scene;
            let states: Vec<_> =
                scene.bodies.iter().map(|body| BodyState { pose: body.pose, awake: true }).collect();
            assert!(widest_gap(&scene, &states) < 1e-3, "{}", row.name);
            assert!(overlap::deepest(&scene, &states) < 1e-3, "{}", row.name);
        }
    }
}
