//! Turning patches into a batch at the start of a step.

use std::mem::MaybeUninit;

use super::{AngularJacobian, ContactBatch, FrictionRows, LaneMasks, NormalRow, PointHistory, TwistRow};
use crate::contact::{Friction, FrictionState, MAX_POINTS, Patch, PatchPoint, Surface};
use crate::math::Real;
use crate::math::coords::{self, Coords, Linear, TANGENTS, TWISTS, ang_product, cross, inverse_or_zero};
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{Lanes, Quad};
use crate::solver::SharedWorld;
use crate::solver::bodies::{BodyFlags, BodyPairs, BodyTables, WORLD};
use crate::solver::constants::StepConstants;
use crate::solver::partition::{ContactLane, JobIsland};
use crate::solver::record::{Frame, Inertia, Twist, gather};

/// The gap, in length units, at which a point has half its weight in the centre of friction.
pub(in crate::solver) const BEARING_GAP: Real = 0.002;
/// In length units, how far apart a contact's two anchors can be, unless the contact is speculative.
const MAX_ORDINARY_GAP: Real = 0.05;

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

    /// The lane's point count and whether each side is movable, as numbers that can be gathered.
    #[inline(always)]
    fn count_and_mobility(&self) -> &'static Quad {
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

    /// The index in the patch of one of the lane's points. Past the last point, it is some other valid index.
    #[inline(always)]
    pub(super) fn point_index(&self, point: usize) -> usize {
        (self.first_point as usize + point) % MAX_POINTS
    }

    /// The patch to write one of the lane's points to: `sink` if the lane has no such point.
    #[inline(always)]
    pub(super) fn target_patch(&self, point: usize, sink: *mut Patch) -> *mut Patch {
        std::hint::select_unpredictable(point < self.points as usize, self.patch, sink)
    }
}

/// Calls `work` with a contact for every lane, so that loops over them unroll, and with a sink patch that nothing reads
/// afterwards. The padding contacts have no points.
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

/// The data of a batch's patches, colliders and bodies, gathered into lanes.
pub(super) struct GatheredLanes<L: Lanes> {
    pub surface: Surface<L>,
    grip: FrictionState<L>,
    /// The normal force, smoothed over recent steps.
    pub load: L,
    pub was_direct: L::Mask,
    /// The count of constraints in each lane's island.
    pub island_size: L,
    frames: [Frame<L>; 2],
    pub inertias: [Inertia<L>; 2],
    pub velocities: [Twist<L>; 2],
    /// How many points each lane has.
    pub counts: L,
    pub both_movable: L::Mask,
    pub is_jointed: L::Mask,
}

