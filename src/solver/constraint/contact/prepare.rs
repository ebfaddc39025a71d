//! Turning patches into a batch at the start of a step.

use std::mem::MaybeUninit;

use super::{
    AngularJacobian, ContactBatch, FrictionRows, LaneSets, Loading, NormalRow, PointHistory, TwistRow,
};
use crate::contact::{Friction, Grip, MAX_POINTS, Patch, PatchPoint, Surface};
use crate::math::Real;
use crate::math::coords::{self, Coords, Linear, TANGENTS, TWISTS, ang_product, cross, inverse_or_zero};
use crate::math::lanes::{Lanes, Quad};
use crate::solver::Shared;
use crate::solver::bodies::{BodyFlags, BodyPairs, BodyTables, WORLD};
use crate::solver::constants::StepConstants;
use crate::solver::effort;
use crate::solver::partition::{ContactLane, JobIsland};
use crate::solver::record::{Frame, Inertia, MAX_WIDTH, gather};

/// The gap, in length units, at which a point has half its pull on the centre of friction.
const BEARING_GAP: Real = 0.002;
/// The overlap that a spring may need for its load: this share of the thinner collider's half-thickness, but
/// within these length units.
const OVERLAP_SHARE: Real = 0.02;
const OVERLAP_RANGE: [Real; 2] = [1e-4, 1.1e-3];
/// In length units, how far apart the ends of a contact can be, unless it is foreseen.
const MAX_ORDINARY_GAP: Real = 0.05;
/// The ratio of masses from which a jointed body counts as far lighter.
const BURDEN_RATIO: Real = 50.0;
/// The tilt, in radians, that a sweep may cause.
const MAX_SWAY: Real = 0.005;
/// How much deeper a direct solve may push a contact in one substep, as a share of that half-thickness, and at most
/// in length units.
const SINKING_SHARE: Real = 0.05;
const MAX_SINKING: Real = 5e-3;
/// How many times its capacity a contact between loose bodies may carry within a step.
const TRANSIENT_LOAD: Real = 4.0;
/// A contact is promoted at the start of a step if its lasting and its present load are both over its capacity. One
/// that was promoted stays so while either is, and its present one is over this share of that.
const DEMOTION_SHARE: Real = 0.25;

impl ContactLane {
    /// Other contacts may be using the patch's other points, so no reference to all of it is made.
    #[inline(always)]
    pub(super) fn friction(&self) -> *mut Friction {
        // SAFETY: the patch is valid while its job runs, and nothing replaces the box meanwhile.
        unsafe {
            let split = (&raw const (*self.patch).point_friction).cast::<*mut Friction>().read();
            if split.is_null() {
                &raw mut (*self.patch).friction
            } else {
                split.add(self.first_point as usize)
            }
        }
    }

    /// As numbers: how many points it has, and whether each side yields.
    #[inline(always)]
    fn traits(&self) -> &'static Quad {
        static TABLE: [Quad; 32] = {
            let (mut table, mut key) = ([[0.0; 4]; 32], 0);
            while key < table.len() {
                table[key] = [(key >> 2) as Real, (key & 1) as Real, (key >> 1 & 1) as Real, 0.0];
                key += 1;
            }
            table
        };
        let [first, second] = self.yields.map(u8::from);
        &TABLE[usize::from(self.points << 2 | second << 1 | first) % TABLE.len()]
    }

    /// The place in its patch of one of its points. Past its last one, that of some other.
    #[inline(always)]
    pub(super) fn point_index(&self, point: usize) -> usize {
        (self.first_point as usize + point) % MAX_POINTS
    }

    /// The patch to write one of its points to: `sink` if it has no such point.
    #[inline(always)]
    pub(super) fn keeper(&self, point: usize, sink: *mut Patch) -> *mut Patch {
        std::hint::select_unpredictable(point < self.points as usize, self.patch, sink)
    }
}

