//! Binding a mesh's vertices to particles or to cells.

use std::array;

use super::{Binding, CELL_LEN, Cell, Particle, SoftMesh, is_closed};
use crate::arena::NO_SLOT;
use crate::bvh::Bvh;
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Matrix, Pose, Real, Vector};
use crate::shape::{Core, separation};

/// How the vertices of a deformable collider find what they follow.
#[derive(Clone, Copy, Debug)]
pub enum BindingRule<'a> {
    /// Each vertex follows its nearest cell.
    Skinned,
    /// A particle for each vertex.
    Direct(&'a [u32]),
    /// Each vertex follows the nearest particle within this distance.
    ByPosition(Real),
}

impl BindingRule<'_> {
    /// Binds points in the world's frame to `members`, a sorted set of particles, as they now lie. Errors name the
    /// field as the C struct does.
    pub fn bind(
        self,
        points: &[Vector],
        particles: &[Particle],
        cells: &[Cell],
        members: &[u32],
    ) -> Result<Vec<Binding>> {
        let is_member = |particle: &u32| members.binary_search(particle).is_ok();
        match self {
            Self::Skinned => {
                let inside = cells.iter().filter(|cell| cell.particles.iter().all(is_member));
                bind_to_cells(points, particles, inside).ok_or_else(|| {
                    Error::invalid(
                        "kind",
                        "is SKINNED, but no cell with some volume lies wholly in the cluster",
                    )
                })
            }
            Self::Direct(chosen) if chosen.len() != points.len() => Err(Error::invalid(
                "particles",
                format_args!("must have one for each of the {} vertices, got {}", points.len(), chosen.len()),
            )),
            Self::Direct(chosen) => match chosen.iter().find(|particle| !is_member(particle)) {
                Some(stranger) => Err(Error::invalid(
                    "particles",
                    format_args!("has {stranger}, which is not in the cluster"),
                )),
                None => Ok(chosen.iter().map(|&particle| Binding::direct(particle)).collect()),
            },
            Self::ByPosition(epsilon) => bind_by_position(points, particles, members, epsilon),
        }
    }
}

fn bind_by_position(
    points: &[Vector],
    particles: &[Particle],
    members: &[u32],
    epsilon: Real,
) -> Result<Vec<Binding>> {
    let place = |particle: u32| particles[particle as usize].position;
    let finite = members.iter().filter(|&&member| place(member).is_finite());
    let bvh = Bvh::build(finite.map(|&member| (member, Aabb::new(place(member), place(member)), ())));
    let bind = |(vertex, &point): (usize, &Vector)| {
        // The point has been through the proxy's frame, and so has been rounded.
        let mut best = (epsilon + 4.0 * Real::EPSILON * point.abs().max_element(), NO_SLOT);
        let limit = best.0;
        let visit = |particle: u32, limit: Real| {
            let found = (place(particle).distance(point), particle);
            if found < best {
                best = found;
            }
            limit.lesser(best.0 * (1.0 + 4.0 * Real::EPSILON))
        };
        bvh.nearest(point, limit, |()| true, visit);
        (best.1 != NO_SLOT).then(|| Binding::direct(best.1)).ok_or_else(|| {
            Error::invalid(
                "epsilon",
                format_args!("({epsilon}) reaches no particle of the cluster from vertex {vertex}"),
            )
        })
    };
    points.iter().enumerate().map(bind).collect()
}

/// Gives each point its barycentric weights in the nearest of the cells, as they now lie. `None` if all are flat.
pub fn bind_to_cells<'a>(
    points: &[Vector],
    particles: &[Particle],
    cells: impl Iterator<Item = &'a Cell>,
) -> Option<Vec<Binding>> {
    let cells: Vec<_> = cells.filter_map(|cell| Simplex::new(cell, particles)).collect();
    let bvh = Bvh::build((0..).zip(&cells).map(|(index, cell)| (index, cell.bounds(), ())));
    let bind = |&point: &Vector| {
        // Of cells that are equally near, the one that extrapolates least wins, and then the first.
        let mut best = (Real::MAX, Real::MAX, NO_SLOT);
        let visit = |index: u32, limit: Real| {
            let cell = &cells[index as usize];
            let excess = -cell.weights(point).into_iter().fold(Real::MAX, Real::lesser);
            let found = (if excess > 0.0 { cell.distance_to_faces(point) } else { 0.0 }, excess, index);
            if found < best {
                best = found;
            }
            limit.lesser(best.0 * 1.001)
        };
        bvh.nearest(point, Real::MAX, |()| true, visit);
        let cell = cells.get(best.2 as usize)?;
        let weights = cell.weights(point);
        weights
            .iter()
            .all(|weight| weight.is_finite())
            .then_some(Binding { particles: cell.particles, weights })
    };
    points.iter().map(bind).collect()
}

