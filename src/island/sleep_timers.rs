//! Sleep timers: how long each body has been at rest, which decides when it may sleep.
//!
//! Low speed is not enough: a ball at the top of its roll up a slope is slow too. So a slow body's acceleration is
//! sampled, and an acceleration that has kept its direction for most of `TIME_TO_SLEEP` holds the timer just short of
//! its end. Jitter and vibration keep reversing, and a body that has slid to a halt has no acceleration left, so
//! neither delays sleep.

use crate::body::Body;
use crate::codec::record;
use crate::error::Result;
use crate::journal::{Journaled, rewind};
use crate::math::real::PI;
use crate::math::{self, ANG_ZERO, AngVector, Extremes, Real, Vector};
use crate::memory::Reserve;
use crate::settings::Settings;
use crate::tasks::Disjoint;

/// How long every body of an island must stay at rest before the island sleeps, in seconds.
const TIME_TO_SLEEP: Real = 0.5;
/// The farthest point of a body at rest is slower than this, in length units a second.
const MAX_REST_SPEED: Real = 0.1;
/// The angular speed of a body at rest is below this, in radians a second.
const MAX_REST_SPIN: Real = PI / 2.0;
/// A smaller acceleration counts as none, in length units a second squared.
const MIN_ACCELERATION: Real = 0.02;
/// An acceleration sustained for this many seconds prevents sleep. The rest of `TIME_TO_SLEEP` lets a body settle.
const SUSTAINED_TIME: Real = 0.4;
/// In seconds. Shorter steps are sampled together, since rounding would hide a weak acceleration in one of them.
const MIN_SAMPLE_TIME: Real = 1.0 / 64.0;

/// A velocity, or a change of one.
#[derive(Clone, Copy)]
struct Velocity {
    linear: Vector,
    angular: AngVector,
}

impl Velocity {
    const ZERO: Self = Self { linear: Vector::ZERO, angular: ANG_ZERO };

    /// Weighs the angular parts as motion at a distance of `arm`.
    fn dot(self, other: Self, arm: Real) -> Real {
        self.linear.dot(other.linear) + math::ang_dot(self.angular, other.angular) * arm * arm
    }
}

/// How the velocity of a body at rest has been changing.
#[derive(Clone, Copy)]
pub(super) struct AccelerationTrend {
    /// At the last sample.
    velocity: Velocity,
    /// Seconds since the last sample.
    elapsed: Real,
    /// The change with which the present acceleration began; zero if there is none.
    direction: Velocity,
    /// Seconds since a sample last showed no acceleration, or one against `direction`.
    duration: Real,
}

record!(Velocity { linear, angular });
record!(AccelerationTrend { velocity, elapsed, direction, duration });

impl AccelerationTrend {
    const fn starting_at(velocity: Velocity) -> Self {
        Self { velocity, elapsed: 0.0, direction: Velocity::ZERO, duration: 0.0 }
    }

    /// Advances by one step, and returns whether the acceleration is sustained.
    fn follow(&mut self, body: &Body, settings: &Settings) -> bool {
        self.elapsed += settings.dt;
        if self.elapsed >= MIN_SAMPLE_TIME {
            self.sample(body, settings.length_unit);
        }
        self.duration >= SUSTAINED_TIME
    }

    fn sample(&mut self, body: &Body, length_unit: Real) {
        let Self { velocity: last, elapsed, direction, duration } = *self;
        let change_without = |linear_damping: Real, angular_damping: Real| Velocity {
            linear: body.linvel * (1.0 + elapsed * linear_damping) - last.linear,
            angular: body.angvel * (1.0 + elapsed * angular_damping) - last.angular,
        };
        let change = change_without(0.0, 0.0);
        // Damping can only bring a body to rest, so by itself it does not count.
        let undamped = change_without(body.linear_damping, body.angular_damping);
        // The limit on spin treats a smaller body as one of this size.
        let arm = body.reach.greater(MAX_REST_SPEED / MAX_REST_SPIN * length_unit);
        let floor = MIN_ACCELERATION * length_unit * elapsed;

        *self = Self::starting_at(Velocity { linear: body.linvel, angular: body.angvel });
        if change.dot(change, arm).lesser(undamped.dot(undamped, arm)) > floor * floor {
            let is_first = direction.dot(direction, arm) == 0.0;
            (self.direction, self.duration) = if change.dot(direction, arm) > 0.0 {
                (direction, duration + elapsed)
            } else {
                (change, if is_first { duration + elapsed } else { elapsed })
            };
        }
    }
}