/// Calls `work` with a contact for every lane, so that loops over them unroll, and with a patch that nothing reads
/// afterwards. The contacts that it adds have no points.
#[inline(always)]
pub(super) fn with_full_lanes<L: Lanes, R>(
    contacts: &[ContactLane],
    work: impl FnOnce(&[ContactLane], *mut Patch) -> R,
) -> R {
    let (mut sink, mut padded) = (MaybeUninit::<Patch>::uninit(), MaybeUninit::uninit());
    let sink = sink.as_mut_ptr();
    let contacts = if contacts.len() >= L::WIDTH {
        contacts
    } else {
        // SAFETY: it points to a local, and an empty patch owns nothing that would need dropping.
        unsafe { sink.write(Patch::EMPTY) };
        let blank = ContactLane {
            patch: sink,
            bodies: [WORLD; 2],
            dynamic: [false; 2],
            yields: [false; 2],
            points: 0,
            ..contacts[0]
        };
        let padded = padded.write([blank; MAX_WIDTH]);
        padded[..contacts.len()].copy_from_slice(contacts);
        padded
    };
    work(&contacts[..L::WIDTH], sink)
}

/// What the lanes have in common with their patches, gathered.
struct Gathered<L: Lanes> {
    surface: Surface<L>,
    grip: Grip<L>,
    /// The normal force that each has lately carried.
    load: L,
    was_direct: L::Mask,
    /// Its island's count of constraints.
    crowd: L,
    frames: [Frame<L>; 2],
    inertias: [Inertia<L>; 2],
    /// How many points each lane has.
    counts: L,
    both_yield: L::Mask,
    is_jointed: L::Mask,
}

#[inline(always)]
unsafe fn gather_lanes<L: Lanes>(
    shared: &Shared,
    contacts: &[ContactLane],
    pairs: &BodyPairs,
    (tables, islands): (&BodyTables, &[JobIsland]),
) -> Gathered<L> {
    let mut surfaces = [std::ptr::null(); MAX_WIDTH];
    let mut grips = [std::ptr::null(); MAX_WIDTH];
    let mut poses = [[std::ptr::null(); MAX_WIDTH]; 2];
    let (mut loads, mut crowds) = ([0.0; MAX_WIDTH], [0.0; MAX_WIDTH]);
    for lane in 0..L::WIDTH {
        let contact = &contacts[lane];
        crowds[lane] = islands[contact.island as usize].constraints as Real;
        // SAFETY: the patch is valid while its job runs, and no body of this job has begun to move.
        unsafe {
            let friction = contact.friction();
            surfaces[lane] = &raw const (*contact.patch).surface;
            (grips[lane], loads[lane]) = (&raw const (*friction).grip, (*friction).load);
            for side in 0..2 {
                poses[side][lane] = &raw const shared.collider(contact.colliders[side]).pose;
            }
        }
    }
    let [counts, first_yields, second_yields, _] = L::gather(
        #[inline(always)]
        |lane| contacts[lane].traits(),
    );
    let loads = L::load(&loads);
    // SAFETY: every pointer was just made from something valid, and the caller vouches for the tables.
    unsafe {
        let mut inertias = pairs.gather::<L, _>(tables.inertias);
        for (inertia, yields) in inertias.iter_mut().zip([first_yields, second_yields]) {
            inertia.inverse_mass = inertia.inverse_mass * yields;
            inertia.inverse_inertia = inertia.inverse_inertia * yields;
        }
        Gathered {
            surface: gather::<L, Surface<Real>>(&surfaces),
            grip: gather::<L, Grip<Real>>(&grips),
            load: loads.max(-loads),
            was_direct: loads.lt(L::splat(0.0)),
            crowd: L::load(&crowds),
            frames: [Frame::of_poses(&poses[0]), Frame::of_poses(&poses[1])],
            inertias,
            counts,
            both_yield: L::splat(0.0).lt(first_yields * second_yields),
            is_jointed: L::mask(if tables.has_joints {
                pairs.lanes_with::<L>(tables, BodyFlags::IS_JOINTED).into()
            } else {
                0
            }),
        }
    }
}

#[inline(always)]
fn angular_jacobian<L: Lanes>(
    inertias: &[Inertia<L>; 2],
    arms: &[Linear<L>; 2],
    direction: Linear<L>,
) -> AngularJacobian<L> {
    let axes = [cross(arms[0], direction), cross(arms[1], direction)];
    let responses = [
        ang_product(&inertias[0].inverse_inertia, axes[0]),
        ang_product(&inertias[1].inverse_inertia, axes[1]),
    ];
    AngularJacobian { axes, responses }
}

