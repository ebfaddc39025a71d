//! The section of the vehicles' states.

use crate::arena::Arena;
use crate::body::Body;
use crate::codec::{ensure, record};
use crate::control::vehicle_state::{
    Controls, Drivetrain, GroundPush, VehicleState, VehicleStates, WheelContact, WheelState,
};
use crate::error::Result;

record!(Controls { steering, engine_force, brake, brake_torque, handbrake_torque });
record!(WheelContact { center, direction, axle, length, clearance, ground, part, point, normal });
record!(WheelState { controls, stance, load, rotation, spin, velocity, force, creep });
record!(Drivetrain { engine_speed, gear, shift_left });
record!(GroundPush { body, linear, angular });
record!(VehicleState { chassis, key, build, speed, wheels, pushes, drivetrain });

pub(super) fn build(bodies: &Arena<Body>, list: Vec<VehicleState>) -> Result<VehicleStates> {
    ensure(list.is_sorted_by_key(|state| state.chassis), "the vehicles", "are out of order")?;
    for state in &list {
        ensure(bodies.at(state.chassis).is_some(), "a vehicle", "has no chassis")?;
        ensure(state.is_finite(), "a vehicle", "has a number that is not finite")?;
        let lengths_hold = state.wheels.iter().all(|wheel| wheel.stance.length >= 0.0);
        ensure(lengths_hold, "a suspension", "has a negative length")?;
    }
    Ok(VehicleStates { list })
}
