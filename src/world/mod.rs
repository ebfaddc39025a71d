//! A world owns all simulation state, and is the only way to change it.

mod body_editor;
mod ccd_substeps;
mod checkpoint;
mod collider_editor;
mod counters;
#[cfg(feature = "dim3")]
mod driving;
mod fields;
mod filtering;
mod joints;
mod many;
mod membership;
mod memory;
mod multibodies;
mod observing;
mod origin;
mod overlaps;
mod robotics;
mod soft_bodies;
mod soft_clusters;
mod soft_editor;
mod soft_meshes;
mod soft_step;
mod soft_tearing;
mod soft_tearing_pieces;
mod state;
mod step;
mod stores;
mod terrain;

pub use body_editor::BodyEditor;
pub use checkpoint::Checkpoint;
pub use collider_editor::ColliderEditor;
pub use counters::{Counter, Profiler, StepPhase};
pub use soft_editor::SoftEditor;
pub(crate) use state::{State, StepLists};

use std::sync::Mutex;

use crate::body::{Body, BodyHandle};
use crate::broad_phase::BroadPhase;
use crate::ccd::Ccd;
use crate::collider::{ColliderHandle, Margins};
use crate::debug::DebugDraw;
use crate::error::{self, Result};
use crate::history::MAX_HISTORY_LENGTH;
use crate::joint::JointEdge;
use crate::journal::Timeline;
use crate::math::lanes::Width;
use crate::math::{Pose, Vector};
use crate::memory::{Account, HighWaterMark};
use crate::narrow_phase::{Edit, PairFilter, PairView};
use crate::objects::Objects;
use crate::settings::Settings;
use crate::solver::Solver;
use crate::tasks::Tasks;
use state::Store;

#[derive(Default)]
pub struct World {
    state: State,
    scratch: StepScratch,
    runtime: Runtime,
}

/// Working memory, which means nothing between steps.
#[derive(Default)]
struct StepScratch {
    broad_phase: BroadPhase,
    solver: Solver,
    ccd: Ccd,
    /// The joints that act in the present step.
    soft: soft_step::SoftScratch,
    joint_edges: Vec<JointEdge>,
    limbs: crate::articulation::Limbs,
    /// How many of the awake bodies have their joints in `joint_edges`.
    listed_bodies: usize,
    /// The bodies that multibody joints carry in the present step.
    moving_links: Vec<u32>,
    /// The targets of position-based bodies, during a CCD substep that ends before they are reached.
    final_targets: Vec<(u32, Pose)>,
    admitted: HighWaterMark,
    admitted_journals: HighWaterMark,
    /// The count of constraints and body slots for which `admitted` was last computed.
    admitted_load: usize,
}

/// What the host has set up for this world. None of it is saved.
#[derive(Default)]
struct Runtime {
    pair_filter: Option<Box<dyn PairFilter>>,
    tasks: Tasks,
    lanes: Width,
    counters: counters::Counters,
    /// Only a save locks it.
    timeline: Mutex<Timeline>,
    account: Account,
}

impl World {
    /// The stores must be consistent with each other. The lists that follow from the bodies are rebuilt here.
    pub(crate) fn from_state(state: State) -> Self {
        let mut world = Self { state, ..Self::default() };
        world.state.islands.keep_journal(!world.state.observers.is_empty());
        for slot in world.state.objects.bodies.live_slots() {
            world.note_iterations(slot);
            world.note_prediction(slot);
        }
        world
    }

    #[inline]
    pub fn objects(&self) -> &Objects {
        &self.state.objects
    }

    pub fn settings(&self) -> &Settings {
        &self.state.environment.settings
    }

    pub fn fem_parameters(&self) -> [f64; 3] {
        self.state.environment.fem
    }

