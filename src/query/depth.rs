//! How deep a shape lies in the colliders that it touches.
//!
//! The answer comes from the contacts that a step would make, so a surface's internal edges do not show in it.

use arrayvec::ArrayVec;

use super::{Found, Matcher, Query};
use crate::collider::Collider;
use crate::contact::{self, AxisCache, Manifold, Request};
use crate::error::Result;
use crate::math::{Extremes, Pose, Real, Vector};
use crate::shape::{self, ShapeRef};

/// Parts this close count as touching, in length units.
const TOUCHING_GAP: Real = 1.0e-3;
/// For two surfaces: how many directions are tried, and the precision as a fraction of the smaller one's size.
const MAX_DIRECTIONS: usize = 16;
const SURFACE_PRECISION: Real = 1.0e-4;

/// The deepest place where a shape is in a collider, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// Not negative.
    pub depth: Real,
    /// The unit direction out of the collider.
    pub normal: Vector,
    /// On the collider.
    pub point: Vector,
    /// The id of the collider's part.
    pub part: u32,
}

#[derive(Default)]
pub struct DepthScratch {
    contact: contact::Scratch,
    manifolds: Vec<Manifold>,
}

/// Whether the contact is on a face of a compound's child that another child covers.
fn is_on_internal_face(manifold: &Manifold, request: &Request) -> bool {
    let middle =
        manifold.points.iter().map(|point| point.local_p1).sum::<Vector>() / manifold.points.len() as Real;
    let outside = middle + manifold.local_n1 * request.margin;
    request.shapes[0].shape.is_compound() && request.shapes[0].contains_point(&Pose::IDENTITY, outside)
}

impl DepthScratch {
    /// In the first shape's frame. `None` if the shapes make no contact.
    fn deepest_contact(&mut self, request: &Request) -> Option<Overlap> {
        let gap =
            contact::collide(request, &mut AxisCache::default(), &mut self.contact, &mut self.manifolds);
        let rank = |manifold: &Manifold| (is_on_internal_face(manifold, request), manifold.distance());
        let ranked = self.manifolds.iter().map(|manifold| (rank(manifold), manifold));
        let (_, manifold) = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let point = manifold.points.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        // Clipping may cut off the deepest corner, which the gap between convex shapes still counts.
        let are_convex = request.shapes.iter().all(|shape| shape.as_convex().is_some());
        let depth = -if are_convex { gap.lesser(point.distance) } else { point.distance };
        Some(Overlap { depth, normal: manifold.local_n1, point: point.local_p1, part: manifold.subshapes[0] })
    }

    /// Two surfaces only cross, and their facets give no depth. So the depth is the length of the shortest move
    /// that separates them, along one of their contact normals or local axes.
    fn separate_surfaces(&mut self, request: &Request, mut overlap: Overlap) -> Overlap {
        let Request { shapes, pose12, .. } = *request;
        let [first, second] = [shapes[0].shape.local_aabb(), shapes[1].aabb(&pose12)];
        let mut directions = ArrayVec::<Vector, MAX_DIRECTIONS>::new();
        let own = Vector::AXES.into_iter().chain(Vector::AXES.map(|axis| pose12.rotation * axis));
        let normals = self.manifolds.iter().map(|manifold| manifold.local_n1);
        for direction in own.chain((second.center() - first.center()).try_normalize()).chain(normals) {
            if directions.iter().all(|known| known.dot(direction).abs() < 0.99) {
                _ = directions.try_push(direction);
            }
        }
        let [first, second] = [first, second].map(|bounds| bounds.extents().length());
        let precision =
            (SURFACE_PRECISION * first.lesser(second)).greater(8.0 * Real::EPSILON * (first + second));
        overlap.depth = 2.0 * (first + second);
        for direction in directions.into_iter().flat_map(|direction| [direction, -direction]) {
            if let Some(depth) =
                shape::separating_distance(shapes, &pose12, direction, overlap.depth, precision)
            {
                (overlap.depth, overlap.normal) = (depth, direction);
            }
        }
        overlap
    }

    fn measure(&mut self, collider: &Collider, shape: ShapeRef, pose: &Pose, length_unit: Real) -> Overlap {
        let (own, pose12) = (collider.shape_ref(), collider.pose.inv_mul(pose));
        // A point exactly on an internal boundary only touches the parts on either side, however deep it is.
        let margin = TOUCHING_GAP * length_unit;
        let request = Request {
            shapes: [own, shape],
            pose12,
            margin,
            length_unit,
            cluster: false,
            materials: [&[]; 2],
            history: None,
        };
        // The back of a one-sided surface makes no contact, nor do two half-spaces.
        let local = self.deepest_contact(&request).unwrap_or_else(|| {
            let (part, found) = shape::deepest_parts(own.shape, shape.shape, &pose12);
            Overlap { depth: -found.distance, normal: found.normal, point: found.point1, part }
        });
        let are_surfaces =
            request.shapes.iter().all(|shape| shape.as_convex().is_none() && shape.shape.thickness() == 0.0);
        let local = if are_surfaces { self.separate_surfaces(&request, local) } else { local };
        Overlap {
            depth: local.depth.greater(0.0),
            normal: collider.pose.rotation * local.normal,
            point: collider.pose * local.point,
            part: local.part,
        }
    }
}

impl<M: Matcher> Query<'_, M> {
    /// Replaces `overlaps` with one for each collider that [`Query::intersect_shape`] reports, deepest first.
    pub fn overlap_shape(
        &self,
        pose: &Pose,
        shape: ShapeRef,
        length_unit: Real,
        scratch: &mut DepthScratch,
        overlaps: &mut Vec<Found<Overlap>>,
    ) -> Result<()> {
        overlaps.clear();
        self.intersect_shape(pose, shape, |collider| {
            let hit = scratch.measure(&self.objects.colliders[collider.slot], shape, pose, length_unit);
            // Adding zero makes a negative zero positive, so that the two tie.
            overlaps.push(Found { collider, hit: Overlap { depth: hit.depth + 0.0, ..hit } });
        })?;
        overlaps.sort_unstable_by(|a, b| {
            b.hit.depth.total_cmp(&a.hit.depth).then(a.collider.slot.cmp(&b.collider.slot))
        });
        Ok(())
    }
}
