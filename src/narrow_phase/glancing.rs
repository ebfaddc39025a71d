//! The normal of a glancing hit.
//!
//! A contact is found a little before the impact, or after it. On a round surface the normal turns meanwhile, which
//! would send a billiard ball off its line, or deflect one that just misses. So a new contact is measured again where
//! the present velocities make the shapes touch.

use crate::contact::{self, AxisCache, Manifold, Request};
use crate::math::{Extremes, Pose, Real, Vector};

/// A turn of the normal below this, in radians, does not matter.
pub(super) const MIN_TURN: Real = 0.005;
/// How far ahead an impact is looked for, in steps. The solver also acts on one that falls just after the step.
const HORIZON: Real = 1.5;
const MAX_ITERATIONS: usize = 5;

/// The radius over which the normal of a lone point turns, if it has one.
pub(super) fn radius_of(manifolds: &[Manifold]) -> Option<Real> {
    let [Manifold { points, rounding: [Some(first), Some(second)], .. }] = manifolds else { return None };
    (points.len() == 1 && first + second > 0.0).then_some(first + second)
}

/// Replaces the lone manifold of two convex shapes. Shape 2 moves by `travel` in a step, in the frame of shape 1.
pub(super) fn measure_at_impact(
    manifold: &mut Manifold,
    request: &Request,
    (travel, skin, radius): (Vector, Real, Real),
    scratch: &mut contact::Scratch,
    spare: &mut Vec<Manifold>,
) {
    let mut measure = |shift: Vector| {
        let pose12 = Pose::from_parts(request.pose12.translation + shift, request.pose12.rotation);
        let moved = Request { pose12, margin: request.margin + HORIZON * travel.length(), ..*request };
        contact::collide(&moved, &mut AxisCache::default(), scratch, spare);
        spare.pop().filter(|found| found.points.len() == 1)
    };
    let (mut now, mut time) = (manifold.clone(), 0.0);
    for _ in 0..MAX_ITERATIONS {
        let closing = -now.local_n1.dot(travel);
        let next = (time + (now.distance() - skin) / closing).greater(-1.0);
        let turn = (next - time).abs() * travel.reject_from_normalized(now.local_n1).length() / radius;
        if closing <= 0.0 || next > HORIZON || turn < MIN_TURN {
            break;
        }
        // A face keeps its normal. Beyond its rim there may be a neighbour that is no pair yet.
        if time == 0.0 && now.rounding.contains(&Some(0.0)) {
            let nudge =
                travel.reject_from_normalized(now.local_n1).normalize_or_zero() * (2.0 * MIN_TURN * radius);
            let is_flat = |nudged: Manifold| nudged.local_n1.distance(now.local_n1) < 0.2 * MIN_TURN;
            if [nudge, -nudge].into_iter().any(|nudge| measure(nudge).is_none_or(is_flat)) {
                return;
            }
        }
        let Some(found) = measure(travel * next) else { break };
        let (before, parting) = (now.local_n1, found.local_n1.dot(travel));
        if found.local_n1.distance(before) < MIN_TURN {
            break;
        }
        (now, time) = (found, next);
        if parting > 0.0 {
            // The shapes miss. The normal at their closest approach is perpendicular to the travel.
            let normal = (before * parting + now.local_n1 * closing).normalize_or(before);
            now.turn_normal(normal, &request.pose12);
            break;
        }
    }
    if time != 0.0 {
        let point = &mut now.points[0];
        point.distance = now.local_n1.dot(request.pose12 * point.local_p2 - point.local_p1);
        *manifold = now;
    }
}
