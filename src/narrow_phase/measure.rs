//! The narrow phase: measuring active pairs, on all threads.

use super::adjacent::ContactContext;
use super::collide::MeasureScratch;
use super::edges::{BlockWriter, PairOutcome};
use super::recycle;
use super::verdicts::FilterStatus;
use super::{Actions, Pair, Pairs, RecycleState, State, Update, soft};
use crate::arena::SlotSet;
use crate::collider::ActiveHooks;
use crate::contact::{self, ContactEdge, Patch, Patches};
use crate::math::BoundingVolume;
use crate::ordered_set::OrderedSet;
use crate::shape;
use crate::sparse::SparseTable;
use crate::tasks::{MAX_BLOCK_SLOTS, SlotBlock};

/// How many pairs a worker takes at a time.
const PAIRS_PER_CLAIM: usize = 2 * MAX_BLOCK_SLOTS;
/// How many measurements ahead the patches are prefetched.
const PATCHES_AHEAD: usize = 2;
/// Pairs per worker in one round of a surge: an update in which a large share of the pairs is new.
pub(super) const PAIRS_PER_SURGE_ROUND: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PairStatus {
    /// As before, and not pushing.
    NotPushing,
    /// As before, and pushing.
    Pushing,
    /// It changed, or has callbacks to run: the caller's thread must look at it.
    NeedsCommit,
    /// Its bodies are asleep or fixed.
    Idle,
    /// Its fat AABBs no longer overlap.
    Disjoint,
}

#[derive(Default)]
pub(super) struct MeasureWorker {
    pub scratch: MeasureScratch,
    new_patches: NewPatches,
}

/// The patches of pairs that had none, held until the calling thread gives them room in the table.
#[derive(Default)]
struct NewPatches {
    /// Of the pair that is being measured.
    current: Patches,
    patches: Vec<(u32, Patch)>,
}

impl NewPatches {
    #[inline(never)]
    fn set_aside(&mut self, slot: u32) {
        self.patches.extend(self.current.drain(..).map(|patch| (slot, patch)));
    }

    fn hand_over(&mut self, table: &mut SparseTable<Patches>) {
        self.patches.drain(..).for_each(|(slot, patch)| table[slot as usize].push(patch));
    }
}

impl Pairs {
    pub(super) fn measure(&mut self, update: &Update) {
        let Update { objects, awake, settings, .. } = *update;
        self.list_non_solving(update);
        let context = ContactContext {
            objects,
            settings,
            graph: &self.graph,
            non_solving: &self.non_solving,
            has_filter: update.filter.is_some(),
            hooks: update.hooks.present(),
            is_speculative: false,
        };
        let (count, measured_asleep) = (self.active.end() - self.refreshed, &self.measured_asleep);
        self.outcomes.resize(count, PairOutcome::NONE);
        let edges = self.edges.room_for(count);
        // A scene's first step would otherwise hold all its patches twice.
        let is_surge = std::mem::take(&mut self.created) > PAIRS_PER_SURGE_ROUND + count / 4;
        let round =
            if is_surge { PAIRS_PER_SURGE_ROUND * update.tasks.workers_for(count) } else { count.max(1) };
        let starts = (self.refreshed..).step_by(round);
        for (start, answers) in starts.zip(self.outcomes.chunks_mut(round).zip(edges.chunks_mut(round))) {
            update.tasks.for_each_slot_block(
                (&self.active, start..start + answers.0.len()),
                PAIRS_PER_CLAIM,
                &mut self.scratch,
                (&mut self.pairs, &mut self.patches),
                answers,
                |worker, range, block, (outcomes, drafts)| {
                    let writer = BlockWriter::new(start - self.refreshed + range.start, outcomes, drafts);
                    worker.measure_block(block, writer, &context, awake, measured_asleep);
                },
            );
            self.scratch.iter_mut().for_each(|worker| worker.new_patches.hand_over(&mut self.patches));
        }
    }
}

impl MeasureWorker {
    /// Which pairs need measuring is hard to predict. So a first pass marks them without a branch, and a second
    /// measures them, with their patches prefetched.
    fn measure_block(
        &mut self,
        mut block: SlotBlock<Pair, Patches>,
        mut writer: BlockWriter,
        context: &ContactContext,
        awake: &OrderedSet,
        measured_asleep: &SlotSet,
    ) {
        let (slots, survey) = (block.slots(), recycle::survey(&block, context, awake));
        let mut unsteady = !survey.steady;
        if !measured_asleep.is_empty() {
            unsteady |= (0..)
                .zip(slots)
                .fold(0, |all, (place, &slot)| all | u64::from(measured_asleep.contains(slot)) << place);
        }
        unsteady &= u64::MAX >> (MAX_BLOCK_SLOTS - slots.len());
        let mut results = [(PairStatus::Pushing, false); MAX_BLOCK_SLOTS];
        let mut ahead = places_of(unsteady);
        ahead.by_ref().take(PATCHES_AHEAD).for_each(|place| block.prefetch_sparse(place));
        for place in places_of(unsteady) {
            ahead.next().inspect(|&soon| block.prefetch_sparse(soon));
            let (pair, patches) = block.entries(place);
            results[place] = if measured_asleep.contains(slots[place]) {
                (PairStatus::NeedsCommit, pair.state.contains(State::TOUCHING))
            } else {
                let patches = patches.unwrap_or(&mut self.new_patches.current);
                pair.measure(patches, survey.held >> place & 1 != 0, context, awake, &mut self.scratch)
            };
            if !self.new_patches.current.is_empty() {
                self.new_patches.set_aside(slots[place]);
            }
        }
        for place in places_of(unsteady | survey.pushing) {
            let (status, overlaps) = results[place];
            writer.add(place, status, overlaps, block.dense(place).contact_edge(slots[place]));
        }
        writer.finish();
    }
}

