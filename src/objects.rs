//! The bodies, colliders and joints of a world, with the spatial index: all that a query or a callback can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::arena::{Arena, Handle, NO_SLOT};
use crate::body::{Body, BodyHandle, MassSum, StepLoads};
use crate::codec::ensure;
use crate::collider::{Collider, ColliderHandle, ColliderIndex, GroupTest, Groups, Margins};
use crate::error::{Error, ErrorKind, Result};
use crate::history::{History, Moment};
use crate::joint::{Joint, JointEdge, JointHandle, JointId, Joints};
use crate::math::{self, Extremes, MassProperties, Real, Vector};
use crate::robotics::Robotics;
use crate::soft::{SoftBody, SoftHandle};

pub struct Objects {
    pub bodies: Arena<Body>,
    pub colliders: Arena<Collider>,
    pub joints: Joints,
    pub robotics: Robotics,
    pub soft_bodies: Arena<SoftBody>,
    pub index: ColliderIndex,
    pub step_loads: StepLoads,
    /// By body slot: incremental mass sums, for the non-fixed bodies with over `MAX_RESUMMED_COLLIDERS` colliders.
    pub(crate) mass_sums: BTreeMap<u32, Arc<MassSum>>,
    pub history: History,
    /// Set if these are the objects of a past moment. Their own index is then empty.
    pub past: Option<Arc<Moment>>,
}

/// Up to this many colliders, an edit sums a body's mass from scratch. Above it, a fixed body stores no mass, and
/// any other body keeps a [`MassSum`].
const MAX_RESUMMED_COLLIDERS: usize = 64;

#[cold]
fn stale_handle<T>(handle: Handle<T>, kind: &str) -> Error {
    Error::new(ErrorKind::InvalidHandle, "handle", format_args!("({handle:?}) names no {kind} in this world"))
}

impl Objects {
    /// The slot of the soft body whose proxy has this collider.
    pub fn soft_body_of(&self, collider: u32) -> Option<u32> {
        Some(self.parent(&self.colliders[collider])?.soft_body).filter(|&slot| slot != crate::arena::NO_SLOT)
    }

    pub(crate) fn new(margins: Margins) -> Self {
        Self {
            bodies: Arena::default(),
            colliders: Arena::default(),
            joints: Joints::default(),
            robotics: Robotics::default(),
            soft_bodies: Arena::default(),
            index: ColliderIndex::new(margins),
            step_loads: StepLoads::default(),
            mass_sums: BTreeMap::new(),
            history: History::default(),
            past: None,
        }
    }

    #[inline]
    pub fn body(&self, handle: BodyHandle) -> Result<&Body> {
        self.bodies.get(handle).ok_or_else(|| stale_handle(handle, "rigid body"))
    }

    #[inline]
    pub fn collider(&self, handle: ColliderHandle) -> Result<&Collider> {
        self.colliders.get(handle).ok_or_else(|| stale_handle(handle, "collider"))
    }

    #[inline]
    pub fn soft_body(&self, handle: SoftHandle) -> Result<&SoftBody> {
        self.soft_bodies.get(handle).ok_or_else(|| stale_handle(handle, "soft body"))
    }

    #[inline]
    pub fn joint(&self, handle: JointHandle) -> Result<&Joint> {
        self.joints.impulse.get(handle).ok_or_else(|| stale_handle(handle, "impulse joint"))
    }

    /// The multibody joint that joins `child` to its parent.
    pub fn link_id(&self, child: BodyHandle) -> Result<JointId> {
        let id = self.joints.link_id(child.slot).filter(|_| self.bodies.contains(child));
        id.ok_or_else(|| stale_handle(child, "multibody joint"))
    }

    #[inline]
    pub fn parent(&self, collider: &Collider) -> Option<&Body> {
        self.bodies.at(collider.parent)
    }

    #[inline]
    pub fn parent_handle(&self, collider: &Collider) -> Option<BodyHandle> {
        collider.parent_slot().map(|slot| self.bodies.handle(slot))
    }

