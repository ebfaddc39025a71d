//! Generational storage: objects live in numbered slots, and a handle outlives its object harmlessly.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::journal::{Journaled, Pass, Rewind, Versions};
use crate::math::lanes;
use crate::memory::Reserve;

/// Stands for "no slot" wherever a bare slot number is stored.
pub const NO_SLOT: u32 = u32::MAX;
/// Keeps the upper bits of a slot number free for the BVHs and for joint ids.
const MAX_OBJECTS: usize = 1 << 28;

pub struct Handle<T> {
    pub slot: u32,
    pub generation: u32,
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    pub const fn new(slot: u32, generation: u32) -> Self {
        Self { slot, generation, kind: PhantomData }
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.slot == other.slot && self.generation == other.generation
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "index {}, generation {}", self.slot, self.generation)
    }
}

/// Slots count from 0 and the last one freed is reused first. Indexing by a bare slot number is for the
/// engine's own cross-links, which always name live objects.
pub struct Arena<T> {
    values: Journaled<Option<T>>,
    /// Stored separately from the values, so that making a handle for a query hit loads no object.
    generations: Journaled<u32>,
    free: Journaled<u32>,
    /// What the slots held at past ticks, if the world keeps those.
    pub(crate) versions: Option<Box<Versions<T>>>,
    /// Stands in for the slots of an arena that has none. Only a lookup that is out of range asks it, so it costs the
    /// others nothing.
    source: Option<Arc<dyn SlotSource<T>>>,
}

/// The slots of an arena that can only be read.
pub trait SlotSource<T>: Send + Sync {
    fn slot_count(&self) -> usize;
    /// Its generation and its object. Any number may be asked for.
    fn slot(&self, slot: u32) -> (u32, Option<&T>);
}

impl<T: Clone> Rewind for Arena<T> {
    fn save(&self, saved: &mut Self, pass: &mut Pass) {
        self.values.save(&mut saved.values, pass);
        self.generations.save(&mut saved.generations, pass);
        self.free.save(&mut saved.free, pass);
    }

    fn restore(&mut self, saved: &Self, pass: &mut Pass) {
        let Self { values, generations, free, versions, source: _ } = self;
        let keep_version = |slot: usize, value: &Option<T>| {
            versions.iter_mut().for_each(|versions| versions.preserve(slot as u32, generations[slot], value));
        };
        values.restore_with(pass, keep_version, Option::clone_from);
        generations.restore(&saved.generations, pass);
        free.restore(&saved.free, pass);
    }

    fn prune(&mut self, pass: &mut Pass) {
        self.values.prune(pass);
        self.generations.prune(pass);
        self.free.prune(pass);
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        let (values, generations, free) = Default::default();
        Self { values, generations, free, versions: None, source: None }
    }
}

impl<T> Arena<T> {
    pub fn reading(source: Arc<dyn SlotSource<T>>) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    /// Fails if the arena is full. Call it before any insertion that a user asks for.
    pub fn check_room(&self, kind: &str) -> Result<()> {
        if self.values.len() - self.free.len() < MAX_OBJECTS {
            return Ok(());
        }
        Err(Error::invalid("world", format_args!("is full: it can hold {MAX_OBJECTS} {kind}")))
    }

    /// How many slots there will be after `insertions` more insertions.
    #[inline]
    pub fn slot_count_after(&self, insertions: usize) -> usize {
        self.values.len() + insertions.saturating_sub(self.free.len())
    }

