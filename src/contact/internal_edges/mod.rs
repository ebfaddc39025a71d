//! Removes ghost contacts: normals that a part has alone, but that point into its neighbour once the surface is whole.
//!
//! One pass sees every pair of parts that are within reach. [`joined`] knows the neighbours within a mesh, polyline,
//! height field or voxel grid. [`adjacent`] searches for neighbours that have no record of each other: a compound's
//! children, and adjacent colliders. [`covered`] then probes the faces that those may hide. Each can replace a normal by
//! that of a face. Where the face may push the wrong way, as a cliff would a box that overhangs it, the result is a
//! [`TentativeContact`], which is dropped only if another contact does its work.

mod adjacent;
mod axis_memo;
mod covered;
mod joined;
mod sides;

pub use adjacent::{Adjacency, AdjacentShape};
pub use axis_memo::AxisMemo;
pub use joined::NormalCheck;
pub use sides::{PairHistory, remembered_side};

use super::cluster::SAME_NORMAL;
use super::convex::{emit, fill_points};
use super::manifold::Manifold;
use super::pair::{Axis, ConvexPair};
use super::{Request, Scratch};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::shape::{Convex, Core, Part};
use joined::EdgeCorrection;

/// Two parts that are within reach.
pub struct PartContact<'a> {
    pub request: &'a Request<'a>,
    pub adjacency: Option<&'a dyn Adjacency>,
    /// Whether a part may have adjacent shapes that it has no record of.
    pub has_adjacent: bool,
    pub pair: &'a ConvexPair<'a>,
    pub axis: &'a Axis,
    /// In the order of the request's shapes.
    pub parts: [&'a Part<'a>; 2],
    /// For each part that is a facet: its normal on the side where the other part belongs, if that is remembered.
    pub sides: [Option<Vector>; 2],
}

/// A contact that may be a ghost. It is kept unless another contact does its work.
pub struct TentativeContact {
    manifold: Manifold,
    /// The axis that the two parts have alone, out of shape 1 and in its frame, and their gap along it. `None` for a
    /// face that may be seen from behind, whose axis is not in question.
    own_axis: Option<Vector>,
    gap: Real,
    /// The part whose edge is in question, and its pose in its shape's frame. `None` if it has no face to use instead.
    part: Option<(Convex<'static>, Pose)>,
    is_of_second_shape: bool,
}

impl PartContact<'_> {
    /// Adds the parts' manifold to `out`, or to the scratch's tentative contacts. `has_points` says that the clipper
    /// already holds the points of a face that needs no review.
    #[inline]
    pub fn make_manifold(&self, has_points: bool, scratch: &mut Scratch, out: &mut Vec<Manifold>) {
        let Self { pair, axis, parts, .. } = *self;
        let correction = if has_points {
            EdgeCorrection::Replace { flipped: false, normal: axis.normal, tentative: false }
        } else {
            joined::review(self, &mut scratch.clipper)
        };
        let reverse;
        let (has_face, is_back_face) = (
            !matches!(correction, EdgeCorrection::Keep { .. }),
            matches!(correction, EdgeCorrection::MaybeBackFace { .. }),
        );
        let (mut facing, mut normal, tentative) = match correction {
            EdgeCorrection::Drop => return,
            EdgeCorrection::Keep { tentative } => (pair, fill_points(pair, *axis, scratch).normal, tentative),
            EdgeCorrection::Replace { flipped: false, normal, tentative } => (pair, normal, tentative),
            EdgeCorrection::MaybeBackFace { flipped: false, normal } => (pair, normal, true),
            EdgeCorrection::Replace { flipped: true, normal, .. }
            | EdgeCorrection::MaybeBackFace { flipped: true, normal } => {
                reverse = pair.flipped();
                (&reverse, normal, !matches!(correction, EdgeCorrection::Replace { tentative: false, .. }))
            }
        };
        if self.has_adjacent {
            let forward = if facing.swapped == pair.swapped { normal } else { pair.frame.vector(-normal) };
            if let Some(corrected) = self.correct_ghost_normal(forward, scratch) {
                (facing, normal) = (pair, corrected);
            }
        }
        let Some(manifold) = emit(facing, normal, &mut scratch.clipper.points, out) else { return };
        place(manifold, parts);
        if tentative {
            let own_axis =
                (!is_back_face).then(|| parts[0].frame().rotation * pair.manifold(axis.normal).local_n1);
            let gap = axis.separation - pair.radii();
            let (is_of_second_shape, own) = (facing.swapped, parts[usize::from(facing.swapped)]);
            let core = match own.convex.core {
                _ if !has_face => None,
                Core::Segment(ends) => Some(Core::Segment(ends)),
                Core::Triangle(corners) => Some(Core::Triangle(corners)),
                Core::Cuboid(half) => Some(Core::Cuboid(half)),
                _ => None,
            };
            let part = core.map(|core| (core.into(), own.frame()));
            scratch.tentative_contacts.extend(out.pop().map(|manifold| TentativeContact {
                manifold,
                own_axis,
                gap,
                part,
                is_of_second_shape,
            }));
        }
    }
}

