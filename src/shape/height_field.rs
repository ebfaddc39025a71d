//! A height field: a grid of heights whose cells are made into parts on demand, unless they are holes.
//!
//! In 3D rows follow Z and columns X. In 2D rows follow X, and there is one column, of samples and of cells. Both are
//! numbered column by column. A clone shares all that neither it nor its source edits afterwards.

#[cfg_attr(feature = "dim2", path = "height_field/dim2.rs")]
#[cfg_attr(feature = "dim3", path = "height_field/dim3.rs")]
mod dim;
mod edit;

use std::ops::ControlFlow;
use std::ops::Range;
use std::sync::Arc;

use super::block_tree::BlockTree;
use super::paged::Paged;
use super::traversal::{Composite, Hierarchy, Visit, rounding_slack};
use super::{Kind, MAX_ELEMENTS, MAX_EXTENT, Shape, build};
use crate::error::{Error, Result};
use crate::math::{Aabb, Extremes, MassProperties, Real, Vector};
use crate::memory;
pub use edit::GridRect;

/// The cells along each side of a block.
const BLOCK: usize = 4;

/// Rows, then columns.
type Span = (Range<usize>, Range<usize>);

#[derive(Clone)]
pub struct HeightField {
    heights: Paged<Real, 256>,
    /// By cell. `None` until the first hole is made.
    holes: Option<Paged<bool, 256>>,
    pub(super) scale: Vector,
    /// Where each row and each column lies along its axis.
    row_lines: Arc<[Real]>,
    column_lines: Arc<[Real]>,
    blocks: BlockTree,
}

impl Shape {
    /// A surface centred on the origin that spans `scale`, with the height at `row + column * rows`. In 2D one of
    /// `rows` and `columns` counts the heights, and the other is at most 1.
    pub fn height_field(heights: &[Real], rows: usize, columns: usize, scale: Vector) -> Result<Self> {
        let count = heights.len();
        let (rows, columns) = dim::checked_size(count, rows, columns)?;
        if rows.checked_mul(columns) != Some(count) || count > MAX_ELEMENTS {
            let problem = format_args!(
                "must number {rows} rows by {columns} columns, and at most {MAX_ELEMENTS}, got {count}"
            );
            return Err(Error::invalid("heights", problem));
        }
        build::sizes("scale", scale)?;
        check_heights(heights, scale)?;
        memory::admit_each(count + count / 16 + rows + columns, size_of::<Real>())?;
        let lines = |count: usize, span: Real| {
            (0..count).map(|i| (i as Real / (count - 1).max(1) as Real - 0.5) * span).collect()
        };
        let mut field = HeightField {
            heights: Paged::from_slice(heights),
            holes: None,
            scale,
            row_lines: lines(rows, scale[dim::ROW_AXIS]),
            column_lines: lines(columns, scale.x),
            blocks: BlockTree::build([].into_iter())?,
        };
        let count = field.blocks_per_column() * field.cell_columns().div_ceil(BLOCK);
        let block =
            |block| (dim::block_code(block, field.blocks_per_column()), block, field.block_bounds(block));
        field.blocks = BlockTree::build((0..count as u32).map(block))?;
        Ok(Self(Kind::HeightField(Box::new(field))))
    }

    pub fn as_height_field(&self) -> Option<&HeightField> {
        if let Kind::HeightField(field) = &self.0 { Some(field) } else { None }
    }

    pub fn as_height_field_mut(&mut self) -> Option<&mut HeightField> {
        if let Kind::HeightField(field) = &mut self.0 { Some(field) } else { None }
    }
}

