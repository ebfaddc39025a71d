//! Closed forms for points and segments, the cores of balls and capsules.

use super::dim::{crossing_axis, project_origin_on_plane};
use super::pair::{Axis, ConvexPair};
use crate::math::{Real, Vector, inverse_or_zero, tangents};

/// Cores nearer than this give no direction.
#[inline]
fn noise(pair: &ConvexPair) -> Real {
    0.1 * pair.tolerance
}

/// Some unit vector at right angles to `direction`.
pub fn across(direction: Vector) -> Vector {
    direction.try_normalize().map_or(Vector::Y, |unit| tangents(unit)[0])
}

#[inline]
pub fn point_point(pair: &ConvexPair) -> Axis {
    let center = pair.frame.origin;
    Axis::between(Vector::ZERO, center, noise(pair)).unwrap_or(Axis::new(Vector::Y, center.y).through(center))
}

#[inline]
pub fn segment_point(pair: &ConvexPair, [start, end]: [Vector; 2]) -> Axis {
    let (center, edge) = (pair.frame.origin, end - start);
    let t = (edge.dot(center - start) * inverse_or_zero(edge.length_squared())).clamp(0.0, 1.0);
    Axis::between(start + edge * t, center, noise(pair))
        .unwrap_or_else(|| pair.along(across(edge)).through(center))
        .perpendicular_to(edge, t)
}

#[inline]
pub fn cuboid_point(pair: &ConvexPair, half: Vector) -> Axis {
    let center = pair.frame.origin;
    Axis::between(center.max(-half).min(half), center, noise(pair)).unwrap_or_else(|| {
        let gaps = center.abs() - half;
        let face = gaps.max_position();
        Axis::new(Vector::AXES[face] * center[face].signum(), gaps[face]).through(center)
    })
}

/// The point nearest to the origin.
#[inline]
fn nearest_on_segment(a: Vector, b: Vector) -> Vector {
    let edge = b - a;
    let (along, length_squared) = (-a.dot(edge), edge.length_squared());
    if along <= 0.0 {
        a
    } else if along >= length_squared {
        b
    } else {
        let inverse = 1.0 / length_squared;
        let point = a + edge * (along * inverse);
        // On a long edge, rounding leaves a component along the edge that is enough to tilt the normal.
        point - edge * (point.dot(edge) * inverse)
    }
}

/// The point nearest to the origin.
#[inline]
pub fn nearest_on_triangle([a, b, c]: [Vector; 3]) -> Vector {
    let (foot, weights) = project_origin_on_plane([a, b, c]);
    let mut best = (foot, Real::MAX);
    for (opposite, [start, end]) in [(2, [a, b]), (0, [b, c]), (1, [c, a])] {
        if weights[opposite] <= 0.0 {
            let point = nearest_on_segment(start, end);
            best = if point.length_squared() < best.1 { (point, point.length_squared()) } else { best };
        }
    }
    best.0
}

/// `None` if the point is in the triangle.
#[inline]
pub fn triangle_point(pair: &ConvexPair, corners: [Vector; 3]) -> Option<Axis> {
    let center = pair.frame.origin;
    let offset = -nearest_on_triangle(corners.map(|corner| corner - center));
    Some(Axis::between(Vector::ZERO, offset, noise(pair))?.through(center))
}

/// How far along each of two segments, given by start and direction, their closest points lie.
#[inline]
pub fn closest_fractions([p, u]: [Vector; 2], [q, v]: [Vector; 2]) -> [Real; 2] {
    let (uu, vv, uv) = (u.dot(u), v.dot(v), u.dot(v));
    let (up, vp) = (u.dot(q - p), v.dot(q - p));
    // The part of `u` across `v`: a determinant would cancel to nothing for nearly parallel segments.
    let (inverse_uu, inverse_vv) = (inverse_or_zero(uu), inverse_or_zero(vv));
    let slant = u - v * (uv * inverse_vv);
    let crossing = slant.length_squared() > 1.0e-10 * uu;
    let s = if crossing {
        (slant.dot(q - p) * inverse_or_zero(slant.length_squared())).clamp(0.0, 1.0)
    } else {
        0.5
    };
    let t = ((uv * s - vp) * inverse_vv).clamp(0.0, 1.0);
    [((uv * t + up) * inverse_uu).clamp(0.0, 1.0), t]
}

#[inline]
pub fn segment_segment(pair: &ConvexPair, first: [Vector; 2], second: [Vector; 2]) -> Axis {
    let (p, u) = (first[0], first[1] - first[0]);
    let (q, v) = (pair.frame.point(second[0]), pair.frame.vector(second[1] - second[0]));
    let [s, t] = closest_fractions([p, u], [q, v]);
    let on_b = q + v * t;
    match Axis::between(p + u * s, on_b, pair.tolerance) {
        Some(axis) => axis.perpendicular_to(u, s),
        None => crossing_axis(pair, u, v, on_b),
    }
}

impl Axis {
    /// Removes the rounding error that lies along `edge`, if the witness is between its ends.
    #[inline]
    fn perpendicular_to(self, edge: Vector, fraction: Real) -> Self {
        if fraction <= 0.0 || fraction >= 1.0 {
            return self;
        }
        let normal = self.normal - edge * (edge.dot(self.normal) * inverse_or_zero(edge.length_squared()));
        Self { normal: normal.normalize_or(self.normal), ..self }
    }
}
