//! Keeping the points that a resting body needs.
//!
//! Four points span less than a face with many corners does. If the load bears outside them, the body tips until a new
//! measurement picks the corner that has sunk. That lifts it level, the corner is dropped again, and so on for ever. So
//! old points that still touch stay beside the new ones, as a second manifold, the most loaded first.

use arrayvec::ArrayVec;

use crate::contact::cluster::SAME_NORMAL;
use crate::contact::{ContactPoint, MAX_POINTS, Manifold, Patch};
use crate::math::arrays::array_of;
use crate::math::{Pose, Real, Rotation, Vector};

/// Places that differ by less than this fraction of the smaller collider's reach count as one.
const SAME_PLACE: Real = 0.005;

/// `patches` are the pair's old ones, `rotation` is its first collider's, and `reach` its smaller collider's.
#[inline]
pub fn keep_loaded_points(
    manifolds: &mut Vec<Manifold>,
    patches: &[Patch],
    (rotation, pose12): (Rotation, &Pose),
    reach: Real,
) {
    if let ([manifold], 1..=2) = (&manifolds[..], patches.len())
        && manifold.omits_corners
        && manifold.points.is_full()
    {
        manifolds.extend(old_points(manifold, patches, (rotation, pose12), reach));
    }
}

fn old_points(
    manifold: &Manifold,
    patches: &[Patch],
    (rotation, pose12): (Rotation, &Pose),
    reach: Real,
) -> Option<Manifold> {
    let (normal, rounding) = (manifold.local_n1, manifold.rounding.map(|radius| radius.unwrap_or(0.0)));
    let (tolerance, deepest, in_world) = (SAME_PLACE * reach, manifold.distance(), rotation * normal);
    // A tilted rim rolls on its lowest point, and an old one would lag behind that.
    let touching = manifold.points.iter().filter(|point| point.distance < deepest + tolerance).count();
    if manifold.rounding.contains(&None) && touching < 3 {
        return None;
    }
    let continues =
        |patch: &&Patch| patch.surface.rounding == rounding && patch.normal().dot(in_world) > SAME_NORMAL;
    let mut old = ArrayVec::<_, { 2 * MAX_POINTS }>::new();
    for patch in patches.iter().filter(continues) {
        old.extend(patch.points.iter().zip(patch.ids).take(patch.solver_count.into()));
    }
    if old.iter().all(|(point, _)| point.force == 0.0) {
        return None;
    }
    let flat = |point: Vector| point.reject_from_normalized(normal);
    let places: [_; MAX_POINTS] = array_of(|i| flat(manifold.points[i].local_p1));
    old.sort_unstable_by(|a, b| b.0.force.total_cmp(&a.0.force).then(a.1.cmp(&b.1)));
    let mut kept = Manifold { points: ArrayVec::new(), ..*manifold };
    for (point, id) in old {
        let [first, second] = point.anchors.map(|anchor| anchor.vector());
        let (place, apart) = (flat(first), *pose12 * second - first);
        let distance = apart.dot(normal) - rounding[0] - rounding[1];
        // Anchors that have slid apart may no longer be over each other's surfaces.
        let is_valid = apart.reject_from_normalized(normal).length_squared() <= tolerance * tolerance
            && (distance - deepest).abs() <= tolerance;
        let is_new = places.iter().all(|new| new.distance_squared(place) > tolerance * tolerance);
        if is_valid && is_new && !kept.points.is_full() {
            let local_p2 = second - pose12.rotation.inverse() * normal * rounding[1];
            kept.points.push(ContactPoint { local_p1: first + normal * rounding[0], local_p2, distance, id });
        }
    }
    (!kept.points.is_empty()).then_some(kept)
}
