//! Colouring a job's contacts, and cutting the colours into batches.
//!
//! Colours are chosen afresh in each step, greedily, in the order of the contact edges. That costs a few nanoseconds a
//! contact, and leaves no state to maintain or to save.
//!
//! A hub is a body with more contacts than there are colours, such as a deck under cargo. Its leftover contacts are
//! spread over copies of the hub, each with a share of its mass, whose changes of velocity are then averaged. That is
//! mass splitting, and it lets those contacts fill the lanes.

use std::ops::Range;

use super::plan::JobInput;
use super::schedule::{COLOURS, OVERFLOW, Schedule, StageKind};
use super::{BodyMap, Grain};
use crate::contact::{MAX_POINTS, Patch, plain_patch, plain_points};
use crate::math::lanes::prefetch_record;
use crate::solver::SharedWorld;
use crate::solver::bodies::WORLD;

/// The same for every lane width, as the result depends on it.
pub(in crate::solver) const HUB_COPIES: usize = 8;
/// The colour of the contacts on copies of hubs, which run in order like the overflow.
const SPLIT: u32 = OVERFLOW - 1;

/// One lane of a batch: a patch, or one point of a patch whose points each have their own friction.
#[derive(Clone, Copy)]
pub(in crate::solver) struct ContactLane {
    pub patch: *mut Patch,
    pub colliders: [u32; 2],
    /// Solver indices.
    pub bodies: [u32; 2],
    pub dynamic: [bool; 2],
    /// Whether the contact can move each side: a dynamic body that does not dominate the other.
    pub yields: [bool; 2],
    pub first_point: u8,
    pub points: u8,
    /// An index into the job's islands.
    pub island: u16,
}

// SAFETY: the pointer is followed only while its job runs, and only to fields that are this contact's own or
// that nothing writes.
unsafe impl Send for ContactLane {}
// SAFETY: as above.
unsafe impl Sync for ContactLane {}

#[derive(Default)]
pub(in crate::solver) struct ContactLayout {
    pub schedule: Schedule,
    /// Solver indices. The hubs' copies follow the bodies in the tables, in this order.
    pub hubs: Vec<u32>,
    /// Whether any contact has rolling resistance.
    pub resists_rolling: bool,
    /// By colour, then by falling number of points, so that a batch seldom mixes sizes.
    sorted: Vec<ContactLane>,
    unsorted: Vec<ContactLane>,
    /// For each of `unsorted`: its counting-sort bucket. A bucket has one colour and one number of points.
    buckets: Vec<u16>,
    /// By body: the colours that its contacts have.
    colours_used: Vec<u64>,
    /// By body: 1 + its index in `hubs`, and how many contacts its copies have.
    splits: Vec<(u32, u32)>,
}

impl ContactLayout {
    #[inline(always)]
    pub fn lanes(&self, batch: usize) -> &[ContactLane] {
        &self.sorted[self.schedule.lanes(batch)]
    }

    pub(super) fn has_contacts(&self, body: usize) -> bool {
        self.colours_used.get(body).is_some_and(|&colours| colours != 0)
    }

    /// # Safety
    /// No other worker may be using the job's patches.
    pub(super) unsafe fn make(
        &mut self,
        shared: &SharedWorld,
        work: &JobInput,
        map: &mut BodyMap,
        grain: Grain,
    ) {
        // SAFETY: passed on to the caller.
        unsafe { self.collect(shared, work, map) };
        self.schedule.clear();
        self.hubs.clear();
        self.colours_used.clear();
        if !self.unsorted.is_empty() {
            let colours = self.colour(map.slots.len());
            self.sort(colours, map.slots.len(), grain);
        }
    }

