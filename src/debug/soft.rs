//! The debug lines of a soft body's elements.

use crate::math::{Extremes, Real, Vector};
use crate::memory::Reserve;
use crate::soft::{CELL_LEN, SoftBody};

/// Gives the structural edges and the cells' edges, each once, with the greatest tear load among its elements.
pub(super) fn edges(body: &SoftBody, mut emit: impl FnMut([Vector; 2], Real)) {
    let structural = body.edges[..body.structural_edges].iter().map(|edge| (edge.particles, edge.tear_load));
    let of_cells = body.cells.iter().flat_map(|cell| {
        let corners = (0..CELL_LEN).flat_map(|second| (0..second).map(move |first| [first, second]));
        corners.map(|pair| (pair.map(|corner| cell.particles[corner]), cell.tear_load))
    });
    let all = structural.chain(of_cells).map(|([a, b], load)| ([a.min(b), a.max(b)], load));
    let mut emit = |ends: [u32; 2], load| {
        let ends = ends.map(|index| body.particles[index as usize].position);
        if ends.iter().all(|end| end.is_finite()) {
            emit(ends, load);
        }
    };
    let mut sorted = Vec::new();
    if sorted.reserve_for(all.clone().count()).is_err() {
        // The lines take more memory than this list, so their sink reports the shortage.
        return all.for_each(|(ends, load)| emit(ends, load));
    }
    sorted.extend(all);
    sorted.sort_unstable_by_key(|edge| edge.0);
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        emit(same[0].0, same.iter().map(|edge| edge.1).fold(0.0, Real::greater));
    }
}
