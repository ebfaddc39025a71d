//! The manifold of two convex parts: find the axis, clip along it, keep the best points.

use super::Scratch;
use super::dim::rounding;
use super::gjk;
use super::manifold::{ContactPoint, MAX_POINTS, Manifold};
use super::pair::{Axis, Pair};
use super::reduce::reduce;
use crate::math::Vector;

/// Fills the scratch clipper with the points along `axis`, which is within reach. Returns the axis used.
#[inline]
pub fn fill_points(pair: &Pair, axis: Axis, scratch: &mut Scratch) -> Axis {
    scratch.clipper.fill(pair, &axis);
    if scratch.clipper.points.is_empty() { graze(pair, axis, scratch) } else { axis }
}

/// The facing features miss each other, so the cores meet at a corner, or lie side by side in one plane.
#[cold]
fn graze(pair: &Pair, axis: Axis, scratch: &mut Scratch) -> Axis {
    let exact = gjk::closest(pair, axis.normal);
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
    pair: &Pair,
    normal: Vector,
    points: &mut Vec<ContactPoint>,
    out: &'a mut Vec<Manifold>,
) -> Option<&'a mut Manifold> {
    let (radii, swapped) = (pair.radii(), pair.swapped);
    points.retain(|point| point.distance < pair.reach);
    if points.is_empty() {
        return None;
    }
    let (local_n1, rounding) = if swapped {
        (pair.frame.local_vector(-normal), [rounding(&pair.b), rounding(&pair.a)])
    } else {
        (normal, [rounding(&pair.a), rounding(&pair.b)])
    };
    out.push(Manifold { local_n1, rounding, ..Manifold::default() });
    let manifold = out.last_mut()?;
    let place = |point: &ContactPoint| {
        let on_a = point.local_p1 + normal * pair.a.radius;
        let on_b = pair.frame.local_point(point.local_p2 - normal * pair.b.radius);
        let (local_p1, local_p2) = if swapped { (on_b, on_a) } else { (on_a, on_b) };
        ContactPoint { local_p1, local_p2, distance: point.distance - radii, id: point.id }
    };
    if points.len() <= MAX_POINTS {
        manifold.points.extend(points.iter().map(place));
    } else {
        manifold.points.extend(reduce(points, normal, pair.tolerance).iter().map(place));
    }
    Some(manifold)
}
