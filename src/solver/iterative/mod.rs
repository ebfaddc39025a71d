//! Taking one job through its substeps, on one worker or on several that share a barrier.
//!
//! ```text
//! impacts              bounces that fall within the substep
//! accelerate           v ← v + h a + the last substep's constraint impulses, as a warm start
//! mechanisms           a substep of their own, with what the sweep has done to them as impulses
//! soft bodies          their inner steps, whose impulses on rigid bodies count as external
//! biased pass          sweep the joints and the contacts, then solve the clusters directly
//! promote              contacts that the sweep cannot carry join the clusters, which are solved again
//! move                 x ← x + h (v + pseudo-velocity)
//! relaxing pass        the same as the biased one, but rigid and at the new poses
//! ```
//!
//! Contacts keep their Jacobians for the step. So the warm start is exactly the change of velocity that constraints
//! caused in the previous substep: one addition for each body, and no pass over the contacts.

mod bodies;
mod clusters;
mod contacts;
mod joints;
mod mechanisms;
mod soft;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::bodies::{BodyFlags, BodyTables};
use super::constants::StepConstants;
use super::constraint::contact::arcs::{self, ContactArc};
use super::constraint::contact::rolling::{self, RollingResistance};
use super::constraint::contact::{ContactBatch, LaneMasks};
use super::constraint::joint::{JointBatch, JointRow, PointBatch};
use super::direct::{DirectSolver, Groups, Pass, Promotions, SolveRequest};
use super::effort::{self, IslandErrors};
use super::gyroscope::Gyroscopes;
use super::mechanism::Mechanism;
use super::motion::StepOutput;
use super::partition::{Grain, JobInput, JobIsland, Layout, Schedule, StageKind};
use super::soft::SoftIsland;
use super::storage::Storage;
use super::{SharedWorld, Worker};
use crate::math::Real;
use crate::math::lanes::{self, Kernel, Lanes};
use crate::tasks::{Disjoint, Padded, Participant, StagedBarrier, Tasks};

const BODIES_PER_BLOCK: usize = 128;
const BATCHES_PER_BLOCK: usize = 4;
/// For a stage that only glances at most of them.
const SCANNED_BATCHES_PER_BLOCK: usize = 64;
/// A job with more bytes of batches than this does not stay in a core's cache, so it prefetches.
const MAX_CACHED_BYTES: usize = 512 << 10;

/// State that only serial stages use, which run on one worker.
#[derive(Default)]
struct SerialState {
    /// By batch. Other stages than serial ones correct them.
    arcs: Vec<ContactArc>,
    /// The range of `arcs` of each batch that has any.
    arc_runs: Vec<Range<usize>>,
    rolling: Vec<RollingResistance>,
    direct: DirectSolver,
    promotions: Promotions,
    /// By body: the last round of impacts that changed it.
    impact_rounds: Vec<u8>,
    /// By island of the job.
    errors: Vec<IslandErrors>,
}

/// The memory for running jobs, one after another.
#[derive(Default)]
pub(super) struct Workspace {
    layout: Layout,
    serial: SerialState,
    soft_islands: Vec<SoftIsland>,
    mechanisms: Vec<Mechanism>,
    flags: Vec<BodyFlags>,
    lane_masks: Vec<LaneMasks>,
    tolerance_scales: Vec<Real>,
    constraints: [Storage; 4],
    twists: [Storage; 6],
    bodies: [Storage; 5],
}

/// Who runs a job: one worker, or several that share a barrier.
enum Executor<'a> {
    Alone(&'a mut StepOutput),
    Parallel(&'a Tasks, &'a mut [Padded<Worker>]),
}

impl Workspace {
    /// # Safety
    /// Nothing else may be using the job's dynamic bodies, their colliders or its patches, or moving the
    /// other bodies that it touches.
    pub unsafe fn solve_alone(&mut self, shared: &SharedWorld, work: JobInput, output: &mut StepOutput) {
        lanes::dispatch(
            shared.lanes,
            JobKernel { workspace: self, shared, work, executor: Executor::Alone(output) },
        );
    }

    /// # Safety
    /// As for `solve_alone`.
    pub unsafe fn solve_together(
        &mut self,
        shared: &SharedWorld,
        work: JobInput,
        tasks: &Tasks,
        workers: &mut [Padded<Worker>],
    ) {
        let executor = match workers {
            [only] => Executor::Alone(&mut only.0.output),
            workers => Executor::Parallel(tasks, workers),
        };
        lanes::dispatch(shared.lanes, JobKernel { workspace: self, shared, work, executor });
    }

