//! Taking one job through its substeps, on one worker or on a team.
//!
//! ```text
//! impacts              bounces that fall within the substep
//! accelerate           v ← v + h a + the last substep's constraint impulses, as a warm start
//! biased pass          sweep the joints and the contacts, then solve the clusters directly
//! promote              contacts that the sweep cannot carry join the clusters, which are solved again
//! move                 x ← x + h (v + pseudo-velocity)
//! relaxing pass        the same as the biased one, but rigid and at the new poses
//! ```
//!
//! Contacts keep their Jacobians for the step. So the warm start is the very change of velocity that constraints
//! caused in the substep before: one addition for each body, and no pass over the contacts.

mod bodies;
mod clusters;
mod contacts;
mod joints;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::bodies::{BodyFlags, BodyTables};
use super::constants::StepConstants;
use super::constraint::contact::arcs::{self, ContactArc};
use super::constraint::contact::rolling::{self, RollingResistance};
use super::constraint::contact::{ContactBatch, LaneSets};
use super::constraint::joint::{JointBatch, PointBatch, Row};
use super::direct::{Direct, Groups, Occasion, Pass, Promotions};
use super::effort::{self, Errors};
use super::gyroscope::Gyroscopes;
use super::motion::StepOutput;
use super::partition::{Grain, JobIsland, Layout, MIN_SHARED, Schedule, StageKind, Work};
use super::storage::Storage;
use super::{Shared, Worker};
use crate::math::Real;
use crate::math::lanes::{self, Kernel, Lanes};
use crate::tasks::{Disjoint, Member, PerWorker, StagedBarrier, Tasks};

const BODIES_PER_BLOCK: usize = 128;
const BATCHES_PER_BLOCK: usize = 4;
/// A job with more bytes of batches than this does not stay in a core's cache, so it fetches ahead.
const CACHED_BYTES: usize = 512 << 10;

/// What only one worker at a time uses, in stages of its own.
#[derive(Default)]
struct Serial {
    arcs: Vec<ContactArc>,
    rolling: Vec<RollingResistance>,
    direct: Direct,
    promotions: Promotions,
    /// By body: the last round of impacts that changed it.
    struck: Vec<u8>,
    /// By island of the job.
    errors: Vec<Errors>,
}

/// The memory for running jobs, one after another.
#[derive(Default)]
pub(super) struct Workspace {
    layout: Layout,
    serial: Serial,
    flags: Vec<BodyFlags>,
    lane_sets: Vec<LaneSets>,
    leniencies: Vec<Real>,
    constraints: [Storage; 4],
    twists: [Storage; 6],
    bodies: [Storage; 5],
}

enum Crew<'a> {
    Alone(&'a mut StepOutput),
    StagedBarrier(&'a Tasks, &'a mut PerWorker<Worker>, usize),
}

impl Workspace {
    /// # Safety
    /// Nothing else may be using the job's dynamic bodies, their colliders or its patches, or moving the
    /// other bodies that it touches.
    pub unsafe fn solve_alone(&mut self, shared: &Shared, work: Work, output: &mut StepOutput) {
        lanes::dispatch(shared.lanes, Start { workspace: self, shared, work, crew: Crew::Alone(output) });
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
        let crew = match tasks.workers_for(2 * work.len / MIN_SHARED) {
            1 => Crew::Alone(&mut workers.first(1)[0].0.output),
            members => Crew::StagedBarrier(tasks, workers, members),
        };
        lanes::dispatch(shared.lanes, Start { workspace: self, shared, work, crew });
    }

