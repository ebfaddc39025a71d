//! Finding the contacts of two soft surfaces, or of one with itself: vertex against element, and edge against edge.
//!
//! Contacts are two-sided. A vertex that is inside a solid gets its nearest contact turned round. If one is deeper than
//! any contact reaches, the nearest faces would disagree about the way out, so the pair parts along one direction.
//! Where surfaces already cross, contacts would lock the tangle, so there are none until it has come undone.

use super::candidates::{self, Candidate, Candidates};
use super::closest::{self, Touch, Weights, blend};
use super::near_pairs::{NearPairs, REST_GAP_SHARE};
use super::surface::{Feature, Surface};
use crate::math::arrays::{Each, array_of};
use crate::math::lanes::Width;
use crate::math::{self, BoundingVolume, DIM, Extremes, Real, Vector};

/// A longer lever would make a crushed face's friction stiffer than its contact.
const MAX_LEVER: Real = 1.0;

#[derive(Default)]
pub(super) struct Scratch {
    near: NearPairs,
    /// The vertices that are inside the other surface, sorted, each with its side.
    inside: Vec<(usize, u32)>,
    /// The vertices of the elements that cross others, each with its side.
    tangled: Vec<(usize, u32)>,
}

/// `are_edges`, or else the first feature is a vertex and the second an element.
#[inline]
fn first_touch([a, b]: [&Surface; 2], features: [Feature; 2], are_edges: bool) -> Option<Touch> {
    let (starts, paths) = (
        [a.corners(features[0]), b.corners(features[1])],
        [a.paths_of(features[0]), b.paths_of(features[1])],
    );
    let origin = starts[0][0];
    let (skin, slack) = (a.skin + b.skin, a.slack + b.slack);
    closest::first_touch(slack, |time| {
        let [first, second]: [[Vector; 3]; 2] =
            [0, 1].each(|side| array_of(|place| starts[side][place] - origin + paths[side][place] * time));
        let weights = if are_edges {
            closest::between_segments(&first, &second)
        } else {
            [[1.0, 0.0, 0.0], closest::on_element(&second, b.features.arity, first[0])]
        };
        let offset = blend(&first, &weights[0]) - blend(&second, &weights[1]);
        let distance = offset.length();
        if distance < 1e-3 * slack {
            return None;
        }
        let normal = offset / distance;
        let [own, other] = paths.each(|paths| paths.each(|path| normal.dot(path)));
        let max_closing = other[0].greater(other[1]).greater(other[2]) - own[0].lesser(own[1]).lesser(own[2]);
        let mut skin = skin;
        if a.family == b.family && distance - skin - max_closing.greater(0.0) <= slack {
            let rest = |surface: &Surface, side: usize| {
                blend(&features[side].each(|vertex| surface.features.rest[vertex as usize]), &weights[side])
            };
            skin = skin.lesser(REST_GAP_SHARE * rest(a, 0).distance(rest(b, 1)));
        }
        let closing = normal.dot(blend(&paths[1], &weights[1]) - blend(&paths[0], &weights[0]));
        Some(Touch {
            normal,
            gap: distance - skin,
            weights,
            point: blend(&starts[1], &weights[1]),
            closing,
            max_closing,
        })
    })
}

