//! The objects of a past moment, which queries and getters read as they do the present's.
//!
//! Their arenas hold nothing. Each lookup goes to a [`Moment`], which finds the slot's version in the world's history.

use std::ptr::NonNull;
use std::sync::{Arc, OnceLock};

use super::{Span, blend, versions_of};
use crate::arena::{Arena, SlotSource};
use crate::body::Body;
use crate::bvh::Bvh;
use crate::collider::{Collider, ColliderIndex, NodeMask};
use crate::error::{Error, ErrorKind, Result};
use crate::math::Real;
use crate::memory;
use crate::objects::Objects;
use crate::soft::SoftBody;

const BLENDS_PER_PAGE: usize = 16;

/// A slot's generation and object at a tick.
#[inline]
pub(super) fn at_tick<T>(arena: &Arena<T>, slot: u32, tick: u64) -> (u32, Option<&T>) {
    let versions = versions_of(arena);
    match versions.find(slot, tick) {
        Some((end, place)) => {
            let version = &versions.ending_at(end)[place as usize];
            (version.generation, version.value.as_ref())
        }
        None => (arena.generation(slot).unwrap_or(0), arena.at(slot)),
    }
}

/// Objects between two ticks, by the place of the earlier version. Each is made when it is first read.
struct Blends<T>(Box<[OnceLock<Box<BlendPage<T>>>]>);

type BlendPage<T> = [OnceLock<Box<T>>; BLENDS_PER_PAGE];

impl<T> Blends<T> {
    fn with_room(len: usize) -> Result<Self> {
        memory::admit(len)?;
        Ok(Self((0..len.div_ceil(BLENDS_PER_PAGE)).map(|_| OnceLock::new()).collect()))
    }
}

pub struct Moment {
    /// It is followed only while [`PastObjects::open`] has these objects borrowed.
    present: NonNull<Objects>,
    tick: u64,
    /// The share of the way to the next tick, from 0 to below 1.
    fraction: Real,
    /// Of its tick, and of the next if it has a fraction.
    serials: [u64; 2],
    bodies: Blends<Body>,
    colliders: Blends<Collider>,
}

// SAFETY: `present` stands for a shared reference to objects, which threads may share.
unsafe impl Send for Moment {}
// SAFETY: as above.
unsafe impl Sync for Moment {}

/// Which colliders the leaves of a BVH stand for at a moment.
#[derive(Clone, Copy)]
pub enum PastLeaves {
    OfTick,
    Spans,
    /// Those of the present index that have not changed since.
    Unchanged,
}

impl Moment {
    #[inline]
    fn present(&self) -> &Objects {
        // SAFETY: a moment is reached only through the result of `PastObjects::open`, which borrows these objects.
        unsafe { self.present.as_ref() }
    }

    #[inline]
    pub fn present_index(&self) -> &ColliderIndex {
        &self.present().index
    }

    /// The BVH of the versions that are `OfTick`, which the newest tick lacks, and that of the `Spans`.
    #[inline]
    pub fn bvhs(&self) -> (Option<&Bvh<NodeMask>>, &Bvh<NodeMask>) {
        let history = &self.present().history;
        (
            history.tick(self.tick).filter(|_| self.tick < history.newest()).map(|tick| &tick.bvh),
            &history.span_bvh,
        )
    }

    /// The collider that a leaf stands for at this moment, if any.
    pub fn slot_of(&self, leaves: PastLeaves, leaf: u32, includes_disabled: bool) -> Option<u32> {
        let Objects { colliders, history, .. } = self.present();
        let versions = versions_of(colliders);
        let (slot, collider) = match leaves {
            PastLeaves::Unchanged => return versions.find(leaf, self.tick).is_none().then_some(leaf),
            PastLeaves::OfTick => {
                let version = &versions.ending_at(self.tick)[leaf as usize];
                (version.slot, version.value.as_ref()?)
            }
            PastLeaves::Spans => {
                let Span { slot, ticks: [first, last] } = history.spans[leaf];
                (first..=last).contains(&self.tick).then_some(())?;
                (slot, at_tick(colliders, slot, self.tick).1?)
            }
        };
        (includes_disabled || collider.active).then_some(slot)
    }

