//! Four `f32` lanes in WebAssembly. Its plain minimum and maximum pass a NaN on and order the zeros, unlike the other
//! lane types', so the pseudo-minimum and pseudo-maximum stand in for them.

use std::arch::wasm32::*;

use super::{Lanes, Quad, Real};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Simd128(v128);

#[derive(Clone, Copy)]
pub struct Mask(v128);

operators!([] Simd128, |a, b|
    Add add f32x4_add(a, b);
    Sub sub f32x4_sub(a, b);
    Mul mul f32x4_mul(a, b);
    Div div f32x4_div(a, b);
);
derived_operators!([] Simd128, |a| f32x4_neg(a));
operators!([] Mask, |a, b|
    BitAnd bitand v128_and(a, b);
    BitOr bitor v128_or(a, b);
);

#[inline(always)]
fn interleave(a: v128, b: v128) -> (v128, v128) {
    (i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b))
}

#[inline(always)]
fn transpose([a, b, c, d]: [Simd128; 4]) -> [Simd128; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (interleave(a.0, c.0), interleave(b.0, d.0));
    let ((first, second), (third, fourth)) = (interleave(ac_low, bd_low), interleave(ac_high, bd_high));
    [Simd128(first), Simd128(second), Simd128(third), Simd128(fourth)]
}

#[inline(always)]
fn to_quad(row: Simd128) -> Quad {
    let mut quad = [0.0; 4];
    row.store(&mut quad);
    quad
}

// SAFETY: a transparent wrapper of a register of 4 `f32`s.
unsafe impl Lanes for Simd128 {
    const WIDTH: usize = 4;
    type Mask = Mask;
    type Doubles = super::doubles::DoublePair;
    type WideDoubles = Self::Doubles;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        Self(f32x4_splat(value))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(f32x4_sqrt(self.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(f32x4_abs(self.0))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Mask {
        Mask(f32x4_lt(self.0, other.0))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Mask {
        Mask(f32x4_le(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, mask.0))
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        i32x4_bitmask(mask.0).into()
    }

    /// `pmin(a, b)` is `if b < a { b } else { a }`, hence the order.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(f32x4_pmin(other.0, self.0))
    }

    /// `pmax(a, b)` is `if a < b { b } else { a }`.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(f32x4_pmax(other.0, self.0))
    }

    #[inline(always)]
    fn gather<'a>(quad: impl Fn(usize) -> &'a Quad) -> [Self; 4] {
        transpose([Self::load(quad(0)), Self::load(quad(1)), Self::load(quad(2)), Self::load(quad(3))])
    }

    #[inline(always)]
    fn scatter(columns: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        let rows = transpose(columns);
        put(0, to_quad(rows[0]));
        put(1, to_quad(rows[1]));
        put(2, to_quad(rows[2]));
        put(3, to_quad(rows[3]));
    }
}
