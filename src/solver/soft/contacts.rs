//! The contacts of soft bodies, solved as impulses in every inner step.
//!
//! A contact is a plane that keeps its normal until the next detection. Overlaps are pushed out on the positions, at
//! the recovery pace, so that they leave no speed behind.

use std::ops::Range;

use super::coupling::Partner;
use super::particles::{Field, Particles, padded};
use crate::math::arrays::array_of;
use crate::math::{self, Extremes, Real, Vector};
use crate::soft::{SoftGrip, SoftReport};

/// The share of an overlap that an inner step removes.
const CORRECTION: Real = 0.5;
/// In skins.
const SLOP: Real = 0.002;

/// A contact as detection finds it. The normal points at the soft side.
#[derive(Clone, Copy)]
pub(super) struct NewContact {
    /// Names the features that meet, so that the contact keeps its force.
    pub key: u64,
    pub normal: Vector,
    pub gap: Real,
    pub point: Vector,
    pub skin: Real,
    /// Partner 0 is the world.
    pub partner: u32,
    /// Its place in `Contacts::reports`.
    pub report: u32,
    pub grip: SoftGrip,
}

struct Contact {
    /// Into `Contacts::terms`.
    terms: Range<u32>,
    /// Into `Contacts::levers`.
    levers: Range<u32>,
    partner: u32,
    normal: Vector,
    arm: Vector,
    /// The gap when every displacement is zero.
    offset: Real,
    /// The overlap that it may still have. It shrinks at the recovery pace, however many contacts share the work.
    allowance: Real,
    /// An overlap that is too small to mend.
    slop: Real,
    mass: Real,
    tangent_mass: Real,
    grip: SoftGrip,
    /// In the last inner step.
    impulse: Real,
    friction_impulse: Vector,
    /// The speed at which it must part in this inner step, once a bounce has set it.
    bounce: Real,
    /// Over the inner steps since it was detected.
    total: Real,
    friction_total: Vector,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ContactConstants {
    pub dt: Real,
    /// In length units a second.
    pub recovery_pace: Real,
    pub bounce_threshold: Real,
}

#[derive(Default)]
pub(super) struct Contacts {
    list: Vec<Contact>,
    /// Beside `list`.
    found: Vec<NewContact>,
    /// Each contact's particles with their weights, negative on the other side.
    terms: Vec<(u32, Real)>,
    /// Two soft surfaces rub a skin apart, so friction also tilts them. Each of these particles' speeds along the normal
    /// adds its lever to the slip.
    levers: Vec<(u32, Vector)>,
    /// The forces of the contacts before the last detection, sorted by key.
    pub forces: Vec<(u64, Vector)>,
    pub reports: Vec<SoftReport>,
}

#[inline(always)]
fn weighted_sum(terms: &[(u32, Real)], field: &Field) -> Vector {
    let mut sum = [0.0; 4];
    for &(particle, weight) in terms {
        let entry = &field.0[particle as usize];
        sum = array_of(|axis| sum[axis] + entry[axis] * weight);
    }
    Vector::from_slice(&sum)
}

#[inline(always)]
fn spread(terms: &[(u32, Real)], inverse_masses: &[Real], field: &mut Field, impulse: Vector) {
    let impulse = padded(impulse);
    for &(particle, weight) in terms {
        field.add_scaled(particle, &impulse, weight * inverse_masses[particle as usize]);
    }
}

impl Contact {
    #[inline(always)]
    fn levers<'a>(&self, all: &'a [(u32, Vector)]) -> &'a [(u32, Vector)] {
        &all[self.levers.start as usize..self.levers.end as usize]
    }

    #[inline(always)]
    fn tilt(&self, all: &[(u32, Vector)], particles: &mut Particles, friction: Vector) {
        let normal = padded(self.normal);
        for &(particle, lever) in self.levers(all) {
            particles.velocities.add_scaled(
                particle,
                &normal,
                lever.dot(friction) * particles.inverse_mass(particle),
            );
        }
    }

    #[inline(always)]
    fn terms<'a>(&self, all: &'a [(u32, Real)]) -> &'a [(u32, Real)] {
        &all[self.terms.start as usize..self.terms.end as usize]
    }

    #[inline(always)]
    fn gap(&self, terms: &[(u32, Real)], particles: &Particles, partners: &[Partner]) -> Real {
        let mut moved = weighted_sum(terms, &particles.displacements);
        if self.partner != 0 {
            let partner = &partners[self.partner as usize];
            moved -= partner.shift + math::spin_cross(partner.angle, self.arm);
        }
        self.offset + self.normal.dot(moved)
    }

    #[inline(always)]
    fn push(
        &mut self,
        terms: &[(u32, Real)],
        particles: &mut Particles,
        partners: &mut [Partner],
        impulse: Vector,
    ) {
        spread(terms, &particles.inverse_masses, &mut particles.velocities, impulse);
        if self.partner != 0 {
            partners[self.partner as usize].apply_impulse(-impulse, self.arm);
        }
    }
}