    pub fn insert(&mut self, value: T) -> Handle<T> {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.values.push(None);
            self.generations.push(0);
            self.values.len() as u32 - 1
        });
        *self.slot_mut(slot) = Some(value);
        self.handle(slot)
    }

    pub fn remove(&mut self, slot: u32) -> T {
        let value = self.slot_mut(slot).take().expect("a live slot");
        let generation = &mut self.generations[slot as usize];
        // The last generation is reserved for the invalid handle.
        *generation = (*generation + 1) % u32::MAX;
        self.free.push(slot);
        value
    }

    #[inline(always)]
    fn slot_mut(&mut self, slot: u32) -> &mut Option<T> {
        self.keep_version(slot);
        &mut self.values[slot as usize]
    }

    #[inline(always)]
    fn keep_version(&mut self, slot: u32) {
        if let Some(versions) = &mut self.versions {
            versions.preserve(slot, self.generations[slot as usize], &self.values[slot as usize]);
        }
    }

    /// Whether a checkpoint or a past tick may need its old objects.
    #[inline]
    pub fn is_journaling(&mut self) -> bool {
        self.versions.is_some() || self.values.is_journaling()
    }

    /// Keeps a slot's present object for the checkpoints and the ticks that need it. Any write does so by itself.
    #[inline]
    pub fn preserve(&mut self, slot: u32) {
        self.keep_version(slot);
        self.values.preserve(slot as usize);
    }

    #[cold]
    #[inline(never)]
    fn ask_source(&self, slot: u32) -> (u32, Option<&T>) {
        self.source.as_ref().expect("a slot in range").slot(slot)
    }

    /// `None` if the slot is out of range.
    #[inline]
    pub fn generation(&self, slot: u32) -> Option<u32> {
        match self.generations.get(slot as usize) {
            Some(&generation) => Some(generation),
            None => self.source.is_some().then(|| self.ask_source(slot).0),
        }
    }

    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        if self.generation(handle.slot)? == handle.generation { self.at(handle.slot) } else { None }
    }

    /// The object in `slot`, if there is one.
    #[inline]
    pub fn at(&self, slot: u32) -> Option<&T> {
        match self.values.get(slot as usize) {
            Some(value) => value.as_ref(),
            None => self.source.as_ref().and_then(|_| self.ask_source(slot).1),
        }
    }

    /// Prefetches the object in `slot`, as much of it as a query is likely to read, and its generation.
    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        if let (Some(value), Some(generation)) =
            (self.values.get(slot as usize), self.generations.get(slot as usize))
        {
            lanes::prefetch_bytes(value, size_of_val(value).min(128));
            lanes::prefetch(generation);
        }
    }

    #[inline(always)]
    pub fn present(&self) -> Present<'_, T> {
        Present(&self.values)
    }

    /// Prefetches at most a cache line's worth of the bytes of the object in `slot`, which need not exist.
    #[inline(always)]
    pub fn prefetch_part(&self, slot: u32, bytes: std::ops::Range<usize>) {
        let start = self.values.as_ptr().wrapping_add(slot as usize);
        lanes::prefetch_bytes(start.wrapping_byte_add(bytes.start), 1);
        lanes::prefetch_bytes(start.wrapping_byte_add(bytes.end - 1), 1);
    }

    /// Prefetches the first `bytes` of the object in `slot`, which need not exist.
    #[inline(always)]
    pub fn prefetch_start(&self, slot: u32, bytes: usize) {
        lanes::prefetch_bytes(self.values.as_ptr().wrapping_add(slot as usize), bytes);
    }

    #[inline]
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// The handle of the object now in `slot`.
    #[inline]
    pub fn handle(&self, slot: u32) -> Handle<T> {
        Handle::new(
            slot,
            self.generations.get(slot as usize).copied().unwrap_or_else(|| self.ask_source(slot).0),
        )
    }

    #[inline]
    pub fn len(&self) -> usize {
        if self.source.is_none() { self.values.len() - self.free.len() } else { self.count_live() }
    }

    #[cold]
    fn count_live(&self) -> usize {
        self.iter().count()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One more than the highest slot ever used.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.source.as_ref().map_or(self.values.len(), |source| source.slot_count())
    }

    /// Live objects in slot order.
    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> + Clone {
        (0..self.slot_count() as u32).filter_map(|slot| self.at(slot).map(|value| (self.handle(slot), value)))
    }

    /// For a change that holds for all time, as a shift of the origin does: it includes the versions of past ticks.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let past = self.versions.iter_mut().flat_map(|versions| versions.values_mut());
        self.values.all_mut().iter_mut().flatten().chain(past)
    }

    /// Every slot, for a phase that shares them out among threads. The caller must not fill or empty any slot, and may write
    /// only those that it has preserved.
    pub(crate) fn slots_mut(&mut self) -> &mut [Option<T>] {
        self.values.preserved_mut()
    }
}

