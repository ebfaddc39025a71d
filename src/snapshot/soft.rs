//! The sections of soft bodies, and their share of the caches.

use crate::arena::{Arena, NO_SLOT};
use crate::codec::{Codec, Reader, choice, ensure, record};
use crate::error::{self, Result};
use crate::math::{self, DIM, Matrix, Vector};
use crate::objects::Objects;
use crate::soft::{
    Attachment, Binding, Cell, CellModel, Cluster, Dihedral, Edge, Particle, PlasticFlow, SoftBody,
    SoftMaterial, SoftMesh, SoftSettings, SolverState,
};

choice!(CellModel { 0 => Volume, 1 => Corotational, 2 => NeoHookean });
choice!(PlasticFlow { 0 => Both, 1 => Compression, 2 => Tension });
record! {SoftMaterial {
    edge_softness, bend_softness, volume_softness, shape_matching_softness, young_modulus, poisson_ratio,
    elastic_damping_ratio, plastic_yield, plastic_creep, plastic_max, deformation_damping, edge_plastic_yield,
    edge_plastic_creep, edge_plastic_max, edge_plastic_flow, tear_strain, tear_force, tear_smoothing,
    interior_strength, max_tears_per_step, min_piece,
}}
record! {SoftSettings {
    material, cell_model, is_fem, particle_radius, preserves_volume, volume_factor, linear_damping,
    gravity_scale, additional_solver_iterations, additional_pgs_iterations, can_sleep, dominance_group, user_data,
}}
record!(Particle { position, velocity, force, rest, original_rest, mass, is_pinned, target, is_exposed });
record!(Dihedral { particles, rest_angle, original_angle });
record!(Binding { particles, weights });
record!(Cluster { particles, proxy, matches_shape, shape_target, meshes });
record!(Attachment { particle, body, anchor });

/// Implements `Codec` as `record!` does. The fields under `computed` come last and may have overflowed. Those under
/// `derived` are left out, and read as their defaults.
macro_rules! partial_record {
    ($name:ident { $($field:ident),+ $(,)? } computed { $($computed:ident),* } derived { $($derived:ident),* }) => {
        impl Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
                $(self.$computed.put(out);)*
            }

            fn take(input: &mut Reader) -> Result<Self> {
                Ok(Self {
                    $($field: input.take()?,)+
                    $($computed: input.take_leniently()?,)*
                    $($derived: Default::default(),)*
                })
            }
        }
    };
}

partial_record! {
    Edge { particles, rest_length, original_length, softness, is_tension_only, tear_resistance, is_marked }
    computed { peak_tension, tear_load } derived {}
}
partial_record! {
    Cell { particles, rest, original, stiffness_scale, tear_resistance, is_marked }
    computed { tear_load } derived {}
}
partial_record! {
    SoftMesh {
        vertices, indices, arity, is_skinned, collider, has_self_contacts, is_oriented, is_closed, topology_version,
    }
    computed {} derived { features }
}
partial_record! {
    SoftBody {
        settings, enabled, is_edited, topology_version, family, pieces, particles, edges, structural_edges, dihedrals, cells,
        boundary, wire, clusters, attachments,
    }
    computed {} derived { closed_pieces, solver_state }
}

impl Codec for Matrix {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_cols_array().put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok(Self::from_cols_array_2d(&input.take::<[Vector; DIM]>()?.map(|column| column.to_array())))
    }
}

impl Codec for SolverState {
    fn put(&self, out: &mut Vec<u8>) {
        let Self { edge_rate, is_wrecked, loads, contact_forces } = self;
        edge_rate.put(out);
        is_wrecked.put(out);
        contact_forces.put(out);
        loads.len().put(out);
        loads.iter().for_each(|&(slot, force, torque)| (slot, (force, torque)).put(out));
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let (edge_rate, is_wrecked) = input.take()?;
        let (contact_forces, loads): (_, Vec<_>) = input.take()?;
        let loads = loads.into_iter().map(|(slot, (force, torque))| (slot, force, torque)).collect();
        Ok(Self { edge_rate, is_wrecked, loads, contact_forces })
    }
}

/// The solver's state for each soft body, in slot order. It ends the caches, and takes no bytes if there is none.
pub(super) struct SoftCache(Vec<SolverState>);

impl Codec for SoftCache {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.iter().for_each(|state| state.put(out));
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let mut states = Vec::new();
        while !input.rest().is_empty() {
            states.push(input.take()?);
        }
        Ok(Self(states))
    }
}

impl SoftCache {
    pub fn of(soft_bodies: &Arena<SoftBody>) -> Self {
        Self(soft_bodies.iter().map(|(_, body)| body.solver_state.clone()).collect())
    }

    /// A state that has overflowed gives way to the default.
    fn apply(self, soft_bodies: &mut Arena<SoftBody>) -> Result<()> {
        ensure(self.0.len() == soft_bodies.len(), "the cached soft bodies", "are not those of the world")?;
        for (body, state) in soft_bodies.values_mut().zip(self.0) {
            ensure(state.loads.is_sorted_by_key(|load| load.0), "a soft body's loads", "are out of order")?;
            let is_finite = state.loads.iter().all(|&(_, force, torque)| {
                force.is_finite() && math::ang_to_array(torque).iter().all(|part| part.is_finite())
            });
            let is_finite = is_finite && state.contact_forces.iter().all(|(_, force)| force.is_finite());
            if is_finite && error::non_negative("a rate", state.edge_rate).is_ok() {
                body.solver_state = state;
            }
        }
        Ok(())
    }
}

/// Checks each body by itself. [`link`] checks what it says of other objects.
pub(super) fn build(records: Arena<SoftBody>, cache: Option<SoftCache>) -> Result<Arena<SoftBody>> {
    let mut soft_bodies = records.try_map("soft bodies", |_, mut body| {
        body.check()?;
        body.find_closed_pieces();
        Ok(body)
    })?;
    cache.map_or(Ok(()), |cache| cache.apply(&mut soft_bodies))?;
    Ok(soft_bodies)
}

/// Marks the proxies and the meshes' colliders. Call it before masses are computed and colliders are indexed.
pub(super) fn link(objects: &mut Objects) -> Result<()> {
    let Objects { bodies, colliders, soft_bodies, .. } = objects;
    for (handle, soft_body) in soft_bodies.iter() {
        for (_, cluster) in soft_body.live_clusters() {
            let is_free = bodies.at(cluster.proxy).is_some_and(|body| body.soft_body == NO_SLOT);
            ensure(is_free, "a cluster's proxy", "is missing, or is listed twice")?;
            bodies[cluster.proxy].soft_body = handle.slot;
            for mesh in cluster.meshes.iter().flatten().filter(|mesh| mesh.collider != NO_SLOT) {
                let is_free = colliders.at(mesh.collider).is_some_and(|collider| !collider.is_soft_mesh);
                ensure(is_free, "a mesh's collider", "is missing, or is listed twice")?;
                colliders[mesh.collider].is_soft_mesh = true;
            }
        }
    }
    objects.check_soft_links()
}
