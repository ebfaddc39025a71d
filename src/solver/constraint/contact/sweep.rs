//! The passes of a sweep over a batch of contacts.
//!
//! Each pass is compiled twice. `PLAIN` assumes that no lane bounces or is promoted, and in the biased pass that none
//! has a slender body. Both forms give the same bits in such plain lanes.

use super::{ContactBatch, FrictionRows, LaneMasks};
use crate::math::Real;
use crate::math::coords::{self, Coords, Linear, TANGENTS, TWISTS};
use crate::math::lanes::Lanes;
use crate::solver::bodies::BodyTables;
use crate::solver::constants::StepConstants;
use crate::solver::record::Twist;

/// A speed that nothing reaches, but that does not overflow when multiplied by a mass.
const UNBOUNDED_SPEED: Real = 1e18;
/// How many times its present limit a friction impulse may be as a warm start.
const MAX_FRICTION_SURPLUS: Real = 2.0;

/// The new friction impulse, from `old`: it stops the slip, or opposes it with `limit` if stopping takes more.
#[inline(always)]
pub(super) fn friction_impulse<L: Lanes>(
    old: Coords<L, TANGENTS>,
    mass: &[Coords<L, TANGENTS>; TANGENTS],
    sliding_mass: L,
    slip: Coords<L, TANGENTS>,
    limit: L,
) -> Coords<L, TANGENTS> {
    let mut impulse = old;
    for t in 0..TANGENTS {
        impulse.0[t] -= mass[t].dot(slip);
    }
    if TANGENTS == 1 {
        impulse.0[0] = impulse.0[0].min(limit).max(-limit);
    } else {
        // The impulse that would stop the slip need not be opposite to it, but sliding friction must be.
        let sliding = old - slip * sliding_mass;
        let scale = (limit / sliding.dot(sliding).sqrt()).min(L::splat(1.0));
        impulse = Coords::select(impulse.dot(impulse).lt(limit * limit), impulse, sliding * scale);
    }
    impulse
}

impl<L: Lanes> FrictionRows<L> {
    #[inline(always)]
    pub(super) fn along_tangents(&self, amounts: Coords<L, TANGENTS>) -> Linear<L> {
        let mut sum = self.tangents[0] * amounts.0[0];
        for t in 1..TANGENTS {
            sum += self.tangents[t] * amounts.0[t];
        }
        sum
    }
}

impl<L: Lanes> ContactBatch<L> {
    /// Loads both bodies' entries of `table`, in the frames of their Jacobians.
    ///
    /// # Safety
    /// The tables are those of its job, and no batch of another colour is running.
    #[inline(always)]
    pub unsafe fn gather(
        &self,
        table: *mut Twist<Real>,
        tables: &BodyTables,
        masks: LaneMasks,
    ) -> [Twist<L>; 2] {
        // SAFETY: passed on to the caller.
        unsafe { self.in_jacobian_frames(self.pairs.gather::<L, _>(table), tables, masks) }
    }

    #[inline(always)]
    pub(super) unsafe fn in_jacobian_frames(
        &self,
        mut twists: [Twist<L>; 2],
        tables: &BodyTables,
        masks: LaneMasks,
    ) -> [Twist<L>; 2] {
        if masks.slender != 0 {
            // SAFETY: passed on to the caller.
            let swings = unsafe { self.pairs.gather::<L, _>(tables.swings) };
            for side in 0..2 {
                twists[side].angular =
                    coords::rotate_angular(coords::reversed(swings[side].turn), twists[side].angular);
            }
        }
        twists
    }

    /// Adds `changes`, which are in the frames of the Jacobians. Lanes without any keep their bits.
    ///
    /// # Safety
    /// As for `gather`.
    #[inline(always)]
    pub unsafe fn add_to(
        &self,
        table: *mut Twist<Real>,
        changes: &[Twist<L>; 2],
        tables: &BodyTables,
        masks: LaneMasks,
    ) {
        // SAFETY: passed on to the caller.
        let (mut twists, changes) =
            unsafe { (self.pairs.gather::<L, _>(table), self.in_world_frame(*changes, tables, masks)) };
        for side in 0..2 {
            twists[side].add(&changes[side], L::splat(1.0));
        }
        // SAFETY: as above.
        unsafe { self.pairs.scatter(&twists, table) };
    }

    #[inline(always)]
    pub(super) unsafe fn in_world_frame(
        &self,
        mut twists: [Twist<L>; 2],
        tables: &BodyTables,
        masks: LaneMasks,
    ) -> [Twist<L>; 2] {
        if masks.slender != 0 {
            // SAFETY: passed on to the caller.
            let swings = unsafe { self.pairs.gather::<L, _>(tables.swings) };
            for side in 0..2 {
                twists[side].angular = coords::rotate_angular(swings[side].turn, twists[side].angular);
            }
        }
        twists
    }

