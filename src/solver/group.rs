//! Taking one job through its substeps, on one worker or on a team.
//!
//! Jacobians are frozen for the step. So after the first substep, a warm start is the very change of
//! velocity that contacts caused in the substep before: one addition for each body, and no pass over contacts.
//! Joints share that warm start, and correct it as their directions change.

use std::ops::Range;

use super::batch::{Batch, Storage};
use super::colouring::{Contact, Layout, WORLD};
use super::contacts::Tuning;
use super::joints::{Drive, JointBatch, JointPass, Warmth};
use super::motion::{self, Aftermath};
use super::plan::{LEAST_SHARED, Work};
use super::prepare::Tables;
use super::presses::{self, Presses};
use super::record::{Frame, Inertia, Twist};
use super::rolling::{self, Roller};
use super::schedule::Schedule;
use super::swing::{self, Swing};
use super::trees::{self, Forest, Pass};
use super::{Shared, Worker};
use crate::contact::Patch;
use crate::joint::Joint;
use crate::math::coords::rotation_of;
use crate::math::lanes::{self, Kernel, Lanes, prefetch_bytes};
use crate::math::{Pose, Real, Vector};
use crate::tasks::{Disjoint, Member, PerWorker, Tasks, Team};

const BODIES_PER_BLOCK: usize = 128;
const BATCHES_PER_BLOCK: usize = 4;
/// A job with more bytes of batches than this does not stay in a core's cache, so it fetches ahead.
const CACHED_BYTES: usize = 512 << 10;

#[derive(Default)]
pub(super) struct Group {
    layout: Layout,
    forest: Forest,
    presses: Presses,
    fast: Vec<bool>,
    swings: Vec<Swing>,
    rollers: Vec<Roller>,
    batches: Storage,
    joints: Storage,
    drives: Storage,
    moves: Storage,
    inertias: Storage,
    twists: [Storage; 4],
}

enum Crew<'a> {
    Alone(&'a mut Aftermath),
    Team(&'a Tasks, &'a mut PerWorker<Worker>, usize),
}

impl Group {
    /// # Safety
    /// Nothing else may be using the job's dynamic bodies, their colliders or its patches, or moving the
    /// other bodies that it touches.
    pub unsafe fn solve_alone(&mut self, shared: &Shared, work: Work, aftermath: &mut Aftermath) {
        lanes::dispatch(shared.lanes, Start { group: self, shared, work, crew: Crew::Alone(aftermath) });
    }

    /// # Safety
    /// As for `solve_alone`.
    pub unsafe fn solve_together(
        &mut self,
        shared: &Shared,
        work: Work,
        tasks: &Tasks,
        workers: &mut PerWorker<Worker>,
    ) {
        let crew = Crew::Team(tasks, workers, tasks.workers_for(2 * work.len() / LEAST_SHARED));
        lanes::dispatch(shared.lanes, Start { group: self, shared, work, crew });
    }
}

struct Start<'a, 'b> {
    group: &'a mut Group,
    shared: &'a Shared<'b>,
    work: Work<'a>,
    crew: Crew<'a>,
}

impl Kernel for Start<'_, '_> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self { group, shared, work, crew } = self;
        let least_shared = if matches!(crew, Crew::Alone(_)) { usize::MAX } else { 2 * BATCHES_PER_BLOCK };
        // SAFETY: a `Start` is made only for a job that has its bodies and patches to itself, and the tables
        // hold nothing but numbers.
        let run = unsafe {
            group.layout.make(shared, &work, &mut group.forest, &mut group.presses, L::WIDTH, least_shared);
            swing::find(shared, &group.layout, &mut group.fast, &mut group.swings);
            rolling::find(shared, &group.layout, &mut group.rollers);
            let bodies = group.layout.bodies.len();
            let [velocities, unconstrained, kicks, shifts] =
                group.twists.each_mut().map(|storage| Disjoint::new(storage.table(bodies)));
            Run::<L> {
                shared,
                tuning: Tuning::new(shared.settings, work.extra),
                batches: Disjoint::new(group.batches.table(group.layout.schedule.batches.len())),
                joints: Disjoint::new(group.joints.table(group.layout.joints.schedule.batches.len())),
                drives: Disjoint::new(group.drives.table(group.layout.joints.drive_count())),
                moves: Disjoint::new(group.moves.table(group.layout.jointed)),
                forest: Disjoint::new(if group.forest.is_empty() {
                    &mut []
                } else {
                    std::slice::from_mut(&mut group.forest)
                }),
                presses: Disjoint::new(if group.presses.is_empty() {
                    &mut []
                } else {
                    std::slice::from_mut(&mut group.presses)
                }),
                swings: Disjoint::new(&mut group.swings),
                rollers: Disjoint::new(&mut group.rollers),
                inertias: Disjoint::new(group.inertias.table(bodies)),
                layout: &group.layout,
                velocities,
                unconstrained,
                kicks,
                shifts,
            }
        };
        match crew {
            Crew::Alone(aftermath) => run.all_stages(&mut Member::alone(), aftermath),
            Crew::Team(tasks, workers, members) => {
                let team = Team::new(members);
                tasks.run(workers.first(members), |number, worker| {
                    run.all_stages(&mut team.member(number), &mut worker.aftermath);
                });
            }
        }
    }
}

