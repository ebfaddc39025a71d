//! One convex part of the character sweeping towards one convex part of an obstacle.
//!
//! Unlike a shape cast it has two thresholds. The sweep stops at the character's offset, but only if going on would
//! cut into the offset by more than the slop. So neither a grazed surface nor an internal edge between coplanar
//! parts ever stops it.

use super::settings::MoveParams;
use crate::geometry::{ToiSample, time_of_impact};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::shape::{Convex, LinearSweep, Separation, separation};

/// All in the frame of the obstacle's part.
pub(super) struct PartSweep<'a> {
    pub obstacle: Convex<'a>,
    pub own: Convex<'a>,
    pub start: Pose,
    /// Of unit length.
    pub direction: Vector,
}

impl PartSweep<'_> {
    pub fn initial_separation(&self) -> Separation {
        separation(&self.obstacle, &self.own, &self.start)
    }

    /// The distance travelled until the gap equals the offset, and the separation there. `None` unless that is
    /// within `limit`, and the gap also becomes too small within `horizon`. `initial` is the separation at the
    /// start.
    pub fn stop(
        &self,
        params: &MoveParams,
        initial: Separation,
        limit: Real,
        horizon: Real,
    ) -> Option<(Real, Separation)> {
        let precision = params.slop / 16.0;
        let stop =
            self.advance(ToiSample { time: 0.0, separation: initial }, params.offset, precision, limit)?;
        let gap = stop.separation.distance;
        let min_gap = (params.offset - params.slop).lesser(gap - precision);
        self.advance(stop, min_gap, (gap - min_gap) / 4.0, horizon).map(|_| (stop.time, stop.separation))
    }

    /// Time is the distance travelled.
    fn advance(&self, now: ToiSample, gap: Real, precision: Real, limit: Real) -> Option<ToiSample> {
        let mut sweep =
            LinearSweep::new([self.obstacle, self.own], self.start, self.direction, limit, precision);
        time_of_impact(&mut sweep, now, gap).map(|arrival| arrival.moment)
    }
}
