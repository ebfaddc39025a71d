//! Observers taken apart for a snapshot, and put together again.

use super::{
    ChangeFlags, Observer, ObserverDesc, ObserverEvent, ObserverMember, Observers, Subjects, handle_key,
};
use crate::arena::{Arena, SlotSet};
use crate::codec::ensure;
use crate::error::{self, Result};
use crate::objects::Objects;

impl Observer {
    /// An observer that had a callback or a predicate comes back frozen, since a snapshot holds neither.
    pub(crate) fn from_snapshot(
        desc: ObserverDesc,
        members: Vec<ObserverMember>,
        frozen: bool,
    ) -> Result<Self> {
        error::non_negative("slack", desc.slack)?;
        ensure(desc.targets.is_sorted_by_key(handle_key), "the targets", "are out of order")?;
        let frozen = frozen || desc.has_callback || desc.has_predicate;
        Ok(Self { desc, members, frozen, interests: ChangeFlags::empty() })
    }
}

impl Observers {
    /// The state to save. Once the observers have settled, every other field is empty or can be derived from this.
    pub(crate) fn parts(&self) -> (&Arena<Observer>, &[ObserverEvent]) {
        let Self {
            observers,
            queue,
            index: _,
            memberships: _,
            colliders: _,
            bodies: _,
            stepped: _,
            stale: _,
            pending_events: _,
            outbox: _,
            installed: _,
        } = self;
        (observers, queue)
    }

    pub(crate) fn rebuild(
        objects: &Objects,
        observers: Arena<Observer>,
        queue: Vec<ObserverEvent>,
    ) -> Result<Self> {
        let mut seen = SlotSet::default();
        let mut thawed = Vec::new();
        for (handle, Observer { desc, members, frozen, .. }) in observers.iter() {
            let slot_count = match desc.subjects {
                Subjects::Colliders => objects.colliders.slot_count(),
                Subjects::Bodies => objects.bodies.slot_count(),
            };
            for member in members {
                let exists = (member.slot as usize) < slot_count
                    && (*frozen || desc.subjects.is_alive(objects, member));
                ensure(exists && seen.insert(member.slot), "a member", "is repeated or names nothing")?;
            }
            seen.clear();
            thawed.extend((!frozen).then_some(handle.slot));
        }
        let mut rebuilt = Self { observers, queue, ..Self::default() };
        for slot in thawed {
            rebuilt.relink_members(objects, slot);
            rebuilt.register(objects, slot);
        }
        Ok(rebuilt)
    }
}
