//! Separating axes of shapes with flat faces.
//!
//! Any point of the other shape bounds the separation that a face or an edge can give. So a point near the contact,
//! which the last step's axis supplies, rules out most faces and edges for one dot product each.

use std::ops::ControlFlow::{self, Break, Continue};

use super::dim::{Edges, Workspace, edge_axis, segment_axis};
use super::frame::Frame;
use super::pair::{Axis, ConvexPair, greater, lesser};
use crate::math::{DIM, Extremes, Real, Vector};
use crate::shape::hull::{Hull, Plane};

pub trait Polytope: Edges {
    fn planes(&self) -> &[Plane];

    fn support(&self, direction: Vector) -> Vector;

    /// The first of the faces that `point` is farthest in front of, and how far that is.
    #[inline]
    fn farthest_face(&self, point: Vector) -> (usize, Real) {
        let mut best = (0, Real::MIN);
        for (face, plane) in self.planes().iter().enumerate() {
            let distance = plane.distance(point);
            best = if distance > best.1 { (face, distance) } else { best };
        }
        best
    }

    /// Visits, in order, at least the faces that all `points` are more than `level` in front of.
    #[inline]
    fn faces_passed_by<const N: usize>(
        &self,
        _points: [Vector; N],
        _level: Real,
        visit: impl FnMut(&Plane) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.planes().iter().try_for_each(visit)
    }

    /// Whether `point`, which lies in the plane of the face with this normal, is within that face. Only
    /// shapes without sharp corners can afford to use the tolerance.
    #[inline]
    fn covers(&self, normal: Vector, point: Vector, _tolerance: Real) -> bool {
        let is_inside = |plane: &Plane| plane.distance(point) <= 0.0 || plane.normal == normal;
        self.faces_passed_by([point], 0.0, |plane| if is_inside(plane) { Continue(()) } else { Break(()) })
            .is_continue()
    }
}

impl Polytope for Hull {
    #[inline]
    fn planes(&self) -> &[Plane] {
        self.planes()
    }

    #[inline]
    fn support(&self, direction: Vector) -> Vector {
        self.support(direction)
    }

    #[inline]
    fn farthest_face(&self, point: Vector) -> (usize, Real) {
        self.packed_planes().farthest_from(point)
    }

    #[inline]
    fn faces_passed_by<const N: usize>(
        &self,
        points: [Vector; N],
        level: Real,
        mut visit: impl FnMut(&Plane) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for first in (0..self.planes().len()).step_by(u64::BITS as usize) {
            let mut faces = u64::MAX;
            for point in points {
                faces &= self.packed_planes().passed_by(point, level, first);
            }
            while faces != 0 {
                visit(&self.planes()[first + faces.trailing_zeros() as usize])?;
                faces &= faces - 1;
            }
        }
        Continue(())
    }
}

pub struct Cuboid {
    pub half: Vector,
    planes: [Plane; 2 * DIM],
}

impl Cuboid {
    #[inline]
    pub fn new(half: Vector) -> Self {
        let plane = |face: usize| {
            let axis = Vector::AXES[face / 2];
            Plane { normal: if face.is_multiple_of(2) { axis } else { -axis }, offset: half[face / 2] }
        };
        Self { half, planes: std::array::from_fn(plane) }
    }
}

impl Polytope for Cuboid {
    #[inline]
    fn planes(&self) -> &[Plane] {
        &self.planes
    }

    #[inline]
    fn support(&self, direction: Vector) -> Vector {
        self.half.copysign(direction)
    }

    #[inline]
    fn covers(&self, _: Vector, point: Vector, tolerance: Real) -> bool {
        (point.abs() - self.half).max_element() <= tolerance
    }
}

/// A face's normal and separation, and the other shape's deepest point under it.
#[derive(Clone, Copy)]
struct FaceAxis {
    normal: Vector,
    separation: Real,
    deepest: Vector,
}

impl FaceAxis {
    /// The face that separates most, if it beats `floor`. `probe` is any point of the other shape.
    #[inline]
    fn search(
        owner: &impl Polytope,
        deepest: impl Fn(Vector) -> Vector,
        probe: Vector,
        floor: Real,
        reach: Real,
    ) -> Option<Self> {
        let measure = |plane: &Plane| {
            let deepest = deepest(plane.normal);
            Self { normal: plane.normal, separation: plane.distance(deepest), deepest }
        };
        let (likeliest, bound) = owner.farthest_face(probe);
        if bound <= floor {
            return None;
        }
        let mut best = measure(&owner.planes()[likeliest]);
        if best.separation < lesser(bound, reach) {
            _ = owner.faces_passed_by([best.deepest, probe], greater(best.separation, floor), |plane| {
                let beat = greater(best.separation, floor);
                if plane.distance(best.deepest) > beat && plane.distance(probe) > beat {
                    let other = measure(plane);
                    best = if other.separation > best.separation { other } else { best };
                }
                if best.separation < reach { Continue(()) } else { Break(()) }
            });
        }
        (best.separation > floor).then_some(best)
    }

