//! Fills a surface with cells. Errors name the field as `RxSoftBodyDesc` does.

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
#[cfg(feature = "dim3")]
mod lattice;
#[cfg(feature = "dim2")]
mod scalar;
#[cfg(feature = "dim3")]
mod smoothing;

use super::CELL_LEN;
use super::build::{orientation, upright};
use crate::error::{self, Error, Result};
use crate::math::{DIM, Real, Vector};

/// The fields of `RxVolumeMeshParameters`, which documents them.
pub struct Meshing {
    pub cell_size: Real,
    #[cfg(feature = "dim2")]
    pub min_angle: Real,
    #[cfg(feature = "dim3")]
    pub is_crust: bool,
    #[cfg(feature = "dim3")]
    pub smoothing: u32,
    #[cfg(feature = "dim3")]
    pub guard: Real,
    #[cfg(feature = "dim3")]
    pub subdivisions: u32,
}

/// Particles, and cells between them.
type Filling = (Vec<Vector>, Vec<[u32; CELL_LEN]>);

/// Every cell has a positive volume, and every particle is in a cell.
pub fn fill(vertices: &[Vector], surface: Vec<[u32; DIM]>, meshing: &Meshing) -> Result<Filling> {
    error::positive("meshing.cell_size", meshing.cell_size)?;
    let (points, mut cells) = dim::fill(vertices, surface, meshing)?;
    cells.retain(|&cell| orientation(&points, cell).is_normal());
    if cells.is_empty() {
        return Err(Error::invalid("surface", "encloses nothing that cells of this size can fill"));
    }
    let (mut places, mut positions) = (vec![None; points.len()], Vec::new());
    for cell in &mut cells {
        *cell = upright(&points, *cell).map(|corner| {
            *places[corner as usize].get_or_insert_with(|| {
                positions.push(points[corner as usize]);
                positions.len() as u32 - 1
            })
        });
    }
    Ok((positions, cells))
}
