//! The C records of events, pairs and contacts.

use crate::capi::prelude::*;
use crate::capi::query::RX_NO_PART;
use crate::collider::ColliderHandle;
use crate::narrow_phase::{
    CollisionEvent, ContactForceEvent, ContactPair, ContactReport, HitEvent, IntersectionPair,
    ManifoldReport, SolverContact,
};

/// Collision event flag: one of the colliders is a sensor.
pub const RX_COLLISION_EVENT_SENSOR: u32 = 1;
/// Collision event flag: they stopped touching because one was removed or disabled.
pub const RX_COLLISION_EVENT_REMOVED: u32 = 2;

/// Two colliders started or stopped touching. The handle of one that was removed is stale.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxCollisionEvent {
    pub collider1: RxColliderHandle,
    pub collider2: RxColliderHandle,
    /// 0 for a stop.
    pub started: RxBool,
    /// RX_COLLISION_EVENT_* bits.
    pub flags: u32,
}

/// A collision event with the user data that its colliders had then, even if they have been removed.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxCollisionEventWithUserData {
    pub event: RxCollisionEvent,
    pub user_data1: RxUserData,
    pub user_data2: RxUserData,
}

/// One solid collider struck another. collider1 has the lower index. All is in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxHitEvent {
    pub collider1: RxColliderHandle,
    pub collider2: RxColliderHandle,
    /// The colliders' own.
    pub user_data1: RxUserData,
    pub user_data2: RxUserData,
    /// Midway between the surfaces. Several points are averaged by their impulses.
    pub point: RxVector,
    /// From 1 to 2.
    pub normal: RxVector,
    /// Along the normal, just before the hit. It is positive.
    pub approach_speed: RxReal,
    /// On collider2 along the normal, the bounce included.
    pub impulse: RxReal,
}

/// The part of each collider that an event was on, as from rxCollider_PartAtPoint.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxPartPair {
    pub part1: u32,
    pub part2: u32,
}

/// A contact force above its threshold. Forces act on collider2 along the normals, in the world's frame,
/// averaged over the step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxContactForceEvent {
    pub collider1: RxColliderHandle,
    pub collider2: RxColliderHandle,
    pub total_force: RxVector,
    /// The sum of the sizes, which may exceed the size of the sum.
    pub total_force_magnitude: RxReal,
    pub max_force_direction: RxVector,
    /// At the contact point that bears the most.
    pub max_force_magnitude: RxReal,
    /// 1 in the first of a run of such steps.
    pub started: RxBool,
}

/// Two solid colliders whose bounds are close. collider1 has the lower index. Impulses acted on collider2
/// along the normals over the last step, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxContactPair {
    pub collider1: RxColliderHandle,
    pub collider2: RxColliderHandle,
    /// Whether they have a solver contact.
    pub has_any_active_contact: RxBool,
    pub total_impulse: RxVector,
    /// The sum of the sizes, which may exceed the size of the sum.
    pub total_impulse_magnitude: RxReal,
    /// Of the manifold that bore the most.
    pub max_impulse: RxReal,
    pub max_impulse_direction: RxVector,
}

/// A contact pair, if `found` is 1.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxOptionalContactPair {
    pub pair: RxContactPair,
    pub found: RxBool,
}

/// Two colliders whose bounds are close, of which one or both are sensors.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxIntersectionPair {
    pub collider1: RxColliderHandle,
    pub collider2: RxColliderHandle,
    /// Whether the shapes overlap.
    pub intersecting: RxBool,
}

/// An intersection pair, if `found` is 1.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxOptionalIntersectionPair {
    pub pair: RxIntersectionPair,
    pub found: RxBool,
}

/// Contact points that share a normal. Side 1 is the collider with the lower index.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxContactManifold {
    /// Out of collider 1, in its frame.
    pub local_n1: RxVector,
    /// Out of collider 2, in its frame.
    pub local_n2: RxVector,
    /// From 1 to 2, in the world's frame.
    pub normal: RxVector,
    /// A part of a composite shape that touches, or else 0. One manifold may span several level parts.
    pub subshape1: u32,
    pub subshape2: u32,
    pub num_points: usize,
    /// The points that reach the solver.
    pub num_solver_contacts: usize,
    /// What the modification hooks left there.
    pub user_data: u32,
}

/// Where two colliders touch. Side 1 is the collider with the lower index.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxContactPoint {
    pub manifold_index: usize,
    /// On collider 1, in its frame.
    pub local_p1: RxVector,
    /// On collider 2, in its frame.
    pub local_p2: RxVector,
    /// From 1 to 2, in the world's frame.
    pub normal: RxVector,
    /// Negative where the shapes overlap.
    pub distance: RxReal,
    /// Along the normal, over the last step.
    pub impulse: RxReal,
    /// Of friction, along the surface.
    #[cfg(feature = "dim2")]
    pub tangent_impulse: [RxReal; 1],
    /// Of friction, along two directions in the surface.
    #[cfg(feature = "dim3")]
    pub tangent_impulse: [RxReal; 2],
}

