//! Finding the light bodies that a heavy one squeezes, and gathering them into presses.
//!
//! A push is followed from each heavy body, through lighter ones, along the contacts that face its way. It
//! squeezes those bodies from which it reaches a backing: something immovable, or another heavy body. So
//! neither the cargo on a raft nor the boxes beside a crate are taken.

use super::matrix::MOST_BODIES;
use crate::arena::{NO_SLOT, root_of};
use crate::math::{Extremes, Real, Vector};
use crate::solver::Shared;
use crate::solver::colouring::{Contact, WORLD};
use crate::solver::survey::Survey;

/// Batches carry a body up to this many times as heavy as those beneath it.
const SAFE_RATIO: Real = 4.0;
/// In a heap too large for one press, this dearer solver could be wanted all over. There it is kept for higher
/// ratios, for so many of the heaviest bodies, and until about so many bodies are in presses.
const CROWD_RATIO: Real = 32.0;
const MOST_HEAVY_IN_CROWD: usize = 32;
const MOST_SQUEEZED_IN_CROWD: usize = 32;
/// A push that reaches many bodies spreads its load, and would make a costly press. So the ratio must also
/// pass this much for each of them.
const RATIO_PER_BODY: Real = 0.5;
/// A push passes through a body that is lighter by this factor, so a stack that grows by degrees is found too.
const PASSING_RATIO: Real = 1.5;
/// The least cosine between the normals by which a push enters a body and leaves it.
const LEAST_ALIGNMENT: Real = 0.2;

#[derive(Clone, Copy)]
struct Mark {
    /// The first end on this body. An end is twice a contact's place, plus the side.
    first_end: u32,
    /// The last heavy body whose push reached it, and the last that found it backed.
    reached_by: u32,
    backed_for: u32,
    /// For the root of a set: how many bodies it has.
    size: u32,
}

/// Dynamic bodies that touch each other.
#[derive(Clone, Copy)]
struct Heap {
    bodies: usize,
    least_mass: Real,
    /// How many of its heavy bodies have been followed, and how many bodies they have brought into presses.
    examined: usize,
    squeezed: usize,
}

/// The tables are by body number, unless they say otherwise.
#[derive(Default)]
pub(super) struct Search {
    /// Zero for what nothing moves.
    pub masses: Vec<Real>,
    marks: Vec<Mark>,
    /// For union-find.
    sets: Vec<u32>,
    /// The same for heaps, each of which is kept at its root.
    heap_sets: Vec<u32>,
    heaps: Vec<Heap>,
    /// By end: the next on the same body, and the last heavy body whose push left by it.
    ends: Vec<(u32, u32)>,
    heavy: Vec<u32>,
    /// The ends by which the current push leaves a body.
    exits: Vec<u32>,
    /// For each of those: the squared distance from the push's line to the body beyond it.
    offsets: Vec<Real>,
}

/// The body at an end, or `WORLD` if the contact cannot move it.
fn body_at(contacts: &[Contact], end: u32) -> u32 {
    let (contact, side) = (&contacts[end as usize / 2], end as usize % 2);
    if contact.yields[side] { contact.bodies[side] } else { WORLD }
}

/// # Safety
/// Nothing is writing the contacts' patches.
unsafe fn outwards(contacts: &[Contact], end: u32) -> Vector {
    // SAFETY: passed on to the caller.
    unsafe { (*contacts[end as usize / 2].patch).normal() * [1.0, -1.0][end as usize % 2] }
}

