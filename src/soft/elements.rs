//! A soft body's particles and the elements that join them.

use crate::math::{DIM, Matrix, Real, Vector, real};
use crate::settings::Spring;

/// The corners of a cell: a triangle in 2D, a tetrahedron in 3D.
pub const CELL_LEN: usize = DIM + 1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Particle {
    /// These three are in the world's frame.
    pub position: Vector,
    pub velocity: Vector,
    /// It lasts until it is reset.
    pub force: Vector,
    /// Its place in the rest shape, now and before any plastic flow. Only differences of these mean anything.
    pub rest: Vector,
    pub original_rest: Vector,
    /// Positive, also for a pin.
    pub mass: Real,
    pub is_pinned: bool,
    /// Where a pin is to be after each step, in the world's frame. Without one it keeps its velocity.
    pub target: Option<Vector>,
    /// Whether it lies on the surface or on a crack.
    pub is_exposed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub particles: [u32; 2],
    /// Now, and before any plastic flow.
    pub rest_length: Real,
    pub original_length: Real,
    /// In place of the material's.
    pub softness: Option<Spring>,
    pub is_tension_only: bool,
    pub tear_resistance: Real,
    /// The most that it pulled with in the last step, in newtons. The solver writes it.
    pub peak_tension: Real,
    /// Smoothed. It tears above 1.
    pub tear_load: Real,
    /// Whether the user has asked for it to tear at the end of the next step.
    pub is_marked: bool,
}

/// The shared side of two triangles, and then their tips. There are none in 2D.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dihedral {
    pub particles: [u32; 4],
    /// As [`dihedral_angle`] measures them: now, and before any plastic flow.
    pub rest_angle: Real,
    pub original_angle: Real,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub particles: [u32; CELL_LEN],
    /// The rest shape, now and before any plastic flow. Column i leads from corner 0 to corner i + 1.
    pub rest: Matrix,
    pub original: Matrix,
    /// A factor on Young's modulus.
    pub stiffness_scale: Real,
    pub tear_resistance: Real,
    /// As for an edge.
    pub tear_load: Real,
    pub is_marked: bool,
}

/// The signed angle by which two triangles are folded about their shared side: 0 if they are flat, and within ±π.
#[inline]
pub fn dihedral_angle([start, end, first, second]: [Vector; 4]) -> Real {
    let side = end - start;
    let across = |tip: Vector| (tip - start).reject_from(side);
    let (first, second) = (across(first), -across(second));
    let sine = crate::math::ang_to_array(crate::math::cross(first, second)).into_iter().zip(side.to_array());
    real::atan2(sine.map(|(a, b)| a * b).sum::<Real>(), first.dot(second) * side.length())
}