#[inline(always)]
unsafe fn gather_lanes<L: Lanes>(
    shared: &SharedWorld,
    contacts: &[ContactLane],
    pairs: &BodyPairs,
    (tables, islands): (&BodyTables, &[JobIsland]),
) -> GatheredLanes<L> {
    let mut surfaces = [std::ptr::null(); MAX_WIDTH];
    let mut grips = [std::ptr::null(); MAX_WIDTH];
    let mut poses = [[std::ptr::null(); MAX_WIDTH]; 2];
    let (mut loads, mut island_sizes) = ([0.0; MAX_WIDTH], [0.0; MAX_WIDTH]);
    for lane in 0..L::WIDTH {
        let contact = &contacts[lane];
        island_sizes[lane] = islands[contact.island as usize].constraints as Real;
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
    let [counts, first_movable, second_movable, _] = L::gather(
        #[inline(always)]
        |lane| contacts[lane].count_and_mobility(),
    );
    let loads = L::load(&loads);
    // SAFETY: every pointer was just made from something valid, and the caller vouches for the tables.
    unsafe {
        let mut inertias = pairs.gather::<L, _>(tables.inertias);
        for (inertia, yields) in inertias.iter_mut().zip([first_movable, second_movable]) {
            inertia.inverse_mass = inertia.inverse_mass * yields;
            inertia.inverse_inertia = inertia.inverse_inertia * yields;
        }
        GatheredLanes {
            surface: gather::<L, Surface<Real>>(&surfaces),
            grip: gather::<L, FrictionState<Real>>(&grips),
            load: loads.max(-loads),
            was_direct: loads.lt(L::splat(0.0)),
            island_size: L::load(&island_sizes),
            frames: [Frame::of_poses(&poses[0]), Frame::of_poses(&poses[1])],
            inertias,
            velocities: pairs.gather::<L, _>(tables.velocities),
            counts,
            both_movable: L::splat(0.0).lt(first_movable * second_movable),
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

impl<L: Lanes> GatheredLanes<L> {
    /// In the lanes of jointed bodies, moves the ends of two arms, which are `apart`, to their midpoint. An assembly
    /// can press on itself with any force, and two such forces at different points would be a couple that rotates it as
    /// a whole. Ends that are far apart belong to a speculative contact, and will meet by themselves.
    #[inline(always)]
    fn join_arms(&self, arms: &mut [Linear<L>; 2], apart: Linear<L>, constants: &StepConstants) {
        let limit = L::splat(MAX_ORDINARY_GAP * constants.length_unit);
        let joins = self.is_jointed & self.both_movable & apart.dot(apart).lt(limit * limit);
        let half = Coords::select(joins, apart * L::splat(0.5), Coords::zero());
        *arms = [arms[0] + half, arms[1] - half];
    }
}

impl<L: Lanes> ContactBatch<L> {
    /// Returns the batch's lane masks. The caller must fill in `slender`.
    ///
    /// # Safety
    /// The contacts are of one colour and of a running job, whose tables these are, and no batch of another
    /// colour is running.
    #[inline(always)]
    pub unsafe fn prepare(
        &mut self,
        shared: &SharedWorld,
        contacts: &[ContactLane],
        (tables, islands): (&BodyTables, &[JobIsland]),
        assemblies: &[u32],
        constants: &StepConstants,
    ) -> LaneMasks {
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
                let masks =
                    unsafe { self.tune((contacts, assemblies), &lanes, &arms, (tables, islands), constants) };
                self.prepare_friction(&lanes, &arms, constants);
                let zero = L::splat(0.0);
                let bouncing = L::bits(zero.lt(lanes.surface.restitution)) as u8;
                if bouncing != 0 {
                    (self.restitution, self.rebounds) = (lanes.surface.restitution, [zero; MAX_POINTS]);
                }
                let one_sided = (L::bits(zero.lt(lanes.counts)) & !L::bits(lanes.both_movable)) as u8;
                LaneMasks { bouncing, one_sided, ..masks }
            },
        )
    }

    /// Returns each point's anchors, measured from the centres of mass.
    #[inline(always)]
    unsafe fn prepare_points(
        &mut self,
        (contacts, sink): (&[ContactLane], *mut Patch),
        lanes: &GatheredLanes<L>,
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
            if L::bits(lanes.is_jointed & lanes.both_movable) != 0 {
                let apart = between + (anchors[1] - anchors[0]);
                lanes.join_arms(&mut arms[i], apart - self.normal * apart.dot(self.normal), constants);
            }

            let angular = angular_jacobian(&lanes.inertias, &arms[i], self.normal);
            let mass =
                L::select(used, inverse_or_zero(self.normal_inverse_mass + angular.coupling(&angular)), zero);
            let impulse = L::select(zero.lt(mass), point.force * L::splat(constants.warm_substep), zero);
            self.rows[i] = NormalRow { angular, mass, impulse, gap };
            self.history[i] = PointHistory { initial_gap: gap, total_impulse: zero, radius: [zero; TWISTS] };
            for (lane, contact) in contacts.iter().enumerate() {
                // SAFETY: the point is this contact's own.
                unsafe {
                    (*contact.target_patch(i, sink)).gaps[contact.point_index(i)] = gap.as_slice()[lane]
                };
            }
        }
        arms
    }

    /// Friction acts at the centre of the load-bearing points, so a box on its edge is held at that edge. The points
    /// are weighted by their gaps: weighting by their loads would let a spinning box rock itself.
    #[inline(always)]
    fn prepare_friction(
        &mut self,
        lanes: &GatheredLanes<L>,
        arms: &[[Linear<L>; 2]; MAX_POINTS],
        constants: &StepConstants,
    ) {
        let zero = L::splat(0.0);
        let bearing_gap = L::splat(BEARING_GAP * constants.length_unit);
        // Measured from the first point, so that a lone point is its own centre exactly.
        let (mut offset_sums, mut weights) = ([Coords::zero(); 2], zero);
        for i in 0..self.points {
            let weight = bearing_gap / (bearing_gap + self.rows[i].gap.max(zero));
            let weight = L::select(L::splat(i as Real).lt(lanes.counts), weight, zero);
            offset_sums = [
                offset_sums[0] + (arms[i][0] - arms[0][0]) * weight,
                offset_sums[1] + (arms[i][1] - arms[0][1]) * weight,
            ];
            weights += weight;
        }
        let mean = inverse_or_zero(weights);
        let centre = [arms[0][0] + offset_sums[0] * mean, arms[0][1] + offset_sums[1] * mean];
        for i in 0..self.points {
            for twist in 0..TWISTS {
                let offset = cross(arms[i][0] - centre[0], self.normal);
                self.history[i].radius[twist] = offset.dot(offset).sqrt();
            }
        }

        let rounding = lanes.surface.rounding;
        let mut surface_arms = [centre[0] + self.normal * rounding[0], centre[1] - self.normal * rounding[1]];
        if L::bits(lanes.is_jointed & lanes.both_movable) != 0 {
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
