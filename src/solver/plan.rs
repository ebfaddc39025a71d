//! Dealing islands out into jobs.
//!
//! Small islands are bundled into jobs that fit a core's cache, and one worker takes a job through all its
//! substeps. A job too large to balance that way is solved by all workers together. Islands do not affect
//! each other, so how they are bundled does not affect the result.

use std::ops::Range;

use super::Problem;
use crate::arena::{SlotSet, grown_to};
use crate::contact::Touch;
use crate::joint::Tie;

/// Touches and ties in a bundle: about 300 kB of constraints in 3D.
const BUNDLE: usize = 512;
/// Below this many touches, handing a job to another thread costs more than it saves.
const LEAST_BUNDLE: usize = 128;
/// Below this many touches, the waits between colours cost more than sharing a job saves.
pub(super) const LEAST_SHARED: usize = 512;

/// Substeps and biased passes on top of the world's.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Extra {
    pub substeps: u16,
    pub passes: u16,
}

#[derive(Clone)]
pub(super) struct Job {
    /// Into `Plan::order`.
    touches: Range<usize>,
    /// Into `Plan::tie_order`.
    ties: Range<usize>,
    extra: Extra,
}

impl Job {
    fn len(&self) -> usize {
        self.touches.len() + self.ties.len()
    }
}

pub(super) struct Work<'a> {
    all: &'a [Touch],
    order: &'a [u32],
    all_ties: &'a [Tie],
    tie_order: &'a [u32],
    pub extra: Extra,
}

impl Work<'_> {
    pub fn len(&self) -> usize {
        self.order.len() + self.tie_order.len()
    }

    /// Whether it is one island too large for any bundle, which does not depend on the count of threads.
    pub fn is_crowd(&self) -> bool {
        self.len() > BUNDLE
    }

    pub fn touch_count(&self) -> usize {
        self.order.len()
    }

    pub fn ties(&self) -> impl Iterator<Item = &Tie> {
        self.tie_order.iter().map(|&place| &self.all_ties[place as usize])
    }

    pub fn touch(&self, place: usize) -> &Touch {
        &self.all[self.order[place] as usize]
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    touches: u32,
    /// Where its next touch goes in `Plan::order`.
    cursor: u32,
    ties: u32,
    tie_cursor: u32,
    extra: Extra,
}

#[derive(Default)]
pub(super) struct Plan {
    islands: SlotSet,
    /// By island.
    tallies: Vec<Tally>,
    /// By body slot: the last round in which it had a touch or a tie.
    constrained_in: Vec<u32>,
    round: u32,
    /// Places in the list of touches, island by island and otherwise in order.
    order: Vec<u32>,
    tie_order: Vec<u32>,
    small: Vec<Job>,
    large: Vec<Job>,
}

impl Plan {
    pub fn make(&mut self, problem: &Problem, threads: usize) {
        self.tally(problem);
        self.deal(problem.touches.len() + problem.ties.len(), threads);
        self.order.resize(problem.touches.len(), 0);
        for (place, touch) in (0..).zip(problem.touches) {
            let tally = &mut self.tallies[problem.islands.island_of(touch.dynamic_body()) as usize];
            self.order[tally.cursor as usize] = place;
            tally.cursor += 1;
        }
        self.tie_order.resize(problem.ties.len(), 0);
        for (place, tie) in (0..).zip(problem.ties) {
            let tally = &mut self.tallies[problem.islands.island_of(tie.dynamic_body()) as usize];
            self.tie_order[tally.tie_cursor as usize] = place;
            tally.tie_cursor += 1;
        }
    }

    /// Notes a constraint on these bodies, and returns the tally of their island.
    #[inline(always)]
    fn note(&mut self, island: u32, bodies: [u32; 2], dynamic: [bool; 2]) -> &mut Tally {
        if self.islands.insert(island) {
            *grown_to(&mut self.tallies, island, Tally::default()) = Tally::default();
        }
        for side in (0..2).filter(|&side| dynamic[side]) {
            self.constrained_in[bodies[side] as usize] = self.round;
        }
        &mut self.tallies[island as usize]
    }

    fn tally(&mut self, problem: &Problem) {
        self.round = self.round.checked_add(1).unwrap_or_else(|| {
            self.constrained_in.clear();
            1
        });
        self.constrained_in.resize(problem.objects.bodies.slot_count(), 0);
        self.islands.clear();
        for touch in problem.touches {
            let island = problem.islands.island_of(touch.dynamic_body());
            self.note(island, touch.bodies, touch.body_types.map(|body_type| body_type.is_dynamic()))
                .touches += 1;
        }
        for tie in problem.ties {
            self.note(problem.islands.island_of(tie.dynamic_body()), tie.bodies, tie.dynamic).ties += 1;
        }
        for &slot in problem.demanding.iter() {
            let island = problem.islands.island_of(slot);
            if self.islands.contains(island) {
                let (body, extra) = (&problem.objects.bodies[slot], &mut self.tallies[island as usize].extra);
                extra.substeps = extra.substeps.max(body.additional_solver_iterations);
                extra.passes = extra.passes.max(body.additional_pgs_iterations);
            }
        }
    }

    fn deal(&mut self, total: usize, threads: usize) {
        self.small.clear();
        self.large.clear();
        let bundle = if threads > 1 { (total / (4 * threads)).clamp(LEAST_BUNDLE, BUNDLE) } else { BUNDLE };
        let (mut end, mut ties_end) = (0, 0);
        for &island in self.islands.iter() {
            let tally = &mut self.tallies[island as usize];
            let (start, ties_start) = (end, ties_end);
            (tally.cursor, tally.tie_cursor) = (start as u32, ties_start as u32);
            (end, ties_end) = (end + tally.touches as usize, ties_end + tally.ties as usize);
            let job = Job { touches: start..end, ties: ties_start..ties_end, extra: tally.extra };
            let len = job.len();
            match self.small.last_mut() {
                _ if threads > 1 && len >= LEAST_SHARED && len * 4 * threads > total => self.large.push(job),
                Some(last)
                    if (last.touches.end, last.ties.end) == (start, ties_start)
                        && last.extra == job.extra
                        && last.len() + len <= bundle =>
                {
                    (last.touches.end, last.ties.end) = (end, ties_end);
                }
                _ => self.small.push(job),
            }
        }
    }

    pub fn small_jobs(&self) -> &[Job] {
        &self.small
    }

    pub fn large_jobs(&self) -> &[Job] {
        &self.large
    }

    pub fn work<'a>(&'a self, job: &Job, touches: &'a [Touch], ties: &'a [Tie]) -> Work<'a> {
        Work {
            all: touches,
            order: &self.order[job.touches.clone()],
            all_ties: ties,
            tie_order: &self.tie_order[job.ties.clone()],
            extra: job.extra,
        }
    }

    /// Whether a job moves the body.
    #[inline]
    pub fn is_constrained(&self, body: u32) -> bool {
        self.constrained_in[body as usize] == self.round
    }
}
