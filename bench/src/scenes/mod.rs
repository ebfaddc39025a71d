//! The rows of the benchmark, and their targets.
//!
//! A scene is a function of the dimension and of a factor on its number of objects.

mod game;
mod heaps;
mod joints;
mod layout;
mod level;
mod meshes;
mod observers;
mod overlap;
mod queries;
mod ragdoll;
mod scale;
mod selectors;
mod server;
mod soft;
mod sparse;
mod stacks;
mod surface;
mod variants;

pub use game::{JOINT_GAP, OVERLAP};

use crate::backend::Engine::{self, Jolt, PhysX, Rapier, Riposte};
use crate::measure::Workload;
use crate::scene::Dim::{self, Three, Two};

const MILLION: u32 = 1_000_000;

type Build = fn(Dim, f32) -> Workload;

/// Each has a table of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    /// The same work on every engine.
    Main,
    /// Some of those with other shapes.
    Shapes,
    /// Scenes like a game's, whose worst step is held to the peers' too.
    Game,
    /// Soft bodies, which Box lacks.
    Soft,
    Extra,
    Scale,
}

impl Group {
    pub const ALL: [Self; 6] = [Self::Main, Self::Shapes, Self::Game, Self::Soft, Self::Extra, Self::Scale];

    pub fn name(self) -> &'static str {
        ["main", "shapes", "game", "soft", "extra", "scale"][self as usize]
    }

    /// Whether each row is the same work on several engines, so that a mean of their ratios says something.
    pub fn is_beside_peers(self) -> bool {
        !matches!(self, Self::Extra | Self::Scale)
    }

    /// For the geometric mean of its ratios.
    pub fn target_mean(self) -> Option<f64> {
        match self {
            Self::Main => Some(0.40),
            Self::Game => Some(0.65),
            Self::Soft => Some(0.35),
            Self::Shapes | Self::Extra | Self::Scale => None,
        }
    }
}

pub struct Row {
    pub name: &'static str,
    /// What the manual calls it.
    pub title: &'static str,
    pub group: Group,
    pub dim: Dim,
    /// The most that the first entry may take of the time of the fastest other one.
    pub target: f64,
    /// Whether the row takes one thread, however many are asked for.
    pub is_serial: bool,
    entries: [Option<Entry>; Engine::ALL.len()],
}

/// A line of the table: some work on one engine.
#[derive(Clone, Copy)]
pub struct Entry {
    pub engine: Engine,
    /// What sets the work apart from the rest of the row; may be empty.
    pub label: &'static str,
    pub build: Build,
}

impl Entry {
    pub fn describe(&self, dim: Dim) -> String {
        let engine = self.engine.name(dim);
        if self.label.is_empty() { engine.into() } else { format!("{engine}: {}", self.label) }
    }
}

impl Row {
    /// First the one that is held to the target.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.into_iter().flatten()
    }

    const fn serial(self) -> Self {
        Self { is_serial: true, ..self }
    }

    const fn without(mut self, engine: Engine) -> Self {
        let mut index = 0;
        while index < self.entries.len() {
            if matches!(self.entries[index], Some(entry) if entry.engine as u8 == engine as u8) {
                self.entries[index] = None;
            }
            index += 1;
        }
        self
    }

    /// Adds a baseline; the fastest one counts.
    const fn or(mut self, baseline: Entry) -> Self {
        let mut free = 0;
        while self.entries[free].is_some() {
            free += 1;
        }
        self.entries[free] = Some(baseline);
        self
    }
}

const fn on(engine: Engine, label: &'static str, build: Build) -> Entry {
    Entry { engine, label, build }
}

/// Some work of Riposte's in 3D, held to a multiple of a baseline.
const fn ratio(name: &'static str, title: &'static str, target: f64, ours: Entry, baseline: Entry) -> Row {
    let entries = [Some(ours), Some(baseline), None, None, None];
    Row { name, title, group: Group::Extra, dim: Three, target, is_serial: false, entries }
}

/// The same work on every engine.
const fn row(name: &'static str, dim: Dim, target: f64, build: Build) -> Row {
    let row = ratio(name, name, target, on(Riposte, "", build), on(Rapier, "", build));
    let row = Row { dim, group: Group::Main, ..row.or(on(Engine::Box, "", build)) };
    match dim {
        Two => row,
        Three => row.or(on(Jolt, "", build)).or(on(PhysX, "", build)),
    }
}

/// A scene with other shapes, in which Riposte must be no slower than a peer.
const fn variant(name: &'static str, dim: Dim, build: Build) -> Row {
    Row { group: Group::Shapes, ..row(name, dim, 1.0, build) }
}

