//! Writes the results into the manual: compact tables between markers, and the chart.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::backend::Engine;
use crate::chart;
use crate::measure::{Duration, Measurement, PHASES};
use crate::report::{Comparison, geometric_mean};
use crate::scenes::{self, Group};

/// A row's comparisons on one thread and on two. A serial row has no second.
pub type Both<'a> = (&'a Comparison, Option<&'a Comparison>);

/// Rewrites the tables of each group that was run in full.
pub fn write(folder: &Path, [one, two]: [&[Comparison]; 2], runs: u32) -> Result<()> {
    let path = folder.join("performance.md");
    let mut text = fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
    for group in Group::ALL {
        let rows: Vec<Both> = (one.iter().filter(|c| c.row.group == group))
            .map(|first| (first, two.iter().find(|c| c.row.name == first.row.name)))
            .collect();
        if rows.len() < scenes::all().iter().filter(|row| row.group == group).count() {
            eprintln!("Not all of `{}` ran, so its table stays as it is.", group.name());
            continue;
        }
        let source = format!("From `cargo xtask bench {} --runs {runs}`, on {}.", group.name(), hardware());
        let table = match group {
            Group::Main => format!(
                "{}\n\n![The ratios as bars](performance.svg)\n\n{}",
                summary(&rows),
                beside_peers(&rows)
            ),
            Group::Shapes | Group::Game => beside_peers(&rows),
            Group::Soft => beside_rapier(&rows),
            Group::Extra | Group::Scale => beside_baselines(&rows, group),
        };
        text = replace_region(&text, group.name(), &format!("{source}\n\n{table}"))?;
        if group == Group::Main {
            text = replace_region(&text, "phases", &phases(one, group))?;
            fs::write(folder.join("performance.svg"), chart::draw(&rows))?;
        }
    }
    fs::write(&path, text).with_context(|| format!("writing {}", path.display()))
}

fn replace_region(text: &str, name: &str, content: &str) -> Result<String> {
    let (start, end) = (format!("<!-- bench {name} -->"), "<!-- end -->");
    let (before, rest) = text.split_once(&start).with_context(|| format!("performance.md lacks {start}"))?;
    let (_, after) = rest.split_once(end).with_context(|| format!("{start} has no {end}"))?;
    Ok(format!("{before}{start}\n{}\n\n{end}{after}", content.trim_end()))
}

fn hardware() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cores} cores of this CPU: {}", model.map_or("unknown", |(_, name)| name))
}

fn table(header: &[&str], lines: impl Iterator<Item = Vec<String>>) -> String {
    let head = format!("| {} |\n|{}\n", header.join(" | "), "---|".repeat(header.len()));
    lines.fold(head, |text, line| text + "| " + &line.join(" | ") + " |\n")
}

fn bold_if(is_missed: bool, text: String) -> String {
    if is_missed { format!("**{text}**") } else { text }
}

fn ratio_cell(comparison: Option<&Comparison>) -> String {
    let Some(comparison) = comparison else { return String::new() };
    match comparison.our_ratio() {
        None => "not run".into(),
        Some(_) if comparison.has_broken_baseline() => "the baseline fails".into(),
        Some(ratio) if !comparison.has_quality() => format!("**{ratio:.2}, worse quality**"),
        Some(ratio) => bold_if(ratio > comparison.row.target, comparison.format_ratio(ratio)),
    }
}

fn worst_ratio_cell(comparison: Option<&Comparison>) -> String {
    let cell =
        |c: &Comparison| Some(bold_if(c.misses_worst_step(), format!("{:.2}", c.worst_ratio(c.ours())?)));
    comparison.and_then(cell).unwrap_or_default()
}

/// The mean, and the worst step if there is one.
fn time_cell(measurement: Option<&Measurement>) -> String {
    match measurement.map(|m| (Duration(m.seconds), m.worst_step())) {
        None => "not run".into(),
        Some((mean, None)) => mean.to_string(),
        Some((mean, Some(worst))) => format!("{mean} / {}", Duration(worst)),
    }
}

fn memory_cell(comparison: &Comparison, peer: Engine) -> String {
    let megabytes =
        |engine| comparison.on(engine).map_or("?".into(), |m| format!("{:.1}", m.peak_bytes as f64 / 1e6));
    bold_if(comparison.takes_more_memory(), format!("{} / {}", megabytes(Engine::Riposte), megabytes(peer)))
}

