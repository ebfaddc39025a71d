//! Merges the coplanar triangles of a closed convex surface into whole faces.
//!
//! A face grows from its largest triangle, whose plane is the most exact, and stays one loop throughout,
//! so the surface stays closed whatever rounding does.

use std::collections::BTreeMap;

use super::CoplanarTolerance;
use crate::math::{Extremes, Real, Vector};

/// The loop's normal times twice its area.
pub fn area_vector(points: &[Vector], ring: &[u32]) -> Vector {
    let offset = |i: usize| points[ring[i] as usize] - points[ring[0] as usize];
    (2..ring.len()).map(|i| offset(i - 1).cross(offset(i) - offset(i - 1))).sum()
}

/// The faces' vertex loops, or `None` if the surface is not closed.
pub fn merge_triangles(
    points: &[Vector],
    triangles: &[[u32; 3]],
    tolerance: CoplanarTolerance,
) -> Option<Vec<Vec<u32>>> {
    // For each directed edge: its triangle, and that triangle's third vertex.
    let mut half_edges = BTreeMap::new();
    for (index, &[a, b, c]) in triangles.iter().enumerate() {
        for (edge, apex) in [([a, b], c), ([b, c], a), ([c, a], b)] {
            if half_edges.insert(edge, (index, apex)).is_some() {
                return None;
            }
        }
    }
    let areas: Vec<Vector> = triangles.iter().map(|triangle| area_vector(points, triangle)).collect();
    let mut order: Vec<usize> = (0..triangles.len()).collect();
    order.sort_by(|&a, &b| areas[b].length_squared().total_cmp(&areas[a].length_squared()));
    let mut merger = FaceMerger { points, half_edges, taken: vec![false; triangles.len()] };
    let mut loops = Vec::new();
    for seed in order {
        if !std::mem::replace(&mut merger.taken[seed], true) {
            let [a, b, c] = triangles[seed].map(|corner| points[corner as usize]);
            let width = areas[seed].length() / a.distance(b).greater(b.distance(c)).greater(c.distance(a));
            loops.push(merger.grow(
                triangles[seed],
                areas[seed].normalize_or_zero(),
                tolerance.of_face(width),
            )?);
        }
    }
    // A vertex between only two faces lies along their common edge.
    let mut degrees = vec![0u32; points.len()];
    loops.iter().flatten().for_each(|&corner| degrees[corner as usize] += 1);
    loops.iter_mut().for_each(|ring| ring.retain(|&corner| degrees[corner as usize] > 2));
    loops.retain(|ring| ring.len() > 2);
    Some(loops)
}

struct FaceMerger<'a> {
    points: &'a [Vector],
    half_edges: BTreeMap<[u32; 2], (usize, u32)>,
    taken: Vec<bool>,
}

impl FaceMerger<'_> {
    fn grow(&mut self, seed: [u32; 3], normal: Vector, tolerance: Real) -> Option<Vec<u32>> {
        let origin = self.points[seed[0] as usize];
        let mut ring = seed.to_vec();
        // The latest convex state, and the triangles taken since.
        let (mut convex, mut pending) = (ring.clone(), Vec::new());
        let (mut index, mut idle) = (0, 0);
        while idle < ring.len() {
            let count = ring.len();
            index %= count;
            let next = (index + 1) % count;
            let &(triangle, apex) = self.half_edges.get(&[ring[next], ring[index]])?;
            let flat = normal.dot(self.points[apex as usize] - origin).abs() <= tolerance;
            let fills_notch = count > 3
                && self
                    .half_edges
                    .get(&[ring[(index + 2) % count], ring[next]])
                    .is_some_and(|b| b.0 == triangle);
            if self.taken[triangle] || !flat || (!fills_notch && ring.contains(&apex)) {
                index += 1;
                idle += 1;
                continue;
            }
            if fills_notch {
                ring.remove(next);
            } else {
                ring.insert(index + 1, apex);
            }
            self.taken[triangle] = true;
            pending.push(triangle);
            idle = 0;
            if self.is_convex(&ring, normal, tolerance) {
                convex.clone_from(&ring);
                pending.clear();
            }
        }
        pending.iter().for_each(|&triangle| self.taken[triangle] = false);
        Some(convex)
    }

    fn is_convex(&self, ring: &[u32], normal: Vector, tolerance: Real) -> bool {
        (0..ring.len()).all(|i| {
            let [a, b, c] = [0, 1, 2].map(|step| self.points[ring[(i + step) % ring.len()] as usize]);
            (b - a).cross(c - a).dot(normal) >= -4.0 * tolerance * a.distance(c)
        })
    }
}
