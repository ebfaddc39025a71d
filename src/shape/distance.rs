//! How far apart two convex parts are, or how deep they overlap.
//!
//! The work is done on the cores and the radii are taken off afterwards, so round shapes are exact.

#[cfg(feature = "dim3")]
use super::revolved;
use super::walk::rounding_slack;
use super::{Convex, Core, HALF_SPACE_REACH, dim, gjk};
use crate::math::parry::query::details::contact_support_map_support_map;
use crate::math::parry::shape::SupportMap;
use crate::math::{Aabb, Extremes, Pose, Real, Vector};

const MAX_REFINEMENTS: usize = 8;

/// All in the first part's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Separation {
    /// Negative when the parts overlap.
    pub distance: Real,
    /// The unit direction out of the first part.
    pub normal: Vector,
    pub point1: Vector,
    pub point2: Vector,
}

impl Separation {
    /// For a point at `distance` from a surface with this normal.
    #[inline]
    pub(super) fn of_point(point: Vector, normal: Vector, distance: Real) -> Self {
        Self { distance, normal, point1: point - normal * distance, point2: point }
    }

    /// For a point whose nearest point on a surface is known, and differs from it.
    #[inline]
    pub(super) fn between(point1: Vector, point2: Vector) -> Self {
        let (normal, distance) = (point2 - point1).normalize_and_length();
        Self { distance, normal, point1, point2 }
    }

    /// The same seen from the second part, given the first one's pose in its frame.
    #[inline]
    pub fn flipped(self, pose21: &Pose) -> Self {
        let normal = pose21.rotation * -self.normal;
        Self { normal, point1: pose21 * self.point2, point2: pose21 * self.point1, ..self }
    }

    /// The same in the frame in which the first part is at `pose`.
    #[inline]
    pub(super) fn moved(self, pose: &Pose) -> Self {
        Self {
            normal: pose.rotation * self.normal,
            point1: pose * self.point1,
            point2: pose * self.point2,
            ..self
        }
    }

    #[inline]
    pub(super) fn grown(self, radius1: Real, radius2: Real) -> Self {
        Self {
            distance: self.distance - (radius1 + radius2),
            point1: self.point1 + self.normal * radius1,
            point2: self.point2 - self.normal * radius2,
            ..self
        }
    }
}

/// The closest points of two parts, or their deepest ones, given the second part's pose in the first one's
/// frame. It allocates only when cores overlap.
pub fn separation(first: &Convex, second: &Convex, pose12: &Pose) -> Separation {
    separate(first, second, pose12, true)
}

/// As [`separation`], but it never allocates, and for cores that overlap it may miss the shallowest way out.
pub fn rough_separation(first: &Convex, second: &Convex, pose12: &Pose) -> Separation {
    separate(first, second, pose12, false)
}

#[inline]
fn separate(first: &Convex, second: &Convex, pose12: &Pose, expands: bool) -> Separation {
    let mut cores = core_separation(&first.core, &second.core, pose12, Real::MAX);
    if cores.normal == Vector::ZERO {
        cores = penetration(&first.core, &second.core, pose12, expands);
    }
    cores.grown(first.radius, second.radius)
}

/// Whether two parts overlap or touch.
#[inline]
pub fn parts_overlap(first: &Convex, second: &Convex, pose12: &Pose) -> bool {
    let radii = first.radius + second.radius;
    core_separation(&first.core, &second.core, pose12, radii).distance <= radii
}

/// Cores that overlap by an unknown depth give zero for the distance and the normal. A distance above
/// `enough` need not be exact.
pub(super) fn core_separation(first: &Core, second: &Core, pose12: &Pose, enough: Real) -> Separation {
    let closed_form = match (first, second) {
        (Core::HalfSpace(normal), _) => Some(from_plane(*normal, second, pose12)),
        (_, Core::HalfSpace(normal)) => Some(from_plane(*normal, first, &pose12.inverse()).flipped(pose12)),
        (_, Core::Point) => from_point(first, pose12.translation),
        (Core::Point, _) => from_point(second, pose12.inverse_transform_point(Vector::ZERO))
            .map(|found| found.flipped(pose12)),
        _ => None,
    };
    closed_form.unwrap_or_else(|| gjk::closest_points(first, second, pose12, enough))
}

fn from_plane(normal: Vector, other: &Core, pose: &Pose) -> Separation {
    let down = pose.rotation.inverse() * -normal;
    let deepest = pose * other.support(down);
    let is_bottomless = Convex::from(*other).extent(down) == HALF_SPACE_REACH;
    let found = Separation::of_point(deepest, normal, deepest.dot(normal));
    if is_bottomless { Separation { distance: -HALF_SPACE_REACH, ..found } } else { found }
}

