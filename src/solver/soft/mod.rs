//! The motion of soft bodies.
//!
//! Elastic forces are integrated explicitly, with symplectic Euler, in many inner steps within each rigid substep. So
//! an equilibrium is exact, momentum is conserved, and a heavy load needs no convergence. The cost grows with the root
//! of the stiffness (`elements`). All the soft bodies of an island share their inner steps.
//!
//! ```text
//! accelerate     v ← v + dt f / m
//! detect         if something has strayed from the path that the last detection assumed
//! constrain      attachments, proxies' joints and contacts, as impulses
//! damp           once a substep, implicitly
//! drift          x ← x + dt v
//! ```

mod against_rigid;
mod against_soft;
mod batches;
mod bending;
mod candidates;
mod cells;
mod closest;
mod contacts;
mod coupling;
mod dampers;
mod deformation;
mod detection;
mod edges;
mod elements;
mod joints;
mod load;
mod near_pairs;
mod particles;
mod shape_matching;
mod spectrum;
mod surface;
mod volume;

use std::ops::Range;

pub(super) use coupling::RigidBodies;
pub(super) use load::for_each_partner;

use super::SharedWorld;
use crate::math::{AngVector, Real, Vector};
use crate::soft::{SoftEdge, SoftGrip, SoftReport};
use contacts::{ContactConstants, Contacts};
use coupling::{Partner, Proxies};
use detection::{Detection, Scene};
use elements::Elements;
use joints::{ProxyJoint, Tie};
use particles::{Field, Particles};

/// How many times its mass a pin weighs in the rigid motion that deformation damping leaves alone.
const PIN_WEIGHT: Real = 1e4;

/// A soft body in its island.
struct Member {
    slot: u32,
    particles: Range<u32>,
    first_edge: usize,
    is_wrecked: bool,
    /// The shares of velocity that these take: in a substep, and in a step.
    deformation_damping: Real,
    linear_damping: Real,
}

/// The soft bodies of one island, for one step.
#[derive(Default)]
pub(super) struct SoftIsland {
    members: Vec<Member>,
    particles: Particles,
    elements: Elements,
    spectrum: spectrum::Spectrum,
    /// Sorted by slot, after the world.
    partners: Vec<Partner>,
    proxies: Proxies,
    /// Sorted by partner and particle.
    ties: Vec<Tie>,
    joints: Vec<ProxyJoint>,
    detection: Detection,
    contacts: Contacts,
    constants: ContactConstants,
    /// The surfaces' places, sorted by collider.
    surface_order: Vec<(u32, usize)>,
    /// As in `SolverState`.
    loads: Vec<(u32, Vector, AngVector)>,
    /// The velocities at the instant of the positions, before and after damping.
    undamped: Field,
    damped: Field,
    /// What the dampers read.
    places: Field,
    substep: Real,
    time_left: Real,
    pub inner_steps: u32,
    /// How many batches the job's workers compute together; 0 if one worker does it all.
    pub shared_batches: usize,
}

impl SoftIsland {
    /// Adds the last step's loads to the rigid bodies, for `time`. The direct solve's warm start needs to see them.
    pub fn lend_loads(&self, rigid: RigidBodies, time: Real) {
        for &(slot, linear, angular) in &self.loads {
            let partner = self.partners[1..].binary_search_by_key(&slot, |partner| partner.slot).ok();
            let partner = partner.map(|place| &self.partners[place + 1]).filter(|partner| partner.is_dynamic);
            let proxy = || self.proxies.list.iter().find(|proxy| proxy.slot == slot).map(|proxy| proxy.index);
            if let Some(index) = partner.map(|partner| partner.index).or_else(proxy) {
                rigid.push(index, (linear * time, angular * time));
            }
        }
    }

    pub fn begin_substep(&mut self, shared: &SharedWorld, rigid: RigidBodies) {
        self.proxies.take_changes(&mut self.particles, rigid, Some(self.substep));
        self.elements.hinges.linearise(&self.particles);
        self.partners.iter_mut().for_each(|partner| partner.begin_substep(rigid, self.inner_steps));
        self.joints.iter_mut().for_each(|joint| joint.begin_substep(&self.partners, &self.proxies));
        for particle in 1..self.particles.starts.len() as u32 {
            let velocity = self.particles.velocities.at(particle);
            if velocity.length_squared() > shared.max_speed * shared.max_speed
                && self.particles.inverse_mass(particle) > 0.0
            {
                self.particles
                    .velocities
                    .add(particle, velocity.clamp_length_max(shared.max_speed) - velocity);
            }
        }
    }

