//! The broad phase: which colliders are paired, and finding the new pairs.
//!
//! Reads the colliders and their index. Each collider in the index's move buffer queries the BVHs for the fat AABBs
//! that overlap its own. The queries run on all threads and their results are sorted, so that neither thread timing nor
//! the shape of a BVH affects the simulation.

mod crowds;
mod graph;

use std::ops::ControlFlow;

pub use crowds::Crowd;
pub use graph::PairGraph;

use crate::collider::{Collider, Kinds, Layer, NodeMask};
use crate::error::{Error, Result};
use crate::math::Real;
use crate::memory::{self, Reserve};
use crate::objects::Objects;
use crate::tasks::{PerWorker, Tasks};

const SEARCHES_PER_BLOCK: usize = 32;
/// How many colliders have their lists of pairs read together.
const SEARCHES_PER_WALK: usize = 4;

/// The built-in rejections, which come before any callback.
#[inline]
pub fn may_pair(objects: &Objects, a: &Collider, b: &Collider) -> bool {
    let is_forbidden = || {
        objects.joint_forbids_contact(a, b)
            || objects.robotics.forbids_contact(&objects.bodies, a.parent, b.parent)
    };
    (a.parent != b.parent || a.parent_slot().is_none())
        && (a.collision_types | b.collision_types).allow(a.body_type, b.body_type)
        && (objects.groups_allow(a, b) && (a.is_sensor || b.is_sensor || !is_forbidden())
            || objects.paired_friction(a, b).is_some())
}

/// A new pair's sort key and collider slots.
type FoundPair = (u64, [u32; 2]);

/// Orders a pseudo-random half of the new pairs by rising slots, and then the rest by falling slots, so that
/// neighbours in memory stay neighbours. In one direction only, a wall built row by row would get its contacts
/// solved in the same order at every brick, say left before right, and lean that way.
///
/// The half is chosen by a hash of the positions, because slot numbers depend on what else is in the world.
fn sort_key(objects: &Objects, [a, b]: [u32; 2], length_unit: Real) -> u64 {
    let position = |slot: u32| (objects.colliders[slot].pose.translation / length_unit).to_array();
    let hash = position(a).into_iter().chain(position(b)).fold(0, |hash: u64, coordinate| {
        let mixed = (hash ^ coordinate.to_bits() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    });
    let rising = u64::from(a) << 32 | u64::from(b);
    if hash >> 63 == 0 { rising } else { !rising }
}

#[derive(Default)]
struct WorkerOutput {
    pairs: Vec<FoundPair>,
    crowded: Vec<u32>,
    /// Why it stopped listing pairs.
    failure: Option<Error>,
}

/// Only scratch memory.
#[derive(Default)]
pub struct BroadPhase {
    workers: PerWorker<WorkerOutput>,
}

pub struct PairSearch<'a> {
    pub objects: &'a Objects,
    pub graph: &'a PairGraph,
    pub length_unit: Real,
    /// A pair filter may let colliders lie inside each other, so with a filter no collider counts as crowded.
    pub has_filter: bool,
}

impl BroadPhase {
    /// Finds the new pairs of the colliders in the move buffer. Returns the crowded colliders among them, sorted.
    pub fn search(&mut self, search: &PairSearch, tasks: &Tasks) -> Vec<u32> {
        let (objects, moved) = (search.objects, &search.objects.index.move_buffer);
        tasks.for_each_block(moved.len(), SEARCHES_PER_BLOCK, &mut self.workers, |output, range| {
            for slots in moved[range].chunks(SEARCHES_PER_WALK) {
                let padded: [_; SEARCHES_PER_WALK] = std::array::from_fn(|i| slots[i.min(slots.len() - 1)]);
                padded.into_iter().for_each(|slot| objects.colliders.prefetch_start(slot, 128));
                for (&slot, partners) in slots.iter().zip(&search.graph.partners_of(padded)) {
                    if output.failure.is_some() {
                        return;
                    }
                    search.query_collider(slot, partners, output);
                }
            }
        });
        let mut crowded = Vec::new();
        self.workers.drain_sorted(|output| &mut output.crowded, |slot| crowded.push(slot));
        crowded
    }

