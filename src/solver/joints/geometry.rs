//! Where a batch's joints act, along which directions, and how far they are from what they should be.

use super::{Drive, JointBatch, Locks, Screw};
use crate::joint::{Axes, LINEAR_AXES, angles, axes_of, coordinate};
use crate::math::coords::{self, Coords, Linear};
use crate::math::lanes::Lanes;
use crate::math::{ANG_DIM, DIM};
use crate::solver::record::Frame;

/// The axes that have a `Drive`.
#[inline(always)]
pub(in crate::solver) fn driven(axes: Axes) -> impl Iterator<Item = usize> + Clone {
    axes_of(axes.limited | axes.motorized)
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
                (self.directions[i], self.errors[i]) = coordinate(&frames, gap, axis, 0);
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
            let (direction, position) = coordinate(&frames, gap, axis, axes.coupled);
            drive.place(direction, position, axes.is_periodic(axis));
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

    /// Ends a substep.
    #[inline(always)]
    pub fn tally(&mut self, axes: Axes, drives: &[Drive<L>]) {
        self.total.add(self.impulse(axes, drives), L::splat(1.0));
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
