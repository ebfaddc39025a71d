//! Inserting and removing bodies and colliders, and keeping the index, pairs and islands in step with edits.

use super::World;
use crate::arena::NO_SLOT;
use crate::body::{Body, BodyDesc, BodyHandle};
use crate::collider::{Collider, ColliderDesc, ColliderHandle};
use crate::error::Result;
use crate::math::Pose;
use crate::memory::{self, Kind};
use crate::narrow_phase::{Edit, Refilter};
use crate::observer::ChangeFlags;

impl World {
    pub fn insert_body(&mut self, desc: &BodyDesc) -> Result<BodyHandle> {
        desc.check().map_err(|error| error.within("desc"))?;
        self.reserve_bodies(1)?;
        Ok(self.add_body(Body::new(desc)))
    }

    pub(super) fn add_body(&mut self, body: Body) -> BodyHandle {
        let _kind = memory::charge_as(Kind::Bodies);
        let handle = self.state.objects.bodies.insert(body);
        self.state.objects.recompute_mass(handle.slot);
        self.state.islands.add(handle.slot, &self.state.objects.bodies[handle.slot]);
        self.note_iterations(handle.slot);
        self.note_prediction(handle.slot);
        handle
    }

    /// Colliders that are kept stay where they are, without a parent. A proxy takes its cluster and colliders along.
    pub fn remove_body(&mut self, handle: BodyHandle, remove_colliders: bool) -> Result<()> {
        self.announce_body_removal(handle, remove_colliders)?;
        if let Some((soft, cluster)) = self.cluster_of(handle.slot) {
            return self.remove_cluster(self.state.objects.soft_bodies.handle(soft), cluster);
        }
        self.wake_attached_soft_bodies(handle.slot);
        self.discard_body(handle.slot, remove_colliders);
        Ok(())
    }

    pub(super) fn discard_body(&mut self, body: u32, remove_colliders: bool) {
        self.detach_all(body);
        self.forget_robot_link(body);
        for slot in std::mem::take(&mut self.state.objects.bodies[body].colliders) {
            if remove_colliders {
                self.discard_collider(slot);
            } else {
                let collider = &mut self.state.objects.colliders[slot];
                collider.parent = NO_SLOT;
                collider.set_local_pose(collider.pose);
                self.state.lists.displaced_colliders.remove(slot);
                self.state.pairs.orphan(slot);
                self.on_reclassified(slot);
            }
        }
        self.state.islands.remove(body);
        self.state.lists.extra_iterations.remove(body);
        self.state.objects.step_loads.remove(body);
        self.state.objects.mass_sums.remove(&body);
        self.state.lists.soft_ccd.remove(body);
        self.state.vehicles.remove_chassis(body);
        self.state.objects.bodies.remove(body);
    }

    pub fn insert_collider(
        &mut self,
        desc: &ColliderDesc,
        parent: Option<BodyHandle>,
    ) -> Result<ColliderHandle> {
        desc.check().map_err(|error| error.within("desc"))?;
        let _kind = memory::charge_as(Kind::Colliders);
        let mut collider = Collider::new(desc);
        if let Some(parent) = parent {
            let body = self.state.objects.body(parent).map_err(|error| error.renamed("parent"))?;
            collider.parent = parent.slot;
            collider.pose = collider.pose_on(&body.pose);
            (collider.body_type, collider.active) = (body.body_type, collider.enabled && body.enabled);
        }
        self.reserve_colliders(1, collider.layer())?;
        Ok(self.add_collider(collider))
    }

    /// The collider must have its parent and its pose.
    pub(super) fn add_collider(&mut self, collider: Collider) -> ColliderHandle {
        let (_kind, parent) = (memory::charge_as(Kind::Colliders), collider.parent_slot());
        let handle = self.state.objects.colliders.insert(collider);
        self.state.objects.add_to_index(handle.slot);
        self.state.observers.note_collider(handle.slot, ChangeFlags::all());
        if let Some(parent) = parent {
            self.state.objects.bodies[parent].colliders.push(handle.slot);
            self.state.objects.add_mass(parent, handle.slot);
        }
        // A dynamic body wakes what it touches by being awake itself.
        let dynamic = self.state.objects.colliders[handle.slot].body_type.is_dynamic();
        self.state
            .pairs
            .note_edit(handle.slot, if dynamic { Edit::INSERTED } else { Edit::INSERTED | Edit::DISTURBS });
        handle
    }

