//! A contact on a tree. It is an ordinary batch of one, whose masses are the tree's.

use std::array::from_fn;

use super::block::Column;
use super::coupling::{Coupling, Relative};
use super::node::Node;
use super::patch::{Patch, PerRow, ROWS, SLIDING, State, TWISTING};
use super::{Pass, blank};
use crate::contact::MAX_POINTS;
use crate::math::coords::{self, Angular, Coords};
use crate::math::{Extremes, Real};
use crate::solver::Shared;
use crate::solver::batch::Batch;
use crate::solver::colouring::Contact;
use crate::solver::contacts::{REBOUND_ROUNDS, Tuning};
use crate::solver::joints::Screw;
use crate::solver::prepare::Tables;
use crate::solver::record::Twist;
use crate::solver::rolling::Resistance;
use crate::tasks::Disjoint;

pub(super) struct TreeContact {
    pub contact: Contact,
    pub rank: (u32, u32),
    pub batch: Batch<Real>,
    pub coupling: Coupling,
    /// Unit impulses, about the centre of mass of one of the two bodies.
    rows: [Column; ROWS],
    patch: Patch,
    /// The mass for which each point's spring is tuned.
    spring_masses: [Real; MAX_POINTS],
    rolling: Option<Resistance>,
}

fn couple(angular: Angular<Real>) -> Column {
    Screw { linear: Coords::zero(), angular }.into()
}

/// The batch's impulses, each with its row.
pub(in crate::solver) fn impulses_of(batch: &mut Batch<Real>) -> impl Iterator<Item = (usize, &mut Real)> {
    let normals = batch.rows[..batch.points].iter_mut().map(|point| &mut point.impulse).enumerate();
    let twists = batch.friction.twists.iter_mut().map(|twist| &mut twist.impulse);
    normals.chain(SLIDING.zip(&mut batch.friction.impulse.0)).chain(TWISTING.zip(twists))
}

impl TreeContact {
    pub fn new(contact: Contact) -> Self {
        Self {
            contact,
            rank: (0, 0),
            // SAFETY: a batch is made of numbers.
            batch: unsafe { blank() },
            coupling: Coupling::new(contact.yields),
            rows: Default::default(),
            patch: Patch::default(),
            spring_masses: [0.0; MAX_POINTS],
            rolling: None,
        }
    }

    /// # Safety
    /// As for `Batch::prepare`.
    pub unsafe fn prepare(&mut self, shared: &Shared, tables: Tables, nodes: &[Node], tuning: &Tuning) {
        let (contact, batch) = (&self.contact, &mut self.batch);
        // SAFETY: passed on to the caller.
        let (centers, load) = unsafe {
            batch.prepare(shared, &[*contact], tables, tuning);
            (
                contact.bodies.map(|body| (*tables.inertias.add(body as usize)).center.vector()),
                (*contact.patch).surface.load,
            )
        };
        let side = usize::from(contact.yields[1]);
        self.coupling.act_at(centers.map(|center| centers[side] - center));

        for (row, point) in self.rows.iter_mut().zip(&batch.rows[..batch.points]) {
            *row = Screw { linear: batch.normal, angular: point.levers.arms[side] }.into();
        }
        let friction = &batch.friction;
        for (t, row) in self.rows[SLIDING].iter_mut().enumerate() {
            *row = Screw { linear: friction.tangents[t], angular: friction.levers[t].arms[side] }.into();
        }
        self.rows[TWISTING].fill(couple(coords::twist_axis(batch.normal)));
        // SAFETY: passed on to the caller.
        self.rolling = contact.resists_rolling.then(|| unsafe { Resistance::of(shared, contact) });
        self.weigh(nodes);
        self.tune(load, tuning);
    }

    fn weigh(&mut self, nodes: &[Node]) {
        self.coupling.weigh(nodes);
        if let Some(rolling) = &mut self.rolling {
            let Coupling { response, least_responses, .. } = &self.coupling;
            rolling
                .weigh(least_responses[1], |impulse| Screw::from(response.combine(&couple(impulse))).angular);
        }
        self.patch.floors =
            from_fn(|row| self.coupling.least_responses[usize::from(row >= SLIDING.end)] as f64);
        self.patch.response = self.rows.map(|row| {
            let speed = self.coupling.response.combine(&row);
            self.rows.map(|other| other.dot(&speed))
        });
    }

