//! Soft bodies: point masses joined by edges, dihedrals and cells. Fields are public to read; every change goes through
//! the world.
//!
//! The rest of the engine sees a soft body through its proxies, which are rigid bodies that follow clusters of its
//! particles, and through the colliders of its meshes. `solver/soft` moves the particles.

mod elements;
mod features;
mod material;
mod mesh;

pub use elements::{CELL_LEN, Cell, Dihedral, Edge, Particle, dihedral_angle};
pub use features::MeshFeatures;
pub use material::{CellModel, PlasticFlow, SoftMaterial};
pub use mesh::{Binding, SoftMesh};

use crate::arena::Handle;
use crate::body::{BodyHandle, UserData};
use crate::math::{AngVector, DIM, Pose, Real, Vector};

pub type SoftHandle = Handle<SoftBody>;

#[derive(Clone, Debug, Default)]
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
    pub topology_version: u32,
    /// The bodies that tore off this one, oldest first. Some may be gone.
    pub pieces: Vec<SoftHandle>,
    /// Bodies that came from one insertion share a number, and keep the gaps that they had at rest.
    pub family: u64,
    pub solver_state: SolverState,
}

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
#[derive(Clone, Debug, Default)]
pub struct ClosedPiece {
    /// Places in the boundary.
    pub elements: Vec<u32>,
    /// Signed: negative if the elements face inwards.
    pub rest_volume: Real,
}

#[derive(Clone, Debug, Default)]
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
#[derive(Clone, Debug, Default)]
pub struct SolverState {
    /// How many inner steps its stiffest edges have been measured to need, for each second.
    pub edge_rate: Real,
    /// What it exerted on rigid bodies in the last substep: each one's slot, the force, and the torque about its centre
    /// of mass. Sorted by slot. A slot may be empty by now.
    pub loads: Vec<(u32, Vector, AngVector)>,
}

impl SoftBody {
    pub fn live_clusters(&self) -> impl Iterator<Item = (u32, &Cluster)> + Clone {
        (0..).zip(&self.clusters).filter_map(|(index, cluster)| Some((index, cluster.as_ref()?)))
    }

    /// The slot of its root proxy.
    pub fn root(&self) -> u32 {
        self.live_clusters().next().expect("a soft body has a cluster").1.proxy
    }

    pub fn meshes(&self) -> impl Iterator<Item = &SoftMesh> + Clone {
        self.live_clusters().flat_map(|(_, cluster)| cluster.meshes.iter().flatten())
    }
}
