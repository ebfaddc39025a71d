//! Explosions: an impulse on each unit of the area that a shape shows to the blast.
//!
//! A collider is pushed in one direction, from the centre to its nearest point. A grid of parallel rays measures its
//! silhouette, and each ray pushes where it hits, so a long body turns away from a blast near its end.

use std::ops::ControlFlow;

use crate::body::Wrench;
use crate::bvh::Ball;
use crate::collider::Collider;
use crate::error::{self, Result};
use crate::math::{self, ANG_ZERO, Aabb, DIM, Extremes, Real, Vector};
use crate::memory::{self, Reserve};
use crate::objects::Objects;
use crate::query::{Filter, Query};
use crate::soft::SoftBody;

/// The rays along each edge of a face of a shape's box.
const RAYS: usize = if DIM == 2 { 64 } else { 16 };

pub struct Explosion {
    pub center: Vector,
    pub radius: Real,
    pub falloff_distance: Real,
    pub impulse_per_area: Real,
}

/// What an explosion does. Each list is sorted by slot.
#[derive(Default)]
pub struct Blast {
    /// The linear and angular impulse on each rigid body.
    pub bodies: Vec<(u32, Wrench)>,
    /// The impulse on each particle of each soft body.
    pub soft_bodies: Vec<(u32, Vec<Vector>)>,
}

impl Explosion {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::finite_vector("center", self.center)?;
        error::non_negative("radius", self.radius)?;
        error::non_negative("falloffDistance", self.falloff_distance)?;
        error::finite("impulsePerArea", self.impulse_per_area).map(drop)
    }

    fn reach(&self) -> Real {
        (self.radius + self.falloff_distance).lesser(Real::MAX)
    }

    fn strength_at(&self, distance: Real) -> Real {
        let lost =
            if distance <= self.radius { 0.0 } else { (distance - self.radius) / self.falloff_distance };
        self.impulse_per_area * (1.0 - lost).greater(0.0)
    }

    pub fn blast(&self, objects: &Objects, filter: &Filter) -> Result<Blast> {
        let direction_to = |collider: &Collider| {
            let is_movable = collider.body_type.is_dynamic() && !collider.is_sensor;
            is_movable.then(|| self.direction_to(collider)).flatten()
        };
        let mut struck = Vec::new();
        let region = Ball { center: self.center, radius: self.reach() };
        let search = Query::new(objects, filter).each(&region, direction_to, |found| {
            let (slot, parent) = (found.collider.slot, objects.colliders[found.collider.slot].parent);
            let key = (objects.bodies[parent].soft_body, parent, slot);
            memory::try_push(&mut struck, (key, found.hit))
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        search.break_value().map_or(Ok(()), Err)?;
        struck.sort_unstable_by_key(|entry| entry.0);

        let mut blast = Blast::default();
        for colliders in struck.chunk_by(|a, b| a.0.1 == b.0.1) {
            let (soft_body, slot, _) = colliders[0].0;
            if !objects.bodies[slot].is_proxy() {
                let pivot = objects.bodies[slot].center_of_mass;
                let impulses = colliders
                    .iter()
                    .map(|&(key, way)| self.on_collider(&objects.colliders[key.2], way, pivot));
                let total =
                    impulses.fold((Vector::ZERO, ANG_ZERO), |sum, one| (sum.0 + one.0, sum.1 + one.1));
                memory::try_push(&mut blast.bodies, (slot, total))?;
            } else if blast.soft_bodies.last().is_none_or(|last| last.0 != soft_body) {
                let impulses = self.on_particles(&objects.soft_bodies[soft_body])?;
                memory::try_push(&mut blast.soft_bodies, (soft_body, impulses))?;
            }
        }
        Ok(blast)
    }

    /// `None` out of reach. From inside, the push is towards the shape's middle, and zero at the middle itself.
    fn direction_to(&self, collider: &Collider) -> Option<Vector> {
        let nearest = collider.shape_ref().project_point(&collider.pose, self.center, true, self.reach())?;
        let offset = nearest.point - self.center;
        // A shorter offset is mostly rounding error.
        let noise = 64.0 * Real::EPSILON * (self.center.abs().max_element() + collider.reach);
        let middle = || collider.pose * collider.shape.local_aabb().center() - self.center;
        Some(if offset.length() > noise { offset } else { middle() }.normalize_or_zero())
    }

    /// The rays pass through the faces of the shape's own box, so that a thin shape gets its share at any angle.
    fn on_collider(&self, collider: &Collider, direction: Vector, pivot: Vector) -> Wrench {
        let (pose, shape, whole) = (&collider.pose, collider.shape_ref(), collider.shape.local_aabb());
        let (center, along) =
            (pose.inverse_transform_point(self.center), pose.rotation.inverse() * direction);
        let bounds = Aabb::new(whole.mins.max(center - self.reach()), whole.maxs.min(center + self.reach()));
        let cell = bounds.extents().max(Vector::ZERO) / RAYS as Real;
        let (mut total, mut moment) = (0.0, Vector::ZERO);
        for axis in 0..DIM {
            let others = || (1..DIM).map(|k| (axis + k) % DIM);
            let area = along[axis].abs() * others().map(|other| cell[other]).product::<Real>();
            for ray in 0..if area > 0.0 { RAYS.pow(DIM as u32 - 1) } else { 0 } {
                let mut through = if along[axis] > 0.0 { bounds.mins } else { bounds.maxs };
                for (other, place) in others().zip([ray % RAYS, ray / RAYS]) {
                    through[other] = bounds.mins[other] + cell[other] * (place as Real + 0.5);
                }
                let start = through - along * along.dot(through - center);
                if let Some(time) = shape.ray_toi(&math::Pose::IDENTITY, start, along, self.reach(), true) {
                    let impulse = area * self.strength_at((start + along * time).distance(center));
                    (total, moment) = (total + impulse, moment + through * impulse);
                }
            }
        }
        let arm = pose.rotation * moment + (pose.translation - pivot) * total;
        (direction * total, math::cross(arm, direction))
    }

    /// Each element of the surface or the wire is pushed straight away from the centre, and its particles share that.
    fn on_particles(&self, body: &SoftBody) -> Result<Vec<Vector>> {
        let mut impulses = Vec::new();
        impulses.reserve_for(body.particles.len())?;
        impulses.resize(body.particles.len(), Vector::ZERO);
        let place = |particle: u32| body.particles[particle as usize].position;
        let mut push = |element: &[u32], area_along: &dyn Fn(Vector) -> Real| {
            for &particle in element {
                let (direction, distance) = (place(particle) - self.center).normalize_and_length();
                if distance > 0.0 {
                    let share = area_along(direction) / element.len() as Real;
                    impulses[particle as usize] += direction * (share * self.strength_at(distance));
                }
            }
        };
        for &[a, b] in &body.wire {
            let width = 2.0 * body.settings.particle_radius;
            push(&[a, b], &|direction| {
                width * (place(b) - place(a)).reject_from_normalized(direction).length()
            });
        }
        // A closed surface covers its silhouette twice.
        let layers = if body.closed_pieces.is_empty() { 1.0 } else { 2.0 };
        for element in body.boundary.iter().filter(|_| body.wire.is_empty()) {
            let area = crate::shape::facet_normal(element.map(place)) / (layers * (DIM - 1) as Real);
            push(element, &|direction| area.dot(direction).abs());
        }
        Ok(impulses)
    }
}
