//! One convex part of a shape, with access to the adjacent parts.
//!
//! Neighbours are looked up on demand, since most parts that a traversal lists are rejected first.

use super::height_field::HeightField;
use super::hull::farthest;
use super::mesh::Mesh;
use super::{Convex, Core, dim};
use crate::math::{DIM, Pose, Real, Vector};

/// How far, as a sine, a normal may lean into a neighbour.
pub const MAX_LEAN: Real = 1.0e-3;

#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// The index of the triangle, segment or child, or the voxel's flat id; 0 for a convex shape. The
    /// parts of a composite inside a compound are numbered on from those of the children before it.
    pub id: u32,
    /// In the shape's frame; `None` is the identity.
    pub pose: Option<Pose>,
    pub convex: Convex<'a>,
    /// Only the side that [`Self::front`] points to collides.
    pub one_sided: bool,
    pub(super) adjacency: Adjacency<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Adjacency<'a> {
    Nothing,
    Triangles(&'a Mesh<3>, u32),
    Segments(&'a Mesh<2>, u32),
    Field(&'a HeightField, u32),
    Voxels(&'a super::Voxels, u32),
}

impl<'a> Part<'a> {
    /// A convex shape as its own only part.
    #[inline]
    pub fn whole(convex: Convex<'a>) -> Self {
        Self { id: 0, pose: None, convex, one_sided: false, adjacency: Adjacency::Nothing }
    }

    #[inline]
    pub fn frame(&self) -> Pose {
        self.pose.unwrap_or(Pose::IDENTITY)
    }

    /// The part's pose when its shape is at `shape_pose`.
    #[inline]
    pub fn posed(&self, shape_pose: &Pose) -> Pose {
        self.pose.map_or(*shape_pose, |pose| *shape_pose * pose)
    }

    /// A pose in the shape's frame, seen from the part's.
    #[inline]
    pub fn localize(&self, pose: &Pose) -> Pose {
        self.pose.map_or(*pose, |own| own.inv_mul(pose))
    }

    /// For a triangle of a solid 2D mesh, the edges that no other triangle shares.
    pub(super) fn outline(&self) -> Option<impl Iterator<Item = Core<'static>>> {
        let Core::Triangle(corners) = self.convex.core else { return None };
        let edge = move |side: usize| Core::Segment([corners[side], corners[(side + 1) % 3]]);
        (DIM == 2 && self.has_adjacency())
            .then(|| (0..3).filter(|&side| self.neighbour(side).is_none()).map(edge))
    }

    /// Whether this is a piece of a mesh, polyline, height field or voxel grid.
    #[inline]
    pub fn has_adjacency(&self) -> bool {
        !matches!(self.adjacency, Adjacency::Nothing)
    }

    /// The unit normal on the side from which a 3D triangle looks counter-clockwise, or to the right of a 2D
    /// segment. `None` for other parts.
    #[inline]
    pub fn front(&self) -> Option<Vector> {
        dim::facet(&self.convex.core).and_then(|facet| dim::facet_normal(facet).try_normalize())
    }

    /// The far vertex of the triangle across edge `side` (from vertex `side` to the next), or of the
    /// segment beyond end `side`. `None` at a boundary. In the part's frame.
    #[inline]
    pub fn neighbour(&self, side: usize) -> Option<Vector> {
        match self.adjacency {
            Adjacency::Triangles(mesh, element) => mesh.far_vertex(element, side),
            Adjacency::Segments(mesh, element) => mesh.far_vertex(element, side),
            Adjacency::Field(field, element) => field.far_vertex(element, side),
            Adjacency::Nothing | Adjacency::Voxels(..) => None,
        }
    }

    /// The far vertices of the triangles that follow one another round a corner of this one, both ways. They
    /// must be wound alike, as those of a solid 2D mesh are.
    pub fn fan(&self, corner: usize) -> impl Iterator<Item = Vector> {
        let mesh = if let Adjacency::Triangles(mesh, element) = self.adjacency {
            Some((mesh, element))
        } else {
            None
        };
        mesh.into_iter().flat_map(move |(mesh, element)| mesh.fan(element, corner))
    }

    /// The unit direction in which the surface continues beyond `side`, perpendicular to the shared edge. It serves
    /// as the neighbour's normal would, whatever the winding: a contact normal at this side with a positive
    /// component along it points into the neighbour.
    #[inline]
    pub fn wing(&self, side: usize) -> Option<Vector> {
        let far = self.neighbour(side)?;
        match self.convex.core {
            Core::Segment(ends) => wing(&ends, side, far),
            Core::Triangle(corners) => wing(&corners, side, far),
            _ => None,
        }
    }

    /// Whether a normal out of a segment or triangle points into a neighbour, beyond the end, edge or corner that it
    /// leaves by.
    #[inline]
    pub fn leans_into_neighbour(&self, normal: Vector) -> bool {
        let leans = |side: usize| self.wing(side).is_some_and(|wing| wing.dot(normal) > MAX_LEAN);
        let corners = self.convex.core.vertices();
        let top = farthest(corners, normal).0;
        let is_level = |other: usize| {
            let edge = corners[other] - corners[top];
            normal.dot(edge) * normal.dot(edge) <= MAX_LEAN * MAX_LEAN * edge.length_squared()
        };
        if corners.len() == 2 {
            return !is_level(1 - top) && leans(top);
        }
        let (next, previous) = ((top + 1) % 3, (top + 2) % 3);
        match (is_level(next), is_level(previous)) {
            (true, false) => leans(top),
            (false, true) => leans(previous),
            _ => leans(top) || leans(previous),
        }
    }

    /// For a voxel, the faces with no voxel behind them: bit `2 * axis` for the one facing along the axis
    /// and bit `2 * axis + 1` for its opposite. A buried voxel gives 0, and is listed like any other.
    #[inline]
    pub fn exposed_faces(&self) -> Option<u8> {
        if let Adjacency::Voxels(voxels, id) = self.adjacency { Some(voxels.exposed_faces(id)) } else { None }
    }

    /// How many voxels follow this one without a gap, up to a limit, beyond a face numbered as in
    /// [`Self::exposed_faces`].
    pub fn voxels_beyond(&self, face: usize) -> usize {
        if let Adjacency::Voxels(voxels, id) = self.adjacency { voxels.run_beyond(id, face) } else { 0 }
    }
}

/// The unit direction from a side of a segment or triangle towards `far`, perpendicular to that side.
#[inline]
pub(super) fn wing<const N: usize>(corners: &[Vector; N], side: usize, far: Vector) -> Option<Vector> {
    let start = *corners.get(side)?;
    let arm = far - start;
    if N == 2 { arm } else { arm.reject_from(corners[(side + 1) % N] - start) }.try_normalize()
}
