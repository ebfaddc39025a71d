//! The solver of contacts and joints, and the motion of every awake body.
//!
//! Reads the step's touches and ties; writes the bodies' poses and velocities, their colliders'
//! poses and listed boxes, and the forces of patches and joints.
//!
//! It is the soft step (Erin Catto, "Solver2D", 2024, after Macklin et al., "Small Steps in Physics
//! Simulation", 2019): each substep solves once with soft, biased contacts, moves, and solves again rigidly
//! to take the bias out. Contacts are coloured so that no two of a colour share a dynamic body, which lets
//! lanes and threads work side by side. Only the order of the colours affects the result, and it depends
//! on nothing but the order of the touches.

// Loops over sides, points and axes index several arrays at once, and must stay free of closures.
#![allow(clippy::needless_range_loop)]
// Those over twists and further tangents are empty in 2D.
#![allow(clippy::reversed_empty_ranges)]

mod batch;
mod colouring;
mod contacts;
mod group;
#[cfg_attr(feature = "dim2", path = "gyroscope2.rs")]
#[cfg_attr(feature = "dim3", path = "gyroscope3.rs")]
mod gyroscope;
mod joints;
mod motion;
mod plan;
mod prepare;
mod presses;
mod record;
mod rolling;
mod schedule;
mod survey;
mod swing;
mod trees;

use crate::arena::SlotSet;
use crate::body::Body;
use crate::ccd::{Recorder, Trails};
use crate::collider::{Collider, Margins};
use crate::contact::{Patches, Touch};
use crate::island::Islands;
use crate::joint::{Joint, JointId, Link, Tie};
use crate::math::lanes::{Width, prefetch_bytes};
use crate::math::{Real, Vector};
use crate::objects::Objects;
use crate::settings::Settings;
use crate::sparse::SparseTable;
use crate::tasks::{Disjoint, PerWorker, Tasks};

use group::Group;
use motion::Aftermath;
use plan::Plan;

const LOOSE_BODIES_PER_BLOCK: usize = 512;
/// How many bodies ahead a pass over them prefetches.
const LEAD: usize = 6;

pub struct Problem<'a> {
    pub objects: &'a mut Objects,
    pub islands: &'a mut Islands,
    pub touches: &'a [Touch],
    pub ties: &'a [Tie],
    pub patches: &'a mut SparseTable<Patches>,
    /// The bodies that ask for additional iterations.
    pub demanding: &'a SlotSet,
    pub settings: &'a Settings,
    pub gravity: Vector,
    pub trails: &'a mut Trails,
}

/// The world as workers see it. A dynamic body belongs, with its joints, colliders and patches, to one group
/// or else to the pass over loose bodies. Groups only read the other bodies, which move after them.
struct Shared<'a> {
    bodies: Disjoint<'a, Option<Body>>,
    colliders: Disjoint<'a, Option<Collider>>,
    /// By pair: its place in `patches`.
    patch_places: &'a [u32],
    patches: Disjoint<'a, Patches>,
    joints: Disjoint<'a, Option<Joint>>,
    links: Disjoint<'a, Option<Link>>,
    calm_times: Disjoint<'a, Real>,
    /// By body slot: whether a group has moved it in this step.
    solved: Disjoint<'a, bool>,
    trails: Recorder<'a>,
    settings: &'a Settings,
    gravity: Vector,
    margins: Margins,
    caps: motion::Caps,
    lanes: Width,
}

