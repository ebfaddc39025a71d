//! Holds Riposte to its baselines and targets, and prints the result as a Markdown table.

use crate::backend::Engine;
use crate::measure::{Duration, Measurement, Outcome};
use crate::scenes::{Entry, Group, Row};
use crate::summary;

/// How much more memory each collider may take in a larger world. Tables grow in steps.
const MAX_MEMORY_GROWTH: f64 = 1.25;
const COLUMNS: usize = 9;

/// The fastest run of each entry of one row, in the row's order. An entry whose engine was not asked
/// for has none.
pub struct Comparison {
    pub row: &'static Row,
    pub outcomes: Vec<(Entry, Option<Outcome>)>,
}

impl Comparison {
    pub fn ours(&self) -> Option<&Measurement> {
        self.outcomes[0].1.as_ref()?.measurement()
    }

    fn baselines(&self) -> impl Iterator<Item = (&Entry, &Measurement)> + Clone {
        let others = self.outcomes[1..].iter();
        others.filter_map(|(entry, outcome)| Some((entry, outcome.as_ref()?.measurement()?)))
    }

    /// The first measurement on this engine.
    pub fn on(&self, engine: Engine) -> Option<&Measurement> {
        self.outcomes.iter().find(|(entry, _)| entry.engine == engine)?.1.as_ref()?.measurement()
    }

    /// Those that did not go wrong, or all if each did.
    fn sound_baselines(&self) -> impl Iterator<Item = (&Entry, &Measurement)> {
        preferring(self.baselines(), |(_, m)| !m.is_broken())
    }

    pub fn fastest_baseline(&self) -> Option<(&Entry, &Measurement)> {
        self.sound_baselines().min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
    }

    /// Whether the fastest baseline went wrong, so that its time means nothing.
    pub fn has_broken_baseline(&self) -> bool {
        self.fastest_baseline().is_some_and(|(_, m)| m.is_broken())
    }

    /// A time over that which the row's target refers to.
    fn ratio(&self, measurement: Option<&Measurement>) -> Option<f64> {
        Some(measurement?.seconds / self.fastest_baseline()?.1.seconds)
    }

    pub fn our_ratio(&self) -> Option<f64> {
        self.ratio(self.ours())
    }

    /// A worst step over the shortest of the baselines' worst steps.
    pub fn worst_ratio(&self, measurement: Option<&Measurement>) -> Option<f64> {
        let least = self.sound_baselines().filter_map(|(_, m)| m.worst_step()).min_by(f64::total_cmp);
        Some(measurement?.worst_step()? / least?)
    }

    pub fn misses_worst_step(&self) -> bool {
        self.row.group == Group::Game && self.worst_ratio(self.ours()).is_some_and(|ratio| ratio > 1.0)
    }

    pub fn format_ratio(&self, ratio: f64) -> String {
        format!("{ratio:.*}", if self.row.target < 0.1 { 4 } else { 2 })
    }

    /// In the larger world and in the smaller, if the row has two sizes.
    pub fn bytes_per_collider(&self) -> Option<[f64; 2]> {
        let both = [self.ours()?, self.fastest_baseline()?.1];
        (both[0].colliders > both[1].colliders)
            .then(|| both.map(|m| m.peak_bytes as f64 / m.colliders as f64))
    }

    /// Than Box does, or Rapier with soft bodies, or for each collider than in a smaller world.
    pub fn takes_more_memory(&self) -> bool {
        let exceeds = |peer| self.ours().zip(self.on(peer)).is_some_and(|(a, b)| a.peak_bytes > b.peak_bytes);
        match self.row.group {
            Group::Main | Group::Shapes | Group::Game => exceeds(Engine::Box),
            Group::Soft => exceeds(Engine::Rapier),
            Group::Scale => self.bytes_per_collider().is_some_and(|[a, b]| a > MAX_MEMORY_GROWTH * b),
            Group::Extra => false,
        }
    }

