//! Where a step's time goes, and how much work it had. Nothing here reaches the simulation.

use std::time::{Duration, Instant};

use super::World;

/// In the order of the C constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    FindPairs,
    Contacts,
    Islands,
    Solver,
    Ccd,
    Other,
}

impl Phase {
    pub const ALL: [Self; 6] =
        [Self::FindPairs, Self::Contacts, Self::Islands, Self::Solver, Self::Ccd, Self::Other];
}

/// In the order of the C constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    AwakeBodies,
    Pairs,
    TouchingPairs,
    ContactPoints,
    SolvedJoints,
    SweptColliders,
    RelistedColliders,
}

impl Counter {
    pub const ALL: [Self; 7] = [
        Self::AwakeBodies,
        Self::Pairs,
        Self::TouchingPairs,
        Self::ContactPoints,
        Self::SolvedJoints,
        Self::SweptColliders,
        Self::RelistedColliders,
    ];
}

/// What only the step itself can count.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub solved_joints: usize,
    pub swept_colliders: usize,
    pub relisted_colliders: usize,
}

/// A stopwatch with laps, so every moment of a step belongs to exactly one phase.
#[derive(Default)]
pub(super) struct Counters {
    enabled: bool,
    /// `None` unless a step is being timed.
    lap_start: Option<Instant>,
    times: [Duration; Phase::ALL.len()],
    /// Of the work under way.
    pub tally: Tally,
    last_tally: Tally,
}

impl Counters {
    #[inline]
    pub fn begin_step(&mut self) {
        if self.enabled {
            *self = Self { enabled: true, lap_start: Some(Instant::now()), ..Self::default() };
        }
    }

    /// Charges the time since the last lap to `phase`.
    #[inline]
    pub fn lap(&mut self, phase: Phase) {
        if let Some(start) = self.lap_start {
            let now = Instant::now();
            self.times[phase as usize] += now - start;
            self.lap_start = Some(now);
        }
    }

    #[inline]
    pub fn end_step(&mut self) {
        self.lap(Phase::Other);
        let tally = std::mem::take(&mut self.tally);
        if self.lap_start.take().is_some() {
            self.last_tally = tally;
        }
    }
}

impl World {
    pub fn set_counters_enabled(&mut self, enabled: bool) {
        if enabled != self.runtime.counters.enabled {
            self.runtime.counters = Counters { enabled, ..Counters::default() };
        }
    }

    /// 0 unless counters were on during the last step.
    pub fn step_time_ms(&self) -> f64 {
        self.runtime.counters.times.iter().sum::<Duration>().as_secs_f64() * 1e3
    }

    /// 0 unless counters were on during the last step.
    pub fn phase_time_ms(&self, phase: Phase) -> f64 {
        self.runtime.counters.times[phase as usize].as_secs_f64() * 1e3
    }

    /// Those of pairs and points walk all pairs.
    pub fn counter(&self, counter: Counter) -> usize {
        let tally = &self.runtime.counters.last_tally;
        match counter {
            Counter::AwakeBodies => self.state.islands.awake().len(),
            Counter::Pairs => self.pairs().count(),
            Counter::TouchingPairs => {
                self.pairs().filter(|pair| pair.intersection_pair().intersecting).count()
            }
            Counter::ContactPoints => {
                self.pairs().flat_map(|pair| pair.manifolds()).map(|patch| patch.num_solver_contacts).sum()
            }
            Counter::SolvedJoints => tally.solved_joints,
            Counter::SweptColliders => tally.swept_colliders,
            Counter::RelistedColliders => tally.relisted_colliders,
        }
    }
}
