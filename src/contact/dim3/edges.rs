//! Axes across two edges.
//!
//! Two edges give an axis only if their arcs of normals cross on the unit sphere (Gregorius, "The
//! Separating Axis Test between Convex Polyhedra", 2013).

use super::{Triangle, Workspace};
use crate::contact::pair::{Axis, ConvexPair, greater, lesser};
use crate::contact::polytope::{Cuboid, Polytope};
use crate::contact::rounded::{across, closest_fractions};
use crate::math::arrays::Each;
use crate::math::{Real, Vector};
use crate::shape::hull::{Hull, Plane};

/// Edges whose angle has a smaller squared sine are parallel: their faces separate them as well.
const PARALLEL: Real = 1.0e-7;

#[derive(Clone, Copy)]
pub struct Edge {
    start: Vector,
    direction: Vector,
    normals: [Vector; 2],
    /// The middle of the arc between the normals, at any length.
    outwards: Vector,
}

impl Edge {
    /// Whether some normal of this edge is at right angles to `direction`.
    #[inline]
    fn is_silhouette(&self, direction: Vector) -> bool {
        self.normals[0].dot(direction) * self.normals[1].dot(direction) < 0.0
    }

    /// The unit normal of this edge that is at right angles to `direction`.
    #[inline]
    fn normal_across(&self, direction: Vector) -> Option<Vector> {
        let normal = self.direction.cross(direction);
        let squared = normal.length_squared();
        (squared > PARALLEL * self.direction.length_squared() * direction.length_squared())
            .then(|| normal * (1.0 / squared.sqrt()).copysign(normal.dot(self.outwards)))
    }
}

pub trait Edges {
    /// Visits at least the edges with a normal along which both probes lie more than `floor` outside.
    fn for_each_edge(&self, probes: [Vector; 2], floor: Real, visit: impl FnMut(Edge));
}

/// False if no normal between the two planes' has `probe` more than `floor` outside their common edge.
#[inline]
fn may_beat(planes: [&Plane; 2], probe: Vector, floor: Real) -> bool {
    let (first, second) = (planes[0].distance(probe), planes[1].distance(probe));
    let most = greater(first, second);
    most > lesser(floor, 0.0)
        && (most > floor || {
            // The probe lies between the two normals, so some normal on their arc points straight at it.
            let cosine = planes[0].normal.dot(planes[1].normal);
            let squared = first * first + second * second - 2.0 * cosine * first * second;
            first > cosine * second
                && second > cosine * first
                && squared > floor * floor * (1.0 - cosine * cosine)
        })
}

#[inline]
fn edge_between(start: Vector, end: Vector, planes: [&Plane; 2]) -> Edge {
    let normals = planes.each(|plane| plane.normal);
    Edge { start, direction: end - start, normals, outwards: normals[0] + normals[1] }
}

impl Edges for Hull {
    #[inline]
    fn for_each_edge(&self, probes: [Vector; 2], floor: Real, mut visit: impl FnMut(Edge)) {
        // For each probe, a bit for each face that it may beat. Faces whose numbers differ by 64 share a bit.
        let mut near = [0; 2];
        for first in (0..self.planes().len()).step_by(u64::BITS as usize) {
            for (near, probe) in near.iter_mut().zip(probes) {
                *near |= self.packed_planes().passed_by(probe, lesser(floor, 0.0), first);
            }
        }
        for edge in self.edges() {
            let faces = 1_u64.wrapping_shl(edge.faces[0].into()) | 1_u64.wrapping_shl(edge.faces[1].into());
            if (near[0] & faces).min(near[1] & faces) == 0 {
                continue;
            }
            let planes = edge.faces.each(|face| &self.planes()[face as usize]);
            if may_beat(planes, probes[0], floor) && may_beat(planes, probes[1], floor) {
                let [start, end] = edge.vertices.each(|vertex| self.vertices()[vertex as usize]);
                visit(edge_between(start, end, planes));
            }
        }
    }
}

impl Edges for Cuboid {
    #[inline]
    fn for_each_edge(&self, probes: [Vector; 2], floor: Real, mut visit: impl FnMut(Edge)) {
        for (axis, u, v) in [(0, 2, 4), (1, 4, 0), (2, 0, 2)] {
            let along = Vector::AXES[axis] * self.half;
            for faces in [[u, v], [u + 1, v], [u, v + 1], [u + 1, v + 1]] {
                let planes = faces.each(|face| &self.planes()[face]);
                if may_beat(planes, probes[0], floor) && may_beat(planes, probes[1], floor) {
                    let middle = (planes[0].normal + planes[1].normal) * self.half;
                    visit(edge_between(middle - along, middle + along, planes));
                }
            }
        }
    }
}

impl Edges for Triangle {
    #[inline]
    fn for_each_edge(&self, _: [Vector; 2], _: Real, mut visit: impl FnMut(Edge)) {
        let normals = self.planes.each(|plane| plane.normal);
        for [start, direction] in self.sides() {
            visit(Edge { start, direction, normals, outwards: direction.cross(normals[0]) });
        }
    }
}

/// The best crossing of two edges so far.
struct EdgeCrossing {
    axis: Axis,
    lines: Option<[[Vector; 2]; 2]>,
}

impl EdgeCrossing {
    /// An edge must beat the face by a margin, since a face gives the steadier contact.
    #[inline]
    fn to_beat(face: &Axis, pair: &ConvexPair) -> Self {
        Self { axis: Axis::new(face.normal, face.separation + pair.tolerance), lines: None }
    }

