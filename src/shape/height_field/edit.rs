//! Reading and writing a rectangle of heights or holes. A write is first planned, which checks it and finds what it
//! changes, and then cannot fail.

use super::{BLOCK, HeightField, Span, check_heights, dim};
use crate::error::{Error, Result};
use crate::math::{Aabb, Extremes, Real};
use crate::memory;
use crate::shape::block_tree::BlockTree;
use crate::shape::paged::Paged;

/// Of samples or of cells. Its values are listed column by column.
#[derive(Clone, Copy, Debug)]
pub struct GridRect {
    pub row: usize,
    pub column: usize,
    pub rows: usize,
    pub columns: usize,
}

/// What a write of heights will change.
pub struct HeightChange {
    cells: Span,
    /// Around those cells, as they are and as they will be.
    pub region: Aabb,
    /// The most that any point rises, in the shape's units; at least 0.
    pub rise: Real,
}

impl GridRect {
    pub fn count(self) -> usize {
        self.rows * self.columns
    }

    fn within(self, rows: usize, columns: usize, what: &str) -> Result<Self> {
        for (axis, first, count, limit) in
            [("row", self.row, self.rows, rows), ("column", self.column, self.columns, columns)]
        {
            if first > limit {
                let problem = format_args!("must be within the {limit} {axis}s of {what}, got {first}");
                return Err(Error::invalid(axis, problem).within("rect"));
            }
            if count > limit - first {
                let problem = format_args!(
                    "must end within the {limit} {axis}s of {what}, got {count} from {axis} {first}"
                );
                return Err(
                    Error::invalid(if axis == "row" { "rows" } else { "columns" }, problem).within("rect")
                );
            }
        }
        Ok(self)
    }

    fn check_count(self, argument: &'static str, count: usize) -> Result<()> {
        let problem = format_args!("must number {} rows by {} columns, got {count}", self.rows, self.columns);
        if count == self.count() { Ok(()) } else { Err(Error::invalid(argument, problem)) }
    }

    fn places(self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (self.column..self.column + self.columns)
            .flat_map(move |column| (self.row..self.row + self.rows).map(move |row| (row, column)))
    }
}

/// The smallest span that holds the places.
fn span_around(places: impl Iterator<Item = (usize, usize)>) -> Option<Span> {
    places.map(|(row, column)| (row..row + 1, column..column + 1)).reduce(|a, b| {
        (a.0.start.min(b.0.start)..a.0.end.max(b.0.end), a.1.start.min(b.1.start)..a.1.end.max(b.1.end))
    })
}

fn blocks_around((rows, columns): &Span) -> GridRect {
    let (row, column) = (rows.start / BLOCK, columns.start / BLOCK);
    GridRect {
        row,
        column,
        rows: rows.end.div_ceil(BLOCK) - row,
        columns: columns.end.div_ceil(BLOCK) - column,
    }
}

impl HeightField {
    pub fn heights_in(&self, rect: GridRect) -> Result<impl Iterator<Item = Real>> {
        let places = rect.within(self.rows(), self.columns(), "heights")?.places();
        Ok(places.map(|(row, column)| self.heights[row + column * self.rows()]))
    }

    pub fn holes_in(&self, rect: GridRect) -> Result<impl Iterator<Item = bool>> {
        let places = rect.within(self.cell_rows(), self.cell_columns(), "cells")?.places();
        Ok(places.map(|(row, column)| self.is_hole(row + column * self.cell_rows())))
    }

    /// `None` if nothing would change.
    pub fn plan_heights(&self, rect: GridRect, heights: &[Real]) -> Result<Option<HeightChange>> {
        let old = self.heights_in(rect)?;
        rect.check_count("heights", heights.len())?;
        check_heights(heights, self.scale)?;
        let (mut lowest, mut highest, mut rise) = (Real::MAX, Real::MIN, 0.0);
        let changed = rect.places().zip(old.zip(heights)).filter(|(_, (old, new))| old != *new);
        let Some((rows, columns)) = span_around(changed.map(|(place, (old, new))| {
            let (old, new) = (old * self.scale.y, new * self.scale.y);
            (lowest, highest, rise) = (lowest.lesser(new), highest.greater(new), (new - old).greater(rise));
            place
        })) else {
            return Ok(None);
        };
        let cells = (
            rows.start.saturating_sub(1)..rows.end.min(self.cell_rows()),
            columns.start.saturating_sub(1)..columns.end.min(self.cell_columns()),
        );
        let pages = self.heights.bytes_to_write(columns.len(), rows.len());
        let blocks = blocks_around(&cells);
        memory::admit(pages + BlockTree::bytes_to_set(blocks.rows, blocks.columns))?;
        let mut region = self.bounds_of_cells(cells.clone());
        (region.mins.y, region.maxs.y) = (region.mins.y.lesser(lowest), region.maxs.y.greater(highest));
        Ok(Some(HeightChange { cells, region, rise }))
    }

    pub fn set_heights(&mut self, rect: GridRect, heights: &[Real], plan: &HeightChange) {
        for ((row, column), &height) in rect.places().zip(heights) {
            let index = row + column * self.rows();
            // A page that does not change stays shared.
            if self.heights[index] != height {
                self.heights[index] = height;
            }
        }
        let per_column = self.blocks_per_column();
        for (row, column) in blocks_around(&plan.cells).places() {
            let block = (row + column * per_column) as u32;
            let bounds = self.block_bounds(block);
            self.blocks.set(block, &bounds, |block| dim::block_code(block, per_column));
        }
    }

    /// Checks that `count` values fill a rectangle of cells.
    pub fn check_holes(&self, rect: GridRect, count: usize) -> Result<()> {
        rect.within(self.cell_rows(), self.cell_columns(), "cells")?.check_count("holes", count)
    }

    /// The box around the cells that would change, if any would.
    pub fn plan_holes(&self, rect: GridRect, holes: &[bool]) -> Result<Option<Aabb>> {
        self.check_holes(rect, holes.len())?;
        let old = self.holes_in(rect)?;
        let changed = rect.places().zip(old.zip(holes)).filter(|(_, (old, new))| old != *new);
        let Some(cells) = span_around(changed.map(|(place, _)| place)) else { return Ok(None) };
        // The holes take less than as many heights.
        memory::admit(self.heights.bytes_to_write(cells.1.len(), cells.0.len()) + memory::EDIT_BYTES)?;
        Ok(Some(self.bounds_of_cells(cells)))
    }

    pub fn set_holes(&mut self, rect: GridRect, values: &[bool]) {
        let (count, per_column) = (self.cell_count(), self.cell_rows());
        let holes = self.holes.get_or_insert_with(|| Paged::of_defaults(count));
        for ((row, column), &is_hole) in rect.places().zip(values) {
            if holes[row + column * per_column] != is_hole {
                holes[row + column * per_column] = is_hole;
            }
        }
    }
}
