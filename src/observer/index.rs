//! Maps a changed object to the observers that it may start matching.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{ChangeFlags, Observer};
use crate::arena::SlotSet;
use crate::bvh::Bvh;
use crate::collider::Collider;
use crate::journal::{Journaled, rewind};
use crate::objects::Objects;

/// A short list for each slot.
pub(super) struct SlotLists<T> {
    lists: Journaled<SmallVec<[T; 2]>>,
}

rewind!(SlotLists<T: Clone> { lists });

impl<T> Default for SlotLists<T> {
    fn default() -> Self {
        Self { lists: Journaled::default() }
    }
}

impl<T: Clone> SlotLists<T> {
    #[inline]
    pub fn of(&self, slot: u32) -> &[T] {
        self.lists.get(slot as usize).map_or(&[], |list| list)
    }

    pub fn of_mut(&mut self, slot: u32) -> &mut SmallVec<[T; 2]> {
        self.lists.grown_to(slot, SmallVec::new())
    }

    pub fn take(&mut self, slot: u32) -> SmallVec<[T; 2]> {
        self.lists.get_mut(slot as usize).map(std::mem::take).unwrap_or_default()
    }
}

/// Indexes every observer that is not frozen: by its targets if it has any, else by its bounds, else by its interests.
#[derive(Default)]
pub(super) struct ObserverIndex {
    /// By collider slot: the observers that target it.
    pub targeting: SlotLists<u32>,
    pub bounded: Bvh<ChangeFlags>,
    /// The observers without bounds, by the bit position of each flag that interests them.
    unbounded: [SlotSet; ChangeFlags::COUNT],
    /// By body slot: the observers with a region anchored to it.
    pub anchored: SlotLists<u32>,
    /// The observers that a step can affect.
    pub step_dependent: SlotSet,
}

rewind!(ObserverIndex { targeting, bounded, unbounded, anchored, step_dependent });

impl ObserverIndex {
    /// Indexes the observer by everything but its bounds, which `update_bounds` handles.
    pub fn add(&mut self, slot: u32, observer: &Observer, objects: &Objects) {
        observer.live_targets(objects).for_each(|target| self.targeting.of_mut(target).push(slot));
        observer.live_anchors(objects).for_each(|anchor| self.anchored.of_mut(anchor).push(slot));
        if observer.interests.intersects(ChangeFlags::MOTION) {
            self.step_dependent.insert(slot);
        }
    }

    pub fn remove(&mut self, slot: u32, observer: &Observer, objects: &Objects) {
        for target in observer.live_targets(objects) {
            self.targeting.of_mut(target).retain(|other| *other != slot);
        }
        for anchor in observer.live_anchors(objects) {
            self.anchored.of_mut(anchor).retain(|other| *other != slot);
        }
        self.step_dependent.remove(slot);
        self.remove_bounds(slot);
    }

    /// Indexes the observer by the present bounds of its regions. Slack plays no part, since members are found
    /// without the index.
    pub fn update_bounds(&mut self, slot: u32, observer: &Observer, objects: &Objects) {
        if !observer.desc.targets.is_empty() {
            return;
        }
        match observer.desc.selector.bind(objects, None).bounds(0.0) {
            Some(nowhere) if nowhere.mins.cmpgt(nowhere.maxs).any() => self.remove_bounds(slot),
            Some(bounds) if self.bounded.contains(slot) => self.bounded.set_bounds(slot, &bounds),
            Some(bounds) => {
                self.remove_bounds(slot);
                self.bounded.insert(slot, &bounds, observer.interests);
            }
            None => {
                self.remove_bounds(slot);
                observer.interests.positions().for_each(|position| _ = self.unbounded[position].insert(slot));
            }
        }
    }

    fn remove_bounds(&mut self, slot: u32) {
        if self.bounded.contains(slot) {
            self.bounded.remove(slot);
        }
        self.unbounded.iter_mut().for_each(|listed| _ = listed.remove(slot));
    }

    pub fn is_unbounded(&self, slot: u32) -> bool {
        ChangeFlags::PRESENCE.positions().any(|position| self.unbounded[position].contains(slot))
    }

    /// Visits, perhaps more than once, the observers that this change may have made the collider match.
    pub fn affected(&self, slot: u32, collider: &Collider, flags: ChangeFlags, mut visit: impl FnMut(u32)) {
        let unbounded = flags.positions().flat_map(|position| self.unbounded[position].iter());
        self.targeting.of(slot).iter().chain(unbounded).for_each(|&observer| visit(observer));
        _ = self.bounded.overlapping(
            &collider.fat_bounds,
            |interests| interests.intersects(flags),
            |observer| {
                visit(observer);
                ControlFlow::<()>::Continue(())
            },
        );
    }
}
