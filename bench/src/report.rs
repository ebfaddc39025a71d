//! Holds Riposte to its baselines and targets, and prints the result as a Markdown table.

use crate::backend::Engine;
use crate::measure::{Measurement, Outcome};
use crate::scenes::{Entry, Row};

const TARGET_MEAN: f64 = 0.5;

/// The fastest run of each entry of one row, in the row's order. An entry whose engine was not asked
/// for has none.
pub struct Comparison {
    pub row: &'static Row,
    pub outcomes: Vec<(Entry, Option<Outcome>)>,
}

impl Comparison {
    fn ours(&self) -> Option<&Measurement> {
        self.outcomes[0].1.as_ref()?.measurement()
    }

    fn baselines(&self) -> impl Iterator<Item = (Engine, &Measurement)> {
        let others = self.outcomes[1..].iter();
        others.filter_map(|(entry, outcome)| Some((entry.engine, outcome.as_ref()?.measurement()?)))
    }

    /// A time over that which the row's target refers to.
    fn ratio(&self, measurement: Option<&Measurement>) -> Option<f64> {
        let fastest = self.baselines().map(|(_, baseline)| baseline.seconds).reduce(f64::min)?;
        Some(measurement?.seconds / fastest)
    }

    /// Whether Riposte did the work as well as it was done in the baselines.
    fn has_quality(&self) -> bool {
        self.ours().is_some_and(|ours| {
            ours.figures.iter().enumerate().all(|(index, figure)| {
                let others = self.baselines().filter_map(|(_, baseline)| baseline.figures.get(index));
                figure.is_as_good(&others.map(|other| other.value).collect::<Vec<_>>())
            })
        })
    }

    /// Where Riposte falls short; `None` if it was not compared.
    fn shortfalls(&self) -> Option<Vec<&'static str>> {
        let (ratio, ours) = (self.ratio(self.ours())?, self.ours()?);
        let larger = self.row.is_shared
            && self
                .baselines()
                .any(|(engine, peer)| engine == Engine::Box && ours.peak_bytes > peer.peak_bytes);
        let checks =
            [(ratio > self.row.target, "time"), (!self.has_quality(), "quality"), (larger, "memory")];
        Some(checks.into_iter().filter_map(|(missed, what)| missed.then_some(what)).collect())
    }

    fn lines(&self) -> Vec<[String; 7]> {
        let outcomes = self.outcomes.iter().enumerate();
        let mut lines: Vec<_> = outcomes
            .filter_map(|(index, (entry, outcome))| Some(self.line(entry, outcome.as_ref()?, index == 0)))
            .collect();
        if let Some(first) = lines.first_mut() {
            first[0] = self.row.name.into();
        }
        lines
    }

    fn line(&self, entry: &Entry, outcome: &Outcome, is_ours: bool) -> [String; 7] {
        let target = match self.shortfalls() {
            _ if !is_ours => String::new(),
            None => format!("{:.2}", self.row.target),
            Some(missed) if missed.is_empty() => format!("{:.2} met", self.row.target),
            Some(missed) => format!("{:.2} missed: {}", self.row.target, missed.join(", ")),
        };
        let engine = entry.engine.name(self.row.dim);
        let digits = if self.row.target < 0.1 { 4 } else { 2 };
        let measurement = outcome.measurement();
        let quality: Vec<_> = measurement.iter().flat_map(|m| &m.figures).map(|f| f.text.as_str()).collect();
        [
            String::new(),
            if entry.label.is_empty() { engine.into() } else { format!("{engine}: {}", entry.label) },
            if self.row.is_shared { format!("{outcome}") } else { format!("{outcome:#}") },
            self.ratio(measurement).map(|ratio| format!("{ratio:.digits$}")).unwrap_or_default(),
            target,
            measurement.map(|m| format!("{:.1} MB", m.peak_bytes as f64 / 1e6)).unwrap_or_default(),
            quality.join(", "),
        ]
    }
}

/// The rows that all engines share with their mean, then the others.
pub fn print(comparisons: Vec<Comparison>) {
    let (shared, others): (Vec<_>, Vec<_>) = comparisons.into_iter().partition(|c| c.row.is_shared);
    print_table(&shared);
    print_summary(&shared);
    print_table(&others);
}

fn print_table(comparisons: &[Comparison]) {
    const IS_NUMBER: [bool; 7] = [false, false, true, true, false, true, false];
    let header = ["Scene", "Engine", "Time", "Ratio", "Target", "Peak memory", "Quality"];
    let mut lines = vec![header.map(String::from)];
    lines.extend(comparisons.iter().flat_map(Comparison::lines));
    if lines.len() == 1 {
        return;
    }
    let widths: [usize; 7] = std::array::from_fn(|column| {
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

fn print_summary(comparisons: &[Comparison]) {
    let counted = comparisons.iter().filter(|c| c.has_quality());
    let ratios: Vec<_> = counted.filter_map(|c| c.ratio(c.ours())).collect();
    if ratios.is_empty() {
        return;
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let met = comparisons.iter().filter_map(Comparison::shortfalls).filter(Vec::is_empty).count();
    println!(
        "Geometric mean: {mean:.2} of the faster peer's time (target {TARGET_MEAN:.2}), over the {} of {} scenes \
         that Riposte ran with the peers' quality. Targets met: {met}.\n",
        ratios.len(),
        comparisons.len(),
    );
}
