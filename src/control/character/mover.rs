//! Collide and slide: one move among obstacles that stand still.
//!
//! On the ground, the horizontal and vertical parts of a move are made one after the other, so gravity neither
//! slows a walk nor drags the character down a slope that is not slippery. The height is then set from the ground
//! itself, so errors cannot add up from move to move.

use arrayvec::ArrayVec;

use super::Collision;
use super::ground::GroundHit;
use super::obstacles::{Obstacle, ObstacleHit, Obstacles, SweepPath};
use super::platforms::PlatformMotion;
use super::strikes::Strike;
use crate::math::{Extremes, Pose, Real, Vector};
use crate::query::Found;
use crate::shape::{CastHit, CastStatus};

const MAX_PLANES: usize = 8;
const MAX_DEPENETRATION_ITERATIONS: usize = 8;
const MAX_GIVE_WAY_ITERATIONS: usize = 4;
const MAX_WALK_ITERATIONS: usize = 96;
/// A component below this fraction of the whole motion is rounding error.
pub(super) const NEGLIGIBLE: Real = 1e-5;
/// Snapping follows a descent up to this steep, as drop per unit of horizontal travel.
pub(super) const MAX_SNAP_SLOPE: Real = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoveKind {
    /// The character's own motion: everything stops it, and its hits are recorded.
    Requested,
    /// A correction or a trial, whose hits are not recorded.
    Unrecorded,
    /// A push from outside, which dynamic bodies cannot resist.
    Pushed,
    /// Giving way to a dynamic body, which light ones cannot prevent.
    Shoved,
    /// A ride on a platform, which only non-dynamic obstacles at rest can stop.
    Carried,
}

impl MoveKind {
    fn is_stopped_by(self, obstacle: &Obstacle) -> bool {
        match self {
            Self::Requested | Self::Unrecorded => true,
            Self::Pushed => !obstacle.is_dynamic,
            Self::Shoved => !obstacle.is_light,
            Self::Carried => !obstacle.is_dynamic && !obstacle.moves(),
        }
    }
}

pub(super) struct Mover<'a> {
    pub nearby: Obstacles<'a>,
    pub position: Vector,
    collisions: &'a mut Vec<Collision>,
    /// The translation that the character would make if nothing were in its way.
    intended: Vector,
    /// The horizontal normal of the last wall that was hit.
    wall: Vector,
    has_stepped: bool,
    /// Whether the downward part of the move slid along a slope.
    pub has_slipped: bool,
}

impl<'a> Mover<'a> {
    pub fn new(nearby: Obstacles<'a>, collisions: &'a mut Vec<Collision>) -> Self {
        let zero = Vector::ZERO;
        Self {
            nearby,
            position: zero,
            collisions,
            intended: zero,
            wall: zero,
            has_stepped: false,
            has_slipped: false,
        }
    }

    /// Makes the whole move, and returns the ground at its end.
    pub fn run(
        &mut self,
        desired: Vector,
        platform: &PlatformMotion,
        strikes: &[Strike],
        dt: Real,
    ) -> Option<GroundHit> {
        let Obstacles { params, is_rising, .. } = self.nearby;
        for strike in strikes.iter().filter(|strike| strike.impulse > 0.0) {
            self.record(&strike.hit, Vector::ZERO, false);
        }
        self.intended = desired + platform.conveyor + platform.carry;
        self.slide(platform.carry, MoveKind::Carried, |_, _| false);
        self.depenetrate();

        let start = self.position;
        let wanted = desired + params.horizontal(platform.conveyor);
        let mut ground_normal = platform.ground.map(|ground| ground.normal).filter(|_| !is_rising);
        if !params.slide {
            self.slide(wanted, MoveKind::Requested, |_, _| true);
        } else if ground_normal.is_some() {
            self.cross_ground(wanted, true);
        } else if let Some((hit, rest)) =
            self.slide(wanted, MoveKind::Requested, |_, hit| params.faces_up(hit.normal))
        {
            ground_normal = (!is_rising).then_some(hit.normal);
            self.cross_ground(rest, !is_rising);
        }
        // Nudge away from the wall, but by no more than the approach, or leaning on a wall would cause jitter.
        self.advance(
            self.wall * params.nudge.lesser((start - self.position).dot(self.wall)).greater(0.0),
            MoveKind::Unrecorded,
        );
        for strike in strikes {
            self.give_way(strike, platform.translation(&params), dt);
        }

        match ground_normal.filter(|&normal| params.is_walkable(normal)) {
            Some(normal) => self.stick_to_ground(start, normal, platform),
            None if is_rising => self
                .nearby
                .find_ground(self.position, 2.0 * params.slop)
                .filter(|ground_hit| !self.is_emerging(ground_hit)),
            None => self
                .nearby
                .find_ground(self.position, params.ground_tolerance)
                .inspect(|ground_hit| self.snap_to_ground(ground_hit)),
        }
    }

