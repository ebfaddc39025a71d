//! Presses: heavy bodies, the light ones that they squeeze, and the contacts among them.
//!
//! Batches fail there twice. A sweep passes on a load at the rate of the masses' ratio, and a spring that is
//! tuned to the light body sinks under the heavy one. So the contacts of a press leave the batches, get springs
//! for its heaviest body, and are solved together. Contacts between a press and its neighbours stay behind.
//!
//! All this is one serial stage of a pass. After the first substep it shares the batches' warm start.

mod contact;
mod matrix;
mod newton;
mod search;

use std::ops::Range;

use super::Shared;
use super::colouring::Contact;
use super::contacts::Tuning;
use super::joints::Screw;
use super::prepare::Tables;
use super::record::{Inertia, Twist};
use super::survey::Survey;
use super::trees::block::{Block, Column};
use crate::joint::DOF;
use crate::math::coords::{Coords, ang_product};
use crate::math::{DIM, Extremes, Real};
use crate::tasks::Disjoint;
use contact::PressContact;
use matrix::Pattern;
use newton::{System, Term};

/// The error that a solve may leave in the lightest body's speed, in length units a second.
const TOLERANCE: Real = 1e-3;
/// Each solve leaves a little give, and after a rebound no later pass would take that back.
const REBOUND_SOLVES: usize = 3;
/// A way of turning that keeps less than this share of its inverse inertia, given the others, is locked.
const LEAST_FREEDOM: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Biased,
    Relaxing,
    Bouncing,
}

struct Member {
    /// In the group's numbering.
    body: u32,
    mass: Real,
    /// Turns a scaled change into one of velocity. Its product with its transpose is the inverse mass.
    scale: Block,
}

struct Press {
    members: Range<usize>,
    contacts: Range<usize>,
    pattern: Pattern,
    tolerance: f64,
}

/// The presses of one job. Every `unsafe` method needs that job to be running, and no other stage of it.
#[derive(Default)]
pub(super) struct Presses {
    presses: Vec<Press>,
    members: Vec<Member>,
    /// For each member.
    changes: Vec<Column>,
    /// Those of one press, as they were before its solve.
    before: Vec<Column>,
    contacts: Vec<PressContact>,
    /// For each contact.
    terms: Vec<Term>,
    search: search::Search,
    scratch: newton::Scratch,
}

/// The Cholesky factor of a body's inverse mass, with a column of zeros for each locked axis.
fn scale_of(inertia: &Inertia<Real>) -> Block {
    let mut rest = Block::default();
    for i in 0..DOF {
        let linear = if i < DIM { inertia.inverse_mass * Coords::unit(i) } else { Coords::zero() };
        let angular = if i < DIM {
            Coords::zero()
        } else {
            ang_product(&inertia.inverse_inertia, Coords::unit(i - DIM))
        };
        rest.0[i] = Screw { linear, angular }.into();
    }
    let (whole, mut columns) = (rest, Block::default());
    for k in 0..DOF {
        let (pivot, column) = (rest.0[k], &mut columns.0[k]);
        if pivot.0[k] > LEAST_FREEDOM * whole.0[k].0[k] {
            column.add_scaled(&pivot, 1.0 / pivot.0[k].sqrt());
            (k..DOF).for_each(|i| rest.0[i].add_scaled(column, -column.0[i]));
        }
    }
    columns.transposed()
}

impl Presses {
    pub fn is_empty(&self) -> bool {
        self.presses.is_empty()
    }

