//! Turning joints into a batch at the start of a step, and writing their forces and angles back at its end.

use super::geometry::relative_velocity;
use super::{JointBatchView, JointRowRole, Wrench};
use crate::joint::{ALL_AXES, DOF, Load, angles, axes_of, coordinate, unwrapped};
use crate::math::coords::{self, Coords, Linear, Turn};
use crate::math::gather::{MAX_WIDTH, gather_numbers, scatter_numbers};
use crate::math::lanes::Lanes;
use crate::math::{DIM, Real};
use crate::solver::SharedWorld;
use crate::solver::bodies::{BodyPairs, BodyTables, WORLD};
use crate::solver::constants::{ForceBlend, StepConstants};
use crate::solver::partition::JointLane;
use crate::solver::record::Frame;

/// A weld stands for solid material, so its error counts this many times.
const WELD_ERROR_WEIGHT: Real = 30.0;
/// The error of a direct joint whose arms are shorter than this, in length units, is scaled up in proportion.
const SHORT_ARM: Real = 0.1;

/// A `Load` as numbers: a wrench, the substep and another wrench.
const LOAD_LEN: usize = 2 * DOF + 1;
const _: () = assert!(size_of::<Load>() == LOAD_LEN * size_of::<Real>());

/// The joints of a batch as they are before any move.
pub(super) struct Anchors<L> {
    pub arms: [Linear<L>; 2],
    pub gap: Linear<L>,
    pub frames: [Turn<L>; 2],
    /// The first guess at the locked axes' impulse.
    pub impulse: Wrench<L>,
}

impl<L: Lanes> Anchors<L> {
    /// Also fills `pairs`.
    ///
    /// # Safety
    /// The lanes are of a running job, whose tables these are, and no body has begun to move.
    #[inline(always)]
    pub unsafe fn gather(
        pairs: &mut BodyPairs,
        shared: &SharedWorld,
        lanes: &[JointLane],
        tables: &BodyTables,
        constants: &StepConstants,
    ) -> Self {
        pairs.fill::<L>(
            #[inline(always)]
            |lane| lanes.get(lane).map_or(([WORLD; 2], [false; 2]), |lane| (lane.bodies, lane.dynamic)),
        );
        let mut poses = [[std::ptr::null(); MAX_WIDTH]; 2];
        let mut loads = [std::ptr::null(); MAX_WIDTH];
        for lane in 0..L::WIDTH {
            if lane < lanes.len() {
                // SAFETY: passed on to the caller.
                let joint = unsafe { &*shared.joint(lanes[lane].id) };
                let [first, second] = &joint.desc.frames;
                (poses[0][lane], poses[1][lane], loads[lane]) = (first, second, &raw const joint.load);
            } else {
                (poses[0][lane], poses[1][lane], loads[lane]) = (poses[0][0], poses[1][0], loads[0]);
            }
        }
        // SAFETY: the pointers were just made, and the caller vouches for the tables.
        let ([a, b], local, load) = unsafe {
            (
                pairs.gather::<L, _>(tables.poses),
                [Frame::<L>::of_poses(&poses[0]), Frame::of_poses(&poses[1])],
                gather_numbers::<L, _, { DOF + 1 }>(&loads) * L::splat(constants.warm_substep),
            )
        };
        let anchors = [coords::rotate(a.turn, local[0].origin), coords::rotate(b.turn, local[1].origin)];
        Self {
            arms: [
                anchors[0] - coords::rotate(a.turn, a.local_center),
                anchors[1] - coords::rotate(b.turn, b.local_center),
            ],
            // Differences of nearby positions come first, so that being far from the origin costs no precision.
            gap: (b.origin - a.origin) + (anchors[1] - anchors[0]),
            frames: [coords::compose(a.turn, local[0].turn), coords::compose(b.turn, local[1].turn)],
            impulse: Wrench { linear: load.part(0), angular: load.part(DIM) },
        }
    }
}

