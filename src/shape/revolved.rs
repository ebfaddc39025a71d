//! Cylinders and cones: outlines in the plane of radius and height, turned about Y.

use super::build::{border, size};
use super::{Core, Shape};
use crate::error::Result;
use crate::math::{Real, Vector};

impl Shape {
    pub fn cylinder(half_height: Real, radius: Real) -> Result<Self> {
        Self::round_cylinder(half_height, radius, 0.0)
    }

    pub fn cone(half_height: Real, radius: Real) -> Result<Self> {
        Self::round_cone(half_height, radius, 0.0)
    }

    pub fn round_cylinder(half_height: Real, radius: Real, border_radius: Real) -> Result<Self> {
        let (half_height, radius) = (size("half_height", half_height)?, size("radius", radius)?);
        Ok(Self::plain(Core::Cylinder { half_height, radius }, border(border_radius)?))
    }

    pub fn round_cone(half_height: Real, radius: Real, border_radius: Real) -> Result<Self> {
        let (half_height, radius) = (size("half_height", half_height)?, size("radius", radius)?);
        Ok(Self::plain(Core::Cone { half_height, radius }, border(border_radius)?))
    }
}

/// The unit direction away from the axis, and the distance from it.
#[inline]
fn radial(point: Vector) -> (Vector, Real) {
    let flat = point.with_y(0.0);
    let length = flat.length();
    // Below this the squares lose their precision.
    if length > Real::MIN_POSITIVE.sqrt() { (flat / length, length) } else { (Vector::X, 0.0) }
}

#[inline]
pub fn cylinder_support(half_height: Real, radius: Real, direction: Vector) -> Vector {
    (radial(direction).0 * radius).with_y(half_height.copysign(direction.y))
}

#[inline]
pub fn cone_support(half_height: Real, radius: Real, direction: Vector) -> Vector {
    let (outwards, length) = radial(direction);
    if 2.0 * half_height * direction.y > radius * length {
        Vector::Y * half_height
    } else {
        (outwards * radius).with_y(-half_height)
    }
}

pub fn reach_from(half_height: Real, radius: Real, pivot: Vector) -> Real {
    Vector::new(radial(pivot).1 + radius, pivot.y.abs() + half_height, 0.0).length()
}
