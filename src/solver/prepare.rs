//! Turning patches into a batch at the start of a step, and writing the forces back at its end.

use std::mem::MaybeUninit;

use super::Shared;
use super::batch::{Batch, Ends, FrictionRows, Levers, NormalRow, PointLedger, TwistRow};
use super::colouring::{Contact, WORLD};
use super::contacts::Tuning;
use super::record::{Frame, Inertia, MAX_WIDTH, Stance, Twist, gather, gather_numbers};
use crate::contact::{Friction, Grip, MAX_POINTS, Patch, PatchPoint, Surface};
use crate::math::Real;
use crate::math::coords::{self, Coords, Linear, TANGENTS, TWISTS, ang_product, cross, inverse_or_zero};
use crate::math::lanes::{Lanes, Quad};

/// The bodies' tables, by the group's numbering.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    pub inertias: *const Inertia<Real>,
    pub velocities: *const Twist<Real>,
    /// For the jointed bodies alone.
    pub stances: *const Stance<Real>,
}

impl Contact {
    /// Other contacts may be using the patch's other points, so no reference to all of it is made.
    #[inline(always)]
    fn friction(&self) -> *mut Friction {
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

    /// As numbers: how many points it has, whether each side yields, and whether it is a whole patch.
    #[inline(always)]
    fn traits(&self) -> &'static Quad {
        static TABLE: [Quad; 64] = {
            let (mut table, mut key) = ([[0.0; 4]; 64], 0);
            while key < table.len() {
                table[key] =
                    [(key >> 3) as Real, (key & 1) as Real, (key >> 1 & 1) as Real, (key >> 2 & 1) as Real];
                key += 1;
            }
            table
        };
        let [first, second] = self.yields.map(u8::from);
        &TABLE
            [usize::from(self.points << 3 | u8::from(self.is_whole) << 2 | second << 1 | first) % TABLE.len()]
    }

    /// The place in its patch of one of its points. Past its last one, that of some other.
    #[inline(always)]
    fn point_index(&self, point: usize) -> usize {
        (self.first_point as usize + point) % MAX_POINTS
    }

    /// The patch to write one of its points to: `sink` if it has no such point.
    #[inline(always)]
    fn keeper(&self, point: usize, sink: *mut Patch) -> *mut Patch {
        std::hint::select_unpredictable(point < self.points as usize, self.patch, sink)
    }
}

/// Calls `work` with a contact for every lane, so that loops over them unroll, and with a patch that nothing reads
/// afterwards. The contacts that it adds have no points.
#[inline(always)]
fn with_full_lanes<L: Lanes>(contacts: &[Contact], work: impl FnOnce(&[Contact], *mut Patch)) {
    let (mut sink, mut padded) = (MaybeUninit::<Patch>::uninit(), MaybeUninit::uninit());
    let sink = sink.as_mut_ptr();
    let contacts = if contacts.len() >= L::WIDTH {
        contacts
    } else {
        // SAFETY: it points to a local, and an empty patch owns nothing that would need dropping.
        unsafe { sink.write(Patch::EMPTY) };
        let blank = Contact {
            patch: sink,
            bodies: [WORLD; 2],
            dynamic: [false; 2],
            yields: [false; 2],
            points: 0,
            is_whole: false,
            ..contacts[0]
        };
        let padded = padded.write([blank; MAX_WIDTH]);
        padded[..contacts.len()].copy_from_slice(contacts);
        padded
    };
    work(&contacts[..L::WIDTH], sink);
}

/// What the lanes have in common with their patches, gathered.
struct Gathered<L> {
    surface: Surface<L>,
    grip: Grip<L>,
    frames: [Frame<L>; 2],
    inertias: [Inertia<L>; 2],
    /// How many points each lane has.
    counts: L,
    /// 1 where both sides yield, else 0.
    both_yield: L,
}

