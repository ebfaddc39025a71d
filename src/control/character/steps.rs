//! Stepping up: rise, go forward, come down.
//!
//! A step is judged by a trial of fixed length, and its height is measured between the points of contact.
//! So neither the speed nor a round base changes which steps can be climbed.

use super::mover::{MoveKind, Mover};
use super::obstacles::{ObstacleHit, SweepPath};
use crate::math::{Extremes, Real, Vector};

pub(super) struct StepUp {
    rise: Vector,
    /// The fraction of the motion that the trial found clear.
    pub fraction: Real,
}

impl Mover<'_> {
    /// Looks for a step up onto the obstacle at which `hit` has stopped a horizontal `motion`.
    pub fn find_step(&self, hit: &ObstacleHit, motion: Vector) -> Option<StepUp> {
        let (nearby, params) = (&self.nearby, &self.nearby.params);
        let limits = params.autostep?;
        let ahead = -params.horizontal(hit.normal).try_normalize()?;
        let closing = Some(motion.dot(ahead)).filter(|&closing| closing > 0.0)?;
        let base = nearby.find_ground(self.position, params.ground_tolerance + params.width / 4.0)?.hit.point;
        let foot_depth =
            nearby.shape.support_extent(&nearby.pose_at(self.position), -params.up) + params.offset;
        let lift_onto = |point: Vector| point.dot(params.up) + foot_depth;
        let may_stand_at = |hit: &ObstacleHit, lift: Real| {
            (limits.include_dynamic_bodies || !nearby.obstacles[hit.obstacle].is_dynamic)
                && lift_onto(hit.point) <= lift + params.slop
        };
        let lift = lift_onto(base).greater(0.0) + limits.max_height + params.slop;
        if !may_stand_at(hit, lift) {
            return None;
        }

        let first_hit =
            |start, motion| nearby.first_hit(&SweepPath::new(start, motion)?, |obstacle| Some(obstacle.pose));
        let lift = first_hit(self.position, params.up * lift).map_or(lift, |ceiling| ceiling.distance);
        let raised = self.position + params.up * lift;

        let front = nearby.shape.support_extent(&nearby.pose_at(raised), ahead) + params.offset;
        let needed = hit.point.dot(ahead) + limits.min_width - front;
        let stride = needed.greater(params.width / 4.0);
        let room = match first_hit(raised, ahead * stride) {
            Some(next) if next.distance < needed - params.slop && !params.is_walkable(next.normal) => {
                return None;
            }
            Some(next) => next.distance,
            None => stride,
        };
        // A wide round base may overhang the step after this one, which a shorter stride avoids.
        let strides = [stride, needed.greater(params.width / 16.0)].map(|stride| stride.lesser(room));
        let lands = |stride: &Real| {
            let landing = nearby.find_ground(raised + ahead * *stride, lift + params.ground_tolerance);
            *stride > 2.0 * params.slop
                && landing.is_some_and(|it| params.is_walkable(it.normal) && may_stand_at(&it.hit, lift))
        };
        strides
            .into_iter()
            .find(lands)
            .map(|stride| StepUp { rise: params.up * lift, fraction: (stride / closing).lesser(1.0) })
    }

    pub fn take_step(&mut self, step: &StepUp, motion: Vector) {
        self.position += step.rise;
        self.slide(motion * step.fraction, MoveKind::Unrecorded, |_, _| false);
        self.advance(-step.rise, MoveKind::Unrecorded);
    }
}
