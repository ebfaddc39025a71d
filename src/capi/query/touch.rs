//! Point projection and overlaps.

use super::options::{QueryContext, RxQueryOptions, query, query_world};
use super::or_not_found;
use super::scratch::{Reusable, ScratchPool, with_scratch};
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::collider::ColliderHandle;
use crate::query::{DepthScratch, Found, Overlap};
use crate::world::World;

/// The point of a collider that is closest to a given point.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxPointProjection {
    pub collider: RxColliderHandle,
    /// In the world's frame.
    pub point: RxVector,
    /// Whether the given point is inside the collider.
    pub is_inside: RxBool,
}

/// A projection, if any collider was within reach.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxOptionalPointProjection {
    /// Meaningful only if `found`.
    pub projection: RxPointProjection,
    pub found: RxBool,
}

/// The deepest place where a shape is in a collider, in the world's frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxShapeOverlap {
    pub collider: RxColliderHandle,
    /// How far the shape must move along the normal to be clear at this place. 0 if they only touch.
    pub depth: RxReal,
    /// Of unit length, out of the collider.
    pub normal: RxVector,
    /// On the collider.
    pub point: RxVector,
    /// The collider's triangle, segment, voxel or child; 0 if it is convex.
    pub part: u32,
}

impl Reusable for DepthScratch {
    /// Each use overwrites what it reads.
    fn empty(&mut self) {}
}

thread_local! {
    static DEPTH_SCRATCH: ScratchPool<DepthScratch> = const { ScratchPool::new(Vec::new()) };
    static OVERLAPS: ScratchPool<Vec<Found<Overlap>>> = const { ScratchPool::new(Vec::new()) };
    static COLLIDERS: ScratchPool<Vec<ColliderHandle>> = const { ScratchPool::new(Vec::new()) };
}

impl QueryContext<'_> {
    fn project_point(
        &self,
        point: RxVector,
        max_distance: RxReal,
        solid: RxBool,
    ) -> Result<Option<RxPointProjection>> {
        let found = self.query().project_point(point.into(), max_distance, solid.checked("solid")?)?;
        Ok(found.map(|Found { collider, hit }| RxPointProjection {
            collider: self.handle(collider),
            point: hit.point.into(),
            is_inside: hit.is_inside.into(),
        }))
    }
}

/// Runs a query that lists colliders, and copies them out if they fit.
///
/// # Safety
/// As `query` and `Output::new`.
#[inline(always)]
unsafe fn list_colliders(
    world: *const RxWorld,
    query_options: *const RxQueryOptions,
    buffer: *mut RxColliderHandle,
    capacity: usize,
    collect: impl FnOnce(&QueryContext, &mut Vec<ColliderHandle>) -> Result<()>,
) -> Result<Listed> {
    let ask = |context: &QueryContext| {
        // SAFETY: the caller's promise.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with_scratch(&COLLIDERS, |found| {
            collect(context, found)?;
            Ok(output.fill_counted(found.len(), found.iter().map(|&collider| context.handle(collider))))
        })
    };
    // SAFETY: the caller's promise.
    unsafe { query(world, query_options, ask) }
}

c_functions!(
    /// The closest point of any collider within `max_distance`, which may be infinite. With `solid`, a point
    /// inside a shape is its own projection; without, it goes to the boundary. A miss gives `found` = 0 and
    /// RX_OK.
    fn TryProjectPoint(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        point: RxVector,
        max_distance: RxReal,
        solid: RxBool,
    ) -> RxOptionalPointProjection {
        let ask = |context: &QueryContext| context.project_point(point, max_distance, solid);
        // SAFETY: C passes NULL or valid options.
        let projection = unsafe { query(world, query_options, ask) }?;
        Ok(RxOptionalPointProjection {
            projection: projection.unwrap_or_default(),
            found: projection.is_some().into(),
        })
    }

    /// As rxTryProjectPoint, but a miss is RX_NOT_FOUND.
    fn ProjectPoint(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        point: RxVector,
        max_distance: RxReal,
        solid: RxBool,
    ) -> RxPointProjection {
        let ask = |context: &QueryContext| or_not_found(context.project_point(point, max_distance, solid)?);
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }

    /// The colliders that contain `point`, in no particular order. Returns how many there are; pass
    /// (NULL, 0) for only that.
    fn IntersectPoint(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        point: RxVector,
        buffer: *mut RxColliderHandle,
        capacity: usize,
    ) -> Count {
        let collect = |context: &QueryContext, found: &mut Vec<_>| {
            context.query().intersect_point(point.into(), |collider| found.push(collider))
        };
        // SAFETY: C passes NULL or valid options, and a buffer with room for `capacity` handles.
        unsafe { list_colliders(world, query_options, buffer, capacity, collect) }
    }

    /// The colliders that `shape` touches at `pose`, listed as by rxIntersectPoint.
    fn IntersectShape(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        pose: RxPose,
        shape: *const RxSharedShape,
        buffer: *mut RxColliderHandle,
        capacity: usize,
    ) -> Count {
        let collect = |context: &QueryContext, found: &mut Vec<_>| {
            let (pose, shape) = (pose.checked("pose")?, context.shape(shape)?);
            context.query().intersect_shape(&pose, shape.view(), |collider| found.push(collider))
        };
        // SAFETY: C passes NULL or valid options, and a buffer with room for `capacity` handles.
        unsafe { list_colliders(world, query_options, buffer, capacity, collect) }
    }

    /// The colliders of rxIntersectShape, each with the depth and the normal of its overlap, deepest first.
    /// Returns how many there are; pass (NULL, 0) for only that.
    fn OverlapShape(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        pose: RxPose,
        shape: *const RxSharedShape,
        buffer: *mut RxShapeOverlap,
        capacity: usize,
    ) -> Count {
        let ask = |context: &QueryContext, world: &World| {
            let (pose, shape, unit) =
                (pose.checked("pose")?, context.shape(shape)?, world.settings().length_unit);
            // SAFETY: C passes a buffer with room for `capacity` overlaps.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            with_scratch(&OVERLAPS, |found| {
                with_scratch(&DEPTH_SCRATCH, |scratch| {
                    context.query().overlap_shape(&pose, shape.view(), unit, scratch, found)
                })?;
                let overlaps = found.iter().map(|&Found { collider, hit }| RxShapeOverlap {
                    collider: context.handle(collider),
                    depth: hit.depth,
                    normal: hit.normal.into(),
                    point: hit.point.into(),
                    part: hit.part,
                });
                Ok(output.fill_counted(found.len(), overlaps))
            })
        };
        // SAFETY: C passes NULL or valid options.
        unsafe { query_world(world, query_options, ask) }
    }

    /// The colliders whose bounding boxes touch `aabb`, and perhaps some whose boxes come close, listed as
    /// by rxIntersectPoint. It tests no shapes, which makes it the cheapest query.
    fn IntersectAabbConservative(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        aabb: RxAabb,
        buffer: *mut RxColliderHandle,
        capacity: usize,
    ) -> Count {
        let collect = |context: &QueryContext, found: &mut Vec<_>| {
            context
                .query()
                .intersect_aabb_conservative(&aabb.checked("aabb")?, |collider| found.push(collider));
            Ok(())
        };
        // SAFETY: C passes NULL or valid options, and a buffer with room for `capacity` handles.
        unsafe { list_colliders(world, query_options, buffer, capacity, collect) }
    }
);
