//! A running job's stages over its batches of joints.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{CACHED_BYTES, Run, raise};
use crate::math::Real;
use crate::math::lanes::{Lanes, prefetch_bytes, prefetch_record};
use crate::solver::constraint::joint::{Joints, PointBatch};
use crate::solver::partition::JointPlace;

/// How far a joint may be open at substep level 0, in length units, times its island's leniency.
const JOINT_TOLERANCE: Real = 2e-3;

impl<L: Lanes> Run<'_, L> {
    /// Visits each batch with its number. So many bytes of the next batch of points are fetched meanwhile.
    #[inline(always)]
    fn each_joint(
        &self,
        range: Range<usize>,
        bytes: usize,
        mut on_points: impl FnMut(usize, &mut PointBatch<L>),
        mut on_others: impl FnMut(usize, Joints<L>),
    ) {
        let outgrows_cache = self.points.len() * size_of::<PointBatch<L>>() > CACHED_BYTES;
        L::vectorize(
            #[inline(always)]
            || {
                for index in range {
                    match self.layout.joints.places[index].clone() {
                        JointPlace::Point(batch) => {
                            if outgrows_cache {
                                prefetch_bytes(self.points.address(batch + 1), bytes);
                            }
                            // SAFETY: a stage gives each batch to one worker.
                            on_points(index, unsafe { self.points.get_mut(batch) });
                        }
                        JointPlace::General { batch, kind, rows } => {
                            let row_kinds = &self.layout.joints.rows[rows.clone()];
                            // SAFETY: as above, and each batch has rows of its own.
                            let (batch, rows) =
                                unsafe { (self.joints.get_mut(batch), self.rows.slice_mut(rows)) };
                            on_others(index, Joints { kind, batch, row_kinds, rows });
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn fetch_joints(&self, batch: usize) {
        if batch < self.layout.joints.places.len() {
            for lane in self.layout.joints.lanes(batch) {
                prefetch_record(self.shared.joints.address(lane.id.slot() as usize));
            }
        }
    }

    /// Out of line, as several stages need it.
    ///
    /// # Safety
    /// As for `Joints::refresh`.
    #[inline(never)]
    unsafe fn refresh(&self, joints: &mut Joints<L>, moves: usize) {
        L::vectorize(
            #[inline(always)]
            // SAFETY: passed on to the caller.
            || unsafe { joints.refresh(&self.tables, moves, &self.constants) },
        );
    }

    /// Likewise.
    #[inline(never)]
    unsafe fn sweep(&self, joints: &mut Joints<L>, is_biased: bool) {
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
                self.fetch_joints(index + 1);
                // SAFETY: a stage over a colour, before any move.
                unsafe { points.prepare(shared, layout.joints.lanes(index), tables, constants) };
            },
            #[inline(always)]
            |index, mut joints| {
                self.fetch_joints(index + 1);
                // SAFETY: as above, or over direct joints, which write no body.
                unsafe {
                    joints.prepare(shared, layout.joints.lanes(index), tables, constants);
                    self.refresh(&mut joints, 0);
                }
            },
        );
    }

    pub(super) fn pull_together(&self, range: Range<usize>) {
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

    /// For the direct joints, after so many moves. It first tallies the substep before, which a direct solve ended.
    pub(super) fn measure_joints(&self, range: Range<usize>, moves: usize) {
        self.each_joint(
            range,
            0,
            |_, _| {},
            #[inline(always)]
            |_, mut joints| {
                if moves > 1 {
                    joints.tally();
                }
                // SAFETY: direct joints write no body.
                unsafe { self.refresh(&mut joints, moves) };
            },
        );
    }

    /// In the first pass after a move, `moves` counts those. It also runs when no relaxing is asked for, to refresh
    /// and tally.
    pub(super) fn relax_joints(&self, range: Range<usize>, moves: Option<usize>, is_last: bool) {
        let (relaxes, tumbles) = (self.constants.relaxing_passes > 0, self.found.tumbling.load(Relaxed));
        self.each_joint(
            range,
            size_of::<PointBatch<L>>(),
            #[inline(always)]
            // SAFETY: a stage over a colour.
            |_, points| unsafe {
                if moves.is_some() {
                    points.refresh(&self.tables, tumbles);
                }
                if relaxes {
                    points.solve::<false>(&self.tables, &self.constants);
                }
                if is_last {
                    points.tally();
                }
            },
            #[inline(always)]
            // SAFETY: as above.
            |_, mut joints| unsafe {
                if let Some(moves) = moves {
                    self.refresh(&mut joints, moves);
                }
                if relaxes {
                    self.sweep(&mut joints, false);
                }
                if is_last {
                    joints.tally();
                }
            },
        );
    }

    pub(super) fn store_joints(&self, range: Range<usize>) {
        let Self { shared, constants, layout, tables, .. } = self;
        let note = |index: usize, error: L| {
            let lanes = layout.joints.lanes(index);
            // A batch whose lanes are of several islands has the least leniency for this first look.
            let is_one_island = self.leniencies.len() == 1;
            let tolerance = self.joint_tolerance() * if is_one_island { self.leniencies[0] } else { 1.0 };
            raise(&self.found.strain, error.as_slice()[..lanes.len()].iter().any(|&error| error > tolerance));
        };
        self.each_joint(
            range,
            0,
            #[inline(always)]
            |index, points| {
                self.fetch_joints(index + 1);
                // SAFETY: a stage over batches, each with its own joints.
                unsafe { points.store(shared, layout.joints.lanes(index), tables, constants) };
                note(index, points.error());
            },
            #[inline(always)]
            |index, mut joints| {
                self.fetch_joints(index + 1);
                if joints.kind.is_direct {
                    joints.tally();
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
                let tolerance = self.joint_tolerance() * self.leniencies[lane.island as usize];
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
            0..self.layout.joints.places.len(),
            0,
            #[inline(always)]
            |index, points| note(index, points.error()),
            #[inline(always)]
            |index, joints| note(index, joints.error(&self.constants)),
        );
    }
}
