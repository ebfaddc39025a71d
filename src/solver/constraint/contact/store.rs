//! Writing a batch's forces back to its patches at the end of a step.

use super::prepare::with_full_lanes;
use super::{ContactBatch, LaneMasks};
use crate::contact::Patch;
use crate::math::coords::{Coords, TWISTS};
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::Lanes;
use crate::math::{Extremes, Real};
use crate::solver::constants::StepConstants;
use crate::solver::partition::ContactLane;

/// The rates, in 1/s, at which the smoothed load follows the present one. It falls slowly, since a stiffness that
/// followed a vibration, one step late, would feed it.
const LOAD_RISE_RATE: Real = 15.0;
const LOAD_FALL_RATE: Real = 0.5;
/// The smoothed load's target is at most this many times the greater of that load and the contact's capacity.
const MAX_LOAD_GROWTH: Real = 4.0;

impl<L: Lanes> ContactBatch<L> {
    /// Returns the lanes whose present and smoothed loads are both over their capacity at substep level 0.
    ///
    /// # Safety
    /// The batch was prepared from these contacts, and their job is still running.
    #[inline(always)]
    pub unsafe fn store(
        &mut self,
        contacts: &[ContactLane],
        masks: LaneMasks,
        constants: &StepConstants,
    ) -> u8 {
        with_full_lanes::<L, _>(
            contacts,
            #[inline(always)]
            // SAFETY: passed on to the caller.
            |contacts, sink| unsafe {
                self.store_forces(contacts, sink, constants);
                self.store_load(contacts, masks, constants)
            },
        )
    }

    /// Adding zero turns -0 into 0, the only way that a batch's other lanes could affect the result.
    #[inline(always)]
    unsafe fn store_forces(&self, contacts: &[ContactLane], sink: *mut Patch, constants: &StepConstants) {
        let (zero, blend) = (L::splat(0.0), constants.swept_blend);
        let rate = L::splat(blend.rate);
        for i in 0..self.points {
            let (force, total) = (self.rows[i].impulse * rate + zero, self.history[i].total_impulse + zero);
            for (lane, contact) in contacts.iter().enumerate() {
                let (patch, index) = (contact.target_patch(i, sink), contact.point_index(i));
                let mut force = force.as_slice()[lane];
                // SAFETY: the point is this contact's own, and one with a force is not the sink's.
                unsafe {
                    if blend.kept > 0.0 && force > 0.0 {
                        force += blend.kept * (*patch).points[index].force;
                    }
                    (*patch).points[index].force = force;
                    (*patch).impulses[index] = total.as_slice()[lane];
                }
            }
        }
        let friction = &self.friction;
        let force = friction.along_tangents(friction.impulse) * rate + Coords::zero();
        let total = friction.along_tangents(friction.total_impulse) + Coords::zero();
        let mut torque = Coords::<L, TWISTS>::zero();
        for twist in 0..TWISTS {
            torque.0[twist] = friction.twists[twist].impulse * rate + zero;
        }
        for (lane, contact) in contacts.iter().enumerate() {
            // SAFETY: the friction is this contact's own.
            let kept = unsafe { &mut *contact.friction() };
            let (mut force, mut torque) = (force.lane(lane), torque.lane(lane));
            if blend.kept > 0.0 {
                force += kept.grip.force * blend.kept;
                torque += kept.grip.torque * blend.kept;
            }
            (kept.grip.force, kept.grip.torque, kept.impulse) = (force, torque, total.lane(lane).vector());
        }
    }

    #[inline(always)]
    unsafe fn store_load(
        &mut self,
        contacts: &[ContactLane],
        masks: LaneMasks,
        constants: &StepConstants,
    ) -> u8 {
        let (zero, dt) = (L::splat(0.0), constants.dt);
        let (mut loads, mut total) = ([0.0; MAX_WIDTH], zero);
        for (load, contact) in loads.iter_mut().zip(contacts) {
            // SAFETY: the friction is this contact's own.
            *load = unsafe { (*contact.friction()).load }.abs();
        }
        for i in 0..self.points {
            total += self.history[i].total_impulse;
        }
        let mut load = L::load(&loads);
        // An impact is no steady load, however hard.
        let capacity = self.loading.capacity * L::splat(constants.stiffening() * constants.inverse_substep);
        let (force, most) = (total * L::splat(1.0 / dt), load.max(capacity) * L::splat(MAX_LOAD_GROWTH));
        let change = L::select(L::mask(masks.direct.into()), force, force.min(most)) - load;
        let [rise, fall] = [LOAD_RISE_RATE, LOAD_FALL_RATE].map(|rate| (rate * dt).lesser(0.5));
        load += change * L::select(zero.lt(change), L::splat(rise), L::splat(fall));
        let loading = &mut self.loading;
        load = L::select(load.le(L::splat(Real::MAX)), load, zero);
        load = L::select(L::mask(masks.direct.into()), -load, load);
        for (contact, &load) in contacts.iter().zip(load.as_slice()) {
            // SAFETY: as above.
            unsafe { (*contact.friction()).load = load };
        }
        // Uses the smoothed load from before this step, so that only a lasting load counts.
        loading.sustained = loading.sustained.min(L::load(&loads) * L::splat(constants.substep));
        L::bits(loading.capacity.lt(loading.sustained)) as u8
    }
}