fn summary(rows: &[Both]) -> String {
    let mean = |comparisons: Vec<&Comparison>| match geometric_mean(comparisons) {
        None => "unknown".into(),
        Some((mean, count)) if count == rows.len() => format!("{mean:.2}"),
        Some((mean, count)) => format!("{mean:.2} (over the {count} scenes with the peers' quality)"),
    };
    let mut text = format!(
        "The geometric mean of the ratios is {} on one thread and {} on two.",
        mean(rows.iter().map(|row| row.0).collect()),
        mean(rows.iter().filter_map(|row| row.1).collect()),
    );
    let is_slower = |c: &Comparison| c.our_ratio().is_some_and(|ratio| ratio > 1.0);
    let slower = rows.iter().filter(|(one, two)| is_slower(one) || two.is_some_and(is_slower));
    let names: Vec<_> = slower.map(|(one, _)| format!("`{}`", one.row.name)).collect();
    _ = match names[..] {
        [] => write!(text, "\nRiposte is faster than both peers in every scene."),
        _ => write!(text, "\nRiposte is slower than a peer in {}.", names.join(", ")),
    };
    text
}

fn beside_peers(rows: &[Both]) -> String {
    let memory = "Peak MB, Riposte / Box";
    let header = [
        "Scene",
        "Riposte",
        "Rapier",
        "Box",
        "Ratio, 1 thread",
        "2 threads",
        "Worst step, 1 thread",
        "2 threads",
        "Target",
        memory,
    ];
    let line = |&(one, two): &Both| {
        let time = |engine| time_cell(one.on(engine));
        let mut cells = vec![format!("`{}`", one.row.name)];
        cells.extend(Engine::ALL.map(time));
        cells.extend([Some(one), two].map(ratio_cell));
        cells.extend([Some(one), two].map(worst_ratio_cell));
        cells.push(format!("{:.2}", one.row.target));
        cells.push(memory_cell(one, Engine::Box));
        cells
    };
    table(&header, rows.iter().map(line))
}

fn beside_rapier(rows: &[Both]) -> String {
    let header = [
        "Scene",
        "Riposte",
        "Rapier",
        "Ratio, 1 thread",
        "2 threads",
        "Target",
        "Peak MB, Riposte / Rapier",
        "Riposte's quality",
        "Rapier's",
    ];
    let line = |&(one, two): &Both| {
        let both = [Engine::Riposte, Engine::Rapier].map(|engine| one.on(engine));
        let mut cells = vec![format!("`{}`", one.row.name)];
        cells.extend(both.map(time_cell));
        cells.extend([Some(one), two].map(ratio_cell));
        cells.extend([format!("{:.2}", one.row.target), memory_cell(one, Engine::Rapier)]);
        cells.extend(both.map(|measurement| measurement.map(Measurement::quality).unwrap_or_default()));
        cells
    };
    table(&header, rows.iter().map(line))
}

fn beside_baselines(rows: &[Both], group: Group) -> String {
    let mut header = vec!["Work", "Time", "Baseline", "Its time", "Ratio, 1 thread", "2 threads", "Target"];
    if group == Group::Scale {
        header.extend(["Bytes per collider", "Notes"]);
    }
    let line = |&(one, two): &Both| {
        let (ours, baseline) = (one.ours(), one.fastest_baseline());
        let mut cells = vec![
            one.row.title.into(),
            time_cell(ours),
            baseline.map(|(entry, _)| entry.describe(one.row.dim)).unwrap_or_default(),
            baseline.map(|(_, m)| time_cell(Some(m))).unwrap_or_default(),
            ratio_cell(Some(one)),
            ratio_cell(two),
            format!("{:.2}", one.row.target),
        ];
        if group == Group::Scale {
            let bytes = one.bytes_per_collider().map(|[large, usual]| format!("{large:.0} / {usual:.0}"));
            cells.push(bold_if(one.takes_more_memory(), bytes.unwrap_or_default()));
            cells.push(ours.map(|m| m.quality()).unwrap_or_default());
        }
        cells
    };
    table(&header, rows.iter().map(line))
}

/// Riposte's mean time for each phase, in the stepping scenes of a group.
pub fn phases(comparisons: &[Comparison], group: Group) -> String {
    let lines = comparisons.iter().filter(|c| c.row.group == group).filter_map(|c| {
        let ours = c.ours().filter(|m| !m.phases.is_empty())?;
        let times = ours.phases.iter().chain([&ours.seconds]).map(|seconds| format!("{:.3}", seconds * 1e3));
        Some([format!("`{}`", c.row.name)].into_iter().chain(times).collect())
    });
    table(&[&["Milliseconds"], &PHASES[..], &["Step"]].concat(), lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_region_is_replaced() {
        let text = "a\n<!-- bench x -->\nold\n<!-- end -->\nb\n<!-- bench y -->\nkept\n<!-- end -->\n";
        let once = replace_region(text, "x", "new\n").unwrap();
        assert_eq!(once, text.replace("old", "new\n"));
        assert_eq!(replace_region(&once, "x", "new").unwrap(), once);
        assert!(replace_region(text, "z", "new").is_err());
    }

    #[test]
    fn the_manual_has_a_region_for_every_table() {
        for name in Group::ALL.map(Group::name).into_iter().chain(["phases"]) {
            replace_region(include_str!("../../docs/performance.md"), name, "").unwrap();
        }
    }
}
