//! A running job's stages over its batches of contacts.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{BATCHES_PER_BLOCK, MAX_CACHED_BYTES, RunningJob, SerialState, set_if};
use crate::contact::Patch;
use crate::math::lanes::{Lanes, prefetch_bytes};
use crate::solver::bodies::BodyFlags;
use crate::solver::constraint::contact::{ContactBatch, LaneMasks};
use crate::tasks::Participant;

/// An impact propagates through at most this many rounds in one substep. The solver treats the rest as inelastic.
const MAX_IMPACT_ROUNDS: u8 = 12;

impl<L: Lanes> RunningJob<'_, L> {
    /// # Safety
    /// The stage gave the caller this batch.
    #[inline(always)]
    #[expect(clippy::mut_from_ref)]
    pub(super) unsafe fn contact_batch(&self, index: usize) -> (&mut ContactBatch<L>, &mut LaneMasks) {
        // SAFETY: passed on to the caller.
        unsafe { (self.contacts.get_mut(index), self.lane_masks.get_mut(index)) }
    }

    #[inline(always)]
    fn prefetch_batch(&self, batch: usize, bytes: usize) {
        if self.contacts.len() * size_of::<ContactBatch<L>>() > MAX_CACHED_BYTES {
            prefetch_bytes(self.contacts.address(batch), bytes);
        }
    }

    #[inline(always)]
    fn prefetch_patches(&self, batch: usize, with_colliders: bool) {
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
        let may_swing = self.detected.slender.load(Relaxed);
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.prefetch_patches(index + 1, true);
                    self.prefetch_batch(index + 1, ContactBatch::<L>::RELAXING_BYTES);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let (batch, masks) = self.contact_batch(index);
                        let lanes = self.layout.contacts.lanes(index);
                        *masks = batch.prepare(
                            self.shared,
                            lanes,
                            (tables, self.islands),
                            &self.layout.joints.assemblies,
                            &self.constants,
                        );
                        if may_swing {
                            masks.slender = batch.pairs.lanes_with::<L>(tables, BodyFlags::IS_SLENDER);
                        }
                        (bouncing, overloaded) = (bouncing | masks.bouncing, overloaded | masks.overloaded);
                        set_if(&self.detected.wedge, masks.wedged != 0);
                        let mut twists = batch.pairs.gather::<L, _>(tables.unconstrained);
                        batch.apply_impulses(&mut twists, L::splat(-1.0));
                        batch.pairs.scatter(&twists, tables.unconstrained);
                    }
                }
            },
        );
        set_if(&self.detected.bounce, bouncing != 0);
        set_if(&self.detected.overload, overloaded != 0);
    }

    pub(super) fn solve_contacts_biased(&self, range: Range<usize>) {
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.prefetch_batch(index + 1, ContactBatch::<L>::BIASED_BYTES);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        match self.contact_batch(index) {
                            (batch, masks) if masks.is_plain() => {
                                self.solve_biased::<true>(batch, LaneMasks::default())
                            }
                            (_, masks) if self.is_all_direct(index, *masks) => {}
                            (batch, masks) => self.solve_biased::<false>(batch, *masks),
                        }
                    }
                }
            },
        );
    }

    /// Whether every lane of the batch is promoted, so that a sweep would change nothing.
    #[inline(always)]
    fn is_all_direct(&self, batch: usize, masks: LaneMasks) -> bool {
        masks.direct.count_ones() as usize == self.layout.contacts.lanes(batch).len()
    }

    #[inline(always)]
    unsafe fn solve_biased<const PLAIN: bool>(&self, batch: &mut ContactBatch<L>, masks: LaneMasks) {
        let tables = &self.tables;
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { batch.pairs.gather::<L, _>(tables.velocities) };
        if !PLAIN && (masks.slender | masks.bouncing) & !masks.direct != 0 {
            batch.release_excess(&mut velocities, masks, &self.constants);
        }
        batch.solve_normals::<true, PLAIN>(&mut velocities, masks, &self.constants);
        if self.constants.friction_when_biased {
            batch.solve_friction::<PLAIN>(&mut velocities, masks);
        }
        // SAFETY: as above.
        unsafe { batch.pairs.scatter(&velocities, tables.velocities) };
    }

    /// Also runs when no relaxing is asked for, to update the gaps and accumulate the impulses.
    pub(super) fn relax_contacts(&self, range: Range<usize>, is_first: bool, is_last: bool) {
        let mut overloaded = 0;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.prefetch_batch(index + 1, ContactBatch::<L>::RELAXING_BYTES);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let (batch, masks) = self.contact_batch(index);
                        if is_first {
                            batch.measure(&batch.pairs.gather::<L, _>(self.tables.displacements));
                        }
                        match self.constants.relaxing_passes {
                            0 => {}
                            _ if masks.bouncing | masks.direct == 0 => {
                                self.relax::<true>(batch, LaneMasks::default())
                            }
                            _ if self.is_all_direct(index, *masks) => {}
                            _ => self.relax::<false>(batch, *masks),
                        }
                        let lanes = if is_last { batch.accumulate_impulses() & !masks.direct } else { 0 };
                        if lanes != 0 {
                            (masks.over_peak, overloaded) = (lanes, lanes);
                        }
                    }
                }
            },
        );
        set_if(&self.detected.overload, overloaded != 0);
    }

    #[inline(always)]
    unsafe fn relax<const PLAIN: bool>(&self, batch: &mut ContactBatch<L>, masks: LaneMasks) {
        let tables = &self.tables;
        // SAFETY: passed on to the caller.
        let mut velocities = unsafe { batch.pairs.gather::<L, _>(tables.velocities) };
        batch.solve_normals::<false, PLAIN>(&mut velocities, masks, &self.constants);
        batch.solve_friction::<PLAIN>(&mut velocities, masks);
        // SAFETY: as above.
        unsafe { batch.pairs.scatter(&velocities, tables.velocities) };
    }

    pub(super) fn correct_arcs(&self, participant: &mut Participant, is_first: bool) {
        participant.run_stage(0..self.detected.arc_runs.load(Relaxed), BATCHES_PER_BLOCK, |runs| {
            // SAFETY: no serial stage is running. Each run has arcs and a batch of its own, and only reads the bodies.
            unsafe {
                let serial = &*self.serial.pointer(0);
                for index in serial.arc_runs[runs.start].start..serial.arc_runs[runs.end - 1].end {
                    let arc = &mut *serial.arcs.as_ptr().cast_mut().add(index);
                    if is_first {
                        arc.load(self.shared, self.layout);
                    }
                    arc.correct(self.contacts.get_mut(arc.batch), &self.tables, self.constants.substep);
                }
            }
        });
    }

    pub(super) fn resist_rolling(&self, participant: &mut Participant) {
        if self.layout.contacts.resists_rolling {
            self.serial_stage(participant, |serial| {
                for contact in &mut serial.rolling {
                    // SAFETY: one worker has this whole stage.
                    unsafe {
                        let (batch, masks) = self.contact_batch(contact.batch);
                        contact.solve(batch, *masks, &self.tables);
                    }
                }
            });
        }
    }

    /// Iterates over the bouncing contacts until none has an impact. After the first round it skips contacts whose
    /// bodies have not changed, which would find nothing new.
    pub(super) fn resolve_impacts(&self, serial: &mut SerialState) {
        if !self.detected.bounce.load(Relaxed) {
            return;
        }
        serial.impact_rounds.clear();
        serial.impact_rounds.resize(self.chunks * L::WIDTH, 0);
        let has_hubs = !self.layout.contacts.hubs.is_empty();
        for round in 0..=MAX_IMPACT_ROUNDS {
            let (impact_rounds, any) = (
                std::cell::Cell::from_mut(&mut serial.impact_rounds[..]).as_slice_of_cells(),
                std::cell::Cell::new(false),
            );
            self.by_colour(&mut Participant::alone(), |range| {
                L::vectorize(
                    #[inline(always)]
                    || {
                        for index in range {
                            // SAFETY: one worker has this whole stage.
                            let (batch, masks) = unsafe { self.contact_batch(index) };
                            if masks.bouncing == 0 {
                                continue;
                            }
                            let lanes = self.layout.contacts.lanes(index);
                            let is_recent = |body: u32| impact_rounds[body as usize].get() >= round;
                            if round == 0 {
                                batch.clear_impacts();
                            } else if !has_hubs
                                && !lanes.iter().any(|lane| lane.bodies.into_iter().any(is_recent))
                            {
                                continue;
                            }
                            // SAFETY: as above.
                            let hits = unsafe {
                                batch.collide(&self.tables, masks, round < MAX_IMPACT_ROUNDS, &self.constants)
                            };
                            set_if(&self.detected.overload, masks.overloaded != 0);
                            for (_, lane) in
                                lanes.iter().enumerate().filter(|(lane, _)| hits >> lane & 1 != 0)
                            {
                                (0..2).filter(|&side| lane.dynamic[side]).for_each(|side| {
                                    impact_rounds[lane.bodies[side] as usize].set(round + 1)
                                });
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

    /// Writes the forces back, and leaves in `overloaded` the lanes that a higher substep level would relieve.
    pub(super) fn store_contacts(&self, range: Range<usize>) {
        let mut strained = 0;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.prefetch_patches(index + 1, false);
                    self.prefetch_batch(index + 1, ContactBatch::<L>::RELAXING_BYTES);
                    // SAFETY: a stage over batches, each with its own patches.
                    unsafe {
                        let (batch, masks) = self.contact_batch(index);
                        masks.overloaded =
                            batch.store(self.layout.contacts.lanes(index), *masks, &self.constants);
                        strained |= masks.overloaded;
                    }
                }
            },
        );
        set_if(&self.detected.strain, strained != 0);
    }
}
