//! The facing features of each kind of core.

use super::Disc;
use crate::contact::clip::Feature;
use crate::contact::polytope::Polytope;
use crate::math::{Extremes, Real, Vector};
use crate::shape::Core;
use crate::shape::hull::{Hull, Plane, farthest};

/// The unit vector along the part of `direction` that is across the Y axis.
#[inline]
pub fn radial(direction: Vector) -> Vector {
    let flat = direction.with_y(0.0);
    if flat.length_squared() > 1.0e-30 { flat.normalize() } else { Vector::X }
}

/// Whether a cylinder meets a unit direction with its cap, given the direction's part along the axis.
#[inline]
pub fn faces_cap(along: Real) -> bool {
    along * along > 0.5
}

/// The outward normal of a cone's side, in the half-plane of the unit vector `outwards`.
pub fn cone_side_normal(half_height: Real, radius: Real, outwards: Vector) -> Vector {
    (outwards * (2.0 * half_height)).with_y(radius).normalize_or(outwards)
}

/// The face or edge of a core that faces the unit vector `direction` best and holds its farthest point.
#[inline]
pub fn feature(core: &Core, direction: Vector, tolerance: Real, out: &mut Feature) {
    match *core {
        Core::Point | Core::HalfSpace(_) => out.set(0, direction, [Vector::ZERO]),
        Core::Segment(ends) => out.set(0, direction, ends),
        Core::Triangle(corners) => triangle_feature(corners, direction, out),
        Core::Cuboid(half) => {
            let axis = direction.abs().max_position();
            let normal = Vector::AXES[axis] * direction[axis].signum();
            let u = Vector::new(normal.z, normal.x, normal.y);
            let v = Vector::new(normal.y, normal.z, normal.x).abs();
            let (center, u, v) = (normal * half, u * half, v * half);
            let corners = [center + u + v, center - u + v, center - u - v, center + u - v];
            out.set(2 * axis + usize::from(direction[axis] < 0.0), normal, corners);
        }
        Core::Hull(hull) => {
            let face = facing_face(hull, direction, tolerance);
            out.set(
                face,
                hull.planes()[face].normal,
                hull.face(face).iter().map(|&i| hull.vertices()[i as usize]),
            );
        }
        Core::Cylinder { half_height, radius } => {
            if faces_cap(direction.y) {
                cap(half_height, radius, direction, out);
            } else {
                let rim = radial(direction) * radius;
                out.set(2, direction, [rim.with_y(-half_height), rim.with_y(half_height)]);
            }
        }
        Core::Cone { half_height, radius } => {
            let outwards = radial(direction);
            if -direction.y > direction.dot(cone_side_normal(half_height, radius, outwards)).greater(0.0) {
                cap(half_height, radius, direction, out);
            } else {
                out.set(2, direction, [(outwards * radius).with_y(-half_height), Vector::Y * half_height]);
            }
        }
    }
}

#[inline]
fn triangle_feature([a, b, c]: [Vector; 3], direction: Vector, out: &mut Feature) {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let facing = normal.dot(direction);
    if facing > 0.1 {
        out.set(0, normal, [a, b, c]);
    } else if facing < -0.1 {
        out.set(1, -normal, [a, c, b]);
    } else {
        let rear = farthest(&[a, b, c], -direction).0;
        out.set(2 + rear, direction, [[b, c], [c, a], [a, b]][rear]);
    }
}

fn facing_face(hull: &Hull, direction: Vector, tolerance: Real) -> usize {
    let facing = |face: usize| (face, hull.planes()[face].normal.dot(direction));
    let better = |best: (usize, Real), other: (usize, Real)| if other.1 > best.1 { other } else { best };
    let (face, alignment) = hull.packed_planes().facing(direction);
    if alignment > 0.999_999 {
        return face;
    }
    let vertex = hull.farthest_vertex(direction);
    let reach = hull.vertices()[vertex].dot(direction);
    if hull.face(face).iter().any(|&i| hull.vertices()[i as usize].dot(direction) >= reach - 0.1 * tolerance)
    {
        return face;
    }
    let around = hull.edges().iter().filter(|edge| edge.vertices.contains(&(vertex as u16)));
    around.flat_map(|edge| edge.faces).map(|face| facing(face.into())).fold((face, Real::MIN), better).0
}

/// An octagon in the cap on the side of `direction`. Its corners are fixed in the shape, so a standing
/// cylinder keeps its points; once the cap tilts, the nearest corner moves to the lowest point of the rim.
fn cap(half_height: Real, radius: Real, direction: Vector, out: &mut Feature) {
    let d = Real::sqrt(0.5);
    let side = direction.y.signum();
    let mut ring = [(1.0, 0.0), (d, d), (0.0, 1.0), (-d, d), (-1.0, 0.0), (-d, -d), (0.0, -1.0), (d, -d)]
        .map(|(x, z)| Vector::new(x, 0.0, -side * z));
    if direction.with_y(0.0).length_squared() > 1.0e-5 {
        ring[farthest(&ring, direction).0] = radial(direction);
    }
    out.set(usize::from(side < 0.0), Vector::Y * side, ring.map(|p| (p * radius).with_y(half_height * side)));
    out.disc = Some(Disc { center: Vector::Y * (half_height * side), radius });
}

/// A polytope with two faces, back to back.
pub struct Triangle {
    pub corners: [Vector; 3],
    pub planes: [Plane; 2],
}

impl Triangle {
    /// `None` if it has no area.
    #[inline]
    pub fn new(corners: [Vector; 3]) -> Option<Self> {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()?;
        let front = Plane { normal, offset: normal.dot(corners[0]) };
        Some(Self { corners, planes: [front, Plane { normal: -front.normal, offset: -front.offset }] })
    }

    /// Each side's start and direction.
    #[inline]
    pub fn sides(&self) -> [[Vector; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b - a], [b, c - b], [c, a - c]]
    }
}

impl Polytope for Triangle {
    #[inline]
    fn planes(&self) -> &[Plane] {
        &self.planes
    }

    #[inline]
    fn support(&self, direction: Vector) -> Vector {
        self.corners[farthest(&self.corners, direction).0]
    }

    #[inline]
    fn covers(&self, _: Vector, point: Vector, _tolerance: Real) -> bool {
        self.sides().iter().all(|&[start, side]| side.cross(self.planes[0].normal).dot(point - start) <= 0.0)
    }
}
