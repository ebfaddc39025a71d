//! A world's memory: its account, and the room that each kind of edit asks for before it changes anything.

use super::{State, StepScratch, World};
use crate::collider::Layer;
use crate::error::Result;
use crate::joint::DOF;
use crate::math::{DIM, Real};
use crate::memory::{self, Account, EDIT_BYTES, Kind, Reserve};

/// Upper bounds on the solver's scratch memory, in bytes: for each iteratively solved contact and each directly
/// solved constraint of a job, and for each body slot.
const CONTACT_BYTES: usize = 120 * DIM * size_of::<Real>();
const JOINT_BYTES: usize = 1400 * DIM * DIM;
const BODY_BYTES: usize = 16 * DIM * size_of::<Real>();
/// For each link of a mechanism, and each entry of its matrices. Its vectors grow by doubling.
const LINK_BYTES: usize = 4096;
const ENTRY_BYTES: usize = 40;
const COUPLED_DOFS: usize = 48;
/// A job holds one island, or small ones with up to `BUNDLE_CONSTRAINTS` in all. A body has about
/// `CONSTRAINTS_PER_BODY`.
const BUNDLE_CONSTRAINTS: usize = 512;
const CONSTRAINTS_PER_BODY: usize = 6;

impl World {
    pub fn account(&self) -> &Account {
        &self.runtime.account
    }

    /// Makes a world, and charges it for what `build` allocates.
    pub(crate) fn charged(build: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let account = Account::default();
        // SAFETY: the account outlives the guard.
        let entered = unsafe { account.enter(Kind::Other) };
        let mut world = build()?;
        drop(entered);
        world.runtime.account = account;
        Ok(world)
    }

    /// The bytes that a copy of the state would take, without the shapes.
    pub fn state_bytes(&self) -> usize {
        self.account().total() - self.account().used(Kind::Solver) - self.account().used(Kind::Shapes)
    }

    /// Frees the scratch memory. Steps will allocate what they need of it again.
    pub fn trim_memory(&mut self) {
        self.scratch = StepScratch::default();
        self.prune_journals();
        self.state.pairs.trim();
    }

    pub(super) fn reserve_bodies(&mut self, more: usize) -> Result<()> {
        let State { objects, islands, lists, .. } = &mut self.state;
        let (_kind, slots) = (memory::charge_as(Kind::Bodies), objects.bodies.slot_count_after(more));
        objects.bodies.check_room("bodies")?;
        objects.bodies.reserve_for(slots)?;
        islands.reserve_for(slots)?;
        lists.moved.reserve_for(slots)?;
        memory::admit(EDIT_BYTES)
    }

    pub(super) fn reserve_colliders(&mut self, more: usize, layer: Layer) -> Result<()> {
        let State { objects, pairs, .. } = &mut self.state;
        let (_kind, slots) = (memory::charge_as(Kind::Colliders), objects.colliders.slot_count_after(more));
        objects.colliders.check_room("colliders")?;
        objects.colliders.reserve_for(slots)?;
        objects.index.reserve(slots, layer, more)?;
        pairs.reserve_colliders(slots)?;
        memory::admit(EDIT_BYTES)
    }

    pub(super) fn reserve_joint(&mut self, is_link: bool) -> Result<()> {
        let (joints, body_slots) = (&mut self.state.objects.joints, self.state.objects.bodies.slot_count());
        if is_link {
            joints.links.reserve_for(joints.links.slot_count_after(1))?;
            joints.link_slots.reserve_for(body_slots)?;
        } else {
            joints.impulse.check_room("impulse joints")?;
            joints.impulse.reserve_for(joints.impulse.slot_count_after(1))?;
        }
        joints.attachments.reserve_for(body_slots)?;
        self.scratch.joint_edges.reserve_for(joints.impulse.len() + joints.link_count() + 1)?;
        memory::admit(EDIT_BYTES)
    }

    /// Checks that the solver's scratch memory is available. Call once the step's contacts and joints are known,
    /// and before anything moves.
    pub(super) fn admit_solver(&mut self) -> Result<()> {
        let (contacts, joints) = (self.state.pairs.edges().len(), self.scratch.joint_edges.len());
        let bodies = self.state.objects.bodies.slot_count();
        if contacts + joints + bodies > self.scratch.admitted_load {
            let at_once = (CONSTRAINTS_PER_BODY * self.state.islands.largest_len()).max(BUNDLE_CONSTRAINTS)
                * self.num_threads().max(1);
            let (contacts_at_once, promoted) =
                (contacts.min(at_once), contacts.min(BUNDLE_CONSTRAINTS / 8 + at_once / 32));
            let needed = memory::bytes_of([
                (contacts_at_once, CONTACT_BYTES),
                (promoted + joints.min(at_once), JOINT_BYTES),
                (bodies, BODY_BYTES),
                (1, self.mechanism_bytes()),
            ]);
            self.scratch.admitted.cover(needed, || self.runtime.account.used(Kind::Solver))?;
            self.scratch.admitted_load = (contacts + joints + bodies) * 17 / 16;
        }
        // What an earlier step or a lowered budget has left over the limit must be freed first.
        memory::admit(0)
    }

    /// Each degree of freedom has a matrix entry for every one above it, and contacts add more.
    fn mechanism_bytes(&self) -> usize {
        let (robotics, joints) = (&self.state.objects.robotics, &self.state.objects.joints);
        let dofs =
            |slot| DOF - joints.link(slot).map_or(0, |link| link.joint.desc.locked.count_ones() as usize);
        let depth = |slot| {
            std::iter::successors(Some(slot), |&slot| Some(joints.link(slot)?.parent()))
                .map(dofs)
                .sum::<usize>()
        };
        let bytes = |(slot, _)| LINK_BYTES + dofs(slot) * (depth(slot) + COUPLED_DOFS) * ENTRY_BYTES;
        let links = robotics.all_links().filter(|&(slot, _)| robotics.is_articulated(slot));
        links.map(bytes).fold(0, usize::saturating_add)
    }
}
