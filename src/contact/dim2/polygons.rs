//! SAT and clipping for two boxes or small polygons: the reference side is the one that separates them most, and the
//! other polygon's incident side is clipped to it. These are most of the pairs in 2D, and need no buffers.

use std::hint::select_unpredictable;

use crate::contact::clip::point_between;
use crate::contact::frame::Frame;
use crate::contact::manifold::{ContactPoint, Manifold};
use crate::contact::pair::{Axis, ConvexPair, greater, lesser};
use crate::math::{Real, Vector};
use crate::shape::hull::Plane;
use crate::shape::{Core, Hull};

/// With more corners, the search that prunes sides is faster than trying them all.
const MAX_CORNERS: usize = 8;

trait Polygon: Copy {
    const IS_BOX: bool;

    /// The least `direction.dot(point)`.
    fn least(self, direction: Vector) -> Real;

    /// The side that `other`, placed by `frame`, is farthest beyond, and how far.
    fn widest<P: Polygon>(self, other: P, frame: &Frame) -> (usize, Real);

    /// The side that faces `direction` best.
    fn facing(self, direction: Vector) -> usize;

    fn normal(self, side: usize) -> Vector;

    /// Counter-clockwise.
    fn ends(self, side: usize) -> [Vector; 2];
}

/// A box's half extents.
impl Polygon for Vector {
    const IS_BOX: bool = true;

    #[inline(always)]
    fn least(self, direction: Vector) -> Real {
        -self.dot(direction.abs())
    }

    #[inline(always)]
    fn widest<P: Polygon>(self, other: P, frame: &Frame) -> (usize, Real) {
        let along = |axis: usize| {
            let (local, offset) = (frame.axes.row(axis), frame.origin[axis]);
            if P::IS_BOX {
                return (usize::from(offset < 0.0), offset.abs() - self[axis] + other.least(local));
            }
            let (ahead, behind) = (other.least(local) + offset, other.least(-local) - offset);
            (usize::from(behind > ahead), greater(behind, ahead) - self[axis])
        };
        let (x, y) = (along(0), along(1));
        (select_unpredictable(y.1 > x.1, 2 + y.0, x.0), greater(y.1, x.1))
    }

    #[inline(always)]
    fn facing(self, direction: Vector) -> usize {
        let (x, y) = (usize::from(direction.x < 0.0), usize::from(direction.y < 0.0));
        select_unpredictable(direction.y.abs() > direction.x.abs(), 2 + y, x)
    }

    #[inline(always)]
    fn normal(self, side: usize) -> Vector {
        static NORMALS: [Vector; 4] = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y];
        NORMALS[side % 4]
    }

    #[inline(always)]
    fn ends(self, side: usize) -> [Vector; 2] {
        let normal = self.normal(side);
        [(normal - normal.perp()) * self, (normal + normal.perp()) * self]
    }
}

impl Polygon for &Hull {
    const IS_BOX: bool = false;

    #[inline(always)]
    fn least(self, direction: Vector) -> Real {
        self.vertices().iter().map(|vertex| vertex.dot(direction)).fold(Real::MAX, lesser)
    }

    #[inline(always)]
    fn widest<P: Polygon>(self, other: P, frame: &Frame) -> (usize, Real) {
        best_side(self, |plane| plane.distance(frame.origin) + other.least(frame.local_vector(plane.normal)))
    }

    #[inline(always)]
    fn facing(self, direction: Vector) -> usize {
        best_side(self, |plane| plane.normal.dot(direction)).0
    }

    #[inline(always)]
    fn normal(self, side: usize) -> Vector {
        self.planes()[side].normal
    }

    #[inline(always)]
    fn ends(self, side: usize) -> [Vector; 2] {
        let corners = self.vertices();
        [corners[side], *corners.get(side + 1).unwrap_or(&corners[0])]
    }
}

#[inline(always)]
fn best_side(hull: &Hull, score: impl Fn(&Plane) -> Real) -> (usize, Real) {
    hull.planes().iter().map(score).enumerate().fold((0, Real::MIN), |best, (side, score)| {
        (select_unpredictable(score > best.1, side, best.0), greater(score, best.1))
    })
}

/// Adds the pair's manifold, if it has one, and returns its axis. `None` leaves it to the full search.
#[inline(always)]
pub fn collide_polygons(pair: &ConvexPair, out: &mut Vec<Manifold>) -> Option<Axis> {
    let is_small = |hull: &Hull| hull.vertices().len() <= MAX_CORNERS;
    match (pair.a.core, pair.b.core) {
        (Core::Cuboid(a), Core::Cuboid(b)) => collide(pair, a, b, out),
        (Core::Cuboid(a), Core::Hull(b)) if is_small(b) => collide(pair, a, b, out),
        (Core::Hull(a), Core::Hull(b)) if is_small(a) && is_small(b) => collide(pair, a, b, out),
        _ => None,
    }
}

