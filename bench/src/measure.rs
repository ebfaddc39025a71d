//! One timed run of one workload on one back end, as a child process makes it.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::backend::{Backend, Query, World};
use crate::records::{BodyState, Probe, Tally};
use crate::scene::Scene;

/// Of Riposte's step, in the order of its constants.
pub const PHASES: [&str; 6] = ["Finding pairs", "Contacts", "Islands", "Solver", "CCD", "Other"];

pub struct Workload {
    pub scene: Scene,
    pub work: Work,
}

/// Judges the bodies' final states.
pub type Judge = Box<dyn Fn(&Scene, &[BodyState]) -> Vec<Figure>>;

/// Does some work on a new world of the scene, on so many threads, and times it.
pub type Script = Box<dyn Fn(&Scene, &mut World, u32) -> Result<Measurement>>;

pub enum Work {
    /// Timed per step.
    Steps { untimed: u32, timed: u32, judge: Judge },
    /// Timed per query. `symbol` names the back end's batch function; `reach` is its last argument.
    Queries { symbol: &'static str, probes: Vec<Probe>, reach: f32, judge: fn(Tally, f64) -> Vec<Figure> },
    /// Anything else.
    Script(Script),
}

impl Workload {
    pub fn scripted(
        scene: Scene,
        script: impl Fn(&Scene, &mut World, u32) -> Result<Measurement> + 'static,
    ) -> Self {
        Self { scene, work: Work::Script(Box::new(script)) }
    }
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

    /// Right or wrong by itself. It comes after the figures that are compared.
    pub fn checked(text: String, is_right: bool) -> Self {
        Self::agreed(text, if is_right { 0.0 } else { f64::NAN }, 0.0)
    }

    /// Whether the value lies within the range of the others, if any, widened by the slack. NaN never does.
    pub fn is_as_good(&self, others: &[f64]) -> bool {
        if others.is_empty() {
            return !self.value.is_nan();
        }
        others.iter().any(|other| self.value >= other - self.slack[0])
            && others.iter().any(|other| self.value <= other + self.slack[1])
    }
}

pub struct Measurement {
    pub seconds: f64,
    /// The seconds of each timed step, if the work is steps.
    pub steps: Vec<f64>,
    pub peak_bytes: u64,
    pub figures: Vec<Figure>,
    /// The mean seconds of each of `PHASES`, if the engine tells them.
    pub phases: Vec<f64>,
    /// Of the scene.
    pub colliders: usize,
}

impl Measurement {
    /// Reads the process's peak memory before `judge` can add to it.
    pub fn new(seconds: f64, judge: impl FnOnce() -> Vec<Figure>) -> Result<Self> {
        Ok(Self {
            seconds,
            steps: Vec::new(),
            peak_bytes: process_bytes("VmHWM")?,
            figures: judge(),
            phases: Vec::new(),
            colliders: 0,
        })
    }

    pub fn of_steps(steps: Vec<f64>, judge: impl FnOnce() -> Vec<Figure>) -> Result<Self> {
        let mean = steps.iter().sum::<f64>() / steps.len() as f64;
        Ok(Self { steps, ..Self::new(mean, judge)? })
    }

    pub fn worst_step(&self) -> Option<f64> {
        self.steps.iter().copied().max_by(f64::total_cmp)
    }

    /// Whether the work went so wrong that its time means nothing.
    pub fn is_broken(&self) -> bool {
        self.figures.iter().any(|figure| figure.value.is_nan())
    }

