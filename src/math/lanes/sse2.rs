//! Four `f32` lanes on any x86-64 processor.

use std::arch::x86_64::*;

use super::{Lanes, Quad, Real};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sse2(__m128);

#[derive(Clone, Copy)]
pub struct Mask(__m128);

operators!([] Sse2, |a, b|
    Add add instruction!(_mm_add_ps(a, b));
    Sub sub instruction!(_mm_sub_ps(a, b));
    Mul mul instruction!(_mm_mul_ps(a, b));
    Div div instruction!(_mm_div_ps(a, b));
);
derived_operators!([] Sse2, |a| instruction!(_mm_xor_ps(a, _mm_set1_ps(-0.0))));
operators!([] Mask, |a, b|
    BitAnd bitand instruction!(_mm_and_ps(a, b));
    BitOr bitor instruction!(_mm_or_ps(a, b));
);

#[inline(always)]
fn transpose([a, b, c, d]: [Sse2; 4]) -> [Sse2; 4] {
    let (ab_low, ab_high) = instruction!((_mm_unpacklo_ps(a.0, b.0), _mm_unpackhi_ps(a.0, b.0)));
    let (cd_low, cd_high) = instruction!((_mm_unpacklo_ps(c.0, d.0), _mm_unpackhi_ps(c.0, d.0)));
    [
        Sse2(instruction!(_mm_shuffle_ps::<0x44>(ab_low, cd_low))),
        Sse2(instruction!(_mm_shuffle_ps::<0xEE>(ab_low, cd_low))),
        Sse2(instruction!(_mm_shuffle_ps::<0x44>(ab_high, cd_high))),
        Sse2(instruction!(_mm_shuffle_ps::<0xEE>(ab_high, cd_high))),
    ]
}

#[inline(always)]
fn to_quad(row: Sse2) -> Quad {
    let mut quad = [0.0; 4];
    row.store(&mut quad);
    quad
}

// SAFETY: a transparent wrapper of a register of 4 `f32`s.
unsafe impl Lanes for Sse2 {
    const WIDTH: usize = 4;
    type Mask = Mask;
    type Doubles = super::doubles::DoublePair;
    type WideDoubles = Self::Doubles;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        Self(instruction!(_mm_set1_ps(value)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(instruction!(_mm_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(instruction!(_mm_andnot_ps(_mm_set1_ps(-0.0), self.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Mask {
        Mask(instruction!(_mm_cmplt_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Mask {
        Mask(instruction!(_mm_cmple_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(instruction!(_mm_or_ps(_mm_and_ps(mask.0, yes.0), _mm_andnot_ps(mask.0, no.0))))
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        instruction!(_mm_movemask_ps(mask.0)) as u32
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(instruction!(_mm_min_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(instruction!(_mm_max_ps(self.0, other.0)))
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
