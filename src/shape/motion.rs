//! Nonlinear shape casts: sweeps of a shape that also rotates.

use std::ops::ControlFlow::{Break, Continue};

use super::cast::{Impact, remeasure, touching_gap};
use super::distance::{padded_aabb, separation};
use super::{CastHit, CastOptions, CastStatus, Convex, Core, Part, Separation, Shape, ShapeRef, cast};
use crate::geometry::{Sweep, ToiSample, time_of_impact};
use crate::math::{
    ANG_ZERO, Aabb, AngVector, BoundingVolume, Extremes, Pose, Real, Vector, ang_dot, rotation_by, spin_cross,
};

/// The most times that parts which touch without approaching are tested again.
const MAX_RECHECKS: usize = 1024;
/// A time interval is halved while more of the target's parts than this lie along it, at most `MAX_HALVINGS` times.
const MAX_PARTS_PER_INTERVAL: usize = 8;
const MAX_HALVINGS: u32 = 20;

/// In radians, how far parts that touch but are separating rotate before they are tested again.
const RECHECK_ANGLE: Real = 0.02;

/// A constant rotation about a pivot that moves at a constant velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// At time 0.
    pub start: Pose,
    /// The pivot, in the shape's frame.
    pub local_center: Vector,
    pub linvel: Vector,
    pub angvel: AngVector,
}

impl Motion {
    pub fn pose_at(&self, time: Real) -> Pose {
        let rotation = rotation_by(self.angvel * time) * self.start.rotation;
        let swing = self.start.rotation * self.local_center - rotation * self.local_center;
        Pose::from_parts(self.start.translation + self.linvel * time + swing, rotation)
    }

    fn spin(&self) -> Real {
        ang_dot(self.angvel, self.angvel).sqrt()
    }

    fn pivot_at(&self, time: Real) -> Vector {
        self.start * self.local_center + self.linvel * time
    }

    fn seen_from(&self, frame: &Pose) -> Self {
        let back = frame.rotation.inverse();
        let angvel = super::dim::rotated_angvel(back, self.angvel);
        Self { start: frame.inv_mul(&self.start), linvel: back * self.linvel, angvel, ..*self }
    }

    /// The motion of something fixed to the shape at `frame`.
    pub fn carrying(&self, frame: &Pose) -> Self {
        Self {
            start: self.start * *frame,
            local_center: frame.inverse_transform_point(self.local_center),
            ..*self
        }
    }
}

/// The first hit between `start` and `end` of `moving` on a `target` that stands still. Unless
/// `stop_at_penetration`, an overlap at the start is a hit only once the motion deepens it. A hit after `cutoff`
/// may be left out.
pub fn cast_nonlinear(
    target: ShapeRef,
    target_pose: &Pose,
    moving: ShapeRef,
    motion: &Motion,
    [start, end, cutoff]: [Real; 3],
    stop_at_penetration: bool,
) -> Option<CastHit> {
    if motion.angvel == ANG_ZERO {
        let options =
            CastOptions { max_time_of_impact: end - start, stop_at_penetration, ..Default::default() };
        let hit = cast(target, target_pose, moving, &motion.pose_at(start), motion.linvel, &options)?;
        return Some(CastHit { toi: start + hit.toi, ..hit });
    }
    let motion = motion.seen_from(target_pose);
    let mut best: Option<Impact> = None;
    moving.shape.for_all_parts(|mover| {
        let motion = motion.carrying(&mover.frame());
        let arm = mover.convex.core.reach_from(motion.local_center);
        let path = MovingPart { target: target.shape, mover: mover.convex, motion, arm };
        let mut until = best.map_or(cutoff, |best| best.toi);
        path.for_each_part([start, until], MAX_HALVINGS, &mut |part| {
            if let Some(part) = part {
                let motion = motion.seen_from(&part.frame());
                let sweep = RotatingSweep {
                    parts: [part.convex, mover.convex],
                    motion,
                    arm,
                    end,
                    cutoff: until,
                    tolerance: 0.0,
                };
                if let Some(impact) = sweep.first_impact(start, stop_at_penetration) {
                    until = impact.on_part(&part).keep_first(&mut best).lesser(until);
                }
            }
            until
        });
    });
    best.map(|impact| impact.into_hit(target_pose, &motion.pose_at(impact.toi)))
}

/// One convex part on its way among the parts of a target.
struct MovingPart<'a> {
    target: &'a Shape,
    mover: Convex<'a>,
    motion: Motion,
    /// How far the moving part's core reaches from the pivot.
    arm: Real,
}