/// A running job. A stage over bodies or batches gives each to one worker, and a stage over a colour gives
/// each dynamic body to one batch: that is what makes every access through these tables sound.
struct Run<'a, 'b, L> {
    shared: &'a Shared<'b>,
    tuning: Tuning,
    layout: &'a Layout,
    batches: Disjoint<'a, Batch<L>>,
    joints: Disjoint<'a, JointBatch<L>>,
    drives: Disjoint<'a, Drive<L>>,
    /// One, or none if the job has no trees.
    forest: Disjoint<'a, Forest>,
    /// Likewise.
    presses: Disjoint<'a, Presses>,
    swings: Disjoint<'a, Swing>,
    rollers: Disjoint<'a, Roller>,
    inertias: Disjoint<'a, Inertia<Real>>,
    velocities: Disjoint<'a, Twist<Real>>,
    /// The velocities as they were in this substep before any contact acted.
    unconstrained: Disjoint<'a, Twist<Real>>,
    /// What gravity and forces add to the velocities in each substep.
    kicks: Disjoint<'a, Twist<Real>>,
    /// How far the bodies have moved in this step.
    shifts: Disjoint<'a, Twist<Real>>,
    /// The same for the jointed bodies alone, with their turns exact.
    moves: Disjoint<'a, Frame<Real>>,
}

fn run_stages(schedule: &Schedule, member: &mut Member, work: impl Fn(Range<usize>)) {
    for stage in &schedule.stages {
        member.share(stage.batches.clone(), if stage.serial { usize::MAX } else { BATCHES_PER_BLOCK }, &work);
    }
}

impl<L: Lanes> Run<'_, '_, L> {
    fn all_stages(&self, member: &mut Member, aftermath: &mut Aftermath) {
        let (tuning, bodies) = (&self.tuning, 0..self.layout.bodies.len());
        member.share(bodies.clone(), BODIES_PER_BLOCK, |range| self.load(range));
        self.each_joint(member, |index, batch, drives| self.prepare_joints(index, batch, drives));
        self.by_colour(member, |range| self.prepare(range));
        // SAFETY: the forest has its stage to itself.
        self.in_forest(member, |forest, bodies| unsafe {
            forest.prepare(self.shared, &self.layout.bodies, self.tables(), bodies, tuning)
        });
        member.share(0..self.swings.len(), usize::MAX, |range| self.follow_arcs(range));
        // SAFETY: the rollers have their stage to themselves.
        self.each_roller(member, |roller| unsafe { roller.prepare(&self.inertias) });
        // SAFETY: the presses have their stage to themselves.
        self.in_presses(member, |presses| unsafe { presses.prepare(self.shared, self.tables(), tuning) });
        for substep in 0..tuning.substeps {
            member.share(bodies.clone(), 4 * BODIES_PER_BLOCK, |range| self.accelerate(range, substep == 0));
            if substep == 0 {
                // In place of a warm start.
                self.solve_presses(member, presses::Pass::Biased);
            }
            self.resist_rolling(member);
            for pass in 0..tuning.biased_passes {
                // SAFETY: a stage over a colour.
                self.each_joint(member, |_, batch, drives| unsafe {
                    batch.solve(drives, self.velocities.pointer(0), JointPass::Biased, tuning)
                });
                self.by_colour(member, |range| self.push_apart(range));
                self.solve_presses(member, presses::Pass::Biased);
                self.solve_forest(member, Pass::Biased { first: pass == 0 });
            }
            member.share(bodies.clone(), 4 * BODIES_PER_BLOCK, |range| self.travel(range));
            member.share(0..self.swings.len(), usize::MAX, |range| self.follow_arcs(range));
            let passes = tuning.relaxing_passes.max(1);
            for pass in 0..passes {
                self.each_joint(member, |_, batch, drives| {
                    self.relax_joints(batch, drives, pass == 0, pass + 1 == passes)
                });
                self.by_colour(member, |range| self.relax(range, pass == 0, pass + 1 == passes));
                self.resist_rolling(member);
                self.in_presses(member, |presses| self.relax_presses(presses, pass == 0, pass + 1 == passes));
                self.in_forest(member, |forest, bodies| {
                    self.relax_forest(forest, bodies, pass == 0, pass + 1 == passes)
                });
            }
        }
        self.by_colour(member, |range| self.conclude(range));
        self.solve_presses(member, presses::Pass::Bouncing);
        // SAFETY: the presses have their stage to themselves.
        self.in_presses(member, |presses| unsafe { presses.store(tuning) });
        self.solve_forest(member, Pass::Bouncing);
        // SAFETY: the forest has its stage to itself.
        self.in_forest(member, |forest, bodies| unsafe { forest.store(self.shared, bodies, tuning) });
        member.share(0..self.joints.len(), 4 * BATCHES_PER_BLOCK, |range| self.store_joints(range));
        member.share(1..bodies.end, BODIES_PER_BLOCK, |range| self.unload(range, aftermath));
    }

