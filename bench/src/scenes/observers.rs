//! What observers add to a step and to a setter.

use super::layout::{Random, scaled};
use super::{queries, sparse};
use crate::measure::{Figure, Measurement, Workload, time};
use crate::records::{NO_BODY, Observed, Observer};
use crate::scene::Dim;

/// The movers, one in a hundred of which carries a ball that holds about 20 of them.
pub fn observed_movers(dim: Dim, size: f32) -> Workload {
    let Workload { scene, work } = sparse::movers(dim, size);
    let anchors = (0..scene.bodies.len() as u32).step_by(100);
    let observers: Vec<_> =
        anchors.map(|anchor| Observer { anchor, centre: [0.0; 3], radius: 6.2, tags: 0 }).collect();
    Workload::scripted(scene, move |scene, world, threads| {
        world.add_observers(&observers)?;
        let first_starts = world.observed()?.starts;
        let mut measurement = work.measure(scene, world, threads)?;
        let Observed { members, starts, stops } = world.observed()?;
        let (mean, events) = (members as f64 / observers.len() as f64, starts + stops - first_starts);
        let text = format!("{mean:.1} members, {events} events");
        measurement.figures.push(Figure::checked(text, events > 0 && starts == members + stops));
        Ok(measurement)
    })
}

/// Timed per call, each of which flips the tag that the observers ask for. They surround the colliders
/// at a distance, so that one box around them all would rule nothing out.
pub fn set_tags<const OBSERVERS: u32>(dim: Dim, size: f32) -> Workload {
    const TAG: u64 = 1;
    const ROUNDS: u32 = 50;
    let count = scaled(10_000, size);
    let distance = 1000.0 * size.max(1.0);
    let mut random = Random::new(dim);
    let observers: Vec<_> = (0..OBSERVERS)
        .map(|_| (random.direction() * distance).into())
        .map(|centre| Observer { anchor: NO_BODY, centre, radius: 10.0, tags: TAG })
        .collect();
    let [cleared, tagged] = [0, TAG].map(|tags| vec![tags; count as usize]);
    Workload::scripted(queries::field(dim, count).0, move |_, world, _| {
        world.add_observers(&observers)?;
        world.step();
        world.set_tags(&tagged)?;
        let round = |_| world.set_tags(&cleared).and_then(|()| world.set_tags(&tagged));
        let (seconds, result) = time(|| (0..ROUNDS).try_for_each(round));
        result?;
        let (found, Observed { starts, stops, .. }) = (world.count_tagged(TAG, 1)?, world.observed()?);
        let text = format!("{found} tagged, {} events", starts + stops);
        let figure = Figure::checked(text, found == u64::from(count) && starts + stops == 0);
        Measurement::new(seconds / f64::from(2 * ROUNDS) / f64::from(count), || vec![figure])
    })
}
