//! The penetration depth and direction of two sets that overlap.
//!
//! The expanding polytope algorithm (EPA) finds the direction roughly. EPA converges slowly on a curved surface, so
//! [`refine`] finishes the work, and also finds the deepest points.

use arrayvec::ArrayVec;
use glamx::DVec3;

use super::{Difference, Gap, Search, Separation, Support, closest_points, narrow, widen};
use crate::math::{DIM, Real, Vector, tangents, wide};

const MAX_VERTICES: usize = 80;
const MAX_FACES: usize = 2 * MAX_VERTICES;
const MAX_REFINEMENTS: usize = 8;

#[derive(Clone, Copy)]
struct Face {
    /// Vertex indices in ascending order, so that two faces list their shared ridge identically.
    corners: [u8; DIM],
    /// Of unit length, and outwards.
    normal: DVec3,
    /// The plane's distance from the origin; negative if the origin is outside the face.
    offset: f64,
}

/// Grows inside the Minkowski difference. It need not contain the origin at first.
struct ExpandingPolytope {
    vertices: ArrayVec<DVec3, MAX_VERTICES>,
    faces: ArrayVec<Face, MAX_FACES>,
    interior: DVec3,
}

/// All of `corners` but the one at `place`.
fn without<const N: usize>(corners: &[u8], place: usize) -> [u8; N] {
    std::array::from_fn(|i| corners[i + usize::from(i >= place)])
}

fn normal_through(points: &[DVec3]) -> DVec3 {
    (points[1] - points[0]).cross(points.get(2).map_or(DVec3::Z, |&third| third - points[0]))
}

impl ExpandingPolytope {
    /// `None` if the face has no area, or there is no room.
    fn add_face(&mut self, corners: [u8; DIM]) -> Option<()> {
        let mut points = [DVec3::ZERO; DIM];
        for (point, corner) in points.iter_mut().zip(corners) {
            *point = self.vertices[corner as usize];
        }
        let normal = normal_through(&points).try_normalize()?;
        let normal = if normal.dot(points[0] - self.interior) < 0.0 { -normal } else { normal };
        self.faces.try_push(Face { corners, normal, offset: normal.dot(points[0]) }).ok()
    }

    /// Replaces the faces that `point` lies beyond, by more than `noise`, with a fan from it to their horizon.
    fn expand(&mut self, point: DVec3, noise: f64) -> Option<()> {
        let newest = self.vertices.len() as u8;
        self.vertices.try_push(point).ok()?;
        let mut horizon = ArrayVec::<[u8; DIM - 1], { DIM * MAX_FACES }>::new();
        self.faces.retain(|face| {
            let stays = face.normal.dot(point) - face.offset <= noise;
            for ridge in (0..DIM).filter(|_| !stays).map(|place| without(&face.corners, place)) {
                match horizon.iter().position(|&other| other == ridge) {
                    Some(shared) => _ = horizon.swap_remove(shared),
                    None => horizon.push(ridge),
                }
            }
            stays
        });
        let joined = |ridge: &[u8]| std::array::from_fn(|i| ridge.get(i).copied().unwrap_or(newest));
        horizon.iter().try_for_each(|ridge| self.add_face(joined(ridge)))
    }
}

/// The axis of least penetration (the widest gap), to within `precision`, or `known` if that is at least as wide.
pub fn least_overlap(sets: &Difference<impl Support>, known: Gap, precision: Real) -> Gap {
    let mut best = known;
    // EPA gives up on a difference that is flat or too round. The best gap found by then is the result.
    let _ = expand_polytope(sets, &mut best, wide(precision));
    best
}

fn expand_polytope(sets: &Difference<impl Support>, best: &mut Gap, precision: f64) -> Option<()> {
    let start = best.normal;
    let farthest = |outwards: DVec3, best: &mut Gap| {
        let normal = narrow(-outwards);
        let point = sets.lowest(normal).0;
        *best = best.or_wider(Gap { normal, width: point.dot(widen(normal)) as Real });
        point
    };
    let mut vertices = ArrayVec::new();
    vertices.extend([start, -start].map(|way| farthest(widen(way), best)));
    while vertices.len() <= DIM {
        let across = if vertices.len() == DIM {
            normal_through(&vertices).try_normalize()?
        } else {
            widen(tangents(narrow((vertices[1] - vertices[0]).try_normalize()?))[0])
        };
        let [near, far] = [across, -across].map(|way| farthest(way, best));
        let height = |point: DVec3| across.dot(point - vertices[0]).abs();
        vertices.push(if height(near) > height(far) { near } else { far });
    }
    let interior = vertices.iter().sum::<DVec3>() / vertices.len() as f64;
    let noise = 64.0 * f64::EPSILON * vertices.iter().map(|vertex| vertex.length()).sum::<f64>();
    let mut polytope = ExpandingPolytope { vertices, faces: ArrayVec::new(), interior };
    (0..=DIM).try_for_each(|place| polytope.add_face(without(&[0, 1, 2, 3], place)))?;
    loop {
        let nearest = *polytope.faces.iter().reduce(|a, b| if b.offset < a.offset { b } else { a })?;
        let point = farthest(nearest.normal, best);
        let is_final = nearest.normal.dot(point) - nearest.offset <= precision + noise;
        if is_final || -wide(best.width) - nearest.offset <= precision {
            return Some(());
        }
        polytope.expand(point, noise)?;
    }
}

/// Improves `gap` to the nearest local maximum, and finds its witness points.
///
/// Once the sets are lifted `clearance` apart along a direction, the direction between their closest points never
/// separates them less.
pub fn refine(sets: &Difference<impl Support>, mut gap: Gap, clearance: Real, precision: Real) -> Separation {
    let mut points = [Vector::ZERO; 2];
    for _ in 0..MAX_REFINEMENTS {
        let lift = gap.normal * (clearance - gap.width);
        let search = Search { start: gap.normal, enough: Real::MAX, precision: 0.1 * precision };
        let closest = closest_points(&Difference { shift: sets.shift + lift, ..*sets }, search);
        points = [closest.separation.point1, closest.separation.point2 - lift];
        let (before, found) = (gap.width, sets.along(closest.best_gap.normal));
        gap = gap.or_wider(found);
        if found.width <= before + precision {
            break;
        }
    }
    Separation { distance: gap.width, normal: gap.normal, point1: points[0], point2: points[1] }
}
