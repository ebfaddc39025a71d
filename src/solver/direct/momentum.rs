//! Conserving the angular momentum of a free-floating cluster.
//!
//! Such a cluster's rows are all internal, so a solve should conserve its angular momentum. But the inertia that stands
//! for geometric stiffness also resists the rotation of the whole cluster, a contact's arms lag behind the joints', and
//! pseudo-velocities move mass about. These errors grow with the internal forces, which in a loop or a jam have no
//! bound. So the cluster is given the rigid spin that undoes them:
//!
//! ```text
//! ΔL = Σ (r × m Δv + I Δω),    Ω = -(Σ (I + m [r][r]ᵀ))⁻¹ ΔL
//! ```
//!
//! where r is measured from the common centre of mass. A rigid motion changes no row's speed. The spin may add no more
//! energy than the solve itself took or gave.

use super::access::{in_table, read, read_twists};
use super::assembly::{cross, velocity_at};
use super::group::{BodyState, RowLayout, System};
use super::load::{IMMOVABLE, inverted};
use super::matrix::dot;
use super::passivity::product;
use super::{DirectContext, Pass};
use crate::joint::DOF;
use crate::math::lanes::{Doubles, Lanes};
use crate::math::{ANG_DIM, ANG_MATRIX_ENTRY, ANG_MATRIX_LEN, DIM, Real};

/// The fraction of its rigid rotation's energy that a cluster may gain in any case.
const MAX_SPIN_ENERGY_GAIN: f64 = 1e-3;

#[inline(always)]
fn times<D: Doubles>(matrix: &[D; ANG_MATRIX_LEN], vector: &[D]) -> [D; ANG_DIM] {
    let mut result = [D::zero(); ANG_DIM];
    for i in 0..ANG_DIM {
        for j in 0..ANG_DIM {
            result[i] += matrix[ANG_MATRIX_ENTRY[i][j]] * vector[j];
        }
    }
    result
}

/// Adds r × m v + I ω.
#[inline(always)]
fn add_momentum<D: Doubles>(sum: &mut [D; ANG_DIM], body: &BodyState<D>, twist: &[D; DOF]) {
    let mut linear = [D::zero(); DIM];
    for i in 0..DIM {
        linear[i] = twist[i] * body.mass[i];
    }
    let (orbit, spin) = (cross(&body.offset, &linear), times(&body.inertia, &twist[DIM..]));
    for i in 0..ANG_DIM {
        sum[i] += orbit[i] + spin[i];
    }
}

/// Adds what a pseudo-velocity has changed by carrying the body's momentum elsewhere: h (δv × m v + δω × I ω).
#[inline(always)]
fn add_displaced_momentum<D: Doubles>(
    sum: &mut [D; ANG_DIM],
    body: &BodyState<D>,
    correction: &[D; DOF],
    substep: D,
) {
    let ([mut shift, mut velocity, mut turn, mut spin], own) =
        ([[D::zero(); DIM]; 4], times(&body.inertia, &body.base[DIM..]));
    shift.copy_from_slice(&correction[..DIM]);
    velocity.copy_from_slice(&body.base[..DIM]);
    // In the plane these two are parallel.
    turn[..ANG_DIM].copy_from_slice(&correction[DIM..]);
    spin[..ANG_DIM].copy_from_slice(&own);
    let (orbital, turned) = (cross(&shift, &velocity), cross(&turn, &spin));
    for i in 0..ANG_DIM {
        sum[i] += (orbital[i] * body.mass[0] + turned[i]) * substep;
    }
}

