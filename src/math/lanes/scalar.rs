//! A plain number as one lane, so that code which has no use for width can share the wide kernels.

use super::{Lanes, Quad, Real};

// SAFETY: it is one `Real`.
unsafe impl Lanes for Real {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Doubles = super::doubles::DoublePair;
    type WideDoubles = Self::Doubles;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        value
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Real::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Real::abs(self)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn le(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }

    #[inline(always)]
    fn gather<'a>(quad: impl Fn(usize) -> &'a Quad) -> Quad {
        *quad(0)
    }

    #[inline(always)]
    fn scatter(columns: Quad, mut put: impl FnMut(usize, Quad)) {
        put(0, columns);
    }
}
