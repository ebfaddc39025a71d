//! Who solves what, and in which order: islands are partitioned into jobs, and a job's constraints into colours and
//! batches. The result depends on nothing but the order of each island's own contacts and joints.

mod contacts;
mod joints;
mod nets;
mod plan;
mod schedule;

pub(super) use contacts::{ContactLane, HUB_COPIES};
pub(super) use joints::{JointBatchSlot, JointLane};
pub(super) use plan::{JobInput, JobIsland, Plan};
pub(super) use schedule::{Schedule, StageKind};

use super::SharedWorld;
use super::bodies::{BodyFlags, WORLD};
use super::constants::StepConstants;
use super::soft;
use crate::arena::NO_SLOT;
use crate::soft::SoftEdge;
use crate::tasks::Tasks;

/// Gives a job's bodies their solver indices.
#[derive(Default)]
pub(super) struct BodyMap {
    /// By solver index. Kinematic bodies are here too, since they have velocities, and so are jointed fixed ones.
    pub slots: Vec<u32>,
    /// By slot: its solver index, or `WORLD`.
    indices: Vec<u32>,
}

impl BodyMap {
    /// Keeps only the first `count` bodies, and always `WORLD`.
    fn keep(&mut self, count: usize, slot_count: usize) {
        for slot in self.slots.drain(count.max(1).min(self.slots.len())..) {
            self.indices[slot as usize] = WORLD;
        }
        self.slots.resize(count.max(1), NO_SLOT);
        self.indices.resize(slot_count.max(self.indices.len()), WORLD);
    }

    /// `WORLD` if the body is not one of the job's.
    pub fn find(&self, slot: u32) -> u32 {
        self.indices[slot as usize]
    }

    #[inline(always)]
    fn index(&mut self, slot: u32) -> u32 {
        let index = &mut self.indices[slot as usize];
        if *index == WORLD {
            *index = self.slots.len() as u32;
            self.slots.push(slot);
        }
        *index
    }
}

/// How finely a job is cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grain {
    /// Constraints in a batch.
    pub width: usize,
    /// A colour of fewer batches is not worth sharing among workers.
    pub min_shared: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    pub bodies: BodyMap,
    pub joints: joints::JointLayout,
    pub contacts: contacts::ContactLayout,
    /// Island by island, each with its island's index in the job.
    pub soft_edges: Vec<(u16, SoftEdge)>,
}

impl Layout {
    /// Also gives each body, and each copy of a hub, the `flags` that follow from its constraints.
    ///
    /// # Safety
    /// No other worker may be using the job's patches.
    pub unsafe fn make(
        &mut self,
        shared: &SharedWorld,
        work: &JobInput,
        constants: &StepConstants,
        grain: Grain,
        tasks: &Tasks,
        flags: &mut Vec<BodyFlags>,
    ) {
        self.joints.make(work, &mut self.bodies, shared.bodies.len(), constants, grain);
        self.soft_edges.clear();
        for (island, edges) in work.soft_edges() {
            self.soft_edges.extend(edges.iter().map(|edge| (island, edge.clone())));
        }
        for (_, edge) in &self.soft_edges {
            // SAFETY: no body of this job has begun to move.
            unsafe { soft::for_each_partner(shared, edge, |slot| _ = self.bodies.index(slot)) };
        }
        // SAFETY: passed on to the caller.
        unsafe { self.contacts.make(shared, work, &mut self.bodies, grain, tasks) };
        flags.clone_from(&self.joints.flags);
        flags.resize(self.table_len(grain), BodyFlags::empty());
        for (flags, has_contacts) in flags.iter_mut().zip(self.contacts.bodies_with_contacts()) {
            flags.set(BodyFlags::HAS_CONTACT, has_contacts);
        }
        for island in work.islands.iter().filter(|_| shared.mechanisms.has_coupled()) {
            let bodies = shared.mechanisms_in(island.island).flat_map(|input| input.bodies());
            for index in bodies.map(|slot| self.bodies.find(slot)).filter(|&index| index != WORLD) {
                flags[index as usize] |= BodyFlags::IS_IN_MECHANISM;
            }
        }
        for (_, edge) in &self.soft_edges {
            let mut mark = |slot| {
                if self.bodies.find(slot) != WORLD {
                    flags[self.bodies.find(slot) as usize] |= BodyFlags::FEELS_SOFT_BODY;
                }
            };
            // SAFETY: as above, and the soft body is this job's.
            unsafe {
                soft::for_each_partner(shared, edge, &mut mark);
                let clusters =
                    shared.soft_bodies.get(edge.slot as usize).iter().flat_map(|body| body.live_clusters());
                clusters.for_each(|(_, cluster)| mark(cluster.proxy));
            }
        }
    }

    /// The bodies, then the copies of hubs, rounded up to whole chunks.
    pub fn table_len(&self, grain: Grain) -> usize {
        (self.bodies.slots.len() + HUB_COPIES * self.contacts.hubs.len()).next_multiple_of(grain.width)
    }

    /// The body that this index stands for: itself, or the hub of which it is a copy.
    #[inline]
    pub fn original(&self, index: u32) -> u32 {
        match (index as usize).checked_sub(self.bodies.slots.len()) {
            Some(copy) => self.contacts.hubs[copy / HUB_COPIES],
            None => index,
        }
    }
}
