//! Sweeps one shape along a line until it meets another.
//!
//! Two convex parts advance to the plane that separates them, again and again. Their distance is convex in
//! time, so this is Newton's method from the safe side, and it ends exactly on a flat face.

use super::convex::moved_aabb;
use super::distance::{core_separation, padded_aabb, separation};
use super::walk::rounding_slack;
use super::{Convex, Core, Part, Separation, Shape, ShapeRef};
use crate::math::{BoundingVolume, Pose, Real, Vector};

const MAX_ADVANCES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastOptions {
    pub max_time_of_impact: Real,
    /// The gap that counts as a hit.
    pub target_distance: Real,
    /// If false, an overlap at the start is a hit only when the motion deepens it.
    pub stop_at_penetration: bool,
    /// If false, an overlap at the start may have zeros for its witnesses and normals.
    pub compute_impact_geometry_on_penetration: bool,
}

impl Default for CastOptions {
    fn default() -> Self {
        Self {
            max_time_of_impact: Real::MAX,
            target_distance: 0.0,
            stop_at_penetration: true,
            compute_impact_geometry_on_penetration: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastStatus {
    /// The time is safe to advance to, but the shapes may not touch there yet.
    OutOfIterations,
    Converged,
    /// Overlapping, or within the target distance, from the start.
    Penetrating,
}

/// Side 1 is on the target, in the world's frame. Side 2 is on the moving shape, in its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastHit {
    pub toi: Real,
    pub witness1: Vector,
    pub witness2: Vector,
    pub normal1: Vector,
    pub normal2: Vector,
    pub status: CastStatus,
    /// The id of the target's part.
    pub part: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub toi: Real,
    /// In the frame of the target.
    pub separation: Separation,
    pub status: CastStatus,
    pub part: u32,
}

impl Impact {
    pub fn new(toi: Real, separation: Separation, status: CastStatus) -> Self {
        Self { toi, separation, status, part: 0 }
    }

    /// From a part's frame into its shape's.
    pub fn on_part(self, part: &Part) -> Self {
        Self { separation: self.separation.moved(&part.frame()), part: part.id, ..self }
    }

    /// Keeps the earlier impact, or at the same time the deeper one, and returns its time.
    pub fn keep_first(self, best: &mut Option<Self>) -> Real {
        let rank = |impact: &Self| (impact.toi, impact.separation.distance, impact.part);
        let first = best.filter(|best| rank(best) <= rank(&self)).unwrap_or(self);
        best.insert(first).toi
    }

    /// `pose12` places the moving shape in the target's frame at the time of impact.
    pub fn into_hit(self, target_pose: &Pose, pose12: &Pose) -> CastHit {
        let Self { toi, separation, status, part } = self;
        let has_geometry = separation.normal != Vector::ZERO;
        let known = |vector| if has_geometry { vector } else { Vector::ZERO };
        CastHit {
            toi,
            witness1: known(target_pose * separation.point1),
            witness2: known(pose12.inverse_transform_point(separation.point2)),
            normal1: target_pose.rotation * separation.normal,
            normal2: pose12.rotation.inverse() * -separation.normal,
            status,
            part,
        }
    }
}

fn advanced(pose: &Pose, velocity: Vector, time: Real) -> Pose {
    Pose::from_parts(pose.translation + velocity * time, pose.rotation)
}

/// The first meeting of `moving`, at a world-space `velocity`, with a `target` that stands still.
pub fn cast(
    target: ShapeRef,
    target_pose: &Pose,
    moving: ShapeRef,
    moving_pose: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> Option<CastHit> {
    let (pose12, velocity) = (target_pose.inv_mul(moving_pose), target_pose.rotation.inverse() * velocity);
    let impact = match (target.as_convex(), moving.as_convex()) {
        (Some(first), Some(second)) => cast_convex(&first, &second, &pose12, velocity, options),
        (None, Some(second)) => cast_at_parts(target.shape, &second, &pose12, velocity, options),
        (_, None) => cast_composite(target.shape, moving.shape, &pose12, velocity, options),
    }?;
    Some(impact.into_hit(target_pose, &advanced(&pose12, velocity, impact.toi)))
}

/// Finds the moving parts that matter by sweeping the target's box backwards through them.
fn cast_composite(
    target: &Shape,
    moving: &Shape,
    pose12: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> Option<Impact> {
    let pose21 = pose12.inverse();
    let bounds = moved_aabb(&target.local_aabb(), &pose21).loosened(options.target_distance);
    let mut best = None;
    let backwards = pose21.rotation * -velocity;
    moving.for_each_part_along(&bounds, backwards, options.max_time_of_impact, |part, max_time_of_impact| {
        let options = CastOptions { max_time_of_impact, ..*options };
        let impact = cast_at_parts(target, &part.convex, &part.posed(pose12), velocity, &options);
        impact.map_or(max_time_of_impact, |impact| impact.keep_first(&mut best))
    });
    best
}

fn cast_at_parts(
    target: &Shape,
    moving: &Convex,
    pose12: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> Option<Impact> {
    let bounds = padded_aabb(moving, pose12).loosened(options.target_distance);
    let mut best = None;
    target.for_each_part_along(&bounds, velocity, options.max_time_of_impact, |part, max_time_of_impact| {
        let options = CastOptions { max_time_of_impact, ..*options };
        let velocity = part.frame().rotation.inverse() * velocity;
        let impact = cast_convex(&part.convex, moving, &part.localize(pose12), velocity, &options);
        impact.map_or(max_time_of_impact, |impact| impact.on_part(&part).keep_first(&mut best))
    });
    best
}

/// The gap below which rounding hides whether the parts touch. Only coordinates along the normal count,
/// so the width of a floor does not.
pub(super) fn touching_gap(found: &Separation, pose12: &Pose, radii: Real) -> Real {
    let magnitudes =
        found.point1.abs() + (found.point2 - pose12.translation).abs() + pose12.translation.abs();
    0.25 * rounding_slack(found.normal.abs().dot(magnitudes) + radii)
}

/// Measures again after an advance. The old normal stays if the cores are too close to give a sound one.
pub(super) fn remeasure(
    first: &Convex,
    second: &Convex,
    pose12: &Pose,
    normal: Vector,
    noise: Real,
) -> Separation {
    let cores = core_separation(&first.core, &second.core, pose12, Real::MAX);
    // An advance never crosses the plane, so a reversed normal is rounding that carried it through a facet.
    if cores.normal.dot(normal) < -0.5 {
        return Separation { normal, distance: 0.0, ..cores }.grown(first.radius, second.radius);
    }
    let is_exact = matches!(first.core, Core::Point) || matches!(second.core, Core::Point);
    let is_sound = cores.distance > 16.0 * noise || (is_exact && cores.normal != Vector::ZERO);
    Separation { normal: if is_sound { cores.normal } else { normal }, ..cores }
        .grown(first.radius, second.radius)
}

pub(super) fn cast_convex(
    first: &Convex,
    second: &Convex,
    pose12: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> Option<Impact> {
    let (radii, target) = (first.radius + second.radius, options.target_distance);
    let cores = core_separation(&first.core, &second.core, pose12, Real::MAX);
    let mut found = if cores.normal != Vector::ZERO {
        cores.grown(first.radius, second.radius)
    } else if options.stop_at_penetration && !options.compute_impact_geometry_on_penetration {
        return Some(Impact::new(0.0, Separation::default(), CastStatus::Penetrating));
    } else {
        separation(first, second, pose12)
    };
    // Slower than this, an approach cannot be told from sliding past.
    let creep = rounding_slack(velocity.abs().max_element());
    if found.distance < target {
        let stops = options.stop_at_penetration || found.normal.dot(velocity) < -creep;
        return stops.then_some(Impact::new(0.0, found, CastStatus::Penetrating));
    }
    let (mut toi, mut pose) = (0.0, *pose12);
    for _ in 0..MAX_ADVANCES {
        let closing = -found.normal.dot(velocity);
        if closing <= creep {
            return None;
        }
        let next = toi + (found.distance - target) / closing;
        if !(next <= options.max_time_of_impact && (velocity * next).is_finite()) {
            return None;
        }
        let travel_noise = 0.25 * rounding_slack(found.normal.abs().dot(velocity.abs()) * next);
        let noise = touching_gap(&found, &pose, radii + target) + travel_noise;
        (toi, pose) = (next, advanced(pose12, velocity, next));
        found = remeasure(first, second, &pose, found.normal, noise);
        if found.distance - target <= noise {
            return Some(Impact::new(toi, found, CastStatus::Converged));
        }
    }
    Some(Impact::new(toi, found, CastStatus::OutOfIterations))
}
