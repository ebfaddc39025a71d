//! Sweeps a shape that also turns, by conservative advancement (Mirtich, 1996): each step is the time that
//! the fastest point would need to reach the plane that separates the two parts.

use super::cast::{Impact, remeasure, touching_gap};
use super::distance::separation;
use super::{CastHit, CastOptions, CastStatus, Convex, Core, Separation, ShapeRef, cast};
use crate::math::{
    ANG_ZERO, Aabb, AngVector, Extremes, Pose, Real, Vector, ang_dot, rotation_by, spin_cross,
};

const MAX_ADVANCES: usize = 1024;

/// In radians, how far parts that touch but are parting turn before they are looked at again.
const PARTING_TURN: Real = 0.02;

/// A steady turn about a pivot that itself moves steadily.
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

    fn pivot_at(&self, time: Real) -> Vector {
        self.start * self.local_center + self.linvel * time
    }

    fn seen_from(&self, frame: &Pose) -> Self {
        let back = frame.rotation.inverse();
        let angvel = super::dim::turned_spin(back, self.angvel);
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

/// The first meeting between `start` and `end` of `moving` with a `target` that stands still. Unless
/// `stop_at_penetration`, an overlap at the start is a hit only once the motion deepens it.
pub fn cast_nonlinear(
    target: ShapeRef,
    target_pose: &Pose,
    moving: ShapeRef,
    motion: &Motion,
    start: Real,
    end: Real,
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
        let reach = mover.convex.core.reach_from(motion.local_center) + mover.convex.radius;
        let bounds = Aabb::from_half_extents(motion.pivot_at(start), Vector::splat(reach));
        let duration = best.map_or(end, |best| best.toi) - start;
        target.shape.for_each_part_along(&bounds, motion.linvel, duration, |part, duration| {
            let (motion, times) =
                (motion.seen_from(&part.frame()), [start, best.map_or(end, |best| best.toi)]);
            let impact = advance(&part.convex, &mover.convex, &motion, times, stop_at_penetration);
            impact.map_or(duration, |impact| impact.on_part(&part).keep_first(&mut best) - start)
        });
    });
    best.map(|impact| impact.into_hit(target_pose, &motion.pose_at(impact.toi)))
}

/// A bound on how fast the gap along `normal` can shrink from `time` on, and for how long it holds.
fn closing_bound(
    first: &Convex,
    second: &Convex,
    motion: &Motion,
    normal: Vector,
    time: Real,
) -> (Real, Real) {
    if let Core::HalfSpace(_) = second.core {
        // The plane turns, so it is the other part that has the lever.
        let (lever, speed) =
            (first.core.reach_from(motion.pivot_at(time)) + first.radius, motion.linvel.length());
        return (speed + 2.0 * lever * ang_dot(motion.angvel, motion.angvel).sqrt(), lever / speed);
    }
    let swing = spin_cross(motion.angvel, normal).length() * second.core.reach_from(motion.local_center);
    (swing - normal.dot(motion.linvel), Real::INFINITY)
}

fn advance(
    first: &Convex,
    second: &Convex,
    motion: &Motion,
    [start, end]: [Real; 2],
    stop_at_penetration: bool,
) -> Option<Impact> {
    let (mut time, mut pose) = (start, motion.pose_at(start));
    let mut found = separation(first, second, &pose);
    let size = first.reach().lesser(second.reach());
    // Convergence is linear, so it stops well short of rounding error.
    let close_enough = 0.1 * Real::EPSILON.sqrt() * size;
    let mut has_been_clear = false;
    let approaches = |found: &Separation, time| {
        let velocity = motion.linvel + spin_cross(motion.angvel, found.point2 - motion.pivot_at(time));
        velocity.dot(found.normal) < -Real::EPSILON.sqrt() * velocity.length()
    };
    for _ in 0..MAX_ADVANCES {
        let noise = touching_gap(&found, &pose, first.radius + second.radius);
        let is_clear = found.distance > noise + close_enough;
        let is_penetrating = !has_been_clear && found.distance < 0.0;
        if !is_clear
            && (has_been_clear || (is_penetrating && stop_at_penetration) || approaches(&found, time))
        {
            let status = if is_penetrating { CastStatus::Penetrating } else { CastStatus::Converged };
            return Some(Impact::new(time, found, status));
        }
        let (closing, horizon) = closing_bound(first, second, motion, found.normal, time);
        if closing <= 0.0 || time >= end {
            return None;
        }
        // The margin keeps a part that hovers at the threshold from counting as a new hit.
        has_been_clear |= found.distance > 2.0 * (noise + close_enough);
        let step = if is_clear {
            (found.distance / closing).lesser(horizon)
        } else {
            (PARTING_TURN / ang_dot(motion.angvel, motion.angvel).sqrt()).lesser(end - time)
        };
        if time + step == time {
            return is_clear.then_some(Impact::new(time, found, CastStatus::Converged));
        }
        time += step;
        pose = motion.pose_at(time);
        if time > end || !pose.translation.is_finite() {
            return None;
        }
        found = if is_clear {
            remeasure(first, second, &pose, found.normal, noise)
        } else {
            separation(first, second, &pose)
        };
    }
    has_been_clear.then_some(Impact::new(time, found, CastStatus::OutOfIterations))
}
