//! Islands of touching or joined dynamic bodies, and sleep.
//!
//! Reads the step's contact edges and the sleep timers; writes which bodies are awake. An island sleeps and wakes
//! whole. Islands persist: a new contact edge merges two at once, while a lost one only flags its island, which is
//! split when that matters (Erin Catto, "Simulation Islands", 2023). A kinematic body belongs to no island and sleeps
//! by itself.

mod cache;
mod sleep_timers;
mod split;

pub use cache::IslandsCache;
pub use sleep_timers::SleepTimers;

use crate::arena::{Arena, NO_SLOT, SlotSet};
use crate::body::Body;
use crate::contact::ContactEdge;
use crate::error::Result;
use crate::joint::JointEdge;
use crate::journal::{Journaled, rewind};
use crate::memory::Reserve;
use crate::ordered_set::OrderedSet;
use crate::tasks::{Marks, Tasks};

pub const MAX_SUBSTEP_LEVEL: u8 = 3;

/// How many more substeps the solver gives an island: at level n, n + 1 times as many. A merge takes the larger
/// island's, and the pieces of a split inherit it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SubstepLevel {
    /// Whether Gauss-Seidel sweeps have failed on a net of the island's joints, which is then worth a direct solve.
    pub has_strained_net: bool,
    pub level: u8,
    /// How much longer the level must be kept, in 240ths of a second.
    pub hold: u8,
    /// Rises while one of its jointed bodies is deep in another movable body, and falls while none is. In the same unit.
    pub wedged_time: u16,
}

/// A body's node in its island's doubly linked list.
#[derive(Clone, Copy)]
struct IslandNode {
    island: u32,
    previous: u32,
    next: u32,
}

const NO_ISLAND: IslandNode = IslandNode { island: NO_SLOT, previous: NO_SLOT, next: NO_SLOT };

#[derive(Clone, Copy)]
struct Island {
    first: u32,
    len: u32,
    /// The last step in which one of its bodies was not ready to sleep.
    last_active_step: u32,
    /// The last step at which the island was known to be connected.
    last_connected_step: u32,
    substep_level: SubstepLevel,
}

#[derive(Default)]
pub struct Islands {
    islands: Arena<Island>,
    /// By body slot.
    nodes: Journaled<IslandNode>,
    timers: sleep_timers::SleepTimerTable,
    /// The awake bodies. Their order sets the order of the joints in the solver.
    awake: OrderedSet,
    awake_kinematic: SlotSet,
    /// Bodies that have woken and whose pairs are yet to be activated.
    woken: OrderedSet,
    /// Bodies that have woken or fallen asleep since `take_journal`. `None` while no journal is kept.
    journal: Option<Vec<u32>>,
    /// Islands that have lost a contact edge, a joint or a body.
    needs_split: SlotSet,
    step: u32,
    scratch: split::SplitScratch,
    marks: Marks,
}

rewind!(Islands { islands, nodes, timers, awake, awake_kinematic, woken, needs_split } copied { journal, step } scratch { scratch, marks });

impl Islands {
    /// The dynamic and kinematic bodies that steps move.
    pub fn awake(&self) -> &OrderedSet {
        &self.awake
    }

    /// Closes the gaps that removals have left among the awake bodies, so that they can be read as a slice.
    pub fn compact(&mut self) {
        self.awake.compact();
    }

    pub fn awake_kinematic(&self) -> &SlotSet {
        &self.awake_kinematic
    }

    /// A number that the bodies of one island share.
    #[inline]
    pub fn island_of(&self, body: u32) -> u32 {
        self.nodes[body as usize].island
    }

    #[inline]
    pub fn has_island(&self, body: u32) -> bool {
        self.island_of(body) != NO_SLOT
    }

    #[inline]
    pub fn substep_level(&self, island: u32) -> SubstepLevel {
        self.islands[island].substep_level
    }

    #[inline]
    pub fn set_substep_level(&mut self, island: u32, level: SubstepLevel) {
        self.islands[island].substep_level = level;
    }

    /// For the phase that moves the awake bodies, which also advances their sleep timers.
    pub fn awake_and_sleep_timers(&mut self) -> (&[u32], SleepTimers<'_>) {
        (self.awake.as_slice(), self.timers.timers(self.awake.as_slice()))
    }

    /// How many bodies the largest island has.
    pub fn largest_len(&self) -> usize {
        self.islands.iter().map(|(_, island)| island.len as usize).max().unwrap_or(0)
    }

