//! Volume preservation: one spring on the volume of each closed piece.

use std::ops::Range;

use super::deformation;
use super::edges::spring_terms;
use super::particles::{Field, Particles};
use crate::math::arrays::Each;
use crate::math::{self, DIM, Extremes, Real, Vector};
use crate::soft::SoftBody;

const SIMPLEX_SHARE: Real = if DIM == 2 { 0.5 } else { 1.0 / 6.0 };

struct Piece {
    /// The index of its body in the island.
    body: usize,
    /// Into the lists of `Volumes`.
    particles: Range<usize>,
    faces: Range<usize>,
    target: Real,
    omega_squared: Real,
    damping: Real,
    /// A bound on its ω², which includes the stiffness that its pressure gives the faces.
    bound: Real,
    /// The share of its stiffness that it has in this step.
    scale: Real,
    /// The volume minus the target, when last measured.
    error: Real,
}

#[derive(Default)]
pub(super) struct Volumes {
    pieces: Vec<Piece>,
    particles: Vec<u32>,
    /// As places in `particles`.
    faces: Vec<[u32; DIM]>,
    /// These two run beside `particles`.
    arms: Vec<Vector>,
    gradients: Vec<Vector>,
    /// By particle of the body that is being appended: its place in `particles`.
    places: Vec<u32>,
}

impl Volumes {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.particles.clear();
        self.faces.clear();
    }

    pub fn append(
        &mut self,
        (index, body): (usize, &SoftBody),
        first: u32,
        particles: &Particles,
        substep: Real,
    ) {
        let (omega_squared, damping) = spring_terms(body.settings.material.volume_softness, substep);
        if !body.settings.preserves_volume || omega_squared == 0.0 {
            return;
        }
        self.places.clear();
        self.places.resize(body.particles.len(), u32::MAX);
        for piece in &body.closed_pieces {
            let starts = (self.particles.len(), self.faces.len());
            for &element in &piece.elements {
                self.faces.push(body.boundary[element as usize].map(|particle| {
                    let place = &mut self.places[particle as usize];
                    if !(starts.0..self.particles.len()).contains(&(*place as usize)) {
                        *place = self.particles.len() as u32;
                        self.particles.push(first + particle);
                    }
                    *place
                }));
            }
            self.arms.resize(self.particles.len(), Vector::ZERO);
            self.gradients.resize(self.particles.len(), Vector::ZERO);
            self.pieces.push(Piece {
                body: index,
                particles: starts.0..self.particles.len(),
                faces: starts.1..self.faces.len(),
                target: piece.rest_volume * body.settings.volume_factor,
                omega_squared,
                damping,
                bound: omega_squared,
                scale: 1.0,
                error: 0.0,
            });
            self.bound_last(particles);
        }
    }

    /// Pressure turns with the faces, which gives a particle a stiffness of about the pressure times the size of the
    /// faces around it to the power of D − 2.
    fn bound_last(&mut self, particles: &Particles) {
        let index = self.pieces.len() - 1;
        let inverse_mobility = self.measure(index, particles);
        let piece = &mut self.pieces[index];
        let mobility = piece.particles.clone().fold(0.0, |most: Real, place| {
            let size = if DIM == 2 { 1.0 } else { 2.0 * self.gradients[place].length().sqrt() };
            most.greater(size * particles.inverse_mass(self.particles[place]))
        });
        piece.bound = (piece.bound * (1.0 + piece.error.abs() * inverse_mobility * mobility)).lesser(1e30);
    }

    /// Sets a piece's error and gradients, and returns its effective mass.
    fn measure(&mut self, index: usize, particles: &Particles) -> Real {
        let piece = &mut self.pieces[index];
        for place in piece.particles.clone() {
            self.arms[place] = particles.span(self.particles[piece.particles.start], self.particles[place]);
            self.gradients[place] = Vector::ZERO;
        }
        for face in &self.faces[piece.faces.clone()] {
            let cofactor =
                deformation::cofactor::<Real>(&face.each(|place| self.arms[place as usize].into()));
            for (&place, column) in face.iter().zip(cofactor) {
                self.gradients[place as usize] += column.vector() * SIMPLEX_SHARE;
            }
        }
        let (mut volume, mut mobility) = (0.0, 0.0);
        for place in piece.particles.clone() {
            volume += self.gradients[place].dot(self.arms[place]);
            mobility +=
                self.gradients[place].length_squared() * particles.inverse_mass(self.particles[place]);
        }
        piece.error = volume / DIM as Real - piece.target;
        if mobility > 1e-30 { 1.0 / mobility } else { 0.0 }
    }

    pub fn visit(&mut self, visit: &mut impl FnMut(&[u32], Real) -> Real) {
        for piece in &mut self.pieces {
            piece.scale *= visit(&self.particles[piece.particles.clone()], piece.bound);
        }
    }

    pub fn apply(&mut self, particles: &mut Particles) {
        for index in 0..self.pieces.len() {
            let mass = self.measure(index, particles);
            let piece = &self.pieces[index];
            let pressure = -mass * piece.omega_squared * piece.scale * piece.error;
            for place in piece.particles.clone() {
                particles.forces.add(self.particles[place], self.gradients[place] * pressure);
            }
        }
    }

    /// Uses the gradients that `apply` left.
    pub fn damp(&self, particles: &Particles, velocities: &mut Field) {
        for piece in &self.pieces {
            let terms = piece.particles.clone().map(|place| (self.particles[place], self.gradients[place]));
            let (rate, mobility) =
                terms.clone().fold((0.0, 0.0), |(rate, mobility), (particle, gradient)| {
                    let own = gradient.length_squared() * particles.inverse_mass(particle);
                    (rate + gradient.dot(velocities.at(particle)), mobility + own)
                });
            let impulse = if mobility > 1e-30 { -piece.damping * rate / mobility } else { 0.0 };
            for (particle, gradient) in terms {
                velocities.add(particle, gradient * (impulse * particles.inverse_mass(particle)));
            }
        }
    }

    /// Each piece's body, and the share of its volume that softening has cost it.
    pub fn excesses(&self) -> impl Iterator<Item = (usize, Real)> {
        self.pieces.iter().map(|piece| {
            (
                piece.body,
                (piece.error * math::inverse_or_zero(piece.target.abs())).abs() * (1.0 - piece.scale),
            )
        })
    }
}
