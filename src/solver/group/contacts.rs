//! A running job's stages over its batches of contacts.

use std::ops::Range;

use super::{CACHED_BYTES, Run};
use crate::contact::Patch;
use crate::math::lanes::{Lanes, prefetch_bytes};
use crate::solver::batch::Batch;
use crate::solver::colouring::Contact;

impl<L: Lanes> Run<'_, '_, L> {
    #[inline(always)]
    fn contacts(&self, batch: usize) -> &[Contact] {
        &self.layout.contacts[self.layout.schedule.lanes(batch)]
    }

    #[inline(always)]
    fn outgrows_cache(&self) -> bool {
        self.batches.len() * size_of::<Batch<L>>() > CACHED_BYTES
    }

    #[inline(always)]
    fn fetch_batch(&self, batch: usize) {
        if self.outgrows_cache() {
            prefetch_bytes(self.batches.address(batch), std::mem::offset_of!(Batch<L>, rebounds));
        }
    }

    #[inline(always)]
    fn fetch_patches(&self, batch: usize, with_colliders: bool) {
        if batch < self.batches.len() {
            for contact in self.contacts(batch) {
                prefetch_bytes(contact.patch, std::mem::offset_of!(Patch, ids) + 56);
                if with_colliders {
                    for slot in contact.colliders {
                        prefetch_bytes(self.shared.colliders.address(slot as usize), 1);
                    }
                }
            }
        }
    }

    /// Until the first substep, `unconstrained` holds the warm start.
    pub(super) fn prepare(&self, range: Range<usize>) {
        let (tables, warmth) = (self.tables(), self.unconstrained.pointer(0));
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_patches(index + 1, true);
                    self.fetch_batch(index + 1);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let batch = self.batches.get_mut(index);
                        batch.prepare(self.shared, self.contacts(index), tables, &self.tuning);
                        let mut twists = batch.ends.gather::<L, _>(warmth.cast_const());
                        batch.warm_start(&mut twists);
                        batch.ends.scatter(&twists, warmth);
                    }
                }
            },
        );
    }

    pub(super) fn push_apart(&self, range: Range<usize>) {
        let table = self.velocities.pointer(0);
        L::vectorize(
            #[inline(always)]
            || {
                // SAFETY: a stage over a colour.
                for batch in unsafe { self.batches.slice_mut(range) } {
                    if self.outgrows_cache() {
                        prefetch_bytes(
                            (&raw const *batch).wrapping_add(1),
                            std::mem::offset_of!(Batch<L>, ledgers),
                        );
                    }
                    // SAFETY: as above.
                    let mut velocities = unsafe { batch.ends.gather::<L, _>(table.cast_const()) };
                    batch.solve_normals::<true>(&mut velocities, &self.tuning);
                    if self.tuning.friction_when_biased {
                        batch.solve_friction(&mut velocities);
                    }
                    // SAFETY: as above.
                    unsafe { batch.ends.scatter(&velocities, table) };
                }
            },
        );
    }

    pub(super) fn follow_arcs(&self, range: Range<usize>) {
        // SAFETY: one worker has this whole stage.
        unsafe {
            for swing in self.swings.slice_mut(range) {
                let [shift, velocity] =
                    [&self.shifts, &self.velocities].map(|table| table.get(swing.body() as usize));
                swing.correct(
                    self.batches.get_mut(swing.batch()),
                    shift.parts().1 + velocity.parts().1 * self.tuning.substep,
                );
            }
        }
    }

    /// Also runs when no relaxing is asked for, to measure and tally.
    pub(super) fn relax(&self, range: Range<usize>, first: bool, last: bool) {
        let (table, shifts) = (self.velocities.pointer(0), self.shifts.pointer(0));
        L::vectorize(
            #[inline(always)]
            || {
                // SAFETY: a stage over a colour.
                for batch in unsafe { self.batches.slice_mut(range) } {
                    if self.outgrows_cache() {
                        prefetch_bytes(
                            (&raw const *batch).wrapping_add(1),
                            std::mem::offset_of!(Batch<L>, rebounds),
                        );
                    }
                    if first {
                        // SAFETY: as above.
                        batch.measure(&unsafe { batch.ends.gather::<L, _>(shifts.cast_const()) });
                    }
                    if self.tuning.relaxing_passes > 0 {
                        // SAFETY: as above.
                        let mut velocities = unsafe { batch.ends.gather::<L, _>(table.cast_const()) };
                        batch.solve_normals::<false>(&mut velocities, &self.tuning);
                        batch.solve_friction(&mut velocities);
                        // SAFETY: as above.
                        unsafe { batch.ends.scatter(&velocities, table) };
                    }
                    if last {
                        batch.tally();
                    }
                }
            },
        );
    }

    pub(super) fn conclude(&self, range: Range<usize>) {
        let table = self.velocities.pointer(0);
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    self.fetch_patches(index + 1, false);
                    self.fetch_batch(index + 1);
                    // SAFETY: a stage over a colour.
                    unsafe {
                        let batch = self.batches.get_mut(index);
                        if batch.bounces != 0 {
                            let mut velocities = batch.ends.gather::<L, _>(table.cast_const());
                            batch.bounce(&mut velocities);
                            batch.ends.scatter(&velocities, table);
                        }
                        batch.store(self.contacts(index), &self.tuning);
                    }
                }
            },
        );
    }
}
