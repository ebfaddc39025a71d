//! The passes over a batch: the arithmetic of contacts, friction and restitution.

use super::batch::{Batch, FrictionRows};
use super::plan::Extra;
use super::record::Twist;
use crate::math::Real;
use crate::math::coords::{self, Coords, Linear, TANGENTS, TWISTS};
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::settings::{Settings, Spring};

/// The slowest hit that bounces, in length units a second.
const BOUNCE_SPEED: Real = 0.02;
/// The same for a point that already carries a load, where a slow approach is only a stack settling.
const LOADED_BOUNCE_SPEED: Real = 0.5;
/// The points of one patch share a rebound evenly only after several rounds.
const REBOUND_ROUNDS: usize = 8;

/// A spring as one substep sees it.
#[derive(Clone, Copy)]
pub(super) struct Softness {
    pub bias_rate: Real,
    pub stiffness: Real,
}

impl Softness {
    /// An implicit step of the spring (Erin Catto, "Soft Constraints", 2011). Without a frequency, a contact
    /// still holds but pushes nothing out.
    fn new(spring: Spring, substep: Real) -> Self {
        // Far beyond this a spring is as rigid as numbers can show, and squares would overflow.
        let turn = (2.0 * PI * spring.natural_frequency * substep).min(1e6);
        if turn == 0.0 {
            return Self { bias_rate: 0.0, stiffness: 1.0 };
        }
        let damping = 2.0 * spring.damping_ratio.min(1e6) + turn;
        Self { bias_rate: turn / (damping * substep), stiffness: turn * damping / (1.0 + turn * damping) }
    }
}

/// The settings, worked out for one job.
pub(super) struct Tuning {
    pub substeps: usize,
    pub biased_passes: usize,
    pub relaxing_passes: usize,
    pub friction_when_biased: bool,
    pub substep: Real,
    pub inverse_substep: Real,
    /// Turns last step's force into this substep's first guess at an impulse.
    pub warm_substep: Real,
    /// Between two bodies that both yield.
    pub soft: Softness,
    /// Against one that does not.
    pub firm: Softness,
    pub allowed_overlap: Real,
    pub max_push_speed: Real,
    pub bounce_speed: Real,
    pub loaded_bounce_speed: Real,
}

impl Tuning {
    pub fn new(settings: &Settings, extra: Extra) -> Self {
        let substeps = settings.num_solver_iterations + extra.substeps as usize;
        let substep = settings.dt / substeps as Real;
        let relaxing_passes = settings.num_internal_stabilization_iterations;
        Self {
            substeps,
            biased_passes: settings.num_internal_pgs_iterations + extra.passes as usize,
            relaxing_passes,
            friction_when_biased: settings.friction_in_bias_pass || relaxing_passes == 0,
            substep,
            inverse_substep: 1.0 / substep,
            warm_substep: settings.warmstart_coefficient * substep,
            soft: Softness::new(settings.contact_softness, substep),
            firm: Softness::new(settings.static_contact_softness, substep),
            allowed_overlap: settings.normalized_allowed_linear_error * settings.length_unit,
            max_push_speed: settings.normalized_max_corrective_velocity * settings.length_unit,
            bounce_speed: BOUNCE_SPEED * settings.length_unit,
            loaded_bounce_speed: LOADED_BOUNCE_SPEED * settings.length_unit,
        }
    }
}

impl<L: Lanes> FrictionRows<L> {
    #[inline(always)]
    pub fn along_tangents(&self, amounts: Coords<L, TANGENTS>) -> Linear<L> {
        let mut sum = self.tangents[0] * amounts.0[0];
        for t in 1..TANGENTS {
            sum += self.tangents[t] * amounts.0[t];
        }
        sum
    }
}

impl<L: Lanes> Batch<L> {
    #[inline(always)]
    pub fn warm_start(&self, velocities: &mut [Twist<L>; 2]) {
        let mut load = L::splat(0.0);
        for row in &self.rows[..self.points] {
            row.levers.apply(velocities, row.impulse);
            load += row.impulse;
        }
        self.push(velocities, self.normal * load);
        self.apply_sliding(velocities, self.friction.impulse);
        for twist in &self.friction.twists {
            velocities[0].angular -= twist.spins[0] * twist.impulse;
            velocities[1].angular += twist.spins[1] * twist.impulse;
        }
    }

    /// Brings the gaps up to date, to first order in how far the bodies have moved in this step.
    #[inline(always)]
    pub fn measure(&mut self, shifts: &[Twist<L>; 2]) {
        let linear = (shifts[1].linear - shifts[0].linear).dot(self.normal);
        for i in 0..self.points {
            self.rows[i].gap = self.ledgers[i].first_gap + linear + self.rows[i].levers.speed(shifts);
        }
    }