    /// Lays the job out, and sizes the tables for it.
    ///
    /// # Safety
    /// As for `solve_alone`.
    unsafe fn begin<'a, L: Lanes>(
        &'a mut self,
        shared: &'a Shared<'a>,
        work: &Work<'a>,
        members: usize,
    ) -> Run<'a, L> {
        let constants = StepConstants::new(shared.settings, work.effort);
        let grain = Grain {
            width: L::WIDTH,
            min_shared: if members > 1 { 2 * BATCHES_PER_BLOCK } else { usize::MAX },
        };
        // SAFETY: passed on to the caller.
        unsafe { self.layout.make(shared, work, &constants, grain, &mut self.flags) };
        let (layout, bodies) = (&self.layout, self.flags.len());
        self.lane_sets.resize(layout.contacts.schedule.batches.len(), LaneSets::default());
        self.leniencies.clear();
        self.leniencies
            .extend(work.islands.iter().map(|island| effort::leniency(island.constraints as Real)));
        let ([contacts, points, joints, rows], [moves, swings, inertias, poses, gyroscopes]) =
            (&mut self.constraints, &mut self.bodies);
        // SAFETY: the tables hold nothing but numbers.
        unsafe {
            let [velocities, unconstrained, direct_changes, kicks, corrections, shifts] =
                self.twists.each_mut().map(|storage| storage.table(bodies).as_mut_ptr());
            Run {
                shared,
                layout,
                constants,
                islands: work.islands,
                leniencies: &self.leniencies,
                members,
                chunks: bodies / L::WIDTH,
                tables: BodyTables {
                    velocities,
                    unconstrained,
                    direct_changes,
                    kicks,
                    corrections,
                    shifts,
                    moves: moves.table(bodies).as_mut_ptr(),
                    swings: swings.table(bodies).as_mut_ptr(),
                    inertias: inertias.table(bodies).as_mut_ptr(),
                    poses: poses.table(layout.joints.bodies).as_mut_ptr(),
                    flags: self.flags.as_mut_ptr(),
                    has_joints: layout.joints.bodies > 1,
                },
                gyroscopes: Disjoint::new(gyroscopes.table(bodies / L::WIDTH)),
                contacts: Disjoint::new(contacts.table(self.lane_sets.len())),
                lane_sets: Disjoint::new(&mut self.lane_sets),
                points: Disjoint::new(points.table(layout.joints.point_batches)),
                joints: Disjoint::new(joints.table(layout.joints.general_batches)),
                rows: Disjoint::new(rows.table(layout.joints.rows.len())),
                serial: Disjoint::new(std::slice::from_mut(&mut self.serial)),
                groups: clusters::LatestGroups::new(Groups::NONE),
                found: Findings::default(),
            }
        }
    }
}

struct Start<'a> {
    workspace: &'a mut Workspace,
    shared: &'a Shared<'a>,
    work: Work<'a>,
    crew: Crew<'a>,
}

impl Kernel for Start<'_> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self { workspace, shared, work, crew } = self;
        let members = if let Crew::StagedBarrier(.., members) = crew { members } else { 1 };
        // SAFETY: a `Start` is made only for a job that has its bodies and patches to itself.
        let run = unsafe { workspace.begin::<L>(shared, &work, members) };
        match crew {
            Crew::Alone(output) => run.all_stages(&mut Member::alone(), output),
            Crew::StagedBarrier(tasks, workers, members) => {
                let team = StagedBarrier::new(members);
                tasks.run(workers.first(members), |number, worker| {
                    run.all_stages(&mut team.member(number), &mut worker.output);
                });
            }
        }
    }
}

/// What some stage has come across. Only later stages read it, and only inside their work: a member that comes late
/// must still go through the same stages as the others.
#[derive(Default)]
struct Findings {
    fast_turn: AtomicBool,
    tumbling: AtomicBool,
    bounce: AtomicBool,
    overload: AtomicBool,
    /// An error that a higher substep level would lessen.
    strain: AtomicBool,
}

#[inline(always)]
fn raise(flag: &AtomicBool, condition: bool) {
    if condition && !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

/// A running job. A stage over bodies or batches gives each to one worker, and a stage over a colour gives
/// each dynamic body to one batch: that is what makes every access through these tables sound.
struct Run<'a, L> {
    shared: &'a Shared<'a>,
    layout: &'a Layout,
    constants: StepConstants,
    islands: &'a [JobIsland],
    leniencies: &'a [Real],
    members: usize,
    /// Of bodies.
    chunks: usize,
    tables: BodyTables,
    /// By chunk.
    gyroscopes: Disjoint<'a, Gyroscopes<L>>,
    contacts: Disjoint<'a, ContactBatch<L>>,
    lane_sets: Disjoint<'a, LaneSets>,
    points: Disjoint<'a, PointBatch<L>>,
    joints: Disjoint<'a, JointBatch<L>>,
    rows: Disjoint<'a, Row<L>>,
    serial: Disjoint<'a, Serial>,
    groups: clusters::LatestGroups,
    found: Findings,
}

