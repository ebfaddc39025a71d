//! A colliding mesh as detection sees it: its vertices with their paths until the horizon, and a refitted tree.

use std::sync::Arc;

use super::closest::{self, Weights};
use super::near_pairs::SurfaceLanes;
use super::particles::Particles;
use crate::arena::NO_SLOT;
use crate::math::arrays::Each;
use crate::math::{Aabb, BoundingVolume, Real, Vector};
use crate::soft::{MeshFeatures, TreeNode};

/// A vertex, an edge or an element of a surface. One with fewer than three vertices repeats its last.
pub(super) type Feature = [u32; 3];

#[derive(Default)]
pub(super) struct Surface {
    pub collider: u32,
    /// The index of its body in the island, and that body's first particle.
    pub body: usize,
    pub first: u32,
    pub family: u64,
    pub skin: Real,
    pub is_solid: bool,
    pub features: Arc<MeshFeatures>,
    /// How far a vertex may stray from its path before contacts must be found again.
    pub slack: Real,
    pub positions: Vec<Vector>,
    /// Relative to the island's mean motion.
    pub paths: Vec<Vector>,
    /// Around the paths, with the skin and the slack: by vertex, and by node of the tree.
    vertex_bounds: Vec<Aabb>,
    pub node_bounds: Vec<Aabb>,
    /// Whether it may touch a soft surface, and so needs `lanes`.
    pub meets_soft: bool,
    pub lanes: SurfaceLanes,
}

impl Surface {
    pub fn refit(&mut self, particles: &Particles, frame_velocity: Vector, horizon: Real) {
        self.positions.clear();
        self.paths.clear();
        self.vertex_bounds.clear();
        let margin = self.skin + self.slack;
        for binding in &self.features.bindings {
            let position = binding.blend(|particle| particles.position(self.first + particle));
            let path = (binding.blend(|particle| particles.velocities.at(self.first + particle))
                - frame_velocity)
                * horizon;
            self.positions.push(position);
            self.paths.push(path);
            self.vertex_bounds.push(Aabb::new(
                position + path.min(Vector::ZERO) - margin,
                position + path.max(Vector::ZERO) + margin,
            ));
        }
        self.node_bounds.resize(self.features.tree.len(), Aabb::new_invalid());
        for (index, node) in self.features.tree.iter().enumerate().rev() {
            self.node_bounds[index] = match *node {
                TreeNode::Inner { second } => {
                    self.node_bounds[index + 1].merged(&self.node_bounds[second as usize])
                }
                TreeNode::Leaf { element } => {
                    let [a, b, c] = self.element(element).each(|vertex| &self.vertex_bounds[vertex as usize]);
                    a.merged(b).merged(c)
                }
            };
        }
    }

    pub fn bounds(&self) -> Aabb {
        self.node_bounds[0]
    }

    #[inline]
    pub fn element(&self, element: u32) -> Feature {
        self.features.elements[element as usize].vertices
    }

    #[inline]
    pub fn owned_edges(&self, element: u32) -> impl Iterator<Item = Feature> {
        self.features.elements[element as usize].owned_edges()
    }

    #[inline]
    pub fn corners(&self, feature: Feature) -> [Vector; 3] {
        feature.each(|vertex| self.positions[vertex as usize])
    }

    #[inline]
    pub fn paths_of(&self, feature: Feature) -> [Vector; 3] {
        feature.each(|vertex| self.paths[vertex as usize])
    }

    /// Visits the particles behind a point of a feature, with their weights.
    #[inline]
    pub fn for_each_term(&self, feature: Feature, weights: Weights, mut visit: impl FnMut(u32, Real)) {
        for place in 0..3 {
            if weights[place] == 0.0 {
                continue;
            }
            let binding = &self.features.bindings[feature[place] as usize];
            for corner in 0..binding.weights.len() {
                if binding.weights[corner] != 0.0 {
                    visit(self.first + binding.particles[corner], weights[place] * binding.weights[corner]);
                }
            }
        }
    }

