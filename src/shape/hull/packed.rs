//! A hull's vertices and planes four to a block, axis by axis, so that a scan tests four at once.
//!
//! The arithmetic is that of a scalar scan, in the same order, so the answers are the same too.

use std::array;

use super::Plane;
use crate::math::lanes::{Lanes, NativeFour as Four, Quad};
use crate::math::{Aabb, DIM, Extremes, Matrix, Real, Vector};

const WIDTH: usize = Four::WIDTH;

#[derive(Clone, Debug, PartialEq)]
#[repr(align(16))]
struct Block<const ROWS: usize>([Quad; ROWS]);

impl<const ROWS: usize> Block<ROWS> {
    #[inline(always)]
    fn dot(&self, vector: Vector) -> Four {
        let mut sum = Four::load(&self.0[0]) * Four::splat(vector[0]);
        for axis in 1..DIM {
            sum += Four::load(&self.0[axis]) * Four::splat(vector[axis]);
        }
        sum
    }
}

impl Block<{ DIM + 1 }> {
    #[inline(always)]
    fn distance(&self, point: Vector) -> Four {
        self.dot(point) - Four::load(&self.0[DIM])
    }
}

/// The last item is repeated to fill its block.
fn pack<T, const ROWS: usize>(items: &[T], number: impl Fn(&T, usize) -> Real) -> Box<[Block<ROWS>]> {
    let block = |items: &[T]| {
        Block(array::from_fn(|row| array::from_fn(|lane| number(&items[lane.min(items.len() - 1)], row))))
    };
    items.chunks(WIDTH).map(block).collect()
}

#[inline(always)]
fn fold_lanes(lanes: Four, pick: impl Fn(Real, Real) -> Real) -> Real {
    let all = lanes.as_slice();
    pick(pick(all[0], all[2]), pick(all[1], all[3]))
}

/// The place of the first of the greatest values, and that value.
#[inline(always)]
fn first_greatest(values: impl Iterator<Item = Four>) -> (usize, Real) {
    let (mut best, mut best_places) = (Four::splat(Real::MIN), Four::splat(0.0));
    let mut places = Four::load(&[0.0, 1.0, 2.0, 3.0]);
    for value in values {
        // Places only rise, so `max` serves as a choice.
        best_places = best_places.max(Four::select(best.lt(value), places, Four::splat(0.0)));
        best = value.max(best);
        places += Four::splat(WIDTH as Real);
    }
    let greatest = fold_lanes(best, Real::greater);
    let ties = Four::select(Four::splat(greatest).le(best), best_places, places);
    (fold_lanes(ties, Real::lesser) as u32 as usize, greatest)
}

#[derive(Clone, Debug, PartialEq)]
pub struct PackedVertices(Box<[Block<DIM>]>);

impl PackedVertices {
    pub fn of(vertices: &[Vector]) -> Self {
        Self(pack(vertices, |vertex, axis| vertex[axis]))
    }

    /// The number of the first of the vertices that lie farthest along `direction`.
    #[inline]
    pub fn farthest(&self, direction: Vector) -> usize {
        first_greatest(self.0.iter().map(|block| block.dot(direction))).0
    }

    /// The box around the vertices once they are turned.
    #[inline]
    pub fn bounds(&self, turn: &Matrix) -> Aabb {
        let rows = turn.transpose();
        let (mut mins, mut maxs) = ([Four::splat(Real::MAX); DIM], [Four::splat(Real::MIN); DIM]);
        for block in &self.0 {
            for axis in 0..DIM {
                let along = block.dot(rows.col(axis));
                (mins[axis], maxs[axis]) = (along.min(mins[axis]), along.max(maxs[axis]));
            }
        }
        Aabb::new(
            Vector::from_array(array::from_fn(|axis| fold_lanes(mins[axis], Real::lesser))),
            Vector::from_array(array::from_fn(|axis| fold_lanes(maxs[axis], Real::greater))),
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PackedPlanes {
    blocks: Box<[Block<{ DIM + 1 }>]>,
    len: usize,
}

impl PackedPlanes {
    pub fn of(planes: &[Plane]) -> Self {
        let blocks = pack(planes, |plane, row| if row < DIM { plane.normal[row] } else { plane.offset });
        Self { blocks, len: planes.len() }
    }

    /// The first of the planes that `point` is farthest in front of, and how far that is.
    #[inline]
    pub fn farthest_from(&self, point: Vector) -> (usize, Real) {
        first_greatest(self.blocks.iter().map(|block| block.distance(point)))
    }

    /// The first of the planes whose normals are nearest to `direction`, and its normal's dot product with it.
    #[cfg(feature = "dim3")]
    #[inline]
    pub fn facing(&self, direction: Vector) -> (usize, Real) {
        first_greatest(self.blocks.iter().map(|block| block.dot(direction)))
    }

    /// A bit for each of the 64 planes from `first` on that `point` is more than `level` in front of. `first` is a
    /// multiple of 64.
    #[inline]
    pub fn passed_by(&self, point: Vector, level: Real, first: usize) -> u64 {
        let count = (self.len - first).min(u64::BITS as usize);
        let mut bits = 0;
        for block in self.blocks[first / WIDTH..][..count.div_ceil(WIDTH)].iter().rev() {
            bits = bits << WIDTH | u64::from(Four::bits(Four::splat(level).lt(block.distance(point))));
        }
        bits & u64::MAX >> (u64::BITS as usize - count)
    }
}
