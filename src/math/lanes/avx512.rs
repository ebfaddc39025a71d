//! Eight `f64` lanes on x86-64 processors with AVX-512.

use std::arch::x86_64::*;

use super::{Doubles, Lanes};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx512Doubles(__m512d);

operators!([] Avx512Doubles, |a, b|
    Add add instruction!(_mm512_add_pd(a, b));
    Sub sub instruction!(_mm512_sub_pd(a, b));
    Mul mul instruction!(_mm512_mul_pd(a, b));
    Div div instruction!(_mm512_div_pd(a, b));
);
derived_operators!([] Avx512Doubles, |a| instruction!(_mm512_xor_pd(a, _mm512_set1_pd(-0.0))));

#[target_feature(enable = "avx2,bmi1,popcnt,avx512f,avx512dq,avx512vl")]
#[inline]
unsafe fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Doubles for Avx512Doubles {
    const WIDTH: usize = 8;
    type Mask = __mmask8;

    #[inline(always)]
    fn is_available() -> bool {
        is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
    }

    #[inline(always)]
    unsafe fn vectorize<L: Lanes, R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: passed on to the caller.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn from_lanes(value: impl Fn(usize) -> f64) -> Self {
        let [a, b, c, d] = [value(0), value(1), value(2), value(3)];
        let [e, f, g, h] = [value(4), value(5), value(6), value(7)];
        Self(instruction!(_mm512_setr_pd(a, b, c, d, e, f, g, h)))
    }

    #[inline(always)]
    fn lanes(self) -> [f64; 8] {
        // SAFETY: the register is eight `f64`s.
        unsafe { std::mem::transmute::<__m512d, [f64; 8]>(self.0) }
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(instruction!(_mm512_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> __mmask8 {
        instruction!(_mm512_cmp_pd_mask::<_CMP_LT_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: __mmask8, yes: Self, no: Self) -> Self {
        Self(instruction!(_mm512_mask_blend_pd(mask, no.0, yes.0)))
    }

    #[inline(always)]
    fn bits(mask: __mmask8) -> u32 {
        mask.into()
    }

    #[inline(always)]
    fn mask(bits: u32) -> __mmask8 {
        bits as u8
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(instruction!(_mm512_min_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(instruction!(_mm512_max_pd(self.0, other.0)))
    }
}
