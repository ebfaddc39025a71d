//! What always holds of a soft body, apart from its links to other objects.

use super::{Cluster, SoftBody, SoftMesh, SoftSettings};
use crate::codec::ensure;
use crate::error::{self, Result};
use crate::math::{DIM, Real};
use crate::settings::MAX_ITERATIONS;

impl SoftBody {
    pub fn check(&self) -> Result<()> {
        self.settings.check()?;
        ensure(!self.particles.is_empty(), "particles", "must not be empty")?;
        for particle in &self.particles {
            error::positive("a particle's mass", particle.mass)?;
        }
        self.check_elements()?;
        self.check_indices("an attachment", self.attachments.iter().map(|attachment| &attachment.particle))?;
        ensure(self.live_clusters().next().is_some(), "clusters", "must not be empty")?;
        self.live_clusters().try_for_each(|(_, cluster)| self.check_cluster(cluster))
    }

    fn check_indices<'a>(
        &self,
        owner: &'static str,
        indices: impl IntoIterator<Item = &'a u32>,
    ) -> Result<()> {
        let are_particles = indices.into_iter().all(|&index| (index as usize) < self.particles.len());
        ensure(are_particles, owner, "names no particle")
    }

    fn check_elements(&self) -> Result<()> {
        ensure(self.structural_edges <= self.edges.len(), "the structural edges", "outnumber the edges")?;
        for edge in &self.edges {
            self.check_indices("an edge", &edge.particles)?;
            error::non_negative("a rest length", edge.rest_length)?;
            error::non_negative("a rest length", edge.original_length)?;
            error::non_negative("a tear resistance", edge.tear_resistance)?;
            edge.softness.iter().try_for_each(|softness| softness.check())?;
        }
        let fits = DIM == 3 || (self.dihedrals.is_empty() && self.wire.is_empty());
        ensure(fits, "a dihedral or a wire", "exists only in 3D")?;
        for dihedral in &self.dihedrals {
            self.check_indices("a dihedral", &dihedral.particles)?;
            error::finite("a rest angle", dihedral.rest_angle)?;
            error::finite("a rest angle", dihedral.original_angle)?;
        }
        for cell in &self.cells {
            self.check_indices("a cell", &cell.particles)?;
            error::non_negative("a stiffness scale", cell.stiffness_scale)?;
            error::non_negative("a tear resistance", cell.tear_resistance)?;
        }
        self.check_indices("the boundary", self.boundary.as_flattened())?;
        self.check_indices("the wire", self.wire.as_flattened())
    }

    fn check_cluster(&self, cluster: &Cluster) -> Result<()> {
        let is_set = !cluster.particles.is_empty() && cluster.particles.is_sorted_by(|a, b| a < b);
        ensure(is_set, "a cluster", "is empty or out of order")?;
        self.check_indices("a cluster", &cluster.particles)?;
        cluster.meshes.iter().flatten().try_for_each(|mesh| self.check_mesh(mesh))
    }

    fn check_mesh(&self, mesh: &SoftMesh) -> Result<()> {
        let is_whole = (2..=DIM).contains(&mesh.arity) && mesh.indices.len().is_multiple_of(mesh.arity);
        ensure(is_whole, "a mesh", "is not of whole segments or triangles")?;
        let are_vertices = mesh.indices.iter().all(|&index| (index as usize) < mesh.vertices.len());
        ensure(are_vertices, "a mesh's element", "names no vertex")?;
        for binding in &mesh.vertices {
            self.check_indices("a mesh's vertex", &binding.particles)?;
            error::finite("a vertex's weight", binding.weights.iter().sum::<Real>())?;
        }
        Ok(())
    }
}

impl SoftSettings {
    fn check(&self) -> Result<()> {
        self.material.check()?;
        error::non_negative("particleRadius", self.particle_radius)?;
        error::positive("volumeFactor", self.volume_factor)?;
        error::non_negative("linearDamping", self.linear_damping)?;
        error::finite("gravityScale", self.gravity_scale)?;
        let (substeps, passes) = (self.additional_solver_iterations, self.additional_pgs_iterations);
        error::within_range("additionalSolverIterations", substeps.into(), 0, MAX_ITERATIONS)?;
        error::within_range("additionalPgsIterations", passes.into(), 0, MAX_ITERATIONS).map(drop)
    }
}
