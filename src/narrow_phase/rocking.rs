//! Contacts that slide over a curved surface, as on the rim of a cylinder or on a cone.
//!
//! The point that touches runs round the rim as the bodies rock, but a contact keeps its points for a step. If they are
//! those of the step's start, the support lags behind the rocking and feeds it. So such a pair is measured at the poses
//! that it will have in the middle of the step.

use crate::collider::Collider;
use crate::contact::{Manifold, Patch};
use crate::math::arrays::Each;
use crate::math::{Extremes, Pose, Real, Rotation, Vector};
use crate::objects::Objects;
use crate::settings::Settings;
use crate::shape::{Core, Primitive};

/// The turns take no point farther ahead than this fraction of the smaller collider's reach.
const MAX_SWING: Real = 0.25;

/// The poses at which two colliders are measured in place of their present ones.
pub(super) struct MidStep {
    poses: [Pose; 2],
    /// Each body's centre of mass, in its collider's frame.
    centres: [Vector; 2],
}

/// The radius of a cylinder or a cone, with its border.
#[inline]
fn revolved_radius(collider: &Collider) -> Option<Real> {
    let convex = collider.shape_ref().as_convex()?;
    let (Core::Cylinder { radius, .. } | Core::Cone { radius, .. }) = convex.core else { return None };
    Some(radius + convex.radius)
}

impl MidStep {
    /// `None` unless one of the pair's `patches` carries a load on a cap, a rim or a cone.
    #[inline]
    pub fn of(
        colliders: [&Collider; 2],
        patches: &[Patch],
        objects: &Objects,
        settings: &Settings,
    ) -> Option<Self> {
        if !colliders.iter().any(|collider| matches!(collider.primitive, Primitive::Other)) {
            return None;
        }
        let radii = colliders.each(revolved_radius);
        let rocks = |patch: &Patch| {
            // A cylinder that is nearer to lying than to standing has its anchors on its axis. They are farther from
            // the surface than its radius if it tilts onto a rim.
            let is_on_rim = |side: usize| {
                radii[side]
                    .is_some_and(|radius| patch.slides[side] || patch.surface.rounding[side] > 1.001 * radius)
            };
            (is_on_rim(0) || is_on_rim(1)) && patch.impulse() > 0.0
        };
        let is_revolved = radii.each(|radius| radius.is_some());
        (is_revolved != [false; 2] && patches.iter().any(rocks))
            .then(|| Self::predicted(colliders, is_revolved, objects, settings))
    }

    #[inline(never)]
    fn predicted(
        [a, b]: [&Collider; 2],
        is_revolved: [bool; 2],
        objects: &Objects,
        settings: &Settings,
    ) -> Self {
        let motion = |collider: &Collider, is_revolved: bool| {
            let Some(body) = objects.parent(collider) else { return [Vector::ZERO; 3] };
            // A spin about the axis leaves the surface where it is.
            let spin = match is_revolved {
                true => body.angvel.reject_from_normalized(collider.pose.rotation * Vector::Y),
                false => body.angvel,
            };
            let centre = collider.pose.inverse_transform_point(body.center_of_mass);
            [body.velocity_at_point(collider.pose.translation), spin, centre]
        };
        let ([velocity_a, spin_a, centre_a], [velocity_b, spin_b, centre_b]) =
            (motion(a, is_revolved[0]), motion(b, is_revolved[1]));
        // Within the prediction distance, the parts that touch now are still found.
        let rates = [
            velocity_a.distance(velocity_b) / settings.prediction_distance().greater(Real::MIN_POSITIVE),
            (spin_a.length() * a.reach + spin_b.length() * b.reach) / (MAX_SWING * a.reach.lesser(b.reach)),
        ];
        let time = 1.0 / rates[0].greater(rates[1]).greater(2.0 / settings.dt);
        let turned = |collider: &Collider, spin: Vector| {
            let half = spin * (0.5 * time);
            (Rotation::from_xyzw(half.x, half.y, half.z, 1.0) * collider.pose.rotation).normalize()
        };
        // Relative to the first collider, so that being far from the origin costs no precision.
        let offset = (b.pose.translation - a.pose.translation) + (velocity_b - velocity_a) * time;
        let poses = [Pose::from_rotation(turned(a, spin_a)), Pose::from_parts(offset, turned(b, spin_b))];
        Self { poses, centres: [centre_a, centre_b] }
    }

    /// The second collider in the frame of the first.
    pub fn relative_pose(&self) -> Pose {
        self.poses[0].inv_mul(&self.poses[1])
    }

    /// Takes a manifold back to the present, when the colliders have these rotations and the second is at `pose12`.
    ///
    /// In the world's frame it keeps its normal, and across that the arms of its anchors. Arms that turned back with the
    /// bodies would meet a spin about the axis as a rise, and brake a rolling cone.
    pub fn take_back(&self, manifold: &mut Manifold, rotations: [Rotation; 2], pose12: &Pose) {
        let in_world = self.poses[0].rotation * manifold.local_n1;
        for (side, inwards) in [-in_world, in_world].into_iter().enumerate() {
            let (to_local, rounding) = (rotations[side].inverse(), manifold.rounding[side].unwrap_or(0.0));
            let (then, now) = (self.poses[side].rotation.inverse() * inwards, to_local * inwards);
            let turn = to_local * self.poses[side].rotation;
            for point in &mut manifold.points {
                let point = if side == 0 { &mut point.local_p1 } else { &mut point.local_p2 };
                let anchor = *point + then * rounding;
                let arm = anchor - self.centres[side];
                *point = anchor + (turn * arm - arm).reject_from_normalized(now) - now * rounding;
            }
        }
        manifold.local_n1 = rotations[0].inverse() * in_world;
        for point in &mut manifold.points {
            point.distance = (*pose12 * point.local_p2 - point.local_p1).dot(manifold.local_n1);
        }
    }
}
