//! One convex part of the character sweeping towards one convex part of an obstacle.
//!
//! Unlike a shape cast it has two distances. The sweep stops at the offset, but only if going on would cut
//! into the offset by more than the slack. A surface that is merely grazed therefore never stops it, and
//! neither do the edges between flush parts.

use super::settings::Gauge;
use crate::geometry::{Moment, time_of_impact};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::shape::{Convex, Separation, Slide, separation};

/// All in the frame of the obstacle's part.
pub(super) struct Approach<'a> {
    pub obstacle: Convex<'a>,
    pub own: Convex<'a>,
    pub start: Pose,
    /// Of unit length.
    pub direction: Vector,
}

impl Approach<'_> {
    pub fn initial_separation(&self) -> Separation {
        separation(&self.obstacle, &self.own, &self.start)
    }

    /// How far it gets before the gap is the offset, if that is within `limit` and the gap becomes too small
    /// within `horizon`. `initial` is the separation at the start.
    pub fn stop(
        &self,
        gauge: &Gauge,
        initial: Separation,
        limit: Real,
        horizon: Real,
    ) -> Option<(Real, Separation)> {
        let precision = gauge.slack / 16.0;
        let stop = self.advance(Moment { time: 0.0, separation: initial }, gauge.offset, precision, limit)?;
        let gap = stop.separation.distance;
        let least = (gauge.offset - gauge.slack).lesser(gap - precision);
        self.advance(stop, least, (gap - least) / 4.0, horizon).map(|_| (stop.time, stop.separation))
    }

    /// Time is the distance travelled.
    fn advance(&self, now: Moment, gap: Real, precision: Real, limit: Real) -> Option<Moment> {
        let mut slide = Slide::new([self.obstacle, self.own], self.start, self.direction, limit, precision);
        time_of_impact(&mut slide, now, gap).map(|arrival| arrival.moment)
    }
}
