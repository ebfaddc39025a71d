//! The values of coordinates on a placed tree, and their gradients.

use glamx::{DPose3, DVec3};

use super::wrap::wrap;
use super::{BodyPoint, Coordinate, Coupling, JointAxis, Tendon, Term, Transmission, Wrap};
use crate::articulation::{
    SPATIAL_AXES, Spatial, Tree, lift, lift_angular, lift_pose, lower, lower_rotation, turn_angle,
};
use crate::joint::{Joint, JointId, coordinate, unwrapped_finely};
use crate::math::coords::{Angular, Linear, Turn, turn_of};
use crate::math::{self, DIM, Real};

/// How a value changes with the motion: its rate is the sum of each factor times its degree of freedom's rate, and of
/// each wrench times its node's twist. A force along the value acts as those same terms.
#[derive(Default)]
pub struct Gradient {
    pub dofs: Vec<(u32, f64)>,
    pub wrenches: Vec<(u32, Spatial)>,
}

impl Gradient {
    #[inline]
    pub fn clear(&mut self) {
        self.dofs.clear();
        self.wrenches.clear();
    }

    #[inline]
    pub fn rate(&self, tree: &Tree, rates: &[f64]) -> f64 {
        let of_dofs: f64 = self.dofs.iter().map(|&(dof, factor)| factor * rates[dof as usize]).sum();
        self.wrenches
            .iter()
            .fold(of_dofs, |sum, (node, wrench)| sum + wrench.dot(&tree.nodes[*node as usize].velocity))
    }

    /// Adds a wrench on the second node, and its reaction on the first.
    #[inline]
    pub fn add_between(&mut self, nodes: [u32; 2], wrench: Spatial) {
        self.wrenches.extend([(nodes[0], -wrench), (nodes[1], wrench)]);
    }

    fn scale(&mut self, factor: f64) {
        self.dofs.iter_mut().for_each(|term| term.1 *= factor);
        self.wrenches.iter_mut().for_each(|term| term.1 = term.1 * factor);
    }
}

/// Finds what devices name.
pub trait Parts {
    /// The node of a body's slot, or the world's for `NO_SLOT`.
    fn node(&self, body: u32) -> u32;
    fn joint(&self, id: JointId) -> &Joint;
    fn tendon(&self, slot: u32) -> &Tendon;
}

/// Each method returns a value, and adds `factor` times its gradient to `gradient`.
pub struct Measurer<'a, P> {
    pub tree: &'a Tree,
    pub parts: &'a P,
}

