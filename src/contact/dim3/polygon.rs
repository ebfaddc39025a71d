//! Clips one feature to the prism that a face sweeps along the normal (Sutherland and Hodgman, 1974).

use super::disc::clip_to_disc;
use crate::contact::clip::{Clipper, Feature};
use crate::contact::manifold::ContactPoint;
use crate::contact::pair::{greater, lesser};
use crate::math::{Extremes, Real, Vector};

#[derive(Clone, Copy)]
pub struct ClipVertex {
    point: Vector,
    id: u32,
    /// Names the edge that leaves this vertex: one of the feature's, or a side of the prism.
    edge: u32,
}

const SIDE: u32 = 0x8000;

/// A face that is more nearly edge-on than this cosine cannot carry points.
const EDGE_ON: Real = 0.1;

#[inline]
pub fn clip_features(clipper: &mut Clipper, normal: Vector, tolerance: Real) {
    let facing = |feature: &Feature, towards: Vector| {
        if feature.corners.len() > 2 { feature.normal.dot(towards) } else { Real::MIN }
    };
    let [a, b] = &clipper.features;
    let (facing_a, facing_b) = (facing(a, normal), facing(b, -normal));
    if facing_a.greater(facing_b) < EDGE_ON {
        if b.corners.len() == 2 {
            clipper.clip_segments(normal, tolerance);
        }
        return;
    }
    let radius =
        |feature: &Feature, facing: Real| feature.disc.filter(|_| facing > EDGE_ON).map(|disc| disc.radius);
    let flipped = radius(b, facing_b) > radius(a, facing_a);
    let (cap, other, facings) =
        if flipped { (b, a, [facing_b, facing_a]) } else { (a, b, [facing_a, facing_b]) };
    if let Some(disc) = cap.disc.filter(|_| facings[0] > EDGE_ON) {
        let towards = (if flipped { -normal } else { normal }, flipped);
        if clip_to_disc((cap, disc), (other, facings[1] > EDGE_ON), towards, tolerance, &mut clipper.points) {
            return;
        }
    }
    // Either face gives the same points, so staying with the first keeps their ids.
    let flipped = facing_a < facing_b.lesser(0.5);
    let (face, other, normal, facing) =
        if flipped { (b, a, -normal, facing_b) } else { (a, b, normal, facing_a) };
    let [polygon, spare] = &mut clipper.polygons;
    polygon.clear();
    polygon.extend(other.corners.iter().map(|c| ClipVertex { point: c.point, id: c.id, edge: c.id }));
    let mut start = face.corners[face.corners.len() - 1].point;
    for corner in &face.corners {
        let outwards = (corner.point - start).cross(normal);
        let slack = 0.5 * tolerance * outwards.abs().max_element();
        let distance = |point: Vector| outwards.dot(point - start);
        if polygon.iter().any(|vertex| distance(vertex.point) > slack) {
            cut(polygon, spare, distance, slack, corner.id | SIDE);
            std::mem::swap(polygon, spare);
        }
        start = corner.point;
    }
    let slope = face.normal / facing;
    clipper.points.extend(polygon.iter().map(|&ClipVertex { point, id, .. }| {
        let distance = slope.dot(point - start);
        let foot = point - normal * distance;
        let (local_p1, local_p2) = if flipped { (point, foot) } else { (foot, point) };
        ContactPoint { local_p1, local_p2, distance, id }
    }));
}

/// Keeps the part behind one side. A vertex within `slack` of the side counts as on it and stays as it is,
/// so faces with coincident sides keep their own corners.
#[inline]
fn cut(
    polygon: &[ClipVertex],
    kept: &mut Vec<ClipVertex>,
    distance: impl Fn(Vector) -> Real,
    slack: Real,
    side: u32,
) {
    kept.clear();
    let closed = polygon.len() > 2;
    let mut here = distance(polygon[0].point);
    for (index, from) in polygon.iter().enumerate() {
        let is_last = index + 1 == polygon.len();
        let to = &polygon[if is_last { 0 } else { index + 1 }];
        let there = distance(to.point);
        if here <= slack {
            let leaves = closed && here >= -slack && there > slack;
            kept.push(ClipVertex { edge: if leaves { side } else { from.edge }, ..*from });
        }
        if lesser(here, there) < -slack && greater(here, there) > slack && (closed || !is_last) {
            kept.push(ClipVertex {
                point: from.point + (to.point - from.point) * (here / (here - there)),
                id: side << 16 | from.edge,
                edge: if closed && there > 0.0 { side } else { from.edge },
            });
        }
        here = there;
    }
}
