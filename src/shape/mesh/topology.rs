//! Finds what a mesh's elements share: vertices at one position, repeated elements, and adjacent sides.
//!
//! Each search is a counting sort into small buckets, which takes linear time on any ordinary mesh. A bucket is then
//! sorted by comparison, so no input takes more than n log n.

use std::array;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::{BOUNDARY, MAX_CANDIDATES, Mesh};
use crate::math::{Aabb, Real, Vector};
use crate::shape::build;
use crate::shape::convex::reach_of;
use crate::shape::part::wing;
use crate::shape::traversal::rounding_slack;

/// Values sorted into numbered buckets, each in the order of `items`.
struct Buckets<T> {
    values: Vec<T>,
    ends: Vec<u32>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Each item gives `K` values, each after its bucket.
    #[inline(always)]
    fn new<const K: usize>(
        bucket_count: usize,
        items: impl Iterator<Item = u32> + Clone,
        entries: impl Fn(u32) -> [(u32, T); K],
    ) -> Self {
        let mut places = vec![0_u32; bucket_count];
        for item in items.clone() {
            for (bucket, _) in entries(item) {
                places[bucket as usize] += 1;
            }
        }
        let mut total = 0;
        for place in &mut places {
            total += std::mem::replace(place, total);
        }
        let mut values = vec![T::default(); total as usize];
        for item in items {
            for (bucket, value) in entries(item) {
                values[places[bucket as usize] as usize] = value;
                places[bucket as usize] += 1;
            }
        }
        Self { values, ends: places }
    }

    /// Visits the buckets that hold several values.
    #[inline(always)]
    fn for_each_crowded(mut self, mut visit: impl FnMut(&mut [T])) {
        let mut start = 0;
        for end in self.ends {
            if end - start > 1 {
                visit(&mut self.values[start as usize..end as usize]);
            }
            start = end;
        }
    }
}

/// For each vertex, the first one at the same position.
pub(super) fn weld(vertices: &[Vector]) -> Vec<u32> {
    // Adding zero turns -0 into 0.
    let key = |index: u32| (vertices[index as usize] + 0.0).to_array().map(Real::to_bits);
    let count = vertices.len() as u32;
    let hashed = |index: u32| {
        let mix = |hash: u64, bits: u64| (hash.rotate_left(29) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let position = (vertices[index as usize] + 0.0).to_array();
        let hash = position.into_iter().fold(0, |hash, x| mix(hash, u64::from((x as f32).to_bits()))) >> 32;
        [(((hash * u64::from(count)) >> 32) as u32, (hash as u32, index))]
    };
    let mut welded: Vec<_> = (0..count).collect();
    Buckets::new(vertices.len(), 0..count, hashed).for_each_crowded(|bucket| {
        bucket.sort_unstable_by_key(|&(hash, _)| hash);
        for alike in bucket.chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            alike.sort_unstable_by_key(|&(_, index)| (key(index), index));
            for same in alike.chunk_by(|a, b| key(a.1) == key(b.1)) {
                same.iter().for_each(|&(_, index)| welded[index as usize] = same[0].1);
            }
        }
    });
    welded
}

/// Whether two triangles on the edge from `a` to `b` open wider than a right angle, beyond any doubt from rounding.
#[inline(always)]
fn is_clearly_open([a, b]: [Vector; 2], [first, second]: [Vector; 2]) -> bool {
    let (edge, u, v) = (b - a, first - a, second - a);
    let length_squared = edge.length_squared();
    let size = length_squared + u.length_squared() + v.length_squared();
    // The dot product of the parts of u and v that are across the edge, times the edge's squared length.
    let across = length_squared * u.dot(v) - edge.dot(u) * edge.dot(v);
    length_squared > 1.0e-12 && size < 1.0e12 && across < -1.0e-3 * length_squared * size
}

impl<const N: usize> Mesh<N> {
    #[inline(always)]
    fn welded_indices(&self, element: u32, welded: &[u32]) -> [u32; N] {
        let mut indices = self.indices[element as usize];
        indices.iter_mut().for_each(|index| *index = welded[*index as usize]);
        indices
    }

