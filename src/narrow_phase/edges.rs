//! The step's list of contact edges, which all threads fill in place and the calling thread compacts.

use std::ops::Deref;

use crate::contact::ContactEdge;
use crate::error::Result;
use crate::memory::Reserve;

#[derive(Default)]
pub(super) struct ContactEdges {
    /// Entries past `len` are drafts that the workers wrote, or stale.
    entries: Vec<ContactEdge>,
    len: usize,
}

impl ContactEdges {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Room for `count` drafts, right after the list. Each draft may then add one edge to the list, in order.
    pub fn room_for(&mut self, count: usize) -> &mut [ContactEdge] {
        if self.entries.len() < self.len + count {
            self.entries.resize(self.len + count, ContactEdge::NONE);
        }
        &mut self.entries[self.len..][..count]
    }

    /// Appends the entry at `place` if `keep`. There is no branch on `keep`, which is unpredictable in a churning pile.
    #[inline]
    pub fn keep_if(&mut self, keep: bool, place: usize) {
        if place != self.len {
            self.entries[self.len] = self.entries[place];
        }
        self.len += usize::from(keep);
    }

    /// Appends an edge, using up the room of one draft.
    pub fn push(&mut self, edge: ContactEdge) {
        self.entries[self.len] = edge;
        self.len += 1;
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut ContactEdge> {
        self.entries[..self.len].iter_mut()
    }

    pub fn retain(&mut self, keep: impl Fn(&ContactEdge) -> bool) {
        for place in 0..std::mem::take(&mut self.len) {
            self.keep_if(keep(&self.entries[place]), place);
        }
    }
}

impl Deref for ContactEdges {
    type Target = [ContactEdge];

    #[inline]
    fn deref(&self) -> &[ContactEdge] {
        &self.entries[..self.len]
    }
}

impl Reserve for ContactEdges {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        self.entries.reserve_for(len)
    }
}
