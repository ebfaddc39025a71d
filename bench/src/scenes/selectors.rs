//! The spatial index as a game server uses it: by tags, and between moves.

use anyhow::Context;

use super::layout::{Random, scaled};
use super::queries::{BALL_QUERY, ball_radius, balls_by, field, mean_hits};
use crate::measure::{Figure, Measurement, Workload, time};
use crate::records::Tally;
use crate::scene::{Dim, TIME_STEP};

/// Every collider carries the wanted tag among others, so the hits are those of the plain overlap.
pub fn tagged_balls<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    let count = scaled(COLLIDERS, size);
    let Workload { scene, work } = balls_by("bench_select_balls", dim, count);
    let mut random = Random::new(dim);
    let tags: Vec<_> = (0..count).map(|_| u64::from(random.below(256)) | 1).collect();
    Workload::scripted(scene, move |scene, world, threads| {
        world.set_tags(&tags)?;
        work.measure(scene, world, threads)
    })
}

/// The same, for a row of two sizes. A smaller world has more edge and so fewer hits, which is why each
/// is held to its own plain overlap.
pub fn checked_tagged_balls<const COLLIDERS: u32>(dim: Dim, size: f32) -> Workload {
    let Workload { scene, work } = tagged_balls::<COLLIDERS>(dim, size);
    let plain = balls_by(BALL_QUERY, dim, scaled(COLLIDERS, size)).work;
    Workload::scripted(scene, move |scene, world, threads| {
        let mut measurement = work.measure(scene, world, threads)?;
        let expected = plain.measure(scene, world, threads)?.figures;
        for (figure, expected) in measurement.figures.iter_mut().zip(expected) {
            *figure = Figure::checked(figure.text.clone(), figure.is_as_good(&[expected.value]));
        }
        Ok(measurement)
    })
}

const COMMON_TAG: u64 = 1;
const RARE_TAG: u64 = 2;

pub fn rare_tag(dim: Dim, size: f32) -> Workload {
    counted_tag(dim, size, RARE_TAG, 100_000)
}

pub fn common_tag(dim: Dim, size: f32) -> Workload {
    counted_tag(dim, size, COMMON_TAG, 200)
}

/// Timed per count. All colliders carry the common tag, and ten scattered ones the rare tag too.
fn counted_tag(dim: Dim, size: f32, tag: u64, repeats: u32) -> Workload {
    let count = scaled(100_000, size).max(10);
    let mut random = Random::new(dim);
    let mut tags = vec![COMMON_TAG; count as usize];
    for tenth in 0..10 {
        tags[(count / 10 * tenth + random.below(count / 10)) as usize] |= RARE_TAG;
    }
    let carriers = tags.iter().filter(|&&carried| carried & tag != 0).count() as u64;
    Workload::scripted(field(dim, count).0, move |_, world, _| {
        world.set_tags(&tags)?;
        world.step();
        world.count_tagged(tag, repeats / 10)?;
        let (seconds, sum) = time(|| world.count_tagged(tag, repeats));
        let (sum, repeats) = (sum?, u64::from(repeats));
        let figure = Figure::checked(format!("{} found", sum / repeats), sum == carriers * repeats);
        Measurement::new(seconds / repeats as f64, || vec![figure])
    })
}

/// Timed per tick, in which a tenth of the colliders move on at 1 m/s and then 100 balls are asked about.
pub fn server_tick(dim: Dim, size: f32) -> Workload {
    const UNTIMED: usize = 20;
    const TIMED: usize = 240;
    const QUERIES: usize = 100;
    let (mut scene, probes) = field(dim, scaled(100_000, size));
    scene.make_movable(10);
    let mut random = Random::new(dim);
    let paths: Vec<_> = scene.bodies.iter().map(|body| (body.pose.origin(), random.direction())).collect();
    Workload::scripted(scene, move |_, world, _| {
        let query = world.backend.query(BALL_QUERY).context(BALL_QUERY)?;
        world.step();
        let (mut seconds, mut total) = (0.0, Tally::default());
        for (tick, probes) in probes.chunks(QUERIES).take(UNTIMED + TIMED).enumerate() {
            let elapsed = (tick + 1) as f32 * TIME_STEP;
            let positions: Vec<_> =
                paths.iter().map(|&(start, way)| (start + way * elapsed).into()).collect();
            let upkeep = world.move_bodies(&positions)?;
            let (asking, tally) = time(|| world.query(query, probes, ball_radius(dim)));
            if tick >= UNTIMED {
                seconds += upkeep + asking;
                total.hits += tally.hits;
            }
        }
        Measurement::new(seconds / TIMED as f64, || mean_hits(total, (TIMED * QUERIES) as f64, 1e-3))
    })
}