    /// Lays the job out, and sizes the tables for it.
    ///
    /// # Safety
    /// As for `solve_alone`.
    unsafe fn begin<'a, L: Lanes>(
        &'a mut self,
        shared: &'a SharedWorld<'a>,
        work: &JobInput<'a>,
        (tasks, participants): (&Tasks, usize),
    ) -> RunningJob<'a, L> {
        let constants = StepConstants::new(shared.settings, work.effort);
        let grain = Grain {
            width: L::WIDTH,
            min_shared: if participants > 1 { 2 * BATCHES_PER_BLOCK } else { usize::MAX },
        };
        // SAFETY: passed on to the caller.
        unsafe { self.layout.make(shared, work, &constants, grain, tasks, &mut self.flags) };
        let (layout, bodies) = (&self.layout, self.flags.len());
        self.lane_masks.resize(layout.contacts.schedule.batches.len(), LaneMasks::default());
        let soft_islands = layout.soft_edges.chunk_by(|a, b| a.0 == b.0).count();
        self.soft_islands.resize_with(soft_islands.max(self.soft_islands.len()), SoftIsland::default);
        let islands = work.islands.iter().filter(|_| shared.mechanisms.has_coupled());
        let mechanisms =
            islands.map(|island| shared.mechanisms.coupled_in(island.island).len()).sum::<usize>();
        self.mechanisms.resize_with(mechanisms.max(self.mechanisms.len()), Mechanism::default);
        self.tolerance_scales.clear();
        self.tolerance_scales
            .extend(work.islands.iter().map(|island| effort::tolerance_scale(island.constraints as Real)));
        let ([contacts, points, joints, rows], [delta_poses, swings, inertias, poses, gyroscopes]) =
            (&mut self.constraints, &mut self.bodies);
        // SAFETY: the tables hold nothing but numbers.
        unsafe {
            let [velocities, unconstrained, direct_changes, force_deltas, pseudo_velocities, displacements] =
                self.twists.each_mut().map(|storage| storage.table(bodies).as_mut_ptr());
            RunningJob {
                shared,
                layout,
                constants,
                islands: work.islands,
                tolerance_scales: &self.tolerance_scales,
                participants,
                chunks: bodies / L::WIDTH,
                tables: BodyTables {
                    velocities,
                    unconstrained,
                    direct_changes,
                    force_deltas,
                    pseudo_velocities,
                    displacements,
                    delta_poses: delta_poses.table(bodies).as_mut_ptr(),
                    swings: swings.table(bodies).as_mut_ptr(),
                    inertias: inertias.table(bodies).as_mut_ptr(),
                    poses: poses.table(layout.joints.bodies).as_mut_ptr(),
                    flags: self.flags.as_mut_ptr(),
                    has_joints: layout.joints.bodies > 1,
                },
                gyroscopes: Disjoint::new(gyroscopes.table(bodies / L::WIDTH)),
                contacts: Disjoint::new(contacts.large_table(self.lane_masks.len(), tasks)),
                lane_masks: Disjoint::new(&mut self.lane_masks),
                points: Disjoint::new(points.table(layout.joints.point_batches)),
                joints: Disjoint::new(joints.table(layout.joints.general_batches)),
                rows: Disjoint::new(rows.table(layout.joints.rows.len())),
                serial: Disjoint::new(std::slice::from_mut(&mut self.serial)),
                soft_islands: Disjoint::new(&mut self.soft_islands[..soft_islands]),
                mechanisms: Disjoint::new(&mut self.mechanisms[..mechanisms]),
                groups: clusters::LatestGroups::new(Groups::NONE),
                detected: JobFlags::default(),
            }
        }
    }
}

struct JobKernel<'a> {
    workspace: &'a mut Workspace,
    shared: &'a SharedWorld<'a>,
    work: JobInput<'a>,
    executor: Executor<'a>,
}

impl Kernel for JobKernel<'_> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self { workspace, shared, work, executor } = self;
        let team = match &executor {
            Executor::Alone(_) => (Tasks::ALONE, 1),
            Executor::Parallel(tasks, workers) => (*tasks, workers.len()),
        };
        // SAFETY: a `JobKernel` is made only for a job that has its bodies and patches to itself.
        let run = unsafe { workspace.begin::<L>(shared, &work, team) };
        match executor {
            Executor::Alone(output) => run.all_stages(&mut Participant::alone(), output),
            Executor::Parallel(tasks, workers) => {
                let barrier = StagedBarrier::new(workers.len());
                tasks.run(workers, |number, worker| {
                    run.all_stages(&mut barrier.participant(number), &mut worker.output);
                });
            }
        }
    }
}

