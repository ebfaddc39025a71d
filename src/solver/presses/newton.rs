//! Solving all the contacts of a press at once.
//!
//! The unknowns are the bodies' changes of velocity, scaled by the roots of their masses. Given the limits of
//! friction, they minimise a convex cost: their kinetic energy plus a penalty for each row. Newton's method with
//! a line search finds that minimum whatever the masses, and however many points repeat each other (Castro,
//! Permenter and Han, "An Unconstrained Convex Formulation of Compliant Contact", 2022). Each step of it
//! conserves momentum, so stopping early does too.

use std::array::from_fn;
use std::ops::Range;

use super::matrix::{Matrix, Pattern};
use crate::contact::MAX_POINTS;
use crate::math::Extremes;
use crate::math::coords::TANGENTS;
use crate::solver::trees::block::{Block, Column};
use crate::solver::trees::patch::{SLIDING, TWISTING, length};

/// Rolling resistance follows a batch's own rows, as a third kind of friction.
pub(super) const ROLLING: Range<usize> = TWISTING.end..TWISTING.end + TANGENTS;
pub(super) const ROWS: usize = ROLLING.end;
pub(super) type PerRow = [f64; ROWS];

const MOST_STEPS: usize = 40;
/// The first so many steps of a round are taken whole. That lets many rows take hold or let go at once, where
/// a line search would stop at the first; but only the line search is sure to arrive.
const BOLD_STEPS: usize = 10;
/// How often the limits of friction may follow the loads in one solve.
const MOST_ROUNDS: usize = 8;
/// They stop following once that would change no friction by more than this share.
const FRICTION_TOLERANCE: f64 = 0.01;
const MOST_PROBES: usize = 30;
/// A line search ends at this share of the slope that it began with.
const FLAT: f64 = 1e-3;

const KINDS: usize = 3;
const FRICTIONS: [Range<usize>; KINDS] = [SLIDING, TWISTING, ROLLING];

/// The rows of one contact. A row's trial impulse is what it would give if it could pull and never slipped.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    /// By the press's numbering; none for a side that does not yield.
    pub bodies: [Option<usize>; 2],
    /// The speed along each row for a unit change of each body.
    pub rows: [[Column; 2]; ROWS],
    /// The impulse that each row gives up for a unit of speed; 0 for an unused row.
    pub weights: PerRow,
    pub trials: PerRow,
    /// The trial impulses that the last solve ended with, which tell which rows are likely to hold.
    pub guesses: PerRow,
    /// What a unit impulse at each point adds to the limit of each kind of friction.
    pub grips: [[f64; MAX_POINTS]; KINDS],
    pub limits: [f64; KINDS],
    /// The friction that the last step expected, as a share of its limit.
    pub expected: PerRow,
    /// Those of the last round that arrived.
    pub impulses: PerRow,
    /// Along each row, for the whole of the current step of the method.
    pub speeds: PerRow,
}

impl Term {
    fn current(&self) -> PerRow {
        admissible(self.trials, self.limits)
    }

    /// How far friction that slips is trusted to go on slipping that way, from 0 to 1. Trusting a slip that has
    /// just turned round would only turn it round again (Chan, Golub and Mulet, "A Nonlinear Primal-Dual Method
    /// for Total Variation-Based Image Restoration", 1999).
    fn trust(&self, at: &PerRow) -> [f64; KINDS] {
        FRICTIONS.map(|rows| {
            let agreement = rows.clone().map(|i| self.expected[i] * at[i]).sum::<f64>();
            if agreement > 0.0 { (agreement / length(&at[rows])).lesser(1.0) } else { 0.0 }
        })
    }

    /// The impulses for these trial impulses, linearised `at` others.
    fn forecast(&self, at: &PerRow, trials: &PerRow) -> PerRow {
        let held = admissible(*at, self.limits);
        let added = self.response(at, self.trust(at), from_fn(|row| trials[row] - at[row]));
        from_fn(|row| held[row] + added[row])
    }

    fn expect(&mut self, impulses: PerRow) {
        let impulses = admissible(impulses, self.limits);
        for (rows, limit) in FRICTIONS.into_iter().zip(self.limits) {
            rows.for_each(|i| self.expected[i] = if limit > 0.0 { impulses[i] / limit } else { 0.0 });
        }
    }

    fn limits_under(&self, trials: &PerRow) -> [f64; KINDS] {
        self.grips.map(|grips| (0..MAX_POINTS).map(|i| grips[i] * trials[i].greater(0.0)).sum())
    }

