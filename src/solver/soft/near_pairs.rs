//! Finding, in lanes, the features of two soft surfaces that may touch or cross.
//!
//! Nearly all the pairs whose bounds overlap are neighbours in one sheet. So each pair is measured here first, and only
//! the few that pass get the full test of `against_soft`.

use super::batches::{Row, load_rows};
use super::particles::{gather_quads, padded};
use super::surface::{self, Feature, Surface};
use crate::math::coords::{Coords, Linear, inverse_or_zero};
use crate::math::lanes::{self, Kernel, Lanes, Quad, Width};
use crate::math::{Aabb, DIM, Real};
use crate::soft::{BUNDLE_LEN, Bundle, FeatureGroup};

/// Features of one family are kept apart by at most this share of their distance at rest.
pub(super) const REST_GAP_SHARE: Real = 0.5;
/// So many pairs stay in the first-level cache until they are measured.
const PAIRS_PER_ROUND: usize = 256;

#[derive(Clone, Copy, Default)]
struct BundleBounds {
    mins: [Row; DIM],
    maxs: [Row; DIM],
}

/// A surface in the forms that lanes read.
#[derive(Default)]
pub(super) struct SurfaceLanes {
    /// By vertex.
    positions: Vec<Quad>,
    paths: Vec<Quad>,
    rests: Vec<Quad>,
    /// By bundle: around the paths, with the skin and the slack.
    swept: Vec<BundleBounds>,
    /// By group: around its faces as they lie now.
    present: Vec<BundleBounds>,
}

/// The pairs that need the full test.
#[derive(Default)]
pub(super) struct NearPairs {
    /// By the side that has the vertex: a vertex and an element.
    pub of_vertices: [Vec<[Feature; 2]>; 2],
    pub of_edges: Vec<[Feature; 2]>,
    /// Faces that may cross.
    pub of_faces: Vec<[Feature; 2]>,
    /// The pairs that are yet to be measured, in the order of the first three lists.
    waiting: [Vec<[Feature; 2]>; 3],
    stack: Vec<[u32; 2]>,
    groups: Vec<[u32; 2]>,
}

#[inline(always)]
fn vectors<L: Lanes>(quads: &[Quad], vertices: &[u32]) -> Linear<L> {
    gather_quads::<L>(quads, vertices).resized()
}

pub(super) fn prepare(surface: &mut Surface, width: Width) {
    let Surface { lanes, positions, paths, features, .. } = surface;
    for (quads, vectors) in
        [(&mut lanes.positions, &*positions), (&mut lanes.paths, paths), (&mut lanes.rests, &features.rest)]
    {
        quads.clear();
        quads.extend(vectors.iter().map(|&vector| padded(vector)));
    }
    lanes.swept.resize(features.bundles.len(), BundleBounds::default());
    lanes.present.resize(features.groups.len(), BundleBounds::default());
    lanes::dispatch(width, BoundsKernel(surface));
}

struct BoundsKernel<'a>(&'a mut Surface);

impl BundleBounds {
    /// Bounds the first `corners` vertices of each feature, from now until the share `time` of their paths.
    #[inline(always)]
    fn of<L: Lanes>(bundle: &Bundle, corners: usize, lanes: &SurfaceLanes, time: Real, margin: Real) -> Self {
        let mut bounds = Self::default();
        for part in 0..BUNDLE_LEN / L::WIDTH {
            let first = part * L::WIDTH;
            let (mut mins, mut maxs) = ([L::splat(Real::MAX); DIM], [L::splat(Real::MIN); DIM]);
            for corner in 0..corners {
                let vertices = &bundle.vertices[corner][first..];
                let start = vectors::<L>(&lanes.positions, vertices);
                let end = start + vectors::<L>(&lanes.paths, vertices) * L::splat(time);
                for axis in 0..DIM {
                    mins[axis] = mins[axis].min(start.0[axis].min(end.0[axis]));
                    maxs[axis] = maxs[axis].max(start.0[axis].max(end.0[axis]));
                }
            }
            for axis in 0..DIM {
                (mins[axis] - L::splat(margin)).store(&mut bounds.mins[axis][first..]);
                (maxs[axis] + L::splat(margin)).store(&mut bounds.maxs[axis][first..]);
            }
        }
        bounds
    }

