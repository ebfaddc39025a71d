//! The internal edges between parts that do not know of each other: separate colliders, and the children of a compound.
//!
//! Where a visitor meets a neighbouring part there is a plane between the two. A part that lies behind that
//! plane can touch the visitor only as the plane does, so any other normal it gives comes of the visitor
//! having sunk a little, or of looking ahead. The contact is made again along the plane's normal, and goes if
//! the visitor is not over the part. A real step stands out of the plane and is left alone. A ramp stands out
//! too, but its foot does not, and takes the normal of the slope.
//!
//! The opposite mistake is mended here as well: a visitor that has run farther into a low step than the step
//! is high would leave by its top, unslowed.

use std::ops::ControlFlow::Continue;

use super::Meeting;
use crate::contact::cluster::SAME_NORMAL;
use crate::contact::dim::feature;
use crate::contact::pair::{Axis, size};
use crate::contact::{Request, Scratch, separating_axis};
use crate::math::{BoundingVolume, Extremes, Pose, Real, Vector};
use crate::shape::{Core, Part, ShapeRef};

/// Tilts a direction enough to pick the upper end of a face that it is square to.
const TILT: Real = 0.01;

/// A shape that may continue the surface of one of a pair.
pub struct Neighbour<'a> {
    pub shape: ShapeRef<'a>,
    /// In the frame of the shape that it continues.
    pub pose: Pose,
    /// How much thicker its skin is.
    pub extra_skin: Real,
    /// Whether it would hold the visitor along a normal in its own frame, at a gap.
    pub holds: &'a dyn Fn(Vector, Real) -> bool,
}

pub trait Surroundings {
    /// Which shape of the pair the other one lies on.
    fn ground(&self) -> usize;

    /// How far the other shape moves in a step, in the frame of the ground.
    fn travel(&self) -> Vector;

    /// The neighbours of one shape, in an order that does not depend on threads.
    fn for_each(&self, side: usize, visit: &mut dyn FnMut(&Neighbour));
}

