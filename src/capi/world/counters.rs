//! Where a step's time goes, and how much work it had.

use crate::capi::prelude::*;
use crate::world::{Counter, StepPhase};

/// Tidying the spatial index and finding new pairs in it, with the pair filter.
pub const RX_PHASE_FIND_PAIRS: u32 = 0;
/// Measuring pairs, with their hooks and collision events.
pub const RX_PHASE_CONTACTS: u32 = 1;
/// Waking, joining and splitting islands, and putting them to sleep.
pub const RX_PHASE_ISLANDS: u32 = 2;
/// Solving contacts and joints, and moving bodies, their colliders and their boxes in the index.
pub const RX_PHASE_SOLVER: u32 = 3;
/// Continuous collision detection.
pub const RX_PHASE_CCD: u32 = 4;
/// The rest of the step, such as kinematic targets and force events.
pub const RX_PHASE_OTHER: u32 = 5;

/// The dynamic and kinematic bodies that are awake.
pub const RX_COUNTER_AWAKE_BODIES: u32 = 0;
/// Contact and sensor pairs, touching or not, awake or not.
pub const RX_COUNTER_PAIRS: u32 = 1;
/// Those of the pairs that have a contact, or overlap if one is a sensor.
pub const RX_COUNTER_TOUCHING_PAIRS: u32 = 2;
/// The solver contacts of all pairs.
pub const RX_COUNTER_CONTACT_POINTS: u32 = 3;
/// The joints that the last step solved, if the counters were on.
pub const RX_COUNTER_SOLVED_JOINTS: u32 = 4;
/// The colliders that the last step swept because they were fast, if the counters were on.
pub const RX_COUNTER_SWEPT_COLLIDERS: u32 = 5;
/// The colliders that looked for new neighbours in the last step, if the counters were on.
pub const RX_COUNTER_RELISTED_COLLIDERS: u32 = 6;

c_functions!(
    /// Turns the timing of steps on or off.
    fn SetCountersEnabled(world: *mut RxWorld, enabled: RxBool) -> RxStatus {
        write(world, |world| {
            world.set_counters_enabled(enabled.checked("enabled")?);
            Ok(())
        })
    }

    /// How many milliseconds the last step took, if the counters were on.
    fn StepTimeMs(world: *const RxWorld) -> f64 {
        read(world, |world| Ok(world.step_time_ms()))
    }

    /// How many milliseconds the last step spent in `phase`, an RX_PHASE_* value, if the counters were on.
    /// The phases add up to rxStepTimeMs.
    fn PhaseTimeMs(world: *const RxWorld, phase: u32) -> f64 {
        read(world, |world| Ok(world.phase_time_ms(choice("phase", phase, &StepPhase::ALL)?)))
    }

    /// The value of `counter`, an RX_COUNTER_* value. Counting pairs or points walks all pairs.
    fn CounterValue(world: *const RxWorld, counter: u32) -> usize {
        read(world, |world| Ok(world.counter(choice("counter", counter, &Counter::ALL)?)))
    }
);
