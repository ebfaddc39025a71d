//! Solving a group: assemble and factor H, solve for the changes of velocity, and update the active set (the piece that
//! each row is on) until it stops changing.

use super::ball::Ball;
use super::group::{RowLayout, System, Term, TermState};
use super::row::{ActiveSetPhase, DirectRow, FrictionBlock, RowLaw, Tolerance};
use super::{DirectContext, Pass};
use crate::joint::DOF;
use crate::math::coords::{TANGENTS, TWISTS};
use crate::math::lanes::{Doubles, Lanes};
use crate::math::{ANG_MATRIX_ENTRY, DIM};

/// Rows change pieces freely for `FREE_ITERATIONS`, and a solve takes at most `MAX_ITERATIONS`.
const FREE_ITERATIONS: usize = 5;
const MAX_ITERATIONS: usize = 14;
/// In this many iterations at the end, range rows may only release.
const RELEASING_ITERATIONS: usize = 3;
/// The speed, in length units a second, by which a row may miss its law.
const SPEED_TOLERANCE: f64 = 1e-4;
/// The fraction by which friction may miss its bound. It grows with each late iteration, and the next solve goes on
/// from there.
const FRICTION_TOLERANCE: f64 = 0.01;
/// A cluster whose corrections would all move less than this in a substep, in length units, skips them.
const MIN_CORRECTION: f64 = 1e-5;

/// The friction bound of a contact's row number `row`, from the points' normal impulses.
#[inline(always)]
fn friction_limit<D: Doubles>(term: &Term, state: &TermState<D>, rows: &[DirectRow<D>], row: usize) -> D {
    let RowLayout::Contact { points, .. } = term.row_layout else { return D::zero() };
    let (points, row) = (&rows[..points as usize], row - points as usize);
    let mut sum = D::zero();
    for (point, &radius) in points.iter().zip(&state.radii) {
        let impulse = point.impulse.max(D::zero());
        sum += if TWISTS > 0 && row == TANGENTS { impulse * radius } else { impulse };
    }
    sum * if row < TANGENTS + TWISTS { state.friction } else { state.rolling }
}

/// What stays the same through one solve.
struct SolveParams<D> {
    substep: D,
    speed_tolerance: D,
    is_biased: bool,
    /// Whether the pseudo-velocities are being solved for. They keep the friction that the velocities have.
    is_correction: bool,
}