impl Meeting<'_> {
    /// If `normal`, which is in the pair's terms, is a ghost: returns the true one and leaves its points,
    /// which may be none, in the clipper.
    pub(super) fn mend(&self, normal: Vector, scratch: &mut Scratch) -> Option<Vector> {
        let Self { pair, axis, .. } = *self;
        if matches!(pair.a.core, Core::HalfSpace(_)) {
            return None;
        }
        let mut mended = None;
        for side in 0..2 {
            let (now, is_first) = (mended.unwrap_or(normal), pair.swapped == (side == 1));
            mended = if is_first {
                self.true_normal(side, now, scratch)
            } else {
                let outward = pair.frame.local_vector(-now);
                let squared = self.squared_to_ground(side, outward, scratch);
                let outward = self.true_normal(side, squared.unwrap_or(outward), scratch).or(squared);
                outward.map(|outward| pair.frame.vector(-outward))
            }
            .or(mended);
        }
        let normal = mended?;
        match axis.witness {
            // Right on the seam each part may find the visitor beyond its rim, and one must hold it.
            Some([_, on_b]) if normal.dot(axis.normal) > SAME_NORMAL => {
                scratch.clipper.fill(pair, &Axis::new(normal, axis.separation).through(on_b));
            }
            _ => scratch.clipper.overlap(pair, normal),
        }
        Some(normal)
    }

    /// Ties between faces go to the pair's first part. If that is the visitor, the least tilt would propel
    /// it, so the ground's face is taken instead. `normal` is out of the second part, in its frame.
    fn squared_to_ground(&self, side: usize, normal: Vector, scratch: &mut Scratch) -> Option<Vector> {
        let Self { pair, axis, .. } = *self;
        self.surroundings.filter(|surroundings| surroundings.ground() == side)?;
        face_towards(self.parts[side], normal, scratch).filter(|&face| {
            face != normal
                && face.dot(normal) > SAME_NORMAL
                && pair.along(pair.frame.vector(-face)).separation > axis.separation - pair.tolerance
        })
    }

    /// What the neighbours of one side's part make of a normal out of it, in its frame.
    fn true_normal(&self, side: usize, normal: Vector, scratch: &mut Scratch) -> Option<Vector> {
        let Request { shapes, pose12, .. } = *self.request;
        let (part, visitor) = (self.parts[side], self.parts[1 - side]);
        let visitor_pose = || visitor.posed(&if side == 0 { pose12 } else { pose12.inverse() });
        let inquire = |normal, scratch: &mut Scratch| {
            let mut inquiry = Inquiry { meeting: self, part, visitor, normal, is_mended: false, floor: None };
            let shape = shapes[side];
            if shape.as_convex().is_none() && shape.shape.is_compound() {
                let own = Neighbour { shape, pose: Pose::IDENTITY, extra_skin: 0.0, holds: &|_, _| true };
                inquiry.consult(&own, &visitor_pose(), scratch);
            }
            if let Some(surroundings) = self.surroundings {
                surroundings
                    .for_each(side, &mut |neighbour| inquiry.consult(neighbour, &visitor_pose(), scratch));
            }
            inquiry
        };
        let inquiry = inquire(normal, scratch);
        if inquiry.is_mended {
            return Some(inquiry.normal);
        }
        let (depth, least) = (self.pair.radii() - self.axis.separation, -self.pair.shallow());
        let surroundings =
            self.surroundings.filter(|surroundings| surroundings.ground() == side && depth > least)?;
        let travel = part.frame().rotation.inverse() * surroundings.travel();
        if -travel.dot(normal) > 0.5 * depth {
            return None;
        }
        // The overlap did not come along the normal. It may have come through the face that meets the travel.
        let riser = face_towards(part, -travel.reject_from_normalized(normal).try_normalize()?, scratch)?;
        let entered =
            part.convex.extent(riser) - visitor.convex.lowest(&part.localize(&visitor_pose()), riser);
        if riser.dot(normal).abs() > 0.5 || entered > -travel.dot(riser) {
            return None;
        }
        let inquiry = inquire(riser, scratch);
        let floor =
            inquiry.floor.filter(|floor| !inquiry.is_mended && floor.normal.dot(normal) > SAME_NORMAL)?;
        (part.convex.extent(floor.normal) - floor.level > least).then_some(riser)
    }
}

/// The search for one part's true normal. Each neighbour in turn may overrule the best so far.
struct Inquiry<'a> {
    meeting: &'a Meeting<'a>,
    part: &'a Part<'a>,
    visitor: &'a Part<'a>,
    /// Out of the part, in its frame.
    normal: Vector,
    is_mended: bool,
    /// The nearest plane of a neighbour that the normal leans into.
    floor: Option<Plane>,
}

/// Where a neighbour meets the visitor, in the frame of the part in question.
struct Plane {
    normal: Vector,
    level: Real,
    /// From the plane to the visitor.
    gap: Real,
}

