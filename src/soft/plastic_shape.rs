//! Keeps the particles' rest positions, which shape matching and clusters use, in step with elements that flow.
//!
//! Flowed elements need not fit together, so each in turn projects its particles onto its own rest shape. The
//! projections are weighted by mass, which keeps the rest centre where it is.

use super::topology::cell_shape;
use super::{Cell, CellModel, Edge, Particle, SoftBody, best_rotation};
use crate::math::{Extremes, Real, Rotation, Vector};

/// Flow takes many steps, and each starts from the last one's fit.
const MAX_SWEEPS: usize = 8;
/// The strain below which the fit is good enough.
const TOLERANCE: Real = 1e-4;

impl SoftBody {
    pub(super) fn fit_rest_positions(&mut self) {
        let material = &self.settings.material;
        let cells_flow = self.settings.cell_model != CellModel::Volume && material.plastic_yield > 0.0;
        for _ in 0..MAX_SWEEPS {
            let mut worst: Real = 0.0;
            if material.edge_plastic_yield > 0.0 {
                for edge in &self.edges {
                    worst = worst.greater(project_edge(edge, &mut self.particles));
                }
                #[cfg(feature = "dim3")]
                for dihedral in &self.dihedrals {
                    worst = worst.greater(project_dihedral(dihedral, &mut self.particles));
                }
            }
            for cell in self.cells.iter().filter(|_| cells_flow) {
                worst = worst.greater(project_cell(cell, &mut self.particles));
            }
            if worst < TOLERANCE {
                break;
            }
        }
    }
}

/// Cancels the `error` of a constraint with these gradients, to first order.
fn project<const N: usize>(
    particles: &mut [Particle],
    indices: [u32; N],
    gradients: [Vector; N],
    error: Real,
) {
    let moves: [Vector; N] = std::array::from_fn(|i| gradients[i] / particles[indices[i] as usize].mass);
    let scale = error / (0..N).map(|i| moves[i].dot(gradients[i])).sum::<Real>();
    shift(particles, indices, moves.map(|step| step * -scale));
}

fn shift<const N: usize>(particles: &mut [Particle], indices: [u32; N], moves: [Vector; N]) {
    if moves.iter().all(|step| step.is_finite()) {
        indices.into_iter().zip(moves).for_each(|(index, step)| particles[index as usize].rest += step);
    }
}

/// Each of these returns the strain that it found.
fn project_edge(edge: &Edge, particles: &mut [Particle]) -> Real {
    let [start, end] = edge.particles.map(|index| particles[index as usize].rest);
    let (direction, error) = ((end - start).normalize_or_zero(), start.distance(end) - edge.rest_length);
    project(particles, edge.particles, [-direction, direction], error);
    error.abs() * crate::math::inverse_or_zero(edge.rest_length)
}

#[cfg(feature = "dim3")]
fn project_dihedral(dihedral: &super::Dihedral, particles: &mut [Particle]) -> Real {
    /// The largest turn for which the gradients hold, in radians.
    const MAX_TURN: Real = 0.3;
    let corners @ [start, end, first, second] =
        dihedral.particles.map(|index| particles[index as usize].rest);
    let error = super::plasticity::within_half_turn(super::dihedral_angle(corners) - dihedral.rest_angle);
    let side = end - start;
    let [(first, s), (second, t)] = [(first, -1.0), (second, 1.0)].map(|(tip, sign): (Vector, Real)| {
        let normal = side.cross(tip - start);
        (
            normal * (sign * side.length() / normal.length_squared()),
            side.dot(tip - start) / side.length_squared(),
        )
    });
    let gradients = [first * (s - 1.0) + second * (t - 1.0), -first * s - second * t, first, second];
    project(particles, dihedral.particles, gradients, error.clamp(-MAX_TURN, MAX_TURN));
    error.abs()
}

fn project_cell(cell: &Cell, particles: &mut [Particle]) -> Real {
    let corners = cell.particles.map(|index| particles[index as usize].rest);
    let masses = cell.particles.map(|index| particles[index as usize].mass);
    let turn = best_rotation(cell_shape(corners) * cell.rest.inverse(), Rotation::IDENTITY);
    let gaps: [Vector; super::CELL_LEN] = std::array::from_fn(|i| match i {
        0 => Vector::ZERO,
        _ => corners[0] + turn * cell.rest.col(i - 1) - corners[i],
    });
    let mean =
        gaps.iter().zip(masses).map(|(gap, mass)| *gap * mass).sum::<Vector>() / masses.iter().sum::<Real>();
    shift(particles, cell.particles, gaps.map(|gap| gap - mean));
    gaps.iter().map(|gap| gap.length()).fold(0.0, Real::greater) / cell.rest.col(0).length()
}
