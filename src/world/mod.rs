//! A world owns all simulation state, and is the only way to change it.

mod body_editor;
mod checkpoint;
mod collider_editor;
mod counters;
#[cfg(feature = "dim3")]
mod driving;
mod filtering;
mod joints;
mod membership;
mod multibodies;
mod observing;
mod origin;
mod overlaps;
mod parts;
mod splitting;
mod step;

pub use body_editor::BodyEditor;
pub use checkpoint::Checkpoint;
pub use collider_editor::ColliderEditor;
pub use counters::{Counter, Phase};
pub(crate) use parts::Parts;

use crate::arena::SlotSet;
use crate::body::{Body, BodyHandle};
use crate::broad_phase::BroadPhase;
use crate::ccd::Ccd;
use crate::collider::{ColliderHandle, Margins};
use crate::debug::DebugView;
use crate::error::{self, Result};
use crate::island::Islands;
use crate::joint::JointEdge;
use crate::math::lanes::Width;
use crate::math::{Pose, Vector, xyz};
use crate::narrow_phase::{Edit, PairFilter, PairView, Pairs};
use crate::objects::Objects;
use crate::observer::Observers;
use crate::ordered_set::OrderedSet;
use crate::settings::Settings;
use crate::solver::Solver;
use crate::tasks::Tasks;

pub struct World {
    objects: Objects,
    pairs: Pairs,
    islands: Islands,
    observers: Observers,
    settings: Settings,
    gravity: Vector,
    /// Bodies that ask for additional iterations.
    extra_iterations: SlotSet,
    /// Bodies that have a soft prediction. Their order reaches no result.
    soft_ccd: SlotSet,
    /// Colliders placed away from their parents, until the next step takes them back.
    displaced_colliders: OrderedSet,
    quarantined: Vec<BodyHandle>,
    /// The bodies that the last step moved. Some may be gone by now.
    moved: Vec<BodyHandle>,

    pair_filter: Option<Box<dyn PairFilter>>,
    /// The joints that act in the present step.
    joint_edges: Vec<JointEdge>,
    /// Scratch: the bodies that multibody joints carry in the present step.
    moving_links: Vec<u32>,
    broad_phase: BroadPhase,
    solver: Solver,
    ccd: Ccd,
    /// How many of the awake bodies have their joints in `joint_edges`.
    listed_bodies: usize,
    /// The targets of position-based bodies, during a piece of a step that ends short of them.
    far_targets: Vec<(u32, Pose)>,
    tasks: Tasks,
    lanes: Width,
    counters: counters::Counters,
}

impl Default for World {
    fn default() -> Self {
        let settings = Settings::default();
        Self {
            objects: Objects::new(Margins::new(&settings)),
            pairs: Pairs::default(),
            islands: Islands::default(),
            observers: Observers::default(),
            settings,
            gravity: xyz(0.0, -9.81, 0.0),
            extra_iterations: SlotSet::default(),
            soft_ccd: SlotSet::default(),
            displaced_colliders: OrderedSet::default(),
            quarantined: Vec::new(),
            moved: Vec::new(),
            pair_filter: None,
            joint_edges: Vec::new(),
            moving_links: Vec::new(),
            broad_phase: BroadPhase::default(),
            solver: Solver::default(),
            ccd: Ccd::default(),
            listed_bodies: 0,
            far_targets: Vec::new(),
            tasks: Tasks::default(),
            lanes: Width::widest(),
            counters: Default::default(),
        }
    }
}