impl Contacts {
    /// Notes a contact for its pair's report.
    pub fn note(&mut self, contact: &NewContact) {
        let nearest = &mut self.reports[contact.report as usize].nearest;
        if nearest.is_none_or(|nearest| contact.gap < nearest.0) {
            *nearest = Some((contact.gap, contact.normal, contact.point));
        }
    }

    pub fn add(
        &mut self,
        new: NewContact,
        terms: &[(u32, Real)],
        levers: &[(u32, Vector)],
        (particles, partners): (&Particles, &[Partner]),
        dt: Real,
    ) {
        let start = self.terms.len();
        for &(particle, weight) in terms {
            match self.terms[start..].iter_mut().find(|term| term.0 == particle) {
                Some(term) => term.1 += weight,
                None => self.terms.push((particle, weight)),
            }
        }
        let (terms, partner) = (&self.terms[start..], &partners[new.partner as usize]);
        let own: Real =
            terms.iter().map(|&(particle, weight)| weight * weight * particles.inverse_mass(particle)).sum();
        // Both sides take the impulse at one place, which keeps their angular momentum.
        let arm = new.point + new.normal * new.skin - (partner.center + partner.shift);
        let (mut along, mut across) = (own, own);
        if partner.is_dynamic {
            let mobility = |direction: Vector| direction.dot(partner.point_response(direction, arm));
            along += mobility(new.normal);
            across += math::tangents(new.normal).into_iter().map(mobility).fold(0.0, Real::greater);
        }
        // A contact next to a pin has almost no leverage, and would fling the free particles.
        let leverage =
            terms.iter().map(|&(particle, _)| particles.inverse_mass(particle)).fold(0.0, Real::greater);
        if along == 0.0 {
            return self.terms.truncate(start);
        }
        let first_lever = self.levers.len();
        self.levers.extend_from_slice(levers);
        let tilts = self.levers[first_lever..].iter();
        across += tilts
            .map(|&(particle, lever)| lever.length_squared() * particles.inverse_mass(particle))
            .sum::<Real>();
        let place = self.forces.binary_search_by_key(&new.key, |entry| entry.0);
        let last = place.map_or(Vector::ZERO, |place| self.forces[place].1 * dt);
        let impulse = last.dot(new.normal).greater(0.0);
        let mut contact = Contact {
            terms: start as u32..self.terms.len() as u32,
            levers: first_lever as u32..self.levers.len() as u32,
            partner: new.partner,
            normal: new.normal,
            arm,
            offset: 0.0,
            slop: SLOP * new.skin,
            allowance: (-new.gap).greater(0.0),
            mass: 1.0 / along.greater(0.01 * leverage),
            tangent_mass: math::inverse_or_zero(across.greater(0.01 * leverage)),
            grip: new.grip,
            impulse,
            friction_impulse: if impulse > 0.0 { last - new.normal * impulse } else { Vector::ZERO },
            bounce: Real::MIN,
            total: 0.0,
            friction_total: Vector::ZERO,
        };
        contact.offset = new.gap - contact.gap(terms, particles, partners);
        self.list.push(contact);
        self.found.push(new);
    }

