//! Pairs of colliders whose fat AABBs overlap, and the contacts between them.
//!
//! Reads the colliders, their index and which bodies are awake; writes each pair's patches, the step's contact edges,
//! events, and signals for the islands. An update applies the user's edits, finds new pairs, runs the pair filter, and
//! then refreshes the active pairs: those with an awake body or an edited collider. Geometry runs on all threads; hooks
//! and events run afterwards on the caller's, in the order of the active list, which depends only on the history of the
//! world. The order of one island's pairs depends only on that island's history.

mod adjacent;
mod collide;
mod commit;
mod edges;
mod events;
mod glancing;
mod hits;
mod hooks;
mod measure;
mod pieces;
mod recycle;
mod report;
#[cfg(feature = "dim3")]
mod rocking;
mod rules;
mod soft;
mod speculative;
mod state;
mod supports;
mod surfaces;
mod swept;
mod tracked;
mod verdicts;

use bitflags::bitflags;

pub use events::{CollisionEvent, ContactForceEvent, EventSink};
pub use hits::HitEvent;
pub use hooks::{ContactVerdict, Hooks, ManifoldEditor, SolverContact};
pub use report::{ContactPair, ContactReport, IntersectionPair, ManifoldReport, PairView};
pub use speculative::{ImpactMotion, SpeculativeContact};
pub use state::{PairRecord, PairRecords, PairsCache, Tracking};
pub use verdicts::{Answer, FilterObject, FilterStatus, LostPair, PairFilter, Refilter, Verdict};

use recycle::RecycleState;

use crate::arena::SlotSet;
use crate::body::BodyType;
use crate::broad_phase::{self, BroadPhase, Crowd, PairGraph};
use crate::contact::{self, AxisCache, ContactEdge, Patches};
use crate::error::Result;
use crate::journal::{Journaled, rewind};
use crate::memory::Reserve;
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::reuse::reusing_clone;
use crate::settings::Settings;
use crate::soft::SoftPair;
use crate::sparse::{SparseTable, SparseValue};
use crate::tasks::{PerWorker, Tasks};

bitflags! {
    /// What the user did to a collider since the last update. Any edit has its pairs measured anew.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Edit: u8 {
        /// Something that decides whether, or how, its pairs collide.
        const RULES = 1;
        /// Whatever touches the collider, before or after the edit, must wake.
        const DISTURBS = 2;
        /// The collider is new, so it is asleep only because the user said so, and other new colliders do not wake it.
        const INSERTED = 4;
        /// Its one-way surface changed, so its contacts are judged as if they had just begun.
        const ONE_WAY = 8;
    }

    /// What a pair does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Actions: u8 {
        const SOLVE = 1;
        const MODIFY_CONTACTS = 2;
        const COLLISION_EVENTS = 4;
        const FORCE_EVENTS = 8;
        const CCD = 16;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct State: u16 {
        const SENSOR = 1 << 0;
        /// It has a solver contact, or is a sensor pair that overlaps.
        const TOUCHING = 1 << 1;
        /// Its start was reported, so its stop will be.
        const REPORTED = 1 << 2;
        /// It was a `ContactEdge` at its last update.
        const PUSHING = 1 << 3;
        /// A patch has a tangent velocity, as on a conveyor belt.
        const DRIVEN = 1 << 4;
        /// Its force was over the threshold in the last step.
        const OVER_THRESHOLD = 1 << 5;
        /// It must be measured in this update, even if asleep.
        const STALE = 1 << 6;
        /// Wake its bodies if it touches, before or after this update.
        const DISTURBED = 1 << 7;
        /// The filter hook's answer for this update.
        const HOOK_DROPS = 1 << 8;
        const HOOK_FORBIDS_FORCES = 1 << 9;
        /// Its next measurement looks as far ahead as its bodies' soft CCD predictions.
        const SOFT_CCD = 1 << 10;
        /// It touches only through speculative contacts, which have not yet applied an impulse.
        const UNCONFIRMED = 1 << 11;
        const RESISTS_ROLLING = 1 << 15;
    }
}

#[derive(Clone, Copy, Debug)]
struct Pair {
    /// The lower slot first.
    colliders: [u32; 2],
    bodies: [u32; 2],
    body_types: [BodyType; 2],
    yields: [bool; 2],
    state: State,
    actions: Actions,
    filter_state: verdicts::FilterState,
    /// As in its `ContactEdge`.
    plain_points: u8,
    recycle: RecycleState,
    axis: AxisCache,
}

