//! An `f64` for spade, whose refinement takes a logarithm. With a plain one it would call the system's, and a mesh
//! could then differ by platform.

use std::num::FpCategory;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_traits::{Float, Num, NumCast, One, Signed, ToPrimitive, Zero};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Portable(pub f64);

macro_rules! operators {
    ($($trait:ident $method:ident),+) => {$(
        impl $trait for Portable {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}

/// Defines methods that give a `Portable`, each from the function after its arrow.
macro_rules! functions {
    ($($name:ident($($this:ident $(, $other:ident)*)?) => $function:expr;)+) => {$(
        fn $name($($this $(, $other: Self)*)?) -> Self {
            Self($function($($this.0 $(, $other.0)*)?))
        }
    )+};
}

/// Defines methods whose results are exact and not numbers.
macro_rules! properties {
    ($($name:ident -> $type:ty;)+) => {$(
        fn $name(self) -> $type {
            Float::$name(self.0)
        }
    )+};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl Neg for Portable {
    type Output = Self;
    functions!(neg(self) => Neg::neg;);
}

impl From<f32> for Portable {
    fn from(value: f32) -> Self {
        Self(value.into())
    }
}

impl From<Portable> for f64 {
    fn from(value: Portable) -> Self {
        value.0
    }
}

impl Zero for Portable {
    functions!(zero() => Zero::zero;);

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

impl One for Portable {
    functions!(one() => One::one;);
}

impl Num for Portable {
    type FromStrRadixErr = ();

    /// It is never parsed.
    fn from_str_radix(_: &str, _: u32) -> Result<Self, ()> {
        Err(())
    }
}

impl Signed for Portable {
    fn abs(&self) -> Self {
        Float::abs(*self)
    }

    fn abs_sub(&self, other: &Self) -> Self {
        Float::abs_sub(*self, *other)
    }

    fn signum(&self) -> Self {
        Float::signum(*self)
    }

    fn is_positive(&self) -> bool {
        self.0.is_sign_positive()
    }

    fn is_negative(&self) -> bool {
        self.0.is_sign_negative()
    }
}

impl ToPrimitive for Portable {
    fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    fn to_f64(&self) -> Option<f64> {
        Some(self.0)
    }
}

impl NumCast for Portable {
    fn from<T: ToPrimitive>(value: T) -> Option<Self> {
        value.to_f64().map(Self)
    }
}

impl Float for Portable {
    functions! {
        nan() => Float::nan;
        infinity() => Float::infinity;
        neg_infinity() => Float::neg_infinity;
        neg_zero() => Float::neg_zero;
        min_value() => Float::min_value;
        min_positive_value() => Float::min_positive_value;
        max_value() => Float::max_value;
        epsilon() => Float::epsilon;
        floor(self) => libm::floor;
        ceil(self) => libm::ceil;
        round(self) => libm::round;
        trunc(self) => libm::trunc;
        fract(self) => Float::fract;
        abs(self) => libm::fabs;
        signum(self) => Float::signum;
        mul_add(self, factor, term) => libm::fma;
        recip(self) => Float::recip;
        powf(self, exponent) => libm::pow;
        sqrt(self) => libm::sqrt;
        cbrt(self) => libm::cbrt;
        exp(self) => libm::exp;
        exp2(self) => libm::exp2;
        exp_m1(self) => libm::expm1;
        ln(self) => libm::log;
        ln_1p(self) => libm::log1p;
        log(self, base) => |value, base| libm::log(value) / libm::log(base);
        log2(self) => libm::log2;
        log10(self) => libm::log10;
        max(self, other) => libm::fmax;
        min(self, other) => libm::fmin;
        abs_sub(self, other) => libm::fdim;
        hypot(self, other) => libm::hypot;
        sin(self) => libm::sin;
        cos(self) => libm::cos;
        tan(self) => libm::tan;
        asin(self) => libm::asin;
        acos(self) => libm::acos;
        atan(self) => libm::atan;
        atan2(self, other) => libm::atan2;
        sinh(self) => libm::sinh;
        cosh(self) => libm::cosh;
        tanh(self) => libm::tanh;
        asinh(self) => libm::asinh;
        acosh(self) => libm::acosh;
        atanh(self) => libm::atanh;
    }

    properties! {
        is_nan -> bool;
        is_infinite -> bool;
        is_finite -> bool;
        is_normal -> bool;
        is_sign_positive -> bool;
        is_sign_negative -> bool;
        classify -> FpCategory;
        integer_decode -> (u64, i16, i8);
    }

    fn powi(self, exponent: i32) -> Self {
        self.powf(Self(exponent.into()))
    }

    fn sin_cos(self) -> (Self, Self) {
        (self.sin(), self.cos())
    }
}
