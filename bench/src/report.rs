//! Holds Riposte to the peers and the targets, and prints the result as a Markdown table.

use crate::backend::Engine;
use crate::measure::{Figure, Measurement, Outcome};
use crate::scenes::Row;

const TARGET_MEAN: f64 = 0.5;

/// Each engine's fastest run of one row.
pub struct Comparison {
    pub row: &'static Row,
    pub outcomes: Vec<(Engine, Outcome)>,
}

impl Comparison {
    fn measurement(&self, engine: Engine) -> Option<&Measurement> {
        self.outcomes.iter().find(|(candidate, _)| *candidate == engine)?.1.measurement()
    }

    fn peers(&self) -> impl Iterator<Item = &Measurement> {
        [Engine::Rapier, Engine::Box].into_iter().filter_map(|engine| self.measurement(engine))
    }

    /// An engine's time over that which the row's target refers to.
    fn ratio(&self, engine: Engine) -> Option<f64> {
        let faster_peer = self.peers().map(|peer| peer.seconds).reduce(f64::min)?;
        Some(self.measurement(engine)?.seconds / faster_peer)
    }

    /// Whether Riposte did the work as well as the peers.
    fn has_quality(&self) -> bool {
        self.measurement(Engine::Riposte).is_some_and(|ours| {
            ours.figures.iter().enumerate().all(|(index, figure)| {
                is_as_good(figure, &self.peers().map(|peer| peer.figures[index].value).collect::<Vec<_>>())
            })
        })
    }

    /// Where Riposte falls short; `None` if it was not compared.
    fn shortfalls(&self) -> Option<Vec<&'static str>> {
        let (ratio, ours) = (self.ratio(Engine::Riposte)?, self.measurement(Engine::Riposte)?);
        let larger = self.measurement(Engine::Box).is_some_and(|peer| ours.peak_bytes > peer.peak_bytes);
        let checks =
            [(ratio > self.row.target, "time"), (!self.has_quality(), "quality"), (larger, "memory")];
        Some(checks.into_iter().filter_map(|(missed, what)| missed.then_some(what)).collect())
    }

    fn line(&self, engine: Engine, outcome: &Outcome, is_first: bool) -> [String; 7] {
        let target = match self.shortfalls() {
            _ if engine != Engine::Riposte => String::new(),
            None => format!("{:.2}", self.row.target),
            Some(missed) if missed.is_empty() => format!("{:.2} met", self.row.target),
            Some(missed) => format!("{:.2} missed: {}", self.row.target, missed.join(", ")),
        };
        let measurement = outcome.measurement();
        let quality: Vec<_> = measurement.iter().flat_map(|m| &m.figures).map(|f| f.text.as_str()).collect();
        [
            if is_first { self.row.name } else { "" }.into(),
            engine.name(self.row.dim).into(),
            outcome.to_string(),
            self.ratio(engine).map(|ratio| format!("{ratio:.2}")).unwrap_or_default(),
            target,
            measurement.map(|m| format!("{:.1} MB", m.peak_bytes as f64 / 1e6)).unwrap_or_default(),
            quality.join(", "),
        ]
    }
}

/// Whether a figure lies within the peers' range, widened by its slack. NaN never does.
fn is_as_good(figure: &Figure, peers: &[f64]) -> bool {
    peers.iter().any(|peer| figure.value >= peer - figure.slack[0])
        && peers.iter().any(|peer| figure.value <= peer + figure.slack[1])
}

pub fn print_table(comparisons: &[Comparison]) {
    const IS_NUMBER: [bool; 7] = [false, false, true, true, false, true, false];
    let header = ["Scene", "Engine", "Time", "Ratio", "Target", "Peak memory", "Quality"];
    let mut lines = vec![header.map(String::from)];
    for comparison in comparisons {
        let outcomes = comparison.outcomes.iter().enumerate();
        lines
            .extend(outcomes.map(|(index, (engine, outcome))| comparison.line(*engine, outcome, index == 0)));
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

pub fn print_summary(comparisons: &[Comparison]) {
    let counted = comparisons.iter().filter(|c| c.has_quality());
    let ratios: Vec<_> = counted.filter_map(|c| c.ratio(Engine::Riposte)).collect();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_defect_may_be_smaller_than_the_peers_but_not_much_larger() {
        let accepts = |value| is_as_good(&Figure::defect(String::new(), value, 0.5), &[1.0, 2.0]);
        assert_eq!([0.0, 2.4, 2.6, f64::NAN].map(accepts), [true, true, false, false]);
    }

    #[test]
    fn an_agreed_figure_must_lie_near_the_peers() {
        let accepts = |value| is_as_good(&Figure::agreed(String::new(), value, 0.5), &[1.0, 2.0]);
        assert_eq!([0.4, 0.6, 2.4, 2.6].map(accepts), [false, true, true, false]);
    }
}
