//! Attachments, and the locked axes of proxies' joints, solved in every inner step.
//!
//! A cluster may be far lighter than the load on its joint, and its springs far stiffer than a substep resolves. So the
//! inner steps must hold the joint themselves. Their impulses are then taken back, and the rigid passes find them again
//! with the whole joint in view, so that its reported force is right.

use super::coupling::{Partner, Proxies};
use super::particles::{self, Particles, RigidMotion};
use crate::math::arrays::{Each, array_of};
use crate::math::{self, ANG_DIM, ANG_ZERO, AngVector, DIM, Matrix, Real, Vector};
use crate::soft::SoftJoint;

/// Gauss-Seidel passes over a joint's axes.
const PASSES: usize = 4;

/// A ball joint between a particle and a partner.
pub(super) struct Tie {
    pub particle: u32,
    pub partner: u32,
    /// At the start of the step, in the world's frame.
    pub anchor: Vector,
}

impl Tie {
    /// The share of its error that an inner step removes.
    const CORRECTION: Real = 0.2;

    pub fn solve(&self, particles: &mut Particles, partner: &mut Partner) {
        let (arm, inverse_mass) = (partner.arm_of(self.anchor), particles.inverse_mass(self.particle));
        let columns =
            Vector::AXES.map(|axis| (axis * inverse_mass + partner.point_response(axis, arm)).to_array());
        let mobility = Matrix::from_cols_array_2d(&columns);
        // A locked axis of a body that hangs from a pin has no mobility at all.
        let trace = particles::trace(&mobility);
        if trace == 0.0 {
            return;
        }
        let mass = (mobility * (1.0 / trace) + Matrix::IDENTITY * 1e-6).inverse() * (1.0 / trace);
        let impulse = mass * (partner.velocity_at(arm) - particles.velocities.at(self.particle));
        particles.velocities.add(self.particle, impulse * inverse_mass);
        partner.apply_impulse(-impulse, arm);
        let error = (partner.center - particles.starts[self.particle as usize])
            + (partner.shift + arm - particles.displacements.at(self.particle));
        let moment = mass * error * Self::CORRECTION;
        particles.displacements.add(self.particle, moment * inverse_mass);
        partner.nudge(-moment, arm);
    }
}

#[derive(Clone, Copy)]
pub(super) enum JointEnd {
    Partner(usize),
    Proxy(usize),
}

pub(super) struct ProxyJoint {
    ends: [JointEnd; 2],
    joint: SoftJoint,
    /// From each end's centre of mass to the second frame, and the first frame's rotation.
    arms: [Vector; 2],
    rotation: math::Rotation,
}

impl ProxyJoint {
    pub fn new(ends: [JointEnd; 2], joint: SoftJoint) -> Self {
        Self { ends, joint, arms: [Vector::ZERO; 2], rotation: joint.frames[0].rotation }
    }

    fn bodies(&self, partners: &[Partner], proxies: &Proxies) -> [Partner; 2] {
        self.ends.each(|end| match end {
            JointEnd::Partner(index) => partners[index],
            JointEnd::Proxy(index) => proxies.list[index].body,
        })
    }

    pub fn begin_substep(&mut self, partners: &[Partner], proxies: &Proxies) {
        let bodies = self.bodies(partners, proxies);
        let point = bodies[1].carried(&self.joint.frames[1]).translation;
        self.arms = bodies.each(|body| point - (body.center + body.shift));
        self.rotation = bodies[0].carried(&self.joint.frames[0]).rotation;
    }

    pub fn solve(&self, particles: &mut Particles, partners: &mut [Partner], proxies: &mut Proxies) {
        let mut bodies = self.bodies(partners, proxies);
        for (body, end) in bodies.iter_mut().zip(self.ends) {
            if let JointEnd::Proxy(index) = end {
                body.velocity = proxies.velocity(index, particles);
            }
        }
        let before = bodies.each(|body| body.velocity);
        for axis in
            (0..PASSES).flat_map(|_| 0..DIM + ANG_DIM).filter(|axis| self.joint.locked >> axis & 1 != 0)
        {
            let rows = self.arms.each(|arm| self.row(axis, arm));
            let responses: [RigidMotion; 2] = [0, 1].each(|side| {
                (rows[side].0 * bodies[side].inverse_mass, bodies[side].inverse_inertia * rows[side].1)
            });
            let along = |side: usize, motion: RigidMotion| {
                rows[side].0.dot(motion.0) + math::ang_dot(rows[side].1, motion.1)
            };
            let mass = math::inverse_or_zero(along(0, responses[0]) + along(1, responses[1]));
            let impulse = mass * (along(1, bodies[1].velocity) - along(0, bodies[0].velocity));
            for (side, impulse) in [impulse, -impulse].into_iter().enumerate() {
                bodies[side].velocity.0 += responses[side].0 * impulse;
                bodies[side].velocity.1 += responses[side].1 * impulse;
            }
        }
        for side in 0..2 {
            let change = (bodies[side].velocity.0 - before[side].0, bodies[side].velocity.1 - before[side].1);
            match self.ends[side] {
                JointEnd::Partner(index) => partners[index].borrow_velocity(change),
                JointEnd::Proxy(index) => {
                    proxies.borrow_velocity(index, change, bodies[side].velocity, particles)
                }
            }
        }
    }

    fn row(&self, axis: usize, arm: Vector) -> (Vector, AngVector) {
        if axis < DIM {
            let direction = self.rotation * Vector::AXES[axis];
            return (direction, math::cross(arm, direction));
        }
        let unit = math::ang_from_array(array_of(|index| Real::from(u8::from(DIM + index == axis))));
        (Vector::ZERO, math::rotate_angular(self.rotation, unit))
    }

    pub fn drift(&mut self, partners: &[Partner], proxies: &Proxies, dt: Real) {
        let turns = self.bodies(partners, proxies).map(|body| body.velocity.1 * dt);
        for (arm, turn) in self.arms.iter_mut().zip(turns) {
            *arm += math::spin_cross(turn, *arm);
        }
        if turns[0] != ANG_ZERO {
            self.rotation = math::rotation_by(turns[0]) * self.rotation;
        }
    }
}
