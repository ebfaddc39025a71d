//! The manifold of two convex parts: find the axis, clip along it, keep the best points.

use super::Scratch;
use super::manifold::{ContactPoint, MAX_POINTS, Manifold};
use super::pair::{Axis, ConvexPair};
use super::reduce::{omits_corners, reduce};
use crate::math::Vector;

/// Fills the scratch clipper with the points along `axis`, which is within reach. Returns the axis used.
#[inline(always)]
pub fn fill_points(pair: &ConvexPair, axis: Axis, scratch: &mut Scratch) -> Axis {
    scratch.clipper.fill(pair, &axis);
    if scratch.clipper.points.is_empty() { fill_from_closest_points(pair, axis, scratch) } else { axis }
}

/// The facing features miss each other, so the cores meet at a corner, or lie side by side in one plane.
#[cold]
fn fill_from_closest_points(pair: &ConvexPair, axis: Axis, scratch: &mut Scratch) -> Axis {
    let exact = pair.closest(axis.normal);
    let axis = match exact.witness {
        Some([_, on_b]) if exact.separation <= pair.tolerance => axis.through(on_b),
        _ => exact,
    };
    scratch.clipper.fill(pair, &axis);
    axis
}

/// Adds the manifold of those `points` that are within the margin, in the caller's order of the parts and
/// in the parts' own frames. Returns it, if there is one.
#[inline]
pub fn emit<'a>(
    pair: &ConvexPair,
    normal: Vector,
    points: &mut Vec<ContactPoint>,
    out: &'a mut Vec<Manifold>,
) -> Option<&'a mut Manifold> {
    if points.iter().all(|point| point.distance >= pair.reach) {
        return None;
    }
    if points.len() > MAX_POINTS {
        points.retain(|point| point.distance < pair.reach);
    }
    let reduced =
        (points.len() > MAX_POINTS).then(|| reduce(points, normal, &pair.frame.axes, pair.tolerance));
    out.push(pair.manifold(normal));
    let manifold = out.last_mut()?;
    manifold.omits_corners =
        reduced.as_ref().is_some_and(|kept| omits_corners(points, kept, normal, pair.tolerance));
    for point in reduced.as_deref().unwrap_or(points) {
        if point.distance < pair.reach {
            manifold.points.push(pair.on_surfaces(normal, point));
        }
    }
    Some(manifold)
}
