//! Choosing the contacts that join the direct solve.
//!
//! A sweep passes a load on at a rate set by the mass ratio, and a spring that is tuned to a light body sinks under a
//! heavy one. Both show as a contact whose measured load needs more overlap than is tolerated, whether the load comes
//! from a weight, a joint, a motor or a force. Such contacts are promoted in the middle of a step, the worst first, up
//! to a budget for each island.

use super::clusters::DirectConstraint;
use super::group::{BatchLane, RowLayout};
use super::{DirectContext, DirectSolver};
use crate::math::lanes::Lanes;
use crate::math::{Extremes, Real};
use crate::solver::bodies::BodyFlags;
use crate::solver::constraint::contact::rolling;
use crate::solver::partition::{ContactLane, JobIsland};

/// Bodies within this ratio of masses pass an impact on within a few sweeps.
const SIMILAR_MASS_RATIO: Real = 3.0;

/// A tumbling contact between two movable bodies uses this much of the budget in the step that first promotes it. Its
/// active set changes in every solve, and its load has usually passed by the next step.
const TUMBLING_COST: u32 = 16;

/// How many contacts an island with this many constraints may promote.
pub(in crate::solver) fn budget(constraints: u32) -> u32 {
    64 + constraints / 32
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of capacity / load, which sort as that ratio does: the worst contact first.
    capacity_ratio: u64,
    /// With the addresses of the pair's patches, these break ties in an order that depends on the island alone.
    colliders: [u32; 2],
    patch: (usize, u8),
    batch: u32,
    lane: u8,
    /// How much of its island's budget it uses.
    cost: u32,
}

impl Candidate {
    fn new(contact: &ContactLane, capacity_ratio: Real, batch: usize, lane: usize) -> Self {
        Self {
            capacity_ratio: (capacity_ratio as f64 + 0.0).to_bits(),
            colliders: contact.colliders,
            patch: (contact.patch.addr(), contact.first_point),
            batch: batch as u32,
            lane: lane as u8,
            cost: 1,
        }
    }
}

#[derive(Default)]
pub(in crate::solver) struct Promotions {
    /// By island of the job: how many more contacts it may promote.
    budgets_left: Vec<u32>,
    /// By island: whether its budget covers all its constraints, and whether it has just promoted any.
    is_small: Vec<bool>,
    has_promoted: Vec<bool>,
    /// By island, computed on first use.
    min_inverse_masses: Vec<Real>,
    candidates: Vec<Candidate>,
    chosen: Vec<Candidate>,
}

impl Promotions {
    pub fn begin(&mut self, islands: &[JobIsland]) {
        self.budgets_left.clear();
        self.budgets_left.extend(islands.iter().map(|island| budget(island.constraints)));
        self.min_inverse_masses.clear();
        self.is_small.clear();
        self.is_small.extend(islands.iter().map(|island| island.constraints <= budget(island.constraints)));
        self.has_promoted.clear();
        self.has_promoted.resize(islands.len(), false);
    }

