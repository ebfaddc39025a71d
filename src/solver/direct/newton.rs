//! Solving a group: assemble and factor H, solve for the changes of velocity, and review the rows' pieces until
//! none changes.

use super::group::{Shape, System, Term, TermState};
use super::row::{Friction, Law, Phase, Row, Tolerance};
use super::{Context, Pass};
use crate::joint::DOF;
use crate::math::coords::{TANGENTS, TWISTS};
use crate::math::lanes::{Doubles, Lanes};
use crate::math::{ANG_MATRIX_ENTRY, DIM};

/// Rows move freely between their pieces for so many iterations, and a solve takes at most so many.
const FREE_ITERATIONS: usize = 5;
const MAX_ITERATIONS: usize = 14;
/// In so many at the end, ranges may only let go.
const RELEASING_ITERATIONS: usize = 3;
/// The speed, in length units a second, by which a row may miss its law.
const SPEED_TOLERANCE: f64 = 1e-4;
/// The share by which friction may miss its bound. It grows with each late iteration, and the next solve goes on
/// from there.
const FRICTION_TOLERANCE: f64 = 0.01;
/// A cluster whose corrections would all move less than this in a substep, in length units, goes without.
const MIN_CORRECTION: f64 = 1e-5;

/// The bound of a contact's row number `row`, given what each point's impulse is.
#[inline(always)]
fn friction_limit<D: Doubles>(term: &Term, state: &TermState<D>, rows: &[Row<D>], row: usize) -> D {
    let Shape::Contact { points, .. } = term.shape else { return D::zero() };
    let (points, row) = (&rows[..points as usize], row - points as usize);
    let mut sum = D::zero();
    for (point, &radius) in points.iter().zip(&state.radii) {
        let impulse = point.impulse.max(D::zero());
        sum += if TWISTS > 0 && row == TANGENTS { impulse * radius } else { impulse };
    }
    sum * if row < TANGENTS + TWISTS { state.friction } else { state.rolling }
}

/// What stays the same through one solve.
struct Step<D> {
    substep: D,
    speed_tolerance: D,
    is_biased: bool,
    /// Whether the pseudo-velocities are being solved for. They keep the friction that the velocities have.
    is_correction: bool,
}

