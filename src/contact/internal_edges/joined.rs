//! The internal edges of a mesh, polyline, height field or voxel grid, whose parts know their neighbours.
//!
//! A contact whose normal leans into a neighbour is made again along the part's own outer face, from the other shape's
//! corners above that face. If there are no such corners, or they are much deeper than the true overlap, the contact is
//! tentative.

use crate::contact::clip::{Clipper, point_between};
use crate::contact::dim::check_solid_triangle_normal;
use crate::contact::manifold::ContactPoint;
use crate::contact::pair::{Axis, ConvexPair, center};
use crate::math::{DIM, Extremes, Real, Vector};
use crate::shape::{Core, MAX_LEAN, Part};

pub enum EdgeCorrection {
    Drop,
    Keep {
        tentative: bool,
    },
    /// The clipper holds the new points, for the pair or for its flipped form.
    Replace {
        flipped: bool,
        normal: Vector,
        tentative: bool,
    },
    /// Like `Replace`, for a face that does not count if it lies behind another contact of the other part.
    MaybeBackFace {
        flipped: bool,
        normal: Vector,
    },
}

/// The result of checking a normal out of one part against that part's neighbours.
pub enum NormalCheck {
    Valid,
    /// The normal equals this face normal, up to rounding.
    FaceAligned(Vector),
    /// Like `FaceAligned`, but the other shape reaches past a neighbour that rises on its side, so it may be seeing
    /// this face from behind.
    MaybeBackFace(Vector),
    /// The normal of the face to use instead, and how far beyond that face the surface is.
    UseFace(Vector, Real),
    /// The normal leans into a neighbour, and this part has no face to use instead.
    Blocked,
    /// The other shape is behind a one-sided part, or around a buried one.
    Hidden,
}

#[inline]
pub fn review(contact: &super::PartContact, clipper: &mut Clipper) -> EdgeCorrection {
    let (pair, axis) = (contact.pair, contact.axis);
    if matches!(pair.a.core, Core::HalfSpace(_)) {
        return EdgeCorrection::Keep { tentative: false };
    }
    let overlap = (axis.separation - pair.radii()).lesser(0.0);
    let mut correction = EdgeCorrection::Keep { tentative: false };
    for place in 0..2 {
        let (flipped, index) = (place == 1, place ^ usize::from(pair.swapped));
        let part = contact.parts[index];
        if !part.has_adjacency() {
            continue;
        }
        let (pair, normal) = if flipped {
            (&pair.flipped(), pair.frame.local_vector(-axis.normal))
        } else {
            (pair, axis.normal)
        };
        let check = check_normal(pair, part, normal, contact.sides[index]);
        match check {
            NormalCheck::Valid => {}
            NormalCheck::MaybeBackFace(normal) | NormalCheck::FaceAligned(normal) => {
                clipper.overlap(pair, normal);
                let tentative = clipper.points.is_empty();
                if tentative {
                    // Just beyond the face's rim, where the neighbour may not reach either.
                    let on_b =
                        axis.witness.map(|[on_a, on_b]| if flipped { pair.frame.point(on_a) } else { on_b });
                    let gap = normal * axis.separation;
                    clipper.points.extend(on_b.map(|on_b| point_between(on_b - gap, on_b, normal, 0)));
                }
                if matches!(check, NormalCheck::MaybeBackFace(_)) && !tentative {
                    correction = EdgeCorrection::MaybeBackFace { flipped, normal };
                    break;
                }
                correction = EdgeCorrection::Replace { flipped, normal, tentative };
            }
            NormalCheck::UseFace(normal, burial_depth) => {
                return match clip_along_face(pair, normal, burial_depth, overlap, clipper) {
                    Some(tentative) => EdgeCorrection::Replace { flipped, normal, tentative },
                    None => EdgeCorrection::Drop,
                };
            }
            NormalCheck::Blocked if overlap < 0.0 => return EdgeCorrection::Keep { tentative: true },
            NormalCheck::Blocked | NormalCheck::Hidden => return EdgeCorrection::Drop,
        }
    }
    correction
}

/// Makes the points along a face of the first part, and returns whether they are tentative. `None` if they show an
/// overlap that the parts do not have.
fn clip_along_face(
    pair: &ConvexPair,
    normal: Vector,
    burial_depth: Real,
    overlap: Real,
    clipper: &mut Clipper,
) -> Option<bool> {
    clipper.overlap(pair, normal);
    let Clipper { points, features, .. } = clipper;
    let is_corner = |point: &ContactPoint| {
        point.distance < pair.reach && features[1].corners.iter().any(|corner| corner.point == point.local_p2)
    };
    let lowest_corner =
        points.iter().filter(|point| is_corner(point)).map(|point| point.distance).reduce(Real::lesser);
    if let Some(lowest) = lowest_corner {
        // A tip that pokes past the rim of the face is held where its edges cross that rim.
        let floor = (lowest - pair.tolerance).lesser(pair.radii());
        points.retain(|point| is_corner(point) || point.distance < floor);
    }
    let mut distance = Real::MAX;
    for point in points {
        point.local_p1 += normal * burial_depth;
        point.distance -= burial_depth;
        distance = distance.lesser(point.distance - pair.radii());
    }
    let too_deep = super::is_too_deep(distance, overlap, pair.tolerance);
    (!too_deep || overlap < 0.0).then_some(too_deep || lowest_corner.is_none() || burial_depth > 0.0)
}

