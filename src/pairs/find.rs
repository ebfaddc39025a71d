//! Finding new pairs: each collider with a new listed box asks the index for its neighbours.

use std::ops::ControlFlow;

use super::graph::Graph;
use super::{Pairs, Update, rules};
use crate::collider::{Kinds, Layer, Marks};
use crate::objects::Objects;

const SEEKERS_PER_BLOCK: usize = 64;

/// A new pair with its rank.
pub(super) type Found = (u32, [u32; 2]);

/// Orders new pairs by slot, so that neighbours in memory stay neighbours, but shuffles each run of slots.
/// A wall built row by row would otherwise get its contacts solved in the same order at every brick, say
/// left before right, and lean that way.
fn rank([a, b]: [u32; 2]) -> u32 {
    const RUN: u32 = 32;
    let scrambled = (a ^ b.wrapping_mul(0x9e37_79b9).rotate_left(13)).wrapping_mul(0x85eb_ca6b);
    a - a % RUN + (scrambled >> (u32::BITS - RUN.ilog2()))
}

impl Pairs {
    pub(super) fn find_new(&mut self, update: &Update) {
        let Update { objects, tasks, .. } = *update;
        let seekers = &objects.index.seekers;
        let graph = &self.graph;
        tasks.for_each_block(seekers.len(), SEEKERS_PER_BLOCK, &mut self.found, |found, range| {
            for place in range {
                if let Some(&soon) = seekers.get(place + 2) {
                    objects.colliders.prefetch_start(soon, 128);
                }
                seek(objects, graph, seekers[place], found);
            }
        });
        // Sorted, so that neither the threads nor the shapes of the trees reach the simulation.
        let mut found = std::mem::take(&mut self.found);
        found.drain_sorted(|found| found, |(_, colliders)| _ = self.create(update, colliders));
        self.found = found;
    }
}

fn seek(objects: &Objects, graph: &Graph, slot: u32, found: &mut Vec<Found>) {
    let (index, seeker) = (&objects.index, &objects.colliders[slot]);
    let partners = graph.partners_of(slot);
    let meets_fixed = seeker.layer() == Layer::Moving || seeker.marks().kinds.contains(Kinds::MEETS_FIXED);
    for (layer, meets_all) in [(Layer::Moving, true), (Layer::Fixed, meets_fixed)] {
        _ = index.tree(layer).overlapping(
            &seeker.fat_bounds,
            |marks: Marks| meets_all || marks.kinds.contains(Kinds::MEETS_FIXED),
            #[inline(always)]
            |other| {
                if !partners.include(other) {
                    meet(objects, slot, other, found);
                }
                ControlFlow::<()>::Continue(())
            },
        );
    }
}

#[inline(never)]
fn meet(objects: &Objects, slot: u32, other: u32, found: &mut Vec<Found>) {
    // Of two seekers, the one in the lower slot records the pair.
    let is_theirs = other < slot && objects.index.seekers.contains(other);
    if !is_theirs && rules::may_pair(objects, &objects.colliders[slot], &objects.colliders[other]) {
        let colliders = [slot.min(other), slot.max(other)];
        found.push((rank(colliders), colliders));
    }
}
