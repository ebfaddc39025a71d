//! The rows of one contact, solved together.
//!
//! A light foot pivots away from a push on any one of its corners, and carries the heavy body above it only
//! when all push at once. Solving the rows one by one would need about as many rounds as the masses' ratio.

use std::array::from_fn;
use std::ops::Range;

use crate::contact::MAX_POINTS;
use crate::math::Extremes;
use crate::math::coords::{TANGENTS, TWISTS};

/// The normals come first, then these two kinds of friction.
pub const SLIDING: Range<usize> = MAX_POINTS..MAX_POINTS + TANGENTS;
pub const TWISTING: Range<usize> = SLIDING.end..SLIDING.end + TWISTS;
pub(super) const ROWS: usize = TWISTING.end;

pub(super) type PerRow = [f64; ROWS];

/// A row that keeps less than this share of its response once the earlier ones hold only repeats them.
const LEAST_FREEDOM: f64 = 1e-10;

#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    /// The speed along each row for a unit impulse along each, with the springs' give on the diagonal.
    pub response: [PerRow; ROWS],
    /// The response below which a row counts as held fast by the joints. An unused row has no response.
    pub floors: PerRow,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    pub impulses: PerRow,
    /// By how much each row is faster than it should be.
    pub excess: PerRow,
}

pub fn length(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum::<f64>().sqrt()
}

impl Patch {
    /// The impulses along the `free` rows that cancel their `excess`.
    pub fn cancel(&self, mut free: [bool; ROWS], mut excess: PerRow) -> PerRow {
        let mut matrix = self.response;
        for k in 0..ROWS {
            free[k] &= matrix[k][k] > self.floors[k].greater(LEAST_FREEDOM * self.response[k][k]);
            let pivot = matrix[k];
            for i in (k + 1..ROWS).filter(|&i| free[k] && free[i]) {
                let factor = pivot[i] / pivot[k];
                (i..ROWS).for_each(|j| matrix[i][j] -= factor * pivot[j]);
                excess[i] -= factor * excess[k];
            }
        }
        let mut impulses = [0.0; ROWS];
        for k in (0..ROWS).rev().filter(|&k| free[k]) {
            let later: f64 = (k + 1..ROWS).map(|j| matrix[k][j] * impulses[j]).sum();
            impulses[k] = -(excess[k] + later) / matrix[k][k];
        }
        impulses
    }

    fn push(&self, state: &mut State, row: usize, impulse: f64) {
        state.impulses[row] += impulse;
        (0..ROWS).for_each(|other| state.excess[other] += self.response[row][other] * impulse);
    }

    /// Solves the normals, none of which may pull, along with the friction rows that `stick`. Each round goes
    /// towards the answer for the points that push, until one of them lets go.
    fn press(&self, mut state: State, stick: [bool; ROWS]) -> State {
        for _ in 0..2 * MAX_POINTS {
            // One by one, which brings in the points that have to start pushing, even if they repeat others.
            for i in (0..MAX_POINTS).filter(|&i| self.response[i][i] > self.floors[i]) {
                let impulse = (-state.excess[i] / self.response[i][i]).greater(-state.impulses[i]);
                self.push(&mut state, i, impulse);
            }
            let mut free = from_fn(|i| if i < MAX_POINTS { state.impulses[i] > 0.0 } else { stick[i] });
            loop {
                let change = self.cancel(free, state.excess);
                let room = |i: usize| (state.impulses[i] / -change[i], i);
                let pulling = (0..MAX_POINTS).filter(|&i| free[i] && state.impulses[i] + change[i] < 0.0);
                let first = pulling.map(room).min_by(|a, b| a.0.total_cmp(&b.0));
                let share = first.map_or(1.0, |(share, _)| share);
                (0..ROWS).for_each(|i| self.push(&mut state, i, change[i] * share));
                let Some((_, point)) = first else { break };
                (state.impulses[point], free[point]) = (0.0, false);
            }
            let sinks = |i: usize| !free[i] && state.excess[i] < 0.0 && self.response[i][i] > self.floors[i];
            if !(0..MAX_POINTS).any(sinks) {
                break;
            }
        }
        state
    }

    /// `grips` gives the most sliding and twisting friction that these impulses allow.
    pub fn solve(&self, start: State, grips: impl Fn(&PerRow) -> [f64; 2]) -> PerRow {
        let parts = |i: usize| start.excess[i] >= 0.0 || self.response[i][i] <= self.floors[i];
        if start.impulses == [0.0; ROWS] && (0..MAX_POINTS).all(parts) {
            return start.impulses;
        }
        let mut stick = [true; ROWS];
        let mut stuck = self.press(start, stick);
        let mut loose = None;
        // Each kind of friction that cannot hold is set to oppose its slip, and the rest is solved again.
        for _ in 0..2 {
            let limits = grips(&stuck.impulses);
            let gives = |(kind, rows): &(usize, Range<usize>)| {
                rows.clone().any(|i| stick[i]) && length(&stuck.impulses[rows.clone()]) > limits[*kind]
            };
            let Some((kind, rows)) = [SLIDING, TWISTING].into_iter().enumerate().find(gives) else { break };
            let state = loose.get_or_insert_with(|| self.press(start, [false; ROWS]));
            let needed: PerRow = from_fn(|i| stuck.impulses[i] - state.impulses[i]);
            let mass =
                length(&needed[rows.clone()]) / length(&state.excess[rows.clone()]).greater(f64::EPSILON);
            let wanted: PerRow = from_fn(|i| state.impulses[i] - state.excess[i] * mass);
            let scale = (grips(&state.impulses)[kind] / length(&wanted[rows.clone()])).lesser(1.0);
            for i in rows {
                self.push(state, i, wanted[i] * scale - state.impulses[i]);
                stick[i] = false;
            }
            stuck = self.press(*state, stick);
        }
        stuck.impulses
    }
}
