//! The 2D parts of contact generation, where every face is a segment and only faces give axes.

mod polygons;

pub use polygons::collide_polygons;

use super::clip::{Clipper, Feature};
use super::frame::Frame;
use super::internal_edges::NormalCheck;
use super::manifold::ContactPoint;
use super::pair::{Axis, ConvexPair, FacetTest};
use super::polytope::{Cuboid, Polytope};
use super::rounded::across;
use crate::math::{Matrix, Real, Vector};
use crate::shape::hull::{Hull, Plane, farthest};
use crate::shape::{Convex, Core, MAX_LEAN, Part};

#[derive(Default)]
pub struct Workspace {}

/// Twice the area that two vectors span.
#[inline]
pub fn signed_area(_normal: Vector, u: Vector, v: Vector) -> Real {
    u.perp_dot(v)
}

/// The origin itself, and its weights on the corners: all zero if the triangle has no area.
#[inline]
pub fn project_origin_on_plane([a, b, c]: [Vector; 3]) -> (Vector, [Real; 3]) {
    let area = (b - a).perp_dot(c - a);
    if area * area <= 1.0e-12 * (b - a).length_squared() * (c - a).length_squared() + Real::MIN_POSITIVE {
        return (Vector::ZERO, [0.0; 3]);
    }
    (Vector::ZERO, [b.perp_dot(c - b), c.perp_dot(a - c), a.perp_dot(b - a)].map(|part| part / area))
}

/// `frame` places `core` in the frame of `facet`, a segment whose unit normal is `front`.
#[inline]
pub fn test_facet(
    facet: &Core,
    front: Vector,
    core: &Core,
    frame: &Frame,
    reach: Real,
    _: &mut Vec<ContactPoint>,
) -> FacetTest {
    if matches!(core, Core::HalfSpace(_)) {
        return FacetTest::Unknown(Vector::ZERO);
    }
    let offset = frame.origin - facet.vertices()[0];
    let up = front * front.dot(offset).signum();
    let down = frame.local_vector(-up);
    let spare = up.dot(offset) - down.dot(core.support(down)) - reach;
    let plane = Plane { normal: up, offset: up.dot(facet.vertices()[0]) + spare };
    if spare >= 0.0 { FacetTest::Separated(plane) } else { FacetTest::Unknown(up) }
}

/// The side of a core that faces `direction` best.
#[inline]
pub fn feature(core: &Core, direction: Vector, _tolerance: Real, out: &mut Feature) {
    let mut side = |planes: &[Plane], corners: &[Vector]| {
        let mut best = (0, Real::MIN);
        for (face, plane) in planes.iter().enumerate() {
            let facing = plane.normal.dot(direction);
            best = if facing > best.1 { (face, facing) } else { best };
        }
        let next = if best.0 + 1 == corners.len() { 0 } else { best.0 + 1 };
        out.set(best.0, planes[best.0].normal, [corners[best.0], corners[next]]);
    };
    match *core {
        Core::Point | Core::HalfSpace(_) => out.set(0, direction, [Vector::ZERO]),
        Core::Segment(ends) => out.set(0, direction, ends),
        Core::Triangle(corners) => match Triangle::new(corners) {
            Some(triangle) => side(&triangle.planes, &corners),
            None => out.set(0, direction, [core.support(direction)]),
        },
        Core::Cuboid(half) => {
            let axis = direction.abs().max_position();
            let normal = Vector::AXES[axis] * direction[axis].signum();
            let ends = [normal - normal.perp(), normal + normal.perp()].map(|corner| corner * half);
            out.set(2 * axis + usize::from(direction[axis] < 0.0), normal, ends);
        }
        Core::Hull(hull) => side(hull.planes(), hull.vertices()),
    }
}

#[inline]
pub fn clip_features(clipper: &mut Clipper, normal: Vector, tolerance: Real) {
    clipper.clip_segments(normal, tolerance);
}

