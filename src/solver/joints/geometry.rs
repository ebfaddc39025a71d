//! Where a batch's joints act, along which directions, and how far they are from what they should be.

use super::drive::is_periodic;
use super::{Drive, JointBatch, Locks, Screw, angles};
use crate::joint::{Axes, LINEAR_AXES, axes_of};
use crate::math::coords::{self, Coords, Linear, Turn, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::math::{ANG_DIM, DIM};
use crate::solver::record::Frame;

/// The axes that have a `Drive`.
#[inline(always)]
pub(in crate::solver) fn driven(axes: Axes) -> impl Iterator<Item = usize> + Clone {
    axes_of(axes.limited | axes.motorized)
}

/// The direction and size of `gap` along one axis of the frame, or within all the coupled ones.
#[inline(always)]
fn linear_coordinate<L: Lanes>(frame: Turn<L>, gap: Linear<L>, axis: usize, coupled: u8) -> (Linear<L>, L) {
    if coupled >> axis & 1 == 0 {
        let direction = coords::rotate(frame, Coords::unit(axis));
        return (direction, gap.dot(direction));
    }
    let mut within = gap;
    for other in axes_of(!coupled & LINEAR_AXES) {
        let direction = coords::rotate(frame, Coords::unit(other));
        within -= direction * gap.dot(direction);
    }
    let distance = within.dot(within).sqrt();
    (within * inverse_or_zero(distance), distance)
}

impl<L: Lanes> JointBatch<L> {
    /// `moves` says how far each body has turned and shifted in this step. `axes` are the batch's own.
    #[inline(always)]
    pub fn measure(&mut self, axes: Axes, drives: &mut [Drive<L>], moves: &[Frame<L>; 2]) {
        let locks = Locks::of(axes);
        self.arms =
            [coords::rotate(moves[0].turn, self.mounts[0]), coords::rotate(moves[1].turn, self.mounts[1])];
        let swept = (self.arms[1] - self.mounts[1]) - (self.arms[0] - self.mounts[0]);
        let gap = self.first_gap + (moves[1].origin - moves[0].origin) + swept;
        if locks.pins() {
            self.errors[..DIM].copy_from_slice(&gap.0);
        } else {
            // Frame 1's axes turn with body 1, which therefore feels the joint at anchor 2.
            self.arms[0] += gap;
        }
        if axes == super::PIN {
            return;
        }

        let frames = [
            coords::compose(moves[0].turn, self.first_frames[0]),
            coords::compose(moves[1].turn, self.first_frames[1]),
        ];
        if !locks.pins() {
            let mut force = Coords::zero();
            for (i, axis) in axes_of(axes.locked & LINEAR_AXES).enumerate() {
                (self.directions[i], self.errors[i]) = linear_coordinate(frames[0], gap, axis, 0);
                force += self.directions[i] * self.held.linear.dot(self.directions[i]);
            }
            self.held.linear = force;
        }
        if locks.count > locks.linear {
            let (directions, errors) =
                (&mut self.directions[locks.linear..], &mut self.errors[locks.linear..]);
            angles::locks(&frames, axes.locked >> DIM, directions, errors);
        }
        if locks.count - locks.linear < ANG_DIM {
            let mut torque = Coords::zero();
            for i in locks.linear..locks.count {
                torque += self.directions[i].resized() * self.held.part(self.directions[i], false);
            }
            self.held.angular = torque;
        }
        for (drive, axis) in drives.iter_mut().zip(driven(axes)) {
            let (direction, coordinate) = if axis < DIM {
                linear_coordinate(frames[0], gap, axis, axes.coupled)
            } else {
                angles::coordinate(&frames, axis - DIM, axes.coupled >> DIM)
            };
            drive.place(direction, coordinate, is_periodic(axes, axis));
        }
    }

    /// A unit impulse along a locked axis.
    #[inline(always)]
    pub fn lock(&self, locks: Locks, i: usize) -> Screw<L> {
        Screw::along(
            if locks.pins() && i < DIM { Coords::unit(i) } else { self.directions[i] },
            i < locks.linear,
        )
    }

    /// The part of `screw` along a locked axis.
    #[inline(always)]
    pub fn along_lock(&self, locks: Locks, i: usize, screw: &Screw<L>) -> L {
        if locks.pins() && i < DIM {
            screw.linear.0[i]
        } else {
            screw.part(self.directions[i], i < locks.linear)
        }
    }

    /// The directions about which it is free to turn, at right angles.
    pub fn free_turns(&self) -> impl Iterator<Item = Linear<L>> {
        let locks = Locks::of(self.axes);
        let locked = &self.directions[locks.linear..locks.count];
        angles::complement(locked).into_iter().take(ANG_DIM - locked.len())
    }

    /// All that the joint gives body 2 in the current substep.
    #[inline(always)]
    pub fn impulse(&self, axes: Axes, drives: &[Drive<L>]) -> Screw<L> {
        let mut total = self.held;
        for (drive, axis) in drives.iter().zip(driven(axes)) {
            total.add(Screw::along(drive.direction, axis < DIM), drive.impulse());
        }
        total
    }
}
