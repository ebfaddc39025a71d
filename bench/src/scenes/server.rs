//! What a game server does beside stepping: rays against the past, and checkpoints in a large level.

use glam::Vec3;

use super::heaps::{fastest_tenth, rounds};
use super::layout::{Random, layered_cell, scaled, side_for};
use super::queries::{field, judge_casts};
use crate::measure::{Figure, Measurement, Work, Workload, time};
use crate::records::Pose;
use crate::scene::{Dim, Scene, Shape, TIME_STEP};

const TICKS: u32 = 60;

/// A tenth of 10,000 colliders have been moving at 1 m/s for as long as the history lasts.
pub fn rays<const IS_PAST: bool>(dim: Dim, size: f32) -> Workload {
    let (mut scene, probes) = field(dim, scaled(10_000, size));
    scene.make_movable(10);
    let symbol = if IS_PAST { "bench_cast_past_rays" } else { "bench_cast_rays" };
    let work =
        Work::Queries { symbol, probes, reach: 100.0, judge: |tally, count| judge_casts(tally, count, 0.02) };
    Workload::scripted(scene, move |scene, world, threads| {
        let mut random = Random::new(dim);
        let paths: Vec<_> =
            scene.bodies.iter().map(|body| (body.pose.origin(), random.direction())).collect();
        world.keep_history(TICKS)?;
        for tick in 1..=TICKS {
            let place =
                |&(start, velocity): &(Vec3, Vec3)| (start + velocity * tick as f32 * TIME_STEP).into();
            world.move_bodies(&paths.iter().map(place).collect::<Vec<_>>())?;
            world.step();
        }
        work.measure(scene, world, threads)
    })
}

/// Times a save and a restore of 300 rolling balls, among boxes of which half are fixed and half asleep.
pub fn checkpoint<const BOXES: u32>(_: Dim, size: f32) -> Workload {
    let count = (BOXES as f32 * size) as u32;
    let side = side_for(count.max(1), Dim::Two);
    let mut scene = Scene::new();
    scene.sleeping = true;
    scene.ground(Vec3::ZERO, 2000.0);
    let (unit_box, ball) = (scene.cuboid(Vec3::splat(0.5)), scene.shape(Shape::Ball { radius: 0.5 }));
    for index in 0..count {
        let pose = Pose::at(layered_cell(index, side) * 3.0 + Vec3::Y * 0.5);
        if index % 2 == 0 { scene.fixed(unit_box, pose) } else { _ = scene.dynamic(unit_box, pose) }
    }
    for index in 0..300 {
        let body = scene.dynamic(ball, Pose::at(Vec3::new(0.0, 0.5, 1000.0 + 2.0 * index as f32)));
        (body.linear_velocity[0], body.angular_velocity[2]) = (3.0, -6.0);
    }
    Workload::scripted(scene, |_, world, _| {
        (0..60).for_each(|_| world.step());
        let start = world.state_hash()?;
        let seconds = fastest_tenth(rounds(|| {
            let (saving, saved) = time(|| world.save());
            world.step();
            let (restoring, restored) = time(|| world.restore());
            saved.and(restored).map(|()| saving + restoring)
        })?);
        let (is_restored, awake) =
            (world.state_hash()? == start, world.bodies().iter().filter(|body| body.awake).count());
        Measurement::new(seconds, || {
            vec![Figure::checked(format!("{awake} awake"), is_restored && awake == 300)]
        })
    })
}