/// For snapshots, which keep every handle and the order in which slots will be used.
impl<T> Arena<T> {
    pub fn live_slots(&self) -> Vec<u32> {
        self.iter().map(|(handle, _)| handle.slot).collect()
    }

    /// The slot that will be reused next comes last.
    pub fn free_slots(&self) -> &[u32] {
        &self.free
    }

    /// Builds an arena from each slot's generation and value. `None` unless `free` lists each empty slot once.
    pub fn from_slots(slots: Vec<(u32, Option<T>)>, free: Vec<u32>) -> Option<Self> {
        let (generations, values): (Vec<_>, Vec<_>) = slots.into_iter().unzip();
        let mut listed = free.clone();
        listed.sort_unstable();
        let empty = (0..).zip(&values).filter(|(_, value)| value.is_none()).map(|(slot, _)| slot);
        let is_valid = empty.eq(listed) && !generations.contains(&u32::MAX);
        is_valid.then(|| Self {
            values: values.into_iter().collect(),
            generations: generations.into_iter().collect(),
            free: free.into_iter().collect(),
            ..Self::default()
        })
    }

    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Arena<U> {
        let values = self.values.iter().map(|value| value.as_ref().map(&mut convert)).collect();
        Arena { values, generations: self.generations.clone(), free: self.free.clone(), ..Arena::default() }
    }

    /// A fallible `map`. An error is attributed to the element `name[slot]`.
    pub fn try_map<U>(
        mut self,
        name: &str,
        mut convert: impl FnMut(u32, T) -> Result<U>,
    ) -> Result<Arena<U>> {
        let values = (0..).zip(self.values.all_mut().iter_mut().map(Option::take)).map(|(slot, value)| {
            let converted = value.map(|value| convert(slot, value)).transpose();
            converted.map_err(|error| error.within(format_args!("{name}[{slot}]")))
        });
        Ok(Arena {
            values: values.collect::<Result<_>>()?,
            generations: self.generations,
            free: self.free,
            ..Arena::default()
        })
    }
}

/// An arena's own objects, for hot loops. Its lookups have no second path for the arenas of a past world.
pub struct Present<'a, T>(&'a [Option<T>]);

impl<'a, T> Present<'a, T> {
    #[inline(always)]
    pub fn at(&self, slot: u32) -> &'a T {
        self.0[slot as usize].as_ref().expect("a live slot")
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        self.values
            .get(slot as usize)
            .map_or_else(|| self.ask_source(slot).1, Option::as_ref)
            .expect("a live slot")
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        self.slot_mut(slot).as_mut().expect("a live slot")
    }
}

/// A set of slot numbers with constant-time edits, listed densely in an order that depends only on the
/// edits made.
#[derive(Default)]
pub struct SlotSet {
    slots: Vec<u32>,
    /// By slot: its index in `slots`, or `NO_SLOT`.
    indices: Vec<u32>,
}

/// A checkpoint has only the list, since the indices follow from it.
impl Rewind for SlotSet {
    fn save(&self, saved: &mut Self, _: &mut Pass) {
        saved.slots.clone_from(&self.slots);
    }

    fn restore(&mut self, saved: &Self, _: &mut Pass) {
        self.clear();
        saved.slots.iter().for_each(|&slot| _ = self.insert(slot));
    }

    fn prune(&mut self, _: &mut Pass) {}
}

