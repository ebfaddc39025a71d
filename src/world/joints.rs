//! Inserting, changing and removing joints, and finding those that act in a step.

use super::{State, World};
use crate::arena::NO_SLOT;
use crate::articulation::MoveTimes;
use crate::body::BodyHandle;
use crate::error::{Error, Result};
use crate::joint::{
    DOF, Joint, JointBreak, JointDesc, JointEdge, JointHandle, JointId, RotationDrive, Strength,
};
use crate::math::{Real, Rotation};
use crate::memory::{self, Kind};
use crate::narrow_phase::{Edit, EventSink};

impl World {
    /// Wakes both bodies.
    pub fn insert_joint(
        &mut self,
        body1: BodyHandle,
        body2: BodyHandle,
        desc: &JointDesc,
    ) -> Result<JointHandle> {
        self.check_joint(body1, body2, desc)?;
        let _kind = memory::charge_as(Kind::Joints);
        self.reserve_joint(false)?;
        let handle = self.state.objects.joints.insert([body1.slot, body2.slot], *desc);
        self.state.objects.joints.start_angles(&self.state.objects.bodies, JointId::impulse(handle.slot));
        self.on_joint_changed([body1.slot, body2.slot], !desc.contacts_enabled, true);
        Ok(handle)
    }

    /// Frame 1 is in the world's frame. Wakes the body.
    pub fn insert_joint_to_world(&mut self, body: BodyHandle, desc: &JointDesc) -> Result<JointHandle> {
        self.state.objects.body(body).map_err(|error| error.renamed("body"))?;
        desc.check().map_err(|error| error.within("joint"))?;
        let _kind = memory::charge_as(Kind::Joints);
        self.reserve_joint(false)?;
        self.wake(body.slot);
        let handle = self.state.objects.joints.insert([NO_SLOT, body.slot], *desc);
        self.state.objects.joints.start_angles(&self.state.objects.bodies, JointId::impulse(handle.slot));
        Ok(handle)
    }

    pub fn set_joint_strength(&mut self, handle: JointHandle, value: Strength, wake: bool) -> Result<()> {
        let &Joint { bodies, strength, .. } = self.state.objects.joint(handle)?;
        value.check().map_err(|error| error.within("value"))?;
        self.state.objects.joints.impulse[handle.slot].strength = value;
        self.on_joint_changed(bodies, false, wake && value != strength);
        Ok(())
    }

    /// A target that differs from the last one is there at once. If the drive is unchanged, nothing wakes.
    pub fn set_rotation_drive(&mut self, id: JointId, value: RotationDrive, wake: bool) -> Result<()> {
        value.check().map_err(|error| error.within("value"))?;
        let state = &self.state.objects.joints[id].drives().rotation;
        let present = if value.target == state.drive.target { state.present_target } else { value.target };
        self.replace_drive(id, value, present, wake);
        Ok(())
    }

    /// The target moves there during the next step. That of a drive which has no use for it is there at once.
    pub fn set_next_drive_target(&mut self, id: JointId, target: Rotation) {
        let state = &self.state.objects.joints[id].drives().rotation;
        let is_used = state.drive.has_target();
        let present = if is_used { state.present_target } else { target };
        self.replace_drive(id, RotationDrive { target, ..state.drive }, present, is_used);
    }

    fn replace_drive(&mut self, id: JointId, drive: RotationDrive, present_target: Rotation, wake: bool) {
        let joint = &mut self.state.objects.joints[id];
        if drive != joint.drives().rotation.drive {
            let (_kind, bodies) = (memory::charge_as(Kind::Joints), joint.bodies);
            joint.set_rotation_drive(drive, present_target);
            self.on_joint_changed(bodies, false, wake);
        }
    }

    /// Readies the rotation drives for the solver's next move, with `left` seconds of the step to go.
    pub(super) fn aim_drives(&mut self, left: Real) {
        let (objects, scratch) = (&mut self.state.objects, &mut self.scratch);
        let times = MoveTimes { duration: self.state.environment.settings.dt, left };
        scratch.limbs.aim_drives(&scratch.joint_edges, &mut objects.joints, &objects.bodies, times);
    }