    /// In order, the elements that are neither degenerate nor repeats of an earlier one.
    pub(super) fn distinct_elements(&self, welded: &[u32]) -> Vec<u32> {
        let identity = |element: u32| {
            let mut key = self.welded_indices(element, welded);
            let inversions = (0..N).flat_map(|i| (0..i).filter(move |&j| key[j] > key[i])).count();
            key.sort_unstable();
            // The back of a one-sided element is not a repeat of it.
            (key, self.one_sided && inversions % 2 == 1)
        };
        let all = 0..self.indices.len() as u32;
        let mut live: Vec<_> = all.filter(|&element| !build::is_degenerate(&self.corners(element))).collect();
        // Repeats have the same lowest vertex, and the same sum of vertices.
        let by_lowest = |element: u32| {
            let indices = self.welded_indices(element, welded);
            [(
                indices.into_iter().fold(u32::MAX, u32::min),
                (indices.into_iter().fold(0, u32::wrapping_add), element),
            )]
        };
        let mut is_repeat = vec![false; self.indices.len()];
        Buckets::new(welded.len(), live.iter().copied(), by_lowest).for_each_crowded(|bucket| {
            bucket.sort_unstable_by_key(|&(sum, _)| sum);
            for alike in bucket.chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
                alike.sort_unstable_by_key(|&(_, element)| (identity(element), element));
                for pair in alike.windows(2) {
                    is_repeat[pair[1].1 as usize] = identity(pair[0].1) == identity(pair[1].1);
                }
            }
        });
        live.retain(|&element| !is_repeat[element as usize]);
        live
    }

    /// Returns `adjacent_sides`. The BVH must be built.
    pub(super) fn link_sides(&self, live: &[u32], welded: &[u32]) -> Arc<[[u32; N]]> {
        let mut links: Arc<[_]> = std::iter::repeat_n([BOUNDARY; N], self.indices.len()).collect();
        let adjacent = Arc::make_mut(&mut links).as_flattened_mut();
        self.link_shared_sides(live, welded, adjacent);
        if adjacent.contains(&BOUNDARY) {
            self.link_unshared_sides(live, adjacent);
        }
        links
    }

    fn link_shared_sides(&self, live: &[u32], welded: &[u32], adjacent: &mut [u32]) {
        // A side goes in the bucket of its lower end, with its higher end in the upper bits.
        let by_lower_end = |element: u32| {
            let (indices, mut sides) = (self.welded_indices(element, welded), [(0, 0); N]);
            for (side, entry) in sides.iter_mut().enumerate() {
                let (a, b) = (indices[side], indices[(side + N - 2) % N]);
                *entry = (a.min(b), u64::from(a.max(b)) << 32 | u64::from(element * N as u32 + side as u32));
            }
            sides
        };
        Buckets::new(welded.len(), live.iter().copied(), by_lower_end).for_each_crowded(|around| {
            around.sort_unstable();
            for shared in around.chunk_by(|a, b| a >> 32 == b >> 32) {
                if let &[first, second] = shared
                    && let [first, second] = [first as u32, second as u32]
                    && N == 3
                    && is_clearly_open(self.edge(first), [self.opposite(first), self.opposite(second)])
                {
                    (adjacent[first as usize], adjacent[second as usize]) = (second, first);
                    continue;
                }
                let sides = || shared.iter().map(|&entry| entry as u32);
                for own in sides() {
                    let others = sides().take(MAX_CANDIDATES).filter(|&side| side != own);
                    adjacent[own as usize] = self.most_coplanar(own, others);
                }
            }
        });
    }

    /// Links each remaining edge to another that runs through its middle (a T-junction), and each remaining segment
    /// end to another within rounding error of it.
    fn link_unshared_sides(&self, live: &[u32], adjacent: &mut [u32]) {
        let mut found = Vec::new();
        for own in live.iter().flat_map(|&element| element * N as u32..(element + 1) * N as u32) {
            if adjacent[own as usize] != BOUNDARY {
                continue;
            }
            let [a, b] = self.edge(own);
            // Off centre, since edges are most often split exactly in half.
            let probe = if N == 3 { a.lerp(b, 0.47) } else { a };
            let tolerance = rounding_slack(reach_of([a, b])) + 1.0e-5 * a.distance(b);
            let covers = |&other: &u32| {
                let [c, d] = self.edge(other);
                if N == 2 {
                    return c.distance(a) <= tolerance;
                }
                let in_line =
                    [c, d].iter().all(|&end| (end - a).reject_from(b - a).length() <= 4.0 * tolerance);
                in_line && (c - probe).dot(d - probe) <= 0.0
            };
            let mut tried = 0;
            let near = Aabb::from_half_extents(probe, Vector::splat(tolerance));
            let gather = |element: u32| {
                if element != own / N as u32 {
                    found.extend((0..N as u32).map(|side| element * N as u32 + side).filter(covers));
                }
                tried += 1;
                if tried < MAX_CANDIDATES { Continue(()) } else { Break(()) }
            };
            let _ = self.bvh.overlapping(&near, |()| true, gather);
            adjacent[own as usize] = self.most_coplanar(own, found.drain(..));
        }
    }

    /// Where several elements meet, the one that best continues the surface is the neighbour.
    fn most_coplanar(&self, own: u32, others: impl Iterator<Item = u32>) -> u32 {
        let (corners, side) = (self.corners(own / N as u32), own as usize % N);
        let Some(inwards) = wing(&corners, side, self.opposite(own)) else { return BOUNDARY };
        // An element that folds right back over this one hides none of its side.
        let mut best = (1.0 - 1.0e-5, BOUNDARY);
        for other in others {
            if let Some(onwards) = wing(&corners, side, self.opposite(other))
                && onwards.dot(inwards) < best.0
            {
                best = (onwards.dot(inwards), other);
            }
        }
        best.1
    }

    /// Only for a mesh that is being built, which is neither scaled nor mirrored.
    #[inline(always)]
    fn edge(&self, side: u32) -> [Vector; 2] {
        let element = &self.indices[side as usize / N];
        array::from_fn(|end| self.vertices[element[(side as usize + end) % N] as usize])
    }
}
