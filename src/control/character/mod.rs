//! The kinematic character controller: how far a shape gets when it is asked to make a translation.
//!
//! A move only reads the world. It gathers the colliders nearby and lets the moving ones carry or push the
//! character ([`platforms`]), makes the character's own motion ([`mover`]), and ends on the ground if there is any.
//! The result follows from the arguments and the world. The state kept from the last move only corrects wrong
//! predictions about platforms, so a controller may be shared, or its world restored.

mod ground;
mod mover;
mod obstacles;
mod part_sweep;
mod platforms;
mod push;
mod settings;
mod steps;

pub use push::Push;
pub use settings::{Autostep, Length, Settings};

use crate::body::{Body, BodyHandle};
use crate::collider::ColliderHandle;
use crate::error::{self, Error, Result};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::query::{Filter, Found};
use crate::shape::{CastHit, MAX_EXTENT, ShapeRef};
use mover::{MAX_SNAP_SLOPE, Mover, NEGLIGIBLE};
use obstacles::{Obstacle, Obstacles};
use platforms::{MoveTiming, has_kinematic_target};
use settings::MoveParams;

/// A move that a character is asked to make.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub shape: ShapeRef<'a>,
    pub pose: Pose,
    pub translation: Vector,
    pub dt: Real,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    pub translation: Vector,
    pub ground: Option<Ground>,
    /// Whether the ground is too steep to climb, or the character has slipped on it.
    pub is_sliding: bool,
}

/// What a character stands on after a move, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub collider: ColliderHandle,
    pub point: Vector,
    /// On an edge, the normal of the face on top.
    pub normal: Vector,
    /// The velocity of the surface under the character, including a conveyor belt's.
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// The time of impact is the distance travelled since the path last changed direction.
    pub found: Found<CastHit>,
    /// The character's pose at the hit.
    pub pose: Pose,
    pub applied: Vector,
    pub remaining: Vector,
    /// The unobstructed translation of the whole move. `None` if the character stepped up onto the collider.
    intended: Option<Vector>,
}

#[derive(Clone, Copy, Default)]
struct LastMove {
    movement: Movement,
    /// Where the last move was to end.
    end: Vector,
    /// Whether the character's own body was last seen to be teleported, rather than moved by a step.
    is_teleported: bool,
    targeted_before_move: Option<BodyHandle>,
}

#[derive(Default)]
pub struct Controller {
    pub settings: Settings,
    last_move: LastMove,
    collisions: Vec<Collision>,
    obstacles: Vec<Obstacle>,
    pushes: Vec<Push>,
    manifold_scratch: push::ManifoldScratch,
}

