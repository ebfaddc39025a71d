//! Shifting the origin. Contacts and joints between bodies are kept in their bodies' frames, so they need no change.

use super::World;
use crate::arena::NO_SLOT;
use crate::error::{self, Error, Result};
use crate::math::Vector;
use crate::narrow_phase::Edit;
use crate::shape::MAX_EXTENT;

impl World {
    /// Subtracts `origin` from every position, and tells neither the pairs, the islands nor the observers.
    pub fn shift_origin(&mut self, origin: Vector) -> Result<()> {
        // So small a shift cannot make any finite number overflow.
        if error::finite_vector("origin", origin)?.abs().max_element() > MAX_EXTENT {
            return Err(Error::invalid("origin", format_args!("must be within {MAX_EXTENT:e} on each axis")));
        }
        if origin == Vector::ZERO {
            return Ok(());
        }
        let links = self.moving_links_in_place();
        let objects = &mut self.objects;
        for slot in objects.bodies.live_slots() {
            let body = &mut objects.bodies[slot];
            body.pose.translation -= origin;
            body.target.translation -= origin;
            body.center_of_mass = body.pose * body.mass_properties.local_com;
        }
        for slot in objects.joints.impulse.live_slots() {
            let joint = &mut objects.joints.impulse[slot];
            if joint.bodies[0] == NO_SLOT {
                joint.desc.frames[0].translation -= origin;
            }
        }
        objects.index.shift_origin(origin);
        for slot in objects.colliders.live_slots() {
            objects.colliders[slot].shift_origin(origin);
            // Its box was rounded at the old place.
            objects.refit(slot);
        }
        self.observers.shift_origin(&self.objects, origin);
        // Otherwise the next step would take their rounding for a teleport.
        links.into_iter().for_each(|slot| self.snap(slot, Edit::empty()));
        Ok(())
    }
}
