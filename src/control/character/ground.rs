//! Finding what the character stands on.

use super::scene::{Hit, Obstacle, Obstacles, Path};
use crate::math::{Extremes, Pose, Real, Vector};

#[derive(Clone, Copy)]
pub(super) struct Support {
    /// Of the contacts that it would rest on, the most upright.
    pub hit: Hit,
    /// See [`Obstacles::surface_normal`].
    pub normal: Vector,
    /// How far down it can go. Negative if it is too close to walkable ground.
    pub drop: Real,
}

/// How one obstacle takes part in a search for the ground.
pub(super) struct Candidate {
    pub pose: Pose,
    /// How far down to look for it.
    pub reach: Real,
    /// How much higher than `pose` it counts, against other candidates.
    pub lift: Real,
}

impl Obstacles<'_> {
    pub fn support_under(&self, place: Vector, reach: Real) -> Option<Support> {
        self.support_among(place, reach, |obstacle| Candidate { pose: obstacle.pose, reach, lift: 0.0 })
    }

    /// No candidate's reach exceeds `max_reach`.
    pub fn support_among(
        &self,
        place: Vector,
        max_reach: Real,
        candidate: impl Fn(&Obstacle) -> Candidate,
    ) -> Option<Support> {
        let gauge = &self.gauge;
        let overrun = gauge.offset + gauge.height / 4.0;
        let down = Path { start: place, direction: -gauge.up, length: max_reach, overrun };
        // The best hit with its level and its obstacle's pose, and the least level with its drop.
        let (mut best, mut first) = (None::<(Hit, Real, Pose)>, (Real::INFINITY, 0.0));
        for (index, obstacle) in self.near(&down) {
            let Candidate { pose, reach, lift } = candidate(obstacle);
            self.each_hit(index, &pose, &Path { length: reach, ..down }, |hit| {
                let uprightness = hit.normal.dot(gauge.up);
                let shortfall = if gauge.is_walkable(hit.normal) { gauge.offset - hit.gap } else { 0.0 };
                let drop = hit.distance - shortfall / uprightness.greater(Real::EPSILON);
                let level = drop - lift;
                let beats = |(other, other_level, _): (Hit, Real, Pose)| {
                    level < other_level - gauge.grip
                        || level <= other_level + gauge.grip && uprightness > other.normal.dot(gauge.up)
                };
                if best.is_none_or(beats) {
                    best = Some((hit, level, pose));
                }
                if level < first.0 {
                    first = (level, drop);
                }
                hit.distance + gauge.grip
            });
        }
        let (hit, _, pose) = best.filter(|(hit, ..)| gauge.faces_up(hit.normal))?;
        Some(Support { hit, normal: self.surface_normal(&hit, &pose), drop: first.1 })
    }
}
