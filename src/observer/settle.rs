//! Settling: bringing every observer's members up to date, in three stages (plan, review, apply).
//!
//! The review runs the predicates, which may read the world, so it changes nothing but its own [`ObserverReview`].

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
enum MatchState {
    NonMember,
    /// A member that the query has not found yet.
    Unconfirmed,
    Matching,
}

/// One thread's results and scratch memory for a review.
#[derive(Default)]
struct ReviewResults {
    /// Pairs of an observer and a subject whose membership is wrong. One may be found twice.
    toggles: Vec<(u32, u32)>,
    /// By subject slot; all `NonMember` between queries.
    marks: Vec<MatchState>,
}

/// Scratch memory for settling. It also carries the review's results to `apply`.
#[derive(Default)]
pub struct ObserverReview {
    /// Pairs of an observer and a subject that must be tested because of a change.
    candidates: Vec<(u32, u32)>,
    /// Observers to query that have no predicate, so that any thread can do it.
    shared: Vec<u32>,
    results: PerWorker<ReviewResults>,
}

impl Observers {
    /// Decides which observers to query afresh, and which colliders to look up. `awake` are the awake bodies.
    pub(crate) fn plan(&mut self, objects: &Objects, awake: &OrderedSet) {
        if self.stepped && !self.querying_is_cheaper(objects, awake) {
            self.stepped = false;
            awake.iter().for_each(|&body| self.bodies.note(body, ChangeFlags::MOTION));
        }
        if self.stepped {
            for &observer in self.index.step_dependent.iter() {
                if self.observers[observer].follows_any(objects, awake) {
                    self.stale.insert(observer);
                }
            }
        }
        for (slot, flags) in self.bodies.iter() {
            let Some(body) = objects.bodies.at(slot) else { continue };
            body.colliders.iter().for_each(|&collider| self.colliders.note(collider, flags));
            if flags.contains(ChangeFlags::POSE) {
                self.index.anchored.of(slot).iter().for_each(|&observer| _ = self.stale.insert(observer));
            }
        }
        for &observer in self.stale.iter() {
            self.index.update_bounds(observer, &self.observers[observer], objects);
        }
        self.index.bounded.rebuild_if_degraded();
    }

    /// Whether it is cheaper to rerun the query of every observer that a step can affect than to look up every body
    /// that the step moved. Deciding costs no more than the cheaper of the two.
    fn querying_is_cheaper(&self, objects: &Objects, awake: &OrderedSet) -> bool {
        let cost = |slot: u32| match &self.observers[slot] {
            // This observer is queried either way.
            observer if observer.follows_any(objects, awake) => 0,
            _ if self.index.is_unbounded(slot) => objects.colliders.len(),
            observer => QUERY_COST + observer.members.len().max(observer.desc.targets.len()),
        };
        let spend = |budget: usize, &slot: &u32| budget.checked_sub(cost(slot));
        self.index.step_dependent.iter().try_fold(LOOKUP_COST * awake.len(), spend).is_some()
    }

    /// Finds the memberships that no longer agree with the world.
    pub(crate) fn review(
        &self,
        objects: &Objects,
        awake: &OrderedSet,
        tasks: &Tasks,
        predicates: Predicates,
        ObserverReview { candidates, shared, results }: &mut ObserverReview,
    ) {
        let own = &mut results.first(1)[0].0;
        self.list_candidates(objects, candidates);
        self.test_candidates(objects, predicates, candidates, &mut own.toggles);

        shared.clear();
        let step_dependent = if self.stepped { &self.index.step_dependent[..] } else { &[] };
        for &slot in
            self.stale.iter().chain(step_dependent.iter().filter(|&&slot| !self.stale.contains(slot)))
        {
            if !self.observers[slot].desc.has_predicate {
                shared.push(slot);
                continue;
            }
            self.query(objects, slot, own, |collider, is_member| {
                // A predicate's answer stays valid until its collider or its observer changes.
                if self.stale.contains(slot) || awake.contains(objects.colliders[collider].parent) {
                    self.confirms(objects, predicates, slot, collider)
                } else {
                    is_member
                }
            });
        }
        tasks.for_each_block(shared.len(), GRAIN, results, |results, range| {
            // Otherwise the answer could depend on whether the caller or a worker got the block.
            let _mode = StandardFloatMode::enter();
            shared[range].iter().for_each(|&slot| self.query(objects, slot, results, |_, _| true));
        });
    }

