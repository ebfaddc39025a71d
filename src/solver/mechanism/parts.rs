//! Dividing a substep into parts that the linearised equations can follow.
//!
//! A part is sized by the spins and stiffened by the tensions at its start. An impact can make both far greater, so a solve
//! that changes the rates sharply is checked against its own result and for energy, and repeated if it fails.

use super::Mechanism;
use super::tension::Forces;
use crate::math::{Extremes, Real};
use crate::solver::SharedWorld;

/// A substep is divided so that no body turns by more than this many radians in a part, up to a count.
pub(super) const MAX_TURN: f64 = 0.25;
pub(super) const MAX_PARTS: f64 = 16.0;
/// A solve is a jolt if its change of a rate covers this many length units or radians in the part.
const JOLTS: [f64; 2] = [0.002, 0.02];
/// From this turn on, a part's energy is checked.
const ROUGH_TURN: f64 = 0.05;
/// From this share of either on, a mechanism is checked if it is whipped, or if nothing holds it, since it then keeps
/// every error of momentum.
const MILD_ROUGHNESS: f64 = 0.2;
const MAX_REPEATS: usize = 8;

impl Mechanism {
    /// # Safety
    /// It is loaded, and has its bodies, joints, devices and patches to itself.
    pub unsafe fn substep(&mut self, shared: &SharedWorld, time: Real, is_last: bool) {
        self.substep_time = time as f64;
        // Times count in the shortest parts, so that they add up exactly.
        let (shortest, mut left) = (time as f64 / MAX_PARTS, MAX_PARTS);
        while left > 0.0 {
            let (length, is_rough) = self.solve_part(shared, shortest, left);
            left -= length;
            // SAFETY: passed on to the caller.
            unsafe { self.advance(shared, length * shortest, is_rough, is_last && left == 0.0) };
        }
    }

    /// Returns the length of the part that it solved, and whether that is rough.
    fn solve_part(&mut self, shared: &SharedWorld, shortest: f64, left: f64) -> (f64, bool) {
        if self.rates.is_empty() {
            return (left, false);
        }
        let fit = |spin: f64| {
            let turn = spin * shortest * left;
            if turn > MAX_TURN { (left / (turn / MAX_TURN).ceil()).floor().greater(1.0) } else { left }
        };
        let spin = self.greatest_spin();
        let (mut length, mut repeats) = (fit(spin), 0);
        self.measure_tension(shared, Forces::Kept);
        self.system.target_scale = 1.0;
        loop {
            let time = length * shortest;
            self.solve(shared, time, spin * time);
            if repeats == MAX_REPEATS || self.jolt <= 1.0 {
                let roughness = self.jolt.greater(spin * time / ROUGH_TURN);
                let is_rough =
                    roughness > 1.0 || roughness > MILD_ROUGHNESS && (self.is_free() || self.is_whipped());
                return (length, repeats > 0 || is_rough);
            }
            repeats += 1;
            if self.system.target_scale > 0.0 && self.targets_add_energy() {
                // Three eighths, a sixteenth, and then none, where the rows only take energy away.
                self.system.target_scale = (0.5 * self.system.target_scale - 0.125).greater(0.0);
                continue;
            }
            if self.raise_tension(shared) {
                continue;
            }
            let next = self.with_change(|this| this.greatest_spin());
            if length == 1.0 || next * time <= 2.0 * MAX_TURN || !next.is_finite() {
                return (length, true);
            }
            length = fit(next).lesser(length - 1.0);
        }
    }

    fn greatest_spin(&self) -> f64 {
        self.tree
            .nodes
            .iter()
            .fold(0.0, |most, node| most.greater(node.velocity.angular.length_squared()))
            .sqrt()
    }

    /// The greatest change of a rate, over that of a jolt.
    pub(super) fn measure_jolt(&self) -> f64 {
        let scales = [JOLTS[0] * self.system.length_unit, JOLTS[1]].map(|limit| self.system.time / limit);
        let changes = self.newton.change.iter().zip(&self.tree.dofs);
        changes
            .fold(0.0, |most, (change, dof)| most.greater(change.abs() * scales[usize::from(dof.axis >= 3)]))
    }

    /// Measures something with the nodes moving at v + Δ.
    pub(super) fn with_change(&mut self, measure: impl FnOnce(&Self) -> f64) -> f64 {
        self.scratch.clear();
        self.scratch.extend(self.rates.iter().zip(&self.newton.change).map(|(rate, change)| rate + change));
        self.tree.set_rates(&self.scratch);
        let value = measure(self);
        self.tree.set_rates(&self.rates);
        value
    }
}