const fn game(name: &'static str, dim: Dim, target: f64, build: Build) -> Row {
    Row { group: Group::Game, ..row(name, dim, target, build) }
}

const fn beside_rapier(name: &'static str, dim: Dim, target: f64, build: Build) -> Row {
    Row {
        dim,
        group: Group::Soft,
        ..ratio(name, name, target, on(Riposte, "", build), on(Rapier, "", build))
    }
}

/// Riposte on some work, held to a multiple of its time in the easier case that `label` names.
const fn scale(
    name: &'static str,
    title: &'static str,
    target: f64,
    label: &'static str,
    builds: [Build; 2],
) -> Row {
    let row = ratio(name, title, target, on(Riposte, "", builds[0]), on(Riposte, label, builds[1]));
    Row { group: Group::Scale, ..row }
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
    variant("shapes-hull-pyramids-3d", Three, variants::hull_pyramids),
    variant("shapes-box-pile-3d", Three, variants::box_pile),
    variant("shapes-box-grid-3d", Three, variants::box_grid),
    variant("shapes-hull-pyramids-2d", Two, variants::hull_pyramids),
    variant("shapes-round-tumbler-2d", Two, variants::round_tumbler),
    variant("shapes-box-grid-2d", Two, variants::box_grid),
    variant("shapes-movers-2d", Two, variants::capsule_movers),
    game("game-ragdolls-3d", Three, 0.65, game::ragdolls),
    // PhysX's chains come apart.
    game("game-chains-3d", Three, 0.50, game::chains).without(PhysX),
    game("game-furniture-3d", Three, 0.80, game::furniture),
    game("game-barrels-3d", Three, 0.70, game::barrels),
    game("game-rocks-3d", Three, 0.60, game::rocks),
    game("game-debris-3d", Three, 0.70, game::debris),
    game("game-projectiles-3d", Three, 0.70, game::projectiles),
    game("game-small-world-3d", Three, 0.70, game::small_world),
    game("game-mesh-build-3d", Three, 0.60, meshes::build),
    game("game-mesh-rays-3d", Three, 0.65, meshes::rays),
    game("game-mesh-sweeps-3d", Three, 0.65, meshes::sweeps),
    game("game-ragdolls-2d", Two, 0.65, game::ragdolls),
    game("game-chains-2d", Two, 0.50, game::chains),
    beside_rapier("soft-drape-3d", Three, 0.33, soft::drape),
    beside_rapier("soft-fold-3d", Three, 0.33, soft::fold),
    beside_rapier("soft-jellies-3d", Three, 0.33, soft::jellies),
    beside_rapier("soft-large-3d", Three, 0.33, soft::large),
    beside_rapier("soft-beam-3d", Three, 0.40, soft::beam),
    beside_rapier("soft-ropes-3d", Three, 0.33, soft::ropes),
    beside_rapier("soft-blobs-2d", Two, 0.33, soft::blobs),
    ratio(
        "extra-select-10k",
        "Tagged ball selector, 10,000 colliders",
        0.40,
        on(Riposte, "tagged ball", selectors::tagged_balls::<10_000>),
        on(Rapier, "plain ball", queries::balls::<10_000>),
    )
    .or(on(Engine::Box, "plain ball", queries::balls::<10_000>))
    .or(on(Jolt, "plain ball", queries::balls::<10_000>))
    .or(on(PhysX, "plain ball", queries::balls::<10_000>)),
    ratio(
        "extra-select-100k",
        "The same among 100,000",
        3.0,
        on(Riposte, "100k colliders", selectors::checked_tagged_balls::<100_000>),
        on(Riposte, "10k colliders", selectors::checked_tagged_balls::<10_000>),
    ),
    ratio(
        "extra-rare-tag",
        "A tag that 10 of 100,000 carry",
        1.0 / 50.0,
        on(Riposte, "10 carry it", selectors::rare_tag),
        on(Riposte, "all carry it", selectors::common_tag),
    )
    .serial(),
    ratio(
        "extra-server-tick",
        "Server tick",
        0.25,
        on(Riposte, "setters, queries", selectors::server_tick),
        on(Rapier, "broad phase, queries", selectors::server_tick),
    ),
    ratio(
        "extra-observed-step",
        "Step with 1,000 observers",
        1.5,
        on(Riposte, "1,000 observers", observers::observed_movers),
        on(Riposte, "no observers", sparse::movers),
    ),
    ratio(
        "extra-set-tags",
        "`SetTags` with 1,000 far observers",
        3.0,
        on(Riposte, "1,000 observers", observers::set_tags::<1000>),
        on(Riposte, "10 observers", observers::set_tags::<10>),
    )
    .serial(),
    ratio(
        "extra-shader",
        "Settled pile with a pair shader",
        1.05,
        on(Riposte, "shader", heaps::shaded_pile),
        on(Riposte, "no shader", heaps::settled_pile),
    ),
    ratio(
        "extra-small-worlds",
        "2,000 small worlds",
        0.50,
        on(Riposte, "", stacks::small_worlds),
        on(Rapier, "", stacks::small_worlds),
    )
    .serial(),
    ratio(
        "extra-checkpoint",
        "A step of the settled pile between a save and a restore",
        1.50,
        on(Riposte, "save, step, restore", heaps::rolled_back_pile),
        on(Riposte, "step", heaps::settled_pile),
    )
    .serial(),
    ratio(
        "extra-level-checkpoint",
        "A save and a restore among 100,000 fixed or sleeping colliders",
        2.0,
        on(Riposte, "100,000", server::checkpoint::<100_000>),
        on(Riposte, "among none", server::checkpoint::<0>),
    )
    .serial(),
    ratio(
        "extra-past-ray",
        "A ray between two past ticks",
        3.0,
        on(Riposte, "past", server::rays::<true>),
        on(Riposte, "present", server::rays::<false>),
    )
    .serial(),
    ratio(
        "extra-terrain-edit",
        "Editing 8 x 8 heights of 2,048 x 2,048, with 2,000 sleepers",
        3.0,
        on(Riposte, "2,048 x 2,048", level::terrain_edit::<2048, 2000>),
        on(Riposte, "128 x 128", level::terrain_edit::<128, 0>),
    )
    .serial(),
    ratio(
        "extra-shape-load",
        "Loading a mesh of a million triangles",
        0.10,
        on(Riposte, "load", meshes::make_shape::<true>),
        on(Riposte, "build", meshes::make_shape::<false>),
    )
    .serial(),
    ratio(
        "extra-multibody",
        "A multibody of 100 links",
        0.50,
        on(Riposte, "", joints::multibody),
        on(Rapier, "", joints::multibody),
    ),
    ratio(
        "extra-short-multibody",
        "A multibody of 50 links",
        0.50,
        on(Riposte, "", joints::short_multibody),
        on(Rapier, "", joints::short_multibody),
    ),
    scale(
        "scale-pyramid",
        "A pyramid of 50,000, per box",
        1.5,
        "5,050",
        [scale::pyramid::<10>, scale::pyramid::<1>],
    ),
    scale("scale-pile", "A pile of 20,000, per body", 1.5, "2,000", [scale::pile::<10>, scale::pile::<1>]),
    scale(
        "scale-asleep",
        "A step among a million fixed and asleep",
        1.5,
        "50,000",
        [scale::asleep::<20>, scale::asleep::<1>],
    ),
    scale(
        "scale-rays",
        "A ray among a million",
        3.0,
        "100,000",
        [scale::rays::<MILLION>, scale::rays::<100_000>],
    ),
    scale(
        "scale-balls",
        "A ball overlap among a million",
        3.0,
        "100,000",
        [scale::balls::<MILLION>, scale::balls::<100_000>],
    ),
    scale(
        "scale-insert",
        "Inserting one among a million",
        3.0,
        "10,000",
        [scale::insert::<MILLION>, scale::insert::<10_000>],
    )
    .serial(),
    scale(
        "scale-teleport",
        "Teleporting one among a million",
        3.0,
        "10,000",
        [scale::teleport::<MILLION>, scale::teleport::<10_000>],
    )
    .serial(),
    scale(
        "scale-remove",
        "Removing one among a million",
        3.0,
        "10,000",
        [scale::remove::<MILLION>, scale::remove::<10_000>],
    )
    .serial(),
    Row {
        title: "Loading a million, a step and 100 queries",
        group: Group::Scale,
        ..row("scale-load", Three, 1.0, scale::load)
    },
    scale(
        "scale-getter",
        "A getter, while another thread reads",
        1.5,
        "alone",
        [scale::getter::<1>, scale::getter::<0>],
    )
    .serial(),
];

pub fn all() -> &'static [Row] {
    ROWS
}

/// The largest of some errors, or NaN if one of them is.
fn worst(errors: impl Iterator<Item = f32>) -> f64 {
    errors.map(f32::abs).max_by(f32::total_cmp).map_or(0.0, f64::from)
}