impl<L: Lanes> Gathered<L> {
    /// Makes two arms, whose ends are `apart`, meet halfway in the lanes of jointed bodies. An assembly can press on
    /// itself with any force, and a couple of those would turn it as a whole. Ends that are far apart are those of a
    /// foreseen contact, and will meet by themselves.
    #[inline(always)]
    fn join_arms(&self, arms: &mut [Linear<L>; 2], apart: Linear<L>, constants: &StepConstants) {
        let limit = L::splat(MAX_ORDINARY_GAP * constants.length_unit);
        let joins = self.is_jointed & self.both_yield & apart.dot(apart).lt(limit * limit);
        let half = Coords::select(joins, apart * L::splat(0.5), Coords::zero());
        *arms = [arms[0] + half, arms[1] - half];
    }
}

/// The lanes in which two jointed bodies press on each other while both turn fast. A swept contact would lag behind the
/// joints, and turn the assembly as a whole.
#[inline(always)]
unsafe fn find_whirling<L: Lanes>(contacts: &[ContactLane], lanes: &Gathered<L>, tables: &BodyTables) -> u8 {
    let (suspects, mut whirling) =
        (L::bits(lanes.is_jointed & lanes.both_yield & L::splat(0.0).lt(lanes.load)), 0);
    for lane in 0..L::WIDTH {
        if suspects >> lane & 1 != 0 {
            // SAFETY: the tables are those of the contacts' running job.
            let [first, second] =
                contacts[lane].bodies.map(|body| unsafe { *tables.flags.add(body as usize) });
            whirling |=
                u8::from((first & second).contains(BodyFlags::IS_DIRECT | BodyFlags::TURNS_FAST)) << lane;
        }
    }
    whirling
}

impl<L: Lanes> ContactBatch<L> {
    /// The slender lanes are left to the caller.
    ///
    /// # Safety
    /// The contacts are of one colour and of a running job, whose tables these are, and no batch of another
    /// colour is running.
    #[inline(always)]
    pub unsafe fn prepare(
        &mut self,
        shared: &Shared,
        contacts: &[ContactLane],
        (tables, islands): (&BodyTables, &[JobIsland]),
        constants: &StepConstants,
    ) -> LaneSets {
        with_full_lanes::<L, _>(
            contacts,
            #[inline(always)]
            |contacts, sink| {
                self.pairs.fill::<L>(
                    #[inline(always)]
                    |lane| (contacts[lane].bodies, contacts[lane].dynamic),
                );
                self.points = contacts.iter().fold(0, |most, contact| contact.points.max(most)).into();
                // SAFETY: passed on to the caller.
                let lanes = unsafe { gather_lanes::<L>(shared, contacts, &self.pairs, (tables, islands)) };
                self.normal = lanes.surface.normal;
                self.inverse_masses = [lanes.inertias[0].inverse_mass, lanes.inertias[1].inverse_mass];
                self.normal_inverse_mass =
                    ((self.inverse_masses[0] + self.inverse_masses[1]) * self.normal).dot(self.normal);

                // SAFETY: as above.
                let arms = unsafe { self.prepare_points((contacts, sink), &lanes, constants) };
                // SAFETY: as above.
                let burdened = unsafe {
                    self.find_burdened(contacts, &lanes, tables) | find_whirling(contacts, &lanes, tables)
                };
                let overloaded = burdened
                    | self.tune_springs(&lanes, constants)
                    | self.find_swaying(&lanes, &arms, constants);
                self.prepare_friction(&lanes, &arms, constants);
                let zero = L::splat(0.0);
                let bouncing = L::bits(zero.lt(lanes.surface.restitution)) as u8;
                if bouncing != 0 {
                    (self.restitution, self.rebounds) = (lanes.surface.restitution, [zero; MAX_POINTS]);
                }
                let one_sided = (L::bits(zero.lt(lanes.counts)) & !L::bits(lanes.both_yield)) as u8;
                let was_direct = overloaded & L::bits(lanes.was_direct) as u8;
                LaneSets { bouncing, one_sided, overloaded, was_direct, ..LaneSets::default() }
            },
        )
    }

