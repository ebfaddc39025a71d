//! From a generator's particles and lists of indices to a soft body at rest.

use super::topology::{cell_shape, remove_repeats, sorted, unshared_faces};
use super::{CELL_LEN, Cell, CellModel, Dihedral, Edge, Particle, SoftBody, SoftSettings, dihedral_angle};
use crate::collider::ColliderDesc;
use crate::error::{Error, Result};
use crate::math::{DIM, Real, Vector};
use crate::memory;

pub const MAX_PARTICLES: usize = 1 << 20;
/// Of each kind. Structural and bend edges count together.
pub const MAX_ELEMENTS: usize = 1 << 22;

/// A soft body that is ready for insertion.
pub struct BuiltSoftBody {
    /// It has no clusters yet.
    pub body: SoftBody,
    /// Vertices in the world's frame, and elements. Only a body with cells has one.
    pub skin: Option<(Vec<Vector>, Vec<[u32; DIM]>)>,
    pub skin_collides: bool,
    pub matches_shape: bool,
    pub is_oriented: bool,
    pub has_self_contacts: bool,
    /// What its mesh's collider is copied from. `None` if collisions are off.
    pub collider: Option<ColliderDesc>,
}

/// A body whose rest shape is not fixed yet.
#[derive(Default)]
pub struct Draft {
    pub positions: Vec<Vector>,
    pub masses: Vec<Real>,
    pub pinned: Vec<u32>,
    pub edges: Vec<Edge>,
    pub bends: Vec<Edge>,
    pub dihedrals: Vec<[u32; 4]>,
    pub cells: Vec<[u32; CELL_LEN]>,
    pub boundary: Vec<[u32; DIM]>,
    pub wire: Vec<[u32; 2]>,
    /// The generator's choices.
    pub particle_radius: Real,
    pub matches_shape: bool,
    /// If the particles are a mesh's vertices: for each, the first one in the same place.
    pub welded: Vec<u32>,
}

/// Refuses a body that is past the limits, naming the field that made it so.
pub(super) fn check_size(argument: &'static str, particles: usize, elements: usize) -> Result<()> {
    if particles > MAX_PARTICLES {
        Err(Error::invalid(argument, format_args!("gives more than {MAX_PARTICLES} particles")))
    } else if elements > MAX_ELEMENTS {
        Err(Error::invalid(argument, format_args!("gives more than {MAX_ELEMENTS} elements of one kind")))
    } else {
        Ok(())
    }
}

/// As [`check_size`], and asks for the memory to generate a draft with at most `elements` of each kind.
pub(super) fn admit_draft(argument: &'static str, particles: usize, elements: usize) -> Result<()> {
    check_size(argument, particles, elements)?;
    memory::admit_all([(particles, 4 * size_of::<Vector>()), (elements, 3 * size_of::<Edge>())])
}

/// Edges of the body's material, whose lengths are still to be measured.
pub fn edges_between(pairs: impl IntoIterator<Item = [u32; 2]>) -> Vec<Edge> {
    pairs.into_iter().map(|particles| Edge { particles, tear_resistance: 1.0, ..Edge::default() }).collect()
}

/// Refuses an element of the array `name` that has an index of `count` or more.
pub fn check_indices<const N: usize>(name: &'static str, elements: &[[u32; N]], count: usize) -> Result<()> {
    for (place, element) in elements.iter().enumerate() {
        if let Some(index) = element.iter().find(|&&index| index as usize >= count) {
            let problem = format_args!("has the index {index}, which must be below {count}");
            return Err(Error::invalid(name, problem).element(name, place));
        }
    }
    Ok(())
}

pub(super) fn has_repeated_corner<const N: usize>(element: &[u32; N]) -> bool {
    (1..N).any(|corner| element[..corner].contains(&element[corner]))
}

/// The determinant of a cell's shape, which has the sign of its volume.
pub(super) fn orientation(positions: &[Vector], cell: [u32; CELL_LEN]) -> Real {
    cell_shape(cell.map(|corner| positions[corner as usize])).determinant()
}

impl Draft {
    fn for_each_corner(&mut self, visit: impl FnMut(&mut u32)) {
        (self.edges.iter_mut().chain(&mut self.bends).flat_map(|edge| &mut edge.particles))
            .chain(self.dihedrals.as_flattened_mut())
            .chain(self.cells.as_flattened_mut())
            .chain(self.boundary.as_flattened_mut())
            .chain(self.wire.as_flattened_mut())
            .for_each(visit);
    }

