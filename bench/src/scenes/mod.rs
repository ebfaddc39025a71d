//! The rows of the benchmark, and their targets.
//!
//! A scene is a function of the dimension and of a factor on its number of objects.

mod heaps;
mod joints;
mod layout;
mod queries;
mod sparse;
mod stacks;

use crate::measure::Workload;
use crate::scene::Dim::{self, Three, Two};

pub struct Row {
    pub name: &'static str,
    pub dim: Dim,
    /// The most that Riposte may take of the faster peer's time.
    pub target: f64,
    build: fn(Dim, f32) -> Workload,
}

impl Row {
    pub fn workload(&self, size: f32) -> Workload {
        (self.build)(self.dim, size)
    }
}

const fn row(name: &'static str, dim: Dim, target: f64, build: fn(Dim, f32) -> Workload) -> Row {
    Row { name, dim, target, build }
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
];

pub fn all() -> &'static [Row] {
    ROWS
}

/// The largest of some errors, or NaN if one of them is.
fn worst(errors: impl Iterator<Item = f32>) -> f64 {
    errors.map(f32::abs).max_by(f32::total_cmp).map_or(0.0, f64::from)
}
