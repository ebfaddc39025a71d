//! Turns a surface into voxels: the cells it crosses, and those that cannot be reached from outside.

use std::array;

use arrayvec::ArrayVec;

use super::convex::aabb_around;
use super::voxels::{key_at, key_to_vector};
use super::{MAX_VOXEL_KEY, Shape, build, dim};
use crate::error::{Error, Result};
use crate::math::{DIM, Extremes, IVector, Real, Vector};
use crate::memory;

/// The most cells that the box around a mesh may hold.
pub const MAX_VOXELIZED_CELLS: usize = 1 << 24;

/// In cells, how far the mesh is shrunk, so that a face on a grid plane fills only the cells behind it.
const INSET: Real = 1.0 / 256.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Enclosed,
    Surface,
    Outside,
}

/// A dense grid, with a layer of empty cells all round.
pub(super) struct Grid {
    /// The key of its first cell, from which its own keys count.
    pub origin: IVector,
    pub counts: IVector,
    cells: Vec<Cell>,
}

/// A facet's extent along each axis that can separate it from an AABB, other than the coordinate axes.
struct FacetProjections(ArrayVec<(Vector, [Real; 2]), 10>);

impl FacetProjections {
    fn new(corners: [Vector; DIM]) -> Self {
        let extent = |axis: Vector| {
            let heights = corners.map(|corner| axis.dot(corner));
            (axis, [Real::lesser, Real::greater].map(|pick| heights.into_iter().fold(heights[0], pick)))
        };
        Self(dim::axes_against_boxes(corners).map(extent).collect())
    }

    #[inline]
    fn meets(&self, center: Vector, half_extents: Vector) -> bool {
        self.0.iter().all(|&(axis, [low, high])| {
            let (middle, reach) = (axis.dot(center), axis.abs().dot(half_extents));
            low <= middle + reach && middle - reach <= high
        })
    }
}

impl Shape {
    /// The solid within a surface of triangles (3D) or segments (2D). An open surface gives a shell.
    pub fn voxelized_mesh(vertices: &[Vector], indices: &[[u32; DIM]], voxel_size: Real) -> Result<Self> {
        build::size("voxel_size", voxel_size)?;
        build::indexed(vertices, indices)?;
        let in_cells = |facet: &[u32; DIM]| facet.map(|index| vertices[index as usize] / voxel_size);
        let bounds = aabb_around(indices.iter().flat_map(in_cells));
        let cells = (bounds.extents() - INSET).ceil().max(Vector::ONE).element_product();
        if bounds.mins.abs().max(bounds.maxs.abs()).max_element() >= MAX_VOXEL_KEY as Real
            || cells > MAX_VOXELIZED_CELLS as Real
        {
            let problem = format_args!(
                "{voxel_size} is too small: the mesh must span at most {MAX_VOXELIZED_CELLS} cells, \
                 within {MAX_VOXEL_KEY} of the origin"
            );
            return Err(Error::invalid("voxel_size", problem));
        }
        // A byte for each cell of the padded grid, and a chunk for every few cells of a thin one.
        memory::admit_each((bounds.extents() + 4.0).element_product() as usize, 8)?;
        let grid = Grid::of(indices.iter().map(in_cells));
        Self::voxels(Vector::splat(voxel_size), grid.filled_keys())
    }
}

impl Grid {
    /// The facets' corners are in cells.
    pub fn of(facets: impl Iterator<Item = [Vector; DIM]> + Clone) -> Self {
        let bounds = aabb_around(facets.clone().flatten());
        let origin = key_at(bounds.mins) - 1;
        let counts = key_at(bounds.maxs) + 2 - origin;
        let mut grid =
            Self { origin, counts, cells: vec![Cell::Enclosed; counts.element_product() as usize] };
        let (center, half_extents) = (bounds.center() - key_to_vector(origin), bounds.half_extents());
        let shrink = 1.0 - INSET / half_extents.max(Vector::splat(INSET));
        for facet in facets {
            let corners = facet.map(|corner| center + (corner - bounds.center()) * shrink);
            let around = aabb_around(corners);
            let [low, high] =
                [around.mins, around.maxs].map(|end| key_at(end).clamp(IVector::ONE, counts - 2));
            grid.mark(&FacetProjections::new(corners), low, high + 1);
        }
        grid.flood();
        grid
    }

    pub fn at(&self, key: IVector) -> Cell {
        self.cells[key.dot(self.strides()) as usize]
    }

    fn strides(&self) -> IVector {
        IVector::from_array(array::from_fn(|axis| (0..axis).map(|lower| self.counts[lower]).product()))
    }

    /// In the frame of the facets.
    fn filled_keys(&self) -> impl Iterator<Item = IVector> {
        let strides = self.strides();
        let filled = (0..).zip(&self.cells).filter(|(_, cell)| **cell != Cell::Outside);
        filled.map(move |(index, _)| self.origin + IVector::splat(index) / strides % self.counts)
    }

    /// Halves the cells from `low` up to `high` until single ones are left, so the cost follows the area.
    fn mark(&mut self, facet: &FacetProjections, low: IVector, high: IVector) {
        let (span, index) = (high - low, low.dot(self.strides()) as usize);
        if span == IVector::ONE && self.cells[index] == Cell::Surface {
            return;
        }
        if !facet.meets(key_to_vector(low + high) * 0.5, key_to_vector(span) * 0.5 + INSET / 4.0) {
            return;
        }
        if span == IVector::ONE {
            self.cells[index] = Cell::Surface;
        } else {
            let half = IVector::AXES[span.max_position()] * (span.max_element() / 2);
            self.mark(facet, low, high - half);
            self.mark(facet, low + IVector::AXES[span.max_position()] * span.max_element() - half, high);
        }
    }

    fn flood(&mut self) {
        let strides = self.strides().to_array().map(|stride| stride as usize);
        let mut open = std::collections::VecDeque::from([0_usize]);
        self.cells[0] = Cell::Outside;
        while let Some(index) = open.pop_front() {
            // A step off one side lands in the empty layer of the opposite one, which is outside too.
            for next in strides.into_iter().flat_map(|stride| [index + stride, index.wrapping_sub(stride)]) {
                if let Some(cell @ Cell::Enclosed) = self.cells.get_mut(next) {
                    *cell = Cell::Outside;
                    open.push_back(next);
                }
            }
        }
    }
}
