//! Ray casts.

use super::options::{QueryContext, RxQueryOptions, query, query_world};
use super::or_not_found;
use super::scratch::{ScratchPool, with_scratch};
use crate::capi::prelude::*;
use crate::query::{Found, Ray};
use crate::shape::{Feature, RayHit};
use crate::world::World;

/// The part of the shape that was hit is not known.
pub const RX_FEATURE_UNKNOWN: u32 = 0;
/// A vertex. Rays report the face that they cross instead.
pub const RX_FEATURE_VERTEX: u32 = 1;
/// An edge. Rays report the face that they cross instead.
pub const RX_FEATURE_EDGE: u32 = 2;
/// A face was hit.
pub const RX_FEATURE_FACE: u32 = 3;

/// Where a ray meets a collider.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxRayHit {
    pub collider: RxColliderHandle,
    /// The point is `origin + direction * time_of_impact`.
    pub time_of_impact: RxReal,
    /// In the world's frame. Unspecified for a solid ray that starts inside.
    pub normal: RxVector,
    /// One of RX_FEATURE_*.
    pub feature_type: u32,
    /// On a mesh, polyline, height field or voxel grid, the part's number; on a convex shape or child, its face.
    /// 0 for RX_FEATURE_UNKNOWN. rxCollider_PartAtPoint gives the part on any shape.
    pub feature_id: u32,
}

/// A ray's hit, if it had one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxOptionalRayHit {
    /// Meaningful only if `found`.
    pub hit: RxRayHit,
    pub found: RxBool,
}

/// Which collider a ray meets first, and when. The other fields are meaningful only if `found`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxRayToi {
    pub collider: RxColliderHandle,
    /// The point is `origin + direction * toi`.
    pub toi: RxReal,
    pub found: RxBool,
}

/// One of the rays of rxCastRays. The fields are the arguments of rxTryCastRay.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRay {
    pub origin: RxVector,
    pub direction: RxVector,
    pub maxToi: RxReal,
    pub solid: RxBool,
}

/// A borrowed array of rays.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxRayView {
    pub data: *const RxRay,
    pub count: usize,
}

impl RxRay {
    /// Errors name the field.
    #[inline]
    fn checked(&self) -> Result<Ray> {
        ray(self.origin, self.direction, error::limit("maxToi", self.maxToi)?, self.solid)
    }
}

thread_local! {
    static RAYS: ScratchPool<Vec<Ray>> = const { ScratchPool::new(Vec::new()) };
    static FIRST_HITS: ScratchPool<Vec<Option<Found<RayHit>>>> = const { ScratchPool::new(Vec::new()) };
    static HITS: ScratchPool<Vec<Found<RayHit>>> = const { ScratchPool::new(Vec::new()) };
}

#[inline]
pub fn ray(origin: RxVector, direction: RxVector, max_toi: RxReal, solid: RxBool) -> Result<Ray> {
    Ray::new(origin.into(), direction.into(), max_toi, solid.checked("solid")?)
}

impl From<Option<RxRayHit>> for RxOptionalRayHit {
    #[inline]
    fn from(hit: Option<RxRayHit>) -> Self {
        Self { hit: hit.unwrap_or_default(), found: hit.is_some().into() }
    }
}

impl Scope<'_> {
    #[inline]
    pub fn ray_hit(self, Found { collider, hit }: Found<RayHit>) -> RxRayHit {
        let (feature_type, feature_id) = match hit.feature {
            Feature::Unknown => (RX_FEATURE_UNKNOWN, 0),
            Feature::Face(id) => (RX_FEATURE_FACE, id),
        };
        RxRayHit {
            collider: RxColliderHandle::new(self.world, collider),
            time_of_impact: hit.toi,
            normal: hit.normal.into(),
            feature_type,
            feature_id,
        }
    }
}