    /// Disables the joints that the last move has overloaded. Their bodies are then free to collide.
    pub(super) fn break_joints(&mut self, events: &mut dyn EventSink) {
        if !self.scratch.joint_edges.iter().any(|edge| edge.is_breakable) {
            return;
        }
        for i in 0..self.scratch.joint_edges.len() {
            let JointEdge { id, is_breakable: true, .. } = self.scratch.joint_edges[i] else { continue };
            let Joint { load, strength, .. } = self.state.objects.joints[id];
            if !strength.withstands(&load) {
                let desc = self.state.objects.joints[id].full_desc();
                self.replace_desc(id, &JointDesc { enabled: false, contacts_enabled: true, ..desc }, true);
                let joint = self.state.objects.joints.impulse.handle(id.slot());
                events.joint_break(
                    &self.state.objects,
                    JointBreak { joint, force: load.mean_force, torque: load.mean_torque },
                );
            }
        }
        let joints = &self.state.objects.joints;
        self.scratch.joint_edges.retain(|edge| !edge.is_breakable || joints[edge.id].desc.enabled);
    }

    pub fn remove_joint(&mut self, handle: JointHandle, wake: bool) -> Result<()> {
        self.state.objects.joint(handle)?;
        self.detach(JointId::impulse(handle.slot), wake);
        Ok(())
    }

    /// Its limits and motors start afresh.
    pub fn set_joint_desc(&mut self, handle: JointHandle, desc: &JointDesc, wake: bool) -> Result<()> {
        self.state.objects.joint(handle)?;
        desc.check().map_err(|error| error.within("desc"))?;
        self.replace_desc(JointId::impulse(handle.slot), desc, wake);
        self.state.objects.joints.impulse[handle.slot].set_drive_forces([0.0; DOF], [0.0; DOF], [0.0; DOF]);
        Ok(())
    }

    /// `edit` works on a copy, which is checked before it takes effect.
    pub fn edit_joint(
        &mut self,
        handle: JointHandle,
        wake: bool,
        edit: impl FnOnce(&mut JointDesc) -> Result<()>,
    ) -> Result<()> {
        let mut desc = self.state.objects.joint(handle)?.full_desc();
        edit(&mut desc)?;
        desc.check()?;
        self.replace_desc(JointId::impulse(handle.slot), &desc, wake);
        Ok(())
    }

    /// The checks that a new joint of either kind must pass.
    pub fn check_joint(&self, body1: BodyHandle, body2: BodyHandle, desc: &JointDesc) -> Result<()> {
        self.state.objects.body(body1).map_err(|error| error.renamed("body1"))?;
        self.state.objects.body(body2).map_err(|error| error.renamed("body2"))?;
        if body1 == body2 {
            return Err(Error::invalid("body2", "is the same body as body1"));
        }
        desc.check().map_err(|error| error.within("joint"))
    }

    /// Adds a checked multibody joint to a child that has no parent, and wakes both bodies.
    pub(super) fn attach_link(&mut self, parent: u32, child: u32, desc: &JointDesc) -> JointId {
        let id = self.state.objects.joints.insert_link(parent, child, *desc);
        self.state.objects.joints.start_angles(&self.state.objects.bodies, id);
        self.on_joint_changed([parent, child], !desc.contacts_enabled, true);
        id
    }

    pub(super) fn detach(&mut self, id: JointId, wake: bool) {
        self.remove_devices_on(id);
        let joint = self.state.objects.joints.remove(id);
        self.state.islands.request_split(joint.bodies[1]);
        self.on_joint_changed(joint.bodies, !joint.desc.contacts_enabled, wake);
    }

    /// The caller must have checked `desc`. If it is unchanged, nothing wakes.
    pub(super) fn replace_desc(&mut self, id: JointId, desc: &JointDesc, wake: bool) {
        let (old, bodies) = (self.state.objects.joints[id].full_desc(), self.state.objects.joints[id].bodies);
        if old != *desc {
            self.state.objects.joints.redefine(&self.state.objects.bodies, id, *desc);
            if old.enabled && !desc.enabled {
                self.state.islands.request_split(bodies[1]);
            }
            self.on_joint_changed(bodies, old.contacts_enabled != desc.contacts_enabled, wake);
        }
    }

