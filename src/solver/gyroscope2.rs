//! A body in the plane always spins about a principal axis, so it never tumbles.

use crate::body::Body;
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
