//! The description of a soft body.

use super::material::RxSoftBodyMaterial;
use crate::capi::collider::RxColliderDesc;
use crate::capi::prelude::*;
use crate::capi::world::RxSpringCoefficients;

/// Soft body kind: `positions`, with only the elements that are given.
pub const RX_SOFT_DESC_PARTICLES: u32 = 0;
/// Soft body kind: `nx` particles from `a` to `b`.
pub const RX_SOFT_DESC_ROPE: u32 = 1;
/// Soft body kind, 2D only: a box of cells about `a`, with half extents `b` and `nx` by `ny` particles.
pub const RX_SOFT_DESC_GRID: u32 = 2;
/// Soft body kind, 3D only: `nx` by `ny` particles from `a`, at steps of `du` and `dv`.
pub const RX_SOFT_DESC_CLOTH: u32 = 3;
/// Soft body kind, 3D only: a box of cells about `a`, with half extents `b` and `nx` by `ny` by `nz` particles.
pub const RX_SOFT_DESC_CUBOID: u32 = 4;
/// Soft body kind: the hollow mesh of `positions` and `surface`, with shape matching.
pub const RX_SOFT_DESC_SURFACE: u32 = 5;
/// Soft body kind, 2D only: a ring of `nx` particles at `radius` about `a`.
pub const RX_SOFT_DESC_DISK: u32 = 6;
/// Soft body kind, 3D only: a hollow icosahedron of `radius` about `a`, subdivided `nx` times, at most 6.
pub const RX_SOFT_DESC_SPHERE: u32 = 7;
/// Soft body kind, 3D only: `ny` rings of `nx` particles from `a` along `b`, from `radius` to `radiusEnd`.
pub const RX_SOFT_DESC_CLOTH_TUBE: u32 = 8;
/// Soft body kind: cells that fill the mesh of `positions` and `surface`, as `meshing` says.
pub const RX_SOFT_DESC_VOLUMETRIC: u32 = 9;
/// Soft body kind: a loop through `positions`.
#[cfg(feature = "dim2")]
pub const RX_SOFT_DESC_POLYGON: u32 = 10;
/// Soft body kind: edges along the triangles of `positions` and `cells`, with shape matching and no cells.
#[cfg(feature = "dim2")]
pub const RX_SOFT_DESC_TRIMESH: u32 = 11;
/// Soft body kind: a cloth with a softness for each direction of its threads.
#[cfg(feature = "dim3")]
pub const RX_SOFT_DESC_CLOTH_ANISOTROPIC: u32 = 12;
/// Cell model: a spring on the volume alone. Edges hold the shape.
pub const RX_SOFT_CELL_VOLUME: u32 = 0;
/// Cell model: linear elasticity in a frame that turns with the cell.
pub const RX_SOFT_CELL_COROTATIONAL: u32 = 1;
/// Cell model: rubber-like elasticity, for large strains.
pub const RX_SOFT_CELL_NEO_HOOKEAN: u32 = 2;
/// Soft body solver: the default. One solver serves both choices.
pub const RX_SOFT_SOLVER_CONSTRAINTS: u32 = 0;
/// Soft body solver: stored and returned, and acts as the default.
pub const RX_SOFT_SOLVER_FEM: u32 = 1;

/// How a surface is filled with cells. In 2D they fill the outline exactly. In 3D they are the cubes of a lattice
/// that the solid reaches, so they enclose it. The box around it may span at most 4,194,304 cubes of the finest
/// size.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxVolumeMeshParameters {
    /// The length to aim at for a cell's sides. Positive.
    pub cell_size: RxReal,
    /// The angle that a cell's corners should reach. More than pi/6 may not be met.
    #[cfg(feature = "dim2")]
    pub min_angle: RxReal,
    /// 0 covers the whole solid. 1 keeps only a crust of cells on the surface, which may then be open.
    #[cfg(feature = "dim3")]
    pub enclosure: u32,
    /// How many passes draw the boundary in towards the surface.
    #[cfg(feature = "dim3")]
    pub cover_smoothing: u32,
    /// How near the surface those may bring a particle, as a share of the size of the cells there.
    #[cfg(feature = "dim3")]
    pub cover_guard: RxReal,
    /// How many times the cells on the surface are halved, at most 7.
    #[cfg(feature = "dim3")]
    pub cover_subdivisions: u32,
}

/// One edge's softness, in place of the material's.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxSoftEdgeSoftness {
    pub edge: u32,
    pub softness: RxSpringCoefficients,
}

/// `count` borrowed softnesses. `data` may be NULL if there are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxSoftEdgeSoftnessView {
    pub data: *const RxSoftEdgeSoftness,
    pub count: usize,
}

/// A factor on the load at which one edge tears. Not negative.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxSoftEdgeTear {
    pub edge: u32,
    pub resistance: RxReal,
}

/// `count` borrowed resistances. `data` may be NULL if there are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxSoftEdgeTearView {
    pub data: *const RxSoftEdgeTear,
    pub count: usize,
}

/// A tetrahedron, as the indices of its four vertices.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxTetrahedron {
    pub a: u32,
    pub b: u32,
    pub c: u32,
    pub d: u32,
}

/// `count` borrowed tetrahedra. `data` may be NULL if there are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxTetrahedronView {
    pub data: *const RxTetrahedron,
    pub count: usize,
}

/// Cells: triangles, in the plane.
#[cfg(feature = "dim2")]
pub type RxCellView = RxTriangleView;
/// Cells: tetrahedra, in space.
#[cfg(feature = "dim3")]
pub type RxCellView = RxTetrahedronView;

