//! Bodies that fall and tumble: pairs that come and go, and every hot kind of contact.

use anyhow::Result;
use glam::Vec3;

use super::layout::{Random, cell, layered_cell, scaled, side_for};
use crate::measure::{Figure, Work, Workload, time};
use crate::records::{BodyKind, BodyState, Pose};
use crate::scene::{Dim, Scene, Shape};

pub fn pile(dim: Dim, size: f32) -> Workload {
    pile_after(1, dim, size)
}

/// The pile once it has come to rest. It stays awake, since sleeping is off.
///
/// Its steps are all alike, so the time is that of the fastest tenth of them: a busy host disturbs a mean by
/// more than the differences that this scene is there to show.
pub fn settled_pile(dim: Dim, size: f32) -> Workload {
    let Workload { scene, work } = pile_after(400, dim, size);
    Workload::scripted(scene, move |scene, world, threads| {
        let mut measurement = work.measure(scene, world, threads)?;
        measurement.steps = rounds(|| Ok(time(|| world.step()).0))?;
        measurement.seconds = fastest_tenth(measurement.steps.clone());
        Ok(measurement)
    })
}

/// The seconds that each of 400 rounds returns.
pub fn rounds(mut round: impl FnMut() -> Result<f64>) -> Result<Vec<f64>> {
    (0..400).map(|_| round()).collect()
}

/// The mean of the fastest tenth.
pub fn fastest_tenth(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times.truncate(times.len() / 10);
    times.iter().sum::<f64>() / times.len() as f64
}

/// Times a save, a step and a restore of the settled pile. The step does the checkpoint's copying.
pub fn rolled_back_pile(dim: Dim, size: f32) -> Workload {
    let Workload { scene, work } = pile_after(400, dim, size);
    Workload::scripted(scene, move |scene, world, threads| {
        let mut measurement = work.measure(scene, world, threads)?;
        let (start, mut ends, mut is_restored) = (world.state_hash()?, Vec::new(), true);
        measurement.steps.clear();
        measurement.seconds = fastest_tenth(rounds(|| {
            let (saving, saved) = time(|| world.save());
            let (stepping, ()) = time(|| world.step());
            ends.push(world.state_hash()?);
            let (restoring, restored) = time(|| world.restore());
            is_restored &= world.state_hash()? == start;
            saved.and(restored).map(|()| saving + stepping + restoring)
        })?);
        let is_exact = is_restored && ends.iter().all(|&end| end == ends[0] && end != start);
        let text = if is_exact { "replays agree" } else { "replays differ" };
        measurement.figures.push(Figure::checked(text.into(), is_exact));
        Ok(measurement)
    })
}

pub fn shaded_pile(dim: Dim, size: f32) -> Workload {
    let Workload { scene, work } = settled_pile(dim, size);
    Workload::scripted(scene, move |scene, world, threads| {
        world.install_shader()?;
        let mut measurement = work.measure(scene, world, threads)?;
        let calls = world.shader_calls()?;
        // Each body rests on something.
        let is_enough = calls >= scene.bodies.len() as u64;
        measurement.figures.push(Figure::checked(format!("{calls} pairs shaded"), is_enough));
        Ok(measurement)
    })
}

fn pile_after(untimed: u32, dim: Dim, size: f32) -> Workload {
    const PITCH: f32 = 1.5;
    let side = scaled(14, size.sqrt()).max(2);
    let half_width = PITCH * side as f32 / 2.0;
    let mut scene = Scene::new();
    add_bin(&mut scene, half_width);
    let places = (0..scaled(2000, size)).map(|index| layered_cell(index, side) * PITCH + Vec3::Y);
    add_debris(&mut scene, dim, places);
    kept_in(scene, untimed, 200, move |state, _| {
        let at = state.pose.origin();
        (at.x.abs().max(at.z.abs()) < half_width).then_some(at.y)
    })
}

/// A square floor at y = 0, with walls 20 m high.
pub fn add_bin(scene: &mut Scene, half_width: f32) {
    scene.ground(Vec3::ZERO, half_width + 1.0);
    for outwards in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let wall =
            scene.cuboid(Vec3::splat(half_width + 1.0).with_y(10.0) - outwards.abs() * (half_width + 0.5));
        scene.fixed(wall, Pose::at(outwards * (half_width + 0.5) + Vec3::Y * 10.0));
    }
}

/// A square mesh of 1 m cells, centred on the y axis.
pub fn add_hills(scene: &mut Scene, cells: u32, height: impl Fn(Vec3) -> f32) {
    let side = cells + 1;
    let points = (0..side * side).map(|index| layered_cell(index, side));
    let points = points.map(|at| at.with_y(height(at)).into()).collect();
    let corners = (0..cells * cells).map(|index| index / cells * side + index % cells);
    let triangles = corners.flat_map(|a| [[a, a + side, a + 1], [a + 1, a + side, a + side + 1]]).collect();
    let mesh = scene.shape(Shape::Mesh { points, triangles });
    scene.fixed(mesh, Pose::at(Vec3::ZERO));
}