#[inline(always)]
fn collide<A: Polygon, B: Polygon>(pair: &ConvexPair, a: A, b: B, out: &mut Vec<Manifold>) -> Option<Axis> {
    let (frame, tolerance) = (&pair.frame, pair.tolerance);
    let (side_a, gap_a) = a.widest(b, frame);
    if gap_a >= pair.reach {
        return Some(Axis::new(a.normal(side_a), gap_a));
    }
    let (side_b, gap_b) = b.widest(a, &frame.inverse());
    // A large polygon's corners are rounded too coarsely to be trusted against its own side.
    let flipped = gap_b > gap_a + 0.5 * tolerance + 4.0 * Real::EPSILON * a.least(Vector::ONE).abs();
    let (axis, side_a, side_b) = if flipped {
        let normal = -frame.vector(b.normal(side_b));
        (Axis::new(normal, gap_b), a.facing(normal), side_b)
    } else {
        let normal = a.normal(side_a);
        (Axis::new(normal, gap_a), side_a, b.facing(frame.local_vector(-normal)))
    };
    if axis.separation >= pair.reach {
        return Some(axis);
    }
    let salt = (side_a as u32).wrapping_mul(0x85EB_CA6B) ^ (side_b as u32).wrapping_mul(0x9E37_79B1);
    // From here on, ends and points are listed in the direction of the side of `a`.
    let (ends_a, [end, start]) = (a.ends(side_a), b.ends(side_b));
    let ends_b = [frame.point(start), frame.point(end)];
    let (reference, incident, up) =
        if flipped { (ends_b, ends_a, -axis.normal) } else { (ends_a, ends_b, axis.normal) };
    let tangent = axis.normal.perp();
    let (first, last) = (tangent.dot(reference[0]), tangent.dot(reference[1]));
    let (from, to) = (tangent.dot(incident[0]), tangent.dot(incident[1]));
    let slant = incident[1] - incident[0];

    let lowest = if up.dot(slant) < 0.0 { to } else { from };
    let misses = from > last + tolerance || to < first - tolerance;
    if misses || axis.separation > tolerance && (lowest < first || lowest > last) {
        // Corners have no axis of their own.
        let corner = reference[usize::from(lowest > last)];
        let share = slant.dot(corner - incident[0]) / slant.length_squared();
        let nearest = incident[0] + slant * share.clamp(0.0, 1.0);
        let ends = if flipped { [nearest, corner] } else { [corner, nearest] };
        let bias = if pair.radii() > 0.0 { 0.01 } else { 0.5 } * tolerance;
        if misses || share <= 0.0 || share >= 1.0 {
            if !(A::IS_BOX && B::IS_BOX) {
                // The next side may be so nearly in line that rounding chose between them.
                return None;
            }
            let exact = Axis::between(ends[0], ends[1], axis.separation.abs() + bias);
            let axis = exact.filter(|_| axis.separation > -tolerance).unwrap_or(axis);
            emit(pair, axis.normal, &[point_between(ends[0], ends[1], axis.normal, 2)], salt, out);
            return Some(axis);
        }
    }
    // An end within the tolerance of the reference side's end stays, so sides that line up keep their own corners.
    let cut = |at: Real| incident[0] + slant * ((at - from) / (to - from)).clamp(0.0, 1.0);
    let points = [
        if from < first - tolerance { cut(first) } else { incident[0] },
        if to > last + tolerance { cut(last) } else { incident[1] },
    ];
    let count = 1 + usize::from(points[0].distance_squared(points[1]) > tolerance * tolerance);
    let point = |end: usize| {
        let distance = up.dot(points[end] - reference[0]);
        let foot = points[end] - up * distance;
        let (local_p1, local_p2) = if flipped { (points[end], foot) } else { (foot, points[end]) };
        ContactPoint { local_p1, local_p2, distance, id: end as u32 }
    };
    emit(pair, axis.normal, &[point(0), point(1)][..count], salt, out);
    Some(axis)
}

#[inline(always)]
fn emit(pair: &ConvexPair, normal: Vector, points: &[ContactPoint], salt: u32, out: &mut Vec<Manifold>) {
    if points.iter().any(|point| point.distance < pair.reach) {
        out.push(pair.manifold(normal));
        let Some(manifold) = out.last_mut() else { return };
        for point in points.iter().filter(|point| point.distance < pair.reach) {
            manifold.points.push(ContactPoint { id: point.id ^ salt, ..pair.on_surfaces(normal, point) });
        }
    }
}
