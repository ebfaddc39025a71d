//! Tuning a batch's springs to their loads, and finding the contacts that a sweep would not hold in this step.

use super::prepare::GatheredLanes;
use super::{ContactBatch, ContactLoad, LaneMasks};
use crate::contact::MAX_POINTS;
use crate::math::Real;
use crate::math::coords::{Linear, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::solver::bodies::{BodyFlags, BodyTables};
use crate::solver::constants::StepConstants;
use crate::solver::effort;
use crate::solver::partition::{ContactLane, JobIsland};

/// The tolerated overlap of a loaded spring: this fraction of the thinner collider's half-thickness, clamped to
/// `OVERLAP_RANGE` in length units.
const OVERLAP_FRACTION: Real = 0.02;
const OVERLAP_RANGE: [Real; 2] = [1e-4, 1.1e-3];
/// Bodies tumble if they slide or turn on each other this fast, in length units a second.
const MIN_TUMBLING_SPEED: Real = 0.1;
/// Between tumbling bodies a load soon passes. There it may be as much as they move against each other in this many
/// seconds, up to this fraction of the half-thickness.
const TUMBLING_TIME: Real = 1.0 / 60.0;
const TUMBLING_OVERLAP_FRACTION: Real = 0.1;
/// Past this ratio of masses that shrinks in proportion, since a sweep passes the load on ever more slowly.
const TUMBLING_MASS_RATIO: Real = 16.0;
/// A jointed body is wedged if it overlaps by more than is tolerated, and by this fraction of the half-thickness.
const WEDGED_FRACTION: Real = 0.2;
/// The ratio of masses from which a jointed body counts as far lighter.
const LIGHT_JOINTED_RATIO: Real = 50.0;
/// The sideways acceleration, in length units a second squared, that the lag of a self-contact may give its bodies.
const MAX_STRAY_ACCELERATION: Real = 0.1;
/// The tilt, in radians, that a sweep may cause.
const MAX_TILT: Real = 0.005;
/// How much deeper a direct solve may push a contact in one substep: this fraction of the thinner collider's
/// half-thickness, up to `MAX_SINKING` length units.
const SINKING_FRACTION: Real = 0.05;
const MAX_SINKING: Real = 5e-3;
/// How many times its capacity a contact between unjointed bodies may carry within a step.
const MAX_TRANSIENT_LOAD: Real = 4.0;
/// A contact is promoted at the start of a step if its smoothed and its latest load are both over its capacity. It
/// stays promoted while either is, provided that the latest load is over this fraction of the capacity.
const DEMOTION_FRACTION: Real = 0.25;

impl<L: Lanes> GatheredLanes<L> {
    /// The speed at which the bodies slide and turn on each other.
    #[inline(always)]
    fn tumbling_speed(&self) -> L {
        let ([first, second], thickness) = (&self.velocities, self.surface.thickness);
        let (slip, spin) = (second.linear - first.linear, (second.angular - first.angular) * thickness);
        let slip = slip - self.surface.normal * slip.dot(self.surface.normal);
        (slip.dot(slip) + spin.dot(spin)).sqrt()
    }

    /// The overlap that is tolerated between unjointed bodies as they tumble. A square blow gets none, since a sweep
    /// would knock it askew.
    #[inline(always)]
    fn tumbling_overlap(&self) -> L {
        let travel = self.tumbling_speed() * L::splat(TUMBLING_TIME);
        let overlap = travel.min(self.surface.thickness * L::splat(TUMBLING_OVERLAP_FRACTION));
        let [first, second] = [self.inertias[0].inverse_mass, self.inertias[1].inverse_mass];
        let [first, second] = [first.dot(first).sqrt(), second.dot(second).sqrt()];
        let likeness = L::splat(TUMBLING_MASS_RATIO) * first.min(second) * inverse_or_zero(first.max(second));
        let likeness = L::select(self.both_movable, likeness.min(L::splat(1.0)), L::splat(1.0));
        L::select(self.is_jointed, L::splat(0.0), overlap * likeness)
    }
}

impl<L: Lanes> ContactBatch<L> {
    /// Returns the masks `overloaded`, `wedged`, `tangled`, `was_direct` and `tumbling`. The points must be prepared.
    ///
    /// # Safety
    /// The contacts are the batch's own, and the tables those of their running job.
    #[inline(always)]
    pub(super) unsafe fn tune(
        &mut self,
        (contacts, assemblies): (&[ContactLane], &[u32]),
        lanes: &GatheredLanes<L>,
        arms: &[[Linear<L>; 2]; MAX_POINTS],
        (tables, islands): (&BodyTables, &[JobIsland]),
        constants: &StepConstants,
    ) -> LaneMasks {
        let (over_capacity, tolerated) = self.tune_springs(lanes, constants);
        let wedged = self.find_wedged(lanes, tolerated, constants);
        // An overlap with an immovable body, such as a door's with its frame, is never part of a tangle.
        let wedged_together = wedged & L::bits(lanes.both_movable) as u8;
        let tangled = self.hold_tangled(contacts, islands, wedged_together, constants);
        // SAFETY: passed on to the caller.
        let light = unsafe { self.find_light_jointed(contacts, lanes, tables) };
        let overloaded = over_capacity
            | wedged
            | light
            | self.find_lagging_self_contacts(contacts, lanes, assemblies, constants)
            | self.find_tilting(lanes, arms, constants);
        let calm_speed = L::splat(MIN_TUMBLING_SPEED * constants.length_unit);
        LaneMasks {
            overloaded,
            wedged: wedged_together,
            tangled,
            was_direct: overloaded & L::bits(lanes.was_direct) as u8,
            // However a wedged body moves, its overlap will not pass by itself.
            tumbling: L::bits(calm_speed.lt(lanes.tumbling_speed())) as u8 & !wedged,
            ..LaneMasks::default()
        }
    }

    /// Sets each lane's spring and capacity, and returns the lanes whose smoothed load is over the capacity, with the
    /// overlap that each tolerates.
    ///
    /// Past the nominal load a spring stiffens with the root of what it carries, much as real surfaces do. A
    /// tower of twenty cubes needs that: on linear springs of 30 Hz it buckles under its own weight.
    #[inline(always)]
    fn tune_springs(&mut self, lanes: &GatheredLanes<L>, constants: &StepConstants) -> (u8, L) {
        let (mut mass, mut impulse, one) = (L::splat(0.0), L::splat(0.0), L::splat(1.0));
        for row in &self.rows[..self.points] {
            mass += row.mass;
            impulse += row.impulse;
        }
        let (dynamic, fixed) = (constants.dynamic_contact, constants.static_contact);
        // The firmer spring is stable only where one sweep solves the contact, which a joint prevents.
        let is_shared = lanes.both_movable | lanes.is_jointed;
        let most = L::select(is_shared, L::splat(dynamic.max_stiffness), L::splat(fixed.max_stiffness));
        let nominal =
            L::select(lanes.both_movable, L::splat(dynamic.stiffness), L::splat(fixed.stiffness)).min(most);
        let damping = L::select(lanes.both_movable, L::splat(dynamic.damping), L::splat(fixed.damping));
        let load_ratio = lanes.load * inverse_or_zero(mass * L::splat(constants.nominal_load));
        let stiffness = (nominal * load_ratio.max(one).sqrt()).min(most);
        let impulse_scale = one / (one + (stiffness + damping));
        self.mass_scale = (stiffness + damping) * impulse_scale;
        self.bias_rate = stiffness * impulse_scale * L::splat(constants.inverse_substep);

        let (unit, thickness) = (constants.length_unit, lanes.surface.thickness);
        let tolerance_scale =
            L::select(lanes.both_movable, L::splat(dynamic.tolerance_scale), L::splat(fixed.tolerance_scale));
        let size_scale = effort::tolerance_scale(lanes.island_size);
        // A limb carries whole assemblies, so its load grows faster with the island's size.
        let size_scale =
            L::select(lanes.is_jointed, size_scale * size_scale * size_scale, size_scale) * tolerance_scale;
        let overlap = (thickness * L::splat(OVERLAP_FRACTION))
            .max(L::splat(OVERLAP_RANGE[0] * unit))
            .min(L::splat(OVERLAP_RANGE[1] * unit));
        self.tolerance = (thickness * L::splat(SINKING_FRACTION))
            .max(L::splat(OVERLAP_RANGE[0] * unit))
            .min(L::splat(MAX_SINKING * unit))
            * tolerance_scale;
        let overlap = (overlap * size_scale).max(lanes.tumbling_overlap());
        // The speed that the spring of level 0 adds in a substep at that overlap, once it has stiffened.
        let rate = overlap * L::splat(constants.inverse_substep / constants.stiffening());
        let growth = nominal * rate * L::splat(constants.inverse_substep / constants.nominal_load);
        let speed = (nominal * growth.max(one)).min(most) * rate;
        // Without a spring the user wants no overlap pushed out, so none is too deep.
        let has_spring = L::splat(0.0).lt(nominal);
        let capacity = L::select(has_spring, mass * speed, L::splat(Real::MAX.sqrt()));
        let smoothed = lanes.load * L::splat(constants.substep);
        let limit = capacity * L::splat(constants.stiffening());
        let peak = L::select(lanes.is_jointed, limit, limit * L::splat(MAX_TRANSIENT_LOAD));
        self.loading = ContactLoad { capacity, peak, latest: impulse, sustained: smoothed };
        let (is_smoothed_over, is_latest_over) = (limit.lt(smoothed), limit.lt(impulse));
        let stays = lanes.was_direct
            & (is_latest_over | is_smoothed_over & (limit * L::splat(DEMOTION_FRACTION)).lt(impulse));
        let overlap = L::select(has_spring, overlap, L::splat(Real::MAX));
        (L::bits(is_smoothed_over & is_latest_over | stays) as u8, overlap)
    }

    /// The overlap of each lane's deepest point, or zero.
    #[inline(always)]
    fn depth(&self) -> L {
        let mut depth = L::splat(0.0);
        for row in &self.rows[..self.points] {
            depth = L::select(L::splat(0.0).lt(row.mass), (-row.gap).max(depth), depth);
        }
        depth
    }

    /// The lanes in which a jointed body lies deep in another. Its joints may hold it there, and a spring would then pump
    /// energy into the assembly for ever. The direct solve pushes by pseudo-velocities instead, which are no load, so it
    /// is the depth that keeps such a contact promoted.
    #[inline(always)]
    fn find_wedged(&mut self, lanes: &GatheredLanes<L>, tolerated: L, constants: &StepConstants) -> u8 {
        if L::bits(lanes.is_jointed) == 0 {
            return 0;
        }
        let depth = self.depth();
        let deepest = (lanes.surface.thickness * L::splat(WEDGED_FRACTION)).max(tolerated);
        let is_wedged = lanes.is_jointed & deepest.lt(depth);
        let loading = &mut self.loading;
        let equivalent = loading.capacity * L::splat(constants.stiffening()) * depth / self.tolerance;
        loading.sustained = L::select(is_wedged, equivalent.max(loading.sustained), loading.sustained);
        L::bits(is_wedged) as u8
    }

    /// Returns those of the `wedged` lanes whose islands are tangled, and makes them hold their overlaps without a spring.
    #[inline(always)]
    fn hold_tangled(
        &mut self,
        contacts: &[ContactLane],
        islands: &[JobIsland],
        wedged: u8,
        constants: &StepConstants,
    ) -> u8 {
        if wedged == 0 {
            return 0;
        }
        let mut tangled = 0;
        for (lane, contact) in contacts.iter().enumerate() {
            tangled |= u8::from(effort::is_tangled(&islands[contact.island as usize])) << lane & wedged;
        }
        let is_tangled = L::mask(tangled.into());
        let rate = L::splat(effort::TANGLE_PUSH_SPEED * constants.length_unit) / self.depth();
        self.bias_rate = L::select(is_tangled, rate.min(self.bias_rate), self.bias_rate);
        self.mass_scale = L::select(is_tangled, L::splat(1.0), self.mass_scale);
        tangled
    }

    /// The lanes whose manifolds are so small that one sweep's uneven impulses would tilt the body. A sweep's errors
    /// are as large as a substep's free fall.
    #[inline(always)]
    fn find_tilting(
        &self,
        lanes: &GatheredLanes<L>,
        arms: &[[Linear<L>; 2]; MAX_POINTS],
        constants: &StepConstants,
    ) -> u8 {
        let fall = 0.5 * constants.nominal_load * constants.substep * constants.substep;
        let is_thin = lanes.surface.thickness.lt(L::splat(fall / OVERLAP_FRACTION));
        if L::bits(is_thin) == 0 {
            return 0;
        }
        let (zero, widest) = (L::splat(0.0), L::splat(fall / MAX_TILT));
        let mut spread = zero;
        for i in 1..self.points {
            let offset = arms[i][0] - arms[0][0];
            spread = L::select(L::splat(i as Real).lt(lanes.counts), offset.dot(offset).max(spread), spread);
        }
        L::bits(is_thin & zero.lt(spread) & spread.lt(widest * widest)) as u8
    }

    /// The lanes with a jointed body that is far lighter than the other body. Its joints would drive it into the other
    /// unopposed, and pushing it out again would add energy each time.
    #[inline(always)]
    unsafe fn find_light_jointed(
        &self,
        contacts: &[ContactLane],
        lanes: &GatheredLanes<L>,
        tables: &BodyTables,
    ) -> u8 {
        let (suspects, mut flagged) =
            (L::bits(lanes.is_jointed & lanes.both_movable & self.has_mass_ratio(LIGHT_JOINTED_RATIO)), 0);
        for lane in 0..L::WIDTH {
            if suspects >> lane & 1 != 0 {
                let [first, second] = self.inverse_masses_of(lane);
                let light = contacts[lane].bodies[usize::from(first < second)];
                // SAFETY: passed on to the caller.
                let flags = unsafe { *tables.flags.add(light as usize) };
                flagged |= u8::from(flags.contains(BodyFlags::IS_DIRECT)) << lane;
            }
        }
        flagged
    }

    /// The lanes in which two bodies of one assembly press hard on each other while both turn. A swept contact keeps its
    /// direction for the step while the joints' rows turn, and that lag is a torque on the whole assembly.
    #[inline(always)]
    fn find_lagging_self_contacts(
        &self,
        contacts: &[ContactLane],
        lanes: &GatheredLanes<L>,
        assemblies: &[u32],
        constants: &StepConstants,
    ) -> u8 {
        let suspects = lanes.is_jointed & lanes.both_movable;
        if L::bits(suspects) == 0 {
            return 0;
        }
        let mut impulse = L::splat(0.0);
        for row in &self.rows[..self.points] {
            impulse += row.impulse;
        }
        let [first, second] = [lanes.velocities[0].angular, lanes.velocities[1].angular];
        let lag = first.dot(first).min(second.dot(second)).sqrt() * L::splat(0.5 * constants.dt);
        let stray = impulse * self.normal_inverse_mass * lag * L::splat(constants.inverse_substep);
        let scale = effort::tolerance_scale(lanes.island_size);
        let tolerated = scale * scale * scale * L::splat(MAX_STRAY_ACCELERATION * constants.length_unit);
        let (suspects, mut flagged) = (L::bits(suspects & tolerated.lt(stray)), 0);
        for lane in 0..L::WIDTH {
            if suspects >> lane & 1 != 0 {
                let [a, b] = contacts[lane].bodies;
                flagged |= u8::from(assemblies.get(a as usize) == assemblies.get(b as usize)) << lane;
            }
        }
        flagged
    }
}