    /// Gets out of a moving body's way, where the walk has fallen short of that.
    fn give_way(&mut self, strike: &Strike, carried: Vector, dt: Real) {
        for _ in 0..MAX_GIVE_WAY_ITERATIONS {
            let shortfall = strike.shortfall(self.position - carried, dt);
            if shortfall <= self.nearby.params.ground_tolerance {
                return;
            }
            // Sliding up a steep slope would be a way to climb it.
            let is_steep = |nearby: &Obstacles, hit: &ObstacleHit| {
                nearby.params.faces_up(hit.normal) && !nearby.params.is_walkable(hit.normal)
            };
            self.slide(strike.ahead * -shortfall, MoveKind::Shoved, is_steep);
        }
    }

    /// Whether a rising character is merely coming out of the top of a one-way collider, and did not run into it.
    fn is_emerging(&self, ground_hit: &GroundHit) -> bool {
        let slot = self.nearby.obstacles[ground_hit.hit.obstacle].slot;
        self.nearby.collider(ground_hit.hit.obstacle).surface_rules().is_one_way()
            && self.collisions.iter().all(|collision| collision.found.collider.slot != slot)
    }

    /// Moves until something is in the way. Returns the hit, and the fraction of `motion` that was made.
    pub fn advance(&mut self, motion: Vector, kind: MoveKind) -> Option<(ObstacleHit, Real)> {
        let path = SweepPath::new(self.position, motion)?;
        let hit =
            self.nearby.first_hit(&path, |obstacle| kind.is_stopped_by(obstacle).then_some(obstacle.pose));
        self.position += hit.map_or(motion, |hit| path.direction * hit.distance);
        hit.map(|hit| (hit, hit.distance / path.length))
    }

    /// Moves, sliding along whatever is hit. Stops at a hit for which `ends` is true, and returns it with the
    /// motion left.
    pub fn slide(
        &mut self,
        wanted: Vector,
        kind: MoveKind,
        ends: impl Fn(&Obstacles, &ObstacleHit) -> bool,
    ) -> Option<(ObstacleHit, Vector)> {
        let (mut heading, mut fraction) = (wanted, 1.0);
        let mut planes = ArrayVec::<Vector, MAX_PLANES>::new();
        while !planes.is_full() {
            let (hit, done) = self.advance(heading * fraction, kind)?;
            fraction *= 1.0 - done;
            if kind == MoveKind::Requested {
                self.record(&hit, heading * fraction, true);
            }
            if ends(&self.nearby, &hit) {
                return Some((hit, heading * fraction));
            }
            heading = clip_to_planes(wanted, hit.normal, &planes)?;
            planes.push(hit.normal);
        }
        None
    }