    pub fn set_fem_parameters(&mut self, parameters: [f64; 3]) {
        self.state.environment.fem = parameters;
    }

    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let old = std::mem::replace(&mut self.state.environment.settings, settings);
        self.state.objects.index.margins = Margins::new(&settings);
        let contact_settings = |s: &Settings| {
            let recycling = (s.contact_recycling, s.normalized_contact_recycle_distance);
            (
                s.normalized_prediction_distance,
                s.length_unit,
                s.contact_clustering,
                s.friction_model,
                recycling,
            )
        };
        if contact_settings(&old) != contact_settings(&settings) {
            for slot in 0..self.state.objects.colliders.slot_count() as u32 {
                if self.state.objects.colliders.at(slot).is_some() {
                    self.on_geometry_changed(slot, Edit::empty());
                }
            }
        }
        Ok(())
    }

    pub fn gravity(&self) -> Vector {
        self.state.environment.gravity
    }

    /// A new value wakes the dynamic bodies.
    pub fn set_gravity(&mut self, value: Vector) -> Result<()> {
        if error::finite_vector("value", value)? != self.state.environment.gravity {
            self.state.environment.gravity = value;
            for slot in 0..self.state.objects.bodies.slot_count() as u32 {
                if self.state.objects.bodies.at(slot).is_some_and(|body| body.body_type.is_dynamic()) {
                    self.wake(slot);
                }
            }
        }
        Ok(())
    }

    pub fn set_history_length(&mut self, ticks: usize) -> Result<()> {
        error::within_range("ticks", ticks, 0, MAX_HISTORY_LENGTH)?;
        self.state.objects.set_history_length(ticks);
        Ok(())
    }

    /// Call after edits, before any query of the past.
    #[inline]
    pub fn index_edits(&mut self) {
        self.state.objects.index_edits();
    }

    /// Counts the calling thread; 0 until set.
    pub fn num_threads(&self) -> usize {
        self.runtime.tasks.threads()
    }

    pub fn tasks(&self) -> &Tasks {
        &self.runtime.tasks
    }

    /// 0 means one for each core. On failure the old threads stay.
    pub fn set_num_threads(&mut self, num_threads: usize) -> Result<()> {
        self.runtime.tasks = Tasks::with_threads(num_threads)?;
        Ok(())
    }

    pub fn set_tasks(&mut self, tasks: Tasks) {
        self.runtime.tasks = tasks;
    }

    /// Sets the SIMD width. Results do not depend on it, which the tests check through this call.
    pub fn set_lanes(&mut self, lanes: Width) {
        self.runtime.lanes = lanes;
    }

    /// The awake dynamic and kinematic bodies.
    pub fn active_bodies(&self) -> impl Iterator<Item = BodyHandle> + Clone {
        self.state.islands.awake().iter().map(|&slot| self.state.objects.bodies.handle(slot))
    }

    /// The bodies that were awake in the last step, or that it carried along, and that are still there.
    pub fn moved_bodies(&self) -> impl Iterator<Item = (BodyHandle, &Body)> + Clone {
        self.state
            .lists
            .moved
            .iter()
            .filter_map(|&handle| Some((handle, self.state.objects.bodies.get(handle)?)))
    }

    /// The bodies that the last step disabled because their motion was no longer finite.
    pub fn quarantined_bodies(&self) -> &[BodyHandle] {
        &self.state.lists.quarantined
    }

    pub fn draw(&self, debug_draw: &mut DebugDraw) {
        self.state.draw(&self.state, debug_draw);
    }

    pub(crate) fn write_sections(&self, writer: &mut crate::snapshot::Writer) {
        self.state.save(&self.state, writer);
    }

    /// Contact and sensor pairs alike, touching or not.
    pub fn pairs(&self) -> impl Iterator<Item = PairView<'_>> + Clone {
        self.state.pairs.all(&self.state.objects)
    }

    pub fn pairs_of(&self, collider: ColliderHandle) -> Result<impl Iterator<Item = PairView<'_>> + Clone> {
        self.state.objects.collider(collider)?;
        Ok(self.state.pairs.of(&self.state.objects, collider.slot))
    }

    pub fn pair(&self, collider1: ColliderHandle, collider2: ColliderHandle) -> Result<Option<PairView<'_>>> {
        self.state.objects.collider(collider1).map_err(|error| error.renamed("collider1"))?;
        self.state.objects.collider(collider2).map_err(|error| error.renamed("collider2"))?;
        Ok(self.state.pairs.between(&self.state.objects, collider1.slot, collider2.slot))
    }

    /// Panics unless every cross-link holds. Call it right after a step.
    pub fn validate(&self) {
        self.validate_between_steps();
        self.state.pairs.validate(&self.state.objects);
    }

    /// The part of `validate` that holds after any edit too.
    pub fn validate_between_steps(&self) {
        self.state.validate(&self.state);
    }

    fn wake(&mut self, body: u32) {
        self.state.islands.wake(&mut self.state.objects.bodies, body, true);
    }

    /// Forwards the narrow phase's split and wake requests to the islands.
    fn deliver_signals(&mut self) {
        for body in self.state.pairs.signals.needs_split.drain(..) {
            self.state.islands.request_split(body);
        }
        for body in self.state.pairs.signals.wake.drain(..) {
            // Contacts do not affect a kinematic body, so they do not wake it.
            if self.state.objects.bodies[body].body_type.is_dynamic() {
                self.state.islands.wake(&mut self.state.objects.bodies, body, true);
            }
        }
    }
}
