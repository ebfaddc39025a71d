//! Values as little-endian bytes without padding. Reading trusts nothing: no count is believed before
//! its elements have been read.

mod bulk;
#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;

use std::fmt;

use crate::arena::{Arena, Handle};
use crate::error::{self, Error, Result};
use crate::math::coords::Coords;
use crate::math::{Aabb, IVector, Pose, Real, Vector};

pub trait Codec: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(input: &mut Reader) -> Result<Self>;

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.put(&mut out);
        out
    }
}

pub struct Reader<'a> {
    rest: &'a [u8],
    /// Whether numbers must not be NaN, vectors must be finite and rotations must have unit length.
    strict: bool,
}

impl<'a> Reader<'a> {
    /// For values that a user has set or could have set, which must be valid.
    pub fn strict(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, strict: true }
    }

    /// For values that a step has computed, which may have overflowed.
    pub fn lenient(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, strict: false }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn bytes(&mut self, count: u64) -> Result<&'a [u8]> {
        let bytes = usize::try_from(count).ok().and_then(|count| self.rest.split_off(..count));
        bytes.ok_or_else(|| Error::invalid("a record", "runs past the end"))
    }

    pub fn take<T: Codec>(&mut self) -> Result<T> {
        T::take(self)
    }

    /// Reads a value that a step has computed, among others that must be valid.
    pub fn take_leniently<T: Codec>(&mut self) -> Result<T> {
        let strict = std::mem::replace(&mut self.strict, false);
        let value = self.take();
        self.strict = strict;
        value
    }

    /// Reads one value, which must use up all the bytes.
    pub fn whole<T: Codec>(mut self) -> Result<T> {
        let value = self.take()?;
        ensure(self.rest.is_empty(), "the last record", "is followed by more bytes")?;
        Ok(value)
    }

    fn check_unit(&self, length_squared: Real) -> Result<()> {
        ensure(!self.strict || is_unit(length_squared), "a rotation", "must have unit length")
    }
}

/// The tolerance allows for the rounding of many products.
pub fn is_unit(length_squared: Real) -> bool {
    (length_squared - 1.0).abs() <= 1e-3
}

pub fn ensure(holds: bool, subject: &'static str, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(subject, problem)) }
}

#[cold]
pub fn unknown(subject: &'static str, value: impl fmt::Display) -> Error {
    Error::invalid(subject, format_args!("has the unknown value {value}"))
}

/// Implements `Codec` for a struct as its fields in the order given. Every field must be listed.
macro_rules! record {
    ($name:ident { $($field:ident),+ $(,)? }) => {
        impl $crate::codec::Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::codec::Codec::put(&self.$field, out);)+
            }

            fn take(input: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                Ok(Self { $($field: input.take()?),+ })
            }
        }
    };
}

/// Implements `Codec` for an enum as a byte, followed by the variant's fields.
macro_rules! choice {
    ($name:ident { $($code:literal => $variant:ident $({ $($field:ident),+ })? $(($value:ident))?),+ $(,)? }) => {
        impl $crate::codec::Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $({ $($field),+ })? $(($value))? => {
                        out.push($code);
                        $($($crate::codec::Codec::put($field, out);)+)?
                        $($crate::codec::Codec::put($value, out);)?
                    })+
                }
            }

            fn take(input: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                match input.take::<u8>()? {
                    $($code => {
                        $($(let $field = input.take()?;)+)?
                        $(let $value = input.take()?;)?
                        Ok(Self::$variant $({ $($field),+ })? $(($value))?)
                    })+
                    code => Err($crate::codec::unknown(stringify!($name), code)),
                }
            }
        }
    };
}

/// Implements `Codec` for flags as their bits. A new flag fails to compile until `$all` includes it.
macro_rules! flags {
    ($name:ident = $all:expr) => {
        const _: () = assert!($name::all().bits() == $all);

        impl $crate::codec::Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $crate::codec::Codec::put(&self.bits(), out);
            }

            fn take(input: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                let bits = input.take()?;
                Self::from_bits(bits).ok_or_else(|| $crate::codec::unknown(stringify!($name), bits))
            }
        }
    };
}

pub(crate) use {choice, flags, record};

macro_rules! numbers {
    ($($number:ty),+ => $is_nan:expr) => {$(
        impl Codec for $number {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn take(input: &mut Reader) -> Result<Self> {
                let bytes = input.bytes(size_of::<Self>() as u64)?;
                let value = Self::from_le_bytes(bytes.try_into().expect("as many bytes as asked for"));
                let is_nan: fn(Self) -> bool = $is_nan;
                ensure(!(input.strict && is_nan(value)), "a number", "is NaN").map(|()| value)
            }
        }
    )+};
}

numbers!(u8, i8, u16, u32, i32, u64, i64 => |_| false);
numbers!(f32, f64 => Self::is_nan);
record!(Aabb { mins, maxs });

/// Encoded as a `u32`, which every count in a world fits.
impl Codec for usize {
    fn put(&self, out: &mut Vec<u8>) {
        u32::try_from(*self).expect("a count below 2^32").put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok(input.take::<u32>()? as Self)
    }
}

impl Codec for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let byte: u8 = input.take()?;
        if byte <= 1 { Ok(byte == 1) } else { Err(unknown("a boolean", byte)) }
    }
}

impl<T: Codec> Codec for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(input: &mut Reader) -> Result<Self> {
        input.take::<bool>()?.then(|| input.take()).transpose()
    }
}

impl<T: Codec> Codec for Box<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        input.take().map(Self::new)
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok((input.take()?, input.take()?))
    }
}

impl<T: Codec, const N: usize> Codec for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.put(out));
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let mut values = [const { None }; N];
        for value in &mut values {
            *value = Some(input.take()?);
        }
        Ok(values.map(|value| value.expect("just read")))
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    /// Each element takes a byte or more, so a corrupt count fails when the input runs out.
    fn take(input: &mut Reader) -> Result<Self> {
        let mut values = Vec::new();
        for _ in 0..input.take::<u32>()? {
            values.push(input.take()?);
        }
        Ok(values)
    }
}

impl<T> Codec for Handle<T> {
    fn put(&self, out: &mut Vec<u8>) {
        [self.slot, self.generation].put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok(Self::new(input.take()?, input.take()?))
    }
}

impl<T: Codec> Codec for Arena<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.slot_count().put(out);
        for slot in 0..self.slot_count() as u32 {
            (self.handle(slot).generation, self.at(slot).is_some()).put(out);
            self.at(slot).into_iter().for_each(|value| value.put(out));
        }
        self.free_slots().to_vec().put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let (slots, free) = input.take()?;
        Self::from_slots(slots, free)
            .ok_or_else(|| Error::invalid("a table", "disagrees with its free slots"))
    }
}

impl<const N: usize> Codec for Coords<Real, N> {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        input.take().map(Self)
    }
}

impl Codec for Vector {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_array().put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let vector = Self::from_array(input.take()?);
        if input.strict { error::finite_vector("a vector", vector) } else { Ok(vector) }
    }
}

impl Codec for IVector {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_array().map(|coordinate| coordinate as i32).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok(Self::from_array(input.take::<[i32; _]>()?.map(|coordinate| coordinate as _)))
    }
}

impl Codec for Pose {
    fn put(&self, out: &mut Vec<u8>) {
        (self.translation, self.rotation).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        Ok(Self::from_parts(input.take()?, input.take()?))
    }
}
