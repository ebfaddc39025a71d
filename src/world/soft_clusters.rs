//! Clusters of particles, and the rigid proxies that follow them.

use std::sync::Arc;

use super::World;
use crate::arena::NO_SLOT;
use crate::body::{AdditionalMass, Body, BodyDesc, BodyHandle, BodyType};
use crate::error::{Error, Result};
use crate::math::{self, AngVector, MassProperties, Rotation, Vector};
use crate::memory::{self, Kind, Reserve};
use crate::objects::Objects;
use crate::observer::ChangeFlags;
use crate::soft::{Cluster, Particle, RigidFit, SoftHandle};

impl World {
    /// Returns the new cluster's index.
    pub fn add_cluster(&mut self, handle: SoftHandle, particles: &[u32]) -> Result<u32> {
        let count = self.state.objects.soft_body(handle)?.particles.len();
        if particles.is_empty() {
            return Err(Error::invalid("count", "must not be 0: a cluster needs a particle"));
        }
        if let Some(bad) = particles.iter().find(|&&particle| particle as usize >= count) {
            let problem = format_args!("must be below the particle count {count}, got {bad}");
            return Err(Error::invalid("particles", problem));
        }
        self.reserve_bodies(1)?;
        let _kind = memory::charge_as(Kind::SoftBodies);
        let clusters = &mut self.state.objects.soft_bodies[handle.slot].clusters;
        clusters.reserve_for(clusters.len() + 1)?;
        memory::admit(size_of_val(particles))?;
        let mut particles = particles.to_vec();
        particles.sort_unstable();
        particles.dedup();
        let index = clusters.len() as u32;
        clusters.push(Some(Cluster { particles, ..Cluster::default() }));
        self.add_proxy(handle.slot, index);
        self.wake_soft(handle.slot);
        Ok(index)
    }

    /// Makes the cluster's rigid body. The cluster's meshes must have no colliders yet.
    pub(super) fn add_proxy(&mut self, soft: u32, cluster: u32) {
        let _kind = memory::charge_as(Kind::Bodies);
        let owner = &self.state.objects.soft_bodies[soft];
        let mut body = Body::new(&BodyDesc {
            gravity_scale: 0.0,
            gyroscopic_forces_enabled: false,
            enabled: owner.enabled,
            can_sleep: owner.settings.can_sleep,
            dominance_group: owner.settings.dominance_group,
            additional_solver_iterations: owner.settings.additional_solver_iterations.into(),
            user_data: owner.settings.user_data,
            ..BodyDesc::new(BodyType::Dynamic)
        });
        body.soft_body = soft;
        let members = &owner.clusters[cluster as usize].as_ref().expect("a live cluster").particles;
        if let Some(fit) = fit_cluster(&owner.particles, members, Rotation::IDENTITY) {
            follow(&mut body, &fit);
        }
        let slot = self.add_body(body).slot;
        let cluster = &mut self.state.objects.soft_bodies[soft].clusters[cluster as usize];
        cluster.as_mut().expect("a live cluster").proxy = slot;
    }

    /// The slot of the soft body and the index of the cluster whose proxy this body is.
    pub(super) fn cluster_of(&self, body: u32) -> Option<(u32, u32)> {
        let soft = self.state.objects.bodies[body].soft_body;
        let mut clusters = self.state.objects.soft_bodies.at(soft)?.live_clusters();
        clusters.find(|(_, cluster)| cluster.proxy == body).map(|(index, _)| (soft, index))
    }

    pub(super) fn announce_proxy_removal(&mut self, slot: u32) {
        let objects = &self.state.objects;
        self.state.observers.announce_removal(objects, Some(slot), &objects.bodies[slot].colliders);
    }

    /// Removes a proxy with its joints and colliders, and leaves its cluster to the caller.
    pub(super) fn discard_proxy(&mut self, slot: u32) {
        self.announce_proxy_removal(slot);
        self.discard_body(slot, true);
    }