/// The levers of a contact's friction. Two sides span its plane: a face's own, or the two edges. The normal tilts as
/// their ends move along it, and carries the point that is a skin away.
pub(super) fn add_levers(
    surfaces: [&Surface; 2],
    candidate: &Candidate,
    skin: Real,
    out: &mut Vec<(u32, Vector)>,
) {
    let Candidate { features: [own, other], touch, .. } = *candidate;
    let sides = [
        (1, [other[0], other[1]]),
        if own[0] == own[1] { (1, [other[0], other[2]]) } else { (0, [own[0], own[1]]) },
    ];
    let [u, v] = sides.each(|(side, [from, to])| {
        surfaces[side].positions[to as usize] - surfaces[side].positions[from as usize]
    });
    let (uu, uv, vv) = (u.dot(u), u.dot(v), v.dot(v));
    let distance = touch
        .normal
        .dot(blend(&surfaces[0].corners(own), &touch.weights[0]) - touch.point)
        .lesser(skin)
        .greater(0.0);
    let determinant = uu * vv - uv * uv;
    let duals = if determinant > 0.05 * uu * vv {
        [(u * vv - v * uv) / determinant, (v * uu - u * uv) / determinant]
    } else {
        [u * math::inverse_or_zero(uu), Vector::ZERO]
    };
    for (place, (side, [from, to])) in sides.into_iter().enumerate() {
        if duals[place] != Vector::ZERO {
            let lever = (duals[place] * distance).clamp_length_max(MAX_LEVER);
            let add = |particle, weight: Real| out.push((particle, lever * weight));
            surfaces[side].for_each_term([from, to, to], [-1.0, 1.0, 0.0], add);
        }
    }
}

fn add_contacts(surfaces: [&Surface; 2], near: &NearPairs, out: &mut Candidates) {
    for side in 0..2 {
        for &features in &near.of_vertices[side] {
            if let Some(touch) = first_touch([surfaces[side], surfaces[1 - side]], features, false) {
                out.of_vertices.push(Candidate { side, features, touch });
            }
        }
    }
    for &features in &near.of_edges {
        // Their ends have contacts of their own.
        let is_inner =
            |touch: &Touch| touch.weights.iter().all(|weights| weights[0] > 0.0 && weights[1] > 0.0);
        if let Some(touch) = first_touch(surfaces, features, true).filter(is_inner) {
            out.of_elements.push(Candidate { side: 0, features, touch });
        }
    }
}

/// Whether a side of one face passes through the other.
fn are_crossing(surfaces: [&Surface; 2], faces: [Feature; 2]) -> bool {
    let corners = [0, 1].each(|side| surfaces[side].corners(faces[side]));
    let mut heights = [[0.0; 3]; 2];
    for side in 0..2 {
        let (normal, origin) = (closest::face_normal(&corners[1 - side]), corners[1 - side][0]);
        let [a, b, c] = corners[side].each(|corner| normal.dot(corner - origin));
        if a.lesser(b).lesser(c) > 0.0 || a.greater(b).greater(c) < 0.0 {
            return false;
        }
        heights[side] = [a, b, c];
    }
    (0..2).any(|side| {
        let (own, other, heights) = (&corners[side], &corners[1 - side], heights[side]);
        [(0, 1), (1, 2), (2, 0)].into_iter().filter(|&(i, j)| heights[i] * heights[j] < 0.0).any(|(i, j)| {
            let point = own[i].lerp(own[j], heights[i] / (heights[i] - heights[j]));
            closest::projection(other, DIM, point).is_some_and(|weights| closest::is_within(&weights))
        })
    })
}

