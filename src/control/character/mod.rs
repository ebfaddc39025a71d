//! The kinematic character controller: how far a shape gets when it is asked to make a translation.
//!
//! A move only reads the world. It lists the colliders nearby and lets those that move act on the character
//! ([`platforms`]), makes the character's own motion ([`mover`]), and ends on the ground if there is any.
//! The result follows from the arguments and the world. What is remembered of the last move only recovers
//! from wrong guesses about platforms, so a controller may be shared, or its world restored.

mod approach;
mod ground;
mod mover;
mod platforms;
mod push;
mod scene;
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
use mover::{MAX_DESCENT, Mover, NEGLIGIBLE};
use platforms::{Timing, is_aimed};
use scene::{Obstacle, Obstacles};
use settings::Gauge;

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
    /// On an edge, that of the face on top.
    pub normal: Vector,
    /// Of the surface under the character, a belt's own included.
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// The time of impact is the distance from the previous turn of the path.
    pub found: Found<CastHit>,
    /// The character's.
    pub pose: Pose,
    pub applied: Vector,
    pub remaining: Vector,
    /// The unhindered translation of the whole move. `None` if it stepped onto the collider.
    intended: Option<Vector>,
}

#[derive(Clone, Copy, Default)]
struct Memory {
    movement: Movement,
    /// Where the last move was to end.
    end: Vector,
    /// Whether the character's own body has been seen to be put in place, not moved there by a step.
    is_teleported: bool,
    aimed_first: Option<BodyHandle>,
}

#[derive(Default)]
pub struct Controller {
    pub settings: Settings,
    memory: Memory,
    collisions: Vec<Collision>,
    obstacles: Vec<Obstacle>,
    pushes: Vec<Push>,
    patches: push::Patches,
}

impl Controller {
    /// Those of the last move, in order.
    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }

    /// As of the end of the last move.
    pub fn ground(&self) -> Option<Ground> {
        self.memory.movement.ground
    }

    /// If `is_new_world`, the last move was made among other objects. Errors name the C function's arguments.
    pub fn move_shape(
        &mut self,
        objects: &Objects,
        is_new_world: bool,
        filter: &Filter,
        request: &Request,
    ) -> Result<Movement> {
        let &Request { shape, pose, translation: desired, dt } = request;
        request.check()?;
        let gauge = Gauge::new(&self.settings, shape, &pose)?;
        if is_new_world {
            self.memory = Memory::default();
        }
        let timing = self.memory.timing(own_body(objects, filter), request, &gauge);
        let has_stayed = self.memory.end.distance(pose.translation) <= gauge.grip;
        let last_ground = self.ground().filter(|_| has_stayed).map(|ground| ground.collider);
        self.obstacles.clear();
        self.collisions.clear();

        let is_rising = desired.dot(gauge.up) > NEGLIGIBLE * desired.length();
        let mut scene = Obstacles {
            objects,
            shape,
            pose,
            gauge,
            is_rising,
            obstacles: &mut self.obstacles,
            ridden: None,
        };
        // A character that snaps need not have been placed exactly.
        let snap = gauge.snap_distance.unwrap_or(0.0);
        let footing_reach = gauge.grip + if is_rising { 0.0 } else { snap.lesser(gauge.height / 40.0) };
        let stride = gauge.autostep.map_or(0.0, |step| step.max_height + step.min_width);
        let spare = gauge.width / 2.0 + 2.0 * gauge.offset;
        let reach = |travel: Real| (1.0 + MAX_DESCENT) * travel + snap + stride + spare;
        scene.gather(filter, &timing, reach(desired.length()) + spare, last_ground);
        let ride = scene.ride(dt, footing_reach, last_ground);
        let (walked, carried) = (desired.length() + ride.conveyed.length(), ride.carry.length());
        if reach(walked) + carried > reach(desired.length()) + spare {
            scene.gather(filter, &Timing { is_ahead: false, ..timing }, reach(walked) + carried, None);
        }

        let mut mover = Mover::new(scene, &mut self.collisions);
        let support = mover.travel(desired, &ride);
        let Mover { scene, place, has_slipped, .. } = mover;
        let ground = support.map(|support| {
            let obstacle = &scene.obstacles[support.hit.obstacle];
            let foothold =
                obstacle.before * obstacle.pose.inverse_transform_point(scene.foothold(place, &support));
            Ground {
                collider: objects.colliders.handle(obstacle.slot),
                point: pose.translation + support.hit.point,
                normal: support.normal,
                velocity: obstacle.travel(foothold) / dt + scene.belt_velocity(&support),
            }
        });
        let is_sliding = ground.is_some_and(|ground| has_slipped || !gauge.is_walkable(ground.normal));
        self.memory.note(objects, &pose, Movement { translation: place, ground, is_sliding });
        Ok(self.memory.movement)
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

impl Memory {
    fn timing(&mut self, own_body: Option<&Body>, request: &Request, gauge: &Gauge) -> Timing {
        let moved = self.movement.translation.length();
        let has_arrived = moved > gauge.grip && self.end.distance(request.pose.translation) < moved / 2.0;
        if let Some(body) = own_body.filter(|_| has_arrived) {
            self.is_teleported = !body.is_moving() && !is_aimed(body);
        }
        let is_ahead = own_body.is_some() && !self.is_teleported;
        Timing { dt: request.dt, is_ahead, aimed_first: self.aimed_first }
    }

    fn note(&mut self, objects: &Objects, start: &Pose, movement: Movement) {
        (self.movement, self.end) = (movement, start.translation + movement.translation);
        let ground = movement.ground.map(|ground| &objects.colliders[ground.collider.slot]);
        if let Some(collider) = ground.filter(|collider| objects.parent(collider).is_some_and(is_aimed)) {
            self.aimed_first = objects.parent_handle(collider);
        }
    }
}