    fn by_colour(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        run_stages(&self.layout.schedule, member, work);
    }

    fn each_roller(&self, member: &mut Member, work: impl Fn(&mut Roller)) {
        member.share(0..self.rollers.len(), usize::MAX, |range| {
            // SAFETY: one worker has this whole stage.
            unsafe { self.rollers.slice_mut(range) }.iter_mut().for_each(&work);
        });
    }

    fn resist_rolling(&self, member: &mut Member) {
        // SAFETY: the rollers have their stage to themselves.
        self.each_roller(member, |roller| unsafe {
            roller.solve(self.batches.get(roller.batch), &self.velocities)
        });
    }

    fn in_forest(&self, member: &mut Member, work: impl Fn(&mut Forest, trees::Bodies)) {
        let Self { velocities, unconstrained, shifts, moves, .. } = self;
        member.share(0..self.forest.len(), usize::MAX, |_| {
            // SAFETY: one worker has this whole stage.
            work(
                unsafe { self.forest.get_mut(0) },
                trees::Bodies { velocities, unconstrained, shifts, moves },
            );
        });
    }

    fn solve_forest(&self, member: &mut Member, pass: Pass) {
        // SAFETY: the forest has its stage to itself.
        self.in_forest(member, |forest, bodies| unsafe { forest.solve(pass, bodies, &self.tuning) });
    }

    fn relax_forest(&self, forest: &mut Forest, bodies: trees::Bodies, first: bool, last: bool) {
        // SAFETY: the forest has its stage to itself.
        unsafe {
            if first {
                forest.refresh(bodies, &self.tuning);
            }
            if self.tuning.relaxing_passes > 0 {
                forest.solve(Pass::Relaxing, bodies, &self.tuning);
            }
        }
        if last {
            forest.tally();
        }
    }

    fn in_presses(&self, member: &mut Member, work: impl Fn(&mut Presses)) {
        // SAFETY: one worker has this whole stage.
        member.share(0..self.presses.len(), usize::MAX, |_| work(unsafe { self.presses.get_mut(0) }));
    }

    fn solve_presses(&self, member: &mut Member, pass: presses::Pass) {
        // SAFETY: the presses have their stage to themselves.
        self.in_presses(member, |presses| unsafe { presses.solve(pass, &self.velocities, &self.tuning) });
    }

    fn relax_presses(&self, presses: &mut Presses, first: bool, last: bool) {
        // SAFETY: the presses have their stage to themselves.
        unsafe {
            if first {
                presses.measure(&self.shifts);
            }
            if self.tuning.relaxing_passes > 0 {
                presses.solve(presses::Pass::Relaxing, &self.velocities, &self.tuning);
            }
        }
        if last {
            presses.tally();
        }
    }

    fn tables(&self) -> Tables {
        Tables { inertias: self.inertias.pointer(0), velocities: self.velocities.pointer(0) }
    }

    /// Visits each batch of joints with its number and its drives, colour by colour.
    fn each_joint(&self, member: &mut Member, work: impl Fn(usize, &mut JointBatch<L>, &mut [Drive<L>])) {
        run_stages(&self.layout.joints.schedule, member, |range| {
            for index in range {
                if self.joints.len() * size_of::<JointBatch<L>>() > CACHED_BYTES {
                    prefetch_bytes(self.joints.pointer(index).wrapping_add(1), JointBatch::<L>::PIN_BYTES);
                }
                // SAFETY: a stage over a colour, and each batch has drives of its own.
                unsafe {
                    work(
                        index,
                        self.joints.get_mut(index),
                        self.drives.slice_mut(self.layout.joints.drives(index)),
                    )
                };
            }
        });
    }

