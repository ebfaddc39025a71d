//! The last ticks of a world, for queries against the past. A tick is the state at the end of a step.
//!
//! The arenas keep the old versions of bodies and colliders. This module indexes those of the colliders, so that a query
//! searches three places: the tick's own BVH, for versions that lasted only that tick; one BVH for all that lasted longer;
//! and the present index, for what has not changed since. A version's box covers its motion up to the next tick.

mod blend;
mod moment;

use std::collections::VecDeque;

pub use moment::{Moment, PastLeaves, PastObjects};

use crate::arena::{Arena, Handle};
use crate::bvh::Bvh;
use crate::collider::NodeMask;
use crate::error::Result;
use crate::journal::Versions;
use crate::math::{Aabb, Vector};
use crate::memory;
use crate::objects::Objects;

pub const MAX_HISTORY_LENGTH: usize = 65_536;
/// For each version, beside the object itself: its entries in the indices.
const INDEX_BYTES: usize = 256;

#[derive(Default)]
struct Tick {
    /// Tells it from the ticks that had its number before a restore.
    serial: u64,
    /// Its leaves are places among the versions that end here.
    bvh: Bvh<NodeMask>,
    /// The other versions that end here, as slots of `History::spans`.
    spans: Vec<u32>,
}

/// A version of a collider, and the first and last ticks at which it held.
#[derive(Clone)]
struct Span {
    slot: u32,
    ticks: [u64; 2],
}

/// Where a checkpoint is in its world's history.
#[derive(Clone, Copy, Default)]
pub struct HistoryMark {
    length: usize,
    serial: u64,
}

#[derive(Default)]
pub struct History {
    /// How many ticks before the newest are kept. With 0, none is.
    length: usize,
    oldest: u64,
    /// From `oldest` on. The newest has no BVH yet: edits add to it, so all its versions have spans.
    ticks: VecDeque<Tick>,
    serials: u64,
    spans: Arena<Span>,
    span_bvh: Bvh<NodeMask>,
    /// How many of the versions that end at the newest tick have been indexed.
    indexed: usize,
}

impl History {
    #[inline]
    pub fn length(&self) -> usize {
        self.length
    }

    /// How many ticks before the newest there are now.
    pub fn depth(&self) -> usize {
        self.ticks.len().saturating_sub(1)
    }

    fn newest(&self) -> u64 {
        self.oldest + self.depth() as u64
    }

    #[inline]
    fn tick(&self, tick: u64) -> Option<&Tick> {
        self.ticks.get(usize::try_from(tick.checked_sub(self.oldest)?).ok()?)
    }

    pub fn mark(&self) -> HistoryMark {
        HistoryMark { length: self.length, serial: self.ticks.back().map_or(0, |tick| tick.serial) }
    }

    /// Checkpoints from before a shift have other coordinates, so the ticks get new serials.
    pub fn shift_origin(&mut self, origin: Vector) {
        self.span_bvh.shift_origin(origin);
        for tick in &mut self.ticks {
            self.serials += 1;
            tick.serial = self.serials;
            tick.bvh.shift_origin(origin);
        }
    }

    fn open_tick(&mut self) {
        self.serials += 1;
        self.ticks.push_back(Tick { serial: self.serials, ..Tick::default() });
        self.indexed = 0;
    }

    fn unindex(&mut self, place: usize) {
        for span in self.ticks[place].spans.drain(..) {
            self.spans.remove(span);
            self.span_bvh.remove(span);
        }
    }

    /// Adds to the newest tick.
    fn add_span(&mut self, slot: u32, since: u64, bounds: &Aabb, mask: NodeMask) {
        let span = self.spans.insert(Span { slot, ticks: [since, self.newest()] }).slot;
        self.span_bvh.insert(span, bounds, mask);
        self.ticks.back_mut().expect("a tick").spans.push(span);
    }

    /// Returns the memory of a tick that it forgot.
    fn forget_beyond(&mut self, depth: usize) -> Option<Tick> {
        let mut spare = None;
        while self.depth() > depth {
            self.unindex(0);
            (spare, self.oldest) = (self.ticks.pop_front(), self.oldest + 1);
        }
        spare
    }
}

