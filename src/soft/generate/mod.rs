//! The particles and elements of each kind of description. Errors name the field as the C struct does.

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
pub(super) mod tidy;

pub use dim::*;

use super::build::{Draft, MAX_PARTICLES, admit_draft, edges_between};
use super::mesher::{self, Meshing};
use super::topology::{remove_repeats, sorted, unshared_faces};
use crate::error::{self, Error, Result};
use crate::math::{DIM, Extremes, Real, Vector, rounded, wide};

const LOOSE_PARTICLE_RADIUS: Real = 0.01;

fn half_mean_length(positions: &[Vector], pairs: impl ExactSizeIterator<Item = [u32; 2]>) -> Real {
    let count = pairs.len() as f64;
    let total: f64 = pairs.map(|[a, b]| wide(positions[a as usize].distance(positions[b as usize]))).sum();
    rounded(total / count / 2.0)
}

/// With half the mean edge as its particles' radius.
fn with_edges(positions: Vec<Vector>, pairs: Vec<[u32; 2]>) -> Draft {
    let particle_radius = half_mean_length(&positions, pairs.iter().copied());
    Draft { positions, edges: edges_between(pairs), particle_radius, ..Draft::default() }
}

/// Triangle by triangle, each with its lower particle first.
fn distinct_sides(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let mut sides: Vec<_> =
        triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).map(sorted).collect();
    remove_repeats(&mut sides);
    sides
}

/// The halves of the square with these corners. Neighbouring squares are cut along opposite diagonals.
fn split_square(i: usize, j: usize, [p, q, r, s]: [u32; 4]) -> [[u32; 3]; 2] {
    if (i + j).is_multiple_of(2) { [[p, q, r], [p, r, s]] } else { [[p, q, s], [q, r, s]] }
}

/// The particles of a box, with the last axis counting fastest, and how many lie along each axis.
fn lattice(center: Vector, half_extents: Vector, mut counts: [usize; DIM]) -> Result<(Draft, [usize; DIM])> {
    for (axis, count) in counts.iter_mut().enumerate() {
        error::positive("b", half_extents[axis])?;
        *count = error::within_range(["nx", "ny", "nz"][axis], *count, 1, MAX_PARTICLES)?.max(2);
    }
    let product =
        |less: usize| counts.iter().fold(1_usize, |product, count| product.saturating_mul(count - less));
    let (name, cells_in_each) = if DIM == 2 { ("nx by ny", 2) } else { ("nx by ny by nz", 5) };
    admit_draft(name, product(0), product(1).saturating_mul(cells_in_each))?;

    let gaps = Vector::from_array(counts.map(|count| (count - 1) as Real));
    let position = |mut index: usize| {
        let mut steps = Vector::ZERO;
        for axis in (0..DIM).rev() {
            steps[axis] = (index % counts[axis]) as Real;
            index /= counts[axis];
        }
        center + half_extents * ((steps * 2.0 - gaps) / gaps)
    };
    let particle_radius = (half_extents / gaps).to_array().into_iter().fold(Real::MAX, Extremes::lesser);
    Ok((
        Draft { positions: (0..product(0)).map(position).collect(), particle_radius, ..Draft::default() },
        counts,
    ))
}

pub fn particles(positions: Vec<Vector>) -> Result<Draft> {
    if positions.is_empty() {
        return Err(Error::invalid("positions", "must not be empty"));
    }
    admit_draft("positions", positions.len(), 0)?;
    Ok(Draft { positions, particle_radius: LOOSE_PARTICLE_RADIUS, ..Draft::default() })
}

pub fn rope(start: Vector, end: Vector, count: usize) -> Result<Draft> {
    admit_draft("nx", error::within_range("nx", count, 2, MAX_PARTICLES)?, 2 * count)?;
    let last = count as u32 - 1;
    let inner = (0..last).map(|index| start + (end - start) * (index as Real / last as Real));
    let segments: Vec<_> = (0..last).map(|index| [index, index + 1]).collect();
    Ok(Draft {
        bends: edges_between((1..last).map(|index| [index - 1, index + 1])),
        #[cfg(feature = "dim2")]
        boundary: segments.clone(),
        #[cfg(feature = "dim3")]
        wire: segments.clone(),
        ..with_edges(inner.chain([end]).collect(), segments)
    })
}

/// A hollow body that keeps its shape.
pub fn surface(positions: Vec<Vector>, elements: Vec<[u32; DIM]>) -> Result<Draft> {
    admit_draft("positions", positions.len(), 0)?;
    let (welded, mut elements) = tidy::tidied("surface", &positions, elements)?;
    tidy::orient(&positions, &mut elements);
    admit_draft("surface", positions.len(), 2 * elements.len())?;
    Ok(Draft { welded, matches_shape: true, ..shell(positions, elements) })
}

/// Cells that fill a surface.
pub fn volumetric(vertices: &[Vector], surface: Vec<[u32; DIM]>, meshing: &Meshing) -> Result<Draft> {
    let (positions, cells) = mesher::fill(vertices, surface, meshing)?;
    admit_draft("meshing.cell_size", positions.len(), cells.len())?;
    let faces = unshared_faces(cells.len(), |cell| cells[cell]);
    let sides = (0..faces.len() * DIM).map(|side| [side, side + 1].map(|end| faces[side / DIM][end % DIM]));
    Ok(Draft { particle_radius: half_mean_length(&positions, sides), positions, cells, ..Draft::default() })
}
