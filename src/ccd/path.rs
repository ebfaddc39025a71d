//! Where bodies and colliders are during a step. Time runs from 0 to 1.

use super::sweeps::{self, Sweeps};
use crate::arena::NO_SLOT;
use crate::body::Body;
use crate::collider::Collider;
use crate::joint::unwrapped;
use crate::math::{self, ANG_ZERO, Aabb, AngVector, BoundingVolume, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{Motion, Primitive};

/// Beyond this turn, in radians, two poses no longer tell which way round a body went.
const AMBIGUOUS_TURN: Real = 3.0;

/// The turn that ends where `shortest` does, and is nearest to `actual`. A tumbling body's axis wanders, so `actual`
/// itself would end at another pose than the body's, which would then go unchecked.
fn with_whole_turns(shortest: AngVector, actual: AngVector) -> AngVector {
    if sweeps::angle(actual) <= AMBIGUOUS_TURN {
        return shortest;
    }
    let angle = sweeps::angle(shortest);
    let axis = if angle > 0.0 { shortest / angle } else { actual / sweeps::angle(actual) };
    axis * unwrapped(angle, math::ang_dot(actual, axis))
}

/// Which motion is being swept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SweepPass {
    /// The motion that the present velocities would give.
    Predicted,
    /// The motion that the solver has just made, from the last deflection on.
    Solved,
    /// An earlier segment of the solver's motion, which ends at a deflection.
    EarlierSegment,
    /// From a hit on a moving collider to where that collider carried the body.
    Carried,
}

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub time: Real,
    /// A collider that keeps moving and carries the body with it, or `NO_SLOT`.
    pub carrier: u32,
}

impl Stop {
    pub const NONE: Self = Self { time: Real::INFINITY, carrier: NO_SLOT };

    pub fn of(stops: &[Self], body: u32) -> Self {
        stops.get(body as usize).copied().unwrap_or(Self::NONE)
    }
}

/// A straight part of a body's path, which starts at a deflection such as a bounce.
#[derive(Clone, Copy)]
pub(super) struct PathSegment {
    pub from: Real,
    pub start: Pose,
    /// The predicted velocity, as a distance per step.
    pub velocity: Vector,
    /// The direction in which the body cannot be pushed because it has come to rest against something, or zero.
    pub blocked: Vector,
    /// The time and pose of the next deflection.
    pub finish: Option<(Real, Pose)>,
}

impl PathSegment {
    pub fn starting(time: Real, start: Pose) -> Self {
        // A segment must have a nonzero duration.
        Self { from: time.lesser(0.9999), start, velocity: Vector::ZERO, blocked: Vector::ZERO, finish: None }
    }
}

/// A body moves steadily over a span of time, unless it stops.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// The velocities are per whole step, and the start pose is at `span[0]`.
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
    pub segments: &'a [Option<PathSegment>],
    pub stops: &'a [Stop],
    pub pass: SweepPass,
    pub dt: Real,
}