    pub fn speeds_for(&self, changes: &[Column]) -> PerRow {
        let mut speeds = [0.0; ROWS];
        for side in 0..2 {
            if let Some(body) = self.bodies[side] {
                (0..ROWS).for_each(|row| speeds[row] += self.rows[row][side].dot(&changes[body]));
            }
        }
        speeds
    }

    fn trials_after(&self, share: f64) -> PerRow {
        from_fn(|row| self.trials[row] - share * self.weights[row] * self.speeds[row])
    }

    fn push(&self, impulses: &PerRow, changes: &mut [Column]) {
        for side in 0..2 {
            if let Some(body) = self.bodies[side] {
                (0..ROWS).for_each(|row| changes[body].add_scaled(&self.rows[row][side], impulses[row]));
            }
        }
    }

    /// How much the impulses change if the trial impulses go from `at` by `change`, to first order.
    fn response(&self, at: &PerRow, trust: [f64; KINDS], mut change: PerRow) -> PerRow {
        (0..MAX_POINTS).filter(|&i| at[i] <= 0.0).for_each(|i| change[i] = 0.0);
        for ((rows, limit), trust) in FRICTIONS.into_iter().zip(self.limits).zip(trust) {
            let size = length(&at[rows.clone()]);
            if limit == 0.0 {
                change[rows].fill(0.0);
            } else if size > limit {
                // Friction that slips can only turn.
                let along = trust * rows.clone().map(|i| at[i] * change[i]).sum::<f64>() / (size * size);
                rows.for_each(|i| change[i] = (change[i] - along * at[i]) * limit / size);
            }
        }
        change
    }

    fn stiffen(&self, at: &PerRow, matrix: &mut Matrix) {
        for i in (0..MAX_POINTS).filter(|&i| at[i] > 0.0) {
            matrix.stiffen(self.bodies, &self.rows[i], self.weights[i]);
        }
        for ((rows, limit), trust) in FRICTIONS.into_iter().zip(self.limits).zip(self.trust(at)) {
            let size = length(&at[rows.clone()]);
            if limit == 0.0 {
                continue;
            }
            let share = if size > limit { limit / size } else { 1.0 };
            let mut along = [Column::default(); 2];
            for i in rows.clone() {
                matrix.stiffen(self.bodies, &self.rows[i], self.weights[i] * share);
                (0..2).for_each(|side| along[side].add_scaled(&self.rows[i][side], at[i]));
            }
            if size > limit {
                matrix.stiffen(
                    self.bodies,
                    &along,
                    -self.weights[rows.start] * share * trust / (size * size),
                );
            }
        }
    }

    fn friction_lags(&self) -> bool {
        let limits = self.limits_under(&self.trials);
        FRICTIONS.into_iter().enumerate().any(|(kind, rows)| {
            let size = length(&self.trials[rows]);
            let [old, new] = [self.limits[kind].lesser(size), limits[kind].lesser(size)];
            (new - old).abs() > FRICTION_TOLERANCE * new
        })
    }
}

/// The nearest impulses that neither pull nor pass the limits of friction.
fn admissible(mut trials: PerRow, limits: [f64; KINDS]) -> PerRow {
    (0..MAX_POINTS).for_each(|i| trials[i] = trials[i].greater(0.0));
    for (rows, limit) in FRICTIONS.into_iter().zip(limits) {
        let size = length(&trials[rows.clone()]);
        if size > limit {
            rows.for_each(|i| trials[i] *= limit / size);
        }
    }
    trials
}

fn dot(a: &[Column], b: &[Column]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.dot(b)).sum()
}

#[derive(Default)]
pub(super) struct Scratch {
    blocks: Vec<Block>,
    /// The impulses that the bodies have yet to answer, and then the step that answers them.
    step: Vec<Column>,
    /// The changes when the round began.
    start: Vec<Column>,
}

pub(super) struct System<'a> {
    pub pattern: &'a Pattern,
    pub terms: &'a mut [Term],
    /// What the press has done to each body in this substep. The terms' trial impulses allow for it.
    pub changes: &'a mut [Column],
    /// The squared length of an imbalance that is too small to matter.
    pub tolerance: f64,
    pub scratch: &'a mut Scratch,
}

