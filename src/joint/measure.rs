//! A joint's coordinates, as its limits and motors measure them.

use super::{Axes, LINEAR_AXES, angles, axes_of};
use crate::math::DIM;
use crate::math::coords::{self, Coords, Linear, Turn, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::math::real::PI;

/// The direction in which the coordinate of `axis` grows, and that coordinate. `gap` leads from anchor 1 to
/// anchor 2. Axes in `coupled` share a distance or an angle.
#[inline(always)]
pub fn coordinate<L: Lanes>(
    frames: &[Turn<L>; 2],
    gap: Linear<L>,
    axis: usize,
    coupled: u8,
) -> (Linear<L>, L) {
    if axis >= DIM {
        return angles::coordinate(frames, axis - DIM, coupled >> DIM);
    }
    if coupled >> axis & 1 == 0 {
        let direction = coords::rotate(frames[0], Coords::unit(axis));
        return (direction, gap.dot(direction));
    }
    let mut within = gap;
    for other in axes_of(!coupled & LINEAR_AXES) {
        let direction = coords::rotate(frames[0], Coords::unit(other));
        within -= direction * gap.dot(direction);
    }
    let distance = within.dot(within).sqrt();
    (within * inverse_or_zero(distance), distance)
}

/// Wraps an angle to [-pi, pi]. It must be within one turn of that range.
#[inline(always)]
pub fn wrapped<L: Lanes>(angle: L) -> L {
    let (half, full) = (L::splat(PI), L::splat(2.0 * PI));
    L::select(half.lt(angle), angle - full, L::select(angle.lt(-half), angle + full, angle))
}

impl Axes {
    /// Whether the coordinate of this axis repeats after a full turn.
    #[inline(always)]
    pub fn is_periodic(self, axis: usize) -> bool {
        axis >= DIM && self.coupled >> axis & 1 == 0
    }
}
