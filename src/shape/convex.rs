//! Convex parts: a simple core grown by a radius, so that balls, capsules and round shapes need no
//! code of their own.

use std::array;

use super::hull::farthest;
#[cfg(feature = "dim3")]
use super::revolved;
use super::{Hull, dim};
use crate::math::{Aabb, DIM, Extremes, MassProperties, Pose, Real, Rotation, Vector};

/// How far a half-space's bounds extend: beyond any scene, yet small enough for products to stay finite.
pub const HALF_SPACE_REACH: Real = 1.0e10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Core<'a> {
    /// The origin.
    Point,
    /// A capsule's ends may coincide.
    Segment([Vector; 2]),
    /// Never of zero area. Counter-clockwise in 2D.
    Triangle([Vector; 3]),
    /// Half extents.
    Cuboid(Vector),
    Hull(&'a Hull),
    /// Along Y.
    #[cfg(feature = "dim3")]
    Cylinder {
        half_height: Real,
        radius: Real,
    },
    /// Along Y, with its tip up.
    #[cfg(feature = "dim3")]
    Cone {
        half_height: Real,
        radius: Real,
    },
    /// Everything behind the plane through the origin with this unit normal.
    HalfSpace(Vector),
}

/// All points within `radius` of the core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convex<'a> {
    pub core: Core<'a>,
    pub radius: Real,
}

/// The half extents of the AABB of a rotated box.
#[inline]
pub(super) fn rotated_extents(rotation: Rotation, half_extents: Vector) -> Vector {
    dim::rotation_matrix(rotation).abs() * half_extents
}

/// The AABB of a transformed box.
#[inline]
pub fn transformed_aabb(bounds: &Aabb, pose: &Pose) -> Aabb {
    Aabb::from_half_extents(pose * bounds.center(), rotated_extents(pose.rotation, bounds.half_extents()))
}

/// The box around some points; inside out if there are none.
#[inline]
pub(super) fn aabb_around(points: impl IntoIterator<Item = Vector>) -> Aabb {
    let grow = |bounds: Aabb, point: Vector| Aabb::new(bounds.mins.min(point), bounds.maxs.max(point));
    points.into_iter().fold(Aabb::new_invalid(), grow)
}

pub(super) fn reach_of(points: impl IntoIterator<Item = Vector>) -> Real {
    points.into_iter().map(Vector::length_squared).fold(0.0, Real::greater).sqrt()
}

impl Core<'_> {
    /// The point farthest along `direction`, which may have any length. A half-space has none, and gives
    /// its origin.
    #[inline]
    pub fn support(&self, direction: Vector) -> Vector {
        match *self {
            Core::Point | Core::HalfSpace(_) => Vector::ZERO,
            Core::Segment([a, b]) => [a, b][usize::from((b - a).dot(direction) > 0.0)],
            Core::Triangle(corners) => corners[farthest(&corners, direction).0],
            Core::Cuboid(half_extents) => half_extents.copysign(direction),
            Core::Hull(hull) => hull.support(direction),
            #[cfg(feature = "dim3")]
            Core::Cylinder { half_height, radius } => {
                revolved::cylinder_support(half_height, radius, direction)
            }
            #[cfg(feature = "dim3")]
            Core::Cone { half_height, radius } => revolved::cone_support(half_height, radius, direction),
        }
    }

    /// The corners of a segment, triangle or hull; empty for other cores.
    #[inline]
    pub fn vertices(&self) -> &[Vector] {
        match self {
            Core::Segment(ends) => ends,
            Core::Triangle(corners) => corners,
            Core::Hull(hull) => hull.vertices(),
            _ => &[],
        }
    }

    /// No point of the core is farther than this from `pivot`.
    pub fn reach_from(&self, pivot: Vector) -> Real {
        match *self {
            Core::Point => pivot.length(),
            Core::Cuboid(half_extents) => (half_extents + pivot.abs()).length(),
            Core::HalfSpace(_) => HALF_SPACE_REACH,
            #[cfg(feature = "dim3")]
            Core::Cylinder { half_height, radius } | Core::Cone { half_height, radius } => {
                revolved::reach_from(half_height, radius, pivot)
            }
            _ => reach_of(self.vertices().iter().map(|&vertex| vertex - pivot)),
        }
    }
}