    /// Has a cluster's proxy and colliders follow its particles. Returns false, and does nothing, if their motion is
    /// not finite.
    pub(super) fn sync_cluster(&mut self, soft: u32, index: u32) -> bool {
        let Objects { soft_bodies, bodies, colliders, .. } = &mut self.state.objects;
        let particles = &soft_bodies[soft].particles;
        let Some(cluster) = &soft_bodies[soft].clusters[index as usize] else { return true };
        let (proxy, body) = (cluster.proxy, &mut bodies[cluster.proxy]);
        let Some(fit) = fit_cluster(particles, &cluster.particles, body.pose.rotation) else { return false };
        follow(body, &fit);
        for mesh in cluster.meshes.iter().flatten().filter(|mesh| mesh.collider != NO_SLOT) {
            let _kind = memory::charge_as(Kind::SoftBodies);
            let collider = &mut colliders[mesh.collider];
            Arc::make_mut(&mut collider.shape).deform(mesh.local_positions(particles, &fit.pose));
            collider.measure_shape();
        }
        self.state.objects.measure_reach(proxy);
        self.state.observers.note_body(proxy, ChangeFlags::POSE | ChangeFlags::SPEED | ChangeFlags::OTHER);
        self.for_each_collider(proxy, |world, slot| {
            let collider = &mut world.state.objects.colliders[slot];
            collider.pose = collider.pose_on(&fit.pose);
            world.state.objects.refit(slot);
            world.state.observers.note_collider(slot, ChangeFlags::POSE);
        });
        true
    }

    /// Changes the velocities of a proxy's free particles as a rigid body's would change.
    pub(super) fn push_proxy(&mut self, slot: u32, linear: Vector, angular: AngVector) -> Result<()> {
        let Objects { soft_bodies, bodies, .. } = &mut self.state.objects;
        let (proxy, is_finite) = (&mut bodies[slot], |linear: Vector| linear.length_squared().is_finite());
        if !is_finite(proxy.linvel + linear) || !(proxy.angvel + angular).is_finite() {
            return Err(Error::invalid("value", "is so large that its effect on the body overflows"));
        }
        let owner = &mut soft_bodies[proxy.soft_body];
        for cluster in owner.clusters.iter().flatten().filter(|cluster| cluster.proxy == slot) {
            for &index in &cluster.particles {
                let particle = &mut owner.particles[index as usize];
                if !particle.is_pinned {
                    particle.velocity +=
                        linear + math::spin_cross(angular, particle.position - proxy.center_of_mass);
                }
            }
        }
        (proxy.linvel, proxy.angvel, owner.is_edited) = (proxy.linvel + linear, proxy.angvel + angular, true);
        self.state.observers.note_body(slot, ChangeFlags::SPEED);
        Ok(())
    }

    /// Applies an impulse and wakes the body. A proxy passes it on to its particles.
    pub fn push_body(&mut self, handle: BodyHandle, impulse: Vector, point: Vector) -> Result<()> {
        let body = self.state.objects.body(handle)?;
        if !body.is_proxy() {
            return self.body_mut(handle)?.apply_impulse_at_point(impulse, point, true);
        }
        if impulse != Vector::ZERO {
            let (soft, moment) = (body.soft_body, math::cross(point - body.center_of_mass, impulse));
            self.push_proxy(handle.slot, body.inverse_mass() * impulse, body.inverse_inertia() * moment)?;
            self.wake_soft(soft);
        }
        Ok(())
    }
}

/// The fit of the free members, or else of all, without mass. `None` unless it is finite.
fn fit_cluster(particles: &[Particle], members: &[u32], guess: Rotation) -> Option<RigidFit> {
    let all = members.iter().map(|&index| &particles[index as usize]);
    let massless = |fit| RigidFit { mass_properties: MassProperties::default(), ..fit };
    RigidFit::of(all.clone().filter(|particle| !particle.is_pinned), guess)
        .or_else(|| RigidFit::of(all, guess).map(massless))
        .filter(RigidFit::is_finite)
}

fn follow(proxy: &mut Body, fit: &RigidFit) {
    proxy.mass_properties = fit.mass_properties;
    proxy.additional_mass = AdditionalMass::Properties(fit.mass_properties);
    proxy.place(fit.pose);
    if !proxy.sleeping {
        (proxy.linvel, proxy.angvel) = (fit.linvel, fit.angvel);
    }
}
