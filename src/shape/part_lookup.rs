//! Which part of a shape a hit was on: the one at a point, those that another shape touches, and a part's child.

use std::ops::ControlFlow::Continue;

use super::convex::transformed_aabb;
use super::distance::{padded_aabb, parts_overlap, separation};
use super::point::onto_part;
use super::traversal::rounding_slack;
use super::{Core, Shape, ShapeRef};
use crate::math::{Extremes, Pose, Real, Vector};

impl ShapeRef<'_> {
    /// The id of the part that is nearest to a point, or `None` for a shape without parts.
    ///
    /// Of the parts that hold the point to within rounding, it is the one whose surface is nearest. So a hit on one
    /// of several overlapping children names that child, and a buried voxel comes last.
    pub fn part_at(self, pose: &Pose, point: Vector) -> Option<u32> {
        if self.as_convex().is_some() {
            return Some(0);
        }
        let slack = rounding_slack((point.abs() + pose.translation.abs()).max_element());
        let point = pose.inverse_transform_point(point);
        let mut best: Option<(Real, Real, u32)> = None;
        self.shape.for_each_part_near(point, Real::MAX, |part, limit| {
            let local = part.frame().inverse_transform_point(point);
            let gap = separation(&part.convex, &Core::Point.into(), &Pose::from_translation(local)).distance;
            let gap = gap.greater(slack);
            if best.is_some_and(|best| gap > best.0) {
                return limit;
            }
            let mut to_surface = Real::MAX;
            onto_part(&part, local, |found| to_surface = to_surface.lesser(found.distance(local)));
            if best.is_none_or(|best| (gap, to_surface, part.id) < best) {
                best = Some((gap, to_surface, part.id));
            }
            // The margin keeps the BVH's rounding from hiding a tie.
            limit.lesser(gap + rounding_slack(gap) + slack)
        });
        best.map(|best| best.2)
    }
}

impl Shape {
    /// Replaces `parts` with the ids of those that `other` touches, in rising order. `pose` places it in this
    /// shape's frame.
    pub fn parts_touching(&self, other: &Shape, pose: &Pose, parts: &mut Vec<u32>) {
        parts.clear();
        let mut distinct = 0;
        let near = transformed_aabb(&self.local_aabb(), &pose.inverse());
        let _ = other.for_each_part(&near, |visitor| {
            let pose = visitor.posed(pose);
            let _ = self.for_each_part(&padded_aabb(&visitor.convex, &pose), |part| {
                if parts[..distinct].binary_search(&part.id).is_err()
                    && parts_overlap(&part.convex, &visitor.convex, &part.localize(&pose))
                {
                    parts.push(part.id);
                }
                Continue(())
            });
            // Keeps the list in proportion to the answer, however many visitors meet the same parts.
            if parts.len() > 2 * distinct {
                parts.sort_unstable();
                parts.dedup();
                distinct = parts.len();
            }
            Continue(())
        });
        parts.sort_unstable();
        parts.dedup();
    }

    /// The index of the compound's child that has a part, and the part's id within that child. Any other shape is
    /// its own child 0. `part` is below the count of parts.
    pub fn child_of_part(&self, mut part: u32) -> (u32, u32) {
        let Some(compound) = self.as_compound() else { return (0, part) };
        if compound.has_one_part_per_child() {
            return (part, 0);
        }
        let mut index = 0;
        for (_, child) in &compound.children {
            let Some(rest) = part.checked_sub(child.part_count()) else { break };
            (index, part) = (index + 1, rest);
        }
        (index, part)
    }

    /// The shape, never a compound, that a part belongs to; its pose if it is inside one; and the part's id in it.
    pub fn leaf_of_part(&self, part: u32) -> (&Shape, Option<Pose>, u32) {
        let Some(compound) = self.as_compound() else { return (self, None, part) };
        // The first leaf starts at 0.
        let leaf = &compound.leaves[compound.leaves.partition_point(|leaf| leaf.first_id <= part) - 1];
        (&leaf.shape, Some(leaf.pose), part - leaf.first_id)
    }
}