    /// Whether Riposte did the work as well as the baselines that take substeps as it does, if any ran.
    pub fn has_quality(&self) -> bool {
        self.ours().is_some_and(|ours| {
            ours.figures.iter().enumerate().all(|(index, figure)| {
                let judges = preferring(self.baselines(), |(entry, _)| entry.engine.has_substeps());
                let others = judges.filter_map(|(_, baseline)| baseline.figures.get(index));
                figure.is_as_good(&others.map(|other| other.value).collect::<Vec<_>>())
            })
        })
    }

    /// Where Riposte falls short; `None` if it was not compared.
    fn shortfalls(&self) -> Option<Vec<&'static str>> {
        let (ratio, larger) = (self.our_ratio()?, self.takes_more_memory());
        let checks = [
            (ratio > self.row.target, "time"),
            (self.misses_worst_step(), "worst step"),
            (!self.has_quality(), "quality"),
            (larger, "memory"),
        ];
        Some(checks.into_iter().filter_map(|(missed, what)| missed.then_some(what)).collect())
    }

    fn lines(&self) -> Vec<[String; COLUMNS]> {
        let outcomes = self.outcomes.iter().enumerate();
        let mut lines: Vec<_> = outcomes
            .filter_map(|(index, (entry, outcome))| Some(self.line(entry, outcome.as_ref()?, index == 0)))
            .collect();
        if let Some(first) = lines.first_mut() {
            first[0] = self.row.name.into();
        }
        lines
    }

    fn line(&self, entry: &Entry, outcome: &Outcome, is_ours: bool) -> [String; COLUMNS] {
        let target = match self.shortfalls() {
            _ if !is_ours => String::new(),
            None => format!("{:.2}", self.row.target),
            Some(missed) if missed.is_empty() => format!("{:.2} met", self.row.target),
            Some(missed) => format!("{:.2} missed: {}", self.row.target, missed.join(", ")),
        };
        let measurement = outcome.measurement();
        [
            String::new(),
            entry.describe(self.row.dim),
            outcome.to_string(),
            self.ratio(measurement).map(|ratio| self.format_ratio(ratio)).unwrap_or_default(),
            measurement
                .and_then(Measurement::worst_step)
                .map(|s| Duration(s).to_string())
                .unwrap_or_default(),
            self.worst_ratio(measurement).map(|ratio| format!("{ratio:.2}")).unwrap_or_default(),
            target,
            measurement.map(|m| format!("{:.1} MB", m.peak_bytes as f64 / 1e6)).unwrap_or_default(),
            measurement.map(Measurement::quality).unwrap_or_default(),
        ]
    }
}

/// The items that pass a test, or all if none does.
fn preferring<T>(items: impl Iterator<Item = T> + Clone, test: fn(&T) -> bool) -> impl Iterator<Item = T> {
    let has_any = items.clone().any(|item| test(&item));
    items.filter(move |item| !has_any || test(item))
}

/// A table and a summary for each group, and the phases of the classic, game and soft scenes.
pub fn print(comparisons: &[Comparison], threads: u32) {
    for group in Group::ALL {
        let members: Vec<_> = comparisons.iter().filter(|c| c.row.group == group).collect();
        print_table(&members);
        let summary = summary::describe(group, &members, threads);
        if !summary.is_empty() {
            println!("{summary}\n");
        }
        let has_phases = members.iter().filter_map(|c| c.ours()).any(|ours| !ours.phases.is_empty());
        if has_phases && matches!(group, Group::Main | Group::Game | Group::Soft) {
            println!("{}", crate::docs::phases(comparisons, group));
        }
    }
}

fn print_table(comparisons: &[&Comparison]) {
    const IS_NUMBER: [bool; COLUMNS] = [false, false, true, true, true, true, false, true, false];
    let header =
        ["Scene", "Engine", "Time", "Ratio", "Worst step", "Ratio", "Target", "Peak memory", "Quality"];
    let mut lines = vec![header.map(String::from)];
    lines.extend(comparisons.iter().flat_map(|c| c.lines()));
    if lines.len() == 1 {
        return;
    }
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].chars().count()).fold(0, usize::max)
    });
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    for line in lines {
        for ((cell, width), is_number) in line.iter().zip(widths).zip(IS_NUMBER) {
            if is_number { print!("| {cell:>width$} ") } else { print!("| {cell:width$} ") }
        }
        println!("|");
    }
    println!();
}
