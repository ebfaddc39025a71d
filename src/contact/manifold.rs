//! A patch of contact: a few points that share one normal.

use arrayvec::ArrayVec;

use super::pair::lesser;
use crate::math::{DIM, Pose, Real, Vector};

pub const MAX_POINTS: usize = 2 * (DIM - 1);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactPoint {
    /// On the surface of shape 1, in its frame.
    pub local_p1: Vector,
    /// On the surface of shape 2, in its frame.
    pub local_p2: Vector,
    /// The gap from point 1 to point 2 along the normal; negative when they overlap.
    pub distance: Real,
    /// Names the features that meet here, so that a point keeps its impulse from step to step.
    pub id: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifold {
    pub points: ArrayVec<ContactPoint, MAX_POINTS>,
    /// The unit normal out of shape 1, in its frame.
    pub local_n1: Vector,
    /// The part (child, triangle, segment or voxel) of each shape; 0 unless it is composite.
    pub subshapes: [u32; 2],
    /// `Some(r)` if that side's points are fixed in the shape once moved `r` inwards, as those of a point, segment or
    /// polytope that is grown by `r` are. `None` for cones and the caps of cylinders, whose points slide.
    pub rounding: [Option<Real>; 2],
    /// Whether its points leave out some that touch too, and that would widen their polygon.
    pub omits_corners: bool,
}

impl Manifold {
    /// Sets a slightly different normal, and moves the points over their round surfaces to match.
    #[inline]
    pub fn turn_normal(&mut self, normal: Vector, pose12: &Pose) {
        let (change, [first, second]) =
            (normal - self.local_n1, self.rounding.map(|radius| radius.unwrap_or(0.0)));
        if change != Vector::ZERO {
            let change2 = pose12.rotation.inverse() * change;
            for point in &mut self.points {
                (point.local_p1, point.local_p2) =
                    (point.local_p1 + change * first, point.local_p2 - change2 * second);
            }
            self.local_n1 = normal;
        }
    }

    /// The distance of the deepest point.
    #[inline]
    pub fn distance(&self) -> Real {
        self.points.iter().map(|point| point.distance).fold(Real::MAX, lesser)
    }
}
