//! The SIMD algebra that is particular to 3D.

use super::{Angular, Coords, Linear, TANGENTS, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::math::{Real, Rotation, real};

/// A unit quaternion, its scalar part last.
pub type Turn<T> = Coords<T, TURN_LEN>;
pub const TURN_LEN: usize = 4;

#[inline(always)]
pub fn turn_of(rotation: Rotation) -> Turn<Real> {
    Coords(rotation.to_array())
}

#[inline(always)]
pub fn rotation_of(turn: Turn<Real>) -> Rotation {
    Rotation::from_array(turn.0)
}

/// As `math::rotation_by`.
#[inline(always)]
pub fn turn_by<L: Lanes>(angle: Angular<L>) -> Turn<L> {
    let half = angle * L::splat(0.5);
    let (sinc, cos) = real::sinc_cos(half.dot(half));
    let Coords([x, y, z]) = half * sinc;
    Coords([x, y, z, cos])
}

/// The angular part of a point's inverse effective mass, [r]ᵀ I⁻¹ [r] for the arm r: a lower triangle, by rows.
#[inline(always)]
pub fn point_inverse_mass<L: Lanes>(
    inverse_inertia: &Coords<L, 6>,
    Coords([x, y, z]): Linear<L>,
) -> Coords<L, 6> {
    let [xx, xy, xz, yy, yz, zz] = inverse_inertia.0;
    // The spins that impulses along the three axes cause, as far as they are needed.
    let first = [yy * z - yz * y, yz * z - zz * y];
    let second = [xz * x - xx * z, yz * x - xy * z, zz * x - xz * z];
    let third = [xx * y - xy * x, xy * y - yy * x, xz * y - yz * x];
    Coords([
        first[0] * z - first[1] * y,
        second[1] * z - second[2] * y,
        second[2] * x - second[0] * z,
        third[1] * z - third[2] * y,
        third[2] * x - third[0] * z,
        third[0] * y - third[1] * x,
    ])
}

/// The rotation by `inner` and then by `outer`.
#[inline(always)]
pub fn compose<L: Lanes>(outer: Turn<L>, inner: Turn<L>) -> Turn<L> {
    let (a, b): (Linear<L>, Linear<L>) = (outer.resized(), inner.resized());
    let Coords([x, y, z]) = b * outer.0[3] + a * inner.0[3] + cross(a, b);
    Coords([x, y, z, outer.0[3] * inner.0[3] - a.dot(b)])
}

#[inline(always)]
pub fn reversed<L: Lanes>(Coords([x, y, z, w]): Turn<L>) -> Turn<L> {
    Coords([-x, -y, -z, w])
}

/// As `math::spin_cross`.
#[inline(always)]
pub fn spin_cross<L: Lanes>(spin: Angular<L>, arm: Linear<L>) -> Linear<L> {
    cross(spin, arm)
}

#[inline(always)]
pub fn rotate<L: Lanes>(Coords([x, y, z, w]): Turn<L>, vector: Linear<L>) -> Linear<L> {
    let axis = Coords([x, y, z]);
    let half = cross(axis, vector);
    let swing = half + half;
    vector + swing * w + cross(axis, swing)
}

#[inline(always)]
pub fn rotate_angular<L: Lanes>(turn: Turn<L>, value: Angular<L>) -> Angular<L> {
    rotate(turn, value)
}

/// The cross product of two angular velocities.
#[inline(always)]
pub fn spin_commutator<L: Lanes>(a: Angular<L>, b: Angular<L>) -> Angular<L> {
    cross(a, b)
}

#[inline(always)]
pub fn cross<L: Lanes>(Coords([ax, ay, az]): Linear<L>, Coords([bx, by, bz]): Linear<L>) -> Angular<L> {
    Coords([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
}

/// As `math::tangents`.
#[inline(always)]
pub fn tangents<L: Lanes>(Coords([x, y, z]): Linear<L>) -> [Linear<L>; TANGENTS] {
    let one = L::splat(1.0);
    let sign = L::select(z.lt(L::splat(0.0)), -one, one);
    let a = -one / (sign + z);
    let b = x * y * a;
    [Coords([one + sign * x * x * a, sign * b, -sign * x]), Coords([b, sign + y * y * a, -y])]
}

/// The axis of a twist about this normal.
#[inline(always)]
pub fn twist_axis<L: Lanes>(normal: Linear<L>) -> Angular<L> {
    normal
}

/// The inverse of a symmetric matrix over the tangents, and the inverse of its largest eigenvalue. The second stands in
/// for the first where a locked axis makes the matrix singular.
#[inline(always)]
pub fn invert_over_tangents<L: Lanes>(
    matrix: [Coords<L, TANGENTS>; TANGENTS],
) -> ([Coords<L, TANGENTS>; TANGENTS], L) {
    let [Coords([a, b]), Coords([_, d])] = matrix;
    let (zero, half) = (L::splat(0.0), L::splat(0.5));
    // Scaled to a trace of 1, so that squares neither overflow nor vanish at any mass.
    let scale = inverse_or_zero(a + d);
    let (a, b, d) = (a * scale, b * scale, d * scale);
    let spread = (a - d) * half;
    let least = scale / (half + (spread * spread + b * b).sqrt());
    let determinant = a * d - b * b;
    let regular = L::splat(1e-4).lt(determinant);
    let factor = scale / determinant;
    let rows = [
        Coords::select(regular, Coords([d, -b]) * factor, Coords([least, zero])),
        Coords::select(regular, Coords([-b, a]) * factor, Coords([zero, least])),
    ];
    (rows, least)
}
