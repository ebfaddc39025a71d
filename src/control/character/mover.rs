//! One move among obstacles that stand still.
//!
//! On the ground the level part of a move and the vertical part are made one after the other, so gravity
//! neither slows a walk nor drags it down a slope that holds. The height is then set from the ground itself,
//! so errors cannot add up from move to move.

use arrayvec::ArrayVec;

use super::Collision;
use super::ground::Support;
use super::platforms::Ride;
use super::scene::{Hit, Obstacle, Obstacles, Path};
use crate::math::{Extremes, Pose, Real, Vector};
use crate::query::Found;
use crate::shape::{CastHit, CastStatus};

const MAX_PLANES: usize = 8;
const MAX_RECOVERIES: usize = 8;
const MAX_LEGS: usize = 96;
/// A part of a motion below this share of the whole is rounding.
pub(super) const NEGLIGIBLE: Real = 1e-5;
/// Snapping follows a descent up to this steep, as a drop for each unit.
pub(super) const MAX_DESCENT: Real = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// The character's own motion: everything stops it, and its hits are listed.
    Own,
    /// A correction or a trial, whose hits are not listed.
    Quiet,
    /// A push from outside, which dynamic bodies cannot resist.
    Pushed,
    /// A push that takes it along with what moves.
    Carried,
}

impl Effort {
    fn is_stopped_by(self, obstacle: &Obstacle) -> bool {
        match self {
            Self::Own | Self::Quiet => true,
            Self::Pushed => !obstacle.is_dynamic,
            Self::Carried => !obstacle.is_dynamic && !obstacle.moves(),
        }
    }
}

pub(super) struct Mover<'a> {
    pub scene: Obstacles<'a>,
    pub place: Vector,
    collisions: &'a mut Vec<Collision>,
    /// The translation that it would make if nothing were in its way.
    intended: Vector,
    /// The level normal of the last wall that it ran into.
    wall: Vector,
    has_stepped: bool,
    /// Whether it has slid down something in its fall.
    pub has_slipped: bool,
}

impl<'a> Mover<'a> {
    pub fn new(scene: Obstacles<'a>, collisions: &'a mut Vec<Collision>) -> Self {
        let zero = Vector::ZERO;
        Self {
            scene,
            place: zero,
            collisions,
            intended: zero,
            wall: zero,
            has_stepped: false,
            has_slipped: false,
        }
    }

    /// Makes the whole move, and returns what it ends on.
    pub fn travel(&mut self, desired: Vector, ride: &Ride) -> Option<Support> {
        let Obstacles { gauge, is_rising, .. } = self.scene;
        self.intended = desired + ride.conveyed + ride.carry;
        self.slide(ride.carry, Effort::Carried, |_, _| false);
        self.recover();

        let start = self.place;
        let wish = desired + gauge.level(ride.conveyed);
        let mut footing = ride.footing.map(|footing| footing.normal).filter(|_| !is_rising);
        if !gauge.slide {
            self.slide(wish, Effort::Own, |_, _| true);
        } else if footing.is_some() {
            self.cross_ground(wish, true);
        } else if let Some((hit, rest)) = self.slide(wish, Effort::Own, |_, hit| gauge.faces_up(hit.normal)) {
            footing = (!is_rising).then_some(hit.normal);
            self.cross_ground(rest, !is_rising);
        }
        // Never by more than it came nearer, or leaning on a wall would shake it.
        self.advance(
            self.wall * gauge.nudge.lesser((start - self.place).dot(self.wall)).greater(0.0),
            Effort::Quiet,
        );

        match footing.filter(|&normal| gauge.is_walkable(normal)) {
            Some(normal) => self.keep_to_ground(start, normal, ride),
            None if is_rising => self
                .scene
                .support_under(self.place, 2.0 * gauge.slack)
                .filter(|support| !self.is_emerging(support)),
            None => self.scene.support_under(self.place, gauge.grip).inspect(|support| self.settle(support)),
        }
    }

    /// Whether a rising character is merely coming out of the top of a one-way collider, and did not run into it.
    fn is_emerging(&self, support: &Support) -> bool {
        let slot = self.scene.obstacles[support.hit.obstacle].slot;
        self.scene.collider(support.hit.obstacle).surface_rules().is_one_way()
            && self.collisions.iter().all(|collision| collision.found.collider.slot != slot)
    }

    /// Moves until something is in the way. Returns that, and the share of `motion` that was made.
    pub fn advance(&mut self, motion: Vector, effort: Effort) -> Option<(Hit, Real)> {
        let path = Path::new(self.place, motion)?;
        let hit =
            self.scene.first_hit(&path, |obstacle| effort.is_stopped_by(obstacle).then_some(obstacle.pose));
        self.place += hit.map_or(motion, |hit| path.direction * hit.distance);
        hit.map(|hit| (hit, hit.distance / path.length))
    }