/// A hinge between two triangles: their shared side from `a` to `b`, and their tips `c` and `d`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxDihedral {
    pub a: u32,
    pub b: u32,
    pub c: u32,
    pub d: u32,
}

/// `count` borrowed dihedrals. `data` may be NULL if there are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxDihedralView {
    pub data: *const RxDihedral,
    pub count: usize,
}

/// `count` borrowed descriptions. `data` may be NULL if there are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxSoftBodyDescView {
    pub data: *const RxSoftBodyDesc,
    pub count: usize,
}

/// A soft body to insert. Start from a constructor, such as rxRopeSoftBodyDesc. Its kind generates particles and
/// elements, and each view of elements that is not empty replaces the generated ones. A body has at most 1,048,576
/// particles, and 4,194,304 elements of each kind. Where a kind makes particles of a mesh or a polygon, repeated
/// vertices become one and unused ones are dropped; `masses`, `pinned` and the views of elements still count them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSoftBodyDesc {
    /// One of RX_SOFT_DESC_*, which says which of the fields up to `radiusEnd` count.
    pub kind: u32,
    /// A centre or a start, in metres in the world's frame.
    pub a: RxVector,
    /// Half extents, a rope's end or a tube's axis, likewise.
    pub b: RxVector,
    /// The step between a cloth's rows, likewise.
    pub du: RxVector,
    /// The step along a row, likewise.
    pub dv: RxVector,
    /// For an anisotropic cloth's edges along `du`.
    #[cfg(feature = "dim3")]
    pub warpSoftness: RxSpringCoefficients,
    /// For those along `dv`.
    #[cfg(feature = "dim3")]
    pub weftSoftness: RxSpringCoefficients,
    /// For its diagonals.
    #[cfg(feature = "dim3")]
    pub shearSoftness: RxSpringCoefficients,
    pub nx: usize,
    pub ny: usize,
    pub nz: usize,
    /// In metres.
    pub radius: RxReal,
    /// At a tube's far end, in metres.
    pub radiusEnd: RxReal,
    /// Moves its own particles and its skin, but not its pieces. In metres, in the world's frame.
    pub translation: RxVector,
    /// In kilograms, spread evenly over its own particles. It overrides `masses` and `particleMass`.
    pub totalMass: RxOptionalReal,
    /// For RX_SOFT_DESC_VOLUMETRIC.
    pub meshing: RxVolumeMeshParameters,
    /// In metres, in the world's frame.
    pub positions: RxVectorView,
    /// In kilograms: one for each particle, or none.
    pub masses: RxRealView,
    /// The particles that only you move.
    pub pinned: RxIndexView,
    /// Structural edges. If there are none, RX_SOFT_CELL_VOLUME cells supply theirs.
    pub edges: RxEdgeView,
    pub bendEdges: RxEdgeView,
    /// Edges that go slack. This and the next two count its own structural edges, and then its bend edges.
    pub tensionOnlyEdges: RxIndexView,
    pub edgeSoftness: RxSoftEdgeSoftnessView,
    pub edgeTearResistance: RxSoftEdgeTearView,
    /// Each must have a volume, of either sign.
    pub cells: RxCellView,
    /// The boundary, facing outwards. If there is none, the cells supply theirs.
    pub surface: RxSurfaceElementView,
    #[cfg(feature = "dim3")]
    pub dihedrals: RxDihedralView,
    /// Segments that collide in place of the boundary.
    #[cfg(feature = "dim3")]
    pub wire: RxEdgeView,
    /// A mesh that follows the cells, in metres in the world's frame. It is dropped if there are no cells.
    pub skinVertices: RxVectorView,
    pub skinIndices: RxSurfaceElementView,
    /// Pieces that add their particles, masses, pins and elements. They may have no skin, and no pieces.
    pub appended: RxSoftBodyDescView,
    /// Further structural edges, between particles as they are numbered in the finished body.
    pub addedEdges: RxEdgeView,
    pub material: RxSoftBodyMaterial,
    /// One of RX_SOFT_CELL_*.
    pub cellModel: u32,
    /// One of RX_SOFT_SOLVER_*.
    pub solver: u32,
    /// In kilograms. Positive.
    pub particleMass: RxReal,
    /// The gap that contacts keep around the body, in metres. Unset, it is about half the particles' spacing.
    pub particleRadius: RxOptionalReal,
    /// Whether each closed piece keeps its volume.
    pub volumePreservation: RxBool,
    /// A factor on the volume that is kept. Positive.
    pub volumeFactor: RxReal,
    /// Whether particles are pulled to the rest shape. Unset, the kind decides.
    pub shapeMatching: RxOptionalBool,
    /// Whether a closed mesh is solid, as it is if unset. A shell holds its contents.
    pub oriented: RxOptionalBool,
    /// Whether the mesh collides with itself.
    pub selfContacts: RxBool,
    /// Whether the skin collides in place of the boundary.
    pub skinCollision: RxBool,
    pub collisionEnabled: RxBool,
    /// What the mesh's collider is copied from, but for its shape, position, mass and contact skin.
    pub collider: RxColliderDesc,
    /// Per second.
    pub linearDamping: RxReal,
    pub gravityScale: RxReal,
    /// At most 10,000, as is the next.
    pub additionalSolverIterations: usize,
    pub additionalPgsIterations: usize,
    pub canSleep: RxBool,
    /// For the rigid colliders on its proxies.
    pub dominanceGroup: i8,
    pub userData: RxUserData,
}
