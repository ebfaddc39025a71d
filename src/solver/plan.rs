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

/// Places in the list of touches or of ties, all of one island.
type Run = Range<u32>;

/// What is known of the touches, and the same of the ties.
type Both<T> = [T; 2];

#[derive(Clone)]
pub(super) struct Job {
    /// Into `Plan::sorted`.
    runs: Both<Range<usize>>,
    /// Touches and ties together.
    len: usize,
    extra: Extra,
}

pub(super) struct Work<'a> {
    touches: &'a [Touch],
    ties: &'a [Tie],
    runs: Both<&'a [Run]>,
    pub len: usize,
    pub extra: Extra,
}

fn stretches<'a, T>(all: &'a [T], runs: &'a [Run]) -> impl Iterator<Item = &'a [T]> + Clone {
    runs.iter().map(|run| &all[run.start as usize..run.end as usize])
}

impl Work<'_> {
    /// Whether it is one island too large for any bundle, which does not depend on the count of threads.
    pub fn is_crowd(&self) -> bool {
        self.len > BUNDLE
    }

    pub fn touches(&self) -> impl Iterator<Item = &[Touch]> {
        stretches(self.touches, self.runs[0])
    }

    pub fn ties(&self) -> impl Iterator<Item = &[Tie]> + Clone {
        stretches(self.ties, self.runs[1])
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    len: u32,
    /// First how many runs it has, then where its next one goes in `Plan::sorted`.
    cursors: Both<u32>,
    extra: Extra,
}

#[derive(Default)]
pub(super) struct Plan {
    islands: SlotSet,
    /// By island.
    tallies: Vec<Tally>,
    /// In the order of the lists, each with its island.
    unsorted: Both<Vec<(u32, Run)>>,
    /// Island by island, and otherwise in order.
    sorted: Both<Vec<Run>>,
    small: Vec<Job>,
    large: Vec<Job>,
}

impl Plan {
    pub fn make(&mut self, problem: &Problem, threads: usize) {
        self.islands.clear();
        self.tally(0, problem.touches.iter().map(|touch| problem.islands.island_of(touch.dynamic_body())));
        self.tally(1, problem.ties.iter().map(|tie| problem.islands.island_of(tie.dynamic_body())));
        for &slot in problem.demanding.iter() {
            let island = problem.islands.island_of(slot);
            if self.islands.contains(island) {
                let (body, extra) = (&problem.objects.bodies[slot], &mut self.tallies[island as usize].extra);
                extra.substeps = extra.substeps.max(body.additional_solver_iterations);
                extra.passes = extra.passes.max(body.additional_pgs_iterations);
            }
        }
        self.deal(problem.touches.len() + problem.ties.len(), threads);
        for kind in 0..2 {
            self.sorted[kind].resize(self.unsorted[kind].len(), 0..0);
            for (island, run) in self.unsorted[kind].drain(..) {
                let cursor = &mut self.tallies[island as usize].cursors[kind];
                self.sorted[kind][*cursor as usize] = run;
                *cursor += 1;
            }
        }
    }

    /// Cuts one of the two lists into runs, given the island of each of its entries.
    fn tally(&mut self, kind: usize, mut islands: impl Iterator<Item = u32>) {
        let (mut next, mut end) = (islands.next(), 0);
        while let Some(island) = next {
            let start = end;
            next = islands.find(|&other| {
                end += 1;
                other != island
            });
            end += u32::from(next.is_none());
            if self.islands.insert(island) {
                *grown_to(&mut self.tallies, island, Tally::default()) = Tally::default();
            }
            let tally = &mut self.tallies[island as usize];
            tally.len += end - start;
            tally.cursors[kind] += 1;
            self.unsorted[kind].push((island, start..end));
        }
    }

    fn deal(&mut self, total: usize, threads: usize) {
        self.small.clear();
        self.large.clear();
        let bundle = if threads > 1 { (total / (4 * threads)).clamp(LEAST_BUNDLE, BUNDLE) } else { BUNDLE };
        let mut ends = [0; 2];
        for &island in self.islands.iter() {
            let Tally { len, cursors, extra } = &mut self.tallies[island as usize];
            let runs = [0, 1].map(|kind| {
                let start = ends[kind];
                ends[kind] += std::mem::replace(&mut cursors[kind], start as u32) as usize;
                start..ends[kind]
            });
            let job = Job { runs, len: *len as usize, extra: *extra };
            match self.small.last_mut() {
                _ if job.len >= LEAST_SHARED && job.len * 4 * threads > total => self.large.push(job),
                Some(last)
                    if (0..2).all(|kind| last.runs[kind].end == job.runs[kind].start)
                        && last.extra == job.extra
                        && last.len + job.len <= bundle =>
                {
                    (last.runs[0].end, last.runs[1].end, last.len) = (ends[0], ends[1], last.len + job.len);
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
        let runs = [0, 1].map(|kind| &self.sorted[kind][job.runs[kind].clone()]);
        Work { touches, ties, runs, len: job.len, extra: job.extra }
    }
}