#[inline(always)]
unsafe fn gather_lanes<L: Lanes>(
    shared: &Shared,
    contacts: &[Contact],
    ends: &Ends,
    tables: Tables,
) -> Gathered<L> {
    let mut surfaces = [std::ptr::null(); MAX_WIDTH];
    let mut grips = [std::ptr::null(); MAX_WIDTH];
    let mut impulses = [std::ptr::null(); MAX_WIDTH];
    let mut poses = [[std::ptr::null(); MAX_WIDTH]; 2];
    for lane in 0..L::WIDTH {
        let contact = &contacts[lane];
        // SAFETY: the patch is valid while its job runs, and no body of this job has begun to move.
        unsafe {
            surfaces[lane] = &raw const (*contact.patch).surface;
            impulses[lane] = &raw const (*contact.patch).impulses;
            grips[lane] = &raw const (*contact.friction()).grip;
            for side in 0..2 {
                poses[side][lane] = &raw const shared.collider(contact.colliders[side]).pose;
            }
        }
    }
    let zero = L::splat(0.0);
    let [counts, first_yields, second_yields, is_whole] = L::gather(
        #[inline(always)]
        |lane| contacts[lane].traits(),
    );
    // SAFETY: every pointer was just made from something valid, and the caller vouches for the tables. In a
    // patch, numbers follow the impulses.
    unsafe {
        let mut inertias = ends.gather::<L, _>(tables.inertias);
        for (inertia, yields) in inertias.iter_mut().zip([first_yields, second_yields]) {
            inertia.inverse_mass = inertia.inverse_mass * yields;
            inertia.inverse_inertia = inertia.inverse_inertia * yields;
        }
        let (impulses, mut impulse) = (gather_numbers::<L, _, 4>(&impulses), zero);
        for i in 0..MAX_POINTS {
            impulse += L::select(L::splat(i as Real).lt(counts), impulses.0[i], zero);
        }
        let mut surface = gather::<L, Surface<Real>>(&surfaces);
        let old_load = surface.load;
        surface.follow_load(impulse, counts, shared.settings.dt);
        surface.load = L::select(zero.lt(is_whole), surface.load, old_load);
        for (contact, &load) in contacts.iter().zip(surface.load.as_slice()) {
            (*contact.patch).surface.load = load;
        }
        Gathered {
            surface,
            grip: gather::<L, Grip<Real>>(&grips),
            frames: [Frame::of_poses(&poses[0]), Frame::of_poses(&poses[1])],
            inertias,
            counts,
            both_yield: first_yields * second_yields,
        }
    }
}

#[inline(always)]
fn levers<L: Lanes>(inertias: &[Inertia<L>; 2], arms: &[Linear<L>; 2], direction: Linear<L>) -> Levers<L> {
    let arms = [cross(arms[0], direction), cross(arms[1], direction)];
    let spins = [
        ang_product(&inertias[0].inverse_inertia, arms[0]),
        ang_product(&inertias[1].inverse_inertia, arms[1]),
    ];
    Levers { arms, spins }
}

impl<L: Lanes> Batch<L> {
    /// # Safety
    /// The contacts are of one colour and of a running job, whose tables these are, and no batch of another
    /// colour is running.
    #[inline(always)]
    pub unsafe fn prepare(&mut self, shared: &Shared, contacts: &[Contact], tables: Tables, tuning: &Tuning) {
        with_full_lanes::<L>(
            contacts,
            #[inline(always)]
            // SAFETY: passed on to the caller.
            |contacts, sink| unsafe { self.prepare_lanes(shared, (contacts, sink), tables, tuning) },
        );
    }

    #[inline(always)]
    unsafe fn prepare_lanes(
        &mut self,
        shared: &Shared,
        (contacts, sink): (&[Contact], *mut Patch),
        tables: Tables,
        tuning: &Tuning,
    ) {
        self.ends.fill::<L>(
            #[inline(always)]
            |lane| (contacts[lane].bodies, contacts[lane].dynamic),
        );
        self.points = contacts.iter().fold(0, |most, contact| contact.points.max(most)).into();
        // SAFETY: passed on to the caller.
        let lanes = unsafe { gather_lanes::<L>(shared, contacts, &self.ends, tables) };

        self.normal = lanes.surface.normal;
        self.inverse_masses = [lanes.inertias[0].inverse_mass, lanes.inertias[1].inverse_mass];
        self.normal_inverse_mass =
            ((self.inverse_masses[0] + self.inverse_masses[1]) * self.normal).dot(self.normal);

        // SAFETY: passed on to the caller.
        unsafe {
            let arms = self.prepare_points((contacts, sink), &lanes, tuning);
            self.tune_springs(L::splat(0.0).lt(lanes.both_yield), lanes.surface.load * lanes.counts, tuning);
            self.prepare_friction(&lanes, &arms, tuning);
            self.bounces = L::bits(L::splat(0.0).lt(lanes.surface.restitution));
            if self.bounces != 0 {
                self.prepare_rebounds(&lanes, &self.ends.gather::<L, _>(tables.velocities), tuning);
            }
        }
    }