impl Shared<'_> {
    /// # Safety
    /// No worker may be moving the body.
    #[inline(always)]
    unsafe fn body(&self, slot: u32) -> &Body {
        // SAFETY: passed on to the caller.
        unsafe { self.bodies.get(slot as usize) }.as_ref().expect("a live body")
    }

    /// # Safety
    /// No worker may be moving its parent.
    #[inline(always)]
    unsafe fn collider(&self, slot: u32) -> &Collider {
        // SAFETY: passed on to the caller.
        unsafe { self.colliders.get(slot as usize) }.as_ref().expect("a live collider")
    }

    /// Starts loading what a step reads of a body, which need not exist.
    #[inline(always)]
    fn expect_body(&self, slot: u32) {
        prefetch_bytes(self.bodies.address(slot as usize), std::mem::offset_of!(Body, target) + 56);
    }

    /// Likewise.
    #[inline(always)]
    fn expect_collider(&self, slot: u32) {
        prefetch_bytes(self.colliders.address(slot as usize), 128);
    }

    /// # Safety
    /// No other worker may be using it.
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
}

#[derive(Default)]
struct Worker {
    group: Group,
    aftermath: Aftermath,
}

/// Only scratch memory: nothing in it outlasts a step.
#[derive(Default)]
pub struct Solver {
    plan: Plan,
    /// For the groups that all workers solve together.
    common: Group,
    workers: PerWorker<Worker>,
    /// All false between steps.
    solved: Vec<bool>,
}

impl Solver {
    /// Moves every awake body through one step, and keeps the index current.
    pub fn advance(&mut self, problem: Problem, tasks: &Tasks, lanes: Width) {
        self.plan.make(&problem, tasks.threads().max(1));
        let Problem { objects, islands, touches, ties, patches, settings, gravity, trails, .. } = problem;
        let (awake, calm_times) = islands.awake_and_calm_times();
        self.solved.resize(objects.bodies.slot_count(), false);
        let (patch_places, patches) = patches.parts_mut();
        let shared = Shared {
            patch_places,
            solved: Disjoint::new(&mut self.solved),
            trails: trails.record(objects.bodies.slot_count()),
            bodies: Disjoint::new(objects.bodies.slots_mut()),
            colliders: Disjoint::new(objects.colliders.slots_mut()),
            patches: Disjoint::new(patches),
            joints: Disjoint::new(objects.joints.impulse.slots_mut()),
            links: Disjoint::new(objects.joints.links.slots_mut()),
            calm_times: Disjoint::new(calm_times),
            settings,
            gravity,
            margins: objects.index.margins,
            caps: motion::Caps::new(settings),
            lanes,
        };
        let plan = &self.plan;

        for job in plan.large_jobs() {
            // SAFETY: the plan gives each island, and so each dynamic body and patch, to one job.
            unsafe {
                self.common.solve_together(&shared, plan.work(job, touches, ties), tasks, &mut self.workers)
            };
        }
        let small_jobs = plan.small_jobs();
        tasks.for_each_block(small_jobs.len(), 1, &mut self.workers, |worker, range| {
            for job in &small_jobs[range] {
                // SAFETY: as above.
                unsafe {
                    worker.group.solve_alone(&shared, plan.work(job, touches, ties), &mut worker.aftermath)
                };
            }
        });
        tasks.for_each_block(awake.len(), LOOSE_BODIES_PER_BLOCK, &mut self.workers, |worker, range| {
            // SAFETY: the groups are done, and a set holds no slot twice.
            unsafe { motion::move_all_loose(&shared, &awake[range], &mut worker.aftermath) };
        });

        self.workers.iter_mut().for_each(|worker| trails.gather(&mut worker.aftermath.travels));
        let outgrown = self.workers.merged(|worker| &mut worker.aftermath.outgrown);
        for (place, &slot) in outgrown.iter().enumerate() {
            if let Some(&soon) = outgrown.get(place + LEAD) {
                objects.colliders.prefetch_start(soon, 128);
            }
            objects.index.relist(slot, &objects.colliders[slot]);
        }
        outgrown.clear();
    }

    /// Visits the bodies that the last step left where they were, because their motion was not finite.
    pub fn drain_broken(&mut self, visit: impl FnMut(u32)) {
        self.workers.drain_sorted(|worker| &mut worker.aftermath.broken, visit);
    }
}
