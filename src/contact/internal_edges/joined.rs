//! The internal edges of a mesh, polyline, height field or voxel grid, whose parts know their neighbours.
//!
//! A contact whose normal leans into a neighbour is made again along the part's own outer face, from the other shape's
//! corners above that face. If there are none, or they are much deeper than the true overlap, it is doubtful.

use crate::contact::clip::{Clipper, point_between};
use crate::contact::dim::solid_triangle_seams;
use crate::contact::manifold::ContactPoint;
use crate::contact::pair::{Axis, Pair, center};
use crate::math::{DIM, Extremes, Real, Vector};
use crate::shape::{Core, LEAN, Part};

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
    /// The same, for a face that does not count if it lies behind the other part's contact with another.
    Rear {
        flipped: bool,
        normal: Vector,
    },
}

/// What one part says of a normal that points out of it.
pub enum Outlet {
    Free,
    /// It is this face's normal but for rounding.
    Square(Vector),
    /// The same, but the other shape reaches past a neighbour that rises on its side, so it may see this face from behind.
    Rear(Vector),
    /// The normal of the face to use instead, and how far beyond that face the surface is.
    Face(Vector, Real),
    /// It leans into a neighbour, and this part has no face to offer.
    Blocked,
    /// The other shape is behind a one-sided part, or around a buried one.
    Hidden,
}

#[inline]
pub fn review(
    pair: &Pair,
    axis: &Axis,
    parts: [(&Part, Option<Vector>); 2],
    clipper: &mut Clipper,
) -> Verdict {
    if matches!(pair.a.core, Core::HalfSpace(_)) {
        return Verdict::Keep { doubtful: false };
    }
    let overlap = (axis.separation - pair.radii()).lesser(0.0);
    let mut verdict = Verdict::Keep { doubtful: false };
    for ((part, side), flipped) in
        parts.into_iter().zip([false, true]).filter(|((part, _), _)| part.is_joined())
    {
        let (pair, normal) = if flipped {
            (&pair.flipped(), pair.frame.local_vector(-axis.normal))
        } else {
            (pair, axis.normal)
        };
        let outlet = outlet(pair, part, normal, side);
        match outlet {
            Outlet::Free => {}
            Outlet::Rear(normal) | Outlet::Square(normal) => {
                clipper.overlap(pair, normal);
                let doubtful = clipper.points.is_empty();
                if doubtful {
                    // Just beyond the face's rim, where the neighbour may not reach either.
                    let on_b =
                        axis.witness.map(|[on_a, on_b]| if flipped { pair.frame.point(on_a) } else { on_b });
                    let gap = normal * axis.separation;
                    clipper.points.extend(on_b.map(|on_b| point_between(on_b - gap, on_b, normal, 0)));
                }
                if matches!(outlet, Outlet::Rear(_)) && !doubtful {
                    verdict = Verdict::Rear { flipped, normal };
                    break;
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
    let lowest_corner =
        points.iter().filter(|point| is_corner(point)).map(|point| point.distance).reduce(Real::lesser);
    if let Some(lowest) = lowest_corner {
        // A tip that pokes past the rim of the face is held where its edges cross that rim.
        let floor = (lowest - pair.tolerance).lesser(pair.radii());
        points.retain(|point| is_corner(point) || point.distance < floor);
    }
    let mut distance = Real::MAX;
    for point in points {
        point.local_p1 += normal * cover;
        point.distance -= cover;
        distance = distance.lesser(point.distance - pair.radii());
    }
    let too_deep = super::is_too_deep(distance, overlap, pair.tolerance);
    (!too_deep || overlap < 0.0).then_some(too_deep || lowest_corner.is_none() || cover > 0.0)
}

/// `part` is the first of the pair.
#[inline]
fn outlet(pair: &Pair, part: &Part, normal: Vector, side: Option<Vector>) -> Outlet {
    if let Some(exposed) = part.exposed_faces() {
        return voxel_outlet(pair, part, exposed, normal);
    }
    let Some(front) = part.front() else {
        let leans = || if part.leans_into_neighbour(normal) { Outlet::Blocked } else { Outlet::Free };
        return solid_triangle_seams(pair, part, normal).unwrap_or_else(leans);
    };
    let height = front
        .dot(side.unwrap_or_else(|| pair.frame.point(center(&pair.b.core)) - part.convex.core.vertices()[0]));
    let (facing, is_square) =
        (normal.dot(front), normal.reject_from_normalized(front).length_squared() <= LEAN * LEAN);
    if part.one_sided && height < 0.0 {
        Outlet::Hidden
    } else if part.one_sided && facing < -LEAN {
        Outlet::Face(front, 0.0)
    } else if is_square && side.is_some() && facing * height < 0.0 {
        Outlet::Face(front * height.signum(), 0.0)
    } else if is_square {
        let face = front * facing.signum();
        if reaches_past_rim(pair, part, face) { Outlet::Rear(face) } else { Outlet::Square(face) }
    } else if part.leans_into_neighbour(normal) {
        Outlet::Face(front * height.signum(), 0.0)
    } else {
        Outlet::Free
    }
}

/// Whether the second part's middle is beyond the plane of a neighbour that rises from this `face` of the first.
#[inline]
fn reaches_past_rim(pair: &Pair, part: &Part, face: Vector) -> bool {
    let corners = part.convex.core.vertices();
    (0..corners.len()).any(|side| {
        let rises = part.neighbour(side).is_some_and(|far| face.dot(far - corners[side]) > pair.tolerance);
        rises
            && part.wing(side).is_some_and(|wing| {
                // Square to the rim and to the wing, on the side that is away from this facet.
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