    /// Whether the search can end here: the shapes are out of reach, or a vertex is over this face.
    #[inline]
    fn settles(&self, pair: &ConvexPair, owner: &impl Polytope) -> bool {
        self.separation >= pair.reach
            || (self.separation > pair.shallow()
                && owner.covers(
                    self.normal,
                    self.deepest - self.normal * self.separation,
                    0.1 * pair.tolerance,
                ))
    }

    #[inline]
    fn of_first(
        pair: &ConvexPair,
        a: &impl Polytope,
        deepest: impl Fn(Vector) -> Vector,
        probe: Vector,
    ) -> Self {
        let none = Self { normal: Vector::Y, separation: Real::MAX, deepest: probe };
        Self::search(a, deepest, probe, Real::MIN, pair.reach).unwrap_or(none)
    }

    #[inline]
    fn axis(&self) -> Axis {
        Axis::new(self.normal, self.separation)
    }
}

/// `hint` is a unit vector that roughly separates the shapes.
pub fn polytopes(
    pair: &ConvexPair,
    a: &impl Polytope,
    b: &impl Polytope,
    hint: Vector,
    workspace: &mut Workspace,
) -> Axis {
    let frame: &Frame = &pair.frame;
    let deepest_b = |normal: Vector| frame.point(b.support(frame.local_vector(-normal)));
    let deepest_a = |normal: Vector| frame.local_point(a.support(frame.vector(-normal)));
    let (probe_a, probe_b) = (a.support(hint), deepest_b(hint));
    let hinted = Axis::new(hint, hint.dot(probe_b - probe_a));
    if hinted.separation >= pair.reach {
        return hinted;
    }
    let face_a = FaceAxis::of_first(pair, a, deepest_b, probe_b);
    if face_a.settles(pair, a) {
        return face_a.axis().through(face_a.deepest);
    }
    let mut best = face_a.axis();
    let (probe_a, floor) = (frame.local_point(probe_a), best.separation + 0.5 * pair.tolerance);
    if let Some(face_b) = FaceAxis::search(b, deepest_a, probe_a, floor, pair.reach) {
        best = Axis::new(-frame.vector(face_b.normal), face_b.separation);
        if face_b.settles(pair, b) {
            return best.through(frame.point(face_b.deepest - face_b.normal * face_b.separation));
        }
    }
    if best.separation.greater(hinted.separation) <= pair.tolerance {
        let probes = [[probe_b, face_a.deepest], [probe_a, frame.local_point(a.support(best.normal))]];
        best = edge_axis(pair, a, b, probes, best, workspace);
        return exact_if_apart(pair, best);
    }
    widest(pair, best, hint)
}

/// Between shapes that are apart, the closest features may be vertices, which have no axis of their own.
#[inline]
pub fn exact_if_apart(pair: &ConvexPair, axis: Axis) -> Axis {
    let apart = axis.separation > pair.tolerance && axis.separation < pair.reach;
    if apart && axis.witness.is_none() { widest(pair, axis, axis.normal) } else { axis }
}

/// The axis through the closest points, unless `known` is as good.
fn widest(pair: &ConvexPair, known: Axis, start: Vector) -> Axis {
    pair.steadier(known, pair.closest(start))
}

/// The best face of `a` against any core, and whether that ends the search.
#[inline]
pub fn best_face(pair: &ConvexPair, a: &impl Polytope, hint: Vector) -> (Axis, bool) {
    let face = FaceAxis::of_first(pair, a, |normal| pair.deepest(normal), pair.deepest(hint));
    (face.axis().through(face.deepest), face.settles(pair, a))
}

/// Against a segment, or a point if the ends are equal.
pub fn polytope_segment(pair: &ConvexPair, a: &impl Polytope, ends: [Vector; 2], hint: Vector) -> Axis {
    let [start, end] = ends.map(|end| pair.frame.point(end));
    let deepest = |normal: Vector| if normal.dot(end - start) < 0.0 { end } else { start };
    let face = FaceAxis::of_first(pair, a, deepest, deepest(hint));
    if face.settles(pair, a) {
        return face.axis().through(face.deepest);
    }
    let exact = widest(pair, face.axis(), hint);
    if exact.separation > pair.tolerance { exact } else { segment_axis(pair, a, [start, end], face.axis()) }
}

/// The faces of two boxes, whose separations all follow from one matrix (Gottschalk, Lin and Manocha,
/// "OBBTree", 1996).
#[inline]
pub fn cuboid_faces(pair: &ConvexPair, half_a: Vector, half_b: Vector) -> Axis {
    let Frame { axes, origin } = pair.frame;
    let (spans, local_origin) = (axes.abs(), pair.frame.local_vector(origin));
    let gaps_a = origin.abs() - half_a - spans * half_b;
    let gaps_b = local_origin.abs() - half_b - spans.transpose() * half_a;
    let (i, j) = (gaps_a.max_position(), gaps_b.max_position());
    // A large box's corners are rounded too coarsely to be trusted against its own face.
    let bias = 0.5 * pair.tolerance + 4.0 * Real::EPSILON * half_a.max_element();
    if gaps_b[j] > gaps_a[i] + bias {
        Axis::new(axes.col(j) * local_origin[j].signum(), gaps_b[j])
    } else {
        Axis::new(Vector::AXES[i] * origin[i].signum(), gaps_a[i])
    }
}
