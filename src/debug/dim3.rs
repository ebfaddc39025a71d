//! Convex parts in 3D: each is made of flat faces, or is a surface of revolution.

use std::iter;

use super::tessellation::PartMesh;
use super::{EdgeSink, HALF_SPACE_DRAW_EXTENT, Subdivisions, draw_loop, draw_triangle, shows_face};
use crate::math::real::{self, PI};
use crate::math::{self, Real, Vector};
use crate::shape::{Convex, Core, Hull, Part};

/// The unit vectors that cut the shorter arc from `from` to `to` into `segments`, both ends included.
fn arc(from: Vector, to: Vector, segments: u32) -> impl Iterator<Item = Vector> + Clone {
    let across = to.reject_from_normalized(from).normalize_or_zero();
    let sweep = real::atan2(to.dot(across), to.dot(from));
    let between = move |at: u32| {
        let angle = sweep * at as Real / segments as Real;
        from * real::cos(angle) + across * real::sin(angle)
    };
    (0..segments).map(between).chain([to])
}

const MAX_BORDER_PIECES: u32 = 64;

/// A ball, capsule, cylinder or cone. Its profile has two corners, each rounded by the border, and is
/// given with the distance from the axis as X and the height as Y.
struct RevolvedShape {
    origin: Vector,
    axis: Vector,
    corners: [Vector; 2],
    /// The normal of the profile between the corners.
    side_normal: Vector,
    border: Real,
    /// The number of segments in each corner's arc.
    segments: [u32; 2],
}

impl RevolvedShape {
    fn of(Convex { core, radius: border }: Convex, fineness: Subdivisions) -> Option<Self> {
        let lower = fineness.between_poles / 2;
        let ball = Self {
            origin: Vector::ZERO,
            axis: Vector::Y,
            corners: [Vector::ZERO; 2],
            side_normal: Vector::X,
            border,
            segments: [lower, fineness.between_poles - lower],
        };
        let frustum = |half_height: Real, bottom: Real, top: Real| Self {
            corners: [Vector::new(bottom, -half_height, 0.0), Vector::new(top, half_height, 0.0)],
            side_normal: Vector::new(2.0 * half_height, bottom - top, 0.0).normalize(),
            segments: [fineness.border; 2],
            ..ball
        };
        match core {
            Core::Point => Some(ball),
            Core::Segment([a, b]) if border > 0.0 => Some(Self {
                origin: a,
                axis: (b - a).normalize_or(Vector::Y),
                corners: [Vector::ZERO, Vector::Y * a.distance(b)],
                ..ball
            }),
            Core::Cylinder { half_height, radius } => Some(frustum(half_height, radius, radius)),
            Core::Cone { half_height, radius } => Some(frustum(half_height, radius, 0.0)),
            _ => None,
        }
    }

    /// From the lower pole to the upper, which are the only points on the axis.
    fn profile(&self, segments: [u32; 2]) -> Vec<Vector> {
        let rounded = |corner: usize, from, to| {
            arc(from, to, segments[corner]).map(move |normal| self.corners[corner] + normal * self.border)
        };
        let mut points: Vec<_> = iter::once(Vector::Y * (self.corners[0].y - self.border))
            .chain(rounded(0, Vector::NEG_Y, self.side_normal))
            .chain(rounded(1, self.side_normal, Vector::Y))
            .chain([Vector::Y * (self.corners[1].y + self.border)])
            .collect();
        points.dedup();
        points
    }

    /// A point of the profile at `count` equal angles about the axis, counter-clockwise seen from above.
    fn ring(&self, point: Vector, count: u32) -> impl Iterator<Item = Vector> {
        let [first, _] = math::tangents(self.axis);
        let (center, second) = (self.origin + self.axis * point.y, self.axis.cross(first));
        (0..count).map(move |at| {
            let angle = 2.0 * PI * at as Real / count as Real;
            center + (first * real::cos(angle) + second * real::sin(angle)) * point.x
        })
    }