    /// A point's spring has to carry its share of all that the patch lifts, even if it lifts less alone.
    fn tune(&mut self, load: Real, tuning: &Tuning) {
        let (batch, patch) = (&mut self.batch, &self.patch);
        let is_free: [bool; ROWS] = from_fn(|row| patch.response[row][row] > patch.floors[row]);
        impulses_of(batch).filter(|(row, _)| !is_free[*row]).for_each(|(_, impulse)| *impulse = 0.0);
        let lift = patch.cancel(is_free, from_fn(|row| if row < MAX_POINTS { -1.0 } else { 0.0 }));
        let share = lift[..MAX_POINTS].iter().sum::<f64>() as Real / batch.points as Real;
        let masses: [Real; MAX_POINTS] =
            from_fn(|row| if is_free[row] { (1.0 / patch.response[row][row]) as Real } else { 0.0 });
        self.spring_masses = masses.map(|mass| mass.greater(share));

        // The springs are tuned from the points' masses, which bouncing then needs as they are.
        batch.rows.iter_mut().zip(self.spring_masses).for_each(|(point, mass)| point.mass = mass);
        batch.tune_springs(self.contact.yields == [true; 2], load * batch.points as Real, tuning);
        batch.rows.iter_mut().zip(masses).for_each(|(point, mass)| point.mass = mass);
    }

    pub fn bounces(&self) -> bool {
        self.batch.bounces != 0
    }

    /// After each move, once the trees are factored.
    ///
    /// # Safety
    /// Nothing is writing the shifts.
    pub unsafe fn refresh(&mut self, shifts: &Disjoint<Twist<Real>>, nodes: &[Node]) {
        // It has no points until it is prepared.
        if self.batch.points > 0 {
            // SAFETY: passed on to the caller.
            self.batch.measure(&self.contact.bodies.map(|body| unsafe { *shifts.get(body as usize) }));
            self.weigh(nodes);
        }
    }

    pub fn warm_start(&mut self, nodes: &mut [Node]) {
        let mut total = self.rolling.as_ref().map_or(Column::default(), |rolling| couple(rolling.impulse()));
        impulses_of(&mut self.batch)
            .for_each(|(row, impulse)| total.add_scaled(&self.rows[row], *impulse as f64));
        self.coupling.load(nodes, &total);
    }

    pub fn solve(&mut self, pass: Pass, nodes: &mut [Node], path: &mut Vec<u32>, tuning: &Tuning) {
        let coupling = self.coupling;
        coupling.solve(nodes, path, |relative| match pass {
            Pass::Bouncing => self.bounce(relative),
            _ => {
                self.resist_rolling(relative);
                self.hold(relative, pass != Pass::Relaxing, tuning);
            }
        });
    }

    fn resist_rolling(&mut self, relative: &mut Relative) {
        if let Some(rolling) = &mut self.rolling {
            let spin = Coords(from_fn(|axis| relative.speed_along(&couple(Coords::unit(axis)))));
            let load = self.batch.rows[..self.batch.points].iter().map(|row| row.impulse).sum();
            relative.push(&couple(rolling.solve(spin, load)), 1.0);
        }
    }

    /// The equations are those of `NormalRow::solve`. Friction acts in every pass, or a bent leg would only
    /// slide its foot out of the ground.
    fn hold(&mut self, relative: &mut Relative, biased: bool, tuning: &Tuning) {
        let (batch, mut patch) = (&mut self.batch, self.patch);
        let mut state =
            State { impulses: [0.0; ROWS], excess: self.rows.map(|row| relative.speed_along(&row) as f64) };
        impulses_of(batch).for_each(|(row, impulse)| state.impulses[row] = *impulse as f64);
        SLIDING.zip(batch.friction.target.0).for_each(|(row, target)| state.excess[row] -= target as f64);
        for (row, point) in
            batch.rows[..batch.points].iter().enumerate().filter(|(_, point)| point.mass > 0.0)
        {
            if point.gap > 0.0 {
                state.excess[row] += (point.gap * tuning.inverse_substep) as f64;
            } else if biased {
                let push = (point.gap * batch.bias_rate).greater(-tuning.max_push_speed) / batch.rigidity;
                let give = ((1.0 - batch.rigidity) / (batch.rigidity * self.spring_masses[row])) as f64;
                state.excess[row] += push as f64 + give * state.impulses[row];
                patch.response[row][row] += give;
            }
        }
        let solved = patch.solve(state, |impulses: &PerRow| {
            let (sliding, twisting) = batch.grips_under(|point| impulses[point] as Real);
            [sliding as f64, twisting as f64]
        });
        for (row, impulse) in impulses_of(batch) {
            let new = if row < MAX_POINTS { solved[row].greater(0.0) } else { solved[row] } as Real;
            relative.push(&self.rows[row], new - std::mem::replace(impulse, new));
        }
    }

    fn bounce(&mut self, relative: &mut Relative) {
        let batch = &mut self.batch;
        if batch.bounces != 0 {
            let masses = batch.begin_bounce();
            for _ in 0..REBOUND_ROUNDS {
                for (i, row) in self.rows[..batch.points].iter().enumerate() {
                    let change = batch.rebound(i, masses[i], relative.speed_along(row));
                    relative.push(row, change);
                }
            }
        }
    }
}
