//! The particles of an island's soft bodies, as arrays, and the rigid motion that best fits some of them.

use std::ops::Range;

use crate::math::arrays::array_of;
use crate::math::coords::Linear;
use crate::math::lanes::{Lanes, Quad};
use crate::math::{self, AngVector, DIM, Matrix, Real, Vector, coords::Coords};
use crate::soft::SoftBody;

/// A vector for each particle, padded so that lanes can gather it.
#[derive(Default)]
pub(super) struct Field(pub Vec<Quad>);

#[inline(always)]
pub(super) fn padded(vector: Vector) -> Quad {
    array_of(|axis| if axis < DIM { vector[axis] } else { 0.0 })
}

impl Field {
    #[inline(always)]
    pub fn at(&self, particle: u32) -> Vector {
        Vector::from_slice(&self.0[particle as usize])
    }

    #[inline(always)]
    pub fn add(&mut self, particle: u32, vector: Vector) {
        self.add_scaled(particle, &padded(vector), 1.0);
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, particle: u32, quad: &Quad, factor: Real) {
        let entry = &mut self.0[particle as usize];
        *entry = array_of(|axis| entry[axis] + quad[axis] * factor);
    }

    #[inline(always)]
    pub fn gather<L: Lanes>(&self, particles: &[u32]) -> Linear<L> {
        gather_quads::<L>(&self.0, particles).resized()
    }
}

#[inline(always)]
pub(super) fn gather_quads<L: Lanes>(quads: &[Quad], indices: &[u32]) -> Coords<L, 4> {
    let indices = &indices[..L::WIDTH];
    Coords(L::gather(
        #[inline(always)]
        |lane| &quads[indices[lane] as usize],
    ))
}

/// Particle 0 is a dummy without mass, for the unused lanes of batches.
#[derive(Default)]
pub(super) struct Particles {
    /// The positions at the start of the step. Displacements are kept apart, or rounding would swallow small ones.
    pub starts: Vec<Vector>,
    pub displacements: Field,
    pub velocities: Field,
    /// Gravity and the user's forces.
    pub external: Field,
    /// What `forces` starts from in each inner step: the external ones, and those of proxies' constraints.
    pub applied: Field,
    pub forces: Field,
    pub masses: Vec<Real>,
    /// Zero for a pin.
    pub inverse_masses: Vec<Real>,
}

impl Particles {
    pub fn clear(&mut self) {
        for field in [&mut self.displacements, &mut self.velocities, &mut self.external] {
            field.0.clear();
            field.0.push([0.0; 4]);
        }
        for numbers in [&mut self.masses, &mut self.inverse_masses] {
            numbers.clear();
            numbers.push(0.0);
        }
        self.starts.clear();
        self.starts.push(Vector::ZERO);
    }

    pub fn append(&mut self, body: &SoftBody, gravity: Vector, dt: Real) -> Range<u32> {
        let (first, gravity) = (self.starts.len() as u32, gravity * body.settings.gravity_scale);
        for particle in &body.particles {
            let target = particle.target.filter(|_| particle.is_pinned);
            let velocity = target.map_or(particle.velocity, |target| (target - particle.position) / dt);
            self.starts.push(particle.position);
            self.displacements.0.push([0.0; 4]);
            self.velocities.0.push(padded(velocity));
            self.external.0.push(padded(gravity * particle.mass + particle.force));
            self.masses.push(particle.mass);
            self.inverse_masses.push(if particle.is_pinned { 0.0 } else { 1.0 / particle.mass });
        }
        first..self.starts.len() as u32
    }

    #[inline(always)]
    pub fn position(&self, particle: u32) -> Vector {
        self.starts[particle as usize] + self.displacements.at(particle)
    }

    /// From one particle to another, without the rounding of their positions.
    #[inline(always)]
    pub fn span(&self, from: u32, to: u32) -> Vector {
        (self.starts[to as usize] - self.starts[from as usize])
            + (self.displacements.at(to) - self.displacements.at(from))
    }

    #[inline(always)]
    pub fn mass(&self, particle: u32) -> Real {
        self.masses[particle as usize]
    }

    #[inline(always)]
    pub fn inverse_mass(&self, particle: u32) -> Real {
        self.inverse_masses[particle as usize]
    }

    pub fn free(&self, range: Range<u32>) -> impl Iterator<Item = u32> + Clone {
        range.filter(|&particle| self.inverse_mass(particle) > 0.0)
    }

    /// The mean of a field over these particles, by mass.
    pub fn mean(&self, particles: impl Iterator<Item = u32>, field: &Field) -> Vector {
        let (mass, sum) = particles.fold((0.0, Vector::ZERO), |(mass, sum), particle| {
            (mass + self.mass(particle), sum + field.at(particle) * self.mass(particle))
        });
        sum * math::inverse_or_zero(mass)
    }