/// A cell as it now lies.
struct Simplex {
    particles: [u32; CELL_LEN],
    corners: [Vector; CELL_LEN],
    /// Takes an offset from the first corner to the weights of the others.
    inverse: Matrix,
}

impl Simplex {
    fn new(cell: &Cell, particles: &[Particle]) -> Option<Self> {
        let corners = cell.particles.map(|particle| particles[particle as usize].position);
        let sides: [Vector; DIM] = array::from_fn(|side| corners[side + 1] - corners[0]);
        let matrix = Matrix::from_cols_array_2d(&sides.map(|side| side.to_array()));
        let upright: Real = sides.iter().map(|side| side.length()).product();
        let has_volume = matrix.determinant().abs() > 16.0 * Real::EPSILON * upright;
        has_volume.then(|| Self { particles: cell.particles, corners, inverse: matrix.inverse() })
    }

    fn bounds(&self) -> Aabb {
        let grow =
            |bounds: Aabb, &corner: &Vector| Aabb::new(bounds.mins.min(corner), bounds.maxs.max(corner));
        let bounds = self.corners.iter().fold(Aabb::new_invalid(), grow);
        bounds.loosened(8.0 * Real::EPSILON * bounds.mins.abs().max(bounds.maxs.abs()).max_element())
    }

    fn weights(&self, point: Vector) -> [Real; CELL_LEN] {
        let others = self.inverse * (point - self.corners[0]);
        array::from_fn(|corner| if corner == 0 { 1.0 - others.element_sum() } else { others[corner - 1] })
    }

    /// For a point outside. Only the faces that it lies beyond can be nearest.
    fn distance_to_faces(&self, point: Vector) -> Real {
        let weights = self.weights(point);
        let distance = |opposite: usize| {
            let corner = |place: usize| self.corners[(opposite + 1 + place) % CELL_LEN] - point;
            let face = if DIM == 2 {
                Core::Segment(array::from_fn(corner))
            } else {
                Core::Triangle(array::from_fn(corner))
            };
            separation(&face.into(), &Core::Point.into(), &Pose::IDENTITY).point1.length()
        };
        (0..CELL_LEN).filter(|&corner| weights[corner] < 0.0).map(distance).fold(Real::MAX, Real::lesser)
    }
}

impl SoftMesh {
    /// A two-sided mesh without a collider.
    pub fn bound(vertices: Vec<Binding>, indices: Vec<u32>, arity: usize, is_skinned: bool) -> Self {
        let mut mesh = Self { vertices, indices, arity, is_skinned, collider: NO_SLOT, ..Self::default() };
        mesh.note_topology();
        mesh
    }

    /// As `bound`, for elements that are made of particles. Its vertices are the ones that they use, in ascending order.
    pub fn of_particles(elements: &[u32], arity: usize) -> Self {
        let mut used = elements.to_vec();
        used.sort_unstable();
        used.dedup();
        let indices = elements.iter().map(|particle| used.partition_point(|other| other < particle) as u32);
        Self::bound(
            used.iter().map(|&particle| Binding::direct(particle)).collect(),
            indices.collect(),
            arity,
            false,
        )
    }

    /// Call after a change of `vertices` or `indices`. A wire encloses nothing, even if it is a loop.
    pub fn note_topology(&mut self) {
        self.is_closed =
            self.arity == DIM && !self.indices.is_empty() && is_closed(&self.indices, self.arity);
        self.features.take();
    }

    /// Whether a closed mesh's elements face into what they enclose, in the original rest shape.
    pub fn faces_inwards(&self, particles: &[Particle]) -> bool {
        let place = |vertex: u32| {
            self.vertices[vertex as usize].blend(|index| particles[index as usize].original_rest)
        };
        let Some(apex) = self.indices.first().map(|&vertex| place(vertex)) else { return false };
        let cone = |element: &[u32; DIM]| {
            Matrix::from_cols_array_2d(&element.map(|vertex| (place(vertex) - apex).to_array())).determinant()
        };
        self.indices.as_chunks().0.iter().map(cone).sum::<Real>() < 0.0
    }
}
