//! Stepping up: rise, go forward, come down.
//!
//! A step is judged by a trial of fixed length, and its height is measured between the points of contact.
//! So neither the speed nor a round base changes which steps can be climbed.

use super::mover::{Effort, Mover};
use super::scene::{Hit, Path};
use crate::math::{Extremes, Real, Vector};

pub(super) struct Step {
    rise: Vector,
    /// The share of the motion that the trial has cleared.
    pub share: Real,
}

impl Mover<'_> {
    /// A way onto what `hit` has stopped a level `motion` at.
    pub fn find_step(&self, hit: &Hit, motion: Vector) -> Option<Step> {
        let (scene, gauge) = (&self.scene, &self.scene.gauge);
        let limits = gauge.autostep?;
        let ahead = -gauge.level(hit.normal).try_normalize()?;
        let closing = Some(motion.dot(ahead)).filter(|&closing| closing > 0.0)?;
        let base = scene.support_under(self.place, gauge.grip + gauge.width / 4.0)?.hit.point;
        let sole = scene.shape.support_extent(&scene.pose_at(self.place), -gauge.up) + gauge.offset;
        let lift_onto = |point: Vector| point.dot(gauge.up) + sole;
        let may_stand_at = |hit: &Hit, lift: Real| {
            (limits.include_dynamic_bodies || !scene.obstacles[hit.obstacle].is_dynamic)
                && lift_onto(hit.point) <= lift + gauge.slack
        };
        let lift = lift_onto(base).greater(0.0) + limits.max_height + gauge.slack;
        if !may_stand_at(hit, lift) {
            return None;
        }

        let first_hit =
            |start, motion| scene.first_hit(&Path::new(start, motion)?, |obstacle| Some(obstacle.pose));
        let lift = first_hit(self.place, gauge.up * lift).map_or(lift, |ceiling| ceiling.distance);
        let raised = self.place + gauge.up * lift;

        let front = scene.shape.support_extent(&scene.pose_at(raised), ahead) + gauge.offset;
        let needed = hit.point.dot(ahead) + limits.min_width - front;
        let stride = needed.greater(gauge.width / 4.0);
        let room = match first_hit(raised, ahead * stride) {
            Some(next) if next.distance < needed - gauge.slack && !gauge.is_walkable(next.normal) => {
                return None;
            }
            Some(next) => next.distance,
            None => stride,
        };
        // A wide round base may overhang the step after this one, which a shorter stride avoids.
        let strides = [stride, needed.greater(gauge.width / 16.0)].map(|stride| stride.lesser(room));
        let lands = |stride: &Real| {
            let landing = scene.support_under(raised + ahead * *stride, lift + gauge.grip);
            *stride > 2.0 * gauge.slack
                && landing.is_some_and(|it| gauge.is_walkable(it.normal) && may_stand_at(&it.hit, lift))
        };
        strides
            .into_iter()
            .find(lands)
            .map(|stride| Step { rise: gauge.up * lift, share: (stride / closing).lesser(1.0) })
    }

    pub fn take_step(&mut self, step: &Step, motion: Vector) {
        self.place += step.rise;
        self.slide(motion * step.share, Effort::Quiet, |_, _| false);
        self.advance(-step.rise, Effort::Quiet);
    }
}
