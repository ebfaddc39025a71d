//! All the elements of an island's soft bodies, and how many inner steps they need.
//!
//! Symplectic Euler is stable while dt² λ < 4 for the highest eigenvalue λ of the stiffness over the mass. That is at
//! most the largest sum, over the elements at one particle, of each element's own ω². A body gets the steps that its
//! sums ask for, within a budget. Past it, only the stiffest elements at the particles concerned are softened. The
//! budget lets edges carry the body and its heaviest partner within a small strain. If softening is measured to add more,
//! the budget grows, but slowly: stiffening a stretched spring adds energy.

use std::ops::Range;

use super::bending::Hinges;
use super::cells::Cells;
use super::dampers;
use super::edges::Edges;
use super::particles::{Field, Particles};
use super::shape_matching::Matchers;
use super::volume::Volumes;
use crate::math::lanes::Width;
use crate::math::{Extremes, Real};
use crate::soft::SoftBody;

/// The bound on dt² λ. What is left up to 4 is for stiffness that builds up within a step.
const STABILITY_LIMIT: Real = 2.6;
/// The same for a body whose λ is measured. It is so stiff that it hardly strains, and so hardly stiffens.
const MEASURED_STABILITY_LIMIT: Real = 3.5;
/// Springs always get this many inner steps a second, or as many as make `FREE_WORK` elements a second.
const FREE_RATE: Real = 8.0 * 240.0;
const FREE_WORK: Real = 1024.0 * 240.0;
/// No body gets more inner steps a second than this, or more than make `MAX_WORK` elements a second.
const MAX_RATE: Real = 1024.0 * 240.0;
const MAX_WORK: Real = 1024.0 * 1024.0 * 240.0;
/// Elastic cells get at most this many times the rate that the mean particle needs, so a sliver cannot slow a body.
const MAX_RATE_SPREAD: Real = 4.0;
/// The strain that softening may add before a body gets more inner steps.
const TOLERATED_STRAIN: Real = 0.004;
/// How fast a measured rate falls once the load is gone, in 1/s.
const RATE_DECAY: Real = 0.1;
/// How fast it rises, likewise.
const RATE_GROWTH: Real = 4.0;
/// Swings and jerks load an edge with this many times the weight on it.
const DYNAMIC_LOAD: Real = 2.0;

#[derive(Clone, Copy, Default)]
struct ParticleSums {
    /// Of ω²: over all the elements at the particle, and over its elastic cells.
    all: Real,
    elastic: Real,
    /// The same over its edges, if they were only as stiff as their load needs.
    loaded: Real,
    count: Real,
    /// The sum over those that are within an equal share of the limit, and the count of the others.
    weak: Real,
    stiff_count: Real,
}

#[derive(Default)]
pub(super) struct Elements {
    pub edges: Edges,
    pub cells: Cells,
    pub hinges: Hinges,
    pub volumes: Volumes,
    pub matchers: Matchers,
    sums: Vec<ParticleSums>,
}

fn rate_for(sum: Real) -> Real {
    (sum / STABILITY_LIMIT).sqrt()
}

/// The `edge_rate` for a body's next step, given the rate that it had and the strain that softening added.
pub(super) fn next_edge_rate(last: Real, rate: Real, excess: Real, dt: Real) -> Real {
    let needed = rate * (excess / TOLERATED_STRAIN).sqrt().lesser(1.0 + RATE_GROWTH * dt);
    needed.greater(last / (1.0 + RATE_DECAY * dt)).lesser(MAX_RATE)
}

