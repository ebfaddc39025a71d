//! Output buffers, which are filled completely or not touched at all.

use super::check;
use super::report::{Reply, RxStatus};
use crate::error::{Error, ErrorKind, Result};

/// The `size_t` that a function with an output buffer returns.
#[repr(transparent)]
pub struct Count(usize);

/// How many results there are, and whether the caller got what it asked for.
pub struct Listed {
    count: usize,
    overflowed_capacity: Option<usize>,
}

impl Reply for Count {
    type Outcome = Listed;

    #[inline]
    fn from_outcome(Listed { count, overflowed_capacity }: Listed) -> (Self, Option<Error>) {
        let too_small = |capacity| {
            let problem = format_args!("is too small: it is {capacity}, and there are {count} results");
            Error::new(ErrorKind::BufferTooSmall, "capacity", problem)
        };
        (Self(count), overflowed_capacity.map(too_small))
    }

    fn from_failure(_: RxStatus) -> Self {
        Self(0)
    }
}

/// A caller's buffer. NULL with a capacity of 0 asks only for the count.
pub struct Output<T> {
    data: *mut T,
    capacity: usize,
}

impl<T> Output<T> {
    /// # Safety
    /// If it is not NULL or misaligned, `data` has room for `capacity` values while the `Output` lives.
    #[inline]
    pub unsafe fn new(argument: &'static str, data: *mut T, capacity: usize) -> Result<Self> {
        check::length("capacity", data, capacity)?;
        check::array(argument, data, capacity)?;
        Ok(Self { data, capacity })
    }

    /// Goes through `items` twice, to count them first.
    #[inline]
    pub fn fill(self, items: impl Iterator<Item = T> + Clone) -> Listed {
        self.fill_counted(items.clone().count(), items)
    }

    /// For when it is known that `items` will give `count` values.
    #[inline]
    pub fn fill_counted(self, count: usize, items: impl Iterator<Item = T>) -> Listed {
        let wanted = !self.data.is_null();
        if wanted && count <= self.capacity {
            for (at, item) in items.take(count).enumerate() {
                // SAFETY: `at` is below the capacity that the caller of `new` vouched for.
                unsafe { self.data.add(at).write(item) };
            }
        }
        Listed { count, overflowed_capacity: (wanted && count > self.capacity).then_some(self.capacity) }
    }
}
