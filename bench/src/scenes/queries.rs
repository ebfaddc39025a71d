//! Queries among turned balls, boxes and capsules, one in each cell of a lattice.

use glam::Vec3;

use super::layout::{Random, cell, scaled, side_for};
use crate::measure::{Figure, Work, Workload};
use crate::records::{Pose, Probe, Tally};
use crate::scene::{Dim, Scene, Shape};

const CELL: f32 = 3.0;
pub const BALL_QUERY: &str = "bench_overlap_balls";
const PROBES: u32 = 200_000;

pub fn rays<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    probed_field(dim, scaled(COLLIDERS, size), "bench_cast_rays", 100.0, |tally, count| {
        judge_casts(tally, count, 1e-3)
    })
}

/// The engines must agree to within the share `slack`.
pub fn judge_casts(tally: Tally, count: f64, slack: f64) -> Vec<Figure> {
    let (share, mean) = (tally.hits as f64 / count, tally.distance / tally.hits.max(1) as f64);
    vec![
        Figure::agreed(format!("{:.2}% hit", share * 100.0), share, slack),
        Figure::agreed(format!("at {mean:.3} m"), mean, slack * mean),
    ]
}

pub fn boxes<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    let half_extent = if dim == Dim::Two { 4.0 } else { 2.75 };
    // The answer may be a superset, so the engines' margins make them differ a little.
    probed_field(dim, scaled(COLLIDERS, size), "bench_overlap_boxes", half_extent, |tally, count| {
        mean_hits(tally, count, 0.05)
    })
}

pub fn balls<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    balls_by(BALL_QUERY, dim, scaled(COLLIDERS, size))
}

/// `symbol` names the batch function that finds the overlaps.
pub fn balls_by(symbol: &'static str, dim: Dim, count: u32) -> Workload {
    probed_field(dim, count, symbol, ball_radius(dim), |tally, count| mean_hits(tally, count, 1e-3))
}

/// Of a ball that touches about ten colliders.
pub fn ball_radius(dim: Dim) -> f32 {
    if dim == Dim::Two { 4.65 } else { 3.55 }
}

pub fn mean_hits(tally: Tally, count: f64, relative_slack: f64) -> Vec<Figure> {
    let mean = tally.hits as f64 / count;
    vec![Figure::agreed(format!("{mean:.3} hits"), mean, relative_slack * mean)]
}

fn probed_field(
    dim: Dim,
    count: u32,
    symbol: &'static str,
    reach: f32,
    judge: fn(Tally, f64) -> Vec<Figure>,
) -> Workload {
    let (scene, probes) = field(dim, count);
    Workload { scene, work: Work::Queries { symbol, probes, reach, judge } }
}

/// `count` fixed colliders, and probes among them.
pub fn field(dim: Dim, count: u32) -> (Scene, Vec<Probe>) {
    let side = side_for(count, dim);
    let mut random = Random::new(dim);
    let mut scene = Scene::new();
    let mut shapes = Vec::new();
    for scale in [0.7, 0.85, 1.0, 1.15] {
        shapes.push(scene.shape(Shape::Ball { radius: 0.6 * scale }));
        shapes.push(scene.cuboid(Vec3::new(0.6, 0.5, 0.4) * scale));
        shapes.push(scene.shape(Shape::Capsule { half_height: 0.5 * scale, radius: 0.35 * scale }));
    }
    for index in 0..count {
        let pose = Pose::new(cell(index, side) * CELL + random.vector(-0.45, 0.45), random.rotation());
        scene.fixed(random.pick(&shapes), pose);
    }
    // Probes start on a wall between cells, which no shape reaches: engines disagree about rays that
    // start inside a shape.
    let probes = (0..PROBES)
        .map(|_| {
            let mut offset = random.vector(-0.5, 0.5);
            offset[random.below(dim as u32) as usize] = 0.5;
            let origin = (cell(random.below(count), side) + offset) * CELL;
            Probe { origin: origin.into(), direction: random.direction().into() }
        })
        .collect();
    (scene, probes)
}
