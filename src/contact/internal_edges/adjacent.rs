//! The internal edges between parts that have no record of each other: adjacent colliders, and a compound's children.
//!
//! The *visitor* is the other shape of the pair. Where it meets a neighbouring part, there is a contact plane between
//! the two. A part that lies behind that plane can touch the visitor only as the plane does, so any other normal comes
//! from slight penetration or from the contact margin. The contact is made again along the plane's normal, and is
//! dropped if the visitor is not over the part. A real step stands out of the plane and is left alone. A ramp stands
//! out too, but its foot does not, and takes the normal of the slope.
//!
//! The opposite error is corrected here as well: a visitor that has run farther into a low step than the step is high
//! would otherwise be pushed out through the top, unslowed.

use std::ops::ControlFlow::{Break, Continue};

use super::PartContact;
use super::covered::{Correction, Exposure};
use crate::contact::burial::Burial;
use crate::contact::cluster::SAME_NORMAL;
use crate::contact::dim::feature;
use crate::contact::pair::{Axis, size};
use crate::contact::{Request, Scratch, separating_axis};
use crate::math::{BoundingVolume, Extremes, Pose, Real, Vector};
use crate::shape::{Core, Part, ShapeRef};

/// Tilts a direction enough to pick the upper end of a face that is perpendicular to it.
const TILT: Real = 0.01;
/// A search ends after this many parts that both stand out beyond the normal and touch the visitor. On a smooth surface the
/// first of them gives the true normal, and no other then stands out.
const MAX_PLANES: u32 = 16;

/// A shape that may continue the surface of one shape of a pair.
pub struct AdjacentShape<'a> {
    pub shape: ShapeRef<'a>,
    /// Whether it is that shape itself: a compound, whose children continue each other.
    pub is_own: bool,
    /// In the frame of the shape that it continues.
    pub pose: Pose,
    /// How much thicker its skin is than that of the shape that it continues.
    pub extra_skin: Real,
    /// Whether it would block the visitor, given a normal in its own frame and the gap.
    pub holds: &'a dyn Fn(Vector, Real) -> bool,
}

/// The source of a pair's adjacent shapes.
pub trait Adjacency {
    /// The index of the pair's shape that the other one lies on.
    fn ground(&self) -> usize;

    /// How far the other shape moves in a step, in the frame of the ground.
    fn travel(&self) -> Vector;

    /// The neighbours of one shape, in an order that does not depend on threads.
    fn for_each(&self, side: usize, visit: &mut dyn FnMut(&AdjacentShape));
}

