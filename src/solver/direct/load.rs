//! Filling a group with its bodies' masses, its rows' Jacobians and their gains.

use super::DirectContext;
use super::access::{in_batches, in_table, read, read_array};
use super::assembly::cross;
use super::group::{BatchLane, RowLayout, System};
use super::matrix::dot;
use super::row::Jacobian;
use crate::math::coords::{TANGENTS, TURN_LEN, TWISTS};
use crate::math::lanes::{Doubles, Lanes};
use crate::math::{ANG_DIM, ANG_MATRIX_ENTRY, ANG_MATRIX_LEN, DIM, Real};
use crate::solver::bodies::BodyFlags;
use crate::solver::constraint::contact::rolling;
use crate::solver::constraint::joint::JointKind;

/// The mass of what cannot move.
pub(super) const IMMOVABLE: f64 = 1e100;
/// A rigid row's gain is this many times its whole cluster's mass. The row then gives way by the inverse of this,
/// relative to free motion.
const RIGID_GAIN_RATIO: f64 = 1e5;
/// A gain is at most this many times the lighter body's mass, which rounding would otherwise swallow.
const MAX_GAIN_RATIO: f64 = 1e12;
/// A link without mass gets this fraction of the cluster's least mass.
const MASSLESS_FRACTION: f64 = 1e-4;

/// A row along `direction`, of which an angular one uses the first coordinates.
#[inline(always)]
fn jacobian<D: Doubles>(direction: [D; DIM], is_linear: bool, arms: &[[D; DIM]; 2]) -> Jacobian<D> {
    if is_linear {
        return Jacobian {
            linear: direction,
            angular: [cross(&arms[0], &direction), cross(&arms[1], &direction)],
        };
    }
    let mut axis = [D::zero(); ANG_DIM];
    axis.copy_from_slice(&direction[..ANG_DIM]);
    Jacobian { linear: direction, angular: [axis; 2] }
}

/// The inverse of an inverse inertia, with `default` about each axis for which that is zero.
#[inline(always)]
fn inertia_of<D: Doubles>(mut inverse: [D; ANG_MATRIX_LEN], default: D) -> [D; ANG_MATRIX_LEN] {
    let (zero, one) = (D::zero(), D::splat(1.0));
    let mut turns = [zero.lt(zero); ANG_DIM];
    for i in 0..ANG_DIM {
        let entry = &mut inverse[ANG_MATRIX_ENTRY[i][i]];
        turns[i] = zero.lt(*entry);
        // Rounding may have left the matrix slightly indefinite.
        *entry = D::select(turns[i], *entry * D::splat(1.0 + 2.0 * Real::EPSILON as f64), one);
    }
    let mut inertia = inverted(inverse);
    for i in 0..ANG_DIM {
        let entry = &mut inertia[ANG_MATRIX_ENTRY[i][i]];
        *entry = D::select(turns[i], *entry, default);
    }
    inertia
}

/// The inverse of a positive definite matrix.
#[inline(always)]
pub(super) fn inverted<D: Doubles>(matrix: [D; ANG_MATRIX_LEN]) -> [D; ANG_MATRIX_LEN] {
    let at = |i: usize, j: usize| ANG_MATRIX_ENTRY[i % ANG_DIM][j % ANG_DIM];
    let (mut inverse, mut determinant) = ([D::splat(1.0); ANG_MATRIX_LEN], matrix[0]);
    if ANG_DIM > 1 {
        for i in 0..ANG_DIM {
            for j in i..ANG_DIM {
                inverse[at(i, j)] = matrix[at(i + 1, j + 1)] * matrix[at(i + 2, j + 2)]
                    - matrix[at(i + 1, j + 2)] * matrix[at(i + 2, j + 1)];
            }
        }
        determinant = matrix[at(0, 0)] * inverse[at(0, 0)]
            + matrix[at(0, 1)] * inverse[at(0, 1)]
            + matrix[at(0, 2)] * inverse[at(0, 2)];
        let least = matrix[at(0, 0)] * matrix[at(1, 1)] * matrix[at(2, 2)] * D::splat(1e-15);
        determinant = determinant.max(least);
    }
    let scale = D::splat(1.0) / determinant;
    for entry in &mut inverse {
        *entry = *entry * scale;
    }
    inverse
}

/// Turns an angular quantity by a rotation given as its numbers. In the plane that changes nothing.
#[inline(always)]
fn rotated<D: Doubles>(turn: &[D; 4], value: [D; ANG_DIM]) -> [D; ANG_DIM] {
    let mut result = value;
    if ANG_DIM > 1 {
        let mut twice = value;
        for i in 0..ANG_DIM {
            let (j, k) = ((i + 1) % ANG_DIM, (i + 2) % ANG_DIM);
            twice[i] = (turn[j] * value[k] - turn[k] * value[j]) * D::splat(2.0);
        }
        for i in 0..ANG_DIM {
            let (j, k) = ((i + 1) % ANG_DIM, (i + 2) % ANG_DIM);
            result[i] += twice[i] * turn[3] + (turn[j] * twice[k] - turn[k] * twice[j]);
        }
    }
    result
}

