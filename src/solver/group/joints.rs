//! A running job's stages over its batches of joints.

use std::ops::Range;

use super::{CACHED_BYTES, Run};
use crate::math::lanes::{Lanes, prefetch_bytes, prefetch_record};
use crate::solver::joints::{Drive, JointBatch, JointPass, PinBatch, Place, Warmth};

impl<L: Lanes> Run<'_, '_, L> {
    /// Visits each batch with its number. So many bytes of the next batch of pins are fetched meanwhile.
    #[inline(always)]
    fn each_joint(
        &self,
        range: Range<usize>,
        bytes: usize,
        on_pins: impl Fn(usize, &mut PinBatch<L>),
        on_others: impl Fn(usize, &mut JointBatch<L>, &mut [Drive<L>]),
    ) {
        let outgrows_cache = self.pins.len() * size_of::<PinBatch<L>>() > CACHED_BYTES;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    match self.layout.joints.places[index].clone() {
                        Place::Pin(batch) => {
                            if outgrows_cache {
                                prefetch_bytes(self.pins.address(batch + 1), bytes);
                            }
                            // SAFETY: a stage gives each batch to one worker.
                            on_pins(index, unsafe { self.pins.get_mut(batch) });
                        }
                        // SAFETY: as above, and each batch has drives of its own.
                        Place::General { batch, drives } => unsafe {
                            on_others(index, self.joints.get_mut(batch), self.drives.slice_mut(drives));
                        },
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn fetch_joints(&self, batch: usize) {
        if batch < self.layout.joints.places.len() {
            for seat in self.layout.joints.seats(batch) {
                prefetch_record(self.shared.joints.address(seat.id.slot() as usize));
            }
        }
    }

    pub(super) fn prepare_joints(&self, range: Range<usize>) {
        let Self { shared, tuning, layout, .. } = self;
        let (tables, warmth) = (self.tables(), self.unconstrained.pointer(0));
        self.each_joint(
            range,
            size_of::<PinBatch<L>>(),
            #[inline(always)]
            |index, pins| {
                self.fetch_joints(index + 1);
                // SAFETY: a stage over a colour, before any move.
                unsafe { pins.prepare(shared, layout.joints.seats(index), tables, warmth, tuning) };
            },
            |index, batch, drives| {
                self.fetch_joints(index + 1);
                // SAFETY: as above.
                unsafe {
                    batch.prepare(drives, shared, layout.joints.seats(index), tables, tuning);
                    batch.refresh(drives, self.moves.pointer(0), Warmth::Start(warmth));
                }
            },
        );
    }

    pub(super) fn pull_together(&self, range: Range<usize>) {
        let table = self.velocities.pointer(0);
        self.each_joint(
            range,
            PinBatch::<L>::BIASED_BYTES,
            #[inline(always)]
            // SAFETY: a stage over a colour.
            |_, pins| unsafe { pins.solve::<true>(table) },
            // SAFETY: as above.
            |_, batch, drives| unsafe { batch.solve(drives, table, JointPass::Biased, &self.tuning) },
        );
    }

    /// Also runs when no relaxing is asked for, to refresh and tally.
    pub(super) fn relax_joints(&self, range: Range<usize>, first: bool, last: bool) {
        let (table, baseline, moves) =
            (self.velocities.pointer(0), self.unconstrained.pointer(0), self.moves.pointer(0));
        self.each_joint(
            range,
            size_of::<PinBatch<L>>(),
            #[inline(always)]
            // SAFETY: a stage over a colour.
            |_, pins| unsafe {
                if first {
                    pins.refresh(moves, baseline);
                }
                if self.tuning.relaxing_passes > 0 {
                    pins.solve::<false>(table);
                }
                if last {
                    pins.tally();
                }
            },
            // SAFETY: as above.
            |_, batch, drives| unsafe {
                if first {
                    batch.refresh(drives, moves, Warmth::Baseline(baseline));
                }
                batch.solve(drives, table, JointPass::Relaxing { last }, &self.tuning);
            },
        );
    }

    pub(super) fn store_joints(&self, range: Range<usize>) {
        let Self { shared, tuning, layout, .. } = self;
        let table = self.velocities.pointer(0);
        self.each_joint(
            range,
            0,
            #[inline(always)]
            |index, pins| {
                self.fetch_joints(index + 1);
                // SAFETY: a stage over batches, each with its own joints.
                unsafe { pins.store(shared, layout.joints.seats(index), table, tuning) };
            },
            |index, batch, drives| {
                self.fetch_joints(index + 1);
                // SAFETY: as above.
                unsafe { batch.store(drives, shared, layout.joints.seats(index), table, tuning) };
            },
        );
    }
}
