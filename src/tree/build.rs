//! Building a whole tree from the top down.
//!
//! A node's items are cut in two again and again, by the surface area heuristic over bins (Wald, "On fast
//! Construction of SAH-based Bounding Volume Hierarchies", 2007), until there is a group for each lane.
//! A cut is priced by the nodes that each side needs, not by its items, which fills the lowest nodes well.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::node::{ARITY, Child, Link, NOTHING, area, lanes_of, position, union};
use super::{Summary, Tree};
use crate::math::{Aabb, DIM, Real, Vector};

const BINS: usize = 16;
/// Up to this many items are sorted, and every cut between them is priced.
const MAX_SORTED: usize = 32;
/// Below this depth groups are halved instead, which keeps any input within `MAX_DEPTH`.
const HEURISTIC_DEPTH: usize = 8;

/// Padded so that it is copied in whole vectors: overlapping copies stall the swaps in `partition`.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Entry<S> {
    bounds: Aabb,
    item: u32,
    summary: S,
}

/// Entries that will end up under one lane.
struct Group {
    range: Range<usize>,
    area: Real,
    /// The box around the entries' positions.
    spread: Aabb,
    largest_area: Real,
}

impl Group {
    fn new<S>(entries: &[Entry<S>], range: Range<usize>) -> Self {
        let (mut bounds, mut spread, mut largest_size) = (NOTHING, NOTHING, Vector::ZERO);
        for entry in &entries[range.clone()] {
            let at = Vector::from_array(std::array::from_fn(|axis| position(&entry.bounds, axis)));
            bounds = union(&bounds, &entry.bounds);
            spread = union(&spread, &Aabb { mins: at, maxs: at });
            largest_size = largest_size.max(entry.bounds.maxs - entry.bounds.mins);
        }
        let largest_area = area(&Aabb { mins: Vector::ZERO, maxs: largest_size });
        Self { range, area: area(&bounds), spread, largest_area }
    }

    /// Reorders the group's entries, and returns how many of them form the first side.
    fn cut<S>(&self, entries: &mut [Entry<S>], halve: bool) -> usize {
        let size = self.spread.maxs - self.spread.mins;
        let axis = (1..DIM).fold(0, |longest, axis| if size[axis] > size[longest] { axis } else { longest });
        let order =
            |a: &Entry<S>, b: &Entry<S>| position(&a.bounds, axis).total_cmp(&position(&b.bounds, axis));
        if !halve {
            // No plane separates a floor from what stands on it, yet it would bloat every node above it.
            let outsized = 0.5 * self.area;
            if self.largest_area > outsized {
                let count = partition(entries, |entry| area(&entry.bounds) > outsized);
                if (1..=entries.len() / 4).contains(&count) {
                    return count;
                }
            }
            if entries.len() <= MAX_SORTED {
                entries.sort_unstable_by(order);
                let slices: ArrayVec<_, MAX_SORTED> = entries.iter().map(|entry| (entry.bounds, 1)).collect();
                return cheapest_cut(&slices, nodes_for).unwrap_or(entries.len() / 2);
            }
            if let Some(count) = cut_by_bins(entries, axis, self.spread.mins[axis], size[axis]) {
                return count;
            }
        }
        let half = (entries.len() / 2).next_multiple_of(ARITY);
        entries.select_nth_unstable_by(half, order);
        half
    }
}

fn nodes_for(items: usize) -> usize {
    items.div_ceil(ARITY)
}

fn cut_by_bins<S>(entries: &mut [Entry<S>], axis: usize, start: Real, length: Real) -> Option<usize> {
    let scale = BINS as Real / length;
    let bin =
        |entry: &Entry<S>| (((position(&entry.bounds, axis) - start) * scale) as u32 as usize).min(BINS - 1);
    let mut bins = [(NOTHING, 0); BINS];
    for entry in entries.iter() {
        let (bounds, count) = &mut bins[bin(entry)];
        *bounds = union(bounds, &entry.bounds);
        *count += 1;
    }
    let cut = cheapest_cut(&bins, |items| items)?;
    Some(partition(entries, |entry| bin(entry) < cut))
}

