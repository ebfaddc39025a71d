//! Where a step's time goes, and how much work it had. Nothing here affects the simulation.

use std::ffi::CStr;
use std::time::{Duration, Instant};

use super::World;
use crate::tasks::block_times::{self, Event};

/// In the order of the C constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepPhase {
    FindPairs,
    Contacts,
    Islands,
    Solver,
    Ccd,
    Other,
}

impl StepPhase {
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
pub(super) struct StepCounts {
    pub solved_joints: usize,
    pub swept_colliders: usize,
    pub relisted_colliders: usize,
}

/// Is told when each zone of a step begins and ends, on the stepping thread. Zones nest.
pub trait Profiler: Send + Sync {
    /// Returns a value for `end`.
    fn begin(&self, name: &'static CStr) -> u64;
    fn end(&self, name: &'static CStr, value: u64);
}

// Profilers tell zones apart by their names' addresses, which a `const` would not keep.
static STEP_ZONE: &CStr = c"Step";
/// By [`StepPhase`].
static PHASE_ZONES: [&CStr; StepPhase::ALL.len()] =
    [c"FindPairs", c"Contacts", c"Islands", c"Solver", c"Ccd", c"Other"];

/// Every moment of a step belongs to exactly one phase.
#[derive(Default)]
pub(super) struct Counters {
    enabled: bool,
    profiler: Option<Box<dyn Profiler>>,
    /// `None` unless a step is being timed or profiled.
    phase: Option<StepPhase>,
    phase_start: Option<Instant>,
    /// The step's and the phase's names, with what the profiler gave for them.
    zones: [(&'static CStr, u64); 2],
    times: [Duration; StepPhase::ALL.len()],
    /// The counts of the step in progress.
    pub counts: StepCounts,
    last_counts: StepCounts,
}

impl Counters {
    pub fn has_profiler(&self) -> bool {
        self.profiler.is_some()
    }

    #[inline]
    pub fn begin_step(&mut self) {
        self.counts = StepCounts::default();
        if self.enabled || self.profiler.is_some() {
            block_times::record(Event::Step);
            self.times = Default::default();
            self.phase_start = self.enabled.then(Instant::now);
            self.phase = Some(StepPhase::Other);
            if let Some(profiler) = &self.profiler {
                let names = [STEP_ZONE, PHASE_ZONES[StepPhase::Other as usize]];
                self.zones = names.map(|name| (name, profiler.begin(name)));
            }
        }
    }

    #[inline]
    pub fn enter(&mut self, phase: StepPhase) {
        if self.phase.is_some_and(|present| present != phase) {
            if block_times::IS_ENABLED {
                block_times::record(Event::Phase(PHASE_ZONES[phase as usize].to_str().unwrap_or_default()));
            }
            self.switch_to(Some(phase));
        }
    }

    #[inline]
    pub fn end_step(&mut self) {
        if self.phase.is_some() {
            self.switch_to(None);
            block_times::print();
            if self.phase_start.take().is_some() {
                self.last_counts = self.counts;
            }
        }
    }

    fn switch_to(&mut self, next: Option<StepPhase>) {
        let Some(ended) = std::mem::replace(&mut self.phase, next) else { return };
        if let Some(start) = &mut self.phase_start {
            let now = Instant::now();
            self.times[ended as usize] += now - std::mem::replace(start, now);
        }
        if let Some(profiler) = &self.profiler {
            let [step, phase] = self.zones;
            profiler.end(phase.0, phase.1);
            match next.map(|next| PHASE_ZONES[next as usize]) {
                Some(name) => self.zones[1] = (name, profiler.begin(name)),
                None => profiler.end(step.0, step.1),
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
    pub fn phase_time_ms(&self, phase: StepPhase) -> f64 {
        self.runtime.counters.times[phase as usize].as_secs_f64() * 1e3
    }

    /// The counters of pairs and of contact points walk all pairs.
    pub fn counter(&self, counter: Counter) -> usize {
        let counts = &self.runtime.counters.last_counts;
        match counter {
            Counter::AwakeBodies => self.state.islands.awake().len(),
            Counter::Pairs => self.pairs().count(),
            Counter::TouchingPairs => {
                self.pairs().filter(|pair| pair.intersection_pair().intersecting).count()
            }
            Counter::ContactPoints => {
                self.pairs().flat_map(|pair| pair.manifolds()).map(|patch| patch.num_solver_contacts).sum()
            }
            Counter::SolvedJoints => counts.solved_joints,
            Counter::SweptColliders => counts.swept_colliders,
            Counter::RelistedColliders => counts.relisted_colliders,
        }
    }
}
