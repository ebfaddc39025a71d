//! A running job's stages over its bodies.

use std::ops::Range;

use super::{RunningJob, set_if};
use crate::body::{Body, LockedAxes};
use crate::math::coords::rotation_of;
use crate::math::lanes::Lanes;
use crate::math::{self, ANG_ZERO, Pose, Real, Vector};
use crate::solver::PREFETCH_DISTANCE;
use crate::solver::bodies::{BodyFlags, Chunk, WORLD};
use crate::solver::constraint::contact::arcs::FAST_TURN;
use crate::solver::motion::{self, StepOutput};
use crate::solver::partition::HUB_COPIES;
use crate::solver::record::{Frame, Inertia, SolverPose, Swing, Twist};

impl<L: Lanes> RunningJob<'_, L> {
    /// The numbers of these chunks' entries in a table, for arithmetic that treats them all alike.
    ///
    /// # Safety
    /// A stage over bodies gave the caller these chunks, and the caller asks for each table only once.
    #[inline(always)]
    #[expect(clippy::mut_from_ref)]
    unsafe fn numbers(&self, table: *mut Twist<Real>, chunks: &Range<usize>) -> &mut [Real] {
        // SAFETY: passed on to the caller.
        Twist::flatten(unsafe {
            std::slice::from_raw_parts_mut(table.add(chunks.start * L::WIDTH), chunks.len() * L::WIDTH)
        })
    }

    #[inline(always)]
    pub(super) fn load(&self, chunks: Range<usize>) {
        let (slots, tables) = (&self.layout.bodies.slots, &self.tables);
        let count = slots.len() + HUB_COPIES * self.layout.contacts.hubs.len();
        let mut all = BodyFlags::empty();
        for index in chunks.start * L::WIDTH..chunks.end * L::WIDTH {
            if let Some(&soon) = slots.get(index + PREFETCH_DISTANCE) {
                self.shared.prefetch_body(soon);
            }
            let original = if index < count { self.layout.original(index as u32) } else { WORLD };
            // SAFETY: no body of this job has begun to move.
            let body = (original != WORLD).then(|| unsafe { self.shared.body(slots[original as usize]) });
            // SAFETY: a stage over bodies.
            unsafe {
                let gyroscopes = self.gyroscopes.get_mut(index / L::WIDTH);
                let flags = &mut *tables.flags.add(index);
                if index >= slots.len() {
                    gyroscopes.set_lane(index % L::WIDTH, None, *flags, self.constants.dt);
                    // A copy always counts as slender: it takes its hub's swing, which is the identity if the hub is
                    // not.
                    *flags = if body.is_some() {
                        BodyFlags::IS_SLENDER | self.flags_of(body, BodyFlags::empty())
                    } else {
                        BodyFlags::empty()
                    };
                } else if flags.contains(BodyFlags::IS_IN_MECHANISM) {
                    *flags = gyroscopes.set_lane(
                        index % L::WIDTH,
                        None,
                        self.flags_of(body, *flags),
                        self.constants.dt,
                    );
                } else {
                    *flags = gyroscopes.set_lane(
                        index % L::WIDTH,
                        body,
                        self.flags_of(body, *flags),
                        self.constants.dt,
                    );
                }
                let (mut inertia, velocity, mut force_delta) = match body {
                    Some(body) => motion::load(self.shared, body, *flags, self.constants.substep),
                    None => (Inertia::immovable(Vector::ZERO), Twist::ZERO, Twist::ZERO),
                };
                if index >= slots.len() {
                    inertia.inverse_mass = inertia.inverse_mass * HUB_COPIES as Real;
                    inertia.inverse_inertia = inertia.inverse_inertia * HUB_COPIES as Real;
                } else if flags.contains(BodyFlags::IS_IN_MECHANISM) {
                    force_delta = Twist::ZERO;
                }
                all |= *flags;
                *tables.inertias.add(index) = inertia;
                *tables.velocities.add(index) = velocity;
                *tables.unconstrained.add(index) = velocity;
                *tables.force_deltas.add(index) = force_delta;
                if let Some(added) = self.shared.step_loads.added_mass_of(slots[original as usize])
                    && !flags.contains(BodyFlags::IS_IN_MECHANISM)
                {
                    motion::add_mass(
                        added,
                        &mut *tables.inertias.add(index),
                        &mut *tables.force_deltas.add(index),
                        self.constants.substep,
                    );
                    gyroscopes.scale_inverse_inertia(index % L::WIDTH, 1.0 / (1.0 + added.angular));
                }
                *tables.delta_poses.add(index) = Frame::new(&Pose::IDENTITY);
                *tables.swings.add(index) = Swing::none();
                if index < self.layout.joints.bodies {
                    *tables.poses.add(index) = SolverPose::of(body);
                }
            }
        }
        for table in [tables.displacements, tables.direct_changes, tables.pseudo_velocities] {
            // SAFETY: a stage over bodies.
            unsafe { self.numbers(table, &chunks) }.fill(0.0);
        }
        set_if(&self.detected.fast_turn, all.contains(BodyFlags::TURNS_FAST));
        set_if(&self.detected.tumbling, all.contains(BodyFlags::TUMBLES));
        set_if(&self.detected.slender, math::DIM == 3 && all.contains(BodyFlags::IS_SLENDER));
    }

    /// Completes the flags that the layout gave a body.
    #[inline(always)]
    fn flags_of(&self, body: Option<&Body>, mut flags: BodyFlags) -> BodyFlags {
        let Some(body) = body else { return flags };
        let turn = body.angvel * self.constants.dt;
        flags.set(BodyFlags::TURNS_FAST, math::ang_dot(turn, turn) > FAST_TURN * FAST_TURN);
        if flags.contains(BodyFlags::MASSLESS_LINK) {
            let (mass, locks) = (&body.mass_properties, body.locked_axes);
            flags.set(
                BodyFlags::MASSLESS_LINK,
                mass.inv_mass == 0.0 && !locks.intersects(LockedAxes::TRANSLATIONS),
            );
            let is_inertialess =
                mass.inv_principal_inertia == ANG_ZERO && !locks.intersects(LockedAxes::ROTATIONS);
            flags.set(BodyFlags::INERTIALESS_LINK, is_inertialess);
        }
        flags
    }

    pub(super) fn integrate_velocities(&self, chunks: Range<usize>, is_first: bool) {
        let tables = &self.tables;
        L::vectorize(
            #[inline(always)]
            || {
                for chunk in chunks.clone() {
                    // SAFETY: a stage over bodies.
                    unsafe {
                        self.gyroscopes.get_mut(chunk).before_solve(
                            Chunk { first: chunk * L::WIDTH },
                            tables,
                            is_first,
                            self.constants.substep,
                        );
                    }
                }
                // SAFETY: as above.
                let [velocities, unconstrained, force_deltas] =
                    [tables.velocities, tables.unconstrained, tables.force_deltas]
                        .map(|table| unsafe { self.numbers(table, &chunks) });
                for ((velocity, unconstrained), force_delta) in
                    velocities.iter_mut().zip(unconstrained).zip(force_deltas)
                {
                    let warm_start = *velocity - *unconstrained;
                    *unconstrained = *velocity + *force_delta;
                    *velocity = *unconstrained + warm_start;
                }
            },
        );
    }

    pub(super) fn begin_gyroscopes(&self, chunks: Range<usize>) {
        L::vectorize(
            #[inline(always)]
            || {
                for index in chunks {
                    // SAFETY: a stage over bodies.
                    unsafe {
                        self.gyroscopes.get_mut(index).begin(Chunk { first: index * L::WIDTH }, &self.tables)
                    };
                }
            },
        );
    }

    pub(super) fn change_frames(&self, chunks: Range<usize>, to_world: bool) {
        L::vectorize(
            #[inline(always)]
            || {
                for index in chunks {
                    let chunk = Chunk { first: index * L::WIDTH };
                    // SAFETY: a stage over bodies.
                    unsafe { self.gyroscopes.get(index).change_frames(chunk, &self.tables, to_world) };
                }
            },
        );
    }

    pub(super) fn follow_joints(&self, chunks: Range<usize>) {
        L::vectorize(
            #[inline(always)]
            || {
                for index in chunks {
                    let chunk = Chunk { first: index * L::WIDTH };
                    // SAFETY: a stage over bodies.
                    unsafe {
                        self.gyroscopes.get_mut(index).follow_joints(
                            chunk,
                            &self.tables,
                            self.constants.substep,
                        )
                    };
                }
            },
        );
    }

    pub(super) fn integrate_positions(&self, chunks: Range<usize>) {
        let (tables, substep, is_corrected) =
            (&self.tables, self.constants.substep, self.groups.get().len > 0);
        L::vectorize(
            #[inline(always)]
            || {
                for index in chunks.clone() {
                    let chunk = Chunk { first: index * L::WIDTH };
                    // SAFETY: a stage over bodies.
                    unsafe {
                        let mut velocity = chunk.load::<L, _>(tables.velocities);
                        if is_corrected {
                            velocity.add(&chunk.load::<L, _>(tables.pseudo_velocities), L::splat(1.0));
                        }
                        let moved =
                            chunk.load::<L, _>(tables.delta_poses).advanced(&velocity, L::splat(substep));
                        chunk.store::<L, _>(&moved, tables.delta_poses);
                        let (mut shift, gyroscopes) =
                            (chunk.load::<L, _>(tables.displacements), self.gyroscopes.get_mut(index));
                        velocity.angular = gyroscopes.after_move(chunk, tables, moved.turn, velocity.angular);
                        shift.add(&velocity, L::splat(substep));
                        chunk.store::<L, _>(&shift, tables.displacements);
                    }
                }
            },
        );
    }

    /// Copies each hub's current state to its copies.
    pub(super) fn split_hubs(&self) {
        let (tables, first) = (&self.tables, self.layout.bodies.slots.len());
        for copy in first..first + HUB_COPIES * self.layout.contacts.hubs.len() {
            let hub = self.layout.original(copy as u32) as usize;
            // SAFETY: one worker has this whole stage.
            unsafe {
                for table in
                    [tables.velocities, tables.unconstrained, tables.displacements, tables.pseudo_velocities]
                {
                    *table.add(copy) = *table.add(hub);
                }
                *tables.swings.add(copy) = *tables.swings.add(hub);
            }
        }
    }

    /// Gives each hub the mean of its copies' changes.
    pub(super) fn merge_hubs(&self) {
        let (tables, first) = (&self.tables, self.layout.bodies.slots.len());
        for (index, &hub) in self.layout.contacts.hubs.iter().enumerate() {
            for table in [tables.velocities, tables.unconstrained, tables.displacements] {
                // SAFETY: one worker has this whole stage.
                let (hub, mut sum) = (unsafe { &mut *table.add(hub as usize) }, Twist::ZERO);
                for copy in (0..HUB_COPIES).map(|copy| first + index * HUB_COPIES + copy) {
                    // SAFETY: as above.
                    let mut change = unsafe { *table.add(copy) };
                    change.add(hub, -1.0);
                    sum.add(&change, 1.0);
                }
                hub.add(&sum, 1.0 / HUB_COPIES as Real);
            }
        }
    }

    #[inline(always)]
    pub(super) fn store_bodies(&self, range: Range<usize>, output: &mut StepOutput) {
        for index in range.clone() {
            let slots = &self.layout.bodies.slots[index..range.end];
            // SAFETY: a stage over bodies, of which the dynamic ones are this job's alone.
            unsafe {
                motion::prefetch_ahead(self.shared, slots, |_| true);
                let is_own = !(*self.tables.flags.add(index)).contains(BodyFlags::IS_IN_MECHANISM);
                if is_own && self.shared.body(slots[0]).body_type.is_dynamic() {
                    let (velocity, shift) =
                        (&*self.tables.velocities.add(index), &*self.tables.displacements.add(index));
                    let turn = rotation_of((*self.tables.delta_poses.add(index)).turn);
                    let is_jointed = index < self.layout.joints.bodies;
                    motion::move_solved(self.shared, slots[0], velocity, (shift, turn), is_jointed, output);
                }
            }
        }
    }
}