pub fn terrain(dim: Dim, size: f32) -> Workload {
    let height = |at: Vec3| 1.5 * (0.25 * at.x).sin() * (0.2 * at.z).cos();
    let on_hills = move |at: Vec3| at.with_y(height(at));
    let count = scaled(1024, size);
    let across = side_for(count, Dim::Two);
    let mut scene = Scene::new();
    // With a margin that nothing can roll across in the time.
    add_hills(&mut scene, across * 5 / 2 + 48, height);
    add_debris(&mut scene, dim, (0..count).map(|i| on_hills(layered_cell(i, across) * 2.5) + Vec3::Y * 2.0));
    kept_in(scene, 1, 240, move |state, _| Some(state.pose.origin().y - height(state.pose.origin())))
}

pub fn tumbler(_: Dim, size: f32) -> Workload {
    let count = scaled(2025, size);
    let side = side_for(count, Dim::Two);
    let half_width = 0.2 * side as f32 + 0.5;
    let mut scene = Scene::new();
    let drum = scene.body(BodyKind::Kinematic, Pose::at(Vec3::ZERO));
    scene.bodies[drum as usize].angular_velocity[2] = 25f32.to_radians();
    for outwards in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
        let wall = scene.cuboid(Vec3::splat(half_width + 1.0) - outwards.abs() * (half_width + 0.5));
        scene.attach(drum, wall, Pose::at(outwards * (half_width + 0.5)));
    }
    let small_box = scene.cuboid(Vec3::splat(0.125));
    let middle = Vec3::new(1.0, 1.0, 0.0) * (side - 1) as f32 / 2.0;
    for index in 0..count {
        scene.dynamic(small_box, Pose::at((cell(index, side) - middle) * 0.4));
    }
    kept_in(scene, 1, 500, move |state, states| {
        let (at, drum) = (state.pose.origin(), states[drum as usize].pose);
        let axes = [Vec3::X, Vec3::Y].map(|axis| drum.transform(axis.into()));
        // Heights count from the lowest point that a corner of the drum passes.
        axes.iter().all(|axis| axis.dot(at).abs() < half_width).then_some(at.y + half_width * 2f32.sqrt())
    })
}

/// Balls, boxes, capsules and ten-point hulls about 1 m across, in equal shares and turned at random.
pub fn add_debris(scene: &mut Scene, dim: Dim, places: impl Iterator<Item = Vec3>) {
    let mut random = Random::new(dim);
    // A golden spiral spreads the points, and the noise makes the faces irregular.
    let mut hull_point = |index: u32| {
        let (y, angle) = (0.9 - 0.2 * index as f32, 2.4 * index as f32 + random.between(-0.2, 0.2));
        let radius = (1.0 - y * y).sqrt();
        (Vec3::new(radius * angle.cos(), y, radius * angle.sin()) * 0.6).into()
    };
    let shapes = [
        Shape::Ball { radius: 0.5 },
        Shape::Cuboid { half_extents: Vec3::splat(0.4) },
        Shape::Capsule { half_height: 0.35, radius: 0.3 },
        Shape::Hull { points: (0..10).map(&mut hull_point).collect() },
    ]
    .map(|shape| scene.shape(shape));
    for place in places {
        let pose = Pose::new(place + random.vector(-0.025, 0.025), random.rotation());
        scene.dynamic(random.pick(&shapes), pose);
    }
}

/// `height` gives a body's height above the floor, if it is within the walls. A heap that is too
/// soft shows in the mean height, which may differ from the peers' by the share `slack`.
pub fn judge_heap(
    scene: &Scene,
    states: &[BodyState],
    slack: f64,
    height: impl Fn(&BodyState) -> Option<f32>,
) -> Vec<Figure> {
    let dynamic = || states.iter().zip(&scene.bodies).filter(|(_, body)| body.kind == BodyKind::Dynamic);
    let kept: Vec<_> = dynamic().filter_map(|(state, _)| height(state)).filter(|&h| h > 0.0).collect();
    let lost = dynamic().count() - kept.len();
    let mean = kept.iter().copied().map(f64::from).sum::<f64>() / kept.len() as f64;
    vec![
        Figure::defect(format!("{lost} lost"), lost as f64, 0.0),
        Figure::agreed(format!("mean height {mean:.3} m"), mean, slack * mean),
    ]
}

fn kept_in(
    scene: Scene,
    untimed: u32,
    timed: u32,
    height: impl Fn(&BodyState, &[BodyState]) -> Option<f32> + 'static,
) -> Workload {
    let judge = move |scene: &Scene, states: &[BodyState]| {
        judge_heap(scene, states, 0.03, |state| height(state, states))
    };
    Workload { scene, work: Work::Steps { untimed, timed, judge: Box::new(judge) } }
}
