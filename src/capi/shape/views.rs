//! Copies C's borrowed arrays into the engine's types.

use crate::capi::prelude::*;
use crate::math::Vector;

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
                Ok(unsafe { slice(argument, self.data, self.count) }?.iter().map($convert).collect())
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