    /// Returns each point's anchors, measured from the centres of mass.
    #[inline(always)]
    unsafe fn prepare_points(
        &mut self,
        (contacts, sink): (&[Contact], *mut Patch),
        lanes: &Gathered<L>,
        tuning: &Tuning,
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

            let levers = levers(&lanes.inertias, &arms[i], self.normal);
            let mass =
                L::select(used, inverse_or_zero(self.normal_inverse_mass + levers.coupling(&levers)), zero);
            let impulse = L::select(zero.lt(mass), point.force * L::splat(tuning.warm_substep), zero);
            self.rows[i] = NormalRow { levers, mass, impulse, gap };
            self.ledgers[i] = PointLedger { first_gap: gap, total_impulse: zero, radius: [zero; TWISTS] };
            for (lane, contact) in contacts.iter().enumerate() {
                // SAFETY: the point is this contact's own.
                unsafe { (*contact.keeper(i, sink)).gaps[contact.point_index(i)] = gap.as_slice()[lane] };
            }
        }
        arms
    }

    /// Friction acts amid the points that bear, so a box on its edge is held at that edge. They are told by
    /// their gaps: going by their loads would let a spinning box rock itself.
    #[inline(always)]
    fn prepare_friction(
        &mut self,
        lanes: &Gathered<L>,
        arms: &[[Linear<L>; 2]; MAX_POINTS],
        tuning: &Tuning,
    ) {
        let zero = L::splat(0.0);
        let mut load = zero;
        for i in 0..self.points {
            load += self.rows[i].impulse;
        }
        let bearing_gap = L::splat(tuning.bearing_gap);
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
                self.ledgers[i].radius[twist] = offset.dot(offset).sqrt();
            }
        }

        let rounding = lanes.surface.rounding;
        let surface_arms = [centre[0] + self.normal * rounding[0], centre[1] - self.normal * rounding[1]];
        let tangents = coords::tangents(self.normal);
        let warm = L::select(zero.lt(load), L::splat(tuning.warm_substep), zero);
        let mut rows = [levers(&lanes.inertias, &surface_arms, tangents[0]); TANGENTS];
        for t in 1..TANGENTS {
            rows[t] = levers(&lanes.inertias, &surface_arms, tangents[t]);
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
        let spins = [
            ang_product(&lanes.inertias[0].inverse_inertia, axis),
            ang_product(&lanes.inertias[1].inverse_inertia, axis),
        ];
        let mut twists =
            [TwistRow { spins, mass: inverse_or_zero((spins[0] + spins[1]).dot(axis)), impulse: zero };
                TWISTS];
        for twist in 0..TWISTS {
            twists[twist].impulse = lanes.grip.torque.0[twist] * warm;
        }
        self.friction = FrictionRows {
            coefficient: lanes.surface.friction,
            tangents,
            levers: rows,
            mass,
            sliding_mass,
            target,
            impulse,
            total_impulse: Coords::zero(),
            twists,
        };
    }

    #[inline(always)]
    fn prepare_rebounds(&mut self, lanes: &Gathered<L>, velocities: &[Twist<L>; 2], tuning: &Tuning) {
        let zero = L::splat(0.0);
        let linear = (velocities[1].linear - velocities[0].linear).dot(self.normal);
        self.bounces = 0;
        for i in 0..self.points {
            let (row, ledger) = (&mut self.rows[i], &mut self.ledgers[i]);
            let approach = -(linear + row.levers.speed(velocities));
            let least = L::select(
                zero.lt(row.impulse),
                L::splat(tuning.loaded_bounce_speed),
                L::splat(tuning.bounce_speed),
            );
            self.rebounds[i] =
                L::select(least.lt(approach) & zero.lt(row.mass), approach * lanes.surface.restitution, zero);
            let bounces = zero.lt(self.rebounds[i]);
            self.bounces |= L::bits(bounces);
            // It leaves by itself; pushing it out as well would give it energy.
            row.gap = L::select(bounces, row.gap.max(zero), row.gap);
            ledger.first_gap = row.gap;
        }
    }

    /// Forces, unlike impulses, stay right when the length of a substep changes. Adding zero turns -0 into 0,
    /// the one trace that a batch's other lanes could leave.
    ///
    /// # Safety
    /// These are the contacts that it was prepared from, and their job is still running.
    #[inline(always)]
    pub unsafe fn store(&self, contacts: &[Contact], tuning: &Tuning) {
        with_full_lanes::<L>(
            contacts,
            #[inline(always)]
            // SAFETY: passed on to the caller.
            |contacts, sink| unsafe { self.store_lanes(contacts, sink, tuning) },
        );
    }

    #[inline(always)]
    unsafe fn store_lanes(&self, contacts: &[Contact], sink: *mut Patch, tuning: &Tuning) {
        let (zero, rate) = (L::splat(0.0), L::splat(tuning.inverse_substep));
        for i in 0..self.points {
            let (force, total) = (self.rows[i].impulse * rate + zero, self.ledgers[i].total_impulse + zero);
            for (lane, contact) in contacts.iter().enumerate() {
                let (patch, index) = (contact.keeper(i, sink), contact.point_index(i));
                // SAFETY: the point is this contact's own.
                unsafe {
                    (*patch).points[index].force = force.as_slice()[lane];
                    (*patch).impulses[index] = total.as_slice()[lane];
                }
            }
        }
        let friction = &self.friction;
        let force = friction.along_tangents(friction.impulse) * rate + Coords::zero();
        let total = friction.along_tangents(friction.total_impulse) + Coords::zero();
        let mut torque = Coords::<L, TWISTS>::zero();
        for twist in 0..TWISTS {
            torque.0[twist] = friction.twists[twist].impulse * rate + zero;
        }
        for (lane, contact) in contacts.iter().enumerate() {
            // SAFETY: the friction is this contact's own.
            let kept = unsafe { &mut *contact.friction() };
            kept.grip.force = force.lane(lane);
            kept.grip.torque = torque.lane(lane);
            kept.impulse = total.lane(lane).vector();
        }
    }
}