    /// Ends the present contacts: their impulses go to the reports, and their forces are kept for the next ones.
    pub fn retire(&mut self, dt: Real) {
        self.forces.clear();
        for (contact, new) in self.list.drain(..).zip(self.found.drain(..)) {
            let report = &mut self.reports[new.report as usize];
            report.normal_impulse += contact.normal * contact.total;
            report.friction_impulse += contact.friction_total;
            if contact.total > 0.0 && report.nearest.is_none_or(|nearest| nearest.0 > 0.0) {
                report.nearest = Some((0.0, new.normal, new.point));
            }
            if contact.impulse > 0.0 && contact.bounce == Real::MIN {
                self.forces
                    .push((new.key, (contact.normal * contact.impulse + contact.friction_impulse) / dt));
            }
        }
        self.terms.clear();
        self.levers.clear();
        self.sort_forces();
    }

    pub fn sort_forces(&mut self) {
        self.forces.sort_by_key(|entry| entry.0);
        self.forces.dedup_by_key(|entry| entry.0);
    }

    pub fn warm_start(&mut self, particles: &mut Particles, partners: &mut [Partner]) {
        for contact in self.list.iter_mut().filter(|contact| contact.impulse > 0.0) {
            if std::mem::replace(&mut contact.bounce, Real::MIN) > Real::MIN {
                (contact.impulse, contact.friction_impulse) = (0.0, Vector::ZERO);
                continue;
            }
            contact.total += contact.impulse;
            contact.friction_total += contact.friction_impulse;
            contact.tilt(&self.levers, particles, contact.friction_impulse);
            let impulse = contact.normal * contact.impulse + contact.friction_impulse;
            contact.push(contact.terms(&self.terms), particles, partners, impulse);
        }
    }

    /// With `recovers`, also pushes overlaps out.
    pub fn solve(
        &mut self,
        particles: &mut Particles,
        partners: &mut [Partner],
        constants: &ContactConstants,
        recovers: bool,
    ) {
        let (inverse_dt, stride) = (1.0 / constants.dt, constants.recovery_pace * constants.dt);
        for contact in &mut self.list {
            let terms = contact.terms(&self.terms);
            let gap = contact.gap(terms, particles, partners);
            let mut velocity = weighted_sum(terms, &particles.velocities);
            if contact.partner != 0 {
                velocity -= partners[contact.partner as usize].velocity_at(contact.arm);
            }
            if recovers && contact.allowance > 0.0 {
                contact.allowance = (contact.allowance - stride).greater(0.0);
            }
            if recovers && gap < -contact.allowance - contact.slop {
                let distance = ((-gap - contact.allowance) * CORRECTION).lesser(stride);
                let moment = contact.normal * (distance * contact.mass);
                spread(terms, &particles.inverse_masses, &mut particles.displacements, moment);
                if contact.partner != 0 {
                    partners[contact.partner as usize].nudge(-moment, contact.arm);
                }
            }
            let (speed, allowed) = (contact.normal.dot(velocity), -gap.greater(0.0) * inverse_dt);
            if contact.impulse == 0.0 {
                if speed >= allowed {
                    continue;
                }
                if contact.grip.restitution > 0.0 && speed < -constants.bounce_threshold {
                    contact.bounce = -speed * contact.grip.restitution;
                }
            }
            let impulse =
                (contact.impulse + contact.mass * (allowed.greater(contact.bounce) - speed)).greater(0.0);
            let mut slip = velocity - contact.grip.tangent_velocity;
            for &(particle, lever) in contact.levers(&self.levers) {
                slip += lever * contact.normal.dot(particles.velocities.at(particle));
            }
            let slip = slip - contact.normal * contact.normal.dot(slip);
            let mut friction = contact.friction_impulse - slip * contact.tangent_mass;
            let (limit, size_squared) = (contact.grip.friction * impulse, friction.length_squared());
            if size_squared > limit * limit {
                friction *= limit / size_squared.sqrt();
            }
            let changes = (impulse - contact.impulse, friction - contact.friction_impulse);
            (contact.impulse, contact.friction_impulse) = (impulse, friction);
            contact.tilt(&self.levers, particles, changes.1);
            contact.total += changes.0;
            contact.friction_total += changes.1;
            contact.push(terms, particles, partners, contact.normal * changes.0 + changes.1);
        }
    }
}
