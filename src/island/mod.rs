//! Islands of touching or joined dynamic bodies, and sleep.
//!
//! Reads the step's touches and how long each body has been calm; writes which bodies are awake. An island
//! sleeps and wakes whole. Islands persist: a new touch merges two at once, while a lost one only marks its
//! island as frayed, to be split when that matters (Erin Catto, "Simulation Islands", 2023). A kinematic
//! body belongs to no island and sleeps by itself.

mod cache;
mod split;

pub use cache::IslandsCache;

use crate::arena::{Arena, NO_SLOT, SlotSet, grown_to};
use crate::body::Body;
use crate::contact::Touch;
use crate::joint::Tie;
use crate::math::Real;
use crate::reuse::reusing_clone;

/// How long every body of an island must stay calm before it sleeps, in seconds.
const TIME_TO_SLEEP: Real = 0.5;

#[derive(Clone, Copy)]
struct Member {
    island: u32,
    previous: u32,
    next: u32,
}

const OUTSIDER: Member = Member { island: NO_SLOT, previous: NO_SLOT, next: NO_SLOT };

#[derive(Clone, Copy)]
struct Island {
    first: u32,
    len: u32,
    /// The last step in which one of its bodies was not ready to sleep.
    restless_at: u32,
    /// The last step at which it was known to be in one piece.
    whole_at: u32,
}

#[derive(Default)]
pub struct Islands {
    islands: Arena<Island>,
    /// By body slot.
    members: Vec<Member>,
    /// By body slot: seconds for which it has been calm.
    calm_times: Vec<Real>,
    awake: SlotSet,
    awake_kinematic: SlotSet,
    /// Bodies woken since the pairs last heard.
    woken: SlotSet,
    /// Bodies that have woken or fallen asleep since it was last taken, while anyone wants to know.
    journal: Option<Vec<u32>>,
    /// Islands that have lost a touch or a body.
    frayed: SlotSet,
    step: u32,
    scratch: split::Scratch,
}

reusing_clone!(Islands {
    islands, members, calm_times, awake, awake_kinematic, woken, journal, frayed, step,
} scratch { scratch });

impl Islands {
    /// The dynamic and kinematic bodies that steps move.
    pub fn awake(&self) -> &SlotSet {
        &self.awake
    }

    pub fn awake_kinematic(&self) -> &SlotSet {
        &self.awake_kinematic
    }

    /// A number that the bodies of one island share.
    #[inline]
    pub fn island_of(&self, body: u32) -> u32 {
        self.members[body as usize].island
    }

    #[inline]
    pub fn has_island(&self, body: u32) -> bool {
        self.island_of(body) != NO_SLOT
    }

    /// For the phase that moves the awake bodies, which also times their calm.
    pub fn awake_and_calm_times(&mut self) -> (&SlotSet, &mut [Real]) {
        (&self.awake, &mut self.calm_times)
    }

