//! A terrain of a million triangles: building it, and rays and sweeps against it.

use anyhow::Context;
use glam::Vec3;

use super::heaps::add_hills;
use super::layout::{Random, scaled};
use super::queries::judge_casts;
use crate::measure::{Figure, Measurement, Work, Workload, time};
use crate::records::Probe;
use crate::scene::{Dim, Scene};

const PROBES: u32 = 100_000;

fn height(at: Vec3) -> f32 {
    8.0 * (0.03 * at.x).sin() * (0.04 * at.z).cos() + 0.5 * (0.9 * at.x).sin() * (0.7 * at.z).sin()
}

/// With its width.
fn terrain(size: f32) -> (Scene, f32) {
    let (mut scene, cells) = (Scene::new(), scaled(707, size.sqrt()));
    add_hills(&mut scene, cells, height);
    (scene, cells as f32)
}

/// From the vertices and triangles to a world that has taken its first step.
pub fn build(_: Dim, size: f32) -> Workload {
    let (scene, _) = terrain(size);
    Workload::scripted(Scene::new(), move |_, empty, threads| {
        let (seconds, world) = time(|| {
            let mut world = empty.backend.create(&scene, threads)?.context("no world")?;
            world.step();
            anyhow::Ok(world)
        });
        world.and_then(|_| Measurement::new(seconds, Vec::new))
    })
}

/// The terrain's shape alone, from its saved bytes or from its vertices and triangles: the fastest of five times.
pub fn make_shape<const IS_LOADED: bool>(_: Dim, size: f32) -> Workload {
    Workload::scripted(terrain(size).0, |_, world, _| {
        let times = (0..5).map(|_| world.remake_mesh(IS_LOADED)).collect::<anyhow::Result<Vec<_>>>()?;
        let is_same = times.iter().all(|seconds| *seconds >= 0.0);
        let text = if is_same { "same bytes" } else { "other bytes" };
        Measurement::new(times.into_iter().fold(f64::MAX, f64::min), || {
            vec![Figure::checked(text.into(), is_same)]
        })
    })
}

pub fn rays(dim: Dim, size: f32) -> Workload {
    probed(dim, size, "bench_cast_rays", 100.0)
}

pub fn sweeps(dim: Dim, size: f32) -> Workload {
    probed(dim, size, "bench_cast_balls", 10.0)
}

/// Probes start 2 to 6 m above the ground, and point any way but upwards.
fn probed(dim: Dim, size: f32, symbol: &'static str, reach: f32) -> Workload {
    let ((scene, width), mut random) = (terrain(size), Random::new(dim));
    let probe = |_| {
        let (place, direction) = (random.vector(-0.45, 0.45) * width, random.direction());
        let origin = place.with_y(height(place) + random.between(2.0, 6.0));
        Probe { origin: origin.into(), direction: direction.with_y(-direction.y.abs()).into() }
    };
    let probes = (0..PROBES).map(probe).collect();
    Workload {
        scene,
        work: Work::Queries { symbol, probes, reach, judge: |tally, count| judge_casts(tally, count, 5e-3) },
    }
}
