//! What collision detection needs to know of a mesh's topology. It follows from the mesh and the original rest shape.

use std::ops::Range;

use super::{Binding, Particle, SoftMesh};
use crate::arena::NO_SLOT;
use crate::math::{DIM, Extremes, Real, Vector};

/// A triangle or a segment. Elements that share a vertex or an edge let one of them own it, so it is tested once.
#[derive(Clone, Copy, Debug)]
pub struct MeshElement {
    /// A segment repeats its second vertex.
    pub vertices: [u32; 3],
    /// Bit i stands for vertex i, and for the edge from it to the next.
    pub owned_vertices: u8,
    pub owned_edges: u8,
}

impl MeshElement {
    #[inline]
    pub fn owned_edges(self) -> impl Iterator<Item = [u32; 3]> {
        (0..3).filter(move |side| self.owned_edges >> side & 1 != 0).map(move |side| {
            let end = self.vertices[(side + 1) % 3];
            [self.vertices[side], end, end]
        })
    }

    fn owned_vertices(self) -> impl Iterator<Item = [u32; 3]> {
        (0..3)
            .filter(move |place| self.owned_vertices >> place & 1 != 0)
            .map(move |place| [self.vertices[place]; 3])
    }
}

pub const BUNDLE_LEN: usize = 8;

/// Vertices, edges or elements, one for each lane. A feature with fewer than three vertices repeats its last.
#[derive(Debug, Default)]
pub struct Bundle {
    pub vertices: [[u32; BUNDLE_LEN]; 3],
    pub arity: usize,
    len: usize,
}

impl Bundle {
    #[inline(always)]
    pub fn feature(&self, lane: usize) -> [u32; 3] {
        [self.vertices[0][lane], self.vertices[1][lane], self.vertices[2][lane]]
    }

    #[inline(always)]
    pub fn used_lanes(&self) -> u32 {
        (1 << self.len) - 1
    }

    /// The lanes that share a vertex with a feature, as bits.
    #[inline(always)]
    pub fn lanes_with(&self, [a, b, c]: [u32; 3]) -> u32 {
        let (mut flags, mut bits) = ([0; BUNDLE_LEN], 0);
        for corner in &self.vertices {
            for lane in 0..BUNDLE_LEN {
                let shares = (corner[lane] == a) | (corner[lane] == b) | (corner[lane] == c);
                flags[lane] |= if shares { 1 << lane } else { 0 };
            }
        }
        for flag in flags {
            bits |= flag;
        }
        bits
    }
}

/// A subtree of at most `BUNDLE_LEN` elements, with the bundles of those and of the vertices and edges that they own.
#[derive(Debug)]
pub struct FeatureGroup {
    pub node: usize,
    pub elements: usize,
    pub vertices: Range<usize>,
    pub edges: Range<usize>,
}

/// A node of a binary tree over the elements. An inner node's first child comes right after it.
#[derive(Clone, Copy, Debug)]
pub enum TreeNode {
    Leaf { element: u32 },
    Inner { second: u32 },
}

#[derive(Debug, Default)]
pub struct MeshFeatures {
    pub bindings: Vec<Binding>,
    pub rest: Vec<Vector>,
    pub arity: usize,
    pub elements: Vec<MeshElement>,
    pub tree: Vec<TreeNode>,
    /// By node: the group that it is the root of, or `NO_SLOT`.
    pub node_groups: Vec<u32>,
    pub groups: Vec<FeatureGroup>,
    pub bundles: Vec<Bundle>,
    pub mean_edge: Real,
}