    fn check_size(&self, argument: &'static str) -> Result<()> {
        let edges = self.edges.len() + self.bends.len();
        let others = [self.dihedrals.len(), self.cells.len(), self.boundary.len(), self.wire.len()];
        check_size(argument, self.positions.len(), others.into_iter().fold(edges, usize::max))
    }

    /// Checks the elements of the array `name`, and moves their corners to the vertices that those were welded to.
    pub fn adopt<const N: usize>(
        &self,
        name: &'static str,
        mut elements: Vec<[u32; N]>,
    ) -> Result<Vec<[u32; N]>> {
        check_indices(name, &elements, self.positions.len())?;
        if !self.welded.is_empty() {
            elements.as_flattened_mut().iter_mut().for_each(|corner| *corner = self.welded[*corner as usize]);
        }
        match elements.iter().position(has_repeated_corner) {
            Some(place) => Err(Error::invalid(name, "has the same particle twice").element(name, place)),
            None => Ok(elements),
        }
    }

    /// As `adopt`, for a boundary, which may have elements that are repeated or have collapsed.
    pub fn set_boundary(&mut self, mut elements: Vec<[u32; DIM]>) -> Result<()> {
        check_indices("surface", &elements, self.positions.len())?;
        elements.retain(|element| !has_repeated_corner(element));
        remove_repeats(&mut elements);
        self.adopt("surface", elements).map(|elements| self.boundary = elements)
    }

    /// Drops a mesh's vertices that are in no element. The others close up.
    pub fn drop_unused_vertices(&mut self) {
        if std::mem::take(&mut self.welded).is_empty() {
            return;
        }
        let mut places = vec![None; self.positions.len()];
        self.for_each_corner(|corner| places[*corner as usize] = Some(0));
        let mut kept = 0;
        for (old, place) in places.iter_mut().enumerate().filter(|(_, place)| place.is_some()) {
            (self.positions[kept], self.masses[kept]) = (self.positions[old], self.masses[old]);
            *place = Some(kept as u32);
            kept += 1;
        }
        self.positions.truncate(kept);
        self.masses.truncate(kept);
        self.pinned = self.pinned.iter().filter_map(|&pin| places[pin as usize]).collect();
        self.for_each_corner(|corner| *corner = places[*corner as usize].unwrap_or(0));
    }

    /// Lets the cells stand in for the boundary and the structural edges, if those are missing.
    pub fn complete_from_cells(&mut self, model: CellModel) -> Result<()> {
        const PAIRS: usize = CELL_LEN * DIM / 2;
        let supplies_edges = self.edges.is_empty() && model == CellModel::Volume;
        if supplies_edges {
            // Euler's formula gives about this many edges or more, long before they could be counted.
            check_size("cells", 0, self.cells.len() + self.positions.len())?;
        }
        memory::admit_each(self.cells.len(), PAIRS * (24 + size_of::<Edge>()))?;
        let upright = |cell: usize| upright(&self.positions, self.cells[cell]);
        if self.boundary.is_empty() {
            self.boundary = unshared_faces(self.cells.len(), upright);
        }
        if supplies_edges {
            let mut pairs = Vec::with_capacity(self.cells.len() * PAIRS);
            for cell in (0..self.cells.len()).map(upright) {
                for first in 0..DIM {
                    pairs.extend(cell[first + 1..].iter().map(|&second| sorted([cell[first], second])));
                }
            }
            remove_repeats(&mut pairs);
            self.edges = edges_between(pairs);
        }
        self.check_size("cells")
    }

    /// Counts the structural edges first.
    pub fn edge_mut(&mut self, index: u32) -> Result<&mut Edge> {
        let count = self.edges.len() + self.bends.len();
        self.edges.iter_mut().chain(&mut self.bends).nth(index as usize).ok_or_else(|| {
            Error::invalid("edge", format_args!("has the index {index}, which must be below {count}"))
        })
    }

