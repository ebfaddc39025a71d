//! The colliders around a character, and what it meets among them.
//!
//! Places are measured from where the character starts its move, so a place is also a translation, and
//! small ones keep their precision far from the world's origin.

use super::approach::Approach;
use super::settings::Gauge;
use crate::collider::Collider;
use crate::math::{Aabb, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{Separation, ShapeRef};

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub slot: u32,
    /// Where it was when the character came to its starting pose.
    pub before: Pose,
    /// Where it is when the character has made this move.
    pub pose: Pose,
    /// Holds both poses.
    pub bounds: Aabb,
    /// Whether `pose` supposes that it keeps its velocity, which it need not.
    pub is_guessed: bool,
    pub is_dynamic: bool,
    /// False if the predicate has left it out.
    pub is_solid: bool,
    /// The character cannot get clear of it in this move.
    pub is_pinning: bool,
}

impl Obstacle {
    pub fn moves(&self) -> bool {
        self.before != self.pose
    }

    /// How far it takes a point that is fixed to it.
    pub fn travel(&self, point: Vector) -> Vector {
        let shift = self.pose.translation - self.before.translation;
        if self.pose.rotation == self.before.rotation {
            return shift;
        }
        let arm = point - self.before.translation;
        shift + (self.pose.rotation * (self.before.rotation.inverse() * arm) - arm)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// An index into the scene's obstacles.
    pub obstacle: usize,
    pub part: u32,
    /// How far the character travels to it.
    pub distance: Real,
    pub gap: Real,
    /// Out of the obstacle.
    pub normal: Vector,
    /// On the obstacle.
    pub point: Vector,
}

/// A straight motion of the character.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub start: Vector,
    /// Of unit length.
    pub direction: Vector,
    pub length: Real,
    /// How far beyond its end to look, to tell a hit from a graze.
    pub overrun: Real,
}

impl Path {
    pub fn new(start: Vector, motion: Vector) -> Option<Self> {
        let (direction, length) = motion.normalize_and_length();
        (length > 0.0).then_some(Self { start, direction, length, overrun: 0.0 })
    }
}

pub(super) struct Obstacles<'a> {
    pub objects: &'a Objects,
    pub shape: ShapeRef<'a>,
    /// The character's at the start, in the world's frame.
    pub pose: Pose,
    pub gauge: Gauge,
    /// Whether it is asked to move up, and so to leave the ground.
    pub is_rising: bool,
    pub obstacles: &'a mut Vec<Obstacle>,
    /// The slot of the moving collider that it rides, which holds it even if one-way and overlapped.
    pub ridden: Option<u32>,
}

