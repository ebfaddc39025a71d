//! The rows of the benchmark, and their targets.
//!
//! A scene is a function of the dimension and of a factor on its number of objects.

mod heaps;
mod joints;
mod layout;
mod observers;
mod queries;
mod selectors;
mod sparse;
mod stacks;

use crate::backend::Engine::{self, Rapier, Riposte};
use crate::measure::Workload;
use crate::scene::Dim::{self, Three, Two};

type Build = fn(Dim, f32) -> Workload;

pub struct Row {
    pub name: &'static str,
    pub dim: Dim,
    /// The most that the first entry may take of the time of the fastest other one.
    pub target: f64,
    /// Whether all engines do the same work. Only such rows count for the mean and for memory.
    pub is_shared: bool,
    /// Whether the row takes one thread, however many are asked for.
    pub is_serial: bool,
    entries: [Option<Entry>; 3],
}

/// A line of the table: some work on one engine.
#[derive(Clone, Copy)]
pub struct Entry {
    pub engine: Engine,
    /// What sets the work apart from the rest of the row; may be empty.
    pub label: &'static str,
    pub build: Build,
}

impl Row {
    /// First the one that is held to the target.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.into_iter().flatten()
    }

    const fn serial(self) -> Self {
        Self { is_serial: true, ..self }
    }

    /// Adds a second baseline; the faster one counts.
    const fn or(self, baseline: Entry) -> Self {
        Self { entries: [self.entries[0], self.entries[1], Some(baseline)], ..self }
    }
}

const fn on(engine: Engine, label: &'static str, build: Build) -> Entry {
    Entry { engine, label, build }
}

/// Some work of Riposte's in 3D, held to a multiple of a baseline.
const fn ratio(name: &'static str, target: f64, ours: Entry, baseline: Entry) -> Row {
    let entries = [Some(ours), Some(baseline), None];
    Row { name, dim: Three, target, is_shared: false, is_serial: false, entries }
}

/// The same work on every engine.
const fn row(name: &'static str, dim: Dim, target: f64, build: Build) -> Row {
    let row = ratio(name, target, on(Riposte, "", build), on(Rapier, "", build));
    Row { dim, is_shared: true, ..row.or(on(Engine::Box, "", build)) }
}

static ROWS: &[Row] = &[
    row("3d-pyramid", Three, 0.40, stacks::pyramid),
    row("3d-many-pyramids", Three, 0.35, stacks::many_pyramids::<196>),
    row("3d-pile", Three, 0.55, heaps::pile),
    row("3d-terrain", Three, 0.55, heaps::terrain),
    row("3d-asleep", Three, 0.60, sparse::asleep),
    row("3d-movers", Three, 0.20, sparse::movers),
    row("3d-joint-grid", Three, 0.50, joints::grid),
    row("3d-rays-10k", Three, 0.45, queries::rays::<10_000>),
    row("3d-rays-100k", Three, 0.45, queries::rays::<100_000>),
    row("3d-boxes-10k", Three, 0.50, queries::boxes::<10_000>),
    row("3d-boxes-100k", Three, 0.50, queries::boxes::<100_000>),
    row("3d-balls-10k", Three, 0.35, queries::balls::<10_000>),
    row("3d-balls-100k", Three, 0.35, queries::balls::<100_000>),
    row("2d-pyramid", Two, 0.80, stacks::pyramid),
    row("2d-many-pyramids", Two, 0.70, stacks::many_pyramids::<400>),
    row("2d-tumbler", Two, 0.80, heaps::tumbler),
    row("2d-joint-grid", Two, 0.50, joints::grid),
    row("2d-rays-10k", Two, 0.50, queries::rays::<10_000>),
    row("2d-rays-100k", Two, 0.50, queries::rays::<100_000>),
    row("2d-boxes-10k", Two, 0.55, queries::boxes::<10_000>),
    row("2d-boxes-100k", Two, 0.55, queries::boxes::<100_000>),
    row("2d-balls-10k", Two, 0.40, queries::balls::<10_000>),
    row("2d-balls-100k", Two, 0.40, queries::balls::<100_000>),
    ratio(
        "extra-select-10k",
        0.40,
        on(Riposte, "tagged ball", selectors::tagged_balls::<10_000>),
        on(Rapier, "plain ball", queries::balls::<10_000>),
    )
    .or(on(Engine::Box, "plain ball", queries::balls::<10_000>)),
    ratio(
        "extra-select-100k",
        3.0,
        on(Riposte, "100k colliders", selectors::checked_tagged_balls::<100_000>),
        on(Riposte, "10k colliders", selectors::checked_tagged_balls::<10_000>),
    ),
    ratio(
        "extra-rare-tag",
        1.0 / 50.0,
        on(Riposte, "10 carry it", selectors::rare_tag),
        on(Riposte, "all carry it", selectors::common_tag),
    )
    .serial(),
    ratio(
        "extra-server-tick",
        0.25,
        on(Riposte, "setters, queries", selectors::server_tick),
        on(Rapier, "broad phase, queries", selectors::server_tick),
    ),
    ratio(
        "extra-observed-step",
        1.5,
        on(Riposte, "1,000 observers", observers::observed_movers),
        on(Riposte, "no observers", sparse::movers),
    ),
    ratio(
        "extra-set-tags",
        3.0,
        on(Riposte, "1,000 observers", observers::set_tags::<1000>),
        on(Riposte, "10 observers", observers::set_tags::<10>),
    )
    .serial(),
    ratio(
        "extra-shader",
        1.05,
        on(Riposte, "shader", heaps::shaded_pile),
        on(Riposte, "no shader", heaps::settled_pile),
    ),
    ratio(
        "extra-small-worlds",
        0.50,
        on(Riposte, "", stacks::small_worlds),
        on(Rapier, "", stacks::small_worlds),
    )
    .serial(),
    ratio(
        "extra-checkpoint",
        0.50,
        on(Riposte, "save, restore", heaps::rolled_back_pile),
        on(Riposte, "step", heaps::settled_pile),
    )
    .serial(),
    ratio("extra-multibody", 0.50, on(Riposte, "", joints::multibody), on(Rapier, "", joints::multibody)),
];

pub fn all() -> &'static [Row] {
    ROWS
}

/// The largest of some errors, or NaN if one of them is.
fn worst(errors: impl Iterator<Item = f32>) -> f64 {
    errors.map(f32::abs).max_by(f32::total_cmp).map_or(0.0, f64::from)
}
