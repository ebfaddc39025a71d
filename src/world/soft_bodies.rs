//! Inserting, removing, waking and disabling soft bodies, and keeping the rest of the world in step with their particles.

use super::World;
use crate::error::Result;
use crate::math::{DIM, Vector};
use crate::memory::{self, Kind, Reserve};
use crate::narrow_phase::Edit;
use crate::soft::{BuiltSoftBody, Cluster, SoftBody, SoftHandle, SoftMesh, bind_to_cells};

impl World {
    pub fn insert_soft_body(&mut self, built: BuiltSoftBody) -> Result<SoftHandle> {
        let _kind = memory::charge_as(Kind::SoftBodies);
        let BuiltSoftBody {
            mut body,
            skin,
            skin_collides,
            matches_shape,
            is_oriented,
            has_self_contacts,
            collider,
        } = built;
        let soft_bodies = &mut self.state.objects.soft_bodies;
        soft_bodies.check_room("soft bodies")?;
        soft_bodies.reserve_for(soft_bodies.slot_count_after(1))?;
        self.reserve_bodies(1)?;
        let skin_len =
            skin.as_ref().map_or(0, |(vertices, indices)| vertices.len() + indices.len() + body.cells.len());
        self.reserve_mesh(skin_len + body.particles.len() + body.boundary.len() + body.wire.len())?;

        let mut meshes = first_meshes(&body, skin, skin_collides);
        let colliding = meshes
            .len()
            .checked_sub(1)
            .filter(|&last| !meshes[last].indices.is_empty() && (skin_collides || !meshes[last].is_skinned));
        for mesh in &mut meshes {
            (mesh.is_oriented, mesh.has_self_contacts) = (is_oriented, has_self_contacts);
        }
        let contact_skin = body.settings.particle_radius;
        body.clusters = vec![Some(Cluster {
            particles: (0..body.particles.len() as u32).collect(),
            matches_shape,
            meshes: meshes.into_iter().map(Some).collect(),
            ..Cluster::default()
        })];
        let handle = self.state.objects.soft_bodies.insert(body);
        self.state.objects.soft_bodies[handle.slot].family =
            u64::from(handle.generation) << 32 | u64::from(handle.slot);
        self.add_proxy(handle.slot, 0);
        if let (Some(mesh), Some(mut template)) = (colliding, collider) {
            template.contact_skin = contact_skin;
            self.add_mesh_collider(handle.slot, 0, mesh as u32, &template);
        }
        Ok(handle)
    }

    /// The first half of `remove_soft_body`. See `announce_collider_removal`.
    pub fn announce_soft_body_removal(&mut self, handle: SoftHandle) -> Result<()> {
        self.state.objects.soft_body(handle)?;
        self.for_each_proxy(handle.slot, Self::announce_proxy_removal);
        Ok(())
    }

    /// Its proxies go too, with their colliders and joints.
    pub fn remove_soft_body(&mut self, handle: SoftHandle) -> Result<()> {
        self.announce_soft_body_removal(handle)?;
        self.wake_attached_bodies(handle.slot);
        self.for_each_proxy(handle.slot, Self::discard_proxy);
        self.state.objects.soft_bodies.remove(handle.slot);
        Ok(())
    }

    /// The soft bodies that the last step disabled because their motion was no longer finite.
    pub fn quarantined_soft_bodies(&self) -> &[SoftHandle] {
        &self.state.lists.quarantined_soft_bodies
    }

    pub(super) fn for_each_proxy(&mut self, soft: u32, mut visit: impl FnMut(&mut Self, u32)) {
        for index in 0..self.state.objects.soft_bodies[soft].clusters.len() {
            if let Some(Cluster { proxy, .. }) = self.state.objects.soft_bodies[soft].clusters[index] {
                visit(self, proxy);
            }
        }
    }

    pub(super) fn wake_soft(&mut self, soft: u32) {
        self.for_each_proxy(soft, Self::wake);
    }

    /// Wakes the dynamic bodies that its particles are attached to.
    pub(super) fn wake_attached_bodies(&mut self, soft: u32) {
        for index in 0..self.state.objects.soft_bodies[soft].attachments.len() {
            let handle = self.state.objects.soft_bodies[soft].attachments[index].body;
            if self.state.objects.bodies.get(handle).is_some_and(|body| body.body_type.is_dynamic()) {
                self.wake(handle.slot);
            }
        }
    }