impl<L: Lanes> Run<'_, L> {
    fn all_stages(&self, member: &mut Member, output: &mut StepOutput) {
        self.by_chunk(member, 1, |chunks| self.load(chunks));
        self.by_joint(member, |batches| self.prepare_joints(batches));
        self.by_colour(member, |batches| self.prepare_contacts(batches));
        self.alone(member, |serial| self.prepare_serial(serial));
        for substep in 0..self.constants.substeps {
            self.substep(member, substep);
        }
        member.share(0..self.contacts.len(), BATCHES_PER_BLOCK, |batches| self.store_contacts(batches));
        member.share(0..self.layout.joints.places.len(), BATCHES_PER_BLOCK, |batches| {
            self.store_joints(batches)
        });
        member.share(0..1, 1, |_| {
            // SAFETY: one worker has this whole stage.
            self.choose_levels(unsafe { self.serial.get_mut(0) }, output);
        });
        member
            .share(1..self.layout.bodies.slots.len(), BODIES_PER_BLOCK, |bodies| self.unload(bodies, output));
    }

    fn substep(&self, member: &mut Member, substep: usize) {
        let (constants, has_contacts) = (&self.constants, !self.contacts.is_empty());
        let occasion = |pass| Occasion { pass, has_moved: false, is_first: false, only_fresh: false };
        if has_contacts {
            self.alone(member, |serial| self.resolve_impacts(serial));
        }
        self.by_chunk(member, 4, |chunks| self.accelerate(chunks, substep == 0));
        if substep == 0 {
            self.alone(member, |serial| self.promote(serial, true));
            self.solve_clusters(member, Occasion { is_first: true, ..occasion(Pass::Warm) });
            if self.layout.joints.swept_batches < self.layout.joints.places.len() {
                self.by_chunk(member, 16, |chunks| self.follow_joints(chunks));
            }
        }
        self.resist_rolling(member);
        for _ in 0..constants.biased_passes {
            self.by_joint_colour(member, |batches| self.pull_together(batches));
            self.by_colour(member, |batches| self.push_apart(batches));
            self.solve_clusters(member, occasion(Pass::Biased));
        }
        if has_contacts {
            self.alone(member, |serial| {
                self.guard_supports();
                self.promote(serial, false);
            });
            self.solve_clusters(member, Occasion { only_fresh: true, ..occasion(Pass::Biased) });
        }
        self.by_chunk(member, 4, |chunks| self.travel(chunks));
        if has_contacts {
            self.alone(member, |serial| self.follow_arcs(serial));
        }
        self.by_direct_joint(member, |batches| self.measure_joints(batches, substep + 1));
        let passes = constants.relaxing_passes.max(1);
        for pass in 0..passes {
            let (moves, is_last) = ((pass == 0).then_some(substep + 1), pass + 1 == passes);
            self.by_joint_colour(member, |batches| self.relax_joints(batches, moves, is_last));
            self.by_colour(member, |batches| self.relax_contacts(batches, pass == 0, is_last));
            self.resist_rolling(member);
            self.solve_clusters(
                member,
                Occasion { has_moved: pass == 0, ..occasion(Pass::Relaxing { is_last }) },
            );
        }
    }

    /// A stage that one worker has to itself.
    fn alone(&self, member: &mut Member, work: impl Fn(&mut Serial)) {
        // SAFETY: one worker has this whole stage.
        member.share(0..1, 1, |_| work(unsafe { self.serial.get_mut(0) }));
    }

    /// `lightness` is how many times less work it is for each body than loading one.
    fn by_chunk(&self, member: &mut Member, lightness: usize, work: impl Fn(Range<usize>)) {
        member.share(0..self.chunks, lightness * BODIES_PER_BLOCK / L::WIDTH, work);
    }

    fn by_colour(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        self.run_stages(&self.layout.contacts.schedule, member, work);
    }

    fn by_joint_colour(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        self.run_stages(&self.layout.joints.schedule, member, work);
    }

    fn by_direct_joint(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        member.share(
            self.layout.joints.swept_batches..self.layout.joints.places.len(),
            BATCHES_PER_BLOCK,
            work,
        );
    }

    fn by_joint(&self, member: &mut Member, work: impl Fn(Range<usize>)) {
        self.by_direct_joint(member, &work);
        self.by_joint_colour(member, &work);
    }

    fn run_stages(&self, schedule: &Schedule, member: &mut Member, work: impl Fn(Range<usize>)) {
        for stage in &schedule.stages {
            let grain = if stage.kind == StageKind::Parallel { BATCHES_PER_BLOCK } else { usize::MAX };
            member.share(stage.batches.clone(), grain, |batches| {
                let is_split = stage.kind == StageKind::Split;
                if is_split {
                    self.split_hubs();
                }
                work(batches);
                if is_split {
                    self.merge_hubs();
                }
            });
        }
    }

    fn prepare_serial(&self, serial: &mut Serial) {
        serial.arcs.clear();
        serial.rolling.clear();
        // SAFETY: one worker has this whole stage, and nothing has moved.
        unsafe {
            if self.found.fast_turn.load(Relaxed) {
                arcs::find(self.shared, self.layout, &self.tables, &mut serial.arcs);
            }
            if self.layout.contacts.resists_rolling {
                rolling::find(self.shared, self.layout, &self.tables, &mut serial.rolling);
            }
        }
        self.follow_arcs(serial);
        serial.direct.begin(self.layout);
        serial.promotions.begin(self.islands);
    }
}
