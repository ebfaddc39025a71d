//! Measures of a soft body's boundary, from its particles alone.

use glam::Vec3;

use crate::scene::Dim;

/// Triangles in 3D, and segments in 2D.
pub struct Surface {
    pub points: Vec<Vec3>,
    dim: Dim,
    indices: Vec<u32>,
}

impl Surface {
    pub fn new(dim: Dim, points: &[[f32; 3]], indices: &[u32]) -> Self {
        Self { points: points.iter().copied().map(Vec3::from).collect(), dim, indices: indices.into() }
    }

    fn elements(&self) -> impl Iterator<Item = &[u32]> {
        self.indices.chunks(self.dim as usize)
    }

    /// A segment repeats its second corner.
    fn corners(&self, element: &[u32]) -> [Vec3; 3] {
        [0, 1, element.len() - 1].map(|corner| self.points[element[corner] as usize])
    }

    /// An area in 2D.
    pub fn volume(&self) -> f32 {
        let cones = self.elements().map(|element| {
            let [a, b, c] = self.corners(element).map(|corner| corner - self.points[0]);
            if self.dim == Dim::Two { a.cross(b).z / 2.0 } else { a.cross(b).dot(c) / 6.0 }
        });
        cones.sum()
    }

    /// Whether the segment from `p` to `q` passes through an element.
    fn is_pierced(&self, element: &[u32], p: Vec3, q: Vec3) -> bool {
        let [a, b, c] = self.corners(element).map(|corner| corner - p);
        let along = q - p;
        let (normal, is_within) = match self.dim {
            Dim::Two => ((b - a).cross(Vec3::Z), along.cross(a).z * along.cross(b).z < 0.0),
            Dim::Three => {
                let [u, v, w] = [(a, b), (b, c), (c, a)].map(|(from, to)| from.cross(to).dot(along));
                ((b - a).cross(c - a), u * v > 0.0 && v * w > 0.0)
            }
        };
        is_within && normal.dot(a) * normal.dot(a - along) < 0.0
    }

    pub fn count_inside<'a>(&self, points: impl Iterator<Item = &'a Vec3>) -> usize {
        let bounds = bounds(&self.points);
        let away = Vec3::new(31.7, 57.3, if self.dim == Dim::Two { 0.0 } else { 23.9 });
        let is_inside = |&point: &Vec3| {
            overlap(bounds, [point; 2])
                && self.elements().filter(|element| self.is_pierced(element, point, point + away)).count() % 2
                    == 1
        };
        points.copied().filter(is_inside).count()
    }

    /// The pairs of elements that cross, leaving out those that share a particle.
    pub fn crossings(&self) -> usize {
        let elements: Vec<_> =
            self.elements().map(|element| (element, bounds(&self.corners(element)))).collect();
        let pierces = |a: &[u32], b: &[u32]| {
            let corners = self.corners(a);
            (0..3).any(|side| self.is_pierced(b, corners[side], corners[(side + 1) % 3]))
        };
        let mut count = 0;
        for (index, &(a, reach)) in elements.iter().enumerate() {
            let near = elements[..index].iter().filter(|other| overlap(reach, other.1)).map(|other| other.0);
            let unrelated = near.filter(|b| !a.iter().any(|corner| b.contains(corner)));
            count += unrelated.filter(|b| pierces(a, b) || pierces(b, a)).count();
        }
        count
    }
}

fn bounds(points: &[Vec3]) -> [Vec3; 2] {
    points.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], &point| [low.min(point), high.max(point)])
}

fn overlap(a: [Vec3; 2], b: [Vec3; 2]) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: [[f32; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

    #[test]
    fn a_simplex_has_a_volume_and_an_inside() {
        let triangle = Surface::new(Dim::Two, &CORNERS[..3], &[0, 1, 1, 2, 2, 0]);
        let tetrahedron = Surface::new(Dim::Three, &CORNERS, &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
        for (surface, volume, z) in [(triangle, 0.5, 0.0), (tetrahedron, 1.0 / 6.0, 0.1)] {
            assert_eq!((surface.volume(), surface.crossings()), (volume, 0));
            let counts = [0.2, 0.6].map(|at| surface.count_inside([Vec3::new(at, at, z)].iter()));
            assert_eq!(counts, [1, 0]);
        }
    }

    #[test]
    fn a_triangle_through_another_is_one_crossing() {
        for (depth, crossings) in [(-1.0, 1), (0.1, 0)] {
            let points = [&CORNERS[..3], &[[0.2, 0.2, depth], [0.2, 0.3, 1.0], [0.3, 0.2, 1.0]]].concat();
            assert_eq!(Surface::new(Dim::Three, &points, &[0, 1, 2, 3, 4, 5]).crossings(), crossings);
        }
    }
}
