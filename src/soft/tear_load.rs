//! How near each element is to tearing, and which ones are due.

use super::stretch::{deformation, greatest_stretch};
use super::{CellModel, Particle, SoftBody};
use crate::math::{Extremes, Real, real};

/// Keeps loads finite where a threshold or a resistance is zero.
const MAX_LOAD: Real = 1e9;

/// An element, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tearable {
    Edge(u32),
    Cell(u32),
}

/// An element that is to tear.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub element: Tearable,
    pub load: Real,
    /// Whether the user asked for it.
    pub is_requested: bool,
}

/// `value / limit`, where only a positive value is a load.
fn ratio(value: Real, limit: Real) -> Real {
    if value > 0.0 { (value / limit).lesser(MAX_LOAD) } else { 0.0 }
}

impl SoftBody {
    /// Updates the loads after a step of `dt`. Returns the elements that are overloaded or marked.
    pub fn measure_tear_loads(&mut self, dt: Real) -> Vec<Failure> {
        let material = &self.settings.material;
        let blend =
            if material.tear_smoothing > 0.0 { 1.0 - real::exp(-dt / material.tear_smoothing) } else { 1.0 };
        let particles: &[Particle] = &self.particles;
        let smoothed = |old: Real, load: Real, resistance: Real, corners: &[u32]| {
            let is_interior = material.interior_strength > 1.0
                && corners.iter().all(|&index| !particles[index as usize].is_exposed);
            let strength = if is_interior { resistance * material.interior_strength } else { resistance };
            old * (1.0 - blend) + ratio(load, strength) * blend
        };
        let mut failures = Vec::new();
        let mut note = |element, load: Real, is_requested| {
            if load > 1.0 || is_requested {
                failures.push(Failure { element, load, is_requested });
            }
        };

        let edges_tear = material.tear_strain.is_some() || material.tear_force.is_some();
        for (index, edge) in (0..).zip(&mut self.edges) {
            if edges_tear {
                let [start, end] = edge.particles.map(|index| particles[index as usize].position);
                let strain = ratio(start.distance(end) - edge.original_length, edge.original_length);
                let by_strain = material.tear_strain.map_or(0.0, |limit| ratio(strain, limit));
                let by_force = material.tear_force.map_or(0.0, |limit| ratio(edge.peak_tension, limit));
                let load = by_strain.greater(by_force);
                edge.tear_load = smoothed(edge.tear_load, load, edge.tear_resistance, &edge.particles);
            } else if edge.tear_load != 0.0 {
                edge.tear_load = 0.0;
            }
            note(Tearable::Edge(index), edge.tear_load, edge.is_marked);
        }

        let cell_limit = material.tear_strain.filter(|_| self.settings.cell_model != CellModel::Volume);
        for (index, cell) in (0..).zip(&mut self.cells) {
            if let Some(limit) = cell_limit {
                let stretch =
                    deformation(cell, cell.original, particles).map_or(1.0, |f| greatest_stretch(&f));
                let load = ratio(stretch - 1.0, limit);
                cell.tear_load = smoothed(cell.tear_load, load, cell.tear_resistance, &cell.particles);
            } else if cell.tear_load != 0.0 {
                cell.tear_load = 0.0;
            }
            note(Tearable::Cell(index), cell.tear_load, cell.is_marked);
        }
        failures
    }

    /// Forgets the requests that [`Self::measure_tear_loads`] has listed.
    pub fn clear_tear_marks(&mut self) {
        self.edges.iter_mut().for_each(|edge| edge.is_marked = false);
        self.cells.iter_mut().for_each(|cell| cell.is_marked = false);
    }
}
