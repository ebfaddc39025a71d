//! A search from near to far that hands over the items of each node together.
//!
//! It suits items that are cheap to test and slow to load, such as a mesh's triangles: their loads overlap, they can
//! share SIMD lanes, and they are never sorted.

use super::node::{ARITY, lanes_of};
use super::search::{STACK_SIZE, later_lanes};
use super::{Bvh, Probe};
use crate::math::Real;
use crate::math::lanes::{Kernel, Lanes, dispatch};

/// Mark `visit` `#[inline(always)]`.
pub trait BatchVisitor {
    /// Gets the limit and returns a new one, no larger. A negative one ends the search.
    fn visit<L: Lanes>(&mut self, items: &[u32], limit: Real) -> Real;
}

impl Bvh {
    /// Visits at least the items that [`Bvh::near_to_far`] would need to, in another order.
    #[inline]
    pub fn near_to_far_in_batches(&self, probe: &impl Probe, limit: Real, visitor: impl BatchVisitor) {
        if !self.is_empty() {
            dispatch(self.width, BatchTraversal { bvh: self, probe, limit, visitor });
        }
    }
}

struct BatchTraversal<'a, P, V> {
    bvh: &'a Bvh,
    probe: &'a P,
    limit: Real,
    visitor: V,
}

impl<P: Probe, V: BatchVisitor> Kernel for BatchTraversal<'_, P, V> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { bvh, probe, mut limit, mut visitor } = self;
        let mut stack = [(0.0, 0); STACK_SIZE];
        stack[0] = (0.0, bvh.root);
        let mut waiting = 1;
        while waiting > 0 {
            waiting -= 1;
            let (distance, index) = stack[waiting];
            if distance > limit {
                continue;
            }
            let (node, distances, hits) = bvh.descend::<L>(index, probe, limit, None::<&fn(()) -> bool>);
            let (leaves, branches) = (hits & u32::from(node.leaves), hits & !u32::from(node.leaves));
            for lane in lanes_of(branches) {
                bvh.prefetch_node(node.children[lane]);
                let beneath = (later_lanes::<L>(&distances, lane) & branches).count_ones() as usize;
                stack[waiting + beneath] = (distances[lane], node.children[lane]);
            }
            waiting += branches.count_ones() as usize;
            if leaves != 0 {
                let (mut items, mut count) = ([0; ARITY], 0);
                // Without a branch, which would be mispredicted.
                for (lane, &child) in node.children.iter().enumerate() {
                    items[count % ARITY] = child;
                    count += (leaves >> lane & 1) as usize;
                }
                limit = visitor.visit::<L>(&items[..count], limit);
            }
        }
    }
}
