//! Dynamic bodies that run into the character.
//!
//! To the solver a kinematic body has infinite mass, and a bare shape none. So a move looks one step ahead, and
//! settles each such collision itself, without bounce. The character gives way in this move, and the body gets the
//! opposite impulse from the push that follows. The two then keep the offset, and the solver has nothing to stop.
//!
//! The character gives way only across `up`. So speeds, gaps and impulses here are along `ahead`, the horizontal
//! direction into the body, and a leaning face counts as a wedge.

use super::momentum::Momentum;
use super::obstacles::{ObstacleHit, Obstacles};
use super::platforms::PlatformMotion;
use super::push::{ManifoldScratch, inverse_effective_mass};
use crate::body::Body;
use crate::math::{self, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::shape::{self, MAX_EXTENT, Motion};

/// A face whose normal has less than this across `up` comes from above or below, and moves nobody aside.
const MIN_LEVEL_COSINE: Real = 0.5;
/// In steps. More than one, since a body may gain speed, and must not arrive unforeseen.
const LOOK_AHEAD: Real = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Strike {
    /// Its gap is the present one, and its point is where the body is now.
    pub hit: ObstacleHit,
    pub slot: u32,
    pub ahead: Vector,
    /// On the body, along `ahead`. Not negative.
    pub impulse: Real,
    /// Beyond the offset.
    gap: Real,
    /// The body's, after the impulse, and relative to the ground. Negative towards the character.
    speed: Real,
    inverse_mass: Real,
}

impl Strike {
    /// How much farther back the character must be, after this translation over its ground.
    pub fn shortfall(&self, translation: Vector, dt: Real) -> Real {
        translation.dot(self.ahead) - (self.gap.greater(0.0) + self.speed * dt)
    }

    /// A character that could not give way by `shortfall` has something behind it, which stops the body too.
    pub fn pin(&mut self, shortfall: Real, dt: Real, momentum: &mut Momentum) {
        let stop = |speed: Real| (shortfall / dt).lesser(-speed).greater(0.0);
        let impulse = self.impulse + stop(self.speed) / self.inverse_mass;
        if impulse.is_finite() {
            self.impulse = impulse;
        }
        momentum.shove += self.ahead * stop(momentum.shove.dot(self.ahead));
    }

    /// The whole impulse, along the contact's normal.
    pub fn impulse_on_body(&self) -> Vector {
        self.hit.normal * (self.impulse / self.hit.normal.dot(self.ahead))
    }
}

/// The character's side of the collisions of one move.
pub(super) struct Stance<'a> {
    pub momentum: &'a mut Momentum,
    /// The change of speed that the legs can still resist in this move.
    pub brace: Real,
    /// The translation to make, which each collision reduces.
    pub wanted: Vector,
    pub dt: Real,
    /// Whether the character has a kinematic body, from which light things can bounce.
    pub has_body: bool,
}

impl Stance<'_> {
    /// Gives a strike its impulse. False if it is left to the solver.
    fn meet(&mut self, strike: &mut Strike, offset: Real) -> bool {
        let (Strike { ahead, gap, inverse_mass, .. }, dt) = (*strike, self.dt);
        let mut after = *self.momentum;
        let (mass, asked) = (after.mass, self.wanted.dot(ahead) / dt);
        let (own, ratio) = (after.true_speed(ahead, asked), mass * inverse_mass);

        // A body that is lighter, and would not move it by the offset, does not move it at all.
        let loss_at = |closing: Real| ((closing - self.brace * ratio) / (1.0 + ratio)).greater(0.0);
        let whole_shove = { after }.slow(ahead, asked, loss_at(own - strike.speed));
        let is_slight = ratio > 1.0 && whole_shove * whole_shove < 2.0 * after.acceleration * offset;
        if is_slight && self.has_body {
            return false;
        }

        // Only what would close more than the gap is stopped in this step.
        let closing = (own - strike.speed - gap.greater(0.0) / dt).greater(0.0);
        let mut loss = loss_at(closing);
        let shove = after.slow(ahead, asked, loss);
        if is_slight {
            loss -= shove;
        } else {
            after.shove -= ahead * shove;
        }
        let overlap = (-gap).greater(0.0);
        let (impulse, retreat) = if loss > 0.0 && !is_slight {
            (mass * (loss + self.brace), overlap)
        } else {
            // The character stands its ground, and eases the body out of the offset.
            let ease = (overlap / dt).lesser(self.brace * ratio.lesser(1.0) - closing).greater(0.0);
            ((closing - loss + ease) * math::inverse_or_zero(inverse_mass), 0.0)
        };
        let change = (own - loss - asked) * dt - retreat;
        if !(impulse.is_finite() && change.abs() <= MAX_EXTENT && after.shove.length() <= MAX_EXTENT) {
            return false;
        }
        (strike.impulse, strike.speed) = (impulse, strike.speed + impulse * inverse_mass);
        self.brace = (self.brace - impulse / mass).greater(0.0);
        self.wanted += ahead * change;
        *self.momentum = after;
        true
    }
}

