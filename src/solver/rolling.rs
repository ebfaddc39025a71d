//! Rolling resistance, for the few contacts that have it: a torque against the bodies' relative spin, of at
//! most the normal force times a length. The batches know nothing of it.
//!
//! No torque is kept between steps. Friction's warm start sets a held ball spinning by just the amount that
//! the torque cancels, so solving this first in a substep finds it again before anything moves.

use std::array::from_fn;

use super::Shared;
use super::batch::Batch;
use super::colouring::{Contact, Layout};
use super::contacts::opposing;
use super::record::{Inertia, Twist};
use crate::math::coords::{self, Angular, Coords, Linear, TANGENTS, ang_product};
use crate::math::lanes::Lanes;
use crate::math::{ANG_MATRIX_LEN, Extremes, Real};
use crate::tasks::Disjoint;

/// Rolling is resisted about the axes along the surface, and spinning on the spot about its normal.
pub(super) struct Resistance {
    pub length: Real,
    pub axes: [Angular<Real>; TANGENTS],
    mass: [Coords<Real, TANGENTS>; TANGENTS],
    slipping_mass: Real,
    /// Within the current substep, like `twist_impulse`.
    impulse: Coords<Real, TANGENTS>,
    twist_axis: Angular<Real>,
    twist_mass: Real,
    twist_impulse: Real,
}

impl Resistance {
    /// # Safety
    /// The contact's job is about to run or is preparing.
    pub unsafe fn of(shared: &Shared, contact: &Contact) -> Self {
        // SAFETY: passed on to the caller.
        let (normal, [a, b]): (Linear<Real>, _) = unsafe {
            let length = |slot| shared.collider(slot).surface_rules().rolling_resistance;
            ((*contact.patch).surface.normal, contact.colliders.map(length))
        };
        Self {
            length: a.greater(b),
            axes: coords::tangents(normal).map(|tangent| coords::cross(normal, tangent)),
            mass: [Coords::zero(); _],
            slipping_mass: 0.0,
            impulse: Coords::zero(),
            twist_axis: coords::twist_axis(normal),
            twist_mass: 0.0,
            twist_impulse: 0.0,
        }
    }

    /// `respond` gives the relative spin that an angular impulse causes. A response below `least` is noise.
    pub fn weigh(&mut self, least: Real, respond: impl Fn(Angular<Real>) -> Angular<Real>) {
        let mut response = self.axes.map(&respond).map(|spin| Coords(self.axes.map(|axis| axis.dot(spin))));
        (0..TANGENTS).for_each(|t| response[t].0[t] += least);
        (self.mass, self.slipping_mass) = coords::invert_over_tangents(response);
        self.twist_mass = coords::inverse_or_zero(respond(self.twist_axis).dot(self.twist_axis) + least);
    }

    /// On body 2, within the current substep.
    pub fn impulse(&self) -> Angular<Real> {
        (0..TANGENTS)
            .fold(self.twist_axis * self.twist_impulse, |sum, t| sum + self.axes[t] * self.impulse.0[t])
    }

    /// `spin` is that of body 2 against body 1, and `load` the normal impulse. Returns the impulse to add.
    pub fn solve(&mut self, spin: Angular<Real>, load: Real) -> Angular<Real> {
        let (before, limit) = (self.impulse(), self.length * load);
        let slip = Coords(from_fn(|t| self.axes[t].dot(spin)));
        self.impulse = opposing(self.impulse, &self.mass, self.slipping_mass, slip, limit);
        // The plane has no twist, and its axis is zero.
        let wanted = self.twist_impulse - self.twist_mass * self.twist_axis.dot(spin);
        self.twist_impulse = wanted.lesser(limit).greater(-limit);
        self.impulse() - before
    }
}

/// The resistance of a contact that is in a batch.
pub(super) struct Roller {
    pub batch: usize,
    lane: usize,
    contact: Contact,
    /// Zero for a side that does not yield.
    inverse_inertias: [Coords<Real, ANG_MATRIX_LEN>; 2],
    resistance: Resistance,
}

/// # Safety
/// The layout is of a job that is about to run.
pub(super) unsafe fn find(shared: &Shared, layout: &Layout, rollers: &mut Vec<Roller>) {
    rollers.clear();
    if !layout.resists_rolling {
        return;
    }
    for batch in 0..layout.schedule.batches.len() {
        let contacts = layout.contacts[layout.schedule.lanes(batch)].iter().enumerate();
        rollers.extend(contacts.filter(|(_, contact)| contact.resists_rolling).map(|(lane, contact)| {
            Roller {
                batch,
                lane,
                contact: *contact,
                inverse_inertias: [Coords::zero(); 2],
                // SAFETY: passed on to the caller.
                resistance: unsafe { Resistance::of(shared, contact) },
            }
        }));
    }
}

impl Roller {
    /// # Safety
    /// The table is the job's, and nothing is writing it.
    pub unsafe fn prepare(&mut self, inertias: &Disjoint<Inertia<Real>>) {
        let Contact { bodies, yields, .. } = self.contact;
        for side in (0..2).filter(|&side| yields[side]) {
            // SAFETY: passed on to the caller.
            self.inverse_inertias[side] = unsafe { inertias.get(bodies[side] as usize) }.inverse_inertia;
        }
        let both = self.inverse_inertias[0] + self.inverse_inertias[1];
        self.resistance.weigh(0.0, |impulse| ang_product(&both, impulse));
    }

    /// # Safety
    /// The table is the job's, and nothing else is using it.
    pub unsafe fn solve<L: Lanes>(&mut self, batch: &Batch<L>, velocities: &Disjoint<Twist<Real>>) {
        let Contact { bodies, yields, points, .. } = self.contact;
        let load = batch.rows[..points as usize].iter().map(|row| row.impulse.as_slice()[self.lane]).sum();
        // SAFETY: passed on to the caller.
        let [first, second] = bodies.map(|body| unsafe { velocities.get(body as usize) }.angular);
        let change = self.resistance.solve(second - first, load);
        for side in (0..2).filter(|&side| yields[side]) {
            // SAFETY: passed on to the caller.
            unsafe { velocities.get_mut(bodies[side] as usize) }.angular +=
                ang_product(&self.inverse_inertias[side], change) * [-1.0, 1.0][side];
        }
    }
}
