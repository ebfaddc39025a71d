//! Finding new pairs: each collider with a new listed box asks the index for its neighbours.

use std::ops::ControlFlow;

use super::graph::Graph;
use super::{Pairs, rules};
use crate::collider::{Kinds, Layer, Marks};
use crate::objects::Objects;
use crate::tasks::Tasks;

const SEEKERS_PER_BLOCK: usize = 64;

impl Pairs {
    pub(super) fn find_new(&mut self, objects: &Objects, tasks: &Tasks) {
        let seekers = &objects.index.seekers;
        let graph = &self.graph;
        tasks.for_each_block(seekers.len(), SEEKERS_PER_BLOCK, &mut self.found, |found, range| {
            for &seeker in &seekers[range] {
                seek(objects, graph, seeker, found);
            }
        });
        // Sorted, so that neither the threads nor the shapes of the trees reach the simulation.
        let mut found = std::mem::take(&mut self.found);
        found.drain_sorted(|found| found, |colliders| self.create(objects, colliders));
        self.found = found;
    }
}

fn seek(objects: &Objects, graph: &Graph, slot: u32, found: &mut Vec<[u32; 2]>) {
    let (index, seeker) = (&objects.index, &objects.colliders[slot]);
    let mut meet = |other: u32| {
        // Of two seekers, the one in the lower slot records the pair.
        let theirs = other == slot || other < slot && index.seekers.contains(other);
        if !theirs && graph.find(slot, other).is_none() && rules::may_pair(seeker, &objects.colliders[other])
        {
            found.push([slot.min(other), slot.max(other)]);
        }
        ControlFlow::<()>::Continue(())
    };
    let bounds = &seeker.fat_bounds;
    _ = index.tree(Layer::Moving).overlapping(bounds, |_| true, &mut meet);
    if seeker.layer() == Layer::Moving || seeker.marks().kinds.contains(Kinds::MEETS_FIXED) {
        _ = index.tree(Layer::Fixed).overlapping(bounds, |_| true, &mut meet);
    } else {
        let asks = |marks: Marks| marks.kinds.contains(Kinds::MEETS_FIXED);
        _ = index.tree(Layer::Fixed).overlapping(bounds, asks, &mut meet);
    }
}