    /// Returns each point's anchors, measured from the centres of mass.
    #[inline(always)]
    unsafe fn prepare_points(
        &mut self,
        (contacts, sink): (&[ContactLane], *mut Patch),
        lanes: &Gathered<L>,
        constants: &StepConstants,
    ) -> [[Linear<L>; 2]; MAX_POINTS] {
        let zero = L::splat(0.0);
        let [first, second] = &lanes.frames;
        // Differences of nearby positions come first, so that being far from the origin costs no precision.
        let between = second.origin - first.origin;
        let origins = [first.origin - lanes.inertias[0].center, second.origin - lanes.inertias[1].center];
        let mut arms = [[Coords::zero(); 2]; MAX_POINTS];
        for i in 0..self.points {
            let mut records = [std::ptr::null(); MAX_WIDTH];
            for lane in 0..L::WIDTH {
                let contact = &contacts[lane];
                // SAFETY: the patch is valid while its job runs.
                records[lane] = unsafe { &raw const (*contact.patch).points[contact.point_index(i)] };
            }
            // SAFETY: just made, and points are written only when the job ends.
            let mut point = unsafe { gather::<L, PatchPoint<Real>>(&records) };
            // An unused point may hold anything, and its row must be finite.
            let used = L::splat(i as Real).lt(lanes.counts);
            point.anchors = [
                Coords::select(used, point.anchors[0], Coords::zero()),
                Coords::select(used, point.anchors[1], Coords::zero()),
            ];
            point.offset = L::select(used, point.offset, zero);
            let anchors =
                [coords::rotate(first.turn, point.anchors[0]), coords::rotate(second.turn, point.anchors[1])];
            let gap = (between + (anchors[1] - anchors[0])).dot(self.normal) + point.offset;
            arms[i] = [origins[0] + anchors[0], origins[1] + anchors[1]];
            if L::bits(lanes.is_jointed & lanes.both_yield) != 0 {
                let apart = between + (anchors[1] - anchors[0]);
                lanes.join_arms(&mut arms[i], apart - self.normal * apart.dot(self.normal), constants);
            }

            let angular = angular_jacobian(&lanes.inertias, &arms[i], self.normal);
            let mass =
                L::select(used, inverse_or_zero(self.normal_inverse_mass + angular.coupling(&angular)), zero);
            let impulse = L::select(zero.lt(mass), point.force * L::splat(constants.warm_substep), zero);
            self.rows[i] = NormalRow { angular, mass, impulse, gap };
            self.history[i] = PointHistory { first_gap: gap, total_impulse: zero, radius: [zero; TWISTS] };
            for (lane, contact) in contacts.iter().enumerate() {
                // SAFETY: the point is this contact's own.
                unsafe { (*contact.keeper(i, sink)).gaps[contact.point_index(i)] = gap.as_slice()[lane] };
            }
        }
        arms
    }

