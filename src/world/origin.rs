//! Shifting the origin.

use super::World;
use super::state::Store;
use crate::error::{self, Error, Result};
use crate::math::Vector;
use crate::narrow_phase::Edit;
use crate::shape::MAX_EXTENT;

impl World {
    /// Subtracts `origin` from every position, without notifying the pairs, the islands or the observers.
    pub fn shift_origin(&mut self, origin: Vector) -> Result<()> {
        // So small a shift cannot make any finite number overflow.
        if error::finite_vector("origin", origin)?.abs().max_element() > MAX_EXTENT {
            return Err(Error::invalid("origin", format_args!("must be within {MAX_EXTENT:e} on each axis")));
        }
        if origin == Vector::ZERO {
            return Ok(());
        }
        let links = self.moving_links_in_place();
        self.state.shift(origin);
        // The fat AABBs were rounded at the old coordinates, so they may no longer fit.
        let objects = &mut self.state.objects;
        for slot in objects.colliders.live_slots() {
            if !objects.index.margins.fits(&objects.colliders[slot]) {
                objects.refit(slot);
            }
        }
        self.state.observers.refit_all(&self.state.objects);
        // Otherwise the next step would mistake the links' rounding error for a teleport.
        links.into_iter().for_each(|slot| self.snap(slot, Edit::empty()));
        Ok(())
    }
}
