//! Choosing the contacts that join the direct solve.
//!
//! A sweep passes a load on at the rate of the masses' ratio, and a spring that is tuned to a light body sinks under
//! a heavy one. Both show as a contact whose measured load needs more overlap than is tolerated, whether the load is
//! a weight, a joint's, a motor's or a force. Such contacts are promoted in the middle of a step, the worst first,
//! up to a budget for each island.

use super::clusters::Member;
use super::group::{Shape, Source};
use super::{Context, Direct};
use crate::math::lanes::Lanes;
use crate::math::{Extremes, Real};
use crate::solver::bodies::BodyFlags;
use crate::solver::constraint::contact::rolling;
use crate::solver::partition::{ContactLane, JobIsland};

/// Bodies within this ratio of masses pass a blow on within a few sweeps.
const LIKE_RATIO: Real = 3.0;

/// How many contacts an island of so many constraints may promote.
pub(in crate::solver) fn budget(constraints: u32) -> u32 {
    64 + constraints / 32
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of its capacity over its load, which sort as that does.
    ease: u64,
    /// With the addresses of the pair's patches, these break joint_edges by what the island alone decides.
    colliders: [u32; 2],
    patch: (usize, u8),
    batch: u32,
    lane: u8,
}

impl Candidate {
    fn new(contact: &ContactLane, ease: Real, batch: usize, lane: usize) -> Self {
        Self {
            ease: (ease as f64 + 0.0).to_bits(),
            colliders: contact.colliders,
            patch: (contact.patch.addr(), contact.first_point),
            batch: batch as u32,
            lane: lane as u8,
        }
    }
}

#[derive(Default)]
pub(in crate::solver) struct Promotions {
    /// By island of the job: how many more contacts it may promote.
    room: Vec<u32>,
    /// Likewise: whether its budget covers all of it, and whether it has just promoted any.
    is_small: Vec<bool>,
    has_promoted: Vec<bool>,
    /// Likewise, once it is needed.
    least_inverse_masses: Vec<Real>,
    candidates: Vec<Candidate>,
    chosen: Vec<Candidate>,
}

impl Promotions {
    pub fn begin(&mut self, islands: &[JobIsland]) {
        self.room.clear();
        self.room.extend(islands.iter().map(|island| budget(island.constraints)));
        self.least_inverse_masses.clear();
        self.is_small.clear();
        self.is_small.extend(islands.iter().map(|island| island.constraints <= budget(island.constraints)));
        self.has_promoted.clear();
        self.has_promoted.resize(islands.len(), false);
    }

    /// Moves overloaded lanes to the direct ones. Returns whether any lane has been withdrawn.
    ///
    /// # Safety
    /// The context's job is running, and no other stage of it.
    pub unsafe fn promote<L: Lanes>(&mut self, context: &Context<L>, direct: &mut Direct) -> bool {
        let (layout, mut any) = (context.layout, false);
        for batch in 0..layout.contacts.schedule.batches.len() {
            // SAFETY: passed on to the caller.
            let sets = unsafe { &mut *context.lane_sets.add(batch) };
            let (overloaded, surging) =
                (std::mem::take(&mut sets.overloaded), std::mem::take(&mut sets.surging));
            let lanes = (overloaded | surging) & !sets.direct;
            if lanes == 0 {
                continue;
            }
            // A sweep could not take a direct solve's impulse back in time: it would fling the lighter body.
            sets.withdrawn |= std::mem::take(&mut sets.was_direct);
            any |= sets.withdrawn != 0;
            // SAFETY: as above.
            let loading = unsafe { &(*context.contacts.add(batch)).loading };
            for (lane, contact) in layout.contacts.lanes(batch).iter().enumerate() {
                if lanes >> lane & 1 == 0 || self.room[contact.island as usize] == 0 {
                    continue;
                }
                // SAFETY: as above.
                if overloaded >> lane & 1 != 0 || unsafe { self.may_be_crushed(context, batch, lane) } {
                    let ease = loading.capacity.as_slice()[lane] / loading.sustained.as_slice()[lane];
                    self.candidates.push(Candidate::new(contact, ease, batch, lane));
                }
            }
        }
        self.has_promoted.fill(false);
        self.candidates.sort_unstable();
        for place in 0..self.candidates.len() {
            let Candidate { batch, lane, .. } = self.candidates[place];
            let island = layout.contacts.lanes(batch as usize)[lane as usize].island as usize;
            if self.room[island] > 0 {
                (self.room[island], self.has_promoted[island], any) = (self.room[island] - 1, true, true);
                // SAFETY: as above.
                unsafe { self.choose(context, self.candidates[place]) };
            }
        }
        self.candidates.clear();
        if any {
            // SAFETY: as above.
            unsafe { self.choose_supports(context) };
        }
        // Like clusters then list their contacts in the same order, and so share a group.
        self.chosen.sort_unstable_by_key(|contact| (contact.colliders, contact.patch));
        for Candidate { batch, lane, .. } in self.chosen.drain(..) {
            // SAFETY: as above.
            unsafe { direct.add_contact(context, batch, lane) };
        }
        any
    }

