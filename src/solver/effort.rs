//! Choosing each island's substep level for the next step, from the errors that this one measured.
//!
//! A constraint's severity s is its lasting error over the tolerated one, at level 0. Level n takes n + 1 times the
//! substeps and divides s by (n + 1)². A contact that stays over 1 is promoted, within a budget. An island takes the
//! level at which
//!
//! ```text
//! (n + 1) (constraints + DIRECT_COST promoted) + ERROR_COST Σ (s - 1)
//! ```
//!
//! is least, where the sum is over what stays wrong and swept. So a few wrong contacts are solved directly, and many
//! get more substeps.

use super::direct;
use super::partition::JobIsland;
use crate::island::{MAX_SUBSTEP_LEVEL, SubstepLevel};
use crate::math::lanes::Lanes;
use crate::math::{Extremes, Real};

const LEVELS: usize = MAX_SUBSTEP_LEVEL as usize + 1;
/// Costs are in sweeps of one contact. Each island has this one for its part-filled batches.
const FIXED_COST: Real = 16.0;
const DIRECT_COST: Real = 10.0;
const ERROR_COST: Real = 20.0;
/// Another level must cost less than this share of the present one's.
const HYSTERESIS: Real = 0.7;
/// Severities are summed as whole numbers of this many parts, so that the order of the sum does not matter.
const PARTS: Real = 16.0;
const MAX_SEVERITY: Real = 1e4;
/// An island of this many constraints or fewer has the plain tolerances.
const SMALL_ISLAND: Real = 16.0;
/// Past this leniency, an island is deep enough for its load to gather in chains of force.
const PILE_LENIENCY: Real = 3.0;

/// The factor on an island's tolerated errors. In a pile, a body carries about the root of the count of its like,
/// and one in a chain of force more. The overlap that this needs is no fault.
#[inline(always)]
pub(super) fn leniency<L: Lanes>(constraints: L) -> L {
    let root = (constraints * L::splat(1.0 / SMALL_ISLAND)).max(L::splat(1.0)).sqrt();
    root * (root * L::splat(1.0 / PILE_LENIENCY)).max(L::splat(1.0)).sqrt()
}

/// What would be wrong in one island at each level.
#[derive(Clone, Copy, Default)]
pub(super) struct Errors {
    contacts: [u32; LEVELS],
    /// Σ (s - 1), in parts.
    contact_excess: [u64; LEVELS],
    joint_excess: [u64; LEVELS],
    has_strained_net: bool,
}

fn excesses(severity: Real) -> impl Iterator<Item = (usize, u64)> {
    let at = move |level: usize| severity.lesser(MAX_SEVERITY) / ((level + 1) * (level + 1)) as Real - 1.0;
    (0..LEVELS)
        .take_while(move |&level| at(level) > 0.0)
        .map(move |level| (level, (at(level) * PARTS) as u64))
}

impl Errors {
    pub fn add_contact(&mut self, severity: Real) {
        for (level, excess) in excesses(severity) {
            self.contacts[level] += 1;
            self.contact_excess[level] += excess;
        }
    }

    pub fn add_joint(&mut self, severity: Real, is_swept: bool) {
        self.has_strained_net |= is_swept;
        excesses(severity).for_each(|(level, excess)| self.joint_excess[level] += excess);
    }

    /// The level rises at once. It falls only when a lower one has been better for a second, since each change moves
    /// the equilibrium and would feed a vibration that it followed.
    pub fn next_level(&self, island: &JobIsland, dt: Real) -> SubstepLevel {
        let (present, best) = (island.level, self.best_level(island));
        let hold = present.hold.saturating_sub((dt * 240.0).round().greater(1.0) as u8);
        let (level, hold) = match best {
            0 if present.level == 0 || hold == 0 => (0, 0),
            _ if best >= present.level || hold == 0 => (best, 240),
            _ => (present.level, hold),
        };
        SubstepLevel { has_strained_net: present.has_strained_net || self.has_strained_net, level, hold }
    }

    fn best_level(&self, island: &JobIsland) -> u8 {
        let present = island.level.level;
        let cost = |level: usize| {
            let wrong = self.contacts[level];
            let promoted = wrong.min(direct::budget(island.constraints));
            let left = self.contact_excess[level] as Real * (wrong - promoted) as Real / wrong.max(1) as Real;
            let work = FIXED_COST + island.constraints as Real + DIRECT_COST * promoted as Real;
            (level + 1) as Real * work + ERROR_COST / PARTS * (left + self.joint_excess[level] as Real)
        };
        let best = (0..LEVELS).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        let is_better = cost(best) < HYSTERESIS * cost(present.into());
        if is_better { best as u8 } else { present }
    }
}