impl SlotSet {
    /// Builds a set from an untrusted list. `allows` must reject slots that are out of range.
    pub fn checked(name: &'static str, slots: &[u32], allows: impl Fn(u32) -> bool) -> Result<Self> {
        let mut set = Self::default();
        match slots.iter().find(|&&slot| !(allows(slot) && set.insert(slot))) {
            Some(slot) => Err(Error::invalid(name, format_args!("have the wrong or repeated slot {slot}"))),
            None => Ok(set),
        }
    }

    /// Adopts the order of `slots`, which must hold exactly the set's slots.
    pub fn reorder(&mut self, name: &'static str, slots: &[u32]) -> Result<()> {
        if slots.len() != self.len() {
            return Err(Error::invalid(name, format_args!("are {}, not {}", slots.len(), self.len())));
        }
        *self = Self::checked(name, slots, |slot| self.contains(slot))?;
        Ok(())
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.indices.get(slot as usize).is_some_and(|&index| index != NO_SLOT)
    }

    /// Whether the slot was new to the set.
    #[inline]
    pub fn insert(&mut self, slot: u32) -> bool {
        let index = grown_to(&mut self.indices, slot, NO_SLOT);
        let new = *index == NO_SLOT;
        if new {
            *index = self.slots.len() as u32;
            self.slots.push(slot);
        }
        new
    }

    /// Moves the last slot into the gap. Returns whether the slot was in the set.
    #[inline]
    pub fn remove(&mut self, slot: u32) -> bool {
        if !self.contains(slot) {
            return false;
        }
        let index = self.indices[slot as usize];
        self.slots.swap_remove(index as usize);
        if let Some(&moved) = self.slots.get(index as usize) {
            self.indices[moved as usize] = index;
        }
        self.indices[slot as usize] = NO_SLOT;
        true
    }

    pub fn clear(&mut self) {
        for slot in self.slots.drain(..) {
            self.indices[slot as usize] = NO_SLOT;
        }
    }
}

/// No slot appears twice, which the parallel passes rely on.
impl Deref for SlotSet {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.slots
    }
}

/// The entry for `slot` in a side table, which grows with copies of `filler` to hold it.
#[inline]
pub fn grown_to<T: Clone>(table: &mut Vec<T>, slot: u32, filler: T) -> &mut T {
    if table.len() <= slot as usize {
        table.resize(slot as usize + 1, filler);
    }
    &mut table[slot as usize]
}

/// Union-find: the root of `slot`'s set, with path halving. A root is its own parent.
#[inline]
pub fn find_root(parents: &mut [u32], mut slot: u32) -> u32 {
    while parents[slot as usize] != slot {
        let grandparent = parents[parents[slot as usize] as usize];
        parents[slot as usize] = grandparent;
        slot = grandparent;
    }
    slot
}

impl Reserve for SlotSet {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        self.slots.reserve_for(len)?;
        self.indices.reserve_for(len)
    }
}

impl<T> Reserve for Arena<T> {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        // With room in `free`, a removal allocates nothing.
        self.values.reserve_for(len)?;
        self.generations.reserve_for(len)?;
        self.free.reserve_for(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_arena_has_no_room_until_a_slot_is_freed() {
        let mut arena = Arena::<()>::default();
        arena.values.grown_to(MAX_OBJECTS as u32 - 1, None);
        assert_eq!(
            arena.check_room("bodies").unwrap_err().to_string(),
            "world is full: it can hold 268435456 bodies"
        );
        arena.free.push(7);
        assert!(arena.check_room("bodies").is_ok());
    }

    #[test]
    fn the_last_slot_freed_is_reused_under_a_new_generation() {
        let mut arena = Arena::default();
        let [a, b, c] = ['a', 'b', 'c'].map(|value| arena.insert(value));
        arena.remove(a.slot);
        arena.remove(b.slot);
        let d = arena.insert('d');
        assert_eq!(d.slot, b.slot);
        assert_eq!((arena.get(a), arena.get(b), arena.get(d)), (None, None, Some(&'d')));
        assert_eq!(arena.iter().map(|(handle, _)| handle).collect::<Vec<_>>(), [d, c]);
    }
}
