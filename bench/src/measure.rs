//! One timed run of one workload on one back end, as a child process makes it.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::backend::{Backend, Query, World};
use crate::records::{BodyState, Probe, Tally};
use crate::scene::Scene;

pub struct Workload {
    pub scene: Scene,
    pub work: Work,
}

/// Judges the bodies' final states.
pub type Judge = Box<dyn Fn(&Scene, &[BodyState]) -> Vec<Figure>>;

pub enum Work {
    /// Timed per step.
    Steps { untimed: u32, timed: u32, judge: Judge },
    /// Timed per query. `symbol` names the back end's batch function; `reach` is its last argument.
    Queries { symbol: &'static str, probes: Vec<Probe>, reach: f32, judge: fn(Tally, f64) -> Vec<Figure> },
}

/// A measure of how well the work was done.
pub struct Figure {
    /// The value, put into words.
    pub text: String,
    pub value: f64,
    /// How far the value may lie below and above the peers' and still be as good.
    pub slack: [f64; 2],
}

impl Figure {
    /// Less is better.
    pub fn defect(text: String, value: f64, slack: f64) -> Self {
        Self { text, value, slack: [f64::MAX, slack] }
    }

    /// All engines should agree.
    pub fn agreed(text: String, value: f64, slack: f64) -> Self {
        Self { text, value, slack: [slack; 2] }
    }
}

pub struct Measurement {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub figures: Vec<Figure>,
}

pub enum Outcome {
    Measured(Measurement),
    /// The engine lacks something that the workload needs.
    NotRun,
    Failed,
}

pub fn run(backend: &Path, workload: &Workload, threads: u32) -> Result<Outcome> {
    let backend = Backend::load(backend)?;
    let bytes_before = process_bytes("VmRSS")?;
    let Some(mut world) = backend.create(&workload.scene, threads)? else { return Ok(Outcome::NotRun) };
    let (seconds, peak, figures) = match &workload.work {
        Work::Steps { untimed, timed, judge } => {
            (0..*untimed).for_each(|_| world.step());
            let start = Instant::now();
            (0..*timed).for_each(|_| world.step());
            let seconds = start.elapsed().as_secs_f64() / f64::from(*timed);
            (seconds, process_bytes("VmHWM")?, judge(&workload.scene, &world.bodies()))
        }
        Work::Queries { symbol, probes, reach, judge } => {
            let Some(query) = backend.query(symbol) else { return Ok(Outcome::NotRun) };
            // Rapier builds its tree in a step.
            world.step();
            world.query(query, &probes[..probes.len() / 10], *reach);
            let start = Instant::now();
            let tally = query_on_threads(&world, query, probes, *reach, threads);
            let count = probes.len() as f64;
            (start.elapsed().as_secs_f64() / count, process_bytes("VmHWM")?, judge(tally, count))
        }
    };
    Ok(Outcome::Measured(Measurement { seconds, peak_bytes: peak.saturating_sub(bytes_before), figures }))
}

fn query_on_threads(world: &World, query: Query, probes: &[Probe], reach: f32, threads: u32) -> Tally {
    let mut shares = probes.chunks(probes.len().div_ceil(threads as usize));
    let own = shares.next().unwrap_or_default();
    std::thread::scope(|scope| {
        let others: Vec<_> =
            shares.map(|share| scope.spawn(move || world.query(query, share, reach))).collect();
        let mut total = world.query(query, own, reach);
        for other in others {
            let tally = other.join().expect("back ends abort rather than unwind");
            total.hits += tally.hits;
            total.distance += tally.distance;
        }
        total
    })
}

/// A memory figure that Linux keeps for this process.
fn process_bytes(field: &str) -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status").context("reading /proc/self/status")?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kibibytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok());
    Ok(1024 * kibibytes.with_context(|| format!("no {field} in /proc/self/status"))?)
}

impl Outcome {
    /// A failure is never hidden by a good run.
    pub fn keep_fastest(&mut self, other: Self) {
        match (&*self, &other) {
            (Self::Failed, _) => {}
            (Self::Measured(kept), Self::Measured(new)) if kept.seconds <= new.seconds => {}
            _ => *self = other,
        }
    }

    pub fn measurement(&self) -> Option<&Measurement> {
        match self {
            Self::Measured(measurement) => Some(measurement),
            _ => None,
        }
    }

    /// One line of JSON, for the parent process. A value that is not finite becomes null.
    pub fn encode(&self) -> serde_json::Value {
        serde_json::json!(self.measurement().map(|measurement| {
            let figures = measurement.figures.iter().map(|f| (&f.text, f.value, f.slack));
            (measurement.seconds, measurement.peak_bytes, figures.collect::<Vec<_>>())
        }))
    }

    pub fn decode(line: &str) -> Result<Self> {
        type Figures = Vec<(String, Option<f64>, [Option<f64>; 2])>;
        let decoded: Option<(f64, u64, Figures)> = serde_json::from_str(line).context("reading a result")?;
        let Some((seconds, peak_bytes, figures)) = decoded else { return Ok(Self::NotRun) };
        let number = |value: Option<f64>| value.unwrap_or(f64::NAN);
        let figures = figures
            .into_iter()
            .map(|(text, value, slack)| Figure { text, value: number(value), slack: slack.map(number) })
            .collect();
        Ok(Self::Measured(Measurement { seconds, peak_bytes, figures }))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Measured(m) if m.seconds < 1e-4 => write!(f, "{:.3} µs", m.seconds * 1e6),
            Self::Measured(m) => write!(f, "{:.3} ms", m.seconds * 1e3),
            Self::NotRun => f.write_str("not run"),
            Self::Failed => f.write_str("FAILED"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_that_blew_up_still_reaches_the_parent() {
        let figures = vec![Figure::agreed("height".into(), f64::NAN, f64::NAN)];
        let sent = Outcome::Measured(Measurement { seconds: 0.25, peak_bytes: 7, figures });
        let received = Outcome::decode(&sent.encode().to_string()).unwrap();
        let measurement = received.measurement().unwrap();
        assert_eq!((measurement.seconds, measurement.peak_bytes), (0.25, 7));
        assert!(measurement.figures[0].value.is_nan());
    }
}
