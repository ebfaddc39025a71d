//! Closest points of points, segments and triangles, as barycentric weights, and when moving features will meet.

use crate::math::{self, DIM, Extremes, Real, Vector};

/// A segment has no third weight.
pub(super) type Weights = [Real; 3];

/// Conservative advancement stops after this many measurements.
const MAX_ADVANCES: usize = 5;

#[inline]
pub(super) fn blend(points: &[Vector; 3], weights: &Weights) -> Vector {
    points[0] + (points[1] - points[0]) * weights[1] + (points[2] - points[0]) * weights[2]
}

#[inline]
fn unit(value: Real) -> Real {
    value.greater(0.0).lesser(1.0)
}

#[inline]
fn along(start: Vector, end: Vector, point: Vector) -> Real {
    unit((point - start).dot(end - start) * math::inverse_or_zero(start.distance_squared(end)))
}

/// The weights of a point's projection on an element's line or plane. `None` if the element is degenerate.
#[inline]
pub(super) fn projection(corners: &[Vector; 3], arity: usize, point: Vector) -> Option<Weights> {
    let (u, v, offset) = (corners[1] - corners[0], corners[2] - corners[0], point - corners[0]);
    let (uu, uv, vv, pu, pv) = (u.dot(u), u.dot(v), v.dot(v), offset.dot(u), offset.dot(v));
    if arity == 2 {
        return (uu > 0.0).then(|| [1.0 - pu / uu, pu / uu, 0.0]);
    }
    let determinant = uu * vv - uv * uv;
    (determinant > 1e-6 * uu * vv).then(|| {
        let (second, third) = ((pu * vv - pv * uv) / determinant, (pv * uu - pu * uv) / determinant);
        [1.0 - second - third, second, third]
    })
}

pub(super) fn is_within(weights: &Weights) -> bool {
    weights.iter().all(|&weight| weight >= 0.0)
}

#[inline]
pub(super) fn on_element(corners: &[Vector; 3], arity: usize, point: Vector) -> Weights {
    if arity == 2 {
        let share = along(corners[0], corners[1], point);
        return [1.0 - share, share, 0.0];
    }
    let projected = projection(corners, 3, point).unwrap_or([-1.0; 3]);
    let mut best = (Real::MAX, projected);
    // The nearest side faces a corner of negative weight.
    for facing in (0..3).filter(|&corner| projected[corner] < 0.0) {
        let (start, end, mut weights) = ((facing + 1) % 3, (facing + 2) % 3, [0.0; 3]);
        weights[end] = along(corners[start], corners[end], point);
        weights[start] = 1.0 - weights[end];
        let distance = corners[start].lerp(corners[end], weights[end]).distance_squared(point);
        if distance < best.0 {
            best = (distance, weights);
        }
    }
    best.1
}

/// The weights of the closest points of two segments.
#[inline]
pub(super) fn between_segments(a: &[Vector; 3], b: &[Vector; 3]) -> [Weights; 2] {
    let (u, v, offset) = (a[1] - a[0], b[1] - b[0], b[0] - a[0]);
    let (uu, uv, vv) = (u.dot(u), u.dot(v), v.dot(v));
    let determinant = uu * vv - uv * uv;
    let guess = if determinant > 1e-5 * uu * vv {
        (offset.dot(u) * vv - offset.dot(v) * uv) / determinant
    } else {
        0.0
    };
    let second = along(b[0], b[1], a[0] + u * unit(guess));
    let first = along(a[0], a[1], b[0] + v * second);
    [[1.0 - first, first, 0.0], [1.0 - second, second, 0.0]]
}

/// The outward normal of a face, as long as the face is large: a triangle in 3D, a segment in 2D.
pub(super) fn face_normal(corners: &[Vector; 3]) -> Vector {
    let mut sides = [Vector::ZERO.into(); DIM];
    for side in 1..DIM {
        sides[side] = (corners[side] - corners[0]).into();
    }
    super::deformation::cofactor::<Real>(&sides)[0].vector()
}

/// How two features lie at some time.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// From the second feature to the first.
    pub normal: Vector,
    /// Net of skins.
    pub gap: Real,
    pub weights: [Weights; 2],
    /// On the second feature, where that is now.
    pub point: Vector,
    /// How far the closest points approach along the normal until the horizon, and how far any points can.
    pub closing: Real,
    pub max_closing: Real,
}

/// Follows two features along their paths until they are within `slack` of touching. `measure` takes a time from 0 to
/// 1. The result's gap is the present one to the plane at which they meet, so features that pass by feel nothing.
#[inline]
pub(super) fn first_touch(slack: Real, mut measure: impl FnMut(Real) -> Option<Touch>) -> Option<Touch> {
    let mut time = 0.0;
    for advances in 1.. {
        let touch = measure(time)?;
        let left = touch.max_closing.greater(0.0) * (1.0 - time);
        if touch.gap - left > slack {
            break;
        }
        if touch.gap <= slack || left <= slack || advances == MAX_ADVANCES {
            let gap = if time > 0.0 { (touch.gap + touch.closing * time).greater(0.0) } else { touch.gap };
            return Some(Touch { gap, ..touch });
        }
        time = (time + (touch.gap - 0.25 * slack) / touch.max_closing).lesser(1.0);
    }
    None
}