    pub fn quality(&self) -> String {
        self.figures.iter().map(|figure| figure.text.as_str()).collect::<Vec<_>>().join(", ")
    }
}

pub enum Outcome {
    Measured(Measurement),
    /// The engine lacks something that the workload needs, or could not be built.
    NotRun,
    Failed,
}

pub fn run(backend: &Path, workload: &Workload, threads: u32) -> Result<Outcome> {
    let backend = Backend::load(backend)?;
    let bytes_before = process_bytes("VmRSS")?;
    let Some(mut world) = backend.create(&workload.scene, threads)? else { return Ok(Outcome::NotRun) };
    if matches!(workload.work, Work::Queries { symbol, .. } if backend.query(symbol).is_none()) {
        return Ok(Outcome::NotRun);
    }
    let mut measurement = workload.work.measure(&workload.scene, &mut world, threads)?;
    measurement.peak_bytes = measurement.peak_bytes.saturating_sub(bytes_before);
    measurement.colliders = workload.scene.collider_count();
    Ok(Outcome::Measured(measurement))
}

impl Work {
    pub fn measure(&self, scene: &Scene, world: &mut World, threads: u32) -> Result<Measurement> {
        match self {
            Self::Steps { untimed, timed, judge } => {
                (0..*untimed).for_each(|_| world.step());
                time_steps(world, *timed, |_, _| {}, |states| judge(scene, states))
            }
            Self::Queries { symbol, probes, reach, judge } => {
                let query = world.backend.query(symbol).context(*symbol)?;
                // Rapier builds its tree in a step.
                world.step();
                world.query(query, &probes[..probes.len() / 10], *reach);
                let (seconds, tally) = time(|| query_on_threads(world, query, probes, *reach, threads));
                let count = probes.len() as f64;
                Measurement::new(seconds / count, || judge(tally, count))
            }
            Self::Script(script) => script(scene, world, threads),
        }
    }
}

/// Times each of `count` steps. `after` gets the step's number, and is not timed.
pub fn time_steps(
    world: &mut World,
    count: u32,
    mut after: impl FnMut(&mut World, u32),
    judge: impl FnOnce(&[BodyState]) -> Vec<Figure>,
) -> Result<Measurement> {
    // Riposte's own timers stay on. They add under a microsecond to a step.
    let has_phases = world.start_phases().is_ok();
    let mut steps = Vec::with_capacity(count as usize);
    for step in 0..count {
        steps.push(time(|| world.step()).0);
        after(world, step);
    }
    let mut measurement = Measurement::of_steps(steps, || judge(&world.bodies()))?;
    if has_phases {
        measurement.phases = world.finish_phases()?.map(|total| total / f64::from(count)).into();
    }
    Ok(measurement)
}

/// The seconds that `work` takes, and its result.
pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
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
    /// Keeps the faster run, with the least time that each step took in either: a step does the same work in
    /// every run, so what it takes beyond that is the host's doing. A failure is never hidden by a good run.
    pub fn keep_fastest(&mut self, other: Self) {
        match (self, other) {
            (Self::Failed, _) => {}
            (Self::Measured(kept), Self::Measured(mut new)) => {
                if new.seconds < kept.seconds {
                    std::mem::swap(kept, &mut new);
                }
                kept.steps.iter_mut().zip(new.steps).for_each(|(least, other)| *least = least.min(other));
            }
            (kept, other) => *kept = other,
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
            let Measurement { seconds, steps, peak_bytes, phases, colliders, .. } = measurement;
            (seconds, steps, peak_bytes, figures.collect::<Vec<_>>(), phases, colliders)
        }))
    }

    pub fn decode(line: &str) -> Result<Self> {
        type Figures = Vec<(String, Option<f64>, [Option<f64>; 2])>;
        type Fields = (f64, Vec<f64>, u64, Figures, Vec<f64>, usize);
        let decoded: Option<Fields> = serde_json::from_str(line).context("reading a result")?;
        let Some((seconds, steps, peak_bytes, figures, phases, colliders)) = decoded else {
            return Ok(Self::NotRun);
        };
        let number = |value: Option<f64>| value.unwrap_or(f64::NAN);
        let figures = figures
            .into_iter()
            .map(|(text, value, slack)| Figure { text, value: number(value), slack: slack.map(number) })
            .collect();
        Ok(Self::Measured(Measurement { seconds, steps, peak_bytes, figures, phases, colliders }))
    }
}

/// Seconds, shown to three digits in the unit that suits them.
pub struct Duration(pub f64);

impl Duration {
    /// In seconds, with its name.
    pub fn unit(&self) -> (f64, &'static str) {
        let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
        units.into_iter().find(|&(unit, _)| self.0 >= unit).unwrap_or((1e-9, "ns"))
    }
}

pub fn three_digits(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 99.95) + usize::from(value < 9.995))
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, name) = self.unit();
        write!(f, "{} {name}", three_digits(self.0 / unit))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Measured(m) => Duration(m.seconds).fmt(f),
            Self::NotRun => f.write_str("not run"),
            Self::Failed => f.write_str("FAILED"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_defect_may_be_smaller_than_the_peers_but_not_much_larger() {
        let accepts = |value| Figure::defect(String::new(), value, 0.5).is_as_good(&[1.0, 2.0]);
        assert_eq!([0.0, 2.4, 2.6, f64::NAN].map(accepts), [true, true, false, false]);
    }

    #[test]
    fn an_agreed_figure_must_lie_near_the_peers() {
        let accepts = |value| Figure::agreed(String::new(), value, 0.5).is_as_good(&[1.0, 2.0]);
        assert_eq!([0.4, 0.6, 2.4, 2.6].map(accepts), [false, true, true, false]);
    }

    #[test]
    fn a_checked_figure_fails_if_it_or_its_baseline_is_wrong() {
        let [right, wrong] = [true, false].map(|is_right| Figure::checked(String::new(), is_right));
        assert!(right.is_as_good(&[]) && right.is_as_good(&[right.value]));
        assert!(!wrong.is_as_good(&[]) && !wrong.is_as_good(&[wrong.value]));
        assert!(!right.is_as_good(&[wrong.value]));
    }

    #[test]
    fn the_worst_step_is_one_that_is_slow_in_every_run() {
        let mut kept = Outcome::NotRun;
        for steps in [[9.0, 4.0, 2.0], [1.0, 5.0, 6.0], [8.0, 8.0, 8.0]] {
            kept.keep_fastest(Outcome::Measured(Measurement::of_steps(steps.into(), Vec::new).unwrap()));
        }
        let measurement = kept.measurement().unwrap();
        assert_eq!((measurement.seconds, measurement.worst_step()), (4.0, Some(4.0)));
        assert_eq!(measurement.steps, [1.0, 4.0, 2.0]);
    }

    #[test]
    fn a_scene_that_blew_up_still_reaches_the_parent() {
        let figures = vec![Figure::agreed("height".into(), f64::NAN, f64::NAN)];
        let sent = Outcome::Measured(Measurement {
            seconds: 0.25,
            steps: vec![0.25],
            peak_bytes: 7,
            figures,
            phases: vec![0.25],
            colliders: 1,
        });
        let received = Outcome::decode(&sent.encode().to_string()).unwrap();
        let measurement = received.measurement().unwrap();
        assert_eq!((measurement.seconds, measurement.peak_bytes), (0.25, 7));
        assert!(measurement.figures[0].value.is_nan());
    }
}