/// `part` is the first of the pair.
#[inline]
fn check_normal(pair: &ConvexPair, part: &Part, normal: Vector, side: Option<Vector>) -> NormalCheck {
    if let Some(exposed) = part.exposed_faces() {
        return check_voxel_normal(pair, part, exposed, normal);
    }
    let Some(front) = part.front() else {
        let leans =
            || if part.leans_into_neighbour(normal) { NormalCheck::Blocked } else { NormalCheck::Valid };
        return check_solid_triangle_normal(pair, part, normal).unwrap_or_else(leans);
    };
    let height = front
        .dot(side.unwrap_or_else(|| pair.frame.point(center(&pair.b.core)) - part.convex.core.vertices()[0]));
    let (facing, is_face_aligned) =
        (normal.dot(front), normal.reject_from_normalized(front).length_squared() <= MAX_LEAN * MAX_LEAN);
    if part.one_sided && height < 0.0 {
        NormalCheck::Hidden
    } else if part.one_sided && facing < -MAX_LEAN {
        NormalCheck::UseFace(front, 0.0)
    } else if is_face_aligned && side.is_some() && facing * height < 0.0 {
        NormalCheck::UseFace(front * height.signum(), 0.0)
    } else if is_face_aligned {
        let face = front * facing.signum();
        if reaches_past_rim(pair, part, face) {
            NormalCheck::MaybeBackFace(face)
        } else {
            NormalCheck::FaceAligned(face)
        }
    } else if part.leans_into_neighbour(normal) {
        NormalCheck::UseFace(front * height.signum(), 0.0)
    } else {
        NormalCheck::Valid
    }
}

/// Whether the second part's middle is beyond the plane of a neighbour that rises from this `face` of the first.
#[inline]
fn reaches_past_rim(pair: &ConvexPair, part: &Part, face: Vector) -> bool {
    let corners = part.convex.core.vertices();
    (0..corners.len()).any(|side| {
        let rises = part.neighbour(side).is_some_and(|far| face.dot(far - corners[side]) > pair.tolerance);
        rises
            && part.wing(side).is_some_and(|wing| {
                // Perpendicular to the shared edge and to the neighbour's `wing`, pointing away from this facet.
                let (rim, inwards) = (
                    corners[(side + 1) % corners.len()] - corners[side],
                    corners[(side + corners.len() - 1) % corners.len()] - corners[side],
                );
                let beyond = -if corners.len() == 2 { inwards } else { inwards.reject_from(rim) }
                    .reject_from_normalized(wing);
                beyond.dot(pair.frame.point(center(&pair.b.core)) - corners[side]) > 0.0
            })
    })
}

fn check_voxel_normal(pair: &ConvexPair, part: &Part, exposed: u8, normal: Vector) -> NormalCheck {
    let outwards = |face: usize| Vector::AXES[face / 2] * [1.0, -1.0][face % 2];
    let is_exposed = |face: &usize| exposed >> face & 1 == 1;
    if (0..2 * DIM).all(|face| is_exposed(&face) || outwards(face).dot(normal) <= MAX_LEAN) {
        let aligned =
            (0..2 * DIM).map(outwards).find(|face| face.distance_squared(normal) <= MAX_LEAN * MAX_LEAN);
        return aligned.map_or(NormalCheck::Valid, NormalCheck::FaceAligned);
    }
    if exposed != 0 {
        let faces = (0..2 * DIM).filter(is_exposed).map(|face| pair.along(outwards(face)));
        return NormalCheck::UseFace(faces.fold(Axis::NONE, Axis::or_wider).normal, 0.0);
    }
    // Of the buried voxels, only the one around the other shape's centre makes a contact, along the shortest straight
    // way out.
    let half = pair.a.core.support(Vector::ONE);
    if (pair.frame.point(center(&pair.b.core)).abs() - half).max_element() > pair.tolerance {
        return NormalCheck::Hidden;
    }
    let ways = (0..2 * DIM).map(|face| {
        let burial_depth = 2.0 * half[face / 2] * part.voxels_beyond(face) as Real;
        (
            pair.along(outwards(face)).separation - burial_depth,
            NormalCheck::UseFace(outwards(face), burial_depth),
        )
    });
    ways.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(NormalCheck::Hidden, |way| way.1)
}
