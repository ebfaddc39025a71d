//! Dihedrals: springs on the angle between two triangles.

use super::edges::spring_terms;
use super::particles::{Field, Particles};
use crate::math::arrays::{Each, array_of};
use crate::math::real::{self, PI};
use crate::math::{self, Real, Vector};
use crate::soft::SoftBody;

/// A dozen hinges act on a particle, so its frequency is up to about this many times theirs.
const PASSES_PER_RADIAN: Real = 4.0;

struct Hinge {
    /// The shared side, and then the tips.
    particles: [u32; 4],
    rest_angle: Real,
    omega_squared: Real,
    damping: Real,
}

/// The gradients of a hinge's angle, and the angle's sine and cosine times one positive factor.
struct HingeState {
    gradients: [Vector; 4],
    /// The sum of the squared gradients over the masses.
    mobility: Real,
    sine: Real,
    cosine: Real,
}

impl Hinge {
    #[inline]
    fn measure(&self, particles: &Particles) -> Option<HingeState> {
        let [side, first, second] =
            [1, 2, 3].each(|place| particles.span(self.particles[0], self.particles[place]));
        let side_squared = side.length_squared();
        let shares = [first, second].each(|tip| tip.dot(side) / side_squared);
        let (first, second) = (first - side * shares[0], side * shares[1] - second);
        // A hinge exists only in 3D, where this is the side as an axis of rotation.
        let axis = math::ang_from_array(array_of(|axis| side[axis])) / side_squared.sqrt();
        let tips = [first, second].each(|height| math::spin_cross(axis, height) / -height.length_squared());
        let end = -(tips[0] * shares[0] + tips[1] * shares[1]);
        let gradients = [-(end + tips[0] + tips[1]), end, tips[0], tips[1]];
        let mobility: Real = (0..4)
            .map(|place| gradients[place].length_squared() * particles.inverse_mass(self.particles[place]))
            .sum();
        let (sine, cosine) = (math::ang_dot(math::cross(first, second), axis), first.dot(second));
        (mobility > 0.0 && mobility.is_finite()).then_some(HingeState { gradients, mobility, sine, cosine })
    }
}

#[derive(Default)]
pub(super) struct Hinges {
    list: Vec<Hinge>,
    /// In each substep.
    passes: u32,
}

impl Hinges {
    pub fn clear(&mut self) {
        self.list.clear();
        self.passes = 2;
    }

    pub fn append(&mut self, body: &SoftBody, first: u32, substep: Real) {
        let (omega_squared, damping) = spring_terms(body.settings.material.bend_softness, substep);
        if !body.dihedrals.is_empty() {
            self.passes = self.passes.max((PASSES_PER_RADIAN * omega_squared.sqrt() * substep).ceil() as u32);
        }
        self.list.extend(body.dihedrals.iter().filter(|_| omega_squared > 0.0).map(|dihedral| Hinge {
            particles: dihedral.particles.map(|particle| first + particle),
            rest_angle: dihedral.rest_angle,
            omega_squared,
            damping,
        }));
    }

    pub fn visit(&mut self, visit: &mut impl FnMut(&[u32], Real) -> Real) {
        for hinge in &mut self.list {
            hinge.omega_squared *= visit(&hinge.particles, hinge.omega_squared);
        }
    }

    /// Bending is mostly far slower than stretching, and dear to compute. So it acts in only as many of a substep's inner
    /// steps as it needs, evenly spread, with the impulse of those between.
    pub fn apply(&self, particles: &mut Particles, step: u32, steps: u32) {
        let passes = self.passes.min(steps);
        let done = |step: u32| (2 * step * passes + steps) / (2 * steps);
        if done(step + 1) == done(step) {
            return;
        }
        let factor = steps as Real / passes as Real;
        for hinge in &self.list {
            let Some(state) = hinge.measure(particles) else { continue };
            let bend = real::atan2(state.sine, state.cosine) - hinge.rest_angle;
            let bend = if bend.abs() > PI { bend - (2.0 * PI).copysign(bend) } else { bend };
            let torque = -hinge.omega_squared * factor * bend / state.mobility;
            for (particle, gradient) in hinge.particles.into_iter().zip(state.gradients) {
                particles.forces.add(particle, gradient * torque);
            }
        }
    }

    pub fn damp(&self, particles: &Particles, velocities: &mut Field) {
        for hinge in self.list.iter().filter(|hinge| hinge.damping > 0.0) {
            let Some(state) = hinge.measure(particles) else { continue };
            let terms = hinge.particles.into_iter().zip(state.gradients);
            let rate: Real =
                terms.clone().map(|(particle, gradient)| gradient.dot(velocities.at(particle))).sum();
            let impulse = -hinge.damping * rate / state.mobility;
            for (particle, gradient) in terms {
                velocities.add(particle, gradient * (impulse * particles.inverse_mass(particle)));
            }
        }
    }
}
