//! The normals at the vertices and edges of a surface (Bærentzen and Aanæs, "Signed Distance Computation
//! Using the Angle Weighted Pseudonormal", 2005).

use std::collections::BTreeMap;

use super::lines::LineKind;
use super::tessellation::position_key;
use crate::math::{Vector, real};
use crate::shape::Shape;

/// Visits each vertex and edge midpoint with its unit normal, in the shape's frame.
pub fn pseudo_normals(shape: &Shape, mut visit: impl FnMut(LineKind, Vector, Vector)) {
    // A vertex is keyed as an edge from itself to itself.
    let mut sums = BTreeMap::new();
    let mut add = |role, [a, b]: [Vector; 2], normal: Vector| {
        let (first, second) = (position_key(a), position_key(b));
        let entry = sums.entry((first.min(second), first.max(second)));
        entry.or_insert((role, a.midpoint(b), Vector::ZERO)).2 += normal;
    };
    shape.for_all_parts(|part| {
        let Some(front) = part.front().filter(|_| part.has_adjacency()) else { return };
        let (frame, corners) = (part.frame(), part.convex.core.vertices());
        let (front, corner) = (frame.rotation * front, |at: usize| frame * corners[at % corners.len()]);
        for at in 0..corners.len() {
            let mut weight = 1.0;
            if corners.len() == 3 {
                let [a, b] = [1, 2].map(|next| (corner(at + next) - corner(at)).normalize_or_zero());
                weight = real::acos(a.dot(b).clamp(-1.0, 1.0));
                add(LineKind::EdgeNormal, [corner(at), corner(at + 1)], front);
            }
            add(LineKind::VertexNormal, [corner(at); 2], front * weight);
        }
    });
    for (role, place, sum) in sums.into_values() {
        if let Some(normal) = sum.try_normalize() {
            visit(role, place, normal);
        }
    }
}
