//! Impacts, which are resolved one pair at a time before each substep.
//!
//! Between two positions of symplectic Euler, a free body is on an exact parabola. For a point with the gap x, the
//! speed u at the start of the substep and the acceleration a, that gives the speed and the time of the impact:
//!
//! ```text
//! w = √(u² - 2 a x),    t = 2 x / (w - u)
//! ```
//!
//! Newton's law adds Δu = (1 + e) w. It is applied at once, and the body is shifted by -Δu t, so that a bounce
//! loses neither time nor energy. A contact that was found too late has t < 0.
//!
//! A body that is held by a joint or another contact does not recoil freely. Its rows then also keep e w as their
//! least speed for the substep, so that the solver finishes the bounce with the supports' help.

use super::{ContactBatch, LaneMasks};
use crate::contact::MAX_POINTS;
use crate::math::Real;
use crate::math::coords::{Coords, ang_product, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::solver::bodies::{BodyFlags, BodyTables};
use crate::solver::constants::StepConstants;
use crate::solver::record::Twist;

/// The slowest hit that bounces, in length units a second.
pub(in crate::solver) const MIN_BOUNCE_SPEED: Real = 0.02;
/// The slowest hit that bounces at a point that already carries a load, where a slow approach is only a stack settling.
pub(in crate::solver) const MIN_LOADED_BOUNCE_SPEED: Real = 0.5;
/// The ratio of masses from which a hard bounce is promoted. If anything holds the lighter body, a sweep would take
/// many substeps to pass the impact on.
const PROMOTED_BOUNCE_RATIO: Real = 4.0;
/// The points of one manifold share an impact evenly only after several rounds.
const MANIFOLD_ROUNDS: usize = 8;

/// What the points of each lane do in one impact.
struct Impact<L: Lanes> {
    /// The speed that each point gains; 0 for one that is not hit.
    gains: [L; MAX_POINTS],
    /// When the first point hits, from the start of the substep.
    time: L,
    occurs: L::Mask,
    /// Whether the impact would drive a light body too deep into whatever lies behind it.
    crushes: L::Mask,
}

impl<L: Lanes> ContactBatch<L> {
    /// Begins a substep.
    #[inline(always)]
    pub fn clear_impacts(&mut self) {
        (self.rebounds, self.impacts) = ([L::splat(0.0); MAX_POINTS], [L::splat(0.0); MAX_POINTS]);
    }

    /// Brings the bouncing lanes up to date with other impacts. With `may_strike`, also resolves their own impacts, and
    /// returns the lanes that had one.
    ///
    /// # Safety
    /// The tables are those of its job, before a substep, and no other batch is running.
    #[inline(always)]
    pub unsafe fn collide(
        &mut self,
        tables: &BodyTables,
        own_masks: &mut LaneMasks,
        may_strike: bool,
        constants: &StepConstants,
    ) -> u8 {
        let (zero, masks) = (L::splat(0.0), *own_masks);
        // SAFETY: passed on to the caller.
        let (velocities, displacements) = unsafe {
            (self.gather(tables.velocities, tables, masks), self.pairs.gather::<L, _>(tables.displacements))
        };
        let bounces = zero.lt(self.restitution);
        let mut is_near = 0;
        for i in 0..self.points {
            let (speed, gap) = (self.normal_speed(i, &velocities), self.normal_speed(i, &displacements));
            self.rows[i].gap = L::select(bounces, self.history[i].initial_gap + gap, self.rows[i].gap);
            // An impact elsewhere has passed its speed on.
            self.rebounds[i] = speed.max(zero).min(self.rebounds[i]);
            is_near |= L::bits(bounces & speed.lt(zero) & zero.lt(self.rows[i].mass));
        }
        if !may_strike || is_near == 0 {
            return 0;
        }

        // SAFETY: as above.
        let (is_free, force_deltas) = unsafe { self.free_sides(tables, constants) };
        // SAFETY: as above.
        let jointed = unsafe { self.pairs.lanes_with::<L>(tables, BodyFlags::IS_JOINTED) };
        // Against the ground, a body without joints has nothing behind it that could take its recoil.
        let recoils = is_free[0] & is_free[1] | L::mask((masks.one_sided & !jointed).into());
        let impact = self.predict_impact(&velocities, &force_deltas, recoils, L::mask(is_near), constants);
        if L::bits(impact.occurs) == 0 {
            return 0;
        }
        own_masks.overloaded |= L::bits(impact.crushes) as u8;
        // SAFETY: as above.
        let changes = unsafe { self.solve_impact(&impact, tables, masks) };
        let mut delays = changes;
        for side in 0..2 {
            let time = L::select(impact.crushes, zero, L::select(is_free[side], -impact.time, zero));
            (delays[side].linear, delays[side].angular) =
                (changes[side].linear * time, changes[side].angular * time);
        }
        // SAFETY: as above.
        unsafe {
            self.add_to(tables.velocities, &changes, tables, masks);
            self.add_to(tables.unconstrained, &changes, tables, masks);
            self.add_to(tables.displacements, &delays, tables, LaneMasks::default());
        }
        (L::bits(impact.occurs) as u8) & masks.bouncing
    }

    /// Which sides no constraint holds, and the velocity that forces add to each such side in a substep.
    #[inline(always)]
    unsafe fn free_sides(
        &self,
        tables: &BodyTables,
        constants: &StepConstants,
    ) -> ([L::Mask; 2], [Twist<L>; 2]) {
        // SAFETY: passed on to the caller.
        let (velocities, unconstrained, mut force_deltas, unjointed) = unsafe {
            (
                self.pairs.gather::<L, _>(tables.velocities),
                self.pairs.gather::<L, _>(tables.unconstrained),
                self.pairs.gather::<L, _>(tables.force_deltas),
                !self.pairs.lanes_with::<L>(tables, BodyFlags::IS_JOINTED),
            )
        };
        let noise = L::splat(0.01 * MIN_BOUNCE_SPEED * constants.length_unit);
        let mut is_free = [L::mask(unjointed.into()); 2];
        for side in 0..2 {
            let (support, force_delta) =
                (velocities[side].linear - unconstrained[side].linear, force_deltas[side].linear);
            is_free[side] = is_free[side]
                & support.dot(support).le(force_delta.dot(force_delta) * L::splat(0.01) + noise * noise);
            force_deltas[side].linear = Coords::select(is_free[side], force_delta, Coords::zero());
            force_deltas[side].angular = Coords::zero();
        }
        (is_free, force_deltas)
    }

    /// Finds the points that hit within this substep, and sets their rebound speeds.
    #[inline(always)]
    fn predict_impact(
        &mut self,
        velocities: &[Twist<L>; 2],
        force_deltas: &[Twist<L>; 2],
        recoils_freely: L::Mask,
        may_strike: L::Mask,
        constants: &StepConstants,
    ) -> Impact<L> {
        let (zero, substep) = (L::splat(0.0), L::splat(constants.substep));
        let force_delta = (force_deltas[1].linear - force_deltas[0].linear).dot(self.normal);
        let acceleration = force_delta * L::splat(constants.inverse_substep);
        // A point that arrives just as the substep ends would otherwise be stopped there, without a bounce.
        let horizon = L::splat(1.002 * constants.substep);
        let (never, has_mass_ratio) = (zero.lt(zero), self.has_mass_ratio(PROMOTED_BOUNCE_RATIO));
        let mut impact = Impact { gains: [zero; MAX_POINTS], time: substep, occurs: never, crushes: never };
        let (mut starts, mut hits) = ([zero; MAX_POINTS], [impact.occurs; MAX_POINTS]);
        for i in 0..self.points {
            let (row, speed) = (&self.rows[i], self.normal_speed(i, velocities));
            let is_loaded = zero.lt(row.impulse);
            // In free flight the velocity lags the position by half a nominal substep.
            starts[i] = speed + acceleration * L::splat(0.5 * constants.nominal_substep);
            // An overlap began in the last step at the earliest, and a loaded point's overlap is from no impact.
            let gap = row.gap.max(L::select(is_loaded, zero, (starts[i] * L::splat(constants.dt)).min(zero)));
            let approach = (starts[i] * starts[i] - acceleration * (gap + gap)).max(zero).sqrt();
            let least = L::select(is_loaded, L::splat(MIN_LOADED_BOUNCE_SPEED), L::splat(MIN_BOUNCE_SPEED));
            let least = (least * L::splat(constants.length_unit)).max(force_delta.abs() * L::splat(1.5));
            hits[i] = may_strike
                & zero.lt(row.mass)
                & least.lt(approach)
                & starts[i].lt(zero)
                & (row.gap + (speed + force_delta) * horizon).lt(zero)
                & self.rebounds[i].le(zero);
            impact.time =
                L::select(hits[i], ((gap + gap) / (approach - starts[i])).min(impact.time), impact.time);
            impact.occurs = impact.occurs | hits[i];
        }
        impact.time = L::select(impact.occurs, impact.time, zero);
        for i in 0..self.points {
            let approach = (-(starts[i] + acceleration * impact.time)).max(zero);
            let rebound = approach * self.restitution;
            impact.gains[i] = L::select(hits[i], approach + rebound, zero);
            let crushes = hits[i] & has_mass_ratio & self.tolerance.lt(approach * substep);
            impact.crushes = impact.crushes | crushes;
            let rebound = L::select(crushes, rebound, L::select(recoils_freely, zero, rebound));
            self.rebounds[i] = L::select(hits[i], rebound, self.rebounds[i]);
        }
        impact
    }

    /// The bodies' changes of velocity that give all points their `gains` at once.
    #[inline(always)]
    unsafe fn solve_impact(
        &mut self,
        impact: &Impact<L>,
        tables: &BodyTables,
        masks: LaneMasks,
    ) -> [Twist<L>; 2] {
        let zero = L::splat(0.0);
        let (mut changes, mut impulses) = ([Twist::zero(); 2], [zero; MAX_POINTS]);
        // A lone point is exact after one round. Later rounds skip it, so its result does not depend on its batch.
        let mut count = zero;
        for i in 0..self.points {
            count += L::select(zero.lt(impact.gains[i]), L::splat(1.0), zero);
        }
        let mut is_open = impact.occurs;
        for _ in 0..MANIFOLD_ROUNDS {
            for i in 0..self.points {
                let mass = L::select(is_open & zero.lt(impact.gains[i]), self.rows[i].mass, zero);
                let change = (mass * (impact.gains[i] - self.normal_speed(i, &changes))).max(-impulses[i]);
                impulses[i] += change;
                self.apply_normal(i, &mut changes, change);
            }
            is_open = is_open & L::splat(1.0).lt(count);
            if L::bits(is_open) == 0 {
                break;
            }
        }
        // SAFETY: passed on to the caller.
        unsafe { self.turn_by_present_inertias(&mut changes, &impulses, tables, masks) };
        // With Σ λ Δu = Σ λ gain the impact has exactly the energy that Newton's law gives it, however far the rounds
        // were from converging.
        let (mut wanted, mut given) = (zero, zero);
        for i in 0..self.points {
            wanted += impulses[i] * impact.gains[i];
            given += impulses[i] * self.normal_speed(i, &changes);
        }
        let scale = wanted * inverse_or_zero(given);
        for i in 0..self.points {
            self.impacts[i] += impulses[i] * scale;
            self.history[i].total_impulse += impulses[i] * scale;
        }
        for change in &mut changes {
            (change.linear, change.angular) = (change.linear * scale, change.angular * scale);
        }
        changes
    }

    /// Replaces the changes of spin that `impulses` cause. The rows' own responses are those of the start of the step,
    /// since when a body's inertia has turned with it.
    #[inline(always)]
    unsafe fn turn_by_present_inertias(
        &self,
        changes: &mut [Twist<L>; 2],
        impulses: &[L; MAX_POINTS],
        tables: &BodyTables,
        masks: LaneMasks,
    ) {
        let mut moments = [Twist::zero(); 2];
        for i in 0..self.points {
            moments[0].angular -= self.rows[i].angular.axes[0] * impulses[i];
            moments[1].angular += self.rows[i].angular.axes[1] * impulses[i];
        }
        // SAFETY: passed on to the caller.
        let spins = unsafe {
            let inertias = self.pairs.gather::<L, _>(tables.inertias);
            let mut spins = self.in_world_frame(moments, tables, masks);
            for side in 0..2 {
                spins[side].angular = ang_product(&inertias[side].inverse_inertia, spins[side].angular);
            }
            self.in_jacobian_frames(spins, tables, masks)
        };
        for side in 0..2 {
            let yields = L::splat(0.0).lt(changes[side].angular.dot(changes[side].angular));
            changes[side].angular = Coords::select(yields, spins[side].angular, changes[side].angular);
        }
    }
}
