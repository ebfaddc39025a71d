//! Spatial vectors and inertias in double precision. All are in the world's axes and about one common point, so that a
//! subtree's are plain sums.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use glamx::{DMat3, DPose3, DQuat, DVec3};

use super::{lift, lift_rotation, lower, lower_rotation};
use crate::math::Pose;

#[inline]
pub fn lift_pose(pose: &Pose) -> DPose3 {
    DPose3::from_parts(lift(pose.translation), lift_rotation(pose.rotation))
}

#[inline]
pub fn lower_pose(pose: &DPose3) -> Pose {
    Pose::from_parts(lower(pose.translation), lower_rotation(pose.rotation))
}

/// The rotation about `angle` by its length.
#[inline]
pub fn turn_by(angle: DVec3) -> DQuat {
    let x2 = 0.25 * angle.length_squared();
    let (sinc, cos) = if x2 < 0.01 {
        (
            1.0 - x2 * (1.0 / 6.0 - x2 * (1.0 / 120.0 - x2 * (1.0 / 5040.0))),
            1.0 - x2 * (0.5 - x2 * (1.0 / 24.0 - x2 * (1.0 / 720.0 - x2 * (1.0 / 40320.0)))),
        )
    } else {
        (libm::sin(x2.sqrt()) / x2.sqrt(), libm::cos(x2.sqrt()))
    };
    let axis = angle * (0.5 * sinc);
    DQuat::from_xyzw(axis.x, axis.y, axis.z, cos)
}

/// The inverse of [`turn_by`], the short way round.
pub fn turn_angle(rotation: DQuat) -> DVec3 {
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    let sine = rotation.xyz().length();
    if sine > 0.0 { rotation.xyz() * (2.0 * libm::atan2(sine, rotation.w) / sine) } else { DVec3::ZERO }
}

/// A twist, which is a spin and the velocity at the common point, or a wrench, which is the torque there and a force.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spatial {
    pub angular: DVec3,
    pub linear: DVec3,
}

impl Spatial {
    pub const ZERO: Self = Self { angular: DVec3::ZERO, linear: DVec3::ZERO };

    #[inline]
    pub fn twist(spin: DVec3, velocity: DVec3, point: DVec3) -> Self {
        Self { angular: spin, linear: velocity + point.cross(spin) }
    }

    #[inline]
    pub fn force(force: DVec3, point: DVec3) -> Self {
        Self { angular: point.cross(force), linear: force }
    }

    #[inline]
    pub fn torque(torque: DVec3) -> Self {
        Self { angular: torque, linear: DVec3::ZERO }
    }

    #[inline]
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.linear + self.angular.cross(point)
    }

    #[inline]
    pub fn torque_about(&self, point: DVec3) -> DVec3 {
        self.angular - point.cross(self.linear)
    }

    /// The power of a wrench on a twist.
    #[inline]
    pub fn dot(&self, other: &Self) -> f64 {
        (self.angular * other.angular + self.linear * other.linear).element_sum()
    }

    /// The rate of change of a twist that moves with this one.
    #[inline]
    pub fn carry_twist(&self, twist: &Self) -> Self {
        Self {
            angular: self.angular.cross(twist.angular),
            linear: self.angular.cross(twist.linear) + self.linear.cross(twist.angular),
        }
    }

    /// The rate of change of a wrench or a momentum that moves with this twist.
    #[inline]
    pub fn carry_wrench(&self, wrench: &Self) -> Self {
        Self {
            angular: self.angular.cross(wrench.angular) + self.linear.cross(wrench.linear),
            linear: self.angular.cross(wrench.linear),
        }
    }
}

impl Add for Spatial {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { angular: self.angular + other.angular, linear: self.linear + other.linear }
    }
}

impl Sub for Spatial {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { angular: self.angular - other.angular, linear: self.linear - other.linear }
    }
}

impl Neg for Spatial {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { angular: -self.angular, linear: -self.linear }
    }
}

impl Mul<f64> for Spatial {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { angular: self.angular * factor, linear: self.linear * factor }
    }
}

impl AddAssign for Spatial {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Spatial {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SpatialInertia {
    pub mass: f64,
    /// The mass times its centre.
    moment: DVec3,
    /// The inertia tensor's xx, yy and zz, and then its yz, zx and xy.
    diagonal: DVec3,
    products: DVec3,
}

impl SpatialInertia {
    pub const ZERO: Self =
        Self { mass: 0.0, moment: DVec3::ZERO, diagonal: DVec3::ZERO, products: DVec3::ZERO };

    /// `axes` are the principal ones, which have these `moments` about the centre of mass.
    #[inline]
    pub fn new(mass: f64, center: DVec3, axes: DQuat, moments: DVec3) -> Self {
        let (moment, axes) = (center * mass, DMat3::from_quat(axes));
        let others = |v: DVec3| DVec3::new(v.y * v.z, v.z * v.x, v.x * v.y);
        let squares = moment * center;
        let mut diagonal = DVec3::new(squares.y + squares.z, squares.z + squares.x, squares.x + squares.y);
        let mut products = others(center) * -mass;
        for (axis, moment) in [(axes.x_axis, moments.x), (axes.y_axis, moments.y), (axes.z_axis, moments.z)] {
            diagonal += axis * axis * moment;
            products += others(axis) * moment;
        }
        Self { mass, moment, diagonal, products }
    }

    /// The momentum of a twist.
    #[inline]
    pub fn times(&self, twist: &Spatial) -> Spatial {
        let (w, p) = (twist.angular, self.products);
        let off = DVec3::new(p.z * w.y + p.y * w.z, p.z * w.x + p.x * w.z, p.y * w.x + p.x * w.y);
        Spatial {
            angular: self.diagonal * w + off + self.moment.cross(twist.linear),
            linear: twist.linear * self.mass - self.moment.cross(w),
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.mass += other.mass;
        self.moment += other.moment;
        self.diagonal += other.diagonal;
        self.products += other.products;
    }
}
