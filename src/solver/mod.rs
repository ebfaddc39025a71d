//! The solver of contacts and joints, and the motion of every awake body.
//!
//! Reads the step's contact edges and joint edges; writes the bodies' poses and velocities, their colliders' poses and
//! fat AABBs, and the forces of patches and joints.
//!
//! Every constraint is a set of rows (`constraint`), and every island goes through the same substeps (`iterative`).
//! It is the soft step (Erin Catto, "Solver2D", 2024): each substep solves once with a bias, moves, and solves again
//! without. A pass is a block Gauss-Seidel sweep. Most of its blocks are single contacts, coloured so that lanes and
//! threads work side by side (`partition`). The others are whole joint trees, together with the contacts that the
//! sweep has been measured to fail on (`direct`). Where many fail, the island takes more substeps (`effort`).
//! Robots, and whatever else has tendons or actuators, are blocks in joint coordinates (`mechanism`).

// Loops over sides, points and axes index several arrays at once, and must stay free of closures.
#![allow(clippy::needless_range_loop)]
// In 2D there are no twists, one tangent and one angular axis.
#![allow(clippy::reversed_empty_ranges, clippy::absurd_extreme_comparisons, clippy::modulo_one)]

mod bodies;
mod constants;
mod constraint;
mod direct;
mod effort;
#[cfg_attr(feature = "dim2", path = "gyroscope2.rs")]
#[cfg_attr(feature = "dim3", path = "gyroscope3.rs")]
mod gyroscope;
mod iterative;
mod mechanism;
mod motion;
mod partition;
mod record;
mod soft;
mod storage;

use crate::arena::SlotSet;
use crate::body::{Body, StepLoads};
use crate::ccd::{SweepRecorder, Sweeps};
use crate::collider::{Collider, Layer, Margins};
use crate::contact::{ContactEdge, Patches};
use crate::island::{Islands, SleepTimers};
use crate::joint::{Joint, JointEdge, JointId, Link};
use crate::math::lanes::{Width, prefetch_bytes};
use crate::math::{Real, Vector};
use crate::objects::Objects;
use crate::robotics::{Device, RobotLink};
use crate::settings::Settings;
use crate::soft::{SoftBody, SoftInput, SoftReport};
use crate::sparse::SparseTable;
use crate::tasks::{Disjoint, PerWorker, Tasks};

pub use constants::island_substeps;
use constants::{Effort, StepConstants};
use iterative::Workspace;
use mechanism::{Mechanism, MechanismInput, MechanismPlan};
use motion::StepOutput;
use partition::Plan;

const UNCONSTRAINED_BODIES_PER_BLOCK: usize = 256;
/// How many bodies ahead a pass over them prefetches.
const PREFETCH_DISTANCE: usize = 6;

pub struct SolverInput<'a> {
    pub objects: &'a mut Objects,
    pub islands: &'a mut Islands,
    pub contact_edges: &'a [ContactEdge],
    pub joint_edges: &'a [JointEdge],
    pub soft: &'a SoftInput,
    /// Beside the soft pairs.
    pub soft_reports: &'a mut [SoftReport],
    pub patches: &'a mut SparseTable<Patches>,
    /// The bodies that ask for additional iterations.
    pub extra_iterations: &'a SlotSet,
    pub settings: &'a Settings,
    pub gravity: Vector,
    pub sweeps: &'a mut Sweeps,
}

/// The world as workers see it. A dynamic body belongs, with its joints, colliders and patches, to one job or else to
/// the pass over unconstrained bodies. Jobs only read non-dynamic bodies, which move after all jobs.
struct SharedWorld<'a> {
    bodies: Disjoint<'a, Option<Body>>,
    colliders: Disjoint<'a, Option<Collider>>,
    /// By pair: its index in `patches`.
    patch_indices: &'a [u32],
    patches: Disjoint<'a, Patches>,
    joints: Disjoint<'a, Option<Joint>>,
    links: Disjoint<'a, Option<Link>>,
    devices: Disjoint<'a, Option<Device>>,
    robot_links: Disjoint<'a, Option<Box<RobotLink>>>,
    mechanisms: &'a MechanismPlan,
    /// All the step's edges, those of mechanisms included.
    edges: (&'a [ContactEdge], &'a [JointEdge]),
    soft: &'a SoftInput,
    soft_bodies: Disjoint<'a, Option<SoftBody>>,
    soft_reports: Disjoint<'a, SoftReport>,
    sleep_timers: SleepTimers<'a>,
    step_loads: &'a StepLoads,
    /// By body slot: whether a job has moved it in this step.
    solved: Disjoint<'a, bool>,
    sweeps: SweepRecorder<'a>,
    settings: &'a Settings,
    gravity: Vector,
    margins: Margins,
    max_speed: Real,
    lanes: Width,
}

