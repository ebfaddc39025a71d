//! Sweeps one shape along a line until it meets another.

use super::ball_cast::{MovingBall, Shortlist};
use super::convex::transformed_aabb;
use super::distance::{core_separation, padded_aabb, separation};
use super::traversal::rounding_slack;
use super::{Convex, Core, Kind, Part, Separation, Shape, ShapeRef, StartPlane};
use crate::geometry::{Sweep, ToiResult, ToiSample, time_of_impact};
use crate::math::{BoundingVolume, DIM, Extremes, Pose, Real, Vector};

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

    pub fn on_arrival(ToiResult { moment, has_converged }: ToiResult) -> Self {
        let status = if has_converged { CastStatus::Converged } else { CastStatus::OutOfIterations };
        Self::new(moment.time, moment.separation, status)
    }

    /// Transforms the impact from a part's frame into its shape's.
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

/// The first hit of `moving`, at a world-space `velocity`, on a `target` that stands still.
pub fn cast(
    target: ShapeRef,
    target_pose: &Pose,
    moving: ShapeRef,
    moving_pose: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> Option<CastHit> {
    if let (Some(first), Some(second)) = (target.as_convex(), moving.as_convex()) {
        let (pose12, velocity) =
            (target_pose.inv_mul(moving_pose), target_pose.rotation.inverse() * velocity);
        let impact = cast_convex(&first, &second, &pose12, velocity, options)?;
        return Some(impact.into_hit(target_pose, &advanced(&pose12, velocity, impact.toi)));
    }
    cast_with_start_planes(&[], [target.shape, moving.shape], [target_pose, moving_pose], velocity, options)
}

/// As [`cast`], ignoring the internal edges behind `start_planes`.
pub fn cast_with_start_planes(
    start_planes: &[StartPlane],
    [target, moving]: [&Shape; 2],
    [target_pose, moving_pose]: [&Pose; 2],
    velocity: Vector,
    options: &CastOptions,
) -> Option<CastHit> {
    let (pose12, velocity) = (target_pose.inv_mul(moving_pose), target_pose.rotation.inverse() * velocity);
    let (mut best, target) = (None::<Impact>, CastTarget { shape: target, pose: target_pose, start_planes });
    // The moving parts that matter are found by sweeping the target's box backwards through them.
    let pose21 = pose12.inverse();
    let bounds = transformed_aabb(&target.shape.local_aabb(), &pose21).loosened(options.target_distance);
    let backwards = pose21.rotation * -velocity;
    moving.for_each_part_along(&bounds, backwards, options.max_time_of_impact, |part, max_time_of_impact| {
        let options = CastOptions { max_time_of_impact, ..*options };
        // Once there is a hit at the start, only nearer parts can replace it, however large the target distance.
        let reach = best.filter(|best| best.toi == 0.0).map_or(options.target_distance, |best| {
            best.separation.distance.greater(0.0).lesser(options.target_distance)
        });
        let impact = target.first_impact((&part.convex, &part.posed(&pose12)), velocity, reach, &options);
        impact.map_or(max_time_of_impact, |impact| impact.keep_first(&mut best))
    });
    best.map(|impact| impact.into_hit(target_pose, &advanced(&pose12, velocity, impact.toi)))
}

struct CastTarget<'a> {
    shape: &'a Shape,
    pose: &'a Pose,
    start_planes: &'a [StartPlane],
}

impl CastTarget<'_> {
    /// Parts that stay farther than `reach` from the moving one may be left out.
    fn first_impact(
        &self,
        (moving, pose12): (&Convex, &Pose),
        velocity: Vector,
        reach: Real,
        options: &CastOptions,
    ) -> Option<Impact> {
        let bounds = padded_aabb(moving, pose12).loosened(reach);
        let mut best = None;
        let mut test = |part: Part, max_time_of_impact| {
            let hides = |plane: &StartPlane| {
                plane.hides(&part.convex, &part.posed(self.pose), moving, &(*self.pose * *pose12))
            };
            if self.start_planes.iter().any(hides) {
                return max_time_of_impact;
            }
            let options = CastOptions { max_time_of_impact, ..*options };
            let (pose, velocity) = (part.localize(pose12), part.frame().rotation.inverse() * velocity);
            if stays_off_plane(&part, moving, &pose, velocity, &options) {
                return max_time_of_impact;
            }
            let mut impact = cast_convex(&part.convex, moving, &pose, velocity, &options);
            // A shape that has sunk into one facet hits the next at an internal edge. Use the face normal there.
            if !self.start_planes.is_empty()
                && let (Some(front), Some(Impact { toi, separation, .. })) = (part.front(), &mut impact)
                && part.leans_into_neighbour(separation.normal)
            {
                let middle = moving.aabb(&advanced(&pose, velocity, *toi)).center();
                separation.normal = front * front.dot(middle - separation.point1).signum();
                if separation.normal.dot(velocity) >= -rounding_slack(velocity.abs().max_element()) {
                    return max_time_of_impact;
                }
            }
            impact.map_or(max_time_of_impact, |impact| impact.on_part(&part).keep_first(&mut best))
        };
        let ball = MovingBall { center: pose12.translation, radius: moving.reach() + reach, velocity };
        let mut limit = options.max_time_of_impact;
        // For a ball the bound is tight, so the exact test can wait until the likely first part is known.
        let has_triangles = DIM == 3 && matches!(self.shape.0, Kind::TriMesh(_) | Kind::HeightField(_));
        if has_triangles && matches!(moving.core, Core::Point) {
            let mut shortlist = Shortlist::new(ball, limit);
            shortlist.fill(self.shape, &bounds);
            for &(earliest, part) in &shortlist.parts {
                if earliest <= limit {
                    limit = test(part, limit);
                }
            }
            if limit <= shortlist.horizon {
                return best;
            }
        }
        self.shape.for_each_part_along(&bounds, velocity, limit, |part, limit| {
            if ball.earliest_touch(&part, limit) < Real::INFINITY { test(part, limit) } else { limit }
        });
        best
    }
}

