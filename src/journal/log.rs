//! The old values of one table, in a segment for each live checkpoint.
//!
//! A segment holds what each entry was at its checkpoint, if the entry was written before the next one. So an entry's value
//! at a checkpoint is in the first segment from there on that has it, and otherwise still in the table. A restore counts as
//! so many writes, which lets a later checkpoint be restored in turn.

use super::timeline::Pass;
use crate::aligned::AlignedVec;
use crate::memory;

#[derive(Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// Whether it was clear.
    #[inline]
    fn set(&mut self, index: u32) -> bool {
        let (word, bit) = (&mut self.0[index as usize / 64], 1 << (index % 64));
        let was_clear = *word & bit == 0;
        *word |= bit;
        was_clear
    }

    fn cover(&mut self, len: usize) {
        if self.0.len() < len.div_ceil(64) {
            memory::uncharged(|| self.0.resize(len.div_ceil(64), 0));
        }
    }

    /// These must include all that are set.
    fn clear(&mut self, indices: &[u32]) {
        indices.iter().for_each(|&index| self.0.get_mut(index as usize / 64).map_or((), |word| *word = 0));
    }
}

struct Segment<T> {
    number: u64,
    /// The table's length at the checkpoint. No index reaches it.
    len: usize,
    indices: Vec<u32>,
    /// Beside `indices`. Any beyond those are kept for their memory.
    values: AlignedVec<T>,
}

impl<T: Clone> Segment<T> {
    fn push(&mut self, index: u32, value: &T) {
        let place = self.indices.len();
        memory::uncharged(|| {
            self.indices.push(index);
            match self.values.get_mut(place) {
                Some(spare) => spare.clone_from(value),
                None => self.values.push(value.clone()),
            }
        });
    }
}

pub(super) struct Log<T> {
    /// Oldest first, and never empty.
    segments: Vec<Segment<T>>,
    /// The indices in the newest segment.
    held: Bits,
    /// `Segment::push`, so that a table's writers need no bound on `T`.
    push: fn(&mut Segment<T>, u32, &T),
}

impl<T> Log<T> {
    /// Call before an entry is written or removed.
    #[inline(never)]
    pub fn preserve(&mut self, values: &[T], index: usize) {
        if let (Some(newest), Some(value)) = (self.segments.last_mut(), values.get(index))
            && index < newest.len
            && self.held.set(index as u32)
        {
            (self.push)(newest, index as u32, value);
        }
    }
}

impl<T: Clone> Log<T> {
    pub fn new() -> Self {
        Self { segments: Vec::new(), held: Bits::default(), push: Segment::push }
    }

    /// Opens the segment of a new checkpoint, in the memory of one that is gone if there is any.
    pub fn save(&mut self, len: usize, pass: &mut Pass) {
        let (mut indices, values) =
            self.drop_dead_segments(pass).map(|spare| (spare.indices, spare.values)).unwrap_or_default();
        indices.clear();
        self.held.cover(len);
        self.segments.push(Segment { number: pass.number, len, indices, values });
    }

    /// Returns whether any checkpoint is left.
    pub fn prune(&mut self, pass: &mut Pass) -> bool {
        self.drop_dead_segments(pass);
        self.segments
            .last()
            .iter()
            .flat_map(|newest| &newest.indices)
            .for_each(|&index| _ = self.held.set(index));
        !self.segments.is_empty()
    }

    /// Hands each one's values to the segment before it, and returns one of them. Leaves `held` clear.
    fn drop_dead_segments(&mut self, pass: &mut Pass) -> Option<Segment<T>> {
        self.held.clear(self.segments.last().map_or(&[], |newest| &newest.indices));
        let (mut spare, mut place) = (None, 0);
        while let Some(segment) = self.segments.get(place) {
            if pass.live.binary_search(&segment.number).is_ok() {
                place += 1;
                continue;
            }
            let dead = self.segments.remove(place);
            if let Some(older) = place.checked_sub(1).map(|older| &mut self.segments[older]) {
                older.indices.iter().for_each(|&index| _ = self.held.set(index));
                for (&index, value) in dead.indices.iter().zip(dead.values.iter()) {
                    if (index as usize) < older.len && self.held.set(index) {
                        older.push(index, value);
                    }
                }
                self.held.clear(&older.indices);
            }
            spare = Some(dead);
        }
        spare
    }

    /// `before_write` sees each entry that is about to change or go, and `copy` overwrites one.
    pub fn restore(
        &mut self,
        values: &mut AlignedVec<T>,
        pass: &mut Pass,
        mut before_write: impl FnMut(usize, &T),
        copy: impl Fn(&mut T, &T),
    ) {
        let first =
            self.segments.iter().position(|segment| segment.number == pass.number).expect("a live mark");
        let len = self.segments[first].len;
        for index in len..values.len() {
            before_write(index, &values[index]);
            self.preserve(values, index);
        }
        values.truncate(len);
        let old_len = values.len();
        pass.seen.cover(len);
        for segment in first..self.segments.len() {
            for place in 0..self.segments[segment].indices.len() {
                let index = self.segments[segment].indices[place] as usize;
                if index >= len || !pass.seen.set(index as u32) {
                    continue;
                }
                if index < old_len {
                    before_write(index, &values[index]);
                    self.preserve(values, index);
                }
                let value = &self.segments[segment].values[place];
                // Every entry that the table has lost is in the log, so these fillers are all replaced.
                (values.len()..=index).for_each(|_| values.push(value.clone()));
                copy(&mut values[index], value);
            }
        }
        self.segments[first..].iter().for_each(|segment| pass.seen.clear(&segment.indices));
    }
}
