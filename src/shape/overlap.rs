//! Whether two shapes overlap. Touching counts, and the search ends at the first pair of parts that do.

use std::ops::ControlFlow::{self, Break, Continue};

use super::convex::transformed_aabb;
use super::distance::{padded_aabb, parts_overlap, separation};
use super::traversal::{Hierarchy, rounding_slack};
use super::{Convex, Core, Form, Part, Primitive, Separation, Shape, ShapeRef};
use crate::math::parry::query::details::intersection_test_cuboid_cuboid;
use crate::math::parry::shape::Cuboid;
use crate::math::{Aabb, BoundingVolume, Extremes, Pose, Real, Vector};

#[inline]
pub fn overlaps(first: ShapeRef, pose1: &Pose, second: ShapeRef, pose2: &Pose) -> bool {
    match (first.primitive, second.primitive) {
        (_, Primitive::Ball(radius)) => first.overlaps_ball(pose1, pose2.translation, radius),
        (Primitive::Ball(radius), _) => second.overlaps_ball(pose2, pose1.translation, radius),
        _ => overlaps_in_general(first, second, &pose1.inv_mul(pose2)),
    }
}

impl ShapeRef<'_> {
    #[inline]
    pub fn overlaps_ball(self, pose: &Pose, center: Vector, radius: Real) -> bool {
        let offset = center - pose.translation;
        let (gap, reach) = match self.primitive {
            Primitive::Ball(own) => (offset, radius + own),
            Primitive::Cuboid(half_extents) => {
                (((pose.rotation.inverse() * offset).abs() - half_extents).max(Vector::ZERO), radius)
            }
            Primitive::Capsule { axis, radius: own } => {
                let axis = pose.rotation * axis;
                let along = offset.dot(axis) / axis.length_squared().greater(Real::MIN_POSITIVE);
                (offset - axis * along.clamp(-1.0, 1.0), radius + own)
            }
            Primitive::Other => {
                let place = Pose::from_translation(pose.rotation.inverse() * offset);
                return self.shape.overlaps_convex(&Convex { core: Core::Point, radius }, &place);
            }
        };
        gap.length_squared() <= reach * reach
    }

    /// `pose` places the shape in the frame of the box, which may be flat.
    pub fn overlaps_box(self, pose: &Pose, aabb: &Aabb) -> bool {
        let own = self.aabb(pose);
        if aabb.contains(&own) || !aabb.intersects(&own) {
            return aabb.contains(&own);
        }
        if let Primitive::Ball(radius) = self.primitive {
            let center = pose.translation;
            return center.distance_squared(center.clamp(aabb.mins, aabb.maxs)) <= radius * radius;
        }
        // Only the part near the shape matters, and a vast box would swamp the test's precision.
        let room = (own.maxs * 0.5 - own.mins * 0.5).max_element();
        let near = Aabb::new(aabb.mins.max(own.mins - room), aabb.maxs.min(own.maxs + room));
        let (center, half_extents) = (near.mins * 0.5 + near.maxs * 0.5, near.maxs * 0.5 - near.mins * 0.5);
        let place = pose.inv_mul(&Pose::from_translation(center));
        match self.primitive {
            Primitive::Cuboid(own) => {
                intersection_test_cuboid_cuboid(&place, &Cuboid::new(own), &Cuboid::new(half_extents))
            }
            _ => self.shape.overlaps_convex(&Core::Cuboid(half_extents).into(), &place),
        }
    }
}

fn stop_if(found: bool) -> ControlFlow<()> {
    if found { Break(()) } else { Continue(()) }
}

