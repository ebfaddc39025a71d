//! Colouring a job's joints, and cutting the colours into batches of joints with the same equations.
//!
//! Joints seldom change, so a job with the same ties as the last one takes over its layout.

use std::ops::Range;

use super::geometry::driven;
use super::{PIN, is_stiff};
use crate::arena::NO_SLOT;
use crate::joint::{Axes, JointId, Tie};
use crate::solver::Shared;
use crate::solver::colouring::{Roll, WORLD};
use crate::solver::contacts::Tuning;
use crate::solver::plan::Work;
use crate::solver::schedule::{COLOURS, OVERFLOW, Schedule};
use crate::solver::trees::Choice;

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

/// Where a batch is kept.
#[derive(Clone)]
pub(in crate::solver) enum Place {
    Pin(usize),
    General { batch: usize, drives: Range<usize> },
}

/// How long the tables are that places lie in.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Counts {
    pub pins: usize,
    pub general: usize,
    pub drives: usize,
}

#[derive(Default)]
pub(in crate::solver) struct JointLayout {
    /// The bodies that have joints are numbered first, and end here.
    pub bodies: usize,
    pub schedule: Schedule,
    /// By batch.
    pub places: Vec<Place>,
    pub counts: Counts,
    /// In the order of the ties.
    unsorted: Vec<Seat>,
    /// By colour, then by axes.
    seats: Vec<Seat>,
    colours: Vec<u8>,
    choice: Choice,
    /// Whether `unsorted` has all the last job's joints, none of them direct.
    is_intact: bool,
    /// The width and least shared colour that `unsorted` was arranged for, if it was.
    arranged_for: Option<(usize, usize)>,
}

fn is_rigid(tie: &Tie, tuning: &Tuning) -> bool {
    tie.id.is_link() || tie.axes.locked != 0 && is_stiff(tie.frequency, tuning)
}

impl JointLayout {
    /// Begins the job's roll with its jointed bodies. Returns whether any joint is to be solved directly.
    ///
    /// # Safety
    /// The job is about to run.
    pub unsafe fn collect(&mut self, shared: &Shared, work: &Work, roll: &mut Roll, tuning: &Tuning) -> bool {
        let mut has_links = false;
        if self.is_intact && self.matches(work, roll, tuning) {
            roll.keep(self.bodies, shared.bodies.len());
        } else {
            roll.keep(0, shared.bodies.len());
            self.unsorted.clear();
            self.unsorted.extend(work.ties().flatten().map(|tie| {
                has_links |= tie.id.is_link();
                Seat {
                    id: tie.id,
                    bodies: tie.bodies.map(|slot| if slot == NO_SLOT { WORLD } else { roll.number(slot) }),
                    axes: tie.axes,
                    dynamic: tie.dynamic,
                    is_direct: tie.id.is_link(),
                    is_rigid: is_rigid(tie, tuning),
                }
            }));
            (self.bodies, self.is_intact, self.arranged_for) = (roll.slots.len(), true, None);
            self.choice.survey(self.bodies, &self.unsorted);
        }
        // SAFETY: passed on to the caller.
        let is_strained = unsafe { self.choice.mark(shared, &roll.slots, &mut self.unsorted, tuning) };
        has_links || is_strained
    }

    /// Whether collecting this job's joints would give the seats and numbers that are there.
    fn matches(&self, work: &Work, roll: &Roll, tuning: &Tuning) -> bool {
        let mut rest = self.unsorted.as_slice();
        let is_same = |(tie, seat): (&Tie, &Seat)| {
            (seat.id, seat.axes, seat.dynamic, seat.is_rigid)
                == (tie.id, tie.axes, tie.dynamic, is_rigid(tie, tuning))
                && seat.bodies.map(|number| roll.slots[number as usize]) == tie.bodies
        };
        work.ties()
            .all(|ties| rest.split_off(..ties.len()).is_some_and(|seats| ties.iter().zip(seats).all(is_same)))
            && rest.is_empty()
    }

    /// For the trees to take theirs from.
    pub fn lend_seats(&mut self) -> &mut Vec<Seat> {
        (self.is_intact, self.arranged_for) = (false, None);
        &mut self.unsorted
    }

    /// `colours_used` is scratch.
    pub fn arrange(&mut self, colours_used: &mut Vec<u64>, width: usize, least_shared: usize) {
        if self.arranged_for.replace((width, least_shared)) == Some((width, least_shared)) {
            return;
        }
        self.schedule.clear();
        self.places.clear();
        self.counts = Counts::default();
        if self.unsorted.is_empty() {
            return;
        }
        colours_used.clear();
        colours_used.resize(self.bodies, 0);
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
        let Counts { pins, general, drives } = &mut self.counts;
        self.places.extend(self.schedule.batches.iter().map(|batch| {
            let axes = self.seats[batch.start as usize].axes;
            if axes == PIN {
                *pins += 1;
                return Place::Pin(*pins - 1);
            }
            let start = *drives;
            (*general, *drives) = (*general + 1, start + driven(axes).count());
            Place::General { batch: *general - 1, drives: start..*drives }
        }));
    }

    #[inline]
    pub fn seats(&self, batch: usize) -> &[Seat] {
        &self.seats[self.schedule.lanes(batch)]
    }
}
