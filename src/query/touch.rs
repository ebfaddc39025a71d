//! Point projection and overlap queries. Overlaps come in no particular order.

use std::ops::ControlFlow;

use super::{Found, Matcher, Query};
use crate::bvh::{Ball, Region};
use crate::collider::{Collider, ColliderHandle};
use crate::error::{self, Result};
use crate::math::{Aabb, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::shape::{self, Primitive, Projection, ShapeRef};

impl<M: Matcher> Query<'_, M> {
    /// The closest point of any collider. With `solid`, a point inside a shape is its own projection;
    /// without, it goes to the boundary.
    pub fn project_point(
        &self,
        point: Vector,
        max_distance: Real,
        solid: bool,
    ) -> Result<Option<Found<Projection>>> {
        error::finite_vector("point", point)?;
        let max_distance = error::limit("max_distance", max_distance)?.lesser(Real::MAX);
        Ok(self.closest(&point, max_distance, |collider, limit| {
            let projection = collider.shape_ref().project_point(&collider.pose, point, solid, limit)?;
            Some((projection.point.distance(point), projection))
        }))
    }

    /// Reports each collider that contains `point`.
    pub fn intersect_point(&self, point: Vector, report: impl FnMut(ColliderHandle)) -> Result<()> {
        error::finite_vector("point", point)?;
        let contains = |collider: &Collider| collider.shape_ref().contains_point(&collider.pose, point);
        self.report_each(&Aabb::new(point, point), contains, report);
        Ok(())
    }

    /// Reports each collider that `shape` touches.
    pub fn intersect_shape(
        &self,
        pose: &Pose,
        shape: ShapeRef,
        report: impl FnMut(ColliderHandle),
    ) -> Result<()> {
        error::finite_pose("pose", *pose)?;
        let touches =
            |collider: &Collider| shape::overlaps(shape, pose, collider.shape_ref(), &collider.pose);
        match shape.primitive {
            // In 3D a ball fills only half of its box.
            Primitive::Ball(radius) => {
                self.report_each(&Ball { center: pose.translation, radius }, touches, report)
            }
            _ => self.report_each(&shape.aabb(pose), touches, report),
        }
        Ok(())
    }

    /// Reports each collider whose box touches `aabb`, and perhaps some whose boxes come close.
    pub fn intersect_aabb_conservative(&self, aabb: &Aabb, mut report: impl FnMut(ColliderHandle)) {
        let _ = self.each_by_fat_aabb::<()>(aabb, |collider| {
            // The history's boxes cover whole motions.
            if self.objects.past.is_none()
                || self.objects.colliders[collider.slot].fat_bounds.intersects(aabb)
            {
                report(collider);
            }
            ControlFlow::Continue(())
        });
    }

    #[inline]
    fn report_each(
        &self,
        region: &impl Region,
        test: impl Fn(&Collider) -> bool,
        mut report: impl FnMut(ColliderHandle),
    ) {
        let _ = self.each::<_, ()>(
            region,
            |collider| test(collider).then_some(()),
            |found| {
                report(found.collider);
                ControlFlow::Continue(())
            },
        );
    }
}
