//! How an island's soft bodies and its rigid bodies hand a substep to each other.
//!
//! The inner steps run first. A rigid body that a soft one may touch moves through them too, under its forces and the
//! warm start of its rigid constraints. What it gains there enters the rigid passes as an external impulse.
//!
//! A proxy with joints or contacts is the other way round: its particles feel its warm start, it takes their motion
//! into the rigid passes, and what those change goes back to the particles as a rigid motion.

use std::ops::Range;

use super::particles::{Particles, RigidFit, RigidMotion};
use crate::math::coords::{rotation_of, turn_of};
use crate::math::{self, ANG_ZERO, AngMatrix, AngVector, Pose, Real, Rotation, Vector};
use crate::solver::bodies::{BodyTables, WORLD};
use crate::solver::record::Twist;

/// A job's tables, in a serial stage.
#[derive(Clone, Copy)]
pub(in crate::solver) struct RigidBodies<'a>(&'a BodyTables);

fn difference(a: RigidMotion, b: RigidMotion) -> RigidMotion {
    (a.0 - b.0, a.1 - b.1)
}

fn scaled(motion: RigidMotion, factor: Real) -> RigidMotion {
    (motion.0 * factor, motion.1 * factor)
}

impl<'a> RigidBodies<'a> {
    /// # Safety
    /// Nothing else may use the tables while this lives, and it may be given only solver indices of their job.
    pub unsafe fn new(tables: &'a BodyTables) -> Self {
        Self(tables)
    }

    fn read(self, table: *mut Twist<Real>, index: u32) -> RigidMotion {
        // SAFETY: see `new`.
        unsafe { (*table.add(index as usize)).parts() }
    }

    fn add(self, table: *mut Twist<Real>, index: u32, (linear, angular): RigidMotion) {
        // SAFETY: see `new`.
        unsafe { (*table.add(index as usize)).add(&Twist::new(linear, angular), 1.0) }
    }

    fn velocity(self, index: u32) -> RigidMotion {
        self.read(self.0.velocities, index)
    }

    fn warm_start(self, index: u32) -> RigidMotion {
        difference(self.velocity(index), self.read(self.0.unconstrained, index))
    }

    /// The body's translation and rotation so far in this step.
    fn delta_pose(self, index: u32) -> (Vector, Rotation) {
        // SAFETY: see `new`.
        let frame = unsafe { &*self.0.delta_poses.add(index as usize) };
        (frame.origin.vector(), rotation_of(frame.turn))
    }

    /// Changes a velocity from outside, so that it does not become a warm start.
    pub(super) fn push(self, index: u32, change: RigidMotion) {
        self.add(self.0.velocities, index, change);
        self.add(self.0.unconstrained, index, change);
    }

    fn displace(self, index: u32, (shift, turn): RigidMotion) {
        self.add(self.0.displacements, index, (shift, turn));
        // SAFETY: see `new`.
        let frame = unsafe { &mut *self.0.delta_poses.add(index as usize) };
        frame.origin += shift.into();
        frame.turn = turn_of(math::rotation_by(turn) * rotation_of(frame.turn));
    }
}

/// A rigid body, as it moves through the inner steps.
#[derive(Clone, Copy)]
pub(super) struct Partner {
    pub slot: u32,
    pub index: u32,
    /// Its centre of mass at the start of the step.
    pub center: Vector,
    pub inverse_mass: Vector,
    pub inverse_inertia: AngMatrix,
    pub is_dynamic: bool,
    pub velocity: RigidMotion,
    /// Since the start of the step. The angle is the sum of small rotations.
    pub shift: Vector,
    pub angle: AngVector,
    /// What each inner step adds to its velocity.
    acceleration: RigidMotion,
    /// At the start of the substep.
    start_shift: Vector,
    start_angle: AngVector,
    start_turn: Rotation,
    /// The change of velocity that soft bodies have caused in this substep.
    pub gained: RigidMotion,
    is_disturbed: bool,
}

impl Partner {
    pub fn new(slot: u32, index: u32, is_dynamic: bool) -> Self {
        let none = (Vector::ZERO, ANG_ZERO);
        Self {
            slot,
            index,
            center: Vector::ZERO,
            inverse_mass: Vector::ZERO,
            inverse_inertia: AngMatrix::default(),
            is_dynamic,
            velocity: none,
            shift: Vector::ZERO,
            angle: ANG_ZERO,
            acceleration: none,
            start_shift: Vector::ZERO,
            start_angle: ANG_ZERO,
            start_turn: Pose::IDENTITY.rotation,
            gained: none,
            is_disturbed: false,
        }
    }