    /// Moves, turning along whatever it hits. At a hit that `ends` it, returns that and the motion left.
    pub fn slide(
        &mut self,
        wish: Vector,
        effort: Effort,
        ends: impl Fn(&Obstacles, &Hit) -> bool,
    ) -> Option<(Hit, Vector)> {
        let (mut heading, mut share) = (wish, 1.0);
        let mut planes = ArrayVec::<Vector, MAX_PLANES>::new();
        while !planes.is_full() {
            let (hit, done) = self.advance(heading * share, effort)?;
            share *= 1.0 - done;
            if effort == Effort::Own {
                self.record(&hit, heading * share, true);
            }
            if ends(&self.scene, &hit) {
                return Some((hit, heading * share));
            }
            heading = deflect(wish, hit.normal, &planes)?;
            planes.push(hit.normal);
        }
        None
    }

    /// Restores the offset where something has come too close. It leaves walkable ground straight up, so
    /// as not to creep down slopes, and gives way to a dynamic body only by standing on it.
    fn recover(&mut self) {
        let Obstacles { gauge, is_rising, .. } = self.scene;
        for _ in 0..MAX_RECOVERIES {
            let counts = |hit: &Hit| {
                let (obstacle, is_floor) =
                    (&self.scene.obstacles[hit.obstacle], gauge.is_walkable(hit.normal));
                let is_one_way = self.scene.collider(hit.obstacle).surface_rules().is_one_way();
                !(obstacle.is_pinning || obstacle.is_dynamic && !is_floor || is_one_way && is_rising)
            };
            let Some(contact) = self.scene.deepest_contact(self.place, counts) else { return };
            let way_out = if gauge.is_walkable(contact.normal) { gauge.up } else { contact.normal };
            let (before, depth) = (self.place, gauge.offset - contact.gap);
            self.slide(way_out * (depth / way_out.dot(contact.normal)), Effort::Pushed, |_, _| false);
            let gained = (self.place - before).dot(contact.normal);
            self.scene.obstacles[contact.obstacle].is_pinning = gained < gauge.slack;
        }
    }

    /// Makes the level and the vertical part of a motion in turn.
    fn cross_ground(&mut self, wish: Vector, may_step: bool) {
        let gauge = self.scene.gauge;
        let (level, rise) = (gauge.level(wish), wish.dot(gauge.up));
        if rise > 0.0 {
            self.slide(gauge.up * rise, Effort::Own, |_, _| false);
        }
        if level.length() > NEGLIGIBLE * rise.abs() {
            self.walk(level, may_step);
        }
        if rise < 0.0 {
            // Halfway onto a step it rests on the edge, and must not slip back.
            let is_climbing = |scene: &Obstacles, hit: &Hit| {
                may_step
                    && gauge.autostep.is_some()
                    && level.dot(hit.normal) < 0.0
                    && !gauge.is_slippery(scene.surface_normal(hit, &scene.obstacles[hit.obstacle].pose))
            };
            let (before, has_stepped) = (self.place, self.has_stepped);
            let holds = |scene: &Obstacles, hit: &Hit| {
                has_stepped || !gauge.is_slippery(hit.normal) || is_climbing(scene, hit)
            };
            self.slide(gauge.up * rise, Effort::Own, holds);
            self.has_slipped = gauge.level(self.place - before).length() > gauge.slack / 16.0;
        }
    }