    /// Call after a change to a joint between these bodies: refilters their pairs and wakes them, as asked.
    pub(super) fn on_joint_changed(&mut self, bodies: [u32; 2], contacts_changed: bool, wake: bool) {
        if contacts_changed && bodies[0] != NO_SLOT {
            // Every pair between the two bodies has a collider on each, so refiltering one body's colliders is enough.
            let objects = &self.state.objects;
            let fewest = bodies
                .into_iter()
                .min_by_key(|&body| objects.bodies[body].colliders.len())
                .unwrap_or(bodies[0]);
            let soft_body = objects.soft_bodies.at(objects.bodies[fewest].soft_body);
            let meshes = soft_body.into_iter().flat_map(|body| body.meshes()).map(|mesh| mesh.collider);
            for mesh in Vec::from_iter(meshes.filter(|&slot| objects.colliders.at(slot).is_some())) {
                self.on_filter_changed(mesh, Edit::empty());
            }
            self.for_each_collider(fewest, |world, collider| {
                world.on_filter_changed(collider, Edit::empty())
            });
        }
        if wake {
            bodies.into_iter().filter(|&body| body != NO_SLOT).for_each(|body| self.wake(body));
        }
    }

    /// For a body that is being removed.
    pub(super) fn detach_all(&mut self, body: u32) {
        while let Some(end) = self.state.objects.joints.attached(body).last() {
            self.detach(end.id, true);
        }
    }

    pub(super) fn wake_joint_partners(&mut self, body: u32) {
        self.wake_attached_soft_bodies(body);
        self.wake_device_partners(body);
        for i in 0..self.state.objects.joints.attached(body).len() {
            let end = self.state.objects.joints.attached(body)[i];
            if self.state.objects.joints[end.id].desc.enabled
                && self.state.objects.bodies.at(end.other).is_some_and(|other| other.body_type.is_dynamic())
            {
                self.wake(end.other);
            }
        }
    }

    /// Adds the joint edges of the awake bodies from index `from` on, and wakes and merges the islands that they
    /// connect. Returns the index to resume from if contacts wake more bodies.
    pub(super) fn list_joint_edges(&mut self, mut from: usize) -> usize {
        let (State { objects, islands, .. }, joint_edges) = (&mut self.state, &mut self.scratch.joint_edges);
        if objects.joints.is_empty() {
            return from;
        }
        while let Some(&slot) = islands.awake().as_slice().get(from) {
            from += 1;
            // Only an enabled dynamic body has an island.
            let is_dynamic = islands.has_island(slot);
            if let Some(&upcoming) = islands.awake().as_slice().get(from + 8) {
                // The other ends are mostly skipped, or were loaded with their first bodies.
                for end in objects.joints.attached(upcoming).iter().take(4).filter(|end| end.is_first) {
                    objects
                        .joints
                        .impulse
                        .prefetch_part(end.id.slot(), 0..std::mem::offset_of!(Joint, desc.frames));
                }
            }
            for end in objects.joints.attached(slot) {
                let other_is_dynamic = end.other != NO_SLOT && islands.has_island(end.other);
                let is_joined = other_is_dynamic && islands.island_of(slot) == islands.island_of(end.other);
                let is_first = end.is_first;
                if is_joined && !is_first {
                    continue;
                }
                let joint = &objects.joints[end.id];
                if !joint.desc.enabled
                    || !other_is_dynamic && objects.bodies.at(end.other).is_some_and(|other| !other.enabled)
                {
                    continue;
                }
                match (is_dynamic, other_is_dynamic) {
                    (true, true) if !is_joined => islands.join(&mut objects.bodies, slot, end.other),
                    (false, true) if objects.bodies[slot].is_moving() => {
                        islands.wake(&mut objects.bodies, end.other, true)
                    }
                    _ => {}
                }
                if is_dynamic && (is_first || !other_is_dynamic) {
                    let dynamic = [is_first, !is_first || other_is_dynamic];
                    let joins_point = !objects.soft_bodies.is_empty()
                        && joint.bodies.iter().any(|&body| objects.is_point_proxy(body));
                    joint_edges.push(JointEdge {
                        id: end.id,
                        bodies: joint.bodies,
                        dynamic,
                        axes: if joins_point { joint.axes().without_angular() } else { joint.axes() },
                        frequency: joint.desc.softness.natural_frequency,
                        is_breakable: joint.strength != Strength::UNBREAKABLE,
                    });
                }
            }
        }
        from
    }
}
