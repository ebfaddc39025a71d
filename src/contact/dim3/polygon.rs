//! Clips one feature to the prism that a face sweeps along the normal (Sutherland and Hodgman, 1974).

use std::hint::select_unpredictable;

use super::disc::clip_to_disc;
use crate::contact::clip::{Clipper, Feature};
use crate::contact::manifold::ContactPoint;
use crate::contact::pair::{greater, lesser};
use crate::math::{Extremes, Real, Vector};

#[derive(Clone, Copy, Default)]
pub struct ClipVertex {
    point: Vector,
    id: u32,
    /// Names the edge that leaves this vertex: one of the feature's, or a side of the prism.
    edge: u32,
    /// In proportion to its distance beyond the side that is being tested.
    beyond: Real,
}

const SIDE: u32 = 0x8000;
const MAX_CROSSINGS: usize = 3;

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
    // The buffers only grow, and the polygon is the first `len` vertices.
    let ([polygon, spare], mut len) = (&mut clipper.polygons, other.corners.len());
    make_room(polygon, spare, len);
    for (vertex, corner) in polygon.iter_mut().zip(&other.corners) {
        *vertex = ClipVertex { point: corner.point, id: corner.id, edge: corner.id, beyond: 0.0 };
    }
    let mut start = face.corners[face.corners.len() - 1].point;
    for corner in &face.corners {
        let outwards = (corner.point - start).cross(normal);
        let (slack, mut farthest) = (0.5 * tolerance * outwards.abs().max_element(), Real::MIN);
        for vertex in &mut polygon[..len] {
            vertex.beyond = outwards.dot(vertex.point - start);
            farthest = greater(vertex.beyond, farthest);
        }
        if farthest > slack {
            make_room(polygon, spare, 2 * len + 1);
            len = cut(&polygon[..len], spare, slack, corner.id | SIDE);
            std::mem::swap(polygon, spare);
        }
        start = corner.point;
    }
    let slope = face.normal / facing;
    clipper.points.extend(polygon[..len].iter().map(|&ClipVertex { point, id, .. }| {
        let distance = slope.dot(point - start);
        let foot = point - normal * distance;
        let (local_p1, local_p2) = if flipped { (point, foot) } else { (foot, point) };
        ContactPoint { local_p1, local_p2, distance, id }
    }));
}

/// The buffers trade places, so they grow together: a repeated clip then finds room in either.
#[inline(always)]
fn make_room(first: &mut Vec<ClipVertex>, second: &mut Vec<ClipVertex>, len: usize) {
    if first.len() < len {
        first.resize(len, ClipVertex::default());
        second.resize(len, ClipVertex::default());
    }
}

/// Writes the part behind one side to `kept`, and returns its count of vertices. A vertex within `slack` of the side
/// counts as on it and stays as it is, so faces with coincident sides keep their own corners.
///
/// Which vertices stay is hard to predict. So each is written, and only the count depends on it.
#[inline]
fn cut(polygon: &[ClipVertex], kept: &mut [ClipVertex], slack: Real, side: u32) -> usize {
    let (closed, mut len) = (polygon.len() > 2, 0);
    // The two edges that cross the side, with the places of their new vertices. Rounding could make more.
    let (mut crossings, mut count) = ([(0, 0); MAX_CROSSINGS + 1], 0);
    let next = |index: usize| &polygon[select_unpredictable(index + 1 == polygon.len(), 0, index + 1)];
    for (index, from) in polygon.iter().enumerate() {
        let (here, there) = (from.beyond, next(index).beyond);
        let leaves = closed & (here >= -slack) & (there > slack);
        kept[len] = ClipVertex { edge: select_unpredictable(leaves, side, from.edge), ..*from };
        len += usize::from(here <= slack);
        let crosses = (lesser(here, there) < -slack)
            & (greater(here, there) > slack)
            & (closed | (index == 0))
            & (count < MAX_CROSSINGS);
        crossings[count] = (index as u32, len as u32);
        (count, len) = (count + usize::from(crosses), len + usize::from(crosses));
    }
    for &(index, place) in &crossings[..count] {
        let (from, to) = (&polygon[index as usize], next(index as usize));
        kept[place as usize] = ClipVertex {
            point: from.point + (to.point - from.point) * (from.beyond / (from.beyond - to.beyond)),
            id: side << 16 | from.edge,
            edge: select_unpredictable(closed & (to.beyond > 0.0), side, from.edge),
            beyond: 0.0,
        };
    }
    len
}