    fn tessellate(&self, around: u32) -> PartMesh {
        let profile = self.profile(self.segments);
        let top = profile.len() - 1;
        let mut mesh = PartMesh::default();
        for (level, &point) in profile.iter().enumerate() {
            mesh.vertices.extend(self.ring(point, if level % top == 0 { 1 } else { around }));
        }
        let vertex = |level: usize, turn: u32| match level {
            0 => 0,
            _ => 1 + (level as u32 - 1) * around + if level == top { 0 } else { turn % around },
        };
        for (level, turn) in (0..top).flat_map(|level| (0..around).map(move |turn| (level, turn))) {
            let [a, b] = [turn, turn + 1].map(|turn| vertex(level, turn));
            let [d, c] = [turn, turn + 1].map(|turn| vertex(level + 1, turn));
            mesh.triangles.extend((a != b).then_some([a, b, c]));
            mesh.triangles.extend((c != d).then_some([a, c, d]));
        }
        mesh
    }

    /// Four meridians, and a circle wherever the profile starts or stops curving.
    fn outline(&self, around: u32, emit: EdgeSink) {
        for pair in self.profile(self.segments).windows(2) {
            self.ring(pair[0], 4).zip(self.ring(pair[1], 4)).for_each(|(a, b)| emit(a, b));
        }
        for point in self.profile([1, 1]).into_iter().filter(|point| point.x > 0.0) {
            draw_loop(&self.ring(point, around).collect::<Vec<_>>(), emit);
        }
    }
}

/// Counter-clockwise seen from outside.
fn square(center: Vector, first: Vector, second: Vector) -> [Vector; 4] {
    [first + second, second - first, -first - second, first - second].map(|offset| center + offset)
}

fn half_space_patch(normal: Vector) -> [Vector; 4] {
    let first = math::tangents(normal)[0] * HALF_SPACE_DRAW_EXTENT;
    square(Vector::ZERO, first, normal.cross(first))
}

/// A box's faces, as their axes and whether they are at the positive end.
fn box_faces() -> impl Iterator<Item = (usize, bool)> {
    (0..3).flat_map(|axis| [(axis, true), (axis, false)])
}

fn box_normal((axis, positive): (usize, bool)) -> Vector {
    if positive { Vector::AXES[axis] } else { -Vector::AXES[axis] }
}

fn tessellate_box(part: &Part, half: Vector) -> PartMesh {
    let mut mesh = PartMesh::default();
    for face in box_faces().filter(|&(axis, positive)| shows_face(part, axis, positive)) {
        let (normal, first) = (box_normal(face), Vector::AXES[(face.0 + 1) % 3]);
        let [a, b, c, d] = square(normal * half, first * half, normal.cross(first) * half).map(|corner| {
            let known = mesh.vertices.iter().position(|&vertex| vertex == corner);
            known.unwrap_or_else(|| {
                mesh.vertices.push(corner);
                mesh.vertices.len() - 1
            }) as u32
        });
        mesh.triangles.extend([[a, b, c], [a, c, d]]);
    }
    mesh
}

/// The hull of a polytope's faces, each moved out by the border, and of its corners' patches of a ball.
fn with_border(bare: &PartMesh, Convex { core, radius }: Convex, around: u32) -> Option<PartMesh> {
    let ball = Convex { core: Core::Point, radius: 1.0 };
    let fineness = Subdivisions::even(around.min(MAX_BORDER_PIECES), 1);
    let directions = RevolvedShape::of(ball, fineness)?.tessellate(fineness.around).vertices;
    let mut points = Vec::from_iter(directions.iter().map(|&out| core.support(out) + out * radius));
    for corners in bare.triangles.iter().map(|corners| corners.map(|at| bare.vertices[at as usize])) {
        let lift = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero() * radius;
        // A lone triangle has a back too.
        points.extend(corners.iter().flat_map(|&corner| [corner + lift, corner - lift]));
    }
    let hull = Hull::from_points(&points).ok()?;
    Some(PartMesh { vertices: hull.vertices().to_vec(), triangles: hull.triangles().collect() })
}

