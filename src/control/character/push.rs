//! What a character's collisions do to dynamic bodies.

use super::Controller;
use crate::body::{Body, BodyHandle};
use crate::collider::ColliderHandle;
use crate::contact::{self, AxisCache, Manifold, Request};
use crate::math::{self, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::query::Matcher;
use crate::shape::ShapeRef;

/// Hits on one collider whose normals have a cosine above this count as one push.
const MIN_SAME_PUSH_COSINE: Real = 0.9;
/// In length units per second squared. By default a character is as strong as its weight under at least this.
const STANDARD_GRAVITY: Real = 9.81;

#[derive(Clone, Copy)]
enum Effort {
    /// The character ran into the body, and meant to make this translation.
    Walk(Vector),
    /// The body ran into the character, and the move found this impulse.
    Strike(Vector),
}

/// Where and which way a character presses on a dynamic body.
#[derive(Clone, Copy)]
pub struct Push {
    pub body: BodyHandle,
    pub point: Vector,
    collider: ColliderHandle,
    direction: Vector,
    effort: Effort,
}

/// The change of speed of a body's point along a unit direction, for each unit of impulse there.
pub(super) fn inverse_effective_mass(body: &Body, point: Vector, direction: Vector) -> Real {
    let moment = math::cross(point - body.center_of_mass, direction);
    (body.inverse_mass() * direction).dot(direction) + math::ang_dot(body.inverse_inertia() * moment, moment)
}

#[derive(Default)]
pub(super) struct ManifoldScratch {
    scratch: contact::Scratch,
    manifolds: Vec<Manifold>,
}

impl Controller {
    /// Lists the last move's pushes on the colliders that still exist and match, and returns their count.
    pub fn collect_pushes(&mut self, objects: &Objects, matcher: &impl Matcher, shape: ShapeRef) -> usize {
        let pushes = &mut self.pushes;
        pushes.clear();
        let pushed_body = |pushes: &[Push], handle: ColliderHandle, direction: Vector| {
            let collider = objects.colliders.get(handle)?;
            let same_collider = || pushes.iter().filter(|push| push.collider == handle);
            let counts = collider.active
                && collider.body_type.is_dynamic()
                && same_collider().all(|push| push.direction.dot(direction) <= MIN_SAME_PUSH_COSINE)
                && matcher.admits(objects, handle.slot)
                && (same_collider().next().is_some() || matcher.confirms(objects, handle.slot));
            objects.parent_handle(collider).filter(|_| counts)
        };
        for (collider, point, impulse) in self.recoils.drain(..) {
            let (direction, effort) = (impulse.normalize_or_zero(), Effort::Strike(impulse));
            if let Some(body) = pushed_body(pushes, collider, direction) {
                pushes.push(Push { body, point, collider, direction, effort });
            }
        }
        for collision in &self.collisions {
            let (collider, hit) = (collision.found.collider, &collision.found.hit);
            if let Some(effort) = collision.intended.map(Effort::Walk)
                && let Some(body) = pushed_body(pushes, collider, -hit.normal1)
            {
                let target = &objects.colliders[collider.slot];
                let margin = 2.0 * (collision.pose * hit.witness2).distance(hit.witness1);
                let (shapes, poses) = ([target.shape_ref(), shape], [&target.pose, &collision.pose]);
                let point = self.manifold_scratch.center(shapes, poses, hit.normal1, margin);
                let point = point.unwrap_or(hit.witness1);
                pushes.push(Push { body, point, collider, direction: -hit.normal1, effort });
            }
        }
        pushes.len()
    }

    /// One of the pushes that [`Self::collect_pushes`] has listed.
    pub fn push(&self, index: usize) -> Push {
        self.pushes[index]
    }

    /// Gives the character its mass, for this step's pushes and the next move.
    pub fn set_mass(&mut self, mass: Real, gravity: Vector, length_unit: Real) {
        let momentum = &mut self.state.momentum;
        momentum.mass = mass;
        let by_default = gravity.length().greater(STANDARD_GRAVITY * length_unit);
        momentum.acceleration =
            self.settings.max_push_force.map_or(by_default, |force| force / mass).lesser(Real::MAX);
    }

    /// The impulse of an inelastic collision, in a move that took `dt`. The character loses that momentum.
    /// It comes in two parts: one to apply at once, and one to spread over the next step.
    pub fn spend(&mut self, push: &Push, body: &Body, dt: Real) -> [Vector; 2] {
        let (&Push { point, direction, .. }, momentum) = (push, &mut self.state.momentum);
        let intended = match push.effort {
            Effort::Walk(intended) => intended,
            Effort::Strike(impulse) => return [impulse, Vector::ZERO],
        };
        let level = direction.reject_from_normalized(self.settings.up);
        let (ahead, cosine) = (level.normalize_or_zero(), level.length());
        // Under a steady load the legs push through the collision too. Without that, a crate would lag by what one
        // step's push takes from the character, and so by more at a lower rate.
        let asked = intended.dot(ahead) / dt;
        let driven = asked + self.regained.dot(ahead).greater(0.0);
        let closing = intended.dot(direction) / dt - body.velocity_at_point(point).dot(direction);
        let inverse_mass = inverse_effective_mass(body, point, direction);
        let size = (closing + (momentum.true_speed(ahead, driven) - asked) * cosine)
            / (inverse_mass + 1.0 / momentum.mass);
        let size = size.lesser(closing / inverse_mass);
        if !(size > 0.0 && size.is_finite()) {
            return [Vector::ZERO; 2];
        }
        // Legs at their limit give a steady force. As impulses it would make a body creep that friction should hold.
        let is_leaning = momentum.spent.dot(ahead) > 0.0 && !body.is_proxy();
        let steady = if is_leaning { size.lesser((driven - asked) * momentum.mass / cosine) } else { 0.0 };
        momentum.slow(ahead, driven, size * cosine / momentum.mass);
        [direction * (size - steady), direction * steady]
    }
}

impl ManifoldScratch {
    /// The middle of the area of contact on the first shape, whose normal there is given. Between flat sides a
    /// hit's own point may be a corner, and a push there would spin the body.
    pub fn center(
        &mut self,
        shapes: [ShapeRef; 2],
        poses: [&Pose; 2],
        normal: Vector,
        margin: Real,
    ) -> Option<Vector> {
        let request = Request {
            shapes,
            pose12: poses[0].inv_mul(poses[1]),
            margin,
            length_unit: shapes[1].shape.reach(),
            materials: [&[]; 2],
            history: None,
            cluster: true,
        };
        contact::collide(&request, &mut AxisCache::default(), &mut self.scratch, &mut self.manifolds);
        let normal = poses[0].inverse_transform_vector(normal);
        let facing =
            self.manifolds.iter().filter(|manifold| manifold.local_n1.dot(normal) > MIN_SAME_PUSH_COSINE);
        let points = facing.flat_map(|manifold| &manifold.points);
        let (sum, count) =
            points.fold((Vector::ZERO, 0.0), |(sum, count), it| (sum + it.local_p1, count + 1.0));
        (count > 0.0).then(|| poses[0] * (sum / count))
    }
}