/// `None` where there is no closed form.
#[inline]
fn from_point(core: &Core, point: Vector) -> Option<Separation> {
    match *core {
        Core::Point => Some(Separation::between(Vector::ZERO, point)),
        Core::Cuboid(half_extents) => {
            let beyond = point.abs() - half_extents;
            let axis = beyond.max_position();
            Some(if beyond.max(Vector::ZERO).length_squared() > 0.0 {
                Separation::between(point.clamp(-half_extents, half_extents), point)
            } else {
                Separation::of_point(point, Vector::AXES[axis] * point[axis].signum(), beyond[axis])
            })
        }
        Core::Hull(hull) => {
            let mut nearest = (Real::MIN, Vector::ZERO);
            for plane in hull.planes() {
                match plane.distance(point) {
                    distance if distance > 0.0 => return None,
                    distance if distance > nearest.0 => nearest = (distance, plane.normal),
                    _ => {}
                }
            }
            Some(Separation::of_point(point, nearest.1, nearest.0))
        }
        #[cfg(feature = "dim3")]
        Core::Cylinder { half_height, radius } => Some(revolved::from_point(half_height, [radius; 2], point)),
        #[cfg(feature = "dim3")]
        Core::Cone { half_height, radius } => Some(revolved::from_point(half_height, [radius, 0.0], point)),
        _ => None,
    }
}

impl SupportMap for Core<'_> {
    fn local_support_point(&self, direction: Vector) -> Vector {
        self.support(direction)
    }
}

/// The shallowest way out for cores that meet. parry's expanding polytope proposes one direction and the
/// cores' own faces others, so flat or barely touching cores, on which it can fail, still get a good one.
/// Without `expands` the polytope is left out.
fn penetration(first: &Core, second: &Core, pose12: &Pose, expands: bool) -> Separation {
    let back = pose12.rotation.inverse();
    let (mut distance, mut normal) = (Real::MIN, Vector::X);
    let gap_along = |direction: Vector| {
        (pose12 * second.support(back * -direction) - first.support(direction)).dot(direction)
    };
    let mut consider = |direction: Vector| {
        let Some(direction) = direction.try_normalize() else { return };
        for direction in [direction, -direction] {
            let gap = gap_along(direction);
            if gap > distance {
                (distance, normal) = (gap, direction);
            }
        }
    };
    face_directions(first, &mut consider);
    face_directions(second, &mut |direction| consider(pose12.rotation * direction));
    match (first, second) {
        (Core::Point, _) | (_, Core::Point) => {}
        (Core::Segment([a, b]), Core::Segment([c, d])) => {
            let (u, v) = (*b - *a, pose12.rotation * (*d - *c));
            Vector::AXES.iter().for_each(|axis| consider(axis.reject_from(u).reject_from(v.reject_from(u))));
        }
        _ if !expands => {}
        _ => consider(
            contact_support_map_support_map(pose12, first, second, 0.0).map_or(Vector::ZERO, |c| c.normal1),
        ),
    }
    // Once lifted just clear of each other, the cores are closest where they were deepest. On a curved
    // core that also gives a better direction.
    let size = first.reach_from(Vector::ZERO).lesser(second.reach_from(Vector::ZERO));
    let clearance = rounding_slack(16.0 * size + pose12.translation.length());
    let mut point1 = Vector::ZERO;
    for _ in 0..MAX_REFINEMENTS {
        let lifted = Pose::from_parts(pose12.translation + normal * (clearance - distance), pose12.rotation);
        let closest = gjk::closest_points(first, second, &lifted, Real::MAX);
        point1 = closest.point1;
        let gap = gap_along(closest.normal);
        if closest.normal == Vector::ZERO || gap <= distance + rounding_slack(size) {
            break;
        }
        (distance, normal) = (gap, closest.normal);
    }
    Separation { distance, normal, point1, point2: point1 + normal * distance }
}

/// Directions of any length and sign, among them the normals of the core's flat faces.
fn face_directions(core: &Core, visit: &mut impl FnMut(Vector)) {
    match *core {
        Core::Hull(hull) => hull.planes().iter().for_each(|plane| visit(plane.normal)),
        Core::Triangle([a, b, c]) => {
            dim::facet(core).map(dim::facet_normal).into_iter().for_each(&mut *visit);
            [[a, b, c], [b, c, a], [c, a, b]].iter().for_each(|&[a, b, c]| visit((c - a).reject_from(b - a)));
        }
        Core::Segment([a, b]) if a != b => {
            Vector::AXES.iter().for_each(|axis| visit(axis.reject_from(b - a)))
        }
        _ => Vector::AXES.into_iter().for_each(visit),
    }
}

/// A box that holds the part at `pose`, with room for rounding.
pub(super) fn padded_aabb(convex: &Convex, pose: &Pose) -> Aabb {
    let slack = rounding_slack(pose.translation.abs().max_element());
    let bounds = convex.aabb(pose);
    Aabb::new(bounds.mins - slack, bounds.maxs + slack)
}
