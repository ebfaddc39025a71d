//! Transcendental functions that give the same bits on every platform, unlike the standard library's.

use libm::Libm;

use super::Real;
use super::lanes::Lanes;

pub const PI: Real = std::f64::consts::PI as Real;

macro_rules! from_libm {
    ($($name:ident = $source:ident($($argument:ident),+);)+) => {$(
        #[inline]
        pub fn $name($($argument: Real),+) -> Real {
            Libm::<Real>::$source($($argument),+)
        }
    )+};
}

from_libm! {
    sin = sin(x);
    cos = cos(x);
    tan = tan(x);
    asin = asin(x);
    acos = acos(x);
    atan = atan(x);
    atan2 = atan2(y, x);
    exp = exp(x);
    ln = log(x);
    powf = pow(base, exponent);
}

/// `(sin(x) / x, cos(x))` given `x` squared. A step's rotations are small, and for them a series is
/// faster than libm and needs no square root.
#[inline(always)]
pub fn sinc_cos<L: Lanes>(x2: L) -> (L, L) {
    // Where the first omitted term falls below the rounding error.
    const SERIES_LIMIT: Real = if size_of::<Real>() == 4 { 0.25 } else { 0.004 };
    let mut sinc = series(x2, [1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362880.0]);
    let mut cosine = series(x2, [1.0 / 2.0, 1.0 / 24.0, 1.0 / 720.0, 1.0 / 40320.0]);
    let large = L::bits(L::splat(SERIES_LIMIT).le(x2));
    if large != 0 {
        for lane in (0..L::WIDTH).filter(|lane| large >> lane & 1 != 0) {
            (sinc.as_mut_slice()[lane], cosine.as_mut_slice()[lane]) = sinc_cos_of_large(x2.as_slice()[lane]);
        }
    }
    (sinc, cosine)
}

#[inline(always)]
fn series<L: Lanes>(x2: L, [a, b, c, d]: [Real; 4]) -> L {
    L::splat(1.0) - x2 * (L::splat(a) - x2 * (L::splat(b) - x2 * (L::splat(c) - x2 * L::splat(d))))
}

#[cold]
fn sinc_cos_of_large(x2: Real) -> (Real, Real) {
    let x = x2.sqrt();
    (sin(x) / x, cos(x))
}