    pub fn centroid(&self) -> Vector {
        self.positions.iter().sum::<Vector>() / self.positions.len() as Real
    }

    pub fn for_each_element(&self, bounds: &Aabb, visit: &mut impl FnMut(u32)) {
        self.descend(0, bounds, visit);
    }

    fn descend(&self, node: usize, bounds: &Aabb, visit: &mut impl FnMut(u32)) {
        if self.node_bounds[node].intersects(bounds) {
            match self.features.tree[node] {
                TreeNode::Leaf { element } => visit(element),
                TreeNode::Inner { second } => {
                    self.descend(node + 1, bounds, visit);
                    self.descend(second as usize, bounds, visit);
                }
            }
        }
    }

    /// Visits each face that a ray crosses, with the distance and the weights of the crossing.
    fn for_each_crossing(
        &self,
        origin: Vector,
        direction: Vector,
        mut visit: impl FnMut(u32, Real, Weights),
    ) {
        // Off the lattice that generated meshes lie on, so that the ray meets no edge exactly.
        let origin = origin + crate::math::xyz(0.37, 0.83, 0.59) * (1e-3 * self.features.mean_edge);
        let end = origin + direction * self.bounds().extents().length();
        self.for_each_element(&Aabb::new(origin.min(end), origin.max(end)), &mut |element| {
            let corners = self.corners(self.element(element)).each(|corner| corner - origin);
            let normal = closest::face_normal(&corners);
            let distance = normal.dot(corners[0]) / normal.dot(direction);
            if distance > 0.0 && distance.is_finite() {
                let weights = closest::projection(&corners, self.features.arity, direction * distance);
                weights
                    .into_iter()
                    .filter(closest::is_within)
                    .for_each(|weights| visit(element, distance, weights));
            }
        });
    }

    pub fn contains(&self, point: Vector) -> bool {
        let mut is_inside = false;
        if self.is_solid && self.bounds().contains_local_point(point) {
            self.for_each_crossing(point, Vector::X, |_, _, _| is_inside = !is_inside);
        }
        is_inside
    }

    /// Where a ray from inside leaves the solid: the element, the distance and the weights.
    pub fn exit(&self, origin: Vector, direction: Vector) -> Option<(u32, Real, Weights)> {
        let mut first: Option<(u32, Real, Weights)> = None;
        self.for_each_crossing(origin, direction, |element, distance, weights| {
            if first.is_none_or(|first| distance < first.1) {
                first = Some((element, distance, weights));
            }
        });
        first
    }
}

/// Visits the pairs of groups whose bounds overlap. If the two surfaces are the same, each pair comes once, and each
/// group is paired with itself too.
pub(super) fn for_each_group_pair(
    [a, b]: [&Surface; 2],
    stack: &mut Vec<[u32; 2]>,
    mut visit: impl FnMut([u32; 2]),
) {
    let is_same = std::ptr::eq(a, b);
    // A group's root stands for itself.
    let children = |surface: &Surface, node: u32| match surface.features.tree[node as usize] {
        TreeNode::Inner { second } if surface.features.node_groups[node as usize] == NO_SLOT => {
            ([node + 1, second], 2)
        }
        _ => ([node; 2], 1),
    };
    stack.push([0, 0]);
    while let Some([i, j]) = stack.pop() {
        let ((lefts, left_count), (rights, right_count)) = (children(a, i), children(b, j));
        if left_count + right_count == 2 {
            visit([a.features.node_groups[i as usize], b.features.node_groups[j as usize]]);
            continue;
        }
        for &left in &lefts[..left_count] {
            for &right in &rights[..right_count] {
                let is_repeat = is_same && i == j && left > right;
                if !is_repeat && a.node_bounds[left as usize].intersects(&b.node_bounds[right as usize]) {
                    stack.push([left, right]);
                }
            }
        }
    }
}