fn check_heights(heights: &[Real], scale: Vector) -> Result<()> {
    let Some(bad) = heights.iter().position(|height| height.is_nan() || height.abs() * scale.y > MAX_EXTENT)
    else {
        return Ok(());
    };
    let problem = format_args!(
        "must be finite and scale to within {MAX_EXTENT:e}, but number {bad} is {}",
        heights[bad]
    );
    Err(Error::invalid("heights", problem))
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
    #[inline]
    pub fn rows(&self) -> usize {
        self.row_lines.len()
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.column_lines.len()
    }

    #[inline]
    fn cell_rows(&self) -> usize {
        self.rows() - 1
    }

    #[inline]
    fn cell_columns(&self) -> usize {
        (self.columns() - 1).max(1)
    }

    #[inline]
    fn cell_count(&self) -> usize {
        self.cell_rows() * self.cell_columns()
    }

    fn blocks_per_column(&self) -> usize {
        self.cell_rows().div_ceil(BLOCK)
    }

    fn block_cells(&self, block: u32) -> Span {
        let (block, per_column) = (block as usize, self.blocks_per_column());
        let span = |index: usize, cells: usize| index * BLOCK..((index + 1) * BLOCK).min(cells);
        (span(block % per_column, self.cell_rows()), span(block / per_column, self.cell_columns()))
    }

    /// Holes count, so that making one leaves the tree alone.
    fn block_bounds(&self, block: u32) -> Aabb {
        self.bounds_of_cells(self.block_cells(block))
    }

    fn bounds_of_cells(&self, (rows, columns): Span) -> Aabb {
        let last_column = columns.end.min(self.columns() - 1);
        let (mut lowest, mut highest) = (Real::MAX, Real::MIN);
        for column in columns.start..last_column + 1 {
            for row in rows.start..rows.end + 1 {
                let height = self.heights[row + column * self.rows()];
                (lowest, highest) = (lowest.lesser(height), highest.greater(height));
            }
        }
        let (first, last) = (self.vertex(rows.start, columns.start), self.vertex(rows.end, last_column));
        Aabb::new(first.with_y(lowest * self.scale.y), last.with_y(highest * self.scale.y))
    }

    #[inline]
    fn vertex(&self, row: usize, column: usize) -> Vector {
        let mut vertex = Vector::splat(self.column_lines[column]);
        vertex[dim::ROW_AXIS] = self.row_lines[row];
        vertex.with_y(self.heights[row + column * self.rows()] * self.scale.y)
    }

    #[inline]
    fn is_hole(&self, cell: usize) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes[cell])
    }

    pub(super) fn all_heights(&self) -> Vec<Real> {
        let mut heights = Vec::with_capacity(self.heights.len());
        self.heights.iter().for_each(|height| heights.push(height));
        heights
    }

    /// In rising order.
    pub(super) fn hole_cells(&self) -> Vec<u32> {
        let cells = self.holes.iter().flat_map(|holes| holes.iter().zip(0..));
        cells.filter_map(|(is_hole, cell)| is_hole.then_some(cell)).collect()
    }

    /// The reverse of [`Self::hole_cells`].
    pub(super) fn add_holes(&mut self, cells: &[u32]) -> Result<()> {
        let count = self.cell_count();
        if !cells.is_sorted_by(|a, b| a < b) || cells.last().is_some_and(|&last| last as usize >= count) {
            return Err(Error::invalid("holes", format_args!("must be rising numbers below {count}")));
        }
        for &cell in cells {
            self.holes.get_or_insert_with(|| Paged::of_defaults(count))[cell as usize] = true;
        }
        Ok(())
    }
}

impl Composite for HeightField {
    fn hierarchy(&self) -> Hierarchy<'_> {
        Hierarchy::Grid(&self.blocks)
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
        self.blocks.overlapping(bounds, &mut |item, _| self.parts_of(item, bounds, visit))
    }

    fn has_blocks(&self) -> bool {
        true
    }

    fn id_count(&self) -> u32 {
        (dim::PARTS_PER_CELL * self.cell_count()) as u32
    }

    fn bounds(&self) -> Aabb {
        self.blocks.bounds()
    }

    fn thickness(&self) -> Real {
        0.0
    }

    fn unit_mass(&self) -> MassProperties {
        MassProperties::default()
    }
}
