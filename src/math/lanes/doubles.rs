//! Lanes of `f64` in either precision, for factorisations whose pivots span more digits than an `f32` has.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

use super::Lanes;

/// The width of the widest type.
pub const MAX_DOUBLES: usize = 8;

/// `WIDTH` doubles. The operations mean what those of [`super::Lanes`] do, and give the bits of scalar code.
pub trait Doubles:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    const WIDTH: usize;
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// Whether this processor can run the type, given that it runs the `Lanes` that name it.
    #[inline(always)]
    fn is_available() -> bool {
        true
    }

    /// As [`Lanes::vectorize`], for work on this type.
    ///
    /// # Safety
    /// `is_available` must hold.
    #[inline(always)]
    unsafe fn vectorize<L: Lanes, R>(work: impl FnOnce() -> R) -> R {
        L::vectorize(work)
    }

    fn from_lanes(value: impl Fn(usize) -> f64) -> Self;
    /// Zero past `WIDTH`.
    fn lanes(self) -> [f64; MAX_DOUBLES];
    fn sqrt(self) -> Self;
    fn lt(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn bits(mask: Self::Mask) -> u32;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |_| value,
        )
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    /// The inverse of `bits`.
    #[inline(always)]
    fn mask(bits: u32) -> Self::Mask {
        Self::zero().lt(Self::from_lanes(
            #[inline(always)]
            |lane| (bits >> lane & 1).into(),
        ))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.lt(other), self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.lt(self), self, other)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.max(-self)
    }
}

/// Two doubles as a plain array, which the compiler keeps in one SSE2 or NEON register.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct DoublePair([f64; 2]);

#[derive(Clone, Copy)]
pub struct DoublePairMask([bool; 2]);

operators!([] DoublePair, |a, b|
    Add add [a[0] + b[0], a[1] + b[1]];
    Sub sub [a[0] - b[0], a[1] - b[1]];
    Mul mul [a[0] * b[0], a[1] * b[1]];
    Div div [a[0] / b[0], a[1] / b[1]];
);
derived_operators!([] DoublePair, |a| [-a[0], -a[1]]);
operators!([] DoublePairMask, |a, b|
    BitAnd bitand [a[0] & b[0], a[1] & b[1]];
    BitOr bitor [a[0] | b[0], a[1] | b[1]];
);

impl Not for DoublePairMask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}

impl Doubles for DoublePair {
    const WIDTH: usize = 2;
    type Mask = DoublePairMask;

    #[inline(always)]
    fn from_lanes(value: impl Fn(usize) -> f64) -> Self {
        Self([value(0), value(1)])
    }

    #[inline(always)]
    fn lanes(self) -> [f64; MAX_DOUBLES] {
        padded(self.0)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self([self.0[0].sqrt(), self.0[1].sqrt()])
    }

    #[inline(always)]
    fn lt(self, other: Self) -> DoublePairMask {
        DoublePairMask([self.0[0] < other.0[0], self.0[1] < other.0[1]])
    }

    #[inline(always)]
    fn select(DoublePairMask(mask): DoublePairMask, Self(yes): Self, Self(no): Self) -> Self {
        Self([if mask[0] { yes[0] } else { no[0] }, if mask[1] { yes[1] } else { no[1] }])
    }

    #[inline(always)]
    fn bits(mask: DoublePairMask) -> u32 {
        u32::from(mask.0[0]) | u32::from(mask.0[1]) << 1
    }
}

/// One double, for work that would leave the other lanes empty. It takes less of the cache.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct OneDouble(f64);

operators!([] OneDouble, |a, b|
    Add add a + b;
    Sub sub a - b;
    Mul mul a * b;
    Div div a / b;
);
derived_operators!([] OneDouble, |a| -a);

impl Doubles for OneDouble {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn from_lanes(value: impl Fn(usize) -> f64) -> Self {
        Self(value(0))
    }

    #[inline(always)]
    fn lanes(self) -> [f64; MAX_DOUBLES] {
        padded([self.0])
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self.0 < other.0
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
    fn mask(bits: u32) -> bool {
        bits & 1 != 0
    }
}

#[inline(always)]
pub(super) fn padded<const N: usize>(numbers: [f64; N]) -> [f64; MAX_DOUBLES] {
    let mut all = [0.0; MAX_DOUBLES];
    all[..N].copy_from_slice(&numbers);
    all
}
