//! The order in which a factorisation eliminates a graph's nodes, and the blocks that it then fills.
//!
//! It is the minimum degree order. Leaves go first, so a tree has no fill and costs linear time, whatever its hubs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::arena::NO_SLOT;
use crate::reuse::reusing_clone;

/// The blocks below the diagonal of a factor, column by column. Rows and columns are positions in the order.
#[derive(Default)]
pub(in crate::solver) struct Pattern {
    /// By node: its position in the elimination order.
    pub(super) positions: Vec<u32>,
    /// Where each column's blocks begin, and where the last one's end.
    starts: Vec<u32>,
    /// By block: its row, rising within each column.
    pub(super) rows: Vec<u32>,
}

reusing_clone!(Pattern { positions, starts, rows });

impl Pattern {
    #[inline(always)]
    pub(super) fn column(&self, column: usize) -> Range<usize> {
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    /// The index of a block, which must be in the pattern.
    #[inline(always)]
    pub(super) fn block(&self, row: u32, column: u32) -> usize {
        let blocks = self.column(column as usize);
        blocks.start + self.rows[blocks].partition_point(|&other| other < row)
    }

    pub(super) fn longest_column(&self) -> usize {
        self.starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize).max().unwrap_or(0)
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The start of its list in `links`, which keeps eliminated neighbours too.
    first_link: u32,
    links: u32,
    /// How many of its neighbours are left.
    degree: u32,
}

/// Scratch memory.
#[derive(Default)]
pub(in crate::solver) struct MinDegreeOrdering {
    nodes: Vec<Node>,
    /// A neighbour, and the next link of the list.
    links: Vec<(u32, u32)>,
    leaves: Vec<u32>,
    /// Degrees and nodes. An entry whose degree is out of date is skipped.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

impl MinDegreeOrdering {
    /// Returns false, leaving `pattern` unusable, if factorising would take over `budget` products of blocks.
    pub fn analyse(
        &mut self,
        count: usize,
        edges: &[[u32; 2]],
        budget: usize,
        pattern: &mut Pattern,
    ) -> bool {
        self.nodes.clear();
        self.nodes.resize(count, Node { first_link: NO_SLOT, links: 0, degree: 0 });
        self.links.clear();
        self.queue.clear();
        edges.iter().for_each(|&[a, b]| self.connect(a, b));
        self.leaves.clear();
        self.leaves.extend((0..count as u32).filter(|&node| self.nodes[node as usize].degree <= 1));
        let Pattern { positions, starts, rows } = pattern;
        positions.clear();
        positions.resize(count, NO_SLOT);
        starts.clear();
        starts.push(0);
        rows.clear();

        let (mut work, mut is_queued) = (0, false);
        for position in 0..count as u32 {
            let node = self.next(positions, &mut is_queued);
            positions[node as usize] = position;
            let start = rows.len();
            rows.extend(self.neighbours(node).filter(|&other| positions[other as usize] == NO_SLOT));
            let column = &rows[start..];
            work += column.len() * (column.len() + 1) / 2;
            if work > budget {
                return false;
            }
            for (index, &a) in column.iter().enumerate() {
                column[..index].iter().for_each(|&b| self.connect(a, b));
            }
            for &other in column {
                let degree = &mut self.nodes[other as usize].degree;
                *degree -= 1;
                if *degree <= 1 {
                    self.leaves.push(other);
                } else if is_queued {
                    self.queue.push(Reverse((*degree, other)));
                }
            }
            starts.push(rows.len() as u32);
        }
        rows.iter_mut().for_each(|row| *row = positions[*row as usize]);
        starts.windows(2).for_each(|ends| rows[ends[0] as usize..ends[1] as usize].sort_unstable());
        true
    }

    /// A node of the least degree. The queue is filled only once the leaves run out.
    fn next(&mut self, positions: &[u32], is_queued: &mut bool) -> u32 {
        let is_left = |node: u32| positions[node as usize] == NO_SLOT;
        while let Some(leaf) = self.leaves.pop() {
            if is_left(leaf) {
                return leaf;
            }
        }
        if !std::mem::replace(is_queued, true) {
            let left = (0..).zip(&self.nodes).filter(|&(node, _)| is_left(node));
            self.queue.extend(left.map(|(node, entry)| Reverse((entry.degree, node))));
        }
        loop {
            let Reverse((degree, node)) = self.queue.pop().expect("a node that is left");
            if is_left(node) && self.nodes[node as usize].degree == degree {
                return node;
            }
        }
    }

    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        let link = |index: u32| self.links.get(index as usize);
        let first = link(self.nodes[node as usize].first_link);
        std::iter::successors(first, move |&&(_, next)| link(next)).map(|&(other, _)| other)
    }

    fn connect(&mut self, a: u32, b: u32) {
        let (near, far) =
            if self.nodes[a as usize].links <= self.nodes[b as usize].links { (a, b) } else { (b, a) };
        if self.neighbours(near).any(|other| other == far) {
            return;
        }
        for (node, other) in [(a, b), (b, a)] {
            let Node { first_link, links, degree } = &mut self.nodes[node as usize];
            self.links.push((other, *first_link));
            (*first_link, *links, *degree) = (self.links.len() as u32 - 1, *links + 1, *degree + 1);
        }
    }
}
