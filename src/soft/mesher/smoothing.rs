//! Draws a cover's boundary in towards the surface that it encloses. Lengths are in the finest cubes' sides.

use std::ops::ControlFlow;

use super::Meshing;
use super::lattice::are_apart;
use crate::bvh::Bvh;
use crate::error::Result;
use crate::math::{Extremes, Real, Vector};
use crate::memory;
use crate::soft::build::orientation;
use crate::soft::topology::{CELL_FACES, bounds_of, unshared_faces};

/// Further passes would move nothing that matters.
const MAX_PASSES: u32 = 64;
/// Of a cell's volume in the lattice. Flatter cells would need shorter time steps.
const MIN_VOLUME_SHARE: Real = 0.3;
const MIN_MOVE: Real = 5e-3;

struct Surface<'a> {
    triangles: &'a [[Vector; 3]],
    tree: Bvh,
}

impl Surface<'_> {
    /// The way from `point` to the nearest point of the surface.
    fn offset_from(&self, point: Vector) -> Vector {
        // Ties go to the lowest triangle, and the search reaches a little further, so its order does not matter.
        let mut best = (Real::MAX, 0, Vector::ZERO);
        let visit = |item: u32, limit: Real| {
            let offset = nearest_to_origin(self.triangles[item as usize].map(|corner| corner - point));
            if (offset.length(), item) < (best.0, best.1) {
                best = (offset.length(), item, offset);
            }
            limit.lesser(best.0 + MIN_MOVE)
        };
        self.tree.nearest(point, Real::MAX, |()| true, visit);
        best.2
    }

    /// Whether it may touch a tetrahedron, by the separating axis test.
    fn touches(&self, corners: [Vector; 4]) -> bool {
        let normal = |[a, b, c]: [Vector; 3]| (b - a).cross(c - a);
        let normals = CELL_FACES.map(|face| normal(face.map(|corner| corners[corner])));
        let edges = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|[a, b]| corners[b] - corners[a]);
        let visit = |item: u32| {
            let triangle @ [a, b, c] = self.triangles[item as usize];
            let across =
                [b - a, c - b, a - c].into_iter().flat_map(|side| edges.map(|edge| edge.cross(side)));
            let mut axes = [normal(triangle)].into_iter().chain(normals).chain(Vector::AXES).chain(across);
            match axes.any(|axis| are_apart(axis, &corners, &triangle)) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        self.tree.overlapping(&bounds_of(corners), |()| true, visit).is_break()
    }
}

fn nearest_to_origin([a, b, c]: [Vector; 3]) -> Vector {
    let (normal, sides) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if sides.iter().all(|(start, end)| start.cross(*end).dot(normal) > 0.0) {
        return a.project_onto(normal);
    }
    sides.into_iter().fold(a, |best, (start, end)| {
        let share = (start.dot(start - end) / (end - start).length_squared()).greater(0.0).lesser(1.0);
        let point = start + (end - start) * share;
        if point.length_squared() < best.length_squared() { point } else { best }
    })
}

/// Sorted pairs of a particle and an element that it is a corner of.
fn incidences<const N: usize>(elements: &[[u32; N]]) -> Vec<(u32, u32)> {
    let mut pairs: Vec<_> =
        (0..).zip(elements).flat_map(|(index, all)| all.map(|corner| (corner, index))).collect();
    pairs.sort_unstable();
    pairs
}

/// A particle moves only so far that its cells keep their bulk and its faces sweep through none of the surface.
pub(super) fn draw_in(
    positions: &mut [Vector],
    cells: &[[u32; 4]],
    triangles: &[[Vector; 3]],
    meshing: &Meshing,
) -> Result<()> {
    memory::admit_all([(cells.len(), 192), (triangles.len(), 256)])?;
    let tree = Bvh::build((0..).zip(triangles).map(|(item, &triangle)| (item, bounds_of(triangle), ())));
    let surface = Surface { triangles, tree };
    let faces = unshared_faces(cells.len(), |cell| cells[cell]);
    let (face_corners, cell_corners) = (incidences(&faces), incidences(cells));
    let least: Vec<_> = cells.iter().map(|&cell| orientation(positions, cell) * MIN_VOLUME_SHARE).collect();

    for _ in 0..meshing.smoothing.min(MAX_PASSES) {
        let mut has_moved = false;
        for own_faces in face_corners.chunk_by(|a, b| a.0 == b.0) {
            let particle = own_faces[0].0;
            let own_cells = &cell_corners[cell_corners.partition_point(|pair| pair.0 < particle)..];
            let start = positions[particle as usize];
            let offset = surface.offset_from(start);
            let room = offset.length() - meshing.guard;
            // Short moves let its neighbours keep up.
            let steps = [0.3, 0.1, 0.03].map(|share| share * room);
            let is_allowed = |&step: &Real| {
                positions[particle as usize] = start + offset.normalize_or_zero() * step;
                let keeps_bulk = |&(_, cell): &(u32, u32)| {
                    orientation(positions, cells[cell as usize]) >= least[cell as usize]
                };
                let stays_clear = |&(_, face): &(u32, u32)| {
                    let [a, b, c] = faces[face as usize].map(|corner| positions[corner as usize]);
                    !surface.touches([a, b, c, start])
                };
                own_cells.iter().take_while(|pair| pair.0 == particle).all(keeps_bulk)
                    && own_faces.iter().all(stays_clear)
            };
            if steps.iter().filter(|&&step| step >= MIN_MOVE).any(is_allowed) {
                has_moved = true;
            } else {
                positions[particle as usize] = start;
            }
        }
        if !has_moved {
            break;
        }
    }
    Ok(())
}
