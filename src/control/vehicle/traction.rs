//! The impulses between the wheels and the ground, found together by projected Gauss-Seidel passes.
//!
//! They act before the step, and gravity during it. So the passes work on the mean velocity that the chassis
//! will have over the step, and a braked vehicle stands on a slope without creeping.

use super::wheel::{Stance, Wheel};
use crate::body::{Body, BodyHandle};
use crate::math::{AngMatrix, Extremes, Real, Vector, inverse_or_zero};
use crate::objects::Objects;

const PASSES: usize = 16;
/// Side forces keep this share of their leverage about the centre of mass, or grippy tyres would roll the
/// vehicle over in every bend.
const ROLL_LEVERAGE: Real = 0.1;
/// A suspension that meets the ground at a smaller cosine is taken to meet it at this one.
const MIN_COSINE: Real = 0.1;

/// The chassis, or a body under a wheel.
#[derive(Clone, Copy)]
pub struct Party {
    pub body: BodyHandle,
    /// What the wheels add to its velocities.
    pub linear: Vector,
    pub angular: Vector,
    inverse_mass: Vector,
    inverse_inertia: AngMatrix,
}

impl Party {
    /// A body lighter than `least_mass` yields as if it had that mass. What it rests on is not known here, and
    /// a wheel's whole impulse would fling it away.
    fn new(handle: BodyHandle, body: &Body, least_mass: Real) -> Self {
        let share = if body.mass() < least_mass { body.mass() / least_mass } else { 1.0 };
        let share = if body.body_type.is_dynamic() { share } else { 0.0 };
        Self {
            body: handle,
            linear: Vector::ZERO,
            angular: Vector::ZERO,
            inverse_mass: body.inverse_mass() * share,
            inverse_inertia: AngMatrix(body.inverse_inertia().0.map(|entry| entry * share)),
        }
    }
}

/// One direction in which the ground can push a wheel.
#[derive(Clone, Copy, Default)]
struct Row {
    direction: Vector,
    /// The moments of a unit impulse on the chassis and on the ground.
    moments: [Vector; 2],
    /// The place of the ground among the parties, if it can yield.
    ground: Option<usize>,
    /// The chassis's speed over the ground without any impulse, and what a unit one adds to that.
    free_speed: Real,
    response: Real,
    impulse: Real,
}

impl Row {
    fn sides(&self) -> impl Iterator<Item = (usize, Vector, Vector)> + use<> {
        let ground = self.ground.map(|ground| (ground, -self.direction, -self.moments[1]));
        [(0, self.direction, self.moments[0])].into_iter().chain(ground)
    }

    fn speed(&self, parties: &[Party]) -> Real {
        self.sides().fold(self.free_speed, |speed, (party, force, moment)| {
            speed + force.dot(parties[party].linear) + moment.dot(parties[party].angular)
        })
    }

    /// The speed that there would be without this row's own impulse.
    fn slip(&self, parties: &[Party]) -> Real {
        self.speed(parties) - self.impulse * self.response
    }

    fn set_impulse(&mut self, impulse: Real, parties: &mut [Party]) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        for (party, force, moment) in self.sides() {
            let party = &mut parties[party];
            party.linear += party.inverse_mass * force * change;
            party.angular += party.inverse_inertia * moment * change;
        }
    }
}

/// A wheel on the ground.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub wheel: usize,
    support: Row,
    forward: Row,
    side: Row,
    /// The impulse of the spring, and those of the dampers for each unit of speed: closing, then opening.
    spring: Real,
    dampers: [Real; 2],
    is_locked: bool,
}

impl Footing {
    pub fn support_impulse(&self) -> Real {
        self.support.impulse
    }

    pub fn rolling_speed(&self, parties: &[Party]) -> Real {
        if self.is_locked { 0.0 } else { self.forward.speed(parties) }
    }

    /// The damper acts on the speed that results, so no amount of damping is unstable.
    fn bear(&mut self, wheel: &Wheel, dt: Real, parties: &mut [Party]) {
        let (slip, response) = (self.support.slip(parties), self.support.response);
        let damper = self.dampers[usize::from(slip + self.spring * response > 0.0)];
        let impulse = (self.spring - damper * slip) / (1.0 + damper * response);
        self.support.set_impulse(impulse.clamp(0.0, wheel.tuning.max_force * dt), parties);
    }

    /// Driving, braking and cornering share one circle of grip.
    fn grip(&mut self, wheel: &Wheel, dt: Real, parties: &mut [Party]) {
        let stopping = |row: &Row| -row.slip(parties) * inverse_or_zero(row.response);
        let (drive, brake) = (wheel.controls.engine_force * dt, wheel.controls.brake);
        let forward = stopping(&self.forward).clamp(drive - brake, drive + brake);
        let side = stopping(&self.side) * wheel.tuning.side_stiffness.lesser(1.0);
        let (most, wanted) = (wheel.tuning.grip * self.support.impulse, length(forward, side));
        let share = if wanted > most { most / wanted } else { 1.0 };
        self.is_locked = brake > most + drive.abs() && wanted > most;
        self.forward.set_impulse(forward * share, parties);
        self.side.set_impulse(side * share, parties);
    }
}