impl QueryContext<'_> {
    #[inline]
    fn cast_ray(&self, ray: &Ray) -> Option<RxRayHit> {
        self.query().cast_ray(ray).map(|found| self.scope.ray_hit(found))
    }
}

c_functions!(
    /// The first hit on the ray from `origin` to `origin + direction * max_toi`. The direction may have any
    /// length but zero, and `max_toi` may be infinite. With `solid`, a ray that starts inside a shape hits
    /// it at time 0; without, where it leaves. A miss gives `found` = 0 and RX_OK.
    fn TryCastRay(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        origin: RxVector,
        direction: RxVector,
        max_toi: RxReal,
        solid: RxBool,
    ) -> RxOptionalRayHit {
        let ask = |context: &QueryContext| Ok(context.cast_ray(&ray(origin, direction, max_toi, solid)?));
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }.map(Into::into)
    }

    /// As rxTryCastRay, but a miss is RX_NOT_FOUND.
    fn CastRay(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        origin: RxVector,
        direction: RxVector,
        max_toi: RxReal,
        solid: RxBool,
    ) -> RxRayHit {
        let ask =
            |context: &QueryContext| or_not_found(context.cast_ray(&ray(origin, direction, max_toi, solid)?));
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }

    /// As rxTryCastRay, without the cost of finding the normal and the feature.
    fn CastRayToi(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        origin: RxVector,
        direction: RxVector,
        max_toi: RxReal,
        solid: RxBool,
    ) -> RxRayToi {
        let ask = |context: &QueryContext| {
            let found = context.query().cast_ray_toi(&ray(origin, direction, max_toi, solid)?);
            let hit = |Found { collider, hit }| RxRayToi {
                collider: context.handle(collider),
                toi: hit,
                found: true.into(),
            };
            Ok(found.map(hit).unwrap_or_default())
        };
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }

    /// rxTryCastRay for each of `rays`, shared among the world's threads. The answers are in the order of the
    /// rays, and their count is returned. With a predicate, or while another call is using those threads,
    /// the calling thread casts them all. The predicate is asked anew for each ray.
    fn CastRays(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        rays: RxRayView,
        buffer: *mut RxOptionalRayHit,
        capacity: usize,
    ) -> Count {
        let ask = |context: &QueryContext, world: &World| {
            // SAFETY: C passes a buffer with room for `capacity` answers.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            with_scratch(&RAYS, |checked| {
                // SAFETY: C passes as many rays as it says. They are copied before a predicate can change them.
                for (index, ray) in unsafe { slice("rays", rays.data, rays.count) }?.iter().enumerate() {
                    checked.push(ray.checked().map_err(|error| error.within(format_args!("rays[{index}]")))?);
                }
                Ok(with_scratch(&FIRST_HITS, |hits| {
                    if rays.count <= capacity {
                        context.query().cast_rays(checked, world.tasks(), hits);
                    }
                    let answers = hits.iter().map(|hit| hit.map(|found| context.scope.ray_hit(found)).into());
                    output.fill_counted(rays.count, answers)
                }))
            })
        };
        // SAFETY: C passes NULL or valid options.
        unsafe { query_world(world, query_options, ask) }
    }

    /// The first hit on each collider along the ray, nearest first. The ray is as in rxTryCastRay. Returns
    /// how many there are; pass (NULL, 0) for only that.
    fn IntersectRay(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        origin: RxVector,
        direction: RxVector,
        max_toi: RxReal,
        solid: RxBool,
        buffer: *mut RxRayHit,
        capacity: usize,
    ) -> Count {
        let ask = |context: &QueryContext| {
            let ray = ray(origin, direction, max_toi, solid)?;
            // SAFETY: C passes a buffer with room for `capacity` hits.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            Ok(with_scratch(&HITS, |hits| {
                context.query().intersect_ray(&ray, hits);
                output.fill_counted(hits.len(), hits.iter().map(|&found| context.scope.ray_hit(found)))
            }))
        };
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }
);