    /// The features whose bounds overlap a box, as bits.
    #[inline(always)]
    fn overlapping<L: Lanes>(&self, mins: [Real; DIM], maxs: [Real; DIM]) -> u32 {
        let mut bits = 0;
        for part in 0..BUNDLE_LEN / L::WIDTH {
            let first = part * L::WIDTH;
            let (lows, highs) =
                (load_rows::<L, DIM>(&self.mins, first), load_rows::<L, DIM>(&self.maxs, first));
            let mut overlaps = lows.0[0].le(L::splat(maxs[0])) & L::splat(mins[0]).le(highs.0[0]);
            for axis in 1..DIM {
                overlaps =
                    overlaps & lows.0[axis].le(L::splat(maxs[axis])) & L::splat(mins[axis]).le(highs.0[axis]);
            }
            bits |= L::bits(overlaps) << first;
        }
        bits
    }
}

impl Kernel for BoundsKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Surface { lanes, features, skin, slack, .. } = self.0;
        for (index, bundle) in features.bundles.iter().enumerate() {
            lanes.swept[index] = BundleBounds::of::<L>(bundle, bundle.arity, lanes, 1.0, *skin + *slack);
        }
        for (index, group) in features.groups.iter().enumerate() {
            lanes.present[index] =
                BundleBounds::of::<L>(&features.bundles[group.elements], DIM, lanes, 0.0, 0.0);
        }
    }
}

/// Lists the pairs of features whose bounds overlap. `reach` holds all of `other`. Within one surface, features that
/// share a vertex make no pair, and within one bundle each pair comes once.
#[inline(always)]
fn list_overlaps<L: Lanes>(
    (own, own_bounds): (&Bundle, &BundleBounds),
    (other, other_bounds): (&Bundle, &BundleBounds),
    reach: &Aabb,
    is_one_surface: bool,
    out: &mut Vec<[Feature; 2]>,
) {
    let mut near =
        own_bounds.overlapping::<L>(reach.mins.to_array(), reach.maxs.to_array()) & own.used_lanes();
    while near != 0 {
        let lane = near.trailing_zeros() as usize % BUNDLE_LEN;
        near &= near - 1;
        let (feature, mut mins, mut maxs) = (own.feature(lane), [0.0; DIM], [0.0; DIM]);
        for axis in 0..DIM {
            (mins[axis], maxs[axis]) = (own_bounds.mins[axis][lane], own_bounds.maxs[axis][lane]);
        }
        let mut hits = other_bounds.overlapping::<L>(mins, maxs) & other.used_lanes();
        if is_one_surface {
            hits &= !other.lanes_with(feature);
            hits &= if std::ptr::eq(own, other) { u32::MAX << lane } else { u32::MAX };
        }
        while hits != 0 {
            out.push([feature, other.feature(hits.trailing_zeros() as usize % BUNDLE_LEN)]);
            hits &= hits - 1;
        }
    }
}

/// The four vertices of each lane's pair: a vertex and an element's corners, or two edges' ends.
type Points<L> = [Linear<L>; 4];

#[inline(always)]
fn unit<L: Lanes>(value: L) -> L {
    value.max(L::splat(0.0)).min(L::splat(1.0))
}

/// The share of `side` at which it is nearest to `offset`.
#[inline(always)]
fn along<L: Lanes>(side: Linear<L>, offset: Linear<L>) -> L {
    unit(offset.dot(side) * inverse_or_zero(side.dot(side)))
}

/// From the second feature to the first, at these shares of the two sides that span them.
#[inline(always)]
fn offset_at<L: Lanes, const EDGES: bool>(
    [p, q, r, s]: Points<L>,
    Coords([first, second]): Coords<L, 2>,
) -> Linear<L> {
    if EDGES {
        (p - r) + (q - p) * first - (s - r) * second
    } else {
        (p - q) - (r - q) * first - (s - q) * second
    }
}

