//! Partitioning islands into jobs.
//!
//! Small islands are bundled into jobs that fit a core's cache, and one worker takes a job through all its
//! substeps. The largest islands are solved one after another, each by several workers together, where that is sooner
//! done than solving them side by side. Islands do not affect each other, so the plan does not affect the result.

use std::cmp::Reverse;
use std::ops::Range;

use crate::arena::{SlotSet, grown_to};
use crate::contact::ContactEdge;
use crate::island::SubstepLevel;
use crate::joint::JointEdge;
use crate::soft::SoftEdge;
use crate::solver::SolverInput;
use crate::solver::constants::Effort;
use crate::tasks::{Marks, Tasks};

/// The most constraints in a bundle of small islands: about 300 kB in 3D.
const MAX_BUNDLE: usize = 512;
/// Below this many constraints, handing a job to another thread costs more than it saves.
const MIN_BUNDLE: usize = 128 / MIRI_DIVISOR;
/// Below this many constraints, the barriers between colours cost more than sharing a job saves.
const MIN_SHARED: usize = 512 / MIRI_DIVISOR;
/// A worker that joins a shared job adds this much to its speed, since it also waits at barriers.
const HELPER_EFFICIENCY: f32 = 0.7;
/// Lets scenes that are small enough for Miri reach the threads.
const MIRI_DIVISOR: usize = if cfg!(miri) { 32 } else { 1 };

/// One value each for the contact edges, the joint edges and the soft bodies.
type PerEdgeKind<T> = [T; 3];

/// Consecutive edges of one kind, all of one island.
#[derive(Clone, Default)]
struct EdgeRun {
    edges: Range<u32>,
    /// An index into the job's islands.
    island: u16,
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct JobIsland {
    pub island: u32,
    /// Contact edges plus joint edges.
    pub constraints: u32,
    pub level: SubstepLevel,
}

#[derive(Clone)]
pub(in crate::solver) struct Job {
    /// Into `Plan::sorted`.
    runs: PerEdgeKind<Range<usize>>,
    /// Into `Plan::sizes`.
    islands: Range<usize>,
    /// Contact edges plus joint edges, plus the soft bodies' weights.
    len: usize,
    effort: Effort,
}

impl Job {
    /// In proportion to the time that one worker would take.
    fn cost(&self) -> usize {
        self.len * (usize::from(self.effort.level) + 1)
    }

    /// How many workers it can keep busy.
    pub fn participants(&self, threads: usize) -> usize {
        threads.min(2 * self.len / MIN_SHARED).max(1)
    }
}

/// A job's input: its edges, its islands and their effort.
pub(in crate::solver) struct JobInput<'a> {
    /// All of the step's.
    pub contact_edges: &'a [ContactEdge],
    joint_edges: &'a [JointEdge],
    soft_edges: &'a [SoftEdge],
    runs: PerEdgeKind<&'a [EdgeRun]>,
    pub islands: &'a [JobIsland],
    len: usize,
    pub effort: Effort,
}

fn edge_slices<'a, T>(all: &'a [T], runs: &'a [EdgeRun]) -> impl Iterator<Item = (u16, &'a [T])> {
    runs.iter().map(|run| (run.island, &all[run.edges.start as usize..run.edges.end as usize]))
}

impl JobInput<'_> {
    pub fn fits_cache(&self) -> bool {
        self.len <= MAX_BUNDLE
    }

    /// Ranges of the step's contact edges, each with its island's index in `islands`.
    pub fn contact_runs(&self) -> impl Iterator<Item = (u16, Range<usize>)> {
        self.runs[0].iter().map(|run| (run.island, run.edges.start as usize..run.edges.end as usize))
    }

    /// Each slice comes with its island's index in `islands`.
    pub fn joint_edges(&self) -> impl Iterator<Item = (u16, &[JointEdge])> {
        edge_slices(self.joint_edges, self.runs[1])
    }

    pub fn soft_edges(&self) -> impl Iterator<Item = (u16, &[SoftEdge])> {
        edge_slices(self.soft_edges, self.runs[2])
    }
}

#[derive(Clone, Copy, Default)]
struct IslandTotals {
    len: u32,
    /// First the island's count of runs, then where its next run goes in `Plan::sorted`.
    cursors: PerEdgeKind<u32>,
    effort: Effort,
    index_in_job: u16,
}