impl SharedWorld<'_> {
    /// # Safety
    /// No worker may be moving the body.
    #[inline(always)]
    unsafe fn body(&self, slot: u32) -> &Body {
        // SAFETY: passed on to the caller.
        unsafe { self.bodies.get(slot as usize) }.as_ref().expect("a live body")
    }

    /// # Safety
    /// No worker may be moving the collider's body.
    #[inline(always)]
    unsafe fn collider(&self, slot: u32) -> &Collider {
        // SAFETY: passed on to the caller.
        unsafe { self.colliders.get(slot as usize) }.as_ref().expect("a live collider")
    }

    /// Prefetches what a step reads of a body. The slot need not be valid.
    #[inline(always)]
    fn prefetch_body(&self, slot: u32) {
        prefetch_bytes(self.bodies.address(slot as usize), std::mem::offset_of!(Body, target) + 56);
    }

    /// Prefetches what a step reads of a collider. The slot need not be valid.
    #[inline(always)]
    fn prefetch_collider(&self, slot: u32) {
        prefetch_bytes(self.colliders.address(slot as usize), 128);
    }

    /// # Safety
    /// No other worker may be using the joint.
    #[inline(always)]
    unsafe fn joint(&self, id: JointId) -> *mut Joint {
        let slot = id.slot() as usize;
        // SAFETY: passed on to the caller.
        let joint = unsafe {
            if id.is_link() {
                self.links.get_mut(slot).as_mut().map(|link| &mut link.joint)
            } else {
                self.joints.get_mut(slot).as_mut()
            }
        };
        joint.expect("a live joint")
    }

    /// # Safety
    /// No worker may be writing to the joint.
    #[inline(always)]
    unsafe fn joint_ref(&self, id: JointId) -> &Joint {
        let slot = id.slot() as usize;
        // SAFETY: passed on to the caller.
        let joint = unsafe {
            if id.is_link() {
                self.links.get(slot).as_ref().map(|link| &link.joint)
            } else {
                self.joints.get(slot).as_ref()
            }
        };
        joint.expect("a live joint")
    }

    /// # Safety
    /// No other worker may be using the body.
    #[inline(always)]
    #[expect(clippy::mut_from_ref)]
    unsafe fn robot_link(&self, slot: u32) -> Option<&mut RobotLink> {
        if slot as usize >= self.robot_links.len() {
            return None;
        }
        // SAFETY: passed on to the caller.
        unsafe { self.robot_links.get_mut(slot as usize) }.as_deref_mut()
    }

    /// The mechanisms that take part in an island's job.
    fn mechanisms_in(&self, island: u32) -> impl Iterator<Item = MechanismInput<'_>> {
        let specs = self.mechanisms.coupled_in(island).iter();
        specs.map(|&spec| self.mechanisms.input(spec, self.edges.0, self.edges.1))
    }
}

#[derive(Default)]
struct Worker {
    workspace: Workspace,
    mechanism: Mechanism,
    output: StepOutput,
}

impl Worker {
    /// # Safety
    /// Nothing else may be using the mechanism's bodies and constraints, or moving the other bodies that it touches.
    unsafe fn solve_mechanism(&mut self, shared: &SharedWorld, input: MechanismInput) {
        // SAFETY: passed on to the caller.
        unsafe {
            let substeps =
                input.bodies().fold(0, |most, slot| shared.body(slot).additional_solver_iterations.max(most));
            let constants = StepConstants::new(shared.settings, Effort { substeps, ..Effort::default() });
            self.mechanism.load(shared, input, constants.rigid_frequency);
            for substep in 1..=constants.substeps {
                self.mechanism.substep(shared, constants.substep, substep == constants.substeps);
            }
            self.mechanism.store(shared, &mut self.output);
        }
    }
}

/// Only scratch memory: nothing in it outlasts a step.
#[derive(Default)]
pub struct Solver {
    mechanisms: MechanismPlan,
    plan: Plan,
    /// For the jobs that all workers solve together.
    common: Workspace,
    workers: PerWorker<Worker>,
    /// All false between steps.
    solved: Vec<bool>,
}