    /// Takes in a body that is new, enabled again or of a new type.
    pub fn add(&mut self, slot: u32, body: &Body) {
        *grown_to(&mut self.members, slot, OUTSIDER) = OUTSIDER;
        *grown_to(&mut self.calm_times, slot, 0.0) = if body.sleeping { TIME_TO_SLEEP } else { 0.0 };
        if body.enabled && body.body_type.is_dynamic() {
            let island = self.new_island();
            self.enter(slot, island);
        }
        if body.is_awake() {
            self.list_as_awake(slot, body);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.awake.remove(slot);
        self.awake_kinematic.remove(slot);
        self.woken.remove(slot);
        let Member { island, previous, next } = std::mem::replace(&mut self.members[slot as usize], OUTSIDER);
        if island == NO_SLOT {
            return;
        }
        match previous {
            NO_SLOT => self.islands[island].first = next,
            _ => self.members[previous as usize].next = next,
        }
        if next != NO_SLOT {
            self.members[next as usize].previous = previous;
        }
        self.islands[island].len -= 1;
        if self.islands[island].len == 0 {
            self.free_island(island);
        } else {
            self.frayed.insert(island);
        }
    }

    /// Wakes the body's island. A strong wake also restarts the body's wait for sleep.
    #[inline]
    pub fn wake(&mut self, bodies: &mut Arena<Body>, slot: u32, strong: bool) {
        if strong {
            self.calm_times[slot as usize] = 0.0;
        }
        if !self.awake.contains(slot) {
            self.wake_sleeper(bodies, slot);
        }
    }

    fn wake_sleeper(&mut self, bodies: &mut Arena<Body>, slot: u32) {
        let mut member = self.first_of_island(slot);
        while member != NO_SLOT {
            let body = &mut bodies[member];
            if std::mem::take(&mut body.sleeping) {
                self.record(member);
            }
            if body.is_awake() {
                self.list_as_awake(member, body);
            }
            member = self.members[member as usize].next;
        }
    }

    /// Puts one body to sleep, apart from its island. An awake body that still touches it wakes it again.
    pub fn put_to_sleep(&mut self, body: &mut Body, slot: u32) {
        if body.body_type.is_fixed() {
            return;
        }
        body.stop();
        body.target = body.pose;
        if !body.sleeping {
            self.remove(slot);
            body.sleeping = true;
            self.add(slot, body);
        }
    }

    /// Hands over the bodies woken since the last call.
    pub fn take_woken(&mut self, mut visit: impl FnMut(u32)) {
        self.woken.iter().for_each(|&slot| visit(slot));
        self.woken.clear();
    }

    pub fn keep_journal(&mut self, keep: bool) {
        self.journal = keep.then(|| self.journal.take().unwrap_or_default());
    }

    /// Hands over the bodies that a wake or a step has woken or put to sleep. Some may be gone by now.
    pub fn take_journal(&mut self, visit: impl FnMut(u32)) {
        self.journal.iter_mut().flat_map(|journal| journal.drain(..)).for_each(visit);
    }

    fn record(&mut self, slot: u32) {
        if let Some(journal) = &mut self.journal {
            journal.push(slot);
        }
    }

    /// Puts two dynamic bodies in one island, which is awake if they were apart.
    #[inline]
    pub fn join(&mut self, bodies: &mut Arena<Body>, a: u32, b: u32) {
        if self.island_of(a) != self.island_of(b) {
            self.wake(bodies, a, false);
            self.wake(bodies, b, false);
            self.merge(self.island_of(a), self.island_of(b));
        }
    }

    /// Wakes and merges as these touches demand.
    pub fn connect(&mut self, bodies: &mut Arena<Body>, touches: &[Touch]) {
        for touch in touches {
            let [a, b] = touch.bodies;
            if touch.joins_dynamic_bodies() {
                self.join(bodies, a, b);
            }
            let carries =
                |side: usize| touch.body_types[side].is_kinematic() && bodies[touch.bodies[side]].is_moving();
            if touch.driven || carries(0) || carries(1) {
                self.wake(bodies, touch.dynamic_body(), true);
            }
        }
    }

    /// Notes that the body has lost a touch or a joint with another dynamic body.
    pub fn fray(&mut self, body: u32) {
        let island = self.island_of(body);
        if island != NO_SLOT {
            self.frayed.insert(island);
        }
    }

    /// Ends a step: puts to sleep whatever has been calm for long enough. It needs all of the step's touches and ties.
    pub fn settle(&mut self, bodies: &mut Arena<Body>, touches: &[Touch], ties: &[Tie]) {
        self.step = self.step.wrapping_add(1);
        let any_ready = self.awake.iter().any(|&slot| self.is_ready(slot));
        if any_ready {
            self.mark_restless();
        }
        if self.split_frayed(touches, ties, any_ready) && any_ready {
            self.mark_restless();
        }
        if !any_ready {
            return;
        }
        // From the back, so that a removal moves only bodies already seen.
        for place in (0..self.awake.len()).rev() {
            let slot = self.awake[place];
            let island = self.island_of(slot);
            if self.is_ready(slot) && (island == NO_SLOT || self.islands[island].restless_at != self.step) {
                self.awake.remove(slot);
                self.awake_kinematic.remove(slot);
                bodies[slot].sleeping = true;
                bodies[slot].stop();
                self.record(slot);
            }
        }
    }

    /// Whether the body has been calm for long enough to sleep.
    #[inline]
    pub fn is_ready(&self, slot: u32) -> bool {
        self.calm_times[slot as usize] >= TIME_TO_SLEEP
    }

    fn mark_restless(&mut self) {
        for &slot in self.awake.iter() {
            let island = self.island_of(slot);
            if !self.is_ready(slot) && island != NO_SLOT {
                self.islands[island].restless_at = self.step;
            }
        }
    }

    fn list_as_awake(&mut self, slot: u32, body: &Body) {
        self.awake.insert(slot);
        self.woken.insert(slot);
        if body.body_type.is_kinematic() {
            self.awake_kinematic.insert(slot);
        }
    }

    /// The body itself, if it is in no island.
    fn first_of_island(&self, body: u32) -> u32 {
        self.islands.at(self.island_of(body)).map_or(body, |island| island.first)
    }

    fn new_island(&mut self) -> u32 {
        let restless_at = self.step.wrapping_sub(1);
        self.islands.insert(Island { first: NO_SLOT, len: 0, restless_at, whole_at: self.step }).slot
    }

    fn free_island(&mut self, island: u32) {
        self.islands.remove(island);
        self.frayed.remove(island);
    }

    fn enter(&mut self, slot: u32, island: u32) {
        let next = std::mem::replace(&mut self.islands[island].first, slot);
        self.islands[island].len += 1;
        self.members[slot as usize] = Member { island, previous: NO_SLOT, next };
        if next != NO_SLOT {
            self.members[next as usize].previous = slot;
        }
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (larger, smaller) = if self.islands[a].len >= self.islands[b].len { (a, b) } else { (b, a) };
        let mut member = self.islands[smaller].first;
        while member != NO_SLOT {
            let next = self.members[member as usize].next;
            self.enter(member, larger);
            member = next;
        }
        if self.frayed.contains(smaller) {
            self.frayed.insert(larger);
        }
        self.free_island(smaller);
    }

    /// Panics unless the lists agree with each other and with the bodies.
    pub fn validate(&self, bodies: &Arena<Body>) {
        for (handle, body) in bodies.iter() {
            let slot = handle.slot;
            assert_eq!(self.awake.contains(slot), body.is_awake());
            assert_eq!(self.awake_kinematic.contains(slot), body.is_awake() && body.body_type.is_kinematic());
            assert_eq!(self.island_of(slot) != NO_SLOT, body.enabled && body.body_type.is_dynamic());
            assert_eq!(body.sleeping, bodies[self.first_of_island(slot)].sleeping, "an island sleeps whole");
        }
        for (handle, island) in self.islands.iter() {
            let (mut previous, mut member, mut len) = (NO_SLOT, island.first, 0);
            while member != NO_SLOT {
                let links = self.members[member as usize];
                assert_eq!((links.island, links.previous), (handle.slot, previous));
                (previous, member, len) = (member, links.next, len + 1);
            }
            assert!(len == island.len && len > 0);
        }
    }
}
