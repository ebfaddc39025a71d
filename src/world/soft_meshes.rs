//! The colliders of soft bodies' meshes.

use std::sync::Arc;

use super::World;
use crate::arena::NO_SLOT;
use crate::body::BodyHandle;
use crate::collider::{Collider, ColliderDesc, ColliderHandle, Layer, MassSource};
use crate::error::{Error, Result};
use crate::math::{DIM, Pose, Real, Vector};
use crate::memory::{self, Kind, Reserve};
use crate::narrow_phase::Edit;
use crate::shape::{Record, Shape, SharedShape};
use crate::soft::{BindingRule, Particle, SoftMesh};

/// An upper bound on what binding a mesh and making its shape take, for each vertex, element or cell.
const MESH_BYTES: usize = 64 * size_of::<Real>();

impl World {
    /// Makes room for a mesh and its collider. `len` counts its vertices and elements, and what they are bound to.
    pub(super) fn reserve_mesh(&mut self, len: usize) -> Result<()> {
        self.reserve_colliders(1, Layer::Moving)?;
        memory::admit_each(len, MESH_BYTES)
    }

    /// Adds a mesh to the cluster whose proxy is `parent`. The shape is placed in the proxy's present frame.
    pub fn insert_deformable_collider(
        &mut self,
        desc: &ColliderDesc,
        rule: BindingRule,
        has_self_contacts: bool,
        parent: BodyHandle,
    ) -> Result<ColliderHandle> {
        desc.check().map_err(|error| error.within("collider"))?;
        let proxy = self.state.objects.body(parent).map_err(|error| error.renamed("parent"))?;
        let pose = proxy.pose * desc.pose;
        let (soft, index) = self
            .cluster_of(parent.slot)
            .ok_or_else(|| Error::invalid("parent", "must be the proxy of a soft body's cluster"))?;
        let record = desc.shape.record();
        let (vertices, indices, is_oriented) = deformable_parts(&record).ok_or_else(|| {
            let kind = if DIM == 2 { "polyline" } else { "triangle mesh" };
            Error::invalid(
                "collider.shape",
                format_args!("must be an unscaled {kind} with the DEFORMABLE flag"),
            )
        })?;
        let owner = &self.state.objects.soft_bodies[soft];
        let searched = owner.particles.len() + owner.cells.len();
        self.reserve_mesh(vertices.len() + indices.len() / DIM + searched)?;

        let _kind = memory::charge_as(Kind::SoftBodies);
        let owner = &mut self.state.objects.soft_bodies[soft];
        let cluster = owner.clusters[index as usize].as_mut().expect("a live cluster");
        cluster.meshes.reserve_for(cluster.meshes.len() + 1)?;
        let points: Vec<_> = vertices.iter().map(|&vertex| pose * vertex).collect();
        if !points.iter().all(|point| point.length_squared().is_finite()) {
            return Err(Error::invalid("collider.position", "puts the mesh too far away"));
        }
        let bindings = rule
            .bind(&points, &owner.particles, &owner.cells, &cluster.particles)
            .map_err(|error| error.within("binding"))?;
        let mesh = SoftMesh::bound(bindings, indices.to_vec(), DIM, matches!(rule, BindingRule::Skinned));
        let mesh_index = cluster.meshes.len() as u32;
        cluster.meshes.push(Some(SoftMesh { is_oriented, has_self_contacts, ..mesh }));
        let contact_skin =
            if desc.contact_skin > 0.0 { desc.contact_skin } else { owner.settings.particle_radius };
        let slot =
            self.add_mesh_collider(soft, index, mesh_index, &ColliderDesc { contact_skin, ..desc.clone() });
        self.wake_soft(soft);
        Ok(self.state.objects.colliders.handle(slot))
    }

    /// Gives a mesh, which must have an element, a collider on its cluster's proxy, and returns its slot. The
    /// template's shape, pose and mass are not used.
    pub(super) fn add_mesh_collider(
        &mut self,
        soft: u32,
        cluster: u32,
        mesh: u32,
        template: &ColliderDesc,
    ) -> u32 {
        let objects = &mut self.state.objects;
        let owner = &mut objects.soft_bodies[soft];
        let members = owner.clusters[cluster as usize].as_ref().expect("a live cluster");
        let (proxy, source) = (members.proxy, members.meshes[mesh as usize].as_ref().expect("a live mesh"));
        let body = &objects.bodies[proxy];
        let mut collider = Collider::new(&ColliderDesc {
            shape: shape_of(source, &owner.particles, &body.pose),
            pose: Pose::IDENTITY,
            mass: MassSource::Density(0.0),
            ..template.clone()
        });
        (collider.parent, collider.pose, collider.is_soft_mesh) = (proxy, body.pose, true);
        let slot = self.add_collider(collider).slot;
        let members = self.state.objects.soft_bodies[soft].clusters[cluster as usize].as_mut();
        members.and_then(|members| members.meshes[mesh as usize].as_mut()).expect("a live mesh").collider =
            slot;
        slot
    }

