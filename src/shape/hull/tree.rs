//! Nested boxes around the vertices of a large hull, so that a search along a direction visits few of them.
//!
//! Rounding is monotonic, so a box's corner bounds the computed reach of its vertices exactly, and a search gives the
//! same answer as a scan. Climbing the edges would not: merged faces are only nearly flat.

use super::bounds;
use crate::math::{Aabb, Real, Vector};

/// A scan is quicker for hulls with fewer vertices.
const MIN_VERTICES: usize = 48;
const MAX_LEAF: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct VertexTree {
    /// The halves of node `i` are `2 i + 1` and `2 i + 2`. All leaves are at one depth.
    boxes: Box<[Aabb]>,
    /// With their numbers in the hull. Each half of a node has half of its stretch.
    vertices: Box<[(Vector, u32)]>,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    index: usize,
    vertices: &'a [(Vector, u32)],
}

impl VertexTree {
    pub fn of(vertices: &[Vector]) -> Option<Box<Self>> {
        (vertices.len() >= MIN_VERTICES).then(|| {
            let leaves = vertices.len().div_ceil(MAX_LEAF).next_power_of_two();
            let mut boxes: Box<[_]> = vec![bounds(vertices); 2 * leaves - 1].into();
            let mut vertices: Box<[_]> = vertices.iter().copied().zip(0..).collect();
            split(&mut boxes, 0, &mut vertices);
            Box::new(Self { boxes, vertices })
        })
    }

    /// The number of the first of the vertices that lie farthest along `direction`.
    pub fn farthest(&self, direction: Vector) -> usize {
        let mut best = (0, Real::MIN);
        self.improve(self.root(), direction, &mut best);
        best.0 as usize
    }

    /// Whether a vertex lies beyond `level` along `direction`.
    #[inline]
    pub fn passes(&self, direction: Vector, level: Real) -> bool {
        self.reach(0, direction) > level && self.passes_in(self.root(), direction, level)
    }

    fn root(&self) -> Node<'_> {
        Node { index: 0, vertices: &self.vertices }
    }

    #[inline(always)]
    fn reach(&self, index: usize, direction: Vector) -> Real {
        let Aabb { mins, maxs } = self.boxes[index];
        (mins * direction).max(maxs * direction).element_sum()
    }

    /// With their reaches, the farther first. `None` for a leaf.
    #[inline(always)]
    fn halves<'a>(&self, node: Node<'a>, direction: Vector) -> Option<[(Node<'a>, Real); 2]> {
        let (index, (low, high)) = (2 * node.index + 1, node.vertices.split_at(node.vertices.len() / 2));
        self.boxes.get(index + 1)?;
        let half = |index, vertices| (Node { index, vertices }, self.reach(index, direction));
        let (low, high) = (half(index, low), half(index + 1, high));
        Some(if high.1 > low.1 { [high, low] } else { [low, high] })
    }

    fn improve(&self, node: Node, direction: Vector, best: &mut (u32, Real)) {
        let Some(halves) = self.halves(node, direction) else {
            for &(vertex, number) in node.vertices {
                let reach = vertex.dot(direction);
                if reach > best.1 || reach == best.1 && number < best.0 {
                    *best = (number, reach);
                }
            }
            return;
        };
        for &(half, reach) in &halves {
            if reach >= best.1 {
                self.improve(half, direction, best);
            }
        }
    }

    fn passes_in(&self, node: Node, direction: Vector, level: Real) -> bool {
        if -self.reach(node.index, -direction) > level {
            return true;
        }
        match self.halves(node, direction) {
            Some(halves) => {
                halves.iter().any(|&(half, reach)| reach > level && self.passes_in(half, direction, level))
            }
            None => node.vertices.iter().any(|(vertex, _)| vertex.dot(direction) > level),
        }
    }
}

fn split(boxes: &mut [Aabb], index: usize, vertices: &mut [(Vector, u32)]) {
    boxes[index] = crate::shape::convex::aabb_around(vertices.iter().map(|&(vertex, _)| vertex));
    if 2 * index + 1 < boxes.len() {
        let axis = boxes[index].extents().max_position();
        vertices.select_nth_unstable_by(vertices.len() / 2, |a, b| {
            a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
        });
        let (low, high) = vertices.split_at_mut(vertices.len() / 2);
        split(boxes, 2 * index + 1, low);
        split(boxes, 2 * index + 2, high);
    }
}
