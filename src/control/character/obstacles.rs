//! The colliders around a character, and what it meets among them.
//!
//! Positions are relative to where the character starts its move. So a position is also a translation, and small
//! ones keep their precision far from the world's origin.

use super::part_sweep::PartSweep;
use super::settings::MoveParams;
use crate::collider::Collider;
use crate::math::{Aabb, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{Separation, ShapeRef};

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub slot: u32,
    /// The obstacle's pose when the character came to its starting pose.
    pub start_pose: Pose,
    /// The obstacle's pose when the character has made this move.
    pub pose: Pose,
    /// Contains the obstacle at both poses.
    pub bounds: Aabb,
    /// Whether `pose` assumes a constant velocity, which may prove wrong.
    pub is_extrapolated: bool,
    pub is_dynamic: bool,
    /// Whether it is dynamic and lighter than the character.
    pub is_light: bool,
    /// False if the filter's predicate rejected the collider.
    pub is_solid: bool,
    /// The character cannot get clear of it in this move.
    pub is_pinning: bool,
}

impl Obstacle {
    pub fn moves(&self) -> bool {
        self.start_pose != self.pose
    }

    /// The displacement, over this move, of a point that is fixed to the obstacle.
    pub fn displacement_at(&self, point: Vector) -> Vector {
        let shift = self.pose.translation - self.start_pose.translation;
        if self.pose.rotation == self.start_pose.rotation {
            return shift;
        }
        let arm = point - self.start_pose.translation;
        shift + (self.pose.rotation * (self.start_pose.rotation.inverse() * arm) - arm)
    }
}

#[derive(Clone, Copy)]
pub(super) struct ObstacleHit {
    /// An index into [`Obstacles::obstacles`].
    pub obstacle: usize,
    pub part: u32,
    /// How far the character travels before the hit.
    pub distance: Real,
    pub gap: Real,
    /// Out of the obstacle.
    pub normal: Vector,
    /// On the obstacle.
    pub point: Vector,
}

/// A straight motion of the character.
#[derive(Clone, Copy)]
pub(super) struct SweepPath {
    pub start: Vector,
    /// Of unit length.
    pub direction: Vector,
    pub length: Real,
    /// How far beyond its end to look, to tell a hit from a graze.
    pub overrun: Real,
}

impl SweepPath {
    pub fn new(start: Vector, motion: Vector) -> Option<Self> {
        let (direction, length) = motion.normalize_and_length();
        (length > 0.0).then_some(Self { start, direction, length, overrun: 0.0 })
    }
}

pub(super) struct Obstacles<'a> {
    pub objects: &'a Objects,
    pub shape: ShapeRef<'a>,
    /// The character's pose at the start, in the world's frame.
    pub pose: Pose,
    pub params: MoveParams,
    /// 0 if moving bodies do not push the character.
    pub mass: Real,
    /// Whether the character is asked to move up, and so to leave the ground.
    pub is_rising: bool,
    pub obstacles: &'a mut Vec<Obstacle>,
    /// The slot of the moving collider that carries the character. It gives support even if one-way and overlapped.
    pub platform_slot: Option<u32>,
}