fn versions_of<T>(arena: &Arena<T>) -> &Versions<T> {
    arena.versions.as_deref().expect("a history")
}

impl Objects {
    /// A world that kept no ticks begins with the present state as its only one.
    pub(crate) fn set_history_length(&mut self, length: usize) {
        let history = &mut self.history;
        if length == 0 || history.length == 0 {
            *history = History { length, serials: history.serials, ..History::default() };
            self.bodies.versions = (length > 0).then(|| Box::new(Versions::starting_at(0)));
            self.colliders.versions = (length > 0).then(|| Box::new(Versions::starting_at(0)));
            if length > 0 {
                history.open_tick();
            }
            return;
        }
        history.length = length;
        history.forget_beyond(length);
        self.bodies.versions.iter_mut().for_each(|versions| _ = versions.forget_before(history.oldest));
        self.colliders.versions.iter_mut().for_each(|versions| _ = versions.forget_before(history.oldest));
    }

    /// Makes room for a step that moves these bodies.
    pub(crate) fn reserve_tick(&mut self, bodies: &[u32]) -> Result<()> {
        let colliders = bodies.iter().map(|&slot| self.bodies[slot].colliders.len()).sum();
        self.bodies.versions.iter_mut().try_for_each(|versions| versions.reserve(bodies.len()))?;
        self.colliders.versions.iter_mut().try_for_each(|versions| versions.reserve(colliders))?;
        memory::admit_each(colliders, INDEX_BYTES)
    }

    /// Call after edits, before any query of the past.
    #[inline]
    pub(crate) fn index_edits(&mut self) {
        let (Some(versions), history) = (&self.colliders.versions, &mut self.history) else { return };
        let ended = versions.ending_at(history.newest());
        for version in &ended[std::mem::replace(&mut history.indexed, ended.len())..] {
            if let Some(collider) = &version.value {
                history.add_span(version.slot, version.since, &collider.fat_bounds, collider.node_mask());
            }
        }
    }

    /// Call at the end of a step, if there is a history.
    pub(crate) fn add_tick(&mut self) {
        let Self { bodies, colliders, history, .. } = self;
        let (tick, last) = (history.newest(), history.depth());
        history.unindex(last);
        let mut bvh = std::mem::take(&mut history.ticks[last].bvh);
        bvh.rebuild_from((0..).zip(versions_of(colliders).ending_at(tick)).filter_map(|(place, version)| {
            let collider = version.value.as_ref()?;
            let next = colliders.get(Handle::new(version.slot, version.generation));
            let parent = moment::at_tick(bodies, collider.parent, tick).1;
            let bounds = next.map_or(collider.fat_bounds, |next| blend::swept_bounds(collider, next, parent));
            if version.since.max(history.oldest) < tick {
                history.add_span(version.slot, version.since, &bounds, collider.node_mask());
                return None;
            }
            Some((place, bounds, collider.node_mask()))
        }));
        history.ticks[last].bvh = bvh;
        history.span_bvh.rebuild_if_degraded();
        history.open_tick();
        if let Some(spare) = history.forget_beyond(history.length) {
            history.ticks[history.length] = Tick { serial: history.serials, ..spare };
        }
        bodies.versions.iter_mut().for_each(|versions| versions.add_tick(history.oldest));
        colliders.versions.iter_mut().for_each(|versions| versions.add_tick(history.oldest));
    }

    /// Call before a checkpoint is restored, and `set_history_length` with the result after it. Keeps the ticks up to the
    /// checkpoint's, or none if that one is gone.
    pub(crate) fn rewind_history(&mut self, mark: HistoryMark) -> usize {
        let history = &mut self.history;
        match history.ticks.iter().rposition(|tick| tick.serial == mark.serial) {
            None => self.set_history_length(0),
            Some(place) if place == history.depth() => {}
            Some(place) => {
                (place..history.ticks.len()).for_each(|place| history.unindex(place));
                history.ticks.truncate(place + 1);
                history.indexed = 0;
                self.bodies.versions.iter_mut().for_each(|versions| versions.forget_after(history.newest()));
                self.colliders
                    .versions
                    .iter_mut()
                    .for_each(|versions| versions.forget_after(history.newest()));
            }
        }
        mark.length
    }
}
