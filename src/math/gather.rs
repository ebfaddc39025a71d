//! Moving the leading numbers of several values between memory and lanes, by transposing.

use super::Real;
use super::coords::Coords;
use super::lanes::{Lanes, Quad};

pub const MAX_WIDTH: usize = 8;

/// Loads the first `N` numbers, at least four, of one value into each lane.
///
/// # Safety
/// The first `L::WIDTH` pointers are valid, nothing is writing through them, and the values begin with that many `Real`s.
#[inline(always)]
pub unsafe fn gather_numbers<L: Lanes, T, const N: usize>(values: &[*const T; MAX_WIDTH]) -> Coords<L, N> {
    let mut numbers = Coords::zero();
    for quad in 0..N.div_ceil(4) {
        // The last quad overlaps the one before.
        let start = (4 * quad).min(N - 4);
        let columns = L::gather(
            #[inline(always)]
            // SAFETY: the value is valid and holds this quad.
            |lane| unsafe { &*values[lane].cast::<Real>().add(start).cast::<Quad>() },
        );
        numbers.0[start..start + 4].copy_from_slice(&columns);
    }
    numbers
}

/// The inverse of [`gather_numbers`].
///
/// # Safety
/// The first `L::WIDTH` pointers are valid, no other thread is using them, and the values begin with that many `Real`s.
#[inline(always)]
pub unsafe fn scatter_numbers<L: Lanes, T, const N: usize>(
    numbers: &Coords<L, N>,
    values: &[*mut T; MAX_WIDTH],
) {
    for quad in 0..N.div_ceil(4) {
        let start = (4 * quad).min(N - 4);
        L::scatter(
            numbers.part::<4>(start).0,
            #[inline(always)]
            // SAFETY: the value is valid and holds this quad.
            |lane, quad| unsafe { values[lane].cast::<Real>().add(start).cast::<Quad>().write(quad) },
        );
    }
}
