//! Convex parts in the plane, where each is one polygon.

use super::tessellation::PartMesh;
use super::{EdgeSink, HALF_SPACE_DRAW_EXTENT, Subdivisions, draw_loop, draw_triangle, shows_face};
use crate::math::real::PI;
use crate::math::{self, Real, Rotation, Vector};
use crate::shape::{Convex, Core, Part};

/// The corners of the polygon that stands for a part, counter-clockwise. A line has two.
fn perimeter(Convex { core, radius }: Convex, fineness: Subdivisions) -> Vec<Vector> {
    let arc = |center: Vector, start: Vector, sweep: Real, segments: u32| {
        (0..=segments)
            .map(move |at| center + math::rotation_by(sweep * at as Real / segments as Real) * start)
    };
    let circle =
        |center| arc(center, Vector::X * radius, 2.0 * PI, fineness.around).take(fineness.around as usize);
    let corners = match core {
        Core::Point => return circle(Vector::ZERO).collect(),
        Core::Segment([a, b]) if radius > 0.0 => {
            let Some(along) = (b - a).try_normalize() else { return circle(a).collect() };
            let side = along.perp() * radius;
            let cap = |center, start| arc(center, start, PI, fineness.between_poles);
            return cap(a, side).chain(cap(b, -side)).collect();
        }
        Core::HalfSpace(normal) => {
            [-1.0, 1.0].map(|end| normal.perp() * (end * HALF_SPACE_DRAW_EXTENT)).into()
        }
        Core::Cuboid(half) => vec![half, Vector::new(-half.x, half.y), -half, Vector::new(half.x, -half.y)],
        _ => core.vertices().to_vec(),
    };
    if radius == 0.0 {
        return corners;
    }
    let count = corners.len();
    let outwards = |side: usize| (corners[side % count] - corners[(side + 1) % count]).perp().normalize();
    let rounded = |at: usize| {
        let (before, after) = (outwards(at + count - 1), outwards(at));
        let turn = Rotation::from_cos_sin_unchecked(before.dot(after), before.perp_dot(after));
        arc(corners[at], before * radius, math::rotation_angle(turn), fineness.border)
    };
    (0..count).flat_map(rounded).collect()
}

/// Triangulates a part, in its own frame.
pub fn tessellate(part: &Part, fineness: Subdivisions) -> PartMesh {
    let vertices = perimeter(part.convex, fineness);
    let triangles = (2..vertices.len() as u32).map(|last| [0, last - 1, last]).collect();
    PartMesh { vertices, triangles }
}

/// Draws a part's edges, in its own frame.
pub fn outline(part: &Part, fineness: Subdivisions, emit: EdgeSink) {
    if let Core::Triangle(corners) = part.convex.core {
        return draw_triangle(part, corners, emit);
    }
    let corners = perimeter(part.convex, fineness);
    if part.exposed_faces().is_some() {
        for (side, (axis, positive)) in [(1, true), (0, false), (1, false), (0, true)].into_iter().enumerate()
        {
            if shows_face(part, axis, positive) {
                emit(corners[side], corners[(side + 1) % 4]);
            }
        }
    } else if let [a, b] = corners[..] {
        emit(a, b);
    } else {
        draw_loop(&corners, emit);
    }
}
