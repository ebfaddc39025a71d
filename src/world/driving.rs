//! Applies what a vehicle's wheels do to bodies.

use super::{State, World};
use crate::control::vehicle::Vehicle;
use crate::control::vehicle_state::{VehicleState, WheelState};
use crate::error::Result;
use crate::math::{Real, Vector};
use crate::{memory, solver};

impl World {
    /// What the last update of `vehicle` along the world's present history left, if there was one.
    pub fn vehicle_state(&self, vehicle: &Vehicle) -> Result<Option<&VehicleState>> {
        self.state.objects.body(vehicle.chassis())?;
        Ok(vehicle.state_in(&self.state.vehicles))
    }

    /// Call after [`Vehicle::find_ground`]. Merely resting on its suspension does not keep the chassis from sleeping.
    pub fn drive(&mut self, vehicle: &mut Vehicle, dt: Real) -> Result<()> {
        let State { objects, environment, islands, vehicles, .. } = &mut self.state;
        let additional = objects.body(vehicle.chassis())?.additional_solver_iterations;
        // A long step takes further substeps only where there are constraints, as with cargo or a trailer.
        let substeps = if islands.is_alone(vehicle.chassis().slot) {
            environment.settings.num_solver_iterations + usize::from(additional)
        } else {
            solver::island_substeps(&environment.settings, additional)
        };
        if vehicle.state_in(vehicles).is_none_or(|state| state.wheels.len() < vehicle.wheels().len()) {
            let table = 2 * (vehicles.list.len() + 2) * size_of::<VehicleState>();
            memory::admit(table + 2 * vehicle.wheels().len() * size_of::<WheelState>())?;
        }
        let wakes_chassis = vehicle.advance(objects, vehicles, environment, substeps, dt)?;
        vehicles.put(vehicle.last_state());
        for push in vehicle.pushes() {
            let body = &self.state.objects.bodies[push.body.slot];
            if !body.body_type.is_dynamic() {
                continue;
            }
            let (linvel, angvel) = (body.linvel + push.linear, body.angvel + push.angular);
            let is_pushed = push.linear != Vector::ZERO || push.angular != Vector::ZERO;
            let wakes = if push.body == vehicle.chassis() { wakes_chassis } else { is_pushed };
            if body.is_proxy() {
                if wakes {
                    self.wake_soft(body.soft_body);
                }
                self.push_proxy(push.body.slot, push.linear, push.angular)?;
                continue;
            }
            let mut body = self.body_mut(push.body)?;
            if wakes {
                body.wake_up(true);
            }
            body.set_linvel(linvel, false)?;
            body.set_angvel(angvel, false)?;
        }
        Ok(())
    }
}
