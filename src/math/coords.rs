//! Vectors whose coordinates are either numbers or whole lanes of them.
//!
//! Everything is a plain loop in an always-inlined function: a closure that the compiler leaves out of line
//! would lose the instruction set that the caller enabled.

#[cfg_attr(feature = "dim2", path = "coords2.rs")]
#[cfg_attr(feature = "dim3", path = "coords3.rs")]
mod dim;

pub use dim::*;

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use super::lanes::Lanes;
use super::{ANG_DIM, ANG_MATRIX_ENTRY, ANG_MATRIX_LEN, DIM, Real, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Coords<T, const N: usize>(pub [T; N]);

pub type Linear<T> = Coords<T, DIM>;
pub type Angular<T> = Coords<T, ANG_DIM>;

/// The count of tangent directions at a surface.
pub const TANGENTS: usize = DIM - 1;
/// The count of rotational axes about a surface's normal: none in 2D.
pub const TWISTS: usize = DIM - 2;

/// How many spare numbers fill a record of `count` up to whole quads.
pub const fn quad_padding(count: usize) -> usize {
    count.next_multiple_of(4) - count
}

/// As `math::inverse_or_zero`, for values that are not negative.
#[inline(always)]
pub fn inverse_or_zero<L: Lanes>(value: L) -> L {
    L::select(L::splat(Real::MIN_POSITIVE).le(value), L::splat(1.0) / value, L::splat(0.0))
}

/// The angle of a point, from minus to plus pi; 0 for the origin.
#[inline(always)]
pub fn atan2<L: Lanes>(y: L, x: L) -> L {
    const TERMS: usize = if size_of::<Real>() == 4 { 5 } else { 11 };
    let zero = L::splat(0.0);
    // Halving the angle four times leaves one that a short series handles. The first halving has two forms,
    // so that neither cancels.
    let radius = (x * x + y * y).sqrt();
    let behind = x.lt(zero);
    let rise = L::select(behind, L::select(y.lt(zero), x - radius, radius - x), y);
    let mut run = L::select(behind, y.abs(), x + radius);
    for _ in 0..3 {
        run += (run * run + rise * rise).sqrt();
    }
    let slope = rise * inverse_or_zero(run);
    let mut sum = zero;
    for term in (0..TERMS).rev() {
        sum = L::splat(1.0 / (2 * term + 1) as Real) - slope * slope * sum;
    }
    slope * sum * L::splat(16.0)
}

/// Multiplies `value` by a symmetric matrix that is stored like an `AngMatrix`.
#[inline(always)]
pub fn ang_product<L: Lanes>(matrix: &Coords<L, ANG_MATRIX_LEN>, value: Angular<L>) -> Angular<L> {
    let mut product = value;
    for (out, entries) in product.0.iter_mut().zip(ANG_MATRIX_ENTRY) {
        *out = matrix.0[entries[0]] * value.0[0];
        for (&entry, &factor) in entries[1..].iter().zip(&value.0[1..]) {
            *out += matrix.0[entry] * factor;
        }
    }
    product
}

impl<const N: usize> Default for Coords<Real, N> {
    fn default() -> Self {
        Self([0.0; N])
    }
}

impl From<Vector> for Linear<Real> {
    #[inline]
    fn from(vector: Vector) -> Self {
        Self(vector.to_array())
    }
}

impl Linear<Real> {
    #[inline]
    pub fn vector(self) -> Vector {
        Vector::from_array(self.0)
    }
}

impl<L: Lanes, const N: usize> Coords<L, N> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self([L::splat(0.0); N])
    }

    #[inline(always)]
    pub fn unit(axis: usize) -> Self {
        let mut unit = Self::zero();
        for i in 0..N {
            unit.0[i] = L::splat(if i == axis { 1.0 } else { 0.0 });
        }
        unit
    }

    /// The first `M` coordinates.
    #[inline(always)]
    pub fn resized<const M: usize>(self) -> Coords<L, M> {
        self.part(0)
    }

    /// The `M` coordinates from `start` on.
    #[inline(always)]
    pub fn part<const M: usize>(&self, start: usize) -> Coords<L, M> {
        let mut part = Coords::zero();
        for i in 0..M {
            part.0[i] = self.0[start + i];
        }
        part
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, values: [Real; N]) {
        for (coordinate, value) in self.0.iter_mut().zip(values) {
            coordinate.as_mut_slice()[lane] = value;
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        let mut sum = self.0[0] * other.0[0];
        for i in 1..N {
            sum += self.0[i] * other.0[i];
        }
        sum
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, mut yes: Self, no: Self) -> Self {
        for i in 0..N {
            yes.0[i] = L::select(mask, yes.0[i], no.0[i]);
        }
        yes
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Coords<Real, N> {
        Coords(std::array::from_fn(|i| self.0[i].as_slice()[lane]))
    }
}

macro_rules! coordinatewise {
    ($($trait:ident $method:ident $op:tt),+) => {$(
        impl<T: Copy + $trait<Output = T>, const N: usize> $trait for Coords<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..N {
                    self.0[i] = self.0[i] $op other.0[i];
                }
                self
            }
        }
    )+};
}

coordinatewise!(Add add +, Sub sub -, Mul mul *);

impl<T: Copy + Mul<Output = T>, const N: usize> Mul<T> for Coords<T, N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        self * Self([factor; N])
    }
}

impl<T: Copy + Add<Output = T>, const N: usize> AddAssign for Coords<T, N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Copy + Sub<Output = T>, const N: usize> SubAssign for Coords<T, N> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
