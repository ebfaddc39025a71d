//! The pairs as plain values: records of what the user has been told or has decided, and a cache of the
//! rest. A change to the cache needs a new engine revision.

use super::verdicts::{FilterState, FilterStatus};
use super::{
    Actions, Answer, CollisionEvent, Edit, FilterObject, IslandSignals, LostPair, Pair, Pairs, RecycleState,
    Refilter, State,
};
use crate::broad_phase;
use crate::broad_phase::PairGraph;
use crate::codec::{ensure, flags, record};
use crate::contact::{AxisCache, OneWayState, Patch, Patches};
use crate::error::{Error, Result};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;

pub struct Tracking {
    pub id: u64,
    pub objects: [FilterObject; 2],
    pub new_answer: Option<Answer>,
}

pub struct PairRecord {
    /// The lower slot first.
    pub colliders: [u32; 2],
    pub sensor: bool,
    pub touching: bool,
    pub reported: bool,
    pub pushing: bool,
    pub over_threshold: bool,
    /// Through a one-way surface.
    pub passing: bool,
    pub standing: FilterStatus,
    pub actions: Actions,
    pub overrides: bool,
    pub refilter: Refilter,
    pub tracking: Option<Tracking>,
}

#[derive(Default)]
pub struct PairRecords {
    /// Each collider's pairs come oldest first.
    pub pairs: Vec<PairRecord>,
    pub last_id: u64,
    pub edits: Vec<(u32, Edit)>,
    pub pending_stops: Vec<CollisionEvent>,
    pub pending_losses: Vec<LostPair>,
}

struct PairCache {
    slot: u32,
    /// The flags that the `PairRecord` lacks.
    state: State,
    recycle: RecycleState,
    axis: AxisCache,
    patches: Vec<Patch>,
}

pub struct PairsCache {
    /// In the order of the records.
    pairs: Vec<PairCache>,
    free: Vec<u32>,
    active: Vec<u32>,
    refilter_queue: Vec<u32>,
    signals: IslandSignals,
}

flags!(State = 0x8fff);
record!(RecycleState { rotations, offset, arms, allowance });
record!(IslandSignals { wake, needs_split });
record!(PairCache { slot, state, recycle, axis, patches });
record!(PairsCache { pairs, free, active, refilter_queue, signals });

/// The bits that a record holds, in the order of its fields.
const RECORDED: [State; 5] =
    [State::SENSOR, State::TOUCHING, State::REPORTED, State::PUSHING, State::OVER_THRESHOLD];

fn unrecorded(state: State) -> State {
    state - State::from_iter(RECORDED)
}

impl Pairs {
    pub fn records_and_cache(&self) -> (PairRecords, PairsCache) {
        let Self {
            graph,
            pairs: _,
            patches: _,
            active,
            hooked: _,
            refilter_queue,
            tracked,
            edited,
            edits,
            pending_stops,
            signals,
            refreshed: _,
            created: _,
            admitted: _,
            edges: _,
            soft_pairs: _,
            force_event_pairs: _,
            outcomes: _,
            retired: _,
            scratch: _,
            reports: _,
            soft_ccd: _,
            piece_impulses: _,
            hit_candidates: _,
            trial: _,
            speculative_pairs: _,
            saved_geometry: _,
            measured_asleep: _,
            non_solving: _,
        } = self;
        let (pairs, caches) = graph.oldest_first().into_iter().map(|slot| self.describe(slot)).unzip();
        let records = PairRecords {
            pairs,
            last_id: tracked.last_id,
            edits: edited.iter().map(|&collider| (collider, edits[collider as usize])).collect(),
            pending_stops: pending_stops.clone(),
            pending_losses: tracked.lost.clone(),
        };
        let (free, active, refilter_queue) =
            (graph.free_slots().to_vec(), active.to_vec(), refilter_queue.to_vec());
        (records, PairsCache { pairs: caches, free, active, refilter_queue, signals: signals.clone() })
    }

    fn describe(&self, slot: u32) -> (PairRecord, PairCache) {
        let Pair {
            colliders,
            state,
            actions,
            filter_state,
            recycle,
            axis,
            bodies: _,
            body_types: _,
            yields: _,
            plain_points: _,
        } = self.pairs[slot as usize];
        let FilterState { standing, refilter, tracked, overrides } = filter_state;
        let patches = self.patches[slot as usize].to_vec();
        let [sensor, touching, reported, pushing, over_threshold] = RECORDED.map(|bit| state.contains(bit));
        let entry = tracked.then(|| self.tracked.entry(slot));
        let record = PairRecord {
            colliders,
            sensor,
            touching,
            reported,
            pushing,
            over_threshold,
            passing: patches.iter().any(|patch| patch.one_way == OneWayState::Passing),
            standing,
            actions,
            overrides,
            refilter,
            tracking: entry.map(|entry| Tracking {
                id: entry.id,
                objects: entry.objects,
                new_answer: entry.new_answer,
            }),
        };
        (record, PairCache { slot, state: unrecorded(state), recycle, axis, patches })
    }

