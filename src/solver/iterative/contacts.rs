//! A running job's stages over its batches of contacts.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{CACHED_BYTES, Run, Serial, raise};
use crate::contact::Patch;
use crate::math::lanes::{Lanes, prefetch_bytes};
use crate::solver::bodies::BodyFlags;
use crate::solver::constraint::contact::{ContactBatch, LaneSets};
use crate::tasks::Member;

/// An impact is passed on through so many rounds within one substep. The solver takes what is left as inelastic.
const IMPACT_ROUNDS: u8 = 12;

impl<L: Lanes> Run<'_, L> {
    /// # Safety
    /// The stage gave the caller this batch.
    #[inline(always)]
    #[expect(clippy::mut_from_ref)]
    pub(super) unsafe fn contact_batch(&self, index: usize) -> (&mut ContactBatch<L>, &mut LaneSets) {
        // SAFETY: passed on to the caller.
        unsafe { (self.contacts.get_mut(index), self.lane_sets.get_mut(index)) }
    }

    #[inline(always)]
    fn fetch_batch(&self, batch: usize, bytes: usize) {
        if self.contacts.len() * size_of::<ContactBatch<L>>() > CACHED_BYTES {
            prefetch_bytes(self.contacts.address(batch), bytes);
        }
    }

    #[inline(always)]
    fn fetch_patches(&self, batch: usize, with_colliders: bool) {
        if batch < self.contacts.len() {
            for contact in self.layout.contacts.lanes(batch) {
                prefetch_bytes(contact.patch, std::mem::offset_of!(Patch, ids) + 56);
                if with_colliders {
                    for slot in contact.colliders {
                        prefetch_bytes(self.shared.colliders.address(slot as usize), 1);
                    }
                }
            }
        }
    }

    /// Also adds to the first substep's warm start.
    pub(super) fn prepare_contacts(&self, range: Range<usize>) {
        let (tables, mut bouncing, mut overloaded) = (&self.tables, 0, 0);
        let may_swing = self.found.tumbling.load(Relaxed);
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_patches(index + 1, true);
                    self.fetch_batch(index + 1, ContactBatch::<L>::RELAXING_BYTES);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let (batch, sets) = self.contact_batch(index);
                        let lanes = self.layout.contacts.lanes(index);
                        *sets = batch.prepare(self.shared, lanes, (tables, self.islands), &self.constants);
                        if may_swing {
                            sets.slender = batch.pairs.lanes_with::<L>(tables, BodyFlags::IS_SLENDER);
                        }
                        (bouncing, overloaded) = (bouncing | sets.bouncing, overloaded | sets.overloaded);
                        let mut twists = batch.pairs.gather::<L, _>(tables.unconstrained);
                        batch.apply_impulses(&mut twists, L::splat(-1.0));
                        batch.pairs.scatter(&twists, tables.unconstrained);
                    }
                }
            },
        );
        raise(&self.found.bounce, bouncing != 0);
        raise(&self.found.overload, overloaded != 0);
    }

    pub(super) fn push_apart(&self, range: Range<usize>) {
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_batch(index + 1, ContactBatch::<L>::BIASED_BYTES);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        match self.contact_batch(index) {
                            (batch, sets) if sets.is_plain() => self.push::<true>(batch, LaneSets::default()),
                            (_, sets) if self.is_all_direct(index, *sets) => {}
                            (batch, sets) => self.push::<false>(batch, *sets),
                        }
                    }
                }
            },
        );
    }

    /// Whether the direct solve has taken the whole batch, which a sweep would then leave as it is.
    #[inline(always)]
    fn is_all_direct(&self, batch: usize, sets: LaneSets) -> bool {
        sets.slender == 0 && sets.direct.count_ones() as usize == self.layout.contacts.lanes(batch).len()
    }

    #[inline(always)]
    unsafe fn push<const PLAIN: bool>(&self, batch: &mut ContactBatch<L>, sets: LaneSets) {
        let tables = &self.tables;
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { batch.gather(tables.velocities, tables, sets) };
        batch.solve_normals::<true, PLAIN>(&mut velocities, sets, &self.constants);
        if self.constants.friction_when_biased {
            batch.solve_friction::<PLAIN>(&mut velocities, sets);
        }
        // SAFETY: as above.
        unsafe { batch.scatter(velocities, tables.velocities, tables, sets) };
    }

    /// Also runs when no relaxing is asked for, to measure and tally.
    pub(super) fn relax_contacts(&self, range: Range<usize>, is_first: bool, is_last: bool) {
        let mut overloaded = 0;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_batch(index + 1, ContactBatch::<L>::RELAXING_BYTES);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let (batch, sets) = self.contact_batch(index);
                        if is_first {
                            batch.measure(&batch.pairs.gather::<L, _>(self.tables.shifts));
                        }
                        match self.constants.relaxing_passes {
                            0 => {}
                            _ if sets.is_plain() => self.relax::<true>(batch, LaneSets::default()),
                            _ if self.is_all_direct(index, *sets) => {}
                            _ => self.relax::<false>(batch, *sets),
                        }
                        let lanes = if is_last { batch.tally() & !sets.direct } else { 0 };
                        if lanes != 0 {
                            (sets.surging, overloaded) = (lanes, lanes);
                        }
                    }
                }
            },
        );
        raise(&self.found.overload, overloaded != 0);
    }

    #[inline(always)]
    unsafe fn relax<const PLAIN: bool>(&self, batch: &mut ContactBatch<L>, sets: LaneSets) {
        let tables = &self.tables;
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { batch.gather(tables.velocities, tables, sets) };
        batch.solve_normals::<false, PLAIN>(&mut velocities, sets, &self.constants);
        batch.solve_friction::<PLAIN>(&mut velocities, sets);
        // SAFETY: as above.
        unsafe { batch.scatter(velocities, tables.velocities, tables, sets) };
    }

    pub(super) fn follow_arcs(&self, serial: &mut Serial) {
        for arc in &mut serial.arcs {
            // SAFETY: one worker has this whole stage.
            unsafe { arc.correct(self.contacts.get_mut(arc.batch), &self.tables, self.constants.substep) };
        }
    }

    pub(super) fn resist_rolling(&self, member: &mut Member) {
        if self.layout.contacts.resists_rolling {
            self.alone(member, |serial| {
                for contact in &mut serial.rolling {
                    // SAFETY: one worker has this whole stage.
                    unsafe {
                        let (batch, sets) = self.contact_batch(contact.batch);
                        contact.solve(batch, *sets, &self.tables);
                    }
                }
            });
        }
    }

    /// Goes over the bouncing contacts until none strikes. After the first round it skips those whose bodies are as
    /// they were, which would find nothing new.
    pub(super) fn resolve_impacts(&self, serial: &mut Serial) {
        if !self.found.bounce.load(Relaxed) {
            return;
        }
        serial.struck.clear();
        serial.struck.resize(self.chunks * L::WIDTH, 0);
        let has_hubs = !self.layout.contacts.hubs.is_empty();
        for round in 0..=IMPACT_ROUNDS {
            let (struck, any) = (
                std::cell::Cell::from_mut(&mut serial.struck[..]).as_slice_of_cells(),
                std::cell::Cell::new(false),
            );
            self.by_colour(&mut Member::alone(), |range| {
                L::vectorize(
                    #[inline(always)]
                    || {
                        for index in range {
                            // SAFETY: one worker has this whole stage.
                            let (batch, sets) = unsafe { self.contact_batch(index) };
                            if sets.bouncing == 0 {
                                continue;
                            }
                            let lanes = self.layout.contacts.lanes(index);
                            let is_recent = |body: u32| struck[body as usize].get() >= round;
                            if round == 0 {
                                batch.forget_impacts();
                            } else if !has_hubs
                                && !lanes.iter().any(|lane| lane.bodies.into_iter().any(is_recent))
                            {
                                continue;
                            }
                            // SAFETY: as above.
                            let hits = unsafe {
                                batch.collide(&self.tables, sets, round < IMPACT_ROUNDS, &self.constants)
                            };
                            raise(&self.found.overload, sets.overloaded != 0);
                            for (_, lane) in
                                lanes.iter().enumerate().filter(|(lane, _)| hits >> lane & 1 != 0)
                            {
                                (0..2)
                                    .filter(|&side| lane.dynamic[side])
                                    .for_each(|side| struck[lane.bodies[side] as usize].set(round + 1));
                                any.set(true);
                            }
                        }
                    },
                );
            });
            if !any.get() {
                break;
            }
        }
    }

    /// Leaves as overloaded the lanes that a higher substep level would relieve.
    pub(super) fn store_contacts(&self, range: Range<usize>) {
        let mut strained = 0;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_patches(index + 1, false);
                    self.fetch_batch(index + 1, ContactBatch::<L>::RELAXING_BYTES);
                    // SAFETY: a stage over batches, each with its own patches.
                    unsafe {
                        let (batch, sets) = self.contact_batch(index);
                        sets.overloaded =
                            batch.store(self.layout.contacts.lanes(index), *sets, &self.constants);
                        strained |= sets.overloaded;
                    }
                }
            },
        );
        raise(&self.found.strain, strained != 0);
    }
}