impl System<'_> {
    pub fn solve(&mut self) {
        for term in self.terms.iter_mut() {
            term.limits = term.limits_under(&term.guesses);
            term.expect(term.guesses);
        }
        self.remember();
        // While the same rows hold as last time, this one step is the answer.
        self.imbalance(|term| term.forecast(&term.guesses, &term.trials));
        self.aim(|term| &term.guesses);
        self.advance(1.0);

        let mut steps_left = MOST_STEPS;
        for round in 0..=MOST_ROUNDS {
            if !self.descend(&mut steps_left) {
                return self.retreat();
            }
            self.terms
                .iter_mut()
                .for_each(|term| (term.guesses, term.impulses) = (term.trials, term.current()));
            if round == MOST_ROUNDS || !self.terms.iter().any(Term::friction_lags) {
                break;
            }
            self.remember();
            self.terms.iter_mut().for_each(|term| term.limits = term.limits_under(&term.trials));
        }
    }

    /// Returns whether it arrived at the minimum.
    fn descend(&mut self, steps_left: &mut usize) -> bool {
        let mut steps = 0;
        while self.imbalance(Term::current) > self.tolerance {
            if *steps_left == 0 {
                return false;
            }
            self.aim(|term| &term.trials);
            let Some(share) = (if steps < BOLD_STEPS { Some(1.0) } else { self.best_share() }) else {
                return false;
            };
            self.advance(share);
            (steps, *steps_left) = (steps + 1, *steps_left - 1);
        }
        true
    }

    fn remember(&mut self) {
        self.scratch.start.clear();
        self.scratch.start.extend_from_slice(self.changes);
    }

    /// Goes to the best point on the way back to where the round began, so that giving up makes nothing worse.
    fn retreat(&mut self) {
        let Scratch { step, start, .. } = self.scratch;
        step.clear();
        step.extend(start.iter().zip(&*self.changes).map(|(&start, &change)| start + -change));
        self.terms.iter_mut().for_each(|term| term.speeds = term.speeds_for(step));
        if let Some(share) = self.best_share() {
            self.advance(share);
        }
    }

    /// Returns its squared length.
    fn imbalance(&mut self, impulses: impl Fn(&Term) -> PerRow) -> f64 {
        let step = &mut self.scratch.step;
        step.clear();
        step.extend(self.changes.iter().map(|&change| -change));
        self.terms.iter().for_each(|term| term.push(&impulses(term), step));
        dot(step, step)
    }

    /// Turns the imbalance into a step, with each term linearised `at` these trial impulses.
    fn aim(&mut self, at: impl Fn(&Term) -> &PerRow) {
        let Scratch { blocks, step, .. } = self.scratch;
        let mut matrix = Matrix::identity(self.pattern, blocks);
        self.terms.iter().for_each(|term| term.stiffen(at(term), &mut matrix));
        matrix.solve(step);
        for term in self.terms.iter_mut() {
            term.speeds = term.speeds_for(step);
            term.expect(term.forecast(at(term), &term.trials_after(1.0)));
        }
    }

    fn advance(&mut self, share: f64) {
        self.changes.iter_mut().zip(&self.scratch.step).for_each(|(sum, step)| sum.add_scaled(step, share));
        self.terms.iter_mut().for_each(|term| term.trials = term.trials_after(share));
    }

    /// The first and second derivatives of the cost, this far along the step.
    fn slope(&self, share: f64) -> (f64, f64) {
        let step = &self.scratch.step;
        let mut curvature = dot(step, step);
        let mut slope = dot(self.changes, step) + share * curvature;
        for term in self.terms.iter() {
            let trials = term.trials_after(share);
            let impulses = admissible(trials, term.limits);
            let losses =
                term.response(&trials, [1.0; KINDS], from_fn(|row| term.weights[row] * term.speeds[row]));
            for row in 0..ROWS {
                slope -= impulses[row] * term.speeds[row];
                curvature += losses[row] * term.speeds[row];
            }
        }
        (slope, curvature)
    }

    /// The share of the step at which the cost is least, or none if rounding hides the way down.
    fn best_share(&self) -> Option<f64> {
        let descent = Some(-self.slope(0.0).0).filter(|&descent| descent > 0.0)?;
        let (mut low, mut high, mut share) = (0.0, 1.0, 1.0);
        for _ in 0..MOST_PROBES {
            let (slope, curvature) = self.slope(share);
            if slope.abs() <= FLAT * descent || (slope < 0.0 && share == 1.0) {
                break;
            }
            *(if slope < 0.0 { &mut low } else { &mut high }) = share;
            let next = share - slope / curvature;
            share = if low < next && next < high { next } else { (low + high) / 2.0 };
        }
        Some(share)
    }
}