    #[inline]
    fn look_up<'a, T>(
        &self,
        (arena, blends): (&'a Arena<T>, &'a Blends<T>),
        slot: u32,
        blend: impl FnOnce(&T, &T) -> T,
    ) -> (u32, Option<&'a T>) {
        let versions = versions_of(arena);
        let Some((end, place)) = versions.find(slot, self.tick) else {
            return (arena.generation(slot).unwrap_or(0), arena.at(slot));
        };
        let (version, place) = (&versions.ending_at(end)[place as usize], place as usize);
        let Some(from) = version.value.as_ref().filter(|_| self.fraction > 0.0 && end == self.tick) else {
            return (version.generation, version.value.as_ref());
        };
        let blended = || match at_tick(arena, slot, end + 1) {
            (generation, Some(to)) if generation == version.generation => blend(from, to),
            _ => blend(from, from),
        };
        let page = blends.0[place / BLENDS_PER_PAGE].get_or_init(|| memory::uncharged(Box::default));
        let value = page[place % BLENDS_PER_PAGE].get_or_init(|| memory::uncharged(|| Box::new(blended())));
        (version.generation, Some(value))
    }
}

impl SlotSource<Body> for Moment {
    fn slot_count(&self) -> usize {
        self.present().bodies.slot_count()
    }

    fn slot(&self, slot: u32) -> (u32, Option<&Body>) {
        self.look_up((&self.present().bodies, &self.bodies), slot, |from, to| {
            blend::body(from, to, self.fraction)
        })
    }
}

impl SlotSource<Collider> for Moment {
    fn slot_count(&self) -> usize {
        self.present().colliders.slot_count()
    }

    fn slot(&self, slot: u32) -> (u32, Option<&Collider>) {
        self.look_up((&self.present().colliders, &self.colliders), slot, |from, to| {
            blend::collider(
                from,
                to,
                at_tick(&self.present().bodies, from.parent, self.tick).1,
                self.fraction,
            )
        })
    }
}

/// Only so that a proxy can give its soft body's handle.
impl SlotSource<SoftBody> for Moment {
    fn slot_count(&self) -> usize {
        0
    }

    fn slot(&self, slot: u32) -> (u32, Option<&SoftBody>) {
        (self.present().soft_bodies.generation(slot).unwrap_or(0), None)
    }
}

/// The bodies and colliders of one moment, without joints or soft bodies.
pub struct PastObjects(Objects);

impl PastObjects {
    /// `ticks_ago` counts back from the newest tick. `present` must stay where it is, or `open` fails.
    pub fn new(present: &Objects, ticks_ago: Real) -> Result<Self> {
        let history = &present.history;
        if history.length == 0 {
            return Err(Error::invalid("world", "keeps no history: its history length is 0"));
        }
        if !(0.0..=history.depth() as Real).contains(&ticks_ago) {
            let problem =
                format_args!("must be from 0 to the history's depth of {}, got {ticks_ago}", history.depth());
            return Err(Error::invalid("ticks_ago", problem));
        }
        let (tick, fraction) = (history.newest() - ticks_ago.ceil() as u64, ticks_ago.ceil() - ticks_ago);
        let blended = usize::from(fraction > 0.0);
        let moment = Arc::new(Moment {
            present: NonNull::from(present),
            tick,
            fraction,
            serials: [tick, tick + blended as u64]
                .map(|tick| history.tick(tick).map_or(0, |tick| tick.serial)),
            bodies: Blends::with_room(blended * versions_of(&present.bodies).ending_at(tick).len())?,
            colliders: Blends::with_room(blended * versions_of(&present.colliders).ending_at(tick).len())?,
        });
        let mut objects = Objects::new(present.index.margins);
        (objects.bodies, objects.colliders) =
            (Arena::reading(moment.clone()), Arena::reading(moment.clone()));
        objects.soft_bodies = Arena::reading(moment.clone());
        objects.past = Some(moment);
        Ok(Self(objects))
    }

    /// Fails once the world no longer keeps the moment.
    #[inline]
    pub fn open<'a>(&'a self, present: &'a Objects) -> Result<&'a Objects> {
        let is_kept = |moment: &Arc<Moment>| {
            let serial = |tick| present.history.tick(tick).map_or(0, |tick| tick.serial);
            moment.present == NonNull::from(present)
                && moment.serials
                    == [serial(moment.tick), serial(moment.tick + u64::from(moment.fraction > 0.0))]
        };
        if self.0.past.as_ref().is_some_and(is_kept) {
            return Ok(&self.0);
        }
        Err(Error::new(ErrorKind::InvalidHandle, "world", "is a past moment that its world no longer keeps"))
    }
}
