//! What vehicles carry from one update to the next. The world keeps it, so checkpoints and snapshots hold it.
//!
//! A controller has only a vehicle's build and its controls. There are no vehicles in 2D, where the table stays empty.

use std::ops::Range;

use crate::body::BodyHandle;
use crate::collider::ColliderHandle;
use crate::math::{AngVector, Real, Vector};
use crate::reuse::reusing_clone;

/// A chassis remembers this many controllers, so a program that keeps making new ones leaks nothing.
const MAX_STATES_PER_CHASSIS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// In radians, counter-clockwise seen from the top of the suspension.
    pub steering: Real,
    pub engine_force: Real,
    /// The largest impulse that the brake gives in one update.
    pub brake: Real,
    /// The torques of a car's foot brake and handbrake.
    pub brake_torque: Real,
    pub handbrake_torque: Real,
}

/// Where a wheel is and what it touches, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct WheelContact {
    pub center: Vector,
    pub direction: Vector,
    pub axle: Vector,
    pub length: Real,
    /// The length at which the tyre would just touch. It is negative where the ground is past the bump stop.
    pub clearance: Real,
    pub ground: Option<ColliderHandle>,
    pub part: u32,
    /// In the air, these are the tyre's lowest point and the way up its suspension.
    pub point: Vector,
    pub normal: Vector,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WheelState {
    pub controls: Controls,
    pub stance: WheelContact,
    /// The force with which the ground supports the wheel.
    pub load: Real,
    /// How far the wheel has rolled forwards, in radians.
    pub rotation: Real,
    pub spin: Real,
    /// The hub's velocity over the ground, and the ground's force on the tyre: forwards, then along the axle.
    pub velocity: [Real; 2],
    pub force: [Real; 2],
    /// How far a car's tyre has crept since it stopped turning.
    pub creep: Vector,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Drivetrain {
    /// In radians a second.
    pub engine_speed: Real,
    /// -1 is reverse, and 0 neutral.
    pub gear: i32,
    /// The seconds until the gear is in.
    pub shift_left: Real,
}

/// The change of velocity that the wheels gave to a body under them.
#[derive(Clone, Copy, Debug)]
pub struct GroundPush {
    pub body: BodyHandle,
    pub linear: Vector,
    pub angular: AngVector,
}

#[derive(Default)]
pub struct VehicleState {
    /// The chassis's slot.
    pub chassis: u32,
    /// Tells apart the controllers of one chassis: a hash of the first wheel's connection.
    pub key: u64,
    /// A hash of the wheels and the car's description. A change wakes the chassis.
    pub build: u64,
    /// Along the forward axis.
    pub speed: Real,
    pub wheels: Vec<WheelState>,
    pub pushes: Vec<GroundPush>,
    /// Only a car has one.
    pub drivetrain: Option<Drivetrain>,
}

reusing_clone!(VehicleState { chassis, key, build, speed, wheels, pushes, drivetrain });

impl VehicleState {
    pub fn is_finite(&self) -> bool {
        let wheel_is_finite = |wheel: &WheelState| {
            let WheelContact { center, direction, axle, length, clearance, point, normal, .. } = wheel.stance;
            let Controls { steering, engine_force, brake, brake_torque, handbrake_torque } = wheel.controls;
            let reals = [steering, engine_force, brake, brake_torque, handbrake_torque, length, clearance];
            let reals = reals.into_iter().chain([wheel.load, wheel.rotation, wheel.spin]);
            reals.chain(wheel.velocity).chain(wheel.force).all(Real::is_finite)
                && [center, direction, axle, point, normal, wheel.creep]
                    .iter()
                    .all(|vector| vector.is_finite())
        };
        self.speed.is_finite()
            && self.wheels.iter().all(wheel_is_finite)
            && self.pushes.iter().all(|push| push.linear.is_finite() && push.angular.is_finite())
            && self.drivetrain.is_none_or(|it| it.engine_speed.is_finite() && it.shift_left.is_finite())
    }
}

/// In the order of their chassis's slots, and for one chassis from the oldest.
#[derive(Default)]
pub struct VehicleStates {
    pub list: Vec<VehicleState>,
}

reusing_clone!(VehicleStates { list });

impl VehicleStates {
    fn of_chassis(&self, chassis: u32) -> Range<usize> {
        self.list.partition_point(|state| state.chassis < chassis)
            ..self.list.partition_point(|state| state.chassis <= chassis)
    }

    fn index(&self, chassis: u32, key: u64) -> Option<usize> {
        self.of_chassis(chassis).find(|&index| self.list[index].key == key)
    }

    pub fn get(&self, chassis: u32, key: u64) -> Option<&VehicleState> {
        self.index(chassis, key).map(|index| &self.list[index])
    }

    pub fn put(&mut self, state: &VehicleState) {
        if let Some(index) = self.index(state.chassis, state.key) {
            return self.list[index].clone_from(state);
        }
        let siblings = self.of_chassis(state.chassis);
        self.list.insert(siblings.end, state.clone());
        if siblings.len() >= MAX_STATES_PER_CHASSIS {
            self.list.remove(siblings.start);
        }
    }

    pub fn remove_chassis(&mut self, chassis: u32) {
        self.list.drain(self.of_chassis(chassis));
    }

    pub fn shift_origin(&mut self, origin: Vector) {
        for wheel in self.list.iter_mut().flat_map(|state| &mut state.wheels) {
            wheel.stance.center -= origin;
            wheel.stance.point -= origin;
        }
    }
}
