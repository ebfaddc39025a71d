//! Merges the manifolds of one pair that have nearly the same normal, so that a box on a fine mesh costs
//! the solver no more than a box on a box.

use super::manifold::{ContactPoint, Manifold};
use super::reduce::reduce;
use crate::math::Real;

/// The cosine of about two and a half degrees.
pub const SAME_NORMAL: Real = 0.999;

/// A merged manifold has the subshapes of its first member and the normal of its deepest.
pub fn cluster(
    manifolds: &mut Vec<Manifold>,
    points: &mut Vec<ContactPoint>,
    tolerance: Real,
    materials: [&[u16]; 2],
) {
    let made_of =
        |manifold: &Manifold| [0, 1].map(|side| materials[side].get(manifold.subshapes[side] as usize));
    // Also for those left alone, so that ids survive a neighbour's coming and going.
    for manifold in manifolds.iter_mut() {
        let [first, second] = manifold.subshapes;
        let salt = first.wrapping_mul(0xC2B2_AE35) ^ second.wrapping_mul(0x27D4_EB2F);
        manifold.points.iter_mut().for_each(|point| point.id ^= salt);
    }
    for index in 0..manifolds.len() {
        let Some((leader, rest)) = manifolds[index..].split_first_mut() else { break };
        if leader.points.is_empty() {
            continue;
        }
        points.clear();
        let (mut depth, mut normal) = (leader.distance(), leader.local_n1);
        for other in rest {
            if other.rounding == leader.rounding
                && other.local_n1.dot(leader.local_n1) > SAME_NORMAL
                && made_of(other) == made_of(leader)
            {
                if other.distance() < depth - tolerance {
                    (depth, normal) = (other.distance(), other.local_n1);
                }
                points.extend(other.points.drain(..));
            }
        }
        if points.is_empty() {
            continue;
        }
        points.extend(leader.points.drain(..));
        leader.local_n1 = normal;
        for mut point in reduce(points, normal, tolerance) {
            while leader.points.iter().any(|kept| kept.id == point.id) {
                point.id = point.id.wrapping_add(1);
            }
            leader.points.push(point);
        }
    }
    manifolds.retain(|manifold| !manifold.points.is_empty());
}
