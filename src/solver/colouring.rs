//! Laying a job out: numbering its bodies, colouring its contacts and cutting the colours into batches.
//!
//! Colours are chosen afresh in each step, greedily, in the order of the touches. That costs a few
//! nanoseconds a contact, and leaves no state to keep right or to save.

use super::Shared;
use super::contacts::Tuning;
use super::joints::JointLayout;
use super::plan::Work;
use super::presses::Presses;
use super::schedule::{COLOURS, OVERFLOW, Schedule};
use super::survey::Survey;
use super::trees::Forest;
use crate::arena::NO_SLOT;
use crate::contact::{MAX_POINTS, Patch, plain_patch, plain_points};
use crate::math::lanes::prefetch_record;

/// The group's number for everything fixed.
pub(super) const WORLD: u32 = 0;

/// One lane of a batch: a patch, or one point of a patch whose points each have their own friction.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub patch: *mut Patch,
    pub colliders: [u32; 2],
    /// In the group's numbering.
    pub bodies: [u32; 2],
    pub dynamic: [bool; 2],
    pub yields: [bool; 2],
    pub first_point: u8,
    pub points: u8,
    pub resists_rolling: bool,
    /// If not, the layout has seen to its patch's load.
    pub is_whole: bool,
}

// SAFETY: the pointer is followed only while its job runs, and only to fields that are this contact's own or
// that nothing writes.
unsafe impl Send for Contact {}
// SAFETY: as above.
unsafe impl Sync for Contact {}

/// The group's numbers for its bodies.
#[derive(Default)]
pub(super) struct Roll {
    /// By number. Kinematic bodies are here too, since they have velocities, and so are jointed fixed ones.
    pub slots: Vec<u32>,
    /// By slot: its number, or `WORLD`.
    numbers: Vec<u32>,
}

impl Roll {
    /// Forgets all but the first so many bodies, of which the world is always one.
    pub fn keep(&mut self, count: usize, slot_count: usize) {
        for slot in self.slots.drain(count.max(1).min(self.slots.len())..) {
            self.numbers[slot as usize] = WORLD;
        }
        self.slots.resize(count.max(1), NO_SLOT);
        self.numbers.resize(slot_count.max(self.numbers.len()), WORLD);
    }

    #[inline(always)]
    pub fn number(&mut self, slot: u32) -> u32 {
        let number = &mut self.numbers[slot as usize];
        if *number == WORLD {
            *number = self.slots.len() as u32;
            self.slots.push(slot);
        }
        *number
    }
}

#[derive(Default)]
pub(super) struct Layout {
    pub bodies: Roll,
    /// By colour, then by falling number of points, so that a batch seldom mixes sizes.
    pub contacts: Vec<Contact>,
    pub schedule: Schedule,
    pub joints: JointLayout,
    pub survey: Survey,
    /// Whether any contact does.
    pub resists_rolling: bool,
    unsorted: Vec<Contact>,
    /// For each of those: its place among the runs of `contacts` that have one colour and size.
    buckets: Vec<u16>,
    /// By number: the colours that the body's contacts have.
    colours_used: Vec<u64>,
}

impl Layout {
    /// # Safety
    /// No other worker may be using the job's patches.
    pub unsafe fn make(
        &mut self,
        shared: &Shared,
        work: &Work,
        (forest, presses): (&mut Forest, &mut Presses),
        width: usize,
        least_shared: usize,
    ) {
        // SAFETY: passed on to the caller.
        let has_trees = unsafe {
            self.joints.collect(shared, work, &mut self.bodies, &Tuning::new(shared.settings, work.extra))
        };
        // SAFETY: as above.
        unsafe {
            self.collect_contacts(shared, work);
            self.survey.make(shared, if self.unsorted.is_empty() { &[NO_SLOT] } else { &self.bodies.slots });
        }
        forest.clear();
        if has_trees {
            forest.grow(self.bodies.slots.len(), self.joints.lend_seats(), &mut self.unsorted);
        }
        // SAFETY: as above.
        unsafe {
            presses.find(shared, &self.bodies.slots, &self.survey, &mut self.unsorted, work.is_crowd())
        };
        self.joints.arrange(&mut self.colours_used, width, least_shared);
        self.schedule.clear();
        if !self.unsorted.is_empty() {
            let colours = self.colour();
            self.sort(colours, width, least_shared);
        }
    }

