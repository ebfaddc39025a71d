//! The part of a mesh that is slow to build, as bytes: its BVH, and which sides are adjacent.

use std::sync::Arc;

use super::{BOUNDARY, Mesh};
use crate::bvh::Bvh;
use crate::codec::{Codec, Reader, ensure};
use crate::error::Result;
use crate::math::{Aabb, BoundingVolume, Extremes};
use crate::shape::convex::{aabb_around, reach_of};
use crate::shape::traversal::{Composite, rounding_slack};

impl<const N: usize> Mesh<N> {
    pub(in crate::shape) fn put_cache(&self, out: &mut Vec<u8>) {
        self.bvh.save(out);
        self.adjacent_sides.put(out);
    }

    /// Takes the place of building. Whatever the bytes, each box holds its element and each link names a side.
    pub(super) fn take_cache(&mut self, cache: &mut Reader) -> Result<()> {
        let (mut bounds, mut reach) = (Aabb::new_invalid(), 0.0);
        let bvh = Bvh::load(cache, self.id_count(), |element| {
            let corners = self.indices[element as usize].map(|index| self.vertices[index as usize]);
            let (own_bounds, own_reach) = (aabb_around(corners), reach_of(corners));
            (bounds, reach) = (bounds.merged(&own_bounds), own_reach.greater(reach));
            own_bounds.loosened(rounding_slack(own_reach))
        })?;
        (self.bvh, self.bounds, self.reach) = (Arc::new(bvh), bounds, reach);
        self.adjacent_sides = cache.take()?;
        let sides = self.adjacent_sides.as_flattened();
        let highest = sides.iter().fold(0, |highest, side| side.wrapping_sub(BOUNDARY).max(highest));
        let fits = self.adjacent_sides.len() == self.indices.len() && highest as usize <= sides.len();
        ensure(fits, "a mesh's adjacent sides", "are not its own")
    }
}
