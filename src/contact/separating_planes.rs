//! The separating-plane cache: planes behind which nothing is within reach of a convex part. A plane that ruled out one
//! facet often rules out the next few as well, for a tenth of the work.

use crate::math::{DIM, Real, Vector};
use crate::shape::hull::Plane;

const MAX_PLANES: usize = 4;

/// The latest few planes, laid out to be tested at once.
pub struct SeparatingPlanes {
    normals: [[Real; MAX_PLANES]; DIM],
    levels: [Real; MAX_PLANES],
    count: usize,
}

impl SeparatingPlanes {
    pub const NONE: Self =
        Self { normals: [[0.0; MAX_PLANES]; DIM], levels: [Real::MIN; MAX_PLANES], count: 0 };

    /// Notes that nothing behind the plane is within reach.
    #[inline]
    pub fn add(&mut self, Plane { normal, offset }: Plane) {
        let place = self.count % MAX_PLANES;
        for (axis, normals) in self.normals.iter_mut().enumerate() {
            normals[place] = normal[axis];
        }
        self.levels[place] = offset;
        self.count += 1;
    }

    /// Whether a facet with these corners is wholly behind one of the planes.
    #[inline(always)]
    pub fn exclude(&self, points: &[Vector]) -> bool {
        let Some(points) = points.first_chunk::<DIM>() else { return false };
        let mut behind = [true; MAX_PLANES];
        for point in points {
            for (place, behind) in behind.iter_mut().enumerate() {
                let along = Vector::from_array(std::array::from_fn(|axis| self.normals[axis][place]));
                *behind &= along.dot(*point) <= self.levels[place];
            }
        }
        behind.iter().fold(false, |any, &behind| any | behind)
    }
}
