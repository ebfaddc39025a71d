//! Reading and writing one number of each lane, in the job's tables and batches.

use super::group::{BatchLane, Term};
use super::matrix::Column;
use crate::joint::DOF;
use crate::math::Real;
use crate::math::lanes::{Doubles, MAX_DOUBLES};
use crate::solver::record::Twist;

/// One pointer for each lane. Those into batches are shifted by the batch's lane, so that a field's address is that
/// of the lane's number. Other workers use the other lanes meanwhile, so no reference is made.
pub(super) type Pointers<T> = [*mut T; MAX_DOUBLES];

/// Reads a field of each lane.
macro_rules! read {
    ($pointers:expr, $($field:tt)+) => {
        Doubles::from_lanes(
            #[inline(always)]
            // SAFETY: the pointers lead to live entries, whose lanes no other group is writing.
            |lane| unsafe { (&raw const (*$pointers[lane]).$($field)+).cast::<Real>().read() } as f64,
        )
    };
}

/// Writes a field of each of the `live` lanes.
macro_rules! write_field {
    ($live:expr, $value:expr, $pointers:expr, $($field:tt)+) => {{
        let values = $value.lanes();
        for lane in 0..MAX_DOUBLES {
            if $live >> lane & 1 != 0 {
                // SAFETY: the pointers lead to live entries, whose lanes are this group's own.
                unsafe { (&raw mut (*$pointers[lane]).$($field)+).cast::<Real>().write(values[lane] as Real) };
            }
        }
    }};
}

/// Reads `N` numbers, with `$i` for their index.
macro_rules! read_array {
    ($pointers:expr, $i:ident, $($field:tt)+) => {{
        let mut values = [Doubles::zero(); _];
        for $i in 0..values.len() {
            values[$i] = read!($pointers, $($field)+);
        }
        values
    }};
}

#[inline(always)]
pub(super) fn in_table<T>(table: *mut T, indices: &[u32; MAX_DOUBLES]) -> Pointers<T> {
    let mut pointers = [table; MAX_DOUBLES];
    for lane in 0..MAX_DOUBLES {
        pointers[lane] = table.wrapping_add(indices[lane] as usize);
    }
    pointers
}

#[inline(always)]
pub(super) fn in_batches<T>(table: *mut T, term: &Term, index: impl Fn(&BatchLane) -> usize) -> Pointers<T> {
    let mut pointers = [table; MAX_DOUBLES];
    for (pointer, source) in pointers.iter_mut().zip(&term.sources) {
        *pointer =
            table.wrapping_add(index(source)).wrapping_byte_add(source.lane as usize * size_of::<Real>());
    }
    pointers
}

#[inline(always)]
pub(super) fn read_twists<D: Doubles>(table: *mut Twist<Real>, indices: &[u32; MAX_DOUBLES]) -> Column<D> {
    let numbers = in_table(table, indices);
    let mut values = [D::zero(); DOF];
    for i in 0..DOF {
        // SAFETY: a twist begins with these numbers, and no other group is writing this body's.
        values[i] = D::from_lanes(
            #[inline(always)]
            |lane| unsafe { numbers[lane].cast::<Real>().add(i).read() } as f64,
        );
    }
    values
}

#[inline(always)]
pub(super) fn write_twists<D: Doubles>(
    live: u32,
    values: &Column<D>,
    table: *mut Twist<Real>,
    indices: &[u32; MAX_DOUBLES],
) {
    let mut numbers = [[0.0; MAX_DOUBLES]; DOF];
    for i in 0..DOF {
        // A residual speed shrinks with each solve, and would become subnormal and slow. This rounds it to zero.
        let lanes = ((values[i] + D::splat(1e-6)) - D::splat(1e-6)).lanes();
        for lane in 0..MAX_DOUBLES {
            numbers[i][lane] = lanes[lane] as Real;
        }
    }
    for lane in 0..D::WIDTH {
        if live >> lane & 1 == 0 {
            continue;
        }
        for i in 0..DOF {
            // SAFETY: a twist begins with these numbers, and the body is this group's own.
            unsafe { table.add(indices[lane] as usize).cast::<Real>().add(i).write(numbers[i][lane]) };
        }
    }
}

pub(super) use {read, read_array, write_field};
