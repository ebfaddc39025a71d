//! What grows with the size of a world, and what a single call costs.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Context;

use super::layout::{Random, scaled};
use super::queries::{self, BALL_QUERY, ball_radius, field, mean_hits};
use super::{heaps, sparse, stacks};
use crate::backend::Edit;
use crate::measure::{Duration, Figure, Measurement, Work, Workload, time};
use crate::scene::{Dim, Scene};

/// Figures differ with size, so `is_right` judges the first one by itself.
fn judged_alone(workload: Workload, per: usize, is_right: impl Fn(f64) -> bool + 'static) -> Workload {
    let Workload { scene, work } = workload;
    Workload::scripted(scene, move |scene, world, threads| {
        let mut measurement = work.measure(scene, world, threads)?;
        measurement.seconds /= per as f64;
        measurement.steps.iter_mut().for_each(|seconds| *seconds /= per as f64);
        let first = measurement.figures.swap_remove(0);
        measurement.figures = vec![Figure::checked(first.text, is_right(first.value))];
        Ok(measurement)
    })
}

/// Timed per box and step. The top may sink by a hundredth of the height.
pub fn pyramid<const TIMES: u32>(dim: Dim, size: f32) -> Workload {
    let mut workload = stacks::pyramid(dim, size * TIMES as f32);
    if let Work::Steps { timed, .. } = &mut workload.work {
        *timed = 60;
    }
    let bodies = &workload.scene.bodies;
    let (count, height) = (bodies.len(), f64::from(bodies[bodies.len() - 1].pose.origin().y));
    judged_alone(workload, count, move |drop| drop < 0.01 * height)
}

/// Timed per body and step.
pub fn pile<const TIMES: u32>(dim: Dim, size: f32) -> Workload {
    let workload = heaps::pile(dim, size * TIMES as f32);
    let count = workload.scene.bodies.len();
    judged_alone(workload, count, |lost| lost == 0.0)
}

/// Timed per step, since the same 200 balls roll at any size.
pub fn asleep<const TIMES: u32>(dim: Dim, size: f32) -> Workload {
    sparse::asleep(dim, size * TIMES as f32)
}

pub fn rays<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    judged_alone(queries::rays::<COLLIDERS>(dim, size), 1, |share| share > 0.5)
}

pub fn balls<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    judged_alone(queries::balls::<COLLIDERS>(dim, size), 1, |hits| (8.0..12.0).contains(&hits))
}

pub fn insert<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    edits(Edit::Insert, dim, scaled(COLLIDERS, size))
}

pub fn teleport<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    edits(Edit::Teleport, dim, scaled(COLLIDERS, size))
}

pub fn remove<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    edits(Edit::Remove, dim, scaled(COLLIDERS, size))
}

/// Timed per call. A third of the colliders are edited in random order, with a step after every hundred.
/// That is enough for any upkeep that is put off to fall due, in the slowest call or the slowest step.
fn edits(edit: Edit, dim: Dim, count: u32) -> Workload {
    let (scene, probes) = field(dim, count);
    let mut random = Random::new(dim);
    let mut order: Vec<_> = (0..count).collect();
    (1..count).for_each(|place| order.swap(place as usize, random.below(place + 1) as usize));
    order.truncate(count.div_ceil(3) as usize);
    Workload::scripted(scene, move |_, world, _| {
        world.step();
        let (mut total, mut slowest_call, mut slowest_step) = (0.0, 0.0_f64, 0.0_f64);
        for (round, colliders) in order.chunks(100).enumerate() {
            for (place, &collider) in colliders.iter().enumerate() {
                let seconds = world.edit(edit, collider, &probes[(100 * round + place) % probes.len()])?;
                (total, slowest_call) = (total + seconds, slowest_call.max(seconds));
            }
            slowest_step = slowest_step.max(time(|| world.step()).0);
        }
        let expected = match edit {
            Edit::Insert => count as usize + order.len(),
            Edit::Teleport => count as usize,
            Edit::Remove => count as usize - order.len(),
        };
        let is_right = world.count_tagged(0, 1)? == expected as u64;
        let text = format!("slowest call {}, step {}", Duration(slowest_call), Duration(slowest_step));
        Measurement::new(total / order.len() as f64, || vec![Figure::checked(text, is_right)])
    })
}

/// Making a world of a million colliders, its first step and its first queries.
pub fn load(dim: Dim, size: f32) -> Workload {
    const QUERIES: usize = 100;
    let (full, probes) = field(dim, scaled(1_000_000, size));
    Workload::scripted(Scene::new(), move |_, empty, threads| {
        let query = empty.backend.query(BALL_QUERY).context(BALL_QUERY)?;
        let (seconds, tally) = time(|| {
            let mut world = empty.backend.create(&full, threads)?.context("the world was refused")?;
            world.step();
            anyhow::Ok(world.query(query, &probes[..QUERIES], ball_radius(dim)))
        });
        let tally = tally?;
        Measurement::new(seconds, || mean_hits(tally, QUERIES as f64, 1e-3))
    })
}

/// Timed per call of a getter on one of a hundred bodies, while so many other threads do the same.
pub fn getter<const OTHERS: u32>(dim: Dim, _: f32) -> Workload {
    const ROUNDS: u32 = 200_000;
    Workload::scripted(sparse::movers(dim, 0.001).scene, |scene, world, _| {
        let (world, is_done) = (&*world, AtomicBool::new(false));
        let (seconds, sum) = std::thread::scope(|scope| {
            for _ in 0..OTHERS {
                scope.spawn(|| {
                    while !is_done.load(Relaxed) && world.sum_heights(1000).is_ok() {
                        std::hint::spin_loop()
                    }
                });
            }
            let timed = world.sum_heights(ROUNDS / 10).map(|_| time(|| world.sum_heights(ROUNDS)));
            is_done.store(true, Relaxed);
            timed
        })?;
        let heights: f64 = scene.bodies.iter().map(|body| f64::from(body.pose.origin().y)).sum();
        let is_right = sum? == heights * f64::from(ROUNDS);
        let text = if is_right { "values agree" } else { "values differ" };
        let calls = f64::from(ROUNDS) * scene.bodies.len() as f64;
        Measurement::new(seconds / calls, || vec![Figure::checked(text.into(), is_right)])
    })
}