    pub fn begin_substep(&mut self, rigid: RigidBodies, inner_steps: u32) {
        if self.index == WORLD {
            return;
        }
        // SAFETY: see `RigidBodies::new`.
        let inertia = unsafe { &*rigid.0.inertias.add(self.index as usize) };
        (self.center, self.inverse_mass) = (inertia.center.vector(), inertia.inverse_mass.vector());
        self.inverse_inertia = AngMatrix(inertia.inverse_inertia.0);
        let (warm, forced) = (rigid.warm_start(self.index), rigid.read(rigid.0.force_deltas, self.index));
        let expected = (warm.0 + forced.0, warm.1 + forced.1);
        self.velocity = difference(rigid.velocity(self.index), expected);
        self.acceleration = scaled(expected, 1.0 / inner_steps as Real);
        let (shift, turn) = rigid.delta_pose(self.index);
        self.angle = self.start_angle + math::rotation_angle(turn * self.start_turn.inverse());
        (self.shift, self.start_shift, self.start_angle, self.start_turn) = (shift, shift, self.angle, turn);
        (self.gained, self.is_disturbed) = ((Vector::ZERO, ANG_ZERO), false);
    }

    pub fn accelerate(&mut self) {
        self.velocity = (self.velocity.0 + self.acceleration.0, self.velocity.1 + self.acceleration.1);
    }

    pub fn drift(&mut self, dt: Real) {
        self.shift += self.velocity.0 * dt;
        self.angle += self.velocity.1 * dt;
    }

    /// The rigid passes move a body at its final velocity, so it is displaced by what that would miss.
    pub fn end_substep(&mut self, rigid: RigidBodies, substep: Real) {
        if self.is_dynamic && (self.is_disturbed || self.gained != (Vector::ZERO, ANG_ZERO)) {
            rigid.push(self.index, self.gained);
            let moved = (self.shift - self.start_shift, self.angle - self.start_angle);
            rigid.displace(self.index, difference(moved, scaled(self.velocity, substep)));
        }
    }

    fn turn(&self) -> Rotation {
        math::rotation_by(self.angle - self.start_angle) * self.start_turn
    }

    /// Where something that is fixed to the body is now, given its pose at the start of the step.
    pub fn carried(&self, pose: &Pose) -> Pose {
        if self.index == WORLD {
            return *pose;
        }
        let turn = self.turn();
        let origin = self.center + self.shift + turn * (pose.translation - self.center);
        Pose::from_parts(origin, (turn * pose.rotation).normalize())
    }

    /// The present arm of a point of the body, given its place at the start of the step.
    pub fn arm_of(&self, point: Vector) -> Vector {
        self.turn() * (point - self.center)
    }

    #[inline]
    pub fn velocity_at(&self, arm: Vector) -> Vector {
        self.velocity.0 + math::spin_cross(self.velocity.1, arm)
    }

    /// The change of motion that an impulse causes.
    #[inline]
    pub fn response(&self, impulse: Vector, arm: Vector) -> RigidMotion {
        (impulse * self.inverse_mass, self.inverse_inertia * math::cross(arm, impulse))
    }

    /// The change of velocity that an impulse causes where it acts.
    pub fn point_response(&self, impulse: Vector, arm: Vector) -> Vector {
        let (linear, angular) = self.response(impulse, arm);
        linear + math::spin_cross(angular, arm)
    }

    #[inline]
    pub fn apply_impulse(&mut self, impulse: Vector, arm: Vector) {
        if self.is_dynamic {
            let (linear, angular) = self.response(impulse, arm);
            self.velocity = (self.velocity.0 + linear, self.velocity.1 + angular);
            self.gained = (self.gained.0 + linear, self.gained.1 + angular);
        }
    }

    /// The same as an impulse, but on the pose.
    pub fn nudge(&mut self, moment: Vector, arm: Vector) {
        let (linear, angular) = self.response(moment, arm);
        (self.shift, self.angle, self.is_disturbed) = (self.shift + linear, self.angle + angular, true);
    }

    /// Changes its velocity in the inner steps alone.
    pub fn borrow_velocity(&mut self, change: RigidMotion) {
        (self.velocity, self.is_disturbed) = ((self.velocity.0 + change.0, self.velocity.1 + change.1), true);
    }
}

/// A proxy that is one of the job's rigid bodies.
pub(super) struct Proxy {
    pub slot: u32,
    pub index: u32,
    /// Its inertia, and its pose at the start of the substep.
    pub body: Partner,
    /// What its joints have added to its velocity in this substep's inner steps.
    borrowed: RigidMotion,
    /// Its free particles, in `Proxies::members`.
    members: Range<usize>,
    /// Its velocity and its delta pose, as far as its particles have them.
    velocity: RigidMotion,
    delta_pose: (Vector, Rotation),
    /// The change of velocity that its particles have caused in this substep.
    pub gained: RigidMotion,
}

#[derive(Default)]
pub(super) struct Proxies {
    pub list: Vec<Proxy>,
    members: Vec<u32>,
    /// The members' displacements at the start of the substep.
    starts: Vec<Vector>,
}

fn weighted<'a>(members: &'a [u32], particles: &'a Particles) -> impl Iterator<Item = (u32, Real)> + Clone {
    members.iter().map(|&particle| (particle, particles.mass(particle)))
}

