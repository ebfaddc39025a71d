//! Dihedrals: springs on the angle between two triangles.

use super::edges::spring_terms;
use super::particles::{Field, Particles, padded};
use crate::math::arrays::{Each, array_of};
use crate::math::lanes::Quad;
use crate::math::real::{self, PI};
use crate::math::{self, Real, Vector};
use crate::soft::SoftBody;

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

/// A hinge whose bend is linear in its particles' displacements.
struct HingeRow {
    particles: [u32; 4],
    gradients: [Quad; 4],
    offset: Real,
    stiffness: Real,
    damping: Real,
}

impl HingeRow {
    #[inline(always)]
    fn along(&self, field: &Field) -> Real {
        let mut sum = [0.0; 4];
        for place in 0..4 {
            let (entry, gradient) = (&field.0[self.particles[place] as usize], &self.gradients[place]);
            sum = array_of(|axis| sum[axis] + entry[axis] * gradient[axis]);
        }
        sum[0] + sum[1] + sum[2]
    }
}

#[derive(Default)]
pub(super) struct Hinges {
    list: Vec<Hinge>,
    rows: Vec<HingeRow>,
}

impl Hinges {
    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn append(&mut self, body: &SoftBody, first: u32, substep: Real) {
        let (omega_squared, damping) = spring_terms(body.settings.material.bend_softness, substep);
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

    /// Angles are dear to compute, so they are linearised once a substep.
    pub fn linearise(&mut self, particles: &Particles) {
        self.rows.clear();
        for hinge in &self.list {
            let Some(state) = hinge.measure(particles) else { continue };
            let bend = real::atan2(state.sine, state.cosine) - hinge.rest_angle;
            let bend = if bend.abs() > PI { bend - (2.0 * PI).copysign(bend) } else { bend };
            let mut row = HingeRow {
                particles: hinge.particles,
                gradients: state.gradients.each(padded),
                offset: 0.0,
                stiffness: hinge.omega_squared / state.mobility,
                damping: hinge.damping / state.mobility,
            };
            row.offset = bend - row.along(&particles.displacements);
            self.rows.push(row);
        }
    }

    pub fn apply(&self, particles: &mut Particles) {
        for row in &self.rows {
            let torque = -row.stiffness * (row.offset + row.along(&particles.displacements));
            for place in 0..4 {
                particles.forces.add_scaled(row.particles[place], &row.gradients[place], torque);
            }
        }
    }

    pub fn damp(&self, particles: &Particles, velocities: &mut Field) {
        for row in self.rows.iter().filter(|row| row.damping > 0.0) {
            let impulse = -row.damping * row.along(velocities);
            for (&particle, gradient) in row.particles.iter().zip(&row.gradients) {
                velocities.add_scaled(particle, gradient, impulse * particles.inverse_mass(particle));
            }
        }
    }
}
