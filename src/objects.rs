//! The bodies, colliders and joints of a world, with the index: all that a query or a callback can see.

use crate::arena::{Arena, Handle};
use crate::body::{Body, BodyHandle, StepLoads};
use crate::collider::{Collider, ColliderHandle, ColliderIndex, Margins};
use crate::error::{Error, ErrorKind, Result};
use crate::joint::{Joint, JointHandle, JointId, Joints};
use crate::math::{self, Extremes, MassProperties, Real, Vector};
use crate::reuse::reusing_clone;

pub struct Objects {
    pub bodies: Arena<Body>,
    pub colliders: Arena<Collider>,
    pub joints: Joints,
    pub index: ColliderIndex,
    pub step_loads: StepLoads,
}

reusing_clone!(Objects { bodies, colliders, joints, index, step_loads });

/// A fixed body with more colliders than this keeps no mass, so that editing one need not weigh them all.
const MOST_WEIGHED_WHEN_FIXED: usize = 64;

#[cold]
fn stale<T>(handle: Handle<T>, kind: &str) -> Error {
    Error::new(ErrorKind::InvalidHandle, "handle", format_args!("({handle:?}) names no {kind} in this world"))
}

impl Objects {
    pub(crate) fn new(margins: Margins) -> Self {
        Self {
            bodies: Arena::default(),
            colliders: Arena::default(),
            joints: Joints::default(),
            index: ColliderIndex::new(margins),
            step_loads: StepLoads::default(),
        }
    }

    #[inline]
    pub fn body(&self, handle: BodyHandle) -> Result<&Body> {
        self.bodies.get(handle).ok_or_else(|| stale(handle, "rigid body"))
    }

    #[inline]
    pub fn collider(&self, handle: ColliderHandle) -> Result<&Collider> {
        self.colliders.get(handle).ok_or_else(|| stale(handle, "collider"))
    }

    #[inline]
    pub fn joint(&self, handle: JointHandle) -> Result<&Joint> {
        self.joints.impulse.get(handle).ok_or_else(|| stale(handle, "impulse joint"))
    }

    /// The multibody joint whose child this is.
    pub fn link_id(&self, child: BodyHandle) -> Result<JointId> {
        let id = self.joints.link_id(child.slot).filter(|_| self.bodies.contains(child));
        id.ok_or_else(|| stale(child, "multibody joint"))
    }

    #[inline]
    pub fn parent(&self, collider: &Collider) -> Option<&Body> {
        self.bodies.at(collider.parent)
    }

    #[inline]
    pub fn parent_handle(&self, collider: &Collider) -> Option<BodyHandle> {
        collider.parent_slot().map(|slot| self.bodies.handle(slot))
    }

    /// Brings the index up to date with the collider's pose, shape and skin.
    pub(crate) fn refit(&mut self, slot: u32) {
        let velocity = self.parent(&self.colliders[slot]).map_or(Vector::ZERO, |body| body.linvel);
        self.index.refit(slot, &mut self.colliders[slot], velocity);
    }

    /// Copies what a collider keeps of its parent, and lists it in the index, where it must not be yet.
    pub(crate) fn enlist(&mut self, slot: u32) {
        let collider = &mut self.colliders[slot];
        let parent = self.bodies.at(collider.parent);
        collider.body_type = parent.map_or(crate::body::BodyType::Fixed, |body| body.body_type);
        collider.active = collider.enabled && parent.is_none_or(|body| body.enabled);
        collider.all_tags = collider.tags | parent.map_or(0, |body| body.tags);
        self.index.insert(slot, collider, parent.map_or(Vector::ZERO, |body| body.linvel));
    }

    /// Lists a collider anew after a change that may have moved it to another layer of the index.
    pub(crate) fn reenlist(&mut self, slot: u32) {
        self.index.remove(slot, self.colliders[slot].layer());
        self.enlist(slot);
    }

    /// Adds the mass of the body's newest collider, without a pass over the others.
    pub(crate) fn add_mass(&mut self, body: u32, collider: u32) {
        let collider = &self.colliders[collider];
        if collider.enabled && self.keeps_mass(body) {
            let share = collider.mass_properties().transform_by(&collider.local_pose);
            self.bodies[body].collider_mass = math::combined_mass(self.bodies[body].collider_mass, share);
        }
        self.total_mass(body);
    }

    pub(crate) fn recompute_mass(&mut self, body: u32) {
        if self.keeps_mass(body) {
            self.bodies[body].collider_mass = self.sum_over_colliders(body, Collider::mass_properties);
        }
        self.total_mass(body);
    }

    /// If not, the simulation sees it as massless, with its centre at its origin.
    #[inline]
    pub(crate) fn keeps_mass(&self, slot: u32) -> bool {
        let body = &self.bodies[slot];
        !body.body_type.is_fixed() || body.colliders.len() <= MOST_WEIGHED_WHEN_FIXED
    }

    /// What the user is told, also of a body that keeps no mass.
    #[inline]
    pub fn mass_properties(&self, handle: BodyHandle) -> Result<MassProperties> {
        let kept = &self.body(handle)?.mass_properties;
        Ok(if self.keeps_mass(handle.slot) { *kept } else { self.weigh(handle.slot) })
    }

    #[inline]
    pub fn center_of_mass(&self, handle: BodyHandle) -> Result<Vector> {
        let Body { pose, center_of_mass, .. } = self.body(handle)?;
        Ok(if self.keeps_mass(handle.slot) {
            *center_of_mass
        } else {
            *pose * self.weigh(handle.slot).local_com
        })
    }

    #[cold]
    fn weigh(&self, slot: u32) -> MassProperties {
        self.with_additional_mass(slot, self.sum_over_colliders(slot, Collider::mass_properties))
    }

    fn with_additional_mass(&self, slot: u32, colliders: MassProperties) -> MassProperties {
        let shapes = || self.sum_over_colliders(slot, |collider| collider.shape.mass_properties(1.0));
        self.bodies[slot].additional_mass.added_to(colliders, shapes)
    }

    fn enabled_colliders(&self, body: u32) -> impl Iterator<Item = &Collider> {
        self.bodies[body]
            .colliders
            .iter()
            .map(|&slot| &self.colliders[slot])
            .filter(|collider| collider.enabled)
    }

    fn sum_over_colliders(&self, body: u32, share: impl Fn(&Collider) -> MassProperties) -> MassProperties {
        let shares =
            self.enabled_colliders(body).map(|collider| share(collider).transform_by(&collider.local_pose));
        shares.fold(MassProperties::default(), math::combined_mass)
    }

    fn total_mass(&mut self, slot: u32) {
        let body = &self.bodies[slot];
        let total = self.keeps_mass(slot).then(|| self.with_additional_mass(slot, body.collider_mass));
        let total = total.unwrap_or_default();
        let reach = if body.body_type.is_dynamic() {
            self.enabled_colliders(slot)
                .map(|collider| collider.local_pose.translation.distance(total.local_com) + collider.reach)
                .fold(0.0, Real::greater)
        } else {
            0.0
        };
        let body = &mut self.bodies[slot];
        body.mass_properties = total;
        body.reach = reach;
        body.center_of_mass = body.pose * total.local_com;
    }
}
