//! A running job's stages over its batches of joints.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{MAX_CACHED_BYTES, RunningJob, set_if};
use crate::math::Real;
use crate::math::lanes::{Lanes, prefetch_bytes, prefetch_record};
use crate::solver::constraint::joint::{JointBatchView, PointBatch};
use crate::solver::partition::JointBatchSlot;

/// A joint's tolerated error at substep level 0, in length units, before its island's tolerance scale.
const JOINT_TOLERANCE: Real = 2e-3;

impl<L: Lanes> RunningJob<'_, L> {
    /// Visits each batch with its index, and prefetches `bytes` of the next point batch.
    #[inline(always)]
    fn each_joint(
        &self,
        range: Range<usize>,
        bytes: usize,
        mut on_points: impl FnMut(usize, &mut PointBatch<L>),
        mut on_others: impl FnMut(usize, JointBatchView<L>),
    ) {
        let outgrows_cache = self.points.len() * size_of::<PointBatch<L>>() > MAX_CACHED_BYTES;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    match self.layout.joints.batch_slots[index].clone() {
                        JointBatchSlot::Point(batch) => {
                            if outgrows_cache {
                                prefetch_bytes(self.points.address(batch + 1), bytes);
                            }
                            // SAFETY: a stage gives each batch to one worker.
                            on_points(index, unsafe { self.points.get_mut(batch) });
                        }
                        JointBatchSlot::General { batch, kind, rows } => {
                            let row_kinds = &self.layout.joints.rows[rows.clone()];
                            // SAFETY: as above, and each batch has rows of its own.
                            let (batch, rows) =
                                unsafe { (self.joints.get_mut(batch), self.rows.slice_mut(rows)) };
                            on_others(index, JointBatchView { kind, batch, row_kinds, rows });
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn prefetch_joints(&self, batch: usize) {
        if batch < self.layout.joints.batch_slots.len() {
            for lane in self.layout.joints.lanes(batch) {
                prefetch_record(self.shared.joints.address(lane.id.slot() as usize));
            }
        }
    }

    /// Out of line, as several stages need it.
    ///
    /// # Safety
    /// As for `JointBatchView::refresh`.
    #[inline(never)]
    unsafe fn refresh(&self, joints: &mut JointBatchView<L>, move_count: usize) {
        L::vectorize(
            #[inline(always)]
            // SAFETY: passed on to the caller.
            || unsafe { joints.refresh(&self.tables, move_count, &self.constants) },
        );
    }

    /// Out of line, as several stages need it.
    #[inline(never)]
    unsafe fn sweep(&self, joints: &mut JointBatchView<L>, is_biased: bool) {
        L::vectorize(
            #[inline(always)]
            // SAFETY: passed on to the caller.
            || unsafe { joints.solve(&self.tables, is_biased, &self.constants) },
        );
    }

    pub(super) fn prepare_joints(&self, range: Range<usize>) {
        let Self { shared, constants, layout, tables, .. } = self;
        self.each_joint(
            range,
            size_of::<PointBatch<L>>(),
            #[inline(always)]
            |index, points| {
                self.prefetch_joints(index + 1);
                // SAFETY: a stage over a colour, before any move.
                unsafe { points.prepare(shared, layout.joints.lanes(index), tables, constants) };
            },
            #[inline(always)]
            |index, mut joints| {
                self.prefetch_joints(index + 1);
                // SAFETY: as above, or over direct joints, which write no body.
                unsafe {
                    joints.prepare(shared, layout.joints.lanes(index), tables, constants);
                    self.refresh(&mut joints, 0);
                }
            },
        );
    }

    pub(super) fn solve_joints_biased(&self, range: Range<usize>) {
        self.each_joint(
            range,
            PointBatch::<L>::BIASED_BYTES,
            #[inline(always)]
            // SAFETY: a stage over a colour.
            |_, points| unsafe { points.solve::<true>(&self.tables, &self.constants) },
            // SAFETY: as above.
            |_, mut joints| unsafe { self.sweep(&mut joints, true) },
        );
    }

    /// Updates the direct joints after `move_count` moves. It first accumulates the previous substep's impulses, which
    /// a direct solve finished.
    pub(super) fn measure_joints(&self, range: Range<usize>, move_count: usize) {
        self.each_joint(
            range,
            0,
            |_, _| {},
            #[inline(always)]
            |_, mut joints| {
                if move_count > 1 {
                    joints.accumulate_impulses();
                }
                // SAFETY: direct joints write no body.
                unsafe { self.refresh(&mut joints, move_count) };
            },
        );
    }

    /// `move_count` is `Some` in the first pass after a move. Also runs when no relaxing is asked for, to refresh the
    /// joints and accumulate their impulses.
    pub(super) fn relax_joints(&self, range: Range<usize>, move_count: Option<usize>, is_last: bool) {
        let (relaxes, tumbles) = (self.constants.relaxing_passes > 0, self.detected.tumbling.load(Relaxed));
        self.each_joint(
            range,
            size_of::<PointBatch<L>>(),
            #[inline(always)]
            // SAFETY: a stage over a colour.
            |_, points| unsafe {
                if move_count.is_some() {
                    points.refresh(&self.tables, tumbles);
                }
                if relaxes {
                    points.solve::<false>(&self.tables, &self.constants);
                }
                if is_last {
                    points.accumulate_impulses();
                }
            },
            #[inline(always)]
            // SAFETY: as above.
            |_, mut joints| unsafe {
                if let Some(move_count) = move_count {
                    self.refresh(&mut joints, move_count);
                }
                if relaxes {
                    self.sweep(&mut joints, false);
                }
                if is_last {
                    joints.accumulate_impulses();
                }
            },
        );
    }

    pub(super) fn store_joints(&self, range: Range<usize>) {
        let Self { shared, constants, layout, tables, .. } = self;
        let note = |index: usize, error: L| {
            let lanes = layout.joints.lanes(index);
            // A job of several islands uses the least tolerance scale, 1, for this first check.
            let is_one_island = self.tolerance_scales.len() == 1;
            let tolerance =
                self.joint_tolerance() * if is_one_island { self.tolerance_scales[0] } else { 1.0 };
            set_if(
                &self.detected.strain,
                error.as_slice()[..lanes.len()].iter().any(|&error| error > tolerance),
            );
        };
        self.each_joint(
            range,
            0,
            #[inline(always)]
            |index, points| {
                self.prefetch_joints(index + 1);
                // SAFETY: a stage over batches, each with its own joints.
                unsafe { points.store(shared, layout.joints.lanes(index), tables, constants) };
                note(index, points.error());
            },
            #[inline(always)]
            |index, mut joints| {
                self.prefetch_joints(index + 1);
                if joints.kind.is_direct {
                    joints.accumulate_impulses();
                }
                note(index, joints.error(constants));
                // SAFETY: as above.
                unsafe { joints.store(shared, layout.joints.lanes(index), tables, constants) };
            },
        );
    }

    /// The error of a joint, at the present level, that would be just tolerated at level 0.
    fn joint_tolerance(&self) -> Real {
        JOINT_TOLERANCE * self.constants.length_unit / self.constants.stiffening()
    }

    /// Visits each joint whose severity is over 1: its island, that severity, and whether it is swept.
    pub(super) fn each_strained_joint(&self, visit: impl FnMut(usize, Real, bool)) {
        let visit = std::cell::RefCell::new(visit);
        let note = |index: usize, errors: L| {
            for (lane, error) in self.layout.joints.lanes(index).iter().zip(errors.as_slice()) {
                let tolerance = self.joint_tolerance() * self.tolerance_scales[lane.island as usize];
                if *error > tolerance {
                    visit.borrow_mut()(
                        lane.island.into(),
                        error / tolerance,
                        index < self.layout.joints.swept_batches,
                    );
                }
            }
        };
        self.each_joint(
            0..self.layout.joints.batch_slots.len(),
            0,
            #[inline(always)]
            |index, points| note(index, points.error()),
            #[inline(always)]
            |index, joints| note(index, joints.error(&self.constants)),
        );
    }
}