    /// Computes the forces of some of the `shared_batches`.
    ///
    /// # Safety
    /// No other worker may be computing the same ones.
    pub unsafe fn compute_forces(&self, shared: &SharedWorld, batches: Range<usize>) {
        let (edges, cells) = (&self.elements.edges.batches, &self.elements.cells.batches);
        let (split, displacements) = (edges.len(), &self.particles.displacements);
        // SAFETY: passed on to the caller.
        unsafe {
            edges.compute(batches.start.min(split)..batches.end.min(split), shared.lanes, displacements);
            cells.compute(
                batches.start.max(split) - split..batches.end.max(split) - split,
                shared.lanes,
                displacements,
            );
        }
    }

    /// `step` counts the inner steps of this substep.
    pub fn inner_step(&mut self, shared: &SharedWorld, step: u32, is_last_substep: bool) {
        let (dt, particles, elements) = (self.constants.dt, &mut self.particles, &mut self.elements);
        if self.shared_batches > 0 {
            elements.edges.batches.add_computed(&mut particles.forces);
            elements.cells.batches.add_computed(&mut particles.forces);
        } else {
            elements.edges.batches.apply(shared.lanes, &particles.displacements, &mut particles.forces);
            elements.cells.batches.apply(shared.lanes, &particles.displacements, &mut particles.forces);
        }
        elements.apply_unbatched(particles);
        let damps = step + 1 == self.inner_steps;
        if damps {
            self.undamped.0.clone_from(&particles.velocities.0);
        }
        let scene = Scene {
            shared,
            particles,
            partners: &self.partners,
            ties: &self.ties,
            substep: self.substep,
            dt,
        };
        if self.detection.is_due(&scene) {
            if self.time_left < shared.settings.dt {
                self.contacts.retire(dt);
            }
            self.detection.detect(&scene, self.time_left, &mut self.contacts);
        }
        particles.accelerate(dt);
        self.partners.iter_mut().for_each(Partner::accelerate);
        self.contacts.warm_start(particles, &mut self.partners);
        self.constrain(true);
        if damps {
            self.damp(shared, is_last_substep);
            self.constrain(false);
        }
        self.particles.drift(dt);
        self.partners.iter_mut().for_each(|partner| partner.drift(dt));
        self.joints.iter_mut().for_each(|joint| joint.drift(&self.partners, &self.proxies, dt));
        self.detection.let_pass(dt);
        self.time_left -= dt;
    }

    fn constrain(&mut self, recovers: bool) {
        for tie in &self.ties {
            tie.solve(&mut self.particles, &mut self.partners[tie.partner as usize]);
        }
        for joint in &self.joints {
            joint.solve(&mut self.particles, &mut self.partners, &mut self.proxies);
        }
        self.contacts.solve(&mut self.particles, &mut self.partners, &self.constants, recovers);
    }

    /// Velocities lie half an inner step from the positions, where a rotation looks like strain and where taking speed
    /// away can add energy. So damping acts on the mean of the velocities before and after the forces.
    fn damp(&mut self, shared: &SharedWorld, is_last_substep: bool) {
        let particles = &self.particles;
        for (before, after) in
            self.undamped.0.as_flattened_mut().iter_mut().zip(particles.velocities.0.as_flattened())
        {
            *before = 0.5 * (*before + after);
        }
        self.damped.0.clone_from(&self.undamped.0);
        self.places.0.clear();
        self.places.0.push([0.0; 4]);
        self.members
            .iter()
            .for_each(|member| particles.list_places(member.particles.clone(), &mut self.places));
        self.elements.damp(particles, &self.places, shared.lanes, &mut self.damped);
        for member in &self.members {
            if member.deformation_damping > 0.0 {
                let weight = |particle| {
                    particles.mass(particle)
                        * if particles.inverse_mass(particle) > 0.0 { 1.0 } else { PIN_WEIGHT }
                };
                let weighted = member.particles.clone().map(|particle| (particle, weight(particle)));
                shape_matching::damp_deformation(
                    particles,
                    weighted,
                    member.deformation_damping,
                    &mut self.damped,
                );
            }
            // The mean velocity gets its linear damping when the body is stored.
            if is_last_substep && member.linear_damping > 0.0 {
                let mean = particles.mean(particles.free(member.particles.clone()), &self.damped);
                for particle in particles.free(member.particles.clone()) {
                    self.damped.add(particle, (mean - self.damped.at(particle)) * member.linear_damping);
                }
            }
        }
        let changes = self.damped.0.as_flattened().iter().zip(self.undamped.0.as_flattened());
        for (velocity, (damped, undamped)) in
            self.particles.velocities.0.as_flattened_mut().iter_mut().zip(changes)
        {
            *velocity += damped - undamped;
        }
    }

    pub fn end_substep(&mut self, rigid: RigidBodies) {
        // Proxies come first: what one gains as a partner must reach its particles like any rigid change.
        self.proxies.end_substep(&self.particles, rigid, self.substep);
        self.partners.iter_mut().for_each(|partner| partner.end_substep(rigid, self.substep));
    }
}
