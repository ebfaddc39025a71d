//! Debug drawing: shapes as triangles and outlines, and lines for contacts, joints and bounds.

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
mod lines;
mod normals;
mod soft;
mod tessellation;

pub use lines::{Activity, DebugDraw, DrawSizes, Layers, Line, LineKind};
pub use tessellation::Tessellation;

use crate::math::{Real, Vector};
use crate::shape::Part;

/// The fewest and the most segments that a circle is cut into.
pub const MIN_SUBDIVISIONS: u32 = 3;
pub const MAX_SUBDIVISIONS: u32 = 4096;

/// How far the patch that stands for a half-space extends from its origin.
const HALF_SPACE_DRAW_EXTENT: Real = 1000.0;

/// How many straight segments curves are cut into.
#[derive(Clone, Copy)]
pub struct Subdivisions {
    /// A whole circle.
    pub around: u32,
    /// The half circle from one pole of a ball to the other.
    pub between_poles: u32,
    /// Each rounded corner of a shape with a border.
    pub border: u32,
    /// Whether a 3D shape's triangles include its border.
    pub has_3d_border: bool,
}

impl Subdivisions {
    /// Segments of about the same length in every direction.
    pub fn even(around: u32, border: u32) -> Self {
        let around = around.clamp(MIN_SUBDIVISIONS, MAX_SUBDIVISIONS);
        Self {
            around,
            between_poles: 2 * around.div_ceil(4),
            border: border.min(MAX_SUBDIVISIONS),
            has_3d_border: false,
        }
    }
}

/// Takes the two ends of each line.
type EdgeSink<'a> = &'a mut dyn FnMut(Vector, Vector);

fn draw_loop(corners: &[Vector], emit: EdgeSink) {
    (0..corners.len()).for_each(|at| emit(corners[at], corners[(at + 1) % corners.len()]));
}

/// The edges of a triangle. Of two triangles that share an edge, only one draws it.
fn draw_triangle(part: &Part, corners: [Vector; 3], emit: EdgeSink) {
    for side in 0..3 {
        if part.neighbour(side).is_none_or(|far| corners[(side + 2) % 3].to_array() <= far.to_array()) {
            emit(corners[side], corners[(side + 1) % 3]);
        }
    }
}

/// Whether a box shows the face at the `positive` or the negative end of `axis`.
fn shows_face(part: &Part, axis: usize, positive: bool) -> bool {
    part.exposed_faces().is_none_or(|faces| faces >> (2 * axis + usize::from(!positive)) & 1 != 0)
}
