//! Checks on what only C can get wrong: pointers, counts, booleans, enumerations and flag bits.

use bitflags::Flags;

use crate::error::{Error, ErrorKind, Result};

/// 0 or 1. Anything else is RX_INVALID_ARGUMENT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct RxBool(pub u32);

impl RxBool {
    #[inline]
    pub fn checked(self, argument: &'static str) -> Result<bool> {
        match self.0 {
            0 | 1 => Ok(self.0 == 1),
            other => Err(Error::invalid(argument, format_args!("must be 0 or 1, got {other}"))),
        }
    }
}

impl From<bool> for RxBool {
    #[inline]
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// The meaning of a C enumeration whose values count from 0 through `meanings`.
#[inline]
pub fn choice<T: Copy>(argument: &'static str, value: u32, meanings: &[T]) -> Result<T> {
    meanings.get(value as usize).copied().ok_or_else(|| {
        Error::invalid(argument, format_args!("must be from 0 to {}, got {value}", meanings.len() - 1))
    })
}

#[inline]
pub fn flags<F: Flags<Bits: TryFrom<u32> + Into<u32>>>(
    argument: &'static str,
    bits: impl Into<u32>,
) -> Result<F> {
    let bits = bits.into();
    F::Bits::try_from(bits).ok().and_then(F::from_bits).ok_or_else(|| {
        Error::invalid(argument, format_args!("has unknown bits {:#x}", bits & !F::all().bits().into()))
    })
}

/// Checks that `count` values could lie at `data`.
#[inline]
pub fn array<T>(argument: &'static str, data: *const T, count: usize) -> Result<()> {
    if data.is_null() && count != 0 {
        Err(Error::new(ErrorKind::NullPointer, argument, "is null"))
    } else if !data.is_aligned() {
        Err(Error::invalid(argument, format_args!("is misaligned: it needs {} bytes", align_of::<T>())))
    } else if count > max_count::<T>() {
        Err(Error::invalid(argument, format_args!("has a count ({count}) that is more than memory can hold")))
    } else {
        Ok(())
    }
}

const fn max_count<T>() -> usize {
    isize::MAX as usize / size_of::<T>()
}

/// Call before `array` when the length argument is not named `count`, so that the error names it.
#[inline]
pub fn length<T>(argument: &'static str, data: *const T, count: usize) -> Result<()> {
    if count > max_count::<T>() && !data.is_null() {
        return Err(Error::invalid(argument, format_args!("is more than memory can hold, got {count}")));
    }
    Ok(())
}

/// # Safety
/// If it is not NULL or misaligned, `data` points to `count` values that stay as they are for `'a`.
#[inline]
pub unsafe fn slice<'a, T>(argument: &'static str, data: *const T, count: usize) -> Result<&'a [T]> {
    array(argument, data, count)?;
    // SAFETY: what `array` cannot check, the caller promises.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data, count) } })
}

/// # Safety
/// As `slice`, for one value.
#[inline]
pub unsafe fn required<'a, T>(argument: &'static str, pointer: *const T) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    Ok(&unsafe { slice(argument, pointer, 1) }?[0])
}

/// # Safety
/// As `slice`, for one value.
#[inline]
pub unsafe fn optional<'a, T>(argument: &'static str, pointer: *const T) -> Result<Option<&'a T>> {
    // SAFETY: the caller's promise.
    Ok(unsafe { slice(argument, pointer, usize::from(!pointer.is_null())) }?.first())
}