impl<'a> Obstacles<'a> {
    pub fn collider(&self, obstacle: usize) -> &'a Collider {
        &self.objects.colliders[self.obstacles[obstacle].slot]
    }

    pub fn pose_at(&self, position: Vector) -> Pose {
        Pose::from_parts(position, self.pose.rotation)
    }

    /// The solid obstacles that may come within the offset along `path`.
    pub fn near(&self, path: &SweepPath) -> impl Iterator<Item = (usize, &Obstacle)> {
        let own = self.shape.aabb(&self.pose_at(path.start)).loosened(self.params.offset + self.params.slop);
        let swept = own.merged(&own.translated(path.direction * path.length));
        let is_near = move |obstacle: &Obstacle| obstacle.is_solid && obstacle.bounds.intersects(&swept);
        self.obstacles.iter().enumerate().filter(move |(_, obstacle)| is_near(obstacle))
    }

    /// How deep the character may be in a one-way obstacle and not be passing through it.
    fn one_way_allowance(&self, obstacle: usize) -> Real {
        let (obstacle, params) = (&self.obstacles[obstacle], &self.params);
        if self.platform_slot == Some(obstacle.slot) {
            return params.height / 2.0;
        }
        // An overlap that the obstacle's own rise explains began from above.
        params.slop
            + if self.is_rising {
                0.0
            } else {
                obstacle.displacement_at(Vector::ZERO).dot(params.up).greater(0.0)
            }
    }

    /// An estimate of the gap between a collider and the character at `pose` in its frame; at most the offset.
    ///
    /// The offset can be far wider than the character's parts. Parts that are well beyond this gap cannot be the
    /// first to touch, and leaving them out keeps the work in proportion to the parts.
    fn min_gap(&self, collider: &Collider, pose: &Pose) -> Real {
        let mut gap = self.params.offset + self.params.slop;
        if self.shape.as_convex().is_none() && collider.shape.part_count() > 1 {
            self.shape.shape.for_all_parts(|own| {
                let bounds = own.convex.aabb(&own.posed(pose));
                if gap > bounds.extents().length()
                    && let Some(nearest) =
                        collider.shape_ref().project_point(&Pose::IDENTITY, bounds.center(), true, gap)
                {
                    gap = gap.lesser(nearest.point.distance(bounds.center()));
                }
            });
        }
        gap
    }

    /// Calls `measure` for each pair of parts along `path`, with their initial separation and the current distance
    /// limit. Hits on a solid side go to `visit`, which returns the new limit.
    fn each_pair(
        &self,
        (obstacle, pose): (usize, &Pose),
        path: &SweepPath,
        measure: impl Fn(&PartSweep, Separation, Real) -> Option<(Real, Separation)>,
        mut visit: impl FnMut(ObstacleHit) -> Real,
    ) {
        let (collider, params) = (self.collider(obstacle), &self.params);
        let rules = collider.surface_rules();
        let allowed_overlap = if rules.is_one_way() { self.one_way_allowance(obstacle) } else { Real::MAX };
        let (start, direction) =
            (pose.inv_mul(&self.pose_at(path.start)), pose.inverse_transform_vector(path.direction));
        let min_gap = self.min_gap(collider, &start);
        self.shape.shape.for_all_parts(|own| {
            let start = own.posed(&start);
            let bounds = own.convex.aabb(&start);
            let bounds =
                bounds.loosened((params.offset + params.slop).lesser(min_gap + bounds.extents().length()));
            collider.shape.for_each_part_along(&bounds, direction, path.length, |part, limit| {
                let frame = part.frame();
                let sweep = PartSweep {
                    obstacle: part.convex,
                    own: own.convex,
                    start: part.localize(&start),
                    direction: frame.inverse_transform_vector(direction),
                };
                let initial = sweep.initial_separation();
                if initial.distance < -allowed_overlap {
                    return limit;
                }
                let Some((distance, found)) = measure(&sweep, initial, limit) else { return limit };
                if !rules.is_solid_towards(frame.rotation * found.normal) {
                    return limit;
                }
                let (normal, point) =
                    (pose.rotation * (frame.rotation * found.normal), pose * (frame * found.point1));
                limit.lesser(visit(ObstacleHit {
                    obstacle,
                    part: part.id,
                    distance,
                    gap: found.distance,
                    normal,
                    point,
                }))
            });
        });
    }

    /// Calls `visit` for each hit on one obstacle at `pose`. `visit` returns the distance beyond which no hit matters.
    pub fn each_hit(
        &self,
        obstacle: usize,
        pose: &Pose,
        path: &SweepPath,
        visit: impl FnMut(ObstacleHit) -> Real,
    ) {
        let horizon = path.length + path.overrun;
        let stop = |sweep: &PartSweep, initial, limit| sweep.stop(&self.params, initial, limit, horizon);
        self.each_pair((obstacle, pose), path, stop, visit);
    }

    /// The first hit on the obstacles for which `pose_of` gives a pose.
    pub fn first_hit(
        &self,
        path: &SweepPath,
        pose_of: impl Fn(&Obstacle) -> Option<Pose>,
    ) -> Option<ObstacleHit> {
        let rank = |hit: &ObstacleHit| (hit.distance, hit.gap, hit.obstacle, hit.part);
        let mut first: Option<ObstacleHit> = None;
        for (index, obstacle) in self.near(path) {
            let Some(pose) = pose_of(obstacle) else { continue };
            self.each_hit(index, &pose, path, |hit| {
                let earlier = first.filter(|first| rank(first) <= rank(&hit)).unwrap_or(hit);
                first.insert(earlier).distance + self.params.slop
            });
        }
        first
    }

    /// Among the contacts that `counts` accepts, the one that cuts deepest into the offset, if any clearly does.
    pub fn deepest_contact(
        &self,
        position: Vector,
        counts: impl Fn(&ObstacleHit) -> bool,
    ) -> Option<ObstacleHit> {
        let path = SweepPath { start: position, direction: self.params.up, length: 0.0, overrun: 0.0 };
        let enough = self.params.offset - 2.0 * self.params.slop;
        let mut deepest: Option<ObstacleHit> = None;
        for (index, obstacle) in self.near(&path) {
            self.each_pair(
                (index, &obstacle.pose),
                &path,
                |_, initial, _| (initial.distance < enough).then_some((0.0, initial)),
                |hit| {
                    if deepest.is_none_or(|deepest| hit.gap < deepest.gap) && counts(&hit) {
                        deepest = Some(hit);
                    }
                    0.0
                },
            );
        }
        deepest
    }

    /// Among the contacts with one obstacle that `counts` accepts, the nearest, if any is at or within the offset.
    pub fn nearest_contact(
        &self,
        obstacle: usize,
        position: Vector,
        counts: impl Fn(&ObstacleHit) -> bool,
    ) -> Option<ObstacleHit> {
        let path = SweepPath { start: position, direction: self.params.up, length: 0.0, overrun: 0.0 };
        let enough = self.params.offset + self.params.slop;
        let mut nearest: Option<ObstacleHit> = None;
        self.each_pair(
            (obstacle, &self.obstacles[obstacle].pose),
            &path,
            |_, initial, _| (initial.distance <= enough).then_some((0.0, initial)),
            |hit| {
                if nearest.is_none_or(|it| (hit.gap, hit.part) < (it.gap, it.part)) && counts(&hit) {
                    nearest = Some(hit);
                }
                0.0
            },
        );
        nearest
    }

    /// The normal of the surface at a hit on an obstacle at `pose`. On an edge, such as a stair's, the contact
    /// normal leans towards the character, so the normal of the face on top is returned instead.
    pub fn surface_normal(&self, hit: &ObstacleHit, pose: &Pose) -> Vector {
        let (up, lift) = (self.params.up, self.params.height / 64.0);
        if hit.normal.dot(up) >= 1.0 - 4.0 * Real::EPSILON {
            return hit.normal;
        }
        let above = hit.point + up * lift;
        let nearest = self.collider(hit.obstacle).shape_ref().project_point(pose, above, true, 2.0 * lift);
        let is_another_face =
            |normal: &Vector| normal.dot(up) > hit.normal.dot(up) && normal.dot(hit.normal) < 0.9999;
        let normal = nearest.and_then(|nearest| (above - nearest.point).try_normalize());
        normal.filter(is_another_face).unwrap_or(hit.normal)
    }
}