pub struct Triangle {
    corners: [Vector; 3],
    planes: [Plane; 3],
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [Vector; 3]) -> Option<Self> {
        let area = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]);
        let plane = |i: usize| {
            let normal = ((corners[i] - corners[(i + 1) % 3]).perp() * area.signum()).try_normalize()?;
            Some(Plane { normal, offset: normal.dot(corners[i]) })
        };
        (area != 0.0).then_some(Self { corners, planes: [plane(0)?, plane(1)?, plane(2)?] })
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
}

/// A polygon has no edges but its faces.
pub trait Edges {}

impl Edges for Hull {}
impl Edges for Cuboid {}
impl Edges for Triangle {}

#[inline]
pub fn edge_axis(
    _: &ConvexPair,
    _: &impl Polytope,
    _: &impl Polytope,
    _: [[Vector; 2]; 2],
    face: Axis,
    _: &mut Workspace,
) -> Axis {
    face
}

#[inline]
pub fn cuboid_edges(_: &ConvexPair, _: Vector, _: Vector, face: Axis) -> Axis {
    face
}

fn either_side(pair: &ConvexPair, edge: Vector) -> Axis {
    let normal = across(edge);
    pair.along(normal).or_wider(pair.along(-normal))
}

/// The better of `face` and the normals of a segment that overlaps the polygon.
pub fn segment_axis(pair: &ConvexPair, _: &impl Polytope, [start, end]: [Vector; 2], face: Axis) -> Axis {
    let side = either_side(pair, end - start);
    if side.separation > face.separation + 0.5 * pair.tolerance { side } else { face }
}

/// For segments along `u` and `v` that meet at `point`.
pub fn crossing_axis(pair: &ConvexPair, u: Vector, v: Vector, point: Vector) -> Axis {
    let axis = either_side(pair, u).or_wider(either_side(pair, v));
    if axis.separation >= -pair.tolerance { axis.through(point) } else { axis }
}

/// For a triangle without area. `face` is the best axis known.
pub fn general_axis(pair: &ConvexPair, face: Axis, hint: Vector, _: &mut Workspace) -> Axis {
    let mut best = face.or_wider(pair.closest(hint));
    for (core, axes) in [(pair.a.core, Matrix::IDENTITY), (pair.b.core, pair.frame.axes)] {
        if let Core::Triangle([a, b, c]) = core {
            best =
                best.or_wider(either_side(pair, axes * (b - a))).or_wider(either_side(pair, axes * (c - a)));
        }
    }
    best
}

#[inline]
pub fn rounding(part: &Convex, _normal: impl Fn() -> Vector) -> Option<Real> {
    Some(part.radius)
}

/// No side is curved in 2D.
#[inline]
pub fn onto_side(_: &Convex, point: Vector, _normal: impl Fn() -> Vector) -> Vector {
    point
}

/// For a triangle of a mesh, which is solid in 2D: a side with a neighbour is an internal edge, and gives no normal.
pub fn check_solid_triangle_normal(pair: &ConvexPair, part: &Part, normal: Vector) -> Option<NormalCheck> {
    let Core::Triangle(corners) = part.convex.core else { return None };
    let planes = Triangle::new(corners)?.planes;
    let beyond = [0, 1, 2].map(|side| part.neighbour(side));
    let exposed = || (0..3).filter(|&side| beyond[side].is_none()).map(|side| planes[side].normal);
    let top = farthest(&corners, normal).0;
    let sides = [beyond[top], beyond[(top + 2) % 3]];
    let leans = |far: Vector| normal.dot(far - corners[top]) > MAX_LEAN * far.distance(corners[top]);
    let is_free = exposed().any(|face| face.distance_squared(normal) <= MAX_LEAN * MAX_LEAN)
        || (sides.contains(&None) && !part.fan(top).any(leans));
    Some(match exposed().map(|face| pair.along(face)).reduce(Axis::or_wider) {
        _ if is_free => NormalCheck::Valid,
        Some(face) => NormalCheck::UseFace(face.normal, 0.0),
        None => NormalCheck::Blocked,
    })
}
