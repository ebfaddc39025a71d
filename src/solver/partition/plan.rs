//! Dealing islands out into jobs.
//!
//! Small islands are bundled into jobs that fit a core's cache, and one worker takes a job through all its
//! substeps. Only an island that outweighs a worker's fair share is solved by all workers together. Islands do not
//! affect each other, so how they are bundled does not affect the result.

use std::cmp::Reverse;
use std::ops::Range;

use crate::arena::{SlotSet, grown_to};
use crate::contact::ContactEdge;
use crate::island::SubstepLevel;
use crate::joint::JointEdge;
use crate::solver::Problem;
use crate::solver::constants::Effort;

/// ContactEdges and joint_edges in a bundle: about 300 kB of constraints in 3D.
const BUNDLE: usize = 512;
/// Below this many, handing a job to another thread costs more than it saves.
const MIN_BUNDLE: usize = 128 / SHRINKAGE;
/// Below this many, the waits between colours cost more than sharing a job saves.
pub(in crate::solver) const MIN_SHARED: usize = 512 / SHRINKAGE;
/// Lets scenes that are small enough for Miri reach the threads.
const SHRINKAGE: usize = if cfg!(miri) { 32 } else { 1 };

/// What is known of the touches, and the same of the joint_edges.
type Both<T> = [T; 2];

/// Places in the list of touches or of joint_edges, all of one island.
#[derive(Clone, Default)]
struct Run {
    places: Range<u32>,
    /// Its place among the islands of its job.
    island: u16,
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct JobIsland {
    pub island: u32,
    /// ContactEdges and joint_edges together.
    pub constraints: u32,
    pub level: SubstepLevel,
}

#[derive(Clone)]
pub(in crate::solver) struct Job {
    /// Into `Plan::sorted`.
    runs: Both<Range<usize>>,
    /// Into `Plan::sizes`.
    islands: Range<usize>,
    /// ContactEdges and joint_edges together.
    len: usize,
    effort: Effort,
}

pub(in crate::solver) struct Work<'a> {
    touches: &'a [ContactEdge],
    joint_edges: &'a [JointEdge],
    runs: Both<&'a [Run]>,
    pub islands: &'a [JobIsland],
    pub len: usize,
    pub effort: Effort,
}

fn stretches<'a, T>(all: &'a [T], runs: &'a [Run]) -> impl Iterator<Item = (u16, &'a [T])> {
    runs.iter().map(|run| (run.island, &all[run.places.start as usize..run.places.end as usize]))
}

impl Work<'_> {
    pub fn fits_cache(&self) -> bool {
        self.len <= BUNDLE
    }

    /// Each stretch comes with its island's place in `islands`.
    pub fn touches(&self) -> impl Iterator<Item = (u16, &[ContactEdge])> {
        stretches(self.touches, self.runs[0])
    }

    pub fn joint_edges(&self) -> impl Iterator<Item = (u16, &[JointEdge])> {
        stretches(self.joint_edges, self.runs[1])
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    len: u32,
    /// First how many runs it has, then where its next one goes in `Plan::sorted`.
    cursors: Both<u32>,
    effort: Effort,
    place_in_job: u16,
}

#[derive(Default)]
pub(in crate::solver) struct Plan {
    islands: SlotSet,
    /// By island.
    tallies: Vec<Tally>,
    /// Job by job.
    sizes: Vec<JobIsland>,
    /// In the order of the lists, each with its island.
    unsorted: Both<Vec<(u32, Range<u32>)>>,
    /// Island by island, and otherwise in order.
    sorted: Both<Vec<Run>>,
    small: Vec<Job>,
    large: Vec<Job>,
}