    unsafe fn collect(&mut self, shared: &SharedWorld, work: &JobInput, map: &mut BodyMap) {
        self.unsorted.clear();
        self.resists_rolling = false;
        for (island, contact_edges) in work.contact_edges() {
            for edge in contact_edges {
                self.resists_rolling |= edge.resists_rolling;
                let mut bodies = [WORLD; 2];
                for side in 0..2 {
                    if !edge.body_types[side].is_fixed() {
                        bodies[side] = map.index(edge.bodies[side]);
                    }
                }
                let patches = shared.patches.pointer(shared.patch_indices[edge.pair as usize] as usize);
                let whole = ContactLane {
                    patch: plain_patch(patches),
                    colliders: edge.colliders,
                    bodies,
                    dynamic: edge.body_types.map(|body_type| body_type.is_dynamic()),
                    yields: edge.yields,
                    first_point: 0,
                    points: edge.plain_points,
                    island,
                };
                if work.fits_cache() {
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
                        self.unsorted.push(ContactLane { patch, points, ..whole });
                        continue;
                    }
                    let point = ContactLane { patch, points: 1, ..whole };
                    self.unsorted.extend((0..points).map(|first_point| ContactLane { first_point, ..point }));
                }
            }
        }
    }

    /// Fills `buckets`, and returns how many colours there are.
    fn colour(&mut self, bodies: usize) -> usize {
        let Self { unsorted, buckets, colours_used, .. } = self;
        colours_used.resize(bodies, 0);
        let (colours_used, mut all) = (colours_used.as_mut_slice(), 0_u64);
        let bucket = |colour: u32, contact: &ContactLane| {
            (colour as u16 + 1) * MAX_POINTS as u16 - u16::from(contact.points)
        };
        buckets.clear();
        buckets.extend(unsorted.iter().map(|contact| {
            if contact.dynamic != [true; 2] {
                return u16::MAX;
            }
            let [a, b] = contact.bodies.map(|body| body as usize);
            let colour = (colours_used[a] | colours_used[b]).trailing_ones().min(SPLIT);
            colours_used[a] |= 1 << colour;
            colours_used[b] |= 1 << colour;
            all |= 1 << colour;
            bucket(colour, contact)
        }));
        // Each body's contacts with non-dynamic bodies are solved last, so that nothing is pushed through a floor.
        for (contact, index) in unsorted.iter().zip(buckets).filter(|(_, index)| **index == u16::MAX) {
            let used = &mut colours_used[contact.bodies[usize::from(contact.dynamic[1])] as usize];
            let next = u64::BITS - used.leading_zeros();
            let colour = if next < SPLIT { next } else { OVERFLOW };
            *used |= 1 << colour;
            all |= 1 << colour;
            *index = bucket(colour, contact);
        }
        (u64::BITS - all.leading_zeros()) as usize
    }

    fn sort(&mut self, colours: usize, bodies: usize, grain: Grain) {
        let cursors = &mut [0_u32; COLOURS * MAX_POINTS][..colours * MAX_POINTS];
        self.buckets.iter().for_each(|&bucket| cursors[bucket as usize] += 1);
        let mut end = 0;
        cursors.iter_mut().for_each(|cursor| end += std::mem::replace(cursor, end));
        self.sorted.truncate(self.unsorted.len());
        self.sorted.extend_from_slice(&self.unsorted[self.sorted.len()..]);
        let sorted = self.sorted.as_mut_slice();
        for (contact, &bucket) in self.unsorted.iter().zip(&self.buckets) {
            let cursor = &mut cursors[bucket as usize];
            sorted[*cursor as usize] = *contact;
            *cursor += 1;
        }

        let mut start = 0;
        for (colour, cursors) in (0..).zip(cursors.chunks(MAX_POINTS)) {
            let (contacts, first) = (start..cursors[MAX_POINTS - 1], self.schedule.batches.len());
            start = contacts.end;
            let kind = match colour {
                SPLIT => StageKind::Split,
                OVERFLOW => StageKind::Serial,
                _ => StageKind::Parallel,
            };
            if kind == StageKind::Split {
                self.split_hubs(contacts.clone(), bodies);
            }
            if kind == StageKind::Parallel {
                self.schedule.add_batches(contacts, grain.width);
            } else {
                self.pack_in_order(contacts, grain.width);
            }
            self.schedule.end_stage(first, kind, grain);
        }
    }

    /// Moves each contact to the next copy of its hub. A body that has used half the colours counts as a hub.
    fn split_hubs(&mut self, contacts: Range<u32>, bodies: usize) {
        self.splits.clear();
        self.splits.resize(bodies, (0, 0));
        for contact in &mut self.sorted[contacts.start as usize..contacts.end as usize] {
            for body in &mut contact.bodies {
                if self.colours_used[*body as usize].count_ones() >= SPLIT / 2 {
                    let (hub, count) = &mut self.splits[*body as usize];
                    if *hub == 0 {
                        self.hubs.push(*body);
                        *hub = self.hubs.len() as u32;
                    }
                    *body = bodies as u32 + (*hub - 1) * HUB_COPIES as u32 + *count % HUB_COPIES as u32;
                    *count += 1;
                }
            }
        }
    }

    /// A batch ends before a contact that shares a body with it, which gives the result of solving them one by one.
    fn pack_in_order(&mut self, contacts: Range<u32>, width: usize) {
        let mut start = contacts.start;
        for next in contacts.clone() {
            let (batch, contact) = (&self.sorted[start as usize..next as usize], &self.sorted[next as usize]);
            let is_taken = |side: usize| {
                contact.dynamic[side]
                    && batch.iter().any(|other| other.bodies.contains(&contact.bodies[side]))
            };
            if batch.len() == width || is_taken(0) || is_taken(1) {
                self.schedule.batches.push(start..next);
                start = next;
            }
        }
        self.schedule.add_batches(start..contacts.end, width);
    }
}