    /// Whether a contact has a body that is jointed, or much lighter than the heaviest of its island.
    unsafe fn may_be_crushed<L: Lanes>(&mut self, context: &Context<L>, batch: usize, lane: usize) -> bool {
        let contacts = &context.layout.contacts;
        // SAFETY: passed on to the caller.
        let inverse_masses =
            |batch: usize, lane| unsafe { &*context.contacts.add(batch) }.inverse_masses_of(lane);
        if self.least_inverse_masses.is_empty() {
            self.least_inverse_masses.resize(self.room.len(), Real::MAX);
            for batch in 0..contacts.schedule.batches.len() {
                for (lane, contact) in contacts.lanes(batch).iter().enumerate() {
                    let least = &mut self.least_inverse_masses[contact.island as usize];
                    let movable = inverse_masses(batch, lane).into_iter().filter(|&inverse| inverse > 0.0);
                    *least = movable.fold(*least, Real::lesser);
                }
            }
        }
        let contact = &contacts.lanes(batch)[lane];
        let is_jointed = |&body: &u32| {
            // SAFETY: as above.
            unsafe { *context.tables.flags.add(body as usize) }.intersects(BodyFlags::IS_JOINTED)
        };
        let light = self.least_inverse_masses[contact.island as usize] * LIKE_RATIO;
        contact.bodies.iter().any(is_jointed)
            || inverse_masses(batch, lane).iter().any(|&inverse| inverse > light)
    }

    /// A body with a promoted contact takes along its contacts with what does not yield. They add no fill, and the
    /// direct solve then cannot push it through a floor. A small island takes along all that touches, since a load
    /// shared between rigid contacts and springs would rock.
    unsafe fn choose_supports<L: Lanes>(&mut self, context: &Context<L>) {
        let layout = context.layout;
        for batch in 0..layout.contacts.schedule.batches.len() {
            // SAFETY: passed on to the caller.
            let (sets, contacts) = unsafe { (*context.lane_sets.add(batch), &*context.contacts.add(batch)) };
            for (lane, contact) in layout.contacts.lanes(batch).iter().enumerate() {
                let island = contact.island as usize;
                if !self.has_promoted[island] || sets.direct >> lane & 1 != 0 {
                    continue;
                }
                let is_support = sets.one_sided >> lane & 1 != 0 && {
                    let body = layout.original(contact.bodies[usize::from(contact.yields[1])]);
                    // SAFETY: as above.
                    unsafe { *context.tables.flags.add(body as usize) }
                        .contains(BodyFlags::HAS_PROMOTED_CONTACT)
                };
                if is_support || self.is_small[island] && contacts.is_touching(lane, contact.points.into()) {
                    self.candidates.push(Candidate::new(contact, 0.0, batch, lane));
                }
            }
        }
        while let Some(support) = self.candidates.pop() {
            // SAFETY: as above.
            unsafe { self.choose(context, support) };
        }
    }

    /// NodeMask a contact and its bodies as promoted.
    unsafe fn choose<L: Lanes>(&mut self, context: &Context<L>, candidate: Candidate) {
        let (layout, bit) = (context.layout, 1 << candidate.lane);
        let contact = &layout.contacts.lanes(candidate.batch as usize)[candidate.lane as usize];
        // SAFETY: passed on to the caller.
        unsafe {
            let sets = &mut *context.lane_sets.add(candidate.batch as usize);
            (sets.direct, sets.withdrawn) = (sets.direct | bit, sets.withdrawn | bit);
            for side in (0..2).filter(|&side| contact.yields[side]) {
                let body = layout.original(contact.bodies[side]) as usize;
                *context.tables.flags.add(body) |= BodyFlags::IS_DIRECT | BodyFlags::HAS_PROMOTED_CONTACT;
            }
        }
        self.chosen.push(candidate);
    }
}

impl Direct {
    /// # Safety
    /// The context's job is running, and no other stage of it.
    unsafe fn add_contact<L: Lanes>(&mut self, context: &Context<L>, batch: u32, lane: u8) {
        let layout = context.layout;
        let contact = &layout.contacts.lanes(batch as usize)[lane as usize];
        let bodies = contact.bodies.map(|body| layout.original(body));
        // SAFETY: passed on to the caller.
        let rolls =
            layout.contacts.resists_rolling && unsafe { rolling::length_of(context.shared, contact) } > 0.0;
        self.clusters.add(Member {
            shape: Shape::Contact { points: contact.points, rolls },
            source: Source { batch, first_row: 0, lane },
            bodies,
            dynamic: contact.dynamic,
            yields: contact.yields,
        });
    }
}