/// Squares nothing large, so it does not overflow.
fn length(x: Real, y: Real) -> Real {
    let (long, short) = (x.abs().greater(y.abs()), x.abs().lesser(y.abs()));
    let ratio = short * inverse_or_zero(long);
    long * (1.0 + ratio * ratio).sqrt()
}

/// The chassis in the step to come.
pub(super) struct Outlook<'a> {
    pub handle: BodyHandle,
    pub body: &'a Body,
    pub up: Vector,
    /// Its mean velocities, if no wheel touched.
    pub linvel: Vector,
    pub angvel: Vector,
    pub dt: Real,
}

#[derive(Default)]
pub(super) struct Traction {
    /// The chassis is first.
    pub parties: Vec<Party>,
    pub footings: Vec<Footing>,
    /// Those of the last update that succeeded.
    earlier_parties: Vec<Party>,
}

impl Traction {
    pub fn solve(&mut self, objects: &Objects, chassis: &Outlook, wheels: &[Wheel], stances: &[Stance]) {
        self.parties.push(Party::new(chassis.handle, chassis.body, 0.0));
        for (index, stance) in stances.iter().enumerate().filter(|(_, stance)| stance.ground.is_some()) {
            let footing = self.footing(objects, chassis, index, &wheels[index], stance);
            self.footings.push(footing);
        }
        let count = self.footings.len();
        for pass in 0..PASSES {
            // To and fro, so that no side of the vehicle is favoured.
            let order = (0..count).map(|place| if pass % 2 == 0 { place } else { count - 1 - place });
            for solve in [Footing::bear, Footing::grip] {
                for place in order.clone() {
                    let footing = &mut self.footings[place];
                    solve(footing, &wheels[footing.wheel], chassis.dt, &mut self.parties);
                }
            }
        }
    }

    pub fn clear(&mut self) {
        self.parties.clear();
        self.footings.clear();
    }

    pub fn remember(&mut self) {
        self.earlier_parties.clone_from(&self.parties);
    }

    /// The ground's velocity under a wheel, if no wheel pushed it. Whatever holds a dynamic body up is taken to
    /// push back as hard as the wheels last pushed. Otherwise one that lies still would seem to give way.
    fn ground_velocity(&self, body: &Body, ground: Option<usize>, point: Vector) -> Vector {
        let handle = ground.map(|ground| self.parties[ground].body);
        let earlier = self.earlier_parties.iter().find(|party| Some(party.body) == handle);
        let pushed = |party: &Party| party.linear + party.angular.cross(point - body.center_of_mass);
        body.velocity_at_point(point) - earlier.map_or(Vector::ZERO, pushed)
    }

    /// The place among the parties of the dynamic body that a wheel stands on.
    fn enlist_ground(&mut self, objects: &Objects, stance: &Stance, chassis_mass: Real) -> Option<usize> {
        let body = stance.ground_body(objects).filter(|body| body.body_type.is_dynamic())?;
        let handle = objects.parent_handle(&objects.colliders[stance.ground?.slot])?;
        self.parties.iter().position(|party| party.body == handle).or_else(|| {
            self.parties.push(Party::new(handle, body, chassis_mass));
            Some(self.parties.len() - 1)
        })
    }

    fn footing(
        &mut self,
        objects: &Objects,
        chassis: &Outlook,
        index: usize,
        wheel: &Wheel,
        stance: &Stance,
    ) -> Footing {
        let (mass, dt) = (chassis.body.mass(), chassis.dt);
        let ground = self.enlist_ground(objects, stance, mass);
        let (ground_arm, ground_velocity) =
            stance.ground_body(objects).map_or_else(Default::default, |body| {
                (stance.point - body.center_of_mass, self.ground_velocity(body, ground, stance.point))
            });
        let ground_velocity = ground_velocity + stance.belt_velocity(objects);
        let row = |direction: Vector, arm: Vector| {
            let moments = [arm.cross(direction), ground_arm.cross(direction)];
            let free_speed = direction.dot(chassis.linvel - ground_velocity) + moments[0].dot(chassis.angvel);
            let row = Row { direction, moments, ground, free_speed, ..Row::default() };
            let response = row.sides().map(|(party, force, moment)| {
                let party = &self.parties[party];
                force.dot(party.inverse_mass * force) + moment.dot(party.inverse_inertia * moment)
            });
            Row { response: response.sum(), ..row }
        };
        let arm = stance.point - chassis.body.center_of_mass;
        let side = stance.axle.reject_from_normalized(stance.normal).normalize_or_zero();

        // The ground pushes along its normal, and only a part of that compresses a slanted suspension.
        let cosine = (-stance.normal.dot(stance.direction)).greater(MIN_COSINE);
        let tuning = &wheel.tuning;
        // With this much damping, no spring is too stiff for the step.
        let least_damping = 0.5 * tuning.stiffness * dt;
        Footing {
            wheel: index,
            support: row(stance.normal, arm),
            forward: row(stance.normal.cross(side), arm),
            side: row(side, arm - chassis.up * (chassis.up.dot(arm) * (1.0 - ROLL_LEVERAGE))),
            spring: tuning.stiffness * (wheel.mount.rest_length - stance.length) * mass * dt / cosine,
            dampers: [tuning.compression_damping, tuning.extension_damping]
                .map(|damping| damping.greater(least_damping) * mass * dt / (cosine * cosine)),
            is_locked: false,
        }
    }
}
