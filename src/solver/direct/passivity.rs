//! Keeping a solve from adding energy.
//!
//! Rows whose target speeds are all zero only project the velocities, which takes kinetic energy away. But rows also
//! target drifts and rebounds and give earlier impulses back, and stiffened bodies keep their spin. Where rows are
//! nearly redundant, as in a wedged heap, those targets conflict and their work has no bound. So each solve is checked:
//!
//! ```text
//! ΔK - work of motors, springs, belts and immovable sides ≤ what the drifts account for
//! ```
//!
//! Where that fails, the targets are scaled down. At a scale of zero the solve is passive.

use super::assembly::each_speed;
use super::group::{BodyState, System};
use super::matrix::Column;
use super::row::RowLaw;
use crate::joint::DOF;
use crate::math::lanes::Doubles;
use crate::math::{ANG_MATRIX_ENTRY, DIM};

/// A solve may always add the first fraction of the kinetic energy, and up to the second for its drifts.
const MIN_ENERGY_GAIN: f64 = 0.002;
const MAX_DRIFT_ENERGY_GAIN: f64 = 0.15;
/// The most that a correction turns a body in one substep, in radians. Its rows are linearised.
const MAX_CORRECTED_TURN: f64 = 0.25;

/// aᵀ M b.
#[inline(always)]
pub(super) fn product<D: Doubles>(body: &BodyState<D>, a: &Column<D>, b: &Column<D>) -> D {
    let mut sum = D::zero();
    for i in 0..DIM {
        sum += body.mass[i] * a[i] * b[i];
    }
    for i in DIM..DOF {
        for j in DIM..DOF {
            sum += body.inertia[ANG_MATRIX_ENTRY[i - DIM][j - DIM]] * a[i] * b[j];
        }
    }
    sum
}

impl<D: Doubles> System<'_, D> {
    /// Scales down the targets in the lanes of `open` that have gained too much energy, and returns those lanes. The
    /// energy of the cluster's mass at `min_speed` counts as noise.
    #[inline(always)]
    pub fn check_energy(&mut self, open: u32, min_speed: D) -> u32 {
        let (zero, half) = (D::zero(), D::splat(0.5));
        let (mut energy, mut gained) = (zero, zero);
        for (body, change) in self.bodies[..self.nodes].iter().zip(self.changes.iter()) {
            let mut middle = body.base;
            for i in 0..DOF {
                middle[i] += change[i] * half;
            }
            energy += product(body, &body.base, &body.base) * half;
            gained += product(body, change, &middle);
        }
        let noise = self.term_states[0].max_masses[1] * min_speed * min_speed;
        let least = energy * D::splat(MIN_ENERGY_GAIN) + noise;
        let open = open & D::bits(least.lt(gained) & zero.lt(self.target_scale));
        if open == 0 {
            return 0;
        }

        let (mut drifting, still) = (zero, [zero; DOF]);
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let side = |side: usize| {
                if term.bodies[side] < self.nodes { &still } else { &self.bodies[term.bodies[side]].base }
            };
            each_speed(
                (term, state),
                (self.rows, self.row_kinds),
                [side(0), side(1)],
                #[inline(always)]
                |row, kind, carried| {
                    gained -= (row.impulse - row.applied)
                        * (if kind.is_source { row.speed } else { row.drive } - carried);
                    drifting += state.max_masses[usize::from(kind.is_linear)] * row.drift * row.drift;
                },
            );
        }
        let allowed = least + drifting.min(energy * D::splat(MAX_DRIFT_ENERGY_GAIN));
        let open = open & D::bits(allowed.lt(gained));
        if open != 0 {
            self.scale_targets(open, (allowed / gained).sqrt() * half);
        }
        open
    }

    /// Multiplies the targets of these lanes by `fraction`.
    #[inline(always)]
    pub fn scale_targets(&mut self, lanes: u32, fraction: D) {
        let (lanes, zero) = (D::mask(lanes), D::zero());
        let scaled = |value: D, about: D| D::select(lanes, about + (value - about) * fraction, value);
        self.target_scale = scaled(self.target_scale, zero);
        for (row, kind) in self.rows.iter_mut().zip(self.row_kinds).filter(|(_, kind)| !kind.is_source) {
            let old_reference = row.reference;
            (row.applied, row.reference) = (scaled(row.applied, zero), scaled(row.reference, zero));
            match kind.law {
                RowLaw::Linear => {
                    row.speeds[0] = scaled(row.speeds[0], zero);
                    row.hold(&mut self.stale);
                }
                RowLaw::Range => {
                    // A damper has only its drift to lose.
                    let is_damper = row.slope.lt(row.gain);
                    let [lower, upper] = row.speeds;
                    let lost = scaled(row.drift, zero) - row.drift;
                    row.speeds = [lower + lost + (scaled(row.rebound, zero) - row.rebound), upper + lost];
                    row.rebound = scaled(row.rebound, zero);
                    row.drift += lost;
                    row.offset += row.slope * lost;
                    row.engage(lanes & !is_damper, [row.state, zero], &mut self.stale);
                }
                _ => {
                    let sticks = lanes & row.state.lt(D::splat(0.5));
                    row.offset = D::select(sticks, row.offset + (row.reference - old_reference), row.offset);
                }
            }
        }
    }

    /// The fraction of the pseudo-velocities that may be used. No body needs to move faster than the sum of the rows'
    /// corrections, each of which is at most `largest`.
    #[inline(always)]
    pub fn correction_fraction(&self, largest: D, substep: D) -> D {
        let mut squares = [D::zero(); 2];
        for (body, change) in self.bodies[..self.nodes].iter().zip(self.changes.iter()) {
            let mut own = [D::zero(); 2];
            for i in 0..DOF {
                own[usize::from(i >= DIM)] += (change[i] - body.change[i]) * (change[i] - body.change[i]);
            }
            squares = [squares[0].max(own[0]), squares[1].max(own[1])];
        }
        let most =
            [largest * D::splat(8.0 + self.terms.len() as f64), D::splat(MAX_CORRECTED_TURN) / substep];
        (most[0] / squares[0].sqrt().max(most[0])).min(most[1] / squares[1].sqrt().max(most[1]))
    }
}