    /// Promotes overloaded lanes. Returns whether any lane has been withdrawn from the sweep.
    ///
    /// # Safety
    /// The context's job is running, and no other stage of it.
    pub unsafe fn promote<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        direct: &mut DirectSolver,
    ) -> bool {
        let (layout, mut any) = (context.layout, false);
        for batch in 0..layout.contacts.schedule.batches.len() {
            // SAFETY: passed on to the caller.
            let masks = unsafe { &mut *context.lane_masks.add(batch) };
            let (overloaded, over_peak) =
                (std::mem::take(&mut masks.overloaded), std::mem::take(&mut masks.over_peak));
            let lanes = (overloaded | over_peak) & !masks.direct;
            if lanes == 0 {
                continue;
            }
            let costly = masks.tumbling & !masks.one_sided & !masks.was_direct;
            // A sweep could not undo a direct solve's impulse in time, which would fling the lighter body.
            masks.withdrawn |= std::mem::take(&mut masks.was_direct);
            any |= masks.withdrawn != 0;
            // SAFETY: as above.
            let loading = unsafe { &(*context.contacts.add(batch)).loading };
            for (lane, contact) in layout.contacts.lanes(batch).iter().enumerate() {
                if lanes >> lane & 1 == 0 || self.budgets_left[contact.island as usize] == 0 {
                    continue;
                }
                // SAFETY: as above.
                if overloaded >> lane & 1 != 0 || unsafe { self.may_be_crushed(context, batch, lane) } {
                    let capacity_ratio =
                        loading.capacity.as_slice()[lane] / loading.sustained.as_slice()[lane];
                    let cost = if costly >> lane & 1 != 0 { TUMBLING_COST } else { 1 };
                    self.candidates
                        .push(Candidate { cost, ..Candidate::new(contact, capacity_ratio, batch, lane) });
                }
            }
        }
        self.has_promoted.fill(false);
        self.candidates.sort_unstable();
        for index in 0..self.candidates.len() {
            let Candidate { batch, lane, cost, .. } = self.candidates[index];
            let island = layout.contacts.lanes(batch as usize)[lane as usize].island as usize;
            if self.budgets_left[island] > 0 {
                (self.budgets_left[island], self.has_promoted[island], any) =
                    (self.budgets_left[island].saturating_sub(cost), true, true);
                // SAFETY: as above.
                unsafe { self.choose(context, self.candidates[index]) };
            }
        }
        self.candidates.clear();
        if any {
            // SAFETY: as above.
            unsafe { self.choose_supports(context) };
        }
        // Equal clusters then list their contacts in the same order, and so share a group.
        self.chosen.sort_unstable_by_key(|contact| (contact.colliders, contact.patch));
        for Candidate { batch, lane, .. } in self.chosen.drain(..) {
            // SAFETY: as above.
            unsafe { direct.add_contact(context, batch, lane) };
        }
        any
    }

    /// Whether a contact has a body that is jointed, or much lighter than the heaviest of its island.
    unsafe fn may_be_crushed<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        batch: usize,
        lane: usize,
    ) -> bool {
        let contacts = &context.layout.contacts;
        // SAFETY: passed on to the caller.
        let inverse_masses =
            |batch: usize, lane| unsafe { &*context.contacts.add(batch) }.inverse_masses_of(lane);
        if self.min_inverse_masses.is_empty() {
            self.min_inverse_masses.resize(self.budgets_left.len(), Real::MAX);
            for batch in 0..contacts.schedule.batches.len() {
                for (lane, contact) in contacts.lanes(batch).iter().enumerate() {
                    let least = &mut self.min_inverse_masses[contact.island as usize];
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
        let light = self.min_inverse_masses[contact.island as usize] * SIMILAR_MASS_RATIO;
        contact.bodies.iter().any(is_jointed)
            || inverse_masses(batch, lane).iter().any(|&inverse| inverse > light)
    }

    /// Also promotes the contacts between a body with a promoted contact and immovable bodies. They add no fill, and
    /// the direct solve then cannot push the body through a floor. A small island promotes all its calm contacts, since
    /// a load shared between rigid contacts and springs would rock. Of those that tumble, it promotes the ones that
    /// such a body has with a heavier one.
    unsafe fn choose_supports<L: Lanes>(&mut self, context: &DirectContext<L>) {
        let layout = context.layout;
        let has_small =
            self.is_small.iter().zip(&self.has_promoted).any(|(&small, &promoted)| small && promoted);
        for batch in 0..layout.contacts.schedule.batches.len() {
            // SAFETY: passed on to the caller.
            let (masks, contacts) =
                unsafe { (*context.lane_masks.add(batch), &*context.contacts.add(batch)) };
            if !has_small && masks.one_sided & !masks.direct == 0 {
                continue;
            }
            for (lane, contact) in layout.contacts.lanes(batch).iter().enumerate() {
                let island = contact.island as usize;
                if !self.has_promoted[island] || masks.direct >> lane & 1 != 0 {
                    continue;
                }
                let is_pressed = |side: usize| {
                    let body = layout.original(contact.bodies[side]);
                    // SAFETY: as above.
                    unsafe { *context.tables.flags.add(body as usize) }
                        .contains(BodyFlags::HAS_PROMOTED_CONTACT)
                };
                let is_support =
                    masks.one_sided >> lane & 1 != 0 && is_pressed(usize::from(contact.yields[1]));
                let is_squeezed = || {
                    let inverses = contacts.inverse_masses_of(lane);
                    (0..2).any(|side| is_pressed(side) && inverses[side] > inverses[1 - side])
                };
                let shares_load = self.is_small[island]
                    && contacts.is_touching(lane, contact.points.into())
                    && (masks.tumbling >> lane & 1 == 0 || is_squeezed());
                if is_support || shares_load {
                    self.candidates.push(Candidate::new(contact, 0.0, batch, lane));
                }
            }
        }
        while let Some(support) = self.candidates.pop() {
            // SAFETY: as above.
            unsafe { self.choose(context, support) };
        }
    }

    /// Marks a contact and its bodies as promoted.
    unsafe fn choose<L: Lanes>(&mut self, context: &DirectContext<L>, candidate: Candidate) {
        let (layout, bit) = (context.layout, 1 << candidate.lane);
        let contact = &layout.contacts.lanes(candidate.batch as usize)[candidate.lane as usize];
        // SAFETY: passed on to the caller.
        unsafe {
            let masks = &mut *context.lane_masks.add(candidate.batch as usize);
            (masks.direct, masks.withdrawn) = (masks.direct | bit, masks.withdrawn | bit);
            for side in (0..2).filter(|&side| contact.yields[side]) {
                let body = layout.original(contact.bodies[side]) as usize;
                *context.tables.flags.add(body) |= BodyFlags::IS_DIRECT | BodyFlags::HAS_PROMOTED_CONTACT;
            }
        }
        self.chosen.push(candidate);
    }
}

impl DirectSolver {
    /// # Safety
    /// The context's job is running, and no other stage of it.
    unsafe fn add_contact<L: Lanes>(&mut self, context: &DirectContext<L>, batch: u32, lane: u8) {
        let layout = context.layout;
        let contact = &layout.contacts.lanes(batch as usize)[lane as usize];
        let bodies = contact.bodies.map(|body| layout.original(body));
        // SAFETY: passed on to the caller.
        let rolls =
            layout.contacts.resists_rolling && unsafe { rolling::length_of(context.shared, contact) } > 0.0;
        self.clusters.add(DirectConstraint {
            row_layout: RowLayout::Contact { points: contact.points, rolls },
            source: BatchLane { batch, first_row: 0, lane },
            bodies,
            dynamic: contact.dynamic,
            yields: contact.yields,
        });
    }
}
