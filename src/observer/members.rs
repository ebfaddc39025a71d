//! The links between observers and their members, in both directions, and the events that report changes to them.

use std::mem;

use super::{ObserverHandle, Observers, Subjects};
use crate::arena::Handle;
use crate::body::{BodyHandle, UserData};
use crate::collider::ColliderHandle;
use crate::objects::Objects;

/// A subject as it was when it last matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObserverMember {
    pub slot: u32,
    pub generation: u32,
    pub tags: u64,
    pub user_data: UserData,
}

impl ObserverMember {
    pub fn handle<T>(&self) -> Handle<T> {
        Handle::new(self.slot, self.generation)
    }
}

impl Subjects {
    /// The subject in `slot` as it is now, if there is one.
    fn capture(self, objects: &Objects, slot: u32) -> Option<ObserverMember> {
        let (tags, user_data, generation) = match self {
            Self::Colliders => {
                let collider = objects.colliders.at(slot)?;
                (collider.all_tags, collider.user_data, objects.colliders.handle(slot).generation)
            }
            Self::Bodies => {
                let body = objects.bodies.at(slot)?;
                (body.tags, body.user_data, objects.bodies.handle(slot).generation)
            }
        };
        Some(ObserverMember { slot, generation, tags, user_data })
    }

    pub(super) fn is_alive(self, objects: &Objects, member: &ObserverMember) -> bool {
        self.capture(objects, member.slot).is_some_and(|now| now.generation == member.generation)
    }
}

/// A subject's back-reference: an observer that it belongs to, and its index in that observer's members.
#[derive(Clone, Copy)]
pub(super) struct Membership {
    pub observer: u32,
    index: u32,
}

/// In the order in which they are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    /// A stop, because the subject is being removed.
    Removal,
    Stop,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObserverEvent {
    pub observer: ObserverHandle,
    pub key: u64,
    pub kind: EventKind,
    /// `None` if the subject is a body.
    pub collider: Option<ColliderHandle>,
    /// The subject, or its parent.
    pub body: Option<BodyHandle>,
    pub tags: u64,
    pub user_data: UserData,
}

/// An event that has yet to be sorted and published.
#[derive(Clone, Copy)]
pub(super) struct PendingEvent {
    kind: EventKind,
    observer: u32,
    subject: ObserverMember,
}

impl Observers {
    #[inline]
    pub(super) fn memberships(&self, subjects: Subjects, subject: u32) -> &[Membership] {
        self.memberships[subjects as usize].of(subject)
    }

    fn record_event(&mut self, kind: EventKind, observer: u32, subject: ObserverMember) {
        self.pending_events.push(PendingEvent { kind, observer, subject });
    }

    fn add_member(&mut self, observer: u32, member: ObserverMember) {
        let owner = &mut self.observers[observer];
        let membership = Membership { observer, index: owner.members.len() as u32 };
        self.memberships[owner.desc.subjects as usize].of_mut(member.slot).push(membership);
        owner.members.push(member);
    }

    /// The membership must already have been removed from its subject's list.
    fn remove_member(&mut self, Membership { observer, index }: Membership, kind: EventKind) {
        let owner = &mut self.observers[observer];
        let member = owner.members.swap_remove(index as usize);
        if let Some(moved) = owner.members.get(index as usize) {
            let memberships = self.memberships[owner.desc.subjects as usize].of_mut(moved.slot);
            memberships
                .iter_mut()
                .find(|membership| membership.observer == observer)
                .expect("a member's seat")
                .index = index;
        }
        self.record_event(kind, observer, member);
    }

    /// Adds a non-member with a start event, or removes a member with a stop event.
    pub(super) fn toggle_membership(&mut self, objects: &Objects, observer: u32, subject: u32) {
        let subjects = self.observers[observer].desc.subjects;
        let memberships = self.memberships[subjects as usize].of_mut(subject);
        if let Some(at) = memberships.iter().position(|membership| membership.observer == observer) {
            let membership = memberships.swap_remove(at);
            self.remove_member(membership, EventKind::Stop);
        } else {
            let member = subjects.capture(objects, subject).expect("a live subject");
            self.add_member(observer, member);
            self.record_event(EventKind::Start, observer, member);
        }
    }

    /// Refreshes each observer's copy of a member. One that watches user data gets a stop and a start if that has
    /// changed.
    pub(super) fn refresh_member(&mut self, objects: &Objects, subjects: Subjects, subject: u32) {
        let Some(now) = subjects.capture(objects, subject) else { return };
        for at in 0..self.memberships(subjects, subject).len() {
            let Membership { observer, index } = self.memberships(subjects, subject)[at];
            let owner = &mut self.observers[observer];
            let before = mem::replace(&mut owner.members[index as usize], now);
            if owner.desc.watches_user_data && before.user_data != now.user_data {
                self.record_event(EventKind::Stop, observer, before);
                self.record_event(EventKind::Start, observer, now);
            }
        }
    }

    /// Takes a subject that is about to be removed out of every observer, with a removal event for each.
    pub(super) fn remove_subject(&mut self, subjects: Subjects, subject: u32) {
        for membership in self.memberships[subjects as usize].take(subject) {
            self.remove_member(membership, EventKind::Removal);
        }
    }

    /// Removes the members' back-references to the observer, which keeps its own list of them.
    pub(super) fn unlink_members(&mut self, observer: u32) {
        let owner = &self.observers[observer];
        for member in &owner.members {
            self.memberships[owner.desc.subjects as usize]
                .of_mut(member.slot)
                .retain(|membership| membership.observer != observer);
        }
    }

    /// Undoes `unlink_members`, and stops the members that were removed in between.
    pub(super) fn relink_members(&mut self, objects: &Objects, observer: u32) {
        let subjects = self.observers[observer].desc.subjects;
        for member in mem::take(&mut self.observers[observer].members) {
            if subjects.is_alive(objects, &member) {
                self.add_member(observer, member);
            } else {
                self.record_event(EventKind::Removal, observer, member);
            }
        }
    }

    pub(super) fn stop_all(&mut self, observer: u32) {
        self.unlink_members(observer);
        for member in mem::take(&mut self.observers[observer].members) {
            self.record_event(EventKind::Stop, observer, member);
        }
    }

    /// Sorts the pending events, and sends each to the outbox or the queue.
    pub(super) fn publish(&mut self, objects: &Objects) {
        self.pending_events.sort_unstable_by_key(|event| (event.kind, event.observer, event.subject.slot));
        for PendingEvent { kind, observer, subject } in self.pending_events.drain(..) {
            let desc = &self.observers[observer].desc;
            let (collider, body) = match desc.subjects {
                Subjects::Bodies => (None, Some(subject.handle())),
                Subjects::Colliders => {
                    let collider = objects.colliders.get(subject.handle());
                    (Some(subject.handle()), collider.and_then(|collider| objects.parent_handle(collider)))
                }
            };
            let (observer, ObserverMember { tags, user_data, .. }) =
                (self.observers.handle(observer), subject);
            let event = ObserverEvent { observer, key: desc.key, kind, collider, body, tags, user_data };
            if desc.has_callback { &mut self.outbox } else { &mut self.queue }.push(event);
        }
    }
}
