//! Editing multibodies, and keeping their links where the joints' coordinates say.
//!
//! The solver moves links as it moves any body. Afterwards only the free coordinates are read from their
//! poses, and the links are placed anew from those, so no error outlives a step.

use super::{State, World};
use crate::articulation::{Multibody, linear_and_angular, root_coordinates};
use crate::body::BodyHandle;
use crate::error::{Error, Result};
use crate::joint::{AxisDynamics, JointDesc, Link};
use crate::math::{Pose, Real};
use crate::memory::{self, Kind};
use crate::narrow_phase::Edit;
use crate::observer::ChangeFlags;

impl World {
    /// A multibody joint is identified by its child. Wakes both bodies.
    pub fn insert_link(&mut self, parent: BodyHandle, child: BodyHandle, desc: &JointDesc) -> Result<()> {
        self.check_joint(parent, child, desc)?;
        for (argument, body) in [("body1", parent), ("body2", child)] {
            if self.state.objects.bodies[body.slot].is_proxy() {
                return Err(Error::invalid(
                    argument,
                    "is a soft body's proxy, which takes only impulse joints",
                ));
            }
        }
        self.state.objects.joints.check_link(parent.slot, child.slot)?;
        let _kind = memory::charge_as(Kind::Joints);
        self.reserve_joint(true)?;
        self.attach_link(parent.slot, child.slot, desc);
        Ok(())
    }

    /// The child becomes a root.
    pub fn remove_link(&mut self, child: BodyHandle, wake: bool) -> Result<()> {
        self.detach(self.state.objects.link_id(child)?, wake);
        Ok(())
    }

    /// Keeps the coordinates, so new frames move the child.
    pub fn set_link_desc(&mut self, child: BodyHandle, desc: &JointDesc, wake: bool) -> Result<()> {
        let id = self.state.objects.link_id(child)?;
        desc.check().map_err(|error| error.within("desc"))?;
        let old = self.state.objects.joints[id].desc;
        if desc.locked != old.locked {
            let problem = format_args!("cannot change from {} to {}", old.locked, desc.locked);
            return Err(Error::invalid("desc.lockedAxes", problem));
        }
        if desc.frames == old.frames {
            self.replace_desc(id, desc, wake);
        } else {
            let mut links = vec![child.slot];
            self.state.objects.joints.list_carried(&self.state.objects.bodies, child.slot, &mut links);
            self.rearrange(&links, Edit::DISTURBS, |world| world.replace_desc(id, desc, wake));
        }
        Ok(())
    }

    /// `edit` must return dynamics that have been checked. If they are unchanged, nothing wakes.
    pub fn edit_link_dynamics(
        &mut self,
        child: BodyHandle,
        axis: usize,
        wake: bool,
        edit: impl FnOnce(AxisDynamics) -> AxisDynamics,
    ) -> Result<()> {
        let id = self.state.objects.link_id(child)?;
        let joint = &mut self.state.objects.joints[id];
        let (axis, mut dynamics, bodies) = (joint.free_axis(axis)?, joint.drives().dynamics, joint.bodies);
        dynamics[axis] = edit(dynamics[axis]);
        if dynamics != joint.drives().dynamics {
            joint.set_dynamics(dynamics);
            self.on_joint_changed(bodies, false, wake);
        }
        Ok(())
    }

    /// The whole multibody that this joint is part of.
    pub fn multibody(&self, child: BodyHandle) -> Result<Multibody> {
        self.state.objects.link_id(child)?;
        Ok(Multibody::containing(&self.state.objects.joints, &self.state.objects.bodies, child.slot))
    }

    /// Wakes the bodies whose velocity changes.
    pub fn set_generalized_velocity(&mut self, child: BodyHandle, values: &[Real]) -> Result<()> {
        let multibody = self.multibody(child)?;
        multibody.check_generalized("values", values)?;
        for member in &multibody.members {
            let (slot, rates) = (member.body, member.gather(values));
            let (joints, bodies) = (&self.state.objects.joints, &mut self.state.objects.bodies);
            let before = (bodies[slot].linvel, bodies[slot].angvel);
            if let Some(link) = joints.carrier(bodies, slot) {
                link.set_rates(bodies, rates);
            } else if joints.link(slot).is_none() && bodies[slot].body_type.is_dynamic() {
                (bodies[slot].linvel, bodies[slot].angvel) = linear_and_angular(rates);
            }
            if (bodies[slot].linvel, bodies[slot].angvel) != before {
                self.state.observers.note_body(slot, ChangeFlags::SPEED);
                self.wake(slot);
            }
        }
        Ok(())
    }

    /// Adds to the coordinates, and moves and wakes the bodies at once.
    pub fn displace_multibody(&mut self, child: BodyHandle, displacements: &[Real]) -> Result<()> {
        let multibody = self.multibody(child)?;
        multibody.check_generalized("displacements", displacements)?;
        let links: Vec<_> = multibody.members[1..].iter().map(|member| member.body).collect();
        self.rearrange(&links, Edit::DISTURBS, |world| {
            for member in &multibody.members {
                let (slot, displacement) = (member.body, member.gather(displacements));
                if displacement.iter().all(|&value| value == 0.0) {
                    continue;
                }
                if let Some(id) = world.state.objects.joints.link_id(slot) {
                    world.state.objects.joints.displace(&world.state.objects.bodies, id, displacement);
                    world.wake(slot);
                } else if world.state.objects.bodies[slot].body_type.is_dynamic() {
                    let (coordinates, back) = root_coordinates(&world.state.objects.bodies[slot]);
                    world.teleport(slot, coordinates.displaced(displacement).offset * back, Edit::DISTURBS);
                    world.wake(slot);
                }
            }
        });
        Ok(())
    }