    pub fn remove_collider(&mut self, handle: ColliderHandle, wake_parent: bool) -> Result<()> {
        self.announce_collider_removal(handle)?;
        let parent = self.state.objects.colliders[handle.slot].parent_slot();
        if let Some(proxy) = parent.filter(|_| self.state.objects.colliders[handle.slot].is_soft_mesh) {
            self.forget_mesh(proxy, handle.slot);
        }
        self.discard_collider(handle.slot);
        if let Some(parent) = parent {
            let siblings = &mut self.state.objects.bodies[parent].colliders;
            // `contains` is vectorised and `position` is not, so find the chunk first.
            let start =
                256 * siblings.chunks(256).rposition(|chunk| chunk.contains(&handle.slot)).unwrap_or(0);
            let offset = siblings[start..].iter().position(|&slot| slot == handle.slot);
            siblings.remove(start + offset.expect("a listed collider"));
            self.state.objects.update_mass(parent, handle.slot);
            self.state.observers.note_body(parent, ChangeFlags::PRESENCE);
            if wake_parent {
                self.wake(parent);
            }
        }
        Ok(())
    }

    /// The caller must remove the collider from its parent's list.
    fn discard_collider(&mut self, slot: u32) {
        self.state.pairs.drop_collider(&self.state.objects, slot);
        self.deliver_signals();
        self.state.lists.displaced_colliders.remove(slot);
        self.state.objects.index.remove(slot, self.state.objects.colliders[slot].layer());
        self.state.objects.colliders.remove(slot);
    }

    /// Call after a change of the collider's pose, shape or skin.
    pub(super) fn on_geometry_changed(&mut self, collider: u32, edit: Edit) {
        self.state.objects.refit(collider);
        self.state.observers.note_collider(collider, ChangeFlags::POSE);
        self.state.pairs.note_edit(collider, edit);
    }

    /// Call after a change of what the collider may pair with, or of what its pairs do.
    pub(super) fn on_filter_changed(&mut self, slot: u32, edit: Edit) {
        let collider = &self.state.objects.colliders[slot];
        self.state.objects.index.update_node_mask(slot, collider);
        self.state.objects.index.buffer_move(slot, collider);
        self.state.observers.note_collider(slot, ChangeFlags::PRESENCE);
        self.state.pairs.note_edit(slot, edit | Edit::RULES);
    }

    /// Call after a change of the collider's tags or its parent's.
    pub(super) fn on_tags_changed(&mut self, slot: u32) {
        let collider = &mut self.state.objects.colliders[slot];
        collider.all_tags =
            collider.tags | self.state.objects.bodies.at(collider.parent).map_or(0, |body| body.tags);
        self.state.objects.index.update_node_mask(slot, collider);
        self.state.observers.note_collider(slot, ChangeFlags::TAGS);
    }

    /// Call after the collider or its parent was enabled or disabled, or the parent changed type or went away.
    pub(super) fn on_reclassified(&mut self, slot: u32) {
        self.state.objects.reinsert_in_index(slot);
        self.state.observers.note_collider(slot, ChangeFlags::all());
        if self.state.objects.colliders[slot].active {
            self.state.pairs.note_edit(slot, Edit::RULES | Edit::DISTURBS);
            self.state.pairs.refilter_collider(slot, Refilter::InputsChanged);
        } else {
            self.state.pairs.drop_collider(&self.state.objects, slot);
            self.deliver_signals();
        }
    }

    pub(super) fn for_each_collider(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        for i in 0..self.state.objects.bodies[body].colliders.len() {
            visit(self, self.state.objects.bodies[body].colliders[i]);
        }
    }

    /// Moves a body and its colliders.
    pub(super) fn teleport(&mut self, slot: u32, pose: Pose, edit: Edit) {
        self.state.objects.bodies[slot].place(pose);
        self.state.observers.note_body(slot, ChangeFlags::POSE);
        self.for_each_collider(slot, |world, collider| world.follow_parent(collider, edit));
    }

    /// Puts the collider where its parent's pose says.
    pub(super) fn follow_parent(&mut self, slot: u32, edit: Edit) {
        let collider = &mut self.state.objects.colliders[slot];
        collider.pose = collider.pose_on(&self.state.objects.bodies[collider.parent].pose);
        self.on_geometry_changed(slot, edit);
    }

    pub(super) fn note_iterations(&mut self, slot: u32) {
        let body = &self.state.objects.bodies[slot];
        if body.additional_solver_iterations > 0 || body.additional_pgs_iterations > 0 {
            self.state.lists.extra_iterations.insert(slot);
        } else {
            self.state.lists.extra_iterations.remove(slot);
        }
    }

    pub(super) fn note_prediction(&mut self, slot: u32) {
        if self.state.objects.bodies[slot].soft_ccd_prediction > 0.0 {
            self.state.lists.soft_ccd.insert(slot);
        } else {
            self.state.lists.soft_ccd.remove(slot);
        }
    }

    /// Runs `change`, which sets the body's type or enabled flag, and updates its island, colliders and joint partners.
    pub(super) fn reclassify_body(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        self.state.islands.remove(slot);
        change(&mut self.state.objects.bodies[slot]);
        self.state.islands.add(slot, &self.state.objects.bodies[slot]);
        self.state.observers.note_body(slot, ChangeFlags::all());
        self.for_each_collider(slot, Self::on_reclassified);
        self.wake_joint_partners(slot);
    }
}