/// Wake and split requests for the islands, by body slot.
#[derive(Default)]
pub struct IslandSignals {
    pub wake: Vec<u32>,
    /// Bodies that lost a contact edge with another dynamic body.
    pub needs_split: Vec<u32>,
}

reusing_clone!(IslandSignals { wake, needs_split });

/// What an update works with besides the pairs.
pub struct Update<'a> {
    pub objects: &'a Objects,
    pub awake: &'a OrderedSet,
    pub settings: &'a Settings,
    pub tasks: &'a Tasks,
    pub hooks: &'a mut dyn Hooks,
    pub events: &'a mut dyn EventSink,
    pub filter: Option<&'a mut (dyn PairFilter + 'static)>,
}

#[derive(Default)]
pub struct Pairs {
    graph: PairGraph,
    /// By pair slot, like `patches`. A free slot keeps its last pair.
    pairs: Journaled<Pair>,
    /// Most pairs in a pile are only near each other, and have none.
    patches: SparseTable<Patches>,
    /// The pairs to refresh. Their order sets the order of the contact edges.
    active: OrderedSet,
    /// Pairs that go through a filter hook.
    hooked: SlotSet,
    /// Pairs to ask the filter about.
    refilter_queue: OrderedSet,
    tracked: tracked::TrackedPairs,
    edited: OrderedSet,
    /// By collider slot.
    edits: Journaled<Edit>,
    /// Collision stop events that wait for the next update.
    pending_stops: Vec<CollisionEvent>,
    pub signals: IslandSignals,

    /// The place in `active` up to which this update has refreshed the pairs.
    refreshed: usize,
    /// How many pairs were made since the last were measured.
    created: usize,
    /// For the workers' new patches.
    admitted: crate::memory::HighWaterMark,
    edges: edges::ContactEdges,
    /// This update's pairs with a soft mesh, other than sensor pairs.
    soft_pairs: Vec<SoftPair>,
    /// This update's touching pairs that report their forces.
    force_event_pairs: Vec<u32>,
    /// Active pairs that a filter or a hook has told not to push.
    non_solving: SlotSet,
    outcomes: Vec<edges::PairOutcome>,
    retired: Vec<(u32, measure::PairStatus)>,
    scratch: PerWorker<measure::MeasureWorker>,
    reports: Vec<ContactReport>,
    /// Colliders whose soft CCD prediction applies in the coming update.
    soft_ccd: Vec<u32>,
    piece_impulses: Vec<pieces::PieceImpulse>,
    hit_candidates: Vec<hits::HitCandidate>,
    /// Patches that belong to no pair.
    trial: Patches,
    /// The pairs with speculative contacts.
    speculative_pairs: SlotSet,
    /// Their patches as they are at the time of impact.
    saved_geometry: Vec<speculative::SavedGeometry>,
    /// The pairs that this update measured while they were asleep. If they wake, their hooks do not run again.
    measured_asleep: SlotSet,
}

rewind!(Pairs { graph, pairs, patches, active, hooked, refilter_queue, tracked, edited, edits } copied {
    pending_stops, signals,
} scratch {
    hit_candidates, refreshed, created, admitted, edges, soft_pairs, force_event_pairs, non_solving, outcomes, retired, scratch,
    reports, soft_ccd, piece_impulses, trial, speculative_pairs, saved_geometry, measured_asleep,
});

impl SparseValue for Patches {
    fn has_memory(&self) -> bool {
        self.spilled()
    }

    /// A nonzero `plain_points` promises that the pair's one patch is stored inline, which must hold for the copy too.
    fn copy_from(&mut self, source: &Self) {
        self.clone_from(source);
        if self.spilled() && self.len() == 1 {
            self.shrink_to_fit();
        }
    }
}

impl Pairs {
    /// Makes room to note edits of the colliders below this slot.
    pub fn reserve_colliders(&mut self, slots: usize) -> Result<()> {
        self.edits.reserve_for(slots)?;
        self.edited.reserve_for(slots)
    }

    /// Frees the largest of its scratch tables.
    pub fn trim(&mut self) {
        (self.outcomes, self.edges, self.scratch) = Default::default();
    }

