//! The closest points of two cores (Gilbert, Johnson and Keerthi, 1988).
//!
//! parry's version has absolute tolerances and a cold start. This one runs for every capsule near a
//! corner, so it starts from a known axis and stops at the pair's own tolerance.

use super::dim::project_origin_on_plane;
use super::pair::{Axis, Pair};
use crate::math::{Real, Vector};

/// The nearest point of a simplex to the origin, and its weights on the corners.
type Nearest = (Vector, [Real; 3]);

#[inline]
fn nearest_on_segment(a: Vector, b: Vector) -> (Vector, Real) {
    let edge = b - a;
    let (along, length_squared) = (-a.dot(edge), edge.length_squared());
    if along <= 0.0 {
        (a, 0.0)
    } else if along >= length_squared {
        (b, 1.0)
    } else {
        let inverse = 1.0 / length_squared;
        let point = a + edge * (along * inverse);
        // On a long edge, rounding leaves enough along it to tilt the normal.
        (point - edge * (point.dot(edge) * inverse), along * inverse)
    }
}

#[inline]
pub fn nearest_on_triangle([a, b, c]: [Vector; 3]) -> Nearest {
    let (point, weights) = project_origin_on_plane([a, b, c]);
    if weights.iter().all(|&weight| weight > 0.0) {
        return (point, weights);
    }
    let (mut best, mut least) = ((a, [1.0, 0.0, 0.0]), Real::MAX);
    for (from, to, opposite, ends) in [(0, 1, 2, [a, b]), (1, 2, 0, [b, c]), (2, 0, 1, [c, a])] {
        if weights[opposite] <= 0.0 {
            let (point, t) = nearest_on_segment(ends[0], ends[1]);
            if point.length_squared() < least {
                (best, least) = ((point, [0.0; 3]), point.length_squared());
                (best.1[from], best.1[to]) = (1.0 - t, t);
            }
        }
    }
    best
}

/// Corners of the Minkowski difference `b - a`, each with the point of `b` that it came from.
#[derive(Clone, Copy)]
struct Simplex {
    corners: [[Vector; 2]; 3],
    count: usize,
    nearest: Vector,
    on_b: Vector,
}

impl Simplex {
    #[inline]
    fn reduced(corners: [[Vector; 2]; 3], (nearest, weights): Nearest) -> Self {
        let mut simplex = Self { corners, count: 0, nearest, on_b: Vector::ZERO };
        for (corner, weight) in corners.into_iter().zip(weights) {
            if weight > 0.0 {
                simplex.corners[simplex.count] = corner;
                simplex.count += 1;
                simplex.on_b += corner[1] * weight;
            }
        }
        simplex
    }

    #[inline]
    fn with(&self, new: [Vector; 2]) -> Self {
        let [a, b, c] = self.corners;
        let triangle = |p: [Vector; 2], q: [Vector; 2]| {
            Self::reduced([p, q, new], nearest_on_triangle([p[0], q[0], new[0]]))
        };
        let nearer =
            |p: Self, q: Self| if q.nearest.length_squared() < p.nearest.length_squared() { q } else { p };
        match self.count {
            1 => {
                let (point, t) = nearest_on_segment(a[0], new[0]);
                Self::reduced([a, new, new], (point, [1.0 - t, t, 0.0]))
            }
            2 => triangle(a, b),
            // With the origin inside, progress stops before any direction has shown a gap.
            _ => nearer(nearer(triangle(a, b), triangle(b, c)), triangle(c, a)),
        }
    }
}

/// The axis through the closest points, or any axis that puts the cores out of reach. Its separation is
/// not positive if they touch. `start` is a unit vector.
pub fn closest(pair: &Pair, start: Vector) -> Axis {
    let corner = |normal: Vector| {
        let on_b = pair.deepest(normal);
        [on_b - pair.a.core.support(normal), on_b]
    };
    let first = corner(start);
    let mut best = Axis::new(start, start.dot(first[0]));
    let mut simplex = Simplex { corners: [first; 3], count: 1, nearest: first[0], on_b: first[1] };
    let precision = 0.002 * pair.tolerance;
    for _ in 0..32 {
        let distance = simplex.nearest.length();
        if distance <= precision || best.separation >= pair.reach {
            break;
        }
        let normal = simplex.nearest / distance;
        let new = corner(normal);
        best = best.or_wider(Axis::new(normal, normal.dot(new[0])));
        if distance - best.separation <= precision {
            break;
        }
        let next = simplex.with(new);
        if next.nearest.length_squared() >= simplex.nearest.length_squared() {
            break;
        }
        simplex = next;
    }
    Axis { witness: Some([simplex.on_b - simplex.nearest, simplex.on_b]), ..best }
}
