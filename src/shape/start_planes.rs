//! Internal edge removal for a shape cast that starts slightly inside a surface.
//!
//! Such a cast may ignore an overlap that it does not deepen. The parts that lie behind the same plane only
//! continue that surface, whichever collider they belong to, so their edges do not count as hits.

use std::ops::ControlFlow::Continue;

use super::cast::touching_gap;
use super::convex::transformed_aabb;
use super::distance::{padded_aabb, separation};
use super::traversal::rounding_slack;
use super::{Convex, Part, Shape};
use crate::math::{BoundingVolume, Extremes, Pose, Real, Vector};

/// Parts count as coplanar within this fraction of the moving part's thickness.
const COPLANAR_TOLERANCE: Real = 1.0e-3;

/// A plane that a cast starts on or in, and does not approach.
#[derive(Clone, Copy, Debug)]
pub struct StartPlane {
    normal: Vector,
    /// Along the normal, including the coplanarity tolerance.
    offset: Real,
}

impl StartPlane {
    pub fn contains_point(&self, point: Vector) -> bool {
        self.normal.dot(point) <= self.offset
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.normal.abs_diff_eq(other.normal, 8.0 * Real::EPSILON)
            && self.offset + rounding_slack(self.offset.abs()) >= other.offset
    }

    /// Whether `part` is behind the plane and `moving` is on it. Both poses are in the plane's frame.
    pub(super) fn hides(&self, part: &Convex, pose: &Pose, moving: &Convex, moving_pose: &Pose) -> bool {
        -part.lowest(pose, -self.normal) <= self.offset
            && moving.lowest(moving_pose, self.normal) + moving.thickness() >= self.offset
    }
}

/// Lists the start planes, in the world's frame, that `target` gives a shape which is to move at `velocity`.
/// Surfaces count as `gap` farther out.
pub fn for_each_start_plane(
    [target, moving]: [&Shape; 2],
    [target_pose, moving_pose]: [&Pose; 2],
    (velocity, gap): (Vector, Real),
    mut visit: impl FnMut(StartPlane),
) {
    let pose12 = target_pose.inv_mul(moving_pose);
    let near = transformed_aabb(&target.local_aabb().loosened(gap), &pose12.inverse());
    _ = moving.for_each_part(&near, |own: Part| {
        let pose = own.posed(&pose12);
        target.for_each_part(&padded_aabb(&own.convex, &pose).loosened(gap), |part| {
            let (frame, local) = (part.posed(target_pose), part.localize(&pose));
            let found = separation(&part.convex, &own.convex, &local);
            let (normal, thickness) = (frame.rotation * found.normal, own.convex.thickness());
            let noise = 4.0 * touching_gap(&found, &local, part.convex.radius + own.convex.radius);
            let approaches = normal.dot(velocity) < -rounding_slack(velocity.abs().max_element());
            if found.distance <= gap + noise && found.distance > -thickness && !approaches {
                let top = frame * found.point1;
                let tolerance =
                    (COPLANAR_TOLERANCE * thickness).greater(rounding_slack(top.abs().max_element()));
                visit(StartPlane { normal, offset: normal.dot(top) + tolerance });
            }
            Continue(())
        })
    });
}
