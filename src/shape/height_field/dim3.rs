//! Two triangles in each cell. Triangle `cell` has the cell's lowest corner, and triangle `cell + cell count` its
//! highest.

use std::ops::ControlFlow::{self, Continue};

use super::{HeightField, Span, cells_between};
use crate::error::{Error, Result};
use crate::math::{Aabb, Extremes, Vector};
use crate::shape::block_tree::{Code, code_at};
use crate::shape::part::Adjacency;
use crate::shape::traversal::Visit;
use crate::shape::{Core, Part};

pub const ROW_AXIS: usize = 2;
pub const PARTS_PER_CELL: usize = 2;

/// As (row, column) offsets from a cell, for each side of its two triangles.
const FAR_VERTICES: [[(isize, isize); 3]; 2] = [[(1, -1), (1, 1), (-1, 1)], [(2, 0), (0, 2), (0, 0)]];
const CELLS_ACROSS: [[(isize, isize); 3]; 2] = [[(0, -1), (0, 0), (-1, 0)], [(1, 0), (0, 1), (0, 0)]];

pub fn checked_size(_count: usize, rows: usize, columns: usize) -> Result<(usize, usize)> {
    let problem = format_args!("and columns must be at least 2, got {rows} by {columns}");
    if rows < 2 || columns < 2 { Err(Error::invalid("rows", problem)) } else { Ok((rows, columns)) }
}

pub fn block_code(block: u32, per_column: usize) -> Code {
    code_at([block % per_column as u32, block / per_column as u32])
}

impl HeightField {
    pub(super) fn cells_in(&self, bounds: &Aabb) -> Span {
        (
            cells_between(&self.row_lines, bounds.mins.z, bounds.maxs.z),
            cells_between(&self.column_lines, bounds.mins.x, bounds.maxs.x),
        )
    }

    pub(in crate::shape) fn far_vertex(&self, triangle: u32, side: usize) -> Option<Vector> {
        let (half, cell) = (triangle as usize / self.cell_count(), triangle as usize % self.cell_count());
        let own = (cell % self.cell_rows(), cell / self.cell_rows());
        let shifted = |(down, across): (isize, isize)| {
            (own.0.wrapping_add_signed(down), own.1.wrapping_add_signed(across))
        };
        let ((i, j), (row, column)) =
            (shifted(*CELLS_ACROSS[half].get(side)?), shifted(FAR_VERTICES[half][side]));
        (i < self.cell_rows() && j < self.cell_columns() && !self.is_hole(i + j * self.cell_rows()))
            .then(|| self.vertex(row, column))
    }

    pub(super) fn parts_of_cells<'a>(
        &'a self,
        (rows, columns): Span,
        bounds: &Aabb,
        visit: Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        for column in columns.filter(|_| !rows.is_empty()) {
            let edge_at = |row| [self.vertex(row, column), self.vertex(row, column + 1)];
            let mut next = edge_at(rows.start);
            for row in rows.clone() {
                let (near, cell) = (next, row + column * self.cell_rows());
                next = edge_at(row + 1);
                for (half, [a, b, c]) in [(0, [near[0], next[0], near[1]]), (1, [next[0], next[1], near[1]])]
                {
                    if a.y.lesser(b.y).lesser(c.y) <= bounds.maxs.y
                        && a.y.greater(b.y).greater(c.y) >= bounds.mins.y
                        && !self.is_hole(cell)
                    {
                        let (id, convex) =
                            ((cell + half * self.cell_count()) as u32, Core::Triangle([a, b, c]).into());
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
