//! The total mass of very many colliders, kept so that changing one does not mean summing the rest again.
//!
//! Moments about the body's origin add up. The sums are exact, so they depend only on which colliders there are, and a
//! world that is read from a snapshot has the same bits as the one that was edited.

use std::array;
use std::collections::BTreeMap;

use crate::math::{MOMENTS, MassProperties, mass_from_moments, moments_of};

/// How many 32-bit digits it takes to cover every finite `f64`.
const DIGITS: usize = 66;
/// The binary exponent of the lowest bit of the first digit.
const LOWEST_EXPONENT: i32 = -1075;

/// A sum of floats in fixed point. Carries are never propagated: each digit has room for 2³¹ terms.
#[derive(Clone)]
struct ExactSum([i64; DIGITS]);

impl ExactSum {
    fn add(&mut self, term: f64) {
        let (bits, sign) = (term.to_bits(), if term < 0.0 { -1 } else { 1 });
        let exponent = (bits >> 52 & 0x7ff) as usize;
        let mantissa =
            u128::from(bits & ((1 << 52) - 1) | u64::from(exponent > 0) << 52) << (exponent.max(1) % 32);
        for (i, digit) in self.0[exponent / 32..][..3].iter_mut().enumerate() {
            *digit += sign * i64::from((mantissa >> (32 * i)) as u32);
        }
    }

    fn value(&self) -> f64 {
        let digits = (0..).zip(&self.0).filter(|(_, digit)| **digit != 0);
        digits.map(|(place, &digit)| libm::ldexp(digit as f64, 32 * place + LOWEST_EXPONENT)).sum::<f64>()
            + 0.0
    }
}

#[derive(Clone)]
pub(crate) struct MassSum {
    /// By collider slot: the moments that were last added for it.
    shares: BTreeMap<u32, [[f64; MOMENTS]; 2]>,
    sums: [[ExactSum; MOMENTS]; 2],
    /// Whether the sum has changed since the body's reach was last computed.
    pub is_edited: bool,
}

impl Default for MassSum {
    fn default() -> Self {
        let sums = array::from_fn(|_| array::from_fn(|_| ExactSum([0; DIGITS])));
        Self { shares: BTreeMap::new(), sums, is_edited: true }
    }
}

impl MassSum {
    /// Replaces a collider's shares of [`Self::total`] and [`Self::total_of_massless`].
    pub fn set(&mut self, collider: u32, shares: Option<[MassProperties; 2]>) {
        let new = shares.map(|shares| shares.each_ref().map(moments_of));
        let old = match new {
            Some(new) => self.shares.insert(collider, new),
            None => self.shares.remove(&collider),
        };
        for (sign, moments) in [(-1.0, old), (1.0, new)] {
            let terms = moments.iter().flat_map(|moments| moments.as_flattened());
            self.sums.as_flattened_mut().iter_mut().zip(terms).for_each(|(sum, term)| sum.add(sign * term));
        }
        self.is_edited = true;
    }

    pub fn total(&self) -> MassProperties {
        mass_from_moments(self.sums[0].each_ref().map(ExactSum::value))
    }

    /// The total over the massless colliders' shapes, at unit density.
    pub fn total_of_massless(&self) -> MassProperties {
        mass_from_moments(self.sums[1].each_ref().map(ExactSum::value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_that_is_taken_back_leaves_no_trace() {
        let mut sum = ExactSum([0; DIGITS]);
        [1.0e300, 0.25, -3.0, 5.0e-324, -1.0e300, -5.0e-324].into_iter().for_each(|term| sum.add(term));
        assert_eq!(sum.value(), -2.75);
    }
}
