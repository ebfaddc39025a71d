//! Finding new pairs: each collider with a new listed box asks the index for its neighbours.

use std::ops::ControlFlow;

use super::graph::Graph;
use super::{Pairs, Update, rules};
use crate::collider::{Kinds, Layer, Marks};
use crate::math::Real;
use crate::objects::Objects;

const SEEKERS_PER_BLOCK: usize = 64;

/// A new pair with its rank.
pub(super) type Found = (u64, [u32; 2]);

/// Orders a pseudo-random half of the new pairs by rising slots, and then the rest by falling slots, so that
/// neighbours in memory stay neighbours. In one direction only, a wall built row by row would get its contacts
/// solved in the same order at every brick, say left before right, and lean that way.
///
/// The half is chosen by a hash of the positions, because slot numbers depend on what else is in the world.
fn rank(objects: &Objects, [a, b]: [u32; 2], length_unit: Real) -> u64 {
    let position = |slot: u32| (objects.colliders[slot].pose.translation / length_unit).to_array();
    let hash = position(a).into_iter().chain(position(b)).fold(0, |hash: u64, coordinate| {
        let mixed = (hash ^ coordinate.to_bits() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    });
    let rising = u64::from(a) << 32 | u64::from(b);
    if hash >> 63 == 0 { rising } else { !rising }
}

impl Pairs {
    pub(super) fn find_new(&mut self, update: &Update) {
        let Update { objects, tasks, settings, .. } = *update;
        let seekers = &objects.index.seekers;
        let graph = &self.graph;
        tasks.for_each_block(seekers.len(), SEEKERS_PER_BLOCK, &mut self.found, |found, range| {
            for place in range {
                if let Some(&soon) = seekers.get(place + 2) {
                    objects.colliders.prefetch_start(soon, 128);
                }
                seek(objects, graph, seekers[place], settings.length_unit, found);
            }
        });
        // Sorted, so that neither the threads nor the shapes of the trees reach the simulation.
        let mut found = std::mem::take(&mut self.found);
        found.drain_sorted(|found| found, |(_, colliders)| _ = self.create(update, colliders));
        self.found = found;
    }
}

fn seek(objects: &Objects, graph: &Graph, slot: u32, length_unit: Real, found: &mut Vec<Found>) {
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
                    meet(objects, slot, other, length_unit, found);
                }
                ControlFlow::<()>::Continue(())
            },
        );
    }
}

#[inline(never)]
fn meet(objects: &Objects, slot: u32, other: u32, length_unit: Real, found: &mut Vec<Found>) {
    // Of two seekers, the one in the lower slot records the pair.
    let is_theirs = other < slot && objects.index.seekers.contains(other);
    if !is_theirs && rules::may_pair(objects, &objects.colliders[slot], &objects.colliders[other]) {
        let colliders = [slot.min(other), slot.max(other)];
        found.push((rank(objects, colliders, length_unit), colliders));
    }
}
