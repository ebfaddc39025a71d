//! The internal edges at which no neighbour has the true normal either.
//!
//! Under a large visitor, a part and all its neighbours have the normal of the visitor's own face. Around a tip that has
//! sunk in, they all push sideways. But a part can push only through those of its faces that no neighbour covers.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::PartContact;
use crate::contact::dim::feature;
use crate::contact::pair::center;
use crate::contact::{Scratch, separating_axis};
use crate::math::{Aabb, BoundingVolume, DIM, Pose, Real, Vector};
use crate::shape::{Convex, Core, MAX_LEAN, separation};

/// A hull is judged by at most this many faces at a point, and a face by as many corners.
const MAX_FEATURES: usize = 8;
/// A search ends after this many parts at one point. More than eight boxes can meet there only by overlapping.
const MAX_PARTS: u32 = 16;
/// In tolerances: how far in front of a face, and how far from its edges, a neighbour is looked for.
const PROBE: Real = 4.0;
/// Where a face is probed, as shares of the way from the point of touch to the visitor's middle.
const SAMPLES: [Real; 4] = [1.0, 0.25, 0.0625, 0.0];

type Vectors = ArrayVec<Vector, MAX_FEATURES>;

/// What becomes of a ghost normal.
pub enum Correction {
    Along(Vector),
    /// The part cannot push the visitor out.
    Hidden,
}

/// One side's part, a box or a hull. Everything is in its frame.
pub struct Exposure<'a> {
    contact: &'a PartContact<'a>,
    side: usize,
    /// Out of the part.
    normal: Vector,
    visitor_pose: Pose,
}

impl<'a> Exposure<'a> {
    /// `None` unless the part is of the ground. A floor's normal is true even at a covered corner of what lies on it.
    pub fn of(contact: &'a PartContact<'a>, side: usize, normal: Vector) -> Option<Self> {
        let (part, shapes) = (contact.parts[side], contact.request.shapes);
        let is_larger = || shapes[side].shape.reach() > shapes[1 - side].shape.reach();
        let is_ground = contact.adjacency.map_or_else(is_larger, |adjacency| adjacency.ground() == side);
        (is_ground && matches!(part.convex.core, Core::Cuboid(_) | Core::Hull(_))).then(|| Self {
            contact,
            side,
            normal,
            visitor_pose: part.localize(&contact.visitor_pose(side)),
        })
    }

    /// `None` if the normal stands.
    pub fn correction(&self, scratch: &mut Scratch) -> Option<Correction> {
        let corner = self.core().support(self.normal);
        let mut faces = self.faces_at(corner);
        faces.retain(|face| face.dot(self.normal) > MAX_LEAN);
        if faces.iter().all(|face| face.distance_squared(self.normal) > MAX_LEAN * MAX_LEAN) {
            self.off_covered_edge(corner, faces, scratch)
        } else {
            self.off_covered_face(scratch)
        }
    }

    /// The normal leans into these `faces`, which meet at `corner` or along an edge from it.
    fn off_covered_edge(
        &self,
        corner: Vector,
        mut faces: Vectors,
        scratch: &mut Scratch,
    ) -> Option<Correction> {
        let point = match faces[..] {
            #[cfg(feature = "dim3")]
            [first, second] => {
                let edge = first.cross(second).normalize_or_zero();
                corner + edge * edge.dot(self.touch_point() - corner)
            }
            _ => corner,
        };
        let (inside, count) = (self.inset(point), faces.len());
        faces.retain(|face| !self.is_covered(inside, *face, scratch));
        let outwards = match faces[..] {
            _ if faces.len() == count => return None,
            [] => return Some(Correction::Hidden),
            [face] => face,
            #[cfg(feature = "dim3")]
            [first, second] => self.normal.reject_from(first.cross(second)).try_normalize()?,
            _ => return None,
        };
        // A tip that has gone right through must come back the way that it went in.
        Some(if self.faces_visitor(outwards) { Correction::Along(outwards) } else { Correction::Hidden })
    }

    /// A face that is covered only in part is a real wall. Otherwise the visitor leaves by an exposed face. If there is
    /// none, the normal stands, since a buried visitor without contacts would fall.
    fn off_covered_face(&self, scratch: &mut Scratch) -> Option<Correction> {
        feature(self.core(), self.normal, 0.0, &mut scratch.face);
        let corners: Vectors =
            scratch.face.corners.iter().take(MAX_FEATURES).map(|corner| corner.point).collect();
        let mut is_covered = |point| self.is_covered(self.inset(point), self.normal, scratch);
        if !corners.into_iter().all(&mut is_covered) {
            return None;
        }
        // The floor of a cup is covered at its corners too, but not under the visitor.
        let point = self.touch_point();
        let towards_middle = (self.middle() - point).reject_from_normalized(self.normal);
        let on_face = |share: Real| {
            let above = Pose::from_translation(point + towards_middle * share + self.normal * self.probe());
            separation(&(*self.core()).into(), &Core::Point.into(), &above).point1
        };
        if !SAMPLES.into_iter().map(on_face).all(is_covered) {
            return None;
        }
        self.way_out(self.inset(point), scratch).map(Correction::Along)
    }

