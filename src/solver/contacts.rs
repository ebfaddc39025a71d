//! The passes over a batch: the arithmetic of contacts, friction and restitution.

use super::batch::{Batch, FrictionRows, NormalRow, TwistRow};
use super::plan::Extra;
use super::record::Twist;
use crate::contact::MAX_POINTS;
use crate::math::coords::{self, Coords, Linear, TANGENTS, TWISTS};
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::math::{Extremes, Real};
use crate::settings::{Settings, Spring};

/// The slowest hit that bounces, in length units a second.
const BOUNCE_SPEED: Real = 0.02;
/// The same for a point that already carries a load, where a slow approach is only a stack settling.
const LOADED_BOUNCE_SPEED: Real = 0.5;
/// The gap, in length units, at which a point has half its pull on the centre of friction.
const BEARING_GAP: Real = 0.002;
/// The points of one patch share a rebound evenly only after several rounds.
pub(super) const REBOUND_ROUNDS: usize = 8;

/// The load, as an acceleration of a contact's own effective mass in length units, that its spring is tuned
/// for: that of one body resting on its like.
const NOMINAL_LOAD: Real = 2.0 * 9.81;
/// The stiffest spring, in radians of its cycle for each substep. One sweep over a stack resists a quick
/// push only a little more than this does, and the difference is what damps the stack's oscillations.
const MOST_TURN: Real = 1.35;

/// A body that turns more radians than this in a substep has left the directions of its joints behind.
const WILD_TURN: Real = 2.0;

/// A spring's coefficients for each unit of mass, with the substep as the unit of time.
#[derive(Clone, Copy)]
pub(super) struct Softness {
    pub stiffness: Real,
    pub most_stiffness: Real,
    pub damping: Real,
}

impl Softness {
    fn new(spring: Spring, substep: Real, most_turn: Real) -> Self {
        let turn = (2.0 * PI * spring.natural_frequency * substep).lesser(most_turn);
        // Without a frequency, a contact still holds but pushes nothing out.
        let damping = if turn > 0.0 { 2.0 * spring.damping_ratio.lesser(1e6) * turn } else { 1e9 };
        Self { stiffness: turn * turn, most_stiffness: most_turn * most_turn, damping }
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
    pub nominal_load: Real,
    pub bearing_gap: Real,
    pub max_push_speed: Real,
    pub bounce_speed: Real,
    pub loaded_bounce_speed: Real,
    wild_speed: Real,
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
            soft: Softness::new(settings.contact_softness, substep, MOST_TURN),
            firm: Softness::new(settings.static_contact_softness, substep, 2.0 * MOST_TURN),
            nominal_load: NOMINAL_LOAD * settings.length_unit,
            bearing_gap: BEARING_GAP * settings.length_unit,
            max_push_speed: settings.normalized_max_corrective_velocity * settings.length_unit,
            bounce_speed: BOUNCE_SPEED * settings.length_unit,
            loaded_bounce_speed: LOADED_BOUNCE_SPEED * settings.length_unit,
            wild_speed: 2.0 * settings.normalized_max_linear_velocity * settings.length_unit,
        }
    }

    /// Above 1, a body is being flung about, as by joints that contradict each other. Its joints then start
    /// cold, since starting warm from such forces would fling it harder each time.
    #[inline(always)]
    pub fn wildness<L: Lanes>(&self, velocity: &Twist<L>) -> L {
        let mut most = L::splat(0.0);
        for part in velocity.linear.0 {
            most = (part.abs() * L::splat(1.0 / self.wild_speed)).max(most);
        }
        for part in velocity.angular.0 {
            most = (part.abs() * L::splat(self.substep / WILD_TURN)).max(most);
        }
        most
    }
}

impl<L: Lanes> NormalRow<L> {
    /// Returns the impulse to add. An open gap may close within the substep but no more. With `BIASED`, an
    /// overlap is a spring.
    #[inline(always)]
    pub fn solve<const BIASED: bool>(&mut self, speed: L, bias_rate: L, rigidity: L, tuning: &Tuning) -> L {
        let zero = L::splat(0.0);
        let mut slack = self.gap.max(zero) * L::splat(tuning.inverse_substep);
        let (mut mass, mut kept) = (self.mass, self.impulse);
        if BIASED {
            let overlaps = self.gap.le(zero);
            let push = (self.gap * bias_rate).max(L::splat(-tuning.max_push_speed));
            let rigidity = L::select(overlaps, rigidity, L::splat(1.0));
            (slack, mass, kept) = (L::select(overlaps, push, slack), mass * rigidity, kept * rigidity);
        }
        let impulse = (kept - self.mass * slack - mass * speed).max(zero);
        impulse - std::mem::replace(&mut self.impulse, impulse)
    }
}

impl<L: Lanes> TwistRow<L> {
    /// Returns the impulse to add.
    #[inline(always)]
    pub fn solve(&mut self, speed: L, limit: L) -> L {
        let impulse = (self.impulse - self.mass * speed).min(limit).max(-limit);
        impulse - std::mem::replace(&mut self.impulse, impulse)
    }
}

/// What the impulse `old` becomes so as to stop a slip, or to oppose it if that takes more than `limit`.
#[inline(always)]
pub(super) fn opposing<L: Lanes>(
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
        // The impulse that would stop it need not oppose the slip, but sliding friction must.
        let sliding = old - slip * sliding_mass;
        let scale = (limit / sliding.dot(sliding).sqrt()).min(L::splat(1.0));
        impulse = Coords::select(impulse.dot(impulse).lt(limit * limit), impulse, sliding * scale);
    }
    impulse
}