    /// Without a cache, the next update measures every pair afresh.
    pub fn rebuild(objects: &Objects, records: PairRecords, cache: Option<PairsCache>) -> Result<Self> {
        let PairRecords { pairs, last_id, edits, pending_stops, pending_losses } = records;
        let mut rebuilt = Self { pending_stops, ..Self::default() };
        if let Some(cache) = &cache {
            ensure(cache.pairs.len() == pairs.len(), "the cached pairs", "are not those of the world")?;
            let slots = cache.free.iter().copied().chain(cache.pairs.iter().rev().map(|pair| pair.slot));
            rebuilt.graph = PairGraph::with_free_slots(slots.collect())?;
        }
        for (collider, edit) in edits {
            ensure(objects.colliders.at(collider).is_some(), "an edit", "names no collider")?;
            rebuilt.note_edit(collider, edit);
        }
        let mut tracked = Vec::new();
        for record in pairs {
            let slot = rebuilt.restore_pair(objects, &record, cache.is_some())?;
            tracked.extend(record.tracking.map(|tracking| (slot, tracking)));
        }
        rebuilt.resume_tracking(tracked, last_id)?;
        rebuilt.tracked.lost = pending_losses;
        if let Some(cache) = cache {
            rebuilt.adopt_cache(objects, cache)?;
        }
        Ok(rebuilt)
    }

    /// `same_engine` says that the pair was saved by this engine revision, and so under the same pairing rules.
    fn restore_pair(&mut self, objects: &Objects, record: &PairRecord, same_engine: bool) -> Result<u32> {
        let PairRecord { colliders, standing, actions, overrides, refilter, .. } = *record;
        let live = |slot| objects.colliders.at(slot).filter(|collider| collider.active);
        let [Some(a), Some(b)] = colliders.map(live) else {
            return Err(Error::invalid("a pair", "names no enabled collider"));
        };
        let [first, second] = colliders;
        ensure(
            first < second && self.graph.find(first, second).is_none(),
            "a pair",
            "is reversed or repeated",
        )?;
        let is_due =
            |slot: u32| self.edited.contains(slot) && self.edits[slot as usize].contains(Edit::RULES);
        if !broad_phase::may_pair(objects, a, b) && !is_due(first) && !is_due(second) {
            ensure(!same_engine, "a pair", "is of colliders that cannot meet")?;
            self.note_edit(first, Edit::RULES);
        }

        let slot = self.add(objects, colliders);
        let pair = &mut self.pairs[slot as usize];
        let bits = [record.sensor, record.touching, record.reported, record.pushing, record.over_threshold];
        RECORDED.into_iter().zip(bits).for_each(|(bit, is_set)| pair.state.set(bit, is_set));
        pair.actions = actions;
        pair.filter_state = FilterState { standing, refilter, tracked: record.tracking.is_some(), overrides };
        if refilter != Refilter::None {
            self.refilter_queue.insert(slot);
        }
        if record.passing {
            self.patches[slot as usize].push(Patch { one_way: OneWayState::Passing, ..Patch::EMPTY });
        }
        Ok(slot)
    }

    fn resume_tracking(&mut self, mut tracked: Vec<(u32, Tracking)>, last_id: u64) -> Result<()> {
        ensure(last_id < 1 << 63, "the last pair id", "is too large")?;
        tracked.sort_by_key(|(_, tracking)| tracking.id);
        let mut previous = 0;
        for (slot, Tracking { id, objects, new_answer }) in tracked {
            ensure(previous < id && id <= last_id, "a pair id", "is repeated or was never issued")?;
            previous = id;
            self.tracked.track(slot, id, objects);
            new_answer.and_then(|answer| self.tracked.set_answer(id, answer));
        }
        self.tracked.last_id = last_id;
        Ok(())
    }

    fn adopt_cache(&mut self, objects: &Objects, cache: PairsCache) -> Result<()> {
        let PairsCache { pairs, free, active, refilter_queue, signals } = cache;
        let slot_count = pairs.len() + free.len();
        for PairCache { slot, state, recycle, axis, patches } in pairs {
            let pair = &mut self.pairs[slot as usize];
            let state = (pair.state - unrecorded(pair.state)) | unrecorded(state);
            let has_contact = patches.iter().any(|patch| patch.solver_count > 0);
            let should = state.contains(State::TOUCHING) && !state.contains(State::SENSOR);
            ensure(
                has_contact == should || state.contains(State::STALE),
                "a pair",
                "disagrees with its contacts",
            )?;
            (pair.state, pair.recycle, pair.axis) = (state, recycle, axis);
            self.patches.release(slot as usize, Patches::clear);
            patches.into_iter().for_each(|patch| self.patches[slot as usize].push(patch));
            pair.plain_points = crate::contact::plain_points(&self.patches[slot as usize]);
        }
        let is_pair = |slot| (slot as usize) < slot_count && self.graph.contains(slot);
        self.active = OrderedSet::checked("the active pairs", &active, is_pair)?;
        self.refilter_queue.reorder("the pairs to filter again", &refilter_queue)?;
        let are_bodies =
            signals.wake.iter().chain(&signals.needs_split).all(|&slot| objects.bodies.at(slot).is_some());
        self.signals = signals;
        ensure(are_bodies, "a signal", "names no body")
    }
}