impl Paths<'_> {
    /// The path of a body that is not fixed.
    pub fn of(&self, body: &Body, slot: u32) -> Path {
        let (local_center, stop) = (body.mass_properties.local_com, Stop::of(self.stops, slot).time);
        let segment = self.segments.get(slot as usize).and_then(Option::as_ref);
        if self.pass != SweepPass::Carried && !body.is_awake() && segment.is_none() {
            return Path { stop, ..Path::still(body.pose, local_center) };
        }
        if self.pass == SweepPass::Predicted {
            let (from, start, linvel) = segment.map_or((0.0, body.pose, body.linvel * self.dt), |segment| {
                (segment.from, segment.start, segment.velocity)
            });
            let motion = Motion { start, local_center, linvel, angvel: body.angvel * self.dt };
            return Path { motion, span: [from, 1.0], stop };
        }
        let (from, start) = segment.map_or_else(
            || (0.0, self.sweeps.starts[slot as usize]),
            |segment| (segment.from, segment.start),
        );
        let (until, end, center) = match segment.and_then(|segment| segment.finish) {
            Some((time, pose)) => (time, pose, pose * local_center),
            None => (1.0, body.pose, body.center_of_mass),
        };
        let rate = math::inverse_or_zero(until - from);
        let whole_turn =
            if body.ccd_active { self.sweeps.fast_motions[slot as usize].turn } else { ANG_ZERO };
        let shortest = match start.rotation == end.rotation {
            true => ANG_ZERO,
            false => math::rotation_angle(end.rotation * start.rotation.inverse()),
        };
        let angvel = with_whole_turns(shortest, whole_turn * (until - from)) * rate;
        let motion = Motion { start, local_center, linvel: (center - start * local_center) * rate, angvel };
        Path { motion, span: [from, until], stop }
    }

    pub fn collider_motion<'a>(&self, objects: &'a Objects, slot: u32) -> ColliderMotion<'a> {
        let collider = &objects.colliders[slot];
        if collider.body_type.is_fixed() {
            let path = Path::still(collider.pose, Vector::ZERO);
            return ColliderMotion {
                collider,
                center: collider.pose.translation,
                body: path,
                own: path,
                arm: 0.0,
            };
        }
        let parent = &objects.bodies[collider.parent];
        let body = self.of(parent, collider.parent);
        let mut own = Path { motion: body.motion.carrying(&collider.local_pose), ..body };
        let is_plain_ball =
            matches!(collider.primitive, Primitive::Ball(_)) && !collider.is_one_way_or_belt();
        if is_plain_ball && own.motion.local_center == Vector::ZERO {
            own.motion.angvel = ANG_ZERO;
        }
        ColliderMotion {
            collider,
            center: parent.center_of_mass,
            body,
            own,
            arm: sweeps::arm(collider, parent.center_of_mass),
        }
    }
}

/// A collider's motion during the step.
pub(super) struct ColliderMotion<'a> {
    pub collider: &'a Collider,
    body: Path,
    center: Vector,
    /// The collider's own path, without any rotation that does not move its surface.
    pub own: Path,
    /// How far a turn of one radian can move its surface.
    pub arm: Real,
}

impl ColliderMotion<'_> {
    /// As a distance per step.
    pub fn velocity(&self) -> Vector {
        self.own.motion.linvel
    }

    /// The translation over the path's time span.
    pub fn shift(&self) -> Vector {
        self.velocity() * (self.own.span[1] - self.own.span[0])
    }

    /// In radians a step.
    pub fn turn(&self) -> Real {
        sweeps::angle(self.own.motion.angvel)
    }

    /// How far rotation moves the collider's surface in a step.
    pub fn swing(&self) -> Real {
        // An arm that has overflowed gives NaN, which this drops.
        (self.turn() * self.arm).greater(0.0)
    }

    /// The body's pose at `time`, and the offset of its centre of mass then from its present position.
    pub fn body_at(&self, time: Real) -> (Pose, Vector) {
        let pose = self.body.pose_at(time);
        (pose, pose * self.body.motion.local_center - self.center)
    }

    /// The exact pose at which the step leaves the collider, unless it is carried.
    pub fn end(&self) -> Pose {
        if self.body.stop > 1.0 { self.collider.pose } else { self.collider.pose_on(&self.body.pose_at(1.0)) }
    }

    /// An AABB that contains the collider all the way when swept along `shift`.
    pub fn bounds(&self) -> Aabb {
        let swing = self.swing().lesser(2.0 * self.arm);
        self.collider.shape_ref().aabb(&self.own.motion.start).loosened(swing + self.collider.contact_skin)
    }

    /// Whether this collider's swept AABB may hit the other's AABB anywhere along the other's path.
    pub fn passes_near(&self, other: &Self) -> bool {
        let (own, theirs) = (self.bounds(), other.bounds());
        let obstacle = theirs.merged(&theirs.translated(other.shift())).add_half_extents(own.half_extents());
        let [enter, leave] = [obstacle.mins, obstacle.maxs].map(|side| (side - own.center()) / self.shift());
        enter.min(leave).max_element().greater(0.0) <= enter.max(leave).min_element().lesser(1.0)
    }

    /// The final pose of something at `pose` that sticks to this collider from `time` on.
    pub fn carry(&self, pose: &Pose, time: Real) -> Pose {
        let (then, last) = (self.own.pose_at(time), self.own.pose_at(1.0));
        if then.rotation == last.rotation {
            return Pose::from_parts(pose.translation + (last.translation - then.translation), pose.rotation);
        }
        let carried = last * then.inv_mul(pose);
        Pose::from_parts(carried.translation, carried.rotation.normalize())
    }
}
