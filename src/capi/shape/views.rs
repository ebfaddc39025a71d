//! Copies C's borrowed arrays into the engine's types.

use crate::capi::base::check::array;
use crate::capi::prelude::*;
use crate::math::Vector;
use crate::memory;
use crate::shape::MAX_ELEMENTS;

/// Refuses too long an array before any of it is read or copied.
///
/// # Safety
/// As `slice`.
pub(super) unsafe fn elements<'a, T>(
    argument: &'static str,
    data: *const T,
    count: usize,
) -> Result<&'a [T]> {
    array(argument, data, count)?;
    if count > MAX_ELEMENTS {
        return Err(Error::invalid(
            argument,
            format_args!("must have a count of at most {MAX_ELEMENTS}, got {count}"),
        ));
    }
    // SAFETY: the caller's promise.
    unsafe { slice(argument, data, count) }
}

/// A borrowed array that a shape is made from.
pub(super) trait View: Copy {
    type Element;

    /// # Safety
    /// If its pointer is neither NULL nor misaligned, the view points to as many elements as it says.
    unsafe fn copied(self, argument: &'static str) -> Result<Vec<Self::Element>>;
}

macro_rules! views {
    ($($view:ty => $element:ty, $convert:expr;)+) => {$(
        impl View for $view {
            type Element = $element;

            unsafe fn copied(self, argument: &'static str) -> Result<Vec<$element>> {
                // SAFETY: the caller's promise.
                let elements = unsafe { elements(argument, self.data, self.count) }?;
                memory::admit(size_of_val(elements))?;
                Ok(elements.iter().map($convert).collect())
            }
        }
    )+};
}

views! {
    RxVectorView => Vector, |&vector| vector.into();
    RxEdgeView => [u32; 2], |edge| [edge.a, edge.b];
    RxTriangleView => [u32; 3], |triangle| [triangle.a, triangle.b, triangle.c];
}

/// # Safety
/// As `View::copied`, for both.
pub(super) unsafe fn indexed<V: View>(
    vertices: RxVectorView,
    indices: V,
) -> Result<(Vec<Vector>, Vec<V::Element>)> {
    // SAFETY: the caller's promise.
    unsafe { Ok((vertices.copied("vertices")?, indices.copied("indices")?)) }
}
