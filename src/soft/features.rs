//! What collision detection needs to know of a mesh's topology. It follows from the mesh and the original rest shape.

use super::{Binding, Particle, SoftMesh};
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
        let mut tree = Vec::with_capacity(2 * centers.len());
        if !centers.is_empty() {
            add_subtree(&mut centers, &mut tree);
        }
        let mean_edge = (total / sides.len() as Real).greater(Real::EPSILON);
        Self { bindings: mesh.vertices.clone(), rest, arity: mesh.arity, elements, tree, mean_edge }
    }
}

/// Splits at the median of the longest axis.
fn add_subtree(centers: &mut [(Vector, u32)], tree: &mut Vec<TreeNode>) {
    if let [(_, element)] = *centers {
        return tree.push(TreeNode::Leaf { element });
    }
    let (low, high) = centers
        .iter()
        .fold((Vector::MAX, Vector::MIN), |(low, high), item| (low.min(item.0), high.max(item.0)));
    let (axis, middle, place) = ((high - low).max_position(), centers.len() / 2, tree.len());
    centers.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    tree.push(TreeNode::Inner { second: 0 });
    add_subtree(&mut centers[..middle], tree);
    tree[place] = TreeNode::Inner { second: tree.len() as u32 };
    add_subtree(&mut centers[middle..], tree);
}