impl Proxies {
    pub fn clear(&mut self) {
        self.list.clear();
        self.members.clear();
    }

    /// Call before any constraint has acted.
    pub fn append(&mut self, slot: u32, index: u32, members: impl Iterator<Item = u32>, rigid: RigidBodies) {
        let start = self.members.len();
        self.members.extend(members);
        self.starts.resize(self.members.len(), Vector::ZERO);
        self.list.push(Proxy {
            slot,
            index,
            body: Partner::new(slot, index, true),
            borrowed: (Vector::ZERO, ANG_ZERO),
            members: start..self.members.len(),
            velocity: rigid.read(rigid.0.unconstrained, index),
            delta_pose: rigid.delta_pose(index),
            gained: (Vector::ZERO, ANG_ZERO),
        });
    }

    /// Gives the particles what the rigid passes have changed. With a `substep`, one is about to begin: the tables then
    /// hold its warm start, which becomes a force.
    pub fn take_changes(&mut self, particles: &mut Particles, rigid: RigidBodies, substep: Option<Real>) {
        if !self.list.is_empty() {
            particles.applied.0.clone_from(&particles.external.0);
        }
        for proxy in &mut self.list {
            proxy.body.begin_substep(rigid, 1);
            proxy.borrowed = (Vector::ZERO, ANG_ZERO);
            let members = &self.members[proxy.members.clone()];
            let fit = RigidFit::of(particles, weighted(members, particles));
            let table = if substep.is_some() { rigid.0.unconstrained } else { rigid.0.velocities };
            let change = difference(rigid.read(table, proxy.index), proxy.velocity);
            let acceleration = scaled(rigid.warm_start(proxy.index), substep.map_or(0.0, |time| 1.0 / time));
            let (shift, turn) = rigid.delta_pose(proxy.index);
            let (shift, turn) =
                (shift - proxy.delta_pose.0, (turn * proxy.delta_pose.1.inverse()).normalize());
            for (place, &particle) in proxy.members.clone().zip(members) {
                let (arm, force) =
                    (fit.arm(particles, particle), fit.motion_at(particles, particle, acceleration));
                self.starts[place] = shift + (turn * arm - arm);
                particles.velocities.add(particle, fit.motion_at(particles, particle, change));
                particles.applied.add(particle, force * particles.mass(particle));
            }
            for (place, &particle) in proxy.members.clone().zip(members) {
                particles.displacements.add(particle, self.starts[place]);
            }
        }
        if !self.list.is_empty() {
            particles.forces.0.clone_from(&particles.applied.0);
        }
        for (start, &particle) in self.starts.iter_mut().zip(&self.members) {
            *start = particles.displacements.at(particle);
        }
    }

    pub fn velocity(&self, index: usize, particles: &Particles) -> RigidMotion {
        let proxy = &self.list[index];
        if proxy.members.is_empty() {
            return proxy.velocity;
        }
        let weighted = weighted(&self.members[proxy.members.clone()], particles);
        RigidFit::of(particles, weighted.clone())
            .motion(particles, weighted, |particle| particles.velocities.at(particle))
    }

    /// Changes a cluster's velocity by `change`, to `velocity`, in the inner steps alone.
    pub fn borrow_velocity(
        &mut self,
        index: usize,
        change: RigidMotion,
        velocity: RigidMotion,
        particles: &mut Particles,
    ) {
        let proxy = &mut self.list[index];
        let members = &self.members[proxy.members.clone()];
        let fit = RigidFit::of(particles, weighted(members, particles));
        for &particle in members {
            particles.velocities.add(particle, fit.motion_at(particles, particle, change));
        }
        (proxy.borrowed, proxy.body.velocity) =
            ((proxy.borrowed.0 + change.0, proxy.borrowed.1 + change.1), velocity);
    }

    pub fn end_substep(&mut self, particles: &Particles, rigid: RigidBodies, substep: Real) {
        for proxy in self.list.iter_mut().filter(|proxy| !proxy.members.is_empty()) {
            let members = &self.members[proxy.members.clone()];
            let weighted = weighted(members, particles);
            let fit = RigidFit::of(particles, weighted.clone());
            proxy.velocity =
                fit.motion(particles, weighted.clone(), |particle| particles.velocities.at(particle));
            let moved = fit.motion(particles, weighted, |particle| {
                let place = proxy.members.start + members.partition_point(|&other| other < particle);
                particles.displacements.at(particle) - self.starts[place]
            });
            proxy.gained =
                difference(difference(proxy.velocity, proxy.borrowed), rigid.velocity(proxy.index));
            rigid.push(proxy.index, proxy.gained);
            rigid.displace(proxy.index, difference(moved, scaled(proxy.velocity, substep)));
            let (shift, turn) = rigid.delta_pose(proxy.index);
            proxy.delta_pose =
                (shift + proxy.velocity.0 * substep, math::rotation_by(proxy.velocity.1 * substep) * turn);
        }
    }
}