impl<D: Doubles> System<'_, D> {
    /// Fills a fresh group with all that its first solve needs beside the velocities and the laws.
    #[inline(always)]
    pub fn load<L: Lanes>(&mut self, context: &DirectContext<L>) {
        let (zero, immovable) = (D::zero(), D::splat(IMMOVABLE));
        let (mut mass, mut inertia, mut lightest, mut min_inertia) = (zero, zero, immovable, immovable);
        let first_centre: [D; DIM] =
            read_array!(in_table(context.tables.inertias, &self.indices[0]), i, center.0[i]);
        for body in self.bodies.iter_mut() {
            (body.min_mass, body.min_inertia) = (immovable, immovable);
            (body.tension, body.kept_tension, body.stiffening) = (zero, zero, zero);
            body.default_inertia = immovable;
        }
        for (body, indices) in self.bodies[..self.nodes].iter_mut().zip(self.indices) {
            let source = in_table(context.tables.inertias, indices);
            let (mut trace, mut moments, mut spread) = (zero, zero, zero);
            for i in 0..DIM {
                let (inverse, offset): (D, D) =
                    (read!(source, inverse_mass.0[i]), first_centre[i] - read!(source, center.0[i]));
                body.mass[i] = D::select(zero.lt(inverse), D::splat(1.0) / inverse, immovable);
                body.min_mass = body.min_mass.min(body.mass[i]);
                spread += offset * offset;
            }
            for i in 0..ANG_DIM {
                let inverse: D = read!(source, inverse_inertia.0[ANG_MATRIX_ENTRY[i][i]]);
                trace += inverse;
                moments += D::select(zero.lt(inverse), D::splat(1.0) / inverse, zero);
            }
            body.min_inertia = D::select(zero.lt(trace), D::splat(1.0) / trace, immovable);
            let own = D::select(body.min_mass.lt(immovable), body.min_mass, zero);
            (mass, inertia) = (mass + own, inertia + moments + own * spread);
            (lightest, min_inertia) = (lightest.min(body.min_mass), min_inertia.min(body.min_inertia));
        }
        let finite = |value: D| D::select(value.lt(immovable), value, D::splat(1.0));
        self.fill_massless_links(context, [finite(lightest), finite(min_inertia)]);
        self.load_geometry(context, true);

        let mut reach = zero;
        for state in self.term_states.iter() {
            reach = reach.max(state.reach[0]).max(state.reach[1]);
        }
        let mass = D::select(zero.lt(mass), mass, finite(lightest));
        let totals = [(inertia + mass * reach * reach).max(finite(min_inertia)), mass];
        for (term, state) in self.terms.iter().zip(self.term_states.iter_mut()) {
            let mut responses = [zero; 2];
            for side in 0..2 {
                let body = &self.bodies[term.bodies[side]];
                let spin = D::splat(1.0) / body.min_inertia;
                responses[0] += spin;
                responses[1] += D::splat(1.0) / body.min_mass + spin * state.reach[side] * state.reach[side];
            }
            for kind in 0..2 {
                // A row that can move neither body gets no gain.
                let is_movable = D::splat(1e6 / IMMOVABLE).lt(responses[kind]);
                let least = D::select(is_movable, D::splat(1.0) / responses[kind], zero);
                (state.min_masses[kind], state.max_masses[kind]) = (least, totals[kind].max(least));
                state.rigid_gains[kind] = (totals[kind].max(least) * D::splat(RIGID_GAIN_RATIO))
                    .min(least * D::splat(MAX_GAIN_RATIO));
            }
            (state.tension, state.kept_tension, state.stiffening) = (zero, zero, zero);
        }
        self.load_impulses(context);
    }

    #[inline(always)]
    fn fill_massless_links<L: Lanes>(&mut self, context: &DirectContext<L>, least: [D; 2]) {
        let [mass, inertia] =
            [least[0] * D::splat(MASSLESS_FRACTION), least[1] * D::splat(MASSLESS_FRACTION)];
        for (body, indices) in self.bodies[..self.nodes].iter_mut().zip(self.indices) {
            // SAFETY: only serial stages write the flags by now.
            let flags = |lane: usize| unsafe { *context.tables.flags.add(indices[lane] as usize) };
            let lanes = |flag| {
                (0..D::WIDTH).fold(0, |bits, lane| bits | u32::from(flags(lane).contains(flag)) << lane)
            };
            let (massless, inertialess) =
                (lanes(BodyFlags::MASSLESS_LINK), lanes(BodyFlags::INERTIALESS_LINK));
            if massless | inertialess != 0 {
                body.min_mass = D::select(D::mask(massless), mass, body.min_mass);
                for axis in &mut body.mass {
                    *axis = D::select(D::mask(massless), mass, *axis);
                }
                body.min_inertia = D::select(D::mask(inertialess), inertia, body.min_inertia);
                body.default_inertia = D::select(D::mask(inertialess), inertia, body.default_inertia);
            }
        }
    }

    /// Loads the batches' impulses, from which the first active set is guessed.
    #[inline(always)]
    fn load_impulses<L: Lanes>(&mut self, context: &DirectContext<L>) {
        let zero = D::zero();
        for (term, state) in self.terms.iter().zip(self.term_states.iter_mut()) {
            let rows = &mut self.rows[term.rows.clone()];
            for row in rows.iter_mut() {
                (row.kept, row.slope, row.correction, row.centre) = (zero, zero, zero, zero);
            }
            match term.row_layout {
                RowLayout::Joint(kind) => {
                    let (batch, locks) =
                        (in_batches(context.joints, &term.batch_offsets), kind.rigid_locks());
                    for i in 0..locks {
                        rows[i].kept = read!(batch, locks[i].impulse);
                    }
                    for (i, row) in rows[locks..locks + kind.row_count()].iter_mut().enumerate() {
                        row.kept =
                            read!(in_batches(context.rows.wrapping_add(i), &term.row_offsets), impulse);
                    }
                }
                RowLayout::Contact { points, rolls } => {
                    let (batch, points) =
                        (in_batches(context.contacts, &term.batch_offsets), points as usize);
                    for i in 0..points {
                        rows[i].kept = read!(batch, rows[i].impulse);
                        for twist in 0..TWISTS {
                            state.radii[i] = read!(batch, history[i].radius[twist]);
                        }
                    }
                    for t in 0..TANGENTS {
                        rows[points + t].kept = read!(batch, friction.impulse.0[t]);
                    }
                    for twist in 0..TWISTS {
                        rows[points + TANGENTS + twist].kept = read!(batch, friction.twists[twist].impulse);
                    }
                    state.friction = read!(batch, friction.coefficient);
                    if rolls {
                        state.rolling = D::from_lanes(|lane| {
                            let BatchLane { batch, lane, .. } = term.sources[lane];
                            let contact = &context.layout.contacts.lanes(batch as usize)[lane as usize];
                            // SAFETY: the job is running.
                            unsafe { rolling::length_of(context.shared, contact) as f64 }
                        });
                    }
                }
            }
            for row in rows {
                row.impulse = row.kept;
            }
        }
    }

    /// Loads the inertias and the Jacobians at the present poses.
    #[inline(always)]
    pub fn load_geometry<L: Lanes>(&mut self, context: &DirectContext<L>, is_fresh: bool) {
        self.stale = 1;
        for (body, indices) in self.bodies[..self.nodes].iter_mut().zip(self.indices) {
            if is_fresh || context.has_flag::<D>(indices, BodyFlags::TUMBLES) {
                let inverse =
                    read_array!(in_table(context.tables.inertias, indices), i, inverse_inertia.0[i]);
                body.inertia = inertia_of(inverse, body.default_inertia);
            }
        }
        let has_joints = self.terms.iter().any(|term| matches!(term.row_layout, RowLayout::Joint(_)));
        for index in 0..self.terms.len() {
            let term = &self.terms[index];
            match term.row_layout {
                RowLayout::Joint(kind) => self.load_joint_geometry(context, index, kind),
                RowLayout::Contact { points, rolls } => {
                    let is_slender = |side: usize| {
                        context.has_flag::<D>(&self.indices[term.bodies[side]], BodyFlags::IS_SLENDER)
                    };
                    let is_internal = has_joints && term.bodies.iter().all(|&body| body < self.nodes);
                    let swings = [0, 1].map(|side| !is_internal && is_slender(side));
                    if is_fresh || is_internal || swings != [false; 2] {
                        self.load_contact_geometry(context, index, (points.into(), rolls), swings);
                    }
                    if is_internal {
                        self.turn_with_bodies(context, index);
                    }
                }
            }
        }
    }

    /// Rotates a contact's rows with whichever of its bodies has rotated less in this step. Joint rows follow their
    /// bodies. If contact rows did not, an assembly that presses on itself would spin up.
    #[inline(always)]
    fn turn_with_bodies<L: Lanes>(&mut self, context: &DirectContext<L>, index: usize) {
        let (term, mut turns) = (&self.terms[index], [[D::zero(); 4]; 2]);
        for side in 0..2 {
            let source = in_table(context.tables.delta_poses, &self.indices[term.bodies[side]]);
            for i in 0..TURN_LEN {
                turns[side][i] = read!(source, turn.0[i]);
            }
        }
        // The cosine of the angle in the plane, and of half of it in space.
        let cosine = if DIM == 2 { 0 } else { 3 };
        let (is_second, mut turn) = (turns[0][cosine].lt(turns[1][cosine]), turns[0]);
        for i in 0..TURN_LEN {
            turn[i] = D::select(is_second, turns[1][i], turns[0][i]);
        }
        for row in self.rows[term.rows.clone()].iter_mut() {
            let Jacobian { linear, angular } = &mut row.jacobian;
            *angular = [rotated(&turn, angular[0]), rotated(&turn, angular[1])];
            if DIM == 2 {
                (linear[0], linear[1]) =
                    (turn[0] * linear[0] - turn[1] * linear[1], turn[1] * linear[0] + turn[0] * linear[1]);
            } else {
                let turned = rotated(&turn, std::array::from_fn(|i| linear[i]));
                linear[..ANG_DIM].copy_from_slice(&turned);
            }
        }
    }

    #[inline(always)]
    fn load_joint_geometry<L: Lanes>(&mut self, context: &DirectContext<L>, index: usize, kind: JointKind) {
        let (term, state) = (&self.terms[index], &mut self.term_states[index]);
        let (rows, kinds) = (&mut self.rows[term.rows.clone()], &self.row_kinds[term.rows.clone()]);
        let batch = in_batches(context.joints, &term.batch_offsets);
        let arms: [[D; DIM]; 2] = [read_array!(batch, i, arms[0].0[i]), read_array!(batch, i, arms[1].0[i])];
        state.reach = [dot(&arms[0], &arms[0]).sqrt(), dot(&arms[1], &arms[1]).sqrt()];
        let (locks, others) = (kind.rigid_locks(), kind.row_count());
        state.arms = arms;
        for r in term.pinned_rows..rows.len() {
            let direction = if r < locks {
                read_array!(batch, i, locks[r].direction.0[i])
            } else if r < locks + others {
                read_array!(
                    in_batches(context.rows.wrapping_add(r - locks), &term.row_offsets),
                    i,
                    direction.0[i]
                )
            } else {
                read_array!(batch, i, transverse[r - locks - others].0[i])
            };
            rows[r].jacobian = jacobian(direction, kinds[r].is_linear, &arms);
        }
        if kind.is_distance() {
            state.length = read!(batch, length);
        }
    }

    #[inline(always)]
    fn load_contact_geometry<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        index: usize,
        (points, rolls): (usize, bool),
        swings: [bool; 2],
    ) {
        let (term, state) = (&self.terms[index], &mut self.term_states[index]);
        let rows = &mut self.rows[term.rows.clone()];
        let batch = in_batches(context.contacts, &term.batch_offsets);
        let normal: [D; DIM] = read_array!(batch, i, normal.0[i]);
        let (points_rows, friction) = rows.split_at_mut(points);
        for (p, row) in points_rows.iter_mut().enumerate() {
            let angular = [
                read_array!(batch, i, rows[p].angular.axes[0].0[i]),
                read_array!(batch, i, rows[p].angular.axes[1].0[i]),
            ];
            row.jacobian = Jacobian { linear: normal, angular };
        }
        for t in 0..TANGENTS {
            let linear = read_array!(batch, i, friction.tangents[t].0[i]);
            let angular = [
                read_array!(batch, i, friction.angular[t].axes[0].0[i]),
                read_array!(batch, i, friction.angular[t].axes[1].0[i]),
            ];
            friction[t].jacobian = Jacobian { linear, angular };
            if rolls {
                friction[TANGENTS + TWISTS + t].jacobian =
                    Jacobian { linear, angular: [cross(&normal, &linear); 2] };
            }
        }
        for twist in
            (0..TWISTS * (1 + usize::from(rolls))).map(|twist| TANGENTS + twist * (TANGENTS + TWISTS))
        {
            friction[twist].jacobian = jacobian(normal, false, &[normal; 2]);
        }
        for side in 0..2 {
            let mut square = D::zero();
            for row in &rows[..points + TANGENTS] {
                square = square.max(dot(&row.jacobian.angular[side], &row.jacobian.angular[side]));
            }
            state.reach[side] = square.sqrt();
            if swings[side] {
                let source = in_table(context.tables.swings, &self.indices[term.bodies[side]]);
                let mut turn = [D::zero(); 4];
                for i in 0..TURN_LEN {
                    turn[i] = read!(source, turn.0[i]);
                }
                for row in rows.iter_mut() {
                    row.jacobian.angular[side] = rotated(&turn, row.jacobian.angular[side]);
                }
            }
        }
    }
}
