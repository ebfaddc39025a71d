//! Where a step's time goes, and how much work it had. Nothing here reaches the simulation.

use std::ffi::CStr;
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

/// Hears when each zone of a step begins and ends, on the stepping thread. Zones nest.
pub trait Profiler: Send + Sync {
    /// Returns a value for `end`.
    fn begin(&self, name: &'static CStr) -> u64;
    fn end(&self, name: &'static CStr, value: u64);
}

const STEP_ZONE: &CStr = c"Step";
/// By [`Phase`].
const PHASE_ZONES: [&CStr; Phase::ALL.len()] =
    [c"FindPairs", c"Contacts", c"Islands", c"Solver", c"Ccd", c"Other"];

/// Every moment of a step belongs to exactly one phase.
#[derive(Default)]
pub(super) struct Counters {
    enabled: bool,
    profiler: Option<Box<dyn Profiler>>,
    /// `None` unless a step is being timed or profiled.
    phase: Option<Phase>,
    phase_start: Option<Instant>,
    /// What the profiler gave for the step and for the phase.
    zones: [u64; 2],
    times: [Duration; Phase::ALL.len()],
    /// Of the work under way.
    pub tally: Tally,
    last_tally: Tally,
}

impl Counters {
    #[inline]
    pub fn begin_step(&mut self) {
        self.tally = Tally::default();
        if self.enabled || self.profiler.is_some() {
            self.times = Default::default();
            self.phase_start = self.enabled.then(Instant::now);
            self.phase = Some(Phase::Other);
            if let Some(profiler) = &self.profiler {
                self.zones = [profiler.begin(STEP_ZONE), profiler.begin(PHASE_ZONES[Phase::Other as usize])];
            }
        }
    }

    #[inline]
    pub fn enter(&mut self, phase: Phase) {
        if self.phase.is_some_and(|present| present != phase) {
            self.switch_to(Some(phase));
        }
    }

    #[inline]
    pub fn end_step(&mut self) {
        if self.phase.is_some() {
            self.switch_to(None);
            if self.phase_start.take().is_some() {
                self.last_tally = self.tally;
            }
        }
    }

    fn switch_to(&mut self, next: Option<Phase>) {
        let Some(ended) = std::mem::replace(&mut self.phase, next) else { return };
        if let Some(start) = &mut self.phase_start {
            let now = Instant::now();
            self.times[ended as usize] += now - std::mem::replace(start, now);
        }
        if let Some(profiler) = &self.profiler {
            profiler.end(PHASE_ZONES[ended as usize], self.zones[1]);
            match next {
                Some(next) => self.zones[1] = profiler.begin(PHASE_ZONES[next as usize]),
                None => profiler.end(STEP_ZONE, self.zones[0]),
            }
        }
    }
}

impl World {
    pub fn set_counters_enabled(&mut self, enabled: bool) {
        if enabled != self.runtime.counters.enabled {
            self.runtime.counters =
                Counters { enabled, profiler: self.runtime.counters.profiler.take(), ..Counters::default() };
        }
    }

    pub fn set_profiler(&mut self, profiler: Option<Box<dyn Profiler>>) {
        self.runtime.counters.profiler = profiler;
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
