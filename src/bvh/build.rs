//! Top-down construction of a whole BVH.
//!
//! A node's items are split repeatedly by the binned surface area heuristic (SAH; Wald, "On fast Construction of
//! SAH-based Bounding Volume Hierarchies", 2007), until there is a group for each lane. A split's cost counts the
//! nodes that each side needs, not its items, which fills the lowest nodes well.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::node::{ARITY, Child, ChildRef, EMPTY_AABB, area, doubled_center, doubled_center_along, union};
use super::{Bvh, Summary};
use crate::math::lanes::prefetch_bytes;
use crate::math::{Aabb, DIM, Real, Vector};

const BINS: usize = 16;
/// Up to this many items are sorted instead of binned, and every split between them is evaluated.
const MAX_SORTED: usize = 32;
const MAX_UNSAMPLED: usize = 512;
const SAMPLE_COUNT: u32 = 192;
/// Deeper groups are split at the median instead, which keeps any input within `MAX_DEPTH`.
const MAX_SAH_DEPTH: usize = 8;

/// Padded so that it is copied in whole vectors: overlapping copies stall the swaps in `partition`.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Entry<S>(pub Child<S>);

/// Entries that will end up under one lane. A large group's bounds are estimated from a sample.
struct Group {
    range: Range<usize>,
    area: Real,
    /// The box around the entries' doubled centres.
    centroid_bounds: Aabb,
    /// An upper bound on the area of any one entry.
    largest_area: Real,
}

/// Visits all of a few entries, or `SAMPLE_COUNT` of many. The stride is uneven, to avoid aliasing with a grid.
#[inline(always)]
fn sample<S>(entries: &[Entry<S>], mut visit: impl FnMut(&Aabb)) {
    if entries.len() <= MAX_UNSAMPLED {
        return entries.iter().for_each(|entry| visit(&entry.0.bounds));
    }
    for draw in 0..SAMPLE_COUNT {
        let golden_share = u64::from(draw.wrapping_mul(0x9e37_79b9));
        visit(&entries[((golden_share * entries.len() as u64) >> u32::BITS) as usize].0.bounds);
    }
}

fn largest_area<S>(entries: &[Entry<S>]) -> Real {
    let sizes = entries.iter().map(|entry| entry.0.bounds.maxs - entry.0.bounds.mins);
    area(&Aabb { mins: Vector::ZERO, maxs: sizes.fold(Vector::ZERO, Vector::max) })
}

impl Group {
    fn new<S>(entries: &[Entry<S>], range: Range<usize>, largest_area: Real) -> Self {
        let (mut bounds, mut centroid_bounds) = (EMPTY_AABB, EMPTY_AABB);
        // A group that fits in a node is not split again.
        if range.len() > ARITY {
            sample(&entries[range.clone()], |entry| {
                let at = doubled_center(entry);
                bounds = union(&bounds, entry);
                centroid_bounds = union(&centroid_bounds, &Aabb { mins: at, maxs: at });
            });
        }
        Self { range, area: area(&bounds), centroid_bounds, largest_area }
    }

    /// Reorders the group's entries, and returns how many of them form the first side.
    fn split<S: Copy>(&mut self, entries: &mut [Entry<S>], use_median: bool) -> usize {
        let size = self.centroid_bounds.maxs - self.centroid_bounds.mins;
        let axis = (1..DIM).fold(0, |longest, axis| if size[axis] > size[longest] { axis } else { longest });
        if !use_median {
            // Split off huge items first. No plane separates a floor from what stands on it, yet the floor would
            // bloat every node above it.
            let outsized = 0.5 * self.area;
            if self.largest_area > outsized {
                self.largest_area = largest_area(entries);
            }
            if self.largest_area > outsized {
                let count = partition(entries, |entry| area(&entry.0.bounds) > outsized);
                if (1..=entries.len() / 4).contains(&count) {
                    return count;
                }
            }
            if entries.len() <= MAX_SORTED {
                sort_few(entries, axis);
                let slices: ArrayVec<_, MAX_SORTED> =
                    entries.iter().map(|entry| (entry.0.bounds, 1)).collect();
                return best_sah_split(&slices, nodes_for).unwrap_or(entries.len() / 2);
            }
            if let Some(count) = binned_sah_split(entries, axis, self.centroid_bounds.mins[axis], size[axis])
            {
                return count;
            }
        }
        let half = (entries.len() / 2).next_multiple_of(ARITY);
        let key = |entry: &Entry<S>| doubled_center_along(&entry.0.bounds, axis);
        entries.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)));
        half
    }
}

