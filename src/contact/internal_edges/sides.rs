//! Which side of a surface a part belongs on, once it is deep in it.
//!
//! That is normally the side of its middle. But a thin part can be driven past its middle within a step, and must not
//! then be helped on through.

use crate::contact::pair::center;
use crate::contact::{Patch, Request};
use crate::math::{Pose, Real, Rotation, Vector};
use crate::shape::Part;

/// A pair as it was last measured.
#[derive(Clone, Copy)]
pub struct PairHistory<'a> {
    pub rotations: [Rotation; 2],
    /// From shape 1 to shape 2, in the world's frame.
    pub offset: Vector,
    pub patches: &'a [Patch],
}

/// The normal of a facet of shape `side`, in its own frame, on the side from which `visitor` came.
pub fn remembered_side(
    request: &Request,
    side: usize,
    [facet, visitor]: [&Part; 2],
    tolerance: Real,
) -> Option<Vector> {
    let (front, is_flat) = (facet.front()?, visitor.front().is_some());
    let (frame, sign, coplanar_tolerance) = (facet.frame(), [1.0, -1.0][side], 4.0 * tolerance);
    let (normal, corner) = (frame.rotation * front, frame * facet.convex.core.vertices()[0]);
    let middle = visitor.frame() * center(&visitor.convex.core);
    let pose = match request.history {
        Some(PairHistory { rotations, offset, .. }) => Pose::from_rotation(rotations[side])
            .inv_mul(&Pose::from_parts(offset * sign, rotations[1 - side])),
        None if is_flat => [request.pose12, request.pose12.inverse()][side],
        None => return None,
    };
    let height_of = |point: Vector| normal.dot(pose * point - corner);
    let held_along = request.history.and_then(|PairHistory { rotations, patches, .. }| {
        // Two meshes have many patches, of which few face this way.
        let in_world = rotations[side] * normal;
        let may_hold = |patch: &&Patch| in_world.dot(patch.normal()).abs() > 0.99 && patch.solver_count > 0;
        let mut facings = patches.iter().filter(may_hold).filter_map(|patch| {
            let facing = normal.dot(rotations[side].inverse() * patch.normal()) * sign;
            let [own, other] =
                [patch.points[0].anchors[side].vector(), patch.points[0].anchors[1 - side].vector()];
            let is_in_plane = normal.dot(own - corner).abs() <= coplanar_tolerance;
            // A mesh may reach round the surface, and be held on both sides.
            let is_elsewhere =
                is_flat && (height_of(middle) - height_of(other)) * facing < -coplanar_tolerance;
            (facing.abs() > 0.999 && is_in_plane && !is_elsewhere).then_some(facing)
        });
        facings.next().filter(|first| facings.all(|other| other * first > 0.0))
    });
    let height = held_along.unwrap_or_else(|| match height_of(middle) {
        // A facet that is coplanar with another belongs on the side where the rest of its shape is.
        height if is_flat && height.abs() <= coplanar_tolerance => {
            height_of(request.shapes[1 - side].shape.local_aabb().center())
        }
        height => height,
    });
    Some(front * height.signum())
}