impl<D: Doubles> System<'_, D> {
    /// Ω as a twist about the centre of mass, which each body's `offset` is then measured from. It is zero in the lanes
    /// that need none, and `None` if no lane does.
    #[inline(always)]
    pub fn restoring_spin<L: Lanes>(&mut self, context: &DirectContext<L>, pass: Pass) -> Option<[D; DOF]> {
        if self.nodes < self.bodies.len() {
            return None;
        }
        let has_contacts = self.terms.iter().any(|term| matches!(term.row_layout, RowLayout::Contact { .. }));
        let mut lanes =
            if has_contacts { D::mask(u32::MAX) } else { D::zero().lt(self.greatest_stiffening()) };
        if D::bits(lanes) == 0 {
            return None;
        }
        self.measure_offsets(context);
        let (mut before, mut error) = ([D::zero(); ANG_DIM], [D::zero(); ANG_DIM]);
        let (mut inertia, mut heaviest, mut gained) = ([D::zero(); ANG_MATRIX_LEN], D::zero(), D::zero());
        for (body, indices) in self.bodies.iter().zip(self.indices) {
            if pass == (Pass::Relaxing { is_last: true }) {
                let correction = read_twists::<L, D>(context.tables.pseudo_velocities, indices);
                add_displaced_momentum(
                    &mut error,
                    body,
                    &correction,
                    D::splat(context.constants.substep as f64),
                );
            }
            add_momentum(&mut before, body, &body.base);
            add_momentum(&mut error, body, &body.change);
            gained += product(body, &body.change, &body.base)
                + product(body, &body.change, &body.change) * D::splat(0.5);
            let (offset, square) = (&body.offset, dot(&body.offset, &body.offset));
            for i in 0..ANG_DIM {
                for j in i..ANG_DIM {
                    let (at, along) =
                        (ANG_MATRIX_ENTRY[i][j], if ANG_DIM > 1 { offset[i] * offset[j] } else { D::zero() });
                    inertia[at] +=
                        body.inertia[at] + body.mass[0] * (if i == j { square - along } else { -along });
                }
                heaviest = heaviest.max(body.inertia[ANG_MATRIX_ENTRY[i][i]]);
            }
            for i in 0..DIM {
                heaviest = heaviest.max(body.mass[i]);
            }
        }
        // A cluster with a locked axis is not free-floating.
        lanes = lanes & heaviest.lt(D::splat(0.5 * IMMOVABLE));
        let inverse = inverted(inertia);
        let (excess, own) = (times(&inverse, &error), times(&inverse, &before));
        // The energy is convex in the fraction of Ω that is given, so it stays under the chord.
        let cost = -(dot(&excess, &before) + dot(&excess, &error) * D::splat(0.5));
        let allowed = gained.abs() + dot(&own, &before) * D::splat(0.5 * MAX_SPIN_ENERGY_GAIN);
        let (fraction, mut spin) =
            (D::select(allowed.lt(cost), allowed / cost, D::splat(1.0)), [D::zero(); DOF]);
        for i in 0..ANG_DIM {
            spin[DIM + i] = D::select(lanes, -(excess[i] * fraction), D::zero());
        }
        Some(spin)
    }

    /// Adds the spin to the changes of velocity that are about to be stored.
    #[inline(always)]
    pub fn with_spin(&self, node: usize, spin: &[D; DOF]) -> [D; DOF] {
        let (body, mut change) = (&self.bodies[node], self.bodies[node].change);
        let linear = velocity_at(spin, &body.offset);
        for i in 0..DOF {
            change[i] += if i < DIM { linear[i] } else { spin[i] };
        }
        change
    }

    #[inline(always)]
    fn measure_offsets<L: Lanes>(&mut self, context: &DirectContext<L>) {
        let (mut moment, mut mass) = ([D::zero(); DIM], D::zero());
        for (body, indices) in self.bodies.iter_mut().zip(self.indices) {
            let (starts, delta_poses) =
                (in_table(context.tables.inertias, indices), in_table(context.tables.delta_poses, indices));
            for i in 0..DIM {
                let (start, shift): (D, D) = (read!(starts, center.0[i]), read!(delta_poses, origin.0[i]));
                body.offset[i] = start + shift;
                moment[i] += body.offset[i] * body.mass[0];
            }
            mass += body.mass[0];
        }
        let inverse = D::splat(1.0) / mass;
        for body in self.bodies.iter_mut() {
            for i in 0..DIM {
                body.offset[i] -= moment[i] * inverse;
            }
        }
    }
}