    /// Whether a joint with its contacts off joins the colliders' bodies. A soft body's mesh counts as being on each of
    /// its proxies.
    #[inline]
    pub fn joint_forbids_contact(&self, a: &Collider, b: &Collider) -> bool {
        if !(a.is_soft_mesh | b.is_soft_mesh) {
            return self.joints.forbids_contact(a.parent, b.parent);
        }
        let bodies_of = |collider: &Collider| {
            let soft_body = self.parent(collider).filter(|_| collider.is_soft_mesh);
            let clusters =
                soft_body.and_then(|proxy| self.soft_bodies.at(proxy.soft_body)).map(SoftBody::live_clusters);
            clusters.into_iter().flatten().map(|(_, cluster)| cluster.proxy).chain([collider.parent])
        };
        bodies_of(a).any(|first| bodies_of(b).any(|second| self.joints.forbids_contact(first, second)))
    }

    /// A robot's masks may leave out one of memberships and filter, since one side's consent is enough among robots.
    /// Against a collider that needs both, they count together as each.
    #[inline]
    pub fn groups_allow(&self, a: &Collider, b: &Collider) -> bool {
        let widened = |collider: &Collider| {
            let (own @ Groups { memberships, filter, test }, is_robot) =
                (collider.collision_groups, self.robotics.link(collider.parent).is_some());
            let both = memberships | filter;
            if is_robot && test == GroupTest::Or {
                Groups { memberships: both, filter: both, test }
            } else {
                own
            }
        };
        a.collision_groups.allow(b.collision_groups)
            || a.collision_groups.test != b.collision_groups.test && widened(a).allow(widened(b))
    }

    /// The friction of two colliders that a robot's file makes a pair of.
    #[inline]
    pub fn paired_friction(&self, a: &Collider, b: &Collider) -> Option<Real> {
        if self.robotics.is_unused() {
            return None;
        }
        let (own, other) = (&a.surface.as_ref()?.traits, &b.surface.as_ref()?.traits);
        own.pairs.iter().find(|pair| other.pairs.contains(pair)).map(|pair| pair.1)
    }

    /// Whether the body in `slot` is a proxy that follows a single point, and so cannot turn or resist turning.
    pub(crate) fn is_point_proxy(&self, slot: u32) -> bool {
        let Some(body) = self.bodies.at(slot).filter(|body| body.is_proxy()) else { return false };
        if body.mass_properties.inv_mass > 0.0 {
            return body.mass_properties.inv_principal_inertia == math::ANG_ZERO;
        }
        let mut clusters = self.soft_bodies[body.soft_body].live_clusters();
        clusters.any(|(_, cluster)| cluster.proxy == slot && cluster.particles.len() == 1)
    }

    /// Checks what the soft bodies say of their proxies and of their meshes' colliders.
    pub(crate) fn check_soft_links(&self) -> Result<()> {
        for (handle, soft_body) in self.soft_bodies.iter() {
            for (_, cluster) in soft_body.live_clusters() {
                let is_proxy = |body: &Body| {
                    body.soft_body == handle.slot
                        && body.body_type.is_dynamic()
                        && body.enabled == soft_body.enabled
                };
                ensure(self.bodies.at(cluster.proxy).is_some_and(is_proxy), "a cluster", "has no proxy")?;
                let is_mesh = |collider: &Collider| collider.is_soft_mesh && collider.parent == cluster.proxy;
                for mesh in cluster.meshes.iter().flatten().filter(|mesh| mesh.collider != NO_SLOT) {
                    let is_linked = self.colliders.at(mesh.collider).is_some_and(is_mesh);
                    ensure(is_linked, "a mesh's collider", "is not on its cluster's proxy")?;
                    let (collider, sizes) = (
                        &self.colliders[mesh.collider],
                        [mesh.vertices.len(), mesh.indices.len(), mesh.arity],
                    );
                    let is_alike = collider.centered && collider.shape.deforming_sizes() == Some(sizes);
                    ensure(is_alike, "a mesh's collider", "does not have its shape")?;
                }
            }
        }
        Ok(())
    }

