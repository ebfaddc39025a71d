//! The kinematic character controller: how far a shape gets when it is asked to make a translation.
//!
//! A move only reads the world. It gathers the colliders nearby and lets the moving ones carry or push the
//! character ([`platforms`], [`strikes`]), makes the character's own motion ([`mover`]), and ends on the ground if
//! there is any. The result follows from the arguments, the world and the [`State`].

mod ground;
mod momentum;
mod mover;
mod obstacles;
mod part_sweep;
mod platforms;
mod push;
mod settings;
mod steps;
mod strikes;

pub use momentum::Momentum;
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
use push::Push;
use settings::MoveParams;
use strikes::{Stance, Strike};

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
    pub part: u32,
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

/// All that one move leaves for the next.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub ground: Option<Ground>,
    /// Where the last move was to end.
    pub end: Vector,
    pub move_length: Real,
    /// Whether the character's own body was last seen to be teleported, rather than moved by a step.
    pub is_teleported: bool,
    pub targeted_before_move: Option<BodyHandle>,
    pub momentum: Momentum,
}

#[derive(Default)]
pub struct Controller {
    pub settings: Settings,
    state: State,
    collisions: Vec<Collision>,
    obstacles: Vec<Obstacle>,
    /// How much of its spent velocity the character got back in the last move.
    regained: Vector,
    strikes: Vec<Strike>,
    /// The point and the impulse for each collider that struck the character, until they are applied.
    recoils: Vec<(ColliderHandle, Vector, Vector)>,
    pushes: Vec<Push>,
    manifold_scratch: push::ManifoldScratch,
}

impl Controller {
    /// The collisions of the last move, in order.
    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn set_state(&mut self, state: State) {
        self.state = state;
        self.collisions.clear();
        self.recoils.clear();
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
        self.set_state(if is_new_world { State::default() } else { self.state });
        self.obstacles.clear();
        self.strikes.clear();
        let own_body = own_body(objects, filter);
        let timing = self.state.timing(own_body, request, &params);
        let last_ground = self.state.resume(&pose, &params);
        let momentum = &mut self.state.momentum;
        let (spent, brace) = (momentum.spent, momentum.recover(dt, params.up));
        self.regained = spent - momentum.spent;
        let wanted = momentum.deflect(desired, dt);

        let is_rising = desired.dot(params.up) > NEGLIGIBLE * wanted.length();
        let mut nearby = Obstacles {
            objects,
            shape,
            pose,
            params,
            mass: momentum.mass,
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
        let gathered = reach(wanted.length()) + spare;
        nearby.gather(filter, &timing, gathered, last_ground);
        let platform = nearby.platform_motion(dt, ground_reach, last_ground);
        let mut stance = Stance { momentum, brace, wanted, dt, has_body: own_body.is_some() };
        if nearby.mass > 0.0 {
            nearby.meet_moving_bodies(&mut stance, &platform, &mut self.manifold_scratch, &mut self.strikes);
        }
        let needed = reach(stance.wanted.length() + platform.conveyor.length()) + platform.carry.length();
        if needed > gathered {
            nearby.gather(filter, &MoveTiming { is_deferred: false, ..timing }, needed, None);
        }

        let mut mover = Mover::new(nearby, &mut self.collisions);
        let ground_hit = mover.run(stance.wanted, &platform, &self.strikes, dt);
        let Mover { nearby, position, has_slipped, .. } = mover;
        let ground = ground_hit.map(|ground_hit| nearby.ground(position, &ground_hit, dt));
        self.collect_recoils(objects, request, position - platform.translation(&params), &params);
        let is_sliding = ground.is_some_and(|ground| has_slipped || !params.is_walkable(ground.normal));
        let movement = Movement { translation: position, ground, is_sliding };
        self.state.record(objects, &pose, &movement);
        Ok(movement)
    }

    /// Finds the final impulse of each strike, once the character has made `translation` over its ground.
    fn collect_recoils(
        &mut self,
        objects: &Objects,
        request: &Request,
        translation: Vector,
        params: &MoveParams,
    ) {
        for strike in &mut self.strikes {
            let shortfall = strike.shortfall(translation, request.dt);
            if shortfall > params.ground_tolerance {
                strike.pin(shortfall, request.dt, &mut self.state.momentum);
            }
            if strike.impulse > 0.0 {
                let point = request.pose.translation + strike.hit.point;
                self.recoils.push((objects.colliders.handle(strike.slot), point, strike.impulse_on_body()));
            }
        }
    }
}

impl Obstacles<'_> {
    fn ground(&self, position: Vector, ground_hit: &ground::GroundHit, dt: Real) -> Ground {
        let obstacle = &self.obstacles[ground_hit.hit.obstacle];
        let anchor = obstacle.start_pose
            * obstacle.pose.inverse_transform_point(self.ground_anchor(position, ground_hit));
        Ground {
            collider: self.objects.colliders.handle(obstacle.slot),
            part: ground_hit.hit.part,
            point: self.pose.translation + ground_hit.hit.point,
            normal: ground_hit.normal,
            velocity: obstacle.displacement_at(anchor) / dt + self.belt_velocity(ground_hit),
        }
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

impl State {
    /// Drops what does not apply to a move from `pose`, and returns the ground if the character is still on it.
    fn resume(&mut self, pose: &Pose, params: &MoveParams) -> Option<ColliderHandle> {
        let jump = pose.translation - self.end;
        // A teleport, or another character with the same controller. A crouch is neither.
        if params.horizontal(jump).length() > params.width / 2.0 || jump.length() > params.height {
            (self.momentum.shove, self.momentum.spent) = (Vector::ZERO, Vector::ZERO);
        }
        self.ground.filter(|_| jump.length() <= params.ground_tolerance).map(|ground| ground.collider)
    }

    fn timing(&mut self, own_body: Option<&Body>, request: &Request, params: &MoveParams) -> MoveTiming {
        let moved = self.move_length;
        let has_arrived =
            moved > params.ground_tolerance && self.end.distance(request.pose.translation) < moved / 2.0;
        if let Some(body) = own_body.filter(|_| has_arrived) {
            self.is_teleported = !body.is_moving() && !has_kinematic_target(body);
        }
        let is_deferred = own_body.is_some() && !self.is_teleported;
        MoveTiming { dt: request.dt, is_deferred, targeted_before_move: self.targeted_before_move }
    }

    fn record(&mut self, objects: &Objects, start: &Pose, movement: &Movement) {
        (self.ground, self.end) = (movement.ground, start.translation + movement.translation);
        self.move_length = movement.translation.length();
        // Giving way is right only for a character that pushes back, so each push renews the mass.
        self.momentum.mass = 0.0;
        let ground = movement.ground.map(|ground| &objects.colliders[ground.collider.slot]);
        if let Some(collider) =
            ground.filter(|collider| objects.parent(collider).is_some_and(has_kinematic_target))
        {
            self.targeted_before_move = objects.parent_handle(collider);
        }
    }
}