    /// Applies the batch's impulses times `factor`.
    #[inline(always)]
    pub fn apply_impulses(&self, velocities: &mut [Twist<L>; 2], factor: L) {
        let mut load = L::splat(0.0);
        for row in &self.rows[..self.points] {
            row.angular.apply(velocities, row.impulse * factor);
            load += row.impulse;
        }
        self.push(velocities, self.normal * (load * factor));
        self.apply_sliding(velocities, self.friction.impulse * factor);
        for twist in &self.friction.twists {
            velocities[0].angular -= twist.responses[0] * (twist.impulse * factor);
            velocities[1].angular += twist.responses[1] * (twist.impulse * factor);
        }
    }

    #[inline(always)]
    pub fn clear_impulses(&mut self, lanes: L::Mask) {
        let zero = L::splat(0.0);
        for row in &mut self.rows[..self.points] {
            row.impulse = L::select(lanes, zero, row.impulse);
        }
        self.friction.impulse = Coords::select(lanes, Coords::zero(), self.friction.impulse);
        for twist in &mut self.friction.twists {
            twist.impulse = L::select(lanes, zero, twist.impulse);
        }
        self.loading.latest = L::select(lanes, zero, self.loading.latest);
    }

    /// Brings the gaps up to date, to first order in how far the bodies have moved in this step.
    #[inline(always)]
    pub fn measure(&mut self, displacements: &[Twist<L>; 2]) {
        let linear = (displacements[1].linear - displacements[0].linear).dot(self.normal);
        for i in 0..self.points {
            self.rows[i].gap =
                self.history[i].initial_gap + linear + self.rows[i].angular.speed(displacements);
        }
    }

    /// Scales down the impulses of the slender and bouncing lanes together, as far as that lowers the energy. Point by
    /// point, a sweep would take back only a part of a warm start that is too large: each point alone mostly spins a
    /// slender body, and so seems to have little mass.
    #[inline(always)]
    pub fn release_excess(
        &mut self,
        velocities: &mut [Twist<L>; 2],
        masks: LaneMasks,
        constants: &StepConstants,
    ) {
        let zero = L::splat(0.0);
        let (mut changes, mut opening, mut response) = ([Twist::zero(); 2], zero, zero);
        for i in 0..self.points {
            self.apply_normal(i, &mut changes, self.rows[i].impulse);
        }
        for i in 0..self.points {
            let row = &self.rows[i];
            let slack =
                (row.gap * L::splat(constants.inverse_substep)).max(L::splat(-constants.max_push_speed));
            opening += row.impulse * (self.normal_speed(i, velocities) + slack.min(zero));
            response += row.impulse * self.normal_speed(i, &changes);
        }
        let lanes = L::mask(((masks.slender | masks.bouncing) & !masks.direct).into());
        let excess = L::select(
            lanes,
            (opening * coords::inverse_or_zero(response)).max(zero).min(L::splat(1.0)),
            zero,
        );
        for row in &mut self.rows[..self.points] {
            row.impulse -= row.impulse * excess;
        }
        for side in 0..2 {
            velocities[side].add(&changes[side], -excess);
        }
        // Friction is not solved before the move, and an impact's may be far more than the present load allows.
        let (mut load, friction) = (zero, self.friction.impulse);
        for i in 0..self.points {
            load += self.rows[i].impulse;
        }
        let allowed =
            load * self.friction.coefficient * coords::inverse_or_zero(friction.dot(friction).sqrt());
        let excess =
            L::select(lanes, (L::splat(1.0) - allowed * L::splat(MAX_FRICTION_SURPLUS)).max(zero), zero);
        self.friction.impulse -= friction * excess;
        self.apply_sliding(velocities, friction * -excess);
    }

    #[inline(always)]
    pub fn solve_normals<const BIASED: bool, const PLAIN: bool>(
        &mut self,
        velocities: &mut [Twist<L>; 2],
        masks: LaneMasks,
        constants: &StepConstants,
    ) {
        let zero = L::splat(0.0);
        let linear = (velocities[1].linear - velocities[0].linear).dot(self.normal);
        let mut pushed = zero;
        for i in 0..self.points {
            let row = &mut self.rows[i];
            let speed = linear + pushed * self.normal_inverse_mass + row.angular.speed(velocities);
            // The allowed speed of approach.
            let mut slack = row.gap.max(zero) * L::splat(constants.inverse_substep);
            let mut overlaps = row.gap.le(zero);
            if !PLAIN && masks.bouncing != 0 {
                if !BIASED {
                    // Slowing the approach ahead of the impact would spoil the bounce.
                    let awaits_impact = zero.lt(self.restitution) & zero.lt(row.gap) & row.impulse.le(zero);
                    slack = L::select(awaits_impact, L::splat(UNBOUNDED_SPEED), slack);
                }
                slack = L::select(zero.lt(self.rebounds[i]), -self.rebounds[i], slack);
                overlaps = overlaps & self.rebounds[i].le(zero);
            }
            let (mut mass, mut kept) = (row.mass, row.impulse);
            if BIASED {
                let push = (row.gap * self.bias_rate).max(L::splat(-constants.max_push_speed));
                let mass_scale = L::select(overlaps, self.mass_scale, L::splat(1.0));
                (slack, mass, kept) =
                    (L::select(overlaps, push, slack), mass * mass_scale, kept * mass_scale);
            }
            let mut impulse = (kept - row.mass * slack - mass * speed).max(zero);
            if !PLAIN {
                impulse = L::select(L::mask(masks.direct.into()), row.impulse, impulse);
            }
            let change = impulse - std::mem::replace(&mut row.impulse, impulse);
            row.angular.apply(velocities, change);
            pushed += change;
        }
        self.push(velocities, self.normal * pushed);
    }