    /// Wakes the soft bodies that are attached to a rigid body.
    pub(super) fn wake_attached_soft_bodies(&mut self, body: u32) {
        let handle = self.state.objects.bodies.handle(body);
        let is_attached =
            |soft: &SoftBody| soft.attachments.iter().any(|attachment| attachment.body == handle);
        for soft in 0..self.state.objects.soft_bodies.slot_count() as u32 {
            if self.state.objects.soft_bodies.at(soft).is_some_and(is_attached) {
                self.wake_soft(soft);
            }
        }
    }

    /// Enabling wakes it, since its support may have gone meanwhile.
    pub(super) fn set_soft_enabled(&mut self, soft: u32, value: bool) {
        if std::mem::replace(&mut self.state.objects.soft_bodies[soft].enabled, value) != value {
            self.for_each_proxy(soft, |world, proxy| {
                world.reclassify_body(proxy, |body| {
                    body.enabled = value;
                    body.sleeping &= !value;
                })
            });
            self.state.objects.soft_bodies[soft].is_edited |= value;
            self.wake_attached_bodies(soft);
        }
    }

    /// Has the proxies and the meshes' shapes follow the particles. Nothing wakes. A body whose motion is not finite
    /// is quarantined instead.
    pub(super) fn sync_soft(&mut self, soft: u32) {
        self.state.objects.soft_bodies[soft].is_edited = false;
        for cluster in 0..self.state.objects.soft_bodies[soft].clusters.len() as u32 {
            if !self.sync_cluster(soft, cluster) {
                return self.quarantine_soft(soft);
            }
        }
    }

    /// Syncs the soft bodies whose particles were edited. Setters leave that until now, so that each takes constant time.
    pub(super) fn sync_edited_soft_bodies(&mut self) {
        for soft in 0..self.state.objects.soft_bodies.slot_count() as u32 {
            if self.state.objects.soft_bodies.at(soft).is_some_and(|body| body.is_edited) {
                self.sync_soft(soft);
                self.for_each_proxy(soft, |world, proxy| {
                    world.for_each_collider(proxy, |world, slot| {
                        world.state.pairs.note_edit(slot, Edit::empty())
                    })
                });
            }
        }
    }

    /// Disables and stops it. Its particles stay as they are, and its proxies and shapes as they last were.
    pub(super) fn quarantine_soft(&mut self, soft: u32) {
        let soft_bodies = &mut self.state.objects.soft_bodies;
        let (handle, body) = (soft_bodies.handle(soft), &mut soft_bodies[soft]);
        if !body.enabled {
            return;
        }
        for particle in &mut body.particles {
            (particle.velocity, particle.force, particle.target) = (Vector::ZERO, Vector::ZERO, None);
        }
        body.edges.iter_mut().for_each(|edge| (edge.peak_tension, edge.tear_load) = (0.0, 0.0));
        body.cells.iter_mut().for_each(|cell| cell.tear_load = 0.0);
        body.solver_state = Default::default();
        self.set_soft_enabled(soft, false);
        self.for_each_proxy(soft, |world, proxy| world.state.objects.bodies[proxy].stop());
        self.state.lists.quarantined_soft_bodies.push(handle);
    }
}

/// The skin, if there are cells for it to follow, and then the wire or the boundary, unless the skin collides.
fn first_meshes(
    body: &SoftBody,
    skin: Option<(Vec<Vector>, Vec<[u32; DIM]>)>,
    skin_collides: bool,
) -> Vec<SoftMesh> {
    let skin = skin.filter(|(vertices, _)| !vertices.is_empty()).and_then(|(vertices, indices)| {
        let vertices = bind_to_cells(&vertices, &body.particles, body.cells.iter())?;
        Some(SoftMesh::bound(vertices, indices.into_flattened(), DIM, true))
    });
    let (elements, arity) = if body.wire.is_empty() {
        (body.boundary.as_flattened(), DIM)
    } else {
        (body.wire.as_flattened(), 2)
    };
    let is_replaced = skin_collides && skin.as_ref().is_some_and(|skin| !skin.indices.is_empty());
    let own = (!is_replaced && !elements.is_empty()).then(|| SoftMesh::of_particles(elements, arity));
    skin.into_iter().chain(own).collect()
}
