//! The hierarchy over the blocks of a grid, whose clones share every node that neither has edited.
//!
//! It is a radix tree on the blocks' Morton codes, six bits to a level, without the levels that do not branch. So a
//! node is a square or cube of the grid with up to 64 children, over which it keeps a small BVH. An edit copies at
//! most the nodes above its block.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use super::convex::reach_of;
use super::traversal::rounding_slack;
use crate::bvh::{Bvh, Probe, Sweep};
use crate::error::Result;
use crate::math::{Aabb, BoundingVolume, Real, Vector};
use crate::memory;

const DIGIT_BITS: u32 = 6;

/// The memory of a full node, with some to spare.
const NODE_BYTES: usize = 2048 * size_of::<Real>();

pub(super) type Code = u128;

/// The Morton code of a block's coordinates.
pub(super) fn code_at<const N: usize>(mut coordinates: [u32; N]) -> Code {
    let (bits, mut code, mut shift) = (DIGIT_BITS / N as u32, 0, 0);
    while coordinates != [0; N] {
        let digit =
            coordinates.iter().rev().fold(0, |digit, value| digit << bits | value & ((1 << bits) - 1));
        code |= Code::from(digit) << shift;
        (coordinates, shift) = (coordinates.map(|value| value >> bits), shift + DIGIT_BITS);
    }
    code
}

#[derive(Clone)]
enum Child {
    Block(u32),
    Node(Arc<Node>),
}

#[derive(Clone)]
struct Entry {
    /// Exact, and so independent of the history of edits. Invalid if there is nothing below.
    bounds: Aabb,
    child: Child,
}

#[derive(Clone)]
struct Node {
    /// Any code below it. All of them agree above the digit at `shift`.
    code: Code,
    shift: u32,
    /// A bit for each digit that has an entry.
    present: u64,
    /// In the order of their digits.
    entries: Vec<Entry>,
    /// Its items are digits.
    bvh: Bvh,
    bounds: Aabb,
}

#[derive(Clone)]
pub(super) struct BlockTree(Arc<Node>);

/// The box that searches test. `None` for an empty entry.
fn padded(bounds: &Aabb) -> Option<Aabb> {
    (bounds.mins.x <= bounds.maxs.x)
        .then(|| bounds.loosened(rounding_slack(reach_of([bounds.mins, bounds.maxs]))))
}

fn digit_of(code: Code, shift: u32) -> u32 {
    (code >> shift) as u32 % 64
}

impl Entry {
    fn of_block(block: u32, bounds: &Aabb) -> Self {
        // Adding zero turns -0 into 0, so that the order of merging does not matter.
        Self { bounds: Aabb { mins: bounds.mins + 0.0, maxs: bounds.maxs + 0.0 }, child: Child::Block(block) }
    }

    fn of_node(node: Arc<Node>) -> Self {
        Self { bounds: node.bounds, child: Child::Node(node) }
    }
}

impl BlockTree {
    /// The memory to allow for calling [`Self::set`] on a rectangle of blocks.
    pub fn bytes_to_set(rows: usize, columns: usize) -> usize {
        (2 * rows.div_ceil(8) * columns.div_ceil(8) + 4) * NODE_BYTES
    }

    /// Takes each block's code, number and box. The codes must differ.
    pub fn build(blocks: impl ExactSizeIterator<Item = (Code, u32, Aabb)>) -> Result<Self> {
        memory::admit_each(blocks.len(), size_of::<(Code, Entry)>())?;
        let mut entries: Vec<_> =
            blocks.map(|(code, block, bounds)| (code, Entry::of_block(block, &bounds))).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        let nodes = 1 + Node::count(&entries);
        memory::admit_all([(nodes, 192 * size_of::<Real>()), (entries.len(), 24 * size_of::<Real>())])?;
        Ok(Self(Node::build(&entries)))
    }

    /// Invalid if all blocks are empty.
    pub fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// The only block that can have this code. The caller checks whether it does.
    pub fn candidate(&self, code: Code) -> Option<u32> {
        let mut node = &*self.0;
        loop {
            let digit = digit_of(code, node.shift);
            match &node.has(digit).then(|| node.entry(digit))?.child {
                Child::Block(block) => return Some(*block),
                Child::Node(below) => node = below,
            }
        }
    }

    /// Adds a block or changes its box, which is invalid if the block is empty.
    pub fn set(&mut self, block: u32, bounds: &Aabb, code_of: impl Fn(u32) -> Code) {
        Node::set(&mut self.0, code_of(block), Entry::of_block(block, bounds), &code_of);
    }

    /// Visits the blocks whose boxes touch `bounds`, with those boxes, in the order of their codes.
    pub fn overlapping(
        &self,
        bounds: &Aabb,
        visit: &mut dyn FnMut(u32, &Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.overlapping(bounds, visit)
    }

    /// As [`Bvh::cast`], with each block's box.
    pub fn cast(
        &self,
        [origin, direction, half_extents]: [Vector; 3],
        max_t: Real,
        visit: &mut dyn FnMut(u32, &Aabb, Real) -> Real,
    ) {
        self.0.near_to_far(&Sweep::new(origin, direction, half_extents), max_t, visit);
    }

    /// As [`Bvh::nearest`], with each block's box.
    pub fn nearest(
        &self,
        point: Vector,
        max_distance: Real,
        visit: &mut dyn FnMut(u32, &Aabb, Real) -> Real,
    ) {
        self.0.near_to_far(&point, max_distance, visit);
    }
}

impl Node {
    /// The place of the highest digit in which sorted codes differ.
    fn shift_for(sorted: &[(Code, Entry)]) -> u32 {
        let differing = sorted.first().zip(sorted.last()).map_or(0, |(first, last)| first.0 ^ last.0);
        differing.checked_ilog2().unwrap_or(0) / DIGIT_BITS * DIGIT_BITS
    }

