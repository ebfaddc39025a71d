//! Four `f32` lanes on 64-bit Arm. NEON's minimum and maximum treat NaN and zeros differently from the other lane
//! types', so they are not used.

use std::arch::aarch64::*;

use super::{Lanes, Quad, Real};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Neon(float32x4_t);

#[derive(Clone, Copy)]
pub struct Mask(uint32x4_t);

operators!([] Neon, |a, b|
    Add add instruction!(vaddq_f32(a, b));
    Sub sub instruction!(vsubq_f32(a, b));
    Mul mul instruction!(vmulq_f32(a, b));
    Div div instruction!(vdivq_f32(a, b));
);
derived_operators!([] Neon, |a| instruction!(vnegq_f32(a)));
operators!([] Mask, |a, b|
    BitAnd bitand instruction!(vandq_u32(a, b));
    BitOr bitor instruction!(vorrq_u32(a, b));
);

#[inline(always)]
fn transpose([a, b, c, d]: [Neon; 4]) -> [Neon; 4] {
    let (ac_low, ac_high) = instruction!((vzip1q_f32(a.0, c.0), vzip2q_f32(a.0, c.0)));
    let (bd_low, bd_high) = instruction!((vzip1q_f32(b.0, d.0), vzip2q_f32(b.0, d.0)));
    [
        Neon(instruction!(vzip1q_f32(ac_low, bd_low))),
        Neon(instruction!(vzip2q_f32(ac_low, bd_low))),
        Neon(instruction!(vzip1q_f32(ac_high, bd_high))),
        Neon(instruction!(vzip2q_f32(ac_high, bd_high))),
    ]
}

#[inline(always)]
fn to_quad(row: Neon) -> Quad {
    let mut quad = [0.0; 4];
    row.store(&mut quad);
    quad
}

// SAFETY: a transparent wrapper of a register of 4 `f32`s.
unsafe impl Lanes for Neon {
    const WIDTH: usize = 4;
    type Mask = Mask;
    type Doubles = super::doubles::DoublePair;
    type WideDoubles = Self::Doubles;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        Self(instruction!(vdupq_n_f32(value)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(instruction!(vsqrtq_f32(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(instruction!(vabsq_f32(self.0)))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Mask {
        Mask(instruction!(vcltq_f32(self.0, other.0)))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Mask {
        Mask(instruction!(vcleq_f32(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(instruction!(vbslq_f32(mask.0, yes.0, no.0)))
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        // SAFETY: the pointer is to four `u32`s, and NEON is part of the architecture.
        unsafe { vaddvq_u32(vandq_u32(mask.0, vld1q_u32([1, 2, 4, 8].as_ptr()))) }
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
