//! Measuring the highest eigenvalue of the batched elements, by Lanczos iteration on their own forces.
//!
//! The sums of `elements` are safe but overstate it about five times in a mesh of cells. That is worth mending only for
//! an island that needs many more inner steps than this takes.

use super::elements::Elements;
use super::particles::{Field, Particles, padded};
use crate::math::arrays::array_of;
use crate::math::lanes::Width;
use crate::math::{Extremes, Real, Vector};

/// A mode half as stiff again as all the others grows a millionfold in so many.
pub(super) const ITERATIONS: u32 = 12;

#[derive(Default)]
pub(super) struct Spectrum {
    /// The last two Lanczos vectors, as accelerations, orthonormal by mass.
    vectors: [Vec<Vector>; 2],
    probe: Field,
    at_start: Field,
    forces: Field,
}

impl Spectrum {
    /// Call before the particles move. None is probed by more than `reach`.
    pub fn highest(
        &mut self,
        elements: &mut Elements,
        particles: &Particles,
        width: Width,
        reach: Real,
    ) -> Real {
        let (count, [last, current]) = (particles.starts.len(), &mut self.vectors);
        let mut evaluate = |displacements: &Field, forces: &mut Field| {
            forces.0.clear();
            forces.0.resize(count, [0.0; 4]);
            elements.edges.batches.apply(width, displacements, forces);
            elements.cells.batches.apply(width, displacements, forces);
        };
        evaluate(&particles.displacements, &mut self.at_start);
        let mut seed = 1u32;
        let mut noise = |_| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 8) as Real / (1 << 23) as Real - 1.0
        };
        current.clear();
        current.extend(
            particles
                .inverse_masses
                .iter()
                .map(|weight| Vector::from_array(array_of(&mut noise)) * weight.sqrt()),
        );
        last.clear();
        last.resize(count, Vector::ZERO);
        let dot = |a: &[Vector], b: &[Vector]| -> Real {
            (0..count).map(|i| a[i].dot(b[i]) * particles.masses[i]).sum()
        };
        // The result is Gershgorin's bound on the tridiagonal matrix.
        let (mut highest, mut coupling, mut norm): (Real, Real, Real) =
            (0.0, 0.0, dot(current, current).sqrt());
        for _ in 0..ITERATIONS {
            if norm <= 1e-4 * highest {
                break;
            }
            current.iter_mut().for_each(|entry| *entry /= norm);
            let scale =
                reach / current.iter().map(|entry| entry.abs().max_element()).fold(0.0, Real::greater);
            self.probe.0.clear();
            self.probe.0.extend(current.iter().map(|entry| padded(*entry * scale)));
            evaluate(&self.probe, &mut self.forces);
            for (particle, entry) in (0..).zip(last.iter_mut()) {
                let change = self.at_start.at(particle) - self.forces.at(particle);
                *entry = change * (particles.inverse_mass(particle) / scale) - *entry * coupling;
            }
            let diagonal = dot(last, current);
            last.iter_mut().zip(current.iter()).for_each(|(next, entry)| *next -= *entry * diagonal);
            std::mem::swap(last, current);
            norm = dot(current, current).sqrt();
            if !norm.is_finite() {
                return Real::MAX;
            }
            (highest, coupling) = (highest.greater(diagonal + coupling + norm), norm);
        }
        highest
    }
}
