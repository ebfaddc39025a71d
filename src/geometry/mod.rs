//! Distance, penetration and time of impact of two convex sets, which are known only by their support points.
//!
//! Queries, contacts, sweeps and the character all end here when they have no closed form, so they agree.

mod distance;
mod penetration;
mod time_of_impact;

pub use distance::{ClosestPoints, Search, closest_points, from_triangle};
pub use penetration::{least_overlap, refine};
pub use time_of_impact::{Sweep, ToiResult, ToiSample, time_of_impact};

use glamx::DVec3;

use crate::math::{DIM, Matrix, Pose, Real, Vector, rounded, wide, xyz};

pub trait Support {
    /// The point farthest along `direction`, which may have any length.
    fn support(&self, direction: Vector) -> Vector;
}

/// The Minkowski difference `second - first`, in the frame of `first`.
pub struct Difference<'a, S> {
    pub first: &'a S,
    pub second: &'a S,
    /// The rotation and the translation of `second`, in the frame of `first`.
    pub turn: Matrix,
    pub shift: Vector,
}

impl<S: Support> Difference<'_, S> {
    /// The difference's support point along `-normal`, and the point of `first` that gives it.
    #[inline]
    fn lowest(&self, normal: Vector) -> (DVec3, DVec3) {
        let on_first = widen(self.first.support(normal));
        let on_second = self.turn * self.second.support(self.turn.transpose() * -normal);
        (widen(on_second) + widen(self.shift) - on_first, on_first)
    }

    /// The gap along a unit vector.
    #[inline]
    pub fn along(&self, normal: Vector) -> Gap {
        Gap { normal, width: rounded(self.lowest(normal).0.dot(widen(normal))) }
    }
}

/// How far apart two sets are along one direction. No gap is wider than their distance.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// A unit vector out of the first set.
    pub normal: Vector,
    /// Negative if the sets overlap along the normal.
    pub width: Real,
}

impl Gap {
    #[inline]
    pub fn or_wider(self, other: Self) -> Self {
        if other.width > self.width { other } else { self }
    }
}

#[inline]
fn widen(vector: Vector) -> DVec3 {
    DVec3::new(wide(vector.x), wide(vector.y), if DIM > 2 { wide(vector[DIM - 1]) } else { 0.0 })
}

#[inline]
fn narrow(vector: DVec3) -> Vector {
    xyz(rounded(vector.x), rounded(vector.y), rounded(vector.z))
}

/// A signed distance with its normal and witness points, all in the first set's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Separation {
    /// Negative when the sets overlap.
    pub distance: Real,
    /// The unit direction out of the first set.
    pub normal: Vector,
    pub point1: Vector,
    pub point2: Vector,
}

impl Separation {
    /// For a point at `distance` from a surface with this normal.
    #[inline]
    pub fn of_point(point: Vector, normal: Vector, distance: Real) -> Self {
        Self { distance, normal, point1: point - normal * distance, point2: point }
    }

    /// For a point whose nearest point on a surface is known, and differs from it.
    #[inline]
    pub fn between(point1: Vector, point2: Vector) -> Self {
        let (normal, distance) = (point2 - point1).normalize_and_length();
        Self { distance, normal, point1, point2 }
    }

    /// The separation seen from the second set, given the first set's pose in the second's frame.
    #[inline]
    pub fn flipped(self, pose21: &Pose) -> Self {
        let normal = pose21.rotation * -self.normal;
        Self { normal, point1: pose21 * self.point2, point2: pose21 * self.point1, ..self }
    }

    /// The separation in the frame in which the first set is at `pose`.
    #[inline]
    pub fn moved(self, pose: &Pose) -> Self {
        Self {
            normal: pose.rotation * self.normal,
            point1: pose * self.point1,
            point2: pose * self.point2,
            ..self
        }
    }

    #[inline]
    pub fn grown(self, radius1: Real, radius2: Real) -> Self {
        Self {
            distance: self.distance - (radius1 + radius2),
            point1: self.point1 + self.normal * radius1,
            point2: self.point2 - self.normal * radius2,
            ..self
        }
    }
}