/// A rank sort of up to `MAX_SORTED` entries, which has no branch to mispredict.
fn sort_few<S: Copy>(entries: &mut [Entry<S>], axis: usize) {
    let mut keys = [i32::MAX; MAX_SORTED];
    let start = doubled_center_along(&entries[0].0.bounds, axis);
    for (index, (key, entry)) in keys.iter_mut().zip(&*entries).enumerate() {
        // An integer key that sorts as the float does, with the index in its lowest bits to break ties.
        let bits = ((doubled_center_along(&entry.0.bounds, axis) - start) as f32).to_bits() as i32;
        *key = (bits ^ (bits >> 31 & i32::MAX)) & !(MAX_SORTED as i32 - 1) | index as i32;
    }
    let unsorted: ArrayVec<_, MAX_SORTED> = entries.iter().copied().collect();
    for (entry, own) in unsorted.iter().zip(keys) {
        entries[keys.iter().map(|&key| u32::from(key < own)).sum::<u32>() as usize] = *entry;
    }
}

fn nodes_for(items: usize) -> usize {
    items.div_ceil(ARITY)
}

fn binned_sah_split<S>(entries: &mut [Entry<S>], axis: usize, start: Real, length: Real) -> Option<usize> {
    let scale = BINS as Real / length;
    let bin = |bounds: &Aabb| ((doubled_center_along(bounds, axis) - start) * scale) as i32;
    let mut bins = [(EMPTY_AABB, 0); BINS];
    sample(entries, |entry| {
        let (bounds, count) = &mut bins[bin(entry).clamp(0, BINS as i32 - 1) as usize];
        *bounds = union(bounds, entry);
        *count += 1;
    });
    let split = best_sah_split(&bins, |items| items)? as Real;
    let count =
        partition(entries, |entry| (doubled_center_along(&entry.0.bounds, axis) - start) * scale < split);
    (1..entries.len()).contains(&count).then_some(count)
}

/// Given up to `MAX_SORTED` slices of space, each with its box and item count, returns how many of them go on the
/// first side. `None` if all items are in one slice.
fn best_sah_split(slices: &[(Aabb, usize)], weight: impl Fn(usize) -> usize) -> Option<usize> {
    let mut cost_from = [0.0; MAX_SORTED];
    let (mut bounds, mut total) = (EMPTY_AABB, 0);
    for (index, (slice, items)) in slices.iter().enumerate().rev() {
        (bounds, total) = (union(&bounds, slice), total + items);
        cost_from[index] = area(&bounds) * weight(total) as Real;
    }
    let (mut bounds, mut count) = (EMPTY_AABB, 0);
    let (mut best, mut best_cost) = (None, (Real::INFINITY, 0));
    for (index, (slice, items)) in slices.iter().enumerate() {
        if count > 0 && count < total {
            // Among equal costs, as between identical boxes, the most even split wins.
            let cost = (area(&bounds) * weight(count) as Real + cost_from[index], total.abs_diff(2 * count));
            if cost < best_cost {
                (best, best_cost) = (Some(index), cost);
            }
        }
        (bounds, count) = (union(&bounds, slice), count + items);
    }
    best
}

/// Moves the entries that are `first` to the front, and counts them. No branch depends on a single entry, and
/// of a long list only those on the wrong side are moved.
fn partition<T>(entries: &mut [T], first: impl Fn(&T) -> bool) -> usize {
    const BLOCK: usize = u32::BITS as usize;
    const AHEAD: usize = 4 * BLOCK;
    let firsts =
        |block: &[T]| block.iter().rev().fold(0_u32, |bits, entry| bits << 1 | u32::from(first(entry)));
    // A block at each end of the unpartitioned range, with a bit for every entry that is on the wrong side.
    let (mut low, mut high, mut late, mut early) = (0, entries.len(), 0, 0);
    while high - low >= 2 * BLOCK {
        if late == 0 {
            prefetch_bytes(entries.as_ptr().wrapping_add(low + AHEAD), BLOCK * size_of::<T>());
            late = !firsts(&entries[low..low + BLOCK]);
        }
        if early == 0 {
            prefetch_bytes(
                entries.as_ptr().wrapping_add(high).wrapping_sub(BLOCK + AHEAD),
                BLOCK * size_of::<T>(),
            );
            early = firsts(&entries[high - BLOCK..high]);
        }
        while late != 0 && early != 0 {
            entries
                .swap(low + late.trailing_zeros() as usize, high - BLOCK + early.trailing_zeros() as usize);
            (late, early) = (late & (late - 1), early & (early - 1));
        }
        low += if late == 0 { BLOCK } else { 0 };
        high -= if early == 0 { BLOCK } else { 0 };
    }
    let mut count = low;
    for index in low..high {
        let is_first = first(&entries[index]);
        entries.swap(index, count);
        count += usize::from(is_first);
    }
    count
}

