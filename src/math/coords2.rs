//! The SIMD algebra that is particular to 2D.

use super::{Angular, Coords, Linear, TANGENTS};
use crate::math::lanes::Lanes;
use crate::math::{Real, Rotation, real};

/// A rotation's cosine and sine.
pub type Turn<T> = Coords<T, TURN_LEN>;
pub const TURN_LEN: usize = 2;

#[inline(always)]
pub fn turn_of(rotation: Rotation) -> Turn<Real> {
    Coords([rotation.re, rotation.im])
}

#[inline(always)]
pub fn rotation_of(Coords([cos, sin]): Turn<Real>) -> Rotation {
    Rotation::from_cos_sin_unchecked(cos, sin)
}

/// As `math::rotation_by`.
#[inline(always)]
pub fn turn_by<L: Lanes>(Coords([angle]): Angular<L>) -> Turn<L> {
    let (sinc, cos) = real::sinc_cos(angle * angle);
    Coords([cos, sinc * angle])
}

/// The angular part of a point's inverse effective mass, [r]ᵀ I⁻¹ [r] for the arm r: a lower triangle, by rows.
#[inline(always)]
pub fn point_inverse_mass<L: Lanes>(
    &Coords([inverse_inertia]): &Coords<L, 1>,
    Coords([x, y]): Linear<L>,
) -> Coords<L, 3> {
    let spin = inverse_inertia * y;
    Coords([spin * y, -(spin * x), inverse_inertia * x * x])
}

/// The rotation by `inner` and then by `outer`.
#[inline(always)]
pub fn compose<L: Lanes>(outer: Turn<L>, inner: Turn<L>) -> Turn<L> {
    rotate(outer, inner)
}

#[inline(always)]
pub fn reversed<L: Lanes>(Coords([cos, sin]): Turn<L>) -> Turn<L> {
    Coords([cos, -sin])
}

/// As `math::spin_cross`.
#[inline(always)]
pub fn spin_cross<L: Lanes>(Coords([spin]): Angular<L>, Coords([x, y]): Linear<L>) -> Linear<L> {
    Coords([-(y * spin), x * spin])
}

#[inline(always)]
pub fn rotate<L: Lanes>(Coords([cos, sin]): Turn<L>, Coords([x, y]): Linear<L>) -> Linear<L> {
    Coords([cos * x - sin * y, sin * x + cos * y])
}

#[inline(always)]
pub fn rotate_angular<L: Lanes>(_turn: Turn<L>, value: Angular<L>) -> Angular<L> {
    value
}

/// The cross product of two angular velocities, which in the plane are parallel.
#[inline(always)]
pub fn spin_commutator<L: Lanes>(_a: Angular<L>, _b: Angular<L>) -> Angular<L> {
    Coords::zero()
}

#[inline(always)]
pub fn cross<L: Lanes>(Coords([ax, ay]): Linear<L>, Coords([bx, by]): Linear<L>) -> Angular<L> {
    Coords([ax * by - ay * bx])
}

#[inline(always)]
pub fn tangents<L: Lanes>(Coords([x, y]): Linear<L>) -> [Linear<L>; TANGENTS] {
    [Coords([-y, x])]
}

/// The axis of a twist about this normal. The plane has no such thing, and no loop over twists runs.
#[inline(always)]
pub fn twist_axis<L: Lanes>(_normal: Linear<L>) -> Angular<L> {
    Coords::zero()
}

/// The inverse of a symmetric matrix over the tangents, and the inverse of its largest eigenvalue.
#[inline(always)]
pub fn invert_over_tangents<L: Lanes>(
    matrix: [Coords<L, TANGENTS>; TANGENTS],
) -> ([Coords<L, TANGENTS>; TANGENTS], L) {
    let inverse = super::inverse_or_zero(matrix[0].0[0]);
    ([Coords([inverse])], inverse)
}
