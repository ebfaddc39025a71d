//! Cylinders and cones: profiles in the plane of radius and height, revolved about Y.

use super::build::{border, size};
use super::{Core, Separation, Shape};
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

/// The separation of a point from the solid with these radii at its bottom and top.
pub fn from_point(half_height: Real, [bottom, top]: [Real; 2], point: Vector) -> Separation {
    let (outwards, distance) = radial(point);
    let flat = Vector::new(distance, point.y, 0.0);
    let outline = [(0.0, -half_height), (bottom, -half_height), (top, half_height), (0.0, half_height)]
        .map(|(x, y)| Vector::new(x, y, 0.0));
    let mut found = Separation { distance: Real::INFINITY, ..Default::default() };
    for ends in outline.windows(2).filter(|ends| ends[0] != ends[1]) {
        let (along, length) = (ends[1] - ends[0]).normalize_and_length();
        let (normal, offset) = (along.cross(Vector::Z), flat - ends[0]);
        let edge = match offset.dot(along) {
            t if (0.0..=length).contains(&t) => Separation::of_point(flat, normal, offset.dot(normal)),
            t => Separation::between(ends[usize::from(t > 0.0)], flat),
        };
        if edge.distance.abs() < found.distance.abs() {
            found = edge;
        }
    }
    let lift = |flat: Vector| (outwards * flat.x).with_y(flat.y);
    Separation { normal: lift(found.normal), point1: lift(found.point1), point2: point, ..found }
}
