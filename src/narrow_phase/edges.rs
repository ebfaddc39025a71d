//! The step's list of contact edges, which all threads fill in place and the calling thread compacts.
//!
//! Each block of pairs writes its steady pairs' edges side by side, and an outcome only for each other pair. So the
//! calling thread's work follows the number of pairs that changed.

use std::ops::{Deref, Range};

use super::measure::PairStatus;
use crate::contact::ContactEdge;
use crate::error::Result;
use crate::memory::Reserve;

/// A pair that the calling thread must look at, or the last pair of a block.
#[derive(Clone, Copy)]
pub(super) struct PairOutcome {
    /// The pair's index among those that were measured.
    pub place: u32,
    /// How many steady edges its block has drafted since its previous outcome.
    pub steady_edges: u32,
    pub status: PairStatus,
    /// For a sensor pair that needs a commit: whether it overlaps.
    pub overlaps: bool,
    /// The next block's outcomes and drafts then begin at `place + 1`.
    pub ends_block: bool,
}

impl PairOutcome {
    pub const NONE: Self = Self {
        place: 0,
        steady_edges: 0,
        status: PairStatus::NotPushing,
        overlaps: false,
        ends_block: false,
    };
}

/// Fills a block's outcomes and drafts from the front. Each has room for one entry a pair.
pub(super) struct BlockWriter<'a> {
    places: Range<usize>,
    outcomes: std::slice::IterMut<'a, PairOutcome>,
    drafts: &'a mut [ContactEdge],
    drafted: usize,
    has_ended: bool,
    steady_edges: u32,
}

impl<'a> BlockWriter<'a> {
    pub fn new(first: usize, outcomes: &'a mut [PairOutcome], drafts: &'a mut [ContactEdge]) -> Self {
        let places = first..first + outcomes.len();
        Self { places, outcomes: outcomes.iter_mut(), drafts, drafted: 0, has_ended: false, steady_edges: 0 }
    }

    /// Adds the block's pair at `place`. Those that are left out count as not pushing. One that needs a commit leaves a
    /// draft unused, as room for the edge that it may get.
    #[inline(always)]
    pub fn add(&mut self, place: usize, status: PairStatus, overlaps: bool, edge: ContactEdge) {
        // Writing every edge, and keeping only those that push, saves a branch that is hard to predict.
        self.drafts[self.drafted] = edge;
        self.drafted += usize::from(matches!(status, PairStatus::Pushing | PairStatus::NeedsCommit));
        self.steady_edges += u32::from(status == PairStatus::Pushing);
        if !matches!(status, PairStatus::Pushing | PairStatus::NotPushing) {
            self.add_outcome(self.places.start + place, status, overlaps);
        }
    }

    /// Gives the block's last pair an outcome, if it has none.
    pub fn finish(mut self) {
        if !self.has_ended {
            self.add_outcome(self.places.end - 1, PairStatus::NotPushing, false);
        }
    }

    #[inline]
    fn add_outcome(&mut self, place: usize, status: PairStatus, overlaps: bool) {
        let steady_edges = std::mem::take(&mut self.steady_edges);
        self.has_ended = place + 1 == self.places.end;
        *self.outcomes.next().expect("room for each pair") =
            PairOutcome { place: place as u32, steady_edges, status, overlaps, ends_block: self.has_ended };
    }
}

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

    /// Appends these entries, which lie past the list.
    #[inline]
    pub fn keep(&mut self, drafts: Range<usize>) {
        if drafts.start != self.len {
            self.entries.copy_within(drafts.clone(), self.len);
        }
        self.len += drafts.len();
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
            if keep(&self.entries[place]) {
                self.keep(place..place + 1);
            }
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
