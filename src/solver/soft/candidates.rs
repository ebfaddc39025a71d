//! The contacts that detection finds for one pair, before those that others make needless are dropped.

use super::closest::Touch;
use super::surface::Feature;
use crate::math::Real;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The side of the pair that has the first feature.
    pub side: usize,
    /// Against a rigid collider, the second one holds the part's id and the number of the sample.
    pub features: [Feature; 2],
    pub touch: Touch,
}

impl Candidate {
    pub fn key(&self, colliders: [u32; 2]) -> u64 {
        let words =
            colliders.into_iter().chain([self.side as u32]).chain(self.features.into_iter().flatten());
        words.fold(0, |hash: u64, word| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    /// The side and the vertex, for a vertex's contact.
    pub fn vertex(&self) -> (usize, u32) {
        (self.side, self.features[0][0])
    }

    /// Whether the other's point is on or behind this one's plane.
    pub fn hides(&self, other: &Self, tolerance: Real) -> bool {
        self.touch.normal.dot(other.touch.point - self.touch.point) <= tolerance
    }
}

/// Sorts the vertices' contacts by vertex and gap. Drops those that a nearer one hides: they are with the edges between
/// the faces of a surface, and a sliding vertex would trip over them.
pub(super) fn keep_exposed(candidates: &mut Vec<Candidate>, tolerance: Real) {
    candidates.sort_by(|a, b| a.vertex().cmp(&b.vertex()).then(a.touch.gap.total_cmp(&b.touch.gap)));
    let mut kept = 0;
    for index in 0..candidates.len() {
        let candidate = candidates[index];
        let mut nearer =
            candidates[..kept].iter().rev().take_while(|other| other.vertex() == candidate.vertex());
        if !nearer.any(|other| other.hides(&candidate, tolerance)) {
            candidates[kept] = candidate;
            kept += 1;
        }
    }
    candidates.truncate(kept);
}

/// The nearest contact of a vertex, in a sorted list.
pub(super) fn nearest_of(candidates: &[Candidate], vertex: (usize, u32)) -> Option<&Candidate> {
    let place = candidates.partition_point(|candidate| candidate.vertex() < vertex);
    candidates.get(place).filter(|candidate| candidate.vertex() == vertex)
}

#[derive(Default)]
pub(super) struct Candidates {
    pub of_vertices: Vec<Candidate>,
    /// Of edges and faces.
    pub of_elements: Vec<Candidate>,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.of_vertices.clear();
        self.of_elements.clear();
    }
}
