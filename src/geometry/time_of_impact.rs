//! Time of impact: when the gap between two moving convex sets first falls to a target distance, the `level`.
//!
//! The sets advance until the gap along their present separating axis is at the level, and the axis is then found again
//! (Erin Catto, "Continuous Collision", 2013). No gap is wider than the distance, so no advance goes too far. Without
//! rotation this is Newton's method on a convex function, and ends exactly on a flat face.

use super::Separation;
use crate::math::{Extremes, Real, Vector};

/// The most time slices that one advance examines.
const MAX_SLICES: usize = 1024;
const MAX_ROOT_STEPS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct ToiSample {
    pub time: Real,
    pub separation: Separation,
}

#[derive(Clone, Copy, Debug)]
pub struct ToiResult {
    pub moment: ToiSample,
    /// If false, the sets can safely advance to `moment`, but may still be apart there.
    pub has_converged: bool,
}

/// The second set's motion in the frame of the first.
pub trait Sweep {
    const MAX_ADVANCES: usize = 64;

    /// The separation at `time`. `last` is the previous sample, and `level` the target distance.
    fn separation(&mut self, time: Real, last: &ToiSample, level: Real) -> Separation;

    /// How near to the level a gap has to come.
    fn tolerance(&self) -> Real;

    fn end(&self) -> Real;

    /// The time after which a hit no longer matters. Unlike `end`, it has no effect on the time that is found.
    fn cutoff(&self) -> Real {
        Real::INFINITY
    }

    /// The least projection of the second set on `normal`.
    fn height(&self, time: Real, normal: Vector) -> Real;

    /// How fast `height` falls, if the rate is constant.
    fn constant_closing_speed(&self, _normal: Vector) -> Option<Real> {
        None
    }

    /// A later time, and a bound until then on the acceleration of any point along `normal`.
    fn smooth_until(&self, _time: Real, _normal: Vector) -> (Real, Real) {
        (self.end(), 0.0)
    }
}

/// The first moment from `now` on at which the distance is down to `level`.
#[inline]
pub fn time_of_impact<S: Sweep>(sweep: &mut S, mut now: ToiSample, level: Real) -> Option<ToiResult> {
    for _ in 0..S::MAX_ADVANCES {
        let Separation { distance, normal, .. } = now.separation;
        if distance - level < sweep.tolerance() {
            return Some(ToiResult { moment: now, has_converged: true });
        }
        let time = match sweep.constant_closing_speed(normal) {
            Some(fall) => {
                Some(now.time + (distance - level) / fall).filter(|&time| fall > 0.0 && time <= sweep.end())
            }
            None => next_crossing(sweep, &now, distance - level),
        }?;
        if time <= now.time {
            return Some(ToiResult { moment: now, has_converged: true });
        }
        now = ToiSample { time, separation: sweep.separation(time, &now, level) };
    }
    Some(ToiResult { moment: now, has_converged: false })
}

/// When the height along the present axis has first fallen by `drop`, or a safe time before that.
///
/// The height is the minimum of the heights of the set's points. If they accelerate by at most a, it stays within a τ²
/// / 8 of the line between its values at the ends of a slice of length τ.
fn next_crossing(sweep: &impl Sweep, now: &ToiSample, drop: Real) -> Option<Real> {
    let (normal, tolerance) = (now.separation.normal, sweep.tolerance());
    let floor = sweep.height(now.time, normal) - drop;
    let sample = |time: Real| (time, sweep.height(time, normal) - floor);
    let (mut above, mut span) = ((now.time, drop), Real::INFINITY);
    for _ in 0..MAX_SLICES {
        if above.0 >= sweep.end() || above.0 > sweep.cutoff() {
            return None;
        }
        let (until, acceleration) = sweep.smooth_until(above.0, normal);
        span = span.lesser((8.0 * (above.1 + tolerance) / acceleration).sqrt());
        let next = sample(until.lesser(above.0 + span));
        let length = next.0 - above.0;
        let sag = acceleration * length * length / 8.0;
        if length <= 0.0 {
            break;
        } else if next.1 >= 0.0 && above.1.lesser(next.1) - sag >= -tolerance {
            (above, span) = (next, 2.0 * span);
        } else if sag > tolerance {
            span = 0.5 * length;
        } else {
            return Some(root_between(above, next, tolerance, sample));
        }
    }
    Some(above.0)
}

/// Finds a bracketed root by alternating secant and bisection steps. A sample is (time, value).
fn root_between(
    mut above: (Real, Real),
    mut below: (Real, Real),
    tolerance: Real,
    sample: impl Fn(Real) -> (Real, Real),
) -> Real {
    for step in 0..MAX_ROOT_STEPS {
        // The secant is exact without rotation, and bisection cannot stall.
        let share = if step % 2 == 0 { above.1 / (above.1 - below.1) } else { 0.5 };
        let middle = sample(above.0 + (below.0 - above.0) * share);
        if middle.1.abs() <= 0.5 * tolerance {
            return middle.0;
        }
        *(if middle.1 > 0.0 { &mut above } else { &mut below }) = middle;
    }
    above.0
}