    /// Groups the crowded colliders, and finds their new pairs with colliders that are not crowded.
    pub fn search_crowds(&mut self, search: &PairSearch, crowded: &[u32]) -> Vec<Crowd> {
        let crowds = crowds::gather(search.objects, crowded);
        search.query_around_crowds(&crowds, crowded, &mut self.workers.first(1)[0].0);
        crowds
    }

    /// How many pairs were found, unless there was no memory to list them.
    pub fn count(&mut self) -> Result<usize> {
        if let Some(error) = self.workers.iter_mut().filter_map(|output| output.failure.take()).last() {
            return Err(error);
        }
        let count = self.workers.iter_mut().map(|output| output.pairs.len()).sum();
        self.workers.first(1)[0].0.pairs.reserve_for(count).map(|()| count)
    }

    /// Hands over the pairs that were found, each with its lower slot first.
    pub fn drain(&mut self, mut visit: impl FnMut([u32; 2])) {
        self.workers.drain_sorted(|output| &mut output.pairs, |(_, colliders)| visit(colliders));
    }
}

impl PairSearch<'_> {
    fn query_collider(&self, slot: u32, partners: &graph::Partners, output: &mut WorkerOutput) {
        let (index, collider) = (&self.objects.index, &self.objects.colliders[slot]);
        let (known, mut new_overlaps) = (output.pairs.len(), 0);
        let pairs_with_fixed =
            collider.layer() == Layer::Moving || collider.node_mask().kinds.contains(Kinds::PAIRS_WITH_FIXED);
        for (layer, accepts_all) in [(Layer::Moving, true), (Layer::Fixed, pairs_with_fixed)] {
            let search = index.tree(layer).overlapping(
                &collider.fat_bounds,
                |node_mask: NodeMask| accepts_all || node_mask.kinds.contains(Kinds::PAIRS_WITH_FIXED),
                #[inline(always)]
                |other| {
                    if !partners.include(other) {
                        // If both colliders are in the move buffer, the one in the lower slot records the pair.
                        if other > slot || !index.move_buffer.contains(other) {
                            self.add_pair(slot, other, output);
                        }
                        new_overlaps += usize::from(layer == Layer::Moving);
                        if new_overlaps == crowds::MAX_OVERLAPS + 1
                            && layer == Layer::Moving
                            && self.is_crowded(slot)
                        {
                            return ControlFlow::Break(());
                        }
                    }
                    ControlFlow::Continue(())
                },
            );
            if search.is_break() {
                output.pairs.truncate(known);
                output.crowded.push(slot);
            }
        }
    }

    #[cold]
    fn is_crowded(&self, slot: u32) -> bool {
        let collider = &self.objects.colliders[slot];
        !self.has_filter && crowds::may_be_crowded(collider) && crowds::is_crowded(self.objects, collider)
    }

    /// Finds the pairs between crowded colliders and the other moving colliders, by querying from the latter.
    fn query_around_crowds(&self, crowds: &[Crowd], crowded: &[u32], output: &mut WorkerOutput) {
        let (bvh, mut others) = (self.objects.index.tree(Layer::Moving), Vec::new());
        let is_crowded = |slot: u32| crowded.binary_search(&slot).is_ok();
        for crowd in crowds {
            _ = bvh.overlapping(
                &crowd.bounds,
                |_| true,
                |slot| {
                    others.extend(Some(slot).filter(|&slot| !is_crowded(slot)));
                    ControlFlow::<()>::Continue(())
                },
            );
        }
        others.sort_unstable();
        others.dedup();
        for slot in others {
            let [partners] = self.graph.partners_of([slot]);
            _ = bvh.overlapping(
                &self.objects.colliders[slot].fat_bounds,
                |_| true,
                |other| {
                    if is_crowded(other) && !partners.include(other) {
                        self.add_pair(slot, other, output);
                    }
                    ControlFlow::<()>::Continue(())
                },
            );
        }
    }

    #[inline(never)]
    fn add_pair(&self, slot: u32, other: u32, output: &mut WorkerOutput) {
        let objects = self.objects;
        if output.failure.is_none() && may_pair(objects, &objects.colliders[slot], &objects.colliders[other])
        {
            let colliders = [slot.min(other), slot.max(other)];
            output.failure = memory::try_push(
                &mut output.pairs,
                (sort_key(objects, colliders, self.length_unit), colliders),
            )
            .err();
        }
    }
}
