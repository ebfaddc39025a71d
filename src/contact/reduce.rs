//! Manifold reduction: picks the few points that stand for a patch, the deepest and then those that spread the widest.
//!
//! A later point displaces an earlier one only by a clear lead, so rounding cannot make symmetric
//! choices alternate.

use arrayvec::ArrayVec;

use super::dim::signed_area;
use super::manifold::{ContactPoint, MAX_POINTS};
use crate::math::arrays::array_of;
use crate::math::{DIM, Extremes, Matrix, Real, Vector, inverse_or_zero, tangents};

/// In tolerances: the gap within which a point nearly touches, and how far beyond a side it must lie to matter.
const NEARLY_TOUCHING: Real = 5.0;

/// The point with the highest score, if that exceeds `floor`.
#[inline]
fn best(points: &[ContactPoint], mut floor: Real, score: impl Fn(Vector) -> Real) -> Option<ContactPoint> {
    let mut chosen = None;
    for point in points {
        let score = score(point.local_p1);
        if score > floor {
            (chosen, floor) = (Some(point), 1.02 * score);
        }
    }
    chosen.copied()
}

/// Points within `tolerance` of a chosen one, or of the line between two, add nothing and are left out.
///
/// The choice turns with `axes`, which should be those of the part whose corners the points are. Friction acts at the
/// centre of the kept points: if that stayed on one side of a spinning body, it would drive the body along.
pub fn reduce(
    points: &[ContactPoint],
    normal: Vector,
    axes: &Matrix,
    tolerance: Real,
) -> ArrayVec<ContactPoint, MAX_POINTS> {
    let mut kept = ArrayVec::new();
    // Among the deepest, the outermost along a direction that no box or prism is likely to line up with.
    let skew = match DIM {
        2 => tangents(normal)[0],
        _ => (*axes * Vector::from_slice(&[0.93, 0.59, 0.37])).reject_from_normalized(normal),
    };
    let depth = points.iter().map(|point| point.distance).fold(Real::MAX, Real::lesser) + 0.5 * tolerance;
    let deepest = points.iter().filter(|point| point.distance <= depth);
    let Some(&first) = deepest.max_by(|p, q| skew.dot(p.local_p1).total_cmp(&skew.dot(q.local_p1))) else {
        return kept;
    };
    kept.push(first);
    let a = first.local_p1;
    let Some(second) = best(points, tolerance * tolerance, |p| p.distance_squared(a)) else { return kept };
    kept.push(second);
    if kept.is_full() {
        return kept;
    }
    let b = second.local_p1;
    let floor = tolerance * a.distance(b);
    let height = |p: Vector| signed_area(normal, b - a, p - a);
    let Some(third) = best(points, floor, |p| height(p).abs()) else { return kept };
    kept.push(third);
    let (c, turn) = (third.local_p1, -height(third.local_p1).signum());
    let added_area = |p: Vector| {
        let outside = |from: Vector, to: Vector| turn * signed_area(normal, to - from, p - from);
        outside(a, b).greater(outside(b, c)).greater(outside(c, a))
    };
    kept.extend(best(points, floor, added_area));
    kept
}

/// Whether one of `points` that nearly touches lies outside the polygon of the four that were `kept`.
pub fn omits_corners(
    points: &[ContactPoint],
    kept: &[ContactPoint],
    normal: Vector,
    tolerance: Real,
) -> bool {
    let [a, b, c, d] = kept else { return false };
    let level = a.distance.greater(0.0) + NEARLY_TOUCHING * tolerance;
    let is_candidate = |point: &&ContactPoint| {
        point.distance < level && kept.iter().all(|kept| kept.local_p1 != point.local_p1)
    };
    let mut candidates = points.iter().filter(is_candidate).peekable();
    if candidates.peek().is_none() {
        return false;
    }
    // Of the three ways round them, the one that does not cross itself has the largest area.
    let [a, b, c, d] = [a.local_p1, b.local_p1, c.local_p1, d.local_p1];
    let area = |[p, q, r, s]: &[Vector; 4]| signed_area(normal, *r - *p, *s - *q);
    let wider = |first, second| if area(&second).abs() > area(&first).abs() { second } else { first };
    let ring = wider(wider([a, b, c, d], [a, c, b, d]), [a, b, d, c]);
    let turn = area(&ring).signum();
    let sides: [_; 4] = array_of(|i| {
        let side = (ring[(i + 1) % 4] - ring[i]) * turn;
        (ring[i], side, NEARLY_TOUCHING * tolerance * side.length())
    });
    candidates.any(|point| {
        sides.iter().any(|&(start, side, slack)| signed_area(normal, side, point.local_p1 - start) < -slack)
    })
}

/// Whether some of `points` lie under the plane of those that were `kept`, and so would touch before them.
pub fn misses_lower_points(
    points: &[ContactPoint],
    kept: &[ContactPoint],
    normal: Vector,
    tolerance: Real,
) -> bool {
    let [first, second, ..] = kept else { return false };
    let flat = |point: &ContactPoint| (point.local_p1 - first.local_p1).reject_from_normalized(normal);
    let along = flat(second);
    let mut slope = along * ((second.distance - first.distance) * inverse_or_zero(along.length_squared()));
    if let Some(third) = kept.get(2) {
        let across = flat(third).reject_from(along);
        slope += across
            * ((third.distance - first.distance - slope.dot(flat(third)))
                * inverse_or_zero(across.length_squared()));
    }
    let height = |point: &ContactPoint| point.distance - first.distance - slope.dot(flat(point));
    let is_kept = |point: &ContactPoint| {
        let is_same = |kept: &ContactPoint| {
            kept.local_p1.distance(point.local_p1) <= tolerance && kept.distance <= point.distance + tolerance
        };
        kept.iter().any(is_same)
    };
    // The top of a small mesh is within the margin too, and its corners can displace the corners beneath them.
    kept.iter().any(|point| height(point) > 0.25 * along.length())
        || points.iter().any(|point| height(point) < -tolerance && !is_kept(point))
}
