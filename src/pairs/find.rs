//! Finding new pairs: each collider with a new listed box asks the index for its neighbours.

use std::ops::ControlFlow;

use super::graph::Graph;
use super::{Crowd, Pairs, Update, crowds, rules};
use crate::collider::{Kinds, Layer, Marks};
use crate::math::Real;
use crate::objects::Objects;

const SEEKERS_PER_BLOCK: usize = 64;

/// A new pair with its rank.
type Found = (u64, [u32; 2]);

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

#[derive(Default)]
pub(super) struct Finds {
    pairs: Vec<Found>,
    crowded: Vec<u32>,
}

struct Search<'a> {
    objects: &'a Objects,
    graph: &'a Graph,
    length_unit: Real,
    /// A pair filter may let colliders lie inside each other, so it leaves none crowded.
    has_filter: bool,
}

impl Pairs {
    pub(super) fn find_new(&mut self, update: &Update) -> Vec<Crowd> {
        let Update { objects, tasks, .. } = *update;
        let (seekers, mut finds) = (&objects.index.seekers, std::mem::take(&mut self.found));
        let search = Search::new(&self.graph, update);
        tasks.for_each_block(seekers.len(), SEEKERS_PER_BLOCK, &mut finds, |finds, range| {
            for place in range {
                if let Some(&soon) = seekers.get(place + 2) {
                    objects.colliders.prefetch_start(soon, 128);
                }
                search.seek(seekers[place], finds);
            }
        });
        // Sorted, so that neither the threads nor the shapes of the trees reach the simulation.
        finds.drain_sorted(|finds| &mut finds.pairs, |(_, colliders)| _ = self.create(update, colliders));
        let mut crowded = Vec::new();
        finds.drain_sorted(|finds| &mut finds.crowded, |slot| crowded.push(slot));
        let crowds = crowds::gather(objects, &crowded);
        if !crowds.is_empty() {
            Search::new(&self.graph, update).seek_around(&crowds, &crowded, &mut finds.first(1)[0].0.pairs);
            finds.drain_sorted(|finds| &mut finds.pairs, |(_, colliders)| _ = self.create(update, colliders));
        }
        self.found = finds;
        crowds
    }
}

impl<'a> Search<'a> {
    fn new<'b: 'a>(graph: &'a Graph, update: &Update<'b>) -> Self {
        Self {
            objects: update.objects,
            graph,
            length_unit: update.settings.length_unit,
            has_filter: update.filter.is_some(),
        }
    }

    fn seek(&self, slot: u32, finds: &mut Finds) {
        let (index, seeker) = (&self.objects.index, &self.objects.colliders[slot]);
        let (partners, known, mut strangers) = (self.graph.partners_of(slot), finds.pairs.len(), 0);
        let meets_fixed =
            seeker.layer() == Layer::Moving || seeker.marks().kinds.contains(Kinds::MEETS_FIXED);
        for (layer, meets_all) in [(Layer::Moving, true), (Layer::Fixed, meets_fixed)] {
            let search = index.tree(layer).overlapping(
                &seeker.fat_bounds,
                |marks: Marks| meets_all || marks.kinds.contains(Kinds::MEETS_FIXED),
                #[inline(always)]
                |other| {
                    if !partners.include(other) {
                        // Of two seekers, the one in the lower slot records the pair.
                        if other > slot || !index.seekers.contains(other) {
                            self.meet(slot, other, &mut finds.pairs);
                        }
                        strangers += usize::from(layer == Layer::Moving);
                        if strangers == crowds::MAX_OVERLAPS + 1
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
                finds.pairs.truncate(known);
                finds.crowded.push(slot);
            }
        }
    }

    #[cold]
    fn is_crowded(&self, slot: u32) -> bool {
        let collider = &self.objects.colliders[slot];
        !self.has_filter && crowds::may_be_crowded(collider) && crowds::is_crowded(self.objects, collider)
    }

    /// Finds the pairs that crowded colliders have with the other moving ones, from the side of those.
    fn seek_around(&self, crowds: &[Crowd], crowded: &[u32], found: &mut Vec<Found>) {
        let (tree, mut others) = (self.objects.index.tree(Layer::Moving), Vec::new());
        let is_crowded = |slot: u32| crowded.binary_search(&slot).is_ok();
        for crowd in crowds {
            _ = tree.overlapping(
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
            let partners = self.graph.partners_of(slot);
            _ = tree.overlapping(
                &self.objects.colliders[slot].fat_bounds,
                |_| true,
                |other| {
                    if is_crowded(other) && !partners.include(other) {
                        self.meet(slot, other, found);
                    }
                    ControlFlow::<()>::Continue(())
                },
            );
        }
    }

    #[inline(never)]
    fn meet(&self, slot: u32, other: u32, found: &mut Vec<Found>) {
        let objects = self.objects;
        if rules::may_pair(objects, &objects.colliders[slot], &objects.colliders[other]) {
            let colliders = [slot.min(other), slot.max(other)];
            found.push((rank(objects, colliders, self.length_unit), colliders));
        }
    }
}
