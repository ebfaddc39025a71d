//! The closest points of two convex sets (Gilbert, Johnson and Keerthi, 1988).
//!
//! The simplex is solved in double precision, because a small shape near a face kilometres wide makes
//! slivers that single precision cannot tell apart. 2D is treated as 3D with z = 0.

use arrayvec::ArrayVec;
use glamx::{DVec3, DVec4};

use super::{Difference, Gap, Separation, Support, narrow, widen};
use crate::math::{Extremes, Real, Vector, rounded, wide};

const MAX_ITERATIONS: usize = 64;

#[derive(Clone, Copy)]
pub struct Search {
    /// A unit vector that roughly separates the sets.
    pub start: Vector,
    /// The search may stop once it knows that the distance is above this.
    pub enough: Real,
    /// By how much the distance may be off. With 0 it is as exact as rounding allows.
    pub precision: Real,
}

pub struct ClosestPoints {
    /// Sets that intersect give a common point, with zero for the distance and the normal.
    pub separation: Separation,
    /// The widest gap among the directions tried, which is a lower bound on the distance.
    pub best_gap: Gap,
}

/// The point of a simplex nearest the origin, and its weight on each vertex.
#[derive(Clone, Copy)]
struct SimplexPoint {
    point: DVec3,
    weights: [f64; 4],
}

impl SimplexPoint {
    #[inline(always)]
    fn new<const N: usize>(point: DVec3, vertices: [usize; N], shares: [f64; N]) -> Self {
        let mut weights = [0.0; 4];
        (0..N).for_each(|i| weights[vertices[i]] = shares[i]);
        Self { point, weights }
    }

    /// The nearest point on the sides whose opposite vertex has no positive barycentric weight in `shares`.
    #[inline(always)]
    fn among_sides<const N: usize>(shares: [f64; N], side: impl Fn(usize) -> Self) -> Option<Self> {
        let mut nearest: Option<Self> = None;
        for (i, share) in shares.into_iter().enumerate() {
            if share <= 0.0 {
                let found = side(i);
                let is_nearer = |old: Self| found.point.length_squared() < old.point.length_squared();
                nearest = if nearest.is_none_or(is_nearer) { Some(found) } else { nearest };
            }
        }
        nearest
    }

    #[inline(always)]
    fn on_segment(simplex: &[DVec3], [i, j]: [usize; 2]) -> Self {
        let (a, along) = (simplex[i], simplex[j] - simplex[i]);
        let (reach, square) = (-a.dot(along), along.length_squared());
        if reach > 0.0 && reach >= square {
            Self::new(simplex[j], [j], [1.0])
        } else if reach > 0.0 {
            // Unlike interpolation, this stays perpendicular to the segment however near the origin it is.
            let inverse = 1.0 / square;
            Self::new(
                along.cross(a.cross(along)) * inverse,
                [i, j],
                [(square - reach) * inverse, reach * inverse],
            )
        } else {
            Self::new(a, [i], [1.0])
        }
    }

    fn on_triangle(simplex: &[DVec3], ids: [usize; 3]) -> Self {
        let (a, b, c) = (simplex[ids[0]], simplex[ids[1]], simplex[ids[2]]);
        let normal = (b - a).cross(c - a);
        let shares =
            DVec3::new(b.cross(c - b).dot(normal), c.cross(a - c).dot(normal), a.cross(b - a).dot(normal));
        let edge = |i: usize| Self::on_segment(simplex, [ids[(i + 1) % 3], ids[(i + 2) % 3]]);
        Self::among_sides(shares.to_array(), edge).unwrap_or_else(|| {
            let foot = normal * (normal.dot(a) / normal.length_squared());
            Self::new(foot, ids, (shares / shares.element_sum()).to_array())
        })
    }

    fn on_tetrahedron(simplex: &[DVec3]) -> Self {
        const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
        let mut volumes = DVec4::ZERO;
        for (face, [i, j, k]) in FACES.into_iter().enumerate() {
            volumes[face] = simplex[i].dot((simplex[j] - simplex[i]).cross(simplex[k] - simplex[i]));
        }
        let (total, square) = (volumes.element_sum(), |i: usize| simplex[i].distance_squared(simplex[0]));
        let size = (square(1) * square(2) * square(3)).sqrt();
        let shares = if total.abs() > 64.0 * f64::EPSILON * size { volumes / total } else { DVec4::ZERO };
        Self::among_sides(shares.to_array(), |i| Self::on_triangle(simplex, FACES[i]))
            .unwrap_or(Self { point: DVec3::ZERO, weights: shares.to_array() })
    }

    fn on(simplex: &[DVec3]) -> Self {
        match simplex.len() {
            2 => Self::on_segment(simplex, [0, 1]),
            3 => Self::on_triangle(simplex, [0, 1, 2]),
            _ => Self::on_tetrahedron(simplex),
        }
    }
}

/// The separation from a triangle to a point. `None` if rounding hides which side the point is on.
pub fn from_triangle(corners: [Vector; 3], point: Vector) -> Option<Separation> {
    let simplex = corners.map(|corner| widen(point) - widen(corner));
    let gap = SimplexPoint::on_triangle(&simplex, [0, 1, 2]).point;
    let distance = gap.length();
    (distance > 64.0 * f64::EPSILON * simplex[0].length()).then(|| Separation {
        distance: rounded(distance),
        normal: narrow(gap / distance),
        point1: narrow(widen(point) - gap),
        point2: point,
    })
}

#[inline]
pub fn closest_points(sets: &Difference<impl Support>, search: Search) -> ClosestPoints {
    let (start, precision) = (sets.lowest(search.start), wide(search.precision));
    let (mut simplex, mut on_first) = (ArrayVec::<_, 4>::new(), ArrayVec::<_, 4>::new());
    simplex.push(start.0);
    on_first.push(start.1);
    let (mut gap, mut point1, mut scale) = (start.0, start.1, start.0.length());
    let (mut distance, mut lower_bound, mut best) = (scale, start.0.dot(widen(search.start)), search.start);
    for _ in 0..MAX_ITERATIONS {
        if distance <= 64.0 * f64::EPSILON * scale + precision
            || simplex.is_full()
            || lower_bound > wide(search.enough)
        {
            break;
        }
        let normal = gap / distance;
        let (vertex, part) = sets.lowest(narrow(normal));
        if vertex.dot(normal) >= lower_bound {
            (lower_bound, best) = (vertex.dot(normal), narrow(normal));
        }
        if lower_bound > wide(search.enough)
            || distance - lower_bound <= wide(Real::EPSILON) * distance + precision
        {
            break;
        }
        scale = scale.greater(vertex.abs().max_element());
        simplex.push(vertex);
        on_first.push(part);
        let nearest = SimplexPoint::on(&simplex);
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
        let mut kept = 0;
        for i in 0..simplex.len() {
            (simplex[kept], on_first[kept]) = (simplex[i], on_first[i]);
            kept += usize::from(nearest.weights[i] != 0.0);
        }
        simplex.truncate(kept);
        on_first.truncate(kept);
    }
    let noise =
        if lower_bound > 0.0 { 64.0 * f64::EPSILON } else { 64.0 * f64::EPSILON + wide(Real::EPSILON) };
    let (distance, normal) =
        if distance <= noise * scale { (0.0, DVec3::ZERO) } else { (distance, gap / distance) };
    let (point1, point2) = (narrow(point1), narrow(point1 + gap));
    ClosestPoints {
        separation: Separation { distance: rounded(distance), normal: narrow(normal), point1, point2 },
        best_gap: Gap { normal: best, width: rounded(lower_bound) },
    }
}
