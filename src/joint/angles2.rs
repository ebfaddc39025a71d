//! The one angle between two frames in the plane.

use crate::math::coords::{self, Angular, Coords, Linear, Turn};
use crate::math::lanes::Lanes;

/// The axes about which X swings, as a mask of all the joint's axes.
pub const SWING_AXES: u8 = 0b100;

/// The direction in which the angle of `axis` grows, and that angle.
#[inline(always)]
pub fn coordinate<L: Lanes>(frames: &[Turn<L>; 2], _axis: usize, _coupled: u8) -> (Linear<L>, L) {
    let Coords([cos, sin]) = coords::compose(coords::reversed(frames[0]), frames[1]);
    (Coords([L::splat(1.0), L::splat(0.0)]), coords::atan2(sin, cos))
}

/// The rotation from frame 1 to frame 2, the short way round.
#[inline(always)]
pub fn rotation_vector<L: Lanes>(frames: &[Turn<L>; 2]) -> Angular<L> {
    Coords([coordinate(frames, 0, 0).1])
}

/// Fills in a direction and an error for each angular axis of `locked`, which must not be empty.
#[inline(always)]
pub fn locks<L: Lanes>(frames: &[Turn<L>; 2], _locked: u8, directions: &mut [Linear<L>], errors: &mut [L]) {
    (directions[0], errors[0]) = coordinate(frames, 0, 0);
}

/// A basis whose first directions are orthogonal to the `locked` ones.
pub fn complement<L: Lanes>(_locked: &[Linear<L>]) -> [Linear<L>; 1] {
    [Coords::unit(0)]
}