/// The shares for the point of an element that is nearest to a vertex.
#[inline(always)]
fn nearest_on_element<L: Lanes>(points: Points<L>, arity: usize) -> Coords<L, 2> {
    let (zero, one) = (L::splat(0.0), L::splat(1.0));
    let (u, v, offset) = (points[2] - points[1], points[3] - points[1], points[0] - points[1]);
    let mut best = Coords([along(u, offset), zero]);
    if DIM == 2 || arity == 2 {
        return best;
    }
    let (uu, uv, vv, pu, pv) = (u.dot(u), u.dot(v), v.dot(v), offset.dot(u), offset.dot(v));
    let (scale, far) = (inverse_or_zero((uu * vv - uv * uv).max(zero)), along(v - u, offset - u));
    let inner = Coords([(pu * vv - pv * uv) * scale, (pv * uu - pu * uv) * scale]);
    let is_within = zero.le(inner.0[0].min(inner.0[1])) & (inner.0[0] + inner.0[1]).le(one);
    let first = offset_at::<L, false>(points, best);
    let mut least = first.dot(first);
    for shares in
        [Coords([zero, along(v, offset)]), Coords([one - far, far]), Coords::select(is_within, inner, best)]
    {
        let offset = offset_at::<L, false>(points, shares);
        best = Coords::select(offset.dot(offset).lt(least), shares, best);
        least = least.min(offset.dot(offset));
    }
    best
}

/// The shares for the closest points of two edges, and whether the edges lie across each other.
#[inline(always)]
fn nearest_on_edges<L: Lanes>([p, q, r, s]: Points<L>) -> (Coords<L, 2>, L::Mask) {
    let (u, v, offset, zero) = (q - p, s - r, r - p, L::splat(0.0));
    let (uu, uv, vv, ou, ov) = (u.dot(u), u.dot(v), v.dot(v), offset.dot(u), offset.dot(v));
    let (determinant, shares) = (uu * vv - uv * uv, [ou * vv - ov * uv, ou * uv - ov * uu]);
    let guess = L::select((L::splat(1e-5) * uu * vv).lt(determinant), shares[0] / determinant, zero);
    let second = along(v, u * unit(guess) - offset);
    let are_across = zero.lt(shares[0].min(shares[1])) & shares[0].max(shares[1]).lt(determinant);
    (Coords([along(u, offset + v * second), second]), are_across)
}

#[inline(always)]
fn points_of<L: Lanes, const EDGES: bool>(
    quads: [&[Quad]; 2],
    vertices: &[[u32; BUNDLE_LEN]; 4],
) -> Points<L> {
    [
        vectors(quads[0], &vertices[0]),
        vectors(quads[usize::from(!EDGES)], &vertices[1]),
        vectors(quads[1], &vertices[2]),
        vectors(quads[1], &vertices[3]),
    ]
}

/// Moves to `out` the pairs that could come within the slack of touching before the horizon.
#[inline(always)]
fn measure<L: Lanes, const EDGES: bool>(
    [a, b]: [&Surface; 2],
    waiting: &mut Vec<[Feature; 2]>,
    out: &mut Vec<[Feature; 2]>,
) {
    let (zero, slack) = (L::splat(0.0), L::splat(a.slack + b.slack));
    for pairs in waiting.chunks(L::WIDTH) {
        let mut vertices = [[0; BUNDLE_LEN]; 4];
        for (lane, &[own, other]) in pairs.iter().enumerate() {
            [vertices[0][lane], vertices[1][lane], vertices[2][lane], vertices[3][lane]] = if EDGES {
                [own[0], own[1], other[0], other[1]]
            } else {
                [own[0], other[0], other[1], other[2]]
            };
        }
        let points = points_of::<L, EDGES>([&a.lanes.positions, &b.lanes.positions], &vertices);
        let paths = points_of::<L, EDGES>([&a.lanes.paths, &b.lanes.paths], &vertices);
        let (shares, mut near) = if EDGES {
            // Where edges do not lie across each other, and are too slow to come to, their ends have the contacts.
            let (shares, are_across) = nearest_on_edges(points);
            let (starts, ends) = (paths[0] - paths[2], paths[1] - paths[3]);
            (shares, L::bits(are_across | (slack * slack).lt(starts.dot(starts).max(ends.dot(ends)))))
        } else {
            (nearest_on_element(points, b.features.arity), u32::MAX)
        };
        let offset = offset_at::<L, EDGES>(points, shares);
        let distance = offset.dot(offset).sqrt();
        let [p, q, r, s] =
            [offset.dot(paths[0]), offset.dot(paths[1]), offset.dot(paths[2]), offset.dot(paths[3])];
        let closing = if EDGES { r.max(s) - p.min(q) } else { q.max(r).max(s) - p };
        let clearance = distance - closing.max(zero) * inverse_or_zero(distance) - slack;
        near &= L::bits(clearance.le(L::splat(a.skin + b.skin))) & ((1 << pairs.len()) - 1);
        if near != 0 && a.family == b.family {
            let rests = points_of::<L, EDGES>([&a.lanes.rests, &b.lanes.rests], &vertices);
            let rest = offset_at::<L, EDGES>(rests, shares);
            near &= L::bits(clearance.le(rest.dot(rest).sqrt() * L::splat(REST_GAP_SHARE)));
        }
        while near != 0 {
            out.push(pairs[near.trailing_zeros() as usize]);
            near &= near - 1;
        }
    }
    waiting.clear();
}