pub(super) fn find(surfaces: [&Surface; 2], width: Width, scratch: &mut Scratch, out: &mut Candidates) {
    let [a, b] = surfaces;
    if !a.bounds().intersects(&b.bounds()) {
        return;
    }
    let (is_same, tangled) = (std::ptr::eq(a, b), &mut scratch.tangled);
    // The faces of a fresh crack coincide, and must not be taken for a tangle.
    let may_tangle = (is_same || a.family != b.family) && a.features.arity == DIM && b.features.arity == DIM;
    let side_of = |side: usize| if is_same { 0 } else { side };
    tangled.clear();
    scratch.near.find(surfaces, may_tangle, width);
    for faces in scratch.near.of_faces.iter().filter(|&&faces| are_crossing(surfaces, faces)) {
        tangled.extend((0..2).flat_map(|side| faces[side].map(|vertex| (side_of(side), vertex))));
    }
    add_contacts(surfaces, &scratch.near, out);
    if !tangled.is_empty() {
        tangled.sort_unstable();
        let is_tangled = |candidate: &Candidate| {
            (0..2).all(|place| {
                let side = side_of(candidate.side ^ place);
                candidate.features[place].iter().any(|&vertex| tangled.binary_search(&(side, vertex)).is_ok())
            })
        };
        // A vertex knows which side of a solid it is on.
        out.of_vertices
            .retain(|candidate| !is_same && surfaces[1 - candidate.side].is_solid || !is_tangled(candidate));
        out.of_elements.retain(|candidate| !is_tangled(candidate));
    }
    let size = a.features.mean_edge.lesser(b.features.mean_edge);
    candidates::keep_exposed(&mut out.of_vertices, 0.02 * (a.skin + b.skin) + 1e-3 * size);
    scratch.inside.clear();
    for side in (0..2).filter(|&side| surfaces[1 - side].is_solid && !std::ptr::eq(a, b)) {
        let vertices = (0..).zip(&surfaces[side].positions);
        scratch.inside.extend(
            vertices.filter(|entry| surfaces[1 - side].contains(*entry.1)).map(|entry| (side, entry.0)),
        );
    }
    // Solids may overlap deeply with every vertex outside.
    let is_deep = !is_same && !scratch.tangled.is_empty() && sunken_faces(surfaces).next().is_some();
    if is_deep || !scratch.inside.is_empty() {
        expel(surfaces, &scratch.inside, is_deep, out);
    }
}

/// The elements whose middles are inside the other surface, each with its side and its middle's weights.
fn sunken_faces(surfaces: [&Surface; 2]) -> impl Iterator<Item = (usize, Feature, Weights)> {
    (0..2).flat_map(move |side| {
        let own = surfaces[side];
        let weights = if own.features.arity == 3 { [1.0 / 3.0; 3] } else { [0.5, 0.5, 0.0] };
        let faces = own.features.elements.iter().map(move |element| (side, element.vertices, weights));
        faces.filter(move |face| surfaces[1 - side].contains(blend(&own.corners(face.1), &weights)))
    })
}

fn expel(surfaces: [&Surface; 2], inside: &[(usize, u32)], is_deep: bool, out: &mut Candidates) {
    let is_inside = |vertex: (usize, u32)| inside.binary_search(&vertex).is_ok();
    let skin = surfaces[0].skin + surfaces[1].skin;
    // Fresh crack faces coincide, and which side a vertex is on then is a matter of rounding.
    let are_kin = surfaces[0].family == surfaces[1].family;
    if are_kin
        || !is_deep && inside.iter().all(|&vertex| candidates::nearest_of(&out.of_vertices, vertex).is_some())
    {
        out.of_vertices.dedup_by(|next, kept| next.vertex() == kept.vertex() && is_inside(next.vertex()));
        for Candidate { side, features, touch } in
            out.of_vertices.iter_mut().filter(|candidate| is_inside(candidate.vertex()))
        {
            let depth = touch.normal.dot(surfaces[*side].positions[features[0][0] as usize] - touch.point);
            (touch.normal, touch.gap) = (-touch.normal, touch.gap - 2.0 * depth);
        }
        out.of_elements.retain(|candidate| {
            (0..2).all(|side| !candidate.features[side].iter().any(|&vertex| is_inside((side, vertex))))
        });
        return;
    }
    out.clear();
    let apart = (surfaces[0].centroid() - surfaces[1].centroid()).normalize_or(Vector::Y);
    let vertices = inside.iter().map(|&(side, vertex)| (side, [vertex; 3], [1.0, 0.0, 0.0]));
    for (side, feature, own_weights) in vertices.chain(sunken_faces(surfaces)) {
        let (normal, other) = (if side == 0 { apart } else { -apart }, surfaces[1 - side]);
        let position = blend(&surfaces[side].corners(feature), &own_weights);
        if let Some((element, distance, weights)) = other.exit(position, normal) {
            let (weights, point) = ([own_weights, weights], position + normal * distance);
            let touch =
                Touch { normal, gap: -distance - skin, weights, point, closing: 0.0, max_closing: 0.0 };
            out.of_elements.push(Candidate { side, features: [feature, other.element(element)], touch });
        }
    }
}
