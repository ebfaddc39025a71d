//! Where bodies and colliders are during a step. Time runs from 0 to 1.

use super::sweeps::{self, Sweeps};
use crate::arena::NO_SLOT;
use crate::body::Body;
use crate::collider::Collider;
use crate::math::{self, ANG_ZERO, Aabb, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{Motion, Primitive};

/// Beyond this turn, in radians, two poses no longer tell which way round a body went.
const AMBIGUOUS_TURN: Real = 3.0;

/// Which motion is being swept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// What the present velocities would make.
    Ahead,
    /// What the solver has just made, from the last bend on.
    Travelled,
    /// The same, up to the next bend.
    Finished,
    /// From a hit on a moving collider to where that took the body.
    Carried,
}

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub time: Real,
    /// A collider that goes on, and takes the body with it; or `NO_SLOT`.
    pub carrier: u32,
}

impl Stop {
    pub const NONE: Self = Self { time: Real::INFINITY, carrier: NO_SLOT };

    pub fn of(stops: &[Self], body: u32) -> Self {
        stops.get(body as usize).copied().unwrap_or(Self::NONE)
    }
}

/// The part of a body's path that follows a bounce.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: Real,
    pub start: Pose,
    /// In a step, as foreseen.
    pub velocity: Vector,
    /// The direction in which something that it has come to rest against keeps it from being pushed, or zero.
    pub blocked: Vector,
    /// The next bend.
    pub finish: Option<(Real, Pose)>,
}

impl Leg {
    pub fn starting(time: Real, start: Pose) -> Self {
        // It must have a length.
        Self { from: time.lesser(0.9999), start, velocity: Vector::ZERO, blocked: Vector::ZERO, finish: None }
    }
}

/// A body moves steadily over a span of time, unless it stops.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// Its velocities are for a whole step, and it starts with the span.
    pub motion: Motion,
    pub span: [Real; 2],
    pub stop: Real,
}

impl Path {
    fn still(start: Pose, local_center: Vector) -> Self {
        let motion = Motion { start, local_center, linvel: Vector::ZERO, angvel: ANG_ZERO };
        Self { motion, span: [0.0, 1.0], stop: Stop::NONE.time }
    }

    #[inline]
    pub fn pose_at(&self, time: Real) -> Pose {
        let (Motion { start, linvel, angvel, .. }, time) =
            (self.motion, time.lesser(self.stop) - self.span[0]);
        if angvel == ANG_ZERO {
            return Pose::from_parts(start.translation + linvel * time, start.rotation);
        }
        let pose = self.motion.pose_at(time);
        Pose::from_parts(pose.translation, pose.rotation.normalize())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    pub sweeps: &'a Sweeps,
    pub legs: &'a [Option<Leg>],
    pub stops: &'a [Stop],
    pub stage: Stage,
    pub dt: Real,
}

impl Paths<'_> {
    /// Of a body that is not fixed.
    pub fn of(&self, body: &Body, slot: u32) -> Path {
        let (local_center, stop) = (body.mass_properties.local_com, Stop::of(self.stops, slot).time);
        let leg = self.legs.get(slot as usize).and_then(Option::as_ref);
        if self.stage != Stage::Carried && !body.is_awake() && leg.is_none() {
            return Path { stop, ..Path::still(body.pose, local_center) };
        }
        if self.stage == Stage::Ahead {
            let (from, start, linvel) = leg
                .map_or((0.0, body.pose, body.linvel * self.dt), |leg| (leg.from, leg.start, leg.velocity));
            let motion = Motion { start, local_center, linvel, angvel: body.angvel * self.dt };
            return Path { motion, span: [from, 1.0], stop };
        }
        let (from, start) =
            leg.map_or_else(|| (0.0, self.sweeps.starts[slot as usize]), |leg| (leg.from, leg.start));
        let (until, end, center) = match leg.and_then(|leg| leg.finish) {
            Some((time, pose)) => (time, pose, pose * local_center),
            None => (1.0, body.pose, body.center_of_mass),
        };
        let rate = math::inverse_or_zero(until - from);
        let whole_turn = if body.ccd_active { self.sweeps.flights[slot as usize].turn } else { ANG_ZERO };
        let angvel = if sweeps::angle(whole_turn) * (until - from) > AMBIGUOUS_TURN {
            whole_turn
        } else if start.rotation == end.rotation {
            ANG_ZERO
        } else {
            math::rotation_angle(end.rotation * start.rotation.inverse()) * rate
        };
        let motion = Motion { start, local_center, linvel: (center - start * local_center) * rate, angvel };
        Path { motion, span: [from, until], stop }
    }

