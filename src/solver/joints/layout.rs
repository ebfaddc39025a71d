//! Colouring a job's joints, and cutting the colours into batches of joints with the same equations.

use super::geometry::driven;
use crate::joint::{Axes, JointId};
use crate::solver::schedule::{COLOURS, OVERFLOW, Schedule};

/// One lane of a batch.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Seat {
    pub id: JointId,
    /// In the group's numbering.
    pub bodies: [u32; 2],
    pub axes: Axes,
    pub dynamic: [bool; 2],
    /// Whether it is to be a branch of a tree, if it closes no loop.
    pub is_direct: bool,
    /// Whether it has locked axes, and no wish for them to spring.
    pub is_rigid: bool,
}

#[derive(Default)]
pub(in crate::solver) struct JointLayout {
    /// In the order of the ties.
    pub unsorted: Vec<Seat>,
    /// By colour, then by axes.
    seats: Vec<Seat>,
    pub schedule: Schedule,
    /// By batch, and once more for the end: where its drives begin.
    drive_starts: Vec<u32>,
    colours: Vec<u8>,
}

impl JointLayout {
    /// `colours_used` has a zero for each jointed body.
    pub fn arrange(&mut self, colours_used: &mut [u64], width: usize, least_shared: usize) {
        self.schedule.clear();
        self.drive_starts.clear();
        if self.unsorted.is_empty() {
            return;
        }
        let mut cursors = [0u32; COLOURS];
        self.colours.clear();
        for seat in &self.unsorted {
            let used =
                |side: usize| if seat.dynamic[side] { colours_used[seat.bodies[side] as usize] } else { 0 };
            let colour = (used(0) | used(1)).trailing_ones().min(OVERFLOW);
            seat.bodies.iter().for_each(|&body| colours_used[body as usize] |= 1 << colour);
            self.colours.push(colour as u8);
            cursors[colour as usize] += 1;
        }
        let mut start = 0;
        for cursor in &mut cursors {
            start += std::mem::replace(cursor, start);
        }
        self.seats.clone_from(&self.unsorted);
        for (seat, &colour) in self.unsorted.iter().zip(&self.colours) {
            self.seats[cursors[colour as usize] as usize] = *seat;
            cursors[colour as usize] += 1;
        }

        let mut start = 0;
        for (colour, end) in (0..).zip(cursors) {
            let seats = &mut self.seats[start as usize..end as usize];
            // Only in the overflow does the order matter.
            if colour != OVERFLOW && seats.windows(2).any(|pair| pair[0].axes != pair[1].axes) {
                seats.sort_unstable_by_key(|seat| seat.axes);
            }
            let runs = seats.chunk_by(|a, b| a.axes == b.axes).map(|run| {
                start += run.len() as u32;
                start - run.len() as u32..start
            });
            self.schedule.add_colour(colour, runs, width, least_shared);
        }
        let mut drives = 0;
        self.drive_starts.push(0);
        for batch in &self.schedule.batches {
            drives += driven(self.seats[batch.start as usize].axes).count() as u32;
            self.drive_starts.push(drives);
        }
    }

    #[inline]
    pub fn seats(&self, batch: usize) -> &[Seat] {
        &self.seats[self.schedule.lanes(batch)]
    }

    #[inline]
    pub fn drives(&self, batch: usize) -> std::ops::Range<usize> {
        self.drive_starts[batch] as usize..self.drive_starts[batch + 1] as usize
    }

    pub fn drive_count(&self) -> usize {
        self.drive_starts.last().map_or(0, |&end| end as usize)
    }
}