impl Plan {
    pub fn make(&mut self, problem: &Problem, threads: usize) {
        self.islands.clear();
        self.sizes.clear();
        self.tally(0, problem.touches.iter().map(|touch| problem.islands.island_of(touch.dynamic_body())));
        self.tally(1, problem.joint_edges.iter().map(|tie| problem.islands.island_of(tie.dynamic_body())));
        for &slot in problem.extra_iterations.iter() {
            let island = problem.islands.island_of(slot);
            if self.islands.contains(island) {
                let (body, effort) =
                    (&problem.objects.bodies[slot], &mut self.tallies[island as usize].effort);
                effort.substeps = effort.substeps.max(body.additional_solver_iterations);
                effort.passes = effort.passes.max(body.additional_pgs_iterations);
            }
        }
        for &island in self.islands.iter() {
            let tally = &mut self.tallies[island as usize];
            let level = problem.islands.substep_level(island);
            tally.effort.level = level.level;
            self.sizes.push(JobIsland { island, constraints: tally.len, level });
        }
        self.gather_like_efforts();
        self.deal(problem.touches.len() + problem.joint_edges.len(), threads);
        for kind in 0..2 {
            self.sorted[kind].resize(self.unsorted[kind].len(), Run::default());
            for (island, places) in self.unsorted[kind].drain(..) {
                let Tally { cursors, place_in_job, .. } = &mut self.tallies[island as usize];
                self.sorted[kind][cursors[kind] as usize] = Run { places, island: *place_in_job };
                cursors[kind] += 1;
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

    /// Only islands of equal effort share a job, so those that ask for more move to the end.
    fn gather_like_efforts(&mut self) {
        let effort = |size: &JobIsland| self.tallies[size.island as usize].effort;
        let mut plain = 0;
        for place in 0..self.sizes.len() {
            if effort(&self.sizes[place]) == Effort::default() {
                self.sizes.swap(plain, place);
                plain += 1;
            }
        }
        self.sizes[plain..].sort_unstable_by_key(effort);
    }

    fn deal(&mut self, total: usize, threads: usize) {
        self.small.clear();
        self.large.clear();
        let bundle = if threads > 1 { (total / (4 * threads)).clamp(MIN_BUNDLE, BUNDLE) } else { BUNDLE };
        let mut ends = [0; 2];
        for (place, size) in self.sizes.iter().enumerate() {
            let Tally { len, cursors, effort, place_in_job } = &mut self.tallies[size.island as usize];
            let runs = [0, 1].map(|kind| {
                let start = ends[kind];
                ends[kind] += std::mem::replace(&mut cursors[kind], start as u32) as usize;
                start..ends[kind]
            });
            let job = Job { runs, islands: place..place + 1, len: *len as usize, effort: *effort };
            match self.small.last_mut() {
                _ if job.len >= MIN_SHARED && 2 * job.len * threads > total => self.large.push(job),
                Some(last)
                    if last.islands.end == place
                        && last.effort == job.effort
                        && last.len + job.len <= bundle =>
                {
                    *place_in_job = last.islands.len() as u16;
                    (last.runs[0].end, last.runs[1].end) = (ends[0], ends[1]);
                    (last.islands.end, last.len) = (place + 1, last.len + job.len);
                }
                _ => self.small.push(job),
            }
        }
        if threads > 1 {
            // A long job that began last would keep the other workers waiting.
            self.small.sort_unstable_by_key(|job| (Reverse(job.len.max(bundle)), job.islands.start));
        }
    }

    pub fn small_jobs(&self) -> &[Job] {
        &self.small
    }

    pub fn large_jobs(&self) -> &[Job] {
        &self.large
    }

    pub fn work<'a>(
        &'a self,
        job: &Job,
        touches: &'a [ContactEdge],
        joint_edges: &'a [JointEdge],
    ) -> Work<'a> {
        let runs = [0, 1].map(|kind| &self.sorted[kind][job.runs[kind].clone()]);
        Work {
            touches,
            joint_edges,
            runs,
            islands: &self.sizes[job.islands.clone()],
            len: job.len,
            effort: job.effort,
        }
    }
}
