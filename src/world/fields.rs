//! Applying what fluids and explosions do to bodies.

use super::World;
use crate::body::BodyHandle;
use crate::control::buoyancy::{Conditions, Fluid, fluid_load};
use crate::control::explosion::Blast;
use crate::error::{Error, Result};
use crate::math::Vector;

impl World {
    /// A sleeping body gets the load too, in case something wakes it during the step.
    pub fn apply_buoyancy(&mut self, handle: BodyHandle, fluid: &Fluid, wake: bool) -> Result<()> {
        self.body_mut(handle)?;
        let (settings, body) = (self.settings(), &self.state.objects.bodies[handle.slot]);
        if !body.body_type.is_dynamic() || !body.enabled {
            return Ok(());
        }
        let step = Conditions { gravity: self.gravity(), dt: settings.dt, length_unit: settings.length_unit };
        let load = fluid_load(self.objects(), handle.slot, fluid, &step)?;
        if let Some(load) = &load {
            let added = self.body_mut(handle)?.add_step_load(load.wrench.0, load.wrench.1, false);
            added.map_err(|error| error.renamed("fluid"))?;
            let loads = &mut self.state.objects.step_loads;
            let earlier = loads.added_mass_of(handle.slot).copied().unwrap_or(crate::body::AddedMass::NONE);
            loads.set_added_mass(handle.slot, earlier.plus(load.added_mass));
        }
        if wake || load.is_some_and(|load| load.is_unsettled) {
            self.wake(handle.slot);
        }
        Ok(())
    }

    /// Changes nothing if a velocity would overflow.
    pub fn apply_blast(&mut self, blast: &Blast) -> Result<()> {
        let objects = &self.state.objects;
        let bodies_fit = blast.bodies.iter().all(|&(slot, (linear, angular))| {
            let body = &objects.bodies[slot];
            (body.linvel + body.inverse_mass() * linear).is_finite()
                && (body.angvel + body.inverse_inertia() * angular).is_finite()
        });
        let particles_fit = blast.soft_bodies.iter().all(|(slot, impulses)| {
            let mut particles = objects.soft_bodies[*slot].particles.iter().zip(impulses);
            particles.all(|(particle, &impulse)| (particle.velocity + impulse / particle.mass).is_finite())
        });
        if !(bodies_fit && particles_fit) {
            return Err(Error::invalid(
                "explosion.impulsePerArea",
                "is so large that its effect on a body overflows",
            ));
        }
        for &(slot, (linear, angular)) in &blast.bodies {
            self.body_mut(self.state.objects.bodies.handle(slot))?.add_momentum(linear, angular, true)?;
        }
        for (slot, impulses) in &blast.soft_bodies {
            if impulses.iter().any(|&impulse| impulse != Vector::ZERO) {
                self.soft_body_mut(self.state.objects.soft_bodies.handle(*slot))?.apply_impulses(impulses);
            }
        }
        Ok(())
    }
}