    /// Keeps, for checkpoints and past ticks, all that the solver's workers may write of these bodies and joints.
    pub(crate) fn preserve_solved(&mut self, bodies: &[u32], joints: &[JointEdge]) {
        if !self.bodies.is_journaling() {
            return;
        }
        for &slot in bodies {
            self.bodies.preserve(slot);
            let body = self.bodies.at(slot).expect("a live body");
            body.colliders.iter().for_each(|&collider| self.colliders.preserve(collider));
            if body.is_proxy() {
                self.soft_bodies.preserve(body.soft_body);
            }
            self.robotics.preserve(slot);
        }
        for &JointEdge { id, .. } in joints {
            if id.is_link() {
                self.joints.links.preserve(id.slot())
            } else {
                self.joints.impulse.preserve(id.slot())
            }
        }
    }

    /// Brings the index up to date with the collider's pose, shape and skin.
    pub(crate) fn refit(&mut self, slot: u32) {
        let velocity = self.parent(&self.colliders[slot]).map_or(Vector::ZERO, |body| body.linvel);
        self.index.refit(slot, &mut self.colliders[slot], velocity);
    }

    /// Refreshes the fields that a collider caches from its parent, and inserts it in the index. It must not be
    /// there yet.
    pub(crate) fn add_to_index(&mut self, slot: u32) {
        let collider = &mut self.colliders[slot];
        let parent = self.bodies.at(collider.parent);
        collider.body_type = parent.map_or(crate::body::BodyType::Fixed, |body| body.body_type);
        collider.active = collider.enabled && parent.is_none_or(|body| body.enabled);
        collider.has_siblings = parent.is_some_and(|body| body.colliders.iter().any(|&other| other != slot));
        collider.all_tags = collider.tags | parent.map_or(0, |body| body.tags);
        self.index.insert(slot, collider, parent.map_or(Vector::ZERO, |body| body.linvel));
    }

    /// Reinserts a collider after a change that may have moved it to another layer of the index.
    pub(crate) fn reinsert_in_index(&mut self, slot: u32) {
        self.index.remove(slot, self.colliders[slot].layer());
        self.add_to_index(slot);
    }

    /// Updates the body's mass after its collider `slot` was added, edited or removed.
    pub(crate) fn update_mass(&mut self, body: u32, slot: u32) {
        let list = &self.bodies[body].colliders;
        if let Some(&first) = list.first() {
            self.colliders[first].has_siblings = list.len() > 1;
        }
        match self.mass_sums.get_mut(&body).filter(|_| list.len() > MAX_RESUMMED_COLLIDERS) {
            Some(sum) => Arc::make_mut(sum).set(slot, self.colliders.at(slot).and_then(mass_terms)),
            None => return self.recompute_mass(body),
        }
        self.update_total_mass(body);
    }

    /// A faster `update_mass` for a new collider, which must be the last in the body's list.
    pub(crate) fn add_mass(&mut self, body: u32, slot: u32) {
        let (list, collider) = (&self.bodies[body].colliders, &self.colliders[slot]);
        if list.len() <= 2 || list.len() > MAX_RESUMMED_COLLIDERS {
            return self.update_mass(body, slot);
        }
        if collider.enabled {
            let share = collider.mass_properties().transform_by(&collider.local_pose);
            self.bodies[body].collider_mass = math::combined_mass(self.bodies[body].collider_mass, share);
        }
        self.update_total_mass(body);
    }

    pub(crate) fn recompute_mass(&mut self, body: u32) {
        self.mass_sums.remove(&body);
        let list = &self.bodies[body].colliders;
        if list.len() <= MAX_RESUMMED_COLLIDERS {
            self.bodies[body].collider_mass = self.sum_over_colliders(body, Collider::mass_properties);
        } else if self.keeps_mass(body) {
            let mut sum = MassSum::default();
            list.iter().for_each(|&slot| sum.set(slot, mass_terms(&self.colliders[slot])));
            self.mass_sums.insert(body, Arc::new(sum));
        }
        self.update_total_mass(body);
    }

