//! Colliders that move: where a move sees them, and how they carry or shove the character.
//!
//! A move spans one step of the world, and has to fit the world as it is when the result takes effect.
//! That is after the next step for a body that has been given its next pose, and for every body if the
//! character itself is moved by the step. Otherwise it is now, and the move catches up with the last step.
//! Either way an obstacle has a pose before and a pose after. The character finds its footing on the first,
//! is carried to the second, and makes its own move among obstacles that stand still.

use std::ops::ControlFlow;

use super::ground::{Candidate, Support};
use super::scene::{Obstacle, Obstacles, Path};
use crate::body::{Body, BodyHandle, BodyType};
use crate::collider::ColliderHandle;
use crate::math::{self, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::query::{Filter, Matcher, Query};

#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub dt: Real,
    /// Whether the move takes effect during the next step, rather than at once.
    pub is_ahead: bool,
    /// A body that gets its next pose before the character moves. With none pending, it is about to stop.
    pub aimed_first: Option<BodyHandle>,
}

pub(super) fn is_aimed(body: &Body) -> bool {
    body.next_pose() != body.pose
}

/// What the ground and other moving obstacles do to the character before its own move.
#[derive(Default)]
pub(super) struct Ride {
    /// On the obstacle's pose before.
    pub footing: Option<Support>,
    pub carry: Vector,
    /// How far a belt takes it. Unlike `carry`, this is a walk over the ground.
    pub conveyed: Vector,
}