impl PartContact<'_> {
    /// If `normal`, which is out of `pair.a` and in its frame, is a ghost normal: returns the true one and leaves its
    /// points, which may be none, in the clipper.
    pub(super) fn correct_ghost_normal(&self, normal: Vector, scratch: &mut Scratch) -> Option<Vector> {
        let Self { pair, axis, .. } = *self;
        if matches!(pair.a.core, Core::HalfSpace(_)) {
            return None;
        }
        let mut corrected = None;
        for side in 0..2 {
            let (now, is_first) = (corrected.unwrap_or(normal), pair.swapped == (side == 1));
            let outward = if is_first { now } else { pair.frame.local_vector(-now) };
            let snapped = if is_first { None } else { self.ground_face_normal(side, outward, scratch) };
            let outward = match self.true_normal(side, snapped.unwrap_or(outward), scratch) {
                Some(Correction::Along(outward)) => Some(outward),
                Some(Correction::Hidden) => {
                    scratch.clipper.points.clear();
                    return Some(now);
                }
                None => snapped,
            };
            corrected = outward.map(|out| if is_first { out } else { pair.frame.vector(-out) }).or(corrected);
        }
        let normal = corrected?;
        match axis.witness {
            // Right on the internal edge each part may find the visitor beyond its rim, yet one must hold it.
            Some([_, on_b]) if normal.dot(axis.normal) > SAME_NORMAL => {
                scratch.clipper.fill(pair, &Axis::new(normal, axis.separation).through(on_b));
            }
            _ => scratch.clipper.overlap(pair, normal),
        }
        Some(normal)
    }

    /// The pose of the other side's part, in the frame of one side's shape.
    #[inline]
    pub(super) fn visitor_pose(&self, side: usize) -> Pose {
        let pose12 = self.request.pose12;
        self.parts[1 - side].posed(&if side == 0 { pose12 } else { pose12.inverse() })
    }

    /// The shapes whose parts may continue the surface of one side's part.
    #[inline]
    pub(super) fn for_each_neighbour(&self, side: usize, mut visit: impl FnMut(&AdjacentShape)) {
        let shape = self.request.shapes[side];
        if shape.as_convex().is_none() && shape.shape.is_compound() {
            visit(&AdjacentShape {
                shape,
                is_own: true,
                pose: Pose::IDENTITY,
                extra_skin: 0.0,
                holds: &|_, _| true,
            });
        }
        if let Some(adjacency) = self.adjacency {
            adjacency.for_each(side, &mut visit);
        }
    }

    /// Ties between faces go to the pair's first part. If that is the visitor, the least tilt would propel
    /// it, so the ground's face is taken instead. `normal` is out of the second part, in its frame.
    fn ground_face_normal(&self, side: usize, normal: Vector, scratch: &mut Scratch) -> Option<Vector> {
        let Self { pair, axis, .. } = *self;
        self.adjacency.filter(|adjacency| adjacency.ground() == side)?;
        face_towards(self.parts[side], normal, scratch).filter(|&face| {
            face != normal
                && face.dot(normal) > SAME_NORMAL
                && pair.along(pair.frame.vector(-face)).separation > axis.separation - pair.tolerance
        })
    }

    /// The correction, if any, that the neighbours of one side's part make to a normal out of that part, in its frame.
    fn true_normal(&self, side: usize, normal: Vector, scratch: &mut Scratch) -> Option<Correction> {
        let (part, visitor) = (self.parts[side], self.parts[1 - side]);
        let visitor_pose = || self.visitor_pose(side);
        let run_search = |normal, scratch: &mut Scratch| {
            let mut search =
                NormalSearch { contact: self, side, part, visitor, normal, is_corrected: false, floor: None };
            self.for_each_neighbour(side, |neighbour| {
                search.test_neighbour(neighbour, &visitor_pose(), scratch)
            });
            search
        };
        let search = run_search(normal, scratch);
        let (depth, least) = (self.pair.radii() - self.axis.separation, -self.pair.shallow());
        // A shallow contact at a covered edge is within reach of the neighbour that covers it.
        let may_be_covered = search.floor.is_some() || depth > least;
        let exposure = may_be_covered.then(|| Exposure::of(self, side, search.normal)).flatten();
        let correction = exposure.and_then(|exposure| exposure.correction(scratch));
        if correction.is_some() || search.is_corrected {
            return correction.or(Some(Correction::Along(search.normal)));
        }
        let adjacency = self.adjacency.filter(|adjacency| adjacency.ground() == side && depth > least)?;
        let travel = part.frame().rotation.inverse() * adjacency.travel();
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
        let search = run_search(riser, scratch);
        let (floor, level) = search.floor.filter(|_| !search.is_corrected)?.face;
        (floor.dot(normal) > SAME_NORMAL && part.convex.extent(floor) - level > least)
            .then_some(Correction::Along(riser))
    }
}

/// The search for one part's true normal. Each neighbour in turn may overrule the best so far.
struct NormalSearch<'a> {
    contact: &'a PartContact<'a>,
    /// The index of the part's shape.
    side: usize,
    part: &'a Part<'a>,
    visitor: &'a Part<'a>,
    /// Out of the part, in its frame.
    normal: Vector,
    is_corrected: bool,
    /// The nearest contact plane among the neighbours that the normal leans into.
    floor: Option<ContactPlane>,
}

/// The plane between a neighbour and the visitor, in the frame of the part whose normal is checked.
struct ContactPlane {
    normal: Vector,
    level: Real,
    /// From the plane to the visitor.
    gap: Real,
    /// The normal and level of the neighbour's own face there, if it has one that is nearly in the plane. A step's height
    /// is measured from that, since the plane of a visitor that overhangs the neighbour tilts with the visitor.
    face: (Vector, Real),
}

