//! The geometric stiffness of joints.
//!
//! A joint under the tension T, at the arm r, pulls its body back into line with the stiffness T r. A substep follows
//! that stably only while h² T r is small beside the body's inertia, which fails for a light link under a heavy load.
//! So the body is given the inertia S that it lacks, acting about its previous angular velocity, slightly damped:
//!
//! ```text
//! M (v - v₀) + S (ω - κ ω_previous) = Jᵀλ
//! ```
//!
//! A taut distance joint of length l gets a transverse mass h² T / l in the same way. If a solve finds much more
//! tension than it allowed for, it is repeated.

use super::group::{RowLayout, System};
use super::matrix::dot;
use crate::joint::DOF;
use crate::math::coords::TANGENTS;
use crate::math::lanes::Doubles;
use crate::math::{ANG_DIM, DIM};

/// A solve is repeated if a body's tension is this many times its inertia. From 4 on it would be unstable.
const MAX_TENSION: f64 = 2.5;
/// κ for a slow rotation.
const KEPT_SPIN: f64 = 0.98;

/// κ, given the square of the turn in one substep. It falls for a fast turn, whose added inertia would hold energy
/// that the body never had.
#[inline(always)]
fn spin_retention<D: Doubles>(turn_squared: D) -> D {
    D::splat(KEPT_SPIN) / (D::splat(1.0) + turn_squared * D::splat(8.0))
}

impl<D: Doubles> System<'_, D> {
    /// Gives the bodies and distance joints the stiffening that the last solve for velocities needed.
    #[inline(always)]
    pub fn restore_stiffening(&mut self) {
        for body in self.bodies[..self.nodes].iter_mut() {
            body.stiffening = (body.kept_tension - body.min_inertia).max(D::zero());
        }
        for state in self.term_states.iter_mut() {
            state.stiffening = (state.kept_tension - state.min_masses[1]).max(D::zero());
        }
    }

    /// For a fresh group: takes the tension from the impulses that it starts with.
    #[inline(always)]
    pub fn guess_tension(&mut self, substep: D) {
        self.measure_tension(substep);
        for body in self.bodies.iter_mut() {
            body.kept_tension = body.tension;
        }
        for state in self.term_states.iter_mut() {
            state.kept_tension = state.tension;
        }
    }

    #[inline(always)]
    pub fn is_stiffened(&self) -> bool {
        D::bits(D::zero().lt(self.greatest_stiffening())) != 0
    }

    #[inline(always)]
    pub fn greatest_stiffening(&self) -> D {
        let mut most = D::zero();
        for body in self.bodies[..self.nodes].iter() {
            most = most.max(body.stiffening);
        }
        for state in self.term_states.iter() {
            most = most.max(state.stiffening);
        }
        most
    }

    /// Sets each distance joint's transverse rows. They act as a mass, so after a move they only resist further change.
    #[inline(always)]
    pub fn set_transverse_rows(&mut self, substep: D, is_biased: bool) {
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            if !term.is_transverse(term.rows.len().saturating_sub(1)) {
                continue;
            }
            let rows = &mut self.rows[term.rows.end - TANGENTS..term.rows.end];
            let previous = [&self.bodies[term.bodies[0]].previous, &self.bodies[term.bodies[1]].previous];
            let (mut speeds, is_stiffened) = ([D::zero(); TANGENTS], D::zero().lt(state.stiffening));
            for t in 0..TANGENTS {
                speeds[t] = D::select(is_stiffened, rows[t].jacobian.speed(true, previous), D::zero());
            }
            let rate = substep / (state.length + D::splat(1e-100));
            let fraction = spin_retention(dot(&speeds, &speeds) * rate * rate);
            for (row, speed) in rows.iter_mut().zip(speeds) {
                row.gain = state.stiffening.min(state.rigid_gains[1]);
                row.speeds[0] = self.target_scale * if is_biased { speed * fraction } else { row.base_speed };
                row.hold(&mut self.stale);
            }
        }
    }

    #[inline(always)]
    pub fn measure_tension(&mut self, substep: D) {
        let zero = D::zero();
        for body in self.bodies.iter_mut() {
            body.tension = zero;
        }
        for (term, state) in self.terms.iter().zip(self.term_states.iter_mut()) {
            let RowLayout::Joint(kind) = term.row_layout else { continue };
            let (mut force, mut torque, mut pull) = (zero, zero, zero);
            for r in term.rows.start..term.rows.start + kind.rigid_locks() + kind.row_count() {
                let impulse = self.rows[r].impulse;
                if self.row_kinds[r].is_linear {
                    (force, pull) = (force + impulse * impulse, pull - impulse);
                } else {
                    torque += impulse * impulse;
                }
            }
            // In the plane a torque has no direction to lose.
            let has_torque = ANG_DIM > 1 && D::bits(zero.lt(torque)) != 0;
            let (force, torque) =
                (force.sqrt() * substep, if has_torque { torque.sqrt() * substep } else { zero });
            for side in 0..2 {
                self.bodies[term.bodies[side]].tension += force * state.reach[side] + torque;
            }
            if kind.is_distance() {
                state.tension =
                    (pull.max(zero) * substep / (state.length + D::splat(1e-100))).min(state.rigid_gains[1]);
            }
        }
    }

    /// Returns the lanes of `open` in which the stiffening had to grow.
    #[inline(always)]
    pub fn update_stiffening(&mut self, open: D::Mask) -> u32 {
        let mut short = 0;
        for body in self.bodies[..self.nodes].iter() {
            short |= D::bits(
                open & ((body.min_inertia + body.stiffening) * D::splat(MAX_TENSION)).lt(body.tension),
            );
        }
        for state in self.term_states.iter() {
            short |= D::bits(
                open & ((state.min_masses[1] + state.stiffening) * D::splat(MAX_TENSION)).lt(state.tension),
            );
        }
        if short != 0 {
            let lanes = D::mask(short);
            for body in self.bodies[..self.nodes].iter_mut() {
                body.stiffening =
                    D::select(lanes, body.stiffening.max(body.tension - body.min_inertia), body.stiffening);
            }
            for state in self.term_states.iter_mut() {
                state.stiffening = D::select(
                    lanes,
                    state.stiffening.max(state.tension - state.min_masses[1]),
                    state.stiffening,
                );
            }
            self.stale = 1;
        }
        short
    }

    /// Starts the right-hand side with S (κ ω_previous - ω).
    #[inline(always)]
    pub fn start_right_hand_side(&mut self, substep: D, is_biased: bool) {
        let zero = D::zero();
        self.changes.fill([zero; DOF]);
        for node in 0..self.nodes {
            let (body, change) = (&self.bodies[node], &mut self.changes[node]);
            let is_stiffened = zero.lt(body.stiffening);
            if D::bits(is_stiffened) == 0 {
                continue;
            }
            let mut square = zero;
            for i in DIM..DOF {
                square += body.previous[i] * body.previous[i];
            }
            let fraction = spin_retention(square * substep * substep);
            for i in DIM..DOF {
                let target =
                    self.target_scale * if is_biased { body.previous[i] * fraction } else { body.base[i] };
                change[i] = D::select(is_stiffened, body.stiffening * (target - body.base[i]), zero);
            }
        }
    }
}
