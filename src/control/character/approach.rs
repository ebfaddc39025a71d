//! One convex part of the character sweeping towards one convex part of an obstacle.
//!
//! Unlike a shape cast it has two distances. The sweep stops at the offset, but only if going on would cut
//! into the offset by more than the slack. A surface that is merely grazed therefore never stops it, and
//! neither do the edges between flush parts.

use super::settings::Gauge;
use crate::math::{Extremes, Pose, Real, Vector};
use crate::shape::{Convex, Separation, rough_separation};

const MAX_ADVANCES: usize = 32;
/// The sine of the shallowest approach that can be told from sliding past.
const LEAST_CLOSING: Real = 16.0 * Real::EPSILON;

/// All in the frame of the obstacle's part.
pub(super) struct Approach<'a> {
    pub obstacle: Convex<'a>,
    pub own: Convex<'a>,
    pub start: Pose,
    /// Of unit length.
    pub direction: Vector,
}

impl Approach<'_> {
    pub fn separation_after(&self, distance: Real) -> Separation {
        let pose = Pose::from_parts(self.start.translation + self.direction * distance, self.start.rotation);
        rough_separation(&self.obstacle, &self.own, &pose)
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
        let stop = self.advance((0.0, initial), gauge.offset, precision, limit)?;
        let least = (gauge.offset - gauge.slack).lesser(stop.1.distance - precision);
        self.advance(stop, least, (stop.1.distance - least) / 4.0, horizon).map(|_| stop)
    }

    /// The gap is convex in the distance travelled, so Newton's method never overshoots `gap`.
    fn advance(
        &self,
        (mut distance, mut found): (Real, Separation),
        gap: Real,
        precision: Real,
        limit: Real,
    ) -> Option<(Real, Separation)> {
        for _ in 0..MAX_ADVANCES {
            if found.distance <= gap + precision {
                break;
            }
            let closing = -found.normal.dot(self.direction);
            distance += (found.distance - gap) / closing;
            if !(closing > LEAST_CLOSING && distance <= limit) {
                return None;
            }
            found = self.separation_after(distance);
        }
        Some((distance, found))
    }
}