impl NormalSearch<'_> {
    /// `visitor_pose` is in the frame of the part's shape.
    fn test_neighbour(&mut self, neighbour: &AdjacentShape, visitor_pose: &Pose, scratch: &mut Scratch) {
        let (part, visitor) = (self.part.convex, self.visitor.convex);
        let (part_pose, visitor_pose) =
            (neighbour.pose.inv_mul(&self.part.frame()), neighbour.pose.inv_mul(visitor_pose));
        let margin = self.contact.request.margin + neighbour.extra_skin.greater(0.0);
        let slack = margin + (size(&part.core) + part.radius).lesser(size(&visitor.core) + visitor.radius);
        let near_part = part.aabb(&part_pose).loosened(slack);
        let Some(bounds) = near_part.intersection(&visitor.aabb(&visitor_pose).loosened(margin)) else {
            return;
        };
        let (mut burial, mut planes) = (Burial::default(), 0);
        _ = neighbour.shape.shape.for_each_part(&bounds, |other| {
            let pose = other.localize(&part_pose);
            if other.pose.is_some() {
                burial.add([&other.convex, &part], |point| pose * point)?;
            }
            let (along, reach) = (pose.rotation * self.normal, pose.translation.abs().max_element());
            let beyond = other.convex.extent(along) - along.dot(pose.translation) - part.extent(self.normal);
            // Only a neighbour that the normal leans into can correct it.
            if beyond > 8.0 * Real::EPSILON * (reach + slack)
                && let Some(plane) =
                    self.plane(neighbour, &other, [pose, other.localize(&visitor_pose)], scratch)
            {
                if let Some(normal) = self.overruled_by(&plane, beyond, scratch) {
                    (self.normal, self.is_corrected) = (normal, true);
                }
                if self.floor.as_ref().is_none_or(|floor| plane.gap < floor.gap) {
                    self.floor = Some(plane);
                }
                planes += 1;
            }
            if planes < MAX_PLANES { Continue(()) } else { Break(()) }
        });
    }

    /// The contact plane of `other`, a part of the neighbour, if it would block the visitor. The poses are in its frame.
    fn plane(
        &self,
        neighbour: &AdjacentShape,
        other: &Part,
        [part_pose, visitor_pose]: [Pose; 2],
        scratch: &mut Scratch,
    ) -> Option<ContactPlane> {
        let Request { margin, length_unit, .. } = *self.contact.request;
        let (margin, visitor) = (margin + neighbour.extra_skin, self.visitor.convex);
        let key = neighbour.is_own.then_some([self.side as u32, other.id, self.visitor.id]);
        let (mut normal, gap) = key.and_then(|key| scratch.axes.get(key)).unwrap_or_else(|| {
            let parts = [other.convex, visitor];
            let axis = separating_axis(parts, &visitor_pose, margin, length_unit, Vector::ZERO, scratch);
            key.inspect(|&key| scratch.axes.insert(key, axis));
            axis
        });
        if gap >= margin || other.one_sided && other.front().is_some_and(|front| front.dot(normal) < 0.0) {
            return None;
        }
        let gap_along = |face: Vector| visitor.lowest(&visitor_pose, face) - other.convex.extent(face);
        let face = face_towards(other, normal, scratch).filter(|face| face.dot(normal) > SAME_NORMAL);
        if !(neighbour.holds)(other.frame().rotation * normal, gap) {
            return None;
        }
        // A face's own normal stays true however far the surface goes on; a normal from the visitor wobbles.
        if let Some(face) = face.filter(|&face| gap_along(face) > gap + self.contact.pair.shallow()) {
            normal = face;
        }
        let in_part_frame = |normal: Vector| {
            let level = other.convex.extent(normal) - normal.dot(part_pose.translation);
            (part_pose.rotation.inverse() * normal, level + neighbour.extra_skin)
        };
        let plane = in_part_frame(normal);
        let face = face.filter(|&face| face != normal).map_or(plane, in_part_frame);
        Some(ContactPlane { normal: plane.0, level: plane.1, gap: gap - neighbour.extra_skin, face })
    }

    /// The normal to use instead, if `plane` overrules the present one. `beyond` is how far the plane's owner stands
    /// out past the part, along the present normal.
    fn overruled_by(&self, plane: &ContactPlane, beyond: Real, scratch: &mut Scratch) -> Option<Vector> {
        let PartContact { pair, axis, .. } = *self.contact;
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

/// The outward normal of the flat face that is best aligned with `direction`.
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
