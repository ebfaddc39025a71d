//! Edges: springs on the distance between two particles.

use super::batches::{Batch, Batches, Corners, Row, load_rows, store_vectors};
use super::dampers::Dampers;
use super::particles::{Field, Particles, decayed_share};
use crate::math::arrays::Each;
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{Lanes, Quad};
use crate::math::real::PI;
use crate::math::{self, DIM, Extremes, Real};
use crate::settings::Spring;
use crate::soft::SoftBody;

/// A spring's ω², and the share of its speed that damping takes in a substep. No spring reaches 10 MHz, and the cap
/// keeps sums finite.
pub(super) fn spring_terms(spring: Spring, substep: Real) -> (Real, Real) {
    let omega = 2.0 * PI * spring.natural_frequency.lesser(1e7);
    (omega * omega, decayed_share(2.0 * spring.damping_ratio.lesser(1e9) * omega * substep))
}

#[derive(Default)]
pub(super) struct EdgeBatch {
    ends: Corners<2>,
    /// From the first end to the second, at the start of the step.
    span: [Row; DIM],
    rest_length: Row,
    stiffness: Row,
    /// Zero for an edge that goes slack.
    min_tension: Row,
    peak_tension: Row,
}

impl Batch for EdgeBatch {
    /// On the first end.
    type Forces = [Quad; MAX_WIDTH];

    #[inline(always)]
    fn compute<L: Lanes>(&mut self, first: usize, displacements: &Field, forces: &mut Self::Forces) {
        let change =
            self.ends.gather::<L>(displacements, 1, first) - self.ends.gather(displacements, 0, first);
        let span = load_rows::<L, DIM>(&self.span, first) + change;
        let length = span.dot(span).sqrt();
        let tension = (length - L::load(&self.rest_length[first..])) * L::load(&self.stiffness[first..]);
        let tension = tension.max(L::load(&self.min_tension[first..]));
        tension.max(L::load(&self.peak_tension[first..])).store(&mut self.peak_tension[first..]);
        store_vectors(span * (tension / length.max(L::splat(1e-12))), &mut forces[first..]);
    }

    #[inline(always)]
    fn add(&self, forces: &Self::Forces, sums: &mut Field) {
        self.ends.add(
            sums,
            #[inline(always)]
            |lane| [forces[lane], forces[lane].each(|part| -part)],
        );
    }
}

/// What inner steps do not read.
struct EdgeTerms {
    ends: [u32; 2],
    omega_squared: Real,
    /// The reduced mass times the rest length.
    mass_length: Real,
    /// The share of its stiffness that it has in this step.
    scale: Real,
}

#[derive(Default)]
pub(super) struct Edges {
    pub batches: Batches<EdgeBatch>,
    pub dampers: Dampers<2>,
    terms: Vec<EdgeTerms>,
}

impl Edges {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.dampers.clear();
        self.terms.clear();
    }

    /// Returns the index of the body's first edge.
    pub fn append(&mut self, body: &SoftBody, first: u32, particles: &Particles, substep: Real) -> usize {
        let (start, material) = (self.terms.len(), &body.settings.material);
        let defaults =
            [material.edge_softness, material.bend_softness].map(|spring| spring_terms(spring, substep));
        self.dampers.make_room(particles.starts.len());
        for (index, edge) in body.edges.iter().enumerate() {
            let default = defaults[usize::from(index >= body.structural_edges)];
            let (omega_squared, share) =
                edge.softness.map_or(default, |spring| spring_terms(spring, substep));
            let ends = edge.particles.each(|particle| first + particle);
            let mass =
                math::inverse_or_zero(particles.inverse_mass(ends[0]) + particles.inverse_mass(ends[1]));
            let span = particles.starts[ends[1] as usize] - particles.starts[ends[0] as usize];
            let (batch, lane) = self.batches.place(start + index);
            batch.ends.set(lane, ends);
            (0..DIM).for_each(|axis| batch.span[axis][lane] = span[axis]);
            batch.rest_length[lane] = edge.rest_length;
            batch.stiffness[lane] = mass * omega_squared;
            batch.min_tension[lane] = if edge.is_tension_only { 0.0 } else { Real::MIN };
            self.terms.push(EdgeTerms {
                ends,
                omega_squared: if mass > 0.0 { omega_squared } else { 0.0 },
                mass_length: mass * edge.rest_length,
                scale: 1.0,
            });
            if mass * share > 0.0 {
                let slack_length = if edge.is_tension_only { edge.rest_length } else { 0.0 };
                self.dampers.push(ends, share, slack_length * slack_length);
            }
        }
        start
    }

    pub fn visit(&mut self, visit: &mut impl FnMut(&[u32], Real) -> Real) {
        for (index, terms) in self.terms.iter_mut().enumerate() {
            let scale = visit(&terms.ends, terms.omega_squared);
            if scale < 1.0 {
                let (batch, lane) = self.batches.place(index);
                batch.stiffness[lane] *= scale;
                terms.scale = scale;
            }
        }
    }

    /// The ω² that these edges would have if none needed more than `stiffness`, in newtons for each unit of strain.
    pub fn frequencies_for(
        &self,
        edges: std::ops::Range<usize>,
        stiffness: Real,
    ) -> impl Iterator<Item = ([u32; 2], Real)> {
        self.terms[edges]
            .iter()
            .map(move |terms| (terms.ends, terms.omega_squared.lesser(stiffness / terms.mass_length)))
    }

    pub fn forget_tensions(&mut self) {
        for first in (0..self.terms.len()).step_by(MAX_WIDTH) {
            self.batches.place(first).0.peak_tension = Row::default();
        }
    }

    /// Gives the body's edges their peak tensions. Returns the most strain that softening added to one.
    pub fn store(&mut self, body: &mut SoftBody, start: usize) -> Real {
        let mut excess: Real = 0.0;
        for (index, edge) in (start..).zip(&mut body.edges) {
            let ((batch, lane), scale) = (self.batches.place(index), self.terms[index].scale);
            edge.peak_tension = batch.peak_tension[lane];
            if scale < 1.0 {
                let strain =
                    edge.peak_tension * math::inverse_or_zero(batch.stiffness[lane] * edge.rest_length);
                excess = excess.greater(strain * (1.0 - scale));
            }
        }
        excess
    }
}
