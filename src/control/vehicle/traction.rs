//! The impulses between the wheels and the ground, solved together by projected Gauss-Seidel.
//!
//! The impulses act before the step, and gravity during it. So the solver works on the mean velocity that the
//! chassis will have over the step, and a braked vehicle stands on a slope without creeping.

use super::car::Car;
use super::driveline::Driveline;
use super::tyre::{Hub, TyreAxis};
use super::wheel::Wheel;
use crate::body::{Body, BodyHandle};
use crate::control::vehicle_state::{GroundPush, VehicleState, WheelContact, WheelState};
use crate::math::{AngMatrix, Extremes, Real, Vector, inverse_or_zero};
use crate::objects::Objects;

const ITERATIONS: usize = 16;
/// A car's torque has to pass from its engine through light wheels, which takes longer to converge.
const CAR_ITERATIONS: usize = 40;
/// Without a car's description, side forces keep this fraction of their lever arm about the centre of mass, or grippy
/// tyres would roll the vehicle over in every bend.
const ROLL_INFLUENCE: Real = 0.1;
/// A wheel that is past its bump stop is lifted by this many times its depth a second, but no faster than this many
/// length units a second. More would throw the vehicle into the air at a kerb.
const BUMP_STOP_RATE: Real = 10.0;
const MAX_BUMP_STOP_SPEED: Real = 0.5;
/// A held tyre takes back this many times its creep a second, but at most half of it in one update.
const CREEP_RATE: Real = 10.0;
/// A lower bound on the cosine between a suspension and the ground's normal.
const MIN_COSINE: Real = 0.1;

/// The chassis, or a body under a wheel.
#[derive(Clone, Copy)]
pub struct TractionBody {
    pub body: BodyHandle,
    /// The velocity changes from the wheels' impulses.
    pub linear: Vector,
    pub angular: Vector,
    inverse_mass: Vector,
    inverse_inertia: AngMatrix,
}

impl TractionBody {
    /// A body lighter than `min_mass` responds as if it had that mass. What it rests on is not known here, and a
    /// wheel's whole impulse would fling it away.
    fn new(handle: BodyHandle, body: &Body, min_mass: Real) -> Self {
        let fraction = if body.mass() < min_mass { body.mass() / min_mass } else { 1.0 };
        let fraction = if body.body_type.is_dynamic() { fraction } else { 0.0 };
        Self {
            body: handle,
            linear: Vector::ZERO,
            angular: Vector::ZERO,
            inverse_mass: body.inverse_mass() * fraction,
            inverse_inertia: AngMatrix(body.inverse_inertia().0.map(|entry| entry * fraction)),
        }
    }
}

/// A constraint row: one direction in which the ground can push a wheel.
#[derive(Clone, Copy, Default)]
struct WheelRow {
    direction: Vector,
    /// The angular Jacobians, `arm × direction`, of the chassis and of the ground.
    moments: [Vector; 2],
    /// The ground's index in `bodies`, if it is dynamic.
    ground: Option<usize>,
    /// The chassis's speed over the ground along `direction`, without any wheel impulse.
    free_speed: Real,
    inverse_effective_mass: Real,
    impulse: Real,
}

impl WheelRow {
    fn sides(&self) -> impl Iterator<Item = (usize, Vector, Vector)> + use<> {
        let ground = self.ground.map(|ground| (ground, -self.direction, -self.moments[1]));
        [(0, self.direction, self.moments[0])].into_iter().chain(ground)
    }

    fn speed(&self, bodies: &[TractionBody]) -> Real {
        self.sides().fold(self.free_speed, |speed, (index, force, moment)| {
            speed + force.dot(bodies[index].linear) + moment.dot(bodies[index].angular)
        })
    }

    /// The speed that there would be without this row's own impulse.
    fn slip(&self, bodies: &[TractionBody]) -> Real {
        self.speed(bodies) - self.impulse * self.inverse_effective_mass
    }