impl<D: Doubles> System<'_, D> {
    /// Finds the velocities, and before a move the pseudo-velocities too.
    #[inline(always)]
    pub fn solve<L: Lanes>(&mut self, context: &DirectContext<L>, pass: Pass, is_fresh: bool) {
        let constants = context.constants;
        let unit = constants.length_unit as f64;
        let mut params = SolveParams {
            is_correction: false,
            substep: D::splat(constants.substep as f64),
            speed_tolerance: D::splat(SPEED_TOLERANCE * unit),
            is_biased: pass.is_biased(),
        };
        self.load_velocities(context, pass);
        let correction = self.load_laws(context, pass);
        self.guess_active_set(&params, is_fresh);
        let mut has_previous = !params.is_biased;
        let corrected = D::bits(D::splat(MIN_CORRECTION * unit).lt(correction * params.substep)) & self.live;
        let is_final = pass == Pass::Biased;
        for round in 0..1 + usize::from(is_final && corrected != 0) {
            if round > 0 {
                self.add_corrections(D::mask(corrected));
                params.is_correction = true;
            }
            self.iterate(context, &params, if round == 0 { self.live } else { corrected }, &mut has_previous);
            self.zero_locked_axes();
            if round > 0 {
                break;
            }
            for (body, change) in self.bodies.iter_mut().zip(self.changes.iter()) {
                (body.change, body.kept_tension) = (*change, body.tension);
            }
            for state in self.term_states.iter_mut() {
                state.kept_tension = state.tension;
            }
            for row in self.rows.iter_mut() {
                (row.kept, row.kept_speed) = (row.impulse, row.speed);
            }
            self.store_velocities(context, pass);
            self.store_impulses(context, pass);
        }
        if is_final {
            let fraction =
                if corrected != 0 { self.correction_fraction(correction, params.substep) } else { D::zero() };
            self.store_pseudo_velocities(context, corrected, fraction);
        }
    }

    #[inline(always)]
    fn tolerance(state: &TermState<D>, params: &SolveParams<D>, is_linear: bool) -> Tolerance<D> {
        let speed = if is_linear { params.speed_tolerance } else { D::splat(SPEED_TOLERANCE) };
        Tolerance {
            speed,
            impulse: speed * state.min_masses[usize::from(is_linear)],
            fraction: D::splat(FRICTION_TOLERANCE),
        }
    }

    #[inline(always)]
    fn guess_active_set(&mut self, params: &SolveParams<D>, is_fresh: bool) {
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let (rows, kinds) = (&mut self.rows[term.rows.clone()], &self.row_kinds[term.rows.clone()]);
            if is_fresh {
                for row in rows.iter_mut() {
                    row.kept_speed = row.base_speed;
                }
            }
            for (r, kind) in kinds.iter().enumerate() {
                match kind.law {
                    RowLaw::Linear if term.is_transverse(r) => {}
                    RowLaw::Linear => rows[r].hold(&mut self.stale),
                    RowLaw::Range => {
                        let tolerance = Self::tolerance(state, params, kind.is_linear);
                        let touching = is_fresh.then_some(tolerance.speed * D::splat(10.0));
                        rows[r].guess_range(touching, &tolerance, &mut self.stale);
                    }
                    RowLaw::Bounded => rows[r].guess_bounded(&mut self.stale),
                    RowLaw::Friction(count) => {
                        let (limit, mass) = (
                            friction_limit(term, state, rows, r),
                            state.max_masses[usize::from(kind.is_linear)],
                        );
                        FrictionBlock(&mut rows[r..r + count as usize]).guess(limit, mass, &mut self.stale);
                    }
                    RowLaw::Ball if term.rows.start + r == term.ball.start => {
                        Ball(&mut rows[r..r + term.ball.len()]).guess(&mut self.stale)
                    }
                    RowLaw::FrictionEnd | RowLaw::Ball => {}
                }
            }
        }
    }

    /// Turns the solved problem into the one for the velocities plus the pseudo-velocities. Friction's slope is capped
    /// at the cluster's mass, so that it keeps bodies from creeping but does not jam them.
    #[inline(always)]
    fn add_corrections(&mut self, lanes: D::Mask) {
        let zero = D::zero();
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            for r in term.rows.clone() {
                let (row, kind) = (&mut self.rows[r], self.row_kinds[r]);
                match kind.law {
                    RowLaw::Linear => row.offset += row.slope * row.correction,
                    RowLaw::Range => {
                        let (is_short, is_over) = (zero.lt(row.correction), row.correction.lt(zero));
                        row.speeds = [
                            row.speeds[0] + row.correction.max(zero),
                            row.speeds[1] + row.correction.min(zero),
                        ];
                        let (is_short, is_over) =
                            (is_short & row.speed.lt(row.speeds[0]), is_over & row.speeds[1].lt(row.speed));
                        let state = D::select(is_short, D::splat(1.0), D::splat(-1.0));
                        row.engage(lanes & (is_short | is_over), [state, zero], &mut self.stale);
                    }
                    RowLaw::Bounded | RowLaw::Ball => {}
                    RowLaw::Friction(_) | RowLaw::FrictionEnd => {
                        let slope = row.slope.min(state.max_masses[usize::from(kind.is_linear)]);
                        row.set_piece(lanes, slope, row.impulse + slope * row.speed, &mut self.stale);
                    }
                }
            }
        }
    }

    /// `open` are the lanes to iterate. A lane that has converged keeps its active set, and so its result.
    #[inline(always)]
    fn iterate<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        params: &SolveParams<D>,
        mut open: u32,
        has_previous: &mut bool,
    ) {
        for iteration in 1..=MAX_ITERATIONS {
            if !*has_previous && self.is_stiffened() {
                self.load_previous_velocities(context);
                *has_previous = true;
            }
            self.set_transverse_rows(params.substep, params.is_biased);
            if std::mem::take(&mut self.stale) != 0 {
                self.factor();
            }
            self.start_right_hand_side(params.substep, params.is_biased);
            self.add_row_impulses();
            self.matrix.solve(&mut self.changes[..self.nodes]);
            self.evaluate();
            self.measure_tension(params.substep);
            let phase = match iteration {
                MAX_ITERATIONS => break,
                _ if iteration + 1 == MAX_ITERATIONS => ActiveSetPhase::Last,
                _ if iteration + RELEASING_ITERATIONS >= MAX_ITERATIONS => ActiveSetPhase::Releasing,
                _ if iteration >= FREE_ITERATIONS => ActiveSetPhase::Tightening,
                _ => ActiveSetPhase::Free,
            };
            let [ranges, others] = self.update_active_set(
                params,
                D::mask(open),
                phase,
                FRICTION_TOLERANCE * (iteration.max(3) - 2).pow(2) as f64,
            );
            // While range rows still switch, the impulses may be far from any that the solve will end with.
            let settled = if phase < ActiveSetPhase::Last { open & !ranges } else { open };
            let mut moved = ranges | others | self.update_stiffening(D::mask(settled));
            if !params.is_correction {
                let is_last = phase == ActiveSetPhase::Last;
                let gaining = self.check_energy(
                    if is_last { open } else { open & !moved },
                    params.speed_tolerance * D::splat(10.0),
                );
                if is_last && gaining != 0 {
                    self.scale_targets(gaining, D::zero());
                }
                moved |= gaining;
            }
            open = moved;
            if open == 0 {
                break;
            }
        }
    }

    /// Makes the changes along locked axes exactly zero.
    #[inline(always)]
    fn zero_locked_axes(&mut self) {
        let heavy = D::splat(0.5 * super::load::IMMOVABLE);
        for (body, change) in self.bodies[..self.nodes].iter().zip(self.changes.iter_mut()) {
            for i in 0..DOF {
                let mass =
                    if i < DIM { body.mass[i] } else { body.inertia[ANG_MATRIX_ENTRY[i - DIM][i - DIM]] };
                change[i] = D::select(mass.lt(heavy), change[i], D::zero());
            }
        }
    }

    /// The lanes in which a range row pulls: its impulse has the wrong sign.
    #[inline(always)]
    fn pulls(&self, params: &SolveParams<D>) -> D::Mask {
        let mut lanes = D::mask(0);
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            for r in term.rows.clone() {
                let (row, kind) = (&self.rows[r], self.row_kinds[r]);
                if kind.law == RowLaw::Range {
                    lanes = lanes
                        | (row.impulse * row.state)
                            .lt(-Self::tolerance(state, params, kind.is_linear).impulse);
                }
            }
        }
        lanes
    }

    /// Returns the lanes of `open` in which a range row has switched, and those in which any other piece has changed.
    #[inline(always)]
    fn update_active_set(
        &mut self,
        params: &SolveParams<D>,
        open: D::Mask,
        phase: ActiveSetPhase,
        fraction: f64,
    ) -> [u32; 2] {
        let may_engage = match phase {
            ActiveSetPhase::Free => open,
            ActiveSetPhase::Tightening => open & !self.pulls(params),
            _ => D::mask(0),
        };
        let mut moved = [0; 2];
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let (rows, kinds) = (&mut self.rows[term.rows.clone()], &self.row_kinds[term.rows.clone()]);
            for (r, kind) in kinds.iter().enumerate() {
                let (tolerance, stale) = (Self::tolerance(state, params, kind.is_linear), &mut self.stale);
                moved[1] |= match kind.law {
                    RowLaw::Range => {
                        let [switched, refitted] =
                            rows[r].update_range([open, may_engage], phase, &tolerance, stale);
                        moved[0] |= switched;
                        refitted
                    }
                    RowLaw::Bounded => rows[r].update_bounded(open, phase, &tolerance, stale),
                    RowLaw::Ball if term.rows.start + r == term.ball.start => {
                        let tolerance = Tolerance { fraction: D::splat(fraction), ..tolerance };
                        Ball(&mut rows[r..r + term.ball.len()]).update(open, phase, &tolerance, stale)
                    }
                    RowLaw::Friction(count) if !params.is_correction => {
                        let bounds = [
                            friction_limit(term, state, rows, r),
                            state.min_masses[usize::from(kind.is_linear)],
                            state.max_masses[usize::from(kind.is_linear)],
                        ];
                        FrictionBlock(&mut rows[r..r + count as usize]).update(
                            open,
                            bounds,
                            &Tolerance { fraction: D::splat(fraction), ..tolerance },
                            stale,
                        )
                    }
                    _ => 0,
                };
            }
        }
        moved
    }
}