impl Elements {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.cells.clear();
        self.hinges.clear();
        self.volumes.clear();
        self.matchers.clear();
    }

    /// Calls `visit` with each element's particles and ω², and scales the element's stiffness by the result.
    fn visit(&mut self, mut visit: impl FnMut(&mut [ParticleSums], &[u32], Real) -> Real) {
        let visit = &mut |particles: &[u32], omega_squared| visit(&mut self.sums, particles, omega_squared);
        self.edges.visit(visit);
        self.cells.visit(visit);
        self.hinges.visit(visit);
        self.volumes.visit(visit);
        self.matchers.visit(visit);
    }

    /// Call once every body has been appended.
    pub fn sum_frequencies(&mut self, particles: &Particles) {
        self.sums.clear();
        self.sums.resize(particles.starts.len(), ParticleSums::default());
        self.visit(|sums, particles, omega_squared| {
            for &particle in particles {
                let sums = &mut sums[particle as usize];
                (sums.all, sums.count) = (sums.all + omega_squared, sums.count + 1.0);
            }
            1.0
        });
        for (corners, omega_squared) in self.cells.elastic() {
            corners.iter().for_each(|&corner| self.sums[corner as usize].elastic += omega_squared);
        }
        for (sums, _) in self.sums.iter_mut().zip(&particles.inverse_masses).filter(|entry| *entry.1 == 0.0) {
            (sums.all, sums.elastic) = (0.0, 0.0);
        }
    }

    /// The inner steps a second that a body gets, given its particles, its first edge and the weight that it may carry.
    pub fn rate(
        &mut self,
        body: &SoftBody,
        (particles, first_edge): (Range<u32>, usize),
        weight: Real,
    ) -> Real {
        // A rope has two edges for each particle, and one carries it all. A cloth has six, and a row of them shares it.
        let (count, edges) = (body.particles.len() as Real, body.edges.len() as Real);
        let sharing = (count.sqrt() * (edges / count - 2.0) / 16.0).greater(1.0);
        let stiffness = DYNAMIC_LOAD * weight / (sharing * TOLERATED_STRAIN);
        for (ends, omega_squared) in
            self.edges.frequencies_for(first_edge..first_edge + body.edges.len(), stiffness)
        {
            ends.into_iter().for_each(|end| self.sums[end as usize].loaded += omega_squared);
        }
        let mut for_edges: Real = 0.0;
        let (mut all, mut elastic, mut total, mut count): (Real, Real, Real, Real) = (0.0, 0.0, 0.0, 0.0);
        for sums in &self.sums[particles.start as usize..particles.end as usize] {
            (all, for_edges) = (all.greater(sums.all), for_edges.greater(sums.loaded.lesser(sums.all)));
            if sums.elastic > 0.0 {
                elastic = elastic.greater(sums.elastic);
                (total, count) = (total + rate_for(sums.elastic), count + 1.0);
            }
        }
        let size =
            (body.particles.len() + body.edges.len() + body.cells.len() + body.dihedrals.len()) as Real;
        let for_cells = rate_for(elastic).lesser(MAX_RATE_SPREAD * total / count.greater(1.0));
        let loaded = for_cells
            .greater(rate_for(for_edges))
            .greater(body.solver_state.edge_rate)
            .lesser(MAX_WORK / size)
            .lesser(MAX_RATE);
        rate_for(all).lesser(loaded.greater(FREE_RATE).greater(FREE_WORK / size))
    }

    /// The inner steps a second that need no softening, given the highest eigenvalue of the batched elements.
    pub fn rate_with(&mut self, batched: Real) -> Real {
        let mut most = [0.0; 3];
        let [hinges, volumes, matchers] = &mut most;
        let note = |most: &mut Real, omega_squared: Real| {
            *most = most.greater(omega_squared);
            1.0
        };
        let count = |particles: &[u32]| {
            particles.iter().map(|&particle| self.sums[particle as usize].count).fold(0.0, Real::greater)
        };
        self.hinges.visit(&mut |particles, omega_squared| note(hinges, omega_squared * count(particles)));
        self.volumes.visit(&mut |_, omega_squared| note(volumes, omega_squared));
        // Clusters may overlap.
        self.matchers.visit(&mut |_, omega_squared| {
            *matchers += omega_squared;
            1.0
        });
        ((batched + most.iter().sum::<Real>()) / MEASURED_STABILITY_LIMIT).sqrt()
    }

    /// Softens what inner steps of this length could not bear.
    pub fn soften(&mut self, dt: Real) {
        let limit = STABILITY_LIMIT / (dt * dt);
        if self.sums.iter().all(|sums| sums.all <= limit) {
            return;
        }
        self.visit(|sums, particles, omega_squared| {
            for &particle in particles {
                let sums = &mut sums[particle as usize];
                if omega_squared * sums.count <= limit {
                    sums.weak += omega_squared;
                } else {
                    sums.stiff_count += 1.0;
                }
            }
            1.0
        });
        self.visit(|sums, particles, omega_squared| {
            let over =
                particles.iter().map(|&particle| &sums[particle as usize]).filter(|sums| sums.all > limit);
            let cap = over.fold(Real::MAX, |cap, sums| cap.lesser((limit - sums.weak) / sums.stiff_count));
            if omega_squared > cap { cap / omega_squared } else { 1.0 }
        });
    }

    /// Adds the forces of the elements that are not in batches.
    pub fn apply_unbatched(&mut self, particles: &mut Particles) {
        self.hinges.apply(particles);
        self.volumes.apply(particles);
        self.matchers.apply(particles);
    }

    /// A substep's damping, element by element. Each one takes energy out, so any ratio is stable.
    pub fn damp(&self, particles: &Particles, places: &Field, width: Width, velocities: &mut Field) {
        dampers::damp((&self.edges.dampers, &self.cells.dampers), width, places, velocities);
        self.hinges.damp(particles, velocities);
        self.volumes.damp(particles, velocities);
        self.matchers.damp(particles, velocities);
    }
}
