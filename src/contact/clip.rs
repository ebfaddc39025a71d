//! Turns an axis into points: where the two shapes' facing features overlap, seen along the normal.
//!
//! Face, edge and vertex axes all take this one path, so the points and their ids hardly change when one
//! axis takes over from another.

use super::dim::{clip_features, feature};
use super::frame::Frame;
use super::manifold::ContactPoint;
use super::pair::{Axis, ConvexPair};
use crate::math::{Real, Vector, inverse_or_zero};
use crate::shape::Core;

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub point: Vector,
    pub id: u32,
}

/// A face (counter-clockwise from outside), an edge or a vertex of a core.
#[derive(Default)]
pub struct Feature {
    pub corners: Vec<Corner>,
    /// Meaningful for three corners or more.
    pub normal: Vector,
    pub id: u32,
    /// The true outline of a cap, whose corners lie on it.
    #[cfg(feature = "dim3")]
    pub disc: Option<super::dim::Disc>,
}

impl Feature {
    #[inline]
    pub fn set(&mut self, id: usize, normal: Vector, points: impl IntoIterator<Item = Vector>) {
        (self.id, self.normal) = (id as u32, normal);
        #[cfg(feature = "dim3")]
        self.disc.take();
        self.corners.clear();
        self.corners.extend(points.into_iter().enumerate().map(|(i, point)| Corner { point, id: i as u32 }));
    }

    #[inline]
    fn place(&mut self, frame: &Frame) {
        self.normal = frame.vector(self.normal);
        #[cfg(feature = "dim3")]
        self.disc.iter_mut().for_each(|disc| disc.center = frame.point(disc.center));
        self.corners.iter_mut().for_each(|corner| corner.point = frame.point(corner.point));
    }
}

/// Candidate points on the two cores, both in the frame of the first, and the buffers that make them.
#[derive(Default)]
pub struct Clipper {
    pub points: Vec<ContactPoint>,
    pub features: [Feature; 2],
    #[cfg(feature = "dim3")]
    pub polygons: [Vec<super::dim::ClipVertex>; 2],
}

const WITNESS_ID: u32 = 0xFFFF_FFFF;

#[inline]
pub fn point_between(on_a: Vector, on_b: Vector, normal: Vector, id: u32) -> ContactPoint {
    ContactPoint { local_p1: on_a, local_p2: on_b, distance: normal.dot(on_b - on_a), id }
}

impl Clipper {
    /// The overlap of the facing features, and the axis's witness if that is deeper.
    #[inline]
    pub fn fill(&mut self, pair: &ConvexPair, axis: &Axis) {
        self.points.clear();
        if !matches!(pair.b.core, Core::Point) {
            self.overlap(pair, axis.normal);
        }
        if let Some([on_a, on_b]) = axis.witness {
            let witness = point_between(on_a, on_b, axis.normal, WITNESS_ID);
            if self.points.iter().all(|point| point.distance > witness.distance + pair.tolerance) {
                self.points.push(witness);
            }
        }
    }

    pub fn overlap(&mut self, pair: &ConvexPair, normal: Vector) {
        self.points.clear();
        let [a, b] = &mut self.features;
        feature(&pair.b.core, pair.frame.local_vector(-normal), pair.tolerance, b);
        b.place(&pair.frame);
        let mut salt = b.id.wrapping_mul(0x9E37_79B1);
        if let Core::HalfSpace(_) = pair.a.core {
            let under =
                |c: &Corner| point_between(c.point - normal * normal.dot(c.point), c.point, normal, c.id);
            self.points.extend(b.corners.iter().map(under));
        } else {
            feature(&pair.a.core, normal, pair.tolerance, a);
            salt ^= a.id.wrapping_mul(0x85EB_CA6B);
            clip_features(self, normal, pair.tolerance);
        }
        self.points.iter_mut().for_each(|point| point.id ^= salt);
    }

    /// Both features are segments, or the second is a vertex. In 3D, parts that pass beside each other
    /// give no point.
    #[inline]
    pub fn clip_segments(&mut self, normal: Vector, tolerance: Real) {
        let steepness = |feature: &Feature| match &feature.corners[..] {
            [start, end] => {
                let edge = end.point - start.point;
                edge.dot(normal) * edge.dot(normal) * inverse_or_zero(edge.length_squared())
            }
            _ => 1.0,
        };
        let [a, b] = &self.features;
        // Keeping the first as the reference edge, unless it is nearly end-on, keeps the ids stable.
        let flipped = steepness(a) > 0.75 && steepness(b) < 0.75;
        let (a, b, normal) = if flipped { (b, a, -normal) } else { (a, b, normal) };
        let ([start, end], Some(first), Some(last)) = (&a.corners[..], b.corners.first(), b.corners.last())
        else {
            return;
        };
        let edge = end.point - start.point;
        let tangent = edge - normal * normal.dot(edge);
        let length = tangent.length();
        if length <= tolerance || length * length < 0.01 * edge.length_squared() {
            return;
        }
        let tangent = tangent / length;
        let mut ends = [first, last].map(|corner| (*corner, tangent.dot(corner.point - start.point)));
        if ends[1].1 < ends[0].1 {
            ends.swap(0, 1);
        }
        let [(low, from), (high, to)] = ends;
        if from > length + tolerance || to < -tolerance {
            return;
        }
        let cut = |at: Real, id| {
            let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
            (Corner { point: low.point + (high.point - low.point) * t, id }, at)
        };
        let ends = [
            if from < -tolerance { cut(0.0, 2) } else { ends[0] },
            if to > length + tolerance { cut(length, 3) } else { ends[1] },
        ];
        let distinct = ends[0].0.point.distance_squared(ends[1].0.point) > tolerance * tolerance;
        for &(corner, at) in &ends[..1 + usize::from(distinct)] {
            let on_a = start.point + edge * (at / length).clamp(0.0, 1.0);
            let mut point = point_between(on_a, corner.point, normal, corner.id);
            let lateral = corner.point - on_a - normal * point.distance;
            let lateral = lateral - tangent * tangent.dot(lateral);
            if lateral.length_squared() <= 900.0 * tolerance * tolerance {
                // Undoes the rounding along a long edge.
                point.local_p1 = corner.point - normal * point.distance - lateral;
                if flipped {
                    std::mem::swap(&mut point.local_p1, &mut point.local_p2);
                }
                self.points.push(point);
            }
        }
    }
}
