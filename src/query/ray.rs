//! Ray casts.

use std::ops::ControlFlow;

use super::{Filter, Found, Matcher, Query};
use crate::bvh::Sweep;
use crate::collider::Collider;
use crate::error::{self, Error, Result};
use crate::math::{Extremes, Real, Vector};
use crate::shape::{Primitive, RayHit};
use crate::tasks::{StandardFloatMode, Tasks};

/// Fewer rays than this take less time than handing them to another thread.
const RAYS_PER_BLOCK: usize = 64;

/// The points `origin + direction * t` for `t` from 0 to `max_toi`.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    origin: Vector,
    direction: Vector,
    max_toi: Real,
    solid: bool,
}

impl Ray {
    /// With `solid`, a ray that starts inside a shape hits it at once; without, it hits where it leaves.
    #[inline]
    pub fn new(origin: Vector, direction: Vector, max_toi: Real, solid: bool) -> Result<Self> {
        error::finite_vector("origin", origin)?;
        if error::finite_vector("direction", direction)? == Vector::ZERO {
            return Err(Error::invalid("direction", "must not be zero"));
        }
        Ok(Self { origin, direction, max_toi: error::limit("max_toi", max_toi)?.lesser(Real::MAX), solid })
    }

    #[inline]
    fn sweep(&self) -> Sweep {
        Sweep::new(self.origin, self.direction, Vector::ZERO)
    }

    #[inline]
    fn toi(&self, collider: &Collider, limit: Real) -> Option<Real> {
        collider.shape_ref().ray_toi(&collider.pose, self.origin, self.direction, limit, self.solid)
    }

    #[inline]
    fn hit(&self, collider: &Collider, limit: Real) -> Option<RayHit> {
        collider.shape_ref().cast_ray(&collider.pose, self.origin, self.direction, limit, self.solid)
    }
}

impl<M: Matcher> Query<'_, M> {
    /// The first collider along the ray, and when the ray meets it.
    pub fn cast_ray_toi(&self, ray: &Ray) -> Option<Found<Real>> {
        self.closest(&ray.sweep(), ray.max_toi, |collider, limit| {
            ray.toi(collider, limit).map(|toi| (toi, toi))
        })
    }

    /// As [`Query::cast_ray_toi`], with the normal and the feature.
    pub fn cast_ray(&self, ray: &Ray) -> Option<Found<RayHit>> {
        // Only the winner's normal is needed. Casting twice is cheap at a primitive, but not at a mesh.
        let Found { collider, hit } = self.closest(&ray.sweep(), ray.max_toi, |collider, limit| {
            if collider.primitive == Primitive::Other {
                ray.hit(collider, limit).map(|hit| (hit.toi, Some(hit)))
            } else {
                ray.toi(collider, limit).map(|toi| (toi, None))
            }
        })?;
        let hit = hit.or_else(|| ray.hit(&self.objects.colliders[collider.slot], ray.max_toi))?;
        Some(Found { collider, hit })
    }

    /// Replaces `hits` with the first hit on each collider along the ray, nearest first.
    pub fn intersect_ray(&self, ray: &Ray, hits: &mut Vec<Found<RayHit>>) {
        hits.clear();
        let _ = self.each::<_, ()>(
            &ray.sweep().up_to(ray.max_toi),
            |collider| ray.hit(collider, ray.max_toi),
            |found| {
                hits.push(found);
                ControlFlow::Continue(())
            },
        );
        // Adding zero makes a negative zero positive, so that the two tie.
        hits.sort_unstable_by(|a, b| {
            (a.hit.toi + 0.0).total_cmp(&(b.hit.toi + 0.0)).then(a.collider.slot.cmp(&b.collider.slot))
        });
    }
}

impl Query<'_, Filter<'_>> {
    /// Replaces `hits` with [`Query::cast_ray`] of each ray. A predicate keeps all the work on this thread.
    pub fn cast_rays(&self, rays: &[Ray], tasks: &Tasks, hits: &mut Vec<Option<Found<RayHit>>>) {
        let _mode = StandardFloatMode::enter();
        let (objects, &Filter { exclude_kinds, groups, exclude_collider, exclude_body, predicate }) =
            (self.objects, self.matcher);
        hits.clear();
        if predicate.is_some() {
            return hits.extend(rays.iter().map(|ray| self.cast_ray(ray)));
        }
        hits.resize(rays.len(), None);
        tasks.map(rays, RAYS_PER_BLOCK, hits, |ray| {
            let filter = Filter { exclude_kinds, groups, exclude_collider, exclude_body, predicate: None };
            Query::new(objects, &filter).cast_ray(ray)
        });
    }
}