    /// Takes in a body that is new, enabled again or of a new type.
    pub fn add(&mut self, slot: u32, body: &Body) {
        *self.nodes.grown_to(slot, NO_ISLAND) = NO_ISLAND;
        self.timers.add(slot, body.sleeping);
        if body.enabled && body.body_type.is_dynamic() {
            let island = self.new_island(SubstepLevel::default());
            self.link_body(slot, island);
        }
        if body.is_awake() {
            self.list_as_awake(slot, body);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.awake.remove(slot);
        self.awake_kinematic.remove(slot);
        self.woken.remove(slot);
        let IslandNode { island, previous, next } =
            std::mem::replace(&mut self.nodes[slot as usize], NO_ISLAND);
        if island == NO_SLOT {
            return;
        }
        match previous {
            NO_SLOT => self.islands[island].first = next,
            _ => self.nodes[previous as usize].next = next,
        }
        if next != NO_SLOT {
            self.nodes[next as usize].previous = previous;
        }
        self.islands[island].len -= 1;
        if self.islands[island].len == 0 {
            self.free_island(island);
        } else {
            self.needs_split.insert(island);
        }
    }

    /// Wakes the body's island. A strong wake also resets the body's sleep timer.
    #[inline]
    pub fn wake(&mut self, bodies: &mut Arena<Body>, slot: u32, strong: bool) {
        if strong {
            self.timers.restart(slot);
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
            member = self.nodes[member as usize].next;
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

    /// Wakes and merges the islands that these contact edges connect.
    pub fn connect(&mut self, bodies: &mut Arena<Body>, contact_edges: &[ContactEdge], tasks: &Tasks) {
        // Islands only merge here, so an edge that lies within one now will still do so at its turn.
        let nodes = &*self.nodes;
        let may_act = |edge: &ContactEdge| {
            let [a, b] = edge.bodies.map(|body| body as usize);
            edge.driven
                | match edge.joins_dynamic_bodies() {
                    true => nodes[a].island != nodes[b].island,
                    false => edge.body_types[0].is_kinematic() | edge.body_types[1].is_kinematic(),
                }
        };
        let mut marks = std::mem::take(&mut self.marks);
        for index in
            marks.filter(tasks, contact_edges.len(), |range| contact_edges[range].iter().map(may_act))
        {
            let edge = &contact_edges[index];
            let [a, b] = edge.bodies;
            if edge.joins_dynamic_bodies() {
                self.join(bodies, a, b);
            }
            let carries =
                |side: usize| edge.body_types[side].is_kinematic() && bodies[edge.bodies[side]].is_moving();
            if edge.driven || carries(0) || carries(1) {
                self.wake(bodies, edge.dynamic_body(), true);
            }
        }
        self.marks = marks;
    }

    /// Notes that the body has lost a contact edge or a joint with another dynamic body.
    pub fn request_split(&mut self, body: u32) {
        let island = self.island_of(body);
        if island != NO_SLOT {
            self.needs_split.insert(island);
        }
    }

    /// Ends a step: puts to sleep whatever has been at rest for long enough. Needs all of the step's contact and joint
    /// edges, and the pairs of bodies that soft bodies link.
    pub fn settle(
        &mut self,
        bodies: &mut Arena<Body>,
        contact_edges: &[ContactEdge],
        joint_edges: &[JointEdge],
        soft_links: &[[u32; 2]],
    ) {
        self.step = self.step.wrapping_add(1);
        let any_ready = self.awake.iter().any(|&slot| self.is_ready(slot));
        if any_ready {
            self.mark_active_islands();
        }
        if self.split_requested(contact_edges, (joint_edges, soft_links), any_ready) && any_ready {
            self.mark_active_islands();
        }
        if !any_ready {
            return;
        }
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|slot| {
            let island = self.island_of(slot);
            let sleeps = self.is_ready(slot)
                && (island == NO_SLOT || self.islands[island].last_active_step != self.step);
            if sleeps {
                self.awake_kinematic.remove(slot);
                bodies[slot].sleeping = true;
                bodies[slot].stop();
                self.record(slot);
            }
            !sleeps
        });
        self.awake = awake;
    }

    /// Whether the body has been at rest for long enough to sleep.
    #[inline]
    pub fn is_ready(&self, slot: u32) -> bool {
        self.timers.is_ready(slot)
    }

    fn mark_active_islands(&mut self) {
        for &slot in self.awake.iter() {
            let island = self.island_of(slot);
            if !self.is_ready(slot) && island != NO_SLOT {
                self.islands[island].last_active_step = self.step;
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

    /// The first body of this body's island, or the body itself if it is in no island.
    /// Whether no other dynamic body touches it or is joined to it.
    pub fn is_alone(&self, body: u32) -> bool {
        self.first_of_island(body) == body && self.nodes[body as usize].next == NO_SLOT
    }

    fn first_of_island(&self, body: u32) -> u32 {
        self.islands.at(self.island_of(body)).map_or(body, |island| island.first)
    }

    fn new_island(&mut self, substep_level: SubstepLevel) -> u32 {
        let last_active_step = self.step.wrapping_sub(1);
        self.islands
            .insert(Island {
                first: NO_SLOT,
                len: 0,
                last_active_step,
                last_connected_step: self.step,
                substep_level,
            })
            .slot
    }

    fn free_island(&mut self, island: u32) {
        self.islands.remove(island);
        self.needs_split.remove(island);
    }

    fn link_body(&mut self, slot: u32, island: u32) {
        let next = std::mem::replace(&mut self.islands[island].first, slot);
        self.islands[island].len += 1;
        self.nodes[slot as usize] = IslandNode { island, previous: NO_SLOT, next };
        if next != NO_SLOT {
            self.nodes[next as usize].previous = slot;
        }
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (larger, smaller) = if self.islands[a].len >= self.islands[b].len { (a, b) } else { (b, a) };
        let mut member = self.islands[smaller].first;
        while member != NO_SLOT {
            let next = self.nodes[member as usize].next;
            self.link_body(member, larger);
            member = next;
        }
        if self.needs_split.contains(smaller) {
            self.needs_split.insert(larger);
        }
        let [first, second] = [a, b].map(|island| (self.islands[island].len, self.substep_level(island)));
        let has_strained_net = first.1.has_strained_net || second.1.has_strained_net;
        self.set_substep_level(larger, SubstepLevel { has_strained_net, ..first.max(second).1 });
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
                let links = self.nodes[member as usize];
                assert_eq!((links.island, links.previous), (handle.slot, previous));
                (previous, member, len) = (member, links.next, len + 1);
            }
            assert!(len == island.len && len > 0);
        }
    }
}

impl Reserve for Islands {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        self.islands.reserve_for(len)?;
        self.nodes.reserve_for(len)?;
        self.timers.reserve_for(len)?;
        self.awake.reserve_for(len)?;
        self.woken.reserve_for(len)?;
        self.awake_kinematic.reserve_for(len)?;
        self.needs_split.reserve_for(len)
    }
}
