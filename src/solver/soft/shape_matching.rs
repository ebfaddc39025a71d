//! Shape matching: springs from a cluster's particles to their places in the rest shape, at its best fit or its target.

use std::ops::Range;

use super::particles::{Field, Particles, RigidFit, outer};
use crate::math::{Matrix, Pose, Real, Rotation, Vector};
use crate::soft::{Cluster, SoftBody, best_rotation, rest_center};

struct Matcher {
    /// Into the lists of `Matchers`.
    members: Range<usize>,
    mass: Real,
    rotation: Rotation,
    target: Option<Pose>,
    omega_squared: Real,
    damping: Real,
}

#[derive(Default)]
pub(super) struct Matchers {
    matchers: Vec<Matcher>,
    particles: Vec<u32>,
    /// Their rest positions, from the centre that the fit or the target places.
    rest: Vec<Vector>,
}

/// Takes a share of each free particle's velocity relative to the rigid motion of the weighted particles.
pub(super) fn damp_deformation(
    particles: &Particles,
    weighted: impl Iterator<Item = (u32, Real)> + Clone,
    share: Real,
    velocities: &mut Field,
) {
    let fit = RigidFit::of(particles, weighted.clone());
    let motion = fit.motion(particles, weighted.clone(), |particle| velocities.at(particle));
    for (particle, _) in weighted.filter(|&(particle, _)| particles.inverse_mass(particle) > 0.0) {
        velocities
            .add(particle, (fit.motion_at(particles, particle, motion) - velocities.at(particle)) * share);
    }
}

impl Matchers {
    pub fn clear(&mut self) {
        self.matchers.clear();
        self.particles.clear();
        self.rest.clear();
    }

    /// `rotation` is that of the cluster's proxy. `spring` is as `spring_terms` gives it.
    pub fn append(
        &mut self,
        (body, cluster): (&SoftBody, &Cluster),
        first: u32,
        rotation: Rotation,
        spring: (Real, Real),
    ) {
        let (omega_squared, damping) = spring;
        if omega_squared == 0.0 {
            return;
        }
        let own = cluster.particles.iter().map(|&particle| &body.particles[particle as usize]);
        let center = match cluster.shape_target {
            Some(_) => rest_center(body.particles.iter()),
            None => rest_center(own.clone()),
        };
        let start = self.particles.len();
        self.particles.extend(cluster.particles.iter().map(|particle| first + particle));
        self.rest.extend(own.clone().map(|particle| particle.rest - center));
        self.matchers.push(Matcher {
            members: start..self.particles.len(),
            mass: own.map(|particle| particle.mass).sum(),
            rotation,
            target: cluster.shape_target,
            omega_squared,
            damping,
        });
    }

    pub fn visit(&mut self, visit: &mut impl FnMut(&[u32], Real) -> Real) {
        for matcher in &mut self.matchers {
            matcher.omega_squared *= visit(&self.particles[matcher.members.clone()], matcher.omega_squared);
        }
    }

    pub fn apply(&mut self, particles: &mut Particles) {
        for matcher in &mut self.matchers {
            let members =
                self.particles[matcher.members.clone()].iter().zip(&self.rest[matcher.members.clone()]);
            let origin = self.particles[matcher.members.start];
            let center = if let Some(target) = matcher.target {
                matcher.rotation = target.rotation;
                target.translation - particles.position(origin)
            } else {
                let (mut center, mut covariance) = (Vector::ZERO, Matrix::ZERO);
                for (&particle, &rest) in members.clone() {
                    let moment = particles.span(origin, particle) * particles.mass(particle);
                    center += moment;
                    covariance += outer(moment, rest);
                }
                matcher.rotation = best_rotation(covariance, matcher.rotation);
                center / matcher.mass
            };
            for (&particle, &rest) in members {
                let offset = center + matcher.rotation * rest - particles.span(origin, particle);
                particles.forces.add(particle, offset * (particles.mass(particle) * matcher.omega_squared));
            }
        }
    }

    pub fn damp(&self, particles: &Particles, velocities: &mut Field) {
        for matcher in self.matchers.iter().filter(|matcher| matcher.damping > 0.0) {
            let members = self.particles[matcher.members.clone()].iter().copied();
            if matcher.target.is_none() {
                let weighted = members.map(|particle| (particle, particles.mass(particle)));
                damp_deformation(particles, weighted, matcher.damping, velocities);
                continue;
            }
            for particle in members.filter(|&particle| particles.inverse_mass(particle) > 0.0) {
                velocities.add(particle, velocities.at(particle) * -matcher.damping);
            }
        }
    }
}
