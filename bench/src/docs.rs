//! Writes the results into the manual: compact tables between markers, and the chart.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::backend::Engine;
use crate::measure::{Duration, Measurement, PHASES, three_digits};
use crate::report::Comparison;
use crate::scenes::{self, Group, JOINT_GAP, OVERLAP};
use crate::{chart, robots, summary};

/// A row's comparisons on one thread and on two. A serial row has no second.
pub type Both<'a> = (&'a Comparison, Option<&'a Comparison>);

/// Rewrites the tables of each group that was run in full.
pub fn write(folder: &Path, [one, two]: [&[Comparison]; 2], runs: u32) -> Result<()> {
    for group in Group::ALL {
        let rows: Vec<Both> = (one.iter().filter(|c| c.row.group == group))
            .map(|first| (first, two.iter().find(|c| c.row.name == first.row.name)))
            .collect();
        if rows.len() < scenes::all().iter().filter(|row| row.group == group).count() {
            eprintln!("Not all of `{}` ran, so its table stays as it is.", group.name());
            continue;
        }
        let mut parts = vec![
            summary::describe(group, &rows.iter().map(|row| row.0).collect::<Vec<_>>(), 1),
            summary::describe(group, &rows.iter().filter_map(|row| row.1).collect::<Vec<_>>(), 2),
        ];
        if let Some(file) = chart::file_name(group) {
            fs::write(folder.join(file), chart::draw(&rows, group))?;
            parts.push(format!("![The ratios as bars]({file})"));
        }
        parts.push(match group {
            Group::Main | Group::Shapes | Group::Game => beside_peers(&rows, group),
            Group::Soft => beside_rapier(&rows),
            Group::Extra | Group::Scale => beside_baselines(&rows, group),
        });
        parts.retain(|part| !part.is_empty());
        write_group(folder, group.name(), runs, &parts.join("\n\n"))?;
        if group == Group::Main {
            write_region(folder, "phases", &phases(one, group))?;
        }
    }
    Ok(())
}

/// Puts a group's results between its markers, under a line that says where they are from.
pub fn write_group(folder: &Path, name: &str, runs: u32, results: &str) -> Result<()> {
    let option = if name == robots::NAME { " --robots FOLDER" } else { "" };
    let source = format!("From `cargo xtask bench {name}{option} --runs {runs}`, on {}.", hardware());
    write_region(folder, name, &format!("{source}\n\n{results}"))
}

fn write_region(folder: &Path, name: &str, content: &str) -> Result<()> {
    let path = folder.join("performance.md");
    let text = fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
    fs::write(&path, replace_region(&text, name, content)?)
        .with_context(|| format!("writing {}", path.display()))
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

pub fn table(header: &[&str], lines: impl Iterator<Item = Vec<String>>) -> String {
    let head = format!("| {} |\n|{}\n", header.join(" | "), "---|".repeat(header.len()));
    lines.fold(head, |text, line| text + "| " + &line.join(" | ") + " |\n")
}

pub fn bold_if(is_missed: bool, text: String) -> String {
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

/// A mean, and a worst step in the same unit if there is one.
pub fn times(mean: f64, worst: Option<f64>) -> String {
    let (unit, name) = Duration(mean).unit();
    let figures: Vec<_> =
        [mean].into_iter().chain(worst).map(|seconds| three_digits(seconds / unit)).collect();
    // A cell that may not break keeps a wide table's rows to one line.
    format!("{} {name}", figures.join(" / ")).replace(' ', "\u{a0}")
}

fn time_cell(measurement: Option<&Measurement>) -> String {
    measurement.map_or("not run".into(), |m| times(m.seconds, m.worst_step()))
}

/// Empty if the row is not for this engine, and in italics for the fastest peer.
fn engine_cell(comparison: &Comparison, engine: Engine) -> String {
    let cell = time_cell(comparison.on(engine));
    match comparison.fastest_baseline() {
        _ if comparison.row.entries().all(|entry| entry.engine != engine) => String::new(),
        Some((fastest, _)) if fastest.engine == engine => format!("*{cell}*"),
        _ => cell,
    }
}

/// One quality figure in millimetres: Riposte's, then the fastest peer's.
fn defect_cell(comparison: &Comparison, name: &str) -> String {
    let millimetres = |measurement: Option<&Measurement>| {
        let figure = measurement?.figures.iter().find(|figure| figure.text.starts_with(name))?;
        Some(format!("{:.*}", usize::from(figure.value < 0.01), figure.value * 1e3))
    };
    let peer = comparison.fastest_baseline().map(|(_, measurement)| measurement);
    let both = millimetres(comparison.ours()).zip(millimetres(peer));
    both.map(|(ours, theirs)| format!("{ours} / {theirs}")).unwrap_or_default()
}

fn memory_cell(comparison: &Comparison, peer: Engine) -> String {
    let megabytes =
        |engine| comparison.on(engine).map_or("?".into(), |m| format!("{:.1}", m.peak_bytes as f64 / 1e6));
    bold_if(comparison.takes_more_memory(), format!("{} / {}", megabytes(Engine::Riposte), megabytes(peer)))
}

fn beside_peers(rows: &[Both], group: Group) -> String {
    let mut header = vec!["Scene", "Riposte", "Rapier", "Box", "Jolt", "PhysX"];
    header.extend(["Ratio, 1 thread", "2 threads", "Target", "Peak MB, Riposte / Box"]);
    let mut key = String::from("A time is the mean, then the worst step. The fastest peer is in italics.");
    if group == Group::Game {
        header.extend(["Worst-step ratio, 1 / 2 threads", "Joint gap, mm", "Overlap, mm"]);
        key += " A gap or an overlap is Riposte's, then that peer's.";
    }
    let line = |&(one, two): &Both| {
        let mut cells = vec![format!("`{}`", one.row.name)];
        cells.extend(Engine::ALL.map(|engine| engine_cell(one, engine)));
        cells.extend([Some(one), two].map(ratio_cell));
        cells.extend([format!("{:.2}", one.row.target), memory_cell(one, Engine::Box)]);
        if group == Group::Game {
            let worst = [Some(one), two].map(worst_ratio_cell);
            cells.push(if worst[0].is_empty() { String::new() } else { worst.join(" / ") });
            cells.extend([JOINT_GAP, OVERLAP].map(|name| defect_cell(one, name)));
        }
        cells
    };
    format!("{key}\n\n{}", table(&header, rows.iter().map(line)))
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
        for name in Group::ALL.map(Group::name).into_iter().chain(["phases", robots::NAME]) {
            replace_region(include_str!("../../docs/performance.md"), name, "").unwrap();
        }
    }
}
