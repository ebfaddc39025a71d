//! Giving a group the velocities and the laws for one solve.

use super::access::{in_batches, read, read_twists, write_field};
use super::assembly::each_speed;
use super::group::{BatchLane, RowLayout, System};
use super::row::{RowLaw, UNBOUNDED};
use super::{DirectContext, Pass};
use crate::joint::DOF;
use crate::math::Real;
use crate::math::coords::TANGENTS;
use crate::math::lanes::{Doubles, Lanes};
use crate::solver::constants::TOUCHING_GAP;
use crate::solver::constraint::joint::{JointKind, JointRowRole};
use crate::solver::effort::TANGLE_PUSH_SPEED;

/// The gains of a contact's points and of its friction, as multiples of the cluster's mass. They are low because
/// contacts close loops, and redundant rows would fight with all their gain. Each solve measures from the last one's
/// impulse, so a steady load is still held exactly.
const CONTACT_GAIN_RATIO: f64 = 100.0;
const FRICTION_GAIN_RATIO: f64 = 10.0;

impl<D: Doubles> System<'_, D> {
    /// Before a move the solve starts afresh, from the velocities without its earlier changes. After a move it adds
    /// to them.
    #[inline(always)]
    pub fn load_velocities<L: Lanes>(&mut self, context: &DirectContext<L>, pass: Pass) {
        let tables = context.tables;
        for (index, (body, indices)) in self.bodies.iter_mut().zip(self.indices).enumerate() {
            body.base = read_twists::<L, D>(tables.velocities, indices);
            if index < self.nodes && pass.is_biased() {
                let earlier = read_twists::<L, D>(tables.direct_changes, indices);
                for i in 0..DOF {
                    body.base[i] -= earlier[i];
                }
            }
        }
    }

    /// The velocities at the start of the substep.
    #[inline(always)]
    pub fn load_previous_velocities<L: Lanes>(&mut self, context: &DirectContext<L>) {
        for (body, indices) in self.bodies.iter_mut().zip(self.indices) {
            body.previous = read_twists::<L, D>(context.tables.unconstrained, indices);
            let force_delta = read_twists::<L, D>(context.tables.force_deltas, indices);
            for i in 0..DOF {
                body.previous[i] -= force_delta[i];
            }
        }
    }

    /// Gives each row its speeds, its gain and its bounds. Returns each lane's largest correction, as a speed.
    #[inline(always)]
    pub fn load_laws<L: Lanes>(&mut self, context: &DirectContext<L>, pass: Pass) -> D {
        let (zero, mut largest) = (D::zero(), D::zero());
        for index in 0..self.terms.len() {
            let (term, state) = (&self.terms[index], &self.term_states[index]);
            let bases = [&self.bodies[term.bodies[0]].base, &self.bodies[term.bodies[1]].base];
            each_speed(
                (term, state),
                (self.rows, self.row_kinds),
                bases,
                #[inline(always)]
                |row, kind, speed| {
                    (row.base_speed, row.impulse) = (speed, row.kept);
                    row.applied = if pass.is_biased() { zero } else { row.kept };
                    // Most rows are rigid. Measuring from the applied impulse makes those exact after a move.
                    (row.gain, row.reference) = (state.rigid_gains[usize::from(kind.is_linear)], row.applied);
                    (row.speeds[0], row.drive, row.rebound, row.drift) = (zero, zero, zero, zero);
                },
            );
            largest = largest.max(match term.row_layout {
                RowLayout::Joint(kind) => self.load_joint_laws(context, index, kind, pass),
                RowLayout::Contact { points, .. } => {
                    self.load_contact_laws(context, index, points.into(), pass)
                }
            });
        }
        largest
    }

    #[inline(always)]
    fn load_joint_laws<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        index: usize,
        kind: JointKind,
        pass: Pass,
    ) -> D {
        let (term, constants, zero) = (&self.terms[index], context.constants, D::zero());
        let (locks, others) = self.rows[term.rows.clone()].split_at_mut(kind.rigid_locks());
        let batch = in_batches(context.joints, &term.batch_offsets);
        // An angle counts at an arm of one length unit.
        let weights = [D::splat(constants.length_unit as f64), D::splat(1.0)];
        let mut largest = zero;
        for i in 0..if pass.is_biased() { locks.len() } else { 0 } {
            let row = &mut locks[i];
            row.drift = read!(batch, locks[i].drift);
            row.speeds[0] = row.drift;
            row.correction = D::splat(-constants.joint_correction_rate as f64) * read!(batch, locks[i].error);
            largest = largest.max(row.correction.abs() * weights[usize::from(i < kind.locks().1)]);
        }
        let row_kinds = &context.layout.joints.rows[term.sources[0].first_row as usize..][..kind.row_count()];
        for (i, (row, row_kind)) in others.iter_mut().zip(row_kinds).enumerate() {
            let source = in_batches(context.rows.wrapping_add(i), &term.row_offsets);
            if pass.is_biased() {
                row.drift = read!(source, drift);
            }
            for end in 0..1 + usize::from(row_kind.role == JointRowRole::Limit) {
                let speed: D = if pass.is_biased() {
                    read!(source, speeds[end])
                } else {
                    read!(source, relaxed_speeds[end])
                };
                row.speeds[end] = speed + row.drift;
                if !pass.is_biased() && row_kind.role == JointRowRole::Limit && !kind.is_soft {
                    // An end that is not reached yet is left to the solve before the next move, which must fit it anyway.
                    let sign = D::splat([1.0, -1.0][end]);
                    let is_ahead = (speed * sign).lt(zero) & !zero.lt(row.kept * sign);
                    row.speeds[end] = D::select(is_ahead, sign * D::splat(-UNBOUNDED), row.speeds[end]);
                }
                row.drive += if end == 0 { speed.max(zero) } else { speed.min(zero) };
            }
            if row_kind.role == JointRowRole::Limit && !kind.is_soft {
                row.correction = read!(source, correction);
                largest = largest.max(row.correction.abs() * weights[usize::from(row_kind.is_linear())]);
                continue;
            }
            let (fixed, by_mass): (D, D) = (read!(source, gains[0]), read!(source, gains[1]));
            let mut gain = fixed + D::select(zero.lt(by_mass), by_mass * read!(source, mass), zero);
            if row_kind.role == JointRowRole::Passive {
                let armature: D = read!(source, armature);
                let speed = row.drift + read!(source, speed);
                let momentum = gain * row.speeds[0] + armature * speed;
                gain += armature;
                row.speeds[0] = D::select(zero.lt(gain), momentum / gain, zero);
            }
            if matches!(row_kind.role, JointRowRole::Motor | JointRowRole::Friction) {
                let (least, most): (D, D) = (read!(source, bounds[0]), read!(source, bounds[1]));
                (row.centre, row.limit) = ((most + least) * D::splat(0.5), (most - least) * D::splat(0.5));
            }
            if row_kind.role == JointRowRole::Drive {
                row.limit = read!(source, bounds[1]);
                row.centre = if term.ball.is_empty() { zero } else { row.centre };
            }
            row.reference =
                D::select(row.gain.lt(gain), row.applied * (D::splat(1.0) - row.gain / gain), zero);
            row.gain = row.gain.min(gain);
        }
        largest
    }

    #[inline(always)]
    fn load_contact_laws<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        index: usize,
        points: usize,
        pass: Pass,
    ) -> D {
        let (term, constants, zero) = (&self.terms[index], context.constants, D::zero());
        let rows = &mut self.rows[term.rows.clone()];
        let batch = in_batches(context.contacts, &term.batch_offsets);
        let (mut bouncing, mut tangled) = (0, 0);
        for lane in 0..D::WIDTH {
            let BatchLane { batch, lane: own, .. } = term.sources[lane];
            // SAFETY: only stages over contacts and serial ones write these.
            let masks = unsafe { *context.lane_masks.add(batch as usize) };
            bouncing |= u32::from(masks.bouncing >> own & 1) << lane;
            tangled |= u32::from(masks.tangled >> own & 1) << lane;
        }
        let (full, creep) = (
            D::splat(constants.max_push_speed as f64),
            D::splat((TANGLE_PUSH_SPEED * constants.length_unit) as f64),
        );
        let max_push = D::select(D::mask(tangled), creep.min(full), full);
        let (state, kinds) = (&self.term_states[index], &self.row_kinds[term.rows.clone()]);
        for (row, kind) in rows.iter_mut().zip(kinds) {
            let gain_ratio = if kind.law == RowLaw::Range { CONTACT_GAIN_RATIO } else { FRICTION_GAIN_RATIO };
            row.gain = row.gain.min(state.max_masses[usize::from(kind.is_linear)] * D::splat(gain_ratio));
            row.reference = row.kept;
        }
        let (mut largest, tolerance): (D, D) = (zero, read!(batch, tolerance));
        // A coin would rest askew within the gap that suits a crate.
        let touching_gap =
            D::splat((TOUCHING_GAP * constants.length_unit) as f64).min(tolerance * D::splat(0.2));
        for (i, row) in rows[..points].iter_mut().enumerate() {
            let gap: D = read!(batch, rows[i].gap);
            let is_touching = gap.abs().lt(touching_gap);
            let gap = D::select(is_touching, zero, gap);
            row.speeds = [-gap.max(zero) * D::splat(constants.inverse_substep as f64), D::splat(UNBOUNDED)];
            let push = (-gap).max(zero) * D::splat(constants.contact_correction_rate as f64);
            row.correction = push.min(max_push);
            if bouncing != 0 {
                let (bounces, rebound): (_, D) = (D::mask(bouncing), read!(batch, rebounds[i]));
                if !pass.is_biased() {
                    let awaits_impact = bounces & zero.lt(gap) & !zero.lt(row.kept);
                    row.speeds[0] = D::select(awaits_impact, D::splat(-UNBOUNDED), row.speeds[0]);
                }
                row.rebound = D::select(bounces, rebound, zero);
                row.speeds[0] = D::select(zero.lt(row.rebound), rebound, row.speeds[0]);
                row.correction = D::select(bounces & zero.lt(rebound), zero, row.correction);
            }
            largest = largest.max(row.correction);
        }
        for t in 0..TANGENTS {
            let row = &mut rows[points + t];
            row.drive = read!(batch, friction.target.0[t]);
            row.speeds[0] = row.drive;
        }
        largest
    }

    /// Whether any row's gain is in proportion to its effective mass.
    #[inline(always)]
    pub fn needs_masses<L: Lanes>(&self, context: &DirectContext<L>) -> bool {
        for term in self.terms {
            let RowLayout::Joint(kind) = term.row_layout else { continue };
            for i in 0..kind.row_count() {
                let gain: D = read!(in_batches(context.rows.wrapping_add(i), &term.row_offsets), gains[1]);
                if D::bits(D::zero().lt(gain)) != 0 {
                    return true;
                }
            }
        }
        false
    }

    /// Gives each joint row its effective mass with the rigid locks holding.
    #[inline(always)]
    pub fn store_masses<L: Lanes>(&mut self, context: &DirectContext<L>) {
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let RowLayout::Joint(kind) = term.row_layout else { continue };
            let (locks, others) = self.rows[term.rows.clone()].split_at_mut(kind.rigid_locks());
            for (i, row) in locks.iter_mut().enumerate() {
                row.slope = state.rigid_gains[usize::from(i < kind.locks().1)];
            }
            for (i, row) in others[..kind.row_count()].iter_mut().enumerate() {
                row.slope = read!(in_batches(context.rows.wrapping_add(i), &term.row_offsets), armature);
            }
        }
        self.factor();
        self.matrix.invert(self.spare_blocks);
        self.stale = 1;
        for (term, state) in self.terms.iter().zip(self.term_states.iter()) {
            let RowLayout::Joint(kind) = term.row_layout else { continue };
            for i in 0..kind.row_count() {
                let index = term.rows.start + kind.rigid_locks() + i;
                let is_linear = self.row_kinds[index].is_linear;
                let response = self.response(term, &self.rows[index].jacobian, is_linear);
                let most = state.rigid_gains[usize::from(is_linear)];
                let mass = D::select(D::zero().lt(response), (D::splat(1.0) / response).min(most), most);
                write_field!(
                    self.live,
                    mass,
                    in_batches(context.rows.wrapping_add(i), &term.row_offsets),
                    mass
                );
            }
        }
    }
}
