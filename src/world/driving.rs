//! Applies what a vehicle's wheels do to bodies.

use super::World;
use crate::control::vehicle::Vehicle;
use crate::error::Result;
use crate::math::{Real, Vector};

impl World {
    /// Call after [`Vehicle::find_ground`]. Merely resting on its suspension does not keep the chassis from sleeping.
    pub fn drive(&mut self, vehicle: &mut Vehicle, dt: Real) -> Result<()> {
        let wakes_chassis = vehicle.advance(
            &self.state.objects,
            &self.state.environment.settings,
            self.state.environment.gravity,
            dt,
        )?;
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
