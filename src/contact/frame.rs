//! A pose with its rotation as a matrix, which is cheaper to apply many times than a quaternion.

use crate::math::{Aabb, Matrix, Pose, Vector};
use crate::shape::rotation_matrix;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub axes: Matrix,
    pub origin: Vector,
}

impl Frame {
    #[inline]
    pub fn new(pose: &Pose) -> Self {
        Self { axes: rotation_matrix(pose.rotation), origin: pose.translation }
    }

    #[inline]
    pub fn inverse(&self) -> Self {
        Self { axes: self.axes.transpose(), origin: -self.local_vector(self.origin) }
    }

    /// `inner`, which is given in this frame, in this frame's parent.
    #[inline]
    pub fn then(&self, inner: &Self) -> Self {
        Self { axes: self.axes * inner.axes, origin: self.point(inner.origin) }
    }

    #[inline]
    pub fn vector(&self, local: Vector) -> Vector {
        self.axes * local
    }

    #[inline]
    pub fn point(&self, local: Vector) -> Vector {
        self.axes * local + self.origin
    }

    #[inline]
    pub fn local_vector(&self, vector: Vector) -> Vector {
        self.axes.transpose() * vector
    }

    #[inline]
    pub fn local_point(&self, point: Vector) -> Vector {
        self.local_vector(point - self.origin)
    }

    pub fn bounds(&self, local: &Aabb) -> Aabb {
        Aabb::from_half_extents(self.point(local.center()), self.axes.abs() * local.half_extents())
    }
}
