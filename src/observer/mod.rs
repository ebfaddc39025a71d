//! Observers: persistent selectors that report which colliders or bodies (their *subjects*) start and stop matching.
//!
//! The world notes what each edit touches (`changes`). Settling then tests a changed collider against the observers
//! that it belongs to (`members`) or may join (`index`), and queries afresh only for an observer that has itself
//! changed or moved. After a step that moved much, rerunning every observer's query is cheaper (`settle`).
//!
//! All of it is plain data. Callbacks and predicates stay with the caller, which passes the predicates to the
//! review and delivers the outbox.

mod changes;
mod index;
mod members;
mod settle;
mod state;

pub use changes::ChangeFlags;
pub use members::{EventKind, ObserverEvent, ObserverMember};
pub use settle::{ObserverReview, Predicates};

use crate::arena::{Arena, Handle, SlotSet};
use crate::collider::ColliderHandle;
use crate::error::{self, Error, ErrorKind, Result};
use crate::journal::rewind;
use crate::math::{Real, Vector};
use crate::memory::{self, Reserve};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::reuse::reusing_clone;
use crate::selector::{Field, Selector};
use changes::Changes;
use index::{ObserverIndex, SlotLists};
use members::{Membership, PendingEvent};

pub type ObserverHandle = Handle<Observer>;

/// What an observer's members are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subjects {
    #[default]
    Colliders,
    /// Each is a member while any of its colliders matches.
    Bodies,
}

impl Subjects {
    /// The slot of the subject that a collider stands for, or `NO_SLOT`.
    #[inline]
    fn of(self, objects: &Objects, collider: u32) -> u32 {
        match self {
            Self::Colliders => collider,
            Self::Bodies => objects.colliders[collider].parent,
        }
    }
}

#[derive(Default)]
pub struct ObserverDesc {
    pub selector: Selector,
    /// If this is not empty, only these colliders can match.
    pub targets: Vec<ColliderHandle>,
    pub subjects: Subjects,
    /// Whether a change of a member's user data reports a stop and then a start.
    pub watches_user_data: bool,
    /// Hysteresis: box and ball regions are larger by this distance for a subject that is already a member.
    pub slack: Real,
    pub key: u64,
    /// Whether its events go to the outbox instead of the queue.
    pub has_callback: bool,
    pub has_predicate: bool,
}

reusing_clone!(ObserverDesc {
    selector,
    targets,
    subjects,
    watches_user_data,
    slack,
    key,
    has_callback,
    has_predicate,
});

impl ObserverDesc {
    fn interests(&self) -> ChangeFlags {
        if self.has_predicate {
            return ChangeFlags::all();
        }
        let Selector { regions, all_tags, any_tags, no_tags, ranges, .. } = &self.selector;
        let by_ranges = ranges.iter().map(|range| match range.field {
            Field::UserData | Field::BodyUserData => ChangeFlags::USER_DATA,
            Field::Speed => ChangeFlags::SPEED,
            Field::Sleeping => ChangeFlags::SLEEPING,
        });
        let mut interests = ChangeFlags::PRESENCE | by_ranges.collect();
        interests.set(ChangeFlags::POSE, !regions.is_empty());
        interests.set(ChangeFlags::TAGS, all_tags | any_tags | no_tags != 0);
        interests
    }
}

pub struct Observer {
    /// Its targets are sorted.
    pub desc: ObserverDesc,
    pub members: Vec<ObserverMember>,
    /// A frozen observer has lost its callbacks. It neither tracks the world nor reports until it gets them back.
    pub frozen: bool,
    interests: ChangeFlags,
}

reusing_clone!(Observer { desc, members, frozen, interests });

fn handle_key(collider: &ColliderHandle) -> (u32, u32) {
    (collider.slot, collider.generation)
}

impl Observer {
    fn may_target(&self, collider: ColliderHandle) -> bool {
        self.desc.targets.is_empty()
            || self.desc.targets.binary_search_by_key(&handle_key(&collider), handle_key).is_ok()
    }

    fn live_targets(&self, objects: &Objects) -> impl Iterator<Item = u32> {
        self.desc
            .targets
            .iter()
            .filter(|&&target| objects.colliders.contains(target))
            .map(|target| target.slot)
    }

    fn live_anchors(&self, objects: &Objects) -> impl Iterator<Item = u32> {
        self.desc.selector.anchors().filter(|&body| objects.bodies.contains(body)).map(|body| body.slot)
    }

