//! Where bodies and colliders are during a step. Time runs from 0 to 1.

use super::trail::{self, Trails};
use crate::arena::NO_SLOT;
use crate::body::Body;
use crate::collider::Collider;
use crate::math::{self, ANG_ZERO, Aabb, AngVector, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{Motion, Primitive};

/// Beyond this turn, in radians, two poses no longer tell which way round a body went.
const AMBIGUOUS_TURN: Real = 3.0;

/// Which motion is being swept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// What the present velocities would make.
    Ahead,
    /// What the solver has just made.
    Travelled,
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

/// A body moves steadily until it stops.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub motion: Motion,
    pub stop: Real,
}

impl Path {
    fn new(start: Pose, local_center: Vector, shift: Vector, turn: AngVector, stop: Real) -> Self {
        Self { motion: Motion { start, local_center, linvel: shift, angvel: turn }, stop }
    }

    #[inline]
    pub fn pose_at(&self, time: Real) -> Pose {
        let (Motion { start, linvel, angvel, .. }, time) = (self.motion, time.lesser(self.stop));
        if angvel == ANG_ZERO {
            return Pose::from_parts(start.translation + linvel * time, start.rotation);
        }
        let pose = self.motion.pose_at(time);
        Pose::from_parts(pose.translation, pose.rotation.normalize())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    pub trails: &'a Trails,
    pub stops: &'a [Stop],
    pub stage: Stage,
    pub dt: Real,
}

impl Paths<'_> {
    /// Of a body that is not fixed.
    pub fn of(&self, body: &Body, slot: u32) -> Path {
        let (center, stop) = (body.mass_properties.local_com, Stop::of(self.stops, slot).time);
        if self.stage != Stage::Carried && !body.is_awake() {
            return Path::new(body.pose, center, Vector::ZERO, ANG_ZERO, stop);
        }
        if self.stage == Stage::Ahead {
            return Path::new(body.pose, center, body.linvel * self.dt, body.angvel * self.dt, stop);
        }
        let start = self.trails.starts[slot as usize];
        let whole_turn = if body.ccd_active { self.trails.flights[slot as usize].turn } else { ANG_ZERO };
        let turn = if trail::angle(whole_turn) > AMBIGUOUS_TURN {
            whole_turn
        } else if start.rotation == body.pose.rotation {
            ANG_ZERO
        } else {
            math::rotation_angle(body.pose.rotation * start.rotation.inverse())
        };
        Path::new(start, center, body.center_of_mass - start * center, turn, stop)
    }

    pub fn track<'a>(&self, objects: &'a Objects, slot: u32) -> Track<'a> {
        let collider = &objects.colliders[slot];
        if collider.body_type.is_fixed() {
            let path = Path::new(collider.pose, Vector::ZERO, Vector::ZERO, ANG_ZERO, Stop::NONE.time);
            return Track { collider, body: path, own: path, arm: 0.0 };
        }
        let parent = &objects.bodies[collider.parent];
        let body = self.of(parent, collider.parent);
        let mut own = Path { motion: body.motion.carrying(&collider.local_pose), ..body };
        let is_plain_ball =
            matches!(collider.primitive, Primitive::Ball(_)) && !collider.is_one_way_or_belt();
        if is_plain_ball && own.motion.local_center == Vector::ZERO {
            own.motion.angvel = ANG_ZERO;
        }
        Track { collider, body, own, arm: trail::arm(collider, parent.center_of_mass) }
    }
}

/// A collider on its way.
pub(super) struct Track<'a> {
    pub collider: &'a Collider,
    body: Path,
    /// Leaves out a turn that does not move its surface.
    pub own: Path,
    /// How far a turn of one radian can move its surface.
    pub arm: Real,
}

impl Track<'_> {
    pub fn shift(&self) -> Vector {
        self.own.motion.linvel
    }

    /// In radians.
    pub fn turn(&self) -> Real {
        trail::angle(self.own.motion.angvel)
    }

    /// The very pose that the step leaves it at, unless it is carried.
    pub fn end(&self) -> Pose {
        if self.body.stop > 1.0 { self.collider.pose } else { self.collider.pose_on(&self.body.pose_at(1.0)) }
    }

    /// A box that holds it all the way, if moved along by its shift.
    pub fn bounds(&self) -> Aabb {
        // An arm that has overflowed gives NaN, which `max` drops.
        let swing = (self.turn().lesser(2.0) * self.arm).greater(0.0);
        self.collider.shape_ref().aabb(&self.own.motion.start).loosened(swing + self.collider.contact_skin)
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
