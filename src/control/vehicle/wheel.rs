//! One wheel: its mounting, tuning and controls, and the result of its ray cast.

use crate::body::Body;
use crate::collider::ColliderHandle;
use crate::error::{self, Error, Result};
use crate::math::{self, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::query::{Filter, Query, Ray};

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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// In radians, counter-clockwise seen from the top of the suspension.
    pub steering: Real,
    pub engine_force: Real,
    /// The largest impulse that the brake gives in one update.
    pub brake: Real,
}

/// Where a wheel is and what it touches, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct WheelContact {
    pub center: Vector,
    pub direction: Vector,
    pub axle: Vector,
    pub length: Real,
    pub ground: Option<ColliderHandle>,
    /// In the air, these are the tyre's lowest point and the way up its suspension.
    pub point: Vector,
    pub normal: Vector,
}

#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    pub mount: Mount,
    pub tuning: Tuning,
    pub controls: Controls,
    pub stance: WheelContact,
    /// The force with which the ground supports the wheel.
    pub load: Real,
    /// How far the wheel has rolled forwards, in radians.
    pub rotation: Real,
    pub(super) spin: Real,
}

impl Wheel {
    pub(super) fn new(mount: Mount, tuning: Tuning) -> Self {
        let (controls, stance) = Default::default();
        Self { mount, tuning, controls, stance, load: 0.0, rotation: 0.0, spin: 0.0 }
    }

    pub(super) fn airborne(&self, chassis: &Pose) -> WheelContact {
        let Mount { connection, direction, axle, rest_length, radius } = self.mount;
        let axle = chassis.rotation * (math::rotation_by(direction * -self.controls.steering) * axle);
        let direction = chassis.rotation * direction;
        let center = chassis * connection + direction * rest_length;
        let point = center + direction * radius;
        WheelContact { center, direction, axle, length: rest_length, ground: None, point, normal: -direction }
    }

    pub(super) fn find_ground(&self, chassis: &Body, query: &Query<Filter>) -> Result<WheelContact> {
        let (airborne, Mount { rest_length, radius, .. }) = (self.airborne(&chassis.pose), self.mount);
        let (top, direction) = (chassis.pose * self.mount.connection, airborne.direction);
        let ray = Ray::new(top, direction, rest_length + radius, true);
        let Some(found) = query.cast_ray(&ray.map_err(|error| error.renamed("connection"))?) else {
            return Ok(airborne);
        };
        let length = (found.hit.toi - radius).greater(rest_length - self.tuning.max_travel);
        Ok(WheelContact {
            center: top + direction * length,
            length,
            ground: Some(found.collider),
            point: top + direction * found.hit.toi,
            // A ray that starts inside the ground finds no normal.
            normal: if found.hit.normal == Vector::ZERO { -direction } else { found.hit.normal },
            ..airborne
        })
    }
}

impl WheelContact {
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