    fn set_impulse(&mut self, impulse: Real, bodies: &mut [TractionBody]) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        for (index, force, moment) in self.sides() {
            let solver_body = &mut bodies[index];
            solver_body.linear += solver_body.inverse_mass * force * change;
            solver_body.angular += solver_body.inverse_inertia * moment * change;
        }
    }
}

/// The suspension and friction rows of a wheel on the ground.
#[derive(Clone, Copy)]
pub(super) struct WheelConstraint {
    pub wheel: usize,
    suspension: WheelRow,
    forward: WheelRow,
    side: WheelRow,
    /// The spring's impulse, and the dampers' impulses per unit of speed: compression, then extension.
    spring: Real,
    dampers: [Real; 2],
    /// The bump stop allows no lower speed along the normal.
    min_speed: Real,
    /// For a car: the coefficient of friction, and the rolling resistance as a length.
    friction: Real,
    rolling_resistance: Real,
    is_locked: bool,
}

impl WheelConstraint {
    /// Notes the forces and the speeds in the wheel's state, with the spin of a wheel that has no inertia.
    pub fn report(&self, bodies: &[TractionBody], radius: Real, dt: Real, state: &mut WheelState) {
        state.load = self.suspension.impulse / dt;
        state.force = [self.forward.impulse / dt, self.side.impulse / dt];
        state.velocity = [self.forward.speed(bodies), self.side.speed(bodies)];
        state.spin = if self.is_locked { 0.0 } else { state.velocity[0] / radius };
    }

    /// The damper is implicit: it acts on the resulting speed, so no amount of damping is unstable.
    fn solve_suspension(&mut self, wheel: &Wheel, dt: Real, bodies: &mut [TractionBody]) {
        let (slip, inverse_effective_mass) =
            (self.suspension.slip(bodies), self.suspension.inverse_effective_mass);
        let damper = self.dampers[usize::from(slip + self.spring * inverse_effective_mass > 0.0)];
        let impulse = (self.spring - damper * slip) / (1.0 + damper * inverse_effective_mass);
        let bump_stop = (self.min_speed - slip) * inverse_or_zero(inverse_effective_mass);
        self.suspension
            .set_impulse(impulse.clamp(0.0, wheel.tuning.max_force * dt).greater(bump_stop), bodies);
    }

    fn solve_tyre(&mut self, hub: &mut Hub, bodies: &mut [TractionBody]) {
        let axes = [&self.forward, &self.side].map(|row| TyreAxis {
            free_speed: row.slip(bodies),
            response: row.inverse_effective_mass,
            impulse: row.impulse,
        });
        let load = self.suspension.impulse;
        let [forward, side] = hub.solve_tyre(axes, self.friction * load, self.rolling_resistance * load);
        self.forward.set_impulse(forward, bodies);
        self.side.set_impulse(side, bodies);
    }

    /// Driving, braking and cornering share one friction circle.
    fn solve_friction(&mut self, wheel: &Wheel, dt: Real, bodies: &mut [TractionBody]) {
        let stopping = |row: &WheelRow| -row.slip(bodies) * inverse_or_zero(row.inverse_effective_mass);
        let (drive, brake) = (wheel.controls.engine_force * dt, wheel.controls.brake);
        let forward = stopping(&self.forward).clamp(drive - brake, drive + brake);
        let side = stopping(&self.side) * wheel.tuning.side_stiffness.lesser(1.0);
        let (max_impulse, wanted) = (wheel.tuning.grip * self.suspension.impulse, length(forward, side));
        let fraction = if wanted > max_impulse { max_impulse / wanted } else { 1.0 };
        self.is_locked = brake > max_impulse + drive.abs() && wanted > max_impulse;
        self.forward.set_impulse(forward * fraction, bodies);
        self.side.set_impulse(side * fraction, bodies);
    }
}

