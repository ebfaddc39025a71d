//! Bringing members up to date: plan, review, apply.
//!
//! The review runs the predicates, which may read the world, so it changes nothing but its own [`Review`].

use std::mem;
use std::ops::ControlFlow;

use super::{ChangeFlags, Observer, ObserverHandle, Observers, Subjects};
use crate::arena::NO_SLOT;
use crate::collider::ColliderHandle;
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::tasks::{PerWorker, StandardFloatMode, Tasks};

/// The costs of looking up one moved body, and of a query apart from its hits, in units of one hit.
const LOOKUP_COST: usize = 2;
const QUERY_COST: usize = 8;
/// How many observers a thread queries at a time.
const GRAIN: usize = 16;

/// The predicates of all observers that have one.
pub type Predicates<'a> = &'a dyn Fn(ObserverHandle, ColliderHandle) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Outsider,
    /// A member that the query has not met yet.
    Unconfirmed,
    Matching,
}

/// One thread's share of a review.
#[derive(Default)]
struct Findings {
    /// Pairs of an observer and a subject whose membership is wrong. One may be found twice.
    flips: Vec<(u32, u32)>,
    /// By subject slot; all outsiders between queries.
    node_mask: Vec<Mark>,
}

/// Scratch memory for settling, and the findings on their way from the review to `apply`.
#[derive(Default)]
pub struct Review {
    /// Pairs of an observer and a subject that a change calls for testing.
    suspects: Vec<(u32, u32)>,
    /// Observers to query that have no predicate, so that any thread can do it.
    shared: Vec<u32>,
    findings: PerWorker<Findings>,
}

impl Observers {
    /// Decides which observers to query afresh, and which colliders to look up. `awake` are the awake bodies.
    pub(crate) fn plan(&mut self, objects: &Objects, awake: &OrderedSet) {
        if self.stepped && !self.querying_is_cheaper(objects, awake) {
            self.stepped = false;
            awake.iter().for_each(|&body| self.bodies.note(body, ChangeFlags::MOTION));
        }
        if self.stepped {
            for &observer in self.index.mobile.iter() {
                if self.observers[observer].follows_any(objects, awake) {
                    self.stale.insert(observer);
                }
            }
        }
        for (slot, aspects) in self.bodies.iter() {
            let Some(body) = objects.bodies.at(slot) else { continue };
            body.colliders.iter().for_each(|&collider| self.colliders.note(collider, aspects));
            if aspects.contains(ChangeFlags::POSE) {
                self.index.anchored.of(slot).iter().for_each(|&observer| _ = self.stale.insert(observer));
            }
        }
        for &observer in self.stale.iter() {
            self.index.place(observer, &self.observers[observer], objects);
        }
        self.index.bounded.rebuild_if_worn();
    }

    /// Whether to query for all observers that a step can affect, instead of looking up all that it moved.
    /// Finding out costs no more than the cheaper of the two.
    fn querying_is_cheaper(&self, objects: &Objects, awake: &OrderedSet) -> bool {
        let cost = |slot: u32| match &self.observers[slot] {
            // It is queried either way.
            observer if observer.follows_any(objects, awake) => 0,
            _ if self.index.is_unbounded(slot) => objects.colliders.len(),
            observer => QUERY_COST + observer.members.len().max(observer.desc.targets.len()),
        };
        let spend = |budget: usize, &slot: &u32| budget.checked_sub(cost(slot));
        self.index.mobile.iter().try_fold(LOOKUP_COST * awake.len(), spend).is_some()
    }

    /// Finds the memberships that no longer agree with the world.
    pub(crate) fn review(
        &self,
        objects: &Objects,
        awake: &OrderedSet,
        tasks: &Tasks,
        predicates: Predicates,
        Review { suspects, shared, findings }: &mut Review,
    ) {
        let own = &mut findings.first(1)[0].0;
        self.list_suspects(objects, suspects);
        self.test_suspects(objects, predicates, suspects, &mut own.flips);

        shared.clear();
        let mobile = if self.stepped { &self.index.mobile[..] } else { &[] };
        for &slot in self.stale.iter().chain(mobile.iter().filter(|&&slot| !self.stale.contains(slot))) {
            if !self.observers[slot].desc.has_predicate {
                shared.push(slot);
                continue;
            }
            self.query(objects, slot, own, |collider, is_member| {
                // A predicate's answer stands for as long as its collider and its observer are left alone.
                if self.stale.contains(slot) || awake.contains(objects.colliders[collider].parent) {
                    self.confirms(objects, predicates, slot, collider)
                } else {
                    is_member
                }
            });
        }
        tasks.for_each_block(shared.len(), GRAIN, findings, |findings, range| {
            // Else the answer could depend on whether the caller or a worker got the block.
            let _mode = StandardFloatMode::enter();
            shared[range].iter().for_each(|&slot| self.query(objects, slot, findings, |_, _| true));
        });
    }

