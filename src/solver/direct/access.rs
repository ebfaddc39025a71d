//! Reading and writing one number of each lane, in the job's tables and batches.

use super::group::{BatchLane, RowLayout, Term};
use super::matrix::Column;
use crate::joint::DOF;
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{Doubles, Lanes, MAX_DOUBLES};
use crate::math::{DIM, Real};
use crate::solver::constraint::contact::ContactBatch;
use crate::solver::constraint::joint::{JointBatch, JointRow};
use crate::solver::record::{Twist, gather, scatter};

/// An entry of a table for each lane. In a table of batches, each is shifted by its lane in the batch, so that a field's
/// address is that of the lane's number. Other workers use the other lanes meanwhile, so no reference is made.
pub(super) struct Entries<'a, T> {
    table: *mut T,
    /// In units of `stride` bytes.
    offsets: &'a [u32; MAX_DOUBLES],
    stride: usize,
}

impl<T> Entries<'_, T> {
    #[inline(always)]
    pub fn at(&self, lane: usize) -> *mut T {
        self.table.wrapping_byte_add(self.offsets[lane] as usize * self.stride)
    }
}

/// Reads a field of each lane. The reads are volatile, or the compiler would use gather instructions, which are slower.
macro_rules! read {
    ($entries:expr, $($field:tt)+) => {
        Doubles::from_lanes(
            #[inline(always)]
            // SAFETY: the entries are live, and no other group is writing their lanes.
            |lane| unsafe { (&raw const (*$entries.at(lane)).$($field)+).cast::<Real>().read_volatile() } as f64,
        )
    };
}

/// Writes a field of each of the `live` lanes.
macro_rules! write_field {
    ($live:expr, $value:expr, $entries:expr, $($field:tt)+) => {{
        let values = $value.lanes();
        for lane in 0..D::WIDTH {
            if $live >> lane & 1 != 0 {
                // SAFETY: the entries are live, and their lanes are this group's own.
                unsafe { (&raw mut (*$entries.at(lane)).$($field)+).cast::<Real>().write(values[lane] as Real) };
            }
        }
    }};
}

/// Reads `N` numbers, with `$i` for their index.
macro_rules! read_array {
    ($entries:expr, $i:ident, $($field:tt)+) => {{
        let mut values = [Doubles::zero(); _];
        for $i in 0..values.len() {
            values[$i] = read!($entries, $($field)+);
        }
        values
    }};
}

#[inline(always)]
pub(super) fn in_table<T>(table: *mut T, indices: &[u32; MAX_DOUBLES]) -> Entries<'_, T> {
    Entries { table, offsets: indices, stride: size_of::<T>() }
}

/// `offsets` count `Real`s.
#[inline(always)]
pub(super) fn in_batches<T>(table: *mut T, offsets: &[u32; MAX_DOUBLES]) -> Entries<'_, T> {
    Entries { table, offsets, stride: size_of::<Real>() }
}

impl Term {
    /// Works out where its lanes are in the job's tables.
    pub fn locate<L: Lanes>(&mut self) {
        let batch_size = match self.row_layout {
            RowLayout::Joint(_) => size_of::<JointBatch<L>>(),
            RowLayout::Contact { .. } => size_of::<ContactBatch<L>>(),
        };
        let numbers = |bytes: usize| (bytes / size_of::<Real>()) as u32;
        for (index, &BatchLane { batch, first_row, lane }) in self.sources.iter().enumerate() {
            self.batch_offsets[index] = batch * numbers(batch_size) + u32::from(lane);
            self.row_offsets[index] = first_row * numbers(size_of::<JointRow<L>>()) + u32::from(lane);
        }
    }
}

#[inline(always)]
pub(super) fn read_twists<L: Lanes, D: Doubles>(
    table: *mut Twist<Real>,
    indices: &[u32; MAX_DOUBLES],
) -> Column<D> {
    let numbers = in_table(table, indices);
    let mut values = [D::zero(); DOF];
    // SAFETY: a twist begins with these numbers, and no other group is writing these bodies'.
    unsafe {
        if D::WIDTH == L::WIDTH {
            let mut sources = [table.cast_const(); MAX_WIDTH];
            for lane in 0..D::WIDTH {
                sources[lane] = numbers.at(lane);
            }
            let twists = gather::<L, _>(&sources);
            for i in 0..DOF {
                let lanes = if i < DIM { twists.linear.0[i] } else { twists.angular.0[i - DIM] };
                values[i] = D::from_lanes(
                    #[inline(always)]
                    |lane| lanes.as_slice()[lane] as f64,
                );
            }
        } else {
            for i in 0..DOF {
                values[i] = D::from_lanes(
                    #[inline(always)]
                    |lane| numbers.at(lane).cast::<Real>().add(i).read() as f64,
                );
            }
        }
    }
    values
}

#[inline(always)]
pub(super) fn write_twists<L: Lanes, D: Doubles>(
    live: u32,
    values: &Column<D>,
    table: *mut Twist<Real>,
    indices: &[u32; MAX_DOUBLES],
) {
    let mut twists = Twist::<L>::zero();
    for i in 0..DOF {
        // A residual speed shrinks with each solve, and would become subnormal and slow. This rounds it to zero.
        let lanes = ((values[i] + D::splat(1e-6)) - D::splat(1e-6)).lanes();
        let target = if i < DIM { &mut twists.linear.0[i] } else { &mut twists.angular.0[i - DIM] };
        for lane in 0..D::WIDTH {
            target.as_mut_slice()[lane] = lanes[lane] as Real;
        }
    }
    let mut sink = Twist::ZERO;
    let mut targets = [&raw mut sink; MAX_WIDTH];
    for lane in 0..D::WIDTH {
        if live >> lane & 1 != 0 {
            targets[lane] = in_table(table, indices).at(lane);
        }
    }
    // SAFETY: each target is the sink, or the twist of one of this group's own bodies.
    unsafe {
        if D::WIDTH == L::WIDTH {
            scatter::<L, _>(&twists, &targets);
        } else {
            for lane in 0..D::WIDTH {
                (*targets[lane]).linear = twists.linear.lane(lane);
                (*targets[lane]).angular = twists.angular.lane(lane);
            }
        }
    }
}

pub(super) use {read, read_array, write_field};
