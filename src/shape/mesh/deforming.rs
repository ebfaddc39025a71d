//! The meshes of soft bodies, whose vertices move.
//!
//! Nothing but the boxes may depend on where the vertices are. So every element is in the BVH, however flat it is for
//! now, and neighbours are matched by index.

use std::sync::{Arc, OnceLock};

use super::{BOUNDARY, Mesh, PolylineFlags, TriMeshFlags};
use crate::bvh::Bvh;
use crate::error::{Error, Result};
use crate::math::{Aabb, Extremes, Real, Vector};
use crate::shape::convex::aabb_around;
use crate::shape::traversal::rounding_slack;
use crate::shape::{Kind, Shape, build};

/// Bits of a mesh's flags that only the engine sets: it is a soft body's, and it has an inside.
pub const DEFORMING: u32 = 1 << 31;
const SOLID: u32 = 1 << 30;

impl Shape {
    /// Segments if `arity` is 2, and else triangles. There must be one, and the indices must be in range. Both sides
    /// collide, even if it `is_solid`.
    pub fn deforming(vertices: &[Vector], indices: &[u32], arity: usize, is_solid: bool) -> Self {
        let flags = DEFORMING | if is_solid { SOLID } else { 0 };
        Self(if arity == 2 {
            let flags = flags | PolylineFlags::DEFORMABLE.bits();
            Kind::Polyline(Box::new(Mesh::deforming(vertices, indices.as_chunks().0, flags)))
        } else {
            let flags = flags | TriMeshFlags::DEFORMABLE.bits();
            Kind::TriMesh(Box::new(Mesh::deforming(vertices, indices.as_chunks().0, flags)))
        })
    }

    /// Checks and builds the record of a mesh whose flags have [`DEFORMING`].
    pub(in crate::shape) fn deforming_from_record<const N: usize>(
        vertices: &[Vector],
        indices: &[[u32; N]],
        flags: u32,
    ) -> Result<Self> {
        build::indexed(vertices, indices)?;
        let deformable =
            if N == 2 { PolylineFlags::DEFORMABLE.bits() } else { TriMeshFlags::DEFORMABLE.bits() };
        if flags & !SOLID != DEFORMING | deformable {
            return Err(Error::invalid("flags", format_args!("has unknown bits: it is {flags:#x}")));
        }
        Ok(Self::deforming(vertices, indices.as_flattened(), N, flags & SOLID != 0))
    }

    /// The vertex count, index count and arity of a shape that [`Self::deforming`] made.
    pub fn deforming_sizes(&self) -> Option<[usize; 3]> {
        match &self.0 {
            Kind::TriMesh(mesh) => mesh.deforming_sizes(),
            Kind::Polyline(mesh) => mesh.deforming_sizes(),
            _ => None,
        }
    }

    /// Moves the vertices of a shape that [`Self::deforming`] made. It allocates only to copy what a clone shares.
    pub fn deform(&mut self, vertices: impl Iterator<Item = Vector>) {
        match &mut self.0 {
            Kind::TriMesh(mesh) => mesh.deform(vertices),
            Kind::Polyline(mesh) => mesh.deform(vertices),
            _ => unreachable!("only meshes deform"),
        }
    }
}

impl<const N: usize> Mesh<N> {
    fn deforming(vertices: &[Vector], indices: &[[u32; N]], flags: u32) -> Self {
        let bounds = |element: &[u32; N]| aabb_around(element.map(|index| vertices[index as usize]));
        let mut mesh = Self {
            vertices: vertices.into(),
            indices: indices.into(),
            origin: None,
            scale: Vector::ONE,
            mirrored: false,
            flags,
            oriented: flags & SOLID != 0,
            one_sided: false,
            adjacent_sides: pair_sides(indices).into(),
            bvh: Arc::new(Bvh::build((0..).zip(indices).map(|(id, element)| (id, bounds(element), ())))),
            bounds: Aabb::new_invalid(),
            reach: 0.0,
            unit_mass: OnceLock::new(),
        };
        mesh.deform(vertices.iter().copied());
        mesh
    }

    fn deforming_sizes(&self) -> Option<[usize; 3]> {
        let deforms = self.flags & DEFORMING != 0 && self.origin.is_none();
        deforms.then(|| [self.vertices.len(), self.indices.len() * N, N])
    }

    fn deform(&mut self, places: impl Iterator<Item = Vector>) {
        let (vertices, mut farthest) = (Arc::make_mut(&mut self.vertices), 0.0);
        for (vertex, place) in vertices.iter_mut().zip(places) {
            *vertex = place;
            farthest = Real::greater(farthest, place.length_squared());
        }
        self.reach = farthest.sqrt();
        let (bvh, slack) = (Arc::make_mut(&mut self.bvh), rounding_slack(self.reach));
        bvh.refit_all(|element| {
            let indices = &self.indices[element as usize];
            let (mut mins, mut maxs) = (vertices[indices[0] as usize], vertices[indices[0] as usize]);
            for &index in &indices[1..] {
                let corner = vertices[index as usize];
                (mins, maxs) = (mins.min(corner), maxs.max(corner));
            }
            Aabb { mins: mins - slack, maxs: maxs + slack }
        });
        // Adding zero turns -0 into 0, whichever the hierarchy met first.
        self.bounds = bvh.total_bounds().map_or(self.bounds, |all| Aabb::new(all.mins + 0.0, all.maxs + 0.0));
        self.unit_mass.take();
    }
}

/// Links the sides that exactly two elements share.
fn pair_sides<const N: usize>(indices: &[[u32; N]]) -> Vec<[u32; N]> {
    let ends = |side: usize| {
        let element = &indices[side / N];
        let (a, b) = (element[side % N], element[(side + N - 2) % N]);
        ([a.min(b), a.max(b)], side as u32)
    };
    let mut sides: Vec<_> = (0..indices.len() * N).map(ends).collect();
    sides.sort_unstable();
    let mut adjacent = vec![[BOUNDARY; N]; indices.len()];
    for shared in sides.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, a), (_, b)] = *shared {
            adjacent.as_flattened_mut()[a as usize] = b;
            adjacent.as_flattened_mut()[b as usize] = a;
        }
    }
    adjacent
}
