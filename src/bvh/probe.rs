//! The SIMD box tests that steer a search. All are conservative: they err towards a hit.

use super::Boxes;
use crate::math::lanes::Lanes;
use crate::math::{Aabb, DIM, Real, Vector};

/// More than the relative error of the few operations in any of these tests.
const ROUNDING: Real = 4.0 * Real::EPSILON;

/// A part of space to search. Mark `touches` `#[inline(always)]`.
pub trait Region {
    /// A bit for each box that may touch the region.
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32;
}

/// A distance metric for a search from near to far. Mark `distances` `#[inline(always)]`.
pub trait Probe {
    /// A lower bound on the distance to anything in each box, and a bit for each box that may hold
    /// something within `limit`. The distance of such a box is not NaN.
    fn distances<L: Lanes>(&self, boxes: Boxes<'_>, limit: Real) -> (L, u32);
}

pub struct Everywhere;

impl Region for Everywhere {
    #[inline(always)]
    fn touches<L: Lanes>(&self, _: Boxes<'_>) -> u32 {
        (1 << L::WIDTH) - 1
    }
}

impl Region for Aabb {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        let mut all = overlaps_along::<L>(self, boxes, 0);
        for axis in 1..DIM {
            all = all & overlaps_along::<L>(self, boxes, axis);
        }
        L::bits(all)
    }
}

#[inline(always)]
fn overlaps_along<L: Lanes>(aabb: &Aabb, boxes: Boxes<'_>, axis: usize) -> L::Mask {
    boxes.side::<L>(axis, false).le(L::splat(aabb.maxs[axis]))
        & L::splat(aabb.mins[axis]).le(boxes.side(axis, true))
}

pub struct Ball {
    pub center: Vector,
    pub radius: Real,
}

impl Region for Ball {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        let reach_squared = self.radius * self.radius * (1.0 + 2.0 * ROUNDING);
        L::bits(squared_distances::<L>(self.center, boxes).le(L::splat(reach_squared)))
    }
}

/// The Euclidean distance from a point.
impl Probe for Vector {
    #[inline(always)]
    fn distances<L: Lanes>(&self, boxes: Boxes<'_>, limit: Real) -> (L, u32) {
        roots_within(squared_distances::<L>(*self, boxes), limit)
    }
}

/// A point whose distances are measured after multiplying each axis by `scale`.
pub struct ScaledPoint {
    pub point: Vector,
    pub scale: Vector,
}

impl Probe for ScaledPoint {
    #[inline(always)]
    fn distances<L: Lanes>(&self, boxes: Boxes<'_>, limit: Real) -> (L, u32) {
        let mut sum = L::splat(0.0);
        for axis in 0..DIM {
            let gap = gaps::<L>(self.point, boxes, axis) * L::splat(self.scale[axis]);
            sum += gap * gap;
        }
        roots_within(sum, limit)
    }
}

#[inline(always)]
fn roots_within<L: Lanes>(squared: L, limit: Real) -> (L, u32) {
    let distances = squared.min(L::splat(Real::MAX)).sqrt() * L::splat(1.0 - ROUNDING);
    (distances, L::bits(distances.le(L::splat(limit))))
}

#[inline(always)]
fn gaps<L: Lanes>(point: Vector, boxes: Boxes<'_>, axis: usize) -> L {
    let at = L::splat(point[axis]);
    (boxes.side::<L>(axis, false) - at).max(at - boxes.side(axis, true)).max(L::splat(0.0))
}

#[inline(always)]
fn squared_distances<L: Lanes>(point: Vector, boxes: Boxes<'_>) -> L {
    let mut sum = L::splat(0.0);
    for axis in 0..DIM {
        let gap = gaps::<L>(point, boxes, axis);
        sum += gap * gap;
    }
    sum
}

/// A box that moves along a line, or a ray. Distances are in multiples of its direction.
///
/// This is the slab test, with the rounding pushed outwards (Ize, "Robust BVH Ray Traversal", 2013). A ray
/// that lies in a box's face computes zero times infinity, and the lanes' `min` and `max` drop that NaN.
pub struct Sweep {
    backwards: [bool; DIM],
    front: Vector,
    back: Vector,
    inverse_for_entry: Vector,
    inverse_for_exit: Vector,
}

impl Sweep {
    #[inline]
    pub fn new(origin: Vector, direction: Vector, half_extents: Vector) -> Self {
        let reach = (half_extents + origin.abs() * ROUNDING + half_extents * ROUNDING).copysign(direction);
        let inverse = direction.recip();
        // A direction component too small to invert must still give a finite entry time.
        let finite_inverse = inverse.min(Vector::MAX).max(Vector::MIN);
        Self {
            backwards: direction.to_array().map(Real::is_sign_negative),
            front: origin + reach,
            back: origin - reach,
            inverse_for_entry: Vector::select(direction.cmpeq(Vector::ZERO), inverse, finite_inverse)
                * (1.0 - ROUNDING),
            inverse_for_exit: inverse * (1.0 + ROUNDING),
        }
    }

    /// The space that is swept until `max_t`.
    #[inline]
    pub fn up_to(self, max_t: Real) -> impl Region {
        SweptRegion(self, max_t)
    }
}

struct SweptRegion(Sweep, Real);

impl Region for SweptRegion {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.0.distances::<L>(boxes, self.1).1
    }
}

impl Probe for Sweep {
    #[inline(always)]
    fn distances<L: Lanes>(&self, boxes: Boxes<'_>, limit: Real) -> (L, u32) {
        // A finite limit rejects the boxes that a parallel ray enters "at infinity".
        let (mut entry, mut exit) = (L::splat(0.0), L::splat(limit).min(L::splat(Real::MAX)));
        for axis in 0..DIM {
            let near = boxes.side::<L>(axis, self.backwards[axis]) - L::splat(self.front[axis]);
            let far = boxes.side::<L>(axis, !self.backwards[axis]) - L::splat(self.back[axis]);
            entry = (near * L::splat(self.inverse_for_entry[axis])).max(entry);
            exit = (far * L::splat(self.inverse_for_exit[axis])).min(exit);
        }
        (entry, L::bits(entry.le(exit)))
    }
}