impl Inquiry<'_> {
    /// `visitor_pose` is in the frame of the part's shape.
    fn consult(&mut self, neighbour: &Neighbour, visitor_pose: &Pose, scratch: &mut Scratch) {
        let (part, visitor) = (self.part.convex, self.visitor.convex);
        let (part_pose, visitor_pose) =
            (neighbour.pose.inv_mul(&self.part.frame()), neighbour.pose.inv_mul(visitor_pose));
        let margin = self.meeting.request.margin + neighbour.extra_skin.greater(0.0);
        let slack = margin + (size(&part.core) + part.radius).lesser(size(&visitor.core) + visitor.radius);
        let near_part = part.aabb(&part_pose).loosened(slack);
        let Some(bounds) = near_part.intersection(&visitor.aabb(&visitor_pose).loosened(margin)) else {
            return;
        };
        _ = neighbour.shape.shape.for_each_part(&bounds, |other| {
            let pose = other.localize(&part_pose);
            let (along, reach) = (pose.rotation * self.normal, pose.translation.abs().max_element());
            let beyond = other.convex.extent(along) - along.dot(pose.translation) - part.extent(self.normal);
            // Only a neighbour that the normal leans into has anything to say.
            if beyond > 8.0 * Real::EPSILON * (reach + slack)
                && let Some(plane) =
                    self.plane(neighbour, &other, [pose, other.localize(&visitor_pose)], scratch)
            {
                if let Some(normal) = self.overruled_by(&plane, beyond, scratch) {
                    (self.normal, self.is_mended) = (normal, true);
                }
                if self.floor.as_ref().is_none_or(|floor| plane.gap < floor.gap) {
                    self.floor = Some(plane);
                }
            }
            Continue(())
        });
    }

    /// The poses are in the frame of `other`, a part of the neighbour.
    fn plane(
        &self,
        neighbour: &Neighbour,
        other: &Part,
        [part_pose, visitor_pose]: [Pose; 2],
        scratch: &mut Scratch,
    ) -> Option<Plane> {
        let Request { margin, length_unit, .. } = *self.meeting.request;
        let (margin, visitor) = (margin + neighbour.extra_skin, self.visitor.convex);
        let (mut normal, gap) = separating_axis(
            [other.convex, visitor],
            &visitor_pose,
            margin,
            length_unit,
            Vector::ZERO,
            scratch,
        );
        let is_behind = other.one_sided && other.front().is_some_and(|front| front.dot(normal) < 0.0);
        if gap >= margin || is_behind || !(neighbour.holds)(other.frame().rotation * normal, gap) {
            return None;
        }
        // A face's own normal stays true however far the surface goes on; the visitor's wobbles.
        if let Some(face) = face_towards(other, normal, scratch).filter(|face| face.dot(normal) > SAME_NORMAL)
            && visitor.lowest(&visitor_pose, face) - other.convex.extent(face)
                > gap + self.meeting.pair.shallow()
        {
            normal = face;
        }
        Some(Plane {
            normal: part_pose.rotation.inverse() * normal,
            level: other.convex.extent(normal) - normal.dot(part_pose.translation) + neighbour.extra_skin,
            gap: gap - neighbour.extra_skin,
        })
    }

    /// `beyond` is how far the plane's owner stands out past the part, along the present normal.
    fn overruled_by(&self, plane: &Plane, beyond: Real, scratch: &mut Scratch) -> Option<Vector> {
        let Meeting { pair, axis, .. } = *self.meeting;
        let (part, tolerance) = (self.part.convex, pair.tolerance);
        if plane.normal.abs_diff_eq(self.normal, 8.0 * Real::EPSILON) {
            return None;
        }
        let rise = part.extent(plane.normal) - plane.level;
        if rise <= tolerance {
            // Of two parts that are each behind the other's plane, only one gives way.
            return (beyond > rise).then_some(plane.normal);
        }
        let foot = part.core.support(self.normal + plane.normal * TILT) + self.normal * part.radius;
        let is_nearer = plane.gap <= axis.separation - pair.radii() + tolerance;
        if !is_nearer || plane.normal.dot(foot) > plane.level + tolerance {
            return None;
        }
        face_towards(self.part, plane.normal, scratch).filter(|&slope| {
            slope.dot(plane.normal) > TILT && part.extent(slope) <= slope.dot(foot) + tolerance
        })
    }
}

/// The outward normal of the flat face that is most turned to `direction`.
fn face_towards(part: &Part, direction: Vector, scratch: &mut Scratch) -> Option<Vector> {
    if let Some(front) = part.front() {
        return Some(front * front.dot(direction).signum());
    }
    matches!(part.convex.core, Core::Cuboid(_) | Core::Hull(_) | Core::Triangle(_)).then(|| {
        let face = &mut scratch.face;
        feature(&part.convex.core, direction, 0.0, face);
        face.normal
    })
}
