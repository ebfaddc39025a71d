//! The surfaces of convex parts in space.

use std::array;

use glamx::DVec3;

use super::{Submerged, to_space};
use crate::math::{Pose, Vector, wide};
use crate::shape::{Convex, Core, Hull};

/// The pieces in the arc from a face of a round polyhedron to the middle of an edge.
const ARC_PIECES: usize = 4;

/// The outward normal of a counter-clockwise triangle, times its area.
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) * 0.5
}

/// A corner of a face of a polyhedron, in the part's frame. Directions may have any length.
#[derive(Clone, Copy)]
struct Corner {
    point: Vector,
    /// A direction in which this corner is the farthest point.
    outwards: Vector,
    /// Midway between the normals of the two faces at the edge to the next corner.
    edge_normal: Vector,
}

impl Submerged {
    pub(super) fn add_facet(&mut self, facet: [DVec3; 3]) {
        let below = facet.map(|corner| self.height(corner) < 0.0);
        let Some(odd) = (0..3).find(|&i| below[i] != below[(i + 1) % 3] && below[i] != below[(i + 2) % 3])
        else {
            if below[0] {
                self.add_clipped(facet);
            }
            return;
        };
        let [a, b, c] = array::from_fn(|i| facet[(odd + i) % 3]);
        let (on_ab, on_ac) = (self.crossing(a, b), self.crossing(a, c));
        if below[odd] {
            self.add_clipped([a, on_ab, on_ac]);
        } else {
            self.add_clipped([on_ab, b, c]);
            self.add_clipped([on_ab, c, on_ac]);
        }
    }

    pub(super) fn add_convex(&mut self, convex: &Convex, pose: &Pose) {
        let (border, center) = (wide(convex.radius), to_space(pose.translation));
        let axis = || to_space(pose.rotation * Vector::Y).normalize();
        match convex.core {
            Core::HalfSpace(_) => {}
            Core::Point => self.add_revolved(center, self.normal, 0.0, [0.0; 2], border),
            Core::Segment([a, b]) => {
                let half = to_space(pose.rotation * (b - a)) * 0.5;
                let (center, axis) = (to_space(*pose * a.midpoint(b)), half.normalize_or(self.normal));
                self.add_revolved(center, axis, half.length(), [0.0; 2], border);
            }
            Core::Cylinder { half_height, radius } => {
                self.add_revolved(center, axis(), wide(half_height), [wide(radius); 2], border);
            }
            Core::Cone { half_height, radius } => {
                self.add_revolved(center, axis(), wide(half_height), [wide(radius), 0.0], border);
            }
            Core::Cuboid(half_extents) => self.add_cuboid(half_extents, border, pose),
            Core::Hull(hull) => self.add_hull(hull, border, pose),
            Core::Triangle([a, b, c]) if border > 0.0 => {
                for points in [[a, b, c], [a, c, b]] {
                    let normal = (points[1] - points[0]).cross(points[2] - points[0]).normalize_or_zero();
                    let side =
                        |i: usize| (points[(i + 1) % 3] - points[i % 3]).cross(normal).normalize_or_zero();
                    let corner = |i| Corner {
                        point: points[i],
                        outwards: side(i) + side(i + 2),
                        edge_normal: side(i),
                    };
                    self.add_face(normal, 3, corner, border, pose);
                }
            }
            Core::Triangle(_) => {}
        }
    }

    fn add_cuboid(&mut self, half_extents: Vector, border: f64, pose: &Pose) {
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [normal, u, v] = array::from_fn(|i| Vector::AXES[(axis + i) % 3] * sign);
            let u = u * sign;
            let signs = [u + v, v - u, -u - v, u - v].map(|along| normal + along);
            let corner = |i: usize| Corner {
                point: signs[i] * half_extents,
                outwards: signs[i],
                edge_normal: signs[i] + signs[(i + 1) % 4],
            };
            self.add_face(normal, 4, corner, border, pose);
        }
    }

    fn add_hull(&mut self, hull: &Hull, border: f64, pose: &Pose) {
        let (vertices, planes) = (hull.vertices(), hull.planes());
        if border == 0.0 {
            let place = |i: u32| to_space(*pose * vertices[i as usize]);
            return hull.triangles().for_each(|triangle| self.add_facet(triangle.map(place)));
        }
        let mut outwards = vec![Vector::ZERO; vertices.len()];
        for (face, plane) in planes.iter().enumerate() {
            hull.face(face).iter().for_each(|&vertex| outwards[usize::from(vertex)] += plane.normal);
        }
        for (face, plane) in planes.iter().enumerate() {
            let ring = hull.face(face);
            let corner = |i: usize| {
                let (from, to) = (ring[i], ring[(i + 1) % ring.len()]);
                // The edges are sorted by their ends.
                let edge = hull.edges().partition_point(|edge| edge.vertices < [from.min(to), from.max(to)]);
                let [first, second] = hull.edges()[edge].faces.map(|face| planes[usize::from(face)].normal);
                let from = usize::from(from);
                Corner { point: vertices[from], outwards: outwards[from], edge_normal: first + second }
            };
            self.add_face(plane.normal, ring.len(), corner, border, pose);
        }
    }

    /// A face moved out by `border`, with its share of the round edges and corners beside it.
    fn add_face(
        &mut self,
        normal: Vector,
        count: usize,
        corner: impl Fn(usize) -> Corner,
        border: f64,
        pose: &Pose,
    ) {
        let direction = |local: Vector| to_space(pose.rotation * local).normalize_or_zero();
        let (point, normal) = (|i: usize| to_space(*pose * corner(i).point), direction(normal));
        for i in 2..count {
            self.add_facet([0, i - 1, i].map(|i| point(i) + normal * border));
        }
        for (from, to) in (0..count).filter(|_| border > 0.0).map(|i| (i, (i + 1) % count)) {
            let (a, b, edge) = (point(from), point(to), direction(corner(from).edge_normal));
            let arc =
                |i: usize| (normal * (ARC_PIECES - i) as f64 + edge * i as f64).normalize_or_zero() * border;
            for i in 0..ARC_PIECES {
                self.add_facet([a + arc(i), a + arc(i + 1), b + arc(i + 1)]);
                self.add_facet([a + arc(i), b + arc(i + 1), b + arc(i)]);
            }
            self.add_patch(a, border, [normal, direction(corner(from).outwards), edge]);
            self.add_patch(b, border, [normal, edge, direction(corner(to).outwards)]);
        }
    }

    /// A triangle on a sphere.
    fn add_patch(&mut self, center: DVec3, radius: f64, [a, b, c]: [DVec3; 3]) {
        let at = |(i, j): (usize, usize)| {
            center
                + (a * (ARC_PIECES - i - j) as f64 + b * i as f64 + c * j as f64).normalize_or_zero() * radius
        };
        for (i, j) in (0..ARC_PIECES).flat_map(|i| (0..ARC_PIECES - i).map(move |j| (i, j))) {
            self.add_facet([(i, j), (i + 1, j), (i, j + 1)].map(at));
            if i + j + 1 < ARC_PIECES {
                self.add_facet([(i + 1, j), (i + 1, j + 1), (i, j + 1)].map(at));
            }
        }
    }
}