/// Conditions that a stage has detected. Only later stages read them, and only inside their blocks of work: a
/// participant that starts late must still go through the same sequence of stages as the others.
#[derive(Default)]
struct JobFlags {
    fast_turn: AtomicBool,
    /// These two stay the same once the bodies are loaded, so they may decide the sequence of stages.
    tumbling: AtomicBool,
    slender: AtomicBool,
    bounce: AtomicBool,
    overload: AtomicBool,
    wedge: AtomicBool,
    /// An error that a higher substep level would lessen.
    strain: AtomicBool,
    /// Those of the job's one soft island, if its workers share it. They stay the same once it is loaded, so they may
    /// decide the sequence of stages.
    inner_steps: AtomicU32,
    shared_batches: AtomicUsize,
    /// How many batches have arcs. It too stays the same once it is known.
    arc_runs: AtomicUsize,
}

#[inline(always)]
fn set_if(flag: &AtomicBool, condition: bool) {
    if condition && !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

/// A running job. A stage over bodies or batches gives each to one worker, and a stage over a colour gives
/// each dynamic body to one batch: that is what makes every access through these tables sound.
struct RunningJob<'a, L> {
    shared: &'a SharedWorld<'a>,
    layout: &'a Layout,
    constants: StepConstants,
    islands: &'a [JobIsland],
    tolerance_scales: &'a [Real],
    participants: usize,
    /// The count of chunks of bodies.
    chunks: usize,
    tables: BodyTables,
    /// By chunk.
    gyroscopes: Disjoint<'a, Gyroscopes<L>>,
    contacts: Disjoint<'a, ContactBatch<L>>,
    lane_masks: Disjoint<'a, LaneMasks>,
    points: Disjoint<'a, PointBatch<L>>,
    joints: Disjoint<'a, JointBatch<L>>,
    rows: Disjoint<'a, JointRow<L>>,
    serial: Disjoint<'a, SerialState>,
    soft_islands: Disjoint<'a, SoftIsland>,
    mechanisms: Disjoint<'a, Mechanism>,
    groups: clusters::LatestGroups,
    detected: JobFlags,
}