    fn groups(sorted: &[(Code, Entry)]) -> impl Iterator<Item = &[(Code, Entry)]> {
        let shift = Self::shift_for(sorted);
        sorted.chunk_by(move |a, b| (a.0 ^ b.0) >> shift == 0)
    }

    /// How many nodes [`Self::build`] makes below the one that it returns.
    fn count(sorted: &[(Code, Entry)]) -> usize {
        Self::groups(sorted).filter(|group| group.len() > 1).map(|group| 1 + Self::count(group)).sum()
    }

    fn build(sorted: &[(Code, Entry)]) -> Arc<Self> {
        let shift = Self::shift_for(sorted);
        let digits = || Self::groups(sorted).map(|group| digit_of(group[0].0, shift));
        let present = digits().fold(0_u64, |bits, digit| bits | 1 << digit);
        let mut entries = Vec::with_capacity(present.count_ones() as usize);
        entries.extend(Self::groups(sorted).map(|group| match group {
            [(_, only)] => only.clone(),
            _ => Entry::of_node(Self::build(group)),
        }));
        let boxes =
            digits().zip(&entries).filter_map(|(digit, entry)| Some((digit, padded(&entry.bounds)?, ())));
        let (code, bvh) = (sorted.first().map_or(0, |first| first.0), Bvh::build(boxes));
        Arc::new(Self { code, shift, present, bounds: Self::bounds_of(&entries), entries, bvh })
    }

    fn joining(a: (Code, Entry), b: (Code, Entry)) -> Arc<Self> {
        Self::build(&if a.0 < b.0 { [a, b] } else { [b, a] })
    }

    fn bounds_of(entries: &[Entry]) -> Aabb {
        entries.iter().fold(Aabb::new_invalid(), |all, entry| all.merged(&entry.bounds))
    }

    fn has(&self, digit: u32) -> bool {
        self.present >> digit & 1 == 1
    }

    #[inline]
    fn rank(&self, digit: u32) -> usize {
        (self.present & ((1 << digit) - 1)).count_ones() as usize
    }

    #[inline]
    fn entry(&self, digit: u32) -> &Entry {
        &self.entries[self.rank(digit)]
    }

    fn set(this: &mut Arc<Self>, code: Code, leaf: Entry, code_of: &impl Fn(u32) -> Code) {
        if (code ^ this.code) >> this.shift >> DIGIT_BITS != 0 {
            *this = Self::joining((this.code, Entry::of_node(this.clone())), (code, leaf));
            return;
        }
        let node = Arc::make_mut(this);
        let digit = digit_of(code, node.shift);
        let (rank, mut before) = (node.rank(digit), Aabb::new_invalid());
        if node.has(digit) {
            let entry = &mut node.entries[rank];
            before = entry.bounds;
            match &mut entry.child {
                Child::Node(below) => {
                    Self::set(below, code, leaf, code_of);
                    entry.bounds = below.bounds;
                }
                &mut Child::Block(block) if code_of(block) != code => {
                    *entry = Entry::of_node(Self::joining((code_of(block), entry.clone()), (code, leaf)));
                }
                Child::Block(_) => *entry = leaf,
            }
        } else {
            node.present |= 1 << digit;
            node.entries.insert(rank, leaf);
        }
        node.refit(digit, &before);
    }

    /// Follows a change of one entry's box.
    fn refit(&mut self, digit: u32, before: &Aabb) {
        let (after, all) = (self.entry(digit).bounds, self.bounds);
        if after == *before {
            return;
        }
        match padded(&after) {
            Some(bounds) if self.bvh.contains(digit) => self.bvh.set_bounds(digit, &bounds),
            Some(bounds) => self.bvh.insert(digit, &bounds, ()),
            None => self.bvh.remove(digit),
        }
        self.bvh.rebuild_if_degraded();
        let left_a_side = before.mins.cmple(all.mins) & after.mins.cmpgt(all.mins)
            | before.maxs.cmpge(all.maxs) & after.maxs.cmplt(all.maxs);
        self.bounds = if left_a_side.any() { Self::bounds_of(&self.entries) } else { all.merged(&after) };
    }

    fn overlapping(
        &self,
        bounds: &Aabb,
        visit: &mut dyn FnMut(u32, &Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The BVH's own order depends on the history of edits.
        let mut digits = 0_u64;
        let collect = |digit: u32| {
            digits |= 1 << digit;
            Continue::<()>(())
        };
        self.bvh.overlapping(bounds, |()| true, collect)?;
        while digits != 0 {
            let digit = digits.trailing_zeros();
            digits &= digits - 1;
            match &self.entry(digit).child {
                Child::Block(block) => visit(*block, &self.bvh.bounds(digit))?,
                Child::Node(below) => below.overlapping(bounds, visit)?,
            }
        }
        Continue(())
    }

    fn near_to_far(
        &self,
        probe: &impl Probe,
        limit: Real,
        visit: &mut dyn FnMut(u32, &Aabb, Real) -> Real,
    ) -> Real {
        let descend = |digit, limit| match &self.entry(digit).child {
            Child::Block(block) => visit(*block, &self.bvh.bounds(digit), limit),
            Child::Node(below) => below.near_to_far(probe, limit, visit),
        };
        self.bvh.near_to_far(probe, limit, |()| true, |_| {}, descend)
    }
}