    fn test_suspects(
        &self,
        objects: &Objects,
        predicates: Predicates,
        suspects: &[(u32, u32)],
        flips: &mut Vec<(u32, u32)>,
    ) {
        for group in suspects.chunk_by(|a, b| a.0 == b.0) {
            let slot = group[0].0;
            let observer = &self.observers[slot];
            let bound = observer.desc.selector.bind(objects, None);
            for &(_, subject) in group {
                let subjects = observer.desc.subjects;
                let is_member = self.seats(subjects, subject).iter().any(|seat| seat.observer == slot);
                let matches = |&collider: &u32| {
                    observer.may_target(objects.colliders.handle(collider))
                        && bound.matches(collider, if is_member { observer.desc.slack } else { 0.0 })
                        && self.confirms(objects, predicates, slot, collider)
                };
                let matches = match subjects {
                    Subjects::Colliders => matches(&subject),
                    Subjects::Bodies => objects.bodies[subject].colliders.iter().any(matches),
                };
                if matches != is_member {
                    flips.push((slot, subject));
                }
            }
        }
    }

    #[inline]
    fn confirms(&self, objects: &Objects, predicates: Predicates, observer: u32, collider: u32) -> bool {
        !self.observers[observer].desc.has_predicate
            || predicates(self.observers.handle(observer), objects.colliders.handle(collider))
    }

    /// Compares an observer's members with its selector's whole answer. `confirm` has the last word on a
    /// collider, and is told whether its subject is a member.
    fn query(
        &self,
        objects: &Objects,
        slot: u32,
        findings: &mut Findings,
        confirm: impl Fn(u32, bool) -> bool,
    ) {
        let Findings { node_mask, flips } = findings;
        let observer @ Observer { desc, members, .. } = &self.observers[slot];
        node_mask.resize(objects.colliders.slot_count().max(objects.bodies.slot_count()), Mark::Outsider);
        members.iter().for_each(|member| node_mask[member.slot as usize] = Mark::Unconfirmed);
        let first_flip = flips.len();

        let bound = desc.selector.bind(objects, None);
        let mut meet = |collider: u32| {
            let subject = desc.subjects.of(objects, collider);
            let Some(mark) = node_mask.get_mut(subject as usize) else { return };
            match *mark {
                Mark::Unconfirmed if confirm(collider, true) => {}
                Mark::Outsider
                    if (desc.slack == 0.0 || bound.matches(collider, 0.0)) && confirm(collider, false) =>
                {
                    flips.push((slot, subject));
                }
                _ => return,
            }
            *mark = Mark::Matching;
        };
        if desc.targets.is_empty() {
            _ = bound.each(desc.slack, |collider| {
                meet(collider);
                ControlFlow::Continue(())
            });
        } else {
            observer.live_targets(objects).filter(|&target| bound.matches(target, desc.slack)).for_each(meet);
        }

        flips[first_flip..].iter().for_each(|&(_, subject)| node_mask[subject as usize] = Mark::Outsider);
        for member in members {
            if mem::replace(&mut node_mask[member.slot as usize], Mark::Outsider) == Mark::Unconfirmed {
                flips.push((slot, member.slot));
            }
        }
    }

    /// Sorted, and without the observers that are queried afresh.
    fn list_suspects(&self, objects: &Objects, suspects: &mut Vec<(u32, u32)>) {
        suspects.clear();
        let mut suspect = |observer: u32, subject: u32, aspects: ChangeFlags| {
            let cares = self.observers[observer].interests.intersects(aspects);
            if cares && subject != NO_SLOT && !self.stale.contains(observer) {
                suspects.push((observer, subject));
            }
        };
        for (slot, aspects) in self.colliders.iter() {
            let Some(collider) = objects.colliders.at(slot) else { continue };
            let mut visit = |observer: u32| {
                suspect(observer, self.observers[observer].desc.subjects.of(objects, slot), aspects);
            };
            self.index.affected(slot, collider, aspects, &mut visit);
            let seats = self.seats(Subjects::Colliders, slot).iter();
            seats.chain(self.seats(Subjects::Bodies, collider.parent)).for_each(|seat| visit(seat.observer));
        }
        // A body may have lost the collider by which it matched.
        for (slot, aspects) in self.bodies.iter() {
            self.seats(Subjects::Bodies, slot).iter().for_each(|seat| suspect(seat.observer, slot, aspects));
        }
        suspects.sort_unstable();
        suspects.dedup();
    }

    /// Corrects what the review found, and reports it.
    pub(crate) fn apply(&mut self, objects: &Objects, review: &mut Review) {
        let mut last = None;
        review.findings.drain_sorted(
            |findings| &mut findings.flips,
            |(observer, subject)| {
                if last.replace((observer, subject)) != Some((observer, subject)) {
                    self.flip(objects, observer, subject);
                }
            },
        );
        let changes = [mem::take(&mut self.colliders), mem::take(&mut self.bodies)];
        for (subjects, changes) in [Subjects::Colliders, Subjects::Bodies].into_iter().zip(&changes) {
            for (slot, aspects) in changes.iter() {
                if aspects.intersects(ChangeFlags::TAGS | ChangeFlags::USER_DATA) {
                    self.revise(objects, subjects, slot);
                }
            }
        }
        [self.colliders, self.bodies] = changes;
        self.forget_edits();
        self.stale.clear();
        self.stepped = false;
        self.publish(objects);
    }
}
