//! One segment in each cell, numbered from left to right.

use std::ops::ControlFlow::{self, Continue};

use super::{HeightField, Span, cells_between};
use crate::error::{Error, Result};
use crate::math::{Aabb, Extremes, Vector};
use crate::shape::block_tree::Code;
use crate::shape::part::Adjacency;
use crate::shape::traversal::Visit;
use crate::shape::{Core, Part, PolylineFlags, Shape};

pub const ROW_AXIS: usize = 0;
pub const PARTS_PER_CELL: usize = 1;

pub fn checked_size(count: usize, rows: usize, columns: usize) -> Result<(usize, usize)> {
    if count < 2 || rows.max(columns) != count || rows.min(columns) > 1 {
        let problem = format_args!(
            "must be one column of at least 2, got {count} for {rows} rows by {columns} columns"
        );
        return Err(Error::invalid("heights", problem));
    }
    Ok((count, 1))
}

pub fn block_code(block: u32, _per_column: usize) -> Code {
    block.into()
}

impl HeightField {
    pub(super) fn cells_in(&self, bounds: &Aabb) -> Span {
        (cells_between(&self.row_lines, bounds.mins.x, bounds.maxs.x), 0..1)
    }

    pub(in crate::shape) fn far_vertex(&self, segment: u32, side: usize) -> Option<Vector> {
        let cell = (segment as usize).wrapping_add_signed(*[-1, 1].get(side)?);
        (cell < self.cell_rows() && !self.is_hole(cell)).then(|| self.vertex(cell + side, 0))
    }

    pub(super) fn parts_of_cells<'a>(
        &'a self,
        (rows, _): Span,
        bounds: &Aabb,
        visit: Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        for cell in rows {
            let (a, b) = (self.vertex(cell, 0), self.vertex(cell + 1, 0));
            if a.y.lesser(b.y) <= bounds.maxs.y && a.y.greater(b.y) >= bounds.mins.y && !self.is_hole(cell) {
                let (id, convex) = (cell as u32, Core::Segment([a, b]).into());
                visit(Part {
                    id,
                    pose: None,
                    convex,
                    one_sided: false,
                    adjacency: Adjacency::Field(self, id),
                })?;
            }
        }
        Continue(())
    }

    /// The same segments with the same numbers. That of a hole has no length, and so does not collide.
    pub(in crate::shape) fn to_polyline(&self) -> Result<Shape> {
        let vertices: Vec<_> = (0..self.rows()).map(|row| self.vertex(row, 0)).collect();
        let segment = |cell: usize| [cell, cell + usize::from(!self.is_hole(cell))].map(|end| end as u32);
        Shape::polyline(
            &vertices,
            &Vec::from_iter((0..self.cell_rows()).map(segment)),
            PolylineFlags::empty(),
        )
    }
}
