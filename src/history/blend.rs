//! Objects between two ticks. A body's centre of mass moves in a straight line, and it turns at a steady rate about that.

use crate::body::Body;
use crate::collider::Collider;
use crate::math::{self, Aabb, AngVector, BoundingVolume, Pose, Real, Vector};

fn turn_between(from: &Pose, to: &Pose) -> AngVector {
    math::rotation_angle(to.rotation * from.rotation.inverse())
}

/// `pivot` is in the moving frame.
fn pose_between(from: &Pose, to: &Pose, pivot: Vector, fraction: Real) -> Pose {
    if from.rotation == to.rotation {
        return Pose::from_parts(from.translation.lerp(to.translation, fraction), from.rotation);
    }
    let rotation = (math::rotation_by(turn_between(from, to) * fraction) * from.rotation).normalize();
    Pose::from_parts((*from * pivot).lerp(*to * pivot, fraction) - rotation * pivot, rotation)
}

fn pivot_of(collider: &Collider, parent: Option<&Body>) -> Vector {
    parent.map_or(Vector::ZERO, |body| collider.pose.inverse_transform_point(body.center_of_mass))
}

/// All but its pose and velocities is as at `from`.
pub fn body(from: &Body, to: &Body, fraction: Real) -> Body {
    let (mut body, local_com) = (from.clone(), from.mass_properties.local_com);
    body.pose = pose_between(&from.pose, &to.pose, local_com, fraction);
    body.center_of_mass = body.pose * local_com;
    body.linvel = from.linvel.lerp(to.linvel, fraction);
    body.angvel = from.angvel * (1.0 - fraction) + to.angvel * fraction;
    body
}

/// All but its pose is as at `from`, which is also when it had this `parent`.
pub fn collider(from: &Collider, to: &Collider, parent: Option<&Body>, fraction: Real) -> Collider {
    let mut collider = from.clone();
    if from.pose != to.pose {
        collider.pose = pose_between(&from.pose, &to.pose, pivot_of(from, parent), fraction);
        collider.fat_bounds = collider.aabb();
    }
    collider
}

/// A box around what [`collider`] gives for any fraction.
pub fn swept_bounds(from: &Collider, to: &Collider, parent: Option<&Body>) -> Aabb {
    let has_same_shape = std::sync::Arc::ptr_eq(&from.shape, &to.shape);
    let ends =
        from.fat_bounds.merged(&if has_same_shape { to.fat_bounds } else { from.shape_ref().aabb(&to.pose) });
    if from.pose.rotation == to.pose.rotation {
        return ends;
    }
    // A point at the radius r strays at most r θ² / 8 from the straight path between its ends. The chord is at least 2 θ / π.
    let turn_squared = 2.5 * math::rotation_chord_squared(from.pose.rotation, to.pose.rotation);
    let bulge = (pivot_of(from, parent).length() + from.reach) * turn_squared / 8.0;
    ends.add_half_extents(Vector::splat(if bulge.is_finite() { bulge } else { Real::MAX }))
}
