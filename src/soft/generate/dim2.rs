//! The generators of the plane.

use super::{distinct_sides, lattice, split_square, tidy, with_edges};
use crate::error::{self, Error, Result};
use crate::math::{Real, Vector, real};
use crate::soft::build::{Draft, admit_draft, edges_between, upright};
use crate::soft::topology::{enclosed_volume, shared, sides_of, unshared_faces};

const MAX_DISK_PARTICLES: usize = 1_000_000;

pub fn grid(center: Vector, half_extents: Vector, counts: [usize; 2]) -> Result<Draft> {
    let (mut draft, [nx, ny]) = lattice(center, half_extents, counts)?;
    for (i, j) in (0..nx - 1).flat_map(|i| (0..ny - 1).map(move |j| (i, j))) {
        let p = i * ny + j;
        draft.cells.extend(split_square(i, j, [p, p + ny, p + ny + 1, p + 1].map(|corner| corner as u32)));
    }
    Ok(draft)
}

/// A loop through these particles.
fn ring(positions: Vec<Vector>, corners: &[u32]) -> Draft {
    let count = corners.len();
    let pairs =
        |apart: usize| (0..count).map(move |place| [corners[place], corners[(place + apart) % count]]);
    let is_clockwise = enclosed_volume(pairs(1).map(|pair| pair.map(|end| positions[end as usize]))) < 0.0;
    Draft {
        boundary: pairs(1).map(|[a, b]| if is_clockwise { [b, a] } else { [a, b] }).collect(),
        bends: edges_between(pairs(2).filter(|_| count > 4)),
        ..with_edges(positions, pairs(1).collect())
    }
}

pub fn polygon(positions: Vec<Vector>) -> Result<Draft> {
    admit_draft("positions", positions.len(), 2 * positions.len())?;
    let welded = tidy::weld(&positions);
    let mut corners = welded.clone();
    corners.dedup();
    if corners.len() > 1 && corners.last() == corners.first() {
        corners.pop();
    }
    if corners.len() < 3 {
        return Err(Error::invalid("positions", "must have at least 3 different points"));
    }
    let mut draft = Draft { welded, ..ring(positions, &corners) };
    draft.bends.retain(|bend| bend.particles[0] != bend.particles[1]);
    Ok(draft)
}

pub fn disk(center: Vector, radius: Real, count: usize) -> Result<Draft> {
    error::positive("radius", radius)?;
    admit_draft("nx", error::within_range("nx", count, 3, MAX_DISK_PARTICLES)?, 2 * count)?;
    let position = |index: usize| {
        let angle = 2.0 * real::PI * index as Real / count as Real;
        center + Vector::new(real::cos(angle), real::sin(angle)) * radius
    };
    Ok(ring((0..count).map(position).collect(), &(0..count as u32).collect::<Vec<_>>()))
}

/// Segments, with a bend across each vertex that has two.
pub(super) fn shell(positions: Vec<Vector>, segments: Vec<[u32; 2]>) -> Draft {
    let ends = sides_of(segments.as_flattened(), 2);
    let bends = shared(&ends).filter(|vertex| vertex.len() == 2).map(|vertex| {
        [vertex[0], vertex[1]].map(|end| segments[end.element as usize][1 - usize::from(end.corner)])
    });
    Draft { bends: edges_between(bends), boundary: segments.clone(), ..with_edges(positions, segments) }
}

/// A net of the triangles' sides, which keeps its shape.
pub fn trimesh(positions: Vec<Vector>, triangles: Vec<[u32; 3]>) -> Result<Draft> {
    admit_draft("positions", positions.len(), 0)?;
    let (welded, mut triangles) = tidy::tidied("cells", &positions, triangles)?;
    admit_draft("cells", positions.len(), 2 * triangles.len())?;
    triangles.iter_mut().for_each(|triangle| *triangle = upright(&positions, *triangle));
    Ok(Draft {
        welded,
        boundary: unshared_faces(triangles.len(), |triangle| triangles[triangle]),
        matches_shape: true,
        ..with_edges(positions, distinct_sides(&triangles))
    })
}