impl Solver {
    /// Moves every awake body through one step, and keeps the colliders' BVHs current.
    pub fn advance(&mut self, problem: SolverInput, tasks: &Tasks, lanes: Width) {
        self.mechanisms.make(&problem);
        let (mechanisms, edges) = (&self.mechanisms, (problem.contact_edges, problem.joint_edges));
        let problem = match mechanisms.is_empty() {
            true => problem,
            false => SolverInput {
                contact_edges: &mechanisms.other_contacts,
                joint_edges: &mechanisms.other_joints,
                ..problem
            },
        };
        self.plan.make(&problem, tasks);
        let SolverInput {
            objects,
            islands,
            contact_edges,
            joint_edges,
            soft,
            soft_reports,
            patches,
            settings,
            gravity,
            sweeps,
            ..
        } = problem;
        let (awake, sleep_timers) = islands.awake_and_sleep_timers();
        objects.preserve_solved(awake, edges.1);
        self.solved.resize(objects.bodies.slot_count(), false);
        let (patch_indices, patches) = patches.parts_mut();
        let shared = SharedWorld {
            patch_indices,
            solved: Disjoint::new(&mut self.solved),
            sweeps: sweeps.record(objects.bodies.slot_count()),
            bodies: Disjoint::new(objects.bodies.slots_mut()),
            colliders: Disjoint::new(objects.colliders.slots_mut()),
            patches: Disjoint::new(patches),
            joints: Disjoint::new(objects.joints.impulse.slots_mut()),
            links: Disjoint::new(objects.joints.links.slots_mut()),
            devices: Disjoint::new(objects.robotics.devices.slots_mut()),
            robot_links: Disjoint::new(objects.robotics.links.preserved_mut()),
            mechanisms,
            edges,
            soft,
            soft_bodies: Disjoint::new(objects.soft_bodies.slots_mut()),
            soft_reports: Disjoint::new(soft_reports),
            sleep_timers,
            step_loads: &objects.step_loads,
            settings,
            gravity,
            margins: objects.index.margins,
            max_speed: settings.normalized_max_linear_velocity * settings.length_unit,
            lanes,
        };
        let plan = &self.plan;

        tasks.for_each_block(mechanisms.isolated.len(), 1, &mut self.workers, |worker, range| {
            for &spec in &mechanisms.isolated[range] {
                // SAFETY: the plan gives each of a mechanism's bodies and constraints to it alone.
                unsafe { worker.solve_mechanism(&shared, mechanisms.input(spec, edges.0, edges.1)) };
            }
        });
        for job in plan.large_jobs() {
            // SAFETY: the plan gives each island, and so each dynamic body and patch, to one job.
            unsafe {
                self.common.solve_together(
                    &shared,
                    plan.work(job, contact_edges, joint_edges, &soft.edges),
                    tasks,
                    self.workers.first(job.participants(tasks.threads())),
                )
            };
        }
        let small_jobs = plan.small_jobs();
        tasks.for_each_block(small_jobs.len(), 1, &mut self.workers, |worker, range| {
            for job in &small_jobs[range] {
                // SAFETY: as above.
                unsafe {
                    worker.workspace.solve_alone(
                        &shared,
                        plan.work(job, contact_edges, joint_edges, &soft.edges),
                        &mut worker.output,
                    )
                };
            }
        });
        tasks.for_each_block(
            awake.len(),
            UNCONSTRAINED_BODIES_PER_BLOCK,
            &mut self.workers,
            |worker, range| {
                // SAFETY: the jobs are done, and a set holds no slot twice.
                unsafe { motion::move_all_unconstrained(&shared, &awake[range], &mut worker.output) };
            },
        );

        for Worker { output, .. } in self.workers.iter_mut() {
            sweeps.gather(&mut output.sweep_notes);
            output.levels.drain(..).for_each(|(island, level)| islands.set_substep_level(island, level));
        }
        let enlarged = self.workers.merged(|worker| &mut worker.output.enlarged);
        for (index, &slot) in enlarged.iter().enumerate() {
            if let Some(&soon) = enlarged.get(index + PREFETCH_DISTANCE) {
                objects.colliders.prefetch_start(soon, 128);
                objects.index.tree(Layer::Moving).prefetch_leaf(soon);
            }
            objects.index.update_fat_bounds(slot, &objects.colliders[slot]);
        }
        enlarged.clear();
    }

    /// Visits the bodies that the last step left where they were, because their motion was not finite.
    pub fn drain_non_finite(&mut self, visit: impl FnMut(u32)) {
        self.workers.drain_sorted(|worker| &mut worker.output.non_finite, visit);
    }
}