    pub fn track<'a>(&self, objects: &'a Objects, slot: u32) -> Track<'a> {
        let collider = &objects.colliders[slot];
        if collider.body_type.is_fixed() {
            let path = Path::still(collider.pose, Vector::ZERO);
            return Track { collider, center: collider.pose.translation, body: path, own: path, arm: 0.0 };
        }
        let parent = &objects.bodies[collider.parent];
        let body = self.of(parent, collider.parent);
        let mut own = Path { motion: body.motion.carrying(&collider.local_pose), ..body };
        let is_plain_ball =
            matches!(collider.primitive, Primitive::Ball(_)) && !collider.is_one_way_or_belt();
        if is_plain_ball && own.motion.local_center == Vector::ZERO {
            own.motion.angvel = ANG_ZERO;
        }
        Track {
            collider,
            center: parent.center_of_mass,
            body,
            own,
            arm: sweeps::arm(collider, parent.center_of_mass),
        }
    }
}

/// A collider on its way.
pub(super) struct Track<'a> {
    pub collider: &'a Collider,
    body: Path,
    center: Vector,
    /// Leaves out a turn that does not move its surface.
    pub own: Path,
    /// How far a turn of one radian can move its surface.
    pub arm: Real,
}

impl Track<'_> {
    /// In a step.
    pub fn velocity(&self) -> Vector {
        self.own.motion.linvel
    }

    /// Over its span.
    pub fn shift(&self) -> Vector {
        self.velocity() * (self.own.span[1] - self.own.span[0])
    }

    /// In radians a step.
    pub fn turn(&self) -> Real {
        sweeps::angle(self.own.motion.angvel)
    }

    /// How far its turn moves its surface in a step.
    pub fn swing(&self) -> Real {
        // An arm that has overflowed gives NaN, which this drops.
        (self.turn() * self.arm).greater(0.0)
    }

    /// Its body's pose, and how far the centre has come from where the body now has it.
    pub fn body_at(&self, time: Real) -> (Pose, Vector) {
        let pose = self.body.pose_at(time);
        (pose, pose * self.body.motion.local_center - self.center)
    }

    /// The very pose that the step leaves it at, unless it is carried.
    pub fn end(&self) -> Pose {
        if self.body.stop > 1.0 { self.collider.pose } else { self.collider.pose_on(&self.body.pose_at(1.0)) }
    }

    /// A box that holds it all the way, if moved along by its shift.
    pub fn bounds(&self) -> Aabb {
        let swing = self.swing().lesser(2.0 * self.arm);
        self.collider.shape_ref().aabb(&self.own.motion.start).loosened(swing + self.collider.contact_skin)
    }

    /// Whether the other's box, wherever it is on its way, may be in this one's way.
    pub fn passes_near(&self, other: &Self) -> bool {
        let (own, theirs) = (self.bounds(), other.bounds());
        let obstacle = theirs.merged(&theirs.translated(other.shift())).add_half_extents(own.half_extents());
        let [enter, leave] = [obstacle.mins, obstacle.maxs].map(|side| (side - own.center()) / self.shift());
        enter.min(leave).max_element().greater(0.0) <= enter.max(leave).min_element().lesser(1.0)
    }

    /// Where something ends up that sticks to it from `time` on.
    pub fn carry(&self, pose: &Pose, time: Real) -> Pose {
        let (then, last) = (self.own.pose_at(time), self.own.pose_at(1.0));
        if then.rotation == last.rotation {
            return Pose::from_parts(pose.translation + (last.translation - then.translation), pose.rotation);
        }
        let carried = last * then.inv_mul(pose);
        Pose::from_parts(carried.translation, carried.rotation.normalize())
    }
}