/// Takes a manifold from the frames of its parts to those of their shapes.
#[inline]
fn place(manifold: &mut Manifold, parts: [&Part; 2]) {
    manifold.subshapes = [parts[0].id, parts[1].id];
    if let Some(pose) = parts[0].pose {
        manifold.local_n1 = pose.rotation * manifold.local_n1;
        manifold.points.iter_mut().for_each(|point| point.local_p1 = pose * point.local_p1);
    }
    if let Some(pose) = parts[1].pose {
        manifold.points.iter_mut().for_each(|point| point.local_p2 = pose * point.local_p2);
    }
}

impl TentativeContact {
    /// Whether another contact does this one's work: it pushes the same way, or the part lies behind its plane.
    fn is_covered_by(&self, other: &Manifold, pose12: &Pose, tolerance: Real) -> bool {
        let (normal, point) = (other.local_n1, &other.points[0]);
        let hides = |(part, pose): &(Convex, Pose)| {
            let (outwards, surface) = match self.is_of_second_shape {
                true => (pose12.rotation.inverse() * -normal, point.local_p2),
                false => (normal, point.local_p1),
            };
            -part.lowest(pose, -outwards) <= outwards.dot(surface) + tolerance
        };
        let Some(own_axis) = self.own_axis else {
            let visitor = usize::from(!self.is_of_second_shape);
            return other.subshapes[visitor] == self.manifold.subshapes[visitor]
                && self.part.as_ref().is_some_and(hides);
        };
        // A contact that is far less deep has done all that it will, as the floor has for a tip that slides into a corner.
        let is_as_deep = other.distance() <= self.gap.greater(0.5 * self.gap) + tolerance;
        other.distance() <= self.gap.greater(0.0) + tolerance
            && (normal.dot(own_axis) > 0.5 && is_as_deep || self.part.as_ref().is_none_or(hides))
    }
}

/// Whether a distance along a face's normal is out of proportion to a known overlap, which is not positive.
fn is_too_deep(distance: Real, overlap: Real, tolerance: Real) -> bool {
    distance < 3.0 * overlap - 2.0 * tolerance
}

/// Adds each tentative contact, shallowest first, unless a contact with another normal covers it.
pub fn resolve_tentative(
    tentative_contacts: &mut Vec<TentativeContact>,
    trusted: &mut Vec<Manifold>,
    pose12: &Pose,
    tolerance: Real,
) {
    let rank = |contact: &TentativeContact| (-contact.manifold.distance(), contact.manifold.subshapes);
    tentative_contacts
        .sort_unstable_by(|a, b| rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.cmp(&rank(b).1)));
    for contact in tentative_contacts.drain(..) {
        let agrees = |other: &Manifold| {
            other.local_n1.dot(contact.manifold.local_n1) > SAME_NORMAL
                && !is_too_deep(
                    contact.manifold.distance(),
                    contact.gap.lesser(other.distance()).lesser(0.0),
                    tolerance,
                )
        };
        if trusted.iter().rev().any(agrees)
            || !trusted.iter().any(|other| contact.is_covered_by(other, pose12, tolerance))
        {
            trusted.push(contact.manifold);
        }
    }
}
