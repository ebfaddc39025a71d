//! Numbers, vectors and poses, under the same names in every dimension and precision.

#[cfg(all(feature = "dim2", not(feature = "f64")))]
pub use parry2d as parry;
#[cfg(all(feature = "dim2", feature = "f64"))]
pub use parry2d_f64 as parry;
#[cfg(all(feature = "dim3", not(feature = "f64")))]
pub use parry3d as parry;
#[cfg(all(feature = "dim3", feature = "f64"))]
pub use parry3d_f64 as parry;

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;

pub mod arrays;
mod bounds;
pub mod coords;
pub mod gather;
#[cfg(feature = "dim3")]
#[path = "inertia3.rs"]
pub mod inertia;
pub mod lanes;
pub mod real;

pub use bounds::BoundingVolume;
pub use dim::*;
pub use parry::bounding_volume::Aabb;
pub use parry::mass_properties::MassProperties;
pub use parry::math::{AngVector, DIM, IVector, Int, Matrix, Pose, Real, Rotation, Vector};

/// `min` and `max` that ignore NaN as the standard ones do, but return the first of two zeros. The standard ones leave
/// that to the processor, and the sign of a zero can decide which corner of a box touches.
pub trait Extremes {
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
}

macro_rules! extremes {
    ($($type:ty),+) => {$(
        impl Extremes for $type {
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                let least = if other < self { other } else { self };
                if self.is_nan() { other } else { least }
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                let most = if other > self { other } else { self };
                if self.is_nan() { other } else { most }
            }
        }
    )+};
}

extremes!(f32, f64);

/// `1 / value`, or 0 for 0: a zero mass or inertia acts as an infinite one.
#[inline]
pub fn inverse_or_zero(value: Real) -> Real {
    if value.abs() >= Real::MIN_POSITIVE { 1.0 / value } else { 0.0 }
}

impl std::ops::Mul<AngVector> for AngMatrix {
    type Output = AngVector;

    #[inline]
    fn mul(self, value: AngVector) -> AngVector {
        use arrays::Each;
        ang_from_array(ANG_MATRIX_ENTRY.each(|row| ang_dot(ang_from_array(row.each(|at| self.0[at])), value)))
    }
}

#[inline]
#[allow(clippy::useless_conversion, reason = "Real may be f64")]
pub fn wide(value: Real) -> f64 {
    value.into()
}

#[inline]
#[allow(clippy::unnecessary_cast, reason = "Real may be f64")]
pub fn rounded(value: f64) -> Real {
    value as Real
}
