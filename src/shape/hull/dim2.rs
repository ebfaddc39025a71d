//! Convex polygons.

use super::{Hull, Plane, Spread, mean};
use crate::error::{Error, Result};
use crate::math::{MassProperties, Real, Vector, parry};

/// The order of a polygon's vertices says all there is to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Topology;

impl Hull {
    /// The smallest convex polygon around the points.
    pub fn from_points(points: &[Vector]) -> Result<Self> {
        let spread = Spread::of(points)?;
        let normalized: Vec<Vector> = points.iter().map(|&p| spread.normalized(p)).collect();
        let mut ring: Vec<Vector> =
            parry::transformation::convex_hull_idx(&normalized).into_iter().map(|i| points[i]).collect();
        drop_flat_corners(&mut ring, spread.flatness());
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
        let slack = 100.0 * Spread::of(&vertices)?.flatness();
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
        Ok(Self { vertices: vertices.into(), planes, topology: Topology, center })
    }

    pub fn mass_properties(&self, density: Real) -> MassProperties {
        // Centred, so that a polygon far from its origin loses no digits.
        let centered: Vec<Vector> = self.vertices.iter().map(|&v| v - self.center).collect();
        let mut properties = MassProperties::from_convex_polygon(density, &centered);
        properties.local_com += self.center;
        properties
    }
}

fn drop_flat_corners(ring: &mut Vec<Vector>, flatness: Real) {
    let (mut index, mut kept) = (0, 0);
    while kept < ring.len() && ring.len() > 3 {
        let count = ring.len();
        index %= count;
        let before = ring[(index + count - 1) % count];
        let chord = ring[(index + 1) % count] - before;
        if (ring[index] - before).perp_dot(chord) <= flatness * chord.length() {
            ring.remove(index);
            kept = 0;
        } else {
            index += 1;
            kept += 1;
        }
    }
}