    /// Sets each lane's spring and its capacity, and returns the lanes whose lasting load is past that.
    ///
    /// Past the nominal load a spring stiffens with the root of what it carries, much as real surfaces do. A
    /// tower of twenty cubes needs that: on linear springs of 30 Hz it buckles under its own weight.
    #[inline(always)]
    fn tune_springs(&mut self, lanes: &Gathered<L>, constants: &StepConstants) -> u8 {
        let (mut mass, mut impulse, one) = (L::splat(0.0), L::splat(0.0), L::splat(1.0));
        for row in &self.rows[..self.points] {
            mass += row.mass;
            impulse += row.impulse;
        }
        let (dynamic, fixed) = (constants.dynamic_contact, constants.static_contact);
        // The firmer spring is stable only where one sweep solves the contact, which a joint prevents.
        let is_shared = lanes.both_yield | lanes.is_jointed;
        let most = L::select(is_shared, L::splat(dynamic.max_stiffness), L::splat(fixed.max_stiffness));
        let nominal =
            L::select(lanes.both_yield, L::splat(dynamic.stiffness), L::splat(fixed.stiffness)).min(most);
        let damping = L::select(lanes.both_yield, L::splat(dynamic.damping), L::splat(fixed.damping));
        let burden = lanes.load * inverse_or_zero(mass * L::splat(constants.nominal_load));
        let stiffness = (nominal * burden.max(one).sqrt()).min(most);
        let yielding = one / (one + (stiffness + damping));
        self.rigidity = (stiffness + damping) * yielding;
        self.bias_rate = stiffness * yielding * L::splat(constants.inverse_substep);

        let (unit, thickness) = (constants.length_unit, lanes.surface.thickness);
        let leniency = L::select(lanes.both_yield, L::splat(dynamic.leniency), L::splat(fixed.leniency));
        let crowded = effort::leniency(lanes.crowd);
        // A limb carries whole assemblies, so its load grows faster with the crowd.
        let crowded = L::select(lanes.is_jointed, crowded * crowded * crowded, crowded) * leniency;
        let overlap = (thickness * L::splat(OVERLAP_SHARE))
            .max(L::splat(OVERLAP_RANGE[0] * unit))
            .min(L::splat(OVERLAP_RANGE[1] * unit));
        self.tolerance = (thickness * L::splat(SINKING_SHARE))
            .max(L::splat(OVERLAP_RANGE[0] * unit))
            .min(L::splat(MAX_SINKING * unit))
            * leniency;
        // The speed that the spring of level 0 adds in a substep at that overlap, once it has stiffened.
        let rate = overlap * crowded * L::splat(constants.inverse_substep / constants.stiffening());
        let growth = nominal * rate * L::splat(constants.inverse_substep / constants.nominal_load);
        let speed = (nominal * growth.max(one)).min(most) * rate;
        // Without a spring the user wants no overlap pushed out, so none is too deep.
        let capacity = L::select(L::splat(0.0).lt(nominal), mass * speed, L::splat(Real::MAX.sqrt()));
        let lasting = lanes.load * L::splat(constants.substep);
        let limit = capacity * L::splat(constants.stiffening());
        let peak = L::select(lanes.is_jointed, limit, limit * L::splat(TRANSIENT_LOAD));
        self.loading = Loading { capacity, peak, latest: impulse, sustained: lasting };
        let (is_lasting, is_present) = (limit.lt(lasting), limit.lt(impulse));
        let stays =
            lanes.was_direct & (is_present | is_lasting & (limit * L::splat(DEMOTION_SHARE)).lt(impulse));
        L::bits(is_lasting & is_present | stays) as u8
    }

    /// The lanes that are so small that one sweep's uneven impulses would tilt them. Those errors are as large as a
    /// substep's free fall.
    #[inline(always)]
    fn find_swaying(
        &self,
        lanes: &Gathered<L>,
        arms: &[[Linear<L>; 2]; MAX_POINTS],
        constants: &StepConstants,
    ) -> u8 {
        let fall = 0.5 * constants.nominal_load * constants.substep * constants.substep;
        let is_thin = lanes.surface.thickness.lt(L::splat(fall / OVERLAP_SHARE));
        if L::bits(is_thin) == 0 {
            return 0;
        }
        let (zero, widest) = (L::splat(0.0), L::splat(fall / MAX_SWAY));
        let mut spread = zero;
        for i in 1..self.points {
            let offset = arms[i][0] - arms[0][0];
            spread = L::select(L::splat(i as Real).lt(lanes.counts), offset.dot(offset).max(spread), spread);
        }
        L::bits(is_thin & zero.lt(spread) & spread.lt(widest * widest)) as u8
    }

    /// The lanes with a jointed body that is far lighter than the other. Its joints would drive it in unopposed, and
    /// pushing it out again would add energy each time.
    #[inline(always)]
    unsafe fn find_burdened(&self, contacts: &[ContactLane], lanes: &Gathered<L>, tables: &BodyTables) -> u8 {
        let (suspects, mut burdened) =
            (L::bits(lanes.is_jointed & lanes.both_yield & self.is_uneven(BURDEN_RATIO)), 0);
        for lane in 0..L::WIDTH {
            if suspects >> lane & 1 != 0 {
                let [first, second] = self.inverse_masses_of(lane);
                let light = contacts[lane].bodies[usize::from(first < second)];
                // SAFETY: passed on to the caller.
                let flags = unsafe { *tables.flags.add(light as usize) };
                burdened |= u8::from(flags.contains(BodyFlags::IS_DIRECT)) << lane;
            }
        }
        burdened
    }

