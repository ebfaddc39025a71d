//! Axes for cylinders and cones, which have too many faces to try.
//!
//! A cap, a cylinder's side and two cylinders' rims have their own searches. The rest, which is mostly a rim on an
//! edge, takes the general one. That only approaches the answer on a curved surface, and a normal that is slightly off makes a
//! cylinder creep. So its result is exchanged for the exact normal of a cap, side or face when that is as good.

use super::cores::{cone_side_normal, radial};
use super::cylinders::{crossed_sides, is_decisive, rim_axis};
use super::edges::Edge;
use crate::contact::pair::{Axis, ConvexPair};
use crate::contact::rounded::nearest_on_triangle;
use crate::geometry::{self, Gap};
use crate::math::{Extremes, Matrix, Real, Vector};
use crate::shape::Core;

#[derive(Default)]
pub struct Workspace {
    pub(super) edges: Vec<Edge>,
}

/// Within this many tolerances, cores are too near for GJK to tell the direction between them well.
const NEAR: Real = 10.0;
/// The sine by which the shortest line to a cylinder's axis may differ from perpendicular.
const MAX_SIDE_SINE: Real = 1.0e-4;
const MAX_ROOT_STEPS: usize = 12;

/// `face` is the best axis known.
pub fn general_axis(pair: &ConvexPair, face: Axis, hint: Vector, _: &mut Workspace) -> Axis {
    let hinted = pair.along(hint);
    if hinted.separation >= pair.reach {
        return hinted;
    }
    if let Some(axis) = crossed_sides(pair).or_else(|| rim_axis(pair, hint)) {
        return axis;
    }
    let flipped = pair.flipped();
    let turned_back = |axis: Axis| Axis {
        normal: pair.frame.vector(-axis.normal),
        witness: axis.witness.map(|[on_b, on_a]| [pair.frame.point(on_a), pair.frame.point(on_b)]),
        ..axis
    };
    let side = |of_b: bool| if of_b { side_axis(&flipped).map(turned_back) } else { side_axis(pair) };
    let b_is_likelier = pair.frame.local_vector(hint).y.abs() < hint.y.abs();
    let closed_form = cap_axis(pair)
        .or_else(|| cap_axis(&flipped).map(turned_back))
        .or_else(|| side(b_is_likelier))
        .or_else(|| side(!b_is_likelier));
    closed_form.unwrap_or_else(|| searched_axis(pair, face, hinted))
}

/// The axis of a cap of `a`, if the other core is out of reach of its plane or has its lowest point over it.
fn cap_axis(pair: &ConvexPair) -> Option<Axis> {
    let (normal, half_height, radius) = match pair.a.core {
        Core::Cylinder { half_height, radius } => {
            (Vector::Y * pair.frame.origin.y.signum(), half_height, radius)
        }
        Core::Cone { half_height, radius } => (Vector::NEG_Y, half_height, radius),
        _ => return None,
    };
    let deepest = pair.deepest(normal);
    let gap = normal.dot(deepest) - half_height;
    let room = radius - deepest.with_y(0.0).length();
    let is_over = match pair.a.core {
        Core::Cylinder { .. } => is_decisive(pair, gap, room.lesser(half_height)),
        _ => room >= 0.0 && gap > pair.shallow(),
    };
    (is_over || gap >= pair.reach).then(|| Axis::new(normal, gap).through(deepest))
}

/// The vector from a point to the nearest point of a core, for the cores where that is cheap to find.
#[inline]
fn offset_to(core: &Core, point: Vector) -> Option<Vector> {
    match *core {
        Core::Cuboid(half) => Some(point.max(-half).min(half) - point),
        Core::Triangle(corners) => Some(nearest_on_triangle(corners.map(|corner| corner - point))),
        Core::Cylinder { half_height, radius } => {
            let (flat, height) = (point.with_y(0.0), point.y.clamp(-half_height, half_height) - point.y);
            let inwards = if flat.length() > radius { radius / flat.length() - 1.0 } else { 0.0 };
            Some((flat * inwards).with_y(height))
        }
        Core::Point => Some(-point),
        _ => None,
    }
}

