//! Removes ghost contacts: normals that a triangle, segment or voxel has alone, but that point into its
//! neighbour once the surface is whole.
//!
//! Such a contact is made again along the part's own outer face, from the other shape's corners above that
//! face. If there are none, or they are much deeper than the true overlap, the face may be the wrong way out
//! (a cliff under an overhanging box). The contact is then doubtful, and counts only if a trusted one has
//! the same normal or nothing else holds the body.

use super::clip::{Clipper, point_between};
use super::cluster::SAME_NORMAL;
use super::dim::solid_triangle_seams;
use super::manifold::{ContactPoint, Manifold};
use super::pair::{Axis, Pair, center};
use crate::math::{DIM, Extremes, Real, Vector};
use crate::shape::hull::farthest;
use crate::shape::{Core, Part};

/// How far, as a sine, a normal may lean into a neighbour.
pub const LEAN: Real = 1.0e-3;

pub enum Verdict {
    Drop,
    Keep {
        doubtful: bool,
    },
    /// The clipper holds the new points, for the pair or for its flipped form.
    Replace {
        flipped: bool,
        normal: Vector,
        doubtful: bool,
    },
}

/// What one part says of a normal that points out of it.
pub enum Outlet {
    Free,
    /// It is this face's normal but for rounding.
    Square(Vector),
    /// The normal of the face to use instead, and how far beyond that face the surface is.
    Face(Vector, Real),
    /// It leans into a neighbour, and this part has no face to offer.
    Blocked,
    /// The other shape is behind a one-sided part, or around a buried one.
    Hidden,
}

#[inline]
pub fn review(pair: &Pair, axis: &Axis, parts: [&Part; 2], clipper: &mut Clipper) -> Verdict {
    if matches!(pair.a.core, Core::HalfSpace(_)) {
        return Verdict::Keep { doubtful: false };
    }
    let overlap = (axis.separation - pair.radii()).lesser(0.0);
    let mut verdict = Verdict::Keep { doubtful: false };
    for (part, flipped) in parts.into_iter().zip([false, true]).filter(|(part, _)| part.is_joined()) {
        let (pair, normal) = if flipped {
            (&pair.flipped(), pair.frame.local_vector(-axis.normal))
        } else {
            (pair, axis.normal)
        };
        match outlet(pair, part, normal) {
            Outlet::Free => {}
            Outlet::Square(normal) => {
                clipper.overlap(pair, normal);
                let doubtful = clipper.points.is_empty();
                if doubtful {
                    // Just beyond the face's rim, where the neighbour may not reach either.
                    let on_b =
                        axis.witness.map(|[on_a, on_b]| if flipped { pair.frame.point(on_a) } else { on_b });
                    let gap = normal * axis.separation;
                    clipper.points.extend(on_b.map(|on_b| point_between(on_b - gap, on_b, normal, 0)));
                }
                verdict = Verdict::Replace { flipped, normal, doubtful };
            }
            Outlet::Face(normal, cover) => {
                return match remake(pair, normal, cover, overlap, clipper) {
                    Some(doubtful) => Verdict::Replace { flipped, normal, doubtful },
                    None => Verdict::Drop,
                };
            }
            Outlet::Blocked if overlap < 0.0 => return Verdict::Keep { doubtful: true },
            Outlet::Blocked | Outlet::Hidden => return Verdict::Drop,
        }
    }
    verdict
}

/// Makes the points along a face of the first part, and tells whether they are doubtful. `None` if they
/// show an overlap that the parts do not have.
fn remake(pair: &Pair, normal: Vector, cover: Real, overlap: Real, clipper: &mut Clipper) -> Option<bool> {
    clipper.overlap(pair, normal);
    let Clipper { points, features, .. } = clipper;
    let is_corner = |point: &ContactPoint| {
        point.distance < pair.reach && features[1].corners.iter().any(|corner| corner.point == point.local_p2)
    };
    let has_corner = points.iter().any(is_corner);
    if has_corner {
        points.retain(is_corner);
    }
    let mut distance = Real::MAX;
    for point in points {
        point.local_p1 += normal * cover;
        point.distance -= cover;
        distance = distance.lesser(point.distance - pair.radii());
    }
    let too_deep = distance < 3.0 * overlap - 2.0 * pair.tolerance;
    (!too_deep || overlap < 0.0).then_some(too_deep || !has_corner || cover > 0.0)
}