    /// Friction acts amid the points that bear, so a box on its edge is held at that edge. They are told by
    /// their gaps: going by their loads would let a spinning box rock itself.
    #[inline(always)]
    fn prepare_friction(
        &mut self,
        lanes: &Gathered<L>,
        arms: &[[Linear<L>; 2]; MAX_POINTS],
        constants: &StepConstants,
    ) {
        let zero = L::splat(0.0);
        let bearing_gap = L::splat(BEARING_GAP * constants.length_unit);
        // Measured from the first point, so that a lone point is its own centre exactly.
        let (mut shifts, mut weights) = ([Coords::zero(); 2], zero);
        for i in 0..self.points {
            let weight = bearing_gap / (bearing_gap + self.rows[i].gap.max(zero));
            let weight = L::select(L::splat(i as Real).lt(lanes.counts), weight, zero);
            shifts = [
                shifts[0] + (arms[i][0] - arms[0][0]) * weight,
                shifts[1] + (arms[i][1] - arms[0][1]) * weight,
            ];
            weights += weight;
        }
        let mean = inverse_or_zero(weights);
        let centre = [arms[0][0] + shifts[0] * mean, arms[0][1] + shifts[1] * mean];
        for i in 0..self.points {
            for twist in 0..TWISTS {
                let offset = cross(arms[i][0] - centre[0], self.normal);
                self.history[i].radius[twist] = offset.dot(offset).sqrt();
            }
        }

        let rounding = lanes.surface.rounding;
        let mut surface_arms = [centre[0] + self.normal * rounding[0], centre[1] - self.normal * rounding[1]];
        if L::bits(lanes.is_jointed & lanes.both_yield) != 0 {
            let apart =
                (lanes.inertias[1].center - lanes.inertias[0].center) + (surface_arms[1] - surface_arms[0]);
            lanes.join_arms(&mut surface_arms, apart, constants);
        }
        let tangents = coords::tangents(self.normal);
        let warm = L::select(zero.lt(self.loading.latest), L::splat(constants.warm_substep), zero);
        let mut rows = [angular_jacobian(&lanes.inertias, &surface_arms, tangents[0]); TANGENTS];
        for t in 1..TANGENTS {
            rows[t] = angular_jacobian(&lanes.inertias, &surface_arms, tangents[t]);
        }
        let (mut target, mut impulse, mut response) =
            (Coords::zero(), Coords::zero(), [Coords::zero(); TANGENTS]);
        for t in 0..TANGENTS {
            target.0[t] = lanes.grip.tangent_velocity.dot(tangents[t]);
            impulse.0[t] = lanes.grip.force.dot(tangents[t]) * warm;
            let push = (self.inverse_masses[0] + self.inverse_masses[1]) * tangents[t];
            for u in t..TANGENTS {
                response[t].0[u] = push.dot(tangents[u]) + rows[t].coupling(&rows[u]);
                response[u].0[t] = response[t].0[u];
            }
        }
        let (mass, sliding_mass) = coords::invert_over_tangents(response);

        let axis = coords::twist_axis(self.normal);
        let responses = [
            ang_product(&lanes.inertias[0].inverse_inertia, axis),
            ang_product(&lanes.inertias[1].inverse_inertia, axis),
        ];
        let twisting_mass = inverse_or_zero((responses[0] + responses[1]).dot(axis));
        let mut twists = [TwistRow { responses, mass: twisting_mass, impulse: zero }; TWISTS];
        for twist in 0..TWISTS {
            twists[twist].impulse = lanes.grip.torque.0[twist] * warm;
        }
        self.friction = FrictionRows {
            coefficient: lanes.surface.friction,
            tangents,
            angular: rows,
            mass,
            sliding_mass,
            target,
            impulse,
            total_impulse: Coords::zero(),
            twists,
        };
    }
}
