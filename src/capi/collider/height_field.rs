//! Reading and editing a collider's height field.

use crate::capi::base::check::length;
use crate::capi::prelude::*;
use crate::memory;
use crate::shape::GridRect;

/// A rectangle of a height field's heights, or of the cells between them. Its values are listed column by
/// column, as a new field's are. In 3D rows follow Z and columns X. In 2D rows follow X, and the only column is 0.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxHeightfieldRect {
    /// The first row.
    pub row: usize,
    /// The first column.
    pub column: usize,
    /// How many rows.
    pub rows: usize,
    /// How many columns.
    pub columns: usize,
}

impl From<RxHeightfieldRect> for GridRect {
    fn from(RxHeightfieldRect { row, column, rows, columns }: RxHeightfieldRect) -> Self {
        Self { row, column, rows, columns }
    }
}

c_functions!(
    /// The rectangle of all its heights, which is empty unless its shape is a height field. There is one row
    /// of cells fewer, and in 3D one column fewer.
    fn Collider_HeightfieldRect(handle: RxColliderHandle) -> RxHeightfieldRect {
        look(handle, |scope| {
            let field = scope.collider(handle)?.shape.as_height_field();
            let (rows, columns) = field.map_or((0, 0), |field| (field.rows(), field.columns()));
            Ok(RxHeightfieldRect { row: 0, column: 0, rows, columns })
        })
    }

    /// Replaces a rectangle of heights, for this collider alone. The bodies there wake, and those that the
    /// ground rises into are put on top of it at once. RX_INVALID_ARGUMENT if the shape is not a height field.
    fn Collider_SetHeightfieldHeights(
        handle: RxColliderHandle,
        rect: RxHeightfieldRect,
        heights: RxRealView,
    ) -> RxStatus {
        // SAFETY: C passes views that are true.
        let heights = unsafe { slice("heights", heights.data, heights.count) }?;
        write(handle, |world| world.set_heights(handle.local(), rect.into(), heights))
    }

    /// Lists a rectangle of heights. RX_INVALID_ARGUMENT if the shape is not a height field.
    fn Collider_HeightfieldHeights(
        handle: RxColliderHandle,
        rect: RxHeightfieldRect,
        buffer: *mut RxReal,
        capacity: usize,
    ) -> Count {
        // SAFETY: C promises that the buffer has this capacity.
        let (output, rect) = (unsafe { Output::new("buffer", buffer, capacity) }?, GridRect::from(rect));
        look(handle, |scope| {
            let heights = scope.collider(handle)?.shape.expect_height_field()?.heights_in(rect)?;
            Ok(output.fill_counted(rect.count(), heights))
        })
    }

    /// Says which cells of a rectangle are holes, for this collider alone. A hole has no surface, and the other
    /// parts keep their numbers. The bodies there wake. RX_INVALID_ARGUMENT if the shape is not a height field.
    fn Collider_SetHeightfieldHoles(
        handle: RxColliderHandle,
        rect: RxHeightfieldRect,
        holes: *const RxBool,
        count: usize,
    ) -> RxStatus {
        length("count", holes, count)?;
        // SAFETY: C promises that the array is as long as it says.
        let holes = unsafe { slice("holes", holes, count) }?;
        write(handle, |world| {
            world
                .objects()
                .collider(handle.local())?
                .shape
                .expect_height_field()?
                .check_holes(rect.into(), count)?;
            memory::admit_each(count, 2)?;
            let holes: Vec<_> = holes.iter().map(|hole| hole.checked("holes")).collect::<Result<_>>()?;
            world.set_holes(handle.local(), rect.into(), &holes)
        })
    }

    /// Lists whether each cell of a rectangle is a hole. RX_INVALID_ARGUMENT if the shape is not a height field.
    fn Collider_HeightfieldHoles(
        handle: RxColliderHandle,
        rect: RxHeightfieldRect,
        buffer: *mut RxBool,
        capacity: usize,
    ) -> Count {
        // SAFETY: C promises that the buffer has this capacity.
        let (output, rect) = (unsafe { Output::new("buffer", buffer, capacity) }?, GridRect::from(rect));
        look(handle, |scope| {
            let holes = scope.collider(handle)?.shape.expect_height_field()?.holes_in(rect)?;
            Ok(output.fill_counted(rect.count(), holes.map(RxBool::from)))
        })
    }
);
