//! Soft bodies: point masses joined by edges, dihedrals and cells. Fields are public to read; every change goes through
//! the world.
//!
//! The rest of the engine sees a soft body through its proxies, which are rigid bodies that follow clusters of its
//! particles, and through the colliders of its meshes. `solver/soft` moves the particles.

mod binding;
pub mod build;
mod check;
mod cut;
mod elements;
mod features;
mod fit;
pub mod generate;
mod material;
mod mesh;
pub mod mesher;
mod plastic_shape;
mod plasticity;
mod renumber;
mod split;
mod split_elements;
mod split_meshes;
mod split_pieces;
mod step_input;
mod stretch;
mod tear;
mod tear_event;
mod tear_load;
mod topology;

pub use binding::{BindingRule, bind_to_cells};
pub use build::{BuiltSoftBody, MAX_ELEMENTS, MAX_PARTICLES};
pub use cut::Blade;
pub use elements::{CELL_LEN, Cell, Dihedral, Edge, Particle, dihedral_angle};
pub use features::{BUNDLE_LEN, Bundle, FeatureGroup, MeshFeatures, TreeNode};
pub use fit::{RigidFit, best_rotation, rest_center};
pub use material::{CellModel, PlasticFlow, SoftMaterial};
pub use mesh::{Binding, SoftMesh};
pub use renumber::Partition;
pub use split::Crack;
pub use step_input::{SoftAttachment, SoftEdge, SoftGrip, SoftInput, SoftJoint, SoftPair, SoftReport};
pub use tear_event::{ClusterSplit, Damage, JointMove, TearEvent};
pub use tear_load::{Failure, Tearable};
pub use topology::{CELL_FACES, boundary_of, is_closed};

use crate::arena::Handle;
use crate::body::{BodyHandle, UserData};
use crate::error::{Error, Result};
use crate::math::{AngVector, DIM, Pose, Real, Vector};
use crate::reuse::reusing_clone;

pub type SoftHandle = Handle<SoftBody>;

#[derive(Debug, Default)]
pub struct SoftBody {
    pub particles: Vec<Particle>,
    /// The structural edges, and then the bend edges.
    pub edges: Vec<Edge>,
    pub structural_edges: usize,
    pub dihedrals: Vec<Dihedral>,
    pub cells: Vec<Cell>,
    /// Segments in 2D and triangles in 3D, facing outwards.
    pub boundary: Vec<[u32; DIM]>,
    /// In 3D, the segments that collide in place of the boundary.
    pub wire: Vec<[u32; 2]>,
    /// Follows from the boundary and the rest positions.
    pub closed_pieces: Vec<ClosedPiece>,
    /// Indices are never reused. The first live one's proxy is the root.
    pub clusters: Vec<Option<Cluster>>,
    pub attachments: Vec<Attachment>,
    pub settings: SoftSettings,
    pub enabled: bool,
    /// Whether a setter has changed the particles since the proxies and the meshes' shapes last followed them.
    pub is_edited: bool,
    pub topology_version: u32,
    /// The bodies that tore off this one, oldest first. Some may be gone.
    pub pieces: Vec<SoftHandle>,
    /// Bodies that came from one insertion share a number, and keep the gaps that they had at rest.
    pub family: u64,
    pub solver_state: SolverState,
}

reusing_clone! {SoftBody {
    particles, edges, structural_edges, dihedrals, cells, boundary, wire, closed_pieces, clusters, attachments,
    settings, enabled, is_edited, topology_version, pieces, family, solver_state,
}}
reusing_clone!(ClosedPiece { elements, rest_volume });
reusing_clone!(Cluster { particles, proxy, matches_shape, shape_target, meshes });
reusing_clone!(SolverState { edge_rate, is_wrecked, loads, contact_forces });

/// What the pieces of a torn body inherit.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoftSettings {
    pub material: SoftMaterial,
    pub cell_model: CellModel,
    /// Whether the user chose the FEM solver. One solver serves both choices.
    pub is_fem: bool,
    pub particle_radius: Real,
    pub preserves_volume: bool,
    pub volume_factor: Real,
    /// In 1/s.
    pub linear_damping: Real,
    pub gravity_scale: Real,
    pub additional_solver_iterations: u16,
    pub additional_pgs_iterations: u16,
    pub can_sleep: bool,
    pub dominance_group: i8,
    pub user_data: UserData,
}

/// A closed, connected part of the boundary, with its cavities.
#[derive(Debug, Default)]
pub struct ClosedPiece {
    /// Places in the boundary.
    pub elements: Vec<u32>,
    /// Signed: negative if the elements face inwards.
    pub rest_volume: Real,
}

#[derive(Debug, Default)]
pub struct Cluster {
    /// Sorted, without repeats.
    pub particles: Vec<u32>,
    /// The slot of its rigid body.
    pub proxy: u32,
    pub matches_shape: bool,
    /// Where shape matching places the rest shape, centred on the whole body's rest centre. `None` for the best fit.
    pub shape_target: Option<Pose>,
    /// Indices are never reused.
    pub meshes: Vec<Option<SoftMesh>>,
}

/// A ball joint between a particle and a rigid body, which may be gone.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    pub particle: u32,
    pub body: BodyHandle,
    /// In the rigid body's frame.
    pub anchor: Vector,
}

/// What the solver carries from one step to the next. The default is always valid, and only costs a moment's accuracy.
#[derive(Debug, Default)]
pub struct SolverState {
    /// How many inner steps its stiffest edges have been measured to need, for each second.
    pub edge_rate: Real,
    /// Whether many of its cells were inverted, and some still are.
    pub is_wrecked: bool,
    /// The linear and angular accelerations that its island's soft bodies gave rigid ones in the last substep. Sorted by
    /// the rigid body's slot, which may be empty by now.
    pub loads: Vec<(u32, Vector, AngVector)>,
    /// The forces of its island's soft contacts, each under a hash of the features that meet.
    pub contact_forces: Vec<(u64, Vector)>,
}

impl SoftBody {
    pub fn particle(&self, index: usize) -> Result<&Particle> {
        self.particles.get(index).ok_or_else(|| {
            let count = self.particles.len();
            Error::invalid("index", format_args!("must be below the particle count {count}, got {index}"))
        })
    }

    pub fn cluster(&self, index: u32) -> Result<&Cluster> {
        let found = self.clusters.get(index as usize).and_then(Option::as_ref);
        found.ok_or_else(|| {
            Error::invalid("cluster", format_args!("names no cluster of this body, got {index}"))
        })
    }

    pub fn live_clusters(&self) -> impl Iterator<Item = (u32, &Cluster)> + Clone {
        (0..).zip(&self.clusters).filter_map(|(index, cluster)| Some((index, cluster.as_ref()?)))
    }

    /// The solver leaves a velocity that is not finite on any particle that it could not move.
    pub fn is_finite(&self) -> bool {
        self.particles.iter().all(|particle| particle.velocity.length_squared().is_finite())
    }

    /// The slot of its root proxy.
    pub fn root(&self) -> u32 {
        self.live_clusters().next().expect("a soft body has a cluster").1.proxy
    }

    pub fn meshes(&self) -> impl Iterator<Item = &SoftMesh> + Clone {
        self.live_clusters().flat_map(|(_, cluster)| cluster.meshes.iter().flatten())
    }
}
