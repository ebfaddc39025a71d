//! The internal edges of a surface, for a cast that starts a little inside it.
//!
//! Such a cast may pass over an overlap that it does not deepen. The parts that lie behind the same plane only continue
//! that surface, whichever collider they belong to, so their edges are no hits.

use std::ops::ControlFlow::Continue;

use super::cast::touching_gap;
use super::convex::moved_aabb;
use super::distance::{padded_aabb, separation};
use super::walk::rounding_slack;
use super::{Convex, Part, Shape};
use crate::math::{BoundingVolume, Extremes, Pose, Real, Vector};

/// Parts are flush within this share of the moving part's thickness.
const FLUSH: Real = 1.0e-3;

/// A plane that a cast starts on or in, and does not approach.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    normal: Vector,
    /// With room for unevenness.
    level: Real,
}

impl Floor {
    pub fn is_above(&self, point: Vector) -> bool {
        self.normal.dot(point) <= self.level
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.normal.abs_diff_eq(other.normal, 8.0 * Real::EPSILON)
            && self.level + rounding_slack(self.level.abs()) >= other.level
    }

    /// Whether a part is behind it and the moving one on it, with both placed in its frame.
    pub(super) fn hides(&self, part: &Convex, pose: &Pose, moving: &Convex, moving_pose: &Pose) -> bool {
        -part.lowest(pose, -self.normal) <= self.level
            && moving.lowest(moving_pose, self.normal) + moving.thickness() >= self.level
    }
}

/// Lists the floors, in the world's frame, that a target gives a shape which is to move at `velocity`. Surfaces count as
/// `gap` farther out.
pub fn for_each_floor(
    [target, moving]: [&Shape; 2],
    [target_pose, moving_pose]: [&Pose; 2],
    (velocity, gap): (Vector, Real),
    mut visit: impl FnMut(Floor),
) {
    let pose12 = target_pose.inv_mul(moving_pose);
    let near = moved_aabb(&target.local_aabb().loosened(gap), &pose12.inverse());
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
                let room = (FLUSH * thickness).greater(rounding_slack(top.abs().max_element()));
                visit(Floor { normal, level: normal.dot(top) + room });
            }
            Continue(())
        })
    });
}