/// By body slot.
#[derive(Default)]
pub(super) struct SleepTimerTable {
    /// Seconds for which each body has been at rest.
    times: Journaled<Real>,
    /// Meaningless while the body's time is zero. Stored apart from `times`, so that a moving body never loads one.
    trends: Journaled<AccelerationTrend>,
}

rewind!(SleepTimerTable { times, trends });

impl SleepTimerTable {
    pub fn add(&mut self, slot: u32, sleeping: bool) {
        let trend = AccelerationTrend::starting_at(Velocity::ZERO);
        *self.times.grown_to(slot, 0.0) = if sleeping { TIME_TO_SLEEP } else { 0.0 };
        *self.trends.grown_to(slot, trend) = trend;
    }

    #[inline]
    pub fn restart(&mut self, slot: u32) {
        self.times[slot as usize] = 0.0;
    }

    #[inline]
    pub fn is_ready(&self, slot: u32) -> bool {
        self.times[slot as usize] >= TIME_TO_SLEEP
    }

    pub fn get(&self, slot: u32) -> (Real, AccelerationTrend) {
        (self.times[slot as usize], self.trends[slot as usize])
    }

    pub fn set(&mut self, slot: u32, state: (Real, AccelerationTrend)) {
        (self.times[slot as usize], self.trends[slot as usize]) = state;
    }

    /// Only those of `bodies` may be advanced.
    pub fn timers(&mut self, bodies: &[u32]) -> SleepTimers<'_> {
        if self.times.is_journaling() {
            for &slot in bodies {
                self.times.preserve(slot as usize);
                self.trends.preserve(slot as usize);
            }
        }
        SleepTimers {
            times: Disjoint::new(self.times.preserved_mut()),
            trends: Disjoint::new(self.trends.preserved_mut()),
        }
    }
}

/// The sleep timers, as the solver's workers share them.
pub struct SleepTimers<'a> {
    times: Disjoint<'a, Real>,
    trends: Disjoint<'a, AccelerationTrend>,
}

impl SleepTimers<'_> {
    /// Call once a step for each awake body, when it has its new velocity and has moved by `shift` and `turn`.
    /// `is_free` means that no constraint acted on it.
    ///
    /// # Safety
    /// Nothing else may be advancing this body's timer.
    #[inline]
    pub unsafe fn advance(
        &self,
        slot: u32,
        body: &Body,
        (shift, turn): (Vector, AngVector),
        is_free: bool,
        settings: &Settings,
    ) {
        // SAFETY: passed on to the caller.
        let time = unsafe { self.times.get_mut(slot as usize) };
        if !is_at_rest(body, shift, turn, is_free, settings) {
            *time = 0.0;
            return;
        }
        let was_at_rest = *time > 0.0;
        *time += settings.dt;
        if body.body_type.is_dynamic() {
            // SAFETY: passed on to the caller.
            let trend = unsafe { self.trends.get_mut(slot as usize) };
            if !was_at_rest {
                // The first step has no earlier velocity to compare with, and is counted as accelerating.
                let velocity = Velocity { linear: body.linvel, angular: body.angvel };
                *trend =
                    AccelerationTrend { duration: settings.dt, ..AccelerationTrend::starting_at(velocity) };
            } else if trend.follow(body, settings) {
                *time = time.lesser(TIME_TO_SLEEP.next_down());
            }
        }
    }
}

/// Being pushed out of an overlap counts as moving, though it leaves no velocity. A free body is judged by its
/// motion alone: impulses that hold it up, as a vehicle's wheels do, leave it with part of a step's fall as velocity.
#[inline]
fn is_at_rest(body: &Body, shift: Vector, turn: AngVector, is_free: bool, settings: &Settings) -> bool {
    if !body.can_sleep || !body.body_type.is_dynamic() {
        return body.can_sleep && !body.is_moving();
    }
    let limit = MAX_REST_SPEED * settings.length_unit;
    let is_fast = |velocity: Vector, limit: Real| velocity.length_squared() >= limit * limit;
    let moves = if is_free { is_fast(shift, limit * settings.dt) } else { is_fast(body.linvel, limit) };
    if moves {
        return false;
    }
    let size = |angular: AngVector| math::ang_dot(angular, angular).sqrt();
    let spin = size(body.angvel);
    spin < MAX_REST_SPIN
        && (is_free || body.linvel.length() + spin * body.reach < limit)
        && shift.length() + size(turn) * body.reach < limit * settings.dt
}

impl Reserve for SleepTimerTable {
    #[inline]
    fn reserve_for(&mut self, len: usize) -> Result<()> {
        self.times.reserve_for(len)?;
        self.trends.reserve_for(len)
    }
}
