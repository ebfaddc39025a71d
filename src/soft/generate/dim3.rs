//! The generators of space.

use std::collections::BTreeMap;

use super::{distinct_sides, lattice, split_square, with_edges};
use crate::error::{self, Result};
use crate::math::{Extremes, Real, Vector, real, tangents};
use crate::settings::Spring;
use crate::soft::Edge;
use crate::soft::build::{Draft, MAX_PARTICLES, admit_draft};
use crate::soft::topology::{Side, shared, sides_of, sorted};

const MAX_SPHERE_SUBDIVISIONS: usize = 6;

/// The five cells of a cube whose corners are numbered x + 2y + 4z. Neighbours take turns, so that their faces match.
const CUBE_CELLS: [[[usize; 4]; 5]; 2] = [
    [[0, 3, 5, 6], [1, 0, 3, 5], [2, 0, 3, 6], [4, 0, 5, 6], [7, 3, 5, 6]],
    [[1, 2, 4, 7], [0, 1, 2, 4], [3, 1, 2, 7], [5, 1, 4, 7], [6, 2, 4, 7]],
];

/// A hexadecimal digit for each corner.
const ICOSAHEDRON: [u32; 20] = [
    0x0b5, 0x051, 0x017, 0x07a, 0x0ab, 0x159, 0x5b4, 0xba2, 0xa76, 0x718, 0x394, 0x342, 0x326, 0x368, 0x389,
    0x495, 0x24b, 0x62a, 0x867, 0x981,
];

pub fn cuboid(center: Vector, half_extents: Vector, counts: [usize; 3]) -> Result<Draft> {
    let (mut draft, [nx, ny, nz]) = lattice(center, half_extents, counts)?;
    for (i, j) in (0..nx - 1).flat_map(|i| (0..ny - 1).map(move |j| (i, j))) {
        for k in 0..nz - 1 {
            let particle = |corner: usize| ((i + corner % 2) * ny + j + corner / 2 % 2) * nz + k + corner / 4;
            let cells = CUBE_CELLS[(i + j + k) % 2];
            draft.cells.extend(cells.map(|cell| cell.map(|corner| particle(corner) as u32)));
        }
    }
    Ok(draft)
}

/// Rows of particles, which a tube closes into rings. `softness` is for warp, weft and shear.
fn fabric(
    [rows, columns]: [usize; 2],
    is_tube: bool,
    softness: Option<[Spring; 3]>,
    position: impl Fn(Real, Real) -> Vector,
) -> Result<Draft> {
    let count = rows.saturating_mul(columns);
    admit_draft("nx by ny", count, count.saturating_mul(6))?;
    let mut draft = Draft::default();
    for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
        draft.positions.push(position(i as Real, j as Real));
        let particle = |di: usize, dj: usize| {
            let exists = i + di < rows && (is_tube || j + dj < columns);
            exists.then(|| ((i + di) * columns + (j + dj) % columns) as u32)
        };
        let edge = |a: Option<u32>, b: Option<u32>, thread: Option<usize>| {
            let softness = softness.zip(thread).map(|(springs, thread)| springs[thread]);
            Some(Edge { particles: [a?, b?], softness, tear_resistance: 1.0, ..Edge::default() })
        };
        let [p, q, r, s] = [particle(0, 0), particle(1, 0), particle(1, 1), particle(0, 1)];
        let mut edges = [edge(p, q, Some(0)), edge(p, s, Some(1)), edge(p, r, Some(2)), edge(q, s, Some(2))];
        let mut bends = [edge(p, particle(2, 0), None), edge(p, particle(0, 2), None)];
        if is_tube {
            edges.swap(0, 1);
            bends.swap(0, 1);
        }
        draft.edges.extend(edges.into_iter().flatten());
        draft.bends.extend(bends.into_iter().flatten());
        if let [Some(p), Some(q), Some(r), Some(s)] = [p, q, r, s] {
            draft.boundary.extend(split_square(i, j, [p, q, r, s]));
        }
    }
    Ok(draft)
}

