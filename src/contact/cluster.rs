//! Merges the manifolds of one pair that have nearly the same normal, so that a box on a fine mesh costs
//! the solver no more than a box on a box.
//!
//! A few points can stand for many only in one plane. Where the widest points would leave out lower ones, as the
//! corners of a slab would leave out a foot under it, the touching points and the merely near points get a manifold
//! each.

use super::Request;
use super::manifold::{ContactPoint, Manifold};
use super::reduce::{misses_lower_points, omits_corners, reduce};
use crate::math::{DIM, Extremes, Matrix, Real};
use crate::shape::rotation_matrix;

/// The cosine of about two and a half degrees.
pub const SAME_NORMAL: Real = 0.999;

/// A cylinder's rounding varies a little with the normal.
fn is_rounded_alike(a: [Option<Real>; 2], b: [Option<Real>; 2]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| match (a, b) {
        (Some(a), Some(b)) => (a - b).abs() <= 1.0e-3 * a,
        _ => a == b,
    })
}

/// A merged manifold has the subshapes of its first member and the normal of its deepest.
pub fn cluster(
    manifolds: &mut Vec<Manifold>,
    points: &mut Vec<ContactPoint>,
    tolerance: Real,
    request: &Request,
) {
    let materials = request.materials;
    let made_of = |manifold: &Manifold| {
        (materials[0].get(manifold.subshapes[0] as usize), materials[1].get(manifold.subshapes[1] as usize))
    };
    // Unmerged manifolds are salted too, so that ids stay the same when a neighbouring manifold appears or goes.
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
        let (own_normal, own_materials, rounding) = (leader.local_n1, made_of(leader), leader.rounding);
        let is_member = |other: &Manifold| {
            !other.points.is_empty()
                && other.local_n1.dot(own_normal) > SAME_NORMAL
                && is_rounded_alike(other.rounding, rounding)
                && made_of(other) == own_materials
        };
        let Some(second) = rest.iter().position(is_member) else { continue };
        let (mut depth, mut normal) = (leader.distance(), own_normal);
        for other in rest.iter().filter(|other| is_member(other)) {
            if other.distance() < depth - tolerance {
                (depth, normal) = (other.distance(), other.local_n1);
            }
        }
        points.clear();
        for member in rest.iter_mut().filter(|other| is_member(other)).chain([&mut *leader]) {
            member.turn_normal(normal, &request.pose12);
            points.extend(member.points.drain(..));
        }
        let is_first_convex = request.shapes[0].as_convex().is_some();
        let axes = if DIM == 2 || is_first_convex {
            Matrix::IDENTITY
        } else {
            rotation_matrix(request.pose12.rotation)
        };
        refill(leader, points, &axes, tolerance);
        if misses_lower_points(points, &leader.points, normal, tolerance) {
            points.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.id.cmp(&b.id)));
            let level = points[0].distance.greater(0.0) + tolerance;
            let (touching, near) = points.split_at(points.partition_point(|point| point.distance <= level));
            refill(leader, touching, &axes, tolerance);
            refill(&mut rest[second], near, &axes, tolerance);
        }
    }
    manifolds.retain(|manifold| !manifold.points.is_empty());
}

fn refill(manifold: &mut Manifold, points: &[ContactPoint], axes: &Matrix, tolerance: Real) {
    manifold.points.clear();
    for mut point in reduce(points, manifold.local_n1, axes, tolerance) {
        while manifold.points.iter().any(|kept| kept.id == point.id) {
            point.id = point.id.wrapping_add(1);
        }
        manifold.points.push(point);
    }
    manifold.omits_corners |= omits_corners(points, &manifold.points, manifold.local_n1, tolerance);
}
