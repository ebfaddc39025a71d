//! Approximates a solid by convex hulls, after Mamou's V-HACD (volumetric hierarchical approximate convex
//! decomposition): a grid of cells is cut into blocks whose filled cells are nearly convex, and each block gives
//! the hull of the true surface within it.
//!
//! parry's version can panic, and its results depend on the system's `acos`.

mod blocks;

use std::array;
use std::sync::Arc;

use super::convex::aabb_around;
use super::voxelize::{Cell, Grid};
use super::voxels::{key_at, key_to_vector};
use super::{Hull, Shape, build};
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, DIM, IVector, Int, Pose, Real, Vector};
use blocks::Block;

/// Cells along the longest side.
const RESOLUTION: Real = if DIM == 2 { 256.0 } else { 64.0 };
/// In cells, how far a point of the surface may lie from the cell that it fills.
const SURFACE_TOLERANCE: Real = 1.0 / 64.0;

impl Shape {
    /// A compound close to the solid within a surface of triangles (3D) or segments (2D).
    pub fn convex_decomposition(vertices: &[Vector], indices: &[[u32; DIM]]) -> Result<Self> {
        build::indexed(vertices, indices)?;
        let facets = indices.iter().map(|facet| facet.map(|index| vertices[index as usize]));
        let mut facets: Vec<_> = facets.filter(|facet| !build::is_degenerate(facet)).collect();
        let flat = || Error::invalid("vertices", "must enclose a solid, but are flat or coincide");
        if facets.is_empty() {
            return Err(flat());
        }
        let bounds = aabb_around(facets.iter().flatten().copied());
        let cell = bounds.extents().max_element() / RESOLUTION;
        facets.as_flattened_mut().iter_mut().for_each(|corner| *corner = (*corner - bounds.mins) / cell);
        let grid = Grid::of(facets.iter().copied());
        // A block that only grazes the surface has no hull, and covers nothing.
        let hulls = blocks::nearly_convex(&grid).into_iter().filter_map(|block| {
            let mut points = solid_within(&block, &grid, &facets);
            points.iter_mut().for_each(|point| *point = *point * cell + bounds.mins);
            Some((Pose::IDENTITY, Arc::new(build::hull_shape(&points, 0.0, Hull::from_points).ok()?)))
        });
        Self::compound(hulls.collect()).map_err(|_| flat())
    }
}

/// Points, in cells, whose hull is that of the solid within the block.
fn solid_within(block: &Block, grid: &Grid, facets: &[[Vector; DIM]]) -> Vec<Vector> {
    let [low, high] = [block.low, block.high].map(|key| key_to_vector(key + grid.origin));
    let bounds = Aabb::new(low, high);
    // A face that lies in a side of the block may bound the solid beyond it.
    let touches_filled_cell = |point: &Vector| {
        let nudges = (0..1 << DIM).map(|bits| key_to_vector(corner(bits) * 2 - 1) * SURFACE_TOLERANCE);
        nudges
            .map(|nudge| key_at(*point + nudge) - grid.origin)
            .any(|key| block.contains(key) && grid.at(key) != Cell::Outside)
    };
    let near = facets.iter().filter(|facet| aabb_around(**facet).intersects(&bounds));
    let mut points: Vec<_> =
        near.flat_map(|facet| clipped(facet, &bounds)).filter(touches_filled_cell).collect();
    // Clipping the surface cannot produce a corner of the block that lies inside the solid.
    for bits in 0..1 << DIM {
        let key = block.low + corner(bits) * (block.high - 1 - block.low);
        if grid.at(key) == Cell::Enclosed {
            points.push(key_to_vector(key + corner(bits) + grid.origin));
        }
    }
    points
}

/// A corner of the unit cell.
fn corner(bits: usize) -> IVector {
    IVector::from_array(array::from_fn(|axis| (bits >> axis & 1) as Int))
}

/// The corners of what is left of the facet within the box (Sutherland and Hodgman, 1974).
fn clipped(facet: &[Vector; DIM], bounds: &Aabb) -> Vec<Vector> {
    let mut ring = facet.to_vec();
    for axis in 0..DIM {
        for (side, sign) in [(bounds.mins[axis], 1.0), (bounds.maxs[axis], -1.0)] {
            let old = std::mem::take(&mut ring);
            for (index, &from) in old.iter().enumerate() {
                let to = old[(index + 1) % old.len()];
                let [from_depth, to_depth] = [from, to].map(|point| (point[axis] - side) * sign);
                if from_depth >= 0.0 {
                    ring.push(from);
                }
                if (from_depth < 0.0) != (to_depth < 0.0) {
                    let mut crossing = from.lerp(to, from_depth / (from_depth - to_depth));
                    crossing[axis] = side;
                    ring.push(crossing);
                }
            }
        }
    }
    ring
}
