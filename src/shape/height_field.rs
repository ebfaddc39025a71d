//! A 3D height field: two triangles in each cell of a grid, made on demand from the heights.
//!
//! Rows follow Z and columns X. Cells are numbered column by column; triangle `cell` has the cell's
//! lowest corner and triangle `cell + cell count` its highest.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::convex::{aabb_around, reach_of};
use super::part::Adjacency;
use super::traversal::{Composite, Visit, rounding_slack};
use super::{Core, Kind, MAX_ELEMENTS, MAX_EXTENT, Part, Shape, build};
use crate::bvh::Bvh;
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, Extremes, MassProperties, Real, Vector};
use crate::memory;

/// The cells along each side of a BVH item.
const BLOCK: usize = 4;

/// As (row, column) offsets within a cell, for its two triangles.
const CORNERS: [[(usize, usize); 3]; 2] = [[(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)]];
const FAR_VERTICES: [[(isize, isize); 3]; 2] = [[(1, -1), (1, 1), (-1, 1)], [(2, 0), (0, 2), (0, 0)]];

#[derive(Clone)]
pub struct HeightField {
    pub(super) heights: Vec<Real>,
    pub(super) scale: Vector,
    /// The X of each column and the Z of each row.
    pub(super) xs: Vec<Real>,
    pub(super) zs: Vec<Real>,
    bvh: Bvh,
    bounds: Aabb,
}

impl Shape {
    /// A surface centred on the origin that spans `scale`, with the height at `row + column * rows`.
    pub fn height_field(heights: &[Real], rows: usize, columns: usize, scale: Vector) -> Result<Self> {
        memory::admit_each(heights.len(), 2 * size_of::<Real>())?;
        let count = heights.len();
        if rows < 2 || columns < 2 {
            return Err(Error::invalid(
                "rows",
                format_args!("and columns must be at least 2, got {rows} by {columns}"),
            ));
        }
        if rows.checked_mul(columns) != Some(count) || count > MAX_ELEMENTS {
            let problem = format_args!(
                "must number {rows} rows by {columns} columns, and at most {MAX_ELEMENTS}, got {count}"
            );
            return Err(Error::invalid("heights", problem));
        }
        build::sizes("scale", scale)?;
        if let Some(bad) =
            heights.iter().position(|height| height.is_nan() || height.abs() * scale.y > MAX_EXTENT)
        {
            let problem = format_args!(
                "must be finite and scale to within {MAX_EXTENT:e}, but number {bad} is {}",
                heights[bad]
            );
            return Err(Error::invalid("heights", problem));
        }
        let lines = |count: usize, span: Real| {
            (0..count).map(|i| (i as Real / (count - 1) as Real - 0.5) * span).collect()
        };
        let mut field = HeightField {
            heights: heights.to_vec(),
            scale,
            xs: lines(columns, scale.x),
            zs: lines(rows, scale.z),
            bvh: Bvh::default(),
            bounds: Aabb::new_invalid(),
        };
        field.index_blocks();
        Ok(Self(Kind::HeightField(Box::new(field))))
    }
}

/// The cells between evenly spaced `lines` that meet the span from `min` to `max`.
fn cells_between(lines: &[Real], min: Real, max: Real) -> Range<usize> {
    let cells = lines.len() - 1;
    let per_unit = cells as Real / (lines[cells] - lines[0]);
    let slack = rounding_slack(cells as Real);
    let (first, last) = ((min - lines[0]) * per_unit - slack, (max - lines[0]) * per_unit + slack);
    first as usize..((last + 1.0) as usize).min(cells)
}