    /// Turns the forces into velocity, and resets them.
    pub fn accelerate(&mut self, dt: Real) {
        let count = self.inverse_masses.len();
        let (velocities, forces) = (&mut self.velocities.0[..count], &mut self.forces.0[..count]);
        let applied = &self.applied.0[..count];
        for i in 0..count {
            let (velocity, force, factor) = (velocities[i], forces[i], self.inverse_masses[i] * dt);
            (velocities[i], forces[i]) = (array_of(|axis| velocity[axis] + force[axis] * factor), applied[i]);
        }
    }

    pub fn drift(&mut self, dt: Real) {
        let velocities = self.velocities.0.as_flattened();
        let displacements = &mut self.displacements.0.as_flattened_mut()[..velocities.len()];
        for i in 0..velocities.len() {
            displacements[i] += velocities[i] * dt;
        }
    }

    /// Appends a body's particles as dampers read them: where each is from the body's first, and its inverse mass.
    pub fn list_places(&self, body: Range<u32>, places: &mut Field) {
        for particle in body.clone() {
            let mut place = padded(self.span(body.start, particle));
            place[3] = self.inverse_mass(particle);
            places.0.push(place);
        }
    }
}

#[inline(always)]
pub(super) fn outer(a: Vector, b: Vector) -> Matrix {
    Matrix::from_cols_array_2d(&array_of(|column| (a * b[column]).to_array()))
}

pub(super) fn trace(matrix: &Matrix) -> Real {
    (0..DIM).map(|axis| matrix.col(axis)[axis]).sum()
}

/// The sum of the squares of the entries.
pub(super) fn norm_squared(matrix: &Matrix) -> Real {
    (0..DIM).map(|axis| matrix.col(axis).length_squared()).sum()
}

/// A rigid velocity or small displacement, about a fit's centre.
pub(super) type RigidMotion = (Vector, AngVector);

/// The distribution of some weighted particles' mass.
#[derive(Clone, Copy, Default)]
pub(super) struct RigidFit {
    /// The centre of mass is at `offset` from the particle `origin`.
    origin: u32,
    offset: Vector,
    inverse_mass: Real,
    /// The mean of arm × armᵀ.
    covariance: Matrix,
}

impl RigidFit {
    pub fn of(particles: &Particles, weighted: impl Iterator<Item = (u32, Real)> + Clone) -> Self {
        let origin = weighted.clone().next().map_or(0, |first| first.0);
        let (mass, moment) =
            weighted.clone().fold((0.0, Vector::ZERO), |(mass, moment), (particle, weight)| {
                (mass + weight, moment + particles.span(origin, particle) * weight)
            });
        let inverse_mass = math::inverse_or_zero(mass);
        let mut fit = Self { origin, offset: moment * inverse_mass, inverse_mass, covariance: Matrix::ZERO };
        for (particle, weight) in weighted {
            let arm = fit.arm(particles, particle);
            fit.covariance += outer(arm * (weight * inverse_mass), arm);
        }
        fit
    }

    #[inline]
    pub fn arm(&self, particles: &Particles, particle: u32) -> Vector {
        particles.span(self.origin, particle) - self.offset
    }

    /// The rigid motion with the same momentum as a field.
    pub fn motion(
        &self,
        particles: &Particles,
        weighted: impl Iterator<Item = (u32, Real)> + Clone,
        field: impl Fn(u32) -> Vector,
    ) -> RigidMotion {
        let linear = weighted.clone().map(|(particle, weight)| field(particle) * weight).sum::<Vector>()
            * self.inverse_mass;
        let moments = weighted.map(|(particle, weight)| {
            math::cross(self.arm(particles, particle), field(particle) - linear) * weight
        });
        (linear, self.spin(moments.sum::<AngVector>() * self.inverse_mass))
    }

    #[cfg(feature = "dim2")]
    fn spin(&self, moment: AngVector) -> AngVector {
        moment * math::inverse_or_zero(trace(&self.covariance))
    }

    /// Particles in a line have no inertia about it, so a trace of it is added. One refinement takes out the error
    /// that this makes about the other axes.
    #[cfg(feature = "dim3")]
    fn spin(&self, moment: AngVector) -> AngVector {
        let scale = math::inverse_or_zero(trace(&self.covariance));
        let inverse = (Matrix::IDENTITY * (1.0 + 1e-4) - self.covariance * scale).inverse();
        let spin = inverse * (moment * scale);
        spin + inverse * (spin * 1e-4)
    }

    #[inline]
    pub fn motion_at(&self, particles: &Particles, particle: u32, (linear, angular): RigidMotion) -> Vector {
        linear + math::spin_cross(angular, self.arm(particles, particle))
    }
}

/// 1 − exp(−x), to within 2%, for x ≥ 0.
#[inline]
pub(super) fn decayed_share(x: Real) -> Real {
    1.0 - 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 16.0))))
}