impl<L: Lanes> FrictionRows<L> {
    /// Returns the impulse to add.
    #[inline(always)]
    pub fn solve(&mut self, slip: Coords<L, TANGENTS>, limit: L) -> Coords<L, TANGENTS> {
        let impulse = opposing(self.impulse, &self.mass, self.sliding_mass, slip, limit);
        impulse - std::mem::replace(&mut self.impulse, impulse)
    }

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
    /// An implicit step of each lane's spring (Erin Catto, "Soft Constraints", 2011).
    ///
    /// Past the nominal load a spring stiffens with the root of what it carries, much as real surfaces do. A
    /// tower of twenty cubes needs that: on linear springs of 30 Hz it buckles under its own weight.
    #[inline(always)]
    pub fn tune_springs(&mut self, both_yield: L::Mask, load: L, tuning: &Tuning) {
        let (mut mass, one) = (L::splat(0.0), L::splat(1.0));
        for row in &self.rows[..self.points] {
            mass += row.mass;
        }
        let burden = load * coords::inverse_or_zero(mass * L::splat(tuning.nominal_load));
        let (soft, firm) = (tuning.soft, tuning.firm);
        let stiffness = L::select(both_yield, L::splat(soft.stiffness), L::splat(firm.stiffness));
        let most = L::select(both_yield, L::splat(soft.most_stiffness), L::splat(firm.most_stiffness));
        let stiffness = (stiffness * burden.max(one).sqrt()).min(most);
        let resistance = stiffness + L::select(both_yield, L::splat(soft.damping), L::splat(firm.damping));
        let yielding = one / (one + resistance);
        self.rigidity = resistance * yielding;
        self.bias_rate = stiffness * yielding * L::splat(tuning.inverse_substep);
    }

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

    #[inline(always)]
    pub fn solve_normals<const BIASED: bool>(&mut self, velocities: &mut [Twist<L>; 2], tuning: &Tuning) {
        let linear = (velocities[1].linear - velocities[0].linear).dot(self.normal);
        let mut pushed = L::splat(0.0);
        for row in &mut self.rows[..self.points] {
            let speed = linear + pushed * self.normal_inverse_mass + row.levers.speed(velocities);
            let change = row.solve::<BIASED>(speed, self.bias_rate, self.rigidity, tuning);
            row.levers.apply(velocities, change);
            pushed += change;
        }
        self.push(velocities, self.normal * pushed);
    }

    /// The most that friction can give against sliding, and against twisting.
    #[inline(always)]
    pub fn grips(&self) -> (L, L) {
        self.grips_under(
            #[inline(always)]
            |point| self.rows[point].impulse,
        )
    }

    /// The same if the points had these impulses.
    #[inline(always)]
    pub fn grips_under(&self, impulse: impl Fn(usize) -> L) -> (L, L) {
        let (mut load, mut moment) = (L::splat(0.0), L::splat(0.0));
        for i in 0..self.points {
            load += impulse(i);
            for radius in self.ledgers[i].radius {
                moment += impulse(i) * radius;
            }
        }
        (load * self.friction.coefficient, moment * self.friction.coefficient)
    }

    #[inline(always)]
    pub fn solve_friction(&mut self, velocities: &mut [Twist<L>; 2]) {
        let (grip, twisting_grip) = self.grips();
        let friction = &mut self.friction;
        for twist in 0..TWISTS {
            let row = &mut friction.twists[twist];
            let speed = (velocities[1].angular - velocities[0].angular).dot(coords::twist_axis(self.normal));
            let change = row.solve(speed, twisting_grip);
            velocities[0].angular -= row.spins[0] * change;
            velocities[1].angular += row.spins[1] * change;
        }

        let linear = velocities[1].linear - velocities[0].linear;
        let mut slip = friction.target;
        for t in 0..TANGENTS {
            slip.0[t] = linear.dot(friction.tangents[t]) - slip.0[t] + friction.levers[t].speed(velocities);
        }
        let change = friction.solve(slip, grip);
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

    /// The mass of each point that was stopped and bounces; zero for the others.
    #[inline(always)]
    pub fn begin_bounce(&mut self) -> [L; MAX_POINTS] {
        let zero = L::splat(0.0);
        let mut masses = [zero; MAX_POINTS];
        for i in 0..self.points {
            let bounces = zero.lt(self.rebounds[i]) & zero.lt(self.ledgers[i].total_impulse);
            masses[i] = L::select(bounces, self.rows[i].mass, zero);
            // It is leaving, so there is nothing to carry into the next step.
            self.rows[i].impulse = L::select(bounces, zero, self.rows[i].impulse);
        }
        masses
    }

    /// Returns the impulse to add at a point.
    #[inline(always)]
    pub fn rebound(&mut self, point: usize, mass: L, speed: L) -> L {
        let total = &mut self.ledgers[point].total_impulse;
        let change = (mass * (self.rebounds[point] - speed)).max(-*total);
        *total += change;
        change
    }

    /// After the last substep: each point that was stopped leaves at its rebound speed.
    #[inline(always)]
    pub fn bounce(&mut self, velocities: &mut [Twist<L>; 2]) {
        let masses = self.begin_bounce();
        for _ in 0..REBOUND_ROUNDS {
            for i in 0..self.points {
                let levers = self.rows[i].levers;
                let speed =
                    (velocities[1].linear - velocities[0].linear).dot(self.normal) + levers.speed(velocities);
                let change = self.rebound(i, masses[i], speed);
                levers.apply(velocities, change);
                self.push(velocities, self.normal * change);
            }
        }
    }
}
