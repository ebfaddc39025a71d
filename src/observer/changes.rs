//! What has changed since the observers last settled.

use bitflags::bitflags;

use crate::bvh::Summary;
use crate::journal::{Journaled, rewind};

bitflags! {
    /// What a change touched, or what an observer's answer depends on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ChangeFlags: u8 {
        /// Existence, being enabled, and all that the query filter sees. Every observer depends on this.
        const PRESENCE = 1;
        /// The pose or the shape.
        const POSE = 2;
        const TAGS = 4;
        const USER_DATA = 8;
        const SPEED = 16;
        const SLEEPING = 32;
        /// Whatever only a predicate can see.
        const OTHER = 64;
    }
}

impl ChangeFlags {
    pub const COUNT: usize = Self::all().bits().count_ones() as usize;
    /// What a step may change.
    pub const MOTION: Self = Self::POSE.union(Self::SPEED).union(Self::SLEEPING);

    pub(super) fn positions(self) -> impl Iterator<Item = usize> {
        (0..Self::COUNT).filter(move |position| self.bits() >> position & 1 == 1)
    }
}

impl Summary for ChangeFlags {
    #[inline]
    fn union(self, other: Self) -> Self {
        self | other
    }
}

/// Changed objects of one kind. Some may have been removed since.
#[derive(Default)]
pub(super) struct Changes {
    slots: Vec<u32>,
    /// By slot; empty for those not listed.
    flags: Journaled<ChangeFlags>,
}

rewind!(Changes { flags } copied { slots });

impl Changes {
    pub fn note(&mut self, slot: u32, flags: ChangeFlags) {
        let noted = self.flags.grown_to(slot, ChangeFlags::empty());
        if noted.is_empty() {
            self.slots.push(slot);
        }
        *noted |= flags;
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, ChangeFlags)> {
        self.slots.iter().map(|&slot| (slot, self.flags[slot as usize]))
    }

    pub fn clear(&mut self) {
        for slot in self.slots.drain(..) {
            self.flags[slot as usize] = ChangeFlags::empty();
        }
    }
}