/// Of up to `MAX_SORTED` slices of space, each with its box and number of items, how many to put on the
/// first side. `None` if all items are in one slice.
fn cheapest_cut(slices: &[(Aabb, usize)], weight: impl Fn(usize) -> usize) -> Option<usize> {
    let mut cost_from = [0.0; MAX_SORTED];
    let (mut bounds, mut total) = (NOTHING, 0);
    for (index, (slice, items)) in slices.iter().enumerate().rev() {
        (bounds, total) = (union(&bounds, slice), total + items);
        cost_from[index] = area(&bounds) * weight(total) as Real;
    }
    let (mut bounds, mut count) = (NOTHING, 0);
    let (mut best, mut best_price) = (None, (Real::INFINITY, 0));
    for (index, (slice, items)) in slices.iter().enumerate() {
        if count > 0 && count < total {
            // Among equal costs, as between identical boxes, the most even cut wins.
            let price = (area(&bounds) * weight(count) as Real + cost_from[index], total.abs_diff(2 * count));
            if price < best_price {
                (best, best_price) = (Some(index), price);
            }
        }
        (bounds, count) = (union(&bounds, slice), count + items);
    }
    best
}

/// Moves the entries that are `first` to the front, without a branch to mispredict, and counts them.
fn partition<T>(entries: &mut [T], first: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..entries.len() {
        let is_first = first(&entries[index]);
        entries.swap(index, count);
        count += usize::from(is_first);
    }
    count
}

/// Cuts `whole` until there is a group for each lane or every group fits in one node.
fn divide<S>(entries: &mut [Entry<S>], whole: Group, halve: bool) -> ArrayVec<Group, ARITY> {
    let mut groups = ArrayVec::from_iter([whole]);
    let urgency = |group: &Group| if halve { group.range.len() as Real } else { group.area };
    while !groups.is_full() {
        let oversized = (0..groups.len()).filter(|&index| groups[index].range.len() > ARITY);
        let most_urgent = oversized.max_by(|&a, &b| urgency(&groups[a]).total_cmp(&urgency(&groups[b])));
        let Some(index) = most_urgent else { break };
        let Range { start, end } = groups[index].range;
        let middle = start + groups[index].cut(&mut entries[start..end], halve);
        groups[index] = Group::new(entries, start..middle);
        groups.insert(index + 1, Group::new(entries, middle..end));
    }
    groups
}

impl<S: Summary> Tree<S> {
    /// Much faster than inserting the items one by one. Each may appear only once.
    pub fn build(items: impl IntoIterator<Item = (u32, Aabb, S)>) -> Self {
        let mut tree = Self::default();
        let mut entries: Vec<_> =
            items.into_iter().map(|(item, bounds, summary)| Entry { bounds, item, summary }).collect();
        if let Some(last) = entries.iter().map(|entry| entry.item).max() {
            tree.make_room_for(last);
        }
        tree.replace_nodes(&mut entries);
        tree.nodes.shrink_to_fit();
        tree.summaries.shrink_to_fit();
        tree
    }

    pub(super) fn rebuild(&mut self) {
        let mut entries = std::mem::take(&mut self.scratch);
        entries.reserve(self.len);
        for (node, summaries) in self.nodes.iter().zip(&self.summaries) {
            entries.extend(lanes_of(node.leaves.into()).map(|lane| Entry {
                bounds: node.lane_bounds(lane),
                item: node.children[lane],
                summary: summaries[lane],
            }));
        }
        self.replace_nodes(&mut entries);
        entries.clear();
        self.scratch = entries;
    }

    fn replace_nodes(&mut self, entries: &mut [Entry<S>]) {
        self.nodes.clear();
        self.summaries.clear();
        self.free_nodes.clear();
        (self.len, self.len_when_built, self.depth, self.wear) = (entries.len(), entries.len(), 0, 0);
        if !entries.is_empty() {
            let whole = Group::new(entries, 0..entries.len());
            self.root = self.build_node(entries, whole, 1) as u32;
        }
    }

    fn build_node(&mut self, entries: &mut [Entry<S>], whole: Group, depth: usize) -> usize {
        let node = self.new_node();
        self.nodes[node].settled_area = whole.area;
        self.depth = self.depth.max(depth);
        let groups = divide(entries, whole, depth > HEURISTIC_DEPTH);
        let mut spare_lanes = ARITY - groups.len();
        let mut lane = 0;
        for group in groups {
            // A group that fits in the spare lanes needs no node of its own.
            if let Some(left) = spare_lanes.checked_sub(group.range.len() - 1) {
                spare_lanes = left;
                for &Entry { bounds, item, summary } in &entries[group.range] {
                    self.place(Link::new(node, lane), &Child { bounds, id: item, is_leaf: true, summary });
                    lane += 1;
                }
            } else {
                let child = self.build_node(entries, group, depth + 1);
                self.place(Link::new(node, lane), &self.as_child(child));
                lane += 1;
            }
        }
        node
    }
}
