//! Who is a member of what, in both directions, and the events that tell of it.

use std::mem;

use super::{ObserverHandle, Observers, Subjects};
use crate::arena::Handle;
use crate::body::{BodyHandle, UserData};
use crate::collider::ColliderHandle;
use crate::objects::Objects;

/// A subject as it was when it last matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub slot: u32,
    pub generation: u32,
    pub tags: u64,
    pub user_data: UserData,
}

impl Member {
    pub fn handle<T>(&self) -> Handle<T> {
        Handle::new(self.slot, self.generation)
    }
}

impl Subjects {
    /// The subject in `slot` as it is now, if there is one.
    fn look_at(self, objects: &Objects, slot: u32) -> Option<Member> {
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
        Some(Member { slot, generation, tags, user_data })
    }

    pub(super) fn still_has(self, objects: &Objects, member: &Member) -> bool {
        self.look_at(objects, member.slot).is_some_and(|now| now.generation == member.generation)
    }
}

/// Where an observer lists a subject among its members.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub observer: u32,
    place: u32,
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

/// An event that waits to be put in order.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    kind: EventKind,
    observer: u32,
    subject: Member,
}

impl Observers {
    #[inline]
    pub(super) fn seats(&self, subjects: Subjects, subject: u32) -> &[Seat] {
        self.seats[subjects as usize].of(subject)
    }

    fn draft(&mut self, kind: EventKind, observer: u32, subject: Member) {
        self.drafts.push(Draft { kind, observer, subject });
    }

    fn admit(&mut self, observer: u32, member: Member) {
        let host = &mut self.observers[observer];
        let seat = Seat { observer, place: host.members.len() as u32 };
        self.seats[host.desc.subjects as usize].of_mut(member.slot).push(seat);
        host.members.push(member);
    }

    /// The seat must have left its subject's list already.
    fn vacate(&mut self, Seat { observer, place }: Seat, kind: EventKind) {
        let host = &mut self.observers[observer];
        let member = host.members.swap_remove(place as usize);
        if let Some(moved) = host.members.get(place as usize) {
            let seats = self.seats[host.desc.subjects as usize].of_mut(moved.slot);
            seats.iter_mut().find(|seat| seat.observer == observer).expect("a member's seat").place = place;
        }
        self.draft(kind, observer, member);
    }

    /// Starts a subject that is no member, and stops one that is.
    pub(super) fn flip(&mut self, objects: &Objects, observer: u32, subject: u32) {
        let subjects = self.observers[observer].desc.subjects;
        let seats = self.seats[subjects as usize].of_mut(subject);
        if let Some(at) = seats.iter().position(|seat| seat.observer == observer) {
            let seat = seats.swap_remove(at);
            self.vacate(seat, EventKind::Stop);
        } else {
            let member = subjects.look_at(objects, subject).expect("a live subject");
            self.admit(observer, member);
            self.draft(EventKind::Start, observer, member);
        }
    }

    /// Brings what observers remember of a member up to date, and restarts it where user data is watched.
    pub(super) fn revise(&mut self, objects: &Objects, subjects: Subjects, subject: u32) {
        let Some(now) = subjects.look_at(objects, subject) else { return };
        for at in 0..self.seats(subjects, subject).len() {
            let Seat { observer, place } = self.seats(subjects, subject)[at];
            let host = &mut self.observers[observer];
            let before = mem::replace(&mut host.members[place as usize], now);
            if host.desc.watches_user_data && before.user_data != now.user_data {
                self.draft(EventKind::Stop, observer, before);
                self.draft(EventKind::Start, observer, now);
            }
        }
    }

    /// Stops a subject that is about to be removed, for every observer.
    pub(super) fn evict(&mut self, subjects: Subjects, subject: u32) {
        for seat in self.seats[subjects as usize].take(subject) {
            self.vacate(seat, EventKind::Removal);
        }
    }

    /// Has the members forget the observer, which still lists them.
    pub(super) fn unseat_all(&mut self, observer: u32) {
        let host = &self.observers[observer];
        for member in &host.members {
            self.seats[host.desc.subjects as usize]
                .of_mut(member.slot)
                .retain(|seat| seat.observer != observer);
        }
    }

    /// Undoes `unseat_all`, and stops the members that were removed in between.
    pub(super) fn reseat_all(&mut self, objects: &Objects, observer: u32) {
        let subjects = self.observers[observer].desc.subjects;
        for member in mem::take(&mut self.observers[observer].members) {
            if subjects.still_has(objects, &member) {
                self.admit(observer, member);
            } else {
                self.draft(EventKind::Removal, observer, member);
            }
        }
    }

    pub(super) fn stop_all(&mut self, observer: u32) {
        self.unseat_all(observer);
        for member in mem::take(&mut self.observers[observer].members) {
            self.draft(EventKind::Stop, observer, member);
        }
    }

    /// Puts the drafts in order, and sends each to the outbox or the queue.
    pub(super) fn publish(&mut self, objects: &Objects) {
        self.drafts.sort_unstable_by_key(|draft| (draft.kind, draft.observer, draft.subject.slot));
        for Draft { kind, observer, subject } in self.drafts.drain(..) {
            let desc = &self.observers[observer].desc;
            let (collider, body) = match desc.subjects {
                Subjects::Bodies => (None, Some(subject.handle())),
                Subjects::Colliders => {
                    let collider = objects.colliders.get(subject.handle());
                    (Some(subject.handle()), collider.and_then(|collider| objects.parent_handle(collider)))
                }
            };
            let (observer, Member { tags, user_data, .. }) = (self.observers.handle(observer), subject);
            let event = ObserverEvent { observer, key: desc.key, kind, collider, body, tags, user_data };
            if desc.has_callback { &mut self.outbox } else { &mut self.queue }.push(event);
        }
    }
}
