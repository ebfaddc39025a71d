//! Cuts a grid into blocks whose filled cells are nearly convex. All arithmetic is on integers.

use std::array;

use crate::math::{DIM, IVector, Int};
use crate::shape::hull::exact::{self, Facet, Point};
use crate::shape::voxelize::{Cell, Grid};

/// The empty cells in all the blocks' hulls may number at most the cells in the whole solid's hull divided by this.
const CONCAVITY_DIVISOR: usize = 200;
const MAX_BLOCKS: usize = 1024;

/// The cells from `low` up to `high`.
#[derive(Clone, Copy)]
pub struct Block {
    pub low: IVector,
    pub high: IVector,
}

/// Each block is the box around its filled cells.
pub fn nearly_convex(grid: &Grid) -> Vec<Block> {
    let whole = Block { low: IVector::ZERO, high: grid.counts }.tightened(grid);
    let allowed = whole.map_or(0, |whole| whole.cells_in_hull(grid).count() / CONCAVITY_DIVISOR);
    let with_concavity = |block: Block| {
        (block.cells_in_hull(grid).filter(|&key| grid.at(key) == Cell::Outside).count(), block)
    };
    let mut blocks = Vec::from_iter(whole.map(with_concavity));
    while blocks.len() < MAX_BLOCKS && blocks.iter().map(|block| block.0).sum::<usize>() > allowed {
        let Some(worst) = (0..blocks.len()).max_by_key(|&place| blocks[place].0) else { break };
        let block = blocks[worst].1;
        // A block with an empty cell has more than one cell, so it can be cut.
        let Some((axis, place)) = block.best_cut(grid) else { break };
        let (mut first, mut second) = (block, block);
        (first.high[axis], second.low[axis]) = (place, place);
        blocks.splice(
            worst..=worst,
            [first, second].into_iter().filter_map(|half| half.tightened(grid)).map(with_concavity),
        );
    }
    blocks.into_iter().map(|(_, block)| block).collect()
}

fn point(key: IVector) -> Point {
    key.to_array().map(|part| part as i32)
}

/// The corners of a hull's facets, once each.
fn corners_of(points: &[Point], facets: &[Facet]) -> Vec<Point> {
    let mut corners: Vec<_> =
        facets.iter().flat_map(|facet| facet.corners).map(|i| points[i as usize]).collect();
    corners.sort_unstable();
    corners.dedup();
    corners
}

impl Block {
    pub fn contains(&self, key: IVector) -> bool {
        key.cmpge(self.low).all() && key.cmplt(self.high).all()
    }

    fn keys(self) -> impl Iterator<Item = IVector> + Clone {
        let span = self.high - self.low;
        let strides =
            IVector::from_array(array::from_fn(|axis| (0..axis).map(|lower| span[lower]).product()));
        (0..span.element_product()).map(move |index| self.low + IVector::splat(index) / strides % span)
    }

    fn filled(self, grid: &Grid) -> impl Iterator<Item = IVector> + Clone {
        self.keys().filter(|&key| grid.at(key) != Cell::Outside)
    }

    /// The layer of cells at `place` along the axis.
    fn layer(mut self, axis: usize, place: Int) -> Self {
        (self.low[axis], self.high[axis]) = (place, place + 1);
        self
    }

    fn tightened(self, grid: &Grid) -> Option<Self> {
        let cells = self.filled(grid).map(|key| Self { low: key, high: key + 1 });
        cells.reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    /// The filled cells that lie between no two others along an axis, which are all that a hull can touch.
    fn outermost(self, grid: &Grid) -> impl Iterator<Item = IVector> {
        let is_filled = move |key| self.contains(key) && grid.at(key) != Cell::Outside;
        self.filled(grid).filter(move |&key| {
            IVector::AXES.iter().all(|&step| !is_filled(key - step) || !is_filled(key + step))
        })
    }

    /// The cells whose centres are within the hull of the filled ones' centres. If that is flat, all of them.
    fn cells_in_hull(self, grid: &Grid) -> impl Iterator<Item = IVector> {
        let points: Vec<_> = self.outermost(grid).map(point).collect();
        let facets = exact::hull(&points, usize::MAX).unwrap_or_default();
        self.layer(0, self.low.x).keys().flat_map(move |start| {
            let (mut first, mut last) = (0, (self.high.x - self.low.x) as i64 - 1);
            for facet in &facets {
                let (room, slope) = (-facet.height(&points, point(start)) as i64, facet.normal[0]);
                match slope.signum() {
                    1 => last = last.min(room.div_euclid(slope)),
                    -1 => first = first.max(-room.div_euclid(-slope)),
                    _ if room < 0 => last = -1,
                    _ => {}
                }
            }
            (first..=last).map(move |step| start + IVector::X * step as Int)
        })
    }

    /// The axis and place of the cut that leaves the smallest hulls. A ring has no cut that helps at once,
    /// so the middle of a long side is slightly preferred.
    fn best_cut(self, grid: &Grid) -> Option<(usize, Int)> {
        let span = self.high - self.low;
        let cuts = (0..DIM).flat_map(|axis| {
            let places = self.low[axis]..self.high[axis];
            let layers: Vec<_> =
                places.clone().map(|place| self.layer(axis, place).cell_corners(grid)).collect();
            let (before, after) = (growing_volumes(layers.iter()), growing_volumes(layers.iter().rev()));
            places.enumerate().skip(1).map(move |(index, place)| {
                let rest = before.len() - index;
                let evenness =
                    before[before.len() - 1] * index.min(rest) as i128 / i128::from(10 * span.max_element());
                (before[index - 1] + after[rest - 1] - evenness, axis, place)
            })
        });
        cuts.min().map(|(_, axis, place)| (axis, place))
    }

    /// The corners of the hull of the filled cells.
    fn cell_corners(self, grid: &Grid) -> Vec<Point> {
        let corners =
            self.outermost(grid).flat_map(|key| (0..1 << DIM).map(move |bits| key + super::corner(bits)));
        let points: Vec<_> = corners.map(point).collect();
        corners_of(&points, &exact::hull(&points, usize::MAX).unwrap_or_default())
    }
}

/// Proportional to the volumes of the hulls of the first layer, the first two, and so on.
fn growing_volumes<'a>(layers: impl Iterator<Item = &'a Vec<Point>>) -> Vec<i128> {
    let mut points = Vec::new();
    let volume = |layer: &Vec<Point>| {
        points.extend(layer);
        let facets = exact::hull(&points, usize::MAX).unwrap_or_default();
        let volume = facets.iter().map(|facet| -facet.height(&points, points[0])).sum();
        points = corners_of(&points, &facets);
        volume
    };
    layers.map(volume).collect()
}
