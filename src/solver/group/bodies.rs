//! A running job's stages over its bodies.

use std::ops::Range;

use super::Run;
use crate::math::coords::rotation_of;
use crate::math::lanes::Lanes;
use crate::math::{Pose, Real, Vector};
use crate::solver::LEAD;
use crate::solver::colouring::WORLD;
use crate::solver::motion::{self, Aftermath};
use crate::solver::record::{self, Frame, Inertia, MAX_WIDTH, Stance, Twist};

impl<L: Lanes> Run<'_, '_, L> {
    pub(super) fn load(&self, range: Range<usize>) {
        let slots = &self.layout.bodies.slots;
        for number in range {
            if let Some(&soon) = slots.get(number + LEAD) {
                self.shared.expect_body(soon);
            }
            // SAFETY: no body of this job has begun to move.
            let body = (number != WORLD as usize).then(|| unsafe { self.shared.body(slots[number]) });
            let (inertia, velocity, kick) = match body {
                Some(body) => motion::load(self.shared, body, self.tuning.substep),
                None => (Inertia::immovable(Vector::ZERO), Twist::ZERO, Twist::ZERO),
            };
            // SAFETY: a stage over bodies.
            unsafe {
                *self.inertias.get_mut(number) = inertia;
                *self.velocities.get_mut(number) = velocity;
                *self.kicks.get_mut(number) = kick;
                *self.unconstrained.get_mut(number) = Twist::ZERO;
                *self.shifts.get_mut(number) = Twist::ZERO;
                if number < self.moves.len() {
                    *self.moves.get_mut(number) = Frame::new(&Pose::IDENTITY);
                    *self.stances.get_mut(number) = Stance::of(body);
                }
            }
        }
    }

    pub(super) fn accelerate(&self, range: Range<usize>, first: bool) {
        // SAFETY: a stage over bodies.
        let [velocities, unconstrained, kicks] = [&self.velocities, &self.unconstrained, &self.kicks]
            .map(|table| Twist::flatten(unsafe { table.slice_mut(range.clone()) }));
        L::vectorize(
            #[inline(always)]
            || {
                for ((velocity, unconstrained), kick) in velocities.iter_mut().zip(unconstrained).zip(kicks) {
                    let warmth = if first { *unconstrained } else { *velocity - *unconstrained };
                    *unconstrained = *velocity + *kick;
                    *velocity = *unconstrained + warmth;
                }
            },
        );
    }

    pub(super) fn travel(&self, range: Range<usize>) {
        // SAFETY: a stage over bodies.
        let [shifts, velocities] = [&self.shifts, &self.velocities]
            .map(|table| Twist::flatten(unsafe { table.slice_mut(range.clone()) }));
        let substep = self.tuning.substep;
        L::vectorize(
            #[inline(always)]
            || {
                for (shift, velocity) in shifts.iter_mut().zip(velocities) {
                    *shift += *velocity * substep;
                }
                let (mut number, end) = (range.start, range.end.min(self.moves.len()));
                while number + L::WIDTH <= end {
                    self.continue_moves::<L>(number);
                    number += L::WIDTH;
                }
                (number..end).for_each(|number| self.continue_moves::<Real>(number));
            },
        );
    }

    /// For as many jointed bodies, from `first` on, as there are lanes.
    #[inline(always)]
    fn continue_moves<W: Lanes>(&self, first: usize) {
        let (moves, velocities) = (self.moves.pointer(first), self.velocities.pointer(first).cast_const());
        let (mut sources, mut targets) = ([velocities; MAX_WIDTH], [moves; MAX_WIDTH]);
        for lane in 0..W::WIDTH {
            (sources[lane], targets[lane]) = (velocities.wrapping_add(lane), moves.wrapping_add(lane));
        }
        // SAFETY: a stage over bodies, and `travel` keeps all lanes within its range.
        unsafe {
            let moved = record::gather::<W, _>(&targets.map(<*mut _>::cast_const));
            let moved = moved.advanced(&record::gather::<W, _>(&sources), W::splat(self.tuning.substep));
            record::scatter::<W, Frame<Real>>(&moved, &targets);
        }
    }

    pub(super) fn unload(&self, range: Range<usize>, aftermath: &mut Aftermath) {
        for number in range.clone() {
            let slots = &self.layout.bodies.slots[number..range.end];
            let slot = slots[0];
            // SAFETY: a stage over bodies, of which the dynamic ones are this job's alone.
            unsafe {
                motion::look_ahead(self.shared, slots, |_| true);
                if self.shared.body(slot).body_type.is_dynamic() {
                    motion::move_solved(
                        self.shared,
                        slot,
                        self.velocities.get(number),
                        self.shifts.get(number),
                        (number < self.moves.len()).then(|| rotation_of(self.moves.get(number).turn)),
                        !self.forest.is_empty() && self.forest.get(0).holds(number),
                        aftermath,
                    );
                }
            }
        }
    }
}