impl Obstacles<'_> {
    /// Adds to `strikes` the collisions of the coming step, at most one for each body, and settles them.
    pub fn meet_moving_bodies(
        &self,
        stance: &mut Stance,
        platform: &PlatformMotion,
        scratch: &mut ManifoldScratch,
        strikes: &mut Vec<Strike>,
    ) {
        let parent = |slot: u32| self.objects.colliders[slot].parent;
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let collider = self.collider(index);
            if obstacle.is_dynamic
                && obstacle.is_solid
                && !collider.is_sensor
                && self.platform_slot.map(parent) != Some(collider.parent)
                && let Some(body) = self.objects.parent(collider)
                && body.is_moving()
                && !body.is_proxy()
            {
                strikes.extend(self.strike(index, body, stance, platform, scratch));
            }
        }
        strikes.sort_unstable_by(|a, b| {
            parent(a.slot).cmp(&parent(b.slot)).then(a.gap.total_cmp(&b.gap)).then(a.slot.cmp(&b.slot))
        });
        strikes.dedup_by_key(|strike| parent(strike.slot));
        strikes.retain_mut(|strike| stance.meet(strike, self.params.offset));
    }

    fn strike(
        &self,
        obstacle: usize,
        body: &Body,
        stance: &Stance,
        platform: &PlatformMotion,
        scratch: &mut ManifoldScratch,
    ) -> Option<Strike> {
        let (params, collider, origin) = (&self.params, self.collider(obstacle), self.pose.translation);
        let ground_velocity = platform.translation(params) / stance.dt;
        let velocity = ground_velocity + params.horizontal(stance.wanted) / stance.dt;
        let velocity_at = |point: Vector| body.velocity_at_point(origin + point);
        let is_oncoming = |hit: &ObstacleHit| {
            // What the character leans on may quiver, and counts only once it makes headway.
            let is_leaning = params.horizontal(stance.wanted).dot(hit.normal) < 0.0
                && hit.gap > params.offset - params.ground_tolerance;
            let min_speed = if is_leaning { params.ground_tolerance / stance.dt } else { 0.0 };
            !params.is_walkable(hit.normal)
                && params.horizontal(hit.normal).length() >= MIN_LEVEL_COSINE
                && (velocity_at(hit.point) - ground_velocity).dot(hit.normal) > min_speed
        };
        let (hit, position) = match self.nearest_contact(obstacle, platform.caught_up, is_oncoming) {
            Some(hit) => (hit, platform.caught_up),
            None => self
                .coming_contact(obstacle, body, platform.caught_up, velocity, LOOK_AHEAD * stance.dt)
                .filter(|(hit, _)| is_oncoming(hit))?,
        };
        let (shapes, pose) = ([collider.shape_ref(), self.shape], &self.obstacles[obstacle].pose);
        let center = scratch.center(shapes, [pose, &self.pose_at(position)], hit.normal, 2.0 * params.offset);
        let hit = ObstacleHit { point: center.unwrap_or(hit.point), ..hit };
        let (ahead, cosine) = params.horizontal(-hit.normal).normalize_and_length();
        Some(Strike {
            hit,
            slot: self.obstacles[obstacle].slot,
            ahead,
            impulse: 0.0,
            gap: (hit.gap - params.offset).greater(-params.offset) / cosine,
            speed: (ground_velocity - velocity_at(hit.point)).dot(hit.normal) / cosine,
            inverse_mass: inverse_effective_mass(body, origin + hit.point, hit.normal) / (cosine * cosine),
        })
    }

    /// Where a body first touches the character within `duration`, if both keep their velocities, and the
    /// character's position then as the body sees it.
    fn coming_contact(
        &self,
        obstacle: usize,
        body: &Body,
        position: Vector,
        velocity: Vector,
        duration: Real,
    ) -> Option<(ObstacleHit, Vector)> {
        let (collider, own_pose) = (self.collider(obstacle), self.pose_at(position));
        let motion = Motion {
            start: self.obstacles[obstacle].pose,
            local_center: collider.pose.inverse_transform_point(body.center_of_mass),
            linvel: body.linvel - velocity,
            angvel: body.angvel,
        };
        let reach = fastest_speed(body, motion.linvel) * duration;
        let is_near = reach <= MAX_EXTENT
            && self.shape.aabb(&own_pose).loosened(reach).intersects(&self.obstacles[obstacle].bounds);
        let times = is_near.then_some([0.0, duration, duration])?;
        let cast = shape::cast_nonlinear(self.shape, &own_pose, collider.shape_ref(), &motion, times, false)?;
        if !collider.surface_rules().is_solid_towards(cast.normal2) {
            return None;
        }
        let (normal, travel) = (-cast.normal1, motion.linvel * cast.toi);
        let (point, pose): (Vector, &Pose) = (cast.witness1 - travel, &motion.start);
        let spin = math::spin_cross(body.angvel, point - pose * motion.local_center);
        let gap = (motion.linvel + spin).dot(normal) * cast.toi;
        let part = collider.shape_ref().part_at(&motion.pose_at(cast.toi), cast.witness1)?;
        Some((ObstacleHit { obstacle, part, distance: 0.0, gap, normal, point }, position - travel))
    }
}

/// No point of a dynamic body is faster, if its centre of mass has this velocity.
fn fastest_speed(body: &Body, linvel: Vector) -> Real {
    linvel.length() + math::ang_dot(body.angvel, body.angvel).sqrt() * body.reach
}

/// How far from a dynamic body a character may be struck in a move.
pub(super) fn striking_distance(body: &Body, dt: Real) -> Real {
    (fastest_speed(body, body.linvel) * LOOK_AHEAD * dt).lesser(MAX_EXTENT)
}