    #[inline(always)]
    fn fetch_joints(&self, batch: usize) {
        if batch < self.joints.len() {
            for seat in self.layout.joints.seats(batch).iter().filter(|seat| !seat.id.is_link()) {
                prefetch_bytes(
                    self.shared.joints.pointer(seat.id.slot() as usize),
                    std::mem::offset_of!(Joint, desc.limits),
                );
            }
        }
    }

    fn prepare_joints(&self, index: usize, batch: &mut JointBatch<L>, drives: &mut [Drive<L>]) {
        self.fetch_joints(index + 1);
        // SAFETY: a stage over a colour, before any move.
        unsafe {
            batch.prepare(
                drives,
                self.shared,
                self.layout.joints.seats(index),
                self.inertias.pointer(0),
                &self.tuning,
            );
            batch.refresh(drives, self.moves.pointer(0), Warmth::Start(self.unconstrained.pointer(0)));
        }
    }

    fn relax_joints(&self, batch: &mut JointBatch<L>, drives: &mut [Drive<L>], first: bool, last: bool) {
        // SAFETY: a stage over a colour.
        unsafe {
            if first {
                batch.refresh(drives, self.moves.pointer(0), Warmth::Baseline(self.unconstrained.pointer(0)));
            }
            batch.solve(drives, self.velocities.pointer(0), JointPass::Relaxing { last }, &self.tuning);
        }
    }

    fn store_joints(&self, range: Range<usize>) {
        let layout = &self.layout.joints;
        for index in range {
            self.fetch_joints(index + 1);
            // SAFETY: a stage over batches, each with its own joints and drives.
            unsafe {
                let drives = self.drives.slice_mut(layout.drives(index));
                self.joints.get_mut(index).store(
                    drives,
                    self.shared,
                    layout.seats(index),
                    self.velocities.pointer(0),
                    &self.tuning,
                );
            }
        }
    }

    #[inline(always)]
    fn contacts(&self, batch: usize) -> &[Contact] {
        &self.layout.contacts[self.layout.schedule.lanes(batch)]
    }

    #[inline(always)]
    fn outgrows_cache(&self) -> bool {
        self.batches.len() * size_of::<Batch<L>>() > CACHED_BYTES
    }

    #[inline(always)]
    fn fetch_patches(&self, batch: usize) {
        if batch < self.batches.len() {
            for contact in self.contacts(batch) {
                prefetch_bytes(contact.patch, size_of::<Patch>());
            }
        }
    }

    fn load(&self, range: Range<usize>) {
        for number in range {
            let (inertia, velocity, kick) = if number == WORLD as usize {
                (Inertia::immovable(Vector::ZERO), Twist::ZERO, Twist::ZERO)
            } else {
                // SAFETY: no body of this job has begun to move.
                motion::load(
                    self.shared,
                    unsafe { self.shared.body(self.layout.bodies[number]) },
                    self.tuning.substep,
                )
            };
            // SAFETY: a stage over bodies.
            unsafe {
                *self.inertias.get_mut(number) = inertia;
                *self.velocities.get_mut(number) = velocity;
                *self.kicks.get_mut(number) = kick;
                *self.unconstrained.get_mut(number) = Twist::ZERO;
                *self.shifts.get_mut(number) = Twist::ZERO;
                if number < self.moves.len() {
                    *self.moves.get_mut(number) = Frame::new(&Pose::IDENTITY);
                }
            }
        }
    }

