//! The part of a shape that lies below a plane: its volume, its cut by the plane, and the moments of both.
//!
//! A boundary is clipped facet by facet, and each piece spans a simplex with a point of the plane. The cut closes the
//! clipped boundary, so its moments are those of the pieces' shadows on the plane. Sums are in double precision, and
//! in 2D their Z is zero.

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
#[cfg(feature = "dim3")]
mod revolved;

use std::array;

use glamx::{DMat3, DVec3};

use super::mesh::Mesh;
use super::shells::shells;
use super::{Kind, Shape};
use crate::math::{DIM, Pose, Real, Vector, rounded, wide};

pub fn to_space(vector: Vector) -> DVec3 {
    DVec3::from_array(array::from_fn(|axis| if axis < DIM { wide(vector[axis]) } else { 0.0 }))
}

pub fn from_space(vector: DVec3) -> Vector {
    Vector::from_array(array::from_fn(|axis| rounded(vector[axis])))
}

pub fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The integrals of 1, x and x xᵀ over a volume or an area.
#[derive(Clone, Copy)]
pub struct Integrals {
    pub size: f64,
    pub first: DVec3,
    pub second: DMat3,
}

impl Integrals {
    const ZERO: Self = Self { size: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    fn add_simplex(&mut self, size: f64, corners: impl Iterator<Item = DVec3>) {
        let (mut sum, mut squares, mut count) = (DVec3::ZERO, DMat3::ZERO, 0.0);
        for corner in corners {
            (sum, squares, count) = (sum + corner, squares + outer(corner, corner), count + 1.0);
        }
        self.size += size;
        self.first += sum * (size / count);
        self.second += (squares + outer(sum, sum)) * (size / (count * (count + 1.0)));
    }
}

/// A sum over shapes, of what lies at `normal.dot(x) <= level`. The shapes should be near the origin.
pub struct Submerged {
    normal: DVec3,
    level: f64,
    pub volume: Integrals,
    pub waterplane: Integrals,
}

impl Submerged {
    /// `normal` has unit length, and no shape is farther than `reach` from the origin.
    pub fn new(normal: DVec3, level: f64, reach: Real) -> Self {
        // Simplices that reached up to a distant plane would cancel with too little precision.
        let level = level.clamp(-2.0 * wide(reach), 2.0 * wide(reach));
        Self { normal, level, volume: Integrals::ZERO, waterplane: Integrals::ZERO }
    }

    /// `None` if nothing is submerged.
    pub fn centroid(&self) -> Option<DVec3> {
        (self.volume.size > 0.0).then(|| self.volume.first / self.volume.size)
    }

    /// Parts that overlap count twice, as they do for mass. A round shape's border counts too.
    pub fn add(&mut self, shape: &Shape, pose: &Pose) {
        if self.normal.dot(to_space(pose.translation)) - wide(shape.reach()) >= self.level {
            return;
        }
        match &shape.0 {
            Kind::Compound(compound) => {
                compound.leaves.iter().for_each(|leaf| self.add(&leaf.shape, &(*pose * leaf.pose)));
            }
            #[cfg(feature = "dim2")]
            Kind::Polyline(mesh) => self.add_enclosed(mesh, pose),
            #[cfg(feature = "dim3")]
            Kind::TriMesh(mesh) if shape.volume() > 0.0 => self.add_enclosed(mesh, pose),
            #[cfg(feature = "dim3")]
            Kind::TriMesh(_) | Kind::Polyline(_) | Kind::HeightField(_) => {}
            _ => shape.for_all_parts(|part| self.add_convex(&part.convex, &part.posed(pose))),
        }
    }

    /// An open line encloses nothing. An open mesh is taken to be closed by the plane, as a boat's hull is.
    fn add_enclosed(&mut self, mesh: &Mesh<DIM>, pose: &Pose) {
        let center = to_space(super::traversal::Composite::bounds(mesh).center());
        let signed_volume = |facets: &[[Vector; DIM]]| {
            let facets = facets.iter().map(|facet| facet.map(to_space));
            facets.map(|facet| dim::area_vector(facet).dot(facet[0] - center)).sum()
        };
        for shell in shells(mesh, signed_volume).iter().filter(|shell| DIM == 3 || shell.is_closed) {
            for facet in &shell.facets {
                let mut corners = facet.map(|corner| to_space(*pose * corner));
                if shell.sign < 0.0 {
                    corners.swap(0, 1);
                }
                self.add_facet(corners);
            }
        }
    }

    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.level
    }

    /// Where the plane cuts the line between two points on opposite sides of it.
    fn crossing(&self, a: DVec3, b: DVec3) -> DVec3 {
        a + (b - a) * (self.height(a) / (self.height(a) - self.height(b)))
    }

    /// The facet is wholly below the plane.
    fn add_clipped(&mut self, facet: [DVec3; DIM]) {
        let (area, apex) = (dim::area_vector(facet), self.normal * self.level);
        self.volume.add_simplex(area.dot(facet[0] - apex) / DIM as f64, facet.into_iter().chain([apex]));
        let shadow = facet.map(|corner| corner - self.normal * self.height(corner));
        self.waterplane.add_simplex(-area.dot(self.normal), shadow.into_iter());
    }
}