impl Controller {
    /// The collisions of the last move, in order.
    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }

    /// The ground at the end of the last move.
    pub fn ground(&self) -> Option<Ground> {
        self.last_move.movement.ground
    }

    /// `is_new_world` says that the last move was made in another world. Errors name the C function's arguments.
    pub fn move_shape(
        &mut self,
        objects: &Objects,
        is_new_world: bool,
        filter: &Filter,
        request: &Request,
    ) -> Result<Movement> {
        let &Request { shape, pose, translation: desired, dt } = request;
        request.check()?;
        let params = MoveParams::new(&self.settings, shape, &pose)?;
        if is_new_world {
            self.last_move = LastMove::default();
        }
        let timing = self.last_move.timing(own_body(objects, filter), request, &params);
        let has_stayed = self.last_move.end.distance(pose.translation) <= params.ground_tolerance;
        let last_ground = self.ground().filter(|_| has_stayed).map(|ground| ground.collider);
        self.obstacles.clear();
        self.collisions.clear();

        let is_rising = desired.dot(params.up) > NEGLIGIBLE * desired.length();
        let mut nearby = Obstacles {
            objects,
            shape,
            pose,
            params,
            is_rising,
            obstacles: &mut self.obstacles,
            platform_slot: None,
        };
        // A character that snaps to the ground need not have been placed exactly on it.
        let snap = params.snap_distance.unwrap_or(0.0);
        let ground_reach =
            params.ground_tolerance + if is_rising { 0.0 } else { snap.lesser(params.height / 40.0) };
        let stride = params.autostep.map_or(0.0, |step| step.max_height + step.min_width);
        let spare = params.width / 2.0 + 2.0 * params.offset;
        let reach = |travel: Real| (1.0 + MAX_SNAP_SLOPE) * travel + snap + stride + spare;
        nearby.gather(filter, &timing, reach(desired.length()) + spare, last_ground);
        let platform = nearby.platform_motion(dt, ground_reach, last_ground);
        let (walked, carried) = (desired.length() + platform.conveyor.length(), platform.carry.length());
        if reach(walked) + carried > reach(desired.length()) + spare {
            nearby.gather(
                filter,
                &MoveTiming { is_deferred: false, ..timing },
                reach(walked) + carried,
                None,
            );
        }

        let mut mover = Mover::new(nearby, &mut self.collisions);
        let ground_hit = mover.run(desired, &platform);
        let Mover { nearby, position, has_slipped, .. } = mover;
        let ground = ground_hit.map(|ground_hit| {
            let obstacle = &nearby.obstacles[ground_hit.hit.obstacle];
            let ground_anchor = obstacle.start_pose
                * obstacle.pose.inverse_transform_point(nearby.ground_anchor(position, &ground_hit));
            Ground {
                collider: objects.colliders.handle(obstacle.slot),
                point: pose.translation + ground_hit.hit.point,
                normal: ground_hit.normal,
                velocity: obstacle.displacement_at(ground_anchor) / dt + nearby.belt_velocity(&ground_hit),
            }
        });
        let is_sliding = ground.is_some_and(|ground| has_slipped || !params.is_walkable(ground.normal));
        self.last_move.record(objects, &pose, Movement { translation: position, ground, is_sliding });
        Ok(self.last_move.movement)
    }
}

impl Request<'_> {
    fn check(&self) -> Result<()> {
        error::positive("dt", self.dt)?;
        error::finite_pose("pose", self.pose)?;
        if error::finite_vector("desired_translation", self.translation)?.abs().max_element() > MAX_EXTENT {
            return Err(Error::invalid("desired_translation", format_args!("must not exceed {MAX_EXTENT}")));
        }
        Ok(())
    }
}

/// The kinematic body that the filter leaves out, which is taken to be the character's.
fn own_body<'a>(objects: &'a Objects, filter: &Filter) -> Option<&'a Body> {
    let of_collider = || objects.parent(objects.colliders.get(filter.exclude_collider?)?);
    let body = filter.exclude_body.and_then(|handle| objects.bodies.get(handle)).or_else(of_collider);
    body.filter(|body| body.body_type.is_kinematic())
}

impl LastMove {
    fn timing(&mut self, own_body: Option<&Body>, request: &Request, params: &MoveParams) -> MoveTiming {
        let moved = self.movement.translation.length();
        let has_arrived =
            moved > params.ground_tolerance && self.end.distance(request.pose.translation) < moved / 2.0;
        if let Some(body) = own_body.filter(|_| has_arrived) {
            self.is_teleported = !body.is_moving() && !has_kinematic_target(body);
        }
        let is_deferred = own_body.is_some() && !self.is_teleported;
        MoveTiming { dt: request.dt, is_deferred, targeted_before_move: self.targeted_before_move }
    }

    fn record(&mut self, objects: &Objects, start: &Pose, movement: Movement) {
        (self.movement, self.end) = (movement, start.translation + movement.translation);
        let ground = movement.ground.map(|ground| &objects.colliders[ground.collider.slot]);
        if let Some(collider) =
            ground.filter(|collider| objects.parent(collider).is_some_and(has_kinematic_target))
        {
            self.targeted_before_move = objects.parent_handle(collider);
        }
    }
}
