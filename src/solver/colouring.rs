//! Laying a job out: numbering its bodies, colouring its contacts and cutting the colours into batches.
//!
//! Colours are chosen afresh in each step, greedily, in the order of the touches. That costs a few
//! nanoseconds a contact, and leaves no state to keep right or to save.

use super::Shared;
use super::contacts::Tuning;
use super::joints::{JointLayout, Seat, is_stiff};
use super::plan::Work;
use super::presses::Presses;
use super::schedule::{COLOURS, OVERFLOW, Schedule};
use super::trees::{Choice, Forest};
use crate::arena::NO_SLOT;
use crate::contact::{MAX_POINTS, Patch};
use crate::math::lanes::prefetch_bytes;

/// The group's number for everything fixed.
pub(super) const WORLD: u32 = 0;
const PREFETCH_DISTANCE: usize = 8;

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
    colour: u8,
}

// SAFETY: the pointer is followed only while its job runs, and only to fields that are this contact's own or
// that nothing writes.
unsafe impl Send for Contact {}
// SAFETY: as above.
unsafe impl Sync for Contact {}

#[derive(Default)]
pub(super) struct Layout {
    /// Each body's slot, by the group's numbering. Kinematic bodies are here too, since they have velocities.
    pub bodies: Vec<u32>,
    /// By colour, then by falling number of points, so that a batch seldom mixes sizes.
    pub contacts: Vec<Contact>,
    pub schedule: Schedule,
    pub joints: JointLayout,
    /// The bodies that have joints are numbered first, and end here.
    pub jointed: usize,
    /// Whether any contact does.
    pub resists_rolling: bool,
    choice: Choice,
    unsorted: Vec<Contact>,
    /// By body slot: its number in the group, or `WORLD`.
    numbers: Vec<u32>,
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
        forest: &mut Forest,
        presses: &mut Presses,
        width: usize,
        least_shared: usize,
    ) {
        for slot in self.bodies.drain(..).skip(1) {
            self.numbers[slot as usize] = WORLD;
        }
        self.numbers.resize(shared.bodies.len(), WORLD);
        self.bodies.push(NO_SLOT);
        // SAFETY: passed on to the caller.
        unsafe {
            self.collect_joints(shared, work);
            self.collect_contacts(shared, work);
        }
        forest.grow(self.bodies.len(), &mut self.joints.unsorted, &mut self.unsorted);
        // SAFETY: passed on to the caller.
        unsafe { presses.find(shared, &self.bodies, &mut self.unsorted, work.is_crowd()) };
        self.colours_used.clear();
        self.colours_used.resize(self.jointed, 0);
        self.joints.arrange(&mut self.colours_used, width, least_shared);
        self.schedule.clear();
        let mut start = 0;
        for (colour, end) in (0..).zip(self.colour_and_sort()) {
            if start < end {
                self.schedule.add_colour(colour, std::iter::once(start..end), width, least_shared);
            }
            start = end;
        }
    }

    unsafe fn collect_joints(&mut self, shared: &Shared, work: &Work) {
        self.joints.unsorted.clear();
        let tuning = Tuning::new(shared.settings, work.extra);
        for tie in work.ties() {
            let mut bodies = [WORLD; 2];
            for side in 0..2 {
                // SAFETY: no body of this job has begun to move.
                let is_fixed = !tie.dynamic[side]
                    && (tie.bodies[side] == NO_SLOT
                        || unsafe { shared.body(tie.bodies[side]) }.body_type.is_fixed());
                if !is_fixed {
                    bodies[side] = self.number(tie.bodies[side]);
                }
            }
            self.joints.unsorted.push(Seat {
                id: tie.id,
                bodies,
                axes: tie.axes,
                dynamic: tie.dynamic,
                is_direct: tie.id.is_link(),
                is_rigid: tie.id.is_link() || tie.axes.locked != 0 && is_stiff(tie.frequency, &tuning),
            });
        }
        self.jointed = self.bodies.len();
        // SAFETY: the job is about to run.
        unsafe { self.choice.mark(shared, &self.bodies, &mut self.joints.unsorted, &tuning) };
    }

    unsafe fn collect_contacts(&mut self, shared: &Shared, work: &Work) {
        self.unsorted.clear();
        self.resists_rolling = false;
        for place in 0..work.touch_count() {
            if place + PREFETCH_DISTANCE < work.touch_count() {
                prefetch_bytes(
                    shared.patches.pointer(work.touch(place + PREFETCH_DISTANCE).pair as usize),
                    128,
                );
            }
            let touch = work.touch(place);
            self.resists_rolling |= touch.resists_rolling;
            let mut bodies = [WORLD; 2];
            for side in 0..2 {
                if !touch.body_types[side].is_fixed() {
                    bodies[side] = self.number(touch.bodies[side]);
                }
            }
            // SAFETY: the job's own patches.
            for patch in unsafe { shared.patches.get_mut(touch.pair as usize) } {
                let (points, split) = (patch.solver_count, patch.point_friction.is_some());
                if points == 0 {
                    continue;
                }
                patch.follow_load(shared.settings.dt);
                let whole = Contact {
                    patch,
                    colliders: touch.colliders,
                    bodies,
                    dynamic: touch.body_types.map(|body_type| body_type.is_dynamic()),
                    yields: touch.yields,
                    first_point: 0,
                    points,
                    resists_rolling: touch.resists_rolling,
                    colour: 0,
                };
                if split {
                    self.unsorted.extend((0..points).map(|first_point| Contact {
                        first_point,
                        points: 1,
                        ..whole
                    }));
                } else {
                    self.unsorted.push(whole);
                }
            }
        }
    }

    #[inline(always)]
    fn number(&mut self, slot: u32) -> u32 {
        let number = &mut self.numbers[slot as usize];
        if *number == WORLD {
            *number = self.bodies.len() as u32;
            self.bodies.push(slot);
        }
        *number
    }

    /// Returns where each colour ends in `contacts`.
    fn colour_and_sort(&mut self) -> [u32; COLOURS] {
        self.colours_used.clear();
        self.colours_used.resize(self.bodies.len(), 0);
        for contact in self.unsorted.iter_mut().filter(|contact| contact.dynamic == [true; 2]) {
            let [a, b] = contact.bodies.map(|body| body as usize);
            let colour = (self.colours_used[a] | self.colours_used[b]).trailing_ones().min(OVERFLOW);
            self.colours_used[a] |= 1 << colour;
            self.colours_used[b] |= 1 << colour;
            contact.colour = colour as u8;
        }
        // What cannot move has the last word on each body, so that nothing is pushed through a floor.
        let mut cursors = [0u32; COLOURS * MAX_POINTS];
        let bucket = |contact: &Contact| (contact.colour as usize + 1) * MAX_POINTS - contact.points as usize;
        for contact in &mut self.unsorted {
            if contact.dynamic != [true; 2] {
                let used = &mut self.colours_used[contact.bodies[usize::from(contact.dynamic[1])] as usize];
                let colour = (u64::BITS - used.leading_zeros()).min(OVERFLOW);
                *used |= 1 << colour;
                contact.colour = colour as u8;
            }
            cursors[bucket(contact)] += 1;
        }

        let mut start = 0;
        for cursor in &mut cursors {
            start += std::mem::replace(cursor, start);
        }
        self.contacts.truncate(self.unsorted.len());
        self.contacts.extend_from_slice(&self.unsorted[self.contacts.len()..]);
        for contact in &self.unsorted {
            let cursor = &mut cursors[bucket(contact)];
            self.contacts[*cursor as usize] = *contact;
            *cursor += 1;
        }
        std::array::from_fn(|colour| cursors[(colour + 1) * MAX_POINTS - 1])
    }
}
