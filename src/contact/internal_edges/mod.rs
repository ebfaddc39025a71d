//! Removes ghost contacts: normals that a part has alone, but that point into its neighbour once the surface is whole.
//!
//! One pass sees every pair of parts that are within reach. [`joined`] knows the neighbours within a mesh, polyline,
//! height field or voxel grid. [`adjacent`] searches for those that have no record of each other: a compound's children,
//! and separate colliders. Either may bend a normal to that of a face. Where the face may be the wrong way out, as a
//! cliff is for a box that overhangs it, the contact is a [`Doubt`], and is left out only if another does its work.

mod adjacent;
mod joined;
mod sides;

pub use adjacent::{Neighbour, Surroundings};
pub use joined::Outlet;
pub use sides::{History, remembered_side};

use super::cluster::SAME_NORMAL;
use super::convex::{emit, fill_points};
use super::manifold::Manifold;
use super::pair::{Axis, Pair};
use super::{Request, Scratch};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::shape::{Convex, Core, Part};
use joined::Verdict;

/// Two parts that are within reach.
pub struct Meeting<'a> {
    pub request: &'a Request<'a>,
    pub surroundings: Option<&'a dyn Surroundings>,
    /// Whether a part may have neighbours that it does not know of.
    pub has_strangers: bool,
    pub pair: &'a Pair<'a>,
    pub axis: &'a Axis,
    /// In the order of the request's shapes.
    pub parts: [&'a Part<'a>; 2],
    /// For each that is a facet: its normal on the side where the other belongs, if that is remembered.
    pub sides: [Option<Vector>; 2],
}

pub struct Doubt {
    manifold: Manifold,
    /// The axis that the two parts have alone, out of shape 1 and in its frame, and their gap along it. `None` for a
    /// face that may be seen from behind, whose axis is not in question.
    way_out: Option<Vector>,
    gap: Real,
    /// The part whose edge is in question, and its pose in its shape's frame. `None` if it has no face to offer.
    part: Option<(Convex<'static>, Pose)>,
    is_of_second_shape: bool,
}

impl Meeting<'_> {
    /// Adds the parts' manifold to `out`, or to the scratch's doubts. `has_points` says that the clipper already
    /// holds the points of a face that needs no review.
    #[inline]
    pub fn make_manifold(&self, has_points: bool, scratch: &mut Scratch, out: &mut Vec<Manifold>) {
        let Self { pair, axis, parts, .. } = *self;
        let verdict = if has_points {
            Verdict::Replace { flipped: false, normal: axis.normal, doubtful: false }
        } else {
            let order = if pair.swapped { [1, 0] } else { [0, 1] };
            joined::review(pair, axis, order.map(|i| (parts[i], self.sides[i])), &mut scratch.clipper)
        };
        let reverse;
        let (has_face, is_rear) =
            (!matches!(verdict, Verdict::Keep { .. }), matches!(verdict, Verdict::Rear { .. }));
        let (mut facing, mut normal, doubtful) = match verdict {
            Verdict::Drop => return,
            Verdict::Keep { doubtful } => (pair, fill_points(pair, *axis, scratch).normal, doubtful),
            Verdict::Replace { flipped: false, normal, doubtful } => (pair, normal, doubtful),
            Verdict::Rear { flipped: false, normal } => (pair, normal, true),
            Verdict::Replace { flipped: true, normal, .. } | Verdict::Rear { flipped: true, normal } => {
                reverse = pair.flipped();
                (&reverse, normal, !matches!(verdict, Verdict::Replace { doubtful: false, .. }))
            }
        };
        if self.has_strangers {
            let forward = if facing.swapped == pair.swapped { normal } else { pair.frame.vector(-normal) };
            if let Some(mended) = self.mend(forward, scratch) {
                (facing, normal) = (pair, mended);
            }
        }
        let Some(manifold) = emit(facing, normal, &mut scratch.clipper.points, out) else { return };
        place(manifold, parts);
        if doubtful {
            let way_out = (!is_rear).then(|| parts[0].frame().rotation * pair.manifold(axis.normal).local_n1);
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
            scratch.doubts.extend(out.pop().map(|manifold| Doubt {
                manifold,
                way_out,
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

impl Doubt {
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
        let Some(way_out) = self.way_out else {
            let visitor = usize::from(!self.is_of_second_shape);
            return other.subshapes[visitor] == self.manifold.subshapes[visitor]
                && self.part.as_ref().is_some_and(hides);
        };
        other.distance() <= self.gap.greater(0.0) + tolerance
            && (normal.dot(way_out) > 0.5 || self.part.as_ref().is_none_or(hides))
    }
}

/// Whether a distance along a face's normal is out of proportion to a known overlap, which is not positive.
fn is_too_deep(distance: Real, overlap: Real, tolerance: Real) -> bool {
    distance < 3.0 * overlap - 2.0 * tolerance
}

/// Adds each doubt, shallowest first, unless a contact with another normal covers it.
pub fn settle_doubts(doubts: &mut Vec<Doubt>, trusted: &mut Vec<Manifold>, pose12: &Pose, tolerance: Real) {
    let rank = |doubt: &Doubt| (-doubt.manifold.distance(), doubt.manifold.subshapes);
    doubts.sort_unstable_by(|a, b| rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.cmp(&rank(b).1)));
    for doubt in doubts.drain(..) {
        let agrees = |other: &Manifold| {
            other.local_n1.dot(doubt.manifold.local_n1) > SAME_NORMAL
                && !is_too_deep(
                    doubt.manifold.distance(),
                    doubt.gap.lesser(other.distance()).lesser(0.0),
                    tolerance,
                )
        };
        if trusted.iter().rev().any(agrees)
            || !trusted.iter().any(|other| doubt.is_covered_by(other, pose12, tolerance))
        {
            trusted.push(doubt.manifold);
        }
    }
}
