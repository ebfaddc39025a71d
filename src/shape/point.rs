//! Points against shapes: containment and projection.

use std::ops::ControlFlow::{Break, Continue};

use super::distance::separation;
use super::mesh::Mesh;
use super::traversal::{Composite, rounding_slack};
use super::{Convex, Core, Kind, Part, Primitive, Shape, ShapeRef};
use crate::math::{Aabb, DIM, Pose, Real, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub point: Vector,
    /// Whether the point that was projected is inside the shape.
    pub is_inside: bool,
}

impl ShapeRef<'_> {
    /// The boundary counts as inside. A surface has an inside only if it is oriented.
    #[inline]
    pub fn contains_point(self, pose: &Pose, point: Vector) -> bool {
        match self.primitive {
            Primitive::Other => self.shape.contains_local_point(pose.inverse_transform_point(point)),
            _ => self.overlaps_ball(pose, point, 0.0),
        }
    }

    /// The nearest point of the boundary, or the point itself if it is inside a `solid` shape.
    pub fn project_point(
        self,
        pose: &Pose,
        point: Vector,
        solid: bool,
        max_distance: Real,
    ) -> Option<Projection> {
        let is_inside = self.contains_point(pose, point);
        if solid && is_inside {
            return Some(Projection { point, is_inside });
        }
        let local = pose.inverse_transform_point(point);
        let nearest = match self.as_convex() {
            Some(convex) => {
                Some(onto_convex(&convex, local)).filter(|found| found.distance(local) <= max_distance)
            }
            None => self.shape.nearest_part(local, max_distance).map(|found| found.1),
        };
        nearest.map(|found| Projection { point: pose * found, is_inside })
    }
}

fn onto_convex(convex: &Convex, point: Vector) -> Vector {
    separation(convex, &Core::Point.into(), &Pose::from_translation(point)).point1
}

/// Calls `offer` with the nearest point of each piece of the part's boundary that is also its shape's boundary.
pub(super) fn onto_part(part: &Part, point: Vector, mut offer: impl FnMut(Vector)) {
    if let (Some(exposed), Core::Cuboid(half_extents)) = (part.exposed_faces(), part.convex.core) {
        for face in (0..2 * DIM).filter(|face| exposed >> face & 1 == 1) {
            let mut on_face = point.clamp(-half_extents, half_extents);
            on_face[face / 2] = half_extents[face / 2] * [1.0, -1.0][face % 2];
            offer(on_face);
        }
    } else if let Some(edges) = part.outline() {
        edges.for_each(|edge| offer(onto_convex(&edge.into(), point)));
    } else {
        offer(onto_convex(&part.convex, point));
    }
}

impl Shape {
    /// The part with the nearest boundary point, and that point.
    fn nearest_part(&self, point: Vector, max_distance: Real) -> Option<(Part<'_>, Vector)> {
        let mut best: Option<(Part, Vector)> = None;
        self.for_each_part_near(point, max_distance, |part, mut limit| {
            let frame = part.frame();
            let local = frame.inverse_transform_point(point);
            onto_part(&part, local, |found| {
                let distance = found.distance(local);
                if distance < limit || (distance == limit && best.is_none_or(|best| part.id < best.0.id)) {
                    (limit, best) = (distance, Some((part, frame * found)));
                }
            });
            limit
        });
        best
    }

    fn contains_local_point(&self, point: Vector) -> bool {
        let touches = |radius| {
            self.overlaps_convex(&Convex { core: Core::Point, radius }, &Pose::from_translation(point))
        };
        match &self.0 {
            Kind::Compound(compound) => {
                let test = |item: u32| {
                    let leaf = &compound.leaves[item as usize];
                    if leaf.shape.view().contains_point(&leaf.pose, point) { Break(()) } else { Continue(()) }
                };
                compound.bvh.overlapping(&Aabb::new(point, point), |()| true, test).is_break()
            }
            Kind::TriMesh(mesh) if mesh.oriented => self.is_behind(mesh, point),
            Kind::Polyline(mesh) if mesh.oriented => self.is_behind(mesh, point),
            // The slack closes the cracks that rounding leaves between voxels.
            Kind::Voxels(voxels) => {
                touches(rounding_slack((point.abs() + voxels.voxel_size()).max_element()))
            }
            _ => touches(0.0),
        }
    }

    /// Casts a ray at the nearest facet, and tells whether it hits the back of the first facet in its way. Unlike
    /// the nearest facet's own normal, this is also right near edges and corners.
    fn is_behind<const N: usize>(&self, mesh: &Mesh<N>, point: Vector) -> bool {
        let nearest = mesh.bounds().contains_local_point(point).then(|| self.nearest_part(point, Real::MAX));
        let Some((part, on_surface)) = nearest.flatten() else { return false };
        let middle = mesh.corners(part.id).iter().sum::<Vector>() / N as Real;
        let direction = on_surface.lerp(middle, 0.125) - point;
        let seen = self
            .cast_local_ray(point, direction, Real::MAX, false)
            .and_then(|hit| mesh.part(hit.part).front());
        on_surface == point || seen.is_some_and(|front| front.dot(direction) > 0.0)
    }
}