    /// Takes from `contacts` those of the presses. `slots` are the group's bodies.
    pub unsafe fn find(
        &mut self,
        shared: &Shared,
        slots: &[u32],
        survey: &Survey,
        contacts: &mut Vec<Contact>,
        is_crowd: bool,
    ) {
        self.presses.clear();
        self.members.clear();
        self.contacts.clear();
        self.terms.clear();
        // SAFETY: passed on to the caller.
        if !unsafe { self.search.run(shared, slots, survey, contacts, is_crowd) } {
            return;
        }
        contacts.retain(|contact| {
            let (press, place) = (self.search.press_of(contact), self.contacts.len() as u32);
            self.contacts.extend(press.map(|press| PressContact::new(*contact, (press, place))));
            press.is_none()
        });
        self.contacts.sort_unstable_by_key(|contact| contact.rank);
        for contacts in self.contacts.chunk_by(|a, b| a.rank.0 == b.rank.0) {
            let (first_member, first_term) = (self.members.len(), self.terms.len());
            for PressContact { contact, .. } in contacts {
                let mut enrol = |body: u32| {
                    let known = self.members[first_member..].iter().position(|member| member.body == body);
                    known.unwrap_or_else(|| {
                        let mass = self.search.masses[body as usize];
                        self.members.push(Member { body, mass, scale: Block::default() });
                        self.members.len() - 1 - first_member
                    })
                };
                let bodies = [0, 1].map(|side| contact.yields[side].then(|| enrol(contact.bodies[side])));
                self.terms.push(Term { bodies, ..Term::default() });
            }
            let members = &self.members[first_member..];
            let pairs =
                self.terms[first_term..].iter().filter_map(|term| Some([term.bodies[0]?, term.bodies[1]?]));
            let lightest = members.iter().fold(Real::INFINITY, |least, member| least.lesser(member.mass));
            let speed = (TOLERANCE * shared.settings.length_unit) as f64;
            self.presses.push(Press {
                members: first_member..self.members.len(),
                contacts: first_term..self.terms.len(),
                pattern: Pattern::new(members.len(), pairs),
                tolerance: lightest as f64 * speed * speed,
            });
        }
        self.changes.clear();
        self.changes.resize(self.members.len(), Column::default());
    }

    /// Before any move.
    pub unsafe fn prepare(&mut self, shared: &Shared, tables: Tables, tuning: &Tuning) {
        for member in &mut self.members {
            // SAFETY: passed on to the caller.
            member.scale = scale_of(unsafe { &*tables.inertias.add(member.body as usize) });
        }
        for press in &self.presses {
            let members = &self.members[press.members.clone()];
            let heaviest = members.iter().fold(0.0, |most, member| member.mass.greater(most));
            for place in press.contacts.clone() {
                let (contact, term) = (&mut self.contacts[place], &mut self.terms[place]);
                // SAFETY: passed on to the caller.
                unsafe { contact.prepare(shared, tables, term, members, heaviest, tuning) };
            }
        }
    }

    pub unsafe fn solve(&mut self, pass: Pass, velocities: &Disjoint<Twist<Real>>, tuning: &Tuning) {
        for press in &self.presses {
            let contacts = &mut self.contacts[press.contacts.clone()];
            if pass == Pass::Bouncing && contacts.iter().all(|contact| contact.batch.bounces == 0) {
                continue;
            }
            let (terms, changes) =
                (&mut self.terms[press.contacts.clone()], &mut self.changes[press.members.clone()]);
            let members = &self.members[press.members.clone()];
            for _ in 0..if pass == Pass::Bouncing { REBOUND_SOLVES } else { 1 } {
                for (contact, term) in contacts.iter_mut().zip(terms.iter_mut()) {
                    // SAFETY: passed on to the caller.
                    let velocities =
                        contact.contact.bodies.map(|body| unsafe { *velocities.get(body as usize) });
                    contact.state(term, velocities, pass, tuning);
                }
                self.before.clear();
                self.before.extend_from_slice(changes);
                let (pattern, tolerance) = (&press.pattern, press.tolerance);
                System { pattern, terms, changes, tolerance, scratch: &mut self.scratch }.solve();
                for ((member, &after), &before) in members.iter().zip(&*changes).zip(&self.before) {
                    let change = Screw::from(&member.scale * &(after + -before));
                    // SAFETY: passed on to the caller.
                    let velocity = unsafe { velocities.get_mut(member.body as usize) };
                    velocity.linear += change.linear;
                    velocity.angular += change.angular;
                }
            }
            contacts.iter_mut().zip(terms).for_each(|(contact, term)| contact.accept(term, pass));
        }
    }

    /// After each move.
    pub unsafe fn measure(&mut self, shifts: &Disjoint<Twist<Real>>) {
        for PressContact { contact, batch, .. } in &mut self.contacts {
            // SAFETY: passed on to the caller.
            batch.measure(&contact.bodies.map(|body| unsafe { *shifts.get(body as usize) }));
        }
    }

    /// Ends a substep.
    pub fn tally(&mut self) {
        self.contacts.iter_mut().for_each(|contact| contact.batch.tally());
    }

    pub unsafe fn store(&mut self, tuning: &Tuning) {
        // SAFETY: passed on to the caller.
        self.contacts.iter_mut().for_each(|contact| unsafe { contact.store(tuning) });
    }
}