    /// Until the first substep, `unconstrained` holds the warm start.
    fn prepare(&self, range: Range<usize>) {
        let (tables, warmth) = (self.tables(), self.unconstrained.pointer(0));
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_patches(index + 1);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let batch = self.batches.get_mut(index);
                        batch.prepare(self.shared, self.contacts(index), tables, &self.tuning);
                        let mut twists = batch.ends.gather::<L, _>(warmth.cast_const());
                        batch.warm_start(&mut twists);
                        batch.ends.scatter(&twists, warmth);
                    }
                }
            },
        );
    }

    fn accelerate(&self, range: Range<usize>, first: bool) {
        // SAFETY: a stage over bodies.
        let [velocities, unconstrained, kicks] = [&self.velocities, &self.unconstrained, &self.kicks]
            .map(|table| Twist::flatten(unsafe { table.slice_mut(range.clone()) }));
        L::vectorize(
            #[inline(always)]
            || {
                for ((velocity, unconstrained), kick) in velocities.iter_mut().zip(unconstrained).zip(kicks) {
                    let warmth = if first { *unconstrained } else { *velocity - *unconstrained };
                    *unconstrained = *velocity + *kick;
                    *velocity = *unconstrained + warmth;
                }
            },
        );
    }

    fn push_apart(&self, range: Range<usize>) {
        let table = self.velocities.pointer(0);
        L::vectorize(
            #[inline(always)]
            || {
                // SAFETY: a stage over a colour.
                for batch in unsafe { self.batches.slice_mut(range) } {
                    if self.outgrows_cache() {
                        prefetch_bytes(
                            (&raw const *batch).wrapping_add(1),
                            std::mem::offset_of!(Batch<L>, ledgers),
                        );
                    }
                    // SAFETY: as above.
                    let mut velocities = unsafe { batch.ends.gather::<L, _>(table.cast_const()) };
                    batch.solve_normals::<true>(&mut velocities, &self.tuning);
                    if self.tuning.friction_when_biased {
                        batch.solve_friction(&mut velocities);
                    }
                    // SAFETY: as above.
                    unsafe { batch.ends.scatter(&velocities, table) };
                }
            },
        );
    }

    fn travel(&self, range: Range<usize>) {
        // SAFETY: a stage over bodies.
        let [shifts, velocities] = [&self.shifts, &self.velocities]
            .map(|table| Twist::flatten(unsafe { table.slice_mut(range.clone()) }));
        let substep = self.tuning.substep;
        L::vectorize(
            #[inline(always)]
            || {
                for (shift, velocity) in shifts.iter_mut().zip(velocities) {
                    *shift += *velocity * substep;
                }
            },
        );
        for number in range.start..range.end.min(self.moves.len()) {
            // SAFETY: a stage over bodies.
            let (moved, velocity) = unsafe { (self.moves.get_mut(number), self.velocities.get(number)) };
            *moved = moved.advanced(velocity, substep);
        }
    }

    fn follow_arcs(&self, range: Range<usize>) {
        // SAFETY: one worker has this whole stage.
        unsafe {
            for swing in self.swings.slice_mut(range) {
                let [shift, velocity] =
                    [&self.shifts, &self.velocities].map(|table| table.get(swing.body() as usize));
                swing.correct(
                    self.batches.get_mut(swing.batch()),
                    shift.parts().1 + velocity.parts().1 * self.tuning.substep,
                );
            }
        }
    }

    /// Also runs when no relaxing is asked for, to measure and tally.
    fn relax(&self, range: Range<usize>, first: bool, last: bool) {
        let (table, shifts) = (self.velocities.pointer(0), self.shifts.pointer(0));
        L::vectorize(
            #[inline(always)]
            || {
                // SAFETY: a stage over a colour.
                for batch in unsafe { self.batches.slice_mut(range) } {
                    if self.outgrows_cache() {
                        prefetch_bytes(
                            (&raw const *batch).wrapping_add(1),
                            std::mem::offset_of!(Batch<L>, rebounds),
                        );
                    }
                    if first {
                        // SAFETY: as above.
                        batch.measure(&unsafe { batch.ends.gather::<L, _>(shifts.cast_const()) });
                    }
                    if self.tuning.relaxing_passes > 0 {
                        // SAFETY: as above.
                        let mut velocities = unsafe { batch.ends.gather::<L, _>(table.cast_const()) };
                        batch.solve_normals::<false>(&mut velocities, &self.tuning);
                        batch.solve_friction(&mut velocities);
                        // SAFETY: as above.
                        unsafe { batch.ends.scatter(&velocities, table) };
                    }
                    if last {
                        batch.tally();
                    }
                }
            },
        );
    }

    fn conclude(&self, range: Range<usize>) {
        let table = self.velocities.pointer(0);
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_patches(index + 1);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let batch = self.batches.get_mut(index);
                        if batch.bounces != 0 {
                            let mut velocities = batch.ends.gather::<L, _>(table.cast_const());
                            batch.bounce(&mut velocities);
                            batch.ends.scatter(&velocities, table);
                        }
                        batch.store(self.contacts(index), &self.tuning);
                    }
                }
            },
        );
    }

    fn unload(&self, range: Range<usize>, aftermath: &mut Aftermath) {
        for number in range {
            let slot = self.layout.bodies[number];
            // SAFETY: a stage over bodies, of which the dynamic ones are this job's alone.
            unsafe {
                if self.shared.body(slot).body_type.is_dynamic() {
                    motion::move_solved(
                        self.shared,
                        slot,
                        self.velocities.get(number),
                        self.shifts.get(number),
                        (number < self.moves.len()).then(|| rotation_of(self.moves.get(number).turn)),
                        !self.forest.is_empty() && self.forest.get(0).holds(number),
                        aftermath,
                    );
                }
            }
        }
    }
}
