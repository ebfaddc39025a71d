//! What follows from how elements are joined: boundaries, closed pieces and their volumes.

use super::{CELL_LEN, Cell, ClosedPiece, SoftBody};
use crate::math::{Aabb, BoundingVolume, DIM, Matrix, Real, Vector, real, rounded, wide};

/// The corners of a cell's faces, which face outwards if its volume is positive.
#[cfg(feature = "dim2")]
pub const CELL_FACES: [[usize; DIM]; CELL_LEN] = [[0, 1], [1, 2], [2, 0]];
#[cfg(feature = "dim3")]
pub const CELL_FACES: [[usize; DIM]; CELL_LEN] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

/// A side of a triangle, or an end of a segment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    /// The lower first. A segment's end has its vertex twice.
    pub ends: [u32; 2],
    pub element: u32,
    /// The element's corner at which it starts.
    pub corner: u8,
    /// Whether the triangle runs from the lower end to the higher, or the segment starts here.
    pub is_forward: bool,
}

/// Sorted, so that the elements that share a side are neighbours.
pub(super) fn sides_of(indices: &[u32], arity: usize) -> Vec<Side> {
    let mut sides = Vec::with_capacity(indices.len());
    for (element, corners) in (0..).zip(indices.chunks_exact(arity)) {
        sides.extend((0..arity).map(|corner| {
            let (a, b) = (corners[corner], corners[(corner + arity - 2) % arity]);
            let is_forward = if arity == 2 { corner == 0 } else { a < b };
            Side { ends: [a.min(b), a.max(b)], element, corner: corner as u8, is_forward }
        }));
    }
    sides.sort_unstable();
    sides
}

/// The sorted sides, in groups that are the same side.
pub(super) fn shared(sides: &[Side]) -> impl Iterator<Item = &[Side]> {
    sides.chunk_by(|a, b| a.ends == b.ends)
}

pub(super) fn is_sealed(side: &[Side]) -> bool {
    side.len() == 2 || 2 * side.iter().filter(|side| side.is_forward).count() == side.len()
}

/// Whether there are elements, and each side is shared by two of them or is traversed equally often both ways.
pub fn is_closed(indices: &[u32], arity: usize) -> bool {
    !indices.is_empty() && shared(&sides_of(indices, arity)).all(is_sealed)
}

/// The faces that one cell alone has, cell by cell.
pub fn boundary_of(cells: &[Cell]) -> Vec<[u32; DIM]> {
    unshared_faces(cells.len(), |cell| cells[cell].particles)
}

pub(super) fn unshared_faces(cells: usize, corners: impl Fn(usize) -> [u32; CELL_LEN]) -> Vec<[u32; DIM]> {
    let face = |index: u32| {
        let corners = corners(index as usize / CELL_LEN);
        CELL_FACES[index as usize % CELL_LEN].map(|corner| corners[corner])
    };
    let mut faces: Vec<_> =
        (0..(cells * CELL_LEN) as u32).map(|index| (sorted(face(index)), index)).collect();
    faces.sort_unstable();
    let mut alone: Vec<u32> =
        faces.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1).map(|same| same[0].1).collect();
    alone.sort_unstable();
    alone.into_iter().map(face).collect()
}

pub(super) fn sorted<const N: usize>(mut corners: [u32; N]) -> [u32; N] {
    corners.sort_unstable();
    corners
}

/// Keeps the first of the elements that have the same corners, in any order.
pub(super) fn remove_repeats<const N: usize>(elements: &mut Vec<[u32; N]>) {
    let mut order: Vec<_> = elements.iter().map(|&corners| sorted(corners)).zip(0_u32..).collect();
    order.sort_unstable();
    let mut is_first = vec![false; elements.len()];
    order.chunk_by(|a, b| a.0 == b.0).for_each(|same| is_first[same[0].1 as usize] = true);
    let mut is_first = is_first.into_iter();
    elements.retain(|_| is_first.next() == Some(true));
}

fn from_columns(columns: [Vector; DIM]) -> Matrix {
    Matrix::from_cols_array_2d(&columns.map(|column| column.to_array()))
}

/// Column i leads from corner 0 to corner i + 1.
pub(super) fn cell_shape(corners: [Vector; CELL_LEN]) -> Matrix {
    from_columns(std::array::from_fn(|column| corners[column + 1] - corners[0]))
}

pub(super) fn bounds_of(points: impl IntoIterator<Item = Vector>) -> Aabb {
    let mut bounds = Aabb::new_invalid();
    points.into_iter().for_each(|point| bounds.take_point(point));
    bounds
}

/// The signed volume inside a closed surface.
pub(super) fn enclosed_volume(faces: impl Iterator<Item = [Vector; DIM]>) -> Real {
    let mut apex = None;
    let cones = faces.map(|face| {
        let apex = *apex.get_or_insert(face[0]);
        wide(from_columns(face.map(|corner| corner - apex)).determinant())
    });
    rounded(cones.fold(0.0, |sum, cone| sum + cone) / if DIM == 2 { 2.0 } else { 6.0 })
}