fn overlaps_in_general(first: ShapeRef, second: ShapeRef, pose12: &Pose) -> bool {
    if let (Primitive::Cuboid(a), Primitive::Cuboid(b)) = (first.primitive, second.primitive) {
        return intersection_test_cuboid_cuboid(pose12, &Cuboid::new(a), &Cuboid::new(b));
    }
    match (first.as_convex(), second.as_convex()) {
        (Some(a), Some(b)) => parts_overlap(&a, &b, pose12),
        (None, Some(b)) => first.shape.overlaps_convex(&b, pose12),
        (Some(a), None) => second.shape.overlaps_convex(&a, &pose12.inverse()),
        (None, None) => {
            let near = transformed_aabb(&first.shape.local_aabb(), &pose12.inverse());
            let test = |part: Part| stop_if(first.shape.overlaps_convex(&part.convex, &part.posed(pose12)));
            second.shape.for_each_part(&near, test).is_break()
        }
    }
}

/// For shapes that overlap: the separation of the two parts that overlap most, in the first shape's frame, and
/// the id of that shape's part.
pub fn deepest_parts(first: &Shape, second: &Shape, pose12: &Pose) -> (u32, Separation) {
    // The overlap may have been found in another frame, which rounds differently.
    let slack = rounding_slack(pose12.translation.length() + first.reach().lesser(second.reach()));
    let mut deepest = (0, Separation { distance: Real::MAX, normal: Vector::Y, ..Separation::default() });
    let near = transformed_aabb(&first.local_aabb(), &pose12.inverse()).loosened(slack);
    let _ = second.for_each_part(&near, |other| {
        let pose = other.posed(pose12);
        first.for_each_part(&padded_aabb(&other.convex, &pose).loosened(slack), |part| {
            let found = separation(&part.convex, &other.convex, &part.localize(&pose));
            if found.distance < deepest.1.distance {
                deepest = (part.id, found.moved(&part.frame()));
            }
            Continue(())
        })
    });
    deepest
}

/// How far the second of two overlapping shapes must move along a unit direction, in the first one's frame, to be clear
/// of it. `None` unless that is less than `limit`. The search starts from the distance `precision`.
pub fn separating_distance(
    shapes: [ShapeRef; 2],
    pose12: &Pose,
    direction: Vector,
    limit: Real,
    precision: Real,
) -> Option<Real> {
    let is_clear = |distance: Real| {
        let moved = Pose::from_parts(pose12.translation + direction * distance, pose12.rotation);
        !overlaps_in_general(shapes[0], shapes[1], &moved)
    };
    if limit <= precision || !is_clear(limit - precision) {
        return None;
    }
    let (mut inside, mut clear) = (0.0, precision);
    while !is_clear(clear) {
        (inside, clear) = (clear, (2.0 * clear).lesser(limit - precision));
    }
    while clear - inside > precision {
        let middle = 0.5 * (inside + clear);
        *(if is_clear(middle) { &mut clear } else { &mut inside }) = middle;
    }
    Some(0.5 * (inside + clear))
}

impl Shape {
    /// `pose` places the part in this shape's frame.
    pub fn overlaps_convex(&self, convex: &Convex, pose: &Pose) -> bool {
        let composite = match self.form() {
            Form::Convex(own) => return parts_overlap(&own, convex, pose),
            Form::Composite(composite) => composite,
        };
        let bounds = padded_aabb(convex, pose);
        let mut test = |part: Part| stop_if(parts_overlap(&part.convex, convex, &part.localize(pose)));
        let mut test_item = |item, block: Option<Aabb>| {
            if let Some(block) = block {
                let from_block = Pose::from_parts(pose.translation - block.center(), pose.rotation);
                if !parts_overlap(&Core::Cuboid(block.half_extents()).into(), convex, &from_block) {
                    return Continue(());
                }
            }
            composite.parts_of(item, &bounds, &mut test)
        };
        let found = match composite.hierarchy() {
            Hierarchy::Bvh(bvh) => {
                let visit = |item| test_item(item, composite.has_blocks().then(|| bvh.bounds(item)));
                bvh.overlapping(&composite.to_bvh_frame(&bounds), |()| true, visit)
            }
            Hierarchy::Grid(blocks) => {
                blocks.overlapping(&bounds, &mut |item, block| test_item(item, Some(*block)))
            }
        };
        found.is_break()
    }
}