/// Writes each joint's `Load`, from its locked axes' impulse in the `last` substep and all its axes' `total`. Forces
/// that are not finite become zero.
///
/// # Safety
/// The lanes are of a running job, in a stage that gave them to the caller.
#[inline(always)]
pub(super) unsafe fn store_loads<L: Lanes>(
    shared: &SharedWorld,
    lanes: &[JointLane],
    [last, total]: [Wrench<L>; 2],
    (blend, constants): (ForceBlend, &StepConstants),
) {
    let mut sink = Load::NONE;
    let mut loads = [&raw mut sink; MAX_WIDTH];
    for (load, lane) in loads.iter_mut().zip(lanes) {
        // SAFETY: each joint is its lane's own.
        *load = unsafe { &raw mut (*shared.joint(lane.id)).load };
    }
    let mut force = numbers_of(&last) * L::splat(blend.rate);
    if blend.kept > 0.0 {
        // SAFETY: as above.
        let old = unsafe { gather_numbers::<L, _, { DOF + 1 }>(&loads.map(<*mut Load>::cast_const)) };
        force += old.resized() * L::splat(blend.kept);
    }
    let mean = numbers_of(&total) * L::splat(1.0 / constants.dt);
    let mut load = Coords([L::splat(constants.nominal_substep); LOAD_LEN]);
    load.0[..DOF].copy_from_slice(&finite_or_zero(force).0);
    load.0[DOF + 1..].copy_from_slice(&finite_or_zero(mean).0);
    // SAFETY: as above.
    unsafe { scatter_numbers(&load, &loads) };
}

#[inline(always)]
fn numbers_of<L: Lanes>(wrench: &Wrench<L>) -> Coords<L, DOF> {
    let mut numbers = Coords::zero();
    numbers.0[..DIM].copy_from_slice(&wrench.linear.0);
    numbers.0[DIM..].copy_from_slice(&wrench.angular.0);
    numbers
}

/// Adding zero turns -0 into 0, the only way that a batch's other lanes could affect the result.
#[inline(always)]
fn finite_or_zero<L: Lanes>(numbers: Coords<L, DOF>) -> Coords<L, DOF> {
    let mut sum = L::splat(0.0);
    for number in numbers.0 {
        sum += number;
    }
    Coords::select(sum.abs().le(L::splat(Real::MAX)), numbers + Coords::zero(), Coords::zero())
}

