//! Moving platforms: at which pose a move sees a moving collider, and how that carries or pushes the character.
//!
//! A move spans one step of the world, and has to fit the world as it is when the result takes effect. That is
//! after the next step for a body with a kinematic target, and for every body if the character itself is moved by
//! the step. Otherwise the result takes effect now, and the move catches up with the last step. Either way an
//! obstacle has a start pose and an end pose. The character finds its ground at the first, is carried to the
//! second, and makes its own move among obstacles that stand still.

use std::ops::ControlFlow;

use super::ground::{GroundCandidate, GroundHit};
use super::obstacles::{Obstacle, Obstacles, SweepPath};
use super::settings::MoveParams;
use super::strikes::striking_distance;
use crate::body::{Body, BodyHandle, BodyType};
use crate::collider::ColliderHandle;
use crate::math::{self, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::query::{Filter, Matcher, Query};

#[derive(Clone, Copy)]
pub(super) struct MoveTiming {
    pub dt: Real,
    /// Whether the move takes effect during the next step, rather than at once.
    pub is_deferred: bool,
    /// A body whose kinematic target is set before the character moves. With no target pending, it is about to stop.
    pub targeted_before_move: Option<BodyHandle>,
}

pub(super) fn has_kinematic_target(body: &Body) -> bool {
    body.next_pose() != body.pose
}

/// What the ground and other moving obstacles do to the character before its own move.
#[derive(Default)]
pub(super) struct PlatformMotion {
    /// Found with the obstacles at their start poses.
    pub ground: Option<GroundHit>,
    pub carry: Vector,
    /// How far a conveyor belt takes the character. Unlike `carry`, this is made as a walk over the ground.
    pub conveyor: Vector,
    /// `carry`, if that only catches up with where the ground is now; else zero.
    pub caught_up: Vector,
}

impl PlatformMotion {
    /// How far the character gets by standing still.
    pub fn translation(&self, params: &MoveParams) -> Vector {
        self.carry + params.horizontal(self.conveyor)
    }
}

impl Obstacles<'_> {
    /// Adds the colliders within `reach` of the character to the obstacles. Moving ones may be up to the
    /// character's height farther, and `last_ground` at any distance.
    pub fn gather(
        &mut self,
        filter: &Filter,
        timing: &MoveTiming,
        reach: Real,
        last_ground: Option<ColliderHandle>,
    ) {
        let (objects, known) = (self.objects, self.obstacles.len());
        let wanted = self.shape.aabb(&self.pose_at(Vector::ZERO)).loosened(reach);
        let region = wanted.loosened(self.params.height).translated(self.pose.translation);
        let last_ground = last_ground.filter(|&handle| {
            objects.colliders.get(handle).is_some_and(|it| it.active) && filter.admits(objects, handle.slot)
        });
        if let Some(handle) = last_ground {
            self.obstacles.push(self.obstacle(handle.slot, timing));
        }
        // The BVHs hold fat AABBs, which must not affect the result, so the tight AABB is tested too.
        let _ = Query::new(objects, &Filter { predicate: None, ..*filter }).each::<_, ()>(
            &region,
            |collider| collider.aabb().intersects(&region).then_some(()),
            |found| {
                let slot = found.collider.slot;
                let is_known = self.obstacles[..known].binary_search_by_key(&slot, |it| it.slot).is_ok();
                if !is_known && Some(found.collider) != last_ground {
                    let obstacle = self.obstacle(slot, timing);
                    let may_strike = obstacle.is_dynamic && self.mass > 0.0;
                    let body = objects.parent(&objects.colliders[slot]).filter(|_| may_strike);
                    let wanted = wanted.loosened(body.map_or(0.0, |body| striking_distance(body, timing.dt)));
                    self.obstacles.extend(obstacle.bounds.intersects(&wanted).then_some(obstacle));
                }
                ControlFlow::Continue(())
            },
        );
        let added = &mut self.obstacles[known..];
        added.sort_unstable_by_key(|obstacle| obstacle.slot);
        added.iter_mut().for_each(|obstacle| obstacle.is_solid = filter.confirms(objects, obstacle.slot));
    }

    fn obstacle(&self, slot: u32, timing: &MoveTiming) -> Obstacle {
        let (collider, origin) = (&self.objects.colliders[slot], self.pose.translation);
        let relative = |pose: Pose| Pose::from_parts(pose.translation - origin, pose.rotation);
        let now = relative(collider.pose);
        let extrapolated = |body: &Body, time: Real| {
            let (rotation, arm) =
                (math::rotation_by(body.angvel * time), collider.pose.translation - body.center_of_mass);
            let pose = Pose::from_parts(
                now.translation + (body.linvel * time + (rotation * arm - arm)),
                rotation * now.rotation,
            );
            if pose.is_finite() { pose } else { now }
        };
        let has_stopped = collider.body_type == BodyType::KinematicPositionBased
            && self.objects.parent_handle(collider) == timing.targeted_before_move;
        let (start_pose, pose, is_extrapolated) = match self.objects.parent(collider) {
            Some(body) if has_kinematic_target(body) => {
                (now, relative(collider.pose_on(&body.next_pose())), false)
            }
            Some(body) if body.is_moving() && !has_stopped && timing.is_deferred => {
                (now, extrapolated(body, timing.dt), body.body_type != BodyType::KinematicVelocityBased)
            }
            Some(body) if body.is_moving() && !has_stopped => (extrapolated(body, -timing.dt), now, false),
            _ => (now, now, false),
        };
        let bounds = collider.shape_ref().aabb(&pose);
        Obstacle {
            slot,
            start_pose,
            pose,
            bounds: if start_pose == pose {
                bounds
            } else {
                bounds.merged(&collider.shape_ref().aabb(&start_pose))
            },
            is_extrapolated,
            is_dynamic: collider.body_type.is_dynamic(),
            is_light: collider.body_type.is_dynamic()
                && self.objects.parent(collider).is_some_and(|body| body.mass() < self.mass),
            is_solid: true,
            is_pinning: false,
        }
    }

    /// Ground within `reach` counts as stood on, and so does what rises through the character's feet.
    pub fn platform_motion(
        &mut self,
        dt: Real,
        reach: Real,
        last_ground: Option<ColliderHandle>,
    ) -> PlatformMotion {
        let params = self.params;
        let feet = -params.up * self.shape.support_extent(&self.pose_at(Vector::ZERO), -params.up);
        // The last move's ground still holds the character, even if it has not moved as predicted.
        let is_last = |obstacle: &Obstacle| last_ground.is_some_and(|last| last.slot == obstacle.slot);
        let platform_slot = self.obstacles.iter().find(|it| is_last(it) && it.moves()).map(|it| it.slot);
        self.platform_slot = platform_slot;
        let candidate = |obstacle: &Obstacle| {
            let travel = obstacle.displacement_at(feet);
            let lift = travel.dot(params.up);
            let extra = if platform_slot == Some(obstacle.slot) {
                params.height / 4.0 + lift.abs()
            } else {
                lift.greater(0.0)
            };
            GroundCandidate { pose: obstacle.start_pose, reach: reach + extra, lift }
        };
        let max_reach = self.obstacles.iter().map(|it| candidate(it).reach).fold(reach, Real::greater);
        let ground = self.find_ground_among(Vector::ZERO, max_reach, candidate);
        let mut platform = PlatformMotion { ground, ..PlatformMotion::default() };
        let mut carrier = None;
        self.platform_slot = None;
        if let Some(ground) = ground {
            let obstacle = self.obstacles[ground.hit.obstacle];
            platform.conveyor = Some(self.belt_velocity(&ground) * dt)
                .filter(|it| it.length().is_finite())
                .unwrap_or_default();
            if obstacle.moves() && params.is_walkable(ground.normal) {
                platform.carry = obstacle.displacement_at(self.ground_anchor(Vector::ZERO, &ground))
                    - params.up * ground.drop;
                let now = self.collider(ground.hit.obstacle).pose;
                if obstacle.pose == Pose::from_parts(now.translation - self.pose.translation, now.rotation) {
                    platform.caught_up = platform.carry;
                }
                (self.platform_slot, carrier) =
                    (Some(obstacle.slot), Some(self.collider(ground.hit.obstacle).parent));
            }
        }
        // Extrapolation is worth its risk only for the ground, which the character would otherwise lag behind.
        for obstacle in self.obstacles.iter_mut().filter(|obstacle| obstacle.is_extrapolated) {
            if carrier != Some(self.objects.colliders[obstacle.slot].parent) {
                obstacle.pose = obstacle.start_pose;
            }
        }
        platform.carry += self.kinematic_push(platform.carry);
        platform
    }

    /// How far kinematic obstacles push a character that makes the translation `carry`.
    fn kinematic_push(&self, carry: Vector) -> Vector {
        let mut kinematic_push = Vector::ZERO;
        for obstacle in self
            .obstacles
            .iter()
            .filter(|it| it.moves() && !it.is_dynamic && self.platform_slot != Some(it.slot))
        {
            let Some(path) =
                SweepPath::new(Vector::ZERO, carry + kinematic_push - obstacle.displacement_at(Vector::ZERO))
            else {
                continue;
            };
            if let Some(hit) = self.first_hit(&path, |it| (it.slot == obstacle.slot).then_some(it.start_pose))
            {
                kinematic_push -=
                    hit.normal * (path.direction.dot(hit.normal) * (path.length - hit.distance));
            }
        }
        kinematic_push
    }

    /// The point of the ground that the character follows: under its origin, because a flat base could touch
    /// anywhere.
    pub fn ground_anchor(&self, position: Vector, ground_hit: &GroundHit) -> Vector {
        let up = self.params.up;
        position + up * ((ground_hit.hit.point - position).dot(ground_hit.normal) / up.dot(ground_hit.normal))
    }

    pub fn belt_velocity(&self, ground_hit: &GroundHit) -> Vector {
        let collider = self.collider(ground_hit.hit.obstacle);
        (collider.pose.rotation * collider.surface_rules().velocity).reject_from_normalized(ground_hit.normal)
    }
}
