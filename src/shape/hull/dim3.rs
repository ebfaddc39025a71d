//! Convex polyhedra.

use std::collections::{BTreeMap, BTreeSet};

use super::exact::Failure;
use super::faces::{area_vector, merge_triangles};
use super::{CloudFrame, CoplanarTolerance, FINE_GRID_STEPS, Hull, Plane, farthest, mean};
use crate::error::{Error, Result};
use crate::math::{Extremes, MassProperties, Real, Vector};
use crate::shape::solid::Moments;

/// `faces[0]` runs along the edge from `vertices[0]` to `vertices[1]`, and `faces[1]` runs back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub vertices: [u16; 2],
    pub faces: [u16; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Topology {
    /// Where each face's loop starts in `corners`, and where the last one ends.
    starts: Box<[u32]>,
    corners: Box<[u16]>,
    edges: Box<[Edge]>,
}

/// Keeps every vertex, face and edge number within 16 bits.
const MAX_VERTICES: usize = 20_000;

impl Hull {
    /// The smallest convex polyhedron around the points.
    pub fn from_points(points: &[Vector]) -> Result<Self> {
        let frame = CloudFrame::of(points)?;
        // Points that share a cell of a fine grid count as one.
        let cell = |p: Vector| frame.on_grid(p, 1.0e4);
        let cells: BTreeMap<_, Vector> = points.iter().rev().map(|&p| (cell(p), p)).collect();
        let points: Vec<Vector> = cells.into_values().collect();
        // Rounding tilts the slivers among nearly coplanar points, so that they may not merge into valid faces. A
        // coarser grid leaves fewer slivers.
        for steps in [FINE_GRID_STEPS, 1.0e6, 3.0e5, 1.0e5, 3.0e4, 1.0e4, 3.0e3, 1.0e3] {
            let triangles = match frame.facets(&points, steps, 4 * MAX_VERTICES) {
                Err(Failure::TooManyFacets) => return Err(too_many_corners()),
                outcome => outcome.unwrap_or_default(),
            };
            let CoplanarTolerance { min, max } = frame.tolerance();
            let tolerance = CoplanarTolerance { min: min.greater(2.0 * frame.thinnest / steps), max };
            let slack = 10.0 * min + max + 4.0 / (steps * frame.axes[0].length());
            let used: BTreeSet<u32> = triangles.iter().flatten().copied().collect();
            let used: Vec<Vector> = used.into_iter().map(|i| points[i as usize]).collect();
            match Self::from_triangles(&points, &triangles, tolerance) {
                Ok(hull) if hull.encloses(&used, slack) => return Ok(hull),
                Err(error) if error == too_many_corners() => return Err(error),
                _ => {}
            }
        }
        Err(Error::invalid("vertices", "are too degenerate to have a convex hull"))
    }

    /// The polyhedron with this surface. One that is open, inside out or dented gives the hull of its
    /// vertices.
    pub fn from_convex_mesh(vertices: &[Vector], triangles: &[[u32; 3]]) -> Result<Self> {
        if triangles.is_empty() {
            return Err(Error::invalid("indices", "must hold at least one triangle"));
        }
        check_indices(triangles.as_flattened(), vertices.len())?;
        let tolerance = CloudFrame::of(vertices)?.tolerance();
        match Self::from_triangles(vertices, triangles, tolerance) {
            Ok(hull) if hull.encloses(&hull.vertices, 10.0 * tolerance.min + tolerance.max) => Ok(hull),
            _ => {
                let used: Vec<Vector> = triangles.iter().flatten().map(|&i| vertices[i as usize]).collect();
                Self::from_points(&used)
            }
        }
    }

    fn from_triangles(
        points: &[Vector],
        triangles: &[[u32; 3]],
        tolerance: CoplanarTolerance,
    ) -> Result<Self> {
        let mut loops = merge_triangles(points, triangles, tolerance).ok_or_else(not_closed)?;
        let mut vertices = Vec::new();
        let mut numbers = vec![None; points.len()];
        for corner in loops.iter_mut().flatten() {
            let old = *corner as usize;
            *corner = *numbers[old].get_or_insert_with(|| {
                vertices.push(points[old]);
                vertices.len() as u32 - 1
            });
        }
        Self::from_records(vertices, &loops)
    }

    fn encloses(&self, points: &[Vector], slack: Real) -> bool {
        self.planes.iter().all(|plane| farthest(points, plane.normal).1 <= plane.offset + slack)
    }

    /// Rebuilds a hull from its [`Self::vertices`] and [`Self::face_loops`].
    pub fn from_records(vertices: Vec<Vector>, face_loops: &[Vec<u32>]) -> Result<Self> {
        CloudFrame::of(&vertices)?;
        if vertices.len() > MAX_VERTICES || face_loops.len() > 2 * MAX_VERTICES {
            return Err(too_many_corners());
        }
        let center = mean(&vertices);
        let (mut starts, mut corners, mut planes) = (vec![0], Vec::new(), Vec::new());
        let mut half_edges = Vec::with_capacity(face_loops.iter().map(Vec::len).sum());
        for (face, ring) in face_loops.iter().enumerate() {
            check_indices(ring, vertices.len())?;
            let normal = area_vector(&vertices, ring).try_normalize().ok_or_else(not_closed)?;
            let offset =
                ring.iter().map(|&i| normal.dot(vertices[i as usize])).fold(Real::MIN, Real::greater);
            if normal.dot(center) >= offset {
                return Err(not_closed());
            }
            planes.push(Plane { normal, offset });
            for (i, &from) in ring.iter().enumerate() {
                half_edges.push(([from as u16, ring[(i + 1) % ring.len()] as u16], face as u16));
                corners.push(from as u16);
            }
            starts.push(corners.len() as u32);
        }
        let edges = pair_half_edges(&half_edges, vertices.len()).ok_or_else(not_closed)?;
        if vertices.len() + planes.len() != edges.len() + 2 {
            return Err(not_closed());
        }
        let topology = Topology { starts: starts.into(), corners: corners.into(), edges: edges.into() };
        Ok(Self::new(vertices.into(), planes.into(), topology, center))
    }

    /// The vertices of a face, counter-clockwise seen from outside.
    #[inline]
    pub fn face(&self, face: usize) -> &[u16] {
        let Topology { starts, corners, .. } = &self.topology;
        &corners[starts[face] as usize..starts[face + 1] as usize]
    }

    #[inline]
    pub fn edges(&self) -> &[Edge] {
        &self.topology.edges
    }

    pub fn face_loops(&self) -> Vec<Vec<u32>> {
        (0..self.planes.len()).map(|face| self.face(face).iter().map(|&i| i.into()).collect()).collect()
    }

    /// The surface, with each face cut into a fan.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        (0..self.planes.len())
            .map(|face| self.face(face))
            .flat_map(|ring| ring[1..].windows(2).map(|pair| [ring[0], pair[0], pair[1]].map(u32::from)))
    }

    pub fn mass_properties(&self, density: Real) -> MassProperties {
        let surface = self.triangles().map(|triangle| triangle.map(|i| self.vertices[i as usize]));
        Moments::of(self.center, surface).mass_properties(self.center, density)
    }
}