    #[inline(always)]
    pub fn solve_friction<const PLAIN: bool>(&mut self, velocities: &mut [Twist<L>; 2], masks: LaneMasks) {
        let (mut load, mut moment) = (L::splat(0.0), L::splat(0.0));
        for i in 0..self.points {
            let mut impulse = self.rows[i].impulse;
            if !PLAIN && masks.bouncing != 0 {
                impulse += self.impacts[i];
            }
            load += impulse;
            for radius in self.history[i].radius {
                moment += impulse * radius;
            }
        }
        let friction = &mut self.friction;
        for twist in 0..TWISTS {
            let (row, limit) = (&mut friction.twists[twist], moment * friction.coefficient);
            let speed = (velocities[1].angular - velocities[0].angular).dot(coords::twist_axis(self.normal));
            let mut impulse = (row.impulse - row.mass * speed).min(limit).max(-limit);
            if !PLAIN {
                impulse = L::select(L::mask(masks.direct.into()), row.impulse, impulse);
            }
            let change = impulse - std::mem::replace(&mut row.impulse, impulse);
            velocities[0].angular -= row.responses[0] * change;
            velocities[1].angular += row.responses[1] * change;
        }

        let linear = velocities[1].linear - velocities[0].linear;
        let mut slip = friction.target;
        for t in 0..TANGENTS {
            slip.0[t] = linear.dot(friction.tangents[t]) - slip.0[t] + friction.angular[t].speed(velocities);
        }
        let limit = load * friction.coefficient;
        let mut impulse =
            friction_impulse(friction.impulse, &friction.mass, friction.sliding_mass, slip, limit);
        if !PLAIN {
            impulse = Coords::select(L::mask(masks.direct.into()), friction.impulse, impulse);
        }
        let change = impulse - std::mem::replace(&mut friction.impulse, impulse);
        self.apply_sliding(velocities, change);
    }

    #[inline(always)]
    fn apply_sliding(&self, velocities: &mut [Twist<L>; 2], impulse: Coords<L, TANGENTS>) {
        for t in 0..TANGENTS {
            self.friction.angular[t].apply(velocities, impulse.0[t]);
        }
        self.push(velocities, self.friction.along_tangents(impulse));
    }

    /// Ends a substep. Returns the lanes whose load has been over the transient limit for two substeps.
    #[inline(always)]
    pub fn accumulate_impulses(&mut self) -> u8 {
        let mut load = L::splat(0.0);
        for i in 0..self.points {
            self.history[i].total_impulse += self.rows[i].impulse;
            load += self.rows[i].impulse;
        }
        self.friction.total_impulse += self.friction.impulse;
        let loading = &mut self.loading;
        loading.sustained = load.min(std::mem::replace(&mut loading.latest, load));
        L::bits(loading.peak.lt(loading.sustained)) as u8
    }

    /// Returns the lanes, of `lanes`, that a move at these velocities would deepen by more than `tolerance`. Each
    /// counts as overloaded by the ratio of that depth to the tolerance.
    #[inline(always)]
    pub fn find_violations(
        &mut self,
        velocities: &[Twist<L>; 2],
        lanes: u8,
        masks: LaneMasks,
        constants: &StepConstants,
    ) -> u8 {
        let (zero, substep) = (L::splat(0.0), L::splat(constants.substep));
        let mut sinking = zero;
        for i in 0..self.points {
            let mut room = self.rows[i].gap.max(zero);
            if masks.bouncing != 0 {
                room = L::select(zero.lt(self.rebounds[i]), -self.rebounds[i] * substep, room);
            }
            let depth = -(room + self.normal_speed(i, velocities) * substep);
            sinking = L::select(zero.lt(self.rows[i].mass), depth.max(sinking), sinking);
        }
        let is_violated = self.tolerance.lt(sinking) & L::mask(lanes.into());
        let loading = &mut self.loading;
        let equivalent = loading.capacity * L::splat(constants.stiffening()) * (sinking / self.tolerance);
        loading.sustained = L::select(is_violated, equivalent.max(loading.sustained), loading.sustained);
        L::bits(is_violated) as u8
    }
}
