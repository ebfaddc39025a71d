//! Which colliders are paired: a graph whose edges have stable slots and are linked into a list at each collider.
//!
//! Looking a pair up walks the shorter of its two lists, which is a handful of steps even beside a floor
//! that touches everything. So there is no hash table, and no order that could depend on one.

use std::hint::select_unpredictable;

use crate::arena::{NO_SLOT, SlotSet};
use crate::error::Result;
use crate::journal::{Journaled, rewind};
use crate::memory::Reserve;

#[derive(Clone, Copy)]
struct PairEdge {
    /// The lower slot first; both `NO_SLOT` in a free edge.
    colliders: [u32; 2],
    /// The edge's neighbours in each collider's list.
    previous: [u32; 2],
    next: [u32; 2],
}

#[derive(Clone, Copy)]
struct EdgeList {
    first: u32,
    len: u32,
}

const EMPTY: EdgeList = EdgeList { first: NO_SLOT, len: 0 };

#[derive(Default)]
pub struct PairGraph {
    edges: Journaled<PairEdge>,
    free: Journaled<u32>,
    /// By collider slot.
    lists: Journaled<EdgeList>,
}

rewind!(PairGraph { edges, free, lists });

const MAX_CACHED_PARTNERS: usize = 24;

/// A collider and its partners, copied out for fast membership tests.
pub struct Partners<'a> {
    /// The collider itself comes first, and fills the unused places.
    cached: [u32; MAX_CACHED_PARTNERS],
    more: Option<&'a PairGraph>,
}

impl Partners<'_> {
    #[inline(always)]
    pub fn include(&self, other: u32) -> bool {
        // Without an early exit, this is a few vector instructions.
        self.cached.iter().fold(false, |found, &partner| found | (partner == other))
            || self.more.is_some_and(|graph| graph.find(self.cached[0], other).is_some())
    }
}

impl PairGraph {
    #[inline]
    fn list(&self, collider: u32) -> EdgeList {
        self.lists.get(collider as usize).copied().unwrap_or(EMPTY)
    }

    #[inline]
    fn side(&self, slot: u32, collider: u32) -> usize {
        usize::from(self.edges[slot as usize].colliders[1] == collider)
    }

    pub fn colliders(&self, slot: u32) -> [u32; 2] {
        self.edges[slot as usize].colliders
    }

    #[inline]
    pub fn partner(&self, slot: u32, collider: u32) -> u32 {
        let [a, b] = self.colliders(slot);
        a ^ b ^ collider
    }

    /// The pair after `slot` in the collider's list, or its first one.
    #[inline]
    pub fn next_of(&self, collider: u32, slot: Option<u32>) -> Option<u32> {
        let next = match slot {
            Some(slot) => self.edges[slot as usize].next[self.side(slot, collider)],
            None => self.list(collider).first,
        };
        (next != NO_SLOT).then_some(next)
    }

    #[inline]
    pub fn pairs_of(&self, collider: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(self.next_of(collider, None), move |&slot| self.next_of(collider, Some(slot)))
    }

    #[inline]
    pub fn find(&self, a: u32, b: u32) -> Option<u32> {
        let (near, far) = if self.list(a).len <= self.list(b).len { (a, b) } else { (b, a) };
        self.pairs_of(near).find(|&slot| self.partner(slot, near) == far)
    }

    /// For many lookups at each collider, at the cost of one walk. The lists are walked side by side, so that their cache
    /// misses overlap.
    #[inline]
    pub fn partners_of<const N: usize>(&self, colliders: [u32; N]) -> [Partners<'_>; N] {
        let lists = colliders.map(|collider| self.list(collider));
        let mut all: [_; N] = std::array::from_fn(|i| Partners {
            cached: [colliders[i]; MAX_CACHED_PARTNERS],
            more: (lists[i].len as usize >= MAX_CACHED_PARTNERS).then_some(self),
        });
        let longest = lists.iter().fold(0, |longest, list| longest.max(list.len as usize));
        let mut slots = lists.map(|list| list.first);
        for place in 1..MAX_CACHED_PARTNERS.min(longest + 1) {
            for ((partners, slot), collider) in all.iter_mut().zip(&mut slots).zip(colliders) {
                // A list that has ended reads the first edge instead, and ignores it.
                let has_ended = *slot == NO_SLOT;
                let edge = &self.edges[select_unpredictable(has_ended, 0, *slot) as usize];
                let side = usize::from(edge.colliders[1] == collider);
                partners.cached[place] = select_unpredictable(has_ended, collider, edge.colliders[1 - side]);
                *slot = select_unpredictable(has_ended, NO_SLOT, edge.next[side]);
            }
        }
        all
    }