/// The places of the set bits, in rising order.
#[inline(always)]
fn places_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Pair {
    #[inline]
    pub(super) fn contact_edge(&self, slot: u32) -> ContactEdge {
        let Self { colliders, bodies, body_types, yields, plain_points, .. } = *self;
        ContactEdge {
            pair: slot,
            colliders,
            bodies,
            body_types,
            yields,
            plain_points,
            driven: self.state.contains(State::DRIVEN),
            resists_rolling: self.state.contains(State::RESISTS_ROLLING),
        }
    }

    #[inline]
    pub(super) fn is_awake(&self, awake: &OrderedSet) -> bool {
        awake.contains(self.bodies[0]) || awake.contains(self.bodies[1])
    }

    /// Whether the pair filter, or this update's filter hook, rejected the pair.
    #[inline]
    pub(super) fn is_ignored(&self) -> bool {
        self.filter_state.standing != FilterStatus::Kept || self.state.contains(State::HOOK_DROPS)
    }

    /// Whether a hook edits its contacts, which are then measured in every update.
    #[inline]
    pub(super) fn is_modified(&self, hooks: ActiveHooks) -> bool {
        self.actions.contains(Actions::MODIFY_CONTACTS) && hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
    }

    /// Whether its contacts, if it has any, carry forces.
    #[inline]
    pub(super) fn may_push(&self) -> bool {
        self.actions.contains(Actions::SOLVE)
            && !self.state.intersects(State::SENSOR | State::HOOK_FORBIDS_FORCES)
            && self.yields != [false; 2]
    }

    /// `is_held` tells whether the survey found the pair within its allowance.
    #[inline]
    fn measure(
        &mut self,
        patches: &mut Patches,
        is_held: bool,
        context: &ContactContext,
        awake: &OrderedSet,
        scratch: &mut MeasureScratch,
    ) -> (PairStatus, bool) {
        let objects = context.objects;
        let stale = self.state.contains(State::STALE);
        let (a, b) = (&objects.colliders[self.colliders[0]], &objects.colliders[self.colliders[1]]);
        if !stale && !self.is_awake(awake) {
            return (
                if a.fat_bounds.intersects(&b.fat_bounds) { PairStatus::Idle } else { PairStatus::Disjoint },
                false,
            );
        }
        let was_touching = self.state.contains(State::TOUCHING);
        let is_soft = a.is_soft_mesh | b.is_soft_mesh;
        let recycles = !stale && !is_soft && !self.is_modified(context.hooks) && is_held;
        if !(recycles && was_touching || a.fat_bounds.intersects(&b.fat_bounds)) {
            return (PairStatus::Disjoint, false);
        }

        if is_soft && !self.state.contains(State::SENSOR) {
            return (PairStatus::NeedsCommit, was_touching);
        }

        let mut has_surface = false;
        let is_touching = if self.is_ignored() {
            patches.clear();
            self.recycle.allowance = -1.0;
            false
        } else if recycles {
            was_touching
        } else if self.state.contains(State::SENSOR) {
            // A soft mesh changes its shape without moving.
            self.recycle = RecycleState::new(a, b, if is_soft { -1.0 } else { 0.0 });
            shape::overlaps(a.shape_ref(), &a.pose, b.shape_ref(), &b.pose)
                || soft::encloses(a, b)
                || soft::encloses(b, a)
        } else {
            has_surface = a.is_one_way_or_belt() || b.is_one_way_or_belt();
            self.collide(patches, [a, b], None, context, scratch);
            self.plain_points = contact::plain_points(patches);
            patches.iter().any(|patch| patch.solver_count > 0)
        };

        let pushes = is_touching && self.may_push();
        let has_callbacks = !self.state.contains(State::SENSOR)
            && !self.is_ignored()
            && (self.is_modified(context.hooks) || pushes && self.actions.contains(Actions::FORCE_EVENTS));
        let status = if stale
            || has_callbacks
            || has_surface
            || is_touching != was_touching
            || pushes != self.state.contains(State::PUSHING)
        {
            PairStatus::NeedsCommit
        } else if pushes {
            PairStatus::Pushing
        } else {
            PairStatus::NotPushing
        };
        (status, is_touching)
    }
}