impl<'a> Obstacles<'a> {
    pub fn collider(&self, obstacle: usize) -> &'a Collider {
        &self.objects.colliders[self.obstacles[obstacle].slot]
    }

    pub fn pose_at(&self, place: Vector) -> Pose {
        Pose::from_parts(place, self.pose.rotation)
    }

    /// The solid obstacles that may come within the offset along `path`.
    pub fn near(&self, path: &Path) -> impl Iterator<Item = (usize, &Obstacle)> {
        let own = self.shape.aabb(&self.pose_at(path.start)).loosened(self.gauge.offset + self.gauge.slack);
        let swept = own.merged(&own.translated(path.direction * path.length));
        let is_near = move |obstacle: &Obstacle| obstacle.is_solid && obstacle.bounds.intersects(&swept);
        self.obstacles.iter().enumerate().filter(move |(_, obstacle)| is_near(obstacle))
    }

    /// How deep the character may be in a one-way obstacle and not be passing through it.
    fn one_way_allowance(&self, obstacle: usize) -> Real {
        let (obstacle, gauge) = (&self.obstacles[obstacle], &self.gauge);
        if self.ridden == Some(obstacle.slot) {
            return gauge.height / 2.0;
        }
        // An overlap that the obstacle's own rise explains began from above.
        gauge.slack
            + if self.is_rising { 0.0 } else { obstacle.travel(Vector::ZERO).dot(gauge.up).greater(0.0) }
    }

    /// Roughly how near the character, at `pose` in a collider's frame, already is to that; at most the offset.
    ///
    /// The offset can be far wider than the character's parts. Those that are well beyond this gap cannot be the first
    /// to touch, and leaving them out keeps the work in proportion to the parts.
    fn least_gap(&self, collider: &Collider, pose: &Pose) -> Real {
        let mut gap = self.gauge.offset + self.gauge.slack;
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

    /// Offers `measure` each pair of parts along `path`, with its separation at the start and the distance
    /// that still matters, and passes on to `visit` what it finds on a solid side. That returns the new distance.
    fn each_pair(
        &self,
        (obstacle, pose): (usize, &Pose),
        path: &Path,
        measure: impl Fn(&Approach, Separation, Real) -> Option<(Real, Separation)>,
        mut visit: impl FnMut(Hit) -> Real,
    ) {
        let (collider, gauge) = (self.collider(obstacle), &self.gauge);
        let rules = collider.surface_rules();
        let allowed_overlap = if rules.is_one_way() { self.one_way_allowance(obstacle) } else { Real::MAX };
        let (start, direction) =
            (pose.inv_mul(&self.pose_at(path.start)), pose.inverse_transform_vector(path.direction));
        let least_gap = self.least_gap(collider, &start);
        self.shape.shape.for_all_parts(|own| {
            let start = own.posed(&start);
            let bounds = own.convex.aabb(&start);
            let bounds =
                bounds.loosened((gauge.offset + gauge.slack).lesser(least_gap + bounds.extents().length()));
            collider.shape.for_each_part_along(&bounds, direction, path.length, |part, limit| {
                let frame = part.frame();
                let approach = Approach {
                    obstacle: part.convex,
                    own: own.convex,
                    start: part.localize(&start),
                    direction: frame.inverse_transform_vector(direction),
                };
                let initial = approach.initial_separation();
                if initial.distance < -allowed_overlap {
                    return limit;
                }
                let Some((distance, found)) = measure(&approach, initial, limit) else { return limit };
                if !rules.is_solid_towards(frame.rotation * found.normal) {
                    return limit;
                }
                let (normal, point) =
                    (pose.rotation * (frame.rotation * found.normal), pose * (frame * found.point1));
                limit.lesser(visit(Hit {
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

    /// Shows `visit` the hits on one obstacle at `pose`. It returns the distance beyond which none matter.
    pub fn each_hit(&self, obstacle: usize, pose: &Pose, path: &Path, visit: impl FnMut(Hit) -> Real) {
        let horizon = path.length + path.overrun;
        let stop = |approach: &Approach, initial, limit| approach.stop(&self.gauge, initial, limit, horizon);
        self.each_pair((obstacle, pose), path, stop, visit);
    }

    /// The first hit on the obstacles for which `pose_of` gives a pose.
    pub fn first_hit(&self, path: &Path, pose_of: impl Fn(&Obstacle) -> Option<Pose>) -> Option<Hit> {
        let rank = |hit: &Hit| (hit.distance, hit.gap, hit.obstacle, hit.part);
        let mut first: Option<Hit> = None;
        for (index, obstacle) in self.near(path) {
            let Some(pose) = pose_of(obstacle) else { continue };
            self.each_hit(index, &pose, path, |hit| {
                let earlier = first.filter(|first| rank(first) <= rank(&hit)).unwrap_or(hit);
                first.insert(earlier).distance + self.gauge.slack
            });
        }
        first
    }

    /// Among the contacts that `counts`, the one that cuts deepest into the offset, if any clearly does.
    pub fn deepest_contact(&self, place: Vector, counts: impl Fn(&Hit) -> bool) -> Option<Hit> {
        let path = Path { start: place, direction: self.gauge.up, length: 0.0, overrun: 0.0 };
        let enough = self.gauge.offset - 2.0 * self.gauge.slack;
        let mut deepest: Option<Hit> = None;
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

    /// The normal of the surface at a hit on an obstacle at `pose`. On an edge, such as a stair's, the
    /// contact's own normal leans towards the character, and this is that of the face on top.
    pub fn surface_normal(&self, hit: &Hit, pose: &Pose) -> Vector {
        let (up, lift) = (self.gauge.up, self.gauge.height / 64.0);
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
