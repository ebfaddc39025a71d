//! Chooses the search for a pair's separating axis.

use super::dim::{Triangle, Workspace, cuboid_edges, general_axis};
use super::pair::{Axis, ConvexPair};
use super::polytope::{
    Cuboid, Polytope, best_face, cuboid_faces, exact_if_apart, polytope_segment, polytopes,
};
use super::rounded;
use crate::math::{Real, Vector};
use crate::shape::Core;

/// The direction that separates the cores most, or any that puts them out of reach. `cached` is an earlier
/// answer, or zero.
#[inline]
pub fn find_axis(pair: &ConvexPair, cached: Vector, workspace: &mut Workspace) -> Axis {
    match (pair.a.core, pair.b.core) {
        (Core::Point, _) => rounded::point_point(pair),
        (Core::Segment(ends), Core::Segment(other)) => rounded::segment_segment(pair, ends, other),
        (Core::Segment(ends), _) => rounded::segment_point(pair, ends),
        (Core::Cuboid(half), Core::Point) => rounded::cuboid_point(pair, half),
        (Core::Cuboid(half_a), Core::Cuboid(half_b)) => cuboids(pair, half_a, half_b),
        (Core::HalfSpace(_), Core::HalfSpace(_)) => Axis::new(Vector::Y, Real::MAX),
        (Core::HalfSpace(normal), _) => {
            let deepest = pair.deepest(normal);
            Axis::new(normal, normal.dot(deepest)).through(deepest)
        }
        _ => search(pair, cached, workspace),
    }
}

fn cuboids(pair: &ConvexPair, half_a: Vector, half_b: Vector) -> Axis {
    let face = cuboid_faces(pair, half_a, half_b);
    if face.separation >= pair.reach {
        return face;
    }
    let deepest = pair.deepest(face.normal);
    let under = deepest - face.normal * face.separation;
    if face.separation > pair.shallow()
        && Cuboid::new(half_a).covers(face.normal, under, 0.1 * pair.tolerance)
    {
        return face.through(deepest);
    }
    exact_if_apart(pair, cuboid_edges(pair, half_a, half_b, face))
}

fn search(pair: &ConvexPair, cached: Vector, workspace: &mut Workspace) -> Axis {
    let hint = if cached == Vector::ZERO { pair.frame.origin.normalize_or(Vector::Y) } else { cached };
    match pair.a.core {
        Core::Cuboid(half) => against(pair, &Cuboid::new(half), hint, workspace),
        Core::Hull(hull) => against(pair, hull, hint, workspace),
        Core::Triangle(corners) => {
            if let Core::Point = pair.b.core
                && let Some(axis) = rounded::triangle_point(pair, corners)
            {
                return axis;
            }
            match Triangle::new(corners) {
                Some(triangle) => against(pair, &triangle, hint, workspace),
                None => general_axis(pair, Axis::NONE, hint, workspace),
            }
        }
        _ => general_axis(pair, Axis::NONE, hint, workspace),
    }
}

#[inline]
fn against(pair: &ConvexPair, a: &impl Polytope, hint: Vector, workspace: &mut Workspace) -> Axis {
    let in_general = |workspace| match best_face(pair, a, hint) {
        (face, true) => face,
        (face, false) => general_axis(pair, face, hint, workspace),
    };
    match pair.b.core {
        Core::Point => polytope_segment(pair, a, [Vector::ZERO; 2], hint),
        Core::Segment(ends) => polytope_segment(pair, a, ends, hint),
        Core::Cuboid(half) => polytopes(pair, a, &Cuboid::new(half), hint, workspace),
        Core::Hull(hull) => polytopes(pair, a, hull, hint, workspace),
        Core::Triangle(corners) => match Triangle::new(corners) {
            Some(b) => polytopes(pair, a, &b, hint, workspace),
            None => in_general(workspace),
        },
        _ => in_general(workspace),
    }
}