    /// An open gap may close within the substep but no more. With `BIASED`, an overlap is a spring.
    #[inline(always)]
    pub fn solve_normals<const BIASED: bool>(&mut self, velocities: &mut [Twist<L>; 2], tuning: &Tuning) {
        let (zero, one) = (L::splat(0.0), L::splat(1.0));
        let linear = (velocities[1].linear - velocities[0].linear).dot(self.normal);
        let mut pushed = zero;
        for row in &mut self.rows[..self.points] {
            let mut slack = row.gap.max(zero) * L::splat(tuning.inverse_substep);
            let (mut mass, mut kept) = (row.mass, row.impulse);
            if BIASED {
                let excess = row.gap + L::splat(tuning.allowed_overlap);
                let overlaps = excess.lt(zero);
                slack = L::select(
                    overlaps,
                    (excess * self.bias_rate).max(L::splat(-tuning.max_push_speed)),
                    slack,
                );
                let stiffness = L::select(overlaps, self.stiffness, one);
                (mass, kept) = (mass * stiffness, kept * stiffness);
            }
            let speed = linear + slack + pushed * self.normal_inverse_mass + row.levers.speed(velocities);
            let impulse = (kept - mass * speed).max(zero);
            let change = impulse - row.impulse;
            row.impulse = impulse;
            row.levers.apply(velocities, change);
            pushed += change;
        }
        self.push(velocities, self.normal * pushed);
    }

    #[inline(always)]
    pub fn solve_friction(&mut self, velocities: &mut [Twist<L>; 2]) {
        let zero = L::splat(0.0);
        let (mut load, mut moment) = (zero, zero);
        for i in 0..self.points {
            load += self.rows[i].impulse;
            for radius in self.ledgers[i].radius {
                moment += self.rows[i].impulse * radius;
            }
        }
        let friction = &mut self.friction;
        for twist in 0..TWISTS {
            let (row, limit) = (&mut friction.twists[twist], moment * friction.coefficient);
            let speed = (velocities[1].angular - velocities[0].angular).dot(coords::twist_axis(self.normal));
            let impulse = (row.impulse - row.mass * speed).min(limit).max(-limit);
            let change = impulse - row.impulse;
            row.impulse = impulse;
            velocities[0].angular -= row.spins[0] * change;
            velocities[1].angular += row.spins[1] * change;
        }

        let linear = velocities[1].linear - velocities[0].linear;
        let mut slip = friction.target;
        for t in 0..TANGENTS {
            slip.0[t] = linear.dot(friction.tangents[t]) - slip.0[t] + friction.levers[t].speed(velocities);
        }
        let limit = load * friction.coefficient;
        let mut impulse = friction.impulse;
        for t in 0..TANGENTS {
            impulse.0[t] -= friction.mass[t].dot(slip);
        }
        if TANGENTS == 1 {
            impulse.0[0] = impulse.0[0].min(limit).max(-limit);
        } else {
            // The impulse that would stop it need not oppose the slip, but sliding friction must.
            let sliding = friction.impulse - slip * friction.sliding_mass;
            let scale = (limit / sliding.dot(sliding).sqrt()).min(L::splat(1.0));
            impulse = Coords::select(impulse.dot(impulse).lt(limit * limit), impulse, sliding * scale);
        }
        let change = impulse - friction.impulse;
        friction.impulse = impulse;
        self.apply_sliding(velocities, change);
    }

    #[inline(always)]
    fn apply_sliding(&self, velocities: &mut [Twist<L>; 2], impulse: Coords<L, TANGENTS>) {
        for t in 0..TANGENTS {
            self.friction.levers[t].apply(velocities, impulse.0[t]);
        }
        self.push(velocities, self.friction.along_tangents(impulse));
    }

    /// Ends a substep.
    #[inline(always)]
    pub fn tally(&mut self) {
        for i in 0..self.points {
            self.ledgers[i].total_impulse += self.rows[i].impulse;
        }
        self.friction.total_impulse += self.friction.impulse;
    }

    /// After the last substep: each point that was stopped leaves at its rebound speed.
    #[inline(always)]
    pub fn bounce(&mut self, velocities: &mut [Twist<L>; 2]) {
        let zero = L::splat(0.0);
        let mut masses = [zero; crate::contact::MAX_POINTS];
        for i in 0..self.points {
            let bounces = zero.lt(self.rebounds[i]) & zero.lt(self.ledgers[i].total_impulse);
            masses[i] = L::select(bounces, self.rows[i].mass, zero);
            // It is leaving, so there is nothing to carry into the next step.
            self.rows[i].impulse = L::select(bounces, zero, self.rows[i].impulse);
        }
        for _ in 0..REBOUND_ROUNDS {
            for i in 0..self.points {
                let (levers, total) = (self.rows[i].levers, self.ledgers[i].total_impulse);
                let speed =
                    (velocities[1].linear - velocities[0].linear).dot(self.normal) + levers.speed(velocities);
                let change = (masses[i] * (self.rebounds[i] - speed)).max(-total);
                self.ledgers[i].total_impulse = total + change;
                levers.apply(velocities, change);
                self.push(velocities, self.normal * change);
            }
        }
    }
}