    /// Recomputes the reach of each body whose `MassSum` has changed. Only a step reads a reach, so this runs
    /// before one.
    pub(crate) fn measure_edited_reaches(&mut self) {
        let mut sums = std::mem::take(&mut self.mass_sums);
        for (&slot, sum) in &mut sums {
            if sum.is_edited {
                Arc::make_mut(sum).is_edited = false;
                self.measure_reach(slot);
            }
        }
        self.mass_sums = sums;
    }

    /// Has the body's reach, and what is kept along with it, measured before the next step.
    pub(crate) fn update_reach(&mut self, slot: u32) {
        match self.mass_sums.get_mut(&slot) {
            Some(sum) => Arc::make_mut(sum).is_edited = true,
            None => self.measure_reach(slot),
        }
    }

    /// Whether the body stores its mass. If not, the simulation sees it as massless, with its centre at its origin.
    #[inline]
    pub(crate) fn keeps_mass(&self, slot: u32) -> bool {
        let body = &self.bodies[slot];
        !body.body_type.is_fixed() || body.colliders.len() <= MAX_RESUMMED_COLLIDERS
    }

    /// The mass properties reported to the user. They are computed on demand for a body that stores none.
    #[inline]
    pub fn mass_properties(&self, handle: BodyHandle) -> Result<MassProperties> {
        let kept = &self.body(handle)?.mass_properties;
        Ok(if self.keeps_mass(handle.slot) { *kept } else { self.compute_mass_properties(handle.slot) })
    }

    #[inline]
    pub fn center_of_mass(&self, handle: BodyHandle) -> Result<Vector> {
        let Body { pose, center_of_mass, .. } = self.body(handle)?;
        Ok(if self.keeps_mass(handle.slot) {
            *center_of_mass
        } else {
            *pose * self.compute_mass_properties(handle.slot).local_com
        })
    }

    #[cold]
    fn compute_mass_properties(&self, slot: u32) -> MassProperties {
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

    fn update_total_mass(&mut self, slot: u32) {
        let (body, sum) = (&self.bodies[slot], self.mass_sums.get(&slot));
        let total = match sum {
            // A proxy has its particles' mass, to which colliders add nothing.
            _ if body.is_proxy() => body.additional_mass.added_to(Default::default(), Default::default),
            Some(sum) => body.additional_mass.added_to(sum.total(), || sum.total_of_massless()),
            None if self.keeps_mass(slot) => self.with_additional_mass(slot, body.collider_mass),
            None => MassProperties::default(),
        };
        let body = &mut self.bodies[slot];
        body.mass_properties = total;
        body.center_of_mass = body.pose * total.local_com;
        if sum.is_none() {
            self.measure_reach(slot);
        }
    }

    pub(crate) fn measure_reach(&mut self, slot: u32) {
        let body = &self.bodies[slot];
        let center = body.mass_properties.local_com;
        let (mut reach, mut slow_travel): (Real, Real) = (0.0, 0.0);
        if body.body_type.is_dynamic() {
            slow_travel = Real::MAX;
            for collider in self.enabled_colliders(slot) {
                reach = reach.greater(collider.local_pose.translation.distance(center) + collider.reach);
                // What bounces needs a speculative contact at a far lower speed.
                let is_bouncy = collider.material.restitution > 0.0;
                slow_travel = slow_travel.lesser(if is_bouncy { 0.0 } else { collider.thickness() });
            }
        }
        let body = &mut self.bodies[slot];
        (body.reach, body.slow_travel) = (reach, slow_travel);
    }
}

/// A collider's terms of a [`MassSum`], in its parent's frame: its own mass and, if that is zero, its shape's at
/// unit density. `None` if it is disabled.
fn mass_terms(collider: &Collider) -> Option<[MassProperties; 2]> {
    let own = collider.enabled.then(|| collider.mass_properties())?;
    let shape =
        if own.mass() > 0.0 { MassProperties::default() } else { collider.shape.mass_properties(1.0) };
    Some([own, shape].map(|share| share.transform_by(&collider.local_pose)))
}
