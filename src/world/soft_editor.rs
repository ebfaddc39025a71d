//! Changing a soft body. Each setter checks its input before it changes anything, and wakes the body unless it takes
//! a `wake` argument.

use super::World;
use crate::body::BodyHandle;
use crate::error::{self, Error, Result};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::memory::{self, Kind};
use crate::observer::ChangeFlags;
use crate::settings::Spring;
use crate::shape::MAX_EXTENT;
use crate::soft::{Attachment, Cluster, Particle, SoftBody, SoftHandle, SoftMaterial, rest_center};

pub struct SoftEditor<'a> {
    world: &'a mut World,
    slot: u32,
}

impl World {
    pub fn soft_body_mut(&mut self, handle: SoftHandle) -> Result<SoftEditor<'_>> {
        self.state.objects.soft_body(handle)?;
        Ok(SoftEditor { world: self, slot: handle.slot })
    }
}

impl SoftEditor<'_> {
    fn body(&mut self) -> &mut SoftBody {
        &mut self.world.state.objects.soft_bodies[self.slot]
    }

    pub fn wake_up(&mut self) {
        self.world.for_each_proxy(self.slot, |world, proxy| {
            world.wake(proxy);
            world.state.observers.note_body(proxy, ChangeFlags::SLEEPING);
        });
    }

    fn wake_if(&mut self, wake: bool) {
        if wake {
            self.wake_up();
        }
    }

    /// Call after a change of the particles that the proxies must follow.
    fn moved(&mut self, wake: bool) {
        self.body().is_edited = true;
        self.wake_if(wake);
    }

    fn edit_particle(&mut self, index: usize, edit: impl FnOnce(&mut Particle)) -> Result<()> {
        self.body().particle(index)?;
        edit(&mut self.body().particles[index]);
        self.moved(true);
        Ok(())
    }

    pub fn set_enabled(&mut self, value: bool) {
        self.world.set_soft_enabled(self.slot, value);
    }

    /// The material must have been checked.
    pub fn set_material(&mut self, value: SoftMaterial) {
        self.body().settings.material = value;
        self.wake_up();
    }

    pub fn set_fem(&mut self, value: bool) {
        self.body().settings.is_fem = value;
        self.wake_up();
    }

    pub fn set_volume_factor(&mut self, value: Real) -> Result<()> {
        self.body().settings.volume_factor = error::positive("value", value)?;
        self.wake_up();
        Ok(())
    }

    pub fn set_particle_position(&mut self, index: usize, value: Vector) -> Result<()> {
        let value = within_reach("value", value)?;
        self.edit_particle(index, |particle| (particle.position, particle.target) = (value, None))
    }

    pub fn set_particle_velocity(&mut self, index: usize, value: Vector) -> Result<()> {
        let value = error::finite_vector("value", value)?;
        self.edit_particle(index, |particle| (particle.velocity, particle.target) = (value, None))
    }

    pub fn set_particle_target(&mut self, index: usize, value: Vector) -> Result<()> {
        let value = within_reach("value", value)?;
        self.edit_particle(index, |particle| particle.target = particle.is_pinned.then_some(value))
    }

    pub fn set_particle_pinned(&mut self, index: usize, value: bool) -> Result<()> {
        self.edit_particle(index, |particle| set_pinned(particle, value))
    }

    /// Adds `change` to a field of each of the particles in `range`, unless one would overflow.
    fn add_to_each(
        &mut self,
        range: std::ops::Range<usize>,
        argument: &'static str,
        field: impl Fn(&mut Particle) -> &mut Vector,
        change: impl Fn(&Particle) -> Vector,
    ) -> Result<()> {
        let particles = &mut self.body().particles[range];
        if !particles.iter_mut().all(|particle| (change(particle) + *field(particle)).is_finite()) {
            return Err(Error::invalid(argument, "is so large that its effect on the body overflows"));
        }
        for particle in particles {
            let added = change(particle);
            *field(particle) += added;
        }
        Ok(())
    }

    /// One particle, or all for `None`.
    fn range(&mut self, index: Option<usize>) -> Result<std::ops::Range<usize>> {
        match index {
            Some(index) => self.body().particle(index).map(|_| index..index + 1),
            None => Ok(0..self.body().particles.len()),
        }
    }

    /// Adds the whole force to one particle, or to each for `None`.
    pub fn add_force(&mut self, index: Option<usize>, value: Vector, wake: bool) -> Result<()> {
        let (range, value) = (self.range(index)?, error::finite_vector("value", value)?);
        self.add_to_each(range, "value", |particle| &mut particle.force, |_| value)?;
        self.wake_if(wake);
        Ok(())
    }

    pub fn reset_forces(&mut self, wake: bool) {
        self.body().particles.iter_mut().for_each(|particle| particle.force = Vector::ZERO);
        self.wake_if(wake);
    }

    /// Changes the velocity of one free particle, or of each for `None`.
    fn kick(
        &mut self,
        index: Option<usize>,
        argument: &'static str,
        wake: bool,
        change: impl Fn(&Particle) -> Vector,
    ) -> Result<()> {
        let range = self.range(index)?;
        let change = |particle: &Particle| if particle.is_pinned { Vector::ZERO } else { change(particle) };
        self.add_to_each(range, argument, |particle| &mut particle.velocity, change)?;
        self.moved(wake);
        Ok(())
    }

    pub fn add_velocity(&mut self, value: Vector, wake: bool) -> Result<()> {
        error::finite_vector("value", value)?;
        self.kick(None, "value", wake, |_| value)
    }

    pub fn apply_particle_impulse(&mut self, index: usize, value: Vector, wake: bool) -> Result<()> {
        error::finite_vector("value", value)?;
        self.kick(Some(index), "value", wake, |particle| value / particle.mass)
    }

    /// One for each particle. The caller has checked that no velocity overflows.
    pub(super) fn apply_impulses(&mut self, impulses: &[Vector]) {
        for (particle, &impulse) in self.body().particles.iter_mut().zip(impulses) {
            if !particle.is_pinned {
                particle.velocity += impulse / particle.mass;
            }
        }
        self.moved(true);
    }

    pub fn apply_impulse_at_point(
        &mut self,
        impulse: Vector,
        point: Vector,
        radius: Real,
        wake: bool,
    ) -> Result<()> {
        error::finite_vector("impulse", impulse)?;
        error::finite_vector("point", point)?;
        error::finite("falloff_radius", radius)?;
        self.kick(None, "impulse", wake, |particle| {
            impulse * falloff(particle.position.distance(point), radius) / particle.mass
        })
    }

    pub fn apply_radial_impulse(
        &mut self,
        center: Vector,
        magnitude: Real,
        radius: Real,
        wake: bool,
    ) -> Result<()> {
        error::finite_vector("center", center)?;
        error::finite("magnitude", magnitude)?;
        error::finite("falloff_radius", radius)?;
        self.kick(None, "magnitude", wake, |particle| {
            let offset = particle.position - center;
            offset.normalize_or_zero() * (magnitude * falloff(offset.length(), radius)) / particle.mass
        })
    }

    /// The anchor is where the particle is now.
    pub fn attach_particle(&mut self, index: usize, handle: BodyHandle) -> Result<()> {
        let position = self.body().particle(index)?.position;
        let body = self.world.state.objects.body(handle).map_err(|error| error.renamed("rigid_body"))?;
        if body.is_proxy() {
            return Err(Error::invalid("rigid_body", "is a soft body's proxy: use a joint between proxies"));
        }
        let anchor = error::finite_vector("rigid_body", body.pose.inverse_transform_point(position))?;
        let (_kind, is_dynamic) = (memory::charge_as(Kind::SoftBodies), body.body_type.is_dynamic());
        memory::try_push(
            &mut self.body().attachments,
            Attachment { particle: index as u32, body: handle, anchor },
        )?;
        if is_dynamic {
            self.world.wake(handle.slot);
        }
        self.wake_up();
        Ok(())
    }

    /// Returns whether the particle had an attachment.
    pub fn detach_particle(&mut self, index: usize) -> Result<bool> {
        self.body().particle(index)?;
        let is_its = |attachment: &Attachment| attachment.particle as usize == index;
        let had_any = self.body().attachments.iter().any(is_its);
        if had_any {
            self.world.wake_attached_bodies(self.slot);
            self.body().attachments.retain(|attachment| !is_its(attachment));
            let root = self.body().root();
            self.world.state.islands.request_split(root);
            self.wake_up();
        }
        Ok(had_any)
    }

    /// The cluster is out of the body while `edit` runs.
    fn edit_cluster(&mut self, index: u32, edit: impl FnOnce(&mut Cluster, &mut SoftBody)) -> Result<()> {
        let body = self.body();
        body.cluster(index)?;
        let mut cluster = body.clusters[index as usize].take();
        edit(cluster.as_mut().expect("a live cluster"), body);
        body.clusters[index as usize] = cluster;
        self.wake_up();
        Ok(())
    }

    pub fn set_cluster_pinned(&mut self, index: u32, value: bool) -> Result<()> {
        self.edit_cluster(index, |cluster, body| {
            cluster
                .particles
                .iter()
                .for_each(|&member| set_pinned(&mut body.particles[member as usize], value));
            body.is_edited = true;
        })
    }

    /// Sends the cluster's pins to their places in its rest shape, whose centre of mass is put at `value`.
    pub fn set_cluster_target(&mut self, index: u32, value: Pose) -> Result<()> {
        within_reach("value", value.translation)?;
        self.edit_cluster(index, |cluster, body| {
            let center =
                rest_center(cluster.particles.iter().map(|&member| &body.particles[member as usize]));
            for &member in &cluster.particles {
                let particle = &mut body.particles[member as usize];
                particle.target = particle.is_pinned.then(|| value * (particle.rest - center));
            }
        })
    }

    pub fn set_cluster_shape_matching(&mut self, index: u32, value: bool) -> Result<()> {
        self.edit_cluster(index, |cluster, _| cluster.matches_shape = value)
    }

    pub fn set_cluster_shape_target(&mut self, index: u32, target: Option<Pose>) -> Result<()> {
        target.map(|pose| within_reach("target", pose.translation)).transpose()?;
        self.edit_cluster(index, |cluster, _| cluster.shape_target = target)
    }

    pub fn set_cluster_stiffness_scale(&mut self, index: u32, value: Real) -> Result<()> {
        error::non_negative("value", value)?;
        self.edit_cluster(index, |cluster, body| {
            let cells = body.cells.iter_mut().filter(|cell| covers(cluster, &cell.particles));
            cells.for_each(|cell| cell.stiffness_scale = value);
        })
    }

    pub fn set_cluster_edge_softness(&mut self, index: u32, softness: Option<Spring>) -> Result<()> {
        softness.iter().try_for_each(Spring::check).map_err(|error| error.within("softness"))?;
        self.edit_cluster(index, |cluster, body| {
            let edges = body.edges.iter_mut().filter(|edge| covers(cluster, &edge.particles));
            edges.for_each(|edge| edge.softness = softness);
        })
    }

    pub fn set_cluster_tear_resistance(&mut self, index: u32, value: Real) -> Result<()> {
        error::non_negative("value", value)?;
        self.edit_cluster(index, |cluster, body| {
            let edges = body.edges.iter_mut().filter(|edge| covers(cluster, &edge.particles));
            edges.for_each(|edge| edge.tear_resistance = value);
            let cells = body.cells.iter_mut().filter(|cell| covers(cluster, &cell.particles));
            cells.for_each(|cell| cell.tear_resistance = value);
        })
    }
}

fn covers(cluster: &Cluster, element: &[u32]) -> bool {
    element.iter().all(|particle| cluster.particles.binary_search(particle).is_ok())
}

fn set_pinned(particle: &mut Particle, value: bool) {
    if particle.is_pinned != value {
        (particle.is_pinned, particle.target) = (value, None);
        if value {
            particle.velocity = Vector::ZERO;
        }
    }
}

/// The share of an impulse that reaches this far. A radius of 0 or less reaches everywhere in full.
fn falloff(distance: Real, radius: Real) -> Real {
    if radius > 0.0 { (1.0 - distance / radius).greater(0.0) } else { 1.0 }
}

/// A mesh's vertices have the same limit as any shape's.
fn within_reach(argument: &'static str, point: Vector) -> Result<Vector> {
    if error::finite_vector(argument, point)?.abs().max_element() > MAX_EXTENT {
        return Err(Error::invalid(argument, format_args!("must be within {MAX_EXTENT:e}, got {point}")));
    }
    Ok(point)
}
