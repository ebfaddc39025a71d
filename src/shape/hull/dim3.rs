//! Convex polyhedra.

use std::collections::BTreeMap;

use super::faces::{area_vector, merge_triangles};
use super::{Hull, Plane, Spread, farthest, mean};
use crate::error::{Error, Result};
use crate::math::{Extremes, MassProperties, Real, Vector, parry};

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
        let spread = Spread::of(points)?;
        // Points that share a cell of a fine grid count as one.
        let cell = |p: Vector| (spread.normalized(p) * 1.0e4).round().to_array().map(|x| x as i32);
        let cells: BTreeMap<_, Vector> = points.iter().rev().map(|&p| (cell(p), p)).collect();
        let points: Vec<Vector> = cells.into_values().collect();
        // Rounding can tangle the hull of many coplanar points. Shaking them breaks the ties (the joggle
        // of Barber, Dobkin and Huhdanpaa's Qhull); the faces are then merged on the true positions.
        let mut failure = Error::invalid("vertices", "are too degenerate to have a convex hull");
        for shake in [0.0, 1.0e-6, 3.0e-6, 1.0e-5, 3.0e-5, 1.0e-4, 3.0e-4, 1.0e-3] {
            let Some(triangles) = hull_triangles(&points, &spread, shake) else { continue };
            let flatness = spread.flatness().greater(2.0 * shake * spread.thinnest);
            let slack = 10.0 * spread.flatness() + 4.0 * shake / spread.axes[0].length();
            match Self::from_triangles(&points, &triangles, flatness) {
                Ok(hull) if hull.encloses(&points, slack) => return Ok(hull),
                Err(error) if triangles.len() > MAX_VERTICES => failure = error,
                _ => {}
            }
        }
        Err(failure)
    }

    /// The polyhedron with this surface. One that is open, inside out or dented gives the hull of its
    /// vertices.
    pub fn from_convex_mesh(vertices: &[Vector], triangles: &[[u32; 3]]) -> Result<Self> {
        if triangles.is_empty() {
            return Err(Error::invalid("indices", "must hold at least one triangle"));
        }
        check_indices(triangles.as_flattened(), vertices.len())?;
        let flatness = Spread::of(vertices)?.flatness();
        match Self::from_triangles(vertices, triangles, flatness) {
            Ok(hull) if hull.encloses(&hull.vertices, 10.0 * flatness) => Ok(hull),
            _ => {
                let used: Vec<Vector> = triangles.iter().flatten().map(|&i| vertices[i as usize]).collect();
                Self::from_points(&used)
            }
        }
    }

    fn from_triangles(points: &[Vector], triangles: &[[u32; 3]], flatness: Real) -> Result<Self> {
        let mut loops = merge_triangles(points, triangles, flatness).ok_or_else(not_closed)?;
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
        Spread::of(&vertices)?;
        if vertices.len() > MAX_VERTICES || face_loops.len() > 2 * MAX_VERTICES {
            let problem = format!("must have a hull of at most {MAX_VERTICES} corners");
            return Err(Error::invalid("vertices", problem));
        }
        let center = mean(&vertices);
        let (mut starts, mut corners, mut planes) = (vec![0], Vec::new(), Vec::new());
        let mut owners = BTreeMap::new();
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
                if owners.insert([from as u16, ring[(i + 1) % ring.len()] as u16], face as u16).is_some() {
                    return Err(not_closed());
                }
                corners.push(from as u16);
            }
            starts.push(corners.len() as u32);
        }
        let mut edges = Vec::new();
        for (&[from, to], &face) in &owners {
            let &twin = owners.get(&[to, from]).ok_or_else(not_closed)?;
            if from < to {
                edges.push(Edge { vertices: [from, to], faces: [face, twin] });
            }
        }
        if vertices.len() + planes.len() != edges.len() + 2 {
            return Err(not_closed());
        }
        let topology = Topology { starts: starts.into(), corners: corners.into(), edges: edges.into() };
        Ok(Self { vertices: vertices.into(), planes: planes.into(), topology, center })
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
        // Centred, so that a hull far from its origin loses no digits.
        let centered: Vec<Vector> = self.vertices.iter().map(|&v| v - self.center).collect();
        let triangles: Vec<[u32; 3]> = self.triangles().collect();
        let mut properties = MassProperties::from_convex_polyhedron(density, &centered, &triangles);
        properties.local_com += self.center;
        properties
    }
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

/// parry's hull of the points, each moved by up to `shake` of the cloud's width.
fn hull_triangles(points: &[Vector], spread: &Spread, shake: Real) -> Option<Vec<[u32; 3]>> {
    let mut state = (shake * 1e9) as u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as Real / (1 << 23) as Real - 1.0
    };
    let shaken: Vec<Vector> = points
        .iter()
        .map(|&p| spread.normalized(p) + Vector::new(random(), random(), random()) * shake)
        .collect();
    // parry asserts that its facets stay linked, which no check of the input can promise.
    let (corners, triangles) =
        std::panic::catch_unwind(|| parry::transformation::try_convex_hull(&shaken)).ok()?.ok()?;
    let key = |point: &Vector| point.to_array().map(Real::to_bits);
    let numbers: BTreeMap<_, u32> = shaken.iter().map(key).zip(0..).collect();
    let numbers: Vec<u32> = corners.iter().map(|c| numbers.get(&key(c)).copied()).collect::<Option<_>>()?;
    Some(triangles.iter().map(|triangle| triangle.map(|i| numbers[i as usize])).collect())
}
