//! Several `Real`s worked on at once, with the instructions chosen at run time.
//!
//! Every lane type gives the same bits as plain scalar code: there is no fused multiply-add, no
//! approximate reciprocal, and `min` and `max` are a comparison and a choice. (IEEE 754 leaves the sign
//! and payload of a computed NaN open, and so do we.)
//!
//! This sits on `core::arch` because no crate gives that promise: `wide` chooses at compile time,
//! `pulp` drops to scalars without AVX2, and the `min` of `fearless_simd` treats NaN differently on NEON.
//!
//! AVX2 instructions are emitted only in code that is inlined into [`dispatch`] or
//! [`Lanes::vectorize`]. Mark every function and closure between there and a lane operation
//! `#[inline(always)]`; otherwise the result is the same, but each operation becomes a call.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Sub, SubAssign};
use std::sync::LazyLock;

use super::Real;

/// Implements binary operators for a wrapper, each from an expression over the two wrapped values.
macro_rules! operators {
    ([$($generics:tt)*] $type:ty, |$a:ident, $b:ident| $($trait:ident $method:ident $body:expr;)+) => {
        operators!(@each [$($generics)*] $type, $a, $b, $($trait $method $body;)+);
    };
    (@each [$($generics:tt)*] $type:ty, $a:ident, $b:ident, $trait:ident $method:ident $body:expr; $($rest:tt)*) => {
        impl<$($generics)*> std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
        operators!(@each [$($generics)*] $type, $a, $b, $($rest)*);
    };
    (@each [$($generics:tt)*] $type:ty, $a:ident, $b:ident,) => {};
}

/// Implements the operators that follow from the others.
macro_rules! derived_operators {
    ([$($generics:tt)*] $type:ty, |$a:ident| $negated:expr) => {
        impl<$($generics)*> std::ops::Neg for $type {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                let $a = self.0;
                Self($negated)
            }
        }

        impl<$($generics)*> std::ops::AddAssign for $type {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<$($generics)*> std::ops::SubAssign for $type {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

/// Calls a vector instruction that touches no memory.
#[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(feature = "f64")))]
macro_rules! instruction {
    ($call:expr) => {
        // SAFETY: SSE2 and NEON are part of their architectures, and the AVX2 type can be named only
        // through `dispatch`, which has checked the processor.
        unsafe { $call }
    };
}

#[cfg(all(target_arch = "x86_64", not(feature = "f64")))]
mod avx2;
#[cfg(all(target_arch = "x86_64", not(feature = "f64")))]
mod avx512;
mod doubles;
#[cfg(all(target_arch = "aarch64", not(feature = "f64")))]
mod neon;
#[cfg(any(test, feature = "f64", not(target_arch = "x86_64")))]
mod portable;
mod scalar;
#[cfg(all(target_feature = "simd128", not(feature = "f64")))]
mod simd128;
#[cfg(all(target_arch = "x86_64", not(feature = "f64")))]
mod sse2;
#[cfg(test)]
mod tests;

pub use doubles::{Doubles, MAX_DOUBLES, OneDouble};

#[cfg(all(target_arch = "x86_64", not(feature = "f64")))]
use avx2::Avx2 as NativeEight;
/// The lanes that every processor of the target has, which need no [`dispatch`].
#[cfg(all(target_arch = "x86_64", not(feature = "f64")))]
pub type NativeFour = sse2::Sse2;
#[cfg(all(target_arch = "aarch64", not(feature = "f64")))]
pub type NativeFour = neon::Neon;
#[cfg(all(target_feature = "simd128", not(feature = "f64")))]
pub type NativeFour = simd128::Simd128;
#[cfg(any(
    feature = "f64",
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))
))]
pub type NativeFour = portable::Portable<4, false>;
#[cfg(any(feature = "f64", not(target_arch = "x86_64")))]
type NativeEight = portable::Portable<8, true>;

/// The unit in which records are gathered into lanes and scattered back.
pub type Quad = [Real; 4];

