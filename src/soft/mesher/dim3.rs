//! Covers a solid with the cubes of a lattice, six cells to each. Those on the surface are refined by bisection, which
//! keeps the faces of neighbours matched (Maubach, "Local bisection refinement for n-simplicial grids", 1995).

use super::lattice::{Grid, INSIDE, Point, SURFACE, points, vector};
use super::{Filling, Meshing, smoothing};
use crate::error::{self, Error, Result};
use crate::math::{Real, Vector, wide};
use crate::memory;
use crate::soft::build::{admit_draft, check_size, upright};
use crate::soft::generate::tidy;
use crate::soft::topology::{bounds_of, is_closed};

/// The most cubes of the finest size in the box around the surface.
const MAX_LATTICE_CUBES: usize = 1 << 22;
/// One more would pass that limit with a single cube.
const MAX_SUBDIVISIONS: usize = 7;
/// The least room between the surface and the lattice's border, as a share of the cell size.
const BORDER: Real = 0.01;

#[derive(Clone, Copy)]
struct Simplex {
    corners: [Point; 4],
    /// How many bisections made it. Three of them halve a cube.
    depth: usize,
}

pub(super) fn fill(vertices: &[Vector], surface: Vec<[u32; 3]>, meshing: &Meshing) -> Result<Filling> {
    error::non_negative("meshing.cover_guard", meshing.guard)?;
    let levels = meshing.subdivisions as usize;
    error::within_range("meshing.cover_subdivisions", levels, 0, MAX_SUBDIVISIONS)?;
    let (_, mut tidied) = tidy::tidied("surface", vertices, surface.clone())?;
    tidy::orient(vertices, &mut tidied);
    let surface = if meshing.is_crust || is_closed(tidied.as_flattened(), 3) {
        tidied
    } else if is_closed(surface.as_flattened(), 3) {
        // Solids that touch have faces in common, which are not repeats.
        surface
    } else {
        return Err(Error::invalid("surface", "must be closed, unless the enclosure is a crust"));
    };

    let bounds = bounds_of(surface.as_flattened().iter().map(|&corner| vertices[corner as usize]));
    let scale = (1 << levels) as Real;
    let counts = ((bounds.extents() / meshing.cell_size + 2.0 * BORDER).floor() + 1.0) * scale;
    let cubes: f64 = counts.to_array().map(wide).iter().product();
    if cubes > MAX_LATTICE_CUBES as f64 {
        let problem = format_args!("gives a lattice of more than {MAX_LATTICE_CUBES} cubes, once subdivided");
        return Err(Error::invalid("meshing.cell_size", problem));
    }
    memory::admit_all([(cubes as usize, 48), (surface.len(), size_of::<[Vector; 3]>())])?;
    let (side, center) = (meshing.cell_size / scale, bounds.center());
    let in_lattice = |corner: u32| (vertices[corner as usize] - center) / side + counts / 2.0;
    let triangles: Vec<_> = surface.iter().map(|triangle| triangle.map(in_lattice)).collect();

    let mut finest = Grid::new(counts.to_array().map(|count| count as u32));
    triangles.iter().for_each(|&triangle| finest.mark_surface(triangle));
    if !meshing.is_crust {
        finest.mark_inside(&triangles);
    }
    let (mut positions, mut cells) = cover(finest, levels)?;
    if meshing.smoothing > 0 {
        cells.iter_mut().for_each(|cell| *cell = upright(&positions, *cell));
        smoothing::draw_in(&mut positions, &cells, &triangles, meshing)?;
    }
    positions.iter_mut().for_each(|position| *position = center + (*position - counts / 2.0) * side);
    Ok((positions, cells))
}

/// The cells of the cubes that hold any of the solid, in the lattice's frame.
fn cover(finest: Grid<u8>, levels: usize) -> Result<Filling> {
    let corner_counts = finest.counts.map(|count| count + 1);
    let mut grids = vec![finest];
    for _ in 0..levels {
        let coarser = grids[0].coarser();
        grids.insert(0, coarser);
    }

    let mut simplices = Vec::new();
    let roots: Vec<_> =
        points(grids[0].counts).filter(|&cube| *grids[0].at(cube) & (SURFACE | INSIDE) != 0).collect();
    check_size("meshing.cell_size", 0, 6 * roots.len())?;
    memory::Reserve::reserve_for(&mut simplices, 6 * roots.len())?;
    simplices.extend(roots.into_iter().flat_map(|cube| cube_simplices(cube, levels)));

    let mut is_midpoint = Grid::<bool>::new(corner_counts);
    let mut is_settled = levels == 0;
    while !is_settled {
        is_settled = true;
        let mut pending = std::mem::take(&mut simplices);
        while let Some(simplex) = pending.pop() {
            let level = simplex.depth / 3;
            let sum = |axis: usize| simplex.corners.iter().map(|corner| corner[axis]).sum::<u32>();
            let holds = *grids[level].at([0, 1, 2].map(|axis| sum(axis) >> (2 + levels - level)));
            if holds & (SURFACE | INSIDE) == 0 {
                continue;
            }
            if level < levels && (holds & SURFACE != 0 || simplex.has_split_edge(&mut is_midpoint)) {
                pending.extend(simplex.halves(&mut is_midpoint));
                is_settled = false;
            } else {
                check_size("meshing.cell_size", 0, simplices.len() + 1)?;
                memory::try_push(&mut simplices, simplex)?;
            }
        }
    }

    admit_draft("meshing.cell_size", 0, simplices.len())?;
    let (mut places, mut positions) = (Grid::<Option<u32>>::new(corner_counts), Vec::new());
    let mut particle = |corner: Point| {
        *places.at(corner).get_or_insert_with(|| {
            positions.push(vector(corner));
            positions.len() as u32 - 1
        })
    };
    let cells = simplices.iter().map(|simplex| simplex.corners.map(&mut particle)).collect();
    check_size("meshing.cell_size", positions.len(), 0).map(|()| (positions, cells))
}

/// The six paths along a cube's edges to the opposite corner. Neighbours mirror each other, so no diagonal is favoured.
fn cube_simplices(cube: Point, levels: usize) -> [Simplex; 6] {
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(|axes: [usize; 3]| {
        let mut corners = [cube.map(|place| (place + place % 2) << levels); 4];
        for (step, axis) in axes.into_iter().enumerate() {
            corners[step + 1] = corners[step];
            corners[step + 1][axis] = (cube[axis] + 1 - cube[axis] % 2) << levels;
        }
        Simplex { corners, depth: 0 }
    })
}

impl Simplex {
    fn doubled_midpoint(&self, a: usize, b: usize) -> Point {
        [0, 1, 2].map(|axis| self.corners[a][axis] + self.corners[b][axis])
    }

    /// Whether a neighbour has a corner in the middle of one of its edges.
    fn has_split_edge(&self, is_midpoint: &mut Grid<bool>) -> bool {
        (1..4).flat_map(|a| (0..a).map(move |b| self.doubled_midpoint(a, b))).any(|sum| {
            sum.iter().all(|place| place.is_multiple_of(2)) && *is_midpoint.at(sum.map(|place| place / 2))
        })
    }

    fn halves(&self, is_midpoint: &mut Grid<bool>) -> [Self; 2] {
        let far = 3 - self.depth % 3;
        let midpoint = self.doubled_midpoint(0, far).map(|place| place / 2);
        *is_midpoint.at(midpoint) = true;
        let [mut first, mut second] = [self.corners; 2];
        second.copy_within(1..=far, 0);
        (first[far], second[far]) = (midpoint, midpoint);
        [first, second].map(|corners| Self { corners, depth: self.depth + 1 })
    }
}
