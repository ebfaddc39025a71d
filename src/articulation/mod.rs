//! The trees that multibody joints make of bodies. Nothing is kept of them but the joints themselves.

mod coordinates;
mod inverse_kinematics;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;
use std::ops::Range;

pub use coordinates::{Coordinates, PerAxis, linear_and_angular, per_axis};
pub use inverse_kinematics::Goal;

use crate::arena::Arena;
use crate::body::Body;
use crate::error::{self, Error, Result};
use crate::joint::{ALL_AXES, DOF, Joints, Link, axes_of};
use crate::math::{Pose, Real};
use crate::shape::MAX_EXTENT;

impl Joints {
    /// The body, its parent, and so on up to the root.
    pub fn lineage(&self, body: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(body), |&body| self.link(body).map(Link::parent))
    }

    pub fn child_links(&self, parent: u32) -> impl Iterator<Item = &Link> {
        let links = self.attached(parent).iter().filter(|end| end.id.is_link());
        links.map(|end| &self.links[end.id.slot()]).filter(move |link| link.parent() == parent)
    }

    /// The joint that decides where this body is, if one does.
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

    /// Whether `child` could take `parent` without getting a second one or closing a loop.
    pub fn check_link(&self, parent: u32, child: u32) -> Result<()> {
        if self.link(child).is_some() {
            return Err(Error::invalid("body2", "already has a parent in a multibody"));
        }
        // The first test spares a chain that grows at its tip the walk to the root.
        if self.child_links(child).next().is_some() && self.lineage(parent).any(|body| body == child) {
            let problem = "is the root of body1's multibody: close a loop with an impulse joint";
            return Err(Error::invalid("body2", problem));
        }
        Ok(())
    }
}

/// A body of a multibody, with its share of a list that has one number for each degree of freedom.
pub struct Member {
    pub body: u32,
    /// The axes that have a number.
    pub free: u8,
    pub first: usize,
}

impl Member {
    fn places(&self) -> Range<usize> {
        self.first..self.first + self.free.count_ones() as usize
    }

    /// Its numbers from the list, with zeros on its other axes.
    pub fn pick(&self, list: &[Real]) -> PerAxis {
        let mut values = [0.0; DOF];
        axes_of(self.free).zip(&list[self.places()]).for_each(|(axis, &value)| values[axis] = value);
        values
    }

    pub fn put(&self, values: PerAxis, list: &mut [Real]) {
        axes_of(self.free).zip(&mut list[self.places()]).for_each(|(axis, value)| *value = values[axis]);
    }
}

/// The root, then the other bodies in the order in which their joints were inserted, but never before their
/// parents.
pub struct Multibody {
    pub members: Vec<Member>,
    pub ndofs: usize,
}

impl Multibody {
    pub fn around(joints: &Joints, bodies: &Arena<Body>, body: u32) -> Self {
        let root = joints.lineage(body).last().unwrap_or(body);
        // Programs written for Rapier count on any root being free until its first step.
        let is_new = joints.child_links(root).all(|link| link.serial >= joints.links_stepped);
        let mut next = Some((root, if is_new || bodies[root].body_type.is_dynamic() { ALL_AXES } else { 0 }));
        let (mut members, mut ndofs, mut waiting) = (Vec::new(), 0, BinaryHeap::new());
        while let Some((body, free)) = next {
            members.push(Member { body, free, first: ndofs });
            ndofs += free.count_ones() as usize;
            let entry =
                |link: &Link| Reverse((link.serial, link.child(), ALL_AXES & !link.joint.desc.locked));
            waiting.extend(joints.child_links(body).map(entry));
            next = waiting.pop().map(|Reverse((_, body, free))| (body, free));
        }
        Self { members, ndofs }
    }

    /// That there is one number for each degree of freedom, and that none can overflow a pose.
    pub fn check_list(&self, argument: &'static str, list: &[Real]) -> Result<()> {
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
            member.put(rates.unwrap_or(per_axis(body.linvel, body.angvel)), &mut list);
        }
        list
    }
}

/// A root as if a joint with no locks held its centre of mass to the world: that joint's coordinates, and the
/// body's frame as seen from frame 2.
pub fn root_coordinates(body: &Body) -> (Coordinates, Pose) {
    let offset = Pose::from_parts(body.center_of_mass, body.pose.rotation);
    let back = Pose::from_parts(-body.mass_properties.local_com, Pose::IDENTITY.rotation);
    (Coordinates { offset, locked: 0 }, back)
}