/// Splits `whole` until there is a group for each lane or every group fits in one node.
fn divide<S: Copy>(entries: &mut [Entry<S>], whole: Group, use_median: bool) -> ArrayVec<Group, ARITY> {
    let mut groups = ArrayVec::from_iter([whole]);
    let priority = |group: &Group| if use_median { group.range.len() as Real } else { group.area };
    while !groups.is_full() {
        let oversized = (0..groups.len()).filter(|&index| groups[index].range.len() > ARITY);
        let next_to_split = oversized.max_by(|&a, &b| priority(&groups[a]).total_cmp(&priority(&groups[b])));
        let Some(index) = next_to_split else { break };
        let Range { start, end } = groups[index].range;
        let middle = start + groups[index].split(&mut entries[start..end], use_median);
        let largest_area = groups[index].largest_area;
        groups[index] = Group::new(entries, start..middle, largest_area);
        groups.insert(index + 1, Group::new(entries, middle..end, largest_area));
    }
    groups
}

impl<S: Summary> Bvh<S> {
    /// Much faster than inserting the items one by one. Each may appear only once.
    pub fn build(items: impl IntoIterator<Item = (u32, Aabb, S)>) -> Self {
        let mut bvh = Self::default();
        let mut entries: Vec<_> = items
            .into_iter()
            .map(|(id, bounds, summary)| Entry(Child { bounds, id, is_leaf: true, summary }))
            .collect();
        if let Some(last) = entries.iter().map(|entry| entry.0.id).max() {
            bvh.make_room_for(last);
        }
        bvh.replace_nodes(&mut entries);
        bvh.nodes.shrink_to_fit();
        bvh.summaries.shrink_to_fit();
        bvh
    }

    /// As `build`, in the memory that it has.
    pub fn rebuild_from(&mut self, items: impl Iterator<Item = (u32, Aabb, S)>) {
        self.leaves.clear();
        self.fill(items);
    }

    /// As `rebuild_from`, for a BVH that is empty. Its cost does not depend on how high the items' ids are.
    pub fn fill(&mut self, items: impl Iterator<Item = (u32, Aabb, S)>) {
        let mut entries = std::mem::take(&mut self.scratch);
        entries
            .extend(items.map(|(id, bounds, summary)| Entry(Child { bounds, id, is_leaf: true, summary })));
        entries.iter().for_each(|entry| self.make_room_for(entry.0.id));
        self.replace_nodes(&mut entries);
        entries.clear();
        self.scratch = entries;
    }

    /// Takes out `items`, which must be all that it holds.
    pub fn empty_of(&mut self, items: impl Iterator<Item = u32>) {
        items.for_each(|item| self.leaves[item as usize] = ChildRef::NONE);
        self.replace_nodes(&mut []);
    }

    pub(super) fn replace_nodes(&mut self, leaves: &mut [Entry<S>]) {
        self.nodes.truncate(0);
        self.summaries.clear();
        self.free_nodes.clear();
        (self.len, self.len_when_built) = (leaves.len(), leaves.len());
        self.pending.clear();
        (self.depth, self.degradation) = (0, 0);
        if !leaves.is_empty() {
            self.root = self.build_over(leaves).id;
            self.depth = self.nodes[self.root as usize].height.into();
        }
    }

    /// Builds a subtree over leaves or other subtrees, and returns its entry for a parent.
    pub(super) fn build_over(&mut self, entries: &mut [Entry<S>]) -> Child<S> {
        let whole = Group::new(entries, 0..entries.len(), Real::INFINITY);
        self.build_node(entries, whole, 1)
    }

    /// Returns the new node's entry for its parent.
    fn build_node(&mut self, entries: &mut [Entry<S>], whole: Group, depth: usize) -> Child<S> {
        let node = self.new_node();
        if whole.range.len() <= ARITY {
            return self.refill(node, entries[whole.range].iter().map(|entry| &entry.0));
        }
        let groups = divide(entries, whole, depth > MAX_SAH_DEPTH);
        let mut spare_lanes = ARITY - groups.len();
        let mut children = ArrayVec::<_, ARITY>::new();
        for group in groups {
            // A group that fits in the spare lanes needs no node of its own.
            if let Some(left) = spare_lanes.checked_sub(group.range.len() - 1) {
                spare_lanes = left;
                children.extend(entries[group.range].iter().map(|entry| entry.0));
            } else {
                children.push(self.build_node(entries, group, depth + 1));
            }
        }
        self.refill(node, &children)
    }
}
