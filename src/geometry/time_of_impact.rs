//! When the gap between two moving convex sets first falls to some level.
//!
//! They advance until the gap along their present separating axis is at the level, and the axis is then found again
//! (Erin Catto, "Continuous Collision", 2013). No gap is wider than the distance, so no advance goes too far. Without
//! a turn this is Newton's method on a convex function, and ends exactly on a flat face.

use super::Separation;
use crate::math::{Extremes, Real, Vector};

/// In one advance.
const MAX_SLICES: usize = 1024;
const MAX_ROOT_STEPS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub time: Real,
    pub separation: Separation,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub moment: Moment,
    /// If not, the sets are safe to advance that far, but may still be apart.
    pub has_converged: bool,
}

/// The second set's motion in the frame of the first.
pub trait Sweep {
    const MAX_ADVANCES: usize = 64;

    /// The separation at `time`, which follows the moment `last` on the way to `level`.
    fn separation(&mut self, time: Real, last: &Moment, level: Real) -> Separation;

    /// How near to the level a gap has to come.
    fn tolerance(&self) -> Real;

    fn end(&self) -> Real;

    /// When a hit no longer matters. Unlike the end, this has no effect on the time that is found.
    fn cutoff(&self) -> Real {
        Real::INFINITY
    }

    /// How far along `normal` the second set begins.
    fn height(&self, time: Real, normal: Vector) -> Real;

    /// How fast that height falls, if the rate is constant.
    fn steady_fall(&self, _normal: Vector) -> Option<Real> {
        None
    }

    /// A later time, and a bound until then on the acceleration of any point along `normal`.
    fn smooth_until(&self, _time: Real, _normal: Vector) -> (Real, Real) {
        (self.end(), 0.0)
    }
}

/// The first moment from `now` on at which the distance is down to `level`.
#[inline]
pub fn time_of_impact<S: Sweep>(sweep: &mut S, mut now: Moment, level: Real) -> Option<Arrival> {
    for _ in 0..S::MAX_ADVANCES {
        let Separation { distance, normal, .. } = now.separation;
        if distance - level < sweep.tolerance() {
            return Some(Arrival { moment: now, has_converged: true });
        }
        let time = match sweep.steady_fall(normal) {
            Some(fall) => {
                Some(now.time + (distance - level) / fall).filter(|&time| fall > 0.0 && time <= sweep.end())
            }
            None => next_crossing(sweep, &now, distance - level),
        }?;
        if time <= now.time {
            return Some(Arrival { moment: now, has_converged: true });
        }
        now = Moment { time, separation: sweep.separation(time, &now, level) };
    }
    Some(Arrival { moment: now, has_converged: false })
}

/// When the height along the present axis has first fallen by `drop`, or a safe time before that.
///
/// The height is the least of the points' own. If those accelerate by at most a, it stays within a τ² / 8 of the
/// line between its values at the ends of a slice of length τ.
fn next_crossing(sweep: &impl Sweep, now: &Moment, drop: Real) -> Option<Real> {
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

/// Samples are times with their values.
fn root_between(
    mut above: (Real, Real),
    mut below: (Real, Real),
    tolerance: Real,
    sample: impl Fn(Real) -> (Real, Real),
) -> Real {
    for step in 0..MAX_ROOT_STEPS {
        // The secant is exact without a turn, and halving cannot stall.
        let share = if step % 2 == 0 { above.1 / (above.1 - below.1) } else { 0.5 };
        let middle = sample(above.0 + (below.0 - above.0) * share);
        if middle.1.abs() <= 0.5 * tolerance {
            return middle.0;
        }
        *(if middle.1 > 0.0 { &mut above } else { &mut below }) = middle;
    }
    above.0
}