/// Whether the part is a facet whose plane is not reached in time. This is far cheaper than a cast that misses.
#[inline]
fn stays_off_plane(
    part: &Part,
    moving: &Convex,
    pose: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> bool {
    let Some(front) = part.front() else { return false };
    let corner = part.convex.core.vertices()[0];
    let up = front * front.dot(pose.translation - corner).signum();
    let gap = moving.lowest(pose, up) - up.dot(corner) - part.convex.radius - options.target_distance;
    // A sliver's normal is inexact, which matters more the farther away the shape is.
    let slack = 1.0e-3 * pose.translation.distance(corner) + rounding_slack(corner.abs().max_element());
    gap - slack > (-up.dot(velocity)).greater(0.0) * options.max_time_of_impact
}

/// The gap below which rounding hides whether the parts touch. Only coordinates along the normal count,
/// so the width of a floor does not.
pub(super) fn touching_gap(found: &Separation, pose12: &Pose, radii: Real) -> Real {
    let magnitudes =
        found.point1.abs() + (found.point2 - pose12.translation).abs() + pose12.translation.abs();
    0.25 * rounding_slack(found.normal.abs().dot(magnitudes) + radii)
}

/// The separation after an advance. The old normal stays if the cores are too close to give a reliable one.
pub(super) fn remeasure(
    first: &Convex,
    second: &Convex,
    pose12: &Pose,
    normal: Vector,
    noise: Real,
) -> Separation {
    let cores = core_separation(&first.core, &second.core, pose12, Real::MAX);
    // An advance never crosses the plane, so a reversed normal means that rounding carried the part through a facet.
    if cores.normal.dot(normal) < -0.5 {
        return Separation { normal, distance: 0.0, ..cores }.grown(first.radius, second.radius);
    }
    let is_exact = matches!(first.core, Core::Point) || matches!(second.core, Core::Point);
    let is_reliable = cores.distance > 16.0 * noise || (is_exact && cores.normal != Vector::ZERO);
    Separation { normal: if is_reliable { cores.normal } else { normal }, ..cores }
        .grown(first.radius, second.radius)
}

pub(super) fn cast_convex(
    first: &Convex,
    second: &Convex,
    pose12: &Pose,
    velocity: Vector,
    options: &CastOptions,
) -> Option<Impact> {
    let target = options.target_distance;
    let cores = core_separation(&first.core, &second.core, pose12, Real::MAX);
    let found = if cores.normal != Vector::ZERO {
        cores.grown(first.radius, second.radius)
    } else if options.stop_at_penetration && !options.compute_impact_geometry_on_penetration {
        return Some(Impact::new(0.0, Separation::default(), CastStatus::Penetrating));
    } else {
        separation(first, second, pose12)
    };
    let mut sweep = LinearSweep::new([*first, *second], *pose12, velocity, options.max_time_of_impact, 0.0);
    if found.distance < target {
        let stops = options.stop_at_penetration || sweep.closing_speed(found.normal) > 0.0;
        return stops.then_some(Impact::new(0.0, found, CastStatus::Penetrating));
    }
    time_of_impact(&mut sweep, ToiSample { time: 0.0, separation: found }, target).map(Impact::on_arrival)
}

/// The second part moving in a straight line, in the frame of the first.
pub struct LinearSweep<'a> {
    parts: [Convex<'a>; 2],
    start: Pose,
    velocity: Vector,
    end: Real,
    /// Grows during the sweep to cover the rounding error.
    tolerance: Real,
}

impl<'a> LinearSweep<'a> {
    pub fn new(parts: [Convex<'a>; 2], start: Pose, velocity: Vector, end: Real, tolerance: Real) -> Self {
        // Later than this, the position overflows.
        let end = end.lesser(0.5 * Real::MAX / velocity.abs().max_element());
        Self { parts, start, velocity, end, tolerance }
    }

    /// 0 for an approach too slow to tell from sliding past.
    fn closing_speed(&self, normal: Vector) -> Real {
        let closing = -normal.dot(self.velocity);
        if closing > rounding_slack(self.velocity.abs().max_element()) { closing } else { 0.0 }
    }
}

impl Sweep for LinearSweep<'_> {
    fn separation(&mut self, time: Real, last: &ToiSample, level: Real) -> Separation {
        let ([first, second], normal) = (&self.parts, last.separation.normal);
        let [before, pose] = [last.time, time].map(|time| advanced(&self.start, self.velocity, time));
        let noise = touching_gap(&last.separation, &before, first.radius + second.radius + level.abs())
            + 0.25 * rounding_slack(normal.abs().dot(self.velocity.abs()) * time);
        self.tolerance = self.tolerance.greater(noise);
        if level < 0.0 {
            separation(first, second, &pose)
        } else {
            remeasure(first, second, &pose, normal, noise)
        }
    }

    fn tolerance(&self) -> Real {
        self.tolerance
    }

    fn end(&self) -> Real {
        self.end
    }

    fn height(&self, time: Real, normal: Vector) -> Real {
        self.parts[1].lowest(&advanced(&self.start, self.velocity, time), normal)
    }

    fn constant_closing_speed(&self, normal: Vector) -> Option<Real> {
        Some(self.closing_speed(normal))
    }
}