impl<'a> MovingPart<'a> {
    /// Lists the target's parts that may be hit, roughly in order and some more than once. `visit` returns the time
    /// after which none matter, and is called with `None` just to get that time.
    fn for_each_part(
        &self,
        [from, to]: [Real; 2],
        halvings: u32,
        visit: &mut impl FnMut(Option<Part<'a>>) -> Real,
    ) {
        let (to, motion) = (to.lesser(visit(None)), &self.motion);
        let turn = motion.spin() * (to - from);
        if to < from {
            return;
        }
        let own = |time: Real| padded_aabb(&self.mover, &motion.pose_at(time));
        if !(0.0..64.0).contains(&turn) || halvings == 0 || self.target.as_convex().is_some() {
            // However the part rotates, it stays within a ball around its pivot.
            let ball =
                Aabb::from_half_extents(motion.pivot_at(from), Vector::splat(self.arm + self.mover.radius));
            return self
                .target
                .for_each_part_along(&ball, motion.linvel, to - from, |part, _| visit(Some(part)) - from);
        }
        let first = own(from);
        // A cast stops a hair short of touching.
        let room = (turn * turn / 8.0).lesser(2.0) * self.arm + first.extents().max_element() / 256.0;
        let (bounds, mut count) = (first.merged(&own(to)).loosened(room.greater(0.0)), 0);
        let is_crowded = self.target.for_each_part(&bounds, |_| {
            count += 1;
            if count > MAX_PARTS_PER_INTERVAL { Break(()) } else { Continue(()) }
        });
        if is_crowded.is_break() && bounds.extents().max_element() > 2.0 * first.extents().max_element() {
            let middle = 0.5 * (from + to);
            self.for_each_part([from, middle], halvings - 1, visit);
            self.for_each_part([middle, to], halvings - 1, visit);
        } else if count > 0 {
            _ = self.target.for_each_part(&bounds, |part| {
                visit(Some(part));
                Continue(())
            });
        }
    }
}

/// The second part's motion in the frame of the first.
struct RotatingSweep<'a> {
    parts: [Convex<'a>; 2],
    motion: Motion,
    arm: Real,
    end: Real,
    cutoff: Real,
    tolerance: Real,
}

impl RotatingSweep<'_> {
    fn first_impact(mut self, start: Real, stop_at_penetration: bool) -> Option<Impact> {
        let ([first, second], motion) = (self.parts, self.motion);
        let measured =
            |time| ToiSample { time, separation: separation(&first, &second, &motion.pose_at(time)) };
        let closes = |ToiSample { time, separation }: ToiSample| {
            let velocity =
                motion.linvel + spin_cross(motion.angvel, separation.point2 - motion.pivot_at(time));
            velocity.dot(separation.normal) < -Real::EPSILON.sqrt() * velocity.length()
        };
        let mut now = measured(start);
        for _ in 0..MAX_RECHECKS {
            self.update_tolerance(&now);
            let gap = now.separation.distance;
            if gap >= self.tolerance {
                // The margin keeps a part that hovers at the threshold from counting as a new hit.
                let was_clear = gap > 2.0 * self.tolerance;
                if self.never_closes(&now) {
                    return None;
                }
                let arrival = time_of_impact(&mut self, now, 0.0)?;
                now = arrival.moment;
                if was_clear || closes(now) {
                    return Some(Impact::on_arrival(arrival));
                }
            } else if gap < 0.0 && stop_at_penetration || closes(now) {
                let status = if gap < 0.0 { CastStatus::Penetrating } else { CastStatus::Converged };
                return Some(Impact::new(now.time, now.separation, status));
            }
            let time = (now.time + RECHECK_ANGLE / motion.spin()).lesser(self.end);
            if time <= now.time || now.time > self.cutoff || !motion.pose_at(time).translation.is_finite() {
                return None;
            }
            now = measured(time);
        }
        None
    }

    fn update_tolerance(&mut self, now: &ToiSample) -> Real {
        let [first, second] = &self.parts;
        let noise =
            touching_gap(&now.separation, &self.motion.pose_at(now.time), first.radius + second.radius);
        self.tolerance = noise + 0.1 * Real::EPSILON.sqrt() * first.reach().lesser(second.reach());
        noise
    }

    /// A rotating half-space has a gap only along its own normal, so that axis rotates with it.
    fn plane(&self) -> Option<Vector> {
        if let Core::HalfSpace(normal) = self.parts[1].core { Some(normal) } else { None }
    }

    /// Whether the part stays clear however far it turns.
    fn never_closes(&self, now: &ToiSample) -> bool {
        let (normal, motion) = (now.separation.normal, &self.motion);
        let room =
            normal.dot(motion.pivot_at(now.time) - now.separation.point1) - self.parts[1].radius - self.arm;
        let (rise, swing) =
            (normal.dot(motion.linvel), spin_cross(motion.angvel, normal).length() * self.arm);
        self.plane().is_none() && (rise >= swing || rise >= 0.0 && room > self.tolerance)
    }
}

impl Sweep for RotatingSweep<'_> {
    /// A face that rotates towards a corner closes only a fraction of the gap in each advance.
    const MAX_ADVANCES: usize = 2048;

    fn separation(&mut self, time: Real, last: &ToiSample, _level: Real) -> Separation {
        let noise = self.update_tolerance(last);
        let ([first, second], pose) = (&self.parts, self.motion.pose_at(time));
        let normal = self.plane().map_or(last.separation.normal, |normal| pose.rotation * -normal);
        let found = remeasure(first, second, &pose, normal, noise);
        // No hit can follow, and the search would otherwise go on rotating until the end.
        if found.distance >= self.tolerance && self.never_closes(&ToiSample { time, separation: found }) {
            self.end = time;
        }
        found
    }

    fn tolerance(&self) -> Real {
        self.tolerance
    }

    fn end(&self) -> Real {
        self.end
    }

    fn cutoff(&self) -> Real {
        self.cutoff
    }

    fn height(&self, time: Real, normal: Vector) -> Real {
        let pose = self.motion.pose_at(time);
        match self.plane() {
            Some(own) => self.parts[0].lowest(&pose.inverse(), own),
            None => self.parts[1].lowest(&pose, normal),
        }
    }

    fn smooth_until(&self, time: Real, normal: Vector) -> (Real, Real) {
        let (motion, spin) = (&self.motion, self.motion.spin());
        if self.plane().is_none() {
            return (self.end, spin * spin_cross(motion.angvel, normal).length() * self.arm);
        }
        // Centrifugal and Coriolis terms, until the lever has doubled.
        let lever = self.parts[0].core.reach_from(motion.pivot_at(time)) + self.parts[0].radius;
        let speed = motion.linvel.length();
        (self.end.lesser(time + lever / speed), 2.0 * spin * (spin * lever + speed))
    }
}
