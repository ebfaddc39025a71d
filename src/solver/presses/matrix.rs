//! A sparse, symmetric, positive definite matrix with a block for each pair of bodies that touch.

use crate::joint::DOF;
use crate::solver::trees::block::{Block, Column};

/// A set of bodies is one word. This also bounds the work that one heavy body can cause.
pub(super) const MOST_BODIES: usize = u64::BITS as usize;

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// Which blocks there are, and the order of elimination.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    len: usize,
    order: [u8; MOST_BODIES],
    /// Each body's neighbours that are eliminated after it.
    later: [u64; MOST_BODIES],
    /// Where each body's blocks start: its own, then one for each of `later`.
    starts: [u16; MOST_BODIES],
    block_count: usize,
}

impl Pattern {
    /// Always eliminates the body with the fewest neighbours, which keeps the factors sparse.
    pub fn new(len: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut pattern = Self { len, order: [0; _], later: [0; _], starts: [0; _], block_count: 0 };
        let later = &mut pattern.later;
        for [a, b] in pairs {
            later[a] |= 1 << b;
            later[b] |= 1 << a;
        }
        let mut left = u64::MAX >> (MOST_BODIES - len);
        for place in 0..len {
            let body = members(left).min_by_key(|&body| later[body].count_ones()).expect("a body is left");
            left &= !(1 << body);
            for other in members(later[body]) {
                later[other] = (later[other] | later[body]) & left & !(1 << other);
            }
            (pattern.order[place], pattern.starts[body]) = (body as u8, pattern.block_count as u16);
            pattern.block_count += 1 + later[body].count_ones() as usize;
        }
        pattern
    }

    fn order(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.order[..self.len].iter().map(|&body| body as usize)
    }

    /// Of two blocks that mirror each other, only that in the row of the earlier body is kept.
    fn place(&self, row: usize, column: usize) -> Option<usize> {
        let (start, later) = (self.starts[row] as usize, self.later[row]);
        if row == column {
            return Some(start);
        }
        (later >> column & 1 != 0).then(|| start + 1 + (later & ((1 << column) - 1)).count_ones() as usize)
    }

    /// The later neighbours, each with the place of its block.
    fn row(&self, body: usize) -> impl Iterator<Item = (usize, usize)> {
        members(self.later[body]).zip(self.starts[body] as usize + 1..)
    }
}

pub(super) struct Matrix<'a> {
    pattern: &'a Pattern,
    blocks: &'a mut [Block],
}

impl<'a> Matrix<'a> {
    pub fn identity(pattern: &'a Pattern, blocks: &'a mut Vec<Block>) -> Self {
        blocks.clear();
        blocks.resize(pattern.block_count, Block::default());
        for body in pattern.order() {
            (0..DOF).for_each(|i| blocks[pattern.starts[body] as usize].0[i].0[i] = 1.0);
        }
        Self { pattern, blocks }
    }

    /// Adds the outer product of a row with itself. The row has a part for each of two bodies.
    pub fn stiffen(&mut self, bodies: [Option<usize>; 2], row: &[Column; 2], weight: f64) {
        for [a, b] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            if let Some(place) = bodies[a].zip(bodies[b]).and_then(|(a, b)| self.pattern.place(a, b)) {
                for i in 0..DOF {
                    self.blocks[place].0[i].add_scaled(&row[b], weight * row[a].0[i]);
                }
            }
        }
    }

    /// Replaces `values` by their product with its inverse.
    pub fn solve(self, values: &mut [Column]) {
        let Self { pattern, blocks } = self;
        for body in pattern.order() {
            let own = pattern.starts[body] as usize;
            blocks[own] = blocks[own].inverse();
            for (first, place) in pattern.row(body) {
                let share = &blocks[place].transposed() * &blocks[own];
                let passed = &share * &values[body];
                values[first] += -passed;
                for (second, other) in pattern.row(body) {
                    if let Some(target) = pattern.place(first, second) {
                        blocks[target] = blocks[target] - &share * &blocks[other];
                    }
                }
            }
        }
        for body in pattern.order().rev() {
            let mut rest = values[body];
            for (other, place) in pattern.row(body) {
                rest += -(&blocks[place] * &values[other]);
            }
            values[body] = &blocks[pattern.starts[body] as usize] * &rest;
        }
    }
}
