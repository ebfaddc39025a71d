//! Remembers the axes between the parts of one pair of shapes. Every part around a neighbour asks for the same one.

use crate::math::{Real, Vector};

const MIN_SLOTS: usize = 1 << 7;
const MAX_SLOTS: usize = 1 << 16;

/// Which shape has the neighbour, the neighbour's part id and the visitor's.
pub type AxisKey = [u32; 3];

#[derive(Clone, Copy, Default)]
struct Entry {
    pair: u64,
    key: AxisKey,
    axis: (Vector, Real),
}

/// Direct-mapped. A hit gives the bits that a search would, so it changes no result.
#[derive(Default)]
pub struct AxisMemo {
    /// Counts the pairs of shapes from 1. An entry of an earlier one is stale.
    pair: u64,
    /// How many entries the present pair has made.
    made: usize,
    /// None, or a power of two.
    entries: Vec<Entry>,
}

impl AxisMemo {
    /// Call before each pair of shapes.
    #[inline]
    pub fn forget(&mut self) {
        (self.pair, self.made) = (self.pair + 1, 0);
    }

    #[inline]
    pub fn get(&self, key: AxisKey) -> Option<(Vector, Real)> {
        let entry = self.entries.get(self.slot_of(key))?;
        (entry.pair == self.pair && entry.key == key).then_some(entry.axis)
    }

    #[inline]
    pub fn insert(&mut self, key: AxisKey, axis: (Vector, Real)) {
        self.made += 1;
        // Growing leaves old entries in the wrong slots, where they are merely missed.
        if 4 * self.made > self.entries.len() {
            self.entries.resize((2 * self.entries.len()).clamp(MIN_SLOTS, MAX_SLOTS), Entry::default());
        }
        let slot = self.slot_of(key);
        self.entries[slot] = Entry { pair: self.pair, key, axis };
    }

    /// One visitor's neighbours take consecutive slots, so they do not displace each other.
    #[inline]
    fn slot_of(&self, [side, neighbour, visitor]: AxisKey) -> usize {
        let start = (visitor << 1 | side).wrapping_mul(0x9E37_79B1) >> 16;
        neighbour.wrapping_add(start) as usize & self.entries.len().wrapping_sub(1)
    }
}
