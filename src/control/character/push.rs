//! What a character's collisions do to dynamic bodies.

use super::{Collision, Controller};
use crate::body::{Body, BodyHandle};
use crate::collider::{Collider, ColliderHandle};
use crate::contact::{self, AxisCache, Manifold, Request};
use crate::math::{self, Real, Vector};
use crate::objects::Objects;
use crate::query::Matcher;
use crate::shape::ShapeRef;

/// Hits on one collider whose normals have a cosine above this count as one push.
const MIN_SAME_PUSH_COSINE: Real = 0.9;

/// Where and which way a character presses on a dynamic body.
pub struct Push {
    pub body: BodyHandle,
    pub point: Vector,
    collider: ColliderHandle,
    direction: Vector,
    /// How far the character meant to go along `direction`.
    travel: Real,
}

impl Push {
    /// The impulse of an inelastic collision with a character of this mass, whose move took `dt`.
    pub fn impulse(&self, body: &Body, dt: Real, mass: Real) -> Vector {
        let Self { point, direction, travel, .. } = *self;
        let moment = math::cross(point - body.center_of_mass, direction);
        let inverse_effective_mass = (body.inverse_mass() * direction).dot(direction)
            + math::ang_dot(body.inverse_inertia() * moment, moment);
        let size = (travel / dt - body.velocity_at_point(point).dot(direction))
            / (inverse_effective_mass + 1.0 / mass);
        if size > 0.0 && size.is_finite() { direction * size } else { Vector::ZERO }
    }
}

#[derive(Default)]
pub(super) struct ManifoldScratch {
    scratch: contact::Scratch,
    manifolds: Vec<Manifold>,
}

impl Controller {
    /// Lists the last move's pushes on the colliders that still exist and match.
    pub fn collect_pushes(&mut self, objects: &Objects, matcher: &impl Matcher, shape: ShapeRef) {
        self.pushes.clear();
        for collision in &self.collisions {
            let (handle, direction) = (collision.found.collider, -collision.found.hit.normal1);
            let same_collider = || self.pushes.iter().filter(|push| push.collider == handle);
            if let Some(intended) = collision.intended
                && let Some(collider) = objects.colliders.get(handle)
                && let Some(body) = objects.parent_handle(collider)
                && collider.active
                && collider.body_type.is_dynamic()
                && same_collider().all(|push| push.direction.dot(direction) <= MIN_SAME_PUSH_COSINE)
                && matcher.admits(objects, handle.slot)
                && (same_collider().next().is_some() || matcher.confirms(objects, handle.slot))
            {
                let point = self.manifold_scratch.center(collision, collider, shape);
                self.pushes.push(Push {
                    body,
                    point,
                    collider: handle,
                    direction,
                    travel: intended.dot(direction),
                });
            }
        }
    }

    /// The pushes that [`Self::collect_pushes`] has listed.
    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }
}

impl ManifoldScratch {
    /// The middle of the area of contact. Between flat sides the hit's own point may be a corner, and a push
    /// there would spin the body.
    fn center(&mut self, collision: &Collision, collider: &Collider, shape: ShapeRef) -> Vector {
        let hit = &collision.found.hit;
        let gap = (collision.pose * hit.witness2).distance(hit.witness1);
        let request = Request {
            shapes: [collider.shape_ref(), shape],
            pose12: collider.pose.inv_mul(&collision.pose),
            margin: 2.0 * gap,
            length_unit: shape.shape.reach(),
            materials: [&[]; 2],
            history: None,
            cluster: true,
        };
        contact::collide(&request, &mut AxisCache::default(), &mut self.scratch, &mut self.manifolds);
        let normal = collider.pose.inverse_transform_vector(hit.normal1);
        let facing =
            self.manifolds.iter().filter(|manifold| manifold.local_n1.dot(normal) > MIN_SAME_PUSH_COSINE);
        let points = facing.flat_map(|manifold| &manifold.points);
        let (sum, count) =
            points.fold((Vector::ZERO, 0.0), |(sum, count), it| (sum + it.local_p1, count + 1.0));
        if count > 0.0 { collider.pose * (sum / count) } else { hit.witness1 }
    }
}