pub fn cloth(
    origin: Vector,
    [du, dv]: [Vector; 2],
    [nx, ny]: [usize; 2],
    softness: Option<[Spring; 3]>,
) -> Result<Draft> {
    error::within_range("nx", nx, 2, MAX_PARTICLES)?;
    error::within_range("ny", ny, 2, MAX_PARTICLES)?;
    let draft = fabric([nx, ny], false, softness, |i, j| origin + du * i + dv * j)?;
    Ok(Draft { particle_radius: du.length().lesser(dv.length()) / 2.0, ..draft })
}

pub fn tube(
    origin: Vector,
    axis: Vector,
    [start, end]: [Real; 2],
    [around, rings]: [usize; 2],
) -> Result<Draft> {
    let least_radius = error::non_negative("radius", start)?.lesser(error::non_negative("radiusEnd", end)?);
    let [u, v] = tangents(error::direction("b", axis)?);
    let (around, rings) = (around.max(3), rings.max(2));
    let (turn, gaps) = (2.0 * real::PI / around as Real, (rings - 1) as Real);
    let draft = fabric([rings, around], true, None, |ring, step| {
        let (along, angle) = (ring / gaps, step * turn);
        origin
            + axis * along
            + (u * real::cos(angle) + v * real::sin(angle)) * (start + (end - start) * along)
    })?;
    Ok(Draft { particle_radius: (axis.length() / gaps).lesser(least_radius * turn) / 2.0, ..draft })
}

pub fn sphere(center: Vector, radius: Real, subdivisions: usize) -> Result<Draft> {
    error::positive("radius", radius)?;
    let growth = 1 << (2 * error::within_range("nx", subdivisions, 0, MAX_SPHERE_SUBDIVISIONS)?);
    admit_draft("nx", 10 * growth + 2, 30 * growth)?;

    let golden = (1.0 + Real::sqrt(5.0)) / 2.0;
    let mut directions = Vec::new();
    for axis in 0..3 {
        for (short, long) in [(-1.0, golden), (1.0, golden), (-1.0, -golden), (1.0, -golden)] {
            let mut corner = Vector::ZERO;
            (corner[axis], corner[(axis + 1) % 3]) = (short, long);
            directions.push(corner.normalize());
        }
    }
    let mut faces = ICOSAHEDRON.map(|digits| [digits >> 8, (digits >> 4) & 15, digits & 15]).to_vec();
    for _ in 0..subdivisions {
        let mut midpoints = BTreeMap::new();
        let mut midpoint = |a: u32, b: u32| {
            *midpoints.entry(sorted([a, b])).or_insert_with(|| {
                directions.push((directions[a as usize] + directions[b as usize]).normalize());
                directions.len() as u32 - 1
            })
        };
        let quarters = |[a, b, c]: [u32; 3]| {
            let [ab, bc, ca] = [midpoint(a, b), midpoint(b, c), midpoint(c, a)];
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        faces = faces.into_iter().flat_map(quarters).collect();
    }
    Ok(shell(directions.into_iter().map(|direction| center + direction * radius).collect(), faces))
}

/// Triangles, with an edge along each side and a dihedral across each shared one.
pub(super) fn shell(positions: Vec<Vector>, triangles: Vec<[u32; 3]>) -> Draft {
    let sides = sides_of(triangles.as_flattened(), 3);
    let tip = |side: Side| triangles[side.element as usize][(usize::from(side.corner) + 2) % 3];
    let hinges = shared(&sides).flat_map(|side| side.windows(2));
    let dihedrals =
        hinges.map(|pair| [pair[0].ends[0], pair[0].ends[1], tip(pair[0]), tip(pair[1])]).collect();
    let draft = with_edges(positions, distinct_sides(&triangles));
    Draft { dihedrals, boundary: triangles, ..draft }
}
