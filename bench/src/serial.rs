//! The serial share of Riposte's step, and the speed-up that it allows on more cores than this machine has.
//!
//! A library with the feature `block-timing` divides each step for `WORKERS` threads, runs every block on one, and
//! prints the blocks' times. The stages follow one another, and the blocks of a stage are independent.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::backend::Engine;
use crate::measure::Duration;
use crate::options::Options;
use crate::scene::Dim;
use crate::scenes::Row;
use crate::{compile, docs};

pub const SCENES: [&str; 4] = ["3d-pyramid", "3d-pile", "game-ragdolls-3d", "game-debris-3d"];
const WORKERS: u32 = 16;
/// A phase is named in the table if its serial time is at least this share of the step.
const MIN_NAMED_SHARE: f64 = 0.001;

struct Stage {
    phase: String,
    workers: f64,
    /// The seconds of each block.
    blocks: Vec<f64>,
}

impl Stage {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let (phase, workers) = (words.next()?.into(), words.next()?.parse().ok()?);
        let blocks = words.map(|word| Some(word.parse::<f64>().ok()? * 1e-9)).collect::<Option<_>>()?;
        Some(Self { phase, workers, blocks })
    }

    fn work(&self) -> f64 {
        self.blocks.iter().sum()
    }

    fn longest_block(&self) -> f64 {
        self.blocks.iter().copied().fold(0.0, f64::max)
    }

    /// The time in which the longest block runs alone, even if all the others run one by one beside it.
    fn serial_time(&self) -> f64 {
        (2.0 * self.longest_block() - self.work()).max(0.0)
    }

    /// No schedule of the blocks takes less.
    fn least_time(&self) -> f64 {
        self.longest_block().max(self.work() / self.workers)
    }
}

struct Run {
    steps: usize,
    stages: Vec<Stage>,
}

impl Run {
    fn measure(backend: &Path, row: &Row, size: f32) -> Result<Self> {
        let output = Command::new(std::env::current_exe()?)
            .arg("--child")
            .arg(backend)
            .args([row.name, "--threads", &WORKERS.to_string(), "--size", &size.to_string()])
            .stderr(Stdio::inherit())
            .output()
            .context("starting a measurement")?;
        ensure!(output.status.success(), "{} failed ({})", row.name, output.status);
        let text = String::from_utf8_lossy(&output.stdout);
        let steps = text.lines().filter(|&line| line == "step").count();
        ensure!(steps > 0, "{} has no timed steps, or the library lacks `block-timing`", row.name);
        let stages = text.lines().filter_map(|line| line.strip_prefix("stage ")).map(Stage::parse);
        Ok(Self { steps, stages: stages.collect::<Option<_>>().context("reading the blocks' times")? })
    }

    /// A block does the same work in every run, so what it takes beyond its least time is the host's doing.
    fn keep_fastest(&mut self, other: &Self) -> Result<()> {
        let plan = |run: &Self| run.stages.iter().map(|stage| stage.blocks.len()).collect::<Vec<_>>();
        ensure!(plan(self) == plan(other), "two runs had different blocks");
        let least = self.stages.iter_mut().flat_map(|stage| &mut stage.blocks);
        let others = other.stages.iter().flat_map(|stage| &stage.blocks);
        least.zip(others).for_each(|(least, other)| *least = least.min(*other));
        Ok(())
    }

    fn table_line(&self, name: &str) -> String {
        let sum = |time: fn(&Stage) -> f64| self.stages.iter().map(time).sum::<f64>();
        let work = sum(Stage::work);
        let mut phases = std::collections::BTreeMap::<&str, f64>::new();
        for stage in &self.stages {
            *phases.entry(&stage.phase).or_default() += stage.serial_time() / work;
        }
        let mut phases: Vec<_> = phases.into_iter().filter(|phase| phase.1 >= MIN_NAMED_SHARE).collect();
        phases.sort_by(|a, b| b.1.total_cmp(&a.1));
        let phases: Vec<_> =
            phases.iter().map(|(name, share)| format!("{name} {:.1}", 100.0 * share)).collect();
        format!(
            "| `{name}` | {} | {:.1}% | {} | {:.1} |",
            Duration(work / self.steps as f64),
            100.0 * sum(Stage::serial_time) / work,
            phases.join(", "),
            work / sum(Stage::least_time),
        )
    }
}

pub fn report(options: &Options) -> Result<()> {
    let mut builder = compile::Builder::new(options.library.clone())?;
    let mut table = format!(
        "| Scene | All of a step's work | Serial share | By phase, in % | Speed-up bound for {WORKERS} workers |\n\
         |---|---|---|---|---|\n"
    );
    for row in &options.rows {
        ensure!(row.dim == Dim::Three, "`serial` measures only 3D scenes");
        eprintln!("{}", row.name);
        let backend = builder.backend(Engine::Riposte, row.dim)?.context("building the back end")?;
        let mut fastest = Run::measure(&backend, row, options.size)?;
        for _ in 1..options.runs {
            fastest.keep_fastest(&Run::measure(&backend, row, options.size)?)?;
        }
        writeln!(table, "{}", fastest.table_line(row.name))?;
    }
    print!("{table}");
    let Some(folder) = &options.docs else { return Ok(()) };
    ensure!(
        options.rows.len() == SCENES.len() && options.rows.iter().all(|row| SCENES.contains(&row.name)),
        "--write-docs needs the default scenes"
    );
    docs::write_group(folder, "serial", options.runs, &table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_is_serial_for_as_long_as_one_block_outlasts_the_rest() {
        let nanoseconds = |line| {
            let stage = Stage::parse(line).unwrap();
            [stage.serial_time(), stage.least_time()].map(|time| (time * 1e9).round())
        };
        assert_eq!(nanoseconds("Solver 16 70"), [70.0, 70.0]);
        assert_eq!(nanoseconds("Solver 16 10 70 20"), [40.0, 70.0]);
        assert_eq!(nanoseconds("Solver 2 30 30 20 20"), [0.0, 50.0]);
    }
}
