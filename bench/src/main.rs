//! Times Riposte beside Rapier, Box2D, Box3D, Jolt, PhysX and MuJoCo. `README.md` gives the method.
//!
//! The harness builds the back ends, then starts itself again for each measurement, so that every
//! engine gets a fresh heap and a peak memory of its own.

mod backend;
mod chart;
mod compile;
mod cpp_peers;
mod docs;
mod measure;
mod options;
#[path = "../backends/records.rs"]
mod records;
mod report;
mod robots;
mod scene;
mod scenes;
mod serial;
mod summary;

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use measure::Outcome;
use options::{Options, Request};
use report::Comparison;
use scenes::Row;

fn main() -> Result<()> {
    match options::parse()? {
        Request::Help => print!("{}", options::USAGE),
        Request::List => scenes::all().iter().for_each(|row| println!("{}", row.name)),
        Request::Compare(options) => {
            if !options.rows.is_empty() {
                compare(&options)?;
            }
            compare_robots(&options)?;
        }
        Request::Serial(options) => serial::report(&options)?,
        Request::Child { backend, entry, dim, threads, size } => {
            println!("{}", measure::run(&backend, &(entry.build)(dim, size), threads)?.encode());
        }
    }
    Ok(())
}

fn compare(options: &Options) -> Result<()> {
    let mut builder = compile::Builder::new(options.library.clone())?;
    let mut lineups = Vec::new();
    for row in &options.rows {
        let mut lineup = Vec::new();
        for (index, entry) in row.entries().enumerate() {
            if options.engines.contains(&entry.engine) {
                lineup.push((index, builder.backend(entry.engine, row.dim)?));
            }
        }
        lineups.push(lineup);
    }

    let mut failures = 0;
    let mut passes = Vec::new();
    for &threads in &options.threads {
        let mut comparisons = Vec::new();
        for (index, (row, lineup)) in options.rows.iter().zip(&lineups).enumerate() {
            if row.is_serial && !passes.is_empty() {
                continue;
            }
            let threads = if row.is_serial { 1 } else { threads };
            let mut outcomes: Vec<_> = row.entries().map(|entry| (entry, None)).collect();
            for run in 1..=options.runs {
                let (count, runs) = (options.rows.len(), options.runs);
                eprint!("[{}/{count}] {}, threads {threads}, run {run}/{runs}:", index + 1, row.name);
                for (place, backend) in lineup {
                    let (entry, best) = &mut outcomes[*place];
                    let outcome = match backend {
                        Some(backend) => measure_in_child(backend, row, *place, threads, options.size)?,
                        None => Outcome::NotRun,
                    };
                    eprint!("  {} {outcome}", entry.engine.name(row.dim));
                    failures += usize::from(matches!(outcome, Outcome::Failed));
                    best.get_or_insert(Outcome::NotRun).keep_fastest(outcome);
                }
                eprintln!();
            }
            comparisons.push(Comparison { row, outcomes });
        }
        println!("Threads: {threads}. Size: {}. Fastest of {}.\n", options.size, options.runs);
        report::print(&comparisons, threads);
        passes.push(comparisons);
    }
    ensure!(failures == 0, "{failures} runs failed");
    if let (Some(folder), [one, two]) = (&options.docs, &passes[..]) {
        docs::write(folder, [one, two], options.runs)?;
    }
    Ok(())
}

fn compare_robots(options: &Options) -> Result<()> {
    let Some(setup) = &options.robots else { return Ok(()) };
    match (robots::measure(setup, options.runs)?, &options.docs) {
        (Some(results), Some(folder)) => docs::write_group(folder, robots::NAME, options.runs, &results),
        _ => Ok(()),
    }
}

fn measure_in_child(backend: &Path, row: &Row, entry: usize, threads: u32, size: f32) -> Result<Outcome> {
    let output = Command::new(std::env::current_exe()?)
        .arg("--child")
        .arg(backend)
        .args([row.name, "--entry", &entry.to_string()])
        .args(["--threads", &threads.to_string(), "--size", &size.to_string()])
        .stderr(Stdio::inherit())
        .output()
        .context("starting a measurement")?;
    if !output.status.success() {
        eprint!("  ({})", output.status);
        return Ok(Outcome::Failed);
    }
    // An engine may print lines of its own first.
    let text = String::from_utf8_lossy(&output.stdout);
    Outcome::decode(text.lines().last().unwrap_or_default())
}