    /// Makes a level motion, rising over what is walkable and turning along what is not.
    fn walk(&mut self, wish: Vector, may_step: bool) {
        let (gauge, length) = (self.scene.gauge, wish.length());
        // A climb is made in legs, so that a pebble does not launch a fast character over a fence.
        let leg = (gauge.width / 4.0).greater(length / 16.0);
        let (mut heading, mut share, mut gradient) = (wish, 1.0 as Real, Vector::ZERO);
        for _ in 0..MAX_LEGS {
            let rise = heading.dot(gradient).greater(0.0);
            let attempt = if rise > 0.0 { share.lesser(leg / heading.length()) } else { share };
            let outcome = self.advance((heading + gauge.up * rise) * attempt, Effort::Own);
            share -= attempt * outcome.map_or(1.0, |(_, done)| done);
            match outcome {
                None if share <= 0.0 => return,
                None => {
                    self.advance(gauge.up * (-rise * attempt), Effort::Quiet);
                    gradient = Vector::ZERO;
                }
                Some((hit, _)) if gauge.is_walkable(hit.normal) => {
                    self.record(&hit, heading * share, true);
                    gradient = gauge.gradient(hit.normal);
                }
                Some((hit, _)) => {
                    let step = may_step.then(|| self.find_step(&hit, heading * share)).flatten();
                    self.record(&hit, heading * share, step.is_none());
                    if let Some(step) = step {
                        self.take_step(&step, heading * share);
                        (share, gradient, self.has_stepped) =
                            (share * (1.0 - step.share), Vector::ZERO, true);
                        continue;
                    }
                    // On a slope, the way along a leaning wall is the crease between the two.
                    let lean = if rise > 0.0 { gradient * hit.normal.dot(gauge.up) } else { Vector::ZERO };
                    let Some(wall) = (gauge.level(hit.normal) + lean).try_normalize() else { return };
                    heading = wish - wall * wish.dot(wall).lesser(0.0);
                    let is_cornered = heading.dot(self.wall) < -NEGLIGIBLE * length;
                    self.wall = wall;
                    if is_cornered || heading.length() <= NEGLIGIBLE * length {
                        return;
                    }
                }
            }
        }
    }

    /// Ends a move that began on, or landed on, walkable ground with this normal. It gives up any height
    /// that it only gained by walking, and snaps.
    fn keep_to_ground(&mut self, start: Vector, normal: Vector, ride: &Ride) -> Option<Support> {
        let (gauge, moved) = (self.scene.gauge, self.place - start);
        // The ground of a platform may have tilted since the character was carried.
        let tilt = if self.scene.ridden.is_some() { gauge.height / 32.0 } else { 0.0 };
        let held = moved.dot(gauge.up) + tilt - ride.conveyed.dot(gauge.up).lesser(0.0);
        // The snap distance is counted from the slope, so the speed and the step rate do not matter.
        let reach = |descent: Real| {
            let snap = gauge.snap_distance.map_or(0.0, |distance| distance + descent.greater(0.0));
            (held + snap).greater(0.0) + gauge.grip
        };
        let descent = |normal: Vector| -gauge.gradient(normal).dot(moved);
        let support =
            self.scene.support_under(self.place, reach(MAX_DESCENT * gauge.level(moved).length()))?;
        let is_in_reach = support.drop <= gauge.grip
            || gauge.is_walkable(support.normal)
                && support.drop <= reach(descent(normal).greater(descent(support.normal)));
        is_in_reach.then_some(support).inspect(|support| self.settle(support))
    }

    fn settle(&mut self, support: &Support) {
        let gauge = &self.scene.gauge;
        // A smaller error is rounding, and an idle character must stay exactly still. One that is too low by
        // much more is pinned.
        if support.drop.abs() > gauge.slack / 4.0 && support.drop > -4.0 * gauge.slack {
            self.place -= gauge.up * support.drop;
        }
    }

    fn record(&mut self, hit: &Hit, remaining: Vector, pushes: bool) {
        let Obstacles { objects, pose, gauge, obstacles, .. } = &self.scene;
        let collider = objects.colliders.handle(obstacles[hit.obstacle].slot);
        let back = pose.rotation.inverse();
        let is_too_close = hit.gap < gauge.offset - 2.0 * gauge.slack;
        let hit = CastHit {
            toi: hit.distance,
            witness1: pose.translation + hit.point,
            witness2: back * (hit.point + hit.normal * hit.gap - self.place),
            normal1: hit.normal,
            normal2: back * -hit.normal,
            status: if is_too_close { CastStatus::Penetrating } else { CastStatus::Converged },
            part: hit.part,
        };
        self.collisions.push(Collision {
            found: Found { collider, hit },
            pose: Pose::from_parts(pose.translation + self.place, pose.rotation),
            applied: self.place,
            remaining,
            intended: pushes.then_some(self.intended),
        });
    }
}

/// What is left of `wish` along the plane with this normal, or along its crease with an earlier plane.
fn deflect(wish: Vector, normal: Vector, earlier: &[Vector]) -> Option<Vector> {
    let least = NEGLIGIBLE * wish.length();
    let along = wish - normal * wish.dot(normal).lesser(0.0);
    let creases = earlier.iter().filter_map(|other| {
        let across = other.reject_from_normalized(normal);
        (across.length() > NEGLIGIBLE).then(|| wish.reject_from_normalized(normal).reject_from(across))
    });
    let is_free = |heading: &Vector| earlier.iter().all(|other| heading.dot(*other) >= -least);
    std::iter::once(along).chain(creases).find(is_free).filter(|heading| heading.length() > least)
}
