//! Taking one job through its substeps, on one worker or on a team.
//!
//! Jacobians are frozen for the step. So after the first substep, a warm start is the very change of
//! velocity that contacts caused in the substep before: one addition for each body, and no pass over contacts.
//! Joints share that warm start, and correct it as their directions change.

mod bodies;
mod contacts;
mod joints;

use std::ops::Range;

use super::batch::{Batch, Storage};
use super::colouring::Layout;
use super::contacts::Tuning;
use super::joints::{Drive, JointBatch, PinBatch};
use super::motion::Aftermath;
use super::plan::{LEAST_SHARED, Work};
use super::prepare::Tables;
use super::presses::{self, Presses};
use super::record::{Frame, Inertia, Stance, Twist};
use super::rolling::{self, Roller};
use super::schedule::Schedule;
use super::swing::{self, Swing};
use super::trees::{self, Forest, Pass};
use super::{Shared, Worker};
use crate::math::Real;
use crate::math::lanes::{self, Kernel, Lanes};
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
    swings: Vec<Swing>,
    rollers: Vec<Roller>,
    batches: Storage,
    pins: Storage,
    joints: Storage,
    drives: Storage,
    moves: Storage,
    stances: Storage,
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
        let crew = match tasks.workers_for(2 * work.len / LEAST_SHARED) {
            1 => Crew::Alone(&mut workers.first(1)[0].0.aftermath),
            members => Crew::Team(tasks, workers, members),
        };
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
            group.layout.make(shared, &work, (&mut group.forest, &mut group.presses), L::WIDTH, least_shared);
            swing::find(shared, &group.layout, &mut group.swings);
            rolling::find(shared, &group.layout, &mut group.rollers);
            let (bodies, joints) = (group.layout.bodies.slots.len(), &group.layout.joints);
            let [velocities, unconstrained, kicks, shifts] =
                group.twists.each_mut().map(|storage| Disjoint::new(storage.table(bodies)));
            Run::<L> {
                shared,
                tuning: Tuning::new(shared.settings, work.extra),
                batches: Disjoint::new(group.batches.table(group.layout.schedule.batches.len())),
                pins: Disjoint::new(group.pins.table(joints.counts.pins)),
                joints: Disjoint::new(group.joints.table(joints.counts.general)),
                drives: Disjoint::new(group.drives.table(joints.counts.drives)),
                moves: Disjoint::new(group.moves.table(joints.bodies)),
                stances: Disjoint::new(group.stances.table(joints.bodies)),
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
    pins: Disjoint<'a, PinBatch<L>>,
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
    stances: Disjoint<'a, Stance<Real>>,
}

fn run_stages(schedule: &Schedule, member: &mut Member, work: impl Fn(Range<usize>)) {
    for stage in &schedule.stages {
        member.share(stage.batches.clone(), if stage.serial { usize::MAX } else { BATCHES_PER_BLOCK }, &work);
    }
}

impl<L: Lanes> Run<'_, '_, L> {
    fn all_stages(&self, member: &mut Member, aftermath: &mut Aftermath) {
        let (tuning, bodies) = (&self.tuning, 0..self.layout.bodies.slots.len());
        member.share(bodies.clone(), BODIES_PER_BLOCK, |range| self.load(range));
        self.by_joint_colour(member, |range| self.prepare_joints(range));
        self.by_colour(member, |range| self.prepare(range));
        // SAFETY: the forest has its stage to itself.
        self.in_forest(member, |forest, bodies| unsafe {
            forest.prepare(self.shared, &self.layout.bodies.slots, self.tables(), bodies, tuning)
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
                self.by_joint_colour(member, |range| self.pull_together(range));
                self.by_colour(member, |range| self.push_apart(range));
                self.solve_presses(member, presses::Pass::Biased);
                self.solve_forest(member, Pass::Biased { first: pass == 0 });
            }
            member.share(bodies.clone(), 4 * BODIES_PER_BLOCK, |range| self.travel(range));
            member.share(0..self.swings.len(), usize::MAX, |range| self.follow_arcs(range));
            let passes = tuning.relaxing_passes.max(1);
            for pass in 0..passes {
                self.by_joint_colour(member, |range| self.relax_joints(range, pass == 0, pass + 1 == passes));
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
        self.by_joint_colour(member, |range| self.store_joints(range));
        member.share(1..bodies.end, BODIES_PER_BLOCK, |range| self.unload(range, aftermath));
    }

    fn by_colour(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        run_stages(&self.layout.schedule, member, work);
    }

    fn by_joint_colour(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        run_stages(&self.layout.joints.schedule, member, work);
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
        Tables {
            inertias: self.inertias.pointer(0),
            velocities: self.velocities.pointer(0),
            stances: self.stances.pointer(0),
        }
    }
}
