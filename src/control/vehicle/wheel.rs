//! One wheel: its mounting, tuning and controls, and the result of its ray cast.

use crate::body::Body;
use crate::control::vehicle_state::{Controls, WheelContact, WheelState};
use crate::error::{self, Error, Result};
use crate::math::{self, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::query::{Filter, Query, Ray};

/// A tyre is held while its tread is slower than the first, and it creeps slower than the second, in length units a
/// second. It remembers no more creep than the third, in length units.
const MAX_HELD_SPEED: Real = 1.0e-3;
const MAX_CREEP_SPEED: Real = 0.2;
const MAX_CREEP: Real = 0.02;

/// The stiffness and damping are per unit of chassis mass.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub stiffness: Real,
    pub compression_damping: Real,
    pub extension_damping: Real,
    pub max_travel: Real,
    pub max_force: Real,
    /// The tyre's coefficient of friction.
    pub grip: Real,
    /// The fraction of its sideways slip that a tyre would remove in one update, if it were alone.
    pub side_stiffness: Real,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            stiffness: 5.88,
            compression_damping: 0.83,
            extension_damping: 0.88,
            max_travel: 5.0,
            max_force: 6000.0,
            grip: 10.5,
            side_stiffness: 1.0,
        }
    }
}

/// How a wheel is attached, in the chassis's frame.
#[derive(Clone, Copy, Debug)]
pub struct Mount {
    pub connection: Vector,
    /// The way the suspension extends.
    pub direction: Vector,
    pub axle: Vector,
    pub rest_length: Real,
    pub radius: Real,
}

impl Mount {
    pub(super) fn rolling_direction(&self) -> Vector {
        self.axle.cross(self.direction).normalize()
    }

    /// Validates the mount, and normalises its directions.
    pub(super) fn checked(self) -> Result<Self> {
        let unit = |argument, vector| {
            let scale = error::finite_vector(argument, vector)?.abs().max_element();
            (vector / scale).try_normalize().ok_or_else(|| Error::invalid(argument, "must not be zero"))
        };
        let mount = Self {
            connection: error::finite_vector("connection", self.connection)?,
            direction: unit("direction", self.direction)?,
            axle: unit("axle", self.axle)?,
            rest_length: error::non_negative("rest_length", self.rest_length)?,
            radius: error::positive("radius", self.radius)?,
        };
        if mount.direction.cross(mount.axle).length() < 1.0e-4 {
            return Err(Error::invalid("axle", "must not be parallel to direction"));
        }
        Ok(mount)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    pub mount: Mount,
    pub tuning: Tuning,
    pub controls: Controls,
}

impl Wheel {
    /// Every number of its mount and its tuning.
    pub(super) fn values(&self) -> impl Iterator<Item = Real> {
        let Mount { connection, direction, axle, rest_length, radius } = self.mount;
        let Tuning {
            stiffness,
            compression_damping,
            extension_damping,
            max_travel,
            max_force,
            grip,
            side_stiffness,
        } = self.tuning;
        let vectors = [connection, direction, axle].into_iter().flat_map(|vector| vector.to_array());
        let springs = [stiffness, compression_damping, extension_damping, max_travel, max_force];
        vectors.chain(springs).chain([rest_length, radius, grip, side_stiffness])
    }

    /// How far a held tyre has moved over still ground. Cargo and trailers push the chassis during the step, which
    /// impulses before it cannot foresee, so the tyre has to take that motion back afterwards.
    pub(super) fn creep(
        &self,
        objects: &Objects,
        last: &WheelState,
        contact: &WheelContact,
        length_unit: Real,
        dt: Real,
    ) -> Vector {
        let moved = (contact.point - last.stance.point).reject_from_normalized(contact.normal);
        let is_held = contact.ground.is_some()
            && last.stance.ground.is_some()
            && last.spin.abs() * self.mount.radius < MAX_HELD_SPEED * length_unit
            && moved.length() < MAX_CREEP_SPEED * length_unit * dt
            && contact.ground_body(objects).is_none_or(|ground| !ground.is_moving())
            && contact.belt_velocity(objects) == Vector::ZERO;
        if is_held { (last.creep + moved).clamp_length_max(MAX_CREEP * length_unit) } else { Vector::ZERO }
    }

    fn airborne(&self, chassis: &Pose, steering: Real) -> WheelContact {
        let Mount { connection, direction, axle, rest_length, radius } = self.mount;
        let axle = chassis.rotation * (math::rotation_by(direction * -steering) * axle);
        let direction = chassis.rotation * direction;
        let center = chassis * connection + direction * rest_length;
        WheelContact {
            center,
            direction,
            axle,
            length: rest_length,
            clearance: rest_length,
            ground: None,
            part: 0,
            point: center + direction * radius,
            normal: -direction,
        }
    }

    pub(super) fn find_ground(
        &self,
        chassis: &Body,
        steering: Real,
        query: &Query<Filter>,
    ) -> Result<WheelContact> {
        let (airborne, Mount { rest_length, radius, .. }) =
            (self.airborne(&chassis.pose, steering), self.mount);
        let (top, direction) = (chassis.pose * self.mount.connection, airborne.direction);
        let ray = Ray::new(top, direction, rest_length + radius, true);
        let Some(found) = query.cast_ray(&ray.map_err(|error| error.renamed("connection"))?) else {
            return Ok(airborne);
        };
        let clearance = found.hit.toi - radius;
        let length = clearance.greater(rest_length - self.tuning.max_travel).greater(0.0);
        Ok(WheelContact {
            center: top + direction * length,
            length,
            clearance,
            ground: Some(found.collider),
            part: found.hit.part,
            point: top + direction * found.hit.toi,
            // A ray that starts inside the ground finds no normal.
            normal: if found.hit.normal == Vector::ZERO { -direction } else { found.hit.normal },
            ..airborne
        })
    }
}

impl WheelContact {
    /// A vector's components along the way that the wheel rolls, and along its axle.
    pub(super) fn along_tyre(&self, vector: Vector) -> [Real; 2] {
        [vector.dot(self.normal.cross(self.axle)), vector.dot(self.axle)]
    }

    pub(super) fn ground_body<'a>(&self, objects: &'a Objects) -> Option<&'a Body> {
        objects.parent(&objects.colliders[self.ground?.slot])
    }

    /// The velocity with which a belt's surface passes under the wheel.
    pub(super) fn belt_velocity(&self, objects: &Objects) -> Vector {
        self.ground.map_or(Vector::ZERO, |ground| {
            let ground = &objects.colliders[ground.slot];
            (ground.pose.rotation * ground.surface_rules().velocity).reject_from_normalized(self.normal)
        })
    }
}
