//! Rolling resistance, for the few contacts that have it: a torque against the bodies' relative angular velocity,
//! with |τ| ≤ b Σλ for the length b. Rolling is resisted about the axes along the surface, and spinning on the spot
//! about its normal. The batches know nothing of it.
//!
//! No torque is kept between steps. Friction's warm start spins a held ball by exactly the amount that the torque
//! cancels, so solving this first in a substep recovers the torque before anything moves.

use std::array::from_fn;

use super::sweep::friction_impulse;
use super::{ContactBatch, LaneMasks};
use crate::math::coords::{self, Angular, Coords, Linear, TANGENTS, ang_product};
use crate::math::lanes::Lanes;
use crate::math::{ANG_MATRIX_LEN, Extremes, Real};
use crate::solver::SharedWorld;
use crate::solver::bodies::BodyTables;
use crate::solver::partition::{ContactLane, Layout};

/// The length b of a contact.
///
/// # Safety
/// The contact's job is running, and has not begun to write its bodies back.
pub(in crate::solver) unsafe fn length_of(shared: &SharedWorld, contact: &ContactLane) -> Real {
    // SAFETY: passed on to the caller.
    let [a, b] =
        contact.colliders.map(|slot| unsafe { shared.collider(slot) }.surface_rules().rolling_resistance);
    a.greater(b)
}

pub(in crate::solver) struct RollingResistance {
    pub batch: usize,
    lane: usize,
    points: usize,
    bodies: [usize; 2],
    yields: [bool; 2],
    /// Zero for an immovable side.
    inverse_inertias: [Coords<Real, ANG_MATRIX_LEN>; 2],
    length: Real,
    axes: [Angular<Real>; TANGENTS],
    mass: [Coords<Real, TANGENTS>; TANGENTS],
    slipping_mass: Real,
    /// Within the current substep, like `twist_impulse`.
    impulse: Coords<Real, TANGENTS>,
    twist_axis: Angular<Real>,
    twist_mass: Real,
    twist_impulse: Real,
}

/// # Safety
/// The layout and the tables are of a running job, whose bodies have not moved, and no other stage is running.
pub(in crate::solver) unsafe fn find(
    shared: &SharedWorld,
    layout: &Layout,
    tables: &BodyTables,
    found: &mut Vec<RollingResistance>,
) {
    for batch in 0..layout.contacts.schedule.batches.len() {
        for (lane, contact) in layout.contacts.lanes(batch).iter().enumerate() {
            // SAFETY: passed on to the caller.
            let (length, normal): (_, Linear<Real>) =
                unsafe { (length_of(shared, contact), (*contact.patch).surface.normal) };
            if length == 0.0 {
                continue;
            }
            let bodies = contact.bodies.map(|body| layout.original(body) as usize);
            let inverse_inertias = from_fn(|side| {
                // SAFETY: as above.
                unsafe { *tables.inertias.add(bodies[side]) }.inverse_inertia
                    * Real::from(u8::from(contact.yields[side]))
            });
            let both = inverse_inertias[0] + inverse_inertias[1];
            let axes = coords::tangents(normal).map(|tangent| coords::cross(normal, tangent));
            let response = axes.map(|axis| Coords(axes.map(|other| other.dot(ang_product(&both, axis)))));
            let (mass, slipping_mass) = coords::invert_over_tangents(response);
            let twist_axis = coords::twist_axis(normal);
            found.push(RollingResistance {
                batch,
                lane,
                points: contact.points.into(),
                bodies,
                yields: contact.yields,
                inverse_inertias,
                length,
                axes,
                mass,
                slipping_mass,
                impulse: Coords::zero(),
                twist_axis,
                twist_mass: coords::inverse_or_zero(ang_product(&both, twist_axis).dot(twist_axis)),
                twist_impulse: 0.0,
            });
        }
    }
}

impl RollingResistance {
    /// On body 2, within the current substep.
    fn impulse(&self) -> Angular<Real> {
        (0..TANGENTS)
            .fold(self.twist_axis * self.twist_impulse, |sum, t| sum + self.axes[t] * self.impulse.0[t])
    }

    /// Once the contact is promoted, this takes the impulse back and leaves rolling resistance to the direct solve.
    ///
    /// # Safety
    /// The tables are the job's, and nothing else is using them.
    pub unsafe fn solve<L: Lanes>(&mut self, batch: &ContactBatch<L>, masks: LaneMasks, tables: &BodyTables) {
        let load: Real = batch.rows[..self.points].iter().map(|row| row.impulse.as_slice()[self.lane]).sum();
        let limit = if self.is_in(masks.direct) { 0.0 } else { self.length * load };
        // SAFETY: passed on to the caller.
        let [first, second] = self.bodies.map(|body| unsafe { *tables.velocities.add(body) }.angular);
        let (spin, before) = (second - first, self.impulse());
        let slip = Coords(from_fn(|t| self.axes[t].dot(spin)));
        self.impulse = friction_impulse(self.impulse, &self.mass, self.slipping_mass, slip, limit);
        // The plane has no twist, and its axis is zero.
        let wanted = self.twist_impulse - self.twist_mass * self.twist_axis.dot(spin);
        self.twist_impulse = wanted.lesser(limit).greater(-limit);
        let change = self.impulse() - before;
        for side in (0..2).filter(|&side| self.yields[side]) {
            // SAFETY: as above.
            unsafe { &mut *tables.velocities.add(self.bodies[side]) }.angular +=
                ang_product(&self.inverse_inertias[side], change) * [-1.0, 1.0][side];
        }
    }

    pub fn is_in(&self, lanes: u8) -> bool {
        lanes >> self.lane & 1 != 0
    }
}
