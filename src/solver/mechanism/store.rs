//! Writing a mechanism's coordinates to its joints, and moving its bodies.
//!
//! Each pass over the nodes is short, so that the processor can overlap several nodes' chains of arithmetic.

use glamx::DPose3;

use super::{Mechanism, finite};
use crate::articulation::{Coordinates, Node, lower_pose};
use crate::joint::{ANGULAR_AXES, Link};
use crate::math::{ANG_ZERO, DIM, Pose, Vector};
use crate::solver::SharedWorld;
use crate::solver::motion::{self, StepOutput};
use crate::solver::record::Twist;

/// # Safety
/// The mechanism has the node's joint to itself.
#[inline]
#[expect(clippy::mut_from_ref)]
unsafe fn link_of<'a>(shared: &'a SharedWorld, node: &Node) -> Option<&'a mut Link> {
    // SAFETY: passed on to the caller.
    unsafe { shared.links.get_mut(node.joint?.slot() as usize) }.as_mut()
}

fn store_coordinates(link: &mut Link, node: &Node) {
    let (offset, locked) = (lower_pose(&node.offset), link.joint.desc.locked);
    if offset.is_finite() {
        link.set_offset(Coordinates { offset, locked }.within_locks());
        if node.is_hinged() {
            link.joint.angles[(ANGULAR_AXES & !locked).trailing_zeros() as usize - DIM] = finite(node.angle);
        }
    }
}

impl Mechanism {
    /// Moves its bodies.
    ///
    /// # Safety
    /// As for `load`.
    pub unsafe fn store(&mut self, shared: &SharedWorld, output: &mut StepOutput) {
        let (is_finite, rate) = (self.rates.iter().sum::<f64>().is_finite(), 1.0 / shared.settings.dt);
        self.poses.resize(self.tree.nodes.len(), Pose::IDENTITY);
        if is_finite {
            // SAFETY: passed on to the caller.
            unsafe {
                self.store_poses(shared);
                self.store_contacts(shared);
            }
        }
        for (node, &pose) in self.tree.nodes.iter().zip(&self.poses).filter(|(node, _)| !node.is_anchor) {
            let velocity =
                if is_finite { Self::velocity_of(node) } else { Twist::new(Vector::NAN, ANG_ZERO) };
            // SAFETY: as above.
            unsafe {
                if let Some(link) = shared.robot_link(node.body) {
                    let (body, (linvel, angvel)) = (shared.body(node.body), velocity.parts());
                    let (linear, angular) = ((linvel - body.linvel) * rate, (angvel - body.angvel) * rate);
                    if linear.is_finite() && angular.is_finite() {
                        link.acceleration = (linear, angular);
                    }
                }
                motion::move_to(shared, node.body, pose, &velocity, output);
            }
        }
    }

    /// Writes the coordinates, and fills `poses` with the very bits that the joints then give. Any others would look like a
    /// teleport to the next step.
    ///
    /// # Safety
    /// As for `load`.
    unsafe fn store_poses(&mut self, shared: &SharedWorld) {
        let (nodes, origin) = (&self.tree.nodes, self.tree.origin());
        for node in nodes.iter().filter(|node| node.free != 0) {
            // SAFETY: passed on to the caller.
            if let Some(link) = unsafe { link_of(shared, node) } {
                store_coordinates(link, node);
            }
        }
        for (node, pose) in nodes.iter().zip(&mut self.poses) {
            // SAFETY: as above.
            if let Some(link) = unsafe { link_of(shared, node) } {
                *pose = link.relative_pose();
            }
        }
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_anchor) {
            // SAFETY: as above.
            let placed = unsafe { link_of(shared, node) }.and_then(|link| {
                let mut parent = &self.poses[node.parent as usize];
                if nodes[node.parent as usize].is_anchor {
                    // SAFETY: as above.
                    let body = unsafe { shared.body(link.parent()) };
                    // A kinematic parent moves later.
                    parent = (!body.body_type.is_kinematic()).then_some(&body.pose)?;
                }
                Some(link.place_under(parent, &self.poses[index]))
            });
            self.poses[index] = placed.unwrap_or_else(|| {
                lower_pose(&DPose3::from_parts(
                    node.pose.translation + origin,
                    node.pose.rotation.normalize(),
                ))
            });
        }
    }
}