/// The length of `(x, y)`. Squares nothing large, so it does not overflow.
pub(super) fn length(x: Real, y: Real) -> Real {
    let (long, short) = (x.abs().greater(y.abs()), x.abs().lesser(y.abs()));
    let ratio = short * inverse_or_zero(long);
    long * (1.0 + ratio * ratio).sqrt()
}

/// The chassis in the step to come.
pub(super) struct PredictedChassis<'a> {
    pub handle: BodyHandle,
    pub body: &'a Body,
    pub up: Vector,
    /// The chassis's mean velocities over the step, if no wheel touched.
    pub linvel: Vector,
    pub angvel: Vector,
    /// The change of velocity from the air, which `linvel` leaves out.
    pub drag: Vector,
    pub length_unit: Real,
    pub dt: Real,
}

#[derive(Default)]
pub(super) struct Traction {
    /// The chassis is first.
    pub bodies: Vec<TractionBody>,
    pub constraints: Vec<WheelConstraint>,
    /// Only for a car. It is prepared before `solve`.
    pub driveline: Driveline,
}

impl Traction {
    /// `state` has this update's contacts, and the last one's pushes.
    pub fn solve(
        &mut self,
        objects: &Objects,
        chassis: &PredictedChassis,
        wheels: &[Wheel],
        car: Option<&Car>,
        state: &VehicleState,
    ) {
        let chassis_body = TractionBody::new(chassis.handle, chassis.body, 0.0);
        self.bodies.push(TractionBody { linear: chassis.drag, ..chassis_body });
        for (index, wheel) in wheels.iter().enumerate() {
            if state.wheels[index].stance.ground.is_some() {
                let constraint = self.prepare_constraint(objects, chassis, index, wheel, car, state);
                self.constraints.push(constraint);
            }
        }
        let count = self.constraints.len();
        for iteration in 0..if car.is_some() { CAR_ITERATIONS } else { ITERATIONS } {
            // Alternate the order, so that no side of the vehicle is favoured.
            let order = (0..count).map(|index| if iteration % 2 == 0 { index } else { count - 1 - index });
            for index in order.clone() {
                let constraint = &mut self.constraints[index];
                constraint.solve_suspension(&wheels[constraint.wheel], chassis.dt, &mut self.bodies);
            }
            if let Some(car) = car {
                self.driveline.solve(car);
                let hubs = self.driveline.hubs.iter_mut().zip(&state.wheels);
                hubs.filter(|(_, wheel)| wheel.stance.ground.is_none())
                    .for_each(|(hub, _)| hub.solve_brake(0.0));
            }
            for index in order {
                let constraint = &mut self.constraints[index];
                if car.is_some() {
                    constraint.solve_tyre(&mut self.driveline.hubs[constraint.wheel], &mut self.bodies);
                } else {
                    constraint.solve_friction(&wheels[constraint.wheel], chassis.dt, &mut self.bodies);
                }
            }
        }
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
        self.constraints.clear();
    }

    pub fn ground_pushes(&self) -> impl Iterator<Item = GroundPush> {
        self.bodies.iter().skip(1).map(|&TractionBody { body, linear, angular, .. }| GroundPush {
            body,
            linear,
            angular,
        })
    }

    /// The ground's velocity under a wheel, if no wheel pushed it. Whatever supports a dynamic body is assumed to
    /// push back as hard as the wheels last pushed. Otherwise a body at rest would seem to give way.
    fn ground_velocity(
        &self,
        body: &Body,
        ground: Option<usize>,
        point: Vector,
        pushes: &[GroundPush],
    ) -> Vector {
        let handle = ground.map(|ground| self.bodies[ground].body);
        let earlier = pushes.iter().find(|push| Some(push.body) == handle);
        let pushed = |push: &GroundPush| push.linear + push.angular.cross(point - body.center_of_mass);
        body.velocity_at_point(point) - earlier.map_or(Vector::ZERO, pushed)
    }

