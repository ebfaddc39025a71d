//! A parallel filter that keeps the order: all workers test a list, and the caller visits the few items that pass.

use std::ops::Range;

use super::{Disjoint, PerWorker, Tasks};

const BITS: usize = u64::BITS as usize;
const WORDS_PER_BLOCK: usize = 16;

/// Scratch memory: a bit for each item.
#[derive(Default)]
pub struct Marks(Vec<u64>);

impl Marks {
    /// The indices below `count` that pass, in rising order. `test` gives an answer for each index of a range.
    #[inline]
    pub fn filter<I: Iterator<Item = bool>>(
        &mut self,
        tasks: &Tasks,
        count: usize,
        test: impl Fn(Range<usize>) -> I + Sync,
    ) -> Marked<'_> {
        self.0.resize(count.div_ceil(BITS), 0);
        let words = Disjoint::new(&mut self.0);
        tasks.for_each_block(words.len(), WORDS_PER_BLOCK, &mut PerWorker::<()>::default(), |(), range| {
            for index in range {
                let answers = test(index * BITS..count.min((index + 1) * BITS)).enumerate();
                let word = answers.fold(0, |word, (bit, passes)| word | u64::from(passes) << bit);
                // SAFETY: the ranges do not overlap.
                unsafe { *words.get_mut(index) = word };
            }
        });
        Marked { words: &self.0, next_word: 0, bits: 0 }
    }
}

pub struct Marked<'a> {
    words: &'a [u64],
    next_word: usize,
    /// What is left of the word before `next_word`.
    bits: u64,
}

impl Iterator for Marked<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = *self.words.get(self.next_word)?;
            self.next_word += 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some((self.next_word - 1) * BITS + bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_filters_in_order_on_any_thread_count() {
        let (mut marks, passes) = (Marks::default(), |index: usize| index % 200 < 70 && index % 3 != 1);
        for threads in [1, 3] {
            let tasks = Tasks::with_threads(threads).unwrap();
            for count in [3300, 0, 1, 64, 65] {
                let marked = marks.filter(&tasks, count, |range| range.map(passes));
                assert!(marked.eq((0..count).filter(|&index| passes(index))));
            }
        }
    }
}