impl Search {
    /// Returns whether there may be a press. `slots` are the group's bodies. A crowd is a job of one large island.
    ///
    /// # Safety
    /// The contacts are of a job that is about to run.
    pub unsafe fn run(
        &mut self,
        shared: &Shared,
        slots: &[u32],
        survey: &Survey,
        contacts: &[Contact],
        is_crowd: bool,
    ) -> bool {
        // This only skips searches that would find nothing, rounding included, so the job's other islands
        // change no result.
        if survey.mass_ratio < 0.999 * if is_crowd { CROWD_RATIO } else { SAFE_RATIO } {
            return false;
        }
        self.masses.clear();
        self.masses.extend(
            survey.inverse_masses.iter().map(|&inverse| if inverse == 0.0 { 0.0 } else { 1.0 / inverse }),
        );
        self.link(contacts);
        let Self { masses, heavy, heaps, heap_sets, .. } = self;
        let is_crowded = |heap: &Heap| is_crowd || heap.bodies > MOST_BODIES;
        heavy.clear();
        heavy.extend((0..slots.len() as u32).filter(|&body| {
            let heap = &heaps[root_of(heap_sets, body) as usize];
            masses[body as usize] > heap.least_mass * if is_crowded(heap) { CROWD_RATIO } else { SAFE_RATIO }
        }));
        heavy.sort_unstable_by(|&a, &b| masses[b as usize].total_cmp(&masses[a as usize]).then(a.cmp(&b)));
        // SAFETY: no body of this job has begun to move.
        let center_of = |body: u32| unsafe { shared.body(slots[body as usize]) }.center_of_mass;
        let mut found = false;
        for place in 0..self.heavy.len() {
            let heavy = self.heavy[place];
            let own = root_of(&mut self.heap_sets, heavy) as usize;
            let heap = &mut self.heaps[own];
            if is_crowded(heap)
                && (heap.examined >= MOST_HEAVY_IN_CROWD || heap.squeezed >= MOST_SQUEEZED_IN_CROWD)
            {
                continue;
            }
            heap.examined += 1;
            let safe_ratio = if is_crowded(heap) { CROWD_RATIO } else { SAFE_RATIO };
            // SAFETY: passed on to the caller.
            let reached = unsafe { self.follow_push(heavy, contacts, center_of) };
            if self.squeezes(heavy, safe_ratio.greater(RATIO_PER_BODY * reached as Real), contacts) {
                self.heaps[own].squeezed += self.gather(heavy, contacts);
                found = true;
            }
        }
        found
    }

    fn link(&mut self, contacts: &[Contact]) {
        let unmarked = Mark { first_end: NO_SLOT, reached_by: WORLD, backed_for: WORLD, size: 1 };
        self.marks.clear();
        self.marks.resize(self.masses.len(), unmarked);
        self.sets.clear();
        self.sets.extend(0..self.masses.len() as u32);
        self.ends.clear();
        for end in 0..2 * contacts.len() as u32 {
            let first = &mut self.marks[body_at(contacts, end) as usize].first_end;
            self.ends.push((std::mem::replace(first, end), WORLD));
        }

        self.heap_sets.clone_from(&self.sets);
        for contact in contacts.iter().filter(|contact| contact.dynamic == [true; 2]) {
            let [a, b] = contact.bodies.map(|body| root_of(&mut self.heap_sets, body));
            self.heap_sets[a.max(b) as usize] = a.min(b);
        }
        self.heaps.clear();
        self.heaps.resize(
            self.masses.len(),
            Heap { bodies: 0, least_mass: Real::INFINITY, examined: 0, squeezed: 0 },
        );
        for (body, &mass) in (0..).zip(&self.masses).filter(|(_, mass)| **mass > 0.0) {
            let heap = &mut self.heaps[root_of(&mut self.heap_sets, body) as usize];
            (heap.bodies, heap.least_mass) = (heap.bodies + 1, heap.least_mass.lesser(mass));
        }
    }

    fn is_backing(&self, body: u32, heavy: u32) -> bool {
        let mass = self.masses[body as usize];
        body != heavy && (mass == 0.0 || mass * PASSING_RATIO > self.masses[heavy as usize])
    }

    fn is_backed(&self, body: u32, heavy: u32) -> bool {
        self.marks[body as usize].backed_for == heavy || self.is_backing(body, heavy)
    }

    /// Queues those of a body's ends that the push has not left by yet, and that `admits`.
    fn leave(&mut self, body: u32, heavy: u32, admits: impl Fn(&Self, u32) -> bool) {
        let mut end = self.marks[body as usize].first_end;
        while end != NO_SLOT {
            if self.ends[end as usize].1 != heavy && admits(self, end) {
                self.ends[end as usize].1 = heavy;
                self.exits.push(end);
            }
            end = self.ends[end as usize].0;
        }
    }