/// Triangulates a part, in its own frame.
pub fn tessellate(part: &Part, fineness: Subdivisions) -> PartMesh {
    if !fineness.has_3d_border || part.convex.radius == 0.0 {
        return tessellate_core(part, fineness);
    }
    if let Some(revolved) = RevolvedShape::of(part.convex, fineness) {
        return revolved.tessellate(fineness.around);
    }
    let bare = tessellate_core(part, fineness);
    // A hull with too many corners for that is drawn bare.
    with_border(&bare, part.convex, fineness.around).unwrap_or(bare)
}

/// The border of a box, hull, cylinder or cone is left out.
fn tessellate_core(part: &Part, fineness: Subdivisions) -> PartMesh {
    let core = part.convex.core;
    let bare = if matches!(core, Core::Point | Core::Segment(_)) { part.convex } else { core.into() };
    if let Some(revolved) = RevolvedShape::of(bare, fineness) {
        return revolved.tessellate(fineness.around);
    }
    let triangles = match core {
        Core::Cuboid(half) => return tessellate_box(part, half),
        Core::HalfSpace(normal) => {
            return PartMesh {
                vertices: half_space_patch(normal).into(),
                triangles: vec![[0, 1, 2], [0, 2, 3]],
            };
        }
        Core::Hull(hull) => hull.triangles().collect(),
        Core::Triangle(_) => vec![[0, 1, 2]],
        _ => Vec::new(),
    };
    PartMesh { vertices: core.vertices().to_vec(), triangles }
}

/// With a border, an edge becomes a line along each of its faces, joined by an arc at each end.
fn draw_edge(ends: [Vector; 2], normals: [Vector; 2], border: Real, segments: u32, emit: EdgeSink) {
    if border == 0.0 {
        return emit(ends[0], ends[1]);
    }
    for normal in normals {
        emit(ends[0] + normal * border, ends[1] + normal * border);
    }
    let bend = arc(normals[0], normals[1], segments);
    for (from, to) in bend.clone().zip(bend.skip(1)) {
        ends.iter().for_each(|end| emit(end + from * border, end + to * border));
    }
}

fn draw_box(part: &Part, half: Vector, segments: u32, emit: EdgeSink) {
    for faces in box_faces().flat_map(|first| [true, false].map(|end| [first, ((first.0 + 1) % 3, end)])) {
        if faces.iter().any(|&(axis, positive)| shows_face(part, axis, positive)) {
            let [first, second] = faces.map(box_normal);
            let ends = [-1.0, 1.0].map(|end| (first + second + first.cross(second) * end) * half);
            draw_edge(ends, [first, second], part.convex.radius, segments, emit);
        }
    }
}

fn draw_hull(hull: &Hull, border: Real, segments: u32, emit: EdgeSink) {
    for edge in hull.edges() {
        let ends = edge.vertices.map(|vertex| hull.vertices()[vertex as usize]);
        draw_edge(ends, edge.faces.map(|face| hull.planes()[face as usize].normal), border, segments, emit);
    }
}

/// Draws a part's edges, in its own frame.
pub fn outline(part: &Part, fineness: Subdivisions, emit: EdgeSink) {
    if let Some(revolved) = RevolvedShape::of(part.convex, fineness) {
        return revolved.outline(fineness.around, emit);
    }
    match part.convex.core {
        Core::Segment([a, b]) => emit(a, b),
        Core::Triangle(corners) => draw_triangle(part, corners, emit),
        Core::Cuboid(half) => draw_box(part, half, fineness.border, emit),
        Core::Hull(hull) => draw_hull(hull, part.convex.radius, fineness.border, emit),
        Core::HalfSpace(normal) => {
            // The diagonals show the plane near its origin, where the scene is.
            let corners = half_space_patch(normal);
            draw_loop(&corners, emit);
            (0..2).for_each(|at| emit(corners[at], corners[at + 2]));
        }
        Core::Point | Core::Cylinder { .. } | Core::Cone { .. } => unreachable!("a shape of revolution"),
    }
}
