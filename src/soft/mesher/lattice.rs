//! Which cubes of a lattice a surface passes through, and which lie inside it. Lengths are in the finest cubes' sides.

use crate::math::{Extremes, Real, Vector};
use crate::soft::topology::{bounds_of, encloses};

/// Bits for what a cube holds.
pub const SURFACE: u8 = 1;
pub const INSIDE: u8 = 2;
const OUTSIDE: u8 = 4;

/// A surface that comes this near a cube counts as passing through it.
const MARGIN: Real = 2e-3;

pub type Point = [u32; 3];

/// A value for each point of a box.
pub struct Grid<T> {
    pub counts: Point,
    values: Vec<T>,
}

/// With the last axis counting fastest.
pub fn points([nx, ny, nz]: Point) -> impl Iterator<Item = Point> {
    (0..nx).flat_map(move |x| (0..ny).flat_map(move |y| (0..nz).map(move |z| [x, y, z])))
}

pub fn vector(point: Point) -> Vector {
    Vector::from_array(point.map(|coordinate| coordinate as Real))
}

impl<T: Clone + Default> Grid<T> {
    pub fn new(counts: Point) -> Self {
        Self { counts, values: vec![T::default(); counts.iter().map(|&count| count as usize).product()] }
    }

    pub fn at(&mut self, [x, y, z]: Point) -> &mut T {
        &mut self.values[((x * self.counts[1] + y) * self.counts[2] + z) as usize]
    }
}

/// Whether there is a gap between the hulls of two sets of points, along `axis`.
pub fn are_apart(axis: Vector, first: &[Vector], second: &[Vector]) -> bool {
    let span = |points: &[Vector]| {
        let heights = points.iter().map(|point| axis.dot(*point - first[0]));
        heights.fold((Real::MAX, Real::MIN), |(low, high), height| (low.lesser(height), high.greater(height)))
    };
    let (first, second) = (span(first), span(second));
    first.1 < second.0 || second.1 < first.0
}

/// The separating axis test of a triangle and the box from `low` to `high`, which its bounds are known to touch.
fn touches(triangle: [Vector; 3], low: Point, high: Point) -> bool {
    let half_extents = (vector(high) - vector(low)) / 2.0 + MARGIN;
    let [a, b, c] = triangle.map(|corner| corner - (vector(low) + vector(high)) / 2.0);
    let across = [b - a, c - b, a - c].into_iter().flat_map(|side| Vector::AXES.map(|axis| side.cross(axis)));
    [(b - a).cross(c - a)].into_iter().chain(across).all(|axis| {
        let (heights, reach) = ([a, b, c].map(|corner| corner.dot(axis)), half_extents.dot(axis.abs()));
        heights.iter().any(|&height| height <= reach) && heights.iter().any(|&height| height >= -reach)
    })
}

impl Grid<u8> {
    pub fn mark_surface(&mut self, triangle: [Vector; 3]) {
        let bounds = bounds_of(triangle);
        let cube = |point: Vector| [0, 1, 2].map(|axis| (point[axis] as u32).min(self.counts[axis] - 1));
        self.mark_within(
            triangle,
            cube(bounds.mins - MARGIN),
            cube(bounds.maxs + MARGIN).map(|last| last + 1),
        );
    }

    fn mark_within(&mut self, triangle: [Vector; 3], low: Point, high: Point) {
        if !touches(triangle, low, high) {
            return;
        }
        let axis = (0..3).max_by_key(|&axis| high[axis] - low[axis]).unwrap_or(0);
        if high[axis] - low[axis] == 1 {
            *self.at(low) = SURFACE;
        } else {
            let (mut below, mut above) = (high, low);
            [below[axis], above[axis]] = [low[axis].midpoint(high[axis]); 2];
            self.mark_within(triangle, low, below);
            self.mark_within(triangle, above, high);
        }
    }

    /// Marks the cubes that the surface has left, a connected region at a time.
    pub fn mark_inside(&mut self, triangles: &[[Vector; 3]]) {
        let mut pending = Vec::new();
        for seed in points(self.counts) {
            if *self.at(seed) != 0 {
                continue;
            }
            let is_on_border = (0..3).any(|axis| seed[axis] == 0 || seed[axis] + 1 == self.counts[axis]);
            let is_inside = !is_on_border && encloses(triangles.iter().copied(), vector(seed) + 0.5);
            let side = if is_inside { INSIDE } else { OUTSIDE };
            *self.at(seed) = side;
            pending.push(seed);
            while let Some(cube) = pending.pop() {
                for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                    let mut next = cube;
                    next[axis] = cube[axis].wrapping_add_signed(step);
                    if next[axis] < self.counts[axis] && *self.at(next) == 0 {
                        *self.at(next) = side;
                        pending.push(next);
                    }
                }
            }
        }
    }

    /// The lattice of cubes with twice the side.
    pub fn coarser(&mut self) -> Self {
        let mut coarser = Self::new(self.counts.map(|count| count / 2));
        points(self.counts).for_each(|cube| *coarser.at(cube.map(|place| place / 2)) |= *self.at(cube));
        coarser
    }
}
