//! A body in the plane always spins about a principal axis, so it never tumbles.

use std::marker::PhantomData;

use super::bodies::{BodyFlags, BodyTables, Chunk};
use crate::body::Body;
use crate::math::coords::{Angular, Turn};
use crate::math::lanes::Lanes;
use crate::math::{AngVector, Real, Rotation};

pub(super) enum Tumble {}

impl Tumble {
    pub fn free_rotation(&self) -> Rotation {
        match *self {}
    }

    pub fn spin(&self, _rotation: Rotation) -> AngVector {
        match *self {}
    }
}

#[inline]
pub(super) fn tumble(_body: &Body, _rotation: Rotation, _spin: AngVector, _dt: Real) -> Option<Tumble> {
    None
}

#[inline(always)]
pub(super) fn inverse_inertia(body: &Body, _: BodyFlags, _: Real) -> crate::math::AngMatrix {
    body.inverse_inertia()
}

pub(super) struct Gyroscopes<L>(PhantomData<L>);

/// The methods are `unsafe` only to match those of 3D.
impl<L: Lanes> Gyroscopes<L> {
    #[inline(always)]
    pub fn set_lane(&mut self, _: usize, _: Option<&Body>, flags: BodyFlags, _: Real) -> BodyFlags {
        flags
    }

    pub fn scale_inverse_inertia(&mut self, _lane: usize, _factor: Real) {}

    #[inline(always)]
    pub unsafe fn begin(&mut self, _: Chunk, _: &BodyTables) {}

    #[inline(always)]
    pub unsafe fn change_frames(&self, _: Chunk, _: &BodyTables, _: bool) {}

    #[inline(always)]
    pub unsafe fn follow_joints(&mut self, _: Chunk, _: &BodyTables, _: Real) {}

    #[inline(always)]
    pub unsafe fn before_solve(
        &mut self,
        _chunk: Chunk,
        _tables: &BodyTables,
        _is_first: bool,
        _substep: Real,
    ) {
    }

    #[inline(always)]
    pub unsafe fn after_move(
        &mut self,
        _chunk: Chunk,
        _tables: &BodyTables,
        _turn: Turn<L>,
        rate: Angular<L>,
    ) -> Angular<L> {
        rate
    }
}