impl<L: Lanes> RunningJob<'_, L> {
    fn all_stages(&self, participant: &mut Participant, output: &mut StepOutput) {
        self.by_chunk(participant, |chunks| {
            L::vectorize(
                #[inline(always)]
                || self.load(chunks),
            )
        });
        self.load_mechanisms(participant);
        self.load_soft(participant);
        self.by_joint(participant, |batches| self.prepare_joints(batches));
        self.by_colour(participant, |batches| self.prepare_contacts(batches));
        if self.detected.tumbling.load(Relaxed) {
            self.by_chunk(participant, |chunks| self.begin_gyroscopes(chunks));
        }
        self.serial_stage(participant, |serial| self.prepare_serial(serial));
        self.correct_arcs(participant, true);
        for substep in 0..self.constants.substeps {
            self.substep(participant, substep);
        }
        self.store_soft(participant);
        participant
            .run_stage(0..self.contacts.len(), BATCHES_PER_BLOCK, |batches| self.store_contacts(batches));
        participant.run_stage(0..self.layout.joints.batch_slots.len(), BATCHES_PER_BLOCK, |batches| {
            self.store_joints(batches)
        });
        participant.run_stage(0..1, 1, |_| {
            // SAFETY: one worker has this whole stage.
            self.choose_levels(unsafe { self.serial.get_mut(0) }, output);
        });
        self.store_mechanisms(participant, output);
        participant.run_stage(1..self.layout.bodies.slots.len(), BODIES_PER_BLOCK, |bodies| {
            L::vectorize(
                #[inline(always)]
                || self.store_bodies(bodies, output),
            )
        });
    }

    fn substep(&self, participant: &mut Participant, substep: usize) {
        let (constants, has_contacts) = (&self.constants, !self.contacts.is_empty());
        let request = |pass| SolveRequest { pass, has_moved: false, is_first: false, only_fresh: false };
        if has_contacts {
            self.serial_stage(participant, |serial| self.resolve_impacts(serial));
        }
        self.by_chunk(participant, |chunks| self.integrate_velocities(chunks, substep == 0));
        self.step_mechanisms(participant, substep + 1 == constants.substeps);
        if substep == 0 {
            self.lend_soft_loads(participant, 1.0);
            self.serial_stage(participant, |serial| self.promote(serial, true));
            self.solve_clusters(participant, SolveRequest { is_first: true, ..request(Pass::Warm) });
            if self.layout.joints.swept_batches < self.layout.joints.batch_slots.len() {
                self.by_chunk(participant, |chunks| self.follow_joints(chunks));
            }
            self.lend_soft_loads(participant, -1.0);
        }
        self.soft_substep(participant, substep + 1 == constants.substeps);
        self.resist_rolling(participant);
        for _ in 0..constants.biased_passes {
            self.by_joint_colour(participant, |batches| self.solve_joints_biased(batches));
            self.sweep_contacts(participant, substep > 0, |batches| self.solve_contacts_biased(batches));
            self.solve_clusters(participant, request(Pass::Biased));
        }
        if has_contacts {
            participant.run_stage(0..self.contacts.len(), SCANNED_BATCHES_PER_BLOCK, |batches| {
                self.check_supports(batches)
            });
            self.serial_stage(participant, |serial| self.promote(serial, false));
            self.solve_clusters(participant, SolveRequest { only_fresh: true, ..request(Pass::Biased) });
        }
        self.by_chunk(participant, |chunks| self.integrate_positions(chunks));
        self.correct_arcs(participant, false);
        self.by_direct_joint(participant, |batches| self.measure_joints(batches, substep + 1));
        let passes = constants.relaxing_passes.max(1);
        for pass in 0..passes {
            let (move_count, is_last) = ((pass == 0).then_some(substep + 1), pass + 1 == passes);
            self.by_joint_colour(participant, |batches| self.relax_joints(batches, move_count, is_last));
            self.sweep_contacts(participant, true, |batches| {
                self.relax_contacts(batches, pass == 0, is_last)
            });
            self.resist_rolling(participant);
            self.solve_clusters(
                participant,
                SolveRequest { has_moved: pass == 0, ..request(Pass::Relaxing { is_last }) },
            );
        }
    }

    /// Runs a serial stage: one worker has all of it.
    fn serial_stage(&self, participant: &mut Participant, work: impl Fn(&mut SerialState)) {
        // SAFETY: one worker has this whole stage.
        participant.run_stage(0..1, 1, |_| work(unsafe { self.serial.get_mut(0) }));
    }

    fn by_chunk(&self, participant: &mut Participant, work: impl Fn(Range<usize>)) {
        participant.run_stage(0..self.chunks, BODIES_PER_BLOCK / L::WIDTH, work);
    }

    fn by_colour(&self, participant: &mut Participant, work: impl Fn(Range<usize>)) {
        self.run_stages(&self.layout.contacts.schedule, participant, work);
    }

    /// A pass over the contacts, which finds the velocities in the frames of their Jacobians. A body has several
    /// contacts, so that is cheaper than a change of frame for each. Before the first move the frames are the world's.
    fn sweep_contacts(&self, participant: &mut Participant, has_moved: bool, work: impl Fn(Range<usize>)) {
        let has_swings = has_moved && self.detected.slender.load(Relaxed);
        if has_swings {
            self.by_chunk(participant, |chunks| self.change_frames(chunks, false));
        }
        self.by_colour(participant, work);
        if has_swings {
            self.by_chunk(participant, |chunks| self.change_frames(chunks, true));
        }
    }

    fn by_joint_colour(&self, participant: &mut Participant, work: impl Fn(Range<usize>)) {
        self.run_stages(&self.layout.joints.schedule, participant, work);
    }

    fn by_direct_joint(&self, participant: &mut Participant, work: impl Fn(Range<usize>)) {
        participant.run_stage(
            self.layout.joints.swept_batches..self.layout.joints.batch_slots.len(),
            BATCHES_PER_BLOCK,
            work,
        );
    }

    fn by_joint(&self, participant: &mut Participant, work: impl Fn(Range<usize>)) {
        self.by_direct_joint(participant, &work);
        self.by_joint_colour(participant, &work);
    }

    fn run_stages(&self, schedule: &Schedule, participant: &mut Participant, work: impl Fn(Range<usize>)) {
        for stage in &schedule.stages {
            let grain = if stage.kind == StageKind::Parallel { BATCHES_PER_BLOCK } else { usize::MAX };
            participant.run_stage(stage.batches.clone(), grain, |batches| {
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

    fn prepare_serial(&self, serial: &mut SerialState) {
        serial.arcs.clear();
        serial.rolling.clear();
        // SAFETY: one worker has this whole stage, and nothing has moved.
        unsafe {
            if self.detected.fast_turn.load(Relaxed) {
                arcs::find(self.layout, &self.tables, &mut serial.arcs);
            }
            if self.layout.contacts.resists_rolling {
                rolling::find(self.shared, self.layout, &self.tables, &mut serial.rolling);
            }
        }
        serial.arc_runs.clear();
        let mut end = 0;
        serial.arc_runs.extend(serial.arcs.chunk_by(|a, b| a.batch == b.batch).map(|run| {
            end += run.len();
            end - run.len()..end
        }));
        self.detected.arc_runs.store(serial.arc_runs.len(), Relaxed);
        serial.direct.begin(self.layout);
        serial.promotions.begin(self.islands);
    }
}
