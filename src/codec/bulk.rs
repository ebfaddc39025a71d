//! Long arrays of plain values. They have the bytes of a `Vec`, and are read in one pass into one allocation.

use std::sync::Arc;

use super::{Codec, Reader, ensure};
use crate::error::Result;
use crate::math::{DIM, Real, Vector};

pub trait Plain: Codec + Copy {
    const SIZE: usize;

    /// From exactly `SIZE` bytes.
    fn decode(bytes: &[u8]) -> Self;
    fn is_valid(&self) -> bool;
}

impl<const N: usize> Plain for [u32; N] {
    const SIZE: usize = size_of::<Self>();

    #[inline(always)]
    fn decode(bytes: &[u8]) -> Self {
        let mut values = [0; N];
        for (i, value) in values.iter_mut().enumerate() {
            *value = u32::from_le_bytes(bytes.as_chunks().0[i]);
        }
        values
    }

    fn is_valid(&self) -> bool {
        true
    }
}

impl Plain for Vector {
    const SIZE: usize = DIM * size_of::<Real>();

    #[inline(always)]
    fn decode(bytes: &[u8]) -> Self {
        let mut values = [0.0; DIM];
        for (i, value) in values.iter_mut().enumerate() {
            *value = Real::from_le_bytes(bytes.as_chunks().0[i]);
        }
        Self::from_array(values)
    }

    fn is_valid(&self) -> bool {
        self.is_finite()
    }
}

impl<T: Plain> Codec for Arc<[T]> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        out.reserve(self.len() * T::SIZE);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let count = u64::from(input.take::<u32>()?);
        let values: Self =
            input.bytes(count * T::SIZE as u64)?.chunks_exact(T::SIZE).map(T::decode).collect();
        ensure(!input.strict || values.iter().all(T::is_valid), "a vector", "must be finite").map(|()| values)
    }
}