    pub fn note_edit(&mut self, collider: u32, edit: Edit) {
        let edits = self.edits.grown_to(collider, Edit::empty());
        *edits = if self.edited.insert(collider) { edit } else { *edits | edit };
    }

    /// Ends the pairs of a collider that is being removed or disabled, and wakes what it touched.
    pub fn drop_collider(&mut self, objects: &Objects, collider: u32) {
        self.edited.remove(collider);
        loop {
            let Some(slot) = self.graph.pairs_of(collider).next() else { break };
            self.uncover_ghosts(objects, slot, collider);
            if self.pairs[slot as usize].state.contains(State::PUSHING) {
                let partner = self.graph.partner(slot, collider);
                self.signals.wake.extend(objects.colliders[partner].parent_slot());
            }
            self.destroy(objects, slot, true);
        }
    }

    /// Has the collider's pairs refreshed from now on, for as long as one of their bodies is awake.
    pub fn activate(&mut self, collider: u32) {
        for slot in self.graph.pairs_of(collider) {
            self.active.insert(slot);
        }
    }

    /// Opens an update: finds new pairs and applies the user's edits to the old ones. Returns the crowds, whose
    /// colliders must query the BVHs again in the next update. If there is no memory for the new pairs, the update can
    /// still go on with the old ones.
    pub fn begin(&mut self, broad_phase: &mut BroadPhase, update: &mut Update) -> Result<Vec<Crowd>> {
        self.refreshed = 0;
        self.edges.clear();
        self.soft_pairs.clear();
        self.force_event_pairs.clear();
        self.measured_asleep.clear();
        self.apply_edits(update.objects);
        let crowds = self.create_new(broad_phase, update);
        self.refilter_pairs(update);
        self.mark_soft_ccd();
        self.edited.clear();
        self.active.compact();
        self.report_pending_stops(update);
        crowds
    }

    pub fn active_count(&self) -> usize {
        self.active.len()
    }

    pub fn has_unrefreshed(&self) -> bool {
        self.refreshed < self.active.end()
    }

    /// Refreshes the pairs that became active since the last call, and returns their contact edges. The edges may wake
    /// more bodies, whose pairs then need another call.
    pub fn refresh(&mut self, update: &mut Update) -> &[ContactEdge] {
        let known = self.edges.len();
        self.ask_filter_hooks(update);
        self.measure(update);
        self.commit(update);
        self.refreshed = self.active.end();
        &self.edges[known..]
    }

    /// Closes an update. Drops the contact edges of bodies that still sleep: those with a kinematic body that is awake
    /// but not moving, and those that a predicted impact gave them without waking them.
    pub fn end(&mut self, awake: &OrderedSet, any_kinematic_awake: bool) {
        if any_kinematic_awake || !self.speculative_pairs.is_empty() {
            self.edges.retain(|edge| awake.contains(edge.dynamic_body()));
        }
    }

    pub fn edges(&self) -> &[ContactEdge] {
        &self.edges
    }

    /// Only the edges' patches may be written through `parts_mut`.
    pub fn edges_and_patches(&mut self) -> (&[ContactEdge], &mut SparseTable<Patches>) {
        self.patches.preserve(self.edges.iter().map(|edge| edge.pair));
        (&self.edges, &mut self.patches)
    }

    /// Panics unless each pair is listed with its two colliders, and these exist.
    pub fn validate_links(&self, objects: &Objects) {
        self.graph.validate();
        for slot in self.graph.slots() {
            let colliders = self.pairs[slot as usize].colliders;
            assert_eq!(colliders, self.graph.colliders(slot));
            assert!(colliders.iter().all(|&collider| objects.colliders.at(collider).is_some()));
        }
    }

    /// Panics unless, right after an update, the pairs agree with the colliders.
    pub fn validate(&self, objects: &Objects) {
        for slot in self.graph.slots() {
            let pair = &self.pairs[slot as usize];
            let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
            assert!(a.active && b.active && broad_phase::may_pair(objects, a, b));
            assert_eq!(pair.bodies, [a.parent, b.parent]);
            let patches = &self.patches[slot as usize];
            let has_contact = patches.iter().any(|patch| patch.solver_count > 0);
            assert!(!has_contact || [0, contact::plain_points(patches)].contains(&pair.plain_points));
            assert_eq!(
                has_contact,
                pair.state.contains(State::TOUCHING) && !pair.state.contains(State::SENSOR)
            );
        }
    }
}
