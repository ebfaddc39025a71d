//! Finding what the character stands on.

use super::obstacles::{Obstacle, ObstacleHit, Obstacles, SweepPath};
use crate::math::{Extremes, Pose, Real, Vector};

#[derive(Clone, Copy)]
pub(super) struct GroundHit {
    /// The most upright of the contacts that the character would rest on.
    pub hit: ObstacleHit,
    /// See [`Obstacles::surface_normal`].
    pub normal: Vector,
    /// How far the character can move down. Negative if it is too close to walkable ground.
    pub drop: Real,
}

/// How one obstacle takes part in a search for the ground.
pub(super) struct GroundCandidate {
    pub pose: Pose,
    /// How far down to look for the obstacle.
    pub reach: Real,
    /// A height added to the obstacle's when candidates are compared.
    pub lift: Real,
}

impl Obstacles<'_> {
    pub fn find_ground(&self, position: Vector, reach: Real) -> Option<GroundHit> {
        self.find_ground_among(position, reach, |obstacle| GroundCandidate {
            pose: obstacle.pose,
            reach,
            lift: 0.0,
        })
    }

    /// No candidate's reach exceeds `max_reach`.
    pub fn find_ground_among(
        &self,
        position: Vector,
        max_reach: Real,
        candidate: impl Fn(&Obstacle) -> GroundCandidate,
    ) -> Option<GroundHit> {
        let params = &self.params;
        let overrun = params.offset + params.height / 4.0;
        let down = SweepPath { start: position, direction: -params.up, length: max_reach, overrun };
        // The best hit, with its drop less its lift and its obstacle's pose; and the least such value, with its drop.
        let (mut best, mut first) = (None::<(ObstacleHit, Real, Pose)>, (Real::INFINITY, 0.0));
        for (index, obstacle) in self.near(&down) {
            let GroundCandidate { pose, reach, lift } = candidate(obstacle);
            self.each_hit(index, &pose, &SweepPath { length: reach, ..down }, |hit| {
                let up_cosine = hit.normal.dot(params.up);
                let shortfall = if params.is_walkable(hit.normal) { params.offset - hit.gap } else { 0.0 };
                let drop = hit.distance - shortfall / up_cosine.greater(Real::EPSILON);
                let adjusted_drop = drop - lift;
                let beats = |(other, other_drop, _): (ObstacleHit, Real, Pose)| {
                    adjusted_drop < other_drop - params.ground_tolerance
                        || adjusted_drop <= other_drop + params.ground_tolerance
                            && up_cosine > other.normal.dot(params.up)
                };
                if best.is_none_or(beats) {
                    best = Some((hit, adjusted_drop, pose));
                }
                if adjusted_drop < first.0 {
                    first = (adjusted_drop, drop);
                }
                hit.distance + params.ground_tolerance
            });
        }
        let (hit, _, pose) = best.filter(|(hit, ..)| params.faces_up(hit.normal))?;
        Some(GroundHit { hit, normal: self.surface_normal(&hit, &pose), drop: first.1 })
    }
}