/// `part` is the first of the pair.
#[inline]
fn outlet(pair: &Pair, part: &Part, normal: Vector) -> Outlet {
    if let Some(exposed) = part.exposed_faces() {
        return voxel_outlet(pair, part, exposed, normal);
    }
    let Some(front) = part.front() else {
        let leans = || if leans_into_neighbour(part, normal) { Outlet::Blocked } else { Outlet::Free };
        return solid_triangle_seams(pair, part, normal).unwrap_or_else(leans);
    };
    let height = front.dot(pair.frame.point(center(&pair.b.core)) - part.convex.core.vertices()[0]);
    let facing = normal.dot(front);
    if part.one_sided && height < 0.0 {
        Outlet::Hidden
    } else if part.one_sided && facing < -LEAN {
        Outlet::Face(front, 0.0)
    } else if (normal - front * facing).length_squared() <= LEAN * LEAN {
        Outlet::Square(front * facing.signum())
    } else if leans_into_neighbour(part, normal) {
        Outlet::Face(front * height.signum(), 0.0)
    } else {
        Outlet::Free
    }
}

/// Looks beyond the end, edge or corner of a segment or triangle that `normal` points out of.
#[inline]
fn leans_into_neighbour(part: &Part, normal: Vector) -> bool {
    let leans = |side: usize| part.wing(side).is_some_and(|wing| wing.dot(normal) > LEAN);
    let corners = part.convex.core.vertices();
    let top = farthest(corners, normal).0;
    let is_level = |other: usize| {
        let edge = corners[other] - corners[top];
        normal.dot(edge) * normal.dot(edge) <= LEAN * LEAN * edge.length_squared()
    };
    if corners.len() == 2 {
        return !is_level(1 - top) && leans(top);
    }
    let (next, previous) = ((top + 1) % 3, (top + 2) % 3);
    match (is_level(next), is_level(previous)) {
        (true, false) => leans(top),
        (false, true) => leans(previous),
        _ => leans(top) || leans(previous),
    }
}

fn voxel_outlet(pair: &Pair, part: &Part, exposed: u8, normal: Vector) -> Outlet {
    let outwards = |face: usize| Vector::AXES[face / 2] * [1.0, -1.0][face % 2];
    let is_exposed = |face: &usize| exposed >> face & 1 == 1;
    if (0..2 * DIM).all(|face| is_exposed(&face) || outwards(face).dot(normal) <= LEAN) {
        let square = (0..2 * DIM).map(outwards).find(|face| face.distance_squared(normal) <= LEAN * LEAN);
        return square.map_or(Outlet::Free, Outlet::Square);
    }
    if exposed != 0 {
        let faces = (0..2 * DIM).filter(is_exposed).map(|face| pair.along(outwards(face)));
        return Outlet::Face(faces.fold(Axis::NONE, Axis::or_wider).normal, 0.0);
    }
    // Of the buried voxels, the one around the other shape's centre finds the shortest straight way out.
    let half = pair.a.core.support(Vector::ONE);
    if (pair.frame.point(center(&pair.b.core)).abs() - half).max_element() > pair.tolerance {
        return Outlet::Hidden;
    }
    let ways = (0..2 * DIM).map(|face| {
        let cover = 2.0 * half[face / 2] * part.voxels_beyond(face) as Real;
        (pair.along(outwards(face)).separation - cover, Outlet::Face(outwards(face), cover))
    });
    ways.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Outlet::Hidden, |way| way.1)
}

/// Adds the doubtful manifolds that have a trusted one's normal. If the trusted ones do not hold the body,
/// also adds those that agree with the shallowest.
pub fn settle_doubts(doubtful: &mut Vec<Manifold>, trusted: &mut Vec<Manifold>, tolerance: Real) {
    let Some(shallowest) = doubtful.iter().max_by(|a, b| a.distance().total_cmp(&b.distance())) else {
        return;
    };
    let (way_out, level) = (shallowest.local_n1, shallowest.distance().greater(0.0) + tolerance);
    let is_held = trusted.iter().any(|manifold| manifold.distance() <= level);
    doubtful.retain(|manifold| {
        trusted.iter().any(|other| other.local_n1.dot(manifold.local_n1) > SAME_NORMAL)
            || (!is_held && manifold.local_n1.dot(way_out) > 0.5)
    });
    trusted.append(doubtful);
}
