//! Eight `f32` lanes on x86-64 processors with AVX2.
//!
//! Shuffles across the two halves of a register are slow, so a gather loads quads `i` and `i + 4` into
//! the halves of one register and transposes both halves at once.

use std::arch::x86_64::*;

use super::doubles::padded;
use super::{Doubles, Lanes, MAX_DOUBLES, Quad, Real, with_avx2};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256);

#[derive(Clone, Copy)]
pub(super) struct Mask(__m256);

operators!([] Avx2, |a, b|
    Add add instruction!(_mm256_add_ps(a, b));
    Sub sub instruction!(_mm256_sub_ps(a, b));
    Mul mul instruction!(_mm256_mul_ps(a, b));
    Div div instruction!(_mm256_div_ps(a, b));
);
derived_operators!([] Avx2, |a| instruction!(_mm256_xor_ps(a, _mm256_set1_ps(-0.0))));
operators!([] Mask, |a, b|
    BitAnd bitand instruction!(_mm256_and_ps(a, b));
    BitOr bitor instruction!(_mm256_or_ps(a, b));
);

/// Transposes each half on its own.
#[inline(always)]
fn transpose([a, b, c, d]: [Avx2; 4]) -> [Avx2; 4] {
    let (ab_low, ab_high) = instruction!((_mm256_unpacklo_ps(a.0, b.0), _mm256_unpackhi_ps(a.0, b.0)));
    let (cd_low, cd_high) = instruction!((_mm256_unpacklo_ps(c.0, d.0), _mm256_unpackhi_ps(c.0, d.0)));
    [
        Avx2(instruction!(_mm256_shuffle_ps::<0x44>(ab_low, cd_low))),
        Avx2(instruction!(_mm256_shuffle_ps::<0xEE>(ab_low, cd_low))),
        Avx2(instruction!(_mm256_shuffle_ps::<0x44>(ab_high, cd_high))),
        Avx2(instruction!(_mm256_shuffle_ps::<0xEE>(ab_high, cd_high))),
    ]
}

#[inline(always)]
fn join(low: &Quad, high: &Quad) -> Avx2 {
    // SAFETY: each pointer is to four `f32`s, and `dispatch` has checked the processor.
    Avx2(unsafe { _mm256_loadu2_m128(high.as_ptr(), low.as_ptr()) })
}

#[inline(always)]
fn half<const HIGH: i32>(row: Avx2) -> Quad {
    // SAFETY: half a register is four `f32`s, and `dispatch` has checked the processor.
    unsafe { std::mem::transmute::<__m128, Quad>(_mm256_extractf128_ps::<HIGH>(row.0)) }
}

// SAFETY: a transparent wrapper of a register of 8 `f32`s.
unsafe impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Mask = Mask;
    type Doubles = Avx2Doubles;
    type WideDoubles = super::avx512::Avx512Doubles;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        Self(instruction!(_mm256_set1_ps(value)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(instruction!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(instruction!(_mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Mask {
        Mask(instruction!(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Mask {
        Mask(instruction!(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(instruction!(_mm256_blendv_ps(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        instruction!(_mm256_movemask_ps(mask.0)) as u32
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(instruction!(_mm256_min_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(instruction!(_mm256_max_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn gather<'a>(quad: impl Fn(usize) -> &'a Quad) -> [Self; 4] {
        transpose([
            join(quad(0), quad(4)),
            join(quad(1), quad(5)),
            join(quad(2), quad(6)),
            join(quad(3), quad(7)),
        ])
    }

    #[inline(always)]
    fn scatter(columns: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        let rows = transpose(columns);
        put(0, half::<0>(rows[0]));
        put(1, half::<0>(rows[1]));
        put(2, half::<0>(rows[2]));
        put(3, half::<0>(rows[3]));
        put(4, half::<1>(rows[0]));
        put(5, half::<1>(rows[1]));
        put(6, half::<1>(rows[2]));
        put(7, half::<1>(rows[3]));
    }

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `dispatch` hands out this type only after checking the processor.
        unsafe { with_avx2(work) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2Doubles(__m256d);

#[derive(Clone, Copy)]
pub(super) struct DoubleMask(__m256d);

operators!([] Avx2Doubles, |a, b|
    Add add instruction!(_mm256_add_pd(a, b));
    Sub sub instruction!(_mm256_sub_pd(a, b));
    Mul mul instruction!(_mm256_mul_pd(a, b));
    Div div instruction!(_mm256_div_pd(a, b));
);
derived_operators!([] Avx2Doubles, |a| instruction!(_mm256_xor_pd(a, _mm256_set1_pd(-0.0))));
operators!([] DoubleMask, |a, b|
    BitAnd bitand instruction!(_mm256_and_pd(a, b));
    BitOr bitor instruction!(_mm256_or_pd(a, b));
);

impl std::ops::Not for DoubleMask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(instruction!(_mm256_xor_pd(self.0, _mm256_castsi256_pd(_mm256_set1_epi64x(-1)))))
    }
}

impl Doubles for Avx2Doubles {
    const WIDTH: usize = 4;
    type Mask = DoubleMask;

    #[inline(always)]
    fn from_lanes(value: impl Fn(usize) -> f64) -> Self {
        let [a, b, c, d] = [value(0), value(1), value(2), value(3)];
        Self(instruction!(_mm256_setr_pd(a, b, c, d)))
    }

    #[inline(always)]
    fn lanes(self) -> [f64; MAX_DOUBLES] {
        // SAFETY: the register is four `f64`s.
        padded(unsafe { std::mem::transmute::<__m256d, [f64; 4]>(self.0) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(instruction!(_mm256_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> DoubleMask {
        DoubleMask(instruction!(_mm256_cmp_pd::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: DoubleMask, yes: Self, no: Self) -> Self {
        Self(instruction!(_mm256_blendv_pd(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn bits(mask: DoubleMask) -> u32 {
        instruction!(_mm256_movemask_pd(mask.0)) as u32
    }

    #[inline(always)]
    fn mask(bits: u32) -> DoubleMask {
        let own = instruction!(_mm256_setr_epi64x(1, 2, 4, 8));
        let found = instruction!(_mm256_and_si256(_mm256_set1_epi64x(bits.into()), own));
        DoubleMask(instruction!(_mm256_castsi256_pd(_mm256_cmpeq_epi64(found, own))))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(instruction!(_mm256_min_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(instruction!(_mm256_max_pd(self.0, other.0)))
    }
}
