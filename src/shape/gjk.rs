//! The closest points of two cores (Gilbert, Johnson and Keerthi, 1988).
//!
//! The simplex is solved in double precision, because a small shape near a face kilometres wide makes
//! slivers that single precision cannot tell apart. The plane is treated as space with no depth.

use arrayvec::ArrayVec;
use glamx::DVec3;

use super::distance::Separation;
use super::{Core, dim};
use crate::math::{DIM, Extremes, Pose, Real, Vector, xyz};

const MAX_ITERATIONS: usize = 64;

#[inline]
#[allow(clippy::useless_conversion, reason = "Real may be f64")]
pub(super) fn wide(value: Real) -> f64 {
    value.into()
}

#[inline]
#[allow(clippy::unnecessary_cast, reason = "Real may be f64")]
pub(super) fn rounded(value: f64) -> Real {
    value as Real
}

#[inline]
fn widen(vector: Vector) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|i| if i < DIM { wide(vector[i]) } else { 0.0 }))
}

#[inline]
fn narrow(vector: DVec3) -> Vector {
    xyz(rounded(vector.x), rounded(vector.y), rounded(vector.z))
}

/// The point of a simplex nearest the origin, and its weight on each vertex.
#[derive(Clone, Copy)]
struct Nearest {
    point: DVec3,
    weights: [f64; 4],
}

impl Nearest {
    fn new<const N: usize>(point: DVec3, vertices: [usize; N], shares: [f64; N]) -> Self {
        let mut weights = [0.0; 4];
        (0..N).for_each(|i| weights[vertices[i]] = shares[i]);
        Self { point, weights }
    }

    /// The best of the sides whose opposite vertex has no positive share.
    fn among_sides<const N: usize>(shares: [f64; N], side: impl Fn(usize) -> Self) -> Option<Self> {
        let outside = (0..N).filter(|&i| shares[i] <= 0.0).map(side);
        outside.min_by(|a, b| a.point.length_squared().total_cmp(&b.point.length_squared()))
    }

    fn on_segment(simplex: &[DVec3], [i, j]: [usize; 2]) -> Self {
        let (a, along) = (simplex[i], simplex[j] - simplex[i]);
        let t = -a.dot(along) / along.length_squared();
        if t >= 1.0 {
            Self::new(simplex[j], [j], [1.0])
        } else if t > 0.0 {
            // Unlike interpolation, this stays square to the segment however near the origin it is.
            Self::new(along.cross(a.cross(along)) / along.length_squared(), [i, j], [1.0 - t, t])
        } else {
            Self::new(a, [i], [1.0])
        }
    }

    fn on_triangle(simplex: &[DVec3], ids: [usize; 3]) -> Self {
        let [a, b, c] = ids.map(|i| simplex[i]);
        let normal = (b - a).cross(c - a);
        let shares = [b.cross(c - b), c.cross(a - c), a.cross(b - a)].map(|area| area.dot(normal));
        let edge = |i: usize| Self::on_segment(simplex, [ids[(i + 1) % 3], ids[(i + 2) % 3]]);
        Self::among_sides(shares, edge).unwrap_or_else(|| {
            let total: f64 = shares.iter().sum();
            Self::new(
                normal * (normal.dot(a) / normal.length_squared()),
                ids,
                shares.map(|share| share / total),
            )
        })
    }

    fn on_tetrahedron(simplex: &[DVec3]) -> Self {
        const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
        let cones = FACES.map(|face| face.map(|i| simplex[i])).map(|[a, b, c]| a.dot((b - a).cross(c - a)));
        let total: f64 = cones.iter().sum();
        let size = simplex.iter().map(|vertex| vertex.distance(simplex[0])).skip(1).product::<f64>();
        let shares =
            if total.abs() > 64.0 * f64::EPSILON * size { cones.map(|cone| cone / total) } else { [0.0; 4] };
        Self::among_sides(shares, |i| Self::on_triangle(simplex, FACES[i]))
            .unwrap_or(Self { point: DVec3::ZERO, weights: shares })
    }

    fn on(simplex: &[DVec3]) -> Self {
        match simplex.len() {
            2 => Self::on_segment(simplex, [0, 1]),
            3 => Self::on_triangle(simplex, [0, 1, 2]),
            _ => Self::on_tetrahedron(simplex),
        }
    }
}

/// Cores that meet give a common point, with zero for the distance and the normal. The search may stop
/// with any distance above `enough` once it knows that the true one is.
pub(super) fn closest_points(first: &Core, second: &Core, pose12: &Pose, enough: Real) -> Separation {
    let turn = dim::rotation_matrix(pose12.rotation);
    let (turn_back, shift) = (turn.transpose(), widen(pose12.translation));
    // A point of `second - first` that is least along the normal, and its part on `first`.
    let support = |normal: Vector| {
        let on_first = widen(first.support(normal));
        (widen(turn * second.support(turn_back * -normal)) + shift - on_first, on_first)
    };
    let start = support(pose12.translation.try_normalize().unwrap_or(Vector::X));
    let (mut simplex, mut on_first) = (ArrayVec::<_, 4>::new(), ArrayVec::<_, 4>::new());
    simplex.push(start.0);
    on_first.push(start.1);
    let (mut gap, mut point1, mut scale) = (start.0, start.1, start.0.length());
    let (mut distance, mut proven) = (scale, 0.0_f64);
    for _ in 0..MAX_ITERATIONS {
        if distance <= 64.0 * f64::EPSILON * scale || simplex.is_full() {
            break;
        }
        let normal = gap / distance;
        let (vertex, part) = support(narrow(normal));
        proven = proven.greater(vertex.dot(normal));
        if proven > wide(enough) || distance - proven <= wide(Real::EPSILON) * distance {
            break;
        }
        scale = scale.greater(vertex.abs().max_element());
        simplex.push(vertex);
        on_first.push(part);
        let nearest = Nearest::on(&simplex);
        let closer = nearest.point.length();
        if closer.is_nan() || closer >= distance {
            break;
        }
        let blend = |points: &[DVec3]| {
            points.iter().zip(nearest.weights).map(|(point, weight)| *point * weight).sum()
        };
        // A sliver around the origin has weights that are mostly rounding, and the last point is then nearer.
        if closer > 0.0 || DVec3::length(blend(&simplex)) < distance {
            point1 = blend(&on_first);
        }
        (gap, distance) = (nearest.point, closer);
        for unused in (0..simplex.len()).rev().filter(|&i| nearest.weights[i] == 0.0) {
            simplex.remove(unused);
            on_first.remove(unused);
        }
    }
    let noise = if proven > 0.0 { 64.0 * f64::EPSILON } else { 64.0 * f64::EPSILON + wide(Real::EPSILON) };
    let (distance, normal) =
        if distance <= noise * scale { (0.0, DVec3::ZERO) } else { (distance, gap / distance) };
    Separation {
        distance: rounded(distance),
        normal: narrow(normal),
        point1: narrow(point1),
        point2: narrow(point1 + gap),
    }
}
