//! Algebra on deformation gradients in lanes, and finding their rotations.

use crate::math::coords::{Coords, Linear};
use crate::math::lanes::Lanes;
use crate::math::{DIM, Matrix, Real};

pub(super) use dim::{ROTATION_LEN, axes, cofactor, first_guess, refined};

pub(super) type Columns<L> = [Linear<L>; DIM];

#[inline(always)]
pub(super) fn product<L: Lanes>(left: &Columns<L>, right: &Columns<L>) -> Columns<L> {
    let mut result = *left;
    for column in 0..DIM {
        result[column] = left[0] * right[column].0[0];
        for inner in 1..DIM {
            result[column] += left[inner] * right[column].0[inner];
        }
    }
    result
}

#[cfg(feature = "dim2")]
mod dim {
    use super::{Columns, Coords, Lanes, Matrix, Real};

    /// A cosine and a sine.
    pub const ROTATION_LEN: usize = 2;

    #[inline(always)]
    pub fn cofactor<L: Lanes>(&[Coords([a, b]), Coords([c, d])]: &Columns<L>) -> Columns<L> {
        [Coords([d, -c]), Coords([-b, a])]
    }

    #[inline(always)]
    pub fn axes<L: Lanes>(Coords([cos, sin]): Coords<L, 2>) -> Columns<L> {
        [Coords([cos, sin]), Coords([-sin, cos])]
    }

    pub fn first_guess(_gradient: &Matrix) -> [Real; 2] {
        [1.0, 0.0]
    }

    /// The exact rotation. A mirrored cell has none, and keeps the last.
    #[inline(always)]
    pub fn refined<L: Lanes>(
        last: Coords<L, 2>,
        &[Coords([a, b]), Coords([c, d])]: &Columns<L>,
    ) -> Coords<L, 2> {
        let sum = Coords([a + d, b - c]);
        let length = sum.dot(sum).sqrt();
        Coords::select(L::splat(1e-6).lt(length), sum * (L::splat(1.0) / length), last)
    }
}

#[cfg(feature = "dim3")]
mod dim {
    use super::{Columns, Coords, Lanes, Matrix, Real};
    use crate::math::Extremes;
    use crate::math::coords::cross;

    /// A quaternion.
    pub const ROTATION_LEN: usize = 4;

    #[inline(always)]
    pub fn cofactor<L: Lanes>(&[a, b, c]: &Columns<L>) -> Columns<L> {
        [cross(b, c), cross(c, a), cross(a, b)]
    }

    #[inline(always)]
    pub fn axes<L: Lanes>(Coords([x, y, z, w]): Coords<L, 4>) -> Columns<L> {
        let (x2, y2, z2, one) = (x + x, y + y, z + z, L::splat(1.0));
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        [
            Coords([one - (yy + zz), xy + wz, xz - wy]),
            Coords([xy - wz, one - (xx + zz), yz + wx]),
            Coords([xz + wy, yz - wx, one - (xx + yy)]),
        ]
    }

    /// Reads the gradient as a scaled rotation matrix, through the largest component of its quaternion.
    pub fn first_guess(gradient: &Matrix) -> [Real; 4] {
        let (a, b, c) = (gradient.x_axis, gradient.y_axis, gradient.z_axis);
        let scale =
            ((a.length_squared() + b.length_squared() + c.length_squared()) / 3.0).sqrt().greater(1e-6);
        let rows = [
            [scale + a.x - b.y - c.z, a.y + b.x, c.x + a.z, b.z - c.y],
            [a.y + b.x, scale - a.x + b.y - c.z, b.z + c.y, c.x - a.z],
            [c.x + a.z, b.z + c.y, scale - a.x - b.y + c.z, a.y - b.x],
            [b.z - c.y, c.x - a.z, a.y - b.x, scale + a.x + b.y + c.z],
        ];
        let best = (0..3).fold(3, |best, row| if rows[row][row] > rows[best][best] { row } else { best });
        let row = Coords(rows[best]);
        (row * (1.0 / row.dot(row).sqrt())).0
    }

    /// One Newton step towards the rotation that maximises tr(RᵀF). Two terms of a Neumann series stand for the inverse
    /// of the Hessian. Their scale comes from the norm of F, so that an inverted cell converges too.
    #[inline(always)]
    pub fn refined<L: Lanes>(last: Coords<L, 4>, gradient: &Columns<L>) -> Coords<L, 4> {
        let ([r0, r1, r2], &[f0, f1, f2]) = (axes(last), gradient);
        let torque = cross(r0, f0) + cross(r1, f1) + cross(r2, f2);
        let norm = (f0.dot(f0) + f1.dot(f1) + f2.dot(f2)).max(L::splat(1e-12)).sqrt();
        let scale = L::splat(0.866_025_4) / norm;
        let trace = r0.dot(f0) + r1.dot(f1) + r2.dot(f2);
        let curved = torque * trace - (f0 * r0.dot(torque) + f1 * r1.dot(torque) + f2 * r2.dot(torque));
        let half_angle = (torque - curved * (scale * L::splat(0.5))) * scale;
        let (vector, w) = (Coords([last.0[0], last.0[1], last.0[2]]), last.0[3]);
        let Coords([x, y, z]) = vector + half_angle * w + cross(half_angle, vector);
        let turned = Coords([x, y, z, w - half_angle.dot(vector)]);
        // Its length is near 1, where this normalises it to second order without a root.
        turned * (L::splat(2.0) / (L::splat(1.0) + turned.dot(turned)))
    }
}