/// The axis of the side of a cylinder `a`, if the other core is nearest to the side.
///
/// The distance to the other core is convex along the cylinder's axis. Its slope is the axial component of the offset
/// to that core, so the search is for the root of that component.
fn side_axis(pair: &ConvexPair) -> Option<Axis> {
    let Core::Cylinder { half_height, radius } = pair.a.core else { return None };
    let (center, up) = (pair.frame.local_point(Vector::ZERO), pair.frame.local_vector(Vector::Y));
    let sample = |y: Real| offset_to(&pair.b.core, center + up * y).map(|offset| (y, offset.dot(up), offset));
    let is_perpendicular = |&(_, slope, offset): &(Real, Real, Vector)| {
        slope * slope <= MAX_SIDE_SINE * MAX_SIDE_SINE * offset.length_squared()
    };
    let (mut low, mut high) = (sample(-half_height)?, sample(half_height)?);
    let mut best = if low.1.abs() < high.1.abs() { low } else { high };
    let mut was_low = None;
    for _ in 0..MAX_ROOT_STEPS {
        if is_perpendicular(&best) || low.1 <= 0.0 || high.1 >= 0.0 {
            break;
        }
        best = sample(low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1))?;
        let is_low = best.1 > 0.0;
        let (moved, kept) = if is_low { (&mut low, &mut high) } else { (&mut high, &mut low) };
        // The Illinois rule, so that both ends close in.
        kept.1 *= if was_low == Some(is_low) { 0.5 } else { 1.0 };
        (*moved, was_low) = (best, Some(is_low));
    }
    let offset = pair.frame.vector(best.2);
    let distance = offset.length();
    if distance - radius >= pair.reach {
        return Some(pair.along(offset / distance)).filter(|axis| axis.separation >= pair.reach);
    }
    let room = half_height - best.0.abs().lesser(half_height);
    (is_perpendicular(&best) && is_decisive(pair, distance - radius, room) && distance > 0.5 * radius)
        .then(|| Axis::new(radial(offset), distance - radius).through(offset + Vector::Y * best.0))
}

fn searched_axis(pair: &ConvexPair, face: Axis, hinted: Axis) -> Axis {
    let mut found = hinted.or_wider(face);
    // Cores that were in shallow contact at the last step need only their axis refined.
    if !(pair.shallow()..0.0).contains(&found.separation) {
        let closest = pair.closest(hinted.normal);
        if closest.separation >= pair.reach {
            return closest;
        }
        found = Axis { witness: closest.witness, ..closest.or_wider(found) };
    }
    if found.separation < NEAR * pair.tolerance {
        let mut gap = Gap { normal: found.normal, width: found.separation };
        if gap.width < pair.shallow() {
            gap = geometry::least_overlap(&pair.difference(), gap, 0.1 * pair.tolerance);
        }
        found = refined(pair, gap);
    }
    let mut exact = Axis::NONE;
    let mut offer = |normal: Vector, lead: Real| {
        let axis = pair.along(normal);
        if axis.separation > exact.separation + lead {
            exact = axis;
        }
    };
    let lead = 0.02 * pair.tolerance;
    if face.separation > Real::MIN {
        offer(face.normal, 0.0);
    }
    let long_axis = |core: Core| if let Core::Segment([p, q]) = core { q - p } else { Vector::Y };
    let crossing = long_axis(pair.a.core).cross(pair.frame.vector(long_axis(pair.b.core)));
    for (core, axes) in [(pair.a.core, Matrix::IDENTITY), (pair.b.core, -pair.frame.axes)] {
        let (towards, other) = (axes.transpose() * found.normal, axes.transpose() * pair.frame.origin);
        let side = |outwards: Vector| match core {
            Core::Cylinder { .. } => Some(outwards),
            Core::Cone { half_height, radius } => Some(cone_side_normal(half_height, radius, outwards)),
            _ => None,
        };
        if let (Some(centered), Some(nearest)) = (side(radial(other)), side(radial(towards))) {
            for normal in [Vector::Y * towards.y.signum(), centered, nearest] {
                offer(axes * normal, lead);
            }
        }
    }
    if crossing.length_squared() > 1.0e-6 {
        offer(crossing.normalize() * crossing.dot(found.normal).signum(), lead);
    }
    if exact.separation < found.separation - 0.2 * pair.tolerance {
        return found;
    }
    let agrees = exact.normal.dot(found.normal) > 0.99 || exact.separation.abs() < NEAR * pair.tolerance;
    // Another direction has its deepest point elsewhere, perhaps on a part of the rim that clipping leaves out.
    let witness =
        if agrees { found } else { refined(pair, Gap { normal: exact.normal, width: exact.separation }) }
            .witness;
    Axis { witness, ..exact }
}

fn refined(pair: &ConvexPair, gap: Gap) -> Axis {
    let found = geometry::refine(&pair.difference(), gap, NEAR * pair.tolerance, 0.02 * pair.tolerance);
    Axis { normal: found.normal, separation: found.distance, witness: Some([found.point1, found.point2]) }
}
