//! Shape casts. A hit's first side is on the collider, in the world's frame; its second is on the moving
//! shape, in that shape's frame.

use arrayvec::ArrayVec;

use super::filter::CachingMatcher;
use super::{Found, Matcher, Query};
use crate::bvh::Sweep;
use crate::error::{self, Error, Result};
use crate::math::{ANG_ZERO, Aabb, Extremes, Pose, Real, Vector};
use crate::shape::{self, CastHit, CastOptions, Motion, ShapeRef, StartPlane};

/// A cast stops a hair short of touching, so its box must reach this much further, relative to its size.
const CAST_MARGIN: Real = 1.0 / 256.0;
/// The most distinct planes that a cast can start on.
const MAX_START_PLANES: usize = 16;

fn sweep(bounds: &Aabb, velocity: Vector, gap: Real) -> Sweep {
    // Halving first keeps a half-space's box finite.
    let (low, high) = (bounds.mins * 0.5, bounds.maxs * 0.5);
    let half_extents = high - low + gap;
    Sweep::new(low + high, velocity, half_extents + half_extents.max_element() * CAST_MARGIN)
}

impl<M: Matcher> Query<'_, M> {
    /// The first collider that `shape` meets as it moves from `pose` at `velocity`.
    pub fn cast_shape(
        &self,
        pose: &Pose,
        velocity: Vector,
        shape: ShapeRef,
        options: &CastOptions,
    ) -> Result<Option<Found<CastHit>>> {
        error::finite_pose("pose", *pose)?;
        error::finite_vector("velocity", velocity)?;
        let max_toi =
            error::limit("options.max_time_of_impact", options.max_time_of_impact)?.lesser(Real::MAX);
        let gap = error::non_negative("options.target_distance", options.target_distance)?;
        let probe = sweep(&shape.aabb(pose), velocity, gap);
        let cast = |query: &Query<_>, start_planes: &[StartPlane]| {
            query.closest(&probe, max_toi, |collider, max_time_of_impact| {
                let (target, options) =
                    (collider.shape_ref(), CastOptions { max_time_of_impact, ..*options });
                let hit = match start_planes {
                    [] => shape::cast(target, &collider.pose, shape, pose, velocity, &options),
                    _ => shape::cast_with_start_planes(
                        start_planes,
                        [target.shape, shape.shape],
                        [&collider.pose, pose],
                        velocity,
                        &options,
                    ),
                }?;
                Some((hit.toi, hit))
            })
        };
        let matcher = CachingMatcher::new(self.matcher, !options.stop_at_penetration);
        let query = Query::new(self.objects, &matcher);
        let found = cast(&query, &[]);
        let Some(Found { hit, .. }) = found.filter(|_| !options.stop_at_penetration) else {
            return Ok(found);
        };

        // The hit may be an internal edge of what the shape starts in.
        let mut start_planes = ArrayVec::<StartPlane, MAX_START_PLANES>::new();
        self.candidates(&probe, 0.0, |slot, collider, limit| {
            shape::for_each_start_plane(
                [&collider.shape, shape.shape],
                [&collider.pose, pose],
                (velocity, gap),
                |plane| {
                    if !start_planes.iter().any(|known| known.contains(&plane))
                        && matcher.confirms(self.objects, slot)
                    {
                        _ = start_planes.try_push(plane);
                    }
                },
            );
            limit
        });
        Ok(if start_planes.iter().any(|plane| plane.contains_point(hit.witness1)) {
            cast(&query, &start_planes)
        } else {
            found
        })
    }

    /// The first collider that `shape` meets between the two times, as it moves and turns.
    pub fn cast_shape_nonlinear(
        &self,
        motion: &Motion,
        shape: ShapeRef,
        start_time: Real,
        end_time: Real,
        stop_at_penetration: bool,
    ) -> Result<Option<Found<CastHit>>> {
        check_motion(motion).map_err(|error| error.within("motion"))?;
        if error::finite("start_time", start_time)? > error::finite("end_time", end_time)? {
            return Err(Error::invalid(
                "start_time",
                format_args!("must not exceed end_time, got {start_time} and {end_time}"),
            ));
        }
        let pose = pose_at(motion, start_time).map_err(|error| error.renamed("start_time"))?;
        pose_at(motion, end_time).map_err(|error| error.renamed("end_time"))?;
        let bounds = if motion.angvel == ANG_ZERO {
            shape.aabb(&pose)
        } else {
            // However it turns, the shape stays within a ball around its pivot.
            let radius = shape.shape.reach() + motion.local_center.length();
            Aabb::from_half_extents(pose * motion.local_center, Vector::splat(radius))
        };
        Ok(self.closest(&sweep(&bounds, motion.linvel, 0.0), end_time - start_time, |collider, duration| {
            let cutoff = if duration < end_time - start_time { start_time + duration } else { end_time };
            let (target, at) = (collider.shape_ref(), &collider.pose);
            let hit = shape::cast_nonlinear(
                target,
                at,
                shape,
                motion,
                [start_time, end_time, cutoff],
                stop_at_penetration,
            )?;
            Some((hit.toi - start_time, hit))
        }))
    }
}

/// Errors name the field.
fn check_motion(motion: &Motion) -> Result<()> {
    error::finite_pose("start", motion.start)?;
    error::finite_vector("local_center", motion.local_center)?;
    error::finite_vector("linvel", motion.linvel)?;
    error::finite_angular("angvel", motion.angvel)?;
    Ok(())
}

/// Where a checked `motion` is at `time`, unless that overflows.
pub fn pose_at(motion: &Motion, time: Real) -> Result<Pose> {
    let pose = motion.pose_at(error::finite("time", time)?);
    if pose.is_finite() {
        Ok(pose)
    } else {
        Err(Error::invalid("time", format_args!("takes the motion out of range, at {time}")))
    }
}
