//! What a tear or a cut did. Particle indices are those after the copies were appended, and before the pieces were
//! renumbered.

use super::{CELL_LEN, SoftHandle};
use crate::body::BodyHandle;
use crate::joint::JointHandle;

/// What happened to the elements and particles.
#[derive(Clone, Debug, Default)]
pub struct Damage {
    /// The former particles of the elements that were opened or crossed.
    pub torn_edges: Vec<[u32; 2]>,
    pub torn_cells: Vec<[u32; CELL_LEN]>,
    pub removed_edges: Vec<[u32; 2]>,
    /// Each copy, and its source.
    pub split_particles: Vec<[u32; 2]>,
    /// For each cut segment, in its direction.
    pub inserted_particles: Vec<[u32; 2]>,
}

/// One part of a cluster that was split.
#[derive(Clone, Copy, Debug)]
pub struct ClusterSplit {
    pub source_cluster: u32,
    pub body: SoftHandle,
    pub cluster: u32,
    pub proxy: BodyHandle,
    pub keeps_proxy: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct JointMove {
    pub joint: JointHandle,
    pub from: BodyHandle,
    pub to: BodyHandle,
}

#[derive(Clone, Debug, Default)]
pub struct TearEvent {
    pub damage: Damage,
    /// The pieces. The first is the body that tore.
    pub bodies: Vec<SoftHandle>,
    /// By particle: its piece, and its index there.
    pub destinations: Vec<[u32; 2]>,
    pub clusters: Vec<ClusterSplit>,
    pub moved_joints: Vec<JointMove>,
}
