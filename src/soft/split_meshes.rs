//! Carrying a body's meshes across a crack.

use std::collections::BTreeMap;

use super::split::Corners;
use super::split_elements::array;
use super::{Binding, Crack, SoftBody, SoftMesh};

impl SoftMesh {
    /// Call after a change of its vertices or its elements.
    pub(super) fn note_new_topology(&mut self) {
        self.topology_version = self.topology_version.wrapping_add(1);
        self.note_topology();
    }

    /// Whether it consists of just these elements of the body, in their order.
    fn mirrors<const N: usize>(&self, elements: &[[u32; N]]) -> bool {
        let particles = self.indices.iter().map(|&vertex| &self.vertices[vertex as usize].particles[0]);
        self.arity == N && !elements.is_empty() && particles.eq(elements.as_flattened())
    }

    /// Replaces the elements of a mesh whose vertices are particles. Its vertices keep their places.
    fn mirror(&mut self, corners: &[u32], particle_count: usize) {
        let mut vertex_of = vec![None; particle_count];
        for (vertex, binding) in (0..).zip(&self.vertices) {
            vertex_of[binding.particles[0] as usize].get_or_insert(vertex);
        }
        let mut missing: Vec<u32> =
            corners.iter().copied().filter(|&p| vertex_of[p as usize].is_none()).collect();
        missing.sort_unstable();
        missing.dedup();
        for particle in missing {
            vertex_of[particle as usize] = Some(self.vertices.len() as u32);
            self.vertices.push(Binding::direct(particle));
        }
        self.indices = corners.iter().filter_map(|&particle| vertex_of[particle as usize]).collect();
    }
}

impl Crack<'_> {
    /// `body` has its new boundary and wire, and the old meshes.
    pub(super) fn follow_meshes(&self, body: &mut SoftBody, is_near: &[bool]) {
        for cluster in body.clusters.iter_mut().flatten() {
            // Crack faces may have any particle, so only a cluster of them all can take those.
            let is_whole = cluster.particles.len() == body.particles.len();
            for mesh in cluster.meshes.iter_mut().flatten() {
                let old = mesh.indices.clone();
                if mesh.is_skinned {
                    self.follow_skin(mesh, is_near);
                } else if is_whole && mesh.mirrors(&self.body.boundary) {
                    mesh.mirror(body.boundary.as_flattened(), body.particles.len());
                } else if is_whole && mesh.mirrors(&self.body.wire) {
                    mesh.mirror(body.wire.as_flattened(), body.particles.len());
                } else {
                    self.follow_direct_mesh(mesh, is_near);
                }
                if mesh.indices != old {
                    mesh.note_new_topology();
                }
            }
        }
    }

    /// Each vertex stays with its cell.
    fn follow_skin(&self, mesh: &mut SoftMesh, is_near: &[bool]) {
        let mut has_changed = false;
        for binding in mesh.vertices.iter_mut().filter(|binding| is_near[binding.particles[0] as usize]) {
            let particles = array(&self.some_images(&binding.particles)[0]);
            has_changed |= std::mem::replace(&mut binding.particles, particles) != particles;
        }
        if has_changed {
            mesh.note_new_topology();
        }
    }

    /// A vertex is copied along with its particle.
    fn follow_direct_mesh(&self, mesh: &mut SoftMesh, is_near: &[bool]) {
        let mut copies = BTreeMap::new();
        for element in std::mem::take(&mut mesh.indices).chunks_exact(mesh.arity) {
            let former: Corners =
                element.iter().map(|&vertex| mesh.vertices[vertex as usize].particles[0]).collect();
            if !former.iter().any(|&particle| is_near[particle as usize]) {
                mesh.indices.extend_from_slice(element);
                continue;
            }
            for image in self.some_images(&former) {
                for ((&vertex, &old), new) in element.iter().zip(&former).zip(image) {
                    let copy = || {
                        mesh.vertices.push(Binding::direct(new));
                        mesh.vertices.len() as u32 - 1
                    };
                    mesh.indices.push(if new == old {
                        vertex
                    } else {
                        *copies.entry([vertex, new]).or_insert_with(copy)
                    });
                }
            }
        }
    }
}