/// A contact as the solver sees it, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSolverContact {
    pub point1: RxVector,
    pub point2: RxVector,
    /// The gap less the contact skins, negative for an overlap.
    pub distance: RxReal,
    /// Friction drives the velocity of side 2, less that of side 1, towards this.
    pub tangent_velocity: RxVector,
}

pub fn handles(world: *const RxWorld, colliders: [ColliderHandle; 2]) -> [RxColliderHandle; 2] {
    colliders.map(|collider| RxColliderHandle::new(world.cast_mut(), collider))
}

impl RxCollisionEventWithUserData {
    pub(super) fn new(world: *const RxWorld, event: CollisionEvent) -> Self {
        let [user_data1, user_data2] = event.user_data.map(Into::into);
        Self { event: RxCollisionEvent::new(world, event), user_data1, user_data2 }
    }
}

impl From<[Option<u32>; 2]> for RxPartPair {
    fn from(parts: [Option<u32>; 2]) -> Self {
        let [part1, part2] = parts.map(|part| part.unwrap_or(RX_NO_PART));
        Self { part1, part2 }
    }
}

impl RxHitEvent {
    pub(super) fn new(world: *const RxWorld, event: HitEvent) -> Self {
        let [collider1, collider2] = handles(world, event.colliders);
        let [user_data1, user_data2] = event.user_data.map(Into::into);
        Self {
            collider1,
            collider2,
            user_data1,
            user_data2,
            point: event.point.into(),
            normal: event.normal.into(),
            approach_speed: event.approach_speed,
            impulse: event.impulse,
        }
    }
}

impl RxCollisionEvent {
    pub(super) fn new(world: *const RxWorld, event: CollisionEvent) -> Self {
        let [collider1, collider2] = handles(world, event.colliders);
        Self {
            collider1,
            collider2,
            started: event.started.into(),
            flags: u32::from(event.sensor) * RX_COLLISION_EVENT_SENSOR
                + u32::from(event.removed) * RX_COLLISION_EVENT_REMOVED,
        }
    }
}

impl RxContactForceEvent {
    pub(super) fn new(world: *const RxWorld, event: ContactForceEvent) -> Self {
        let [collider1, collider2] = handles(world, event.colliders);
        Self {
            collider1,
            collider2,
            total_force: event.total_force.into(),
            total_force_magnitude: event.total_force_magnitude,
            max_force_direction: event.max_force_direction.into(),
            max_force_magnitude: event.max_force_magnitude,
            started: event.started.into(),
        }
    }
}

impl RxContactPair {
    pub(super) fn new(world: *const RxWorld, pair: ContactPair) -> Self {
        let [collider1, collider2] = handles(world, pair.colliders);
        Self {
            collider1,
            collider2,
            has_any_active_contact: pair.has_any_active_contact.into(),
            total_impulse: pair.total_impulse.into(),
            total_impulse_magnitude: pair.total_impulse_magnitude,
            max_impulse: pair.max_impulse,
            max_impulse_direction: pair.max_impulse_direction.into(),
        }
    }
}

impl RxIntersectionPair {
    pub(super) fn new(world: *const RxWorld, pair: IntersectionPair) -> Self {
        let [collider1, collider2] = handles(world, pair.colliders);
        Self { collider1, collider2, intersecting: pair.intersecting.into() }
    }
}

impl From<ManifoldReport> for RxContactManifold {
    fn from(manifold: ManifoldReport) -> Self {
        Self {
            local_n1: manifold.local_normals[0].into(),
            local_n2: manifold.local_normals[1].into(),
            normal: manifold.normal.into(),
            subshape1: manifold.subshapes[0],
            subshape2: manifold.subshapes[1],
            num_points: manifold.num_points,
            num_solver_contacts: manifold.num_solver_contacts,
            user_data: manifold.user_data,
        }
    }
}

impl From<ContactReport> for RxContactPoint {
    fn from(contact: ContactReport) -> Self {
        Self {
            manifold_index: contact.manifold_index,
            local_p1: contact.local_points[0].into(),
            local_p2: contact.local_points[1].into(),
            normal: contact.normal.into(),
            distance: contact.distance,
            impulse: contact.impulse,
            tangent_impulse: contact.tangent_impulse,
        }
    }
}

impl From<SolverContact> for RxSolverContact {
    fn from(contact: SolverContact) -> Self {
        Self {
            point1: contact.point1.into(),
            point2: contact.point2.into(),
            distance: contact.distance,
            tangent_velocity: contact.tangent_velocity.into(),
        }
    }
}

impl From<RxSolverContact> for SolverContact {
    fn from(contact: RxSolverContact) -> Self {
        Self {
            point1: contact.point1.into(),
            point2: contact.point2.into(),
            distance: contact.distance,
            tangent_velocity: contact.tangent_velocity.into(),
        }
    }
}