impl MeshFeatures {
    pub fn new(mesh: &SoftMesh, particles: &[Particle]) -> Self {
        let rest: Vec<_> = mesh
            .vertices
            .iter()
            .map(|vertex| vertex.blend(|index| particles[index as usize].original_rest))
            .collect();
        let mut is_owned = vec![false; rest.len()];
        let (mut elements, mut sides) = (Vec::new(), Vec::new());
        for (index, corners) in mesh.indices.chunks_exact(mesh.arity).enumerate() {
            let vertices = [corners[0], corners[1], corners[mesh.arity - 1]];
            let mut owned_vertices = 0;
            for (place, &vertex) in corners.iter().enumerate() {
                owned_vertices |= u8::from(!std::mem::replace(&mut is_owned[vertex as usize], true)) << place;
            }
            for side in 0..if mesh.arity == 3 { 3 } else { 1 } {
                let (a, b) = (vertices[side], vertices[(side + 1) % 3]);
                sides.push(([a.min(b), a.max(b)], index, side));
            }
            elements.push(MeshElement { vertices, owned_vertices, owned_edges: 0 });
        }
        sides.sort_unstable();
        sides.dedup_by_key(|side| side.0);
        let mut total = 0.0;
        for &([a, b], element, side) in &sides {
            total += rest[a as usize].distance(rest[b as usize]);
            // In 2D a segment is a face, and faces meet only vertices.
            elements[element].owned_edges |= u8::from(DIM == 3) << side;
        }
        let center =
            |element: &MeshElement| element.vertices.iter().map(|&vertex| rest[vertex as usize]).sum();
        let mut centers: Vec<_> =
            (0..).zip(&elements).map(|(index, element)| (center(element), index)).collect();
        let mean_edge = (total / sides.len() as Real).greater(Real::EPSILON);
        let mut features = Self {
            bindings: mesh.vertices.clone(),
            rest,
            arity: mesh.arity,
            elements,
            mean_edge,
            ..Self::default()
        };
        if !centers.is_empty() {
            features.add_subtree(&mut centers, false);
        }
        features
    }

    /// Splits near the median of the longest axis, so that groups are full.
    fn add_subtree(&mut self, centers: &mut [(Vector, u32)], is_in_group: bool) {
        let (node, is_small) = (self.tree.len(), centers.len() <= BUNDLE_LEN);
        let group = if is_small && !is_in_group { self.add_group(node, centers) } else { NO_SLOT };
        self.node_groups.push(group);
        if let [(_, element)] = *centers {
            return self.tree.push(TreeNode::Leaf { element });
        }
        let (low, high) = centers
            .iter()
            .fold((Vector::MAX, Vector::MIN), |(low, high), item| (low.min(item.0), high.max(item.0)));
        let axis = (high - low).max_position();
        let middle = (centers.len() / 2).next_multiple_of(if is_small { 1 } else { BUNDLE_LEN });
        centers.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
        self.tree.push(TreeNode::Inner { second: 0 });
        self.add_subtree(&mut centers[..middle], is_small);
        self.tree[node] = TreeNode::Inner { second: self.tree.len() as u32 };
        self.add_subtree(&mut centers[middle..], is_small);
    }

    fn add_group(&mut self, node: usize, members: &mut [(Vector, u32)]) -> u32 {
        members.sort_unstable_by_key(|member| member.1);
        let elements = members.iter().map(|member| self.elements[member.1 as usize]);
        let bundles = &mut self.bundles;
        self.groups.push(FeatureGroup {
            node,
            elements: add_bundles(elements.clone().map(|element| element.vertices), self.arity, bundles)
                .start,
            vertices: add_bundles(elements.clone().flat_map(MeshElement::owned_vertices), 1, bundles),
            edges: add_bundles(elements.flat_map(MeshElement::owned_edges), 2, bundles),
        });
        self.groups.len() as u32 - 1
    }
}

fn add_bundles(
    features: impl Iterator<Item = [u32; 3]>,
    arity: usize,
    bundles: &mut Vec<Bundle>,
) -> Range<usize> {
    let start = bundles.len();
    for (index, feature) in features.enumerate() {
        if index % BUNDLE_LEN == 0 {
            bundles.push(Bundle { arity, ..Bundle::default() });
        }
        let bundle = &mut bundles[start + index / BUNDLE_LEN];
        (0..3).for_each(|corner| bundle.vertices[corner][bundle.len] = feature[corner]);
        bundle.len += 1;
    }
    start..bundles.len()
}