impl NearPairs {
    /// Both surfaces must be prepared. They may be the same one.
    pub fn find(&mut self, surfaces: [&Surface; 2], wants_faces: bool, width: Width) {
        self.of_vertices.iter_mut().for_each(Vec::clear);
        self.of_edges.clear();
        self.of_faces.clear();
        self.groups.clear();
        surface::for_each_group_pair(surfaces, &mut self.stack, |groups| self.groups.push(groups));
        if !self.groups.is_empty() {
            lanes::dispatch(width, PairKernel { pairs: self, surfaces, wants_faces });
        }
    }
}

struct PairKernel<'a> {
    pairs: &'a mut NearPairs,
    surfaces: [&'a Surface; 2],
    wants_faces: bool,
}

#[inline(always)]
fn swept(surface: &Surface, bundle: usize) -> (&Bundle, &BundleBounds) {
    (&surface.features.bundles[bundle], &surface.lanes.swept[bundle])
}

impl PairKernel<'_> {
    #[inline(always)]
    fn list_group_pair<L: Lanes>(&mut self, indices: [u32; 2]) {
        let ([a, b], pairs) = (self.surfaces, &mut *self.pairs);
        let groups: [&FeatureGroup; 2] =
            [&a.features.groups[indices[0] as usize], &b.features.groups[indices[1] as usize]];
        let reaches = [&a.node_bounds[groups[0].node], &b.node_bounds[groups[1].node]];
        let is_one_surface = std::ptr::eq(a, b);
        let is_one_group = is_one_surface && indices[0] == indices[1];
        for side in 0..2 - usize::from(is_one_group) {
            let elements = swept(self.surfaces[1 - side], groups[1 - side].elements);
            let out = &mut pairs.waiting[if is_one_surface { 0 } else { side }];
            for bundle in groups[side].vertices.clone() {
                list_overlaps::<L>(
                    swept(self.surfaces[side], bundle),
                    elements,
                    reaches[1 - side],
                    is_one_surface,
                    out,
                );
            }
        }
        for own in groups[0].edges.clone() {
            for other in if is_one_group { own } else { groups[1].edges.start }..groups[1].edges.end {
                list_overlaps::<L>(
                    swept(a, own),
                    swept(b, other),
                    reaches[1],
                    is_one_surface,
                    &mut pairs.waiting[2],
                );
            }
        }
        if self.wants_faces {
            let own = (&a.features.bundles[groups[0].elements], &a.lanes.present[indices[0] as usize]);
            let other = (&b.features.bundles[groups[1].elements], &b.lanes.present[indices[1] as usize]);
            list_overlaps::<L>(own, other, reaches[1], is_one_surface, &mut pairs.of_faces);
        }
    }
}

impl Kernel for PairKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let ([a, b], count) = (self.surfaces, self.pairs.groups.len());
        for index in 0..count {
            self.list_group_pair::<L>(self.pairs.groups[index]);
            let NearPairs { waiting, of_vertices, of_edges, .. } = &mut *self.pairs;
            let enough = if index + 1 == count { 1 } else { PAIRS_PER_ROUND };
            for side in 0..2 {
                if waiting[side].len() >= enough {
                    let surfaces = [self.surfaces[side], self.surfaces[1 - side]];
                    measure::<L, false>(surfaces, &mut waiting[side], &mut of_vertices[side]);
                }
            }
            if DIM == 3 && waiting[2].len() >= enough {
                measure::<L, true>([a, b], &mut waiting[2], of_edges);
            }
        }
    }
}