    #[inline]
    fn offer(&mut self, normal: Vector, edge: &Edge, other: [Vector; 2]) {
        let separation = normal.dot(other[0] - edge.start);
        if separation > self.axis.separation {
            *self = Self {
                axis: Axis::new(normal, separation),
                lines: Some([[edge.start, edge.direction], other]),
            };
        }
    }

    #[inline]
    fn or(self, face: Axis, pair: &ConvexPair) -> Axis {
        let Some([first, second]) = self.lines else { return face };
        // Measured again on the whole shapes, since rounding can admit arcs that only nearly cross.
        let axis = pair.along(self.axis.normal);
        if axis.separation <= face.separation {
            return face;
        }
        let [s, t] = closest_fractions(first, second);
        let within = s > 0.0 && s < 1.0 && t > 0.0 && t < 1.0;
        if within { axis.through(second[0] + second[1] * t) } else { axis }
    }
}

/// The better of `face` and every axis across two edges. `probes` holds two points of `b` in the frame of
/// `a`, then two of `a` in the frame of `b`.
#[inline]
pub fn edge_axis(
    pair: &ConvexPair,
    a: &impl Polytope,
    b: &impl Polytope,
    probes: [[Vector; 2]; 2],
    face: Axis,
    workspace: &mut Workspace,
) -> Axis {
    let mut best = EdgeCrossing::to_beat(&face, pair);
    let (floor, edges, frame) = (best.axis.separation, &mut workspace.edges, &pair.frame);
    edges.clear();
    a.for_each_edge(probes[0], floor, |edge| edges.push(edge));
    if edges.is_empty() {
        return face;
    }
    b.for_each_edge(probes[1], floor, |local| {
        let direction = frame.vector(local.direction);
        for edge in edges.iter() {
            if edge.is_silhouette(direction)
                && local.is_silhouette(frame.local_vector(edge.direction))
                && let Some(normal) = edge.normal_across(direction)
                && normal.dot(frame.vector(local.outwards)) < 0.0
            {
                best.offer(normal, edge, [frame.point(local.start), direction]);
            }
        }
    });
    best.or(face, pair)
}

/// The better of `face` and the axes across an edge and a segment that overlaps the polytope.
pub fn segment_axis(pair: &ConvexPair, a: &impl Polytope, [start, end]: [Vector; 2], face: Axis) -> Axis {
    let mut best = EdgeCrossing::to_beat(&face, pair);
    a.for_each_edge([start, end], best.axis.separation, |edge| {
        if edge.is_silhouette(end - start)
            && let Some(normal) = edge.normal_across(end - start)
        {
            best.offer(normal, &edge, [start, end - start]);
        }
    });
    best.or(face, pair)
}

/// The better of `face` and the nine axes across the edges of two boxes.
#[inline]
pub fn cuboid_edges(pair: &ConvexPair, half_a: Vector, half_b: Vector, face: Axis) -> Axis {
    let (axes, origin) = (pair.frame.axes, pair.frame.origin);
    let next = |v: Vector| Vector::new(v.y, v.z, v.x);
    let previous = |v: Vector| Vector::new(v.z, v.x, v.y);
    let (mut floor, mut best) = (face.separation + pair.tolerance, None);
    for (j, k, l) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        // Component `i` of each vector belongs to the axis across `a`'s axis `i` and `b`'s axis `j`.
        let edge = axes.col(j);
        let span_a = next(half_a) * previous(edge.abs()) + previous(half_a) * next(edge.abs());
        let span_b = axes.col(l).abs() * half_b[k] + axes.col(k).abs() * half_b[l];
        let gaps = edge.cross(origin).abs() - span_a - span_b;
        let squared = next(edge * edge) + previous(edge * edge);
        for i in 0..3 {
            // Compares signed squares, which saves the root for all but a winner.
            if squared[i] > 1.0e-6 && gaps[i] * gaps[i].abs() > floor * floor.abs() * squared[i] {
                (floor, best) = (gaps[i] / squared[i].sqrt(), Some((i, j)));
            }
        }
    }
    let Some((i, j)) = best else { return face };
    let normal = Vector::AXES[i].cross(axes.col(j)).normalize();
    let normal = normal * normal.dot(origin).signum();
    let line = |half: Vector, towards: Vector, axis: usize| {
        let mut start = half.copysign(towards);
        start[axis] = -half[axis];
        [start, Vector::AXES[axis] * (2.0 * half[axis])]
    };
    let [start, direction] = line(half_b, pair.frame.local_vector(-normal), j);
    let lines = [line(half_a, normal, i), [pair.frame.point(start), pair.frame.vector(direction)]];
    EdgeCrossing { axis: Axis::new(normal, floor), lines: Some(lines) }.or(face, pair)
}

/// For segments along `u` and `v` that meet at `point`.
pub fn crossing_axis(pair: &ConvexPair, u: Vector, v: Vector, point: Vector) -> Axis {
    let normal = u.cross(v);
    let crossing = normal.length_squared() > PARALLEL * u.length_squared() * v.length_squared();
    let longer = if u.length_squared() > v.length_squared() { u } else { v };
    let normal = if crossing { normal.normalize() } else { across(longer) };
    pair.along(normal).or_wider(pair.along(-normal)).through(point)
}
