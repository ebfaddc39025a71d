//! Finding the parts that a crack has disconnected.

use super::SoftBody;
use super::split::unite;
use crate::arena::{NO_SLOT, find_root};
use crate::math::{self, DIM};

impl SoftBody {
    /// By particle: the lowest one that elements connect it to.
    fn components(&self) -> Vec<u32> {
        let mut parents: Vec<u32> = (0..self.particles.len() as u32).collect();
        let mut join =
            |corners: &[u32]| corners[1..].iter().for_each(|&other| unite(&mut parents, corners[0], other));
        self.edges.iter().for_each(|edge| join(&edge.particles));
        self.dihedrals.iter().for_each(|dihedral| join(&dihedral.particles));
        self.cells.iter().for_each(|cell| join(&cell.particles));
        if DIM == 3 && self.cells.is_empty() {
            self.boundary.iter().for_each(|face| join(face));
        }
        (0..parents.len() as u32).map(|particle| find_root(&mut parents, particle)).collect()
    }

    /// By particle of this cracked body: its piece. Piece 0 has the largest part that came apart, and all that did
    /// not. The others count in the order of their lowest particles.
    pub fn pieces_since(&self, before: &SoftBody, split_particles: &[[u32; 2]]) -> Vec<u32> {
        let (old, new) = (before.components(), self.components());
        let mut sources: Vec<u32> = (0..new.len() as u32).collect();
        for &[copy, source] in split_particles {
            sources[copy as usize] = sources[source as usize];
        }
        // By new root: the old one. Every part has an old particle, or a copy of one.
        let mut origins = vec![NO_SLOT; new.len()];
        for (&root, &source) in new.iter().zip(&sources) {
            if let Some(&origin) = old.get(source as usize) {
                origins[root as usize] = origin;
            }
        }
        let mut part_counts = vec![0u32; old.len()];
        origins
            .iter()
            .filter(|&&origin| origin != NO_SLOT)
            .for_each(|&origin| part_counts[origin as usize] += 1);
        let parts =
            (0..new.len()).filter(|&root| part_counts.get(origins[root] as usize).is_some_and(|&n| n > 1));

        let mut measures = vec![0.0; new.len()];
        for element in self.measure_elements().1 {
            measures[new[element.corners[0] as usize] as usize] += math::wide(element.measure);
        }
        // Of two halves that differ only by rounding, the first wins.
        let is_larger = |a: usize, b: usize| measures[a] > measures[b] * (1.0 + 1e-5);
        let largest = parts.clone().reduce(|best, root| if is_larger(root, best) { root } else { best });
        let mut pieces = vec![0; new.len()];
        for (piece, root) in (1..).zip(parts.filter(|&root| Some(root) != largest)) {
            pieces[root] = piece;
        }
        new.iter().map(|&root| pieces[root as usize]).collect()
    }
}
