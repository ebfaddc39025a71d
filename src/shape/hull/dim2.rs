//! Convex polygons.

use std::collections::{BTreeMap, VecDeque};
use std::iter;

use super::{CloudFrame, CoplanarTolerance, FINE_GRID_STEPS, Hull, Plane, mean};
use crate::error::{Error, Result};
use crate::math::{MassProperties, Real, Vector};

/// A polygon needs no topology beyond the order of its vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Topology;

impl Hull {
    /// The smallest convex polygon around the points.
    pub fn from_points(points: &[Vector]) -> Result<Self> {
        let frame = CloudFrame::of(points)?;
        let sides = frame.facets(points, FINE_GRID_STEPS, usize::MAX);
        let sides = sides.map_err(|_| Error::invalid("vertices", "must not all lie on one line"))?;
        let next: BTreeMap<u32, u32> = sides.iter().map(|&[from, to]| (from, to)).collect();
        let corners = iter::successors(next.keys().next(), |corner| next.get(corner));
        let mut ring: Vec<Vector> = corners.take(sides.len()).map(|&i| points[i as usize]).collect();
        drop_collinear_corners(&mut ring, frame.tolerance());
        Self::from_records(ring, &[])
    }

    /// The polygon with these corners in perimeter order, either way round.
    pub fn from_convex_polyline(points: &[Vector]) -> Result<Self> {
        Self::from_points(points)
    }

    /// Empty in 2D, where the vertices alone describe a hull.
    pub fn face_loops(&self) -> Vec<Vec<u32>> {
        Vec::new()
    }

    /// Rebuilds a hull from its [`Self::vertices`] and [`Self::face_loops`].
    pub fn from_records(vertices: Vec<Vector>, _face_loops: &[Vec<u32>]) -> Result<Self> {
        let slack = 100.0 * CloudFrame::of(&vertices)?.tolerance().min;
        let center = mean(&vertices);
        let plane = |(i, &start): (usize, &Vector)| {
            let normal = (start - vertices[(i + 1) % vertices.len()]).perp().try_normalize()?;
            let plane = Plane { normal, offset: normal.dot(start) };
            let convex = plane.distance(vertices[(i + 2) % vertices.len()]) <= slack;
            (convex && plane.distance(center) < 0.0).then_some(plane)
        };
        let planes = vertices.iter().enumerate().map(plane).collect::<Option<_>>();
        let planes = planes
            .ok_or_else(|| Error::invalid("vertices", "must run counter-clockwise round a convex polygon"))?;
        Ok(Self::new(vertices.into(), planes, Topology, center))
    }

    pub fn mass_properties(&self, density: Real) -> MassProperties {
        // Centred, so that a polygon far from its origin loses no digits.
        let centered: Vec<Vector> = self.vertices.iter().map(|&v| v - self.center).collect();
        let mut properties = MassProperties::from_convex_polygon(density, &centered);
        properties.local_com += self.center;
        properties
    }
}

/// Goes round until every corner stands out from the line between its neighbours.
fn drop_collinear_corners(ring: &mut Vec<Vector>, tolerance: CoplanarTolerance) {
    let (mut corners, mut kept) = (VecDeque::from(std::mem::take(ring)), 0);
    while kept < corners.len() && corners.len() > 3 {
        let before = corners[corners.len() - 1];
        let chord = corners[1] - before;
        if (corners[0] - before).perp_dot(chord) <= tolerance.of_face(chord.length()) * chord.length() {
            corners.pop_front();
            kept = 0;
        } else {
            kept += 1;
        }
        // Advancing after a removal too keeps a finely sampled curve from being eroded on one side.
        corners.rotate_left(1);
    }
    *ring = corners.into();
}