impl<P: Parts> Measurer<'_, P> {
    /// A joint's two nodes, and its frames from the tree's origin.
    pub fn frames(&self, joint: &Joint) -> ([u32; 2], [DPose3; 2]) {
        let nodes = joint.bodies.map(|body| self.parts.node(body));
        (
            nodes,
            [0, 1]
                .map(|side| self.tree.nodes[nodes[side] as usize].pose * lift_pose(&joint.desc.frames[side])),
        )
    }

    pub fn turns(frames: &[DPose3; 2]) -> [Turn<Real>; 2] {
        frames.map(|frame| turn_of(lower_rotation(frame.rotation)))
    }

    /// A unit force at `point`, or a unit torque, along a direction that the joint's own measures gave.
    pub fn wrench_along(direction: Linear<Real>, is_linear: bool, point: DVec3) -> Spatial {
        if is_linear {
            return Spatial::force(lift(direction.vector()), point);
        }
        let axis: Angular<Real> = direction.resized();
        Spatial::torque(lift_angular(math::ang_from_array(axis.0)))
    }

    /// The axes in `coupled` share a distance or an angle.
    #[inline]
    pub fn axis(
        &self,
        JointAxis { joint: id, axis }: JointAxis,
        coupled: u8,
        factor: f64,
        gradient: &mut Gradient,
    ) -> f64 {
        let (joint, axis) = (self.parts.joint(id), axis as usize);
        let (child, spatial) =
            (&self.tree.nodes[self.parts.node(joint.bodies[1]) as usize], SPATIAL_AXES[axis]);
        let is_own = coupled >> axis & 1 == 0;
        if child.joint == Some(id)
            && is_own
            && child.free >> spatial & 1 != 0
            && (axis < DIM || child.is_hinged())
        {
            gradient.dofs.push((child.dof_of(spatial), factor));
            return if axis < DIM { child.offset.translation[axis] } else { child.angle };
        }
        self.axis_between_bodies(id, axis, coupled, factor, gradient)
    }

    /// Adds a wrench that a joint exerts between its nodes. One of the tree acts on its own degrees of freedom, and so
    /// counts in its load.
    fn add_across(&self, id: JointId, nodes: [u32; 2], wrench: Spatial, gradient: &mut Gradient) {
        let child = &self.tree.nodes[nodes[1] as usize];
        if child.joint == Some(id) {
            gradient
                .dofs
                .extend(child.dofs().map(|dof| (dof as u32, self.tree.dofs[dof].twist.dot(&wrench))));
        } else {
            gradient.add_between(nodes, wrench);
        }
    }

    fn axis_between_bodies(
        &self,
        id: JointId,
        axis: usize,
        coupled: u8,
        factor: f64,
        gradient: &mut Gradient,
    ) -> f64 {
        let joint = self.parts.joint(id);
        let (nodes, frames) = self.frames(joint);
        let gap = lower(frames[1].translation - frames[0].translation);
        let (direction, value) = coordinate::<Real>(&Self::turns(&frames), gap.into(), axis, coupled);
        self.add_across(
            id,
            nodes,
            Self::wrench_along(direction, axis < DIM, frames[1].translation) * factor,
            gradient,
        );
        let is_periodic = axis >= DIM && coupled >> axis & 1 == 0;
        if is_periodic { unwrapped_finely(value, joint.angles[axis - DIM]) } else { value as f64 }
    }

    #[inline]
    pub fn coordinate(&self, coordinate: Coordinate, factor: f64, gradient: &mut Gradient) -> f64 {
        match coordinate {
            Coordinate::Axis(axis) => self.axis(axis, 0, factor, gradient),
            Coordinate::Tendon(slot) => self.tendon(self.parts.tendon(slot), factor, gradient),
        }
    }

    pub fn tendon(&self, tendon: &Tendon, factor: f64, gradient: &mut Gradient) -> f64 {
        let length = |term: &Term| match *term {
            Term::Axis { axis, coefficient } => {
                coefficient as f64 * self.axis(axis, 0, factor * coefficient as f64, gradient)
            }
            Term::Span { ends, wrap, coefficient } => {
                coefficient as f64 * self.span(ends, wrap.as_ref(), factor * coefficient as f64, gradient)
            }
        };
        tendon.terms.iter().map(length).sum()
    }

    pub fn locate(&self, at: BodyPoint) -> (u32, DVec3) {
        let node = self.parts.node(at.body);
        (node, self.tree.nodes[node as usize].pose * lift(at.point))
    }

    pub fn span(
        &self,
        ends: [BodyPoint; 2],
        obstacle: Option<&Wrap>,
        factor: f64,
        gradient: &mut Gradient,
    ) -> f64 {
        let [from, to] = ends.map(|end| self.locate(end));
        let mut pull = |from: (u32, DVec3), to: (u32, DVec3)| {
            gradient.add_between(
                [from.0, to.0],
                Spatial::force((to.1 - from.1).normalize_or_zero() * factor, to.1),
            );
        };
        if let Some(obstacle) = obstacle {
            let node = self.parts.node(obstacle.body);
            let pose = self.tree.nodes[node as usize].pose * lift_pose(&obstacle.pose);
            let local = |point| pose.inverse_transform_point(point);
            let side = obstacle.side.map(|side| local(self.locate(side).1));
            if let Some(path) =
                wrap([local(from.1), local(to.1)], obstacle.radius as f64, obstacle.is_cylinder, side)
            {
                pull(from, (node, pose * path.touches[0]));
                pull((node, pose * path.touches[1]), to);
                return path.length;
            }
        }
        pull(from, to);
        from.1.distance(to.1)
    }

    /// Its error. `gradient` must be empty.
    pub fn coupling(&self, coupling: &Coupling, gradient: &mut Gradient) -> f64 {
        let (mut target, mut slope) = (0.0, 0.0);
        let x = coupling
            .leader
            .map_or(0.0, |leader| self.coordinate(leader, 1.0, gradient) - coupling.origins[1] as f64);
        for &coefficient in coupling.polynomial.iter().rev() {
            (target, slope) = (target * x + coefficient as f64, slope * x + target);
        }
        gradient.scale(-slope);
        self.coordinate(coupling.follower, 1.0, gradient) - coupling.origins[0] as f64 - target
    }

    #[inline]
    pub fn transmission(&self, transmission: &Transmission, gradient: &mut Gradient) -> f64 {
        match *transmission {
            Transmission::Coordinate { coordinate, gear, offset } => {
                gear as f64 * (self.coordinate(coordinate, gear as f64, gradient) + offset as f64)
            }
            Transmission::Turn { joint, axis, is_in_parent } => {
                let ((nodes, frames), axis) = (self.frames(self.parts.joint(joint)), lift_angular(axis));
                self.add_across(
                    joint,
                    nodes,
                    Spatial::torque(frames[usize::from(!is_in_parent)].rotation * axis),
                    gradient,
                );
                turn_angle(frames[0].rotation.inverse() * frames[1].rotation).dot(axis)
            }
            Transmission::Thrust { at, force, torque, is_in_world } => {
                let (node, point) = self.locate(at);
                let turned = |value, is_in_world| {
                    if is_in_world { value } else { self.tree.nodes[node as usize].pose.rotation * value }
                };
                let wrench = Spatial::force(turned(lift(force), is_in_world[0]), point)
                    + Spatial::torque(turned(lift_angular(torque), is_in_world[1]));
                gradient.wrenches.push((node, wrench));
                0.0
            }
        }
    }
}
