//! Overlaps the cap of a cylinder or a cone with another feature.
//!
//! A cap's corners are only some points of its rim, and a small body may lie wholly between them and the rim. So the other
//! feature is clipped to the true circle.

use crate::contact::clip::{Corner, Feature, point_between};
use crate::contact::manifold::ContactPoint;
use crate::math::{Real, Vector};

/// These keep the ids of the three kinds of point distinct.
const OTHER_CORNER: u32 = 0x8000;
const CROSSING: u32 = 0x8000_0000;

#[derive(Clone, Copy)]
pub struct Disc {
    pub center: Vector,
    pub radius: Real,
}

/// `normal` leads from `cap`, whose outline is `disc`, to `other`. `other_is_face` if that has a plane which faces the cap.
/// With `flipped`, the cap is of the pair's second part.
///
/// Adds nothing and returns false if the face covers several of the cap's corners but not all. The polygon of the corners
/// then stands for the cap well, and gives points that stay in place on it.
#[inline]
pub fn clip_to_disc(
    (cap, disc): (&Feature, Disc),
    (other, other_is_face): (&Feature, bool),
    (normal, flipped): (Vector, bool),
    tolerance: Real,
    points: &mut Vec<ContactPoint>,
) -> bool {
    let outside =
        if other_is_face { corners_outside(&cap.corners, other, normal, tolerance) } else { u32::MAX };
    let under = cap.corners.len().saturating_sub(outside.count_ones() as usize);
    if outside != 0 && under > 1 {
        return false;
    }
    let mut add = |on_cap: Vector, on_other: Vector, id| {
        points.push(match flipped {
            true => point_between(on_other, on_cap, -normal, id),
            false => point_between(on_cap, on_other, normal, id),
        })
    };
    if under > 0 {
        let (slope, origin) = (other.normal / other.normal.dot(normal), other.corners[0].point);
        for (_, corner) in cap.corners.iter().enumerate().filter(|(index, _)| outside >> index & 1 == 0) {
            add(corner.point, corner.point - normal * slope.dot(corner.point - origin), corner.id);
        }
    }
    if outside == 0 {
        return true;
    }

    let slope = cap.normal / cap.normal.dot(normal);
    // From the disc's centre to where a point lies over the cap.
    let project = |point: Vector| (point - disc.center) - normal * slope.dot(point - disc.center);
    let reach = disc.radius + 0.5 * tolerance;
    let is_over = |offset: Vector| offset.length_squared() <= reach * reach;

    let count = other.corners.len();
    let mut start = project(other.corners[0].point);
    for (index, from) in other.corners.iter().enumerate() {
        let to = &other.corners[if index + 1 == count { 0 } else { index + 1 }];
        let end = project(to.point);
        let ends_over = [is_over(start), is_over(end)];
        if ends_over[0] {
            add(disc.center + start, from.point, from.id | OTHER_CORNER);
        }
        if ends_over != [true; 2] && (count > 2 || index == 0) {
            for (side, share) in crossings([start, end], ends_over, disc.radius, tolerance) {
                let id = CROSSING | from.id << 1 | side;
                add(disc.center + start.lerp(end, share), from.point.lerp(to.point, share), id);
            }
        }
        start = end;
    }
    true
}

/// Where an edge enters (0) and leaves (1) the circle around the origin, as shares of its length. An end that is over
/// the disc stands for a crossing next to it.
#[inline]
fn crossings(
    [start, end]: [Vector; 2],
    ends_over: [bool; 2],
    radius: Real,
    tolerance: Real,
) -> impl Iterator<Item = (u32, Real)> {
    let edge = end - start;
    let inverse = 1.0 / edge.length_squared();
    let middle = -start.dot(edge) * inverse;
    // Not a number if the line misses, which fails every comparison below.
    let half = ((radius * radius - (start + edge * middle).length_squared()) * inverse).sqrt();
    let (enters, leaves) = (middle - half, middle + half);
    let is_apart = |share: Real| share * share > tolerance * tolerance * inverse;
    let has_entry =
        !ends_over[0] && enters > 0.0 && enters < 1.0 && (!ends_over[1] || is_apart(1.0 - enters));
    let has_exit = !ends_over[1]
        && leaves > 0.0
        && leaves < 1.0
        && is_apart(leaves - if has_entry { enters } else { 0.0 });
    [(has_entry, 0, enters), (has_exit, 1, leaves)]
        .into_iter()
        .filter(|crossing| crossing.0)
        .map(|(_, side, share)| (side, share))
}

/// A bit for each of a cap's corners that does not lie under `face`.
#[inline]
fn corners_outside(corners: &[Corner], face: &Feature, normal: Vector, tolerance: Real) -> u32 {
    if let Some(Disc { center, radius }) = face.disc {
        let slope = face.normal / face.normal.dot(normal);
        let project = |point: Vector| (point - center) - normal * slope.dot(point - center);
        let reach = radius + 0.5 * tolerance;
        return bits_where(corners, |point| project(point).length_squared() > reach * reach);
    }
    let (mut outside, mut start) = (0, face.corners[face.corners.len() - 1].point);
    for corner in &face.corners {
        let outwards = normal.cross(corner.point - start);
        let slack = 0.5 * tolerance * outwards.abs().max_element();
        outside |= bits_where(corners, |point| outwards.dot(point - start) > slack);
        start = corner.point;
    }
    outside
}

#[inline(always)]
fn bits_where(corners: &[Corner], test: impl Fn(Vector) -> bool) -> u32 {
    corners.iter().rev().fold(0, |bits, corner| bits << 1 | u32::from(test(corner.point)))
}
