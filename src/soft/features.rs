//! What collision detection needs to know of a mesh's topology.

#[derive(Debug, Default)]
pub struct MeshFeatures {}