/// `WIDTH` numbers, and the arithmetic that acts on each of them.
///
/// # Safety
///
/// The type is laid out as `WIDTH` `Real`s, aligned to at most 64 bytes, and any bits are a valid value.
pub unsafe trait Lanes:
    Copy
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    const WIDTH: usize;
    /// One truth value for each lane.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask>;
    /// The lanes of `f64` that the same instruction set has.
    type Doubles: Doubles;
    /// Wider ones that some of its processors have, or else the same.
    type WideDoubles: Doubles;

    fn splat(value: Real) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn lt(self, other: Self) -> Self::Mask;
    fn le(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Bit `i` is set where lane `i` is true.
    fn bits(mask: Self::Mask) -> u32;

    /// Exactly `if self < other { self } else { other }`, so a NaN in `self` is ignored.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.lt(other), self, other)
    }

    /// Exactly `if self > other { self } else { other }`, so a NaN in `self` is ignored.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.lt(self), self, other)
    }

    /// The inverse of [`Lanes::bits`].
    #[inline(always)]
    fn mask(bits: u32) -> Self::Mask {
        static FLAGS: [[Real; 8]; 256] = {
            let (mut flags, mut at) = ([[0.0; 8]; 256], 0);
            while at < 8 * 256 {
                flags[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as Real;
                at += 1;
            }
            flags
        };
        Self::splat(0.0).lt(Self::load(&FLAGS[bits as usize % 256]))
    }

    /// Reads the first `WIDTH` numbers.
    #[inline(always)]
    fn load(from: &[Real]) -> Self {
        // SAFETY: the slice is as long as `Self`, for which any bits are valid.
        unsafe { from[..Self::WIDTH].as_ptr().cast::<Self>().read_unaligned() }
    }

    /// Overwrites the first `WIDTH` numbers.
    #[inline(always)]
    fn store(self, to: &mut [Real]) {
        // SAFETY: the slice is as long as `Self`, which consists of `Real`s.
        unsafe { to[..Self::WIDTH].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    #[inline(always)]
    fn as_slice(&self) -> &[Real] {
        // SAFETY: `Self` is laid out as `WIDTH` `Real`s.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), Self::WIDTH) }
    }

    #[inline(always)]
    fn as_mut_slice(&mut self) -> &mut [Real] {
        // SAFETY: `Self` is laid out as `WIDTH` `Real`s, and any bits are valid.
        unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), Self::WIDTH) }
    }

    /// Transposes one quad for each lane: lane `i` of column `c` is `quad(i)[c]`.
    fn gather<'a>(quad: impl Fn(usize) -> &'a Quad) -> [Self; 4];

    /// The inverse of [`Lanes::gather`]. Calls `put` in lane order.
    fn scatter(columns: [Self; 4], put: impl FnMut(usize, Quad));

    /// Runs `work`, an `#[inline(always)]` closure, with this type's instructions enabled.
    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Four,
    Eight,
}

impl Width {
    /// The fastest width on this processor, unless the environment asks for four lanes.
    #[inline]
    pub fn widest() -> Self {
        static WIDEST: LazyLock<Width> = LazyLock::new(|| {
            let is_narrowed = std::env::var_os("RIPOSTE_SIMD_LANES").is_some_and(|lanes| lanes == "4");
            if has_avx2() && !is_narrowed { Width::Eight } else { Width::Four }
        });
        *WIDEST
    }

    pub const fn count(self) -> usize {
        match self {
            Self::Four => 4,
            Self::Eight => 8,
        }
    }
}

impl Default for Width {
    fn default() -> Self {
        Self::widest()
    }
}

/// Work that is written once for every lane type. Mark `run` `#[inline(always)]`.
pub trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs `kernel` with the best lane type of this width. A processor without AVX2 uses four lanes for both.
#[inline(always)]
pub fn dispatch<K: Kernel>(width: Width, kernel: K) -> K::Output {
    match width {
        Width::Eight if has_avx2() => NativeEight::vectorize(
            #[inline(always)]
            || kernel.run::<NativeEight>(),
        ),
        _ => run_out_of_line::<NativeFour, K>(kernel),
    }
}

/// Keeps the widths that are not in use out of the caller's code and stack frame.
#[inline(never)]
fn run_out_of_line<L: Lanes, K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<L>()
}

/// The standard library caches the detection. Every processor with AVX2 has BMI1 and POPCNT, but an emulator might not.
#[inline(always)]
fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// # Safety
///
/// [`has_avx2`] must hold.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,popcnt"))]
#[inline]
unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Tells the compiler that the branch which calls it is seldom taken.
#[cold]
#[inline(always)]
pub fn cold_path() {}

/// Starts loading `value` into the cache, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_bytes(value, size_of::<T>());
}

/// As [`prefetch`], for a value that may begin within a cache line, at an address that need not be valid.
#[inline(always)]
pub fn prefetch_record<T>(start: *const T) {
    prefetch_bytes(start, size_of::<T>());
    prefetch_bytes(start.wrapping_add(1).cast::<u8>().wrapping_sub(1), 1);
}

/// As [`prefetch`], for the first `bytes` at an address that need not be valid.
#[inline(always)]
pub fn prefetch_bytes<T>(start: *const T, bytes: usize) {
    const CACHE_LINE: usize = 64;
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        let _address = start.cast::<i8>().wrapping_add(line * CACHE_LINE);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a hint, which reads nothing and cannot fault.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
        }
    }
}