/// Whether a closed surface winds around `point`, either way.
pub(super) fn encloses(faces: impl Iterator<Item = [Vector; DIM]>, point: Vector) -> bool {
    // A segment's angle, or half a triangle's solid angle (Van Oosterom and Strackee, 1983). A turn is 2π of either.
    let angle = |face: [Vector; DIM]| {
        let rays = face.map(|corner| (corner - point).normalize_or_zero());
        let dots = (0..DIM).map(|corner| rays[corner].dot(rays[(corner + 1) % DIM])).sum::<Real>();
        wide(real::atan2(from_columns(rays).determinant(), if DIM == 2 { dots / 2.0 } else { 1.0 + dots }))
    };
    faces.map(angle).sum::<f64>().abs() > std::f64::consts::PI
}

/// Disjoint sets, each named by its lowest member.
struct Sets(Vec<u32>);

impl Sets {
    fn new(len: usize) -> Self {
        Self((0..len as u32).collect())
    }

    fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

/// The elements of each closed part of a surface that is connected through its sides.
fn closed_shells(boundary: &[[u32; DIM]]) -> Vec<Vec<u32>> {
    let sides = sides_of(boundary.as_flattened(), DIM);
    let mut sets = Sets::new(boundary.len());
    shared(&sides)
        .for_each(|side| side[1..].iter().for_each(|other| sets.join(side[0].element, other.element)));
    let mut is_open = vec![false; boundary.len()];
    for side in shared(&sides).filter(|side| !is_sealed(side)) {
        is_open[sets.find(side[0].element) as usize] = true;
    }
    let elements = (0..boundary.len() as u32).map(|element| (sets.find(element), element));
    let mut closed: Vec<_> = elements.filter(|&(shell, _)| !is_open[shell as usize]).collect();
    closed.sort_unstable();
    closed.chunk_by(|a, b| a.0 == b.0).map(|shell| shell.iter().map(|member| member.1).collect()).collect()
}

impl SoftBody {
    fn rest_faces<'a>(&'a self, elements: &'a [u32]) -> impl Iterator<Item = [Vector; DIM]> + 'a {
        let corner = |particle: u32| self.particles[particle as usize].original_rest;
        elements.iter().map(move |&element| self.boundary[element as usize].map(corner))
    }

    /// Works out `closed_pieces` from the boundary and the original rest positions.
    pub fn find_closed_pieces(&mut self) {
        let (mut solids, mut hollows) = (Vec::new(), Vec::new());
        for elements in closed_shells(&self.boundary) {
            let bounds = bounds_of(self.rest_faces(&elements).flatten());
            let rest_volume = enclosed_volume(self.rest_faces(&elements));
            // A crack inside a solid is a cavity whose volume is only rounding error.
            let noise = (0..DIM).fold(8.0 * Real::EPSILON, |noise, _| noise * bounds.extents().max_element());
            let list = if rest_volume > noise { &mut solids } else { &mut hollows };
            list.push((ClosedPiece { elements, rest_volume }, bounds));
        }

        let mut joined = Sets::new(if hollows.is_empty() { 0 } else { self.particles.len() });
        if !hollows.is_empty() {
            for Cell { particles, .. } in &self.cells {
                particles[1..].iter().for_each(|&other| joined.join(particles[0], other));
            }
        }
        let mut part_of = |piece: &ClosedPiece| joined.find(self.boundary[piece.elements[0] as usize][0]);
        let mut owner_of = |(hollow, inner): &(ClosedPiece, Aabb)| {
            let point = self.rest_faces(&hollow.elements[..1]).flatten().sum::<Vector>() / DIM as Real;
            let around = solids.iter().enumerate().filter(|(_, (solid, outer))| {
                outer.contains(inner)
                    && (part_of(solid) == part_of(hollow)
                        || encloses(self.rest_faces(&solid.elements), point))
            });
            around.min_by(|a, b| a.1.0.rest_volume.total_cmp(&b.1.0.rest_volume)).map(|(index, _)| index)
        };
        let owners: Vec<_> = hollows.iter().map(&mut owner_of).collect();

        self.closed_pieces = solids.into_iter().map(|(piece, _)| piece).collect();
        for ((hollow, _), owner) in hollows.into_iter().zip(owners) {
            if let Some(owner) = owner {
                self.closed_pieces[owner].elements.extend(hollow.elements);
                self.closed_pieces[owner].rest_volume += hollow.rest_volume;
            } else {
                self.closed_pieces.push(hollow);
            }
        }
    }

    /// Of the closed pieces, as they now lie.
    pub fn volume(&self) -> Real {
        let corner = |particle: u32| self.particles[particle as usize].position;
        self.closed_pieces.iter().fold(0.0, |sum, piece| {
            sum + enclosed_volume(
                piece.elements.iter().map(|&element| self.boundary[element as usize].map(corner)),
            )
        })
    }

    pub fn rest_volume(&self) -> Real {
        self.closed_pieces.iter().fold(0.0, |sum, piece| sum + piece.rest_volume)
    }

    /// Pins included.
    pub fn mass(&self) -> Real {
        rounded(self.particles.iter().map(|particle| wide(particle.mass)).sum())
    }

    /// Pins included.
    pub fn center_of_mass(&self) -> Vector {
        let (mut mass, mut moment) = (0.0, [0.0; DIM]);
        for particle in &self.particles {
            mass += wide(particle.mass);
            for (sum, coordinate) in moment.iter_mut().zip(particle.position.to_array()) {
                *sum += wide(particle.mass) * wide(coordinate);
            }
        }
        Vector::from_array(moment.map(|sum| rounded(sum / mass)))
    }
}
