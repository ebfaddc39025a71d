//! Articulations: the trees of bodies that multibody joints form. Only the joints are stored, and a tree is derived
//! from them on demand. A joint *carries* its child when the joint's coordinates determine the child's pose.

mod aiming;
mod coordinates;
#[cfg_attr(feature = "dim2", path = "embed2.rs")]
#[cfg_attr(feature = "dim3", path = "embed3.rs")]
mod embed;
mod inverse_kinematics;
mod limbs;
mod pattern;
mod spatial;
mod tree;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;
use std::ops::Range;

pub use aiming::MoveTimes;
pub use coordinates::{Coordinates, PerAxis, linear_and_angular, per_axis};
pub use embed::*;
pub use inverse_kinematics::IkGoal;
pub use limbs::Limbs;
pub use pattern::{NO_DOF, Pattern};
pub use spatial::{Spatial, SpatialInertia, lift_pose, lower_pose, turn_angle, turn_by};
pub use tree::{Mount, Node, Tree, WORLD_NODE};

use crate::arena::Arena;
use crate::body::Body;
use crate::error::{self, Error, Result};
use crate::joint::{ALL_AXES, DOF, Joints, Link, axes_of};
use crate::math::{Pose, Real};
use crate::shape::MAX_EXTENT;

impl Joints {
    /// The body, its parent, and so on up to the root.
    pub fn path_to_root(&self, body: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(body), |&body| self.link(body).map(Link::parent))
    }

    pub fn child_links(&self, parent: u32) -> impl Iterator<Item = &Link> {
        let links = self.attached(parent).iter().filter(|end| end.id.is_link());
        links.map(|end| &self.links[end.id.slot()]).filter(move |link| link.parent() == parent)
    }

    /// The multibody joint whose coordinates determine this body's pose, if there is one.
    #[inline]
    pub fn carrier(&self, bodies: &Arena<Body>, child: u32) -> Option<&Link> {
        self.link(child).filter(|link| link.carries(bodies))
    }

    /// Appends the bodies that move with `top`, each after its parent.
    pub fn list_carried(&self, bodies: &Arena<Body>, top: u32, list: &mut Vec<u32>) {
        let (mut parent, mut next) = (Some(top), list.len());
        while let Some(body) = parent {
            list.extend(self.child_links(body).filter(|link| link.carries(bodies)).map(Link::child));
            (parent, next) = (list.get(next).copied(), next + 1);
        }
    }

    /// Checks that `child` can be joined to `parent` without getting a second parent or closing a loop.
    pub fn check_link(&self, parent: u32, child: u32) -> Result<()> {
        if self.link(child).is_some() {
            return Err(Error::invalid("body2", "already has a parent in a multibody"));
        }
        // The first test avoids the walk to the root when a chain grows at its tip.
        if self.child_links(child).next().is_some() && self.path_to_root(parent).any(|body| body == child) {
            let problem = "is the root of body1's multibody: close a loop with an impulse joint";
            return Err(Error::invalid("body2", problem));
        }
        Ok(())
    }
}

/// A body of a multibody, with its range in a generalized vector (one entry for each degree of freedom).
pub struct MultibodyMember {
    pub body: u32,
    /// The mask of the axes that have an entry.
    pub free: u8,
    pub first_dof: usize,
}

impl MultibodyMember {
    fn dof_range(&self) -> Range<usize> {
        self.first_dof..self.first_dof + self.free.count_ones() as usize
    }

    /// This body's entries of a generalized vector, by axis, with zeros on its other axes.
    pub fn gather(&self, list: &[Real]) -> PerAxis {
        let mut values = [0.0; DOF];
        axes_of(self.free).zip(&list[self.dof_range()]).for_each(|(axis, &value)| values[axis] = value);
        values
    }

    pub fn scatter(&self, values: PerAxis, list: &mut [Real]) {
        axes_of(self.free).zip(&mut list[self.dof_range()]).for_each(|(axis, value)| *value = values[axis]);
    }
}

/// The root, then the other bodies in the order in which their joints were inserted, but never before their
/// parents.
pub struct Multibody {
    pub members: Vec<MultibodyMember>,
    pub ndofs: usize,
}

impl Multibody {
    pub fn containing(joints: &Joints, bodies: &Arena<Body>, body: u32) -> Self {
        let root = joints.path_to_root(body).last().unwrap_or(body);
        // Programs written for Rapier count on any root being free until its first step.
        let is_new = joints.child_links(root).all(|link| link.serial >= joints.links_stepped);
        let mut next = Some((root, if is_new || bodies[root].body_type.is_dynamic() { ALL_AXES } else { 0 }));
        let (mut members, mut ndofs, mut waiting) = (Vec::new(), 0, BinaryHeap::new());
        while let Some((body, free)) = next {
            members.push(MultibodyMember { body, free, first_dof: ndofs });
            ndofs += free.count_ones() as usize;
            let entry =
                |link: &Link| Reverse((link.serial, link.child(), ALL_AXES & !link.joint.desc.locked));
            waiting.extend(joints.child_links(body).map(entry));
            next = waiting.pop().map(|Reverse((_, body, free))| (body, free));
        }
        Self { members, ndofs }
    }

    /// Checks that there is one number for each degree of freedom, and that none can overflow a pose.
    pub fn check_generalized(&self, argument: &'static str, list: &[Real]) -> Result<()> {
        if list.len() != self.ndofs {
            let problem = format_args!("must be the {} degrees of freedom, got {}", self.ndofs, list.len());
            return Err(Error::invalid("count", problem));
        }
        for (index, &value) in list.iter().enumerate() {
            error::finite(argument, value).map_err(|error| error.element(argument, index))?;
            if value.abs() > MAX_EXTENT {
                let problem = format_args!("must be within {MAX_EXTENT:e} of zero, got {value}");
                return Err(Error::invalid(argument, problem).element(argument, index));
            }
        }
        Ok(())
    }

    pub fn velocities(&self, joints: &Joints, bodies: &Arena<Body>) -> Vec<Real> {
        let mut list = vec![0.0; self.ndofs];
        for member in &self.members {
            let body = &bodies[member.body];
            let rates = joints.link(member.body).map(|link| link.rates(bodies));
            member.scatter(rates.unwrap_or(per_axis(body.linvel, body.angvel)), &mut list);
        }
        list
    }
}

/// Models a root as hanging from the world by a free joint at its centre of mass. Returns that joint's coordinates,
/// and the body's pose in frame 2.
pub fn root_coordinates(body: &Body) -> (Coordinates, Pose) {
    let offset = Pose::from_parts(body.center_of_mass, body.pose.rotation);
    let back = Pose::from_parts(-body.mass_properties.local_com, Pose::IDENTITY.rotation);
    (Coordinates { offset, locked: 0 }, back)
}
