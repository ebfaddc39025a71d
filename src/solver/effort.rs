//! Choosing each island's substep level for the next step, from the errors that this one measured.
//!
//! A constraint's severity s is its lasting error over the tolerated one, at level 0. Level n takes n + 1 times the
//! substeps and divides s by (n + 1)². A contact that stays over 1 is promoted, within a budget. An island takes the
//! level at which
//!
//! ```text
//! (n + 1) (constraints + DIRECT_COST (direct joints + promoted contacts)) + ERROR_COST Σ (s - 1)
//! ```
//!
//! is least, where the sum is over the constraints that are still swept with s > 1. So a few overloaded contacts are
//! solved directly, and many get more substeps. The joints' errors weigh more, as the direct joints add to the work.

use super::direct;
use super::partition::JobIsland;
use crate::island::{MAX_SUBSTEP_LEVEL, SubstepLevel};
use crate::math::lanes::Lanes;
use crate::math::{Extremes, Real};

const LEVELS: usize = MAX_SUBSTEP_LEVEL as usize + 1;
/// Costs are in units of sweeping one contact. Each island pays this fixed cost for its partly filled batches.
const FIXED_COST: Real = 16.0;
const DIRECT_COST: Real = 10.0;
const ERROR_COST: Real = 20.0;
/// Another level must cost less than this fraction of the present one's.
const HYSTERESIS: Real = 0.7;
/// Severities are summed in fixed point with this scale, so that the order of the sum does not matter.
const FIXED_POINT_SCALE: Real = 16.0;
const MAX_SEVERITY: Real = 1e4;
/// An island of this many constraints or fewer has unscaled tolerances.
const SMALL_ISLAND: Real = 16.0;
/// Past this tolerance scale, an island is deep enough for its load to gather in force chains.
const PILE_TOLERANCE_SCALE: Real = 3.0;

/// In 240ths of a second: how long a wedged body is pushed at full strength, and how far that count may run on.
const TANGLED_TIME: u16 = 720;
const MAX_WEDGED_TIME: u16 = 960;
/// How fast the overlaps of a tangle are still pushed out, in length units a second. Limbs are long levers, and at five
/// times this they keep a heap squirming.
pub(super) const TANGLE_PUSH_SPEED: Real = 0.002;

/// Whether an island's overlaps have outlasted the push against them. In 2D, limbs that cross may have no way out.
#[inline(always)]
pub(super) fn is_tangled(island: &JobIsland) -> bool {
    island.level.wedged_time > TANGLED_TIME
}

/// The factor on an island's tolerated errors. In a pile of n bodies, each carries about √n others, and more in a force
/// chain. The overlap that this load needs is not an error.
#[inline(always)]
pub(super) fn tolerance_scale<L: Lanes>(constraints: L) -> L {
    let root = (constraints * L::splat(1.0 / SMALL_ISLAND)).max(L::splat(1.0)).sqrt();
    root * (root * L::splat(1.0 / PILE_TOLERANCE_SCALE)).max(L::splat(1.0)).sqrt()
}

/// The errors that one island would have at each substep level.
#[derive(Clone, Copy, Default)]
pub(super) struct IslandErrors {
    contacts: [u32; LEVELS],
    /// Σ (s - 1), in fixed point.
    contact_excess: [u64; LEVELS],
    joint_excess: [u64; LEVELS],
    has_strained_net: bool,
    direct_joints: u32,
    is_wedged: bool,
}

fn excesses(severity: Real) -> impl Iterator<Item = (usize, u64)> {
    let at = move |level: usize| severity.lesser(MAX_SEVERITY) / ((level + 1) * (level + 1)) as Real - 1.0;
    (0..LEVELS)
        .take_while(move |&level| at(level) > 0.0)
        .map(move |level| (level, (at(level) * FIXED_POINT_SCALE) as u64))
}

impl IslandErrors {
    pub fn add_contact(&mut self, severity: Real) {
        for (level, excess) in excesses(severity) {
            self.contacts[level] += 1;
            self.contact_excess[level] += excess;
        }
    }

    pub fn add_wedge(&mut self) {
        self.is_wedged = true;
    }

    pub fn count_direct_joint(&mut self) {
        self.direct_joints += 1;
    }

    pub fn add_joint(&mut self, severity: Real, is_swept: bool) {
        self.has_strained_net |= is_swept;
        excesses(severity).for_each(|(level, excess)| self.joint_excess[level] += excess);
    }

    /// The level rises at once. It falls only when a lower one has been better for a second: each change moves the
    /// equilibrium, so a level that followed a vibration would feed it.
    pub fn next_level(&self, island: &JobIsland, dt: Real) -> SubstepLevel {
        let (present, best) = (island.level, self.best_level(island));
        let elapsed = (dt * 240.0).round().greater(1.0) as u8;
        let hold = present.hold.saturating_sub(elapsed);
        let wedged_time = match self.is_wedged {
            true => present.wedged_time.saturating_add(elapsed.into()).min(MAX_WEDGED_TIME),
            false => present.wedged_time.saturating_sub(elapsed.into()),
        };
        let (level, hold) = match best {
            0 if present.level == 0 || hold == 0 => (0, 0),
            _ if best >= present.level || hold == 0 => (best, 240),
            _ => (present.level, hold),
        };
        SubstepLevel {
            has_strained_net: present.has_strained_net || self.has_strained_net,
            level,
            hold,
            wedged_time,
        }
    }

    fn best_level(&self, island: &JobIsland) -> u8 {
        let present = island.level.level;
        let cost = |level: usize| {
            let wrong = self.contacts[level];
            let budget = direct::budget(island.constraints);
            let swept = wrong.saturating_sub(budget);
            let left = self.contact_excess[level] as Real * swept as Real / wrong.max(1) as Real;
            // An island that fits its budget is promoted whole.
            let is_whole = wrong > 0 && island.constraints <= budget;
            let promoted = if is_whole { island.constraints } else { wrong - swept };
            let swept_work = FIXED_COST + island.constraints as Real;
            let joint_work = DIRECT_COST * self.direct_joints as Real;
            let work = swept_work + joint_work + DIRECT_COST * promoted as Real;
            // Only substeps lessen the joints' error, so its price rises with theirs.
            let joint_excess = self.joint_excess[level] as Real * (1.0 + joint_work / swept_work);
            (level + 1) as Real * work + ERROR_COST / FIXED_POINT_SCALE * (left + joint_excess)
        };
        let best = (0..LEVELS).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        let is_better = cost(best) < HYSTERESIS * cost(present.into());
        if is_better { best as u8 } else { present }
    }
}