    /// Restores the offset where something has come too close. The character leaves walkable ground straight up, so
    /// as not to creep down slopes, and gives way to a dynamic body only by standing on it.
    fn depenetrate(&mut self) {
        let Obstacles { params, is_rising, .. } = self.nearby;
        for _ in 0..MAX_DEPENETRATION_ITERATIONS {
            let counts = |hit: &ObstacleHit| {
                let (obstacle, is_floor) =
                    (&self.nearby.obstacles[hit.obstacle], params.is_walkable(hit.normal));
                let is_one_way = self.nearby.collider(hit.obstacle).surface_rules().is_one_way();
                !(obstacle.is_pinning || obstacle.is_dynamic && !is_floor || is_one_way && is_rising)
            };
            let Some(contact) = self.nearby.deepest_contact(self.position, counts) else { return };
            let way_out = if params.is_walkable(contact.normal) { params.up } else { contact.normal };
            let (before, depth) = (self.position, params.offset - contact.gap);
            self.slide(way_out * (depth / way_out.dot(contact.normal)), MoveKind::Pushed, |_, _| false);
            let gained = (self.position - before).dot(contact.normal);
            self.nearby.obstacles[contact.obstacle].is_pinning = gained < params.slop;
        }
    }

    /// Makes the horizontal and the vertical part of a motion in turn.
    fn cross_ground(&mut self, wanted: Vector, may_step: bool) {
        let params = self.nearby.params;
        let (horizontal, rise) = (params.horizontal(wanted), wanted.dot(params.up));
        if rise > 0.0 {
            self.slide(params.up * rise, MoveKind::Requested, |_, _| false);
        }
        if horizontal.length() > NEGLIGIBLE * rise.abs() {
            self.walk(horizontal, may_step);
        }
        if rise < 0.0 {
            // Halfway onto a step the character rests on its edge, and must not slip back.
            let is_climbing = |nearby: &Obstacles, hit: &ObstacleHit| {
                may_step
                    && params.autostep.is_some()
                    && horizontal.dot(hit.normal) < 0.0
                    && !params.is_slippery(nearby.surface_normal(hit, &nearby.obstacles[hit.obstacle].pose))
            };
            let (before, has_stepped) = (self.position, self.has_stepped);
            let holds = |nearby: &Obstacles, hit: &ObstacleHit| {
                has_stepped || !params.is_slippery(hit.normal) || is_climbing(nearby, hit)
            };
            self.slide(params.up * rise, MoveKind::Requested, holds);
            self.has_slipped = params.horizontal(self.position - before).length() > params.slop / 16.0;
        }
    }

    /// Makes a horizontal motion, climbing walkable slopes and sliding along steeper ones.
    fn walk(&mut self, wanted: Vector, may_step: bool) {
        let (params, length) = (self.nearby.params, wanted.length());
        // A climb is made in short segments, so that a pebble does not launch a fast character over a fence.
        let max_segment = (params.width / 4.0).greater(length / 16.0);
        let (mut heading, mut fraction, mut gradient) = (wanted, 1.0 as Real, Vector::ZERO);
        for _ in 0..MAX_WALK_ITERATIONS {
            let rise = heading.dot(gradient).greater(0.0);
            let attempt = if rise > 0.0 { fraction.lesser(max_segment / heading.length()) } else { fraction };
            let outcome = self.advance((heading + params.up * rise) * attempt, MoveKind::Requested);
            fraction -= attempt * outcome.map_or(1.0, |(_, done)| done);
            match outcome {
                None if fraction <= 0.0 => return,
                None => {
                    self.advance(params.up * (-rise * attempt), MoveKind::Unrecorded);
                    gradient = Vector::ZERO;
                }
                Some((hit, _)) if params.is_walkable(hit.normal) => {
                    self.record(&hit, heading * fraction, true);
                    gradient = params.gradient(hit.normal);
                }
                Some((hit, _)) => {
                    let step = may_step.then(|| self.find_step(&hit, heading * fraction)).flatten();
                    self.record(&hit, heading * fraction, step.is_none());
                    if let Some(step) = step {
                        self.take_step(&step, heading * fraction);
                        (fraction, gradient, self.has_stepped) =
                            (fraction * (1.0 - step.fraction), Vector::ZERO, true);
                        continue;
                    }
                    // On a slope, the way along a leaning wall is the crease between the two.
                    let lean = if rise > 0.0 { gradient * hit.normal.dot(params.up) } else { Vector::ZERO };
                    let Some(wall) = (params.horizontal(hit.normal) + lean).try_normalize() else { return };
                    heading = wanted - wall * wanted.dot(wall).lesser(0.0);
                    let is_cornered = heading.dot(self.wall) < -NEGLIGIBLE * length;
                    self.wall = wall;
                    if is_cornered || heading.length() <= NEGLIGIBLE * length {
                        return;
                    }
                }
            }
        }
    }