    #[inline]
    pub fn pair_count(&self, collider: u32) -> u32 {
        self.list(collider).len
    }

    pub fn contains(&self, slot: u32) -> bool {
        self.colliders(slot)[0] != NO_SLOT
    }

    /// No collider from this slot on has a pair.
    pub fn collider_slots(&self) -> u32 {
        self.lists.len() as u32
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.edges.len() as u32).filter(|&slot| self.contains(slot))
    }

    /// Makes room for so many more pairs, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize, collider_slots: usize) -> Result<usize> {
        let slots = self.edges.len() + more.saturating_sub(self.free.len());
        self.edges.reserve_for(slots)?;
        self.free.reserve_for(slots)?;
        self.lists.reserve_for(collider_slots).map(|()| slots)
    }

    pub fn insert(&mut self, colliders: [u32; 2]) -> u32 {
        let slot = self.free.pop().unwrap_or(self.edges.len() as u32);
        let mut edge = PairEdge { colliders, previous: [NO_SLOT; 2], next: [NO_SLOT; 2] };
        for (next, collider) in edge.next.iter_mut().zip(colliders) {
            let list = self.lists.grown_to(collider, EMPTY);
            list.len += 1;
            *next = std::mem::replace(&mut list.first, slot);
            if *next != NO_SLOT {
                let side = self.side(*next, collider);
                self.edges[*next as usize].previous[side] = slot;
            }
        }
        *self.edges.grown_to(slot, edge) = edge;
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        let edge = self.edges[slot as usize];
        for side in 0..2 {
            let (collider, previous, next) = (edge.colliders[side], edge.previous[side], edge.next[side]);
            self.lists[collider as usize].len -= 1;
            if previous == NO_SLOT {
                self.lists[collider as usize].first = next;
            } else {
                let side = self.side(previous, collider);
                self.edges[previous as usize].next[side] = next;
            }
            if next != NO_SLOT {
                let side = self.side(next, collider);
                self.edges[next as usize].previous[side] = previous;
            }
        }
        self.edges[slot as usize].colliders = [NO_SLOT; 2];
        self.free.push(slot);
    }

    /// The free slots. The last is used first.
    pub fn free_slots(&self) -> &[u32] {
        &self.free
    }

    /// A graph without edges, whose insertions take these slots from the back.
    pub fn with_free_slots(free: Vec<u32>) -> Result<Self> {
        SlotSet::checked("the pairs' slots", &free, |slot| (slot as usize) < free.len())?;
        let edge = PairEdge { colliders: [NO_SLOT; 2], previous: [NO_SLOT; 2], next: [NO_SLOT; 2] };
        Ok(Self {
            edges: free.iter().map(|_| edge).collect(),
            free: free.into_iter().collect(),
            ..Self::default()
        })
    }

    /// All slots, in an order of insertion that reproduces every collider's list.
    pub fn oldest_first(&self) -> Vec<u32> {
        let older = |edge: &PairEdge| edge.next.iter().filter(|&&next| next != NO_SLOT).count();
        let mut waits_for: Vec<usize> = self.edges.iter().map(older).collect();
        let mut order: Vec<u32> = self.slots().filter(|&slot| waits_for[slot as usize] == 0).collect();
        let mut done = 0;
        while let Some(&slot) = order.get(done) {
            done += 1;
            for newer in self.edges[slot as usize].previous.into_iter().filter(|&newer| newer != NO_SLOT) {
                waits_for[newer as usize] -= 1;
                order.extend((waits_for[newer as usize] == 0).then_some(newer));
            }
        }
        order
    }

    pub fn validate(&self) {
        for (collider, list) in (0..).zip(self.lists.iter()) {
            assert_eq!(self.pairs_of(collider).count(), list.len as usize);
        }
        for slot in self.slots() {
            let [a, b] = self.colliders(slot);
            assert!(a < b);
            assert_eq!(self.find(a, b), Some(slot));
        }
        assert_eq!(self.lists.iter().map(|list| list.len as usize).sum::<usize>(), 2 * self.slots().count());
    }
}