impl World {
    #[inline]
    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let old = std::mem::replace(&mut self.settings, settings);
        self.objects.index.margins = Margins::new(&settings);
        let shapes_contacts = |s: &Settings| {
            let recycling = (s.contact_recycling, s.normalized_contact_recycle_distance);
            (
                s.normalized_prediction_distance,
                s.length_unit,
                s.contact_clustering,
                s.friction_model,
                recycling,
            )
        };
        if shapes_contacts(&old) != shapes_contacts(&settings) {
            for slot in 0..self.objects.colliders.slot_count() as u32 {
                if self.objects.colliders.at(slot).is_some() {
                    self.reshaped(slot, Edit::empty());
                }
            }
        }
        Ok(())
    }

    pub fn gravity(&self) -> Vector {
        self.gravity
    }

    /// A new value wakes the dynamic bodies.
    pub fn set_gravity(&mut self, value: Vector) -> Result<()> {
        if error::finite_vector("value", value)? != self.gravity {
            self.gravity = value;
            for slot in 0..self.objects.bodies.slot_count() as u32 {
                if self.objects.bodies.at(slot).is_some_and(|body| body.body_type.is_dynamic()) {
                    self.wake(slot);
                }
            }
        }
        Ok(())
    }

    /// Counts the calling thread; 0 until set.
    pub fn num_threads(&self) -> usize {
        self.tasks.threads()
    }

    pub fn tasks(&self) -> &Tasks {
        &self.tasks
    }

    /// 0 means one for each core. On failure the old threads stay.
    pub fn set_num_threads(&mut self, num_threads: usize) -> Result<()> {
        self.tasks = Tasks::with_threads(num_threads)?;
        Ok(())
    }

    pub fn set_tasks(&mut self, tasks: Tasks) {
        self.tasks = tasks;
    }

    /// Results do not depend on it; the tests that prove so choose it here.
    pub fn set_lanes(&mut self, lanes: Width) {
        self.lanes = lanes;
    }

    /// The awake dynamic and kinematic bodies.
    pub fn active_bodies(&self) -> impl Iterator<Item = BodyHandle> + Clone {
        self.islands.awake().iter().map(|&slot| self.objects.bodies.handle(slot))
    }

    /// The bodies that were awake in the last step, or that it carried along, and that are still there.
    pub fn moved_bodies(&self) -> impl Iterator<Item = (BodyHandle, &Body)> + Clone {
        self.moved.iter().filter_map(|&handle| Some((handle, self.objects.bodies.get(handle)?)))
    }

    /// The bodies that the last step disabled because their motion was no longer finite.
    pub fn quarantined_bodies(&self) -> &[BodyHandle] {
        &self.quarantined
    }

    /// What debug lines are drawn from.
    pub fn scene(&self) -> DebugView<'_> {
        DebugView { objects: &self.objects, pairs: &self.pairs, islands: &self.islands }
    }

    /// Contact and sensor pairs alike, touching or not.
    pub fn pairs(&self) -> impl Iterator<Item = PairView<'_>> + Clone {
        self.pairs.all(&self.objects)
    }

    pub fn pairs_of(&self, collider: ColliderHandle) -> Result<impl Iterator<Item = PairView<'_>> + Clone> {
        self.objects.collider(collider)?;
        Ok(self.pairs.of(&self.objects, collider.slot))
    }

    pub fn pair(&self, collider1: ColliderHandle, collider2: ColliderHandle) -> Result<Option<PairView<'_>>> {
        self.objects.collider(collider1).map_err(|error| error.renamed("collider1"))?;
        self.objects.collider(collider2).map_err(|error| error.renamed("collider2"))?;
        Ok(self.pairs.between(&self.objects, collider1.slot, collider2.slot))
    }

    /// Panics unless every cross-link holds. Call it right after a step.
    pub fn validate(&self) {
        self.validate_between_steps();
        self.pairs.validate(&self.objects);
    }

    /// The part of `validate` that holds after any edit too.
    pub fn validate_between_steps(&self) {
        for (_, body) in self.objects.bodies.iter() {
            assert!(body.pose.is_finite() && body.target.is_finite(), "a body's pose overflowed");
            assert!(body.linvel.is_finite() && body.angvel.is_finite(), "a body's velocity overflowed");
        }
        self.objects
            .index
            .validate(self.objects.colliders.iter().map(|(handle, collider)| (handle.slot, collider)));
        self.islands.validate(&self.objects.bodies);
        self.objects.joints.validate(&self.objects.bodies);
        self.pairs.validate_links(&self.objects);
    }

    fn wake(&mut self, body: u32) {
        self.islands.wake(&mut self.objects.bodies, body, true);
    }

    /// Passes on what the pairs have to tell the islands.
    fn deliver_signals(&mut self) {
        for body in self.pairs.signals.needs_split.drain(..) {
            self.islands.request_split(body);
        }
        for body in self.pairs.signals.wake.drain(..) {
            // A kinematic body does not care what it touches.
            if self.objects.bodies[body].body_type.is_dynamic() {
                self.islands.wake(&mut self.objects.bodies, body, true);
            }
        }
    }
}
