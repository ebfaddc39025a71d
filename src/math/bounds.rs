//! Comparing, merging and growing AABBs.

use super::parry::bounding_volume::BoundingVolume as Parry;
use super::{Aabb, Extremes, Real};

/// None of these panics, whatever the coordinates have overflowed to.
pub trait BoundingVolume {
    fn intersects(&self, other: &Self) -> bool;
    fn contains(&self, other: &Self) -> bool;
    fn merge(&mut self, other: &Self);
    fn merged(&self, other: &Self) -> Self;
    /// A margin that is negative or NaN counts as zero.
    fn loosened(&self, margin: Real) -> Self;
}

impl BoundingVolume for Aabb {
    #[inline]
    fn intersects(&self, other: &Self) -> bool {
        Parry::intersects(self, other)
    }

    #[inline]
    fn contains(&self, other: &Self) -> bool {
        Parry::contains(self, other)
    }

    #[inline]
    fn merge(&mut self, other: &Self) {
        Parry::merge(self, other);
    }

    #[inline]
    fn merged(&self, other: &Self) -> Self {
        Parry::merged(self, other)
    }

    #[inline]
    fn loosened(&self, margin: Real) -> Self {
        Parry::loosened(self, margin.greater(0.0))
    }
}
