//! How far apart two convex parts are, or how deep they overlap.
//!
//! The work is done on the cores and the radii are taken off afterwards, so round shapes are exact.

#[cfg(feature = "dim3")]
use super::revolved;
use super::traversal::rounding_slack;
use super::{Convex, Core, HALF_SPACE_REACH, dim};
use crate::geometry::{self, Difference, Gap, Search, Separation, Support};
use crate::math::{Aabb, Extremes, Pose, Real, Vector};

/// The closest points of two parts, or their deepest ones, given the second part's pose in the first one's frame.
pub fn separation(first: &Convex, second: &Convex, pose12: &Pose) -> Separation {
    let mut cores = core_separation(&first.core, &second.core, pose12, Real::MAX);
    if cores.normal == Vector::ZERO {
        cores = penetration(&first.core, &second.core, pose12);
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
    closed_form.unwrap_or_else(|| {
        let search = Search { start: pose12.translation.normalize_or(Vector::X), enough, precision: 0.0 };
        geometry::closest_points(&difference(first, second, pose12), search).separation
    })
}

fn difference<'a, 'b>(first: &'a Core<'b>, second: &'a Core<'b>, pose12: &Pose) -> Difference<'a, Core<'b>> {
    Difference { first, second, turn: dim::rotation_matrix(pose12.rotation), shift: pose12.translation }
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
        Core::Triangle(corners) => geometry::from_triangle(corners, point),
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

impl Support for Core<'_> {
    #[inline]
    fn support(&self, direction: Vector) -> Vector {
        Core::support(self, direction)
    }
}

/// The minimum penetration of overlapping cores. Their face normals are tried first, since those are exact, and
/// serve for flat cores too.
fn penetration(first: &Core, second: &Core, pose12: &Pose) -> Separation {
    let (sets, mut gap) = (difference(first, second, pose12), Gap { normal: Vector::X, width: Real::MIN });
    let mut consider = |direction: Vector| {
        if let Some(direction) = direction.try_normalize() {
            gap = gap.or_wider(sets.along(direction)).or_wider(sets.along(-direction));
        }
    };
    face_directions(first, &mut consider);
    face_directions(second, &mut |direction| consider(pose12.rotation * direction));
    if let (Core::Segment([a, b]), Core::Segment([c, d])) = (first, second) {
        let (u, v) = (*b - *a, pose12.rotation * (*d - *c));
        Vector::AXES.iter().for_each(|axis| consider(axis.reject_from(u).reject_from(v.reject_from(u))));
    }
    let size = first.reach_from(Vector::ZERO).lesser(second.reach_from(Vector::ZERO));
    if !matches!((first, second), (Core::Point, _) | (_, Core::Point)) {
        gap = geometry::least_overlap(&sets, gap, rounding_slack(size));
    }
    let clearance = rounding_slack(16.0 * size + pose12.translation.length());
    let found = geometry::refine(&sets, gap, clearance, rounding_slack(size));
    Separation { point2: found.point1 + found.normal * found.distance, ..found }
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