    fn follows_any(&self, objects: &Objects, bodies: &OrderedSet) -> bool {
        self.live_anchors(objects).any(|anchor| bodies.contains(anchor))
    }
}

#[derive(Default)]
pub struct Observers {
    observers: Arena<Observer>,
    index: ObserverIndex,
    /// By `Subjects`, then by the subject's slot. Frozen observers have none.
    memberships: [SlotLists<Membership>; 2],
    queue: Vec<ObserverEvent>,

    // The rest is empty whenever the observers have settled and the outbox has been delivered.
    colliders: Changes,
    bodies: Changes,
    /// Whether the awake bodies have moved, beyond what `bodies` says.
    stepped: bool,
    /// Observers to query afresh.
    stale: SlotSet,
    pending_events: Vec<PendingEvent>,
    outbox: Vec<ObserverEvent>,
    /// During a restore: the observers that are not frozen, with `has_callback` and `has_predicate`.
    installed: Vec<(ObserverHandle, bool, bool)>,
}

rewind!(Observers { observers, index, memberships, colliders, bodies, stale } copied {
    queue, stepped, pending_events, outbox,
} scratch { installed });

impl Observers {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.observers.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ObserverHandle, &Observer)> + Clone {
        self.observers.iter()
    }

    pub fn get(&self, handle: ObserverHandle) -> Result<&Observer> {
        self.observers.get(handle).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidHandle,
                "handle",
                format_args!("({handle:?}) names no observer in this world"),
            )
        })
    }

    /// The events of observers without a callback, oldest first.
    pub fn queue(&self) -> &[ObserverEvent] {
        &self.queue
    }

    /// The events that wait for their observers' callbacks, oldest first.
    pub fn outbox(&self) -> &[ObserverEvent] {
        &self.outbox
    }

    pub(crate) fn clear_queue(&mut self) {
        self.queue.clear();
    }

    pub(crate) fn clear_outbox(&mut self) {
        self.outbox.clear();
    }

    #[inline]
    pub(crate) fn note_collider(&mut self, slot: u32, flags: ChangeFlags) {
        if !self.is_empty() {
            self.colliders.note(slot, flags);
        }
    }

    /// The change counts for its colliders too.
    #[inline]
    pub(crate) fn note_body(&mut self, slot: u32, flags: ChangeFlags) {
        if !self.is_empty() {
            self.bodies.note(slot, flags);
        }
    }

    pub(crate) fn note_step(&mut self) {
        self.stepped = !self.is_empty();
    }

    pub(crate) fn forget_edits(&mut self) {
        self.colliders.clear();
        self.bodies.clear();
    }

    /// Reports removal events for a body and colliders that are about to be removed.
    pub(crate) fn announce_removal(&mut self, objects: &Objects, body: Option<u32>, colliders: &[u32]) {
        if self.is_empty() {
            return;
        }
        for &collider in colliders {
            self.remove_subject(Subjects::Colliders, collider);
            self.index.targeting.take(collider);
        }
        if let Some(body) = body {
            self.remove_subject(Subjects::Bodies, body);
            self.index.anchored.take(body).into_iter().for_each(|observer| _ = self.stale.insert(observer));
        }
        self.publish(objects);
    }

    pub(crate) fn insert(&mut self, objects: &Objects, mut desc: ObserverDesc) -> Result<ObserverHandle> {
        error::non_negative("desc.slack", desc.slack)?;
        self.observers.check_room("observers")?;
        let _kind = memory::charge_as(memory::Kind::Observers);
        self.observers.reserve_for(self.observers.slot_count_after(1))?;
        memory::admit(memory::EDIT_BYTES)?;
        // A handle that names nothing now must not come to name a later collider, but has to stay in the
        // list, since an empty one stands for all colliders.
        for target in desc.targets.iter_mut().filter(|target| !objects.colliders.contains(**target)) {
            *target = Handle::new(u32::MAX, u32::MAX);
        }
        desc.targets.sort_unstable_by_key(handle_key);
        desc.targets.dedup();
        let observer = Observer { desc, members: Vec::new(), frozen: false, interests: ChangeFlags::empty() };
        let handle = self.observers.insert(observer);
        self.register(objects, handle.slot);
        Ok(handle)
    }

    /// Stops the members of an observer that is about to be removed.
    pub(crate) fn stop_members(&mut self, objects: &Objects, handle: ObserverHandle) -> Result<()> {
        let Observer { frozen, desc, .. } = self.get(handle)?;
        if *frozen && desc.has_callback {
            // There is nobody to tell.
            return Ok(());
        }
        self.stop_all(handle.slot);
        self.publish(objects);
        Ok(())
    }

    pub(crate) fn remove(&mut self, objects: &Objects, handle: ObserverHandle) -> Result<()> {
        self.stop_members(objects, handle)?;
        self.unregister(objects, handle.slot);
        self.observers.remove(handle.slot);
        Ok(())
    }

    /// Applies `change` to the description, and marks the observer to be queried afresh.
    pub(crate) fn redefine(
        &mut self,
        objects: &Objects,
        handle: ObserverHandle,
        change: impl FnOnce(&mut ObserverDesc),
    ) -> Result<()> {
        self.get(handle)?;
        self.unregister(objects, handle.slot);
        change(&mut self.observers[handle.slot].desc);
        if !self.observers[handle.slot].frozen {
            self.register(objects, handle.slot);
        }
        Ok(())
    }

    pub(crate) fn freeze(&mut self, objects: &Objects, handle: ObserverHandle) -> Result<()> {
        self.get(handle)?;
        self.unregister(objects, handle.slot);
        self.unlink_members(handle.slot);
        self.observers[handle.slot].frozen = true;
        Ok(())
    }

    /// The observer must be live. It catches up when the observers next settle.
    pub(crate) fn thaw(&mut self, objects: &Objects, slot: u32) {
        if !std::mem::take(&mut self.observers[slot].frozen) {
            return;
        }
        self.relink_members(objects, slot);
        self.publish(objects);
        self.register(objects, slot);
        let observer = &self.observers[slot];
        let changes = match observer.desc.subjects {
            Subjects::Colliders => &mut self.colliders,
            Subjects::Bodies => &mut self.bodies,
        };
        observer
            .members
            .iter()
            .for_each(|member| changes.note(member.slot, ChangeFlags::TAGS | ChangeFlags::USER_DATA));
    }

    /// Call before a restore, which must keep the callbacks and predicates that are installed now.
    pub(crate) fn remember_callbacks(&mut self) {
        let thawed = self.observers.iter().filter(|(_, observer)| !observer.frozen);
        self.installed.extend(
            thawed.map(|(handle, Observer { desc, .. })| (handle, desc.has_callback, desc.has_predicate)),
        );
    }

    /// Call after a restore. An observer whose callbacks `remember_callbacks` did not see is frozen, if it needs any.
    pub(crate) fn reinstall_callbacks(&mut self, objects: &Objects) {
        let mut installed = std::mem::take(&mut self.installed);
        for slot in 0..self.observers.slot_count() as u32 {
            let Some(Observer { desc, frozen, .. }) = self.observers.at(slot) else { continue };
            let (handle, frozen, had_callback, had_predicate) =
                (self.observers.handle(slot), *frozen, desc.has_callback, desc.has_predicate);
            let found = installed.binary_search_by_key(&handle.slot, |entry| entry.0.slot);
            match found.map(|i| installed[i]) {
                Ok((present, has_callback, has_predicate)) if present == handle => {
                    self.observers[handle.slot].desc.has_callback = has_callback;
                    if frozen || has_predicate != had_predicate {
                        _ = self.redefine(objects, handle, |desc| desc.has_predicate = has_predicate);
                        self.thaw(objects, handle.slot);
                    }
                }
                _ if had_callback || had_predicate => _ = self.freeze(objects, handle),
                _ => {}
            }
        }
        installed.clear();
        self.installed = installed;
    }

    /// Leaves the members as they are. [`Self::refit_all`] must follow, once the objects have shifted too.
    pub(crate) fn shift_origin(&mut self, origin: Vector) {
        self.index.bounded.shift_origin(origin);
        for observer in self.observers.values_mut() {
            let Selector { regions, planes, .. } = &mut observer.desc.selector;
            regions.iter_mut().for_each(|region| region.shift_origin(planes, origin));
        }
    }

    pub(crate) fn refit_all(&mut self, objects: &Objects) {
        for (handle, observer) in self.observers.iter().filter(|(_, observer)| !observer.frozen) {
            self.index.update_bounds(handle.slot, observer, objects);
        }
    }

    fn register(&mut self, objects: &Objects, slot: u32) {
        let observer = &mut self.observers[slot];
        observer.interests = observer.desc.interests();
        self.index.add(slot, observer, objects);
        self.stale.insert(slot);
    }

    fn unregister(&mut self, objects: &Objects, slot: u32) {
        self.index.remove(slot, &self.observers[slot], objects);
        self.stale.remove(slot);
    }
}