#[derive(Default)]
pub(in crate::solver) struct Plan {
    islands: SlotSet,
    /// By island.
    island_totals: Vec<IslandTotals>,
    /// Job by job.
    sizes: Vec<JobIsland>,
    /// The runs in the order of the edge lists, each with its island.
    unsorted: PerEdgeKind<Vec<(u32, Range<u32>)>>,
    /// The runs grouped by island, in their original order within each.
    sorted: PerEdgeKind<Vec<EdgeRun>>,
    small: Vec<Job>,
    large: Vec<Job>,
    marks: Marks,
}

impl Plan {
    pub fn make(&mut self, problem: &SolverInput, tasks: &Tasks) {
        self.islands.clear();
        self.sizes.clear();
        let islands = &*problem.islands;
        self.collect_runs(0, problem.contact_edges, tasks, |edge| islands.island_of(edge.dynamic_body()));
        self.collect_runs(1, problem.joint_edges, tasks, |edge| islands.island_of(edge.dynamic_body()));
        self.collect_runs(2, &problem.soft.edges, tasks, |edge| islands.island_of(edge.root));
        for &slot in problem.extra_iterations.iter() {
            let island = islands.island_of(slot);
            if self.islands.contains(island) {
                let (body, effort) =
                    (&problem.objects.bodies[slot], &mut self.island_totals[island as usize].effort);
                effort.substeps = effort.substeps.max(body.additional_solver_iterations);
                effort.passes = effort.passes.max(body.additional_pgs_iterations);
            }
        }
        for &island in self.islands.iter() {
            let totals = &mut self.island_totals[island as usize];
            let level = islands.substep_level(island);
            totals.effort.level = level.level;
            self.sizes.push(JobIsland { island, constraints: totals.len, level });
        }
        let mut total = problem.contact_edges.len() + problem.joint_edges.len();
        for edge in &problem.soft.edges {
            self.island_totals[islands.island_of(edge.root) as usize].len += edge.weight;
            total += edge.weight as usize;
        }
        self.group_by_effort();
        self.make_jobs(total, tasks.threads().max(1));
        for kind in 0..3 {
            self.sorted[kind].resize(self.unsorted[kind].len(), EdgeRun::default());
            for (island, edges) in self.unsorted[kind].drain(..) {
                let IslandTotals { cursors, index_in_job, .. } = &mut self.island_totals[island as usize];
                self.sorted[kind][cursors[kind] as usize] = EdgeRun { edges, island: *index_in_job };
                cursors[kind] += 1;
            }
        }
    }

    /// Cuts the edges of one kind into runs.
    fn collect_runs<E: Sync>(
        &mut self,
        kind: usize,
        edges: &[E],
        tasks: &Tasks,
        island_of: impl Fn(&E) -> u32 + Sync,
    ) {
        let Some(last) = edges.len().checked_sub(1) else { return };
        let island_of = &island_of;
        let mut ends = self.marks.filter(tasks, last, |range| {
            let mut previous = island_of(&edges[range.start]);
            edges[range.start + 1..range.end + 1].iter().map(move |next| {
                let island = island_of(next);
                std::mem::replace(&mut previous, island) != island
            })
        });
        let mut start = 0;
        while (start as usize) < edges.len() {
            let index = ends.next().unwrap_or(last);
            let (island, end) = (island_of(&edges[index]), index as u32 + 1);
            if self.islands.insert(island) {
                *grown_to(&mut self.island_totals, island, IslandTotals::default()) = IslandTotals::default();
            }
            let totals = &mut self.island_totals[island as usize];
            totals.len += end - start;
            totals.cursors[kind] += 1;
            self.unsorted[kind].push((island, start..end));
            start = end;
        }
    }

    /// Only islands of equal effort share a job, so those that ask for more move to the end.
    fn group_by_effort(&mut self) {
        let effort = |size: &JobIsland| self.island_totals[size.island as usize].effort;
        let mut plain = 0;
        for index in 0..self.sizes.len() {
            if effort(&self.sizes[index]) == Effort::default() {
                self.sizes.swap(plain, index);
                plain += 1;
            }
        }
        self.sizes[plain..].sort_unstable_by_key(effort);
    }