    pub fn append(&mut self, mut piece: Self) -> Result<()> {
        fn extend<T>(list: &mut Vec<T>, more: Vec<T>) -> Result<()> {
            memory::Reserve::reserve_for(list, list.len() + more.len()).map(|()| list.extend(more))
        }
        let offset = self.positions.len() as u32;
        piece.for_each_corner(|corner| *corner += offset);
        piece.pinned.iter_mut().for_each(|pin| *pin += offset);
        extend(&mut self.positions, piece.positions)?;
        extend(&mut self.masses, piece.masses)?;
        extend(&mut self.pinned, piece.pinned)?;
        extend(&mut self.edges, piece.edges)?;
        extend(&mut self.bends, piece.bends)?;
        extend(&mut self.dihedrals, piece.dihedrals)?;
        extend(&mut self.cells, piece.cells)?;
        extend(&mut self.boundary, piece.boundary)?;
        extend(&mut self.wire, piece.wire)?;
        self.check_size("appended")
    }

    pub fn add_edges(&mut self, pairs: Vec<[u32; 2]>) -> Result<()> {
        memory::admit_each(self.edges.len() + 2 * pairs.len(), 2 * size_of::<Edge>())?;
        let edges = edges_between(self.adopt("addedEdges", pairs)?);
        self.edges.extend(edges);
        self.check_size("addedEdges")
    }

    /// Refuses a rest shape that cannot be measured.
    pub fn check_shape(&self) -> Result<()> {
        if let Some(place) = self.positions.iter().position(|position| !position.length_squared().is_finite())
        {
            return Err(Error::invalid("positions", "is too far from the origin").element("positions", place));
        }
        match self.cells.iter().position(|&cell| !orientation(&self.positions, cell).is_normal()) {
            Some(place) => {
                Err(Error::invalid("cells", "must have a finite volume above 0").element("cells", place))
            }
            None => Ok(()),
        }
    }

    /// Takes the present shape as the rest shape.
    pub fn into_body(self, settings: SoftSettings) -> Result<SoftBody> {
        let Self { positions, masses, mut edges, bends, boundary, wire, .. } = self;
        memory::admit(
            positions.len() * (size_of::<Particle>() + 4)
                + (edges.len() + bends.len()) * size_of::<Edge>()
                + self.dihedrals.len() * size_of::<Dihedral>()
                + self.cells.len() * size_of::<Cell>()
                + boundary.len() * 96,
        )?;
        let at = |particle: u32| positions[particle as usize];

        let particle = |(&position, mass)| Particle {
            position,
            rest: position,
            original_rest: position,
            mass,
            ..Particle::default()
        };
        let mut particles: Vec<_> = positions.iter().zip(masses).map(particle).collect();
        self.pinned.iter().for_each(|&pin| particles[pin as usize].is_pinned = true);
        for &corner in boundary.as_flattened().iter().chain(wire.as_flattened()) {
            particles[corner as usize].is_exposed = true;
        }

        let structural_edges = edges.len();
        edges.reserve_exact(bends.len());
        edges.extend(bends);
        edges.shrink_to_fit();
        for edge in &mut edges {
            edge.rest_length = at(edge.particles[0]).distance(at(edge.particles[1]));
            edge.original_length = edge.rest_length;
        }

        let dihedral = |&particles: &[u32; 4]| {
            let angle =
                Some(dihedral_angle(particles.map(at))).filter(|angle| angle.is_finite()).unwrap_or(0.0);
            Dihedral { particles, rest_angle: angle, original_angle: angle }
        };
        let cell = |&corners: &[u32; CELL_LEN]| {
            let particles = upright(&positions, corners);
            let rest = cell_shape(particles.map(at));
            Cell {
                particles,
                rest,
                original: rest,
                stiffness_scale: 1.0,
                tear_resistance: 1.0,
                ..Cell::default()
            }
        };
        let mut body = SoftBody {
            particles,
            edges,
            structural_edges,
            dihedrals: self.dihedrals.iter().map(dihedral).collect(),
            cells: self.cells.iter().map(cell).collect(),
            boundary,
            wire,
            settings,
            enabled: true,
            ..SoftBody::default()
        };
        body.find_closed_pieces();
        Ok(body)
    }
}

/// The cell with its corners in an order that gives it a positive volume.
pub(super) fn upright(positions: &[Vector], mut cell: [u32; CELL_LEN]) -> [u32; CELL_LEN] {
    if orientation(positions, cell) < 0.0 {
        cell.swap(1, 2);
    }
    cell
}