impl Obstacles<'_> {
    /// Adds the colliders within `reach` of the character to the obstacles. Those that move may be up to
    /// its height farther, and `last_ground` any distance.
    pub fn gather(
        &mut self,
        filter: &Filter,
        timing: &Timing,
        reach: Real,
        last_ground: Option<ColliderHandle>,
    ) {
        let (objects, known) = (self.objects, self.obstacles.len());
        let wanted = self.shape.aabb(&self.pose_at(Vector::ZERO)).loosened(reach);
        let region = wanted.loosened(self.gauge.height).translated(self.pose.translation);
        let last_ground = last_ground.filter(|&handle| {
            objects.colliders.get(handle).is_some_and(|it| it.active) && filter.admits(objects, handle.slot)
        });
        if let Some(handle) = last_ground {
            self.obstacles.push(self.obstacle(handle.slot, timing));
        }
        // The trees list colliders under grown boxes, which must not decide anything.
        let _ = Query::new(objects, &Filter { predicate: None, ..*filter }).each::<_, ()>(
            &region,
            |collider| collider.aabb().intersects(&region).then_some(()),
            |found| {
                let slot = found.collider.slot;
                let is_known = self.obstacles[..known].binary_search_by_key(&slot, |it| it.slot).is_ok();
                if !is_known && Some(found.collider) != last_ground {
                    let obstacle = self.obstacle(slot, timing);
                    self.obstacles.extend(obstacle.bounds.intersects(&wanted).then_some(obstacle));
                }
                ControlFlow::Continue(())
            },
        );
        let added = &mut self.obstacles[known..];
        added.sort_unstable_by_key(|obstacle| obstacle.slot);
        added.iter_mut().for_each(|obstacle| obstacle.is_solid = filter.confirms(objects, obstacle.slot));
    }

    fn obstacle(&self, slot: u32, timing: &Timing) -> Obstacle {
        let (collider, origin) = (&self.objects.colliders[slot], self.pose.translation);
        let seen = |pose: Pose| Pose::from_parts(pose.translation - origin, pose.rotation);
        let now = seen(collider.pose);
        let coasted = |body: &Body, time: Real| {
            let (turn, arm) =
                (math::rotation_by(body.angvel * time), collider.pose.translation - body.center_of_mass);
            let pose = Pose::from_parts(
                now.translation + (body.linvel * time + (turn * arm - arm)),
                turn * now.rotation,
            );
            if pose.is_finite() { pose } else { now }
        };
        let has_stopped = collider.body_type == BodyType::KinematicPositionBased
            && self.objects.parent_handle(collider) == timing.aimed_first;
        let (before, pose, is_guessed) = match self.objects.parent(collider) {
            Some(body) if is_aimed(body) => (now, seen(collider.pose_on(&body.next_pose())), false),
            Some(body) if body.is_moving() && !has_stopped && timing.is_ahead => {
                (now, coasted(body, timing.dt), body.body_type != BodyType::KinematicVelocityBased)
            }
            Some(body) if body.is_moving() && !has_stopped => (coasted(body, -timing.dt), now, false),
            _ => (now, now, false),
        };
        let bounds = collider.shape_ref().aabb(&pose);
        Obstacle {
            slot,
            before,
            pose,
            bounds: if before == pose { bounds } else { bounds.merged(&collider.shape_ref().aabb(&before)) },
            is_guessed,
            is_dynamic: collider.body_type.is_dynamic(),
            is_solid: true,
            is_pinning: false,
        }
    }

    /// Ground within `reach` counts as stood on, and so does what rises through the character's feet.
    pub fn ride(&mut self, dt: Real, reach: Real, last_ground: Option<ColliderHandle>) -> Ride {
        let gauge = self.gauge;
        let feet = -gauge.up * self.shape.support_extent(&self.pose_at(Vector::ZERO), -gauge.up);
        // What it stood on a moment ago still holds it, even if that has not moved as was supposed.
        let is_last = |obstacle: &Obstacle| last_ground.is_some_and(|last| last.slot == obstacle.slot);
        let ridden = self.obstacles.iter().find(|it| is_last(it) && it.moves()).map(|it| it.slot);
        self.ridden = ridden;
        let candidate = |obstacle: &Obstacle| {
            let travel = obstacle.travel(feet);
            let lift = travel.dot(gauge.up);
            let extra = if ridden == Some(obstacle.slot) {
                gauge.height / 4.0 + lift.abs()
            } else {
                lift.greater(0.0)
            };
            Candidate { pose: obstacle.before, reach: reach + extra, lift }
        };
        let max_reach = self.obstacles.iter().map(|it| candidate(it).reach).fold(reach, Real::greater);
        let footing = self.support_among(Vector::ZERO, max_reach, candidate);
        let mut ride = Ride { footing, ..Ride::default() };
        let mut carrier = None;
        self.ridden = None;
        if let Some(footing) = footing {
            let obstacle = self.obstacles[footing.hit.obstacle];
            ride.conveyed = Some(self.belt_velocity(&footing) * dt)
                .filter(|it| it.length().is_finite())
                .unwrap_or_default();
            if obstacle.moves() && gauge.is_walkable(footing.normal) {
                ride.carry = obstacle.travel(self.foothold(Vector::ZERO, &footing)) - gauge.up * footing.drop;
                (self.ridden, carrier) =
                    (Some(obstacle.slot), Some(self.collider(footing.hit.obstacle).parent));
            }
        }
        // A guess is worth its risk only for the ground, which the character would otherwise trail.
        for obstacle in self.obstacles.iter_mut().filter(|obstacle| obstacle.is_guessed) {
            if carrier != Some(self.objects.colliders[obstacle.slot].parent) {
                obstacle.pose = obstacle.before;
            }
        }
        ride.carry += self.shove(ride.carry);
        ride
    }

    /// How far kinematic obstacles push a character that makes the translation `carry`.
    fn shove(&self, carry: Vector) -> Vector {
        let mut shove = Vector::ZERO;
        for obstacle in
            self.obstacles.iter().filter(|it| it.moves() && !it.is_dynamic && self.ridden != Some(it.slot))
        {
            let Some(path) = Path::new(Vector::ZERO, carry + shove - obstacle.travel(Vector::ZERO)) else {
                continue;
            };
            if let Some(hit) = self.first_hit(&path, |it| (it.slot == obstacle.slot).then_some(it.before)) {
                shove -= hit.normal * (path.direction.dot(hit.normal) * (path.length - hit.distance));
            }
        }
        shove
    }

    /// The point of the ground that the character follows: under its origin, because a flat base could touch
    /// anywhere.
    pub fn foothold(&self, place: Vector, support: &Support) -> Vector {
        let up = self.gauge.up;
        place + up * ((support.hit.point - place).dot(support.normal) / up.dot(support.normal))
    }

    pub fn belt_velocity(&self, support: &Support) -> Vector {
        let collider = self.collider(support.hit.obstacle);
        (collider.pose.rotation * collider.surface_rules().velocity).reject_from_normalized(support.normal)
    }
}