    /// Teleports a body with the links that it carries. A body that is itself carried moves alone, and is woken so
    /// that the next step snaps it back to its joint.
    pub(super) fn teleport_with_links(&mut self, slot: u32, pose: Pose, edit: Edit) {
        if self.state.objects.joints.link_count() == 0 {
            return self.teleport(slot, pose, edit);
        }
        let mut links = Vec::new();
        if self.state.objects.joints.carrier(&self.state.objects.bodies, slot).is_some() {
            self.wake(slot);
        } else {
            self.state.objects.joints.list_carried(&self.state.objects.bodies, slot, &mut links);
        }
        self.rearrange(&links, edit, |world| world.teleport(slot, pose, edit));
    }

    /// Runs `change`, and then places `links` anew, which must be listed parents first. Their joints keep their rates.
    fn rearrange(&mut self, links: &[u32], edit: Edit, change: impl FnOnce(&mut Self)) {
        let rates =
            |&slot| self.state.objects.joints.link(slot).map(|link| link.rates(&self.state.objects.bodies));
        let rates: Vec<_> = links.iter().filter_map(rates).collect();
        change(self);
        for (&slot, rates) in links.iter().zip(rates) {
            self.snap(slot, edit);
            if let Some(link) = self.state.objects.joints.carrier(&self.state.objects.bodies, slot) {
                link.set_rates(&mut self.state.objects.bodies, rates);
                self.state.observers.note_body(slot, ChangeFlags::SPEED);
            }
        }
    }

    /// The pose that the body's multibody joint gives it, or `None` if the body is there already.
    #[inline]
    fn corrected_pose(&self, slot: u32) -> Option<Pose> {
        let bodies = &self.state.objects.bodies;
        let link = self.state.objects.joints.link(slot)?;
        if link.is_known_in_place(bodies) || !link.carries(bodies) {
            return None;
        }
        let pose = link.child_pose(bodies);
        (pose != bodies[slot].pose && pose.is_finite()).then_some(pose)
    }

    #[inline]
    pub(super) fn snap(&mut self, slot: u32, edit: Edit) {
        if let Some(pose) = self.corrected_pose(slot) {
            self.teleport(slot, pose, edit);
            if !edit.is_empty() {
                self.wake(slot);
                self.wake_joint_partners(slot);
            }
        }
    }

    /// Lists the links that are awake or hang from one that is, each after its parent.
    fn list_moving_links(&mut self) {
        let (State { objects, islands, .. }, moving_links) =
            (&mut self.state, &mut self.scratch.moving_links);
        let (joints, bodies) = (&objects.joints, &objects.bodies);
        moving_links.clear();
        if joints.link_count() == 0 {
            return;
        }
        let follows_another = |link: &Link| {
            islands.awake().contains(link.parent()) && joints.carrier(bodies, link.parent()).is_some()
        };
        for &slot in islands.awake().iter() {
            if joints.carrier(bodies, slot).is_some_and(|link| !follows_another(link)) {
                moving_links.push(slot);
                joints.list_carried(bodies, slot, moving_links);
            }
        }
    }

    /// The moving links whose poses agree with their joints' coordinates, each after its parent.
    pub(super) fn moving_links_in_place(&mut self) -> Vec<u32> {
        self.list_moving_links();
        self.scratch
            .moving_links
            .iter()
            .copied()
            .filter(|&slot| self.corrected_pose(slot).is_none())
            .collect()
    }

    /// Runs at the start of a step: moves new and teleported links to the poses that their coordinates give.
    pub(super) fn snap_links(&mut self) {
        self.state.objects.joints.links_stepped = self.state.objects.joints.links_made;
        self.list_moving_links();
        for i in 0..self.scratch.moving_links.len() {
            self.snap(self.scratch.moving_links[i], Edit::DISTURBS);
        }
    }

    /// Runs after the solver. Every joint is measured before any link moves, since that would turn the next joint.
    pub(super) fn rebuild_links(&mut self, has_swept: bool) {
        let State { objects, islands, lists, .. } = &self.state;
        let is_placed =
            |&slot: &u32| objects.robotics.is_articulated(slot) || objects.joints.link(slot).is_none();
        let is_undisturbed =
            !has_swept && islands.awake_kinematic().is_empty() && lists.quarantined.is_empty();
        if !objects.robotics.is_unused() && is_undisturbed && islands.awake().iter().all(is_placed) {
            return;
        }
        self.list_moving_links();
        for &slot in &self.scratch.moving_links {
            // A mechanism has written its own coordinates, which stand unless CCD has stopped it.
            if self.state.objects.robotics.is_articulated(slot) && self.corrected_pose(slot).is_none() {
                continue;
            }
            if let Some(link) = self.state.objects.joints.link_mut(slot) {
                link.measure(&self.state.objects.bodies);
            }
        }
        for i in 0..self.scratch.moving_links.len() {
            let slot = self.scratch.moving_links[i];
            let Some(pose) = self.corrected_pose(slot) else { continue };
            self.state.objects.bodies[slot].place(pose);
            // This is part of the step's motion, so the pairs and the observers need not be notified.
            self.for_each_collider(slot, |world, slot| {
                let collider = &mut world.state.objects.colliders[slot];
                collider.pose = collider.pose_on(&pose);
                world.state.objects.refit(slot);
            });
        }
    }
}