    /// Returns how many bodies it reached. Those nearest its line come first, so that in a pile too large for a
    /// press it still finds a column that goes down to the ground.
    unsafe fn follow_push(
        &mut self,
        heavy: u32,
        contacts: &[Contact],
        center_of: impl Fn(u32) -> Vector,
    ) -> usize {
        // SAFETY: passed on to the caller.
        let outwards = |end| unsafe { outwards(contacts, end) };
        self.exits.clear();
        self.leave(heavy, heavy, |search, end| !search.is_backing(body_at(contacts, end ^ 1), heavy));
        let line = self.exits.iter().map(|&exit| outwards(exit)).sum::<Vector>().normalize_or_zero();
        let offset_of = |exit: &u32| match body_at(contacts, exit ^ 1) {
            WORLD => 0.0,
            body => {
                let arm = center_of(body) - center_of(heavy);
                (arm - line * arm.dot(line)).length_squared()
            }
        };
        self.offsets.clear();
        let mut reached = 1;
        for next in 0.. {
            self.offsets.extend(self.exits[self.offsets.len()..].iter().map(offset_of));
            let offsets = &self.offsets;
            let Some(nearest) = (next..offsets.len()).min_by(|&a, &b| offsets[a].total_cmp(&offsets[b]))
            else {
                break;
            };
            self.exits.swap(next, nearest);
            self.offsets.swap(next, nearest);
            let exit = self.exits[next];
            let (body, way) = (body_at(contacts, exit ^ 1), outwards(exit));
            if body == heavy || self.is_backing(body, heavy) {
                continue;
            }
            let mark = &mut self.marks[body as usize];
            if mark.reached_by != heavy {
                if reached == MOST_BODIES {
                    continue;
                }
                (mark.reached_by, reached) = (heavy, reached + 1);
            }
            self.leave(body, heavy, |_, end| outwards(end).dot(way) > LEAST_ALIGNMENT);
        }
        reached
    }

    /// Marks the bodies that are backed, and returns whether any is lighter by more than `ratio`.
    fn squeezes(&mut self, heavy: u32, ratio: Real, contacts: &[Contact]) -> bool {
        let (mut squeezes, mut spreading) = (false, true);
        while std::mem::take(&mut spreading) {
            for &exit in self.exits.iter().rev() {
                let [from, to] = [exit, exit ^ 1].map(|end| body_at(contacts, end));
                if from != heavy && !self.is_backed(from, heavy) && self.is_backed(to, heavy) {
                    (self.marks[from as usize].backed_for, spreading) = (heavy, true);
                    squeezes |= self.masses[heavy as usize] > ratio * self.masses[from as usize];
                }
            }
        }
        squeezes
    }

    /// Returns how many bodies it joined to others.
    fn gather(&mut self, heavy: u32, contacts: &[Contact]) -> usize {
        let mut joined = 0;
        for &exit in &self.exits {
            let [from, to] = [exit, exit ^ 1].map(|end| body_at(contacts, end));
            if self.masses[to as usize] > 0.0 && self.is_backed(to, heavy) {
                let [a, b] = [from, to].map(|body| root_of(&mut self.sets, body) as usize);
                let size = self.marks[a].size + self.marks[b].size;
                if a != b && size as usize <= MOST_BODIES {
                    (self.sets[b], self.marks[a].size) = (a as u32, size);
                    joined += 1;
                }
            }
        }
        joined
    }

    /// The body that stands for the press that has all the bodies which this contact moves.
    pub fn press_of(&mut self, contact: &Contact) -> Option<u32> {
        let [a, b] = [!contact.yields[0], contact.yields[1]]
            .map(|second| root_of(&mut self.sets, contact.bodies[usize::from(second)]));
        (a == b && self.marks[a as usize].size > 1).then_some(a)
    }
}