/// Every `unsafe` method needs `lanes` to be the batch's own, the tables those of their running job, and no batch of
/// another colour to be running.
impl<L: Lanes> JointBatchView<'_, L> {
    /// Loads all that stays constant over the step. A `refresh` must follow.
    #[inline(always)]
    pub unsafe fn prepare(
        &mut self,
        shared: &SharedWorld,
        lanes: &[JointLane],
        tables: &BodyTables,
        constants: &StepConstants,
    ) {
        // SAFETY: passed on to the caller.
        let (anchors, delta_poses, velocities) = unsafe {
            (
                Anchors::gather(&mut self.batch.pairs, shared, lanes, tables, constants),
                self.batch.pairs.gather::<L, _>(tables.delta_poses),
                self.batch.pairs.gather::<L, _>(tables.velocities),
            )
        };
        let batch = &mut *self.batch;
        (batch.initial_arms, batch.initial_gap, batch.initial_frames) =
            (anchors.arms, anchors.gap, anchors.frames);
        batch.total = Wrench::zero();
        let gap = self.measure_locks(&delta_poses, &anchors.frames);
        self.set_lock_impulse(anchors.impulse);
        let velocity = relative_velocity(&velocities, &self.batch.arms);
        for (i, (row, &kind)) in self.rows.iter_mut().zip(self.row_kinds).enumerate() {
            if matches!(kind.role, JointRowRole::Passive | JointRowRole::Limit) {
                let direction = coordinate(&anchors.frames, gap, kind.axis.into(), kind.coupled(self.kind)).0;
                row.speed = velocity.part(direction, kind.is_linear());
            }
            for (index, lane) in lanes.iter().enumerate() {
                // SAFETY: as above.
                row.set_lane(index, unsafe { &*shared.joint(lane.id) }, (self.kind, kind), constants);
            }
            if kind.role == JointRowRole::SoftLock {
                row.impulse = self.batch.locks[i].impulse;
            }
        }
        let is_driven = self.kind.axes.driven != 0;
        for (index, lane) in lanes.iter().enumerate().filter(|_| is_driven) {
            // SAFETY: as above.
            self.set_drive_lane(index, unsafe { &*shared.joint(lane.id) }, constants);
        }
    }

    /// The distance by which each lane's rigid locks and limits are open, or its swept springs lag. Angles count at
    /// the longer arm.
    #[inline(always)]
    pub fn error(&self, constants: &StepConstants) -> L {
        let [first, second] = self.batch.arms;
        let arm = first.dot(first).max(second.dot(second));
        let (mut square, one) = (L::splat(0.0), L::splat(1.0));
        for (i, lock) in self.batch.locks[..self.kind.rigid_locks()].iter().enumerate() {
            square += lock.error * lock.error * if i < self.kind.locks().1 { one } else { arm };
        }
        for (row, kind) in self.rows.iter().zip(self.row_kinds) {
            let mut error = row.correction * L::splat(1.0 / self.kind.correction_rate(constants));
            if !self.kind.is_direct && kind.role != JointRowRole::Limit {
                error = row.swept_lag(constants);
            }
            square += error * error * if kind.is_linear() { one } else { arm };
        }
        if self.kind.is_direct {
            let long = L::splat(SHORT_ARM * SHORT_ARM * constants.length_unit * constants.length_unit);
            return (square * long / arm.min(long).max(long / L::splat(16.0))).sqrt();
        }
        square.sqrt() * L::splat(if self.kind.axes.locked == ALL_AXES { WELD_ERROR_WEIGHT } else { 1.0 })
    }

    #[inline(always)]
    pub unsafe fn store(
        &self,
        shared: &SharedWorld,
        lanes: &[JointLane],
        tables: &BodyTables,
        constants: &StepConstants,
    ) {
        let blend = if self.kind.is_direct { constants.direct_blend } else { constants.swept_blend };
        let mut lock_total = self.lock_impulse();
        for (row, kind) in
            self.rows.iter().zip(self.row_kinds).filter(|(_, kind)| kind.role == JointRowRole::SoftLock)
        {
            lock_total.add_along(row.direction, kind.is_linear(), row.impulse);
        }
        // SAFETY: passed on to the caller.
        unsafe {
            store_loads(shared, lanes, [lock_total, self.batch.total], (blend, constants));
            self.count_turns(shared, lanes, tables);
        }
        for (index, lane) in lanes.iter().enumerate().filter(|_| !self.rows.is_empty()) {
            // SAFETY: the joint is this lane's own.
            let joint = unsafe { &mut *shared.joint(lane.id) };
            if self.kind.axes.driven != 0 {
                self.store_drive(index, joint, blend);
            }
            for (row, &kind) in self.rows.iter().zip(self.row_kinds) {
                let axis = kind.axis as usize;
                if kind.is_periodic(self.kind) && row.angle(index).is_finite() {
                    joint.angles[axis - DIM] = row.angle(index);
                }
                let Some(drives) = joint.drives_mut() else { continue };
                let (force, applied) = match kind.role {
                    JointRowRole::Limit => {
                        drives.solved_limits[axis] = drives.limits[axis];
                        (&mut drives.limit_forces[axis], 0.0)
                    }
                    JointRowRole::Motor => (&mut drives.motor_forces[axis], 0.0),
                    JointRowRole::Friction => {
                        (&mut drives.friction_forces[axis], drives.dynamics[axis].force)
                    }
                    JointRowRole::Passive | JointRowRole::SoftLock | JointRowRole::Drive => continue,
                };
                let new =
                    (*force + applied) * blend.kept + row.impulse.as_slice()[index] * blend.rate - applied;
                *force = if new.is_finite() { new + 0.0 } else { 0.0 };
            }
        }
    }

    /// Updates the unwrapped angle of a hinge or multibody joint with one free angle, unless a row already tracks it.
    #[inline(always)]
    unsafe fn count_turns(&self, shared: &SharedWorld, lanes: &[JointLane], tables: &BodyTables) {
        let free = axes_of(!self.kind.axes.locked).filter(|&axis| axis >= DIM);
        let (Some(axis), 1) = (free.clone().next(), free.count()) else { return };
        if self.row_kinds.iter().any(|kind| kind.axis as usize == axis && kind.is_periodic(self.kind)) {
            return;
        }
        // SAFETY: passed on to the caller.
        let (delta_poses, displacements) = unsafe {
            (
                self.batch.pairs.gather::<L, _>(tables.delta_poses),
                self.batch.pairs.gather::<L, _>(tables.displacements),
            )
        };
        let [first, second] = self.batch.initial_frames;
        let frames =
            [coords::compose(delta_poses[0].turn, first), coords::compose(delta_poses[1].turn, second)];
        let (direction, measured) = angles::coordinate(&frames, axis - DIM, 0);
        let turned = (displacements[1].angular - displacements[0].angular).dot(direction.resized());
        for (index, lane) in
            lanes.iter().enumerate().filter(|(_, lane)| self.kind.is_pinned() || lane.id.is_link())
        {
            // SAFETY: the joint is this lane's own.
            let angle = unsafe { &mut (*shared.joint(lane.id)).angles[axis - DIM] };
            let now = unwrapped(measured.as_slice()[index], *angle + turned.as_slice()[index]);
            *angle = if now.is_finite() { now + 0.0 } else { *angle };
        }
    }
}
