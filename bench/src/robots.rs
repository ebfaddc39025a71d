//! The group `robots`: `robots/speed.py` times each model in Riposte and in MuJoCo, and this makes the table.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::compile::{in_bench, run};
use crate::docs::{bold_if, table, times};
use crate::summary::{geometric_mean, losses};

pub const NAME: &str = "robots";
const TARGET_MEAN: f64 = 1.0;
const TARGET_EACH: f64 = 1.5;

#[derive(Default)]
pub struct Setup {
    pub models: Option<PathBuf>,
    /// One that can import both engines.
    pub python: Option<PathBuf>,
}

/// Its name, then the seconds of a mean and of a worst step, in Riposte and in MuJoCo.
type Robot = (String, [f64; 2], [f64; 2]);

/// The results as Markdown, or `None` if they cannot be had on this machine.
pub fn measure(setup: &Setup, runs: u32) -> Result<Option<String>> {
    let (Some(models), Some(python)) = (&setup.models, &setup.python) else {
        let want = if setup.models.is_none() { "--robots FOLDER" } else { "Python with MuJoCo" };
        println!("Robots: not run, for want of {want}.\n");
        return Ok(None);
    };
    let text = describe(&time_all(python, models, runs).context("timing the robots")?)?;
    println!("{text}");
    Ok(Some(text))
}

fn time_all(python: &Path, models: &Path, runs: u32) -> Result<Vec<Robot>> {
    let output =
        run(Command::new(python).arg(in_bench("robots/speed.py")).arg(runs.to_string()).arg(models))?;
    // MuJoCo may print lines of its own first.
    Ok(serde_json::from_str(String::from_utf8_lossy(&output).lines().last().unwrap_or_default())?)
}

fn describe(robots: &[Robot]) -> Result<String> {
    let ratio = |(_, ours, theirs): &Robot| ours[0] / theirs[0];
    let mean = geometric_mean(robots.iter().map(ratio)).context("the folder holds no model")?;
    let mjcf: Vec<_> = robots.iter().filter(|robot| !robot.0.ends_with(".urdf")).map(ratio).collect();
    let mut text = format!(
        "The geometric mean of {} robots is {mean:.2} of MuJoCo's time, which {} the target of {TARGET_MEAN:.2}.",
        robots.len(),
        if mean <= TARGET_MEAN { "meets" } else { "misses" },
    );
    if let Some(mean) = geometric_mean(mjcf.iter().copied()).filter(|_| mjcf.len() < robots.len()) {
        text += &format!(" That of the {} MJCF robots, which have contacts, is {mean:.2}.", mjcf.len());
    }
    let lost: Vec<_> =
        robots.iter().filter(|robot| ratio(robot) > 1.0).map(|robot| robot.0.as_str()).collect();
    let line = |robot: &Robot| {
        let mut cells = vec![format!("`{}`", robot.0)];
        cells.extend([robot.1, robot.2].map(|[mean, worst]| times(mean, Some(worst))));
        cells.push(bold_if(ratio(robot) > TARGET_EACH, format!("{:.2}", ratio(robot))));
        cells.push(format!("{TARGET_EACH:.2}"));
        cells
    };
    let table = table(&["Robot", "Riposte", "MuJoCo", "Ratio", "Target"], robots.iter().map(line));
    Ok(format!("{text} {}\n\n{table}", losses(&lost)))
}