impl<D: Doubles> System<'_, D> {
    /// Finds the velocities, and before a move the pseudo-velocities too.
    #[inline(always)]
    pub fn solve<L: Lanes>(&mut self, context: &Context<L>, pass: Pass, is_fresh: bool) {
        let constants = context.constants;
        let unit = constants.length_unit as f64;
        let mut step = Step {
            is_correction: false,
            substep: D::splat(constants.substep as f64),
            speed_tolerance: D::splat(SPEED_TOLERANCE * unit),
            is_biased: pass.is_biased(),
        };
        self.load_velocities(context, pass);
        let correction = self.load_laws(context, pass);
        self.guess_pieces(&step, is_fresh);
        let mut has_previous = !step.is_biased;
        let corrected = D::bits(D::splat(MIN_CORRECTION * unit).lt(correction * step.substep)) & self.live;
        let is_final = pass == Pass::Biased;
        for round in 0..1 + usize::from(is_final && corrected != 0) {
            if round > 0 {
                self.add_corrections(D::mask(corrected));
                step.is_correction = true;
            }
            self.iterate(context, &step, if round == 0 { self.live } else { corrected }, &mut has_previous);
            self.hold_still();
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
            let share = if corrected != 0 { self.trusted_share(correction, step.substep) } else { D::zero() };
            self.store_corrections(context, corrected, share);
        }
    }

    #[inline(always)]
    fn tolerance(state: &TermState<D>, step: &Step<D>, is_linear: bool) -> Tolerance<D> {
        let speed = if is_linear { step.speed_tolerance } else { D::splat(SPEED_TOLERANCE) };
        Tolerance {
            speed,
            impulse: speed * state.least_masses[usize::from(is_linear)],
            share: D::splat(FRICTION_TOLERANCE),
        }
    }

    #[inline(always)]
    fn guess_pieces(&mut self, step: &Step<D>, is_fresh: bool) {
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let (rows, kinds) = (&mut self.rows[term.rows.clone()], &self.row_kinds[term.rows.clone()]);
            if is_fresh {
                for row in rows.iter_mut() {
                    row.kept_speed = row.base_speed;
                }
            }
            for (r, kind) in kinds.iter().enumerate() {
                match kind.law {
                    Law::Linear if term.is_across(r) => {}
                    Law::Linear => rows[r].hold(&mut self.stale),
                    Law::Range => {
                        let tolerance = Self::tolerance(state, step, kind.is_linear);
                        let touching = is_fresh.then_some(tolerance.speed * D::splat(10.0));
                        rows[r].guess_range(touching, &tolerance, &mut self.stale);
                    }
                    Law::Bounded => rows[r].guess_bounded(&mut self.stale),
                    Law::Friction(count) => {
                        let (limit, mass) = (
                            friction_limit(term, state, rows, r),
                            state.most_masses[usize::from(kind.is_linear)],
                        );
                        Friction(&mut rows[r..r + count as usize]).guess(limit, mass, &mut self.stale);
                    }
                    Law::FrictionEnd => {}
                }
            }
        }
    }

    /// Turns the solved problem into that for the velocities plus the pseudo-velocities. Friction is eased to the
    /// cluster's mass, so that it keeps bodies from creeping but does not jam them.
    #[inline(always)]
    fn add_corrections(&mut self, lanes: D::Mask) {
        let zero = D::zero();
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            for r in term.rows.clone() {
                let (row, kind) = (&mut self.rows[r], self.row_kinds[r]);
                match kind.law {
                    Law::Linear => row.offset += row.slope * row.correction,
                    Law::Range => {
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
                    Law::Bounded => {}
                    Law::Friction(_) | Law::FrictionEnd => {
                        let slope = row.slope.min(state.most_masses[usize::from(kind.is_linear)]);
                        row.set_piece(lanes, slope, row.impulse + slope * row.speed, &mut self.stale);
                    }
                }
            }
        }
    }

    /// `open` are the lanes to iterate. A lane that has settled keeps its pieces, and so its result.
    #[inline(always)]
    fn iterate<L: Lanes>(
        &mut self,
        context: &Context<L>,
        step: &Step<D>,
        mut open: u32,
        has_previous: &mut bool,
    ) {
        for iteration in 1..=MAX_ITERATIONS {
            if !*has_previous && self.is_stiffened() {
                self.load_previous_velocities(context);
                *has_previous = true;
            }
            self.aim_across(step.substep, step.is_biased);
            if std::mem::take(&mut self.stale) != 0 {
                self.factor();
            }
            self.keep_spins(step.substep, step.is_biased);
            self.add_row_impulses();
            self.matrix.solve(&mut self.changes[..self.nodes]);
            self.evaluate();
            self.measure_tension(step.substep);
            let phase = match iteration {
                MAX_ITERATIONS => break,
                _ if iteration + 1 == MAX_ITERATIONS => Phase::Last,
                _ if iteration + RELEASING_ITERATIONS >= MAX_ITERATIONS => Phase::Releasing,
                _ if iteration >= FREE_ITERATIONS => Phase::Tightening,
                _ => Phase::Free,
            };
            let [ranges, others] = self.review_pieces(
                step,
                D::mask(open),
                phase,
                FRICTION_TOLERANCE * (iteration.max(3) - 2).pow(2) as f64,
            );
            // While ranges move freely, the impulses may be far from any that the solve will end with.
            let settled = if phase < Phase::Last { open & !ranges } else { open };
            let mut moved = ranges | others | self.review_stiffening(D::mask(settled));
            if !step.is_correction {
                let is_last = phase == Phase::Last;
                let gaining = self.review_energy(
                    if is_last { open } else { open & !moved },
                    step.speed_tolerance * D::splat(10.0),
                );
                if is_last && gaining != 0 {
                    self.restrain(gaining, D::zero());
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
    fn hold_still(&mut self) {
        let heavy = D::splat(0.5 * super::load::IMMOVABLE);
        for (body, change) in self.bodies[..self.nodes].iter().zip(self.changes.iter_mut()) {
            for i in 0..DOF {
                let mass =
                    if i < DIM { body.mass[i] } else { body.inertia[ANG_MATRIX_ENTRY[i - DIM][i - DIM]] };
                change[i] = D::select(mass.lt(heavy), change[i], D::zero());
            }
        }
    }

    /// The lanes in which a range pulls.
    #[inline(always)]
    fn pulls(&self, step: &Step<D>) -> D::Mask {
        let mut lanes = D::mask(0);
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            for r in term.rows.clone() {
                let (row, kind) = (&self.rows[r], self.row_kinds[r]);
                if kind.law == Law::Range {
                    lanes = lanes
                        | (row.impulse * row.state).lt(-Self::tolerance(state, step, kind.is_linear).impulse);
                }
            }
        }
        lanes
    }

    /// Returns the lanes of `open` in which a range has moved to another piece, and those in which another row has.
    #[inline(always)]
    fn review_pieces(&mut self, step: &Step<D>, open: D::Mask, phase: Phase, share: f64) -> [u32; 2] {
        let may_engage = match phase {
            Phase::Free => open,
            Phase::Tightening => open & !self.pulls(step),
            _ => D::mask(0),
        };
        let mut moved = [0; 2];
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let (rows, kinds) = (&mut self.rows[term.rows.clone()], &self.row_kinds[term.rows.clone()]);
            for (r, kind) in kinds.iter().enumerate() {
                let (tolerance, stale) = (Self::tolerance(state, step, kind.is_linear), &mut self.stale);
                moved[1] |= match kind.law {
                    Law::Range => {
                        let [switched, refitted] =
                            rows[r].review_range([open, may_engage], phase, &tolerance, stale);
                        moved[0] |= switched;
                        refitted
                    }
                    Law::Bounded => rows[r].review_bounded(open, phase, &tolerance, stale),
                    Law::Friction(count) if !step.is_correction => {
                        let bounds = [
                            friction_limit(term, state, rows, r),
                            state.most_masses[usize::from(kind.is_linear)],
                        ];
                        Friction(&mut rows[r..r + count as usize]).review(
                            open,
                            bounds,
                            &Tolerance { share: D::splat(share), ..tolerance },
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
