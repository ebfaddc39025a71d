//! The engine's transcendental functions, for programs that want their own results to repeat too.

use super::RxReal;
use crate::math::real;

c_infallible!(
    /// The sine of `x` radians. The same bits on every platform.
    fn Sin(x: RxReal) -> RxReal {
        real::sin(x)
    }

    /// The cosine of `x` radians. The same bits on every platform.
    fn Cos(x: RxReal) -> RxReal {
        real::cos(x)
    }

    /// The tangent of `x` radians. The same bits on every platform.
    fn Tan(x: RxReal) -> RxReal {
        real::tan(x)
    }

    /// The arc sine, in radians. The same bits on every platform.
    fn Asin(x: RxReal) -> RxReal {
        real::asin(x)
    }

    /// The arc cosine, in radians. The same bits on every platform.
    fn Acos(x: RxReal) -> RxReal {
        real::acos(x)
    }

    /// The angle of the point (x, y), from -pi to pi. The same bits on every platform.
    fn Atan2(y: RxReal, x: RxReal) -> RxReal {
        real::atan2(y, x)
    }

    /// e to the power `x`. The same bits on every platform.
    fn Exp(x: RxReal) -> RxReal {
        real::exp(x)
    }

    /// The natural logarithm. The same bits on every platform.
    fn Ln(x: RxReal) -> RxReal {
        real::ln(x)
    }

    /// `base` to the power `exponent`. The same bits on every platform.
    fn Powf(base: RxReal, exponent: RxReal) -> RxReal {
        real::powf(base, exponent)
    }
);