    /// The index in `bodies` of the dynamic body that a wheel stands on, which is added if it is new.
    fn add_ground_body(
        &mut self,
        objects: &Objects,
        contact: &WheelContact,
        chassis_mass: Real,
    ) -> Option<usize> {
        let body = contact.ground_body(objects).filter(|body| body.body_type.is_dynamic())?;
        let handle = objects.parent_handle(&objects.colliders[contact.ground?.slot])?;
        self.bodies.iter().position(|solver_body| solver_body.body == handle).or_else(|| {
            self.bodies.push(TractionBody::new(handle, body, chassis_mass));
            Some(self.bodies.len() - 1)
        })
    }

    fn prepare_constraint(
        &mut self,
        objects: &Objects,
        chassis: &PredictedChassis,
        index: usize,
        wheel: &Wheel,
        car: Option<&Car>,
        state: &VehicleState,
    ) -> WheelConstraint {
        let (mass, dt, contact) = (chassis.body.mass(), chassis.dt, &state.wheels[index].stance);
        let ground = self.add_ground_body(objects, contact, mass);
        let (ground_arm, ground_velocity) =
            contact.ground_body(objects).map_or_else(Default::default, |body| {
                (
                    contact.point - body.center_of_mass,
                    self.ground_velocity(body, ground, contact.point, &state.pushes),
                )
            });
        let ground_velocity = ground_velocity + contact.belt_velocity(objects)
            - state.wheels[index].creep * CREEP_RATE.lesser(0.5 / dt);
        let row = |direction: Vector, arm: Vector| {
            let moments = [arm.cross(direction), ground_arm.cross(direction)];
            let free_speed = direction.dot(chassis.linvel - ground_velocity) + moments[0].dot(chassis.angvel);
            let row = WheelRow { direction, moments, ground, free_speed, ..WheelRow::default() };
            let inverse_effective_mass = row.sides().map(|(index, force, moment)| {
                let solver_body = &self.bodies[index];
                force.dot(solver_body.inverse_mass * force) + moment.dot(solver_body.inverse_inertia * moment)
            });
            WheelRow { inverse_effective_mass: inverse_effective_mass.sum(), ..row }
        };
        let arm = contact.point - chassis.body.center_of_mass;
        let side = contact.axle.reject_from_normalized(contact.normal).normalize_or_zero();

        // The ground pushes along its normal, and only a part of that compresses a slanted suspension.
        let cosine = (-contact.normal.dot(contact.direction)).greater(MIN_COSINE);
        let tuning = &wheel.tuning;
        // With this much damping, no spring is too stiff for the step.
        let min_damping = 0.5 * tuning.stiffness * dt;
        let (gap, roll_influence) =
            (contact.clearance * cosine, car.map_or(ROLL_INFLUENCE, |car| car.desc.roll_influence));
        let surface = contact.ground.map(|ground| &objects.colliders[ground.slot]);
        let (friction, rolling_resistance) = car.zip(surface).map_or((0.0, 0.0), |(car, surface)| {
            let own = car.desc.rolling_resistance * wheel.mount.radius;
            (
                tuning.grip * surface.material_of(contact.part).friction,
                own.greater(surface.surface_rules().rolling_resistance),
            )
        });
        WheelConstraint {
            wheel: index,
            suspension: row(contact.normal, arm),
            forward: row(contact.normal.cross(side), arm),
            side: row(side, arm - chassis.up * (chassis.up.dot(arm) * (1.0 - roll_influence))),
            spring: tuning.stiffness * (wheel.mount.rest_length - contact.length) * mass * dt / cosine,
            dampers: [tuning.compression_damping, tuning.extension_damping]
                .map(|damping| damping.greater(min_damping) * mass * dt / (cosine * cosine)),
            min_speed: (-gap / dt)
                .lesser((gap.abs() * BUMP_STOP_RATE).lesser(MAX_BUMP_STOP_SPEED * chassis.length_unit)),
            friction,
            rolling_resistance,
            is_locked: false,
        }
    }
}