    fn test_candidates(
        &self,
        objects: &Objects,
        predicates: Predicates,
        candidates: &[(u32, u32)],
        toggles: &mut Vec<(u32, u32)>,
    ) {
        for group in candidates.chunk_by(|a, b| a.0 == b.0) {
            let slot = group[0].0;
            let observer = &self.observers[slot];
            let bound = observer.desc.selector.bind(objects, None);
            for &(_, subject) in group {
                let subjects = observer.desc.subjects;
                let is_member =
                    self.memberships(subjects, subject).iter().any(|membership| membership.observer == slot);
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
                    toggles.push((slot, subject));
                }
            }
        }
    }

    #[inline]
    fn confirms(&self, objects: &Objects, predicates: Predicates, observer: u32, collider: u32) -> bool {
        !self.observers[observer].desc.has_predicate
            || predicates(self.observers.handle(observer), objects.colliders.handle(collider))
    }

    /// Runs an observer's selector and compares the result with its members. `confirm` makes the final decision on
    /// each collider, and is told whether that collider's subject is a member.
    fn query(
        &self,
        objects: &Objects,
        slot: u32,
        results: &mut ReviewResults,
        confirm: impl Fn(u32, bool) -> bool,
    ) {
        let ReviewResults { marks, toggles } = results;
        let observer @ Observer { desc, members, .. } = &self.observers[slot];
        marks.resize(objects.colliders.slot_count().max(objects.bodies.slot_count()), MatchState::NonMember);
        members.iter().for_each(|member| marks[member.slot as usize] = MatchState::Unconfirmed);
        let first_toggle = toggles.len();

        let bound = desc.selector.bind(objects, None);
        let mut visit_hit = |collider: u32| {
            let subject = desc.subjects.of(objects, collider);
            let Some(mark) = marks.get_mut(subject as usize) else { return };
            match *mark {
                MatchState::Unconfirmed if confirm(collider, true) => {}
                MatchState::NonMember
                    if (desc.slack == 0.0 || bound.matches(collider, 0.0)) && confirm(collider, false) =>
                {
                    toggles.push((slot, subject));
                }
                _ => return,
            }
            *mark = MatchState::Matching;
        };
        if desc.targets.is_empty() {
            _ = bound.each(desc.slack, |collider| {
                visit_hit(collider);
                ControlFlow::Continue(())
            });
        } else {
            observer
                .live_targets(objects)
                .filter(|&target| bound.matches(target, desc.slack))
                .for_each(visit_hit);
        }

        toggles[first_toggle..]
            .iter()
            .for_each(|&(_, subject)| marks[subject as usize] = MatchState::NonMember);
        for member in members {
            if mem::replace(&mut marks[member.slot as usize], MatchState::NonMember)
                == MatchState::Unconfirmed
            {
                toggles.push((slot, member.slot));
            }
        }
    }

    /// Lists the (observer, subject) pairs to test, sorted. Skips the observers that are queried afresh.
    fn list_candidates(&self, objects: &Objects, candidates: &mut Vec<(u32, u32)>) {
        candidates.clear();
        let mut add_candidate = |observer: u32, subject: u32, flags: ChangeFlags| {
            let cares = self.observers[observer].interests.intersects(flags);
            if cares && subject != NO_SLOT && !self.stale.contains(observer) {
                candidates.push((observer, subject));
            }
        };
        for (slot, flags) in self.colliders.iter() {
            let Some(collider) = objects.colliders.at(slot) else { continue };
            let mut visit = |observer: u32| {
                add_candidate(observer, self.observers[observer].desc.subjects.of(objects, slot), flags);
            };
            self.index.affected(slot, collider, flags, &mut visit);
            let memberships = self.memberships(Subjects::Colliders, slot).iter();
            memberships
                .chain(self.memberships(Subjects::Bodies, collider.parent))
                .for_each(|membership| visit(membership.observer));
        }
        // A body may have lost the collider by which it matched.
        for (slot, flags) in self.bodies.iter() {
            self.memberships(Subjects::Bodies, slot)
                .iter()
                .for_each(|membership| add_candidate(membership.observer, slot, flags));
        }
        candidates.sort_unstable();
        candidates.dedup();
    }

    /// Applies the membership changes that the review found, and publishes their events.
    pub(crate) fn apply(&mut self, objects: &Objects, review: &mut ObserverReview) {
        let mut last = None;
        review.results.drain_sorted(
            |results| &mut results.toggles,
            |(observer, subject)| {
                if last.replace((observer, subject)) != Some((observer, subject)) {
                    self.toggle_membership(objects, observer, subject);
                }
            },
        );
        let changes = [mem::take(&mut self.colliders), mem::take(&mut self.bodies)];
        for (subjects, changes) in [Subjects::Colliders, Subjects::Bodies].into_iter().zip(&changes) {
            for (slot, flags) in changes.iter() {
                if flags.intersects(ChangeFlags::TAGS | ChangeFlags::USER_DATA) {
                    self.refresh_member(objects, subjects, slot);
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
