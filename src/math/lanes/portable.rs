//! Lanes as plain arrays, for double precision and for processors without a type of their own. The
//! compiler vectorises the loops.

use super::{Lanes, Quad, Real, with_avx2};

/// With `AVX2`, work is compiled for that instruction set.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Portable<const N: usize, const AVX2: bool>([Real; N]);

#[derive(Clone, Copy)]
pub struct Mask<const N: usize>([bool; N]);

/// Unlike `array::from_fn`, this is always inlined.
#[inline(always)]
fn each<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    let mut lane = 0;
    while lane < N {
        values[lane] = value(lane);
        lane += 1;
    }
    values
}

operators!([const N: usize, const AVX2: bool] Portable<N, AVX2>, |a, b|
    Add add each(|i| a[i] + b[i]);
    Sub sub each(|i| a[i] - b[i]);
    Mul mul each(|i| a[i] * b[i]);
    Div div each(|i| a[i] / b[i]);
);
derived_operators!([const N: usize, const AVX2: bool] Portable<N, AVX2>, |a| each(|i| -a[i]));
operators!([const N: usize] Mask<N>, |a, b|
    BitAnd bitand each(|i| a[i] & b[i]);
    BitOr bitor each(|i| a[i] | b[i]);
);

// SAFETY: a transparent wrapper of `N` `Real`s.
unsafe impl<const N: usize, const AVX2: bool> Lanes for Portable<N, AVX2> {
    const WIDTH: usize = N;
    type Mask = Mask<N>;
    type Doubles = super::doubles::DoublePair;
    type WideDoubles = Self::Doubles;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(each(|i| self.0[i].sqrt()))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(each(|i| self.0[i].abs()))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Mask<N> {
        Mask(each(|i| self.0[i] < other.0[i]))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Mask<N> {
        Mask(each(|i| self.0[i] <= other.0[i]))
    }

    #[inline(always)]
    fn select(mask: Mask<N>, yes: Self, no: Self) -> Self {
        Self(each(|i| if mask.0[i] { yes.0[i] } else { no.0[i] }))
    }

    #[inline(always)]
    fn bits(mask: Mask<N>) -> u32 {
        (0..N).fold(0, |bits, i| bits | u32::from(mask.0[i]) << i)
    }

    #[inline(always)]
    fn gather<'a>(quad: impl Fn(usize) -> &'a Quad) -> [Self; 4] {
        let rows: [Quad; N] = each(|i| *quad(i));
        let column = |c: usize| Self(each(|i| rows[i][c]));
        [column(0), column(1), column(2), column(3)]
    }

    #[inline(always)]
    fn scatter(columns: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        for lane in 0..N {
            put(lane, each(|c| columns[c].0[lane]));
        }
    }

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `dispatch` hands out the `AVX2` form only after checking the processor.
        if AVX2 { unsafe { with_avx2(work) } } else { work() }
    }
}