/// The edges in the order of their vertices, from each half-edge's ends and face. `None` unless each has one twin.
fn pair_half_edges(half_edges: &[([u16; 2], u16)], vertex_count: usize) -> Option<Vec<Edge>> {
    // A counting sort by the first vertex.
    let mut starts = vec![0; vertex_count + 1];
    half_edges.iter().for_each(|&([from, _], _)| starts[usize::from(from)] += 1);
    (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
    let mut outgoing = vec![(0, 0); half_edges.len()];
    for &([from, to], face) in half_edges {
        starts[usize::from(from)] -= 1;
        outgoing[starts[usize::from(from)]] = (to, face);
    }
    starts.windows(2).for_each(|range| outgoing[range[0]..range[1]].sort_unstable());
    let leaving = |vertex: u16| &outgoing[starts[usize::from(vertex)]..starts[usize::from(vertex) + 1]];
    let mut edges = Vec::with_capacity(half_edges.len() / 2);
    for from in 0..vertex_count as u16 {
        leaving(from).is_sorted_by(|a, b| a.0 < b.0).then_some(())?;
        for &(to, face) in leaving(from) {
            let twin = leaving(to)[leaving(to).binary_search_by_key(&from, |back| back.0).ok()?].1;
            if from < to {
                edges.push(Edge { vertices: [from, to], faces: [face, twin] });
            }
        }
    }
    Some(edges)
}

fn too_many_corners() -> Error {
    Error::invalid("vertices", format_args!("must have a hull of at most {MAX_VERTICES} corners"))
}

fn not_closed() -> Error {
    Error::invalid("indices", "must describe a closed convex surface")
}

fn check_indices(indices: &[u32], count: usize) -> Result<()> {
    match indices.iter().find(|&&index| index as usize >= count) {
        Some(index) => Err(Error::invalid("indices", format_args!("must be below {count}, got {index}"))),
        None => Ok(()),
    }
}