    /// A description from which a like collider can be made.
    pub(super) fn collider_desc(&self, slot: u32) -> ColliderDesc {
        let collider = &self.state.objects.colliders[slot];
        ColliderDesc {
            shape: collider.shape.clone(),
            pose: collider.local_pose,
            mass: collider.mass_source.clone(),
            material: collider.material,
            is_sensor: collider.is_sensor,
            enabled: collider.enabled,
            collision_groups: collider.collision_groups,
            solver_groups: collider.solver_groups,
            collision_types: collider.collision_types,
            active_hooks: collider.active_hooks,
            active_events: collider.active_events,
            force_event_threshold: collider.force_event_threshold,
            contact_skin: collider.contact_skin,
            user_data: collider.user_data,
        }
    }

    /// Removes the mesh of a collider that is being removed from `proxy`.
    pub(super) fn forget_mesh(&mut self, proxy: u32, collider: u32) {
        let objects = &mut self.state.objects;
        let clusters = objects.soft_bodies[objects.bodies[proxy].soft_body].clusters.iter_mut().flatten();
        for mesh in clusters.flat_map(|cluster| &mut cluster.meshes) {
            mesh.take_if(|mesh| mesh.collider == collider);
        }
    }

    /// Call after a change of the meshes' topology. It syncs the body too. A mesh that has no element left goes,
    /// if it has a collider.
    pub(super) fn rebuild_mesh_shapes(&mut self, soft: u32) {
        let (objects, mut changed) = (&mut self.state.objects, Vec::new());
        let owner = &mut objects.soft_bodies[soft];
        for cluster in owner.clusters.iter_mut().flatten() {
            for mesh in cluster.meshes.iter_mut().flatten() {
                mesh.note_topology();
                if mesh.collider != NO_SLOT {
                    changed.push((objects.colliders.handle(mesh.collider), mesh.indices.is_empty()));
                    if !mesh.indices.is_empty() {
                        let pose = &objects.bodies[cluster.proxy].pose;
                        objects.colliders[mesh.collider].shape = shape_of(mesh, &owner.particles, pose);
                    }
                }
            }
        }
        for (collider, is_empty) in changed {
            if is_empty {
                self.remove_collider(collider, true).expect("a live collider");
            } else {
                self.state.objects.colliders[collider.slot].measure_shape();
                self.on_geometry_changed(collider.slot, Edit::DISTURBS);
            }
        }
        self.sync_soft(soft);
    }
}

/// In the frame of `pose`. A solid's elements face outwards, however the mesh is wound.
fn shape_of(mesh: &SoftMesh, particles: &[Particle], pose: &Pose) -> SharedShape {
    let _kind = memory::charge_as(Kind::SoftBodies);
    let vertices: Vec<_> = mesh.local_positions(particles, pose).collect();
    let mut indices = mesh.indices.clone();
    if mesh.is_solid() && mesh.faces_inwards(particles) {
        indices.chunks_mut(DIM).for_each(|element| element.swap(DIM - 2, DIM - 1));
    }
    Arc::new(Shape::deforming(&vertices, &indices, mesh.arity, mesh.is_solid()))
}

/// The vertices and indices of a shape that may become a soft body's mesh, and whether it is oriented.
fn deformable_parts<'a>(record: &'a Record) -> Option<(&'a [Vector], &'a [u32], bool)> {
    #[cfg(feature = "dim2")]
    use {crate::shape::PolylineFlags as Flags, Record::Polyline as Surface};
    #[cfg(feature = "dim3")]
    use {crate::shape::TriMeshFlags as Flags, Record::TriMesh as Surface};
    let Surface { vertices, indices, flags } = record else { return None };
    flags
        .contains(Flags::DEFORMABLE)
        .then(|| (&**vertices, indices.as_flattened(), flags.contains(Flags::ORIENTED)))
}