fn shared(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

impl HeightField {
    fn index_blocks(&mut self) {
        let blocks = (self.zs.len() - 1).div_ceil(BLOCK) * (self.xs.len() - 1).div_ceil(BLOCK);
        let mut whole = Aabb::new_invalid();
        self.bvh = Bvh::build((0..blocks as u32).map(|block| {
            let (rows, columns) = self.block_cells(block);
            let samples =
                (columns.start..=columns.end).flat_map(|j| (rows.start..=rows.end).map(move |i| (i, j)));
            let bounds = aabb_around(samples.map(|(i, j)| self.vertex(i, j)));
            whole.merge(&bounds);
            (block, bounds.loosened(rounding_slack(reach_of([bounds.mins, bounds.maxs]))), ())
        }));
        self.bounds = whole;
    }

    fn block_cells(&self, block: u32) -> (Range<usize>, Range<usize>) {
        let per_column = (self.zs.len() - 1).div_ceil(BLOCK);
        let span = |index: usize, lines: &[Real]| index * BLOCK..((index + 1) * BLOCK).min(lines.len() - 1);
        (span(block as usize % per_column, &self.zs), span(block as usize / per_column, &self.xs))
    }

    fn cells_in(&self, bounds: &Aabb) -> (Range<usize>, Range<usize>) {
        (
            cells_between(&self.zs, bounds.mins.z, bounds.maxs.z),
            cells_between(&self.xs, bounds.mins.x, bounds.maxs.x),
        )
    }

    fn cell_count(&self) -> usize {
        (self.zs.len() - 1) * (self.xs.len() - 1)
    }

    #[inline]
    fn vertex(&self, row: usize, column: usize) -> Vector {
        Vector::new(self.xs[column], self.heights[row + column * self.zs.len()] * self.scale.y, self.zs[row])
    }

    pub(super) fn far_vertex(&self, triangle: u32, side: usize) -> Option<Vector> {
        let (half, cell) = (triangle as usize / self.cell_count(), triangle as usize % self.cell_count());
        let (down, across) = *FAR_VERTICES[half].get(side)?;
        let row = (cell % (self.zs.len() - 1)).checked_add_signed(down)?;
        let column = (cell / (self.zs.len() - 1)).checked_add_signed(across)?;
        (row < self.zs.len() && column < self.xs.len()).then(|| self.vertex(row, column))
    }

    fn parts_of_cells<'a>(
        &'a self,
        (rows, columns): (Range<usize>, Range<usize>),
        bounds: &Aabb,
        visit: Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        for column in columns {
            for row in rows.clone() {
                for (half, offsets) in CORNERS.iter().enumerate() {
                    let [a, b, c] = offsets.map(|(i, j)| self.vertex(row + i, column + j));
                    if a.y.lesser(b.y).lesser(c.y) <= bounds.maxs.y
                        && a.y.greater(b.y).greater(c.y) >= bounds.mins.y
                    {
                        let id = (row + column * (self.zs.len() - 1) + half * self.cell_count()) as u32;
                        let convex = Core::Triangle([a, b, c]).into();
                        visit(Part {
                            id,
                            pose: None,
                            convex,
                            one_sided: false,
                            adjacency: Adjacency::Field(self, id),
                        })?;
                    }
                }
            }
        }
        Continue(())
    }
}

impl Composite for HeightField {
    fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    fn parts_of<'a>(&'a self, item: u32, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        let (block, near) = (self.block_cells(item), self.cells_in(bounds));
        self.parts_of_cells((shared(block.0, near.0), shared(block.1, near.1)), bounds, visit)
    }

    fn parts_in<'a>(&'a self, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        let (rows, columns) = self.cells_in(bounds);
        if rows.len() * columns.len() <= 4 * BLOCK * BLOCK {
            return self.parts_of_cells((rows, columns), bounds, visit);
        }
        self.bvh.overlapping(bounds, |()| true, |item| self.parts_of(item, bounds, visit))
    }

    fn has_blocks(&self) -> bool {
        true
    }

    fn id_count(&self) -> u32 {
        2 * self.cell_count() as u32
    }

    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn thickness(&self) -> Real {
        0.0
    }

    fn unit_mass(&self) -> MassProperties {
        MassProperties::default()
    }
}
