//! Transcendental functions that give the same bits on every platform, unlike the standard library's.

use libm::Libm;

use super::Real;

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
    atan2 = atan2(y, x);
    exp = exp(x);
    ln = log(x);
    powf = pow(base, exponent);
}

/// `(sin(x) / x, cos(x))` given `x` squared. A step's rotations are small, and for them a series is
/// faster than libm and needs no square root.
#[inline]
pub fn sinc_cos(x2: Real) -> (Real, Real) {
    // Where the first omitted term falls below the rounding error.
    let series_limit = if size_of::<Real>() == 4 { 0.25 } else { 0.004 };
    if x2 < series_limit {
        let series = |c: [Real; 4]| 1.0 - x2 * (c[0] - x2 * (c[1] - x2 * (c[2] - x2 * c[3])));
        (
            series([1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362880.0]),
            series([1.0 / 2.0, 1.0 / 24.0, 1.0 / 720.0, 1.0 / 40320.0]),
        )
    } else {
        let x = x2.sqrt();
        (sin(x) / x, cos(x))
    }
}