    /// The exposed face by which the visitor can leave soonest, straight out from a point `inside`.
    fn way_out(&self, inside: Vector, scratch: &mut Scratch) -> Option<Vector> {
        let mut nearest = None;
        // Neighbours are known only around the visitor, and a face beyond it is no way out.
        let around = self.visitor().aabb(&self.visitor_pose).loosened(self.probe());
        self.for_each_face(|face, level| {
            let gap = self.visitor().lowest(&self.visitor_pose, face) - level;
            if nearest.is_none_or(|(_, widest)| gap > widest)
                && self.faces_visitor(face)
                && around.contains_local_point(inside + face * (level - face.dot(inside)))
                && !self.is_covered(inside, face, scratch)
            {
                nearest = Some((face, gap));
            }
        });
        nearest.map(|(face, _)| face)
    }

    /// Where the parts last touch as the visitor is lifted out along the normal.
    fn touch_point(&self) -> Vector {
        let (part, pose) = (Convex::from(*self.core()), &self.visitor_pose);
        let lift = part.extent(self.normal) - self.visitor().lowest(pose, self.normal) + self.probe();
        let lifted = Pose::from_parts(pose.translation + self.normal * lift, pose.rotation);
        separation(&part, self.visitor(), &lifted).point1
    }

    /// Whether a neighbour lies just in front of the face with this normal, straight out from a point `inside`.
    ///
    /// If the normal leans into the face, the neighbour must also stand out beyond the part along the normal. So the
    /// part that reaches farthest always keeps its contact.
    fn is_covered(&self, inside: Vector, face: Vector, scratch: &mut Scratch) -> bool {
        let (part, is_leaned_into) =
            (&self.contact.parts[self.side].convex, face.dot(self.normal) > MAX_LEAN);
        let PartContact { parts, pair, axis, .. } = *self.contact;
        let outside = inside + face * (face.dot(self.core().support(face) - inside) + self.probe());
        let (mut is_covered, mut count) = (false, 0);
        self.contact.for_each_neighbour(self.side, |neighbour| {
            let pose = neighbour.pose.inv_mul(&parts[self.side].frame());
            if is_covered || !(neighbour.holds)(pose.rotation * self.normal, axis.separation - pair.radii()) {
                return;
            }
            let bounds = Aabb::from_half_extents(pose * outside, Vector::splat(pair.tolerance));
            _ = neighbour.shape.shape.for_each_part(&bounds, |other| {
                let pose = other.localize(&pose);
                let along = pose.rotation * self.normal;
                let stands_out =
                    other.convex.extent(along) > along.dot(pose.translation) + part.extent(self.normal);
                is_covered =
                    (stands_out || !is_leaned_into) && self.contains(&other.convex, pose * outside, scratch);
                count += 1;
                if is_covered || count >= MAX_PARTS { Break(()) } else { Continue(()) }
            });
        });
        is_covered
    }

    fn contains(&self, convex: &Convex, point: Vector, scratch: &mut Scratch) -> bool {
        let (parts, tolerance) = ([*convex, Core::Point.into()], self.contact.pair.tolerance);
        let (pose, length_unit) = (Pose::from_translation(point), self.contact.request.length_unit);
        separating_axis(parts, &pose, tolerance, length_unit, Vector::ZERO, scratch).1 < tolerance
    }

    /// Visits each face's normal, and the level of its plane.
    fn for_each_face(&self, mut visit: impl FnMut(Vector, Real)) {
        match self.core() {
            Core::Cuboid(half) => {
                for axis in 0..DIM {
                    visit(Vector::AXES[axis], half[axis]);
                    visit(-Vector::AXES[axis], half[axis]);
                }
            }
            Core::Hull(hull) => hull.planes().iter().for_each(|plane| visit(plane.normal, plane.offset)),
            _ => {}
        }
    }

    /// The normals of the faces that meet at a point of the surface.
    fn faces_at(&self, point: Vector) -> Vectors {
        let mut faces = Vectors::new();
        self.for_each_face(|face, level| {
            if face.dot(point) >= level - self.contact.pair.tolerance {
                _ = faces.try_push(face);
            }
        });
        faces
    }

    /// Moves a point of the surface in from all the faces that meet there.
    fn inset(&self, point: Vector) -> Vector {
        point - self.faces_at(point).iter().sum::<Vector>() * self.probe()
    }

    fn faces_visitor(&self, direction: Vector) -> bool {
        direction.dot(self.middle() - center(self.core())) >= 0.0
    }

    fn middle(&self) -> Vector {
        self.visitor_pose * center(&self.visitor().core)
    }

    fn core(&self) -> &Core<'a> {
        &self.contact.parts[self.side].convex.core
    }

    fn visitor(&self) -> &Convex<'a> {
        &self.contact.parts[1 - self.side].convex
    }

    fn probe(&self) -> Real {
        PROBE * self.contact.pair.tolerance
    }
}