    fn make_jobs(&mut self, total: usize, threads: usize) {
        self.small.clear();
        self.large.clear();
        let bundle =
            if threads > 1 { (total / (4 * threads)).clamp(MIN_BUNDLE, MAX_BUNDLE) } else { MAX_BUNDLE };
        let mut ends = [0; 3];
        for (index, size) in self.sizes.iter().enumerate() {
            let IslandTotals { len, cursors, effort, index_in_job } =
                &mut self.island_totals[size.island as usize];
            let (counts, starts) = (std::mem::replace(cursors, ends), ends);
            ends = [starts[0] + counts[0], starts[1] + counts[1], starts[2] + counts[2]];
            let (len, effort) = (*len as usize, *effort);
            let job = || {
                let run = |kind: usize| starts[kind] as usize..ends[kind] as usize;
                Job { runs: [run(0), run(1), run(2)], islands: index..index + 1, len, effort }
            };
            match self.small.last_mut() {
                _ if len >= MIN_SHARED && 2 * len * threads > total => self.large.push(job()),
                Some(last)
                    if last.islands.end == index && last.effort == effort && last.len + len <= bundle =>
                {
                    *index_in_job = last.islands.len() as u16;
                    (0..3).for_each(|kind| last.runs[kind].end = ends[kind] as usize);
                    (last.islands.end, last.len) = (index + 1, last.len + len);
                }
                _ => self.small.push(job()),
            }
        }
        if threads > 1 {
            self.choose_shared(threads);
            // A long job that began last would keep the other workers waiting.
            self.small.sort_unstable_by_key(|job| (Reverse(job.cost().max(bundle)), job.islands.start));
        }
    }

    /// Keeps as many of the costliest large jobs as makes the estimated time least. The rest join the small ones.
    fn choose_shared(&mut self, threads: usize) {
        self.large.sort_unstable_by_key(|job| (Reverse(job.cost()), job.islands.start));
        let longest_small = self.small.iter().map(Job::cost).max().unwrap_or(0);
        let mut rest: usize = self.small.iter().chain(&self.large).map(Job::cost).sum();
        let (mut shared_time, mut best) = (0.0, (f32::MAX, 0));
        for count in 0..=self.large.len() {
            let cost = |rank: usize| self.large.get(count + rank).map_or(0, Job::cost);
            // Of the costliest `threads + 1` jobs that are left, one worker gets two.
            let longest = cost(0).max(longest_small).max(cost(threads - 1) + cost(threads));
            let time = shared_time + longest.max(rest / threads) as f32;
            if time < best.0 {
                best = (time, count);
            }
            if let Some(job) = self.large.get(count) {
                shared_time +=
                    job.cost() as f32 / (1.0 + HELPER_EFFICIENCY * (job.participants(threads) - 1) as f32);
                rest -= job.cost();
            }
        }
        self.small.extend(self.large.drain(best.1..));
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
        contact_edges: &'a [ContactEdge],
        joint_edges: &'a [JointEdge],
        soft_edges: &'a [SoftEdge],
    ) -> JobInput<'a> {
        let runs = [0, 1, 2].map(|kind| &self.sorted[kind][job.runs[kind].clone()]);
        JobInput {
            contact_edges,
            joint_edges,
            soft_edges,
            runs,
            islands: &self.sizes[job.islands.clone()],
            len: job.len,
            effort: job.effort,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_shared(lens: &[usize], threads: usize) -> usize {
        let job =
            |&len: &usize| Job { runs: Default::default(), islands: 0..1, len, effort: Effort::default() };
        let mut plan = Plan { large: lens.iter().map(job).collect(), ..Plan::default() };
        plan.choose_shared(threads);
        assert_eq!(plan.small.len() + plan.large.len(), lens.len());
        plan.large.len()
    }

    #[test]
    fn a_job_is_shared_only_if_workers_would_otherwise_wait() {
        assert_eq!(count_shared(&[10 * MIN_SHARED], 16), 1);
        assert_eq!(count_shared(&[MIN_SHARED; 8], 16), 0);
        assert_eq!(count_shared(&[MIN_SHARED, 20 * MIN_SHARED, MIN_SHARED], 16), 1);
        assert_eq!(count_shared(&[4 * MIN_SHARED; 2], 2), 0);
        assert_eq!(count_shared(&[4 * MIN_SHARED; 3], 2), 1);
    }
}