    unsafe fn collect_contacts(&mut self, shared: &Shared, work: &Work) {
        self.unsorted.clear();
        self.resists_rolling = false;
        for touches in work.touches() {
            for touch in touches {
                self.resists_rolling |= touch.resists_rolling;
                let mut bodies = [WORLD; 2];
                for side in 0..2 {
                    if !touch.body_types[side].is_fixed() {
                        bodies[side] = self.bodies.number(touch.bodies[side]);
                    }
                }
                let patches = shared.patches.pointer(shared.patch_places[touch.pair as usize] as usize);
                let whole = Contact {
                    patch: plain_patch(patches),
                    colliders: touch.colliders,
                    bodies,
                    dynamic: touch.body_types.map(|body_type| body_type.is_dynamic()),
                    yields: touch.yields,
                    first_point: 0,
                    points: touch.plain_points,
                    resists_rolling: touch.resists_rolling,
                    is_whole: true,
                };
                if !work.is_crowd() {
                    // The whole job fits the cache, and can arrive while it is laid out.
                    prefetch_record(patches);
                }
                if whole.points > 0 {
                    // SAFETY: the job's own patches.
                    debug_assert_eq!(plain_points(unsafe { &*patches }), whole.points);
                    self.unsorted.push(whole);
                    continue;
                }
                // SAFETY: the job's own patches.
                for patch in unsafe { &mut *patches }.iter_mut().filter(|patch| patch.solver_count > 0) {
                    let points = patch.solver_count;
                    if patch.point_friction.is_none() {
                        self.unsorted.push(Contact { patch, points, ..whole });
                        continue;
                    }
                    patch.follow_load(shared.settings.dt);
                    let point = Contact { patch, points: 1, is_whole: false, ..whole };
                    self.unsorted.extend((0..points).map(|first_point| Contact { first_point, ..point }));
                }
            }
        }
    }

    /// Fills `buckets`, and returns how many colours there are.
    fn colour(&mut self) -> usize {
        let Self { unsorted, buckets, colours_used, .. } = self;
        colours_used.clear();
        colours_used.resize(self.bodies.slots.len(), 0);
        let (colours_used, mut all) = (colours_used.as_mut_slice(), 0_u64);
        let bucket = |colour: u32, contact: &Contact| {
            (colour as u16 + 1) * MAX_POINTS as u16 - u16::from(contact.points)
        };
        buckets.clear();
        buckets.extend(unsorted.iter().map(|contact| {
            if contact.dynamic != [true; 2] {
                return u16::MAX;
            }
            let [a, b] = contact.bodies.map(|body| body as usize);
            let colour = (colours_used[a] | colours_used[b]).trailing_ones().min(OVERFLOW);
            colours_used[a] |= 1 << colour;
            colours_used[b] |= 1 << colour;
            all |= 1 << colour;
            bucket(colour, contact)
        }));
        // What cannot move has the last word on each body, so that nothing is pushed through a floor.
        for (contact, place) in unsorted.iter().zip(buckets).filter(|(_, place)| **place == u16::MAX) {
            let used = &mut colours_used[contact.bodies[usize::from(contact.dynamic[1])] as usize];
            let colour = (u64::BITS - used.leading_zeros()).min(OVERFLOW);
            *used |= 1 << colour;
            all |= 1 << colour;
            *place = bucket(colour, contact);
        }
        (u64::BITS - all.leading_zeros()) as usize
    }

    fn sort(&mut self, colours: usize, width: usize, least_shared: usize) {
        let cursors = &mut [0_u32; COLOURS * MAX_POINTS][..colours * MAX_POINTS];
        self.buckets.iter().for_each(|&bucket| cursors[bucket as usize] += 1);
        let mut end = 0;
        for (colour, cursors) in (0..).zip(cursors.chunks_mut(MAX_POINTS)) {
            let start = end;
            cursors.iter_mut().for_each(|cursor| end += std::mem::replace(cursor, end));
            self.schedule.add_colour(colour, std::iter::once(start..end), width, least_shared);
        }
        self.contacts.truncate(self.unsorted.len());
        self.contacts.extend_from_slice(&self.unsorted[self.contacts.len()..]);
        let sorted = self.contacts.as_mut_slice();
        for (contact, &bucket) in self.unsorted.iter().zip(&self.buckets) {
            let cursor = &mut cursors[bucket as usize];
            sorted[*cursor as usize] = *contact;
            *cursor += 1;
        }
    }
}