    /// Ends a move that began on, or landed on, walkable ground with this normal. The character gives up any height
    /// that it gained only by walking, and snaps to the ground.
    fn stick_to_ground(
        &mut self,
        start: Vector,
        normal: Vector,
        platform: &PlatformMotion,
    ) -> Option<GroundHit> {
        let (params, moved) = (self.nearby.params, self.position - start);
        // The ground of a platform may have tilted since the character was carried.
        let tilt = if self.nearby.platform_slot.is_some() { params.height / 32.0 } else { 0.0 };
        let held = moved.dot(params.up) + tilt - platform.conveyor.dot(params.up).lesser(0.0);
        // The snap distance is counted from the slope, so the speed and the step rate do not matter.
        let reach = |descent: Real| {
            let snap = params.snap_distance.map_or(0.0, |distance| distance + descent.greater(0.0));
            (held + snap).greater(0.0) + params.ground_tolerance
        };
        let descent = |normal: Vector| -params.gradient(normal).dot(moved);
        let ground_hit = self
            .nearby
            .find_ground(self.position, reach(MAX_SNAP_SLOPE * params.horizontal(moved).length()))?;
        let is_in_reach = ground_hit.drop <= params.ground_tolerance
            || params.is_walkable(ground_hit.normal)
                && ground_hit.drop <= reach(descent(normal).greater(descent(ground_hit.normal)));
        is_in_reach.then_some(ground_hit).inspect(|ground_hit| self.snap_to_ground(ground_hit))
    }

    fn snap_to_ground(&mut self, ground_hit: &GroundHit) {
        let params = &self.nearby.params;
        // A smaller drop is rounding error, and an idle character must stay exactly still. A character that is far
        // too low is pinned by an obstacle, and is not raised.
        if ground_hit.drop.abs() > params.slop / 4.0 && ground_hit.drop > -4.0 * params.slop {
            self.position -= params.up * ground_hit.drop;
        }
    }

    fn record(&mut self, hit: &ObstacleHit, remaining: Vector, pushes: bool) {
        let Obstacles { objects, pose, params, obstacles, .. } = &self.nearby;
        let collider = objects.colliders.handle(obstacles[hit.obstacle].slot);
        let back = pose.rotation.inverse();
        let is_too_close = hit.gap < params.offset - 2.0 * params.slop;
        let hit = CastHit {
            toi: hit.distance,
            witness1: pose.translation + hit.point,
            witness2: back * (hit.point + hit.normal * hit.gap - self.position),
            normal1: hit.normal,
            normal2: back * -hit.normal,
            status: if is_too_close { CastStatus::Penetrating } else { CastStatus::Converged },
            part: hit.part,
        };
        self.collisions.push(Collision {
            found: Found { collider, hit },
            pose: Pose::from_parts(pose.translation + self.position, pose.rotation),
            applied: self.position,
            remaining,
            intended: pushes.then_some(self.intended),
        });
    }
}

/// What is left of `wanted` along the plane with this normal, or along its crease with an earlier plane.
fn clip_to_planes(wanted: Vector, normal: Vector, earlier: &[Vector]) -> Option<Vector> {
    let epsilon = NEGLIGIBLE * wanted.length();
    let along = wanted - normal * wanted.dot(normal).lesser(0.0);
    let creases = earlier.iter().filter_map(|other| {
        let across = other.reject_from_normalized(normal);
        (across.length() > NEGLIGIBLE).then(|| wanted.reject_from_normalized(normal).reject_from(across))
    });
    let is_free = |heading: &Vector| earlier.iter().all(|other| heading.dot(*other) >= -epsilon);
    std::iter::once(along).chain(creases).find(is_free).filter(|heading| heading.length() > epsilon)
}