impl<'a> From<Core<'a>> for Convex<'a> {
    #[inline]
    fn from(core: Core<'a>) -> Self {
        Self { core, radius: 0.0 }
    }
}

impl Convex<'_> {
    /// The largest `direction.dot(point)` over the part, for a unit direction.
    #[inline]
    pub fn extent(&self, direction: Vector) -> Real {
        match self.core {
            Core::HalfSpace(normal) if direction.abs_diff_eq(normal, 4.0 * Real::EPSILON) => self.radius,
            Core::HalfSpace(_) => HALF_SPACE_REACH,
            core => core.support(direction).dot(direction) + self.radius,
        }
    }

    /// The smallest `direction.dot(point)` over the part at `pose`, for a unit direction.
    #[inline]
    pub fn lowest(&self, pose: &Pose, direction: Vector) -> Real {
        pose.translation.dot(direction) - self.extent(pose.rotation.inverse() * -direction)
    }

    pub fn aabb(&self, pose: &Pose) -> Aabb {
        let around_origin = |half: Vector| Aabb::new(-half, half);
        let bounds = match self.core {
            Core::Point => around_origin(Vector::ZERO),
            Core::Cuboid(half_extents) => around_origin(rotated_extents(pose.rotation, half_extents)),
            Core::Hull(hull) => hull.turned_aabb(&dim::rotation_matrix(pose.rotation)),
            Core::Segment(_) | Core::Triangle(_) => {
                let matrix = dim::rotation_matrix(pose.rotation);
                aabb_around(self.core.vertices().iter().map(|&vertex| matrix * vertex))
            }
            _ => {
                let core = Convex::from(self.core);
                let axes = dim::rotation_matrix(pose.rotation).transpose();
                let along =
                    |sign: Real| Vector::from_array(array::from_fn(|i| core.extent(axes.col(i) * sign)));
                Aabb::new(-along(-1.0), along(1.0))
            }
        };
        Aabb::new(bounds.mins - self.radius + pose.translation, bounds.maxs + self.radius + pose.translation)
    }

    pub fn reach(&self) -> Real {
        self.core.reach_from(Vector::ZERO) + self.radius
    }

    /// Half the thinnest extent.
    pub fn thickness(&self) -> Real {
        let core = match self.core {
            Core::Triangle([a, b, c]) if DIM == 2 => {
                let longest = reach_of([b - a, c - b, a - c]);
                0.5 * dim::doubled_area([a, b, c]) / longest
            }
            Core::Point | Core::Segment(_) | Core::Triangle(_) => 0.0,
            Core::Cuboid(half_extents) => half_extents.min_element(),
            Core::Hull(hull) => {
                let widths = hull.planes().iter().map(|plane| -plane.distance(hull.support(-plane.normal)));
                0.5 * widths.fold(Real::MAX, Real::lesser)
            }
            #[cfg(feature = "dim3")]
            Core::Cylinder { half_height, radius } | Core::Cone { half_height, radius } => {
                half_height.lesser(radius)
            }
            Core::HalfSpace(_) => HALF_SPACE_REACH,
        };
        core + self.radius
    }

    pub fn mass_properties(&self, density: Real) -> MassProperties {
        match self.core {
            Core::Point => MassProperties::from_ball(density, self.radius),
            Core::Segment([a, b]) if self.radius > 0.0 => dim::capsule_mass(density, [a, b], self.radius),
            Core::Segment(_) | Core::HalfSpace(_) => MassProperties::default(),
            Core::Triangle(corners) => dim::triangle_mass(density, corners),
            Core::Cuboid(half_extents) => MassProperties::from_cuboid(density, half_extents),
            Core::Hull(hull) => hull.mass_properties(density),
            #[cfg(feature = "dim3")]
            Core::Cylinder { half_height, radius } => {
                MassProperties::from_cylinder(density, half_height, radius)
            }
            #[cfg(feature = "dim3")]
            Core::Cone { half_height, radius } => MassProperties::from_cone(density, half_height, radius),
        }
    }
}
